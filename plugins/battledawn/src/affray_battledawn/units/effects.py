"""Conditions and fates take only the members that they reach."""

from affray import BODIES, FATE, Combatant, Context, Fate, Moment, Track, hooks
from affray_battledawn.game import plugin
from affray_battledawn.units.casualties import AWAY, JUST_FELLED, at_most_all, remove
from affray_battledawn.units.tally import (
    AFFLICTED,
    AFFLICTION,
    DESERTED,
    FELLED,
    PUT_OUT,
    PUT_OUT_BY,
    STRIKING,
    close_tally,
    open_tally,
    reached,
)
from affray_battledawn.units.unit import COHESION, HIT_POINTS, MEMBERS, is_unit

effects = plugin.rule(
    "effects",
    "What fells or disables takes only the members that it reaches; another condition needs to reach half.",
    any_system=True,
)

RETURN = plugin.wording(
    "return", "{actor}: {number:member is|members are} back in the ranks.", public="number"
)


@effects.on(hooks.resists, last=True)
def spread_thin(ctx: Context, who: Combatant, effect: Track[int] | Fate, rounds: int | None) -> bool | None:
    """Keep from a unit what reaches only a part of it. What it does itself, or the game master does, is for all."""
    if not is_unit(ctx, who):
        return None
    members = reached(ctx, who) or int(bool(ctx.actor) and ctx.actor is not who)
    if not members:
        return None
    if ctx.actor and ctx.get(ctx.actor, STRIKING) is who and ctx.get(who, JUST_FELLED):
        return True
    open_tally(ctx, who)
    kept_off = _take(ctx, who, effect, at_most_all(ctx, who, members), rounds)
    ctx.then(tell_of_an_effect(), target=who)
    return kept_off or None


@plugin.step()
def tell_of_an_effect(ctx: Context) -> None:
    """An effect that is no part of anything larger is told by itself."""
    close_tally(ctx, ctx.target)


def _take(ctx: Context, unit: Combatant, effect: Track[int] | Fate, members: int, rounds: int | None) -> bool:
    """Put an effect on some members, and tell whether the unit as a whole is spared it."""
    if isinstance(effect, Fate):
        remove(ctx, unit, members, DESERTED if effect in (Fate.FLED, Fate.SURRENDERED) else FELLED, effect)
    elif effect.disables:
        ctx.set(unit, PUT_OUT_BY, effect)
        remove(ctx, unit, members, PUT_OUT, Fate.DOWN)
        if rounds is not None:
            ctx.add(unit, AWAY, members)
            ctx.later(rejoin(members), Moment.END, rounds=rounds, actor=unit, target=unit)
    else:
        had_half = _half_afflicted(ctx, unit)
        ctx.set(unit, AFFLICTION, effect)
        ctx.add(unit, AFFLICTED, members)
        return (had_half and ctx.has(unit, effect)) or not _half_afflicted(ctx, unit)
    return True


def _half_afflicted(ctx: Context, unit: Combatant) -> bool:
    return not ctx.has(unit, MEMBERS, 2 * ctx.get(unit, AFFLICTED) + 1)


@plugin.step(always=True)
def rejoin(ctx: Context, members: int) -> None:
    """Members of the actor's are no longer disabled. A unit that has left the field has left them behind."""
    unit = ctx.actor
    ctx.add(unit, AWAY, -members)
    if ctx.get(unit, FATE) in (Fate.STANDING, Fate.DOWN):
        ctx.set(unit, FATE, Fate.STANDING)
        for track in (MEMBERS, BODIES):
            ctx.add(unit, track, members)
        ctx.add(unit, COHESION, members * ctx.get(unit, HIT_POINTS))
        ctx.say(RETURN, number=members)
