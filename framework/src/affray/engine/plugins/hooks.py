"""Typed hooks: each is declared as a function, and asked by calling that function."""

import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

import pluggy

from affray.engine.model.combatants import NOBODY
from affray.errors import PluginError
from affray.messages import message

if TYPE_CHECKING:
    from affray.engine.contexts.base import Context

P = ParamSpec("P")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

About = Literal["actor", "target", "who", "fight"]
"""Whose system's rules are asked: `ctx.actor`, `ctx.target`, the hook's second argument, or all rules."""

PROJECT = "affray"


class Hook(Generic[P, R_co]):
    """A question that rules answer with `Rule.on`. Call it to ask the fight's active rules."""

    def __init__(self, spec: Callable[..., Any], about: About, *, first: bool, chained: bool = False) -> None:
        self.name = f"{spec.__module__.partition('.')[0]}_{spec.__name__}"
        self.__doc__ = spec.__doc__
        self.spec = pluggy.HookspecMarker(PROJECT)(firstresult=first)(spec)
        self.about = about
        self.first = first
        self.chained = chained
        self.parameters = tuple(inspect.signature(spec).parameters)

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> R_co:
        """Ask the rules. Every argument must be given."""
        given: Any = (*args, *(kwargs[name] for name in self.parameters[len(args) + 1 :])) if kwargs else args
        about = self.about
        subject = (
            ctx.actor
            if about == "actor"
            else ctx.target
            if about == "target"
            else given[0]
            if about == "who"
            else NOBODY
        )
        answer: R_co = ctx.rulebook.askers[self, subject.system, ""](ctx, *given)
        return answer


class _PaceHook(Hook[P, Any]):
    """A hook whose answers are in their own game's metres, and whose result is in the fight's."""

    def __call__(self, ctx: "Context", /, *args: P.args, **kwargs: P.kwargs) -> Any:
        if ctx.in_own_metres or len(ctx.rulebook.systems) == 1:
            return super().__call__(ctx, *args, **kwargs)
        ctx.in_own_metres = True
        try:
            metres = super().__call__(ctx, *args, **kwargs)
        finally:
            ctx.in_own_metres = False
        who: Any = args[0] if args else kwargs["who"]
        soldier = ctx.rulebook.plugins[who.system].soldier
        return soldier.moves(ctx, metres) if soldier and metres else metres


def paced_answer(spec: "Callable[Concatenate[Context, P], R]") -> Hook[P, R]:
    """Declare a hook about `who` whose first answer, in metres, is scaled so that all games' soldiers keep pace."""
    return _PaceHook(spec, "who", first=True)


def first_answer(about: About) -> "Callable[[Callable[Concatenate[Context, P], R]], Hook[P, R]]":
    """Declare a hook that the strongest rule to give anything but None settles."""
    return lambda spec: Hook(spec, about, first=True)


def every_answer(about: About) -> "Callable[[Callable[Concatenate[Context, P], R | None]], Hook[P, list[R]]]":
    """Declare a hook that gathers every answer but None, from the strongest rule to the weakest."""
    return lambda spec: Hook(spec, about, first=False)


def chained_answers(
    about: About,
) -> "Callable[[Callable[[Context, R], R | None]], Hook[[R], list[tuple[str, R]]]]":
    """Declare a hook that hands one value from rule to rule. It gives each change, after the name of its rule."""
    return lambda spec: Hook(spec, about, first=False, chained=True)


def _chain(hook: Hook[..., Any], answers: Sequence[pluggy.HookImpl]) -> Callable[..., Any]:
    links: list[tuple[Any, pluggy.HookImpl]] = [(answer.plugin, answer) for answer in answers]
    for registration, answer in links:
        if answer.wrapper:
            raise PluginError(
                message(
                    "The rule {rule} wraps a chain of answers. Answer it plainly.",
                    rule=registration.rule.name,
                )
            )

    def chain(ctx: "Context", value: Any) -> list[tuple[str, Any]]:
        changes = []
        for registration, answer in links:
            given = dict(zip(hook.parameters, (ctx, value), strict=True))
            changed = answer.function(*(given[name] for name in answer.argnames))
            if changed is None:
                continue
            if type(changed) is not type(value):
                raise PluginError(
                    message(
                        "The rule {rule} answers with {changed}, and not a {kind}.",
                        rule=registration.rule.name,
                        changed=repr(changed),
                        kind=type(value).__name__,
                    )
                )
            changes.append((registration.rule.name, value := changed))
        return changes

    return chain


def asker(hook: Hook[..., Any], caller: pluggy.HookCaller) -> Callable[..., Any]:
    """Return the quickest way to put a question, by position, to the answers that pluggy has ordered."""
    answers: Sequence[pluggy.HookImpl] = caller.get_hookimpls()[::-1]
    names = hook.parameters
    if hook.chained and answers:
        return _chain(hook, answers)
    if any(answer.wrapper or tuple(answer.argnames) != names for answer in answers):
        return lambda *args: caller(**dict(zip(names, args, strict=True)))
    # Nothing to wrap and no arguments to prune: pluggy's own loop would cost more than most rules do.
    functions = [answer.function for answer in answers]
    if not functions:
        return (lambda *args: None) if hook.first else lambda *args: []
    if not hook.first:
        return lambda *args: [answer for function in functions if (answer := function(*args)) is not None]
    if len(functions) == 1:
        return functions[0]

    def first(*args: Any) -> Any:
        for function in functions:
            if (answer := function(*args)) is not None:
                return answer
        return None

    return first
