"""The context that watches a real step run, and turns what it reads and does into the kernel's operations."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from itertools import count
from math import ceil
from typing import TYPE_CHECKING, Any, TypeVar, cast

from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.events import Wording
from affray.engine.contexts.rolls import DiceResult
from affray.engine.model.agenda import ROUND, Call, Step
from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import KernelMemory
from affray.sim.tracing import scene_view
from affray.sim.tracing.columns import Columns
from affray.sim.tracing.crowds import Encoded, encode, require_whole_numbers
from affray.sim.tracing.dice import trace_throw
from affray.sim.tracing.numbers import NumberSlot, is_lazy, settled
from affray.sim.tracing.passing import Given, Passing, mark_for_keeping, waiting_root
from affray.sim.tracing.recorder import Op, Recorder
from affray.sim.tracing.templates import NotPassableError
from affray.sim.tracing.tracks import TrackTracer
from affray.sim.tracing.trees import BeginAgain
from affray.spelling import match

if TYPE_CHECKING:
    from affray.engine.plugins.rule import Rule

T = TypeVar("T")
Queued = tuple[Call, Combatant, Combatant]


MOST_STEPS_INLINED = 8


class Tracer(TrackTracer):
    """Traces one path of one step, or of one helper that has a tree of its own."""

    def __init__(self, recorder: Recorder, columns: Columns) -> None:
        super().__init__(recorder, columns)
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
        self.forget_values()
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
        member: Any = object()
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
            while who := self._from(crowd, found, ops.NEXT_MEMBER if members else ops.FIRST_MEMBER):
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
        question = (ops.ENOUGH, found.address, ceil(number))
        if question not in self._counted:
            self._counted[question] = self.recorder.decide(question)
        return self._counted[question]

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
