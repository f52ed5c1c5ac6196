"""Blocks with a column for each variant, whether the columns are still apart or have collapsed into one line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from affray import Unread, fold, message, translated
from affray_adnd.damage_notation import ROLLED, split
from affray_adnd.importing.blocks import BLANK, FIELDS, FIGURES, Block, squeezed
from affray_adnd.importing.names import in_ordinary_case, singular
from affray_adnd.specials.natures import creature_of, words_of

MAX_COLUMNS = 50

_JOINS = ("or", "to", "and", "plus", "by", "on", "per", "x", "ou", "et", "à", "very")
# A cell begins with a number or a capital, unless what comes before it asks for more.
_BETWEEN = (
    r"(?<![,;:/+&-])"
    + "".join(rf"(?<!\b{word})" for word in _JOINS)
    + r" (?=(?-i:-?\d|[A-Z]))(?!Hit |Points?\b|Dic?e\b)"
)
_SAME = re.compile(r'(?i)[- ]*(?:same|ditto|idem|")[- ]*')
_QUALIFIERS = (
    "giant",
    "light",
    "medium",
    "heavy",
    "noble",
    "monster",
    "greater",
    "lesser",
    "dire",
    "war",
    "death",
)


def variants(block: Block) -> list[Block | Unread]:
    """Return a block for each column, or else the block itself."""
    hit_dice = block.fields.get("hd", "") if block.in_lines else ""
    if not re.search(r"\S\s+\S", hit_dice) or re.fullmatch(
        r"[^\d\t]*[\d+*/-]+[^\d\t]*(?:\([^()\t]*\))?", hit_dice.replace("N/A", "0")
    ):
        return [block]
    number = len(hit_dice.split("\t"))
    if not (apart := number > 1 and number == len(block.fields.get("ac", "").split("\t"))):
        number = len(split(squeezed(hit_dice), _BETWEEN))
    others = [text for key, text in block.fields.items() if key in (*FIGURES, "move", "size") and key != "hd"]
    if number < 2 or not any(len(split(squeezed(text), _BETWEEN)) > 1 or "\t" in text for text in others):
        return [block]
    if number > MAX_COLUMNS:
        return [block.unread(message("a block has at most {most} columns", most=MAX_COLUMNS))]
    columns = [
        replace(
            block,
            heading="",
            name=name,
            fields={},
            remarks=[*block.remarks],
            unplayed=[],
            keys={},
            doubts=[*block.doubts, *doubts],
        )
        for name, doubts in _names(block, number)
    ]
    for key, whole in block.fields.items():
        for text in whole.split("\n¶") if key not in ("name", "lore") else ():
            cells, doubt = _cells(key, text, number, apart=apart)
            if not cells and key in FIGURES:
                return [
                    block.unread(
                        message(
                            '{field} "{text}" does not part into {number} columns',
                            field=FIELDS[key],
                            text=squeezed(text)[:200],
                            number=number,
                        )
                    )
                ]
            for column, cell in zip(columns, cells or [""] * number, strict=True):
                column.add(key, key, cell.strip(BLANK))
                column.doubts += [doubt] * bool(doubt)
    return list(columns)


def _unless_same(left: str, cell: str) -> str:
    return left if _SAME.fullmatch(cell) else cell


def _cells(key: str, text: str, number: int, *, apart: bool) -> tuple[list[str], str]:
    """Return a field's cells, and any doubt. There are none if it will not part into that many."""
    label = ""
    if key == "special" and (noted := re.match(r"[A-Z][a-z. ]+: ", text)):
        label, text = noted[0], text[noted.end() :]
    rows = [line.split("\t") for line in text.split("\n")]
    if apart and len(rows) > 1:
        rows = [row if len(row) == number else " ".join(row).split() for row in rows]
    # One cell may span the others, or they may say "same".
    if apart and len(rows) == 1 and len(rows[0]) == number:
        rows = [list(accumulate(rows[0], _unless_same))]
    if apart and len(rows) == 1 and (spanning := re.fullmatch(r"- ([^\t]+) -", text)):
        return [label + spanning[1]] * number, ""
    if apart and all(len(row) == number for row in rows):
        return [label + " ".join(cell) for cell in zip(*rows, strict=True)], ""
    whole = squeezed(text)
    for tries, cells in enumerate(_partings(key, whole)):
        if len(cells) == number:
            doubt = (
                message(
                    '{field} "{text}" could be parted into columns in other ways',
                    field=FIELDS[key],
                    text=whole,
                )
                if tries or apart
                else ""
            )
            return [label + cell for cell in cells], doubt
    if key in ("special", "xp", "appearing", "alignment", "intelligence"):
        shared = label + translated(message("{text} (all columns)", text=whole))
        return [shared if key != "intelligence" else ""] * number, ""
    if len(split(whole, _BETWEEN)) == 1:
        return [whole] * number, message(
            '{field} "{text}" is taken for every column', field=FIELDS[key], text=whole
        )
    return [], message(
        '{field} "{text}" does not part into {number} columns, and is left out',
        field=FIELDS[key],
        text=whole,
        number=number,
    )


def _partings(key: str, text: str) -> Iterator[list[str]]:
    """Yield the ways to part a collapsed line, the plainest first."""
    if key != "attacks":
        yield split(text, _BETWEEN)
        return
    text = re.sub(rf"(\({ROLLED}) (?=\d+ [a-z]+ \()", r"\1) ", text)
    yield split(text, _BETWEEN)
    # The number in "2 Flail", or the dice in "1 fist 4d10", may be no cell of their own.
    text = re.sub(r"(?<![\w+-])(\d [A-Z])", lambda found: found[0].lower(), text)
    yield split(re.sub(rf"(\d [a-z]+) ({ROLLED})", r"\1 (\2)", text), _BETWEEN)
    yield split(re.sub(r"(claws \([^()]*\)) (?=1 bite)", r"\1 and ", text), _BETWEEN)


def _names(block: Block, number: int) -> list[tuple[str, list[str]]]:
    """Name each column, with any doubt."""
    heading = block.fields.get("name") or block.heading
    names, doubts = heading.split("\t"), []
    if len(names) == number + 1:
        block.title, *names = names
    if len(names) != number:
        names = next(
            (
                each
                for each in _groupings(squeezed(heading) * (not block.of_a_record))
                if len(set(each)) == len(each) == number
            ),
            [],
        )
        doubts = [
            message(
                'the name is from the column headings "{text}", and may be only part of it',
                text=squeezed(heading)[:200],
            )
        ]
    if not names:
        stem = in_ordinary_case(squeezed(heading))[:66]
        names = [
            translated(message("{name}, column {number}", name=stem, number=n + 1)) for n in range(number)
        ]
    title = in_ordinary_case(squeezed(block.title))
    if title and len(title.split()) <= 3:
        one, among = singular(title, french=block.french), any(fold(title) in fold(name) for name in names)
        whole = [
            fold(title) in fold(name) or (creature_of(name) and (among or words_of(title) & words_of(name)))
            for name in names
        ]
        names = [
            name if it else f"{one}, {in_ordinary_case(name)}" for name, it in zip(names, whole, strict=True)
        ]
    return [(squeezed(name), doubts) for name in names]


def _groupings(heading: str) -> Iterator[list[str]]:
    """Yield the ways to group a heading's words into names."""
    words = split(heading, r"(?<!\band) (?!\(|and\b)")
    if not words:
        return
    if words.count(words[-1]) > 1:
        yield split(" ".join(words), rf"(?<=\b{re.escape(words[-1])}) ")
    if words.count(words[0]) > 1:
        yield split(" ".join(words), rf" (?={re.escape(words[0])}\b)")
    yield words
    yield split(heading, "".join(rf"(?<!\b{word})" for word in (*_QUALIFIERS, "and")) + r" (?!\(|and\b)")
