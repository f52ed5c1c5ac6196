"""A stat block as it was printed, whatever its layout, and the labels that its fields go by."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from affray import Unread, fold, message
from affray_adnd import stat_block
from affray_adnd.damage_notation import NOTHING

MAX_NAME = 80

# The labels that books and spreadsheets have, beyond those of a sheet's `stats`.
# fmt: off
_MORE = {
    #                English | French
    "name":         "Name, Monster, Creature, Singular, Monster Name, Creature Name, NPC, Character | Nom, Monstre",
    "count":        "Count, Qty, Quantity, Number, No, Num | Nombre, Nb, Quantité, Effectif",
    "appearing":    "No. Appearing, Number Appearing, # Appearing, No. Encountered, Number Encountered, No. Enc,"
                    " #APP, #Enc, # Encountered, NA | Nombre rencontré, Nombre apparaissant",
    "class":        "Class, Class/Level | Classe",
    "level":        "Level, LVL | Niveau",
    "weapons":      "Weapon, Weapons | Arme, Armes",
    "stats":        "Stats, Stat Block, Statistics |",
    "ac":           "Armour, Armor, A.C |",
    "hd":           "Hit Die, H.D |",
    "hp":           "H.P, hps |",
    "move":         "Speed, Movement Rate |",
    "attacks":      "No. Attacks, Number of Attacks, Num Attacks, #Attacks, #Atk, Atks, Attack, Melee"
                    " | Attaque, Nbre d'attaques",
    "damage":       "Damage per Attack, Damage/Attacks, Damage/Att | Dégâts par attaque, Dommages/Attaque",
    "saves":        "Saving Throw | Jets de protection",
    "alignment":    "Align |",
    "xp":           "XP Value, X.P. Value, Level/X.P, Level/XP, Level/X.P. Value, Experience Points"
                    " | Valeur en PX, Points d'expérience",
    "noted":        "Missile, Missile Attacks, Ranged Attacks, Senses, Spells, Notes, Psionic Ability, Psionics,"
                    " Equipment, Magic Items, Immunities | Sorts, Vol, Immunités",
    "lore":         "Lair Chance, % in Lair, In Lair, Lair Probability, Loot, Treasure Type, Hoard Class,"
                    " Attack/Defense Modes, Climate/Terrain, Organization, Organisation, Activity Cycle, Diet, Race"
                    " | Fréquence, Climat/Milieu, Cycle d'activité, Régime, Type de trésor",
}
# fmt: on

SPELLINGS = stat_block.SPELLINGS | {
    label.strip(): key for key, labels in _MORE.items() for label in re.split("[,|]", labels) if label.strip()
}
_KEYS = {fold(label): key for label, key in SPELLINGS.items()}
_FRENCH = stat_block.FRENCH | {
    fold(each) for labels in _MORE.values() for each in labels.split("|")[1].split(",")
}

FIELDS = {key: message(key) for key in SPELLINGS.values() if key != "magic_resistance"}
"""What a doubt calls each field."""
FIELDS["magic_resistance"] = message("magic resistance")
FIGURES = ("ac", "hd", "hp", "attacks", "damage", "thac0")
"""The fields that make some text a stat block."""
REPEATABLE = ("special", "noted", "lore", "xp")
BLANK = "·"
"""Holds the place of an empty cell in a row of variants."""


@lru_cache(maxsize=1024)
def key_of(label: str) -> str | None:
    """Return the key that a label or a column's heading stands for: "Damage (long)" is damage."""
    if label.strip() == "#":
        return "count"
    if len(label) > 60 or re.search(r"(?i)asc|aac", label):
        return None
    return _KEYS.get(fold(label)) or _KEYS.get(fold(re.sub(r"\(.*|\[.*", "", label)))


def evened(text: str) -> str:
    """Return a text with one kind of line end and of space, and without invisible characters or styling."""
    text = re.sub(r"\r\n?|[\v\f\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    text = re.sub(r"\x1b\[[\d;]{0,20}m|</?(?:b|i|em|strong|p)>", "", re.sub("&nbsp;?", " ", text))
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]", "", text)
    return re.sub(r"[^\S\n\t]", " ", text)


def squeezed(text: str) -> str:
    """Return a text on one line, with single spaces."""
    return " ".join(text.split())


@dataclass
class Block:
    """The fields of one stat block, as text under the sheet's keys."""

    line: int
    heading: str = ""
    """Its name, with any count, class and level."""
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """Text among the fields that has no label."""
    doubts: list[str] = field(default_factory=list)
    french: bool = False
    in_lines: bool = False
    """It has a line for each field, and so may have a column for each variant."""
    title: str = ""
    """The line above the heading, which names the creature if the heading names its variants."""
    name: str = ""
    count: int | None = None

    def add(self, key: str, label: str, value: str) -> None:
        """Take a field. Special abilities and notes pile up; of any other field the first counts."""
        self.french |= fold(label) in _FRENCH and fold(label) not in ("att", "organisation")
        if not value or (key in REPEATABLE and NOTHING.fullmatch(value)):
            return
        if key == "noted" and fold(label).startswith("immun"):
            key, value = "special", stat_block.led(label, value)
        elif key == "noted":
            key, value = "special", f"{squeezed(label).capitalize()}: {value}"
        if key == "special" and re.fullmatch(r"sd|ds|(?:special)?defen[cs]es?(?:speciales)?", fold(label)):
            value = f"Defences: {value}"  # not shown
        elif key == "special" and "Defences: " in self.fields.get(key, "").rpartition("¶")[2]:
            value = f"Special: {value}"  # not shown
        if key in REPEATABLE and key in self.fields:
            if len(self.fields[key]) <= stat_block.MAX_LENGTH:
                self.fields[key] += f"\n¶{value}"
        elif self.fields.setdefault(key, value) != value and key in FIGURES:
            self.doubts.append(
                message(
                    '{field} "{text}" is a second figure, and is left out',
                    field=label,
                    text=squeezed(value)[:80],
                )
            )

    def unread(self, reason: str) -> Unread:
        """Report the block as one that cannot be read."""
        name = squeezed(self.name or self.heading or self.fields.get("name", ""))[:MAX_NAME]
        return Unread(self.line, name or message("a block with no name"), reason)
