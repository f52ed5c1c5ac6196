"""Dice in a traced step. The kernel rolls them, and the tree branches only on what the rule asks of them."""

from functools import lru_cache
from math import inf

from affray.dice.expression import Pool, Term, bounds, evaluate
from affray.dice.notation import parse
from affray.engine.contexts.rolls import DiceResult
from affray.sim.kernel import ops
from affray.sim.tracing.numbers import NumberSlot
from affray.sim.tracing.recorder import Op, Recorder


def trace_throw(recorder: Recorder, dice: str) -> DiceResult:
    """Have the kernel throw dice into a new slot."""
    if (throw := _as_throw(dice)) is None:
        # Kept, rerolled or multiplied dice are rare enough to be followed face by face.
        return DiceResult(
            evaluate(parse(dice), lambda sides: int(trace_throw(recorder, f"d{sides}").value()), [])
        )
    operands, low, high = throw
    if not operands[1]:
        return DiceResult(operands[0])
    place = recorder.new_slot()
    recorder.effect(ops.THROW, place, *operands)
    return _TracedDice(NumberSlot(recorder, place, low, high))


@lru_cache(maxsize=4096)
def _as_throw(dice: str) -> tuple[Op, float, float] | None:
    """Return the operands of `THROW` and the limits of the total, if the kernel can throw these dice."""
    term = parse(dice)
    pools: list[Op] = []
    if (plus := _as_sum(term, 1, pools)) is None:
        return None
    low, high = bounds(term)
    # The bounds of exploding dice are only all but certain.
    signs = [pool[0] for pool in pools if pool[3]]
    operands = (plus, len(pools), *(word for pool in pools for word in pool))
    return operands, -inf if -1 in signs else low, inf if 1 in signs else high


def _as_sum(term: Term, sign: int, pools: list[Op]) -> int | None:
    """Take a term apart into pools that the kernel can add up and a constant, if it can be."""
    if isinstance(term, int):
        return sign * term
    if isinstance(term, Pool):
        if term.select or term.reroll:
            return None
        success = (0, 0) if term.success is None else (term.success.start, term.success.stop - 1)
        pools.append((sign, term.number, term.sides, int(term.explodes), *success))
        return 0
    plus = 0
    for operator, operand in (("+", term.first), *term.rest):
        part = _as_sum(operand, sign if operator == "+" else -sign, pools) if operator in "+-" else None
        if part is None:
            return None
        plus += part
    return plus


class _TracedDice(DiceResult):
    __slots__ = ("_slot",)

    def __init__(self, slot: NumberSlot) -> None:
        self.record, self._slot = None, slot

    def value(self) -> int:
        return self._slot.number()

    def at_least(self, number: int) -> bool:
        return self._slot.at_least(number) if type(number) is int else self.value() >= number
