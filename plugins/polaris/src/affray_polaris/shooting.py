"""Shooting: range, size, movement, cover, light, aim and bursts."""

from affray import Combatant, Context, Modifier, Occasion, message, table_row, within
from affray_polaris.gear import Weapon
from affray_polaris.labels import labels
from affray_polaris.melee import POOR_LIGHT, blind
from affray_polaris.preparations import fire_mode
from affray_polaris.sheet import Character, sheet_of
from affray_polaris.state import PACE, needs_disabled_rule
from affray_polaris.system import Options, plugin
from affray_polaris.weapons import BULLETS, Use, fault, unsupported

# fmt: off
RANGES        = {"point blank": 5, "short range": 0, "medium range": -5, "long range": -10, "extreme range": -15}
SIZES_IN_CM   = {30: -10, 50: -5, 100: -3, 150: 0, 300: 3, 500: 5, 700: 10, 1000: 15}
MOVING_TARGET = {"medium": -3, "fast": -5, "maximum": -7}
# fmt: on
BANDS = labels(RANGES)
MOST_AIM = 5

ranges = plugin.rule("ranges", "From +5 at point blank to -15 at extreme range.")
targets = plugin.rule("targets", "A target's size, pace and cover, and the light, bear on a shot.")
aiming = plugin.rule("aimed_shots", "+1 to hit for each 2 initiative given up, to +5.", ordering=True)
bursts = plugin.rule("bursts", "Rapid shots, and short and long bursts, trade bullets for chance or damage.")
two_pistols = plugin.rule("two_pistols", "Two pistols give +3, or +5 in a long burst, or take two targets.")
into_water = plugin.rule("firing_into_water", "-1 to hit and -2 damage for each 5 cm of water.")

HALF_COVER = plugin.condition("half cover")
GOOD_COVER = plugin.condition("three-quarter cover")


def _shot(occasion: Occasion) -> Use | None:
    use = occasion.about
    return use if isinstance(use, Use) and use.weapon.ranges and not use.weapon.grenade else None


def bullets(use: Use) -> int:
    """Return how many bullets one attack fires from each gun."""
    return int(use.order.get("bullets", 2 if use.order.get("fire") == "rapid" else BULLETS[fire_mode(use)]))


def cannot_fire(ctx: Context, use: Use) -> str | None:
    """Say what is wrong with the way that the actor means to shoot, or return None."""
    (weapon, order), mode, number = use, fire_mode(use), bullets(use)
    if mode not in weapon.modes:
        return message("the {weapon} has no {mode} mode", weapon=weapon.label, mode=message(mode))
    if mode == "single" and not 1 <= number <= 10:
        return message("rapid single shots are from 1 to 10 bullets")
    if mode == "burst" and number != 3:
        return message("a short burst is 3 bullets")
    if mode == "long burst" and number not in (5, 10, 15, 20):
        return message("a long burst is 5, 10, 15 or 20 bullets")
    if order.get("effect") and not (mode == "burst" or (mode == "single" and number >= 7)):
        return message("only a short burst, or 7 rapid shots or more, can be fired for damage")
    if order.get("aim") is not None:
        if not 1 <= order.get("aim") <= MOST_AIM:
            return message("aim is from 1 to {most}", most=MOST_AIM)
        if number > 1 or order.get("pace") or order.get("step"):
            return message("an aimed shot is one bullet, fired standing still")
    if order.get("hands") == "two weapons" and weapon.skill != "handguns":
        return message("only pistols are fired two at a time")
    if not within(ctx, ctx.actor, order.target, weapon.ranges[-1]):
        return message(
            "the target is beyond the {weapon}'s range of {metres:g} m",
            weapon=weapon.label,
            metres=weapon.ranges[-1],
        )
    return (
        fault(ctx, weapon, number)
        or needs_disabled_rule(ctx, order, aiming, "aim")
        or needs_disabled_rule(ctx, order, bursts, "fire", "bullets")
        or needs_disabled_rule(ctx, order, two_pistols, "hands")
        or needs_disabled_rule(ctx, order, into_water, "water")
    )


@ranges.modifies("to hit")
def at_range(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (use := _shot(occasion)):
        return None
    limits = zip(BANDS, use.weapon.ranges, strict=True)
    band = next((band for band, limit in limits if within(ctx, who, occasion.other, limit)), BANDS[-1])
    return ranges.modifier(RANGES[band], band) if RANGES[band] else None


@targets.modifies("to hit")
def hard_to_hit(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if not _shot(occasion):
        return None
    foe, light = occasion.other, POOR_LIGHT.get(ctx.options(Options).light, 0)
    found = [(-15, message("firing blind")) if blind(ctx, who) else (light, message("darkness"))]
    if foe.has(Character) and "area" not in occasion.tags:
        found.append((table_row(SIZES_IN_CM, round(sheet_of(foe).size * 100)), message("size")))
        if (pace := ctx.get(foe, PACE)) in MOVING_TARGET:
            found.append((MOVING_TARGET[pace], message("target at {pace} pace", pace=message(pace))))
        found.append(
            (-5 if ctx.has(foe, GOOD_COVER) else -3 if ctx.has(foe, HALF_COVER) else 0, message("cover"))
        )
    return [targets.modifier(value, reason) for value, reason in found if value]


@aiming.modifies("to hit", "initiative")
def taking_aim(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not ((use := _shot(occasion)) and (aim := use.order.get("aim"))):
        return None
    return aiming.modifier(aim if occasion.purpose == "to hit" else -2 * aim, message("aiming"))


def _close(ctx: Context, who: Combatant, foe: Combatant, weapon: Weapon) -> bool:
    return within(ctx, who, foe, weapon.ranges[1])


@bursts.modifies("to hit", "damage")
def weight_of_fire(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (use := _shot(occasion)) or (number := bullets(use)) == 1 or "area" in occasion.tags:
        return None
    mode, close = fire_mode(use), _close(ctx, who, occasion.other, use.weapon)
    for_damage = close and bool(use.order.get("effect"))
    if mode == "long burst":
        to_hit, damage = 2 * (number // 5), 2 * (number // 5) * close
    elif mode == "burst":
        to_hit, damage = (0, 5) if for_damage else (3, 0)
    else:
        steps = (number >= 7) + (number >= 10)
        to_hit, damage = min(number - 1, 3) + steps * (not for_damage), 3 * steps * for_damage
    value = to_hit if occasion.purpose == "to hit" else damage
    return bursts.modifier(value, message("for {number} bullets", number=number)) if value else None


@bursts.modifies("to hit")
def limited_by_automatic_fire(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (use := _shot(occasion)) or fire_mode(use) == "single":
        return None
    levels = sheet_of(who).levels
    skill = levels[use.weapon.skill].level // (2 if unsupported(ctx, use.weapon) else 1)
    excess = skill - levels["automatic_fire"].level
    return bursts.modifier(-excess, message("limited by automatic fire")) if excess > 0 else None


@two_pistols.modifies("to hit")
def in_both_hands(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (use := _shot(occasion)):
        return None
    if "off hand" in occasion.tags:
        return two_pistols.modifier(-5, message("off hand"))
    if "two weapons" in occasion.tags:
        return two_pistols.modifier(5 if fire_mode(use) == "long burst" else 3, message("two pistols"))
    return None


@into_water.modifies("to hit", "damage")
def through_water(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (use := _shot(occasion)) or use.weapon.skill == "underwater":
        return None
    layers = use.order.get("water", 0) // 5
    return (
        into_water.modifier(-layers * (1 if occasion.purpose == "to hit" else 2), message("water"))
        if layers
        else None
    )
