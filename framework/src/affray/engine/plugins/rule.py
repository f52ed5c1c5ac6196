"""Named rules: the unit that a game master reads about, replaces and disables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from affray import hookspecs
from affray.engine.model.agenda import Clock, Moment, Step
from affray.engine.model.combatants import Combatant
from affray.engine.model.values import SECRET, Modifier, Order
from affray.engine.plugins.actions import VERB, Action, Aim, Choices
from affray.engine.plugins.declaration_checks import check_answer
from affray.engine.plugins.hooks import Hook
from affray.messages import constant

if TYPE_CHECKING:
    from affray.engine.contexts.base import Context
    from affray.engine.contexts.rolls import Occasion
    from affray.engine.plugins.plugin import Plugin

F = TypeVar("F", bound=Callable[..., Any])

Modifies: TypeAlias = "Callable[[Context, Combatant, Occasion], Modifier | Sequence[Modifier] | None]"


class Answer(NamedTuple):
    """A rule's answer to a hook."""

    hook: Hook[..., Any]
    function: Callable[..., Any]
    purposes: tuple[str, ...] = ()
    wrapper: bool = False
    first: bool = False
    last: bool = False


class ScheduledStep(NamedTuple):
    """A step that a rule runs at one moment of every round."""

    step: Step[[]]
    moment: Moment
    tick: int
    each: bool
    when: Callable[[Combatant], bool] | None = None


@dataclass(eq=False)
class Rule:
    """One named rule. Declare it with `Plugin.rule`."""

    plugin: "Plugin"
    name: str
    """In full, as `disable` takes it: the plugin's name, a dot and its own."""
    summary: str
    topics: tuple[str, ...]
    essential: bool
    ordering: bool
    any_system: bool
    clock: Clock
    answers: list[Answer] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    scheduled_steps: list[ScheduledStep] = field(default_factory=list)
    lines: dict[str, tuple[Step[[str]], str]] = field(default_factory=dict)
    """By verb, its step and its help."""

    def on(
        self, hook: Hook[..., Any], *, wrapper: bool = False, first: bool = False, last: bool = False
    ) -> Callable[[F], F]:
        """Answer a hook. `first` and `last` move the answer before or after those of all other rules.

        With `wrapper`, the function yields to get the other rules' answer, and returns the one to use.
        """

        def register(function: F) -> F:
            check_answer(self.name, hook, function, wrapper=wrapper)
            self.answers.append(Answer(hook, function, (), wrapper, first, last))
            return function

        return register

    def modifies(self, *purposes: str) -> Callable[[Modifies], Modifies]:
        """Answer the hook `modifiers` for some purposes, such as "to hit" and "damage"."""

        def register(function: Modifies) -> Modifies:
            check_answer(self.name, hookspecs.modifiers, function, wrapper=False)
            self.answers.append(Answer(hookspecs.modifiers, function, purposes))
            return function

        return register

    def modifier(
        self, value: int, reason: str, *tags: str, times: float = 1, secret: bool = False
    ) -> Modifier:
        """Make a modifier that names this rule. `times` multiplies the dice.

        Players see the modifiers of their own rolls, so mark one as `secret` if it is a figure of the foe's.
        """
        return Modifier(value, reason, self.name, frozenset((*tags, SECRET) if secret else tags), times)

    def at(
        self,
        moment: Moment,
        *,
        tick: int = 0,
        each: bool = False,
        always: bool = False,
        when: Callable[[Combatant], bool] | None = None,
    ) -> "Callable[[Callable[[Context], None]], Step[[]]]":
        """Run a step at a moment of every round or, at `Moment.OPENING`, once.

        With `each`, it runs for each standing combatant that the rule applies to, as the actor; at the
        opening, also for those who join later. With `always` it runs for the fallen too. Given `when`, a test
        of a combatant's sheet, it is left out of the rounds of a fight in which nobody passes that test.
        """

        def register(function: "Callable[[Context], None]") -> Step[[]]:
            step = self.plugin.step(always=always)(function)
            self.scheduled_steps.append(ScheduledStep(step, moment, tick, each, when))
            return step

        return register

    def action(
        self,
        name: str,
        *,
        aim: Aim = "foe",
        aliases: Iterable[str] = (),
        options: Mapping[str, Choices] | None = None,
        once: bool = False,
        several: bool = False,
        any_game: bool = False,
        while_down: bool = False,
    ) -> "Callable[[Callable[[Context, Order], None]], Action]":
        """Offer an action. The function's docstring is its help.

        An order aimed at a "foe" always has a standing one as its target: the tactic's choice, if the
        line names none. Aimed at an "ally" or at "anyone", the target may have fallen, or be `NOBODY`.
        `once` makes an order lapse when it has been carried out. `several` lets a line name more targets.
        Only an action that is for `any_game` may be aimed at a combatant of another system.
        Only one for `while_down` may be ordered of somebody who is down. They have no turn, unless a rule gives one.
        """

        def register(perform: "Callable[[Context, Order], None]") -> Action:
            how = (aim, tuple(aliases), options or {}, once, several, any_game, while_down)
            action = Action(
                constant(self.plugin.domain, name, VERB), self.name, perform, *how, self._help(perform)
            )
            # Made now, so that the plugin's catalogue has them.
            for option, choices in action.options.items():
                for word in (option, *(() if callable(choices) else choices)):
                    action.label(word)
            self.actions.append(action)
            return action

        return register

    def line(self, verb: str) -> "Callable[[Callable[[Context, str], None]], Step[[str]]]":
        """Offer a line that is nobody's order, such as "award". The function's docstring is its help.

        The function is a step, which is run at once with the rest of the line. It may raise `RefusedError`.
        """

        def register(function: "Callable[[Context, str], None]") -> Step[[str]]:
            step = self.plugin.step(always=True)(function)
            self.lines[constant(self.plugin.domain, verb, VERB)] = (step, self._help(function))
            return step

        return register

    def _help(self, function: object) -> str:
        return constant(self.plugin.domain, " ".join((function.__doc__ or "").split("\n\n")[0].split()))

    def answers_hook(self, hook: Hook[..., Any]) -> bool:
        """Tell whether it has an answer to a hook, other than a wrapper round those of others."""
        return any(answer.hook is hook and not answer.wrapper for answer in self.answers)
