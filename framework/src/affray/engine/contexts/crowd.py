"""Crowds: the small closed set of questions that a rule asks about many combatants at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from affray.engine.model.agenda import Call, Moment, time_of
from affray.engine.model.combatants import NOBODY, Combatant, Side
from affray.engine.model.tracks import POSITION, SYSTEM, Track

T = TypeVar("T")


class Filter(NamedTuple):
    """One test that the members of a crowd pass or, if it is not `wanted`, fail."""

    test: Literal["equals", "at least", "near", "is"]
    track: Track[Any]
    value: Any
    wanted: bool = True
    anchor: Combatant = NOBODY


class Crowd:
    """The standing members of some sides, narrowed by filters. Get one from the context.

    Ties and walks go by side, and within a side in the order of joining.
    """

    __slots__ = ("_ctx", "filters", "sides", "with_fallen")

    def __init__(
        self,
        ctx: "CrowdContext",
        sides: tuple[Side, ...],
        filters: tuple[Filter, ...] = (),
        with_fallen: bool = False,
    ) -> None:
        self._ctx = ctx
        self.sides = sides
        self.filters = filters
        self.with_fallen = with_fallen

    def _narrowed(self, test: Filter) -> "Crowd":
        return Crowd(self._ctx, self.sides, (*self.filters, test), self.with_fallen)

    def and_fallen(self) -> "Crowd":
        """Take in those who are no longer standing, whatever their `FATE`."""
        return Crowd(self._ctx, self.sides, self.filters, with_fallen=True)

    def by_lot(self) -> "Crowd":
        """Take the sides in a random order. Use it for turns that may tie, so that none gains by being listed first."""
        sides = list(self.sides)
        drawn = [sides.pop(self._ctx._below(len(sides))) for _ in sides[1:]]
        return Crowd(self._ctx, (*drawn, *sides), self.filters, self.with_fallen)

    def on_side(self, side: Side) -> "Crowd":
        """Keep those of one side."""
        return Crowd(self._ctx, (side,) * (side in self.sides), self.filters, self.with_fallen)

    def where(self, track: Track[T], value: T) -> "Crowd":
        """Keep those whose track holds a value."""
        return self._narrowed(Filter("equals", track, value))

    def unless(self, track: Track[T], value: T) -> "Crowd":
        """Drop those whose track holds a value."""
        return self._narrowed(Filter("equals", track, value, wanted=False))

    def having(self, track: Track[int], at_least: int = 1) -> "Crowd":
        """Keep those with a condition, or with at least so much on a track."""
        return self._narrowed(Filter("at least", track, at_least))

    def lacking(self, track: Track[int], at_least: int = 1) -> "Crowd":
        """Drop those with a condition, or with at least so much on a track."""
        return self._narrowed(Filter("at least", track, at_least, wanted=False))

    def within(self, metres: float, of: Combatant) -> "Crowd":
        """Keep those no further than a distance from somebody."""
        return self._narrowed(Filter("near", POSITION, round(metres * 100), anchor=of))

    def beyond(self, metres: float, of: Combatant) -> "Crowd":
        """Keep those further than a distance from somebody."""
        return self._narrowed(Filter("near", POSITION, round(metres * 100), wanted=False, anchor=of))

    def without(self, who: Combatant) -> "Crowd":
        """Drop one combatant."""
        return self._narrowed(Filter("is", POSITION, None, wanted=False, anchor=who))

    def only(self, who: Combatant) -> "Crowd":
        """Keep one combatant, so that the crowd is true if they are in it."""
        return self._narrowed(Filter("is", POSITION, None, anchor=who))

    def of_system(self, name: str) -> "Crowd":
        """Keep those whose sheet one system owns."""
        systems = self._ctx.systems
        return (
            self if systems == [name] else self.where(SYSTEM, systems.index(name) if name in systems else -1)
        )

    def count(self) -> int:
        """Count them. Where it will do, `at_least` is quicker to simulate."""
        return self._ctx._count(self)

    def at_least(self, number: int) -> bool:
        """Tell whether there are so many."""
        return self._ctx._number_at_least(self, number)

    def __bool__(self) -> bool:
        return self._ctx._number_at_least(self, 1)

    def pick(self, weight: Track[int] | None = None) -> Combatant:
        """Pick one at random, in proportion to a track if one is given; `NOBODY` if there is none."""
        return self._ctx._pick(self, weight)

    def least(self, track: Track[int]) -> Combatant:
        """Find the one with the least on a track, or `NOBODY`."""
        return self._ctx._least(self, track, NOBODY)

    def nearest(self, to: Combatant) -> Combatant:
        """Find the one nearest to somebody, or `NOBODY`."""
        return self._ctx._least(self, POSITION, to)

    def each(
        self,
        call: Call,
        moment: Moment | None = None,
        *,
        tick: int = 0,
        rounds: int = 0,
        target: Combatant = NOBODY,
    ) -> None:
        """Queue a step with each as its actor: right after this one or, like `ctx.later`, at a moment."""
        self._ctx._each(self, call, -1 if moment is None else time_of(rounds, moment, tick), target, True)

    def each_target(self, call: Call) -> None:
        """Queue a step with each as its target and this step's actor, right after this one."""
        self._ctx._each(self, call, -1, self._ctx.actor, False)

    def __iter__(self) -> Iterator[Combatant]:
        """Walk them. It is always right, and only slow to simulate."""
        return iter(self._ctx._members(self))


class CrowdContext(ABC):
    """The part of a context that answers a crowd's questions."""

    actor: Combatant
    systems: list[str]
    """The names of the fight's systems."""

    @abstractmethod
    def _below(self, number: int) -> int:
        """Draw a number from 0, with no die that a person could be asked for."""

    @abstractmethod
    def _each(self, crowd: Crowd, call: Call, offset: int, other: Combatant, as_actor: bool) -> None: ...

    @abstractmethod
    def _members(self, crowd: Crowd) -> Sequence[Combatant]: ...

    @abstractmethod
    def _count(self, crowd: Crowd) -> int: ...

    @abstractmethod
    def _number_at_least(self, crowd: Crowd, number: int) -> bool: ...

    @abstractmethod
    def _pick(self, crowd: Crowd, weight: Track[int] | None) -> Combatant: ...

    @abstractmethod
    def _least(self, crowd: Crowd, track: Track[int], near: Combatant) -> Combatant: ...
