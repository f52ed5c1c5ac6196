"""Where combatants stand: metres along one axis, a rank, and who engages whom. There is no grid."""

from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import ENGAGES, FLANKING, POSITION

REACH = 3.0
"""Metres within which two combatants are in contact."""


def distance(ctx: Context, one: Combatant, other: Combatant) -> float:
    """Return the metres between two combatants. `within` is quicker to simulate where it will do."""
    return abs(ctx.gap((one, POSITION), (other, POSITION))) / 100


def within(ctx: Context, one: Combatant, other: Combatant, metres: float = REACH) -> bool:
    """Tell whether two combatants are no further apart than a distance: by default, in contact."""
    return ctx._within(one, other, round(metres * 100))


def same_way(ctx: Context, who: Combatant, one: Combatant, other: Combatant) -> bool:
    """Tell whether two combatants lie in the same direction from somebody."""
    here = (who, POSITION)
    return ctx.exceeds((one, POSITION), here) == ctx.exceeds((other, POSITION), here)


def behind(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    """Tell whether somebody comes at a foe's side from its rear."""
    return ctx.get(who, FLANKING) and not ctx.get(foe, FLANKING)


def engaging(ctx: Context, who: Combatant) -> Crowd:
    """Return the foes who are fighting somebody hand to hand."""
    return ctx.foes(who).where(ENGAGES, who).within(REACH, who)


def engaged(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is in a melee, as attacker or as attacked."""
    foe = ctx.get(who, ENGAGES)
    return (ctx.standing(foe) and within(ctx, who, foe)) or bool(engaging(ctx, who))
