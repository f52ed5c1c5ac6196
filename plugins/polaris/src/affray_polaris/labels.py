"""The game's own words, marked for translation.

A word that is marked on import is in the catalogue. Where a rule has it as plain text, `message(word)` finds it.
"""

from collections.abc import Iterable

from affray import message


def labels(words: Iterable[str]) -> tuple[str, ...]:
    """Mark some words."""
    return tuple(message(word) for word in words)
