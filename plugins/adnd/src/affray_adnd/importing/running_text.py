"""Stat blocks in a document: inline, within prose, a line to a field, or in tables.

Each line is text, fields or a table's row. Fields that follow one another are a block. The text between two
blocks goes to the one above as its abilities, or to the one below as its name. What may hold a figure is never
dropped: `prose` keeps it if it is about the block above, and otherwise it is reported.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from affray import Unread, message, name_key
from affray_adnd.damage_notation import ROLLED, split
from affray_adnd.importing import json_records, names, spreadsheets
from affray_adnd.importing.blocks import FIGURES, REPEATABLE, Block, key_of, shortened, squeezed
from affray_adnd.importing.characters import CLASS_AND_LEVEL, card_weapon, describes_somebody
from affray_adnd.importing.fields import Run, may_hold_a_figure, runs
from affray_adnd.importing.markup import Line, line_of
from affray_adnd.importing.records import add_run, add_unknown, column_key, is_bookkeeping
from affray_adnd.importing.references import listed
from affray_adnd.stat_block import MAX_LENGTH

MAX_PROSE = 60
"""The lines after a block that are still about it."""

_DANGLING = re.compile(r"(?:[,/+(&-]|\b(?:and|or|to|by|plus|et|ou))$")
_IN_A_FIGURE = re.compile(r"(?:\d|\b(?:AC|CA):? )-$")
_AC_HD_OR_HP = re.compile(r"(?i)\b(ac|ca|hd|dv|hp|pv)\W{0,3}\d|(?<=\d )(hp|pv)\b")
_UNKNOWN_FIELD = re.compile(r"(?s)[^\d:][^:\n]{0,30}:\s.{1,160}|[a-z_-]{2,30}:")
_PAGE_HEADER = re.compile(r"\d+|[^a-z:(]*\|[^a-z:(]*|\d+ [A-Z ]{9,}|[A-Z ]{9,} \d+|(?i:page \d+.{0,9})")


@dataclass
class _Group:
    """Fields in a row, which may prove to be a block, a part of the one above, or only words in a sentence."""

    block: Block
    gap: list[Line]
    """The text before it."""
    lead: str = ""
    """The text before it on its own line."""
    lines: list[Line] = field(default_factory=list)
    last_key: str = ""
    counted: bool = False
    """Its lead only says how many there are of a creature that is known."""


def blocks(text: str) -> Iterator[Block | Unread]:
    """Yield each stat block, and each other line that states a figure."""
    above: _Group | None = None
    gap: list[Line] = []
    outline = names.Outline()
    for group in _mended(_groups(_unwrapped(_lines(text)))):
        if isinstance(group, Unread):
            yield group
            continue
        gap += group.gap
        if above and _goes_on(above, gap, group):
            _join(above, gap, group)
        elif _is_block(group, above):
            after, before = outline.name(group.block, group.lead, gap)
            yield from _closed(above, after)
            group.block.prose[:0] = before
            above = group
        else:
            bare = [line for line in group.lines if line.text.endswith(":") and key_of(line.text) in FIGURES]
            if bare and key_of(bare[0].text) == "ac":
                title = next((line.text for line in gap[:-3:-1] if names.is_title(line)), bare[0].text)
                reason = message(
                    "its labels have no figures beside them: put each figure on its label's line"
                )
                yield Unread(bare[0].number, shortened(title), reason)
            gap += group.lines
            continue
        gap = []
    yield from _closed(above, gap)


def _lines(text: str) -> Iterator[Line | Block | Unread]:
    """Yield the lines that are not empty, and the rows of tables as blocks."""
    raw, place, apart = text.split("\n"), 0, True
    while place < len(raw):
        text = raw[place]
        place += 1
        if fenced := _yaml_at(raw, place):
            records, place = fenced
            yield from records
            continue
        if not any(map(str.isalnum, text)) or text.startswith("```"):
            apart = apart or "|" not in text
            continue
        if table := spreadsheets.table_at(raw, place - 1):
            rows, place = table
            yield from rows
        elif (line := line_of(place, spreadsheets.as_line(raw, place - 1), apart=apart)).text:
            yield line
        apart = False


def _yaml_at(raw: list[str], start: int) -> tuple[Iterator[Block | Unread], int] | None:
    """Return the creatures of the front matter or the fenced YAML that begins at a line, and the line after it."""
    fence = raw[start - 1].strip()
    if fence not in ("```statblock", "```yaml", "```yml") and (fence, start) != ("---", 1):
        return None
    lines = list(
        takewhile(lambda line: not line.startswith(fence[:3]), (raw[at] for at in range(start, len(raw))))
    )
    named = any(column_key(line.partition(":")[0].strip("- ")) == "name" for line in lines)
    records = json_records.of_yaml("\n".join(lines), start + 1) if named else None
    return (records, start + len(lines) + 1) if records else None


def _unwrapped(lines: Iterable[Line | Block | Unread]) -> Iterator[Line | Block | Unread]:
    """Join the lines that a page's width has parted."""
    held: Line | None = None
    has_fields = False
    for line in lines:
        if held and isinstance(line, Line) and _wraps(held, line, has_fields=has_fields):
            held = held._replace(text=_joined(held.text, line.text))
            has_fields = has_fields or bool(runs(line.text) or runs(held.text[:80]))
            continue
        if held:
            yield held
        if isinstance(line, Line):
            held, has_fields = line, bool(runs(line.text))
        else:
            held = None
            yield line
    if held:
        yield held


def _joined(above: str, text: str) -> str:
    if re.search(r"[a-zé]{2}-$", above[-3:]) and text[0].islower():
        return above[:-1] + text
    if text[0].isdigit() and _IN_A_FIGURE.search(above[-6:]):
        return above + text
    # Of two columns, it may be the left that goes on.
    left, tab, right = above.rpartition("\t")
    if tab and ":" in right and "\n" not in right and _DANGLING.search(left[-6:]) and not runs(text):
        return f"{left} {text}\t{right}"
    return f"{above}\n{text}"


def _wraps(above: Line, line: Line, *, has_fields: bool) -> bool:
    before, text = above.text, line.text
    if line.rank or line.bullet or len(before) > 2 * MAX_LENGTH:
        return False
    own = runs(text)
    labelled = bool(own) and not own[0].lead
    if len(before) < 30 and not above.rank:
        if key_of(f"{before} {text.split()[0]}"):
            return True
        # A label may stand above its value.
        if key_of(before) and not labelled and not (own and len(own[0].fields) > 1):
            value = text[0] in "-0123456789" or not (line.apart or key_of(before) in REPEATABLE)
            return value and (key_of(before) not in ("name", "stats") or before.endswith(":"))
    if text[0].isdigit() and not line.apart and _IN_A_FIGURE.search(before[-6:]):
        return True
    opened = before.count("(") > before.count(")")
    # Some texts have an empty line after every line, even within a field.
    cut_short = (
        has_fields and not own and len(text) < 80 and (opened or before[-1] in ",+" or before.endswith(" or"))
    )
    if (line.apart and not cut_short) or above.rank or _PAGE_HEADER.fullmatch(text):
        return False
    if labelled:
        first = runs(before)[:1]
        return opened and not (first and not first[0].lead)
    if not has_fields and not opened:
        return (text[0].islower() or text[0] == "(") and not re.match(r"[^\W\d][\w -]{0,20}:", text)
    counts = before[-1].isdigit() and re.fullmatch(r"\d+ [^\W\d]+s", text)
    if not opened and (counts or describes_somebody(text) or listed(text)):
        return False
    if opened or _DANGLING.search(before[-6:]) or key_of(before[-6:].split()[-1]) in FIGURES:
        return (not text.isupper() or len(text) < 13 or ")" in text or text[0].isdigit()) and not re.match(
            r"[^\W\d][^:(,]{0,40}:", text
        )
    if re.match(r"[\d+-]+ HD:", text):
        return True
    if (own and len(own[0].fields) > 1 and not re.match(r"[\W\d]*$", own[0].lead)) or before.endswith("."):
        return False
    if re.match(r"[^:(;]{1,40}:", text):
        return False
    return (
        text[0].islower()
        or text[0] in "([/+;,"
        or bool(re.match(r"- \d|\d(?![\d.\s-]*[A-Z][A-Za-z]{2})", text))
    )


def _groups(lines: Iterable[Line | Block | Unread]) -> Iterator[_Group | Unread]:
    """Gather the fields that follow one another. The last group is empty, and has the text that is left."""
    group: _Group | None = None
    gap: list[Line] = []
    named: set[str] = set()
    for line in lines:
        if not isinstance(line, Line):
            if group:
                yield group
            if isinstance(line, Unread):
                group = None
                yield line
            else:
                group, gap = _Group(line, gap, line.heading), []
            continue
        titled = line.rank and not re.search(r"[\d:]", line.text)
        found = () if titled else runs(line.text)
        counted = [] if found or line.rank else listed(line.text, named)
        found = found or tuple(map(Run, counted or [line.text]))
        for place, run in enumerate(found):
            lead = run.lead.lstrip(' \t\n;,.:)]"-|').rstrip(' \t\n;,.:(["-|')
            part = (
                line if len(found) == 1 else line._replace(text=_as_text(run), apart=line.apart and not place)
            )
            if not run.fields and not counted and (place or line.rank or not describes_somebody(lead)):
                gap += [part] if lead else []
                continue
            if (
                group
                and gap
                and not lead
                and all(map(_is_unknown_field, gap))
                and not _begins_anew(group, run, part)
            ):
                _take_unknown(group, gap)
                gap = []
            if not group or gap or lead or _begins_anew(group, run, part):
                if group:
                    yield group
                if run.fields and len(name := lead or (gap[-1].text if gap else "")) < 40:
                    named.add(name_key(name.partition("(")[0]))
                group, gap = _Group(Block(line.number), gap, lead, counted=bool(counted)), []
                group.block.in_brackets = run.lead.rstrip().endswith("(")
            add_run(group.block, run)
            group.lines.append(part)
            group.last_key = run.fields[-1].key if run.fields else ""
            group.block.in_lines |= not lead and run.fields[0].key in ("hd", "ac") and len(run.fields) == 1
    if group:
        yield group
    yield _Group(Block(0), gap)


def _is_unknown_field(line: Line) -> bool:
    """Tell a short line with a label that is not known, such as `Wandering Group: 1d6`."""
    return not line.rank and bool(_UNKNOWN_FIELD.fullmatch(line.text))


def _take_unknown(group: _Group, lines: list[Line]) -> None:
    for line in lines:
        label, _, value = line.text.partition(":")
        if line.bullet and _figures(group.block) > 2:
            group.block.prose.append(line.text)
        elif not is_bookkeeping(label):
            add_unknown(group.block, label.strip(), squeezed(value).strip('"'))
    group.lines += lines


def _mended(groups: Iterable[_Group | Unread]) -> Iterator[_Group | Unread]:
    """Join the first fields under a name, which may hold no figure yet, to those beyond a line or two of other text."""
    held: _Group | None = None
    for group in groups:
        if held and isinstance(group, _Group) and _is_unbroken(group) and _goes_on(held, group.gap, group):
            _join(held, group.gap, group)
            held.lines += [*group.gap, *group.lines]
            continue
        if held:
            yield held
        begun = isinstance(group, _Group) and group.lines and not group.lead and _figures(group.block) < 2
        held = group if isinstance(group, _Group) and begun and _is_named(group) else None
        if not held:
            yield group
    if held:
        yield held


def _is_named(group: _Group) -> bool:
    above = [line for line in group.gap[-9:] if not _is_unknown_field(line)]
    return "name" in group.block.fields or (bool(above) and names.is_title(above[-1]))


def _is_unbroken(group: _Group) -> bool:
    lines = (*group.gap, *group.lines[:1])
    return not any(line.apart for line in lines) or all(
        _PAGE_HEADER.fullmatch(line.text) for line in group.gap
    )


def _as_text(run: Run) -> str:
    said = ("; ".join([f"{each.label} {each.value}", *each.remarks]) for each in run.fields)
    return run.lead.lstrip(" .)]") + ", ".join(said) + ")" * (run.lead.rstrip()[-1:] == "(")


def _begins_anew(group: _Group, run: Run, line: Line) -> bool:
    """Tell whether fields repeat those above them, as those of another creature would."""
    have = group.block.fields
    again = [each.key for each in run.fields if each.key in have and each.key not in REPEATABLE]
    named = run.fields[0].key == "name" and line.apart and _figures(group.block) > 1
    return named or any(line.apart or key in ("name", "ac", "hd", next(iter(have))) for key in again)


def _figures(block: Block) -> int:
    return sum(any(map(str.isdigit, block.fields[key])) for key in FIGURES if key in block.fields)


def _is_whole(block: Block) -> bool:
    return "ac" in block.fields and ("hd" in block.fields or "hp" in block.fields)


def _is_block(group: _Group, above: _Group | None) -> bool:
    block = group.block
    if group.counted:
        return True
    if (
        above
        and above.block.in_lines
        and group.lines
        and names.is_prose(group.lead)
        and runs(group.lines[0].text)
    ):
        # In a monster book, a sentence's figures are about the monster, unless they are set apart and enough.
        set_apart = re.search(rf"{re.escape(group.lead[-20:])} ?[(:]", group.lines[0].text)
        return bool(set_apart) and _is_whole(block)
    if not group.lines or _figures(block) >= 2 or len({*block.fields} & {*FIGURES, "class", "level"}) >= 3:
        return bool(block.line)
    if group.lines[0].bullet and above and above.block.in_lines:
        return False
    if (
        "name" in block.fields
        or {"class", "level"} <= {*block.fields}
        or (block.in_lines and len(block.fields) > 2)
    ):
        return bool({*block.fields} & {*FIGURES, "class"})
    # A list of gear is as long as a sentence, but each of its clauses is short.
    is_a_list = describes_somebody(group.lead) and all(
        len(each.split()) < 8 for each in split(group.lead, "[,;]| - ")
    )
    if not group.lead or (names.is_prose(group.lead.partition(":")[0]) and not is_a_list):
        return False
    said = "; ".join([group.lead, *block.remarks])
    return not block.fields or describes_somebody(said) or bool({"hp", "hd", "class"} & {*block.fields})


def _goes_on(above: _Group, gap: list[Line], group: _Group) -> bool:
    """Tell whether fields belong to the block above, across a page's header or a line that has no known label."""
    first, second = above.block, group.block
    if not second.fields or group.lead or "name" in second.fields or len(gap) > 12:
        return False
    if any(key in first.fields and key not in REPEATABLE for key in second.fields):
        return False
    words = [line for line in gap if not _PAGE_HEADER.fullmatch(line.text) and not names.is_section(line)]
    if any(line.rank or _is_of_another(line, first) for line in words):
        return False
    if not words or all(":" in line.text[:30] and not line.apart for line in words):
        return True
    if any(line.apart for line in (*words, *group.lines[:1])):
        return _figures(second) < 2 and not {"lore", "appearing"} & {*second.fields} and not above.lead
    return _figures(second) < 2 or not (_is_whole(first) or _is_whole(second))


def _join(above: _Group, gap: list[Line], group: _Group) -> None:
    block, key = above.block, above.last_key
    for line in gap:
        if _PAGE_HEADER.fullmatch(line.text) or names.is_section(line):
            continue
        if key in block.fields and _adds_to(key, line):
            block.fields[key] += f"\n{line.text}"
        elif line.apart or line.bullet:
            block.prose.append(line.text)
        else:
            block.remarks.append(line.text)
    for key, value in group.block.fields.items():
        block.add(key, key, value)
    block.remarks += group.block.remarks
    block.prose += group.block.prose
    block.unplayed += group.block.unplayed
    block.doubts += group.block.doubts
    block.in_lines |= group.block.in_lines
    block.french |= group.block.french
    above.last_key = group.last_key


def _adds_to(key: str, line: Line) -> bool:
    """Tell a line between two fields that is the rest of the first."""
    text = line.text
    if (
        ":" in text[:30]
        or text.isupper()
        or line.bullet
        or (line.apart and (len(text) > 80 or text[-1] == "."))
    ):
        return False
    if key in ("attacks", "damage"):
        return bool(re.search(rf"{ROLLED}|^\d [^\W\d]|^or ", text))
    return key in ("special", "ac") and not card_weapon(text)


def _is_of_another(line: Line, above: Block) -> bool:
    """Tell a line under a block that gives a second creature, and so is no note on the first."""
    if line.bullet or line.text.endswith(".") or not any(map(str.isdigit, line.text)):
        return False
    stated = {key_of(before or after) for before, after in _AC_HD_OR_HP.findall(line.text)}
    # A monster book lists the classes of a band's leaders.
    classed = (stated or not above.in_lines) and CLASS_AND_LEVEL.search(line.text[:60])
    return bool(classed) or {"ac", "hd"} <= stated


def _closed(above: _Group | None, gap: list[Line]) -> Iterator[Block | Unread]:
    """Give a block the text that follows it, and report the figures in the rest."""
    own, strays = 0, []
    for line in gap[:MAX_PROSE] if above else ():
        assert above
        if line.rank and not names.is_section(line):
            break
        # A module goes on to the room, where a monster book goes on about the monster.
        if line.apart and not (line.bullet or line.rank or above.block.in_lines or above.block.prose):
            break
        own += 1
        if _is_of_another(line, above.block):
            strays.append(line)
        elif not line.apart and not above.block.prose and card_weapon(line.text):
            above.block.remarks.append(line.text)
        elif not line.rank and not _PAGE_HEADER.fullmatch(line.text):
            above.block.prose.append(squeezed(line.text))
    if above:
        yield above.block
    for line in (*strays, *gap[own:]):
        if spreadsheets.is_a_row(line.text):
            reason = message(
                "the table's columns are not certain: put a header above it, such as Name,AC,HD,#AT,Damage"
            )
            yield Unread(line.number, shortened(line.text), reason)
        elif line in strays or may_hold_a_figure(line.text):
            yield Unread(
                line.number, shortened(line.text), message("it has too few figures to be a stat block")
            )
