"""First aid and medicine for a combatant of another game, who has points to regain and no boxes. All of it is ours."""

from affray import Combatant, Context, Order, Recovery, inflict, message, recover, within
from affray_polaris.body import DAMAGE_PER_STEP
from affray_polaris.d20 import attempt
from affray_polaris.other_games import POINTS_A_DAMAGE, other_games
from affray_polaris.sheet import sheet_of
from affray_polaris.state import DAY, rounds_in
from affray_polaris.system import plugin

PATCHED_UP = plugin.condition("patched up")

PATCHES_UP = plugin.wording("patches_up", "{actor} dresses {target}'s wounds.")
FAILS_TO_PATCH_UP = plugin.wording("fails_to_patch_up", "{actor} can do nothing for {target} yet.")


def patch_up(ctx: Context, skill: str, *, kit: bool = True) -> None:
    """The actor tends the target. A success heals what a wound's step is worth, and more with its modifier."""
    me, patient = ctx.actor, ctx.target
    # As for a serious wound, or a critical one.
    given = [other_games.modifier(3, message("patient still standing"))] if ctx.standing(patient) else []
    given += [] if kit else [other_games.modifier(-5, message("no full kit"))]
    if result := attempt(ctx, me, "care", sheet_of(me).levels[skill], patient, given=given):
        inflict(ctx, patient, PATCHED_UP, rounds_in(ctx, DAY))
        ctx.say(PATCHES_UP)
        ctx.then(recover(Recovery((DAMAGE_PER_STEP + result.modifier) * POINTS_A_DAMAGE)))
    else:
        ctx.say(FAILS_TO_PATCH_UP)


def cannot_patch_up(ctx: Context, order: Order) -> str | None:
    """Refuse to tend a foreigner twice in a day, from afar, or on a location."""
    if order.get("location"):
        return message("a combatant of {system} has no hit locations", system=order.target.system)
    if ctx.has(order.target, PATCHED_UP):
        return message("the patient has been patched up within the last day")
    return out_of_reach(ctx, order.target)


def out_of_reach(ctx: Context, patient: Combatant) -> str | None:
    """Refuse to tend somebody far off. Once the fighting is over, the walk does not matter."""
    near = not ctx.foes() or within(ctx, ctx.actor, patient)
    return None if near else message("the patient is more than 3 m away")
