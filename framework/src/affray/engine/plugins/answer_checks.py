"""What goes round a rule's answer, so that a wrong answer and a wrapper's change to a blow both name the rule."""

from collections.abc import Callable, Generator, Iterator
from functools import wraps
from pathlib import PurePath
from typing import Any

from affray import hookspecs
from affray.engine.combat.cross_system import Profile
from affray.engine.model.values import Blow, Body, Modifier, Order
from affray.engine.plugins.declaration_checks import required_parameters
from affray.engine.plugins.hooks import Hook
from affray.engine.plugins.host import HOST
from affray.engine.plugins.rule import Answer, Rule
from affray.errors import PluginError
from affray.messages import message

CHANGED = HOST.wording(
    "wrapper_changed", "{before} damage comes to {after} for {target}.", aside="{rule}", vague="", detail=True
)

# fmt: off
_WANTED: dict[Hook[..., Any], tuple[type | tuple[type, ...], str]] = {
    # hook                the type, alone or in a list; an example
    hookspecs.attack:    (Blow,         "[Blow(4)]"),
    hookspecs.mitigate:  (Blow,         "blow._replace(amount=4)"),
    hookspecs.modifiers: (Modifier,     "rule.modifier(4, REASON)"),
    hookspecs.tactic:    (Order,        "Order(ACTION, foe)"),
    hookspecs.profile:   (Profile,      "Profile(...)"),
    hookspecs.body:      (Body,         "Body(...)"),
    hookspecs.movement:  ((int, float), "12"),
}
# fmt: on


def watched(rule: Rule, answer: Answer) -> Callable[..., Any]:
    """Return the function to register for an answer. A package's typed ones are left bare, for speed."""
    function = answer.function
    if answer.wrapper:
        return _watched_wrapper(rule, answer)
    if answer.hook not in _WANTED or (rule.plugin.in_a_package and getattr(function, "__annotations__", {})):
        return function

    @wraps(function)
    def checking(*arguments: Any) -> Any:
        return _checked(rule, answer, function(*arguments))

    return checking


def _watched_wrapper(rule: Rule, answer: Answer) -> Callable[..., Any]:
    parameters = required_parameters(answer.function)

    @wraps(answer.function)
    def wrapping(*arguments: Any) -> Generator[None, Any, Any]:
        running, before = answer.function(*arguments), None
        try:
            next(running)
        except StopIteration:
            raise _failure(rule, answer, message("A wrapper must yield exactly once.")) from None
        try:
            try:
                others = yield
            except BaseException as error:
                running.throw(error)
            else:
                before = _damage(others)
                running.send(others)
        except StopIteration as end:
            own = end.value if answer.hook is hookspecs.modifiers else _checked(rule, answer, end.value)
        else:
            raise _failure(rule, answer, message("A wrapper must yield exactly once."))
        if answer.hook is hookspecs.attack and own is None and before is not None:
            raise _wrong(rule, answer, own)
        if answer.hook in (hookspecs.attack, hookspecs.mitigate) and "ctx" in parameters:
            given, after = dict(zip(parameters, arguments, strict=True)), _damage(own)
            # With no answer to `mitigate`, the blow is whole.
            before, after = (_damage(given.get("blow")) if each is None else each for each in (before, after))
            if None not in (before, after) and before != after:
                given["ctx"].say(CHANGED, rule=rule.name, before=before, after=after)
        return own

    return wrapping


def _damage(blows: object) -> int | None:
    if isinstance(blows, Blow):
        return blows.amount
    return sum([_damage(each) or 0 for each in blows]) if isinstance(blows, list | tuple) else None


def _checked(rule: Rule, answer: Answer, value: Any) -> Any:
    hook = answer.hook
    if value is None or hook not in _WANTED:
        return value
    kind = _WANTED[hook][0]
    value = list(value) if isinstance(value, Iterator) else value
    if isinstance(value, kind):
        fits = hook is not hookspecs.attack
    else:
        several = hook in (hookspecs.attack, hookspecs.modifiers) and isinstance(value, list | tuple | set)
        fits = several and all(isinstance(each, kind) for each in value)
    if not fits:
        raise _wrong(rule, answer, value)
    return value


def _wrong(rule: Rule, answer: Answer, value: object) -> PluginError:
    example = _WANTED[answer.hook][1]
    fault = message("It returns {value}. Return one like {example}.", value=repr(value)[:60], example=example)
    return _failure(rule, answer, fault)


def _failure(rule: Rule, answer: Answer, fault: str) -> PluginError:
    hook = answer.hook.spec.__name__
    text = message("The rule {rule} does not fit the hook {hook}.", rule=rule.name, hook=hook) + " " + fault
    if code := getattr(answer.function, "__code__", None):
        file = PurePath(code.co_filename).name
        text += " (" + message("{file}, line {line}", file=file, line=code.co_firstlineno) + ")"
    return PluginError(text)
