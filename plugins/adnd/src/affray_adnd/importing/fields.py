"""The fields of one line of text, found by their labels: `Orc: AC 6; HD 1; D 1-8`."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from affray_adnd.damage_notation import split
from affray_adnd.importing.blocks import FIGURES, REPEATABLE, SPELLINGS, key_of
from affray_adnd.stat_block import ABILITIES, spelt_out


class Field(NamedTuple):
    """A label and its value."""

    key: str
    label: str
    value: str
    remarks: tuple[str, ...] = ()
    """The clauses after the value that have no label of their own."""


class Run(NamedTuple):
    """Fields that follow one another, and the text before them. The text after the last has no fields."""

    lead: str
    fields: tuple[Field, ...] = ()


class _Label(NamedTuple):
    key: str
    start: int
    end: int
    word: str


def _any_of(words: list[str]) -> str:
    """Return a pattern for the longest of some words. As a tree of letters, it is many times faster than a list."""
    tree: dict[str, Any] = {}
    for word in words:
        branch = tree
        for letter in (*word, ""):
            branch = branch.setdefault(letter, {})
    loosely = {".": r"\.?", " ": r"\s{1,2}", "é": "[eé]", "â": "[aâ]", "à": "[aàá]", "": ""}

    def pattern(branch: dict[str, Any]) -> str:
        ways = [loosely.get(each, re.escape(each)) + pattern(branch[each]) for each in sorted(branch)[::-1]]
        return f"(?:{'|'.join(ways)})" if len(ways) > 1 else "".join(ways)

    return pattern(tree)


_LABEL = re.compile(
    rf"(?<![^\s;,.:(\[\"|])({_any_of([each.lower() for each in SPELLINGS])})"
    r"(?![^\W\d]|'|-[^\W\d])\.?[ \t]?([:=])?"
)
_FIRST_LABEL = re.compile(r"([^\d:=\t]{1,40}(?:(?<=[cC])0 ?)?)(?:[:=]:?|\t)")
_FIGURE_LABELS = _any_of(
    [each.lower() for each, key in SPELLINGS.items() if key in FIGURES and len(each) > 1]
)
_A_FIGURE = re.compile(rf"(?<![a-z])(?:{_FIGURE_LABELS})(?:[ .:=\t]{{0,3}}-?\d|:)")
_STATED = re.compile(
    rf"(?<![a-z])(?:{_FIGURE_LABELS})(?<!\bat)(?:[ :=\t]{{0,3}}|[,;])-?\d|\d ?(?:hd|dv|hp|pv)\b"
)
_LESSER_LABELS = _any_of(
    [
        each.lower()
        for each, key in SPELLINGS.items()
        if key in ("move", "morale", "saves", "magic_resistance")
    ]
)
# Between a label and its figure may stand marks of any kind.
_LIKE_A_FIELD = re.compile(
    rf"(?<![a-z])(?:{_FIGURE_LABELS}|{_LESSER_LABELS})(?<!\bat)\.?(?:[^\w,;.]|_|(?<=/)\w{{1,6}}){{0,12}}+\d"
    r"|[a-z] \(\d*d\d|\d[-d]\d+(?:\+\d+)?/d?\d"
)
_NUMERIC = (*FIGURES, *ABILITIES, "move", "morale", "appearing", "level", "bonus")
_EVERYDAY = ("name", "count", "class", "level", "race", "weapons", "stats", "prose", "mode")
"""The keys whose labels are such common words that only a colon makes them labels."""
_ALSO_WORDS = (
    "armor",
    "armour",
    "armure",
    "attack",
    "attaque",
    "speed",
    "na",
    "for",
    "force",
    "st",
    "to hit",
)
_FIGURE = re.compile(
    r"[-+/]{0,2}\d|d\d|(?:de|from) \d+ (?:à|to) |(?:by|nil|none|special|see|n[./]a|var|as|weapon|aucun|par|selon|arme)"
)
_ROOM = re.compile(r"\d{1,3}[a-z]?[.)] ([A-ZÉ][^\d.:;,(]{3,40})[.:](?= (?:\d+ )?[^\W\d]{1,30} )")
"""A room's title, in which "LAIR" or "TREASURE" is no label."""
_BRACKETS = re.compile(r"\([^()]{0,300}\)|\[[^][]{0,300}\]")
_STOPS = re.compile(r"[()\[\]]|(?<!\bvs)(?<!\bn\.a)\.(?=\s(?:\d{1,3}\.? ){0,2}[A-ZÉ]|\s?$)")

_SEMICOLON = r"(?:(?<=[\d)])|(?<=hp|pv)) - (?=[^\W\dd])|[;|](?!\s?\d+ ?(?:ft|'|\"|m\b))"
_NO_NUMBER = (
    r",\s?(?!\s|-?\d+(?: ?x ?\d+| ?\+ ?\d+)?\s?(?:[,;(\[*]|$|each|chacun|and\b|et\b)|(?:or|ou|and|et)\b)"
)
_NO_DICE = r",\s?(?=(?!(?:or|ou|and|et|plus)\b)[^\W\d][^\d,(]*(?:,|$)|(?-i:[A-Z/]{1,4}) ?\d\d?(?:,|$)|\d+ hp)"
_BEFORE_DICE = r"(?<=[\d\])*]) (?=\d*d\d)"
# In a line of many fields, what may end a value besides a semicolon.
_ENDS = {
    **dict.fromkeys(("hd", "hp", "thac0"), f"{_NO_NUMBER}|{_BEFORE_DICE}"),
    "ac": rf"{_NO_NUMBER}|{_BEFORE_DICE}| - (?=\d+ ?(?:hp|pv)\b)",
    **dict.fromkeys(
        (*ABILITIES, "morale", "level", "class", "race", "size", "alignment", "bonus"), _NO_NUMBER
    ),
    "move": r",\s?(?!\s|\d+ ?(?:['\"(,]|ft|m\b|$)|(?:fl|sw|br|bu|cl|jp|wb|web|vol|nage)[a-z]*\.? ?\d)"
    r"|(?<=[\d')]) (?=\d*d\d)",
    "damage": _NO_DICE,
    # What is passed over must not take with it a figure whose label is not known.
    "lore": r", (?=(?-i:[A-Z][A-Za-z]{1,4})\.? \d+%?(?:[,\n]|$))",
}


def states_a_figure(text: str) -> bool:
    """Tell whether a text holds the like of `AC 5` or `3 HD`."""
    return _has_a_digit(text) and bool(_STATED.search(text.lower()))


def may_hold_a_figure(text: str) -> bool:
    """Tell a text that must not be dropped in silence.

    This asks much less than `runs` does, since it is there for the lines that `runs` has failed to read.
    """
    if not _has_a_digit(text):
        return False
    low = text.lower()
    if _STATED.search(low):
        return True
    return len(text) < 400 and (
        has_a_figure_field(text) or bool(_LIKE_A_FIELD.search(low) and _is_terse(low))
    )


def _is_terse(low: str) -> bool:
    return len(re.findall(r"[a-zé]{3,}", low)) <= 2 * len(re.findall(r"\d+", low)) + 2


def _has_a_digit(text: str) -> bool:
    return any(digit in text for digit in "1234567890")


def has_a_figure_field(text: str) -> bool:
    """Tell whether a line begins with fields, of which one is a figure such as the damage."""
    return any(
        each.key in FIGURES and any(map(str.isdigit, each.value))
        for run in runs(text)[:1]
        for each in run.fields
        if len(run.lead) < 30
    )


@lru_cache(maxsize=8192)
def runs(text: str) -> tuple[Run, ...]:
    """Take a line apart. There are no runs if it has no fields."""
    text = spelt_out(text) if "Ch" in text else text
    labels = _labels(text)
    if not labels:
        return ()
    found: list[Run] = []
    lead, fields, taken = text[: labels[0].start], list[Field](), set[str]()
    alone = len(labels) == 1 and not labels[0].start
    for label, following in zip(labels, [*labels[1:], None], strict=True):
        raw = text[label.end : following.start if following else len(text)]
        end = _end_of_value(raw, in_sentences=label.key in REPEATABLE and (alone or not lead))
        value, rest = raw[:end], raw[end:]
        taken.add(label.key)
        opening = (fields[0].key if fields else label.key, "ac", "hd", "hp")
        again = bool(following and following.key in {*opening} & taken - {*REPEATABLE})
        if following and not rest and (again or value.rstrip()[-1:] in ("(", ":", "[")):
            value, rest = _without_name(value)
        fields.append(
            _field(label, value.removesuffix(" - ").removesuffix(" and ").strip(" \t\n;,|"), alone=alone)
        )
        if again or any(map(str.isalnum, rest)):
            found.append(Run(lead, tuple(fields)))
            lead, fields, taken = rest, [], set()
    return (*found, Run(lead, tuple(fields)))


def _labels(text: str) -> list[_Label]:
    labels: list[_Label] = []
    if (first := _FIRST_LABEL.match(text)) and (key := key_of(first[1])):
        labels.append(_Label(key, 0, first.end(), first[1].strip()))
        if key != "stats" and re.fullmatch(r'\s?".*"', text[first.end() :]):
            return labels
    low = text.replace("İ", "I").lower()
    if not (labels or _LABEL.match(low) or ((":" in low or _has_a_digit(low)) and _A_FIGURE.search(low))):
        return []
    low = _masked(low)
    room = _ROOM.match(text)
    start = labels[0].end if labels else room.end() if room and key_of(room[1]) not in FIGURES else 0
    for found in _LABEL.finditer(low, start):
        word = text[found.start() : found.end(1)]
        label = _Label(key_of(word) or "lore", found.start(), found.end(), word)
        if _is_label(label, bool(found[2]), text, labels[-1] if labels else None):
            labels.append(label)
    return labels


def _masked(low: str) -> str:
    """Blot out what only looks like labels: the notes in brackets, and the D of `D12 W13 P14`."""

    def blot(found: re.Match[str]) -> str:
        figures = len(found[0]) > 5 and sum(key_of(each[1]) in FIGURES for each in _LABEL.finditer(found[0]))
        after_figure = low[max(found.start() - 2, 0) : found.start()].strip()[-1:].isdigit()
        return found[0] if figures >= 2 + after_figure else f"({'_' * (len(found[0]) - 2)})"

    return _BRACKETS.sub(blot, re.sub(r"d(?=:? ?\d\d?,? [wr]:? ?\d)", "~", low))


def _is_label(label: _Label, colon: bool, text: str, last: _Label | None) -> bool:
    """Tell a label from the same word in prose, or within a value as in `HIT DICE 50 hp`."""
    key, word, start = label.key, label.word, label.start
    before = text[max(start - 24, 0) : start].rstrip(" \t")
    after = text[label.end : label.end + 24].lstrip()
    led = not start or before[-1:] in ';,.:(["|\n' or text[start - 1] == "\t"
    if start and _is_within(label, colon, text, last, led=led):
        return False
    if colon and start and not led and _A_FIGURE.match(after.lower()):
        # "Animated armor: AC 2"
        return False
    if colon:
        return led or word[0].isupper() or key in FIGURES
    if not after or after[0] in ";,)":
        return False
    if key in _EVERYDAY:
        alone = not start and len(text) < 25 and key in ("count", "level")
        return after[0].isdigit() and (
            alone or word.lower() == "lvl" or (key == "level" and before[-1:] in (";", ","))
        )
    if word.lower() in _ALSO_WORDS and not (
        (led or word == "FOR") and after[0].isdigit() and (word.isupper() or len(word) > 3)
    ):
        return False
    exact = word in SPELLINGS or word.isupper()
    near = last is not None and start - last.end < 30
    if key in _NUMERIC and _FIGURE.match(after.lower()):
        if word.lower() == "at":
            return word == "AT" and (led or near)
        return led or (exact and (near or len(word) < 6)) or (key in FIGURES and near)
    if key in ABILITIES:
        return False
    if word.isupper() and len(word) > 1:
        return led or (key not in _NUMERIC and last is not None and start - last.end < 60)
    if before.endswith((";", "|")) and last:
        return exact or key not in (*_NUMERIC, "saves") or (word.istitle() and len(word) < 3)
    if key in ("saves", "size", "alignment") and near and exact:
        return not after[0].islower()
    if key == "attacks" and exact and led and (len(word) == 3 or re.match(r"\w+ \(\d*d\d", after)):
        return True
    return exact and led and (not after[0].islower() or (before.endswith(",") and near))


def _is_within(label: _Label, colon: bool, text: str, last: _Label | None, *, led: bool) -> bool:
    """Tell whether a word is part of a sentence, or of the value before it."""
    key, word, start = label.key, label.word, label.start
    before = text[max(start - 24, 0) : start].rstrip(" \t")
    if last and last.key != "stats" and not text[last.end : min(start, last.end + 3)].strip():
        return True
    if re.search(r"(?i)\b(?:by|on|per|par|as|the|of|an?|has|have|is|to)$|/$", before) and not colon:
        return not (word.isupper() and key in FIGURES and last and last.key in ("alignment", "lore"))
    if word == "d" and not led:
        return True
    if last and last.key in REPEATABLE:
        # Special abilities are prose: "SA hits AC 5 or worse, for damage 1-6".
        after = text[label.end : label.end + 14].lstrip()
        lone = key in ("ac", "hd") and re.match(r"-?\d+(?: [a-z]|\.|;|$)", after)
        told = last.key != "xp" and (word.islower() or (lone and not _A_FIGURE.search(after.lower())))
        if told and not colon and not before.endswith((";", "|")) and (not led or not last.start):
            return True
    in_book = last is not None and not last.start and len(last.word) > 3
    if key in ("hd", "hp") and before[-1:].isdigit():
        # "50 hp" and "D 9 HD: 1-6" have no label, but "AC 6 HD 2" has.
        by_dice = key == "hd" and colon and last is not None and last.key in ("thac0", "xp", "damage")
        counted = re.search(r"(?:^|[\s;,:(])\d+(?:-\d+)?$", before)
        in_columns = re.fullmatch(r"(?:[\d+-]+ HD\s)*[\d+-]+", before) or (
            in_book and key == "hp" and word.islower() and not colon
        )
        return bool(in_columns or (by_dice and counted)) or not re.match(
            r" ?\d", text[label.end : label.end + 2]
        )
    return in_book and not led and not colon and not (word.isupper() or word in SPELLINGS)


def _end_of_value(raw: str, *, in_sentences: bool) -> int:
    """Find where a value ends: with its sentence, or with the bracket that the block is in."""
    depth = 0
    for found in _STOPS.finditer(raw):
        depth += (found[0] in "([") - (found[0] in ")]")
        if depth < 0 or (found[0] == "." and not depth and not in_sentences):
            return found.start()
    return len(raw)


def _without_name(value: str) -> tuple[str, str]:
    """Part a value from the name of the next creature, where both are on one line."""
    found = re.search(r"(?:[;,\n]| and| et)\s?(?!\d+\s?[-d,]\d)([^;,\n]{2,100})[;,]?\s?$", value[-120:])
    if not found or not re.search(r"[^\W\d]{3}", found[1]):
        return value, ""
    return value[: -len(found[0])], found[1]


@lru_cache(maxsize=8192)
def _parted(key: str, value: str, alone: bool) -> tuple[str, ...]:
    if key in ("special", "noted", "prose") or (alone and (key not in ("hp", "class") or "\t" in value)):
        return (value,)
    if key == "ac" and value[:1].isalpha():
        return (value,)
    ends = f"{_SEMICOLON}|{_ENDS[key]}" if key in _ENDS else _SEMICOLON
    first, *others = split(value, ends) or [""]
    return first, *others


def _field(label: _Label, value: str, *, alone: bool) -> Field:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
        value = value[1:-1].replace('\\"', '"')
    value, *remarks = _parted(label.key, value, alone)
    return Field(label.key, label.word, value, tuple(remarks))
