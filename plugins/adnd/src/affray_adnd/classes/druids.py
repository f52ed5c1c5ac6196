"""The druid: proof against the charms of the fey, and animal shapes. The saves are in `bodies.py`."""

from typing import NamedTuple

from affray import (
    Attack,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    Recovery,
    hooks,
    lift,
    message,
    recover,
)
from affray_adnd import seams
from affray_adnd.classes.uses import DAY, none_left, spend
from affray_adnd.defence import ARMOUR_CLASS
from affray_adnd.game import SYSTEM, current_sheet, plugin
from affray_adnd.gear import Weapon
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.peoples import FEY
from affray_adnd.sheet import AdndSheet

INITIATE = 7
"""The level that brings both powers."""
SHAPES_A_DAY = 3


class Shape(NamedTuple):
    """The figures of an animal that a druid can become."""

    ac: int
    move: int
    routine: tuple[Weapon, ...]


def _natural(name: str, damage: str) -> Weapon:
    return Weapon(name, damage, damage, printed=True)


# fmt: off
SHAPES = {
    "bear": Shape(7, 12, (_natural("claw", "1d3"), _natural("claw", "1d3"), _natural("bite", "1d6"))),
    "boar": Shape(7, 15, (_natural("tusks", "3d4"),)),
    "wolf": Shape(7, 18, (_natural("bite", "1d4+1"),)),
}
# fmt: on
declare_labels(SHAPES, ["shape", "back", "druid's lore"])

SHIFTED = plugin.condition("in animal shape")
SHAPE = plugin.track("shape", "bear")

SHIFTS = plugin.wording("shifts", "{actor} takes the shape of a {animal}.")
SHIFTS_BACK = plugin.wording("shifts_back", "{actor} leaves the animal's shape.")

druids = plugin.rule(
    "druids",
    "From level 7 a druid is proof against the charms of the fey, and takes an animal's shape three times a day.",
    topic="druids",
)


def _is_initiate(ctx: Context, who: Combatant) -> bool:
    return (
        bool(who.sheet(AdndSheet).level_as("druid")) and current_sheet(ctx, who).level_as("druid") >= INITIATE
    )


def _shape_of(ctx: Context, who: Combatant) -> Shape | None:
    shifted = ctx.has(who, SHIFTED) and who.sheet(AdndSheet).level_as("druid")
    return SHAPES.get(ctx.get(who, SHAPE)) if shifted else None


@druids.on(seams.immune)
def no_fey_charms(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool | None:
    if "charm" not in kinds or not _is_initiate(ctx, who) or ctx.actor.system != SYSTEM:
        return None
    return ctx.actor.sheet(AdndSheet).kin in FEY or None


@druids.action(
    "change shape",
    aim="nobody",
    aliases=["shift", "shapechange", "shapeshift", "become", "change into", "change shape into"],
    options={"shape": labels([*SHAPES, "back"])},
    once=True,
)
def change_shape(ctx: Context, order: Order) -> None:
    """Become a bear, a boar or a wolf, and be healed, as a druid of level 7 or more; or change back."""
    me, name = ctx.actor, order.get("shape", "bear")
    if name == "back":
        lift(ctx, me, SHIFTED)
        ctx.say(SHIFTS_BACK)
        return
    spend(ctx, "change shape", DAY)
    ctx.set(me, SHIFTED, 1)
    ctx.set(me, SHAPE, name)
    ctx.say(SHIFTS, animal=label(name))
    dice = max(current_sheet(ctx, me).level_as("druid") // 2, 1)
    ctx.then(recover(Recovery(ctx.roll(f"{dice}d10", message("healing")))), target=me)


@change_shape.refuses
def cannot_change_shape(ctx: Context, order: Order) -> str | None:
    if order.get("shape") == "back":
        return None if ctx.has(ctx.actor, SHIFTED) else message("there is no shape to leave")
    if not _is_initiate(ctx, ctx.actor):
        return message("it takes a druid of level {level}", level=INITIATE)
    return none_left(ctx, ctx.actor, "change shape", SHAPES_A_DAY, DAY)


@druids.on(hooks.refusal)
def no_hands_or_voice(ctx: Context, order: Order) -> str | None:
    if not _shape_of(ctx, ctx.actor):
        return None
    barred = order.action in ("cast", "chant", "shoot", "set", "bind", "burn", "use", "drink", "read")
    return message("being {condition} prevents it", condition=SHIFTED.name) if barred else None


@druids.on(seams.more_attacks, first=True)
def tooth_and_claw(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if attacks and "melee" in attacks[0].tags and (shape := _shape_of(ctx, ctx.actor)):
        attacks[:] = [Attack(each.name, attacks[0].tags - {"unarmed"}, each) for each in shape.routine]


@druids.on(seams.move_rate, first=True)
def on_four_legs(ctx: Context, who: Combatant) -> float | None:
    shape = _shape_of(ctx, who)
    return shape.move if shape else None


@druids.on(hooks.adjust)
def a_hide_for_armour(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and (shape := _shape_of(ctx, who)):
        others = [each for each in modifiers if each.tags.isdisjoint(("armour", "shield", "dex"))]
        modifiers[:] = [druids.modifier(shape.ac, label(ctx.get(who, SHAPE)), "armour"), *others]
