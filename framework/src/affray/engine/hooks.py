"""Typed hooks: each is declared as a function, and asked by calling that function."""

import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

import pluggy

from affray.engine.roster import NOBODY

if TYPE_CHECKING:
    from affray.engine.context import Context

P = ParamSpec("P")
R = TypeVar("R")
R_co = TypeVar("R_co", covariant=True)

About = Literal["actor", "target", "who", "fight"]
"""Whose system's rules are asked: `ctx.actor`, `ctx.target`, the hook's second argument, or all rules."""

PROJECT = "affray"


class Hook(Generic[P, R_co]):
    """A question that rules answer with `Rule.on`. Call it to ask the fight's active rules."""

    def __init__(self, spec: Callable[..., Any], about: About, *, first: bool) -> None:
        self.name = f"{spec.__module__.partition('.')[0]}_{spec.__name__}"
        self.__doc__ = spec.__doc__
        self.spec = pluggy.HookspecMarker(PROJECT)(firstresult=first)(spec)
        self.about = about
        self.first = first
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


def first_answer(about: About) -> "Callable[[Callable[Concatenate[Context, P], R]], Hook[P, R]]":
    """Declare a hook that the strongest rule to give anything but None settles."""
    return lambda spec: Hook(spec, about, first=True)


def every_answer(about: About) -> "Callable[[Callable[Concatenate[Context, P], R | None]], Hook[P, list[R]]]":
    """Declare a hook that gathers every answer but None, from the strongest rule to the weakest."""
    return lambda spec: Hook(spec, about, first=False)


def asker(hook: Hook[..., Any], caller: pluggy.HookCaller) -> Callable[..., Any]:
    """Return the quickest way to put a question, by position, to the answers that pluggy has ordered."""
    answers: Sequence[pluggy.HookImpl] = caller.get_hookimpls()[::-1]
    names = hook.parameters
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
