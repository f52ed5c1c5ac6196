"""The creatures that a plugin brings: those of its bestiary, and those that its reader finds in pasted text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from affray.engine.plugins.sheets import Table
from affray.grammar import Noun
from affray.spelling import name_key


class Offer(NamedTuple):
    """What the bestiary's creature of the same name has, and a stat block leaves out."""

    abilities: tuple[str, ...]
    keys: Mapping[str, Any]
    """The keys that bring them, such as `from`."""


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
    """Each reading that could be wrong."""
    line: int = 0
    """Where its block begins, if that is known."""
    not_played: tuple[str, ...] = ()
    """What its sheet keeps, and no rule plays."""
    offer: Offer | None = None
    checked: bool = False
    """The reader has loaded the sheet, so the host need not take the time to."""


class Unread(NamedTuple):
    """Something that looks like one of the game's stat blocks, and cannot be read."""

    line: int
    text: str
    """Its name, or its first words."""
    reason: str


Reader: TypeAlias = Callable[[str], Iterable[Creature | Unread]]


class Listing(NamedTuple):
    """One entry of a bestiary."""

    name: str
    other_names: tuple[str, ...]
    listed: bool
    keys: Table

    def spelling_of(self, typed: str) -> str:
        """Return the one of its names that was typed, in the singular: "Goule" for "goules"."""
        names = (each for each in (self.name, *self.other_names) if name_key(each) == name_key(typed))
        return (name := next(names, self.name))[:1].upper() + name[1:]


class Listings(Protocol):
    """What the engine asks of a `Bestiary`, which reads files and so lies outside it."""

    credit: str

    def find(self, name: str) -> Listing | None:
        """Return the entry of a name."""

    def noun(self, name: str) -> Noun | None:
        """Return how a creature's name agrees in the reader's language."""

    def label(self, name: str) -> str:
        """Return an entry's name as a message."""

    def __iter__(self) -> Iterator[Listing]: ...
