"""Flying, and the room that a body takes on the ground."""

from affray import (
    ALOFT,
    Blow,
    Body,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    come_down,
    hooks,
    message,
    take_off,
    within,
)
from affray_adnd import seams
from affray_adnd.enchantments import FLYING, LEVITATING
from affray_adnd.game import HELPLESS, first_condition, plugin
from affray_adnd.movement import advance
from affray_adnd.sheet import AdndSheet

BY_MAGIC = {FLYING: 12, LEVITATING: 0}
"""The flying move that a spell gives, in inches."""

BORNE_BY_MAGIC = plugin.track("borne_by_magic", 0)

flight = plugin.rule(
    "flight",
    "A flier in the air is out of reach of the ground, and doubles its damage in a dive.",
    topic="flight",
)
room = plugin.rule(
    "room", "Size and weapon settle how many fit abreast, and how many can get at one body.", topic="room"
)


@room.on(hooks.body)
def by_size_and_weapon(ctx: Context, who: Combatant) -> Body:
    return who.sheet(AdndSheet).body


def flying_move(ctx: Context, who: Combatant) -> float | None:
    """Return somebody's move in the air, by wings or by a spell, or None if they cannot stay up."""
    spell = first_condition(ctx, who, tuple(BY_MAGIC))
    return who.sheet(AdndSheet).fly or (BY_MAGIC[spell] if spell else None)


@flight.action("fly", aim="anyone", aliases=["take off"], once=True, any_game=True)
def fly(ctx: Context, order: Order) -> None:
    """Take to the air, and fly towards anybody who is named."""
    if not ctx.has(ctx.actor, ALOFT):
        take_off(ctx, ctx.actor)
        ctx.set(ctx.actor, BORNE_BY_MAGIC, int(not ctx.actor.sheet(AdndSheet).fly))
    if order.target and not within(ctx, ctx.actor, order.target):
        advance(ctx)


@fly.refuses
def no_wings(ctx: Context, order: Order) -> str | None:
    return None if flying_move(ctx, ctx.actor) is not None else message("the sheet gives no flying move")


@flight.action("land", aim="nobody", once=True)
def land(ctx: Context, order: Order) -> None:
    """Come down to the ground."""
    come_down(ctx, ctx.actor)


@land.refuses
def on_the_ground(ctx: Context, order: Order) -> str | None:
    return None if ctx.has(ctx.actor, ALOFT) else message("it is for one in the air")


@flight.on(seams.move_rate, first=True)
def on_the_wing(ctx: Context, who: Combatant) -> float | None:
    return flying_move(ctx, who) if ctx.has(who, ALOFT) else None


@flight.modifies("damage")
def diving(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return flight.modifier(0, message("dive"), times=2) if "dive" in occasion.tags else None


@flight.on(seams.harmed)
def shot_down(ctx: Context, blow: Blow) -> None:
    if ctx.has(ctx.target, ALOFT) and not ctx.standing(ctx.target):
        ctx.set(ctx.target, ALOFT, 0)


@flight.on(hooks.turn, first=True)
def cannot_stay_up(ctx: Context) -> None:
    me = ctx.actor
    if not ctx.has(me, ALOFT):
        return
    spell_is_over = ctx.has(me, BORNE_BY_MAGIC) and flying_move(ctx, me) is None
    if spell_is_over or first_condition(ctx, me, HELPLESS):
        come_down(ctx, me)
