"""The tables of races and classes that go by what a foe is."""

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

OTHER_RACE_NAMES = {
    "dwarven": "dwarf", "hill dwarf": "dwarf", "mountain dwarf": "dwarf", "elven": "elf", "high elf": "elf",
    "wood elf": "elf", "grey elf": "elf", "gray elf": "elf", "half-elven": "half-elf", "hobbit": "halfling",
    "sylvan elf": "elf", "rock gnome": "gnome", "hairfoot halfling": "halfling", "stout halfling": "halfling",
    "tallfellow halfling": "halfling",
}
# fmt: on
