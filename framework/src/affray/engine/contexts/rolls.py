"""Rolls and checks, as a rule sees them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from affray.engine.contexts.events import RollRecord
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.values import Modifier
from affray.messages import message


class DiceResult:
    """How some dice fell. The simulator and the odds have kinds that learn no more than a rule asks."""

    __slots__ = ("record", "shown")

    def __init__(self, shown: int = 0) -> None:
        self.shown = shown
        self.record: RollRecord | None = None

    def value(self) -> int:
        """Return what the dice come to."""
        return self.shown

    def at_least(self, number: int) -> bool:
        """Tell whether they come to a number or more."""
        return self.shown >= number


class Roll:
    """Dice that have been thrown, with their modifiers.

    Ask no more than the rule needs: `at_least` splits a simulation in two, and `total` once for each value.
    """

    __slots__ = ("_bonus", "_fall", "_times")

    def __init__(self, fall: DiceResult, modifiers: Sequence[Modifier]) -> None:
        self._fall = fall
        self._bonus: Any = 0
        self._times: Any = 1
        for modifier in modifiers:
            self._bonus += modifier.value
            self._times *= modifier.times
        if type(self._bonus) is not int or type(self._times) is not int:
            self._bonus, self._times = (
                Fraction(each).limit_denominator() for each in (self._bonus, self._times)
            )
        if self._times <= 0:
            raise ValueError(message("dice may be multiplied only by more than 0"))

    @property
    def natural(self) -> int:
        """What the dice show, before any modifier."""
        return self._fall.value()

    @property
    def bonus(self) -> int:
        """What the modifiers add, rounded down. It does not look at the dice."""
        bonus: int = self._bonus // 1
        return bonus

    @property
    def total(self) -> int:
        """The dice with their modifiers, rounded down."""
        total: int = (self._fall.value() * self._times + self._bonus) // 1
        return total

    def at_least(self, number: int) -> bool:
        """Tell whether the total reaches a number."""
        return self._fall.at_least(self._lowest_natural(number))

    def shows(self, low: int, high: int | None = None) -> bool:
        """Tell whether the natural roll is a number, or within a range."""
        return self._fall.at_least(low) and not self._fall.at_least((low if high is None else high) + 1)

    def _lowest_natural(self, total: int) -> int:
        lowest: int = -((self._bonus + -total // 1) // self._times)
        return lowest


class Check(Roll):
    """A roll against a number. It is true if it passed."""

    __slots__ = ("needs", "passed")

    def __init__(
        self,
        fall: DiceResult,
        modifiers: Sequence[Modifier],
        needs: int,
        under: bool,
        sure: int | None,
        hopeless: int | None,
    ) -> None:
        super().__init__(fall, modifiers)
        self.needs = needs
        # Every check comes down to whether the natural roll reaches one bar.
        bar = self._lowest_natural(needs + under)
        low, high = (sure, hopeless) if under else (hopeless, sure)
        if high is not None:
            bar = min(bar, high)
        if low is not None:
            bar = max(bar, low + 1)
        self.passed = fall.at_least(bar) != under

    def __bool__(self) -> bool:
        return self.passed


class Occasion(NamedTuple):
    """What modifiers are being gathered for."""

    purpose: str
    other: Combatant = NOBODY
    """The opponent, if there is one."""
    tags: frozenset[str] = frozenset()
    about: Any = None
    """Whatever the system adds, such as the weapon."""
    after: Check | None = None
    """The check that led here: for damage, the roll to hit."""
