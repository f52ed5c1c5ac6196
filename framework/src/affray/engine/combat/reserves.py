"""Those whom a combatant can call into the fight. They are created as it starts, since no rule can make one."""

from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ACTED, FATE, FLANKING, HIDDEN, POSITION, RESERVE_NAME, RESERVE_OF, Fate


def reserves(ctx: Context, name: str) -> Crowd:
    """Return those of one of the actor's `Sheet.reserves` who have yet to be called."""
    return ctx.everyone().and_fallen().where(RESERVE_OF, ctx.actor).where(RESERVE_NAME, name)


def is_reserve(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is one of another's reserves, called in or not."""
    return bool(ctx.get(who, RESERVE_NAME))


def call_in(ctx: Context, name: str) -> Combatant:
    """Bring one of the actor's reserves in at the actor's side, and return them, or `NOBODY` if none is left."""
    if who := reserves(ctx, name).least(POSITION):
        ctx.set(who, RESERVE_OF, NOBODY)
        ctx.set(who, FATE, Fate.STANDING)
        ctx.set(who, FLANKING, ctx.get(ctx.actor, FLANKING))
        ctx.set(who, HIDDEN, ctx.get(ctx.actor, HIDDEN))
        ctx.set(who, ACTED, True)
        ctx.copy(who, POSITION, (ctx.actor, POSITION))
    return who
