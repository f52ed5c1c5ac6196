"""The game's own words, as a reader is shown them. Sheets, tracks and orders keep the plain names."""

import re
from collections.abc import Iterable
from functools import cache

from affray import Message, message

_QUALIFIED = {
    "silver": lambda rest: message("silver {weapon}", weapon=rest),
    "iron": lambda rest: message("iron {weapon}", weapon=rest),
    "innate": lambda rest: message("innate {spell}", spell=rest),
    "under": lambda rest: message("under {spell}", spell=rest),
}
"""The names that are made of a word and another name."""


@cache
def _names() -> set[str]:
    """It grows as data is loaded. Kept in a variable, it would look to the simulator like a rule's state."""
    return set()


def declare_labels(*tables: Iterable[str]) -> None:
    """Put the names in some tables into the catalogue. Call it on import."""
    _names().update(message(name) for table in tables for name in table if name)


def label(name: str) -> str:
    """Return the name of a weapon, an armour, a spell, a class, a save or an ability, ready to be translated.

    A name that is not the game's is shown as it is.
    """
    if name in _names():
        return message(name)
    if noted := re.fullmatch(r"([^(]+)( \(.*\))(?:: (.+))?", name):
        whole = label(noted[1]) + noted[2]
        return message("{name}: {what}", name=whole, what=label(noted[3])) if noted[3] else whole
    first, _, rest = name.partition(" ")
    if first in _QUALIFIED and rest in _names():
        return _QUALIFIED[first](message(rest))
    if first == "scroll" and rest.startswith("of "):
        return message("scroll of {spell}", spell=label(rest[3:]))
    item, _, part = name.partition(": ")
    if part and item in _names():
        return message("{name}: {what}", name=message(item), what=label(part))
    # A second ability of one name has a number.
    stem, _, number = name.rpartition(" ")
    if number[:1] in ("+", "-") and number[1:].isdecimal():
        return label(stem) + f" {number}"
    return message(stem) + f" {number}" if number.isdecimal() and stem in _names() else message(name)


def remark(text: str) -> str:
    """Return a sheet's note, ready to be translated if it is one of the game's."""
    return text if isinstance(text, Message) else message(text)


def labels(names: Iterable[str]) -> list[str]:
    """Return the label of each of some names."""
    return [label(name) for name in names]


# fmt: off
# The kinds of blow and of effect.
declare_labels((
    "fire", "cold", "lightning", "acid", "poison", "gas", "sound", "holy", "water", "edged", "piercing", "blunt",
    "silver", "iron", "magic", "weapons", "missiles", "spells", "mind", "charm", "hold", "sleep", "fear", "disease",
    "drain", "healing", "wounding", "plants", "melee weapons", "mundane weapons", "mundane missiles",
    "illusion", "polymorph",
))
# A monster's own weapons.
declare_labels((
    "claw", "claws", "bite", "talon", "talons", "beak", "sting", "tail", "horn", "horns", "tusk", "tusks", "gore",
    "hoof", "hooves", "kick", "butt", "paw", "tentacle", "tentacles", "pincer", "slam", "touch", "rock", "wing",
))
# fmt: on
