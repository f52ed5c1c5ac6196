"""What a side decides as a round begins: whether to close or to shoot, and whether it can harm the foe.

It is decided once for all its members, so that the order in which they act matters little.
"""

from affray import (
    ENGAGES,
    NOBODY,
    ORDER,
    PHYSICAL,
    POSITION,
    REACH,
    REAR,
    Combatant,
    Context,
    engaged,
    first_allowed,
)
from affray_adnd.game import HELPLESS, SYSTEM, UNABLE, first_condition, plugin
from affray_adnd.immunity import NeedsWeapon
from affray_adnd.routines import active_foes, awake
from affray_adnd.sheet import AdndSheet
from affray_adnd.tactics.powers import has_powers, usable_on
from affray_adnd.tactics.weapons import has_weapon_to_harm, shot_at

SHOOTERS = plugin.track("shooters", 0, each_round=True)
"""On a side: those who stand to shoot this round."""
CHARGERS = plugin.track("chargers", 0, each_round=True)
"""On a side: those of its front rank who can only fight hand to hand."""
NEEDS_CLEAR_GROUND = plugin.track("needs_clear_ground", 0, each_round=True)
"""On a side: a member has an area spell or a breath, which a friend among the foes would be in the way of."""
HAS_MEANS = plugin.track("has_means", 0, each_round=True)
"""On a side: a member can still harm the foe."""
LACKS_MEANS = plugin.track("lacks_means", 0, each_round=True)
"""On a side: a member cannot."""

_FROM_AFAR = ("shoot", "attack", "cast", "use", "tactic")
"""The standing orders under which somebody may still shoot or cast."""


def fights_from_afar(who: Combatant) -> bool:
    """Tell whether somebody has a bow or the like, a spell, or an ability that takes an action."""
    return has_powers(who) or any(not each.melee for each in who.sheet(AdndSheet).missiles)


def resists_weapons(who: Combatant) -> bool:
    """Tell whether there are weapons that do somebody no harm."""
    sheet = who.sheet(AdndSheet)
    arms = PHYSICAL | {"weapons", "missiles"}
    return bool(sheet.always(NeedsWeapon)) or any(each.immune & arms for each in sheet.influences)


def take_stands(ctx: Context) -> None:
    """Have each side decide whether to close or to shoot. One that is in a melee already closes."""
    for side in ctx.sides:
        friends = ctx.allies(side).of_system(SYSTEM)
        striker = friends.unless(ENGAGES, NOBODY).least(POSITION)
        if not (striker and engaged(ctx, striker)):
            friends.each(take_a_stand())


@plugin.step()
def take_a_stand(ctx: Context) -> None:
    """Count the actor among those who want the foe kept at a distance, or among those who would close."""
    me, order = ctx.actor, ctx.get(ctx.actor, ORDER)
    if ctx.has(me.side, NEEDS_CLEAR_GROUND):
        return
    if first_condition(ctx, me, UNABLE) or (order and order.action not in _FROM_AFAR):
        return
    foe = NOBODY if ctx.foes().within(REACH, me) else active_foes(ctx).nearest(me)
    if foe and has_powers(me) and first_allowed(ctx, *usable_on(ctx, foe, only_areas=True)):
        ctx.set(me.side, NEEDS_CLEAR_GROUND, 1)
    elif ctx.get(me, REAR):
        # A front rank that only stood and was shot at would be no help to the archers behind it.
        if foe and foe.system == SYSTEM and not fights_from_afar(foe) and shot_at(ctx, foe):
            ctx.add(me.side, SHOOTERS, 1)
    else:
        ctx.add(me.side, SHOOTERS if foe and shot_at(ctx, foe) else CHARGERS, 1)


def holds_the_line(ctx: Context, foe: Combatant) -> bool:
    """Tell whether the actor should let a foe come on, and not run in ahead of friends' spells and arrows."""
    side = ctx.actor.side
    outvoted = ctx.has(side, SHOOTERS) and not ctx.exceeds((side, CHARGERS), (side, SHOOTERS))
    if not (outvoted or ctx.has(side, NEEDS_CLEAR_GROUND)):
        return False
    return not (first_condition(ctx, foe, HELPLESS) or ctx.allies().within(REACH, foe))


def note_means(ctx: Context) -> None:
    """Note for the side whether the actor has a weapon, a spell or an ability that can harm the foe."""
    me = ctx.actor
    if ctx.has(me.side, HAS_MEANS):
        return
    if not (foe := ctx.foes().nearest(me)) or first_condition(ctx, me, HELPLESS):
        return
    able = has_weapon_to_harm(ctx, foe) or (has_powers(me) and any(usable_on(ctx, foe)))
    ctx.set(me.side, HAS_MEANS if able else LACKS_MEANS, 1)


def outmatched(ctx: Context) -> bool:
    """Tell whether nobody of the actor's side could harm the foe as the round began."""
    return ctx.has(ctx.actor.side, LACKS_MEANS) and not ctx.has(ctx.actor.side, HAS_MEANS)


def a_friend_fights_on(ctx: Context) -> bool:
    """Tell whether one who can harm no foe has a friend to stand in front of."""
    friends = awake(ctx.allies()).without(ctx.actor)
    return ctx.has(ctx.actor.side, HAS_MEANS) and bool(friends)
