"""The context: a step's only input and its only output."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from math import prod
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from affray import hookspecs
from affray.engine.contexts.crowd import Crowd, CrowdContext
from affray.engine.contexts.events import ModifierRecord, Wording
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.contexts.rolls import Check, DiceResult, Occasion, Roll
from affray.engine.model.agenda import MOMENT, ROUND, Call, Moment, Step, time_of
from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.supplies import Supply
from affray.engine.model.tracks import FATE, HIDDEN, PLAYED, Fate, Track, invented
from affray.engine.model.values import SECRET, Modifier
from affray.engine.plugins.sheets import Model, Sheet
from affray.spelling import fold

if TYPE_CHECKING:
    from affray.engine.model.scene import Scene
    from affray.engine.plugins.rule import Rule

T = TypeVar("T")
P = ParamSpec("P")
M = TypeVar("M", bound=Model)

NO_TAGS: frozenset[str] = frozenset()


class Context(CrowdContext):
    """Everything that a step may read and do.

    The table, the simulator and the exact odds each supply their own kind, so one rule serves all three.
    Methods with a leading underscore are theirs to fill in, and not for rules to call.
    """

    def __init__(self, scene: "Scene") -> None:
        self.actor: Combatant = NOBODY
        self.target: Combatant = NOBODY
        self.scene = scene
        self.rulebook = scene.rulebook
        self.systems = scene.rulebook.systems
        self.unattended = True
        """No person will be asked anything."""
        self.narrated = False
        """What is said is heard. Only what is told, and never the fight, may depend on it."""
        self.hushed = False
        """Nothing is told, and no die is asked for."""
        self.by_tactic = False
        """People may roll dice, but the tactic decides for those with no order."""
        self.left_to_tactic: Holder = NOBODY
        """One whose player has passed this decision to the tactic."""
        self.tracing = False
        """The simulator is recording what the step does."""
        self.in_own_metres = False
        """The hook `movement` is being answered, and its answer will be scaled afterwards."""
        self.overlooking_hidden: bool | None = None
        """While the tactic is deciding: whether the actor's hidden foes are left out of `foes`."""

    # The setting, which never changes.

    @property
    def sides(self) -> tuple[Side, ...]:
        """Every side, in the order of joining."""
        return self.scene.sides

    @property
    def outdoors(self) -> bool:
        """Whether the fight is in the open."""
        return self.scene.encounter.outdoors

    @property
    def opening_distance(self) -> float | None:
        """The metres between the sides, if the encounter gives them."""
        return self.scene.encounter.distance

    def scaled(self, metres: float, run: float) -> float:
        """Return a move of a game whose soldier can `run` so far, once all the fight's soldiers run equally far."""
        if not run or len(self.systems) == 1 or self.in_own_metres:
            return metres
        soldiers = (self.rulebook.plugins[each].soldier for each in self.survey(_systems, of=NOBODY))
        runs = sorted(soldier.run for soldier in soldiers if soldier and soldier.run)
        return metres * prod(runs) ** (1 / len(runs)) / run if len(runs) > 1 else metres

    def survey(self, function: Callable[..., T], *args: Hashable, of: Combatant | None = None) -> T:
        """Return `function(allies, foes, *args)`, for all who were ever on the actor's side, or another's, and not.

        The function reads only their sheets, and returns no combatant. A simulation calls it once.
        """
        return self._survey(function, (self.actor if of is None else of).side, args)

    def options(self, model: type[M]) -> M:
        """Return a plugin's options."""
        return next(known for known in self.rulebook.options.values() if type(known) is model)

    def uses(self, rule: "Rule") -> bool:
        """Tell whether a rule is active: listed, and neither disabled, replaced nor suspended."""
        return rule in self.rulebook.active

    def stat(self, who: Combatant, model: type[Sheet], key: str) -> Any:
        """Return a figure that a sheet may lack. If it is None, the game master is asked for it."""
        value = getattr(who.sheet(model), key)
        if value is None:
            raise StopToAsk(Question("stat", who, key))
        return value

    def condition(self, who: Combatant, name: str) -> Track[int]:
        """Return the condition of that name that rules read on somebody, or else one that is `invented`."""
        return self.rulebook.conditions_of(who.system).get(fold(name)) or invented(name.lower())

    @abstractmethod
    def named(self, name: str) -> Combatant:
        """Find a combatant by a loosely typed name, or raise an error that offers the nearest."""

    # Tracks.

    @abstractmethod
    def get(self, holder: Holder, track: Track[T]) -> T:
        """Read a track. For a number, `has` is quicker to simulate where it will do."""

    @abstractmethod
    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        """Tell whether somebody has a condition, or at least so much on a track."""

    @abstractmethod
    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        """Write a track."""

    @abstractmethod
    def add(self, holder: Holder, track: Track[int], amount: int) -> None:
        """Add to a track, without reading it."""

    def copy(
        self, holder: Holder, track: Track[int], source: tuple[Holder, Track[int]], plus: int = 0
    ) -> None:
        """Set a track to the value of another, without reading either."""
        self.set(holder, track, self.get(*source) + plus)

    def gap(self, one: tuple[Holder, Track[int]], other: tuple[Holder, Track[int]]) -> int:
        """Return by how much one track exceeds another."""
        return self.get(*one) - self.get(*other)

    def exceeds(self, one: tuple[Holder, Track[int]], other: tuple[Holder, Track[int]], by: int = 1) -> bool:
        """Tell whether one track exceeds another by at least so much."""
        return self.get(*one) - self.get(*other) >= by

    def standing(self, who: Combatant) -> bool:
        """Tell whether somebody is still in the fight. `NOBODY` is not."""
        return who is not NOBODY and self.get(who, FATE) is Fate.STANDING

    # Dice.

    def modifiers(
        self,
        purpose: str,
        who: Combatant,
        other: Combatant = NOBODY,
        *,
        tags: frozenset[str] = NO_TAGS,
        about: Any = None,
        after: Check | None = None,
        given: Iterable[Modifier] = (),
    ) -> list[Modifier]:
        """Gather from `who`'s rules the modifiers for a purpose, after those `given`, and adjust them."""
        occasion, askers = Occasion(purpose, other, tags, about, after), self.rulebook.askers
        gathered = list(given)
        for answer in reversed(askers[hookspecs.modifiers, who.system, purpose](self, who, occasion)):
            if type(answer) is int:
                raise TypeError(
                    f'a modifier for "{purpose}" is a bare number; return rule.modifier({answer}, REASON)'
                )
            gathered += (answer,) if type(answer) is Modifier else answer
        askers[hookspecs.adjust, who.system, ""](self, who, occasion, gathered)
        return gathered

    def throw(
        self,
        dice: str,
        purpose: str,
        modifiers: Sequence[Modifier] = (),
        *,
        source: Sequence[Modifier] = (),
        by: Holder | None = None,
    ) -> Roll:
        """Throw dice, to be looked at later. They are the actor's, unless they are thrown `by` another.

        `source` explains which dice are thrown, in a game whose modifiers change the dice and not the total.
        """
        fall = self._throw(dice, purpose, by or self.actor)
        roll = Roll(fall, modifiers)
        if fall.record is not None:
            fall.record.update(
                {"modifiers": _records(modifiers), "source": _records(source), "total": roll.total}
            )
        return roll

    def use_up(self, who: Combatant, supply: Supply, count: int = 1) -> None:
        """Spend some of what somebody carries. Ask first whether `ctx.has(who, supply.left, count)`."""
        self.add(who, supply.left, -count)
        self.add(who, supply.used, count)

    def roll(
        self,
        dice: str,
        purpose: str,
        modifiers: Sequence[Modifier] = (),
        *,
        source: Sequence[Modifier] = (),
        by: Holder | None = None,
    ) -> int:
        """Throw dice, and return their total."""
        return self.throw(dice, purpose, modifiers, source=source, by=by).total

    def check(
        self,
        dice: str,
        purpose: str,
        needs: int,
        modifiers: Sequence[Modifier] = (),
        *,
        under: bool = False,
        basis: Sequence[Modifier] = (),
        source: Sequence[Modifier] = (),
        sure: int | None = None,
        hopeless: int | None = None,
        by: Holder | None = None,
    ) -> Check:
        """Roll for a total at or over a number, or at or `under` it.

        `basis` explains that number. A natural roll of `sure` or better always passes, and one of
        `hopeless` or worse always fails.
        """
        fall = self._throw(dice, purpose, by or self.actor)
        check = Check(fall, modifiers, needs, under, sure, hopeless)
        if fall.record is not None:
            fall.record.update(
                {"modifiers": _records(modifiers), "total": check.total, "basis": _records(basis)}
            )
            fall.record.update(
                {"needs": needs, "under": under, "passed": check.passed, "source": _records(source)}
            )
        return check

    def look_up(
        self,
        dice: str,
        purpose: str,
        table: Mapping[int, T],
        modifiers: Sequence[Modifier] = (),
        *,
        by: Holder | None = None,
    ) -> T:
        """Roll on a table whose keys are each row's lowest total. The end rows take in what lies beyond."""
        roll, rows = self.throw(dice, purpose, modifiers, by=by), sorted(table)
        while len(rows) > 1:
            middle = len(rows) // 2
            rows = rows[middle:] if roll.at_least(rows[middle]) else rows[:middle]
        return table[rows[0]]

    def successes(
        self,
        number: int,
        sides: int,
        purpose: str,
        needs: int,
        *,
        under: bool = False,
        by: Holder | None = None,
    ) -> int:
        """Roll a number of dice, and count those at or over a number, or at or `under` it."""
        return self.roll(f"{number}d{sides}cs{'<=' if under else '>='}{max(needs, 0)}", purpose, by=by)

    # People.

    def played(self, who: Combatant) -> bool:
        """Tell whether a person is there to decide for somebody."""
        return not (self.unattended or self.by_tactic or who is self.left_to_tactic) and self.get(who, PLAYED)

    def choose(self, who: Combatant, question: str, choices: Sequence[str], default: str) -> str:
        """Put a question to the person who plays somebody. The tactic answers with the `default`."""
        return self._ask(Question("choice", who, question, tuple(choices))) if self.played(who) else default

    @abstractmethod
    def say(self, wording: Wording, **values: Any) -> None:
        """Tell what happened. The rolls made since the last event are shown with this one."""

    # Crowds.

    def foes(self, of: Combatant | Side | None = None) -> Crowd:
        """Return the standing members of every other side than the actor's, or than another's."""
        of = of or self.actor
        side = of if isinstance(of, Side) else of.side
        foes = Crowd(self, self.scene.opponents[side])
        return foes.where(HIDDEN, False) if self.overlooking_hidden and side is self.actor.side else foes

    def allies(self, of: Combatant | Side | None = None) -> Crowd:
        """Return the standing members of the actor's side, the actor too, or of another's."""
        of = of or self.actor
        return Crowd(self, (of if isinstance(of, Side) else of.side,))

    def everyone(self) -> Crowd:
        """Return all who are standing."""
        return Crowd(self, self.scene.sides)

    # The agenda.

    def then(self, call: Call, *, actor: Combatant | None = None, target: Combatant | None = None) -> None:
        """Run a step right after this one, and after those that it has queued already.

        The actor and the target are this step's, unless others are given.
        """
        if type(call) is not Call:
            raise TypeError(
                "ctx.then takes the call of a step, with brackets and without ctx: ctx.then(bleed())"
            )
        self._queue(
            call, -1, self.actor if actor is None else actor, self.target if target is None else target
        )

    def later(
        self,
        call: Call,
        moment: Moment,
        *,
        tick: int = 0,
        rounds: int = 0,
        actor: Combatant | None = None,
        target: Combatant | None = None,
    ) -> None:
        """Put a step on the agenda, in this round or so many `rounds` on. Lower ticks come first.

        One whose time has gone by runs as soon as the present tick is over.
        """
        actor, target = self.actor if actor is None else actor, self.target if target is None else target
        self._queue(call, time_of(rounds, moment, tick), actor, target)

    @abstractmethod
    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        """Take an actor's step off the agenda: with any arguments or, given a call, with just those."""

    @property
    def round(self) -> int:
        """The round's number, which is 0 at the opening. An expiry on the agenda is quicker to simulate."""
        return self._clock(ROUND, 1 << 30)

    @property
    def odd_round(self) -> bool:
        """Whether the round's number is odd."""
        return self._clock(ROUND, 2) == 1

    @property
    def moment(self) -> Moment:
        """The part of the round that it is now."""
        return Moment(self._clock(MOMENT, ROUND // MOMENT))

    @property
    def tick(self) -> int:
        """The tick that it is now."""
        return self._clock(1, MOMENT) - MOMENT // 2

    # What each kind of context supplies.

    @abstractmethod
    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult: ...

    @abstractmethod
    def _survey(self, function: Callable[..., T], side: Side, args: tuple[Hashable, ...]) -> T: ...

    def _call_apart(self, helper: Callable[..., T], args: tuple[Any, ...], keywords: dict[str, Any]) -> T:
        return helper(self, *args, **keywords)

    @abstractmethod
    def _within(self, one: Combatant, other: Combatant, centimetres: int) -> bool: ...

    @abstractmethod
    def _clock(self, unit: int, cycle: int) -> int: ...

    @abstractmethod
    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        """Queue a call at an offset from the start of this round or, given -1, right after this step."""

    def _ask(self, question: Question) -> str:
        raise StopToAsk(question)


def traced_apart(helper: "Callable[Concatenate[Context, P], T]") -> "Callable[Concatenate[Context, P], T]":
    """Give a function of a context its own tree in the simulator, so that its callers branch only on what it returns.

    It changes no result. It pays where a helper weighs many things to give one of a few answers, as a tactic's do.
    """

    @wraps(helper)
    def call(ctx: Context, /, *args: P.args, **keywords: P.kwargs) -> T:
        return ctx._call_apart(helper, args, keywords) if ctx.tracing else helper(ctx, *args, **keywords)

    return call


def _systems(allies: Sequence[Combatant], foes: Sequence[Combatant]) -> frozenset[str]:
    return frozenset(who.system for who in (*allies, *foes))


def _records(modifiers: Sequence[Modifier]) -> list[ModifierRecord]:
    records: list[ModifierRecord] = []
    for each in modifiers:
        records.append({"value": each.value, "reason": each.reason, "rule": each.rule, "times": each.times})
        if SECRET in each.tags:
            records[-1]["secret"] = True
    return records
