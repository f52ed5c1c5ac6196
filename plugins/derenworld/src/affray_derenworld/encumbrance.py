"""What a load does to move and aim."""

from affray import Combatant, Context, Modifier, Occasion, message
from affray_adnd import AdndSheet, seams
from affray_derenworld.game import plugin
from affray_derenworld.part import Part
from affray_derenworld.strength import strength_of
from affray_derenworld.tables import POUND_KG, Load, load_of

encumbrance = plugin.rule(
    "encumbrance",
    "A load in kilograms, against STR, cuts the move to as little as 1/4 and is up to -3 to hit.",
    topic="encumbrance",
)


def burden(ctx: Context, who: Combatant) -> Load | None:
    """Return somebody's load: the kilograms given, or else the sheet's pounds or armour, and their gold."""
    sheet, part = who.sheet(AdndSheet), who.sheet(Part)
    kg = (sheet.carried * POUND_KG if part.kg is None else part.kg) + (part.gold and part.gold_kg)
    return load_of(kg, strength_of(ctx, who), sheet.abilities.exceptional) if kg else None


@encumbrance.on(seams.burden)
@encumbrance.on(seams.move_factor)
def weighed_down(ctx: Context, who: Combatant) -> float | None:
    load = burden(ctx, who)
    return float(load.move) if load else None


@encumbrance.modifies("to hit")
def encumbered(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    load = burden(ctx, who)
    return (
        encumbrance.modifier(load.to_hit, message("{load} load", load=load.name))
        if load and load.to_hit
        else None
    )
