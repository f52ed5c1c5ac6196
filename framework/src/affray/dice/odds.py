"""The exact distribution of a dice expression."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, count
from math import exp, fsum, lgamma, log, log1p, log2
from operator import mul
from typing import NamedTuple, TypeAlias

from affray.dice.expression import OPERATORS, Pool, Term
from affray.dice.notation import DiceError, parse
from affray.messages import message

Chances: TypeAlias = dict[int, float]

MAX_WORK = 60_000_000
"""The most work that one expression may take, counted in multiplications: a few seconds."""
MAX_TOTALS = 1_000_000
NEGLIGIBLE = 1e-13
"""Explosions are followed until less than this is left out of each pool."""


class Odds(NamedTuple):
    """The totals that a dice expression can give, and their chances."""

    distribution: Chances
    """The chance of each total, from the lowest. Totals rarer than a float can hold are left out."""
    explosions: int = 0
    """How many explosions of a pool were followed at most, if the dice explode."""
    lost: float = 0.0
    """An upper bound on the chance of the longer runs that this leaves out."""

    @property
    def mean(self) -> float:
        """The average total."""
        return fsum(map(mul, self.distribution, self.distribution.values()))

    def at_least(self) -> Chances:
        """Return the chance of each total or more."""
        tail, chances = 0.0, {}
        for total, chance in reversed(self.distribution.items()):
            chances[total] = tail = min(tail + chance, 1.0)
        return dict(reversed(chances.items()))


class _Plan(NamedTuple):
    """A function that computes a term's distribution, with an estimate of its size and cost."""

    low: int
    high: int
    totals: int
    work: float
    compute: Callable[[], Chances]


def dice_odds(text: str) -> Odds:
    """Return the exact odds of an expression, or refuse at once if they would take too long."""
    cuts: list[int] = []
    try:
        plan = _plan(parse(text), cuts)
    except OverflowError:
        raise DiceError(
            message(
                'The odds of "{text}" are too costly: the limits are {max_totals:,} different totals and '
                "{max_work:,} multiplications.",
                text=text,
                max_totals=MAX_TOTALS,
                max_work=MAX_WORK,
            )
        ) from None
    distribution = {total: chance for total, chance in sorted(plan.compute().items()) if chance}
    return Odds(distribution, max(cuts, default=0), NEGLIGIBLE * len(cuts))


@lru_cache(maxsize=256)
def cached_odds(text: str) -> Chances:
    """Return an expression's distribution, computed once for the dice that rules roll often."""
    return dice_odds(text).distribution


def _within_limits(plan: _Plan) -> _Plan:
    if plan.totals > MAX_TOTALS or plan.work > MAX_WORK:
        raise OverflowError
    return plan


def _plan(term: Term, cuts: list[int]) -> _Plan:
    if isinstance(term, int):
        return _Plan(term, term, 1, 0, lambda: {term: 1.0})
    if isinstance(term, Pool):
        return _plan_pool(term, cuts)
    first, rest = _plan(term.first, cuts), [(sign, _plan(operand, cuts)) for sign, operand in term.rest]

    def compute() -> Chances:
        chances = first.compute()
        for sign, operand in rest:
            chances = _combine(chances, sign, operand.compute())
        return chances

    plan = first
    for sign, operand in rest:
        corners = [OPERATORS[sign](one, other) for one in plan[:2] for other in operand[:2]]
        low, high, pairs = min(corners), max(corners), plan.totals * operand.totals
        dense = sign in "+-" and all(each.high - each.low < 2 * each.totals for each in (plan, operand))
        work = plan.work + operand.work + pairs * (1 if dense else 4)
        plan = _within_limits(_Plan(low, high, min(pairs, high - low + 1), work, compute))
    return plan


def _combine(left: Chances, sign: str, right: Chances) -> Chances:
    if sign == "-":
        sign, right = "+", {-total: chance for total, chance in right.items()}
    if sign == "+" and all(1 < len(each) > (max(each) - min(each)) / 2 for each in (left, right)):
        rows = [[each.get(total, 0.0) for total in range(min(each), max(each) + 1)] for each in (left, right)]
        return dict(zip(count(min(left) + min(right)), _convolve(*rows)))
    operator = OPERATORS[sign]
    combined: Chances = {}
    for other, weight in right.items():
        for one, chance in left.items():
            total = operator(one, other)
            combined[total] = combined.get(total, 0.0) + chance * weight
    return combined


def _convolve(one: list[float], other: list[float]) -> list[float]:
    long, short = (one, other[::-1]) if len(one) > len(other) else (other, one[::-1])
    width = len(short)
    rising = [sum(map(mul, long, short[start:])) for start in range(width - 1, 0, -1)]
    return rising + [sum(map(mul, short, long[start : start + width])) for start in range(len(long))]


def _plan_pool(pool: Pool, cuts: list[int]) -> _Plan:
    """Plan a pool in two parts: the dice that exploded, and the `number` dice that did not."""
    number, top = pool.number, _chance_of_face(pool, pool.sides) if pool.explodes else 0.0
    sides, best = pool.sides - bool(top), pool.worth(pool.sides)
    # For each number of calm dice that are kept: the chance of each amount that explosions add to them.
    mixture: dict[int, Chances] = {}
    highest = True
    for exploded, chance in _explosions(number, top):
        kept, highest = pool.kept(number + exploded)
        tops = min(exploded, kept) if highest else max(kept - number, 0)
        added = mixture.setdefault(kept - tops, {})
        added[tops * best] = added.get(tops * best, 0.0) + chance
    if top and number:
        cuts.append(exploded)

    def compute() -> Chances:
        faces = [] if even and list(mixture) == [number] else range(1, sides + 1)
        die = [(pool.worth(face), _chance_of_face(pool, face) / (1 - top)) for face in faces]
        total: Chances = {}
        for kept, added in mixture.items():
            if kept < number:
                calm = _best(die[::-1] if highest else die, number, kept)
            else:
                calm = _even_sum(number, sides) if even else _uneven_sum(die, number)
            for value, chance in (calm if added == {0: 1.0} else _combine(calm, "+", added)).items():
                total[value] = total.get(value, 0.0) + chance
        return total

    even, worth = not pool.reroll and pool.success is None, sides if pool.success is None else 1
    work = 0.0
    for kept, added in mixture.items():
        span = kept * worth + 1
        if kept < number:
            work += sides * (kept * kept * (span / 4 + 20) + 30 * kept + 10)
        else:
            work += span * (10 + number * log2(sides) / 150) if even else span * span / 3 + 10 * sides
        work += 4 * span * len(added)
    low = min(kept * (pool.success is None) + min(added) for kept, added in mixture.items())
    high = max(kept * worth + max(added) for kept, added in mixture.items())
    return _within_limits(_Plan(low, high, high - low + 1, work, compute))


def _chance_of_face(pool: Pool, face: int) -> float:
    stays = face not in pool.reroll
    if pool.reroll_once:
        return (stays + len(pool.reroll) / pool.sides) / pool.sides
    return stays / (pool.sides - len(pool.reroll))


def _explosions(number: int, top: float) -> Iterator[tuple[int, float]]:
    """Yield each number of explosions with its chance, which is a negative binomial's."""
    if not (top and number):
        yield 0, 1.0
        return
    for exploded in count():
        if exploded > MAX_TOTALS // 10:
            raise OverflowError
        chance = _binomial(number + exploded, exploded, top) * number / (number + exploded)
        yield exploded, chance
        # The ratio of each chance to the last only falls, so what is left is under a geometric series.
        ratio = top * (number + exploded) / (exploded + 1)
        if ratio < 1 and chance * ratio / (1 - ratio) < NEGLIGIBLE:
            return


def _binomial(tries: int, hits: int, chance: float) -> float:
    if not 0 < chance < 1:
        return float(hits == (tries if chance > 0 else 0))
    ways = lgamma(tries + 1) - lgamma(hits + 1) - lgamma(tries - hits + 1)
    return exp(ways + hits * log(chance) + (tries - hits) * log1p(-chance))


def _even_sum(number: int, sides: int) -> Chances:
    """Count the ways exactly, by the recurrence that comes of differentiating ((1 - x^s) / (1 - x))^n."""
    span = number * (sides - 1)
    ways = [0] * sides + [1]
    for k in range(span // 2):
        ways.append(
            (
                (k + number) * ways[-1]
                + (k - sides + 1 - number * sides) * ways[k + 1]
                + (span - k + sides) * ways[k]
            )
            // (k + 1)
        )
    every = sides**number
    half = [each / every for each in ways[sides:]]
    return dict(zip(count(number), half + half[: (span + 1) // 2][::-1]))


def _uneven_sum(die: list[tuple[int, float]], number: int) -> Chances:
    power = [0.0] * (max(worth for worth, _ in die) + 1)
    for worth, chance in die:
        power[worth] += chance
    total = [1.0]
    while number:
        if number & 1:
            total = _convolve(total, power)
        if number := number >> 1:
            power = _convolve(power, power)
    return dict(enumerate(total))


def _best(die: list[tuple[int, float]], number: int, kept: int) -> Chances:
    """Sum the first dice of a pool, given the faces in order of preference.

    Deal out the faces in turn, keeping for each number of dice dealt so far the chances of their sum.
    """
    if not kept:
        return {0: 1.0}
    die = [face for face in die if face[1]]
    remaining = list(accumulate(chance for _, chance in reversed(die)))[::-1]
    dealt: list[Chances] = [{0: 1.0}, *({} for _ in range(kept))]
    for (worth, chance), left in zip(die, remaining, strict=True):
        for done in reversed(range(kept)):
            sums, wanted = dealt[done], kept - done
            if not sums:
                continue
            weights = _capped_binomial(number - done, wanted, chance / left)
            for more in range(1, wanted + 1):
                into, weight, added = dealt[done + more], weights[more], more * worth
                for total, so_far in sums.items():
                    into[total + added] = into.get(total + added, 0.0) + so_far * weight
            dealt[done] = {total: so_far * weights[0] for total, so_far in sums.items()}
    return dealt[kept]


def _capped_binomial(tries: int, wanted: int, chance: float) -> list[float]:
    """Return the chances of 0 hits, 1 hit and so on. The last is the chance of `wanted` hits or more."""
    weights = [_binomial(tries, hits, chance) for hits in range(wanted)]
    rest = 1 - fsum(weights)
    if rest < 1e-3 and chance < 1:
        # Too small to find by subtraction. Past the peak, the terms fall away fast.
        rest = fsum(_binomial(tries, hits, chance) for hits in range(wanted, min(tries, 2 * wanted + 20) + 1))
    return [*weights, rest]
