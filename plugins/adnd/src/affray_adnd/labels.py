"""The game's own words, as a reader is shown them. Sheets, tracks and orders keep the plain names."""

from collections.abc import Iterable

from affray import message

_LABELS: dict[str, str] = {}
_QUALIFIED = {
    "silver": lambda rest: message("silver {weapon}", weapon=rest),
    "iron": lambda rest: message("iron {weapon}", weapon=rest),
    "innate": lambda rest: message("innate {spell}", spell=rest),
    "under": lambda rest: message("under {spell}", spell=rest),
}
"""The names that are made of a word and another name."""


def declare_labels(*tables: Iterable[str]) -> None:
    """Put the names in some tables into the catalogue. Call it on import."""
    _LABELS.update((name, message(name)) for table in tables for name in table if name)


def label(name: str) -> str:
    """Return the name of a weapon, an armour, a spell, a class, a save or an ability, ready to be translated.

    A name that is not the game's is returned as it is.
    """
    if name in _LABELS:
        return _LABELS[name]
    first, _, rest = name.partition(" ")
    return _QUALIFIED[first](label(rest)) if first in _QUALIFIED and rest in _LABELS else name


def labels(names: Iterable[str]) -> list[str]:
    """Return the label of each of some names."""
    return [label(name) for name in names]
