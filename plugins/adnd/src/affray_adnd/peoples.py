"""The tables of races and classes that go by what a foe is, and the other names of races and classes."""

from affray import fold

# fmt: off
SMALL_FOLK = ("dwarf", "gnome", "halfling")

_GIANTS = frozenset(["giant", "titan", "ogre", "oni", "troll"])
_ORCS = frozenset(["orc", "orog"])
_GNOLLS = frozenset(["gnoll", "flind"])

HATED_BY = {
    "dwarf": _ORCS | {"goblin", "hobgoblin", "half-orc"},
    "gnome": frozenset(["goblin", "kobold"]),
}
"""Those whom a race hits at +1."""
CLUMSY_AGAINST = {
    "dwarf": _GIANTS,
    "gnome": _GIANTS | _GNOLLS | {"bugbear"},
}
"""Those who hit a race at -4."""
GIANT_CLASS = _ORCS | _GNOLLS | {"bugbear", "ettin", "giant", "goblin", "hobgoblin", "kobold", "ogre", "oni", "troll"}
FEY = frozenset(["brownie", "dryad", "leprechaun", "nereid", "nixie", "nymph", "pixie", "satyr", "sprite", "sylph"])

UNDEAD_TYPES = {
    "skeleton": 1, "zombie": 2, "ghoul": 3, "shadow": 4, "wight": 5, "ghast": 6, "wraith": 7, "mummy": 8, "spectre": 9,
    "vampire": 10, "ghost": 11, "lich": 12, "fiend": 13,
}
"""The rows of the table for turning undead."""
TURNED_LIKE = UNDEAD_TYPES | {
    "lacedon": 3, "poltergeist": 3, "monster-zombie": 6, "coffer-corpse": 7, "juju-zombie": 9, "dracolich": 12,
    "banshee": 13, "groaning-spirit": 13, "crypt-thing": 0,
}
FIENDS = frozenset([
    "fiend", "demon", "devil", "assagim", "babau", "balor", "dretch", "ekivu", "erinyes", "glabrezu", "hezrou", "imp",
    "incubus", "lemure", "manes", "manis", "marilith", "nalfeshnee", "quasit", "shaitan", "shub", "succubus", "uduk",
    "vrock", "hellcat", "manalishi",
])

RACE_NAMES = {
    "human":    "humain, humaine, man",
    "dwarf":    "nain, naine, dwarven, hill dwarf, mountain dwarf",
    "elf":      "elfe, elven, high elf, wood elf, grey elf, gray elf, haut-elfe, elfe sylvain",
    "gnome":    "gnomish",
    "half-elf": "demi-elfe, half-elven",
    "halfling": "halfelin, halfeline, hobbit, petite-gens",
    "half-orc": "demi-orque, demi-orc",
}
CLASS_NAMES = {
    "fighter": "guerrier, guerrière", "ranger": "rôdeur, rôdeuse", "cleric": "clerc", "druid": "druide, druidesse",
    "magic-user": "magicien, magicienne, mage", "illusionist": "illusionniste", "thief": "voleur, voleuse",
    "monk": "moine",
}
# fmt: on

_USUAL = {
    fold(other): name
    for name, others in (RACE_NAMES | CLASS_NAMES).items()
    for other in (name, *others.split(","))
}


def usual_name(written: object) -> str:
    """Return the English name of a race or a class, or else the text as it is."""
    return _USUAL.get(fold(str(written)), str(written))
