"""Steps, and the agenda that orders them by round, moment and tick."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, Generic, NamedTuple, ParamSpec

from affray.engine.model.combatants import Combatant
from affray.messages import message

P = ParamSpec("P")

MAX_TICK = 30_000
MOMENT = 1 << 16
ROUND = 8 * MOMENT


class Moment(IntEnum):
    """The parts of a round. Every way of ordering one provides them, so a rule tied to one works in all."""

    OPENING = 0
    """Once only: as the fight opens or, for one combatant, as it joins."""
    DECLARE = 1
    PRIORITY = 2
    TURN = 3
    AFTER_ENEMY = 4
    END = 5
    BETWEEN = 6
    """The round is over, and the next has not begun. Nothing can be put here."""


def time_of(round_: int, moment: Moment, tick: int = 0) -> int:
    """Pack a round, a moment and a tick into one number that sorts as they do."""
    if abs(tick) > MAX_TICK:
        raise ValueError(
            message("a tick lies within ±{most:,}, and {tick} does not", most=MAX_TICK, tick=tick)
        )
    return round_ * ROUND + moment * MOMENT + MOMENT // 2 + tick


def parts_of(time: int) -> tuple[int, Moment, int]:
    """Unpack a time."""
    return time // ROUND, Moment(time % ROUND // MOMENT), time % MOMENT - MOMENT // 2


class Step(Generic[P]):
    """A small pure function of a context. Declare it with `Plugin.step`.

    Calling it runs nothing: it gives a `Call`, for `ctx.then`, `ctx.later` or a crowd's `each`.
    """

    __slots__ = ("always", "function", "key", "label")

    def __init__(self, plugin: str, function: Callable[..., None], always: bool, label: str) -> None:
        self.key = f"{plugin}.{function.__name__}"
        self.function = function
        self.always = always
        self.label = label

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> "Call":
        """Bind the step to its arguments, which are given by position."""
        if kwargs:
            raise TypeError(f"give the arguments of the step {self.key} by position")
        if args and hasattr(args[0], "rulebook"):
            raise TypeError(f"leave out ctx when calling the step {self.key}")
        return Call(self, args)

    def __repr__(self) -> str:
        return self.key


class Call(NamedTuple):
    """A step with its arguments. Pass combatants as its actor and target, which is quicker to simulate."""

    step: Step[...]
    args: tuple[Any, ...]


class Entry(NamedTuple):
    """A call that is waiting to run."""

    call: Call
    actor: Combatant
    target: Combatant
    time: int = -1
    """When it was due, if it comes from the agenda and not straight from another step."""
    kept: tuple[tuple[str, Any], ...] = ()
    """The dice and answers that it had when it stopped to ask for more."""
    secret: bool = False
    """It follows from something that was done secretly."""
    untimed: bool = False
    """It is part of a hidden combatant's action, whose place in the round the players are not to learn."""


def _no_label(tick: int) -> str:
    return ""


class Clock(NamedTuple):
    """How the rule that orders the round tells the time."""

    seconds: int = 60
    label: Callable[[int], str] = _no_label
    """Names a tick of `Moment.TURN` for the log, such as "segment 3"."""
    marks: tuple[str, ...] = ()
    """The labels that the round's timeline shows, in order, even where nothing happens."""
    rounds_in_turn: int = 1
    """What a game master means by "for 2 turns"."""
    when: Callable[[Combatant], bool] | None = None
    """A test of a sheet. In a fight where nobody passes it, the next rule that orders the round tells the time."""
