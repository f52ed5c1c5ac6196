"""With no order, a combatant uses what they are trained in. The rest is left to the base game."""

from affray import (
    ENGAGES,
    NOBODY,
    REAR,
    Context,
    Order,
    choose_foe,
    engaged,
    first_allowed,
    has_room,
    hooks,
    within,
)
from affray_adnd import FIST, HP, MAX_HP, PRONE, AdndSheet, can_harm, open_hand
from affray_derenworld.ambush import is_waiting
from affray_derenworld.charge import PAST_THE_LINE
from affray_derenworld.game import plugin
from affray_derenworld.grapple import HOLDS, has_lock, pinned
from affray_derenworld.hands import DISARMED
from affray_derenworld.martial_arts import armour_stops_blows, art_of
from affray_derenworld.part import Part
from affray_derenworld.styles import has_style
from affray_derenworld.thieves import kind_of

tactics = plugin.rule(
    "tactics",
    "With no order, archers shoot, martial artists box, thieves stalk and evade, and the held struggle.",
)


@tactics.on(hooks.tactic)
def by_training(ctx: Context) -> Order | None:
    me = ctx.actor
    if pinned(ctx, me):
        return first_allowed(ctx, Order("break free"))
    if ctx.has(me, PRONE):
        return None
    order = _carry_on(ctx) or _as_an_archer(ctx) or _as_a_martial_artist(ctx) or _as_a_thief(ctx)
    return None if order and _is_futile(ctx, order) else order


def _is_futile(ctx: Context, order: Order) -> bool:
    """The base game knows what to do about a foe whom the weapon cannot harm or reach."""
    me, foe, sheet = ctx.actor, order.target, ctx.actor.sheet(AdndSheet)
    if not foe or order.action == "grapple":
        return False
    usual = FIST if order.action in ("punch", "kick") else (sheet.routine or (FIST,))[0]
    weapon = sheet.arms.get(order.get("weapon", ""), usual)
    return not can_harm(ctx, weapon, foe) or (
        order.action not in ("shoot", "aim") and not has_room(ctx, me, foe)
    )


def _carry_on(ctx: Context) -> Order | None:
    me = ctx.actor
    if is_waiting(ctx, me):
        return first_allowed(ctx, Order("ambush"))
    # A lock is worth keeping while a friend is left to make use of it.
    if (victim := ctx.get(me, HOLDS)) and has_lock(ctx, me, victim) and ctx.allies().without(me):
        return first_allowed(ctx, Order("grapple", victim))
    if ctx.has(me, DISARMED) and not engaged(ctx, me):
        return first_allowed(ctx, Order("rearm"))
    if ctx.has(me, PAST_THE_LINE) and (foe := ctx.get(me, ENGAGES)):
        return first_allowed(ctx, Order("attack", foe))
    return None


def _as_an_archer(ctx: Context) -> Order | None:
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if not has_style(ctx, me, "archery") or sheet.spells or not sheet.missiles or engaged(ctx, me):
        return None
    names = sorted((each.name for each in sheet.missiles), key=lambda name: name != me.sheet(Part).favourite)
    foe = choose_foe(ctx)
    return first_allowed(
        ctx, *(Order.to(way, foe, weapon=name) for way in ("shoot", "aim") for name in names)
    )


def _better_bare_handed(ctx: Context) -> str | None:
    """Return "monk" for one whose open hand outdoes their weapon."""
    sheet, row = ctx.actor.sheet(AdndSheet), open_hand(ctx, ctx.actor)
    if not row:
        return None
    bare = (row.attacks + bool(row.another_on) / 2) * FIST._replace(damage=row.damage).mean
    return "monk" if bare > sheet.mean_damage + sheet.monk_level // 2 else None


def _as_a_martial_artist(ctx: Context) -> Order | None:
    me, art = ctx.actor, art_of(ctx, ctx.actor) or _better_bare_handed(ctx)
    if not art or me.sheet(Part).mastery or me.sheet(AdndSheet).spells or ctx.get(me, REAR):
        return None
    foe = choose_foe(ctx)
    if not foe or not within(ctx, me, foe) or (art != "monk" and armour_stops_blows(me, foe)):
        return None
    return first_allowed(ctx, Order("kick" if art == "kicker" else "punch", foe))


def _as_a_thief(ctx: Context) -> Order | None:
    """While a friend holds the front, stalk; in a melee and badly hurt, evade."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if len(sheet.classes) != 1 or sheet.thief_level < 1 or sheet.spells:
        return None
    if not ctx.allies().without(me).where(REAR, False).unless(ENGAGES, NOBODY):
        return None
    if not engaged(ctx, me):
        return first_allowed(ctx, Order("stalk", choose_foe(ctx)))
    if kind_of(me) == "adventurer" and not ctx.has(me, HP, ctx.get(me, MAX_HP) // 4 + 1):
        return first_allowed(ctx, Order("evade"))
    return None
