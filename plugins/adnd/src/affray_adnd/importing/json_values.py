"""The values of a JSON object, written as a book would print them."""

import re
from itertools import zip_longest
from typing import Any

from affray import fold
from affray_adnd.importing.attacks import A_LIMB
from affray_adnd.importing.blocks import FIGURES, evened
from affray_adnd.importing.characters import weapon_in
from affray_adnd.importing.markup import unmarked, without_html
from affray_adnd.importing.records import column_key

_GROUPS = (
    "stats",
    "statblock",
    "statistics",
    "abilities",
    "abilityscores",
    "scores",
    "attributes",
    "combat",
    "details",
)
_MAX_DEPTH = 4
MAX_NESTING = 20
_DICE = re.compile(
    r"(?i)(?<![\w-])(?!1?d20\b)(\d*d\d+(?: ?[+-] ?\d+(?![\dd]))?)\)?"
    r"(?: ?(?:points? )?(?:of |de )?(?:damage|dégâts))?(.*)"
)


class Record(dict[str, Any]):
    """An object that knows the line on which it begins."""

    line = 0


def cells_of(record: dict[str, Any]) -> tuple[list[tuple[str, str]], dict[str, Any]]:
    """Part an object's members into values with their headings, and what may hold further creatures."""
    members, cells, below = list(record.items()), [], {}
    parts = [value for value in record.values() if isinstance(value, dict) and _keys_of(value) & {*FIGURES}]
    keys = _keys_of(record)
    damages = next(
        (each for label, each in members if isinstance(each, list) and column_key(label) == "damage"), []
    )
    # A name may have its figures in an object of their own, under any heading.
    own = parts if len(parts) == 1 and "name" in keys - _keys_of(parts[0]) and not keys & {*FIGURES} else []
    for label, value in members:
        key = column_key(label)
        if _holds_creatures(value):
            below[label] = value
        elif isinstance(value, dict) and (fold(label) in _GROUPS or value in own) and len(members) < 500:
            members += value.items()
        elif not isinstance(value, dict | list) or (key and key not in ("name", "stats", "count")):
            between = {"damage": "/", "prose": "\n", "special": "\n", "hd": " "}.get(key or "", ", ")
            listed = key == "attacks" and isinstance(value, list)
            text = _attacks(value, damages) if listed else text_of(value, between)
            # Abilities with names and descriptions are as a book's bullets.
            cells.append(("Description" if key == "special" and "\n" in text else label, text))  # not shown
        elif isinstance(value, list) and all(isinstance(each, str) for each in value):
            cells.append((label, text_of(value)))
        else:
            below[label] = value
    return cells, below


def _holds_creatures(value: Any) -> bool:
    """Tell a list of creatures, which may stand under any heading, even "items"."""
    members = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    keys = (_keys_of(each) for each in members if isinstance(each, dict))
    return any(each & {"ac", "aac"} and each & {"hd", "hp", "level"} for each in keys)


def _attacks(entries: list[Any], damages: list[Any]) -> str:
    """Write a list of attacks. Claws and bites are one routine, and any other attack is another choice."""
    if entries and all(isinstance(each, list) for each in entries):
        return " or ".join(", ".join(map(_attack, each)) for each in entries)  # not shown
    choices: dict[str, list[str]] = {}
    for text, damage in zip_longest(map(_attack, entries), map(text_of, damages[: len(entries)])):
        name = re.sub(r"^[\d x]+|\(.*", "", text).strip()
        if damage and len(damages) == len(entries) and not re.search(r"\d[d-]\d", text):
            text = re.sub(r" ?\([+-]\d+\)$|(?<!\))$", f" ({damage})", text, count=1)
        wielded = _is_wielded(name)
        # "Staff/broom" is one weapon.
        text = re.sub(r"(?<=[a-z])/[a-z]+", "", text, count=1) if wielded else text
        choices.setdefault("" if A_LIMB.search(name) and not wielded else name, []).append(text)
    return " or ".join(", ".join(each) for each in choices.values() if any(each))  # not shown


def _is_wielded(attack: str) -> bool:
    return bool(weapon_in(attack) or re.search(r"(?i)\b(?:weapon|arme)", attack))


def has_parted_attacks(record: dict[str, Any]) -> bool:
    """Tell whether a list of attacks has a blow that was made a choice, although it may go with the others."""
    lists = (
        each for label, each in record.items() if isinstance(each, list) and column_key(label) == "attacks"
    )
    others = (choice for each in lists for choice in _attacks(each, []).split(" or ")[1:])
    return any(re.search(r"\dd\d", each) and not _is_wielded(each.partition("(")[0]) for each in others)


def _attack(entry: Any) -> str:
    """Take the dice out of an attack that is a name and a sentence, as in Obsidian's Fantasy Statblocks."""
    if not isinstance(entry, dict) or {*entry} not in ({"name", "desc"}, {"name", "description"}):
        return text_of(entry)
    name, said = text_of(entry["name"]), text_of(entry.get("desc") or entry.get("description"))
    if dice := _DICE.search(said):
        said = dice[1].lower() + dice[2].rstrip(". ")
    said = re.sub(r"(?i)^1?d20 [^,]*,? ?", "", said)
    return f"{name} ({said})" if said else name


def _keys_of(record: dict[str, Any]) -> set[str | None]:
    return set(map(column_key, record))


def text_of(value: Any, between: str = ", ", depth: int = 0) -> str:
    """Write any value as text."""
    if value is None or depth > _MAX_DEPTH:
        return ""
    if isinstance(value, str):
        if value.isalnum():
            return value
        value = value.replace(".\t", ".\n")
        return "\n".join(filter(None, map(unmarked, without_html(evened(value))[0].split("\n"))))
    if isinstance(value, list):
        return between.join(filter(None, (text_of(each, between, depth + 1) for each in value)))
    if isinstance(value, dict):
        return _text_of_parts({fold(label): text_of(each, ", ", depth + 1) for label, each in value.items()})
    return f"{value:g}" if isinstance(value, float) else str(value)


def _text_of_parts(parts: dict[str, str]) -> str:
    def first(*labels: str) -> str:
        return next((parts[label] for label in labels if parts.get(label)), "")

    counts = (
        text
        for label, text in parts.items()
        if column_key(label) in ("count", "attacks") and text.isdecimal()
    )
    name, number = first("name", "type", "weapon"), next(counts, first("times", "n", "dice"))
    if damage := next(
        (
            text
            for label, text in parts.items()
            if column_key(label) == "damage" and text and "type" not in label
        ),
        first("damagedice"),
    ):
        effect = first("effect", "effects", "special")
        return f"{number or 1} {name} ({damage}{f' + {effect}' * bool(effect)})"
    if whole := first("raw", "text", "original", "descending", "dac", "max", "value", "average", "formula"):
        return f"{name}: {whole}" if parts.get("name") else whole
    if name and re.search(r"\dd\d", first("dice", "roll")):
        return f"{name} ({first('dice', 'roll')})"
    if len(parts) == 1 and (dice := first("dice", "roll")):
        return dice
    if number.isdecimal() and (die := first("die", "dietype", "sides", "size", "faces")):
        bonus = first("modifier", "mod", "bonus", "plus").removeprefix("+")
        return f"{number}d{die.removeprefix('d')}" + (
            f"+{bonus}".replace("+-", "-") if bonus.strip("0") else ""
        )
    if (
        number.isdecimal()
        and not name
        and len(parts) == 2
        and (bonus := first("modifier", "mod", "bonus", "plus"))
    ):
        return number + f"+{bonus.removeprefix('+')}".replace("+-", "-") * (bonus != "0")
    if name:
        said = first("description", "desc", "effect")
        return f"{name}: {said}\n" if said else f"{number} {name}".strip()
    return ", ".join(f"{label} {text}" for label, text in parts.items() if text.strip("0"))
