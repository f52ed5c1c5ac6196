"""The log as actions, each with the lines that it came of, so that it can be corrected where it stands."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from affray.engine.contexts.events import Event, RollRecord
from affray.table.history.command_history import History, Link
from affray.table.history.replay_dice import verb_of


class Told(NamedTuple):
    """An event, with its line and its place among that line's events."""

    link: Link
    place: int

    @property
    def event(self) -> Event:
        """The event itself."""
        return self.link.command.events[self.place]

    def rolls(self) -> Iterator[tuple[int, RollRecord]]:
        """Yield its rolls, each with its place among the line's."""
        before = sum(len(event["rolls"]) for event in self.link.command.events[: self.place])
        return enumerate(self.event["rolls"], before)


def actions(history: History) -> Iterator[list[Told]]:
    """Yield each action, the latest first. One that stopped for dice runs over several lines."""

    def backwards() -> Iterator[tuple[object, Told]]:
        lines = 0
        for link in history.story():
            for place in reversed(range(len(events := link.command.events))):
                yield (lines, events[place]["round"], events[place]["beat"]), Told(link, place)
            lines += bool(verb_of(link.command.line))

    for _, found in groupby(backwards(), lambda pair: pair[0]):
        yield [told for _, told in found][::-1]


def key_of(action: list[Told]) -> str:
    """Return a text that names an action for as long as its line stands."""
    return f"{action[-1].link.number}-{action[-1].place}"
