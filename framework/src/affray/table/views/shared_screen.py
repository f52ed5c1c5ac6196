"""All that the players' pages show of a fight: its status, its field, and its last rounds."""

from itertools import groupby, islice
from typing import NamedTuple

from affray.engine.contexts.events import Event
from affray.table.history.command_history import History
from affray.table.views.documents import Status
from affray.table.views.field import Field
from affray.table.views.players import PlayersView

ROUNDS = 2
"""How many are shown until earlier ones are asked for."""
EVENTS_A_ROUND = 400
"""On average over the rounds that are read, so that an endless one does not slow every page."""

_ON_THE_CARDS = ("affray.ordered", "affray.released")


class SharedScreen(NamedTuple):
    """A fight as the players know it."""

    status: Status
    field: Field
    rounds: list[list[Event]]
    """The whole of each, the earliest first."""
    has_earlier: bool


def heard_lately(history: History, view: PlayersView, rounds: int = ROUNDS) -> list[list[Event]]:
    """Return the events that the players have heard of in the last rounds, the earliest first, and still whole."""
    heard = (each for each in history.latest() if each["kind"] not in _ON_THE_CARDS and view.hears(each))
    found = islice(groupby(islice(heard, rounds * EVENTS_A_ROUND), lambda event: event["round"]), rounds)
    return [list(events)[::-1] for _, events in found][::-1]


def shared_screen(history: History, rounds: int = ROUNDS) -> SharedScreen:
    """Read it, within `history.reading`."""
    view = PlayersView(history.snapshot())
    heard = heard_lately(history, view, rounds + 1)
    field = view.field([event for events in heard[-ROUNDS:] for event in events])
    return SharedScreen(view.status(), field, [*map(view.events, heard[-rounds:])], len(heard) > rounds)
