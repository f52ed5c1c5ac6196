"""`casualties.hit_in_file`, worked out for every fall of the dice at once."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray import Attack, Context
from affray_battledawn.units.casualties import borne_under, casualties, taken_by_each, under_attack, waste_of
from affray_battledawn.units.files import able_to_attack, file_sizes
from affray_battledawn.units.unit import HIT_POINTS, LIGHT_DAMAGE, MEMBERS

NEGLIGIBLE = 1e-12
MOST_SUMS = 200_000_000
"""Some seconds of computing."""

Numbers = NDArray[np.int64]


class _States(NamedTuple):
    """Each state that the target may be in, as columns."""

    members: Numbers
    light: Numbers
    dealt: Numbers
    """The damage of the action so far, up to one member's hit points."""
    chance: NDArray[np.float64]


def losses(
    ctx: Context, attacks: Sequence[tuple[Attack, Mapping[int, float]]]
) -> tuple[float, Mapping[int, float]] | None:
    """Follow the target's members and light damage through each file in turn."""
    each, at_first, mean, sums = ctx.get(ctx.target, HIT_POINTS), ctx.get(ctx.target, MEMBERS), 0.0, 0
    states = _States(
        np.array([at_first]), np.array([ctx.get(ctx.target, LIGHT_DAMAGE)]), np.array([0]), np.ones(1)
    )
    for attack, damage in attacks:
        attackers = able_to_attack(ctx, attack)
        by_amount = np.bincount([min(amount, each) for amount in damage], list(damage.values()))
        blows = {int(amount): float(by_amount[amount]) for amount in np.flatnonzero(by_amount)}
        for size in file_sizes(ctx, attackers):
            if (sums := sums + len(states.chance) * len(blows)) > MOST_SUMS:
                return None
            standing = float(states.chance[states.members > 0].sum())
            mean += standing * size * sum(amount * chance for amount, chance in blows.items())
            states = _after_a_file(ctx, states, size, under_attack(ctx, attackers), blows)
    lost = np.bincount(at_first - states.members, states.chance)
    return mean, {int(number): float(lost[number]) for number in np.flatnonzero(lost)}


def _after_a_file(
    ctx: Context, states: _States, size: int, attacked: int, blows: Mapping[int, float]
) -> _States:
    each, taken = ctx.get(ctx.target, HIT_POINTS), taken_by_each(ctx)
    small_hits_fell, in_reach = not ctx.uses(casualties), np.minimum(states.members, attacked)
    hurts = {amount: _hurt_by(ctx, amount, size) for amount in blows}
    # A state is packed into one number, so that equal ones can be added up.
    fewest = max(int(states.members.min()) - size, 0)
    shape = (int(states.members.max()) + 1 - fewest, int(states.light.max()) + max(*hurts.values(), 0) + 1)
    dealts = np.unique(np.minimum(np.unique(states.dealt)[:, None] + size * np.array([0, *blows]), each))
    place_of = np.searchsorted(dealts, np.arange(each + 1))
    total = np.zeros(len(dealts) * shape[0] * shape[1])
    for amount, chance in blows.items():
        members, light, dealt = states.members, states.light, np.minimum(states.dealt + size * amount, each)
        if amount == each:
            members, light = members - size, light - size * taken * (light >= taken * max(attacked, size))
        elif amount:
            light, borne = light + hurts[amount], borne_under(ctx, amount)
            fallen = np.minimum((light - in_reach * borne) // (each - borne), light // each).clip(0, size)
            fallen *= small_hits_fell | (dealt == each)
            members, light = members - fallen, light - fallen * each
        packed = (place_of[dealt] * shape[0] + members - fewest) * shape[1] + light
        np.add.at(total, packed * (members > 0), states.chance * chance)
    likely = np.flatnonzero(total > NEGLIGIBLE)
    places, members, light = np.unravel_index(likely, (len(dealts), *shape))
    return _States(members + fewest, light, dealts[places], total[likely])


def _hurt_by(ctx: Context, amount: int, size: int) -> int:
    """Return a file's light damage to the nearest point. To follow the parts too would take many times as long."""
    wasted, part = waste_of(ctx, amount, size)
    return amount * size - wasted - (part >= ctx.get(ctx.target, HIT_POINTS))
