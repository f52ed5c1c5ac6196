"""Spells and tricks that are meant for one body do not take a whole unit."""

from affray import CAUGHT, Combatant, Context, Fate, Track, hooks
from affray_battledawn.game import plugin
from affray_battledawn.units.casualties import FILE_DAMAGE, STRIKING, lose
from affray_battledawn.units.files import FILE_SIZE
from affray_battledawn.units.muster import HIT_POINTS, MEMBERS, is_unit

effects = plugin.rule(
    "effects",
    "What fells outright takes only the members it reaches; a condition needs to reach half of them.",
    any_system=True,
)

TOO_FEW = plugin.wording(
    "too_few", "{unit}: only {reached:member is|members are} {condition}, too few to hinder the unit."
)
ONLY_SOME = plugin.wording("only_some", "{unit}: it takes only {reached:member|members}.")


@effects.on(hooks.resists, first=True)
def spread_thin(ctx: Context, who: Combatant, effect: Track[int] | Fate) -> bool | None:
    """What a unit does to itself, and what the game master does to it, holds for all its members."""
    if not is_unit(ctx, who) or not ctx.actor or (ctx.actor is who and not ctx.has(who, CAUGHT)):
        return None
    by_a_file = ctx.get(ctx.actor, STRIKING) is who
    reached = ctx.get(ctx.actor, FILE_SIZE) if by_a_file else max(ctx.get(who, CAUGHT), 1)
    if not isinstance(effect, Fate):
        if not ctx.has(who, MEMBERS, 2 * reached + 1):
            return None
        ctx.say(TOO_FEW, unit=who, reached=reached, condition=effect.name)
    elif not ctx.has(who, MEMBERS, reached + 1):
        return None
    elif by_a_file:
        ctx.add(ctx.actor, FILE_DAMAGE, ctx.get(who, HIT_POINTS))
    else:
        ctx.say(ONLY_SOME, unit=who, reached=reached)
        lose(ctx, who, reached * ctx.get(who, HIT_POINTS))
    return True
