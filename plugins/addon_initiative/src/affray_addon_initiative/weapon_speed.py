"""Speed factors: on a tie, and against those who are not fighting back. And several attacks in a round."""

from affray import Attack, Combatant, Context, Moment, Order, declared
from affray_addon_initiative.game import APPROACHES, plugin
from affray_addon_initiative.segments import SEGMENT, SEGMENTS, SIDES_SEGMENT
from affray_adnd import (
    CASTING,
    FIST,
    INITIATIVE,
    SYSTEM,
    AdndSheet,
    Weapon,
    attacks_this_round,
    haste_factor,
    in_hand,
    label,
    named_weapon,
    seams,
    swing,
)

TWICE, THRICE = 5, 10
"""The gaps between speed factors that earn a second blow, and a third."""
SLOWEST = 20
FIRST, LAST = SEGMENT * 6 // 10, SEGMENTS * SEGMENT
"""The ticks round which several attacks begin and end."""

QUICKER = plugin.track("quicker", 0, each_round=True)
"""Somebody has the quicker weapon in a tied round."""
ROUTINES = plugin.track("routines", 0, each_round=True)
"""How many routines somebody spreads over this round, if more than one."""

OUTPACES = plugin.wording(
    "outpaces",
    "{actor}'s {weapon} is quick enough for {blows} blows.",
    aside="speed factors {gap} apart",
    public="blows",
)

speed_factor = plugin.rule(
    "speed_factor",
    "On a tie the quicker weapon strikes first: twice if 5 quicker, and a third time if 10.",
    ordering=True,
)
weapon_segment = plugin.rule(
    "weapon_segment",
    "On a caster or a turned back, a winner's weapon is first; a loser's lands on its speed factor less the die.",
    ordering=True,
)
first_and_last = plugin.rule(
    "first_and_last", "One who has several attacks strikes first and last in the round.", ordering=True
)


def weapon_for(ctx: Context, order: Order) -> Weapon:
    """Return the weapon with which the actor would strike."""
    return named_weapon(ctx, order) or (ctx.actor.sheet(AdndSheet).routine or (FIST,))[0]


def won(ctx: Context, foe: Combatant) -> bool:
    """Tell whether the actor's side rolled higher than a foe's."""
    return ctx.exceeds((ctx.actor.side, INITIATIVE), (foe.side, INITIATIVE))


def tied(ctx: Context, foe: Combatant) -> bool:
    """Tell whether the actor's side and a foe's rolled the same."""
    mine, theirs = (ctx.actor.side, INITIATIVE), (foe.side, INITIATIVE)
    return not (ctx.exceeds(mine, theirs) or ctx.exceeds(theirs, mine))


def _gap(ctx: Context, weapon: Weapon, foe: Combatant) -> int:
    """Return how much quicker a weapon is than a foe's. It takes a weapon on both sides."""
    theirs = in_hand(ctx, foe).speed if foe.system == SYSTEM else None
    return 0 if weapon.speed is None or theirs is None else theirs - weapon.speed


def _declares(ctx: Context, who: Combatant, actions: tuple[str, ...]) -> bool:
    order = declared(ctx, who)
    return order is not None and order.action in actions


def ticks_ahead(ctx: Context, order: Order) -> int:
    """Return how far within its segment a blow comes forward for being the quicker on a tie."""
    weapon, foe = weapon_for(ctx, order), order.target
    if not ctx.uses(speed_factor) or weapon.speed is None or not tied(ctx, foe):
        return 0
    if _gap(ctx, weapon, foe) <= 0 or _declares(ctx, foe, APPROACHES):
        return 0
    ctx.set(ctx.actor, QUICKER, 1)
    return SLOWEST + 1 - weapon.speed


@speed_factor.on(seams.more_attacks, last=True)
def extra_blows(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if not ctx.has(ctx.actor, QUICKER):
        return
    ctx.set(ctx.actor, QUICKER, 0)
    if len(attacks) == 1 and "melee" in attacks[0].tags and (gap := _gap(ctx, weapon, ctx.target)) >= TWICE:
        attacks *= 2
        if gap >= THRICE:
            attacks.append(attacks[0]._replace(tags=attacks[0].tags | {"third blow"}))
        ctx.say(OUTPACES, weapon=label(weapon.name), blows=len(attacks), gap=gap)


@speed_factor.on(seams.schedule_attack)
def together_with_the_slower(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    if "third blow" not in attack.tags:
        return None
    ctx.later(swing(attack), Moment.TURN, tick=ctx.get(ctx.actor.side, SIDES_SEGMENT) * SEGMENT)
    return True


def lands_on(speed: int, mine: int, theirs: int) -> int:
    """Return the segment of a weapon on somebody who is not fighting back, after a loss or a tie."""
    return min(max(speed if mine == theirs else speed - min(mine, theirs), 1), SEGMENTS)


def unopposed_segment(ctx: Context, order: Order) -> int | None:
    """Return the segment that a weapon's speed gives it, if its target is casting or has the back turned."""
    foe, speed = order.target, weapon_for(ctx, order).speed
    if speed is None or not ctx.uses(weapon_segment):
        return None
    from_behind = order.get("from") or order.action in ("backstab", "assassinate")
    if from_behind or ctx.get(foe, CASTING) or _declares(ctx, foe, ("flee",)):
        return lands_on(speed, ctx.get(ctx.actor.side, INITIATIVE), ctx.get(foe.side, INITIATIVE))
    return None


def spread_attacks(ctx: Context, order: Order) -> bool:
    """Note how many routines the actor has this round, and tell whether there are several."""
    sheet = ctx.actor.sheet(AdndSheet)
    if not ctx.uses(first_and_last) or order.action not in ("attack", "subdue"):
        return False
    if sheet.attacks is None:
        times = seams.attacks_per_round(ctx, weapon_for(ctx, order)) or 1
    else:
        # Claws and a bite are one routine, however many they are.
        armed = len(set(sheet.routine)) == 1 and sheet.routine[0].speed is not None
        times = attacks_this_round(ctx, sheet.attacks) if armed else 1
    if (times := int(times * haste_factor(ctx, ctx.actor))) > 1:
        ctx.set(ctx.actor, ROUTINES, times)
    return times > 1


@first_and_last.on(seams.schedule_attack, last=True)
def keep_the_last_for_the_end(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    if number == 1 or not ctx.has(ctx.actor, ROUTINES) or ctx.moment is not Moment.TURN:
        return None
    if not attack.tags.isdisjoint(("missile", "off hand", "sweep")):
        return None
    routines, segment = ctx.get(ctx.actor, ROUTINES), ctx.get(ctx.actor.side, SIDES_SEGMENT)
    routine = (number - 1) // max(of // routines, 1) + 1
    if routine == 1:
        return None
    ctx.later(swing(attack), Moment.TURN, tick=LAST + segment if routine >= routines else segment * SEGMENT)
    return True
