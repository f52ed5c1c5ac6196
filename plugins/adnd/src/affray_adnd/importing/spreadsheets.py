"""Tables: spreadsheets saved as CSV, and Markdown's. Creatures are in rows, or else in columns."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache

from affray import Unread, fold, message
from affray_adnd.damage_notation import ROLLED
from affray_adnd.importing.blocks import BLANK, FIELDS, FIGURES, Block, key_of, shortened, squeezed
from affray_adnd.importing.fields import states_a_figure
from affray_adnd.importing.markup import unmarked
from affray_adnd.importing.records import column_key, fill, is_bookkeeping
from affray_adnd.stat_block import ABILITIES

_DELIMITERS = ("\t", "|", ";", ",", "  ")
_MAX_ROW = 20_000
_ENOUGH = ({"name", "stats"}, {"name", "class", "level"}, {"name", "hd"}, {"name", "hp"})
_A_HEADING = re.compile(
    r"(?i)(?:ac|ca|hd|dv|hp|pv|armou?r|armure|dice|vie|thac[o0]|damage|dmg|stat|dex|level|niveau)(?![ :=]*-?\d)"
)
_MONTH = (
    r"(?:jan|f[eé][bv]|m[aä]r|a[pv]r|ma[iy]|ju[nl]|jui|aug|ao[uû]|sep|o[ck]t|nov|d[eé][cz])"
    r"(?:[vrsnlt]|uary|ruary|ch|il|e|y|ust|tember|ober|ember|ier|rier|llet|tembre|obre|embre)?\.?"
)
_DATE = re.compile(
    rf"\d\d?[-/. ]{{1,2}}{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}(?:,? \d{{4}})?"
    r"|(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d{4}|\d\d))(?:[ T][\d:]+(?: [AP]M)?)?"
    r"|0\d[/.]\d\d\.?|\d\d?/0\d|[34]\d{4}",
    re.IGNORECASE,
)
_A_NUMBER_CELL = re.compile(r"[,;|\t] ?-?\d+ ?[,;|\t]")
_FIRST_CELL = re.compile(r"\"?([^,;|:\d\"]{2,30}+0?)\"?([,;|])(?! [a-z])")
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "c": "\u0327"}
# The monster list of the LaTeX package rpg-module is known by its shape, and so needs no header.
_RPG_MODULE = (
    "|Name|||THAC0|AC|MV|HD|#AT|Damage||SA|SD|MR|Special|Size|Int|Alignment|Psionics|||No. Appearing||||XP"
)


def table_at(lines: list[str], place: int) -> tuple[Iterator[Block | Unread], int] | None:
    """Return the creatures of a table whose header is at a line, and the place of the line after it."""
    if not (header := _header(lines[place])):
        return None
    delimiter, labels, is_data = header
    rows, end = _rows(
        lines, place + (not is_data), delimiter, len(labels), ruled=lines[place].lstrip()[0] == "|"
    )
    return (_creatures(rows, labels), end) if rows or not any(lines[end : end + 20]) else None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t" and "\t\t" in line and "\t " in line:
        return re.split(r" *\t\s*", line.strip())
    if delimiter == "  ":
        return re.split(" {2,}", line.strip())
    if delimiter == "|" and line.lstrip().startswith("|") and line.rstrip().endswith("|"):
        return line.strip()[1:-1].split("|")
    return next(csv.reader([line[:_MAX_ROW]], delimiter=delimiter, skipinitialspace=delimiter != "\t"), [])


@lru_cache(maxsize=8192)
def _unescaped(cell: str) -> str:
    """Undo LaTeX's escapes, and the marks by which a spreadsheet is told that a cell is text."""
    if "\\" in cell:
        cell = re.sub(
            r"""\\(['`^"~]|c(?=\{))\{?([A-Za-z])\}?""", lambda found: found[2] + _ACCENTS[found[1]], cell
        )
        cell = re.sub(r"\\(?:times|x)(?![a-z])", "x", cell.replace(r"\half", "1/2").replace(r"\minus", "-"))
        cell = re.sub(r"\\[,; ]|~", " ", cell.replace(r"\?", "/"))
        cell = re.sub(r"\\(?=[+%&#_-])|\\(?:text\w\w|emph)(?=\{)|[{}$]", "", cell)
    cell = squeezed(unmarked(cell))
    if cell in ("NaN", "nan", "NULL"):
        return ""
    if re.fullmatch(r"-?\d(?:\.\d{1,9})?[eE][+-]?0?\d", cell):
        return f"{float(cell):.10g}"
    return re.sub(r"""^="(.*)"$|^'(?=[\d-])|^(-?\d+)[.,]0{1,2}$""", r"\1\2", cell)


def _header(line: str) -> tuple[str, list[str], bool] | None:
    """Return the delimiter and labels of a table that begins at a line, and whether the line is data."""
    for delimiter in _DELIMITERS:
        parts = line.count(delimiter) + 1
        if parts == 26 and (cells := _cells(line, delimiter))[6:] and '"' in cells[6] and cells[0].islower():
            return delimiter, _RPG_MODULE.split("|"), True
        if parts < 2 or len(line) > 40 * parts or not _A_HEADING.search(line):
            continue
        labels = _cells(line, delimiter)
        # "HD 1" is a field, where "Damage 1" may be a heading.
        bare = [label for label in labels if len(label) < 60 and not re.search("[1-9]|:.", label.strip())]
        keys = {column_key(_unescaped(label)) for label in bare}
        enough = len(keys & {*FIGURES, *ABILITIES}) >= 2 or any(each <= keys for each in _ENOUGH)
        if enough and 2 * len(bare) > len(labels) and not any(_is_a_figure(label) for label in labels):
            return delimiter, [_unescaped(label) for label in labels], False
    return None


def _is_a_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+\d][-+\dd/ ]*", cell.strip())) and cell.strip() != "-"


def _rows(
    lines: list[str], place: int, delimiter: str, width: int, *, ruled: bool
) -> tuple[list[tuple[int, list[str]]], int]:
    """Return the rows of a table with their line numbers, and where it ends."""
    rows = []
    markdown = ruled or (place < len(lines) and bool(re.fullmatch(r"[|: -]*--[|: -]*", lines[place][:500])))
    while place < len(lines):
        line, size = lines[place], 1
        if not _A_NUMBER_CELL.search(line) and (header := _header(line)) and not header[2]:
            break
        if delimiter not in line:
            # An empty row or a title may stand within a spreadsheet, if rows as wide as the header follow it.
            following = next((each for each in lines[place + 1 : place + 20] if delimiter in each), "")
            if (
                markdown
                or delimiter == "  "
                or not 0.75 * width <= len(_cells(following, delimiter)) <= width + 1
            ):
                break
        # A quoted cell may hold line ends.
        if not markdown and delimiter != "  " and _is_open(line, delimiter):
            ends = (n for n in range(2, 30) if not _is_open(" ".join(lines[place : place + n]), delimiter))
            size = next(ends, 1)
            line = " ".join(lines[place : place + size])
        rows.append((place + 1, _cells(line, delimiter)))
        place += size
    return rows, place


def _is_open(line: str, delimiter: str) -> bool:
    return '"' in line and len(line) < _MAX_ROW and _cells(f"{line}{delimiter}.", delimiter)[-1] != "."


def _creatures(rows: list[tuple[int, list[str]]], labels: list[str]) -> Iterator[Block | Unread]:
    keys = [column_key(label) for label in labels]
    if "name" not in keys:
        first = next((place for place, label in enumerate(labels) if not is_bookkeeping(label)), 0)
        if keys[first] is None or (
            first
            and labels[first - 1] == ""
            and any("".join(row[first - 1 : first]).strip() for _, row in rows)
        ):
            first -= keys[first] is not None
            labels[first], keys[first] = "Name", "name"  # not shown
    if len(rows) > 2 and not {"name", "ac", "aac"} & {*keys}:
        yield Unread(
            rows[0][0], shortened(" ".join(labels)), message("the table has neither names nor armour classes")
        )
        return
    for line, printed in rows:
        cells = [_unescaped(cell) for cell in printed]
        if sum(any(map(str.isalnum, cell)) for cell in cells) < 2:
            text = shortened("".join(cells))
            if len(cells) > 1 and "name" in keys and fold("".join(cells[keys.index("name") :][:1])):
                yield Unread(line, text, message("the row has no figures"))
            elif any(map(str.isdigit, text)):
                yield Unread(line, text, message("the line is no row of the table above it"))
            continue
        block = Block(line)
        try:
            _fill(block, labels, keys, cells)
            yield block
        except ValueError as error:
            yield block.unread(str(error))


def _fill(block: Block, labels: list[str], keys: list[str | None], cells: list[str]) -> None:
    block.heading = cells[keys.index("name")] if "name" in keys[: len(cells)] else ""
    fill(block, zip(labels, cells, strict=False))
    block.heading = ""
    if fold(block.fields.get("name", "")) in ("total", "totals", "totaux", "subtotal", "sum", "average"):
        raise ValueError(message("the row sums up the others"))
    if negative := re.fullmatch(r"\((\d+)\)|(\d+)-", block.fields.get("ac", "")):
        block.fields["ac"] = f"-{negative[1] or negative[2]}"
        block.doubts.append(
            message('AC "{text}" is read as a spreadsheet\'s {ac}', text=negative[0], ac=block.fields["ac"])
        )
    if any(cells[len(labels) :]):
        raise ValueError(
            message(
                "the row has {cells} cells and the header {labels}: quote any cell with a comma",
                cells=len(cells),
                labels=len(labels),
            )
        )
    if any(key in FIGURES for key in keys[len(cells) :]):
        block.doubts.append(
            message(
                "the row has only {cells} cells of {labels}, so they may be out of place",
                cells=len(cells),
                labels=len(labels),
            )
        )


def refuse_dates(block: Block) -> None:
    """Refuse a figure that a spreadsheet has made a date of. Which number was the day cannot be known."""
    for key, cell in list(block.fields.items()):
        if key in (*FIGURES, "count", "appearing", "morale", "move", "level") and _is_a_date(key, cell):
            problem = message(
                '{field} "{text}" looks like a date that a spreadsheet made of a figure such as 1-8: '
                "format the column as text, and type it again"
                if key in FIGURES
                else '{field} "{text}" looks like a date that a spreadsheet made of a figure such as 1-8, '
                "and is left out",
                field=FIELDS[key],
                text=cell,
            )
            if key in FIGURES:
                raise ValueError(problem)
            block.doubts.append(problem)
            del block.fields[key]


def _is_a_date(key: str, text: str) -> bool:
    # "12/12/24" is a move on foot, in the air and in water, and "4/6/10" the armour of three parts.
    return (
        len(text) > 3 and bool(_DATE.fullmatch(text)) and not re.fullmatch(r"[1-9]\d?(?:/[1-9]\d?){2}", text)
    )


def as_line(lines: list[str], place: int) -> str:
    """Return a line, with tabs between its cells if it is a row of a table that has a label at the head of each."""
    line = lines[place]
    if line.lstrip().startswith("|"):
        return _tabbed(line, "|")
    if "& " in line and re.match(r"\s*(?:[^&:\d]{2,30}:\s)?& ", line):
        return _tabbed(line.replace("\\\\", ""), "&")
    if pairs := _as_pairs(line):
        return pairs
    # The names of the columns stand above the first label.
    delimiter = _after_label(line) or "".join(map(_after_label, lines[place + 1 : place + 2]))
    if delimiter and f"{delimiter} " in line and not _after_label(line) and states_a_figure(line):
        return line
    return _tabbed(line, delimiter) if delimiter and delimiter in line else line


def _as_pairs(line: str) -> str:
    """Write a row whose labels and figures take turns, `AC,6,HD,2,D,1d8`, as a book does."""
    if not (found := re.search(r"\b(?:AC|CA)([,;])-?\d", line)):
        return ""
    cells = _cells(line, found[1])
    if sum(key_of(cell) in FIGURES for cell in cells) < 2:
        return ""
    return "".join(f"{cell} " if key_of(cell) else f"{cell}; " for cell in cells if cell).rstrip("; ")


def _after_label(line: str) -> str:
    found = _FIRST_CELL.match(line)
    return found[2] if found and key_of(found[1]) else ""


def _tabbed(line: str, delimiter: str) -> str:
    cells = [_unescaped(cell) for cell in _cells(line, delimiter)]
    if not any(cells):
        return ""
    while not cells[-1]:
        cells.pop()
    return "\t".join([cells[0], *(cell or BLANK for cell in cells[1:])]).lstrip("\t")


def is_a_row(text: str) -> bool:
    """Tell a row of figures with no header above it, in which armour class could not be told from hit dice."""
    if len(text) > 400 or not re.search(ROLLED, text):
        return False
    for delimiter in (*_DELIMITERS[:-1], " "):
        cells = [cell.strip() for cell in text.split(delimiter)]
        dice = any(re.fullmatch(rf"{ROLLED}(?:/.*)?", cell) for cell in cells[2:])
        if dice and cells[0][:1].isalpha() and sum(map(_is_a_figure, cells)) >= max(3, len(cells) // 3):
            return True
    return False
