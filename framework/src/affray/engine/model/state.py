"""The part of a fight that rules change."""

from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Hashable
from copy import copy
from typing import Any, TypeVar

from affray.dice.generator import Generator
from affray.engine.model.agenda import ROUND, Entry, Moment, time_of
from affray.engine.model.combatants import Combatant, Holder, Side
from affray.engine.model.scene import Scene
from affray.engine.model.tracks import FATE, Fate, Track

T = TypeVar("T")


class State:
    """Tracks, the agenda, the clock and the dice of one fight."""

    def __init__(self, scene: Scene, seed: int) -> None:
        self.scene = scene
        self.generator = Generator(seed)
        self.time = time_of(0, Moment.OPENING)
        self.beat = 0
        """Counts the entries taken from the agenda, so that the events of one action can be told apart."""
        self.tracks: defaultdict[Track[Any], dict[Holder, Any]] = defaultdict(dict)
        """A holder that is not there has the track's default."""
        self.agenda: list[Entry] = []
        """Sorted by time, and then in the order of queueing."""
        self.stack: list[Entry] = []
        """What is left of the present tick. The last runs first."""
        self.members: defaultdict[Side, list[Combatant]] = defaultdict(list)
        self.standing: defaultdict[Side, list[Combatant]] = defaultdict(list)
        self.fell: set[Holder] = set()
        """Those who have been down or dead since this state was made, even if they rose again."""
        self._surveys: dict[Hashable, Any] | None = None
        for who in scene.combatants:
            self.enlist(who)

    def copy(self, seed: int) -> "State":
        """Return a state that goes on from here with other dice."""
        # Only simulated fights are copies, and nobody joins them or has a sheet changed.
        self._surveys = {} if self._surveys is None else self._surveys
        state = copy(self)
        state.generator, state.fell = Generator(seed), set(self.fell)
        state.agenda, state.stack = list(self.agenda), list(self.stack)
        state.tracks = defaultdict(
            dict, {track: dict(values) for track, values in self.tracks.items() if values}
        )
        state.standing = defaultdict(list, {side: list(members) for side, members in self.standing.items()})
        return state

    def enlist(self, who: Combatant) -> None:
        """Count in somebody who has joined the scene."""
        insort(self.members[who.side], who, key=_identity)
        if self.read(who, FATE) is Fate.STANDING:
            insort(self.standing[who.side], who, key=_identity)

    def move(self, who: Combatant, side: Side) -> None:
        """Put somebody on another side."""
        for members in (self.members, self.standing):
            members[who.side] = [other for other in members[who.side] if other is not who]
        who.side = side
        self.enlist(who)

    def survey(self, function: Callable[..., T], side: Side, args: tuple[Hashable, ...]) -> T:
        """Return what a function makes of a side's members and of everybody else."""
        known = {} if self._surveys is None else self._surveys
        if (key := (function, side, args)) not in known:
            foes = [who for who in self.scene.combatants if who.side is not side]
            known[key] = function([who for who in self.scene.combatants if who.side is side], foes, *args)
        found: T = known[key]
        return found

    def read(self, holder: Holder, track: Track[Any]) -> Any:
        """Return a track's value."""
        return self.tracks[track].get(holder, track.default)

    def write(self, holder: Holder, track: Track[Any], value: Any) -> Any:
        """Set a track, and return what it held."""
        values = self.tracks[track]
        old = values.get(holder, track.default)
        values[holder] = value
        if track is FATE and value in (Fate.DOWN, Fate.DEAD):
            self.fell.add(holder)
        if track is FATE and (old is Fate.STANDING) != (value is Fate.STANDING):
            assert isinstance(holder, Combatant)
            if old is Fate.STANDING:
                self.standing[holder.side].remove(holder)
            else:
                insort(self.standing[holder.side], holder, key=_identity)
        return old

    def schedule(self, entry: Entry) -> None:
        """Put an entry on the agenda, after all that are due no later."""
        insort(self.agenda, entry, key=_due)

    @property
    def depth(self) -> int:
        """How many steps are left of the present tick."""
        return len(self.stack)

    @property
    def next_step(self) -> Entry:
        """The first of those: while a question is open, the step that has asked it."""
        return self.stack[-1]

    @property
    def round(self) -> int:
        """The present round, or the last one finished."""
        return self.time // ROUND

    @property
    def sides_standing(self) -> list[Side]:
        """The sides that are still in the fight."""
        return [side for side, members in self.standing.items() if members]


def _identity(who: Combatant) -> int:
    return who.id


def _due(entry: Entry) -> int:
    return entry.time
