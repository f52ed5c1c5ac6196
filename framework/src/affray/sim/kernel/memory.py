"""The kernel's memory for one study: who is of which kind, and which tracks need a column."""

from collections.abc import Callable, Hashable, Sequence
from types import MemberDescriptorType
from typing import Any

import numpy as np

from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.tracing.faults import UntraceableError

MAX_COLUMNS = 400

identity: Callable[[Holder], int] = vars(Holder)["id"].__get__
"""Read a holder's `id`. Unlike a rule's reading of it, this does not make the tree branch."""


def holds_integers(track: Track[Any]) -> bool:
    """Tell whether a track holds ints or bools. The kernel stores any other value as an index into a list."""
    return type(track.default) in (int, bool)


def require_same_classes(one: object, other: object) -> None:
    """Refuse equal values that are named tuples of different classes, since the kernel would hold them as one."""
    if one is not other and isinstance(one, tuple) and isinstance(other, tuple):
        if type(one) is not type(other):
            raise UntraceableError(
                message(
                    "{one} and {other} are equal, and of different classes", one=repr(one), other=repr(other)
                )
            )
        for pair in zip(one, other, strict=True):
            require_same_classes(*pair)


class KernelMemory:
    """The array that the kernel works in, and where each track, side and combatant is in it."""

    def __init__(self, first: State, focus: Side) -> None:
        self.first = first
        scene = first.scene
        self.holders: dict[int, Any] = scene.holders | {0: NOBODY}
        self.size = size = max(self.holders) + 1
        self.kind_of = _kinds(scene.combatants)
        self.kinds: list[list[Combatant]] = [[] for _ in range(max(self.kind_of.values()) + 1)]
        for who, kind in self.kind_of.items():
            self.kinds[kind].append(who)
        self.columns: dict[Track[Any], int] = {}
        self._values: dict[Track[Any], tuple[list[Any], dict[Hashable, int]]] = {}
        for fate in Fate:
            self.encode(FATE, fate)

        self.registers = 2 * size + 128
        self.constants = ops.REGISTERS + self.registers
        room = 4096 + 32 * size
        world = 2 * size + 2 * len(scene.sides) + MAX_COLUMNS * (size + ops.BLOCK)
        regions = {
            ops.KIND_OF: size,
            ops.SIDE_OF: size,
            ops.SIDE_LISTS: 2 * (size + len(scene.sides)),
            ops.TALLY: size * ops.TALLY_WIDTH,
            ops.SCRATCH: size,
            ops.RESET_EACH_ROUND: 2 * MAX_COLUMNS + 1,
            ops.FIRST_STEPS: 3 + len(first.stack) + 2 * len(first.agenda),
            ops.STACK: 2 * room + len(first.stack) + len(first.agenda),
            ops.TIMES: room + len(first.agenda),
            ops.ENTRIES: room + len(first.agenda),
            ops.WORLD: world,
            ops.FIRST_WORLD: world,
        }
        self.array = np.zeros(self.constants + size + sum(regions.values()), np.int64)
        self.words: ops.Words = memoryview(self.array)  # type: ignore[arg-type, assignment]
        words, start = self.words, self.constants + size
        for region, length in regions.items():
            words[region], start = start, start + length
        self.array[self.constants : self.constants + size] = range(size)
        words[ops.KINDS], words[ops.HOLDERS], words[ops.SIDES] = len(self.kinds), size, len(scene.sides)
        words[ops.FOCUS], words[ops.LAST_ROUND] = scene.sides.index(focus), scene.encounter.max_rounds
        # A tick is only begun on an empty stack, so the whole agenda always fits on it.
        words[ops.STACK_END], words[ops.AGENDA_SIZE] = (
            words[ops.STACK] + room + len(first.stack),
            regions[ops.TIMES],
        )
        words[ops.FIRST_TIME] = first.time
        self.sides = self._list_sides()
        words[ops.FATES] = self.column(FATE)
        troops = scene.rulebook.troops
        self.tallied: list[Track[Any]] = [FATE, troops, troops.out_of] if troops and troops.out_of else [FATE]
        """The tracks that are counted as a fight ends, and so must be kept whether or not a rule reads them."""
        if troops:
            words[ops.TROOPS], words[ops.TROOPS_OUT_OF] = map(self.column, self.tallied[1:])
        words[ops.FELL] = self._add_to_world(
            [self.holders.get(number) in first.fell for number in range(size)]
        )
        self.by_name = {who.name: who for who in scene.combatants}
        self.on_naming: Callable[[Combatant], None] | None = None
        """Called before a combatant's name or number is read."""
        self._watch_names()

    def _watch_names(self) -> None:
        def watched(slot: MemberDescriptorType) -> property:
            def read(who: Combatant) -> object:
                if self.on_naming:
                    self.on_naming(who)
                return slot.__get__(who)

            return property(read)

        slots = {name: watched(vars(Holder)[name]) for name in Holder.__slots__}
        watching = type("Combatant", (Combatant,), slots | {"__slots__": ()})
        for who in self.first.scene.combatants:
            who.__class__ = watching

    def _list_sides(self) -> dict[Side, int]:
        words, first, sides = self.words, self.first, {}
        start = words[ops.SIDE_LISTS] + len(first.scene.sides)
        for number, side in enumerate(first.scene.sides):
            members, standing = first.members[side], first.standing[side]
            self.array[start : start + 1 + len(members)] = [len(members), *(who.id for who in members)]
            spare = [0] * (len(members) - len(standing))
            sides[side] = (
                self._add_to_world([start, len(standing), *(who.id for who in standing), *spare]) + 1
            )
            words[words[ops.SIDE_LISTS] + number] = sides[side]
            start += 1 + len(members)
            for who in members:
                words[words[ops.KIND_OF] + who.id], words[words[ops.SIDE_OF] + who.id] = (
                    self.kind_of[who],
                    sides[side],
                )
        return sides

    def _add_to_world(self, values: Sequence[int]) -> int:
        """Add to the part of memory that each fight begins with a fresh copy of."""
        offset: int = self.words[ops.WORLD_SIZE]
        for region in (ops.WORLD, ops.FIRST_WORLD):
            start = self.words[region] + offset
            self.array[start : start + len(values)] = values
        self.words[ops.WORLD_SIZE] += len(values)
        return int(self.words[ops.WORLD] + offset)

    def column(self, track: Track[Any]) -> int:
        """Return where a track's values begin, making room for them if need be."""
        if track not in self.columns:
            if len(self.columns) == MAX_COLUMNS:
                raise UntraceableError(
                    message("the rules use more than {max_columns} tracks", max_columns=MAX_COLUMNS)
                )
            holders = self.first.scene.holders
            values = [
                self.encode(track, self.first.read(holders[number], track)) for number in range(self.size)
            ]
            self.columns[track] = self._add_to_world(values + [0] * (-len(values) % ops.BLOCK))
            if track.each_round:
                resets = self.words[ops.RESET_EACH_ROUND]
                pair = resets + 1 + 2 * self.words[resets]
                self.words[pair], self.words[pair + 1] = (
                    self.columns[track],
                    self.encode(track, track.default),
                )
                self.words[resets] += 1
        return self.columns[track]

    def ordered_column(self, track: Track[Any]) -> int:
        """Return the column of a track whose values the kernel is to compare by size."""
        if not holds_integers(track):
            raise UntraceableError(
                message("a crowd is weighed by the track {track}, which is no whole number", track=track.key)
            )
        return self.column(track)

    def begins_alike(self, track: Track[Any]) -> bool:
        """Tell whether all combatants of a kind begin with the same value on a track."""
        first = self.first
        if track.each_round or track.default is NOBODY:
            return all(value == track.default for value in first.tracks[track].values())
        return all(len({first.read(who, track) for who in kind}) == 1 for kind in self.kinds)

    def encode(self, track: Track[Any], value: Hashable) -> int:
        """Turn a track's value into a word."""
        if track.default is NOBODY and isinstance(value, Combatant):
            return identity(value)
        if holds_integers(track):
            if not isinstance(value, int) or type(value) is not type(track.default):
                raise UntraceableError(
                    message(
                        "the track {track} is given {value}, unlike its default",
                        track=track.key,
                        value=repr(value),
                    )
                )
            return int(value)
        if track.default is NOBODY:
            raise UntraceableError(
                message(
                    "the track {track} is given {value}, which is no combatant",
                    track=track.key,
                    value=repr(value),
                )
            )
        values, numbers = self._values.setdefault(track, ([], {}))
        if value not in numbers:
            numbers[value] = len(values)
            values.append(value)
        require_same_classes(values[numbers[value]], value)
        return numbers[value]

    def decode(self, track: Track[Any], word: int) -> Any:
        """Turn a word back into a track's value."""
        kind = type(track.default)
        return kind(word) if kind in (int, bool) else self._values[track][0][word]

    def constant(self, holder: Holder) -> int:
        """Return a place that always holds somebody's identity."""
        return self.constants + identity(holder)


def _kinds(combatants: list[Combatant]) -> dict[Combatant, int]:
    """Give each combatant a kind. Those with the same side, targeting and sheets share one; `NOBODY` is 0."""
    kind_of = {NOBODY: 0}
    seen: dict[Hashable, list[Combatant]] = {}
    kinds = 0
    for who in combatants:
        # Sheets need not be hashable, so their text narrows the search and equality settles it.
        similar = seen.setdefault((who.side, who.system, who.targeting, repr(who.sheets)), [])
        twin = next((other for other in similar if other.sheets == who.sheets), None)
        if twin is None:
            kinds += 1
            similar.append(who)
        kind_of[who] = kind_of[twin] if twin else kinds
    return kind_of
