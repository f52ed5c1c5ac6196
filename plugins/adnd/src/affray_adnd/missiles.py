"""Shooting and throwing."""

from affray import (
    Attack,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    carry_out,
    engaged,
    lift,
    message,
    refused,
    within,
)
from affray_adnd import seams
from affray_adnd.defence import wield
from affray_adnd.game import plugin
from affray_adnd.gear import Weapon
from affray_adnd.items.names import missile_item_names
from affray_adnd.labels import label
from affray_adnd.movement import range_in_metres
from affray_adnd.routines import attacks_this_round, queue_attacks
from affray_adnd.sheet import AdndSheet

MISSILE = frozenset(["missile"])
RANGE_PENALTIES = {"short": 0, "medium": -2, "long": -5}
_RANGES = {"medium": message("medium range"), "long": message("long range")}

UNLOADED = plugin.condition("unloaded")
LOADS = plugin.wording("loads", "{actor} readies the {weapon}.", several="{actor} ready the {weapon}.")

missiles = plugin.rule(
    "missiles", "Anybody who is not in a melee may shoot or throw, out to long range.", topic="shooting"
)
rate_of_fire = plugin.rule(
    "rate_of_fire",
    "A bow shoots twice a round, darts three times, and a heavy crossbow every other round.",
    topic="rate of fire",
)
ranges = plugin.rule("range", "Medium range is at -2 to hit, and long range at -5.", topic="range")


def range_band(ctx: Context, who: Combatant, target: Combatant, weapon: Weapon) -> str | None:
    """Return "short", "medium" or "long", or None if the target is out of range."""
    for band, inches in zip(RANGE_PENALTIES, weapon.ranges, strict=False):
        if within(ctx, who, target, range_in_metres(ctx, inches)):
            return band
    return None


def missile_for(ctx: Context, order: Order) -> Weapon | None:
    """Return the missile weapon that an order names, or else the actor's first that has the range."""
    sheet = ctx.actor.sheet(AdndSheet)
    if name := order.get("weapon"):
        return next((each for each in sheet.missiles if each.name == name), None)
    ready = [each for each in sheet.missiles if not seams.cannot_shoot(ctx, each, order.get("item", ""))]
    reaching = (each for each in ready if range_band(ctx, ctx.actor, order.target, each))
    return next(reaching, next(iter(ready or sheet.missiles), None))


def why_not_shoot(ctx: Context, order: Order) -> str | None:
    """Say why the actor cannot shoot as ordered."""
    if (weapon := missile_for(ctx, order)) is None:
        return message("there is no such missile weapon on the sheet")
    if reason := seams.cannot_shoot(ctx, weapon, order.get("item", "")):
        return reason
    if not range_band(ctx, ctx.actor, order.target, weapon):
        return message(
            "the {weapon} carries only {reach:.0f} m",
            weapon=label(weapon.name),
            reach=range_in_metres(ctx, weapon.ranges[-1]),
        )
    return message("there is no shooting from within a melee") if engaged(ctx, ctx.actor) else None


def volley(ctx: Context, weapon: Weapon, tags: frozenset[str] = MISSILE) -> None:
    """Have the actor make all of this round's shots at the target."""
    wield(ctx, weapon)
    tags |= {"missile", "launched" if weapon.launched else "thrown"}
    shots = seams.rate_of_fire(ctx, weapon, tags)
    attacks = [Attack(weapon.name, tags)] * (1 if shots is None else shots)
    seams.more_attacks(ctx, weapon, attacks)
    if not attacks:
        ctx.say(LOADS, weapon=label(weapon.name))
    queue_attacks(ctx, attacks)


def missile_names(who: Combatant) -> list[str]:
    """Return the names of what somebody can shoot or throw."""
    return [label(weapon.name) for weapon in who.sheet(AdndSheet).missiles]


@missiles.action(
    "shoot",
    aliases=["throw", "fire"],
    options={"weapon": missile_names, "item": missile_item_names},
    any_game=True,
)
def shoot(ctx: Context, order: Order) -> None:
    """Shoot or throw at a foe."""
    if flask := _as_a_flask(ctx, order):
        carry_out(ctx, flask)
    elif weapon := missile_for(ctx, order):
        volley(ctx, weapon)


@shoot.refuses
def cannot_shoot(ctx: Context, order: Order) -> str | None:
    flask = _as_a_flask(ctx, order)
    return refused(ctx, flask) if flask else why_not_shoot(ctx, order)


def _as_a_flask(ctx: Context, order: Order) -> Order | None:
    """Return the order to use a flask, if that is what an order to throw names."""
    name = order.get("item")
    return (
        Order.to("use", order.target, item=name) if name in ctx.actor.sheet(AdndSheet).item_powers else None
    )


def shots_at(ctx: Context, rate: float) -> int:
    """Return the actor's shots this round at some rate. Under one a round, they shoot and load by turns."""
    if rate >= 1:
        return attacks_this_round(ctx, rate)
    if ctx.has(ctx.actor, UNLOADED):
        lift(ctx, ctx.actor, UNLOADED)
        return 0
    ctx.add(ctx.actor, UNLOADED, 1)
    return 1


@rate_of_fire.on(seams.rate_of_fire)
def weapons_rate(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> int:
    return shots_at(ctx, seams.missile_rate(ctx, weapon, tags) or weapon.shots)


@ranges.modifies("to hit")
def range_penalty(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "missile" not in occasion.tags or not (occasion.about and occasion.about.ranges):
        return None
    band = range_band(ctx, who, occasion.other, occasion.about) or "long"
    return ranges.modifier(RANGE_PENALTIES[band], _RANGES[band], "range") if band != "short" else None
