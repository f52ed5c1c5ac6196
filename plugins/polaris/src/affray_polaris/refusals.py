"""Why an attack cannot be made as it was ordered."""

from affray import REACH, Context, Order, foreign, hooks, message, within
from affray_polaris import melee, shooting
from affray_polaris.attacks import BY_GUN, BY_HAND, attack, finish_off, multiple, shoot, weapon_for
from affray_polaris.damage import called_shots
from affray_polaris.gear import Weapon
from affray_polaris.movement import best_pace, too_fast
from affray_polaris.preparations import fire_mode
from affray_polaris.state import STUNNED, alive_on_the_field, needs_disabled_rule
from affray_polaris.weapons import Use, fault


@finish_off.refuses
def nobody_to_finish(ctx: Context, order: Order) -> str | None:
    fallen = order.target and alive_on_the_field(ctx, order.target) and not ctx.standing(order.target)
    return None if fallen else message("name somebody who is down or has surrendered")


@finish_off.refuses
@attack.refuses
@shoot.refuses
def cannot_attack(ctx: Context, order: Order) -> str | None:
    if ctx.has(ctx.actor, STUNNED):
        return message("the stunned cannot attack")
    if ctx.actor in (order.target, *order.others):
        return message("the target must be somebody else")
    if order.action == "attack" and not (order.options or order.others):
        return None
    weapon = weapon_for(ctx, order)
    if weapon.grenade:
        return message('a {weapon} takes the action "throw"', weapon=weapon.label)
    return (
        (_cannot_strike(ctx, order, weapon) if weapon.melee else _cannot_shoot(ctx, order, weapon))
        or _too_many(order, weapon)
        or too_fast("precision", order.get("pace"))
        or melee.impossible_in_water(ctx, order)
        or needs_disabled_rule(ctx, order, multiple, "attacks")
        or needs_disabled_rule(ctx, order, called_shots, "location", "spot")
        or needs_disabled_rule(ctx, order, melee.modes, "mode")
    )


def _cannot_shoot(ctx: Context, order: Order, weapon: Weapon) -> str | None:
    if any(option in BY_HAND for option, _ in order.options):
        return message("the {weapon} is not a melee weapon", weapon=weapon.label)
    if any(order.get(option) for option in ("aim", "location", "spot")) and melee.blind(ctx, ctx.actor):
        return message("one who cannot see can only fire blind")
    return shooting.cannot_fire(ctx, Use(weapon, order))


def _cannot_strike(ctx: Context, order: Order, weapon: Weapon) -> str | None:
    me = ctx.actor
    if order.action == "shoot" or any(option in BY_GUN for option, _ in order.options):
        return message("that needs a gun")
    if order.get("grapple") and foreign(me, order.target):
        return message("a grapple has no meaning for a combatant of {system}", system=order.target.system)
    if order.get("grapple") and weapon.skill != "unarmed":
        return message("a grapple needs bare hands")
    if order.get("mode") == "charge":
        if within(ctx, me, order.target):
            return message("a charge must start more than 3 m away")
        run = hooks.movement(ctx, me, "fast") or 0
        if not best_pace(ctx, me, "fast") or not within(ctx, me, order.target, run + REACH):
            return message("the target is too far to charge")
    return fault(ctx, weapon)


def _too_many(order: Order, weapon: Weapon) -> str | None:
    number = order.get("attacks", 1)
    if not 1 <= number <= 3:
        return message("a round holds from 1 to 3 attacks")
    long_burst = not weapon.melee and fire_mode(Use(weapon, order)) == "long burst"
    if number > 1 and (order.get("mode") == "charge" or order.get("aim") or long_burst):
        return message("a charge, an aimed shot or a long burst is the round's only attack")
    two_pistols = not weapon.melee and order.get("hands") == "two weapons"
    if len(order.others) >= max(number, 1 + two_pistols):
        return message(
            'each target needs an attack of its own: add "attacks 2", or "two weapons" for pistols'
        )
    return None
