"""Fighters, paladins and rangers: weapon specialisation, overwhelming skill, and the ranger's foes."""

from affray import Combatant, Context, Modifier, Occasion, foreign, hooks, message, table_row
from affray_adnd import seams
from affray_adnd.game import current_sheet, plugin
from affray_adnd.gear import Weapon
from affray_adnd.peoples import GIANT_CLASS
from affray_adnd.routines import attacks_this_round
from affray_adnd.sheet import AdndSheet
from affray_adnd.to_hit import proficiency

# fmt: off
SPECIALISTS_RATES: dict[str, dict[int, float]] = {
    "melee":          {1: 3 / 2, 7: 2,     13: 5 / 2},
    "bow":            {1: 2,     7: 3,     13: 4},
    "light crossbow": {1: 1,     7: 3 / 2, 13: 2},
    "heavy crossbow": {1: 1 / 2, 7: 1,     13: 3 / 2},
}
# fmt: on
OVERWHELMS_FROM = 8

specialisation = plugin.rule(
    "specialisation",
    "A specialist has +1 to hit, +2 to damage and more attacks with one weapon; doubled, +3 and +3.",
    topic="weapon specialisation",
)
overwhelming = plugin.rule(
    "overwhelming_skill",
    "From level 8, a fighter who needs less than 0 to hit adds the difference to damage.",
    topic="overwhelming skill",
)
rangers = plugin.rule(
    "rangers", "A ranger adds their level to melee damage against giants and humanoids.", topic="rangers"
)


def _is_specialist(who: Combatant, weapon: Weapon | None) -> bool:
    chosen = who.sheet(AdndSheet).specialisation
    return bool(chosen and weapon and weapon.sort == chosen.weapon)


def _rate(ctx: Context, row: str) -> float:
    sheet = current_sheet(ctx, ctx.actor)
    return table_row(SPECIALISTS_RATES[row], sheet.fighter_level or sheet.total_levels)


@specialisation.modifies("to hit", "damage")
def with_the_chosen_weapon(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    chosen, weapon = who.sheet(AdndSheet).specialisation, occasion.about
    if not (chosen and _is_specialist(who, weapon)) or "spell" in occasion.tags:
        return None
    if occasion.purpose == "damage" and weapon.printed:
        return None
    bonus = 3 if chosen.doubled else 1 if occasion.purpose == "to hit" else 2
    return specialisation.modifier(bonus, message("specialisation"))


@specialisation.on(hooks.adjust)
def always_proficient(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == "to hit" and _is_specialist(who, occasion.about):
        modifiers[:] = [each for each in modifiers if each.rule != proficiency.name]


@specialisation.on(seams.attacks_per_round, first=True)
def more_blows(ctx: Context, weapon: Weapon) -> int | None:
    return attacks_this_round(ctx, _rate(ctx, "melee")) if _is_specialist(ctx.actor, weapon) else None


@specialisation.on(seams.missile_rate)
def more_shots(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> float | None:
    row = "bow" if weapon.sort.endswith(" bow") else weapon.sort
    return _rate(ctx, row) if row in SPECIALISTS_RATES and _is_specialist(ctx.actor, weapon) else None


@overwhelming.modifies("damage")
def more_than_enough(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    roll = occasion.after
    if roll is None or who.sheet(AdndSheet).fighter_level < OVERWHELMS_FROM or "spell" in occasion.tags:
        return None
    spare = roll.bonus - roll.needs
    if spare <= 0 or current_sheet(ctx, who).fighter_level < OVERWHELMS_FROM:
        return None
    return overwhelming.modifier(spare, message("overwhelming skill"), secret=True)


@rangers.modifies("damage")
def against_the_giant_class(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    if (
        not who.sheet(AdndSheet).level_as("ranger")
        or "melee" not in occasion.tags
        or "spell" in occasion.tags
    ):
        return None
    if not foe or foreign(who, foe) or foe.sheet(AdndSheet).kin not in GIANT_CLASS:
        return None
    return rangers.modifier(current_sheet(ctx, who).level_as("ranger"), message("ranger's foe"))
