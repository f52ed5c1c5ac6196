"""Follows every branch of a step, each with its chance."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from affray.dice.odds import cached_odds
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.rolls import Check, DiceResult
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import ROUND, Call, Entry, Step
from affray.engine.model.combatants import Combatant, Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Track
from affray.engine.model.values import Modifier
from affray.sim.odds.cells import Cell

T = TypeVar("T")

Needs = tuple[int, bool, tuple[Modifier, ...]]
"""Of a check: the number needed, whether low is good, and the modifiers."""


class Cancellation(NamedTuple):
    """The arguments of `ctx.cancel`."""

    what: Step[...] | Call
    actor: Combatant


class Effect(NamedTuple):
    """All that a step does on one branch."""

    writes: tuple[tuple[tuple[Holder, Track[Any]], Any], ...]
    queued: tuple[Entry, ...]
    """For the top of the stack: the last runs first."""
    agenda: tuple[Entry | Cancellation, ...]
    check: Needs | None
    """The first that the step's actor makes."""


class Branch(SilentContext):
    """Runs a step down one branch. At each fork it takes the next of the given `choices`, or else the first way."""

    def __init__(self, state: State, choices: list[int]) -> None:
        super().__init__(state)
        self.chance = 1.0
        self.read: set[Cell] = set()
        self.forks: list[tuple[int, int]] = []
        """For each fork: the way taken, and the number of ways."""
        self._first_check: Needs | None = None
        self._before: dict[tuple[Holder, Track[Any]], Any] = {}
        self._agenda: list[Entry | Cancellation] = []
        self._gathered: list[Modifier] = []
        self._choices = choices[::-1]

    def effect(self, entry: Entry) -> Effect:
        """Run a step, return what it does, and leave the state as it was."""
        self.actor, self.target = entry.actor, entry.target
        entry.call.step.function(self, *entry.call.args)
        writes = [(cell, self.state.write(*cell, value)) for cell, value in self._before.items()]
        return Effect(tuple(writes), tuple(self._next[::-1]), tuple(self._agenda), self._first_check)

    def get(self, holder: Holder, track: Track[T]) -> T:
        self.read.add((holder, track))
        value: T = self._tracks[track].get(holder, track.default)
        return value

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        self.read.add((holder, track))
        value: int = self._tracks[track].get(holder, track.default)
        return value >= at_least

    def _members(self, crowd: Crowd) -> Sequence[Combatant]:
        self.read.update((None, track) for track in (FATE, *(test.track for test in crowd.filters)))
        return super()._members(crowd)

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        self._before.setdefault((holder, track), self.state.write(holder, track, value))

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        self._agenda.append(Cancellation(what, actor))

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if offset < 0:
            self._next.append(Entry(call, actor, target))
        # The clock never moves on, so what falls in a later round would only tell equal states apart.
        elif offset <= self.state.time % ROUND:
            self._agenda.append(Entry(call, actor, target, self.state.time // ROUND * ROUND + offset))

    def fork(self, weights: Sequence[float]) -> int:
        """Choose one way at a fork, and return its index. Each way's chance is in proportion to its weight."""
        taken = self._choices.pop() if self._choices else 0
        self.forks.append((taken, len(weights)))
        self.chance *= weights[taken] / sum(weights)
        return taken

    def check(
        self, dice: str, purpose: str, needs: int, modifiers: Sequence[Modifier] = (), **how: Any
    ) -> Check:
        if self._first_check is None and how.get("by") in (None, self.actor):
            # Where low is good, modifiers move the number needed and not the die.
            moved = [each for each in how.get("basis", ()) if how.get("under") and each in self._gathered]
            self._first_check = needs, how.get("under", False), (*how.get("source", ()), *modifiers, *moved)
        return super().check(dice, purpose, needs, modifiers, **how)

    def modifiers(self, *args: Any, **how: Any) -> list[Modifier]:
        gathered = super().modifiers(*args, **how)
        self._gathered += gathered
        return gathered

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        return _UndecidedDice(self, *_totals_and_chances(dice))

    def _below(self, number: int) -> int:
        return self.fork([1.0] * number)


class _UndecidedDice(DiceResult):
    """Dice whose total is narrowed only as far as the rule asks: a check forks in two, and not once a face."""

    __slots__ = ("_branch", "_chances", "_totals")

    def __init__(self, branch: Branch, totals: Sequence[int], chances: Sequence[float]) -> None:
        super().__init__()
        self._branch, self._totals, self._chances = branch, totals, chances

    def value(self) -> int:
        if len(self._totals) > 1:
            self._totals = [self._totals[self._branch.fork(self._chances)]]
        return self._totals[0]

    def at_least(self, number: int) -> bool:
        totals, chances = self._totals, self._chances
        if totals[0] < number <= totals[-1]:
            split = bisect_left(totals, number)
            high = self._branch.fork([sum(chances[:split]), sum(chances[split:])])
            half = slice(split, None) if high else slice(split)
            self._totals, self._chances = totals[half], chances[half]
        return self._totals[0] >= number


@lru_cache(maxsize=256)
def _totals_and_chances(dice: str) -> tuple[Sequence[int], Sequence[float]]:
    odds = cached_odds(dice)
    return tuple(odds), tuple(odds.values())


def effects(state: State, entry: Entry, count: Callable[[], None]) -> tuple[dict[Effect, float], set[Cell]]:
    """Return the chance of each thing that a step can do, and the cells that it reads. `count` hears of each run."""
    chances: defaultdict[Effect, float] = defaultdict(float)
    read: set[Cell] = set()
    choices: list[int] = []
    while True:
        count()
        branch = Branch(state, choices)
        effect = branch.effect(entry)
        chances[effect] += branch.chance
        read |= branch.read
        forks = branch.forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if not forks:
            return chances, read
        choices = [*(taken for taken, _ in forks[:-1]), forks[-1][0] + 1]
