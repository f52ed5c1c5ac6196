"""Stat blocks in running text: inline, within prose, or a line to a field. They are found by their labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from affray import message
from affray_adnd.damage_notation import ROLLED, bracketed, split
from affray_adnd.importing.blocks import FIGURES, REPEATABLE, SPELLINGS, Block, key_of, squeezed
from affray_adnd.importing.characters import card_weapon
from affray_adnd.importing.headings import REFERENCE, heading_in
from affray_adnd.stat_block import ABILITIES, MAX_LENGTH, UNACCENTED, plain, spelt_out


def _pattern(label: str) -> str:
    return re.escape(label.translate(UNACCENTED)).replace(r"\.", r"\.?").replace(r"\ ", r"\s{1,2}")


_LABEL = re.compile(
    rf"(?<![^\s;,.:(\[\"])({'|'.join(map(_pattern, sorted(SPELLINGS, key=len, reverse=True)))})"
    r"(?![^\W\d]|'|-[^\W\d])\.?[ \t]?([:=])?",
    re.IGNORECASE,
)
_NUMERIC = (*FIGURES, *ABILITIES, "move", "morale", "appearing", "level")
_EVERYDAY = ("name", "count", "class", "level", "weapons", "stats")
"""The keys whose labels are such common words that only a colon makes them labels."""
_FIGURE = re.compile(
    r"[-+/]{0,2}\d|d\d|(?:by|nil|none|special|see|n[./]a|var|as|weapon|aucun|par|selon|arme)", re.IGNORECASE
)
_DANGLING = re.compile(r"(?:[,/+(&-]|\b(?:and|or|to|by|plus|et|ou))\s?$")
_ROSTER = re.compile(r"(?m)^(\d{1,4} [A-Z][^\n:;]{2,80}?),? (\d{1,4}) hp(?: each)?\.?$")


class _Label(NamedTuple):
    key: str
    word: str
    start: int
    end: int
    first: bool
    """It begins its line."""
    spelt: bool
    """It begins its line and is written in full, as in a monster book."""


def blocks(text: str) -> Iterator[Block]:
    """Yield each run of fields that makes a stat block."""
    text = _unmarked(text)
    line, seen = 1, 0
    for found in _ROSTER.finditer(text):
        line, seen = line + text.count("\n", seen, found.start()), found.start()
        if not _labels(found[1]):
            yield Block(line, found[1], {"hp": found[2], "like": found[1]})
    text = _ROSTER.sub(lambda found: found[0] if _labels(found[1]) else "", text)

    block: Block | None = None
    for gap, run in _runs(text):
        if block and _goes_on(block, gap, run):
            for key, value in run.fields.items():
                block.add(key, key, value)
            block.remarks += [*_kept(gap, block), *run.remarks]
            block.in_lines |= run.in_lines
            block.french |= run.french
            continue
        if block:
            gap = _closing(block, gap)
            if _is_block(block):
                yield block
        block = run
        heading_in(gap, block)
    if block and _is_block(block):
        yield block


def _unmarked(text: str) -> str:
    """Take off Markdown's marks, and make a tab of each wide space. Every line keeps its number."""
    text = re.sub(r"[ \t]{2,}", "\t", plain(text).replace("__", "").replace("`", ""))
    text = re.sub(r"(?<![\w*])[*_]([^\W\d][^*_\n]{0,60})[*_](?!\w)", r"\1", text)
    text = re.sub(
        r"(?m)^[ \t]?(?:(?:#{1,6}(?![ \t](?:AT|At|of|OF|Ap|AP))|>|[-*•])[ \t]){0,3}|[ \t\\]$", "", text
    )
    text = re.sub(r"(?m)^[-=_]{2,}$", "", text)
    return spelt_out(re.sub(r"(?<=[a-zé]{2})-\n([a-zé]{2,20}[:;,.]?) ?", "\\1\n", text))


def _masked(text: str) -> str:
    """Blot out what only looks like labels: the notes in brackets, and the D of `D12 W13 P14`."""

    def blot(found: re.Match[str]) -> str:
        figures = sum(key_of(label[1]) in FIGURES for label in _LABEL.finditer(found[0]))
        after_figure = text[max(found.start() - 2, 0) : found.start()].strip()[-1:].isdigit()
        return found[0] if figures >= 2 + after_figure else f"({'_' * (len(found[0]) - 2)})"

    text = re.sub(r"D(?= ?\d\d?,? W ?\d)", "_", text.translate(UNACCENTED))
    return re.sub(r"\([^()\n]{0,200}(?:\n[^()\n:]{0,80})?\)", blot, text)


def _labels(text: str) -> list[_Label]:
    labels: list[_Label] = []
    masked = _masked(text)
    for found in _LABEL.finditer(masked):
        word, start = text[found.start() : found.end(1)], found.start()
        first = not start or text[start - 1] == "\n"
        spelt = first and len(word) > 3 and (word[1:].islower() or word not in SPELLINGS)
        label = _Label(key_of(word) or "lore", word, start, found.end(), first, spelt)
        if _is_label(label, bool(found[2]), masked, labels[-1] if labels else None):
            labels.append(label)
    return labels


def _is_label(label: _Label, colon: bool, text: str, last: _Label | None) -> bool:
    """Tell a label from the same word in prose, or within a value as in `HIT DICE 50 hp`."""
    key, word = label.key, label.word
    before = text[max(label.start - 24, 0) : label.start].rstrip(" \t")
    after = text[label.end : label.end + 24]
    tabbed, after = "\t" in text[label.end - 1 : label.end + 1], after.lstrip()
    led = label.first or before[-1:] in tuple(';,.:(["') or text[label.start - 1] == "\t"
    if not label.first:
        if last and not text[last.end : min(label.start, last.end + 3)].strip():
            return False
        if re.search(r"(?i)\b(?:by|on|per|par|as|the|of)$|/$", before) or (word == "d" and not led):
            return False
        # Special abilities are prose: "SA hits AC 5 or worse, for damage 1-6".
        in_note = last and last.key in REPEATABLE and label.start - last.end < 200 and not (led or colon)
        lone = (
            key in ("ac", "hd") and re.match(r"-?\d+(?: [a-z]|\.|;)", after) and not _LABEL.search(after[:14])
        )
        if in_note and (word.islower() or lone):
            return False
        if key == "hd" and colon and before[-1:].isdigit() and last and last.key in ("thac0", "xp"):
            return False
        in_book = last and last.spelt and label.start - last.end < MAX_LENGTH
        counted = re.search(r"(?:^|\n)(?:[\d+-]+ HD )*[\d+-]+$", before) or (
            in_book and before[-1:].isdigit()
        )
        if (
            counted
            and (key == "hd" or (key == "hp" and word.islower()))
            and not (colon and word[-1].islower())
        ):
            return False
    if colon or (label.first and tabbed):
        return led or word[0].isupper() or key in FIGURES
    if (key in _EVERYDAY and word.upper() != "LVL") or not after or after[0] in ";,)":
        return False
    if word.lower() in ("armor", "armour", "attack", "speed", "na") and not (led and after[0].isdigit()):
        return False
    exact = word in SPELLINGS or word.isupper()
    if key in _NUMERIC and _FIGURE.match(after):
        near = bool(last and label.start - last.end < 30)
        return led or (exact and (near or len(word) < 6)) or (key in FIGURES and near and word != "at")
    if before.endswith(";") or (word.isupper() and len(word) > 1 and led):
        return True
    if word.isupper() and len(word) > 1:
        return key not in _NUMERIC and bool(last and label.start - last.end < 60)
    return led and exact and (not after[0].islower() or before.endswith(","))


def _runs(text: str) -> Iterator[tuple[str, Block]]:
    """Yield each unbroken run of fields with the text before it, and then the text that is left."""
    labels = _labels(text)
    gap, line, seen = text[: labels[0].start] if labels else "", 1, 0
    run: Block | None = None
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        line, seen = line + text.count("\n", seen, label.start), label.start
        run = run or Block(line)
        key = label.key
        again = not following or (following.key in (*run.fields, key) and following.key not in REPEATABLE)
        raw = text[label.end : following.start if following else len(text)]
        end = _end_of_value(raw[: 2 * MAX_LENGTH], label, goes_on=not again)
        value, rest = raw[:end], raw[end:]
        if following and not following.first and not rest and (again or value.rstrip()[-1:] in ("(", ":")):
            value, rest = _without_heading(value)
        run.add(key, label.word, _without_remarks(value.strip(" \t\n;,"), key, run))
        run.in_lines |= label.first and key == "hd"
        if again or "\n\n" in rest or any(map(str.isalnum, rest)):
            yield gap, run
            gap, run = rest, None
    yield gap, Block(0)


def _end_of_value(raw: str, label: _Label, *, goes_on: bool) -> int:
    """Find where a value ends: with its paragraph, its sentence, its bracket or its last line."""
    depth, begun = 0, len(raw) - len(raw.lstrip())
    if "\n\n" in raw[:begun] and not (label.key in _NUMERIC and _FIGURE.match(raw, begun)):
        return 0
    stops = re.compile(r"[()\[\]\n]|(?<!\bvs)(?<!\bn\.a)\.(?=\s(?:\d{1,3}\.? ){0,2}[A-ZÉ]|\s?$|\n)")
    for found in stops.finditer(raw, begun):
        mark, place = found[0], found.start()
        depth += (mark in "([") - (mark in ")]")
        if depth < 0 or (mark == "." and not depth and not (label.spelt and label.key in REPEATABLE)):
            return place
        if mark == "\n":
            line, more, _ = raw[place + 1 : place + 200].partition("\n")
            if not line and not more and not raw[place + 1 :]:
                break
            if not _wraps(raw[max(place - 9, 0) : place], line, label, depth > 0, goes_on=goes_on):
                return place
    return len(raw)


def _wraps(before: str, line: str, label: _Label, opened: bool, *, goes_on: bool) -> bool:
    """Tell whether a line carries on the value above it."""
    if not line.strip() or (not opened and re.match(r"[^\W\d][^:(]{0,40}:|.*[:(]\s?$", line)):
        return label.key in ("thac0", "xp") and line[:1].isdigit() and "HD" in line
    if opened or _DANGLING.search(before) or line[0].islower() or line[0] in "([/+;,":
        return not (line.isupper() and not re.search(r"[)\]]", line) and len(line) > 12)
    if label.key in ("attacks", "damage") and goes_on and re.search(rf"{ROLLED}|^\d [^\W\d][a-z]", line):
        return True
    if line[0].isdigit():
        return not re.fullmatch(r"\d+", line) and not re.match(r"[\d.\s-]+(?:\||[A-Z][A-Za-z]{2})", line)
    return goes_on and not line.isupper() and (label.key in REPEATABLE or (label.key == "ac" and label.spelt))


def _without_heading(value: str) -> tuple[str, str]:
    """Part a value from the name of the next creature, where both are on one line."""
    found = re.search(r"(?:[;,]| and| et)\s(?!\d+\s?[-d,]\d)([^;,]{2,100})[;,]?\s?$", value[-120:])
    if not found or not re.search(r"[^\W\d]{3}", found[1]):
        return value, ""
    return value[: -len(found[0])], found[1]


def _without_remarks(value: str, key: str, block: Block) -> str:
    """Move to the block's remarks whatever has been put after a figure with no label of its own."""
    if key in REPEATABLE or not value or (key == "ac" and value[0].isalpha()):
        return value
    between = r";(?!\s?\d+ ?(?:ft|'|\"|m\b))|,\s(?=(?-i:[A-Z/]{1,4}) ?\d+(?:/\d+)?$|\d+ hp|(?:all )?other)"
    if key in ("damage", "hp", "hd"):
        between += r"|,\s(?!(?:or|ou|and|et)\b)(?=[^\W\d]+ [^\W\d])"
    value, *remarks = split(value, between) or [""]
    block.remarks += remarks
    return value


def _goes_on(block: Block, gap: str, run: Block) -> bool:
    """Tell whether a run of fields belongs to the block before it, across a page's header or a blank line."""
    if not run.fields or "name" in run.fields or len(gap) > 300 or len(block.remarks) > 50:
        return False
    if any(key in block.fields and key not in REPEATABLE for key in run.fields):
        return False
    if not any(map(str.isalnum, gap)):
        return not gap.rstrip().endswith("(")
    if not gap.endswith("\n"):
        # Within a line, a colon or a bracket comes after a name.
        return not _is_block(run) and "\n\n" not in gap and not gap.rstrip().endswith(("(", ":"))
    if _is_whole(block) or "\n\n" in gap:
        return not _is_block(run) and not ("\n\n" in gap and {"lore", "appearing"} & set(run.fields))
    return not _is_whole(run) or not any(key in block.fields for key in FIGURES)


def _kept(gap: str, block: Block) -> list[str]:
    """Return the text that interrupts a block, unless it is a page's number or header."""
    kept = []
    for line in filter(None, (line.strip(" \t.;,") for line in gap.splitlines())):
        if re.fullmatch(r"[^a-z:(]*", line) and not card_weapon(line):
            block.doubts.append(
                message('"{text}" is taken for a page\'s header, and left out', text=squeezed(line))
            )
        else:
            kept.append(line)
    return kept


def _closing(block: Block, gap: str) -> str:
    """Give a block the weapons or the reference that follow its last field, and return the rest."""
    lines = gap.split("\n")
    for place, line in enumerate(lines[:12]):
        if (place and not line) or (place and bracketed(line, len(line))):
            break
        if card_weapon(line) or REFERENCE.search(line[:200]):
            block.remarks.append(line[:200].strip(" .;,"))
            lines[place] = ""
    return "\n".join(lines)


def _is_whole(block: Block) -> bool:
    return "ac" in block.fields and ("hd" in block.fields or "hp" in block.fields)


def _is_block(block: Block) -> bool:
    figures = sum(key in block.fields for key in FIGURES)
    return figures >= 2 or (figures == 1 and any(REFERENCE.search(each) for each in block.remarks))
