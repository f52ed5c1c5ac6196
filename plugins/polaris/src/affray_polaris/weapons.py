"""Which weapon is in hand, whether it works, and what it asks of its user."""

from typing import NamedTuple

from affray import (
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    Track,
    has_room,
    hooks,
    inflict,
    message,
    out_of_reach_above,
    within,
)
from affray_polaris.d20 import attempt
from affray_polaris.gear import Weapon
from affray_polaris.limbs import can_hold
from affray_polaris.sheet import BARE_HANDS, MAX_WEAPONS, sheet_of
from affray_polaris.state import BUSY
from affray_polaris.system import plugin

UNJAMMING_ROUNDS = 3
BULLETS = {"single": 1, "burst": 3, "long burst": 5}

handling = plugin.rule("handling", "Guns run dry and jam, and are reloaded and cleared.", essential=True)
strength = plugin.rule("minimum_strength", "-1 to hit for each point of FOR that a weapon's user lacks.")
tripods = plugin.rule("tripods", "A heavy weapon off its mount: FOR +3 needed, initiative -2, skill halved.")

DRAWN = plugin.track("drawn", "")
"""The weapon in hand, if it is not the first on the sheet."""
DROPPED = plugin.condition("disarmed")
JAMMED: Track[frozenset[str]] = plugin.track("jammed", frozenset(), lasting=True)
RUINED: Track[frozenset[str]] = plugin.track("ruined", frozenset(), lasting=True)
FIRED = [plugin.track(f"fired_{number + 1}", 0, lasting=True) for number in range(MAX_WEAPONS)]
"""Bullets gone from each weapon, in the sheet's order."""
GUNS_FAIL = plugin.condition("guns failing")
GUNS_DEAD = plugin.condition("guns dead")

RELOADS = plugin.wording(
    "reloads", "{actor} reloads the {weapon}.", several="{actor} each reload the {weapon}."
)
UNJAMS = plugin.wording("unjams", "{actor} starts to clear the {weapon}.")
CLEARED = plugin.wording("cleared", "{actor} gets the {weapon} working.")
STILL_JAMMED = plugin.wording("still_jammed", "{actor} fails to get the {weapon} working.")


class Use(NamedTuple):
    """A weapon, and the order under which it is used. It is the `about` of an attack's modifiers."""

    weapon: Weapon
    order: Order


def weapon_names(who: Combatant) -> dict[str, str]:
    """Return the words for somebody's weapons."""
    return {message("unarmed"): message(BARE_HANDS)} | {
        each.label: each.label for each in sheet_of(who).arms.values()
    }


def drawn(ctx: Context, who: Combatant) -> Weapon:
    """Return the weapon that somebody last took in hand."""
    arms = sheet_of(who).arms
    return arms.get(ctx.get(who, DRAWN)) or next(iter(arms.values()))


def in_hand(ctx: Context, who: Combatant) -> Weapon:
    """Return what somebody has to fight with at this instant."""
    if ctx.has(who, DROPPED) or not can_hold(ctx, who, weapon := drawn(ctx, who)):
        return sheet_of(who).arms[BARE_HANDS]
    return weapon


def ruin(ctx: Context, who: Combatant, weapon: Weapon) -> None:
    """Put a weapon out of use for good."""
    ctx.set(who, RUINED, ctx.get(who, RUINED) | {weapon.name})
    ctx.set(who, DRAWN, BARE_HANDS)


def fired(who: Combatant, weapon: Weapon) -> Track[int]:
    """Return the track that counts a weapon's spent bullets."""
    return FIRED[list(sheet_of(who).arms).index(weapon.name)]


def spend(ctx: Context, weapon: Weapon, bullets: int) -> None:
    """Take bullets from one of the actor's weapons, if the sheet counts them."""
    if weapon.ammo:
        ctx.add(ctx.actor, fired(ctx.actor, weapon), bullets)


@handling.on(hooks.uses_left)
def bullets_left(ctx: Context, who: Combatant) -> list[tuple[str, int, int]]:
    return [
        (each.label, max(each.ammo - ctx.get(who, fired(who, each)), 0), each.ammo)
        for each in sheet_of(who).arms.values()
        if each.ammo
    ]


def jammed(ctx: Context, weapon: Weapon) -> bool:
    """Tell whether one of the actor's guns needs clearing."""
    return weapon.gun and (weapon.name in ctx.get(ctx.actor, JAMMED) or ctx.has(ctx.actor, GUNS_DEAD))


def fault(ctx: Context, weapon: Weapon, bullets: int = 0) -> str | None:
    """Say why the actor cannot use a weapon, or return None. A gun needs enough for its first mode."""
    me, bullets = ctx.actor, bullets or BULLETS[weapon.modes[0]]
    if weapon.name in ctx.get(me, RUINED):
        return message("the {weapon} is ruined", weapon=weapon.label)
    if not can_hold(ctx, me, weapon):
        return message("the {weapon} takes {hands:hand|hands}", weapon=weapon.label, hands=weapon.hands)
    if jammed(ctx, weapon) or (weapon.gun and ctx.has(me, GUNS_FAIL)):
        return message("the {weapon} is jammed", weapon=weapon.label)
    if weapon.ammo and ctx.has(me, fired(me, weapon), weapon.ammo - bullets + 1):
        if weapon.grenade:
            return message("there is no {weapon} left", weapon=weapon.label)
        if bullets == 1:
            return message("the {weapon} is empty", weapon=weapon.label)
        return message(
            "the {weapon} holds fewer than {bullets} bullets", weapon=weapon.label, bullets=bullets
        )
    return None


def guns_of(who: Combatant) -> list[Weapon]:
    """Return the weapons that somebody can shoot with."""
    return [weapon for weapon in sheet_of(who).weapons if weapon.ranges and not weapon.grenade]


def best_melee_weapon(ctx: Context) -> Weapon:
    """Return the actor's first melee weapon that works, or bare hands."""
    arms = sheet_of(ctx.actor).arms
    return next((each for each in arms.values() if each.melee and not fault(ctx, each)), arms[BARE_HANDS])


def _at_close_quarters(ctx: Context, foe: Combatant) -> bool:
    me = ctx.actor
    return within(ctx, me, foe) and not out_of_reach_above(ctx, foe, me) and has_room(ctx, me, foe)


def best_weapon(ctx: Context, foe: Combatant) -> Weapon:
    """Return a blade for a foe whom it can get at, else a gun that reaches, else whatever there is."""
    by_hand = best_melee_weapon(ctx)
    for gun in guns_of(ctx.actor):
        if by_hand.name != BARE_HANDS and _at_close_quarters(ctx, foe):
            break
        if not fault(ctx, gun) and within(ctx, ctx.actor, foe, gun.ranges[-1]):
            return gun
    return by_hand


def unsupported(ctx: Context, weapon: Weapon) -> bool:
    """Tell whether a weapon lacks the tripod or harness that it needs."""
    return weapon.tripod and not weapon.mounted and ctx.uses(tripods)


@strength.modifies("to hit")
def too_weak(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not isinstance(occasion.about, Use):
        return None
    weapon = occasion.about.weapon
    lacking = weapon.min_for + 3 * unsupported(ctx, weapon) - sheet_of(who).attributes.FOR
    return (
        strength.modifier(-lacking, message("too weak for the {weapon}", weapon=weapon.label))
        if lacking > 0
        else None
    )


@tripods.modifies("to hit", "initiative")
def off_its_mount(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not isinstance(occasion.about, Use) or not unsupported(ctx, occasion.about.weapon):
        return None
    if occasion.purpose == "initiative":
        return tripods.modifier(-2, message("no tripod"))
    level = max(sheet_of(who).levels[occasion.about.weapon.skill].level, 0)
    return tripods.modifier(level // 2 - level, message("no tripod: skill halved"))


def gun_names(who: Combatant) -> list[str]:
    """Return the words for somebody's guns."""
    return [gun.label for gun in guns_of(who)]


def _meant(ctx: Context, order: Order) -> list[Weapon]:
    return [gun for gun in guns_of(ctx.actor) if order.get("weapon", gun.name) == gun.name]


def _to_reload(ctx: Context, order: Order) -> list[Weapon]:
    return [gun for gun in _meant(ctx, order) if ctx.has(ctx.actor, fired(ctx.actor, gun))]


def _to_clear(ctx: Context, order: Order) -> list[Weapon]:
    return [gun for gun in _meant(ctx, order) if jammed(ctx, gun)]


@handling.action("reload", aim="nobody", aliases=["recharger"], options={"weapon": gun_names}, once=True)
def reload(ctx: Context, order: Order) -> None:
    """Spend the round filling a weapon."""
    gun = _to_reload(ctx, order)[0]
    ctx.set(ctx.actor, fired(ctx.actor, gun), 0)
    ctx.say(RELOADS, weapon=gun.label)


@reload.refuses
def already_full(ctx: Context, order: Order) -> str | None:
    return None if _to_reload(ctx, order) else message("there is nothing to reload")


@handling.action("unjam", aim="nobody", options={"weapon": gun_names}, once=True)
def unjam(ctx: Context, order: Order) -> None:
    """Spend three rounds on a jammed gun, and then test its skill."""
    gun = _to_clear(ctx, order)[0]
    inflict(ctx, ctx.actor, BUSY, UNJAMMING_ROUNDS - 1)
    ctx.later(clear_jam(gun.label), Moment.END, rounds=UNJAMMING_ROUNDS - 1)
    ctx.say(UNJAMS, weapon=gun.label)


@unjam.refuses
def not_jammed(ctx: Context, order: Order) -> str | None:
    return None if _to_clear(ctx, order) else message("no gun is jammed")


@plugin.step(always=True, label="{actor} clears the {0}")
def clear_jam(ctx: Context, name: str) -> None:
    me, sheet = ctx.actor, sheet_of(ctx.actor)
    if not ctx.standing(me) or name not in sheet.arms:
        return
    # What a Polaris incident has stopped takes wits, not drill.
    skill = "INT" if ctx.has(me, GUNS_DEAD) else sheet.arms[name].skill
    if cleared := attempt(ctx, me, "test", sheet.levels[skill]):
        ctx.set(me, JAMMED, ctx.get(me, JAMMED) - {name})
        ctx.set(me, GUNS_DEAD, 0)
    ctx.say(CLEARED if cleared else STILL_JAMMED, weapon=message(name))
