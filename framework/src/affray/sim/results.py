"""What a study found."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from affray.engine.model.combatants import Combatant, Side
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate
from affray.sim.dispatch import Run
from affray.sim.ending import Ending
from affray.sim.plain import FATES
from affray.sim.supplies import SupplyUse
from affray.sim.worker import Tally
from affray.table.views.not_played import NotPlayed, not_played

Z = 1.959964
"""Every interval is of 95 %."""


class Interval(NamedTuple):
    """A 95 % confidence interval."""

    low: float
    high: float


def wilson(hits: int, tries: int) -> Interval:
    """Return Wilson's interval for a chance, which is accurate even near 0 and 1."""
    centre, spread = hits + Z * Z / 2, Z * sqrt(hits * (tries - hits) / tries + Z * Z / 4)
    low, high = ((centre + sign * spread) / (tries + Z * Z) for sign in (-1, 1))
    return Interval(low if hits else 0.0, high if hits < tries else 1.0)


@dataclass(frozen=True)
class Chance:
    """A chance, with its interval."""

    chance: float
    interval: Interval

    @classmethod
    def of(cls, hits: int, tries: int) -> "Chance":
        """Measure one from counts."""
        return cls(hits / tries, wilson(hits, tries))


@dataclass(frozen=True)
class Rounds:
    """How long fights last."""

    mean: float
    median: int
    usual: tuple[int, int]
    """Nine fights in ten lie within these."""
    distribution: dict[int, float]


@dataclass(frozen=True)
class Risk:
    """One combatant's chances."""

    name: str
    side: str
    falls: float
    """The chance of being down or dead at any time."""
    dies: float
    flees: float
    """The chance of fleeing or surrendering."""
    members_lost: float | None = None
    """The mean, for a body of troops. None for an individual."""
    group: str = ""
    """The name that it shares with its copies: "Orc" for Orc 3."""
    summoned: bool = False


@dataclass(frozen=True)
class Results:
    """The chances found over many fights. Fight number i, from 0, has the seed `seed` + i."""

    name: str
    fights: int
    seed: int
    side: str
    """The side that the study is about."""
    not_played: list[NotPlayed]
    """What the sheets hold and these chances leave out."""
    wins: dict[str, float]
    intervals: dict[str, Interval]
    draws: float
    rounds: Rounds
    combatants: list[Risk]
    typical_seed: int
    worst_seed: int
    traced: bool
    interrupted: bool
    warning: str
    any_death: Chance
    """That one of the side dies, who was not dead already, or is left dying when the side is beaten."""
    wipe_out: Chance
    """That the side does not win, and all of its members who were in the fight have fallen."""
    most_at_risk: str | None
    """The member of the side whose chances of falling and of dying add up to most. The fallen can only die."""
    supplies: list[SupplyUse] | None = None
    """What the side uses up, if that was asked for."""


class Stakes(NamedTuple):
    """Reads from an ending what a fight has cost one side."""

    side: int
    """As `Ending.winner` counts."""
    already_dead: int
    everyone: int

    @classmethod
    def of(cls, beginning: State, focus: int) -> "Stakes":
        """Take note of the side as the fights begin."""
        side = beginning.scene.sides[focus]
        members = beginning.members[side]
        dead = sum(beginning.read(who, FATE) is Fate.DEAD for who in members)
        return cls(
            focus + 1, dead, len(beginning.fell.intersection(members).union(_on_foot(beginning, side)))
        )

    def any_death(self, ending: Ending) -> bool:
        """See `Results.any_death`."""
        return ending.dead > self.already_dead

    def wipe_out(self, ending: Ending) -> bool:
        """See `Results.wipe_out`."""
        return ending.fallen >= self.everyone and ending.winner != self.side


def is_precise(precision: float, run: Run) -> bool:
    """Tell whether the interval of every side's chance reaches no further than so much either way."""
    for tally in run.tallies:
        wins = _counted((Ending.unpack(packed).winner, count) for packed, count in tally.endings.items())
        for count in wins.values():
            low, high = wilson(count, run.fights)
            if max(high - count / run.fights, count / run.fights - low) > precision:
                return False
    return True


def results_of(run: Run, tally: Tally, beginning: State, seed: int, focus: int) -> Results:
    """Turn counts into chances."""
    scene, fights = beginning.scene, run.fights
    sides = [side.name for side in scene.sides]
    endings = {Ending.unpack(packed): count for packed, count in tally.endings.items()}
    seeds = {Ending.unpack(packed): first for packed, first in tally.first_seeds.items()}
    winners = _counted((ending.winner, count) for ending, count in endings.items())
    rounds = _counted((ending.rounds, count) for ending, count in endings.items())

    def worst(ending: Ending) -> tuple[int, ...]:
        lost = ending.winner not in (0, focus + 1)
        return (
            lost,
            ending.winner == 0,
            ending.dead,
            ending.fallen,
            -ending.rounds * (1 if lost else -1),
            -seeds[ending],
        )

    stakes = Stakes.of(beginning, focus)
    deaths = sum(count for ending, count in endings.items() if stakes.any_death(ending))
    wipe_outs = sum(count for ending, count in endings.items() if stakes.wipe_out(ending))
    risks = _risks(beginning, tally, fights)
    return Results(
        name=scene.encounter.name,
        fights=fights,
        seed=seed,
        side=sides[focus],
        not_played=not_played(beginning, scene.combatants),
        wins={side: winners[place] / fights for place, side in enumerate(sides, 1)},
        intervals={side: wilson(winners[place], fights) for place, side in enumerate(sides, 1)},
        draws=winners[0] / fights,
        rounds=Rounds(
            sum(length * count for length, count in rounds.items()) / fights,
            _quantile(rounds, 0.5),
            (_quantile(rounds, 0.05), _quantile(rounds, 0.95)),
            {length: rounds[length] / fights for length in sorted(rounds)},
        ),
        combatants=risks,
        typical_seed=seeds[_typical(endings, max(sorted(winners), key=winners.__getitem__), seeds)],
        worst_seed=seeds[max(endings, key=worst)],
        traced=run.traced,
        interrupted=run.interrupted,
        warning=run.warning,
        any_death=Chance.of(deaths, fights),
        wipe_out=Chance.of(wipe_outs, fights),
        most_at_risk=_most_at_risk(beginning, scene.sides[focus], risks),
    )


def _on_foot(beginning: State, side: Side) -> list[Combatant]:
    """Return those of a side who stand as the fights begin, without the summoned."""
    return [who for who in beginning.standing[side] if who not in beginning.scene.callers]


def _most_at_risk(beginning: State, side: Side, risks: list[Risk]) -> str | None:
    on_foot = {who.name for who in _on_foot(beginning, side)}
    living = on_foot | {who.name for who in beginning.members[side] if beginning.read(who, FATE) is Fate.DOWN}
    danger = {who.name: who.dies + who.falls * (who.name in on_foot) for who in risks if who.name in living}
    return max(danger, key=danger.__getitem__) if any(danger.values()) else None


def _risks(beginning: State, tally: Tally, fights: int) -> list[Risk]:
    scene = beginning.scene
    return [
        Risk(
            who.name,
            who.side.name,
            counts[-1] / fights,
            ends[Fate.DEAD] / fights,
            (ends[Fate.FLED] + ends[Fate.SURRENDERED]) / fights,
            (counts[-3] - counts[-2]) / fights if counts[-3] else None,
            scene.origins[who].entrant.name,
            who in scene.callers,
        )
        for who, counts in zip(scene.combatants, tally.fates, strict=True)
        if (ends := dict(zip(FATES, counts, strict=False)))[Fate.REMOVED] < fights
    ]


def _counted(counts: Iterable[tuple[int, int]]) -> Counter[int]:
    total: Counter[int] = Counter()
    for value, count in counts:
        total[value] += count
    return total


def _quantile(counts: Counter[int], share: float) -> int:
    wanted, seen = share * counts.total(), 0
    return next(value for value in sorted(counts) if (seen := seen + counts[value]) >= wanted)


def _typical(endings: dict[Ending, int], winner: int, seeds: dict[Ending, int]) -> Ending:
    """Of the fights with the likeliest winner, find the nearest to the median length and losses."""
    alike = {ending: count for ending, count in endings.items() if ending.winner == winner}
    medians = [
        _quantile(_counted((ending[part], count) for ending, count in alike.items()), 0.5)
        for part in (1, 2, 3)
    ]
    return min(
        alike,
        key=lambda ending: (sum(abs(a - b) for a, b in zip(ending[1:], medians, strict=True)), seeds[ending]),
    )


@dataclass(frozen=True)
class Difference:
    """The change that a rule or a plugin makes, measured on pairs of fights with the same seed."""

    change: float
    interval: Interval


def difference(changes: Iterable[tuple[int, int]]) -> Difference:
    """Return the mean of paired differences, given each with its count, and its interval."""
    counts = _counted(changes)
    pairs = counts.total()
    mean = sum(change * count for change, count in counts.items()) / pairs
    variance = sum((change - mean) ** 2 * count for change, count in counts.items()) / max(pairs - 1, 1)
    # With no differing pair seen, the rule of three bounds how common one can be.
    margin = Z * sqrt(variance / pairs) if variance else 3 / pairs
    return Difference(mean, Interval(mean - margin, mean + margin))
