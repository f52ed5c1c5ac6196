"""How games meet: each measures itself against its own ordinary soldier, so no figure belongs to a pair."""

from collections.abc import Mapping
from math import sqrt
from typing import Any, NamedTuple, Protocol


class _Scaling(Protocol):
    def scaled(self, metres: float, run: float) -> float: ...


class Profile(NamedTuple):
    """A combatant as other games see it. The defaults are its own system's ordinary soldier."""

    defence: float = 1.0
    """How many times less often its system's soldier hits it than he hits another soldier."""
    protection: float = 1.0
    """How many times less of that soldier's blows gets through its armour than through a soldier's."""
    stamina: float = 1.0
    """How many times the harm that fells a soldier it takes to fell it, unhurt."""
    pace: float = 1.0
    """How many times as fast as a soldier it runs."""
    quickness: int = 10
    """This and the next two are scores: 10 is ordinary, and 3 and 18 are about the human limits."""
    nerve: int = 10
    presence: int = 10
    points: int = 1
    """The points of its own system's harm, after armour, that fell it when it is unhurt."""


class Soldier(NamedTuple):
    """A system's ordinary soldier, and how he fares in a duel with his like."""

    sheet: Mapping[str, Any]
    """His keys, as an encounter file gives them."""
    rounds: float
    """The rounds of attacks that he needs, on average, to fell another."""
    harm: float
    """The points that he deals another in a round, on average: misses counted, and armour taken off."""
    points: float
    """The points of foreign blows that fell him. Tune it until his duels with other games' soldiers are even."""
    armour: int = 0
    """The points that his armour takes off a blow."""
    excess: float = 0.0
    """The rounds' worth of harm that his last blow wastes, on average, on one who needed less."""
    run: float = 0.0
    """The metres that he runs in a round. With 0, his game's moves stay as they are beside other games."""
    rolls_to_hit: bool = True
    """False if his game has no such roll. Its blows are then divided by a foreign target's `defence`."""

    def moves(self, ctx: _Scaling, metres: float) -> float:
        """Return what a move of his game's comes to in this fight, where every game's soldier runs equally far.

        The host does this for every answer to the hook `movement`.
        """
        return ctx.scaled(metres, self.run)


class Conversion(NamedTuple):
    """A blow on its way from one game to another."""

    rounds_worth: float
    """How many rounds of its own soldier's fighting the blow is worth."""
    rounds_to_fell: float
    """How many such rounds' worth fell the other game's soldier."""
    points: float
    """Before any rounding."""


def convert(amount: int, source: Soldier, target: Soldier, protection: float) -> Conversion:
    """Turn points dealt by one game, before armour, into points suffered in another, after it."""
    worth = max(amount - source.armour, 0) / source.harm
    # Midway between the two games' own lengths of duel, and the same in both directions.
    duel = sqrt(source.rounds * target.rounds)
    # A game of few large blows wastes more of the last, so each must count for more.
    rounds = max(duel - source.excess, duel / 4)
    return Conversion(worth, rounds, worth / rounds * target.points / protection)
