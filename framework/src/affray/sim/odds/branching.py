"""Follows every branch of a step, each with its chance."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from copy import copy
from math import fsum
from typing import Any, TypeVar

from affray.dice.odds import cached_odds
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.rolls import Check, DiceResult
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import Combatant, Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Track
from affray.engine.model.values import Modifier

T = TypeVar("T")

Cell = tuple[Holder | None, Track[Any]]
"""One value of a track or, with no holder, all of them."""


def cell_value(state: State, cell: Cell) -> Hashable:
    """Return what a cell holds."""
    holder, track = cell
    if holder is None:
        return frozenset(pair for pair in state.tracks[track].items() if pair[1] != track.default)
    value: Hashable = state.read(holder, track)
    return value


class Branch(SilentContext):
    """Runs a step down one branch. At each fork it takes the next of the given `choices`, or else the first way."""

    def __init__(self, state: State, choices: list[int]) -> None:
        """Begin from a state, and leave it as it is: only what the step changes is copied."""
        mine = copy(state)
        mine.tracks, mine.stack, mine.agenda, mine.fell = (
            state.tracks.copy(),
            list(state.stack),
            list(state.agenda),
            set(),
        )
        super().__init__(mine)
        self.chance = 1.0
        self.read: set[Cell] = set()
        self.checks: list[tuple[int, bool, tuple[Modifier, ...]]] = []
        """The number needed, whether low is good, and the modifiers of each of the actor's checks."""
        self.forks: list[tuple[int, int]] = []
        """For each fork: the way taken, and the number of ways."""
        self._gathered: list[Modifier] = []
        self._choices = choices[::-1]

    def get(self, holder: Holder, track: Track[T]) -> T:
        self.read.add((holder, track))
        return super().get(holder, track)

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        return self.get(holder, track) >= at_least

    def _members(self, crowd: Crowd) -> Sequence[Combatant]:
        self.read.update((None, track) for track in (FATE, *(test.track for test in crowd.filters)))
        return super()._members(crowd)

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        self._tracks[track] = dict(self._tracks[track])
        if track is FATE:
            self.state.standing = defaultdict(
                list, {side: list(some) for side, some in self.state.standing.items()}
            )
        super().set(holder, track, value)

    def fork(self, weights: Sequence[float]) -> int:
        """Choose one way at a fork, and return its index. Each way's chance is in proportion to its weight."""
        taken = self._choices.pop() if self._choices else 0
        self.forks.append((taken, len(weights)))
        self.chance *= weights[taken] / fsum(weights)
        return taken

    def check(
        self, dice: str, purpose: str, needs: int, modifiers: Sequence[Modifier] = (), **how: Any
    ) -> Check:
        # Where low is good, modifiers move the number needed and not the die.
        moved = [each for each in how.get("basis", ()) if how.get("under") and each in self._gathered]
        if how.get("by") in (None, self.actor):
            self.checks.append((needs, how.get("under", False), (*how.get("source", ()), *modifiers, *moved)))
        return super().check(dice, purpose, needs, modifiers, **how)

    def modifiers(self, *args: Any, **how: Any) -> list[Modifier]:
        gathered = super().modifiers(*args, **how)
        self._gathered += gathered
        return gathered

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        return _UndecidedDice(self, list(cached_odds(dice).items()))

    def _below(self, number: int) -> int:
        return self.fork([1.0] * number)


class _UndecidedDice(DiceResult):
    """Dice whose total is narrowed only as far as the rule asks: a check forks in two, and not once a face."""

    __slots__ = ("_branch", "_left")

    def __init__(self, branch: Branch, chances: list[tuple[int, float]]) -> None:
        super().__init__()
        self._branch, self._left = branch, chances

    def value(self) -> int:
        if len(self._left) > 1:
            self._left = [self._left[self._branch.fork([chance for _, chance in self._left])]]
        return self._left[0][0]

    def at_least(self, number: int) -> bool:
        if self._left[0][0] < number <= self._left[-1][0]:
            split = next(place for place, (total, _) in enumerate(self._left) if total >= number)
            halves = [self._left[:split], self._left[split:]]
            self._left = halves[self._branch.fork([fsum(chance for _, chance in half) for half in halves])]
        return self._left[0][0] >= number


def branches(state: State, entry: Entry) -> Iterator[Branch]:
    """Run a step on a state, once down each of its branches."""
    choices: list[int] = []
    while True:
        branch = Branch(state, choices)
        branch.run(entry)
        yield branch
        forks = branch.forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if not forks:
            return
        choices = [*(taken for taken, _ in forks[:-1]), forks[-1][0] + 1]
