"""The kernel's memory for fights from one state: a row for each holder of tracks, and room for the agenda."""

from array import array
from collections.abc import Callable, Sequence
from copy import copy

from affray.engine.model.combatants import FIGHT, NOBODY, Combatant, Holder, Side
from affray.engine.model.state import State
from affray.sim.kernel import ops
from affray.sim.kernel.compiling import shared
from affray.sim.kernel.ops import ROW

COMMON_ROWS: dict[Holder, int] = {NOBODY: 0, FIGHT: ROW, NOBODY.side: 2 * ROW}


class KernelMemory:
    """The array that the kernel works in, and where each side and combatant is in it."""

    def __init__(self, first: State, focus: Side, kind_of: Callable[[Combatant], int]) -> None:
        self.first, scene = first, first.scene
        holders: list[Holder] = [*scene.sides, *sorted(scene.combatants, key=lambda who: who.id)]
        self.rows = COMMON_ROWS | {each: ops.FIRST_SIDE + ROW * place for place, each in enumerate(holders)}
        self.holders = {row: holder for holder, row in self.rows.items()}
        size = len(self.rows)
        room, waiting = 4096 + 32 * size, len(first.stack) + len(first.agenda)
        lists = ops.ROW_OF + ROW * size
        to_first = ROW * size + 2 * size
        regions = {
            ops.FATAL: len(scene.rulebook.fatal) + 1,
            ops.SCRATCH: size + 1,
            ops.RESET_EACH_ROUND: 2 * ops.MAX_COLUMNS + 1,
            ops.OPENING_STEPS: 3 + 2 * waiting,
            ops.STACK: 2 * room + waiting,
            ops.TIMES: room + len(first.agenda),
            ops.ENTRIES: room + len(first.agenda),
        }
        start = ops.ROW_OF + 2 * to_first
        self._hold(array("q", bytes(8 * (start + sum(regions.values())))))
        words = self.words
        for region, length in regions.items():
            words[region], start = start, start + length
        words[ops.TO_FIRST], words[ops.ROWS_END], words[ops.COLUMNS_END] = to_first, ROW * size, ops.FELL + 1
        words[ops.SIDES], words[ops.FOCUS] = len(scene.sides), scene.sides.index(focus)
        words[ops.LAST_ROUND], words[ops.FIRST_TIME] = scene.encounter.max_rounds, first.time
        # A tick is only begun on an empty stack, so the whole agenda always fits on it.
        words[ops.STACK_END] = words[ops.STACK] + room + len(first.stack)
        words[ops.AGENDA_SIZE] = regions[ops.TIMES]
        for who in scene.combatants:
            row = words[ops.ROW_OF + self.rows[who]] = self.rows[who]
            words[ops.KIND_OF + row], words[ops.SIDE_OF + row] = kind_of(who), self.rows[who.side]
            words[ops.NUMBER_OF + row] = row // ROW
            words[ops.FELL + row + to_first] = who in first.fell
        self._list_sides(lists)

    def _hold(self, words: "array[int]") -> None:
        self.words, self.shared = words, shared(words)

    def _list_sides(self, start: int) -> None:
        words, first, to_first = self.words, self.first, self.words[ops.TO_FIRST]
        words[ops.LISTS] = start
        for side in first.scene.sides:
            row, standing = self.rows[side], first.standing[side]
            words[ops.STANDING_LIST + row], words[ops.NUMBER_STANDING + row + to_first] = start, len(standing)
            self.write(start + to_first, [self.rows[who] for who in standing])
            start += len(first.members[side])
        words[ops.LISTS_END] = start
        for side in first.scene.sides:
            words[ops.MEMBERS_LIST + self.rows[side]], members = start + 1, first.members[side]
            self.write(start, [len(members), *(self.rows[who] for who in members)])
            start += 1 + len(members)

    def write(self, start: int, words: Sequence[int]) -> None:
        """Put some words in a row of places."""
        self.words[start : start + len(words)] = array("q", words)

    def fill(self, column: int, values: dict[Holder, int], default: int, each_round: bool) -> None:
        """Give a column the values that every fight begins with."""
        words = self.words
        for holder, row in self.rows.items():
            words[column + row] = words[column + row + words[ops.TO_FIRST]] = values.get(holder, default)
        words[ops.COLUMNS_END] = max(words[ops.COLUMNS_END], column + 1)
        if each_round:
            resets = words[ops.RESET_EACH_ROUND]
            self.write(resets + 1 + 2 * words[resets], [column, default])
            words[resets] += 1

    def take_tallies(self) -> list[list[int]]:
        """Return each combatant's counts, and put them back to 0."""
        starts = [ops.TALLY + self.rows[who] for who in self.first.scene.combatants]
        tallies = [self.words[start : start + ops.TALLY_WIDTH].tolist() for start in starts]
        for start in starts:
            self.write(start, [0] * ops.TALLY_WIDTH)
        return tallies

    def copy(self) -> "KernelMemory":
        """Return the same memory for another thread to work in."""
        other = copy(self)
        other._hold(self.words[:])
        return other
