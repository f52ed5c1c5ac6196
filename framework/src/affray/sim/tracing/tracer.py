"""The context that watches a real step run, and turns what it reads and does into the kernel's operations."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import count
from math import ceil, inf
from typing import TYPE_CHECKING, Any, TypeVar, cast

from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.events import Wording
from affray.engine.contexts.rolls import DiceResult
from affray.engine.model.agenda import ROUND, Call, Step
from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.tracks import FATE, POSITION, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import KernelMemory
from affray.sim.tracing import scene_view
from affray.sim.tracing.columns import Columns, holds_integers
from affray.sim.tracing.combatants import Frame, StandIn
from affray.sim.tracing.crowds import Encoded, encode, require_whole_numbers
from affray.sim.tracing.dice import trace_throw
from affray.sim.tracing.numbers import NumberSlot, is_lazy, settled
from affray.sim.tracing.passing import Given, Passing, mark_for_keeping, waiting_root
from affray.sim.tracing.recorder import Op, Recorder
from affray.sim.tracing.templates import NotPassableError, filled
from affray.sim.tracing.trees import BeginAgain
from affray.spelling import match

if TYPE_CHECKING:
    from affray.engine.plugins.rule import Rule

T = TypeVar("T")
Cell = tuple[Holder, Track[Any]]
Queued = tuple[Call, Combatant, Combatant]

_ANYTHING = (-inf, inf)
_UNKNOWN = object()

MOST_STEPS_INLINED = 8


class Tracer(Context):
    """Traces one path of one step, or of one helper that has a tree of its own."""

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
        self.tracing = True
        self._kept, self._unwritten = columns.kept, self._tree.unwritten
        self._values: dict[Cell, Any] = {}
        self._bounds: dict[Cell | frozenset[Cell], tuple[float, float]] = {}
        """The limits that this path has already found for a track's value, or for the gap between two."""
        self._times: dict[tuple[int, int], NumberSlot] = {}
        self._next: list[Queued] = []
        self._marked = False

    # Steps and helpers.

    def trace(self) -> int:
        """Run the root's function, and return the address from which the kernel goes on."""
        root, passing = self.recorder.root, Passing(self.frame)
        self.actor, self.target, args, keywords, self.overlooking_hidden, self.in_own_metres = passing.begin(
            self
        )
        result = root.function(self, *args, **dict(keywords))
        if not root.is_helper:
            return self._go_on()
        with suppress(NotPassableError):
            if not self._marked:
                return self.recorder.finish(ops.RETURN, *passing.hand_back((result, tuple(self._next))))
        self.trees.inlined.add(root.function)
        self.trees.drop(root.function)
        raise BeginAgain

    def _go_on(self) -> int:
        """End a step's path with the steps that it has queued."""
        for inlined in count():
            if self._marked:
                self._push(self._next)
                self.recorder.effect(ops.REVERSE)
            if self._marked or not self._next:
                break
            self._push(self._next[:0:-1])
            (call, self.actor, self.target), self._next = self._next[0], []
            if call.step.function not in self.trees.inlined or inlined == MOST_STEPS_INLINED:
                with suppress(NotPassableError):
                    operands = Passing(self.frame).call(call.step, Given(self.actor, self.target, call.args))
                    return self.recorder.finish(ops.CALL, *operands)
                self._push([(call, self.actor, self.target)])
                break
            call.step.function(self, *call.args)
        return self.recorder.finish(ops.END)

    def _call_apart(self, helper: Callable[..., T], args: tuple[Any, ...], keywords: dict[str, Any]) -> T:
        if helper in self.trees.inlined:
            return helper(self, *args, **keywords)
        passing, settings = Passing(self.frame), (self.overlooking_hidden, self.in_own_metres)
        try:
            operands = passing.call(
                helper, Given(self.actor, self.target, args, tuple(keywords.items()), *settings)
            )
        except NotPassableError:
            return helper(self, *args, **keywords)
        self._tree.left_out.add(helper)
        number = self.recorder.branch((ops.CALL, *operands), 0, 4)
        self._values, self._bounds = {}, {}
        result: T
        result, queued = passing.take_back(operands[0], number, self)
        self._next += queued
        return result

    # The setting.

    def _rely(self, *fact: Hashable) -> Any:
        return self.trees.rely(self.recorder.root, fact)

    def uses(self, rule: "Rule") -> bool:
        active: bool = self._rely(scene_view.is_active, rule)
        return active

    def _survey(self, function: Callable[..., T], side: Side, args: tuple[Hashable, ...]) -> T:
        found: T = self._rely(scene_view.surveyed, function, self.rows[side], args)
        return found

    def named(self, name: str) -> Combatant:
        return self.frame.at_row(self._rely(_row_named, name))

    # Tracks.

    def column_to_read(self, track: Track[Any]) -> int:
        """Return a track's column, or 0 if it is sure to hold its default."""
        if track in self._unwritten:
            return 0
        return self._kept.get(track) or self.columns.to_read(track, self._tree)

    def _cell(self, holder: Holder, column: int) -> Op:
        if type(holder) is StandIn:
            return column, holder.place
        return (
            (column + self.rows[holder], ops.ZERO)
            if holder in self.rows
            else (column, self.frame.place(holder))
        )

    def get(self, holder: Holder, track: Track[T]) -> T:
        if track in self._unwritten or not (column := self.column_to_read(track)):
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
        if track in self._unwritten or not (column := self.column_to_read(track)):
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
        if one is other or not (column := self.column_to_read(POSITION)):
            return centimetres >= 0
        pair = (one, POSITION), (other, POSITION)
        low, high = self._bounds.get(key := frozenset(pair), (0, inf))
        if low <= centimetres < high:
            near = self.recorder.decide(
                (ops.WITHIN, column, *map(self.frame.place, (one, other)), centimetres)
            )
            low, high = self._bounds[key] = (low, centimetres) if near else (centimetres + 1, high)
        return high <= centimetres

    def _to_change(self, holder: Holder, track: Track[Any], *, changes: bool = True) -> Op:
        """Return the operands for a value that the kernel must change, and forget what was known of it."""
        if not (column := self._kept.get(track) or self.columns.to_write(track, self._tree, changes=changes)):
            return ()
        cell = (holder, track)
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

    # Dice, events and the agenda.

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        return trace_throw(self.recorder, dice)

    def _below(self, number: int) -> int:
        return int(trace_throw(self.recorder, f"d{number}").value()) - 1

    def say(self, wording: Wording, **values: object) -> None:
        """Narration is no part of what is traced."""

    def _clock(self, unit: int, cycle: int) -> int:
        if (unit, cycle) not in self._times:
            self.recorder.effect(ops.CLOCK, place := self.recorder.new_slot(), unit, cycle)
            self._times[unit, cycle] = NumberSlot(self.recorder, place, 0, cycle - 1)
        return self._times[unit, cycle].number()

    def _root(self, call: Call, actor: Combatant, target: Combatant) -> int:
        args = self.trees.leaves.template(call.args, mark_for_keeping)
        return waiting_root(self.trees, call.step, args, actor, target)

    def _operands(self, call: Call, actor: Combatant, target: Combatant) -> Op:
        return self._root(call, actor, target), self.frame.place(actor), self.frame.place(target)

    def _push(self, queued: list[Queued]) -> None:
        for each in queued:
            self.recorder.effect(ops.QUEUE, *self._operands(*each), 0, -1)

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if (offset := int(offset)) < 0:
            self._next.append((call, actor, target))
        else:
            self.recorder.effect(ops.QUEUE, *self._operands(call, actor, target), *divmod(offset, ROUND))

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        field, key = ops.STEP_NUMBER, cast(Hashable, what)
        if isinstance(what, Call):
            field, key = (
                ops.CALL_NUMBER,
                (what.step, self.trees.leaves.template(what.args, mark_for_keeping).value),
            )
        self.recorder.effect(ops.CANCEL, field, self.trees.number(key), self.frame.place(actor))

    # Crowds.

    def _each(self, crowd: Crowd, call: Call, offset: int, other: Combatant, as_actor: bool) -> None:
        if not (found := encode(crowd, self)):
            return
        member: Any = _UNKNOWN
        pairs = [(member, other) if as_actor else (other, member), (member, member)]
        roots = [self._root(call, *pair) for pair in pairs]
        if (offset := int(offset)) < 0:
            # How many there will be is not known here, so all are pushed in order, and turned round at the end.
            if not self._marked:
                self.recorder.effect(ops.MARK)
            self._marked = True
            self._push(self._next)
            self._next = []
        self.recorder.effect(ops.EACH, found.address, *roots, self.frame.place(other), as_actor, offset)

    def _from(self, crowd: Crowd, found: Encoded, op: int, *operands: int) -> Combatant:
        who = self.frame.load(op, (found.address, *operands), found.kinds, found.without)
        if who and not crowd.with_fallen:
            self._values[who, FATE] = Fate.STANDING
        return who

    def _members(self, crowd: Crowd) -> Sequence[Combatant]:
        members: list[Combatant] = []
        if found := encode(crowd, self):
            while who := self._from(crowd, found, ops.MEMBER, len(members)):
                members.append(who)
                found.without.append(who)
        return members

    def _count(self, crowd: Crowd) -> int:
        if not (found := encode(crowd, self)):
            return 0
        self.recorder.effect(ops.COUNT, place := self.recorder.new_slot(), found.address)
        return NumberSlot(self.recorder, place, 0).number()

    def _number_at_least(self, crowd: Crowd, number: int) -> bool:
        if is_lazy(number := settled(number)):
            return bool(self._count(crowd) >= number)
        if number <= 0 or not (found := encode(crowd, self)):
            return bool(number <= 0)
        if number > 1 and not self._rely(scene_view.ever_so_many, found.sides, number):
            return False
        if found.unfiltered and len(found.sides) == 1:
            side = crowd.sides[0]
            return self._reaches((side, FATE), number, self._cell(side, ops.NUMBER_STANDING))
        return self.recorder.decide((ops.ENOUGH, found.address, ceil(number)))

    def _pick(self, crowd: Crowd, weight: Track[int] | None) -> Combatant:
        if not (found := encode(crowd, self)):
            return NOBODY
        return self._from(crowd, found, ops.PICK, self._scanned(weight) if weight else 0)

    def _least(self, crowd: Crowd, track: Track[int], near: Combatant) -> Combatant:
        if not (found := encode(crowd, self)):
            return NOBODY
        return self._from(crowd, found, ops.LEAST, self._scanned(track), self.frame.place(near))

    def _scanned(self, track: Track[int]) -> int:
        require_whole_numbers(track)
        if self.columns.keep(track):
            raise BeginAgain
        return self._kept[track]


def _row_named(memory: KernelMemory, name: str) -> int:
    by_name = {who.name: who for who in memory.first.scene.combatants}
    return memory.rows[by_name[match(name, by_name, message("combatant"))]]
