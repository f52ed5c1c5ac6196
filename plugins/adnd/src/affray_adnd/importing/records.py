"""A spreadsheet's row or a JSON object: values under headings, which need not be a book's labels."""

import re
from collections.abc import Iterable
from functools import lru_cache

from affray import fold, message
from affray_adnd.importing.blocks import FIGURES, Block, key_of, shortened
from affray_adnd.importing.fields import Run, runs

_BOOKKEEPING = re.compile(
    r"(?:id|.*(?:[^ciu]id|uuid|url|slug|columns|img|image|icon|path)|key|label|layout|subtype|aliases|statblock|cssclass|roll.*|obsidian.*|plural|category|page|book|tags|flags|token|index|sort|"
    r"folder|version|order|)"
)
_PLUS = re.compile(r"(?:hd|hitdi[c]?e|hp)(?:bonus|mod|modifier|plus|adj)")
_ABOUT_A_FIGURE = re.compile(r"(?i)\b(?:ac|hd|hp|at|att|atk|dam)\b|armou?r|hit.?di|damage|dmg|d[ée]g[aâ]t")
_MODE = re.compile(
    r"(?i)(?:(?:move|movement|speed)[ _]?)?(fly|swim|burrow|climb)"
    r"(?:ing)?(?:[ _]?(?:move|movement|speed))?"
)
_QUALIFIERS = re.compile(
    r"(?i)\b(?:base|avg|average|max|total|monster|nb|per|par|round|rd|turn|spec|short|typical|modes?|long|full|text"
    r"|raw|value|str"
    r"|string|desc|descending|formula|roll|rate|normal|type|types|[1-9])\b"
)


@lru_cache(maxsize=1024)
def column_key(heading: str) -> str | None:
    """Return the key of a column, whose heading may have more words than a label: "Avg HP", "MVturn", "Damage 2"."""
    if _MODE.fullmatch(heading):
        return "mode"
    words = re.sub(r"(?<=[a-z])(?=[A-Z1-9])|(?<=[A-Z]{2})(?=[a-z1-9])|_", " ", heading[:60])
    return (
        key_of(heading) or key_of(_QUALIFIERS.sub("", words)) or key_of(re.sub(r"(?i)\battack\b", "", words))
    )


@lru_cache(maxsize=1024)
def is_bookkeeping(heading: str) -> bool:
    """Tell a column that says nothing of the creature, such as its number in the file."""
    return not column_key(heading) and bool(_BOOKKEEPING.fullmatch(fold(heading)))


@lru_cache(maxsize=1024)
def _rank(heading: str) -> int:
    """Of two columns for one figure, the long form comes first, and then the one with the plainer heading."""
    if not column_key(heading):
        return 3
    return 0 if re.search(r"(?i)long|full", heading) else 1 if key_of(heading) else 2


def fill(block: Block, cells: Iterable[tuple[str, str]]) -> None:
    """Give a block the values of a record. Those under an unknown heading are kept as notes."""
    fields = block.fields
    for heading, cell in sorted(
        cells, key=lambda each: _rank(each[0]) if column_key(each[0]) != "special" else 1
    ):
        key = column_key(heading)
        if not cell or is_bookkeeping(heading) or (cell == "-" and key not in ("attacks", "damage")):
            continue
        if key in FIGURES and re.fullmatch(r"#[A-Z/0]+[?!]|#N/A|#{3,}|Err:\d+", cell):
            raise ValueError(
                message('{field} is the spreadsheet\'s error "{text}"', field=heading, text=cell)
            )
        if key == "stats":
            add_text(block, cell)
        elif key is None and len(cell) > 80:
            block.prose.append(cell)
        elif (
            key is None
            and "hd" in fields
            and _PLUS.fullmatch(fold(heading))
            and re.fullmatch(r"[+-]?\d+", cell)
        ):
            fields["hd"] += f"{int(cell):+}" * bool(int(cell)) * fields["hd"].isdecimal()
        elif key is None:
            add_unknown(block, heading, cell)
        elif key == "mode":
            block.add(key, _MODE.sub(r"\1", heading), cell if cell != "0" else "")
        elif key not in fields or key in ("special", "xp", "lore"):
            block.add(key, heading, cell)
        elif key == "damage" and heading[-1].isdigit():
            fields[key] += f"/{cell}"
        elif key == "attacks" and heading[-1].isdigit():
            fields[key] += f", {cell}"
        elif key == "attacks" and fields[key].isdecimal() and not cell.isdecimal():
            # One column counts the attacks, and another names them.
            if re.search(r"\dd\d", cell) and "damage" not in fields:
                fields[key] = cell
            else:
                block.remarks += [cell] * ("," in cell or not cell[0].isdigit())
        elif key == "move":
            fields[key] += f"{'' if fields[key][-1].isalpha() and cell[0].isdigit() else ','} {cell}"
        elif _rank(heading) < 2 and not re.search(r"(?i)short", heading) and key != "appearing":
            block.add(key, heading, cell)


def with_variants(block: Block) -> Block:
    """Give a record whose values hold several variants, as `17 | 15 | 13`, the columns that a book has."""
    if "|" in block.fields.get("hd", ""):
        block.in_lines = block.of_a_record = True
        block.fields = {key: re.sub(r" ?\| ?", "\t", text.strip(" |")) for key, text in block.fields.items()}
    return block


def add_unknown(block: Block, heading: str, cell: str) -> None:
    """Keep words and dice, which may be an ability. A bare number or a code could only be guessed at."""
    if cell.lower() in ("", "-", "0", "false", "no", "n", "non"):
        return
    if re.search(r"(?i)appear|group|encounter|lair|treasure|climate|terr?ain|habitat|frequen", heading):
        block.add("lore", heading, cell)
        return
    kept = bool(re.search(r"[^\W\d]{3}|\dd\d|(?i:^[yx]$)", cell))
    if kept:
        block.add("noted", heading, cell)
    if not kept or _ABOUT_A_FIGURE.search(heading):
        block.doubts.append(
            message(
                '"{text}" is no known heading, and is kept as a note'
                if kept
                else '"{text}" is no known heading, and is left out',
                text=shortened(heading),
            )
        )


def add_text(block: Block, text: str) -> None:
    """Give a block the fields of a text that is known to be about it."""
    for line in text.split("\n"):
        for run in runs(line) or (Run(line),):
            block.remarks += filter(None, [run.lead.strip(" (:;,.)")])
            add_run(block, run)


def add_run(block: Block, run: Run) -> None:
    """Give a block some fields, with the clauses among them."""
    for each in run.fields:
        block.add(each.key, each.label, each.value)
        block.remarks += each.remarks
