"""The exact odds of one unit's attack on another: `casualties.hit_in_file`, worked out for every fall of the dice."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from affray import Attack, Context, hooks
from affray_battledawn.units.casualties import (
    borne_under,
    casualties,
    taken_by_each,
    under_attack,
    waste_of,
)
from affray_battledawn.units.files import able_to_attack, file_sizes
from affray_battledawn.units.unit import HIT_POINTS, LIGHT_DAMAGE, MEMBERS, is_unit, units

T = TypeVar("T")

NEGLIGIBLE = 1e-12
MOST_SUMS = 10_000_000
"""Some seconds of computing."""

State = tuple[int, int, int]
"""The target's members, its light damage, and the damage of the action so far, up to one member's hit points."""


class _Blow(NamedTuple):
    """What one file's roll does, and how likely it is."""

    chance: float
    amount: int
    hurt: int
    borne: int


class _Target(NamedTuple):
    each: int
    under_attack: int
    taken: int
    small_hits_fell: bool

    def after(self, state: State, size: int, blow: _Blow) -> State:
        """Return what one file's blow leaves."""
        (members, light, dealt), each = state, self.each
        dealt = min(dealt + size * blow.amount, each)
        if blow.amount == each:
            members -= size
            light -= size * self.taken * (light >= self.taken * max(self.under_attack, size))
        elif blow.amount:
            light += blow.hurt
            if dealt == each or self.small_hits_fell:
                beyond = light - min(self.under_attack, members) * blow.borne
                fallen = max(min(beyond // (each - blow.borne), light // each, size), 0)
                members, light = members - fallen, light - fallen * each
        return (members, light, dealt) if members > 0 else (0, 0, 0)


@units.on(hooks.losses)
def work_out_losses(
    ctx: Context, attacks: Sequence[tuple[Attack, Mapping[int, float]]]
) -> tuple[float, Mapping[int, float]] | None:
    """Follow the target's members and light damage through each file in turn."""
    unit = ctx.target
    if not (is_unit(ctx, ctx.actor) and is_unit(ctx, unit)):
        return None
    each, at_first, mean, sums = ctx.get(unit, HIT_POINTS), ctx.get(unit, MEMBERS), 0.0, 0
    states: Mapping[State, float] = {(at_first, ctx.get(unit, LIGHT_DAMAGE), 0): 1.0}
    for attack, damage in attacks:
        attackers = able_to_attack(ctx, attack)
        target = _Target(each, under_attack(ctx, attackers), taken_by_each(ctx), not ctx.uses(casualties))
        capped = _merged((min(amount, each), chance) for amount, chance in damage.items())
        for size in file_sizes(ctx, attackers):
            if (sums := sums + len(states) * len(capped)) > MOST_SUMS:
                return None
            standing = sum(chance for (members, _, _), chance in states.items() if members)
            mean += standing * size * sum(amount * chance for amount, chance in capped.items())
            blows = [
                _Blow(chance, amount, _hurt_by(ctx, amount, size), borne_under(ctx, amount))
                for amount, chance in capped.items()
            ]
            states = _merged(
                (target.after(state, size, blow), chance * blow.chance)
                for state, chance in states.items()
                if chance > NEGLIGIBLE
                for blow in blows
            )
    return mean, _merged((at_first - members, chance) for (members, _, _), chance in states.items())


def _hurt_by(ctx: Context, amount: int, size: int) -> int:
    """Return a file's light damage to the nearest point. To follow the parts too would take many times as long."""
    wasted, part = waste_of(ctx, amount, size)
    return amount * size - wasted - (part >= ctx.get(ctx.target, HIT_POINTS))


def _merged(chances: Iterable[tuple[T, float]]) -> dict[T, float]:
    total: defaultdict[T, float] = defaultdict(float)
    for outcome, chance in chances:
        total[outcome] += chance
    return total
