"""The Shield style: how many foes a shield holds off, and the cover that it gives."""

from typing import NamedTuple

from affray import NOBODY, Attack, Check, Combatant, Context, Modifier, Occasion, Order, Track, message
from affray_adnd import ARMOUR_CLASS, SIZES, AdndSheet, in_hand, seams
from affray_derenworld.game import is_adnd, plugin, standing_order
from affray_derenworld.hands import stowed
from affray_derenworld.part import Part
from affray_derenworld.styles import lacks_style


class Guard(NamedTuple):
    """What one size of shield is good for."""

    foes: int
    largest: str
    cover: int


# fmt: off
GUARDS = {
    #                   foes  largest  cover
    "buckler":    Guard(1,    "G",     0),
    "small":      Guard(1,    "M",     -3),
    "medium":     Guard(2,    "L",     -4),
    "large":      Guard(3,    "L",     -5),
    "very large": Guard(3,    "G",     -8),
}
# fmt: on

FOES_HELD_OFF = plugin.track("foes_held_off", 0, each_round=True)
HELD_OFF_BY: Track[Combatant] = plugin.track("held_off_by", NOBODY, each_round=True)
BEHIND_SHIELD = plugin.condition("behind a shield", each_round=True)

TAKES_COVER = plugin.wording(
    "takes_cover", "{actor} crouches behind the shield.", several="{actor} crouch behind their shields."
)

shield = plugin.rule(
    "shield",
    "A shield betters AC only with the style, against one to three foes by its size; anybody may hide behind it.",
    topic="shields",
)


def _holds_off(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    sheet = who.sheet(AdndSheet)
    if not sheet.shield or sheet.ac is not None or lacks_style(ctx, who, "shield"):
        return False
    if who.sheet(Part).buckler == "weapon" or not sheet.hand_free(in_hand(ctx, who)) or stowed(ctx, who):
        return False
    guard = GUARDS[sheet.shield.name]
    if not is_adnd(foe):
        return True
    if SIZES.index(foe.sheet(AdndSheet).size) > SIZES.index(guard.largest):
        return False
    return not ctx.has(who, FOES_HELD_OFF, guard.foes) or ctx.get(foe, HELD_OFF_BY) is who


@shield.modifies(ARMOUR_CLASS)
def shield_bonus(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    carried = who.sheet(AdndSheet).shield
    if carried and _holds_off(ctx, who, occasion.other):
        return shield.modifier(-1 - carried.plus, message("shield"), "shield")
    return None


@shield.on(seams.attacked)
def count_the_foe(ctx: Context, attack: Attack, roll: Check) -> None:
    foe, who = ctx.actor, ctx.target
    if not is_adnd(who) or "behind" in attack.tags or not _holds_off(ctx, who, foe):
        return
    if ctx.get(foe, HELD_OFF_BY) is not who:
        ctx.set(foe, HELD_OFF_BY, who)
        ctx.add(who, FOES_HELD_OFF, 1)


@shield.action("cover", aim="nobody", aliases=["take cover"])
def take_cover(ctx: Context, order: Order) -> None:
    """Spend the round behind a shield: missiles are at -3 to -8, by its size."""
    ctx.set(ctx.actor, BEHIND_SHIELD, 1)
    ctx.say(TAKES_COVER)


@take_cover.refuses
def nothing_to_hide_behind(ctx: Context, order: Order) -> str | None:
    carried = ctx.actor.sheet(AdndSheet).shield
    return (
        None
        if carried and GUARDS[carried.name].cover
        else message("cover needs a shield larger than a buckler")
    )


@shield.modifies("to hit")
def under_cover(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    if "missile" not in occasion.tags or "behind" in occasion.tags or not is_adnd(foe):
        return None
    carried = foe.sheet(AdndSheet).shield
    if carried and (ctx.has(foe, BEHIND_SHIELD) or standing_order(ctx, foe, "cover")):
        return shield.modifier(GUARDS[carried.name].cover, message("behind a shield"), "shield cover")
    return None
