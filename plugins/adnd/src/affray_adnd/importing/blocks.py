"""A stat block as it was printed, whatever its layout, and the labels that its fields go by."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from affray import Unread, fold, message
from affray_adnd import stat_block
from affray_adnd.damage_notation import NOTHING

MAX_NAME = 80
MAX_DOUBTS = 50

# The labels that books and spreadsheets have, beyond those of a sheet's `stats`.
# fmt: off
_MORE = {
    #                English | French
    "name":         "Name, Monster, Creature, Singular, Monster Name, Creature Name, NPC, Character, Character Name"
                    " | Nom, Monstre, Personnage",
    "count":        "Count, Qty, Quantity, Number, No, Num | Nombre, Nb, Nbr, Quantité, Effectif",
    "appearing":    "No. Appearing, Number Appearing, # Appearing, No. Encountered, Number Encountered, No. Enc,"
                    " #APP, #Enc, # Encountered, NA, Numbers, Appearing, Num Appearing"
                    " | Nombre rencontré, Nombre apparaissant",
    "class":        "Class, Class/Level | Classe",
    "level":        "Level, LVL | Niveau, Niv",
    "race":         "Race, Ancestry |",
    "weapons":      "Weapon, Weapons | Arme, Armes",
    "stats":        "Stats, Stat Block, Statistics |",
    "ac":           "Armour, Armor, A.C, DAC, Descending AC, Descending Armor Class | Armure",
    "aac":          "AAC, Ascending AC, Asc AC, AC Ascending, AC Asc, Ascending Armor Class, Ascending Armour Class"
                    " | CAA",
    "hd":           "Hit Die, H.D | Dé de Vie",
    "hp":           "H.P, hps, Max HP, Maximum Hit Points |",
    "thac0":        "To Hit AC 0 |",
    "bonus":        "Attack Bonus, AB, BAB, To Hit, Base Attack Bonus, Hit Bonus, BHB | Bonus d'attaque",
    "move":         "Speed, Movement Rate, Move Rate, Mov, Mvmt | Vitesse, Mvt, DP, Dépl, Mouv",
    "morale":       "Mor | Mo",
    "mode":         "Fly, Flying, Swim, Swimming, Burrow, Burrowing, Climb | Vol, Nage",
    "attacks":      "No. Attacks, Number of Attacks, Num Attacks, Number Attacks, #Attacks, #Atk, Atks, Attack, Melee,"
                    " Attacks per Round, Attacks/Round, Attacks Count, Attack Count, Actions"
                    " | Attaque, Nbre d'attaques, Nb Attaques, Nb Att",
    "damage":       "Damage per Attack, Damage/Attacks, Damage/Att, Dmg/Att, Attack Damage, DM"
                    " | Dégâts par attaque, Dommages/Attaque, Dégâts/Attaques, Dégât, Dgts",
    "saves":        "Saving Throw, Saves As, ST | Jets de protection, Jets de sauvegarde, Jet de sauvegarde, JdS, JdP",
    "magic_resistance": "Magic Resist, Magical Resistance | Résistance à la magie",
    "alignment":    "Align |",
    "special":      "Specials, Abilities, Traits, Special Ability | Spécial, Attaque spéciale, Défense spéciale",
    "xp":           "XP Value, X.P. Value, X.P, Level/X.P, Level/XP, Level/X.P. Value, Experience Points,"
                    " Challenge Level/XP, HDE/XP, Challenge Level, CL"
                    " | Valeur en PX, Valeur en XP, Points d'expérience",
    "noted":        "Missile, Missile Attacks, Ranged Attacks, Senses, Spells, Notes, Psionic Ability, Psionics,"
                    " Equipment, Magic Items, Gear, Items, Immunities, Resistances, Vulnerabilities, Spells Memorized,"
                    " Spells Memorised, Spells Prepared | Sorts, Immunités, Équipement, Objets, Sorts mémorisés",
    "prose":        "Description, Desc, Biography, Combat |",
    "lore":         "Lair Chance, % in Lair, In Lair, Lair Probability, Loot, Treasure Type, Hoard Class, Hoard,"
                    " Lair, Treas, Env,"
                    " Attack/Defense Modes, Climate/Terrain, Organization, Organisation, Activity Cycle, Diet,"
                    " Dungeon Enc, Wilderness Enc, Habitat, Terrain, Environment, Languages, Source"
                    " | Fréquence, Climat/Milieu, Climat/Terrain, Cycle d'activité, Régime, Type de trésor, Langues,"
                    " % dans l'antre, % au repaire, Activité",
    "str":          "| FOR, Force",
    "dex":          "| Dextérité",
    "wis":          "| SAG, Sagesse",
    "cha":          "| Charisme",
}
# fmt: on

SPELLINGS = stat_block.SPELLINGS | {
    label.strip(): key for key, labels in _MORE.items() for label in re.split("[,|]", labels) if label.strip()
}
_KEYS = {fold(label): key for label, key in SPELLINGS.items()}
_FRENCH = stat_block.FRENCH | {
    fold(each) for labels in _MORE.values() for each in labels.split("|")[1].split(",")
}

FIELDS = {
    key: message(key)
    for key in SPELLINGS.values()
    if key not in ("magic_resistance", "aac", "bonus", "mode", "prose")
}
"""What a doubt calls each field."""
FIELDS |= {
    "magic_resistance": message("magic resistance"),
    "mode": FIELDS["move"],
    "prose": FIELDS["special"],
    "aac": message("ascending AC"),
    "bonus": message("attack bonus"),
}
FIGURES = ("ac", "aac", "hd", "hp", "attacks", "damage", "thac0")
"""The fields that make some text a stat block."""
REPEATABLE = ("special", "noted", "lore", "xp", "prose", "mode")
BLANK = "·"
"""Holds the place of an empty cell in a row of variants."""


@lru_cache(maxsize=4096)
def key_of(label: str) -> str | None:
    """Return the key that a label or a column's heading stands for: "Damage (long)" is damage."""
    if label.strip() == "#":
        return "count"
    if len(label) > 60:
        return None
    return _KEYS.get(fold(label)) or _KEYS.get(fold(re.sub(r"\(.*|\[.*", "", label)))


@lru_cache(maxsize=4096)
def _folded(label: str) -> str:
    return fold(label)


def evened(text: str) -> str:
    """Return a text with one kind of line end and of space, and without invisible characters or styling."""
    # A PDF's text has a form feed at the start of each page, which editors do not count as a line.
    text = re.sub(r"\n\f+", "\n", text) if "\f" in text else text
    text = re.sub(r"[\r\v\f\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text).replace("\r\n", "\n"))
    text = re.sub(r"\x1b\[[\d;]{0,20}m", "", text)
    text = re.sub(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]", "", text)
    # Joiners mean nothing beside Latin letters, but hold together an emoji or a word of another script.
    if "\u200c" in text or "\u200d" in text:
        text = re.sub(r"(?<![^\x00-\u024f])[\u200c\u200d]+|[\u200c\u200d](?![^\x00-\u024f])", "", text)
    text = re.sub(r"[０-９Ａ-Ｚａ-ｚﬀ-ﬆ]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return re.sub(r"[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]", " ", text)


def squeezed(text: str) -> str:
    """Return a text on one line, with single spaces."""
    return " ".join(text.split())


def shortened(text: str, most: int = MAX_NAME) -> str:
    """Return a text on one line, cut to a length."""
    text = squeezed(text[: 4 * most])
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@dataclass
class Block:
    """The fields of one stat block, as text under the sheet's keys."""

    line: int
    heading: str = ""
    """Its name, with any count, class and level."""
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """Text among the fields that has no label."""
    prose: list[str] = field(default_factory=list)
    """The paragraphs and bullets about it."""
    unplayed: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    keys: dict[str, Any] = field(default_factory=dict)
    """The keys of its sheet that need no more reading."""
    french: bool = False
    in_lines: bool = False
    """It has a line for each field, and so may have a column for each variant."""
    in_brackets: bool = False
    """It stands in brackets, after the words that name it."""
    of_a_record: bool = False
    """Its heading is one name, even if it has columns."""
    title: str = ""
    """The line above the heading, which names the creature if the heading names its variants."""
    name: str = ""
    count: int | None = None

    def add(self, key: str, label: str, value: str) -> None:
        """Take a field. Special abilities and notes pile up; of any other field the first counts."""
        word = _folded(label)
        self.french |= word in _FRENCH and word not in ("att", "organisation", "special", "force", "for")
        if not value or (key in REPEATABLE and NOTHING.fullmatch(value)):
            return
        if key == "lore" and re.search(r"(?i)\d ?(?:hp|HD|pv|DV)\b|\b(?:hp|HD|AC) ?\d", value):
            self.unplayed.append(f"{label}: {shortened(value, 300)}")
        if key == "stats" and not value.startswith("["):
            self.remarks.append(value)
        elif key == "prose":
            self.prose += value.split("\n")
        if key in ("stats", "prose"):
            return
        if key == "mode":
            # A sheet knows each rate by its word, and each column of variants has its own.
            value = re.sub(r"(?:^|(?<=\t))(?=\d)", f"{label} ", value)
        if key == "noted" and word in stat_block.LEADS:
            key, value = "special", stat_block.led(label, value)
        elif key == "noted":
            key, value = "special", f"{squeezed(label).capitalize()}: {value}"
        if key == "special" and re.fullmatch(r"sd|ds|(?:special)?defen[cs]es?(?:speciales?)?", word):
            value = f"Defences: {value}"  # not shown
        elif key == "special" and "Defences: " in self.fields.get(key, "").rpartition("¶")[2]:
            value = f"Special: {value}"  # not shown
        if key in REPEATABLE and key in self.fields:
            if len(self.fields[key]) <= stat_block.MAX_LENGTH:
                self.fields[key] += f"\n¶{value}"
        elif self.fields.setdefault(key, value) != value and len(self.doubts) < MAX_DOUBTS:
            self.doubts.append(
                message(
                    '{field} "{text}" is a second figure, and is left out', field=label, text=shortened(value)
                )
            )

    def unread(self, reason: str) -> Unread:
        """Report the block as one that cannot be read."""
        name = shortened(self.name or self.fields.get("name") or self.heading)
        return Unread(self.line, name or message("a block with no name"), reason)
