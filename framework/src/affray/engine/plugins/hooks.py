"""Typed hooks: each is declared as a function, and asked by calling that function."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

import pluggy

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
        given: Any = (*args, *map(kwargs.__getitem__, self.parameters[len(args) + 1 :])) if kwargs else args
        about = self.about
        if about == "actor":
            system = ctx.actor.system
        elif about == "who":
            system = given[0].system
        else:
            system = ctx.target.system if about == "target" else ""
        ask = ctx.rulebook.askers[self, system, ""]
        # Python calls a function much faster when the arguments are spelt out.
        answer: R_co = ask(ctx, given[0]) if len(given) == 1 else ask(ctx, *given) if given else ask(ctx)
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


def _by_position(hook: Hook[..., Any], answer: pluggy.HookImpl) -> Callable[..., Any]:
    """Return an answer as a function of all of its hook's arguments, although it may name only some."""
    if tuple(answer.argnames) == hook.parameters:
        return answer.function
    places = [hook.parameters.index(name) for name in answer.argnames]
    return lambda *args: answer.function(*[args[place] for place in places])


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

    calls = [(registration, _by_position(hook, answer)) for registration, answer in links]

    def chain(ctx: "Context", value: Any) -> list[tuple[str, Any]]:
        changes = []
        for registration, function in calls:
            changed = function(ctx, value)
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
    if any(answer.wrapper for answer in answers):
        return lambda *args: caller(**dict(zip(names, args, strict=True)))
    # Nothing to wrap: pluggy's own loop would cost more than most rules do.
    functions = [_by_position(hook, answer) for answer in answers]
    if hook.first and len(functions) == 1:
        return functions[0]
    return _loop(len(names), first=hook.first)(functions)


_LOOP = """
def loop(functions):
    def ask({arguments}):
        answers = {nothing}
        for function in functions:
            if (answer := function({arguments})) is not None:
                {keep}
        return answers
    return ask
"""


@cache
def _loop(arguments: int, *, first: bool) -> Callable[[list[Callable[..., Any]]], Callable[..., Any]]:
    """Compile the loop over a hook's answers for so many arguments. Calls with `*args` are slower."""
    source = _LOOP.format(
        arguments=", ".join(f"argument{place}" for place in range(arguments)),
        nothing="None" if first else "[]",
        keep="return answer" if first else "answers.append(answer)",
    )
    made: dict[str, Any] = {}
    exec(compile(source, "<hook>", "exec"), made)
    loop: Callable[[list[Callable[..., Any]]], Callable[..., Any]] = made["loop"]
    return loop
