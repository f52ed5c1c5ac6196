"""Spells and tricks that are meant for one body do not take a whole unit."""

from affray import CAUGHT, Combatant, Context, Fate, Track, hooks
from affray_battledawn.game import plugin
from affray_battledawn.units.casualties import FILE_DAMAGE, FILE_SIZE, STRIKING, lose
from affray_battledawn.units.unit import HIT_POINTS, MEMBERS, is_unit

effects = plugin.rule(
    "effects",
    "What fells or paralyses takes only the members it reaches; another condition needs to reach half.",
    any_system=True,
)

TOO_FEW = plugin.wording(
    "too_few",
    "{unit}: only {reached:member is|members are} {condition}, too few to hinder the unit.",
    public="reached",
)
ONLY_SOME = plugin.wording("only_some", "{unit}: it takes only {reached:member|members}.", public="reached")


def _reached(ctx: Context, unit: Combatant) -> int | None:
    """Return how many members an effect reaches, or None if it is the unit's own doing or the game master's."""
    if ctx.has(unit, CAUGHT):
        return ctx.get(unit, CAUGHT)
    in_files = unit if ctx.get(unit, STRIKING) else ctx.foes(unit).where(STRIKING, unit).least(MEMBERS)
    if in_files:
        return ctx.get(in_files, FILE_SIZE)
    return 1 if ctx.actor and ctx.actor is not unit else None


@effects.on(hooks.resists, first=True)
def spread_thin(ctx: Context, who: Combatant, effect: Track[int] | Fate) -> bool | None:
    """Keep from a unit what reaches only a part of it."""
    reached = _reached(ctx, who) if is_unit(ctx, who) else None
    if reached is None:
        return None
    # What disables for longer than a fight, as paralysis does, is as good as felling.
    if not isinstance(effect, Fate) and not (effect.disables and effect.lasting):
        if not ctx.has(who, MEMBERS, 2 * reached + 1):
            return None
        ctx.say(TOO_FEW, unit=who, reached=reached, condition=effect.name)
        return True
    if not ctx.has(who, MEMBERS, reached + 1):
        return None
    ctx.say(ONLY_SOME, unit=who, reached=reached)
    if ctx.get(ctx.actor, STRIKING) is who:
        ctx.add(ctx.actor, FILE_DAMAGE, ctx.get(ctx.actor, FILE_SIZE) * ctx.get(who, HIT_POINTS))
    else:
        lose(ctx, who, reached * ctx.get(who, HIT_POINTS))
    return True
