"""Attacks on a place rather than a person: suppressive fire and grenades."""

from typing import NamedTuple

from affray import (
    ALOFT,
    POSITION,
    Blow,
    Call,
    Combatant,
    Context,
    Crowd,
    Modifier,
    Moment,
    Order,
    deal,
    message,
    within,
)
from affray_polaris import shooting
from affray_polaris.attacks import weapon_for
from affray_polaris.catastrophes import risk_catastrophe
from affray_polaris.d20 import attempt, luck_level, roll_under
from affray_polaris.damage import damage_modifiers, roll_damage
from affray_polaris.gear import Weapon
from affray_polaris.initiative import weapon_used
from affray_polaris.melee import submerged
from affray_polaris.movement import PACE_WORDS, advance, too_fast
from affray_polaris.overexertion import fight_on_old_wounds
from affray_polaris.preparations import WORDS, prepare
from affray_polaris.sheet import sheet_of
from affray_polaris.state import STUNNED, alive_on_the_field
from affray_polaris.system import plugin
from affray_polaris.weapons import Use, fault, gun_names, spend

AREA = frozenset(["area"])
FRAGMENT = Blow(0, kinds=frozenset(["piercing"]), source="weapon")
ZONE = 3
OPTIONS = WORDS | {"pace": PACE_WORDS}


class Ring(NamedTuple):
    """One ring of a blast."""

    diameter: float
    dice: str
    luck: int | None = None
    """The modifier of the Luck test that avoids it, if one can."""


BLAST = (Ring(1.99, "+1d10"), Ring(5, ""), Ring(10, "-1d10"), Ring(20, "-2d10", 0), Ring(30, "-3d10", 5))

suppression = plugin.rule("suppression", "Those in a zone under fire test Luck, or are hit.")
grenades = plugin.rule("grenades", "A grenade is thrown with COO, and explodes in the next round.")

SWEEPS = plugin.wording(
    "sweeps", "{actor} sweeps {width} m around {target} with the {weapon}.", public="width"
)
WIDE = plugin.wording("goes_wide", "The fire goes wide.")
ESCAPES = plugin.wording("escapes", "{target} escapes harm.", several="{target} escape harm.")
THROWS = plugin.wording(
    "throws", "{actor} throws a {weapon} at {target}, and it lands true.", public="metres"
)
FALLS_SHORT = THROWS._replace(
    template=message("{actor} throws a {weapon} at {target}, and it lands {metres} m short.")
)
FALLS_LONG = THROWS._replace(
    template=message("{actor} throws a {weapon} at {target}, and it lands {metres} m long.")
)
EXPLODES = plugin.wording("explodes", "{actor}'s {weapon} explodes.")
BLASTED = plugin.wording("blasted", "{target} is caught in the blast.")


def _level_with_target(ctx: Context) -> Crowd:
    """Return all who are on the ground, standing or fallen or, if the target is in the air, all who are too."""
    everyone = ctx.everyone().and_fallen()
    return everyone.having(ALOFT) if ctx.has(ctx.target, ALOFT) else everyone.lacking(ALOFT)


def _move_first(ctx: Context, order: Order) -> list[str]:
    """Move the actor at the order's pace, if it has one, and return the tags of the test that follows."""
    if pace := order.get("pace"):
        advance(ctx, pace)
    return ["area", *filter(None, [pace and "precision", order.get("hands"), order.get("haste")])]


def _escapes(ctx: Context, modifier: Modifier) -> bool:
    given = [modifier] if modifier.value else []
    if escaped := roll_under(ctx, ctx.target, "luck", luck_level(ctx, ctx.target), given):
        ctx.say(ESCAPES)
    return bool(escaped)


@suppression.action(
    "suppress",
    any_game=True,
    options=OPTIONS | {"weapon": gun_names, "bullets": int, "widen": int, "hands": ["two weapons"]},
)
def suppress(ctx: Context, order: Order) -> None:
    """Sweep 3 m around a foe. Each 5 bullets after the first 5 give +2 or, with `widen`, 3 m more."""
    me, use = ctx.actor, Use(weapon_for(ctx, order), order)
    weapon, wider = use.weapon, order.get("widen", 0)
    prepare(ctx, order, weapon)
    spend(ctx, weapon, shooting.bullets(use))
    denser = shooting.bullets(use) // 5 - 1 - wider
    given = [suppression.modifier(2 * denser, message("denser fire"))] if denser else []
    tags = frozenset(["missile", *_move_first(ctx, order)])
    result = attempt(
        ctx, me, "to hit", sheet_of(me).levels[weapon.skill], order.target, tags=tags, about=use, given=given
    )
    width = ZONE * (1 + wider)
    ctx.say(SWEEPS, width=width, weapon=weapon.label)
    if result:
        hit = roll_damage(weapon.name, tags, "", damage_modifiers(ctx, use, tags, after=result.check))
        _level_with_target(ctx).within(width / 2, order.target).without(me).each_target(
            under_fire(result.modifier, hit)
        )
    else:
        ctx.say(WIDE)
    risk_catastrophe(ctx, result, me, order.target, weapon.name)
    fight_on_old_wounds(ctx)


@plugin.step()
def under_fire(ctx: Context, modifier: int, hit: Call) -> None:
    success = suppression.modifier(-modifier, message("the shooter's success"), secret=True)
    if alive_on_the_field(ctx, ctx.target) and not _escapes(ctx, success):
        ctx.then(hit)


@suppress.refuses
def cannot_suppress(ctx: Context, order: Order) -> str | None:
    use = Use(weapon_for(ctx, order), order)
    if ctx.has(ctx.actor, STUNNED):
        return message("the stunned cannot attack")
    if use.weapon.melee:
        return message("that needs a gun")
    if order.get("widen", 0) > max(shooting.bullets(use) // 5 - 1, 0):
        return message("each widening takes 5 bullets beyond the first 5")
    return shooting.cannot_fire(ctx, use)


@suppression.on(weapon_used)
def to_suppress_with(ctx: Context, order: Order) -> Use | None:
    return Use(weapon_for(ctx, order), order) if order.action == "suppress" and order.target else None


def _grenades_of(who: Combatant) -> list[str]:
    return [weapon.label for weapon in sheet_of(who).weapons if weapon.grenade]


def _grenade(ctx: Context, order: Order) -> Weapon | None:
    meant = [
        sheet_of(ctx.actor).arms[name]
        for name in _grenades_of(ctx.actor)
        if order.get("weapon", name) == name
    ]
    return next((weapon for weapon in meant if not fault(ctx, weapon)), None)


@grenades.action("throw", options=OPTIONS | {"weapon": _grenades_of}, once=True, any_game=True)
def throw(ctx: Context, order: Order) -> None:
    """Throw a grenade at where a foe stands. It explodes at the end of the next round."""
    me, weapon = ctx.actor, _grenade(ctx, order)
    assert weapon
    prepare(ctx, order)
    spend(ctx, weapon, 1)
    tags = frozenset(_move_first(ctx, order))
    result = attempt(ctx, me, "to hit", sheet_of(me).levels["COO"], order.target, tags=tags)
    off = 0 if result else -result.modifier
    short = off > 0 and ctx.look_up("d2", message("scatter"), {1: True, 2: False})
    onwards = 1 if ctx.exceeds((order.target, POSITION), (me, POSITION), 0) else -1
    spot = ctx.get(order.target, POSITION) + 100 * off * (-onwards if short else onwards)
    ctx.say(FALLS_SHORT if short else FALLS_LONG if off else THROWS, weapon=weapon.label, metres=off)
    ctx.later(explode(weapon.label, weapon.dice, spot), Moment.END, rounds=1)
    fight_on_old_wounds(ctx)


@suppress.refuses
@throw.refuses
def sprinting(ctx: Context, order: Order) -> str | None:
    return too_fast("precision", order.get("pace"))


@throw.refuses
def cannot_throw(ctx: Context, order: Order) -> str | None:
    if ctx.has(ctx.actor, STUNNED):
        return message("the stunned cannot attack")
    if submerged(ctx):
        return message("nothing can be thrown underwater")
    if not (weapon := _grenade(ctx, order)):
        return message("there is no grenade to throw")
    if weapon.ranges and not within(ctx, ctx.actor, order.target, weapon.ranges[-1]):
        return message("the target is beyond a throw of {metres:g} m", metres=weapon.ranges[-1])
    return None


@plugin.step(always=True, label="{actor}'s {0} explodes")
def explode(ctx: Context, name: str, dice: str, spot: int) -> None:
    if not ctx.target:  # Thrown in a campaign's last fight.
        return
    ctx.say(EXPLODES, weapon=message(name))
    ctx.then(blast(dice, spot, 0, name))
    # On one axis a whole melee shares a spot, so only the one aimed at can be right on the grenade.
    _level_with_target(ctx).without(ctx.target).each_target(blast(dice, spot, 1, name))


@plugin.step(always=True)
def blast(ctx: Context, dice: str, spot: int, innermost: int, name: str = "") -> None:
    diameter = 2 * abs(ctx.get(ctx.target, POSITION) - spot) / 100
    ring = next((ring for ring in BLAST[innermost:] if diameter <= ring.diameter), None)
    if not ring or not alive_on_the_field(ctx, ctx.target):
        return
    if ring.luck is None or not _escapes(ctx, grenades.modifier(ring.luck, message("edge of the blast"))):
        locations = ctx.roll("1d3", message("locations")) if ring is BLAST[0] else 1
        ctx.say(BLASTED)
        for _ in range(locations):
            ctx.then(fragment(dice + ring.dice, name))


@plugin.step(always=True)
def fragment(ctx: Context, dice: str, name: str = "") -> None:
    grenade = sheet_of(ctx.actor).arms.get(name)
    blow = grenade.blow if grenade else FRAGMENT
    ctx.then(deal(blow._replace(amount=max(ctx.roll(dice, message("damage")), 0), tags=AREA)))
