"""From a hit to a wound: the damage roll, the location, armour and resistance."""

import re
from typing import Any, NamedTuple

from affray import (
    FATE,
    NOBODY,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    deal,
    hooks,
    joined,
    message,
    total,
)
from affray_polaris.body import BODY, HEAD, severity_of
from affray_polaris.d20 import signed
from affray_polaris.gear import Weapon
from affray_polaris.limbs import shield_of
from affray_polaris.sheet import Character, sheet_of
from affray_polaris.system import Options, plugin
from affray_polaris.weapons import Use
from affray_polaris.wounds import FALLS, minor_damage_limit, take_wound, wounds

# fmt: off
LOCATIONS_HIT       = {1: HEAD, 3: BODY,  9: "right arm", 12: "left arm", 15: "right leg", 18: "left leg"}
LOCATIONS_IN_MELEE  = {1: HEAD, 5: BODY, 11: "right arm", 14: "left arm", 17: "right leg", 19: "left leg"}
CALLED_SHOTS = {BODY: -3, "right leg": -5, "left leg": -5, HEAD: -7, "right arm": -7, "left arm": -7}

# What each kind of ammunition makes of armour, as a fraction.
ARMOUR_AGAINST = {"expanding": (3, 2), "piercing": (2, 3), "sabot": (1, 2), "explosive": (2, 1)}
# fmt: on

SHOCK_ONLY = frozenset(["shock only"])

armour = plugin.rule("armour", "The best armour on the location comes off the damage.", topic="armour")
resistance = plugin.rule("damage_resistance", "FOR + CON gives a figure that is added to damage taken.")
melee_locations = plugin.rule("melee_locations", "Melee has a hit location table of its own.")
called_shots = plugin.rule("called_shots", "A chosen location: body -3, leg -5, head or arm -7.")
shields = plugin.rule("shields", "A shield hinders a melee attacker, and is armour against shots.")
ammunition = plugin.rule("ammunition", "Expanding, piercing, sabot and explosive rounds.")
shock_dice = plugin.rule("shock_dice", "A weapon's shock dice worsen the shock test of a hit to the head.")

HITS = plugin.wording("hits", "{actor} hits {target}.")
LANDS = plugin.wording("lands", "{target} is struck on the {location}.", detail=True, aside="{sum}")
UNHURT = plugin.wording("unhurt", "{target} is not wounded.")


@plugin.value
class Impact(NamedTuple):
    """The `detail` of a Polaris blow."""

    location: str = ""
    """Empty until it is called or rolled."""
    ammunition: str = "standard"
    shock: str = ""
    """The weapon's shock dice."""
    shock_total: int = 0
    """Once armour is past: the damage with those dice added."""
    past_armour: int = 0
    """The damage that `shock_total` was worked out from, before any rule reduced it."""


def damage_modifiers(ctx: Context, use: Use, tags: frozenset[str], **more: Any) -> tuple[Modifier, ...]:
    """Gather what the actor adds to a weapon's dice against the target."""
    return tuple(ctx.modifiers("damage", ctx.actor, ctx.target, tags=tags, about=use, **more))


def _loaded(ctx: Context, weapon: Weapon) -> tuple[str, Impact]:
    """Return the dice that a weapon rolls with its ammunition, and what the blow carries."""
    kind = weapon.ammunition if ctx.uses(ammunition) else "standard"
    dice, shock = weapon.dice, [weapon.shock] if weapon.damage and weapon.shock else []
    if kind == "sabot":
        dice = re.sub(r"(\d+)(?=[dD])", lambda count: str(max(int(count[0]) - 1, 1)), dice, count=1)
    elif kind == "explosive":
        dice, shock = f"{dice}+1d10", [*shock, "1d10"]
    return dice, Impact("", kind, "+".join(shock))


@plugin.step(always=True)
def roll_damage(
    ctx: Context, name: str, tags: frozenset[str], location: str, modifiers: tuple[Modifier, ...]
) -> None:
    """The actor's weapon has hit the target."""
    if not (weapon := sheet_of(ctx.actor).arms.get(name)):
        return
    dice, impact = _loaded(ctx, weapon)
    amount = max(ctx.roll(dice, message("damage"), modifiers), 0)
    if "half damage" in tags:
        amount //= 2
    ctx.say(HITS)
    tags = tags & {"melee", "missile", "area"} | (set() if weapon.damage else SHOCK_ONLY)
    ctx.then(deal(weapon.blow._replace(amount=amount, tags=tags, detail=impact._replace(location=location))))


def hit_location(ctx: Context, tags: frozenset[str]) -> str:
    """Roll where a blow lands."""
    table = LOCATIONS_IN_MELEE if "melee" in tags and ctx.uses(melee_locations) else LOCATIONS_HIT
    return ctx.look_up("d20", message("location"), table)


@wounds.on(hooks.mitigate)
def meet_armour(ctx: Context, blow: Blow) -> Blow:
    impact = blow.detail if isinstance(blow.detail, Impact) else Impact()
    impact = impact._replace(location=impact.location or hit_location(ctx, blow.tags))
    taken_off = ctx.modifiers("damage taken", ctx.target, ctx.actor, tags=blow.tags, about=impact)
    amount, shock_total = max(blow.amount + total(taken_off), 0), 0
    if blow.tags & SHOCK_ONLY:
        amount, shock_total = 0, amount
    elif impact.shock and impact.location == HEAD and ctx.uses(shock_dice) and not _padded(ctx.target):
        shock_total = amount + ctx.roll(impact.shock, message("shock damage"))
    if ctx.narrated:
        ctx.say(LANDS, location=message(impact.location), sum=_working(blow.amount, taken_off))
    if shock_total and amount:
        return blow._replace(
            amount=amount, detail=Impact(impact.location, shock_total=shock_total, past_armour=amount)
        )
    if shock_total:
        # The shock goes on as the amount, so that what reduces a blow reduces it.
        return blow._replace(amount=shock_total, tags=blow.tags | SHOCK_ONLY, detail=Impact(impact.location))
    return blow._replace(amount=amount, detail=Impact(impact.location))


def _working(damage: int, taken_off: list[Modifier]) -> str:
    if not taken_off:
        return message("{damage} damage", damage=damage)
    terms = joined([damage, *map(signed, taken_off)], " ")
    return message("{terms} = {left}", terms=terms, left=max(damage + total(taken_off), 0))


def _padded(who: Combatant) -> bool:
    return any(piece.stops_shock and piece.protection[HEAD] for piece in sheet_of(who).armour)


@armour.modifies("damage taken")
def protected(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet, impact = sheet_of(who), occasion.about
    if "internal" in occasion.tags:
        return None
    protection, reason = sheet.protection[impact.location], message("armour")
    shield = shield_of(ctx, who) if "missile" in occasion.tags and ctx.uses(shields) else None
    if shield and impact.location in shield.covers and shield.protection > protection:
        protection, reason = shield.protection, message("shield")
    times, over = ARMOUR_AGAINST.get(impact.ammunition, (1, 1))
    return armour.modifier(-(protection * times // over), reason) if protection else None


@resistance.modifies("damage taken")
def resisting(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    figure = sheet_of(who).resistance
    return resistance.modifier(figure, message("resistance")) if figure else None


def damage_and_shock(blow: Blow, impact: Impact) -> tuple[int, int]:
    """Return what wounds and what shocks. Shock dice are reduced as much as the damage was."""
    if blow.tags & SHOCK_ONLY:
        return 0, blow.amount
    if impact.past_armour:
        return blow.amount, impact.shock_total * blow.amount // impact.past_armour
    return blow.amount, impact.shock_total if blow.amount else 0


@wounds.on(hooks.damage)
def suffer_blow(ctx: Context, blow: Blow) -> bool:
    impact = blow.detail if isinstance(blow.detail, Impact) else Impact()
    amount, shock_total = damage_and_shock(blow, impact)
    severity, shock = severity_of(amount), severity_of(shock_total)
    if not (severity or shock):
        ctx.say(UNHURT)
        return True
    location = impact.location or hit_location(ctx, blow.tags)
    ctx.then(take_wound(location, severity, shock), actor=ctx.target, target=NOBODY)
    if 0 < minor_damage_limit(ctx, ctx.target) <= amount:
        ctx.then(drop(), actor=ctx.target, target=NOBODY)
    return True


@plugin.step(always=True)
def drop(ctx: Context) -> None:
    if ctx.standing(ctx.actor):
        ctx.set(ctx.actor, FATE, Fate.DOWN)
        ctx.say(FALLS)


@called_shots.modifies("to hit")
def calling(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not isinstance(occasion.about, Use):
        return None
    order = occasion.about.order
    if order.get("spot"):
        return called_shots.modifier(
            ctx.options(Options).small_spot_penalty, message("aiming at a small spot")
        )
    location = order.get("location")
    return (
        called_shots.modifier(
            CALLED_SHOTS[location], message("aiming at the {location}", location=message(location))
        )
        if location
        else None
    )


@shields.modifies("to hit")
def shielded(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    shield = shield_of(ctx, foe) if "melee" in occasion.tags and foe.has(Character) else None
    return shields.modifier(shield.to_hit, shield.label) if shield and ctx.standing(foe) else None


@ammunition.modifies("damage")
def expanding(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    loaded = isinstance(occasion.about, Use) and occasion.about.weapon.ammunition == "expanding"
    return ammunition.modifier(5, message("expanding rounds")) if loaded else None
