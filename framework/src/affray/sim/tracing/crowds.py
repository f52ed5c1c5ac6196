"""Encodes a crowd for the kernel, leaving out the filters whose answer is known beforehand."""

from collections.abc import Callable, Hashable

from affray.engine.contexts.crowd import Crowd, Filter
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.sim.kernel import ops
from affray.sim.tracing.recorder import Op
from affray.sim.tracing.trees import Trees

_TESTS = {"equals": ops.EQUALS, "at least": ops.REACHES, "near": ops.NEAR}


def describe(
    crowd: Crowd, trees: Trees, root: int, place: Callable[[Holder], int], pin: Callable[[Hashable], Hashable]
) -> tuple[Op, list[Combatant]]:
    """Return a crowd's words, and one combatant of each kind that could be in it."""
    memory, nobody = trees.memory, place(NOBODY)
    likely = [kind[0] for kind in memory.kinds[1:] if kind[0].side in crowd.sides]
    tests: list[Op] = []
    for test in crowd.filters:
        if test.test == "is":
            if test.wanted or test.anchor.side in crowd.sides:
                tests.append((ops.IS, 0, 0, place(test.anchor), test.wanted))
            continue
        if not trees.reads(test.track, root):
            passing = _passing_at_first(trees, likely, test._replace(value=_filter_value(test, pin)))
            if len(passing) in (0, len(likely)):
                likely = passing
                continue
            likely = passing
        column = memory.column(test.track) if test.test == "equals" else memory.ordered_column(test.track)
        if test.track.default is NOBODY:
            tests.append((ops.POINTS_AT, column, 0, place(test.value), test.wanted))
        else:
            value = memory.encode(test.track, pin(test.value)) if test.test == "equals" else test.value
            tests.append(
                (_TESTS[test.test], column, value, place(test.anchor) if test.anchor else nobody, test.wanted)
            )
    sides = [memory.sides[side] for side in crowd.sides if any(who.side is side for who in likely)]
    return (
        int(crowd.with_fallen),
        len(sides),
        len(tests),
        *sides,
        *(word for each in tests for word in each),
    ), likely


def _filter_value(test: Filter, pin: Callable[[Hashable], Hashable]) -> Hashable:
    """Return a filter's value. A track of combatants that nothing has written holds only `NOBODY`."""
    return test.value if test.track.default is NOBODY else pin(test.value)


def _passing_at_first(trees: Trees, likely: list[Combatant], test: Filter) -> list[Combatant]:
    return SilentContext(trees.memory.first)._passing(likely, test)
