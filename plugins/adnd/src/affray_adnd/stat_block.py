"""An inline stat block, `AC 6; HD 1; hp 5; #AT 1; D 1-8`, taken apart at its labels."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from affray import fold, message, suggest
from affray_adnd import notation
from affray_adnd.bodies import INTELLIGENCE
from affray_adnd.damage_notation import NOTHING, bracketed, read_attacks, read_routine
from affray_adnd.tables import CLASSES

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
    "special":          "SA, SD, Special, Special Attacks, Special Defenses, Special Defences, Defenses, Defences,"
                        " SQ, Special Qualities, Special Abilities, Special Attack, Special Defense, Special Defence"
                        " | AS, DS, Attaques spéciales, Défenses spéciales, Capacités, Capacités spéciales, Pouvoirs",
    "xp":               "XP, EXP, Experience, CL/XP | PX",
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
_NUMBERS = ("ac", "hd", "hp", "move", "attacks", "damage", "thac0", *ABILITIES)
_SCORE = r"(?:0?[1-9]|1\d|2[0-5])(?!\d)"
_STRENGTH = rf"(?:18 ?/ ?(?:100|\d\d)|{_SCORE})"
_WITS = rf"(?:{'|'.join(INTELLIGENCE)}|non|nil|aucune|ave|avg)"

_PROSE = (
    r"(?:hp|pv|pdv|hit points|points de vie|damage|dmg|dégâts) ?(?:/ ?r|per r|par r|a r|each r|every|from|of )|at will"
    r"|(?:saves?|saving throws|jp|js) (?:or|ou|at|à|vs|versus|against|contre|for|negates"
    r"|as (?:an? )?(?:level|\d+[a-z]{2})|[+-]\d)\b|(?:strength|str) (?:drain|loss)"
    r"|move silently|attacks? (?:as|last|first)\b"
)

# Lists that go to `special`, behind the words that tell its reader what they are. Their labels need a colon.
# fmt: off
LISTS = {
    "Spells:":       "Spells, Spells Memorized, Spells Memorised, Spells Prepared, Sorts, Sorts mémorisés",
    "Items:":        "Items, Magic Items, Equipment, Gear, Possessions, Objets, Objets magiques, Équipement",
    "immune to":     "Immunities, Immunity, Immune, Immunités, Immunité",
    "resistant to":  "Resistances, Résistances",
    "vulnerable to": "Vulnerabilities, Vulnérabilités",
}
# fmt: on
LEADS = {fold(label): lead for lead, labels in LISTS.items() for label in labels.split(",")}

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
    | {"×": "x", "½": "1/2", "¼": "1/4", "⅓": "1/3", "⁄": "/", "★": "*"}
)
UNACCENTED = str.maketrans("éÉâÂ", "eEaA")


def plain(text: str) -> str:
    """Even out the accents, dashes and quotes of pasted text."""
    text = unicodedata.normalize("NFC", text).translate(_PASTED)
    return text.replace("--", "-").replace("''", '"').replace("**", "")


def tidy(text: object) -> str:
    """Even out the dashes, quotes and spaces of pasted text."""
    if len(text := str(text)) > MAX_LENGTH:
        raise ValueError(message("it may hold at most {most:,} characters", most=MAX_LENGTH))
    return " ".join(plain(text).split())


@cache
def _label_pattern() -> re.Pattern[str]:
    listed = [label.strip() for labels in LISTS.values() for label in labels.split(",")]
    labels = sorted((label.translate(UNACCENTED) for label in (*SPELLINGS, *listed)), key=len, reverse=True)
    return re.compile(rf"(?<![^\s;,.:])({'|'.join(map(re.escape, labels))})(?![^\W\d]|')\.? ?[:=]?", re.I)


def spelt_out(text: str) -> str:
    """Give `S10, I10, W9, D14, Cn14, Ch11` labels that cannot be taken for others."""
    return re.sub(
        rf"\bS:? ?({_STRENGTH})[,;]?\sI:? ?({_SCORE})[,;]?\sW:? ?({_SCORE})[,;]?\sD:? ?({_SCORE})[,;]?"
        rf"\sC[no]?:? ?({_SCORE})[,;]?\sCh:? ?({_SCORE})",
        lambda found: (
            found.expand(r"STR \1, INT \2, WIS \3, DEX \4, CON \5, CHA \6") + "\n" * found[0].count("\n")
        ),
        text,
    )


def take_apart(block: str) -> tuple[dict[str, Any], bool]:
    """Return a block's fields as text under the sheet's keys, and whether its labels are French."""
    text = spelt_out(tidy(block.replace("\n", "\n¶ ")))
    if text.startswith("(") and text.rstrip(".").endswith(")"):
        text = text.rstrip(".")[1:-1]
    keys = {fold(label): key for label, key in SPELLINGS.items()}
    found = [each for each in _label_pattern().finditer(text.translate(UNACCENTED)) if _is_label(each, text)]
    found = _outside_prose(found, text, keys)
    fields: dict[str, Any] = _heading(text[: found[0].start()] if found else text)
    # Among words, "F3" is a class only if the rest of the block allows it.
    monster = any(keys.get(fold(label[1])) == "hd" for label in found)
    percentile = bool(re.search(r"(?i)\bstr(?:ength)?\W{0,3}18 ?/", text))
    for label, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        key = keys.get(fold(label[1]), "special")
        value = " ".join(text[label.end() : end].replace("¶", "").split()).strip(" ;,")
        value = value if NOTHING.fullmatch(value) else value.rstrip(".")
        if key in FREE_TEXT:
            value = value if monster else _without_class(value, fields, ";", percentile=percentile)
            _add_text(fields, key, led(label[1], value))
            continue
        if key in fields or not value:
            raise ValueError(
                message('"{label}" is given twice' if value else '"{label}" has no value', label=label[1])
            )
        if not (monster and key in ("alignment", "intelligence")):
            value = _without_class(value, fields, ";" if key == "saves" else "[;,]", percentile=percentile)
        if key != "ac" or not value[0].isalpha():
            value, *strays = re.split(r"; ?(?=[^\W\d]|\+\d .{0,24}(?:weapon|arme)|\d+ ?% [^\W\d])", value)
            for stray in strays:
                value += _stray(stray, key, fields)
        fields[key] = value
    fields.pop("lore", None)
    _settle_level(fields)
    if abilities := {key: fields.pop(key) for key in ABILITIES if key in fields}:
        fields["abilities"] = abilities | (
            {"int": fields.pop("intelligence")} if "intelligence" in fields else {}
        )
    return fields, any(fold(label[1]) in FRENCH for label in found)


def led(label: str, value: str) -> str:
    """Return the value of a label such as `Immunities:` in words that can stand without the label."""
    lead = LEADS.get(fold(label))
    if not lead or not value or NOTHING.fullmatch(value):
        return value
    if lead == "Spells:":
        # A semicolon before a level's heading is part of the list, and so is each one in a list with no commas.
        value = value if "," in value or ":" in value else value.replace(";", ",")
    return f"{lead} {value}"


def _add_text(fields: dict[str, Any], key: str, text: str) -> None:
    fields[key] = "; ".join(filter(None, [fields.get(key), "" if NOTHING.fullmatch(text) else text]))


def _stray(text: str, key: str, fields: dict[str, Any]) -> str:
    """Keep a clause that has no label as special, or return it if it is more of the move. Refuse a misspelt label."""
    if key == "move" and re.match(r"(?i)(?:fl|fly|flying|vol|sw|swim|nage|br|burrow|climb)\b\W{0,3}\d", text):
        return f", {text}"
    from difflib import get_close_matches

    figure = re.fullmatch(r"([^\W\d][^\d:]{0,24}?):? ?[-+]?\d[\d\W d]*(?:x\d+|ft)?", text)
    if figure and (
        len(figure[1]) <= 4 or get_close_matches(fold(figure[1]), list(map(fold, SPELLINGS)), 1, 0.8)
    ):
        raise _unknown(text)
    _add_text(fields, "special", text)
    return ""


def _without_class(value: str, fields: dict[str, Any], separator: str, *, percentile: bool) -> str:
    """Move to the fields a class and level that follow a value, as in `MV 9"; C5`."""
    for found in re.finditer(rf"{separator} ?([A-Za-z][\w/ -]{{1,40}}?)(?= ?(?:[;,]|$))", value):
        # After a comma, "C 6" may be a rate of climbing.
        if re.match(r", ?[A-Z] \d", found[0]):
            continue
        if (
            "class" not in fields
            and not bracketed(value, found.start())
            and (keys := notation.read_class(found[1]))
            and _can_be(keys, percentile=percentile)
        ):
            fields |= keys
            return value[: found.start()] + value[found.end() :]
    return value


def _can_be(keys: dict[str, Any], *, percentile: bool) -> bool:
    """Tell whether a class and level are ones that a sheet may have. Only fighters have a percentile, or level 0."""
    if "0" in str(keys["level"]).split("/") and keys["class"] != "fighter":
        return False
    return not percentile or any(CLASSES[name].fights_as == "fighter" for name in keys["class"].split("/"))


def _settle_level(fields: dict[str, Any]) -> None:
    """Read `HD C5` and `LVL F3` as a class and level."""
    if "class" not in fields and (keys := notation.read_class(fields.get("hd", ""))):
        del fields["hd"]
        fields |= keys


def _is_label(found: re.Match[str], text: str) -> bool:
    """Tell a label from the same word within a value, as in `HD 50 hp` or `SA surprises at will`."""
    before, word = text[: found.start()].rstrip(), text[found.start() : found.end(1)]
    if bracketed(text, found.start()):
        return False
    if fold(word) in LEADS:
        return found[0].endswith(":") and (not before or before[-1] in ";,.¶" or word[0].isupper())
    if not before or before[-1] in ";¶":
        return True
    after = text[found.end() :].lstrip()
    if not after or after[0] in ";,¶" or (word == "D" and fold(before).endswith(("save", "saves", "sv"))):
        return False
    return word.isupper() or (word in SPELLINGS and (after[0].isdigit() or not before[-1].isalpha()))


def _outside_prose(labels: list[re.Match[str]], text: str, keys: dict[str, str]) -> list[re.Match[str]]:
    """Leave out the words of an ability that look like labels: `3 hp/round`, `head is AC 3`, `save or die`."""

    def opens(label: re.Match[str]) -> bool:
        return text[: label.start()].rstrip()[-1:] in ("", ";", "¶")

    kept: list[re.Match[str]] = []
    given = {keys.get(fold(label[1])) for label in labels if opens(label)}
    for label in labels:
        key, last = (
            keys.get(fold(label[1]), "special"),
            keys.get(fold(kept[-1][1]), "special") if kept else "",
        )
        within = last == "special" and key not in FREE_TEXT and not opens(label)
        no_figure = key in _NUMBERS and not re.match(
            r"(?i) ?(?:[-+/]{0,2}\d|d\d|by |nil)", text[label.end() :]
        )
        if within and (key in given or no_figure):
            continue
        if last == "special" and key in (*ABILITIES, "intelligence"):
            following = next((each.start() for each in labels if each.start() > label.start()), len(text))
            if not _is_score(label, text, following):
                continue
        if not re.match(_PROSE, text[label.start() :], re.IGNORECASE):
            kept.append(label)
            given.add(key)
    return kept


def _is_score(label: re.Match[str], text: str, following: int) -> bool:
    """Tell the creature's own score, after its abilities, from `drains STR 1 a hit` or `Int 13+ may save`."""
    value = re.split("[;,¶]", text[label.end() : following])[0].strip(" .")
    figure = _STRENGTH if fold(label[1]).startswith("str") else _SCORE
    if fold(label[1]).startswith("int"):
        if re.match(rf"(?i){_WITS}", value):
            return True
        figure = rf"0|{_SCORE}(?: ?- ?{_SCORE})?(?: ?\(.*\))?"
    set_apart = text[: label.start()].rstrip()[-1] in ";,.¶"
    in_a_row = re.match(r"(?i)(?:int|wis|dex|con|cha)", text[following:])
    return bool(re.fullmatch(figure, value) and (set_apart or in_a_row))


def _heading(text: str) -> dict[str, Any]:
    """Read what comes before the first label: nothing, a name and a colon, or a class and level."""
    text = text.replace("¶", "").strip(" ;,")
    if keys := notation.read_class(text.rpartition(":")[2].strip()):
        return keys
    if text and not text.endswith(":"):
        raise _unknown(text)
    return {}


def _unknown(text: str) -> ValueError:
    label = re.split(r"[\d:]", text)[0].strip() or text
    return ValueError(message('"{text}" begins with no known label.', text=text) + suggest(label, SPELLINGS))


def _remembered(notes: list[str], reader: Callable[..., Any], *given: object) -> Any:
    """Read a routine once. An import reads each twice, and a bestiary has the same ones many times."""
    value, said = _with_notes(reader, given)
    notes += said
    return value


@lru_cache(maxsize=1024)
def _with_notes(reader: Callable[..., Any], given: tuple[object, ...]) -> tuple[Any, list[str]]:
    notes: list[str] = []
    return reader(*given, notes), notes


def read_figures(keys: dict[str, Any], notes: list[str], *, french: bool = False) -> dict[str, Any]:
    """Return the keys with their printed figures as values, and add to `notes` whatever was in doubt."""
    read = dict(keys)

    def text_of(key: str) -> str:
        value = keys[key]
        if isinstance(value, dict) and key == "saves":
            value = [f"{name} {number}" for name, number in value.items()]
        if isinstance(value, bool | dict):
            raise ValueError(message("give a number or text"))
        return tidy(", ".join(map(str, value)) if isinstance(value, list | tuple) else value)

    basic = notation.is_basic(keys.get("ac"), keys.get("saves"))
    readers: dict[str, Any] = {
        "ac": notation.read_ac,
        "thac0": notation.read_thac0,
        "hd": notation.read_hit_dice,
        "hp": lambda text, notes: notation.read_hit_points(text),
        "move": notation.read_move,
        "size": lambda text, notes: notation.read_size(text, notes, french=french),
        "morale": lambda text, notes: notation.read_morale(
            text, notes, edition=keys.get("edition"), basic=basic
        ),
        "saves": notation.read_saves,
        "magic_resistance": notation.read_resistance,
        "attacks": lambda text, notes: _remembered(notes, read_attacks, text),
        "damage": lambda text, notes: _remembered(notes, read_routine, text, read.get("attacks")),
    }
    for key, reader in readers.items():
        if keys.get(key) is None:
            continue
        try:
            read[key] = reader(text_of(key), notes)
        except ValueError as error:
            raise ValueError(message("{key}: {problem}", key=key, problem=error)) from None
        # Some layouts print the hit points among the hit dice, and the damage among the attacks.
        if key == "hd":
            read[key], points = read[key]
            keys = ({"hp": points} if points else {}) | keys
        elif key == "attacks":
            keys = ({"damage": read[key].damage} if read[key].damage else {}) | keys
            read[key] = read[key]._replace(damage="")
    if read.get("attacks"):
        read["attacks"] = read["attacks"].number
    if keys.get("move") is not None and (flight := notation.read_flight(text_of("move"))):
        read.setdefault("fly", flight)
    return read
