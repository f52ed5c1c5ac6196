"""What a character's block has that a monster's lacks: class and level, abilities and weapons."""

import re
from typing import Any

from affray import fold, message
from affray_adnd.damage_notation import ROLLED, split
from affray_adnd.gear import WEAPONS, weapon_called
from affray_adnd.importing.blocks import Block, squeezed
from affray_adnd.notation import CLASS_LETTERS
from affray_adnd.stat_block import ABILITIES
from affray_adnd.tables import CLASSES

# fmt: off
_CLASSES = {name: name for name in CLASSES} | {
    "magic user": "magic-user", "mage": "magic-user", "wizard": "magic-user", "priest": "cleric",
    "thieves": "thief", "guerrier": "fighter", "clerc": "cleric", "magicien": "magic-user", "voleur": "thief",
}
# fmt: on
_SCORES = {key: message(key.upper()) for key in (*ABILITIES, "int")}
_CLASS = rf"(?:{'|'.join(_CLASSES)})"
_RACE = r"(?:(?:half-)?(?:human|dwarf|dwarven|elf|elven|gnome|halfling|orc|male|female) ){0,2}"
_LEVELS = r"\d{1,2}(?:/\d{1,2}){0,2}"
_LETTER = f"(?:{'|'.join(CLASS_LETTERS)})"
CLASS_AND_LEVEL = re.compile(
    rf"\b(?:(?:(\d{{1,2}})(?:st|nd|rd|th|d)?[- ]level|level ({_LEVELS})) {_RACE}({_CLASS}(?:/{_CLASS}){{0,2}})s?"
    rf"|({_CLASS}(?:/{_CLASS}){{0,2}}),? (?:level |lvl |niveau )?({_LEVELS})"
    rf"|(?-i:({_LETTER}(?:/{_LETTER}){{0,2}})) ?({_LEVELS}))\b",
    re.IGNORECASE,
)
_CARD_WEAPON = re.compile(
    rf"([^\W\d][^\d(:;]{{2,40}}?)(?: ?([+-]\d))?\s\(({ROLLED})(?:/({ROLLED}))?(?:[;,][^)]{{0,80}})?\)"
)


def only_class(text: str) -> bool:
    """Tell whether a text gives class, level and race, and no name."""
    rest, found = CLASS_AND_LEVEL.subn("", text)
    return bool(found) and not fold(re.sub(_RACE, "", f"{rest.lower().replace(',', '')} "))


def class_and_level(block: Block) -> dict[str, Any]:
    """Return the keys `class` and `level`, if the block gives them anywhere."""
    fields = block.fields
    labelled = f"{fields.get('class', '')} {fields.get('level', '')}"
    for text in (labelled, fields.get("hd", ""), *filter(only_class, block.remarks), block.name):
        classes: list[str] = []
        levels: list[str] = []
        for found in CLASS_AND_LEVEL.finditer(text := squeezed(text)):
            names = (found[3] or found[4] or found[6]).split("/")
            numbers = (found[1] or found[2] or found[5] or found[7]).split("/")
            classes += [CLASS_LETTERS.get(name) or _CLASSES.get(name.lower(), name) for name in names]
            levels += numbers * len(names) if len(numbers) == 1 else numbers
            if re.match(r" ?- ?\d", text[found.end() :]):
                block.doubts.append(
                    message('"{text}" is read as level {number}', text=text, number=numbers[0])
                )
        if classes and not (text == block.name and "hd" in fields):
            if text == squeezed(fields.get("hd", "")):
                del fields["hd"]
            return {"class": "/".join(classes), "level": "/".join(levels)}
    return {}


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
            if not found or found[0] != text:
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


def weapons(block: Block) -> list[Any]:
    """Return the weapons of a card, `LONGSWORD +2 (1-8/1-12)`, and those of the table that a block names."""
    found: dict[str, Any] = {}
    for text in (*split(squeezed(block.fields.get("weapons", "")), r"[,;]| and | or "), *block.remarks):
        if card := card_weapon(text):
            name = known.name if (known := weapon_called(card[1])) else card[1].lower()
            figures = {"damage": card[3], "large": card[4], "plus": int(card[2] or 0)}
            found.setdefault(name, {"name": name} | {key: each for key, each in figures.items() if each})
        elif (bare := re.fullmatch(r"(.{3,40}?)( ?[+-]\d)?", text)) and (known := weapon_called(bare[1])):
            found.setdefault(known.name, known.name + (bare[2] or ""))
    return list(found.values())


def weapon_in(text: str) -> str:
    """Return the first weapon of the table that a text names, if any."""
    names = "|".join(
        name.replace(" ", " ?") for name in sorted(WEAPONS, key=len, reverse=True) if name != "fist"
    )
    found = re.search(rf"\b({names})s?\b", text.lower())
    return weapon.name if found and (weapon := weapon_called(found[1])) else ""
