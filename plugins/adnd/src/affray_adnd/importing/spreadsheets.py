"""Tables: spreadsheets saved as CSV, and Markdown's. Creatures are in rows, or else in columns."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache

from affray import Unread, fold, message
from affray_adnd.damage_notation import ROLLED
from affray_adnd.importing import running_text
from affray_adnd.importing.blocks import BLANK, FIELDS, FIGURES, MAX_NAME, Block, key_of, squeezed
from affray_adnd.stat_block import plain

_DELIMITERS = ("\t", "|", ";", ",", "  ")
_BOOKKEEPING = ("", "id", "key", "plural", "category")
_MAX_ROW = 20_000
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
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303", "c": "\u0327"}
# The monster list of the LaTeX package rpg-module is known by its shape, and so needs no header.
_RPG_MODULE = (
    "|Name|||THAC0|AC|MV|HD|#AT|Damage||SA|SD|MR|Special|Size|Int|Alignment|Psionics|||No. Appearing||||XP"
)


def blocks(text: str) -> tuple[list[Block | Unread], str]:
    """Return the creatures that are rows under a header, and the rest of the text with its lines in place."""
    lines = text.split("\n")
    found: list[Block | Unread] = []
    place, title = 0, ""
    while place < len(lines):
        if header := _header(lines[place]):
            delimiter, labels, is_data = header
            rows, end = _rows(lines, place + (not is_data), delimiter)
            found += _creatures(rows, labels, title)
            lines[place:end] = [""] * (end - place)
            place = end
        else:
            title = lines[place].strip("#*_ ,;|\t") or title
            place += 1
    return found, "\n".join(_as_lines(lines))


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "  ":
        return re.split(" {2,}", line.strip())
    if delimiter == "|" and line.lstrip().startswith("|") and line.rstrip().endswith("|"):
        return line.strip()[1:-1].split("|")
    return next(csv.reader([line[:_MAX_ROW]], delimiter=delimiter, skipinitialspace=delimiter != "\t"), [])


@lru_cache(maxsize=1024)
def _unescaped(cell: str) -> str:
    """Undo LaTeX's escapes, and the marks by which a spreadsheet is told that a cell is text."""
    cell = re.sub(
        r"""\\(['`^"~]|c(?=\{))\{?([A-Za-z])\}?""", lambda found: found[2] + _ACCENTS[found[1]], cell
    )
    cell = re.sub(r"\\(?:times|x)(?![a-z])", "x", cell.replace(r"\half", "1/2").replace(r"\minus", "-"))
    cell = re.sub(r"\\[,; ]|~|<br ?/?>", " ", cell)
    cell = re.sub(r"\\(?=[+%&#_-])|\\(?:text\w\w|emph)(?=\{)|[{}$]", "", cell)
    cell = squeezed(plain(cell))
    if re.fullmatch(r"-?\d(?:\.\d{1,9})?[eE][+-]?0?\d", cell):
        return f"{float(cell):.10g}"
    return re.sub(r"""^="(.*)"$|^'(?=[\d-])|^(-?\d+)[.,]0{1,2}$""", r"\1\2", cell)


def _column_key(label: str) -> str | None:
    """Return the key of a column, whose heading may have more words than a label: "Avg HP", "Damage 2"."""
    words = r"(?i)\b(?:base|avg|average|max|total|monster|nb|per|par|round|attack|[1-9])\b"
    return key_of(label) or key_of(re.sub(words, "", label[:60]))


def _header(line: str) -> tuple[str, list[str], bool] | None:
    """Return the delimiter and labels of a table that begins at a line, and whether the line is data."""
    for delimiter in (each for each in _DELIMITERS if each in line):
        labels = _cells(line, delimiter)
        # "HD 1" is a field, where "Damage 1" may be a heading.
        bare = [label for label in labels if len(label) < 60 and not re.search("[1-9]", label)]
        keys = [_column_key(_unescaped(label)) for label in bare]
        if len({key for key in keys if key in FIGURES}) >= 2 or {"name", "stats"} <= set(keys):
            return delimiter, [_unescaped(label) for label in labels], False
        if len(labels) == 26 and re.fullmatch(r"[a-z_\d]+", labels[0]) and '"' in labels[6]:
            return delimiter, _RPG_MODULE.split("|"), True
    return None


def _rows(lines: list[str], place: int, delimiter: str) -> tuple[list[tuple[int, list[str]]], int]:
    """Return the rows of a table with their line numbers, and where it ends."""
    rows = []
    markdown = place < len(lines) and bool(re.fullmatch(r"[|: -]*--[|: -]*", lines[place][:500]))
    while place < len(lines):
        line, size = lines[place], 1
        if ((markdown or delimiter == "  ") and delimiter not in line) or (
            (header := _header(line)) and not header[2]
        ):
            break
        # A quoted cell may hold line ends.
        if not markdown and delimiter != "  " and _is_open(line, delimiter):
            ends = (n for n in range(2, 30) if not _is_open(" ".join(lines[place : place + n]), delimiter))
            size = next(ends, 1)
            line = " ".join(lines[place : place + size])
        rows.append((place + 1, [_unescaped(cell) for cell in _cells(line, delimiter)]))
        place += size
    return rows, place


def _is_open(line: str, delimiter: str) -> bool:
    return '"' in line and len(line) < _MAX_ROW and _cells(f"{line}{delimiter}.", delimiter)[-1] != "."


def _creatures(rows: list[tuple[int, list[str]]], labels: list[str], title: str) -> Iterator[Block | Unread]:
    keys = [_column_key(label) for label in labels]
    if "name" not in keys:
        first = next((place for place, label in enumerate(labels) if fold(label) not in _BOOKKEEPING), 0)
        if keys[first] is None or (first and any(row[first - 1 : first] != [""] for _, row in rows)):
            keys[first if keys[first] is None else first - 1] = "name"
    for line, cells in rows:
        if sum(bool(fold(cell)) for cell in cells) < 2:
            if len(cells) > 1 and "name" in keys and fold("".join(cells[keys.index("name") :][:1])):
                yield Unread(line, "".join(cells)[:MAX_NAME], message("the row has no figures"))
            elif len(cells) == 1 and re.search(ROLLED, cells[0]):
                yield Unread(line, cells[0][:MAX_NAME], message("the line is no row of the table above it"))
            continue
        block = Block(line, "" if "name" in keys else title)
        try:
            _fill(block, labels, keys, cells)
            yield block
        except ValueError as error:
            yield block.unread(str(error))


def _fill(block: Block, labels: list[str], keys: list[str | None], cells: list[str]) -> None:
    for label, key, cell in zip(labels, keys, cells, strict=False):
        if key == "stats":
            for inline in running_text.blocks(cell):
                block.fields, block.remarks = inline.fields | block.fields, inline.remarks
        elif key == "damage" and key in block.fields and label[-1].isdigit():
            block.fields[key] += f"/{cell}" if fold(cell) else ""
        elif key in FIGURES and re.fullmatch(r"#[A-Z/0]+[?!]|#N/A|#{3,}|Err:\d+", cell):
            raise ValueError(message('{field} is the spreadsheet\'s error "{text}"', field=label, text=cell))
        elif (key or fold(label) not in _BOOKKEEPING) and (cell != "-" or key in ("attacks", "damage")):
            block.add(key or "noted", label, cell)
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
    refuse_dates(block)


def refuse_dates(block: Block) -> None:
    """Refuse a figure that a spreadsheet has made a date of. Which number was the day cannot be known."""
    for key, cell in list(block.fields.items()):
        if key in (*FIGURES, "count", "appearing", "morale", "move", "level") and _DATE.fullmatch(cell):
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


def _as_lines(lines: list[str]) -> Iterator[str]:
    """Turn the rows of a table that has a label at the head of each into lines with tabs."""
    for place, line in enumerate(lines):
        if line.lstrip().startswith("|"):
            yield _tabbed(line, "|")
        elif delimiter := _after_label(line) or (
            place + 1 < len(lines) and (below := _after_label(lines[place + 1])) and below in line and below
        ):
            yield _tabbed(line, delimiter)
        else:
            yield line


def _after_label(line: str) -> str:
    found = re.match(r"\"?([^,;|\d\"]{2,30}0?)\"?([,;|])(?! [a-z])", line)
    return found[2] if found and key_of(found[1]) else ""


def _tabbed(line: str, delimiter: str) -> str:
    cells = [_unescaped(cell) for cell in _cells(line, delimiter)]
    if not fold("".join(cells)):
        return ""
    while not cells[-1]:
        cells.pop()
    return "\t".join([cells[0], *(cell or BLANK for cell in cells[1:])]).lstrip("\t")


def headerless(text: str) -> list[Block | Unread]:
    """Report a table of dice whose columns have no labels: armour class could not be told from hit dice."""
    for number, line in enumerate(text.split("\n", 50)[:50], 1):
        for cells in (_cells(line, delimiter) for delimiter in _DELIMITERS[:-1]):
            cells = [_unescaped(cell) for cell in cells]
            if (
                len(cells) >= 4
                and any(re.match(ROLLED, cell) for cell in cells)
                and any(map(str.isdigit, cells))
            ):
                reason = message(
                    "the table's columns are not certain: "
                    "put a header above it, such as Name,AC,HD,#AT,Damage"
                )
                return [Unread(number, squeezed(line[:MAX_NAME]), reason)]
    return []
