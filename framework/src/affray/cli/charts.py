"""Bar charts for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil

from affray.cli.output import safe
from affray.messages import message
from affray.spelling import percent

WIDTH = 30
MAX_ROWS = 40
RARE = 0.0005
_EIGHTHS = " ▏▎▍▌▋▊▉"


def bar(share: float, width: int = WIDTH) -> str:
    """Draw a share of a width, to an eighth of a character."""
    whole, part = divmod(round(share * width * 8), 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(width)


def print_rows(rows: Iterable[Sequence[str]], align: str) -> None:
    """Print rows in columns, each aligned as its sign in `align` says: "<" or ">"."""
    rows = [[*map(safe, row), *[""] * (len(align) - len(row))] for row in rows]
    widths = [max(len(row[column]) for row in rows) for column in range(len(align))]
    for row in rows:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True))
        print(("  " + "  ".join(cells)).rstrip())


def print_distribution(
    chances: Mapping[int, float], heading: str, rows: int = MAX_ROWS, tail: float = 0
) -> None:
    """Chart a distribution with its "at least" chances. Rare tails and long ranges are gathered into rows.

    The last row takes in the highest values, up to a share of `tail`.
    """
    values = list(chances)
    first, last = 0, len(values) - 1
    if len(values) > MAX_ROWS // 2:
        low = high = 0.0
        while (low := low + chances[values[first]]) < RARE:
            first += 1
        while (high := high + chances[values[last]]) < RARE:
            last -= 1
    while last > first and sum(chances[value] for value in values[last - 1 :]) <= tail:
        last -= 1
    step = ceil((last - first + 1) / rows)
    starts = [0, *range(first + step, last + 1, step)]
    groups = [values[start:end] for start, end in zip(starts, [*starts[1:], len(values)], strict=True)]
    shares = [sum(chances[value] for value in group) for group in groups]
    lines = [(heading, "", message("chance"), message("at least"))]
    for place, (group, share) in enumerate(zip(groups, shares, strict=True)):
        label = (
            message("{first} to {last}", first=group[0], last=group[-1]) if len(group) > 1 else str(group[0])
        )
        lines.append(
            (label, bar(share / max(shares)), percent(share), percent(sum(shares[place:]) if place else 1))
        )
    print_rows(lines, "><>>")
