"""Reading a rulebook's table, whose rows each cover a range of figures."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def table_row(table: Mapping[int, T], figure: float) -> T:
    """Return the row that a figure falls in: `table_row({1: "graze", 8: "cut"}, 5)` is "graze".

    Each key is the lowest figure of its row. A figure below them all gets the lowest row.
    """
    return table[max((lowest for lowest in table if lowest <= figure), default=min(table))]
