"""What a race brings to a fight. Its saves are in `saves.py`, and its immunities in `bodies.py`."""

from affray import Combatant, Context, Modifier, Occasion, foreign, message
from affray_adnd import seams
from affray_adnd.game import plugin
from affray_adnd.gear import Weapon
from affray_adnd.labels import label
from affray_adnd.movement import armour_move
from affray_adnd.peoples import CLUMSY_AGAINST, HATED_BY, SMALL_FOLK
from affray_adnd.sheet import AdndSheet

SHORT_STRIDE = 9
"""In inches."""
QUIET_ARMOUR = ("none", "leather", "padded", "studded leather")
QUIET_AC = 7
"""A stat block that names no armour is taken to be in quiet armour from this armour class."""

races = plugin.rule(
    "races",
    "Dwarves and gnomes are skilled against old foes, and elves and halflings with some weapons and in stealth.",
    topic="races",
)


def _with_the_weapon(race: str, weapon: Weapon) -> int:
    bow = "bow" in weapon.name and "crossbow" not in weapon.name
    if race == "elf":
        return int(bow or weapon.sort in ("long sword", "short sword"))
    return 3 if race == "halfling" and (bow or "sling" in weapon.name) else 0


@races.modifies("to hit")
def by_race(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    sheet, foe, found = who.sheet(AdndSheet), occasion.other, []
    if sheet.race != "human" and occasion.about and (bonus := _with_the_weapon(sheet.race, occasion.about)):
        found.append(races.modifier(bonus, label(sheet.race)))
    if not foe or foreign(who, foe):
        return found
    if sheet.race in HATED_BY and foe.sheet(AdndSheet).kin in HATED_BY[sheet.race]:
        found.append(races.modifier(1, message("racial foe")))
    if sheet.kin in CLUMSY_AGAINST["gnome"]:
        race = foe.sheet(AdndSheet).race
        if sheet.kin in CLUMSY_AGAINST.get(race, ()):
            found.append(races.modifier(-4, message("against a {race}", race=label(race))))
    return found


@races.on(seams.move_rate)
def short_legs(ctx: Context, who: Combatant) -> float | None:
    sheet = who.sheet(AdndSheet)
    if sheet.race not in SMALL_FOLK or sheet.move is not None or sheet.as_a_monk:
        return None
    return min(SHORT_STRIDE, (ctx.uses(armour_move) and sheet.armour and sheet.armour.move) or SHORT_STRIDE)


def moves_unheard(ctx: Context, sheet: AdndSheet) -> bool:
    """Tell whether somebody is an elf or a halfling in armour that makes no noise."""
    if sheet.race not in ("elf", "halfling") or not ctx.uses(races):
        return False
    return sheet.armour.name in QUIET_ARMOUR if sheet.armour else sheet.ac is None or sheet.ac >= QUIET_AC
