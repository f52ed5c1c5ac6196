"""Dice in a traced step. The kernel rolls them, and the tree branches only on what the rule asks of them."""

from affray.dice.expression import Pool, Term, bounds, evaluate
from affray.dice.notation import parse
from affray.engine.contexts.rolls import DiceResult
from affray.sim.kernel import ops
from affray.sim.tracing.recorder import Op, Recorder

MAX_WINDOW = 128


def trace_throw(recorder: Recorder, dice: str, slot: int) -> DiceResult:
    """Have the kernel throw dice into a slot."""
    term = parse(dice)
    pools: list[Op] = []
    plus = _as_sum(term, 1, pools)
    if plus is None:
        # Kept, rerolled or multiplied dice are rare enough to be followed face by face.
        return DiceResult(evaluate(term, lambda sides: _roll(recorder, slot, sides), []))
    if not pools:
        return DiceResult(plus)
    recorder.effect(ops.THROW, slot, plus, len(pools), *(word for pool in pools for word in pool))
    low, high = bounds(term)
    # The bounds of exploding dice are only all but certain.
    slack = 2**30 * any(pool[3] for pool in pools)
    return _TracedDice(recorder, slot, low, high, slack)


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


def _roll(recorder: Recorder, slot: int, sides: int) -> int:
    return recorder.branch((ops.ROLL, slot, sides), 1, min(sides, MAX_WINDOW), sides)


class _TracedDice(DiceResult):
    __slots__ = ("_high", "_low", "_recorder", "_slot", "_window")

    def __init__(self, recorder: Recorder, slot: int, low: int, high: int, slack: int) -> None:
        super().__init__()
        self._recorder, self._slot, self._low, self._high = recorder, slot, low - slack, high + slack
        self._window = (low, min(high - low + 1, MAX_WINDOW // 4 if slack else MAX_WINDOW))

    def _just_thrown(self) -> int:
        """If this is one plain die that has only now been thrown, take that back and return its sides."""
        pending = self._recorder.pending
        match pending[-1:]:
            case [(ops.THROW, self._slot, 0, 1, 1, 1, sides, 0, 0, 0)]:
                pending.pop()
                return sides
        return 0

    def value(self) -> int:
        if self._low < self._high:
            if sides := self._just_thrown():
                self._low = self._high = _roll(self._recorder, self._slot, sides)
            else:
                low, width = self._window
                self._low = self._high = self._recorder.branch((ops.VALUE, self._slot), low, width, width)
        return self._low

    def at_least(self, number: int) -> bool:
        if self._low < number <= self._high:
            sides = self._just_thrown()
            op = (ops.CHECK, self._slot, sides) if sides else (ops.AT_LEAST, self._slot)
            if self._recorder.decide(*op, number):
                self._low = number
            else:
                self._high = number - 1
        return self._low >= number
