"""A fight's history: an append-only list of commands, along which undo and redo move."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from affray.engine.events import Event
from affray.table.snapshot import Snapshot


class Command(NamedTuple):
    """One line, with all that came of it."""

    line: str
    effects: dict[str, list[list[Any]]]
    """For each key that changed, its value before and after, each in a list that is empty if it had none."""
    events: list[Event]
    dice: list[tuple[int, str, int, int]]
    """Who rolled each die, its purpose, its sides and its face."""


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

    @abstractmethod
    def reading(self) -> AbstractContextManager[object]:
        """Hold one consistent view of the fight."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[object]:
        """Hold the fight against other writers, and keep all that is written or none of it."""

    @abstractmethod
    def snapshot(self) -> Snapshot:
        """Return the fight as it stands. The caller does not change it."""

    @abstractmethod
    def append(self, command: Command, snapshot: Snapshot) -> None:
        """Add a command, given the snapshot that it leads to. What was undone can no longer be redone."""

    @abstractmethod
    def undo(self) -> Command | None:
        """Step back over the last command, unless it is the opening."""

    @abstractmethod
    def redo(self) -> Command | None:
        """Step forward over the command last undone."""

    @abstractmethod
    def backwards(self) -> Iterator[Command]:
        """Yield the commands that stand, the latest first."""


class Memory(History):
    """A history that is stored nowhere."""

    def __init__(self) -> None:
        self._snapshot: Snapshot = {}
        self._done: list[Command] = []
        self._undone: list[Command] = []

    def reading(self) -> AbstractContextManager[object]:
        return nullcontext()

    writing = reading

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def append(self, command: Command, snapshot: Snapshot) -> None:
        self._done.append(command)
        self._snapshot, self._undone = snapshot, []

    def undo(self) -> Command | None:
        if len(self._done) < 2:
            return None
        self._undone.append(command := self._done.pop())
        self._snapshot = moved(self._snapshot, command, forward=False)
        return command

    def redo(self) -> Command | None:
        if not self._undone:
            return None
        self._done.append(command := self._undone.pop())
        self._snapshot = moved(self._snapshot, command, forward=True)
        return command

    def backwards(self) -> Iterator[Command]:
        yield from reversed(self._done)
