"""What a sheet must meet. Each function yields the reasons why it does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from affray import message
from affray_adnd import ARMOURS, FIST, WEAPONS, AdndSheet, Spell, Weapon, label
from affray_derenworld.tables import EXPERT, GRAND_MASTER, MASTERY, STYLES

if TYPE_CHECKING:
    from affray_derenworld.part import Part

PRIESTS = ("cleric", "druid")
SHORT_FEET = 2
ACROBAT_LEVEL = 6
LIGHT_CURE = "cure light wounds"


def broken_requirements(part: Part, sheet: AdndSheet, rules: frozenset[str]) -> list[str]:
    """Return all that a character's sheet breaks under the active rules. A stat block is taken as it is."""
    checks = {
        "styles": _styles,
        "shield": _shield,
        "two_weapon": _two_weapon,
        "martial_arts": _martial_arts,
        "mastery": _mastery,
        "thieves": _thieves,
        "recalibration": _recalibration,
    }
    active = [check for rule, check in checks.items() if f"derenworld.{rule}" in rules]
    return [reason for check in active for reason in check(part, sheet)] if sheet.levels else []


def kind_of_thief(part: Part, sheet: AdndSheet) -> str | None:
    """Return which of the five kinds a thief is. One whose sheet does not say is an urban rogue."""
    for name, kind in (("thief", "urban rogue"), ("assassin", "assassin"), ("monk", "monk")):
        if name in sheet.classes:
            return part.thief or kind
    return part.thief


def is_cure(spell: Spell) -> bool:
    """Tell whether a spell is one of the Cures."""
    return spell.name.startswith("cure ") and bool(spell.healing)


def _studied(part: Part) -> frozenset[str]:
    return (part.styles | {part.learning.style} if part.learning else part.styles) - {"one_weapon"}


def _styles(part: Part, sheet: AdndSheet) -> Iterator[str]:
    if part.learning and part.learning.style in {*part.styles, "one_weapon"}:
        yield message("the {style} style is known already", style=STYLES[part.learning.style])
    if not (studied := _studied(part)):
        return
    single_thief = len(sheet.classes) == 1 and sheet.level_as("thief", "assassin", "monk")
    if not (level := sheet.fighter_level or single_thief):
        yield message("styles are for fighters and single-class thieves")
        return
    allowed = level // 4 + _won_by_mastery(part, sheet)
    if len(studied) > allowed:
        yield message(
            "level {level} allows {allowed:style|styles} beside One Weapon, not {studied}"
            " (one every four levels, and for an expert one more that suits the weapon)",
            level=level,
            allowed=allowed,
            studied=len(studied),
        )


def _won_by_mastery(part: Part, sheet: AdndSheet) -> bool:
    if not part.mastery or part.mastery.slots < EXPERT:
        return False
    weapon = sheet.arms.get(part.mastery.weapon) or WEAPONS[part.mastery.weapon]
    return any(_suits(style, weapon) for style in _studied(part))


def styles_bought(part: Part, sheet: AdndSheet) -> int:
    """Count the styles that cost slots. One Weapon does not, nor does an expert's."""
    return len(_studied(part)) - _won_by_mastery(part, sheet)


def _suits(style: str, weapon: Weapon) -> bool:
    one_handed = weapon.melee and weapon.hands == 1
    return {
        "shield": one_handed,
        "two_weapon": one_handed,
        "two_handed": weapon.melee,
        "martial_arts": weapon is FIST,
        "archery": bool(weapon.shots),
    }.get(style, True)


def _shield(part: Part, sheet: AdndSheet) -> Iterator[str]:
    if part.buckler == "weapon" and not (sheet.shield and sheet.shield.name == "buckler"):
        yield message('buckler = "weapon" needs shield = "buckler"')


def _two_weapon(part: Part, sheet: AdndSheet) -> Iterator[str]:
    if "two_weapon" not in _studied(part):
        return
    strength, dexterity = sheet.abilities.strength, sheet.abilities.dexterity
    if strength + dexterity < 31 or min(strength, dexterity) < 14:
        yield message(
            "two_weapon needs DEX + STR of 31, each 14 or more, and they are {dexterity} and {strength}",
            dexterity=dexterity,
            strength=strength,
        )
    if sheet.off_hand and sheet.off_hand.length > SHORT_FEET:
        yield message(
            "two_weapon needs a short second weapon, and a {weapon} is over {feet} feet",
            weapon=label(sheet.off_hand.name),
            feet=SHORT_FEET,
        )


def _martial_arts(part: Part, sheet: AdndSheet) -> Iterator[str]:
    if "martial_arts" not in _studied(part):
        return
    heaviest = ARMOURS["leather" if part.martial == "kicker" else "chain mail"]
    if sheet.armour and sheet.armour.ac < heaviest.ac:
        yield message(
            "a {art} wears {armour} at most", art=message(part.martial), armour=label(heaviest.name)
        )
    if part.martial == "kicker" and not (part.tumbling or part.thief == "acrobat"):
        yield message("a kicker needs the Tumbling proficiency (tumbling = true)")


def _mastery(part: Part, sheet: AdndSheet) -> Iterator[str]:
    if not part.mastery:
        return
    classes, rank = set(sheet.classes), MASTERY[part.mastery.slots]
    adventurer = classes == {"thief"} and part.thief == "adventurer"
    if not (adventurer or classes in ({"fighter"}, {"fighter", "thief"})):
        yield message("mastery is for single-class fighters, adventurer thieves and fighter-thieves")
    elif (sheet.fighter_level or sheet.thief_level) < rank.level:
        yield message(
            "slot {slot} ({rank}) needs level {level}",
            slot=part.mastery.slots,
            rank=rank.title,
            level=rank.level,
        )
    if part.mastery.design and part.mastery.slots < GRAND_MASTER:
        yield message("only a grand master (six slots) designs a weapon")
    apt = sheet.abilities.intelligence >= 10 and sheet.abilities.wisdom >= 9
    if part.mastery.slots > 1 and not (apt or part.mastery.mentor):
        yield message("mastery needs INT 10 and WIS 9, or a mentor (mentor = true)")


def _thieves(part: Part, sheet: AdndSheet) -> Iterator[str]:
    needed = part.thief if part.thief in ("assassin", "monk") else "thief"
    if part.thief and needed not in sheet.classes:
        yield message('thief = "{kind}" needs the class {needed}', kind=part.thief, needed=label(needed))
    if "monk" in sheet.classes and len(sheet.classes) > 1:
        yield message("a monk is never multi-class")


def _recalibration(part: Part, sheet: AdndSheet) -> Iterator[str]:
    for name, times in Counter(spell.name for spell in sheet.spells).items():
        spell = sheet.spellbook[name]
        level = 17 if spell.caster in PRIESTS else 18
        repeatable = name in part.item_spells or (is_cure(spell) and name != LIGHT_CURE)
        # One that is not known has no level, and so no class whose limit could hold it.
        if times > 1 and spell.level and not repeatable and sheet.level_for(spell) < level:
            yield message(
                "{spell} cannot be memorised twice below {caster} level {level}",
                spell=label(spell.name),
                caster=label(spell.caster),
                level=level,
            )
