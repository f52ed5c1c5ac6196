"""What a plugin's reader makes of pasted text."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias


@dataclass(frozen=True)
class Creature:
    """One stat block, read."""

    name: str
    count: int
    keys: Mapping[str, Any]
    """Its sheet, as a `[[combatant]]` table gives it."""
    figures: Mapping[str, Any]
    """What the sheet comes to, in the game's own words, for `affray import --json`."""
    doubts: tuple[str, ...] = ()
    """Each reading that was a choice between several, or that left something out."""


class Unread(NamedTuple):
    """Something that looks like one of the game's stat blocks, and cannot be read."""

    line: int
    text: str
    """Its name, or its first words."""
    reason: str


Reader: TypeAlias = Callable[[str], Iterable[Creature | Unread]]
