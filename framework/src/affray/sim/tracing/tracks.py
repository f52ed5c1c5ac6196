"""The part of the tracer that reads and writes tracks, and remembers what its path has found out about them."""

from math import ceil, inf
from typing import Any, TypeVar

from affray.engine.contexts.base import Context
from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.tracks import FATE, POSITION, Fate, Track
from affray.sim.kernel import ops
from affray.sim.tracing import scene_view
from affray.sim.tracing.columns import Columns, holds_integers
from affray.sim.tracing.combatants import Frame, StandIn
from affray.sim.tracing.numbers import NumberSlot, is_lazy, settled
from affray.sim.tracing.passing import mark_for_keeping
from affray.sim.tracing.recorder import Op, Recorder
from affray.sim.tracing.templates import filled

T = TypeVar("T")
Cell = tuple[Holder, Track[Any]]

_ANYTHING = (-inf, inf)
_UNKNOWN = object()


class TrackTracer(Context):
    """Records each read whose answer this path does not already know, and each write that anything reads."""

    def __init__(self, recorder: Recorder, columns: Columns) -> None:
        self.recorder, self.trees, self.columns, self.rows = (
            recorder,
            recorder.trees,
            columns,
            recorder.trees.rows,
        )
        self.frame, self._tree = Frame(recorder), recorder.root.tree
        self._tree.scene = self._tree.scene or scene_view.SceneView(self.trees, recorder.root)
        super().__init__(self._tree.scene)
        self.tracing, self._no_combatant = True, self.trees.kinds.no_combatant
        self._kept, self._unwritten = columns.kept, self._tree.unwritten
        self._values: dict[Cell, Any] = {}
        self._bounds: dict[Cell | frozenset[Cell], tuple[float, float]] = {}
        """The limits that this path has already found for a track's value, or for the gap between two."""
        self._counted: dict[Op, bool] = {}
        """What it has found of the sizes of crowds, since it last changed anything."""

    def forget_values(self) -> None:
        """Forget what was known, since a helper may have changed it."""
        self._values, self._bounds, self._counted = {}, {}, {}

    def column_to_read(self, track: Track[Any], kinds: int) -> int:
        """Return a track's column, or 0 if it is sure to hold its default for those of some kinds."""
        if not kinds & ~self._unwritten.get(track, 0):
            return 0
        if kinds & self.columns.written.get(track, 0) and track in self._kept:
            return self._kept[track]
        return self.columns.to_read(track, kinds, self._tree)

    def _cell(self, holder: Holder, column: int) -> Op:
        if type(holder) is StandIn:
            return column, holder.place
        return (
            (column + self.rows[holder], ops.ZERO)
            if holder in self.rows
            else (column, self.frame.place(holder))
        )

    def get(self, holder: Holder, track: Track[T]) -> T:
        kinds = holder.kinds if type(holder) is StandIn else self._no_combatant
        if not kinds & ~self._unwritten.get(track, 0) or not (column := self.column_to_read(track, kinds)):
            return track.default
        found: Any = self._values.get((holder, track), _UNKNOWN)
        if found is _UNKNOWN:
            found = self._values[holder, track] = self._read(holder, track, self._cell(holder, column))
        value: T = settled(found)
        return value

    def _read(self, holder: Holder, track: Track[Any], cell: Op) -> object:
        recorder = self.recorder
        if track.default is NOBODY:
            return self.frame.load(ops.FOLLOW, cell, self.trees.kinds.all)
        if type(track.default) is bool:
            return self._reaches((holder, track), 1, cell)
        if track is FATE and self.standing(holder):  # type: ignore[arg-type]
            return Fate.STANDING
        if type(track.default) is not int:
            if track is not FATE and not recorder.decide((ops.HAS, *cell, 1)):
                return track.default
            word = recorder.branch((ops.READ, *cell), 1, 4)
            return filled(self.columns.decode(track, word), (), self.frame.at_row)
        recorder.effect(ops.LOAD, place := recorder.new_slot(), *cell)
        return NumberSlot(recorder, place, *self._bounds.get((holder, track), _ANYTHING)).number()

    def standing(self, who: Combatant) -> bool:
        if who is NOBODY:
            return False
        if (fate := self._values.get((who, FATE))) is not None:
            return fate is Fate.STANDING
        return not self._reaches((who, FATE), 1, self._cell(who, ops.FATES))

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        kinds = holder.kinds if type(holder) is StandIn else self._no_combatant
        if not kinds & ~self._unwritten.get(track, 0) or not (column := self.column_to_read(track, kinds)):
            return track.default >= at_least
        if (holder, track) in self._values or is_lazy(at_least) or not holds_integers(track):
            return self.get(holder, track) >= at_least
        return self._reaches((holder, track), at_least, self._cell(holder, column))

    def _reaches(self, what: Cell, number: int, cell: Op) -> bool:
        number, (low, high) = ceil(number), self._bounds.get(what, _ANYTHING)
        if low < number <= high:
            low, high = (
                (number, high) if self.recorder.decide((ops.HAS, *cell, number)) else (low, number - 1)
            )
            self._bounds[what] = low, high
        return low >= number

    def _within(self, one: Combatant, other: Combatant, centimetres: int) -> bool:
        if one is other or not (column := self.column_to_read(POSITION, self.trees.kinds.all)):
            return centimetres >= 0
        pair = (one, POSITION), (other, POSITION)
        low, high = self._bounds.get(key := frozenset(pair), (0, inf))
        if low <= centimetres < high:
            near = self.recorder.decide(
                (ops.WITHIN, column, *map(self.frame.place, (one, other)), centimetres)
            )
            low, high = self._bounds[key] = (low, centimetres) if near else (centimetres + 1, high)
        return high <= centimetres

    def _kinds_to_write(self, holder: Holder, track: Track[Any]) -> int:
        """Return those who are taken to be written from now on. One's own track is often one's alone, as spells are."""
        if type(holder) is not StandIn:
            return self._no_combatant
        if holder is self.actor and holder.kinds.bit_count() == 1:
            return holder.kinds
        if track.condition or type(track.default) is tuple:
            # Most are only ever put on one side, which is worth a branch here to find out.
            return self.trees.kinds.on_side[holder.side]
        return self.trees.kinds.all

    def _to_change(self, holder: Holder, track: Track[Any], *, changes: bool = True) -> Op:
        """Return the operands for a value that the kernel must change, and forget what was known of it."""
        kinds = self._kinds_to_write(holder, track) if changes else 0
        if not (column := self.columns.to_write(track, kinds, self._tree)):
            return ()
        cell = (holder, track)
        self._counted.clear()
        self._values.pop(cell, None)
        self._bounds.pop(cell, None)
        if track is POSITION or track is FATE:
            # What follows from them goes too: distances, and how many of a side stand.
            self._bounds = {
                what: ends
                for what, ends in self._bounds.items()
                if cell not in what and not (track is FATE and type(what) is tuple and type(what[0]) is Side)
            }
        return self._cell(holder, column)

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        value = settled(value)
        if self._values.get((holder, track), _UNKNOWN) is value:
            return
        is_default = type(value) is type(track.default) and value == track.default
        if not (cell := self._to_change(holder, track, changes=not is_default)):
            return
        if track is FATE:
            self.recorder.effect(ops.FATE, cell[1], self.columns.encode(track, value, mark_for_keeping))
        elif track.default is NOBODY and isinstance(value, Combatant):
            self.recorder.effect(ops.STORE, *cell, 0, 1, self.frame.place(value), 0)
        elif is_lazy(value) and type(track.default) is int:
            self.recorder.effect(ops.STORE, *cell, 0, value.factor, value.slot.place, value.plus)
        else:
            self.recorder.effect(ops.SET, *cell, self.columns.encode(track, value, mark_for_keeping))
        self._values[holder, track] = value

    def add(self, holder: Holder, track: Track[int], amount: int) -> None:
        added: Any = settled(amount)
        if type(track.default) is not int or not isinstance(added, int):
            self.set(holder, track, self.get(holder, track) + added)
        elif is_lazy(added):
            if cell := self._to_change(holder, track):
                self.recorder.effect(ops.STORE, *cell, 1, added.factor, added.slot.place, added.plus)
        elif added and (cell := self._to_change(holder, track)):
            self.recorder.effect(ops.STORE, *cell, 1, 0, ops.ZERO, added)
