"""A fight's history: an append-only list of commands, along which undo and redo move."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from affray.engine.contexts.events import Event
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.table.dice_source import RolledDie
from affray.table.history.stored import Snapshot


class Command(NamedTuple):
    """One line, with all that came of it."""

    line: str
    effects: dict[str, list[list[Any]]]
    """For each key that changed, its value before and after, each in a list that is empty if it had none."""
    events: list[Event]
    dice: list[RolledDie]
    overrides: list[RollOverride]


class Link(NamedTuple):
    """A command in its place. Commands are numbered from 1, and 0 is none."""

    number: int
    parent: int
    """Where undo goes back to. The commands that a correction has replayed have none."""
    previous: int
    """The command before it in the fight's story. A correction differs here: it leaves some commands out."""
    corrects: bool
    command: Command


def changes(before: Snapshot, after: Snapshot) -> dict[str, list[list[Any]]]:
    """Return the effects that turn one snapshot into another."""
    effects = {
        key: [[before[key]] if key in before else [], [value]]
        for key, value in after.items()
        if key not in before or before[key] != value
    }
    return effects | {key: [[value], []] for key, value in before.items() if key not in after}


def moved(snapshot: Snapshot, command: Command, *, forward: bool) -> Snapshot:
    """Return the snapshot on the other side of a command."""
    snapshot = dict(snapshot)
    for key, sides in command.effects.items():
        if value := sides[forward]:
            snapshot[key] = value[0]
        else:
            del snapshot[key]
    return snapshot


class History(ABC):
    """Where a fight is kept. Everything is done within `reading` or `writing`."""

    head = 0
    """The number of the last command that stands."""
    reported = 0
    """The head when the players were last sent a report."""
    rehearsal = False
    """What befalls the campaign's characters here does not go with them."""
    _snapshot: Snapshot

    @abstractmethod
    def reading(self) -> AbstractContextManager[object]:
        """Hold one consistent view of the fight."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[object]:
        """Hold the fight against other writers, and keep all that is written or none of it."""

    def snapshot(self) -> Snapshot:
        """Return the fight as it stands. The caller does not change it."""
        return self._snapshot

    def append(self, command: Command, snapshot: Snapshot) -> None:
        """Add a command, given the snapshot that it leads to. What was undone can no longer be redone."""
        self._add(link := Link(self.last() + 1, self.head, self.head, False, command))
        self._move(link.number, snapshot)

    def correct(self, line: str, after: int, replayed: Sequence[Command], snapshot: Snapshot) -> None:
        """Put other commands in the place of all that follow one. A single undo brings the old ones back."""
        number = self.last()
        for command in replayed:
            self._add(Link(number := number + 1, 0, after, False, command))
            after = number
        self._add(
            Link(
                number + 1,
                self.head,
                after,
                True,
                Command(line, changes(self._snapshot, snapshot), [], [], []),
            )
        )
        self._move(number + 1, snapshot)

    def undo(self) -> Command | None:
        """Step back over the last command, unless it is the opening."""
        link = next(self._links_back(self.head))
        if not link.parent:
            return None
        self._move(link.parent, moved(self._snapshot, link.command, forward=False))
        return link.command

    def redo(self) -> Command | None:
        """Step forward over the command last undone."""
        if not (number := self._last_child(self.head)):
            return None
        command = next(self._links_back(number)).command
        self._move(number, moved(self._snapshot, command, forward=True))
        return command

    def story(self, head: int | None = None) -> Iterator[Link]:
        """Yield the commands that make up the fight as it stands, or once stood, the latest first."""
        return (link for link in self._links_back(self.head if head is None else head) if not link.corrects)

    def latest(self) -> Iterator[Event]:
        """Yield their events, the latest first."""
        return (event for link in self.story() for event in reversed(link.command.events))

    def mark_reported(self, head: int) -> None:
        """Note that the players have been told all that had happened up to a command."""
        self.reported = head

    def from_roster(self, name: str, plugins: Mapping[str, Plugin]) -> Table:
        """Return the table of one on the roster of the fight's campaign, or an empty one."""
        return {}

    def on_roster(self) -> list[str]:
        """Return the names on that roster."""
        return []

    def characters(self) -> list[str]:
        """Return those of them who go from fight to fight."""
        return []

    @abstractmethod
    def links(self) -> Iterator[Link]:
        """Yield every command that was ever added, undone or not, in order."""

    @abstractmethod
    def last(self) -> int:
        """Return the highest number given to a command."""

    @abstractmethod
    def _add(self, link: Link) -> None: ...

    @abstractmethod
    def _links_back(self, number: int) -> Iterator[Link]:
        """Yield a command, and then each one previous to it."""

    @abstractmethod
    def _last_child(self, number: int) -> int: ...

    def _move(self, head: int, snapshot: Snapshot) -> None:
        self.head, self._snapshot = head, snapshot


class InMemoryHistory(History):
    """A history that is stored nowhere."""

    def __init__(self, snapshot: Snapshot | None = None, links: Sequence[Link] = (), head: int = 0) -> None:
        self.head, self._snapshot = head, snapshot or {}
        self.first = self._snapshot
        self._links = list(links)
        self._children = {link.parent: link.number for link in links}

    def reading(self) -> AbstractContextManager[object]:
        return nullcontext()

    writing = reading

    def links(self) -> Iterator[Link]:
        return iter(self._links)

    def last(self) -> int:
        return len(self._links)

    def _add(self, link: Link) -> None:
        self._links.append(link)
        self._children[link.parent] = link.number

    def _links_back(self, number: int) -> Iterator[Link]:
        while number:
            yield (link := self._links[number - 1])
            number = link.previous

    def _last_child(self, number: int) -> int:
        return self._children.get(number, 0)
