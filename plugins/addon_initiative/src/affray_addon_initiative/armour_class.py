"""What load, and the type of armour, do to armour class."""

from affray import Combatant, Context, Modifier, Occasion, hooks, message
from affray_addon_initiative.game import AnnexOptions, cancel, plugin
from affray_addon_initiative.movement import load_row
from affray_adnd import ARMOUR_CLASS, AdndSheet, kinds_of

WOUNDS = ("edged", "piercing", "blunt")

# How much better each armour is against each kind of weapon: the second edition's optional table.
# fmt: off
AGAINST = {
    #                   edged  piercing  blunt
    "padded":          (0,     -2,       0),
    "leather":         (0,     -2,       0),
    "studded leather": (2,     1,        0),
    "ring mail":       (1,     1,        0),
    "scale mail":      (0,     1,        0),
    "chain mail":      (2,     0,        -2),
    "elfin chain":     (2,     0,        -2),
    "banded mail":     (2,     0,        1),
    "splint mail":     (0,     1,        2),
    "plate mail":      (3,     0,        0),
    "field plate":     (3,     1,        0),
    "full plate":      (4,     2,        0),
}
# fmt: on

laden = plugin.rule(
    "laden", 'A load of the 6" row costs the DEX bonus to AC and 1 more; a heavier one costs it and 2.'
)
armour_type = plugin.rule(
    "armour_type",
    "With the option armour_types, each armour is better or worse against edge, point and weight.",
)


@laden.on(hooks.adjust)
def slow_to_dodge(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and (slowed := load_row(ctx, who).reaction):
        cancel(modifiers, laden.modifier(0, message("no DEX bonus under a load")), "dex")
        modifiers.append(laden.modifier(-slowed, message("slowed by the load")))


@armour_type.modifies(ARMOUR_CLASS)
def weapon_against_armour(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (ctx.options(AnnexOptions).armour_types and occasion.about) or "spell" in occasion.tags:
        return None
    worn = who.sheet(AdndSheet).armour
    if not worn or worn.name not in AGAINST:
        return None
    kinds = kinds_of(occasion.about)
    # A weapon that wounds in two ways is used in the one that suits.
    better = min(
        (by for kind, by in zip(WOUNDS, AGAINST[worn.name], strict=True) if kind in kinds), default=0
    )
    return armour_type.modifier(-better, message("type of armour"), "armour") if better else None
