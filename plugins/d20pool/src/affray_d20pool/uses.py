"""What dice can be spent on. An assignment is a row of these uses."""

from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias, TypeVar

from affray import NOBODY, POSITION, REACH, Combatant, Context, Track, message, way_home
from affray_d20pool.game import plugin

T = TypeVar("T")


@plugin.value
class Verb(StrEnum):
    """The kinds of use."""

    ATTACK = "attack"
    DODGE = "dodge"
    WRESTLE = "wrestle"
    ESCAPE = "escape"
    RUN = "run"
    WALK = "walk"
    STAND = "stand"
    DRINK = "drink"
    POISON = "poison"
    CAST = "cast"
    TASK = "task"


def spoken(verb: str) -> str:
    """Return a verb as it follows "cannot". Each but the two moves is the name of an action."""
    names = [action.name for rule in plugin.rules.values() for action in rule.actions]
    return next(name for name in (*names, message("walk"), message("run")) if name == verb)


@plugin.value
class Use(NamedTuple):
    """One step of an assignment: some dice, and what they are spent on."""

    verb: Verb
    dice: tuple[int, ...] = ()
    """Places in the hand, from 0 for the lowest die. With none, one die is rolled for the occasion."""
    what: str = ""
    """The weapon, the spell, or a task's skill."""
    target: Combatant = NOBODY
    """A move with none is a retreat, and a spell with none is cast on an object."""
    others: tuple[Combatant, ...] = ()
    """Further victims of an area."""
    needs: int = 1
    """The successful dice that a task asks for."""
    metres: float = 0
    """How far each die moves, if that is less than it could."""
    concentrate: bool = False
    """Concentration shifts the highest of the dice."""
    fallback: "tuple[Use, ...] | None" = None
    """What takes the place of the rest of the turn, should this step fail."""
    willing: bool = False
    """The subjects of a spell are said to consent to it."""


Assignment: TypeAlias = tuple[Use, ...]


class Outlook:
    """The actor's tracks: as they are, or as the steps of an assignment checked so far would leave them.

    So one set of rules both refuses an assignment beforehand and stops a step when its moment comes.
    """

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.supposed: dict[Track[Any], Any] = {}
        self.spent: dict[Track[int], int] = {}
        self.place = (ctx.actor, 0)
        """Where the actor would be: so many centimetres along the axis from where somebody now is."""

    def fork(self) -> "Outlook":
        """Return a copy, in which to suppose something else."""
        other = Outlook(self.ctx)
        other.supposed, other.spent, other.place = dict(self.supposed), dict(self.spent), self.place
        return other

    def get(self, track: Track[T]) -> T:
        """Read a track that is not one to `spend` from."""
        value: T = self.supposed[track] if track in self.supposed else self.ctx.get(self.ctx.actor, track)
        return value

    def has(self, track: Track[int], at_least: int = 1) -> bool:
        """Tell whether there is so much on a track."""
        if track in self.supposed:
            return self.get(track) >= at_least
        return self.ctx.has(self.ctx.actor, track, at_least + self.spent.get(track, 0))

    def suppose(self, track: Track[T], value: T) -> None:
        """Take it that a track holds a value."""
        self.supposed[track] = value

    def spend(self, track: Track[int], amount: int = 1) -> None:
        """Take it that there is less on a track."""
        self.spent[track] = self.spent.get(track, 0) + amount

    def reaches(self, target: Combatant, metres: float | None = None) -> bool:
        """Tell whether somebody is within a range or, with none, within reach."""
        return target is self.ctx.actor or not self._way_to(target, round(max(metres or 0, REACH) * 100))

    def move(self, target: Combatant, metres: float) -> None:
        """Take it that the actor has moved towards somebody or, with nobody, back."""
        (mark, offset), step = self.place, round(metres * 100)
        way = self._way_to(target, step) if target else way_home(self.ctx, self.ctx.actor)
        self.place = (mark, offset + way * step) if way else (target, 0)

    def _way_to(self, target: Combatant, beyond: int) -> int:
        """Return which way somebody lies, as 1 or -1, or 0 if they are not beyond so many centimetres."""
        mark, offset = self.place
        if target is mark:
            return (offset < -beyond) - (offset > beyond)
        here, there = (mark, POSITION), (target, POSITION)
        if self.ctx.exceeds(there, here, beyond + offset + 1):
            return 1
        return -1 if self.ctx.exceeds(here, there, beyond - offset + 1) else 0
