"""An inline stat block, `AC 6; HD 1; hp 5; #AT 1; D 1-8`, taken apart at its labels."""

import re
import unicodedata
from functools import cache
from typing import Any

from affray import fold, suggest
from affray_adnd import notation
from affray_adnd.damage_notation import NOTHING, bracketed, read_attacks, read_routine

MAX_LENGTH = 2_000

# fmt: off
LABELS = {
    #                    English | French
    "ac":               "AC, Armor Class, Armour Class | CA, Classe d'Armure",
    "hd":               "HD, Hit Dice, LVL | DV, Dés de Vie",
    "hp":               "hp, Hit Points | pv, PdV, Points de Vie",
    "move":             "MV, Move, Movement | VD, Dép, Déplacement, Mouvement",
    "attacks":          "#AT, #ATT, # AT, AT, # Attacks, # of Attacks, No. of Attacks, Attacks, Melee Attacks, Atk"
                        " | Att, Attaques, Nb d'attaques, Nombre d'attaques",
    "damage":           "D, Dmg, Dam, D/A, Damage, Damage/Attack | Dég, Dgt, Dégâts, Dégâts/Attaque, Dommages",
    "thac0":            "THAC0, THACO | TAC0, TACO",
    "morale":           "ML, Morale | Moral",
    "saves":            "SV, Save, Saves, Save As, Saving Throws | JP, JS, Sauvegarde",
    "size":             "SZ, Size | Taille, TA",
    "alignment":        "AL, Alignment | Alignement",
    "magic_resistance": "MR, Magic Resistance | RM, Résistance magique",
    "intelligence":     "Int, Intelligence |",
    "special":          "SA, SD, Special, Special Attacks, Special Defenses, Special Defences, Defenses, Defences"
                        " | AS, DS, Attaques spéciales, Défenses spéciales",
    "xp":               "XP, EXP, Experience | PX",
    "lore":             "No. Appearing, # Appearing, No. Encountered, #APP, Frequency, Treasure, TT"
                        " | Nombre, Nombre rencontré, Trésor",
    "str":              "STR, Strength |",
    "dex":              "DEX, Dexterity |",
    "con":              "CON, Constitution |",
    "wis":              "WIS, Wisdom |",
    "cha":              "CHA, Charisma |",
}
# fmt: on
ABILITIES = ("str", "dex", "con", "wis", "cha")
FREE_TEXT = ("special", "lore", "xp")

SPELLINGS = {
    label.strip(): key
    for key, labels in LABELS.items()
    for label in re.split("[,|]", labels)
    if label.strip()
}
FRENCH = frozenset(fold(label) for labels in LABELS.values() for label in labels.split("|")[1].split(","))

_PASTED = str.maketrans(
    dict.fromkeys("–—−‐‑", "-")
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("”“″", '"')
    | {"×": "x", "½": "1/2", "¼": "1/4", "⅓": "1/3", "⁄": "/"}
)
UNACCENTED = str.maketrans("éÉâÂ", "eEaA")


def plain(text: str) -> str:
    """Even out the accents, dashes and quotes of pasted text."""
    text = unicodedata.normalize("NFC", text).translate(_PASTED)
    return text.replace("--", "-").replace("''", '"').replace("**", "")


def tidy(text: object) -> str:
    """Even out the dashes, quotes and spaces of pasted text."""
    if len(text := str(text)) > MAX_LENGTH:
        raise ValueError(f"it may hold at most {MAX_LENGTH:,} characters")
    return " ".join(plain(text).split())


@cache
def _label_pattern() -> re.Pattern[str]:
    labels = sorted((label.translate(UNACCENTED) for label in SPELLINGS), key=len, reverse=True)
    return re.compile(rf"(?<![^\s;,.:])({'|'.join(map(re.escape, labels))})(?![^\W\d]|')\.? ?[:=]?", re.I)


def take_apart(block: str) -> tuple[dict[str, Any], bool]:
    """Return a block's fields as text under the sheet's keys, and whether its labels are French."""
    text = tidy(block.replace("\n", "\n¶ "))
    if text.startswith("(") and text.rstrip(".").endswith(")"):
        text = text.rstrip(".")[1:-1]
    keys = {fold(label): key for label, key in SPELLINGS.items()}
    found = [each for each in _label_pattern().finditer(text.translate(UNACCENTED)) if _is_label(each, text)]
    fields: dict[str, Any] = _heading(text[: found[0].start()] if found else text)
    for label, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        key, value = keys[fold(label[1])], tidy(text[label.end() : end].replace("¶", "")).strip(" ;,")
        value = value if NOTHING.fullmatch(value) else value.rstrip(".")
        if key in FREE_TEXT:
            said = [] if NOTHING.fullmatch(value) else [value]
            fields[key] = "; ".join(filter(None, [fields.get(key), *said]))
            continue
        if key in fields or not value:
            raise ValueError(f'"{label[1]}" {"is given twice" if value else "has no value"}')
        for stray in re.findall(r"; ?([^\W\d][^;]*)", value) if not value[0].isalpha() or key != "ac" else ():
            raise _unknown(stray)
        fields[key] = value
    fields.pop("lore", None)
    if abilities := {key: fields.pop(key) for key in ABILITIES if key in fields}:
        fields["abilities"] = abilities | (
            {"int": fields.pop("intelligence")} if "intelligence" in fields else {}
        )
    return fields, any(fold(label[1]) in FRENCH for label in found)


def _is_label(found: re.Match[str], text: str) -> bool:
    """Tell a label from the same word within a value, as in `HD 50 hp` or `SA surprises at will`."""
    before, word = text[: found.start()].rstrip(), text[found.start() : found.end(1)]
    if bracketed(text, found.start()):
        return False
    if not before or before[-1] in ";¶":
        return True
    after = text[found.end() :].lstrip()
    if not after or after[0] in ";,¶" or (word == "D" and fold(before).endswith(("save", "saves", "sv"))):
        return False
    return word.isupper() or (word in SPELLINGS and (after[0].isdigit() or not before[-1].isalpha()))


def _heading(text: str) -> dict[str, Any]:
    """Read what comes before the first label: nothing, a name and a colon, or a class and level."""
    text = text.replace("¶", "").strip(" ;,")
    if (found := re.fullmatch(r"([A-Z]{1,2}) ?(\d{1,2})", text)) and found[1] in notation.CLASS_LETTERS:
        return {"class": notation.CLASS_LETTERS[found[1]], "level": int(found[2])}
    if text and not text.endswith(":"):
        raise _unknown(text)
    return {}


def _unknown(text: str) -> ValueError:
    label = re.split(r"[\d:]", text)[0].strip() or text
    return ValueError(f'"{text}" begins with no known label.{suggest(label, SPELLINGS)}')


def read_figures(keys: dict[str, Any], *, french: bool) -> dict[str, Any]:
    """Turn the printed figures among a sheet's keys into values, with `notes` on whatever was in doubt."""
    notes: list[str] = []
    read = figures_of(keys, notes, french=french)
    if notes:
        read["notes"] = "; ".join(filter(None, [str(keys.get("notes", "")), *notes]))
    return read


def figures_of(keys: dict[str, Any], notes: list[str], *, french: bool = False) -> dict[str, Any]:
    """Return the keys with their printed figures as values, and add to `notes` whatever was in doubt."""
    read = dict(keys)

    def text_of(key: str) -> str:
        value = keys[key]
        if isinstance(value, dict) and key == "saves":
            value = [f"{name} {number}" for name, number in value.items()]
        if isinstance(value, bool | dict):
            raise ValueError("give a number or text")
        return tidy(", ".join(map(str, value)) if isinstance(value, list | tuple) else value)

    readers: dict[str, Any] = {
        "ac": notation.read_ac,
        "thac0": notation.read_thac0,
        "hd": notation.read_hit_dice,
        "hp": lambda text, notes: notation.read_hit_points(text),
        "move": notation.read_move,
        "size": lambda text, notes: notation.read_size(text, notes, french=french),
        "morale": lambda text, notes: notation.read_morale(text, notes, edition=keys.get("edition")),
        "saves": notation.read_saves,
        "magic_resistance": notation.read_resistance,
        "attacks": read_attacks,
        "damage": lambda text, notes: read_routine(text, read.get("attacks"), notes),
    }
    for key, reader in readers.items():
        if keys.get(key) is None:
            continue
        try:
            read[key] = reader(text_of(key), notes)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
        # Some layouts print the hit points among the hit dice, and the damage among the attacks.
        if key == "hd":
            read[key], points = read[key]
            keys = ({"hp": points} if points else {}) | keys
        elif key == "attacks":
            keys = ({"damage": read[key].damage} if read[key].damage else {}) | keys
            read[key] = read[key]._replace(damage="")
    if read.get("attacks"):
        read["attacks"] = read["attacks"].number
    return read
