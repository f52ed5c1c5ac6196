"""Follows every branch of a step, each with its chance."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import Any

from affray.dice.odds import cached_odds
from affray.engine.agenda import Entry
from affray.engine.live import LiveContext
from affray.engine.rolls import Check, Fall
from affray.engine.roster import Holder
from affray.engine.state import State
from affray.engine.values import Modifier


class Branch(LiveContext):
    """Runs a step down one branch: given turnings first, and then always the first."""

    def __init__(self, state: State, turnings: list[int]) -> None:
        super().__init__(state)
        self.chance = 1.0
        self.checks: list[tuple[str, int, tuple[Modifier, ...]]] = []
        """The purpose, the number needed and the modifiers of each of the actor's checks."""
        self.forks: list[tuple[int, int]] = []
        """Each turning taken, and how many there were."""
        self._gathered: list[Modifier] = []
        self._turnings = turnings[::-1]

    def fork(self, weights: Sequence[float]) -> int:
        """Take one of some turnings, whose chances are in proportion to their weights."""
        taken = self._turnings.pop() if self._turnings else 0
        self.forks.append((taken, len(weights)))
        self.chance *= weights[taken] / fsum(weights)
        return taken

    def check(
        self, dice: str, purpose: str, needs: int, modifiers: Sequence[Modifier] = (), **how: Any
    ) -> Check:
        # Where low is good, modifiers move the number needed and not the die.
        moved = [each for each in how.get("basis", ()) if how.get("under") and each in self._gathered]
        if how.get("by") in (None, self.actor):
            self.checks.append((purpose, needs, (*how.get("source", ()), *modifiers, *moved)))
        return super().check(dice, purpose, needs, modifiers, **how)

    def modifiers(self, *args: Any, **how: Any) -> list[Modifier]:
        gathered = super().modifiers(*args, **how)
        self._gathered += gathered
        return gathered

    def _throw(self, dice: str, purpose: str, by: Holder) -> Fall:
        return _OpenFall(self, list(cached_odds(dice).items()))

    def _below(self, number: int) -> int:
        return self.fork([1.0] * number)


class _OpenFall(Fall):
    """Dice that stay undecided as far as the rule has not looked at them."""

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
    """Run a step on a copy of a state, once down each of its branches."""
    turnings: list[int] = []
    while True:
        branch = Branch(state.copy(state.generator.seed, state.generator.draws), turnings)
        branch.run(entry)
        yield branch
        forks = branch.forks
        while forks and forks[-1][0] + 1 == forks[-1][1]:
            forks.pop()
        if not forks:
            return
        turnings = [*(taken for taken, _ in forks[:-1]), forks[-1][0] + 1]
