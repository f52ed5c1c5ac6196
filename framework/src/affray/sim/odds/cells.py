"""A state's tracks as one whole number, so that comparing two states in some of their cells is one `&`."""

from collections.abc import Hashable, Iterable
from typing import Any, Generic, TypeVar

from affray.engine.model.combatants import Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import Track

T = TypeVar("T")

Cell = tuple[Holder | None, Track[Any]]
"""One value of a track or, with no holder, that of every combatant."""

WIDTH = 20
"""The bits of each cell: enough for more values than a search may follow branches."""


class Cells(dict[Cell, int]):
    """Gives each cell its bits in a state's code, as a mask. The code of the `first` state is 0."""

    def __init__(self, first: State) -> None:
        self._first = first
        self._numbers: dict[Cell, dict[Hashable, int]] = {}

    def __missing__(self, cell: Cell) -> int:
        holder, track = cell
        if holder is None:
            self[cell] = self.mask((who, track) for who in self._first.scene.combatants)
        else:
            self[cell] = ((1 << WIDTH) - 1) << WIDTH * len(self._numbers)
            self._numbers[cell] = {self._first.read(holder, track): 0}
        return self[cell]

    def mask(self, cells: Iterable[Cell]) -> int:
        """Return the bits of some cells."""
        mask = 0
        for cell in cells:
            mask |= self[cell]
        return mask

    def code(self, cell: Cell, value: Hashable) -> int:
        """Return the bits that stand for a value in a cell."""
        mask, numbers = self[cell], self._numbers[cell]
        return numbers.setdefault(value, len(numbers)) * (mask & -mask)


class Shared(Generic[T]):
    """The answers to one question, each shared by all states that agree in the cells that it depends on."""

    __slots__ = ("_by_mask",)

    def __init__(self) -> None:
        self._by_mask: dict[int, dict[int, T]] = {}

    def find(self, code: int) -> tuple[T, int] | None:
        """Return the answer for a state, and the mask of its cells, if it is known."""
        for mask, answers in self._by_mask.items():
            if (answer := answers.get(code & mask)) is not None:
                return answer, mask
        return None

    def keep(self, code: int, answer: T, mask: int) -> tuple[T, int]:
        """Remember an answer, and return it as `find` would."""
        self._by_mask.setdefault(mask, {})[code & mask] = answer
        return answer, mask
