"""The kernel's memory for one study: who is of which kind, and which tracks need a column."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate, Track
from affray.sim.kernel import ops
from affray.sim.tracing.faults import UntraceableError

MAX_COLUMNS = 400

identity: Callable[[Holder], int] = vars(Holder)["id"].__get__
"""Read a holder's number without the tracer taking it for a rule's reading."""


def is_whole(track: Track[Any]) -> bool:
    """Tell whether the kernel holds a track's values themselves. Any other is held by its place in a list."""
    return type(track.default) in (int, bool)


def require_same_classes(one: Any, other: Any) -> None:
    """Refuse equal values that are named tuples of different classes, since the kernel would hold them as one."""
    if one is not other and isinstance(one, tuple):
        if type(one) is not type(other):
            raise UntraceableError(f"{one!r} and {other!r} are equal, and of different classes")
        for pair in zip(one, other, strict=True):
            require_same_classes(*pair)


class KernelMemory:
    """One array, and a map of it."""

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
            ops.FLEETING: 2 * MAX_COLUMNS + 1,
            ops.FIRST_STEPS: 3 + len(first.stack) + 2 * len(first.agenda),
            ops.STACK: 2 * room + len(first.stack) + len(first.agenda),
            ops.TIMES: room + len(first.agenda),
            ops.ENTRIES: room + len(first.agenda),
            ops.WORLD: world,
            ops.FIRST_WORLD: world,
        }
        self.array = np.zeros(self.constants + size + sum(regions.values()), np.int64)
        self.words: Any = memoryview(self.array)  # type: ignore[arg-type]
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
        words[ops.FELL] = self._add_to_world(
            [self.holders.get(number) in first.fell for number in range(size)]
        )
        self.by_name = {who.name: who for who in scene.combatants}
        self.on_naming: Callable[[Combatant], None] | None = None
        """Called before a combatant's name or number is read."""
        self._watch_names()

    def _watch_names(self) -> None:
        def watched(slot: Any) -> property:
            def read(who: Combatant) -> Any:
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

    def _add_to_world(self, values: list[Any]) -> int:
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
                raise UntraceableError(f"the rules use more than {MAX_COLUMNS} tracks")
            holders = self.first.scene.holders
            values = [
                self.encode(track, self.first.read(holders[number], track)) for number in range(self.size)
            ]
            self.columns[track] = self._add_to_world(values + [0] * (-len(values) % ops.BLOCK))
            if track.each_round:
                fleeting = self.words[ops.FLEETING]
                pair = fleeting + 1 + 2 * self.words[fleeting]
                self.words[pair], self.words[pair + 1] = (
                    self.columns[track],
                    self.encode(track, track.default),
                )
                self.words[fleeting] += 1
        return self.columns[track]

    def ordered_column(self, track: Track[Any]) -> int:
        """Return the column of a track whose values the kernel is to compare by size."""
        if not is_whole(track):
            raise UntraceableError(f"a crowd is weighed by the track {track.key}, which is no whole number")
        return self.column(track)

    def begins_alike(self, track: Track[Any]) -> bool:
        """Tell whether knowing a combatant's kind is enough to know a track, as long as nothing writes it."""
        first = self.first
        if track.each_round or track.default is NOBODY:
            return all(value == track.default for value in first.tracks[track].values())
        return all(len({first.read(who, track) for who in kind}) == 1 for kind in self.kinds)

    def encode(self, track: Track[Any], value: Any) -> int:
        """Turn a track's value into a word."""
        if track.default is NOBODY and isinstance(value, Combatant):
            return identity(value)
        if is_whole(track):
            if type(value) is not type(track.default):
                raise UntraceableError(f"the track {track.key} is given {value!r}, unlike its default")
            return int(value)
        if track.default is NOBODY:
            raise UntraceableError(f"the track {track.key} is given {value!r}, which is no combatant")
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
    """Number the combatants that no pure rule can tell apart, but by their tracks, alike. `NOBODY` is 0."""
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
