"""What a character's block has that a monster's lacks: class and level, abilities, armour and weapons."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from affray import fold, message
from affray_adnd.damage_notation import ROLLED, split
from affray_adnd.gear import ARMOURS, OTHER_NAMES, Weapon, weapon_called
from affray_adnd.importing.blocks import Block, shortened, squeezed
from affray_adnd.notation import CLASS_LETTERS
from affray_adnd.sheet_keys import armour_written, shield_written
from affray_adnd.stat_block import ABILITIES
from affray_adnd.tables import CLASSES
from affray_adnd.written_weapons import table_weapon, weapon_written

T = TypeVar("T")

# fmt: off
_CLASSES = {name: name for name in CLASSES} | {
    "magic user": "magic-user", "magicuser": "magic-user", "mage": "magic-user", "wizard": "magic-user",
    "magician": "magic-user", "priest": "cleric", "thieves": "thief", "fighting-man": "fighter",
    "ftr": "fighter", "clr": "cleric", "thf": "thief", "rgr": "ranger", "drd": "druid", "wiz": "magic-user",
    "guerrier": "fighter", "guerrière": "fighter", "clerc": "cleric", "prêtre": "cleric", "prêtresse": "cleric",
    "magicien": "magic-user", "magicienne": "magic-user", "voleur": "thief", "voleuse": "thief", "rôdeur": "ranger",
    "rôdeuse": "ranger", "druide": "druid", "druidesse": "druid", "moine": "monk", "illusionniste": "illusionist",
}
_RACES = {
    "human": "human", "dwarf": "dwarf", "dwarven": "dwarf", "elf": "elf", "elven": "elf", "gnome": "gnome",
    "halfling": "halfling", "half-elf": "half-elf", "half-elven": "half-elf", "half-orc": "half-orc",
    "humain": "human", "humaine": "human", "nain": "dwarf", "naine": "dwarf", "elfe": "elf", "demi-elfe": "half-elf",
    "demi-orque": "half-orc", "halfelin": "halfling", "hobbit": "halfling",
}
_RACE_AS_CLASS = {"dwarf": "fighter", "halfling": "fighter", "elf": "fighter/magic-user"}
"""The classes of the Basic game that are races in AD&D."""
_USUAL = {"axe": "battle axe", "bow": "short bow", "crossbow": "light crossbow", "arc": "short bow"}
# fmt: on
_SCORES = {key: message(key.upper()) for key in (*ABILITIES, "int")}
_CLASS = rf"(?:{'|'.join(sorted(_CLASSES, key=len, reverse=True))})"
_A_RACE = rf"(?:{'|'.join(sorted(_RACES, key=len, reverse=True))})"
_RACE = rf"(?:(?:{_A_RACE}|orc|male|female) ){{0,2}}"
_LEVELS = r"\d{1,2}(?:/\d{1,2}){0,2}"
_LETTER = f"(?:{'|'.join(CLASS_LETTERS)})"
CLASS_AND_LEVEL = re.compile(
    rf"\b(?:(?:(\d{{1,2}})(?:st|nd|rd|th|d)?[- ]level|(?:level|lvl) ({_LEVELS}))"
    rf" {_RACE}({_CLASS}(?:/{_CLASS}){{0,2}})s?"
    rf"|({_CLASS}(?:/{_CLASS}){{0,2}}),? ?(?:{_A_RACE} )?\(?(?:level |lvl\.? ?|(?:de )?niv(?:eau|\.)? ?)?({_LEVELS})"
    rf"|(?-i:({_LETTER}(?:/{_LETTER}){{0,2}})) ?({_LEVELS}))\b",
    re.IGNORECASE,
)
REFERENCE = re.compile(
    r"(?:(?:stat(?:istic)?s|otherwise) (?:are )?(?:as(?: for| per)?|same as)|^(?:fights?|treat(?:ed)?|same) (?:as|like)"
    r"|^as(?: for| per|(?! \w+ as\b))|^(?:se bat|combat|sinon) comme|^comme) (?:an? |the |une?"
    r" )?(?!level)([^\W\d][^\d,;.(]{0,60})(?:$|[,;.(])",
    re.I,
)
_ALIGNMENT = re.compile(
    r"[LNC][GNEBM]|[LNC]|(?i:(?:lawful|neutral|chaotic|true)(?: (?:good|neutral|evil))?"
    r"|(?:loyal|neutre|chaotique)e?(?: (?:bon|neutre|mauvais)(?:n?e)?)?)"
)
_ARMOUR_WORDS = re.compile(
    "|".join(
        [
            "mail|cuir|cotte|plaque|armure|harnois",
            *ARMOURS,
            *(key for key in OTHER_NAMES if OTHER_NAMES[key] in ARMOURS),
        ]
    )
)
_CARD_WEAPON = re.compile(
    rf"([^\W\d][^\d(:;]{{2,40}}?)(?: ?([+-]\d))?\s\(({ROLLED})(?:/({ROLLED}))?(?:[;,][^)]{{0,80}})?\)"
)


@lru_cache(maxsize=1024)
def only_class(text: str) -> bool:
    """Tell whether a text gives class, level and race, and no name."""
    if len(text) > 80 or not any(map(str.isdigit, text)):
        return False
    rest, found = CLASS_AND_LEVEL.subn("", text)
    return bool(found) and not fold(
        re.sub(rf"^(?:an?|[hdeg]e?[mf]) |{_RACE}", "", f"{rest.lower().replace(',', '')} ")
    )


def describes_somebody(text: str) -> bool:
    """Tell a name that is followed by a class and level, by hit points or by whom it is like."""
    name, *clauses = re.split(r"[:;,(] ?| - ", text[:120], maxsplit=3)
    if not clauses or not 0 < len(name.split()) <= 5:
        return False
    clauses = [each.strip(" ).") for each in clauses[:2]]
    return any(
        only_class(each) or re.fullmatch(r"(?i)\d+ ?(?:hp|pv|HD|DV)", each) or REFERENCE.search(each)
        for each in clauses
    ) and not name.lower().startswith(("save", "leader", "note"))


def class_and_level(block: Block) -> dict[str, Any]:
    """Return the keys `class`, `level` and `race`, if the block gives them anywhere."""
    fields = block.fields
    labelled = f"{fields.get('class', '')} {fields.get('level', '1' * ('class' in fields))}".strip()
    labelled = labelled if "class" in fields else f"level {labelled}"  # not shown
    said = [each for each in block.remarks if only_class(each)]
    if said and "hd" in fields and "hp" not in fields and "saves" not in fields and len(said[0]) < 5:
        # Among a monster's figures, "F2" is how it saves.
        fields["saves"] = said.pop(0)
    block.remarks = [each for each in block.remarks if not only_class(each)]
    keys: dict[str, Any] = {}
    for text in (labelled, fields.get("hd", ""), *said, *[block.name] * ("hd" not in fields)):
        if keys := _classes_in(squeezed(text), block):
            if text == fields.get("hd"):
                del fields["hd"]
            labelled = text
            break
    races = re.findall(rf"\b{_A_RACE}\b", f"{fields.get('race', '')} {labelled}".lower())
    races += [each.lower() for each in block.remarks if each.lower() in _RACES]
    block.remarks = [each for each in block.remarks if each.lower() not in _RACES]
    race = _RACES[races[0]] if races else ""
    if not keys and "class" in fields and (level := re.search(r"\d\d?", labelled)):
        keys = {"class": _RACE_AS_CLASS.get(race, "fighter"), "level": level[0]} if "hd" not in fields else {}
        block.doubts += (
            [
                message(
                    'the class "{text}" is not one of AD&D\'s, and is played as {name}',
                    text=shortened(fields["class"]),
                    name=keys["class"],
                )
            ]
            if keys
            else []
        )
    return keys | {"race": race} if keys and race not in ("", "human") else keys


def _classes_in(text: str, block: Block) -> dict[str, Any]:
    classes: list[str] = []
    levels: list[str] = []
    for found in CLASS_AND_LEVEL.finditer(text) if text and not text.isalpha() and not text.isdigit() else ():
        names = (found[3] or found[4] or found[6]).split("/")
        numbers = (found[1] or found[2] or found[5] or found[7]).split("/")
        classes += [CLASS_LETTERS.get(name) or _CLASSES.get(name.lower(), name) for name in names]
        levels += numbers * len(names) if len(numbers) == 1 else numbers
        if re.match(r" ?- ?\d", text[found.end() :]):
            block.doubts.append(message('"{text}" is read as level {number}', text=text, number=numbers[0]))
    return {"class": "/".join(classes), "level": "/".join(levels)} if classes else {}


def abilities(block: Block) -> dict[str, Any]:
    """Return the scores that a block gives."""
    if not any(key in block.fields for key in ABILITIES):
        return {}
    scores: dict[str, Any] = {}
    for key in (*ABILITIES, "intelligence"):
        if text := squeezed(block.fields.pop(key, "")):
            found = re.match(r"18 ?[/(] ?(\d\d)\)?|\d\d?\b", text)
            if found:
                scores[key[:3]] = f"18/{found[1]}" if found[1] else int(found[0])
            if not found or not re.fullmatch(r" ?(?:\(?[+-]?\d\)?)?", text[found.end() :]):
                block.doubts.append(
                    message(
                        '{field} "{text}" is read as {number}',
                        field=_SCORES[key[:3]],
                        text=text,
                        number=scores.get(key[:3], 10),
                    )
                )
    return scores


def card_weapon(text: str) -> re.Match[str] | None:
    """Tell a weapon's line on a card from a heading such as `Giant Rats (2-8)`."""
    found = _CARD_WEAPON.match(text)
    return found if found and (found[2] or found[4] or weapon_called(found[1])) else None


def gear(block: Block) -> dict[str, Any]:
    """Take the armour, shield, weapons and alignment from among a block's remarks, and return their keys."""
    keys: dict[str, Any] = {}
    worn = block.fields.get("ac", "")
    listed = [block.fields.get("weapons", ""), worn if worn[:1].isalpha() else "", *block.remarks]
    weapons, left = {each["name"]: each for each in block.keys.pop("weapons", ())}, []
    for place, text in enumerate(listed):
        parts = split(text, r"[,;&]| [+-] (?!\d)| (?:and|or|with|et|ou) ") if len(text) < 300 else [text]
        unknown = []
        for part in parts:
            part = re.sub(
                r"(?i)^(?:armed with|wears|wields|carries|as|comme|an?|une?) ", "", part.rstrip(".")
            )
            if card := card_weapon(part):
                name = known.name if (known := weapon_called(card[1])) else card[1].lower()
                figures = {"damage": card[3], "large": card[4], "plus": int(card[2] or 0)}
                weapons.setdefault(
                    name, {"name": name} | {key: each for key, each in figures.items() if each}
                )
                block.unplayed += [part] * bool(re.search(r"\([^)]*[;,]", part))
            elif found := _gear(part):
                if found[0] == "weapons":
                    weapons.setdefault(found[2], found[1])
                elif keys.setdefault(found[0], found[1]) != found[1]:
                    unknown.append(part)
            elif _ALIGNMENT.fullmatch(part) and "alignment" not in block.fields:
                block.fields["alignment"] = part
            else:
                unknown.append(part)
        if place != 1:
            left += [text] if unknown == parts else unknown
    block.remarks = [each for each in left if each]
    return keys | ({"weapons": list(weapons.values())} if weapons else {})


@lru_cache(maxsize=1024)
def _gear(text: str) -> tuple[str, Any, str] | None:
    """Return the key that a piece of gear goes under, its value there, and its name."""
    low = text.lower()
    if len(low.split()) > 7 or re.search(ROLLED, low):
        return None
    if re.search("shield|bouclier|buckler", low) and _or_none(shield_written, low):
        return "shield", True if low in ("shield", "bouclier") else low, ""
    suit = re.sub(r" armou?r\b", "", low)
    if _ARMOUR_WORDS.search(suit) and low != "none" and _or_none(armour_written, suit):
        return "armour", suit, ""
    weapon = weapon_in(low, whole=True)
    return ("weapons", weapon[0], weapon[1].name) if weapon else None


def _or_none(read: Callable[[str], T], text: str) -> T | None:
    try:
        return read(text)
    except ValueError:
        return None


@lru_cache(maxsize=1024)
def weapon_in(text: str, *, whole: bool = False) -> tuple[str, Weapon] | None:
    """Return the first weapon of the table that a text names, or that is the whole of it, as a sheet would list it."""
    low = re.sub(rf"^(?:{'|'.join(_USUAL)})(?=$| ?[+-]\d)", lambda found: _USUAL[found[0]], text.lower())
    for part in [low] if whole else re.split(r"[(),/;]| (?:or|ou|and|et) ", low):
        part = part.strip() if whole else re.sub(r"^[\d x]*(?:by |par )?", "", part.strip())
        bare = re.sub(r"[+-]\d+|\(.*", " ", part.replace(",", " "))
        if not (
            table_weapon(bare) or table_weapon(re.sub(r"s\b", "", bare)) or re.match(r"\s*sword\b", bare)
        ):
            continue
        if (
            (weapon := _or_none(weapon_written, part))
            and weapon.name != "fist"
            and not (whole and weapon.remarks)
        ):
            return (weapon.name + f" {weapon.plus:+}" * bool(weapon.plus) if weapon.remarks else part), weapon
    return None
