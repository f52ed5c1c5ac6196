"""How a form asks for a sheet: the keys that it shows first, and the words that it suggests."""

from affray import Hint, message
from affray_adnd import gear
from affray_adnd.items.table import entries
from affray_adnd.labels import labels
from affray_adnd.spell_list import standard_spells
from affray_adnd.tables import CLASSES


def sheet_hints() -> dict[str, Hint]:
    """Return the hints for a character's keys, and then for a monster's."""
    spells = labels(dict.fromkeys(spell.name for spell in standard_spells()))
    character = {
        "class": Hint(message("Class"), words=labels(CLASSES), one_field=True),
        "level": Hint(message("Level"), "3", one_field=True),
        "race": Hint(message("Race")),
        "hp": Hint(message("Hit points"), "20", one_field=True),
        "xp": Hint(message("Experience"), "4000"),
        "armour": Hint(message("Armour"), words=labels(gear.ARMOURS)),
        "shield": Hint(message("Shield"), words=labels(gear.SHIELDS)),
        "abilities": Hint(message("Ability scores")),
        "weapons": Hint(message("Weapons"), words=labels(gear.WEAPONS)),
        "spells": Hint(message("Memorised spells"), words=spells),
        "items": Hint(message("Items"), words=labels(entries())),
    }
    monster = {
        "ac": Hint(message("Armour class"), "7"),
        "hd": Hint(message("Hit dice"), "2+2"),
        "attacks": Hint(message("Number of attacks"), "1"),
        "damage": Hint(message("Damage of each attack"), "1-3/1-3/1-6", one_field=True),
        "move": Hint(message("Move, in inches"), "12"),
        "special": Hint(message("Special attacks and defences")),
        "stats": Hint(message("Or a whole stat line"), message("AC 7; HD 2+2; D 2-5")),
    }
    section = message("A monster’s figures")
    return character | {key: hint._replace(section=section) for key, hint in monster.items()}
