"""What a seat is shown, beside the shared screen: its characters, and the question that is put to it."""

import json
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from affray.engine.contexts.questions import StopToAsk
from affray.engine.model.combatants import Combatant
from affray.errors import AffrayError
from affray.spelling import fold
from affray.table.command_runner import CommandRunner
from affray.table.history.command_history import History
from affray.table.history.stored import StoredFight
from affray.table.loaded_fight import LoadedFight
from affray.table.seats.believed import believed
from affray.table.views.documents import CombatantStatus, Waiting
from affray.table.views.players import PlayersView
from affray.table.views.shared_screen import heard_lately
from affray.table.views.sheet import SheetView, faces_so_far, objections, offers_words, sheet_view


class Asked(NamedTuple):
    """A question that is put to a seat."""

    wait: Waiting
    faces: list[int]
    """Those that have been given for its roll so far."""
    told: tuple[int, int]
    """The round, and how many of its sentences have been about whom it asks."""
    earlier: list[int]
    """The dice of the same kind that they have rolled since the last of those, as for a hand of five."""

    @property
    def token(self) -> str:
        """A text that tells it from the next question. Other players' orders do not change it."""
        return sha256(json.dumps(self).encode()).hexdigest()[:12]


class Character(NamedTuple):
    """One whom a seat plays."""

    status: CombatantStatus
    sheet: SheetView
    objection: str = ""
    """Why their standing order cannot be carried out, if the players can tell."""
    has_words: bool = False
    """Their order can now be made of words that the game offers."""


class SeatView(NamedTuple):
    """All that is one seat's own."""

    characters: list[Character]
    asked: Asked | None


class KnownFight:
    """One state of a fight as the players know it. Make it within `history.reading`."""

    def __init__(self, history: History, runner: CommandRunner) -> None:
        self._runner, self._stored = runner, StoredFight(history.snapshot())
        self._view = view = PlayersView(history.snapshot())
        self._heard = [event for events in heard_lately(history, view) for event in events]
        self.status = view.status()
        self.real_names = view.real_names()
        """The game master's name for each who is in sight, by the players' name for them."""
        self.party = {who["name"]: who for who in self.status["combatants"] if who["orders"]}
        """Those who are on the players' side."""

    @cached_property
    def loaded(self) -> LoadedFight:
        """The fight on which to try what could be done."""
        return believed(self._runner, self._view, self._view.field(self._heard))

    def played_by(self, claimed: Collection[str]) -> list[str]:
        """Return the players' names for those of a seat's characters who are on their side in this fight."""
        return [name for name in self.party if fold(self.real_names[name]) in map(fold, claimed)]

    def combatant(self, name: str) -> Combatant:
        """Return one who is in sight."""
        return next(who for who in self.loaded.scene.combatants if who.name == name)

    def asked(self, claimed: Collection[str]) -> Asked | None:
        """Return the open question, if a seat may answer it. Any seat on a side may roll for that side."""
        if not (wait := self._view.question()):
            return None
        names, number = self.played_by(claimed), self._stored.waits[-1]["id"]
        mine = [self.party[name]["side"] for name in names] if number in self._stored.sides else names
        if wait["who"] not in mine:
            return None
        told, earlier = 0, list[int]()
        for event in (event for event in self._heard if event["round"] == self.status["round"]):
            rolls = [roll for roll in event["rolls"] if roll["who"] == wait["who"]]
            if rolls and not event["template"] and all(roll["purpose"] == wait["about"] for roll in rolls):
                earlier += [roll["total"] for roll in rolls]
            elif rolls or number in event["involves"]:
                told, earlier = told + 1, []
        return Asked(wait, faces_so_far(self._stored), (self.status["round"], told), earlier)

    def seat(self, claimed: Collection[str]) -> SeatView:
        """Return what is shown to the seat of some characters, given by the game master's names for them."""
        return SeatView([self._character(name) for name in self.played_by(claimed)], self.asked(claimed))

    def _character(self, name: str) -> Character:
        # A fight whose plugin is gone can still be watched.
        with suppress(AffrayError, StopToAsk):
            who = self.combatant(name)
            sheet, has_words = sheet_view(self.loaded, who), offers_words(self.loaded, who)
            return Character(self.party[name], sheet, self._objections.get(who.id, ""), has_words)
        return Character(self.party[name], SheetView([], []))

    @cached_property
    def _objections(self) -> dict[int, str]:
        with suppress(AffrayError):
            return objections(self.loaded)
        return {}
