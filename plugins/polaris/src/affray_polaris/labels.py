"""The game's own words, marked for translation.

A word that is marked on import is in the catalogue. Where a rule has it as plain text, `message(word)` finds it.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from affray import message


def labels(words: Iterable[str]) -> tuple[str, ...]:
    """Mark some words."""
    return tuple(message(word) for word in words)


def labelled(options: Mapping[str, Any]) -> dict[str, Any]:
    """Mark the names of an action's options, and the words that each takes."""

    def marked(choices: Any) -> Any:
        if isinstance(choices, Mapping):
            return {message(word): message(value) for word, value in choices.items()}
        return choices if callable(choices) else labels(choices)

    return {message(name): marked(choices) for name, choices in options.items()}
