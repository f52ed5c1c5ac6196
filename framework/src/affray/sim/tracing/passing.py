"""Handing values from one tree to another: to the next step, to a helper, or back from one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from affray.engine.contexts.crowd import Crowd
from affray.engine.model.agenda import Step
from affray.engine.model.combatants import NOBODY, Side
from affray.engine.model.values import Blow
from affray.sim.kernel import ops
from affray.sim.tracing.columns import unstorable
from affray.sim.tracing.combatants import Frame, StandIn
from affray.sim.tracing.numbers import Number, NumberSlot
from affray.sim.tracing.recorder import Op
from affray.sim.tracing.templates import AtRow, Built, NotPassableError, Passed, Template, filled
from affray.sim.tracing.trees import A_NUMBER, Trees

_CONTEXT, _ACTOR, _TARGET = Passed(-1), Passed(0), Passed(1)


class Given(NamedTuple):
    """All that a step or a helper begins with."""

    actor: Any
    target: Any
    args: tuple[Any, ...]
    keywords: tuple[tuple[str, Any], ...] = ()
    overlooking_hidden: bool | None = None
    in_own_metres: bool = False


class _Crowd(Crowd):
    __slots__ = ()

    def __init__(self, parts: Sequence[Any]) -> None:
        super().__init__(*parts)


class Passing:
    """The combatants and numbers that go between two frames, in the order of the marks that stand for them."""

    def __init__(self, frame: Frame, passed: Sequence[Any] = ()) -> None:
        self.frame, self.recorder, self.passed = frame, frame.recorder, list(passed)

    def call(self, what: object, given: Given) -> Op:
        """Return the operands of `CALL`. Raise `NotPassableError` for what is bound to this path, as a roll is."""
        recorder, trees = self.recorder, self.recorder.trees
        self.passed = list(given[:2])
        actor, target = _marks(*given[:2])
        args = trees.leaves.template((self._with_amounts_in_slots(given.args), given.keywords), self._mark)
        places, contents = self._slots(0)
        # A tree for each kind of actor saves asking again. What suffers a blow seldom cares who dealt it.
        if actor is not NOBODY and given.actor.kinds.bit_count() == 1 and A_NUMBER not in contents:
            contents = (given.actor.kinds, *contents[1:])
        positional, keywords = args.value.parts if type(args.value) is Built else args.value
        start = Given(actor, target, positional, keywords, *given[4:])
        return (
            trees.root(what, Template(start, args.classes), contents),
            recorder.slots + ops.RESULTS,
            len(places),
            *places,
        )

    def begin(self, context: object) -> Given:
        """Return what the root that is being traced was given."""
        root = self.recorder.root
        start: Given = root.given.value
        absent = [mark != each for mark, each in zip(start, (_ACTOR, _TARGET), strict=False)]
        self.passed = [
            NOBODY if position < 2 and absent[position] else self._received(ops.ACTOR + position, kinds)
            for position, kinds in enumerate(root.passed)
        ]
        passed = [*self.passed, context]
        return Given(*[filled(each, passed, self.frame.at_row) for each in start])

    def hand_back(self, result: object) -> Op:
        """Return the operands of `RETURN`, or raise `NotPassableError`."""
        received = len(self.passed)
        template = self.recorder.trees.leaves.template(result, self._mark)
        places, contents = self._slots(received)
        if len(places) > ops.RESULTS:
            raise NotPassableError
        return self.recorder.root.number_of((template, contents)), len(places), *places

    def take_back(self, root: int, number: int, context: object) -> Any:
        """Return one of the results of the helper that has been called."""
        template, contents = self.recorder.trees.roots[root].results[number]
        for place, kinds in [(self.recorder.new_slot(), kinds) for kinds in contents]:
            besides = [each for each in self.passed if type(each) is StandIn]
            if kinds != A_NUMBER and any(who not in besides for who in self.frame.held):
                self.passed.append(self.frame.load(ops.TAKE, (place,), kinds, besides, place))
            else:
                self.passed.append(self._received(place, kinds))
        return filled(template.value, [*self.passed, context], self.frame.at_row)

    def _received(self, place: int, kinds: int) -> object:
        return (
            NumberSlot(self.recorder, place).number() if kinds == A_NUMBER else self.frame.hold(place, kinds)
        )

    def _mark(self, value: Any) -> object:
        of = type(value)
        if of is StandIn or of is Number:
            for position, known in enumerate(self.passed):
                if known is value:
                    return Passed(position)
            self.passed.append(value)
            return Passed(len(self.passed) - 1)
        if of is Side:
            return value
        if of is Crowd or of is _Crowd:
            filters = self.recorder.trees.leaves.template(value.filters, self._mark).value
            return Built(_Crowd, (_CONTEXT, value.sides, filters, value.with_fallen))
        raise NotPassableError

    def _slots(self, start: int) -> tuple[list[int], tuple[int, ...]]:
        passed, anybody = self.passed[start:], self.recorder.trees.kinds.all
        places = [
            each.in_a_slot().place if type(each) is Number else self.frame.place(each) for each in passed
        ]
        return places, tuple([A_NUMBER if type(each) is Number else anybody for each in passed])

    def _with_amounts_in_slots(self, args: tuple[Any, ...]) -> tuple[Any, ...]:
        """Make the amount of each blow a number to pass, so that blows of every size share one tree."""
        if not self.recorder.lazy or Blow not in map(type, args):
            return args
        zero = NumberSlot(self.recorder, ops.ZERO, 0, 0)
        return tuple(
            each._replace(amount=Number(zero, 1, each.amount))  # type: ignore[arg-type]
            if type(each) is Blow and type(each.amount) is int
            else each
            for each in args
        )


def _marks(actor: object, target: object) -> tuple[object, object]:
    first = NOBODY if actor is NOBODY else _ACTOR
    return first, first if target is actor else NOBODY if target is NOBODY else _TARGET


def mark_for_keeping(value: Any) -> object:
    """Mark part of a value that outlives the step. The tree branches on just who, or just how much, it is."""
    if type(value) is StandIn:
        return AtRow(value.pin())
    if type(value) is Number:
        return int(value)
    if type(value) is Side:
        return value
    raise unstorable(value)


def waiting_root(trees: Trees, step: Step[...], args: Template, actor: object, target: object) -> int:
    """Return the root for a step that waits on the stack or the agenda."""
    given = Template(Given(*_marks(actor, target), args.value), (tuple, *args.classes, tuple))
    root = trees.root(step, given, (trees.kinds.all, trees.kinds.all))
    trees.code[root + ops.CALL_NUMBER] = trees.number((step, args.value))
    return root
