"""The tactic: tend the fallen, use a spell or an ability, shoot, close, fight, or leave."""

from affray import (
    ALOFT,
    FATE,
    REACH,
    REAR,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    engaged,
    engaging,
    first_allowed,
    has_room,
    hooks,
    out_of_reach_above,
    traced_apart,
    within,
)
from affray_adnd.effects.holds import captor_of
from affray_adnd.effects.regeneration import FIRE, WILL_RISE, stays_wounded_by
from affray_adnd.game import PRONE, SURPRISED, SYSTEM, WEAK, first_condition, plugin
from affray_adnd.movement import move
from affray_adnd.routines import awake
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import UNSEEN
from affray_adnd.tactics.classes import class_power
from affray_adnd.tactics.items import best_item, save_a_life
from affray_adnd.tactics.powers import (
    best_power,
    has_powers,
    heals,
    note_sort,
    powers_left,
    tend,
    worth_of,
    worth_of_blows,
)
from affray_adnd.tactics.side_plan import (
    a_friend_fights_on,
    fights_from_afar,
    holds_the_line,
    note_means,
    outmatched,
    resists_weapons,
    take_stands,
)
from affray_adnd.tactics.weapons import best_weapon, has_weapon_to_harm, pick_foe, shot_at

SECOND_RANK_FEET = 6
"""The length of weapon that reaches from the rear rank."""
BEFORE_DECLARING = -10

tactics = plugin.rule(
    "tactics",
    "With no order, a combatant tends the fallen, uses its best spell or ability, shoots, closes, fights or leaves.",
    topic="tactics",
    essential=True,
)


@tactics.at(Moment.OPENING, when=has_powers)
def sort_everybody(ctx: Context) -> None:
    ctx.everyone().of_system(SYSTEM).each(note_sort())


tactics.at(Moment.DECLARE, tick=BEFORE_DECLARING, when=fights_from_afar)(take_stands)
tactics.at(Moment.DECLARE, tick=BEFORE_DECLARING, each=True, when=resists_weapons)(note_means)


@tactics.on(hooks.tactic, last=True)
def choose(ctx: Context) -> Order | None:
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if ctx.has(me, WEAK):
        return None
    if ctx.has(me, PRONE) and (order := first_allowed(ctx, Order("stand"))):
        return order
    if captor := captor_of(ctx, me):
        return _attack(ctx, captor) or first_allowed(ctx, Order("struggle"))
    if not (foe := pick_foe(ctx)):
        return None
    if sheet.levels and (order := class_power(ctx)):
        return order
    if has_powers(me) and (order := tend(ctx) or _use_a_power(ctx, foe)):
        return order
    if sheet.item_powers and (order := save_a_life(ctx)):
        return order
    if sheet.levels and (order := _burn_the_fallen(ctx)):
        return order
    if sheet.item_powers and (order := best_item(ctx, foe)):
        return order
    if not has_weapon_to_harm(ctx, foe):
        return _when_unable_to_harm(ctx, foe)
    if not _can_strike(ctx, foe):
        return _from_afar(ctx, foe)
    if sheet.thief_level > 0 and (
        first_condition(ctx, me, UNSEEN) or first_condition(ctx, foe, (SURPRISED,))
    ):
        return first_allowed(ctx, _with_weapon("backstab", foe, best_weapon(ctx, foe))) or _attack(ctx, foe)
    return _attack(ctx, foe) or shot_at(ctx, foe) or first_allowed(ctx, Order("retreat"))


def _can_strike(ctx: Context, foe: Combatant) -> bool:
    me = ctx.actor
    return within(ctx, me, foe) and (not ctx.get(me, REAR) or engaged(ctx, me)) and has_room(ctx, me, foe)


def _with_weapon(action: str, foe: Combatant, name: str | None) -> Order:
    return Order.to(action, foe, weapon=name) if name else Order(action, foe)


def _attack(ctx: Context, foe: Combatant) -> Order | None:
    name = best_weapon(ctx, foe)
    return None if name is None else _with_weapon("attack", foe, name)


@traced_apart
def _use_a_power(ctx: Context, foe: Combatant) -> Order | None:
    if outmatched(ctx) and not has_weapon_to_harm(ctx, foe):
        # The side leaves together: nobody stays behind for a spell that friends were in the way of.
        return None
    blows = (_can_strike(ctx, foe) or _wanted_in_front(ctx, foe)) and best_weapon(ctx, foe) is not None
    return best_power(ctx, foe, worth_of_blows(ctx, foe) if blows else 0)


def _wanted_in_front(ctx: Context, foe: Combatant) -> bool:
    """Tell whether the actor is of the front rank, and can get to a foe whom a friend is fighting already."""
    me = ctx.actor
    if ctx.get(me, REAR) or within(ctx, me, foe) or not ctx.allies().within(REACH, foe):
        return False
    return within(ctx, me, foe, move(ctx, "charge")) and has_room(ctx, me, foe)


def _better_at_blows(ctx: Context, foe: Combatant) -> bool:
    sheet = ctx.actor.sheet(AdndSheet)
    volley = max((each.mean * each.shots for each in sheet.missiles if not each.melee), default=0)
    return 0 < volley < sheet.mean_damage and _wanted_in_front(ctx, foe) and best_weapon(ctx, foe) is not None


@traced_apart
def _burn_the_fallen(ctx: Context) -> Order | None:
    """One whom nobody attacks puts a torch to a foe that would rise again."""
    me = ctx.actor
    foe = ctx.foes().and_fallen().having(WILL_RISE).where(FATE, Fate.DOWN).nearest(me)
    if not foe or not stays_wounded_by(foe, FIRE) or engaging(ctx, me):
        return None
    return first_allowed(ctx, Order("burn", foe))


@traced_apart
def _when_unable_to_harm(ctx: Context, foe: Combatant) -> Order | None:
    """No weapon harms any foe. Stay only for a spell, an ability or a friend that can still do some good."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    powers = powers_left(ctx)
    auras = [*sheet.triggers.get("seen", ()), *sheet.triggers.get("near", ()), *sheet.triggers.get("hit", ())]
    means = auras if outmatched(ctx) else [*powers, *auras]
    if useful := [power for power in means if power.hostile and worth_of(ctx, power, foe) > 0]:
        if not within(ctx, me, foe):
            return first_allowed(ctx, Order("close", foe))
        if any(power.trigger == "hit" for power in useful):
            return Order("attack", foe)
        if any(power.trigger != "action" and not power.once for power in useful):
            return None
    if a_friend_fights_on(ctx):
        return None
    needed = any(map(heals, powers)) and ctx.allies().without(me).where(REAR, False) and engaged(ctx, foe)
    return None if needed or not (sheet.routine or sheet.missiles) else first_allowed(ctx, Order("flee"))


@traced_apart
def _from_afar(ctx: Context, foe: Combatant) -> Order | None:
    """Shoot if possible. Failing that the front rank holds or goes in, and the rear and the crowded wait."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if order := (None if _better_at_blows(ctx, foe) else shot_at(ctx, foe)) or _take_wing(ctx, foe):
        return order
    if not (sheet.routine or sheet.missiles or powers_left(ctx)):
        return None
    if out_of_reach_above(ctx, me, foe):
        return None
    if ctx.get(me, REAR) and awake(ctx.allies()).where(REAR, False):
        if not within(ctx, me, foe):
            in_front = ctx.allies().where(REAR, False).within(REACH, foe)
            return first_allowed(ctx, Order("close", foe)) if in_front else None
        if not sheet.routine or sheet.routine[0].length < SECOND_RANK_FEET:
            return None
    if within(ctx, me, foe):
        return _attack(ctx, foe) if has_room(ctx, me, foe) else None
    if holds_the_line(ctx, foe):
        return first_allowed(ctx, Order("set"))
    weapon = best_weapon(ctx, foe)
    charge, close = (_with_weapon(action, foe, weapon) for action in ("charge", "close"))
    return first_allowed(ctx, charge, close) or _attack(ctx, foe)


def _take_wing(ctx: Context, foe: Combatant) -> Order | None:
    """Fly to get at a flier, to breathe from out of reach, or to cover ground sooner."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if not sheet.fly:
        return None
    from_above = ctx.outdoors and any(
        power.hostile and worth_of(ctx, power, foe) > 0 for power in powers_left(ctx)
    )
    if ctx.has(me, ALOFT):
        wanted = from_above and not within(ctx, me, foe)
    else:
        far = sheet.fly > (sheet.move or 0) and not within(ctx, me, foe, move(ctx, "charge"))
        wanted = ctx.has(foe, ALOFT) or ((from_above or far) and not within(ctx, me, foe))
    return first_allowed(ctx, Order("fly", foe)) if wanted else None
