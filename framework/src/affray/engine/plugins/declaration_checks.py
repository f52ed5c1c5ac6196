"""Mistakes that can be seen in a plugin's declarations, before any of its rules has run."""

import ast
import inspect
import linecache
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from affray.engine.model.agenda import Step
from affray.engine.plugins.hooks import Hook
from affray.errors import PluginError
from affray.messages import message, placed
from affray.spelling import did_you_mean, fold, name_key

if TYPE_CHECKING:
    from affray.engine.plugins.rule import Rule

COMMON_PURPOSES = ("to hit", "damage")
"""The purposes of modifiers that games share."""
_FOR_TO_HIT = ("attack", "attacks", "attackroll", "hit", "hitroll", "attaque", "toucher")


def check_answer(rule: str, hook: Hook[..., Any], function: Callable[..., Any], *, wrapper: bool) -> None:
    """Raise unless a function can answer a hook."""
    if not isinstance(hook, Hook):
        raise TypeError(f"give the rule {rule} a hook, as in hooks.attack, and not {hook!r}")
    if inspect.isfunction(function) and (fault := _misfit(hook, function, wrapper)):
        misfit = message("The rule {rule} does not fit the hook {hook}.", rule=rule, hook=hook.spec.__name__)
        raise PluginError(misfit + " " + fault)


def _misfit(hook: Hook[..., Any], function: Callable[..., Any], wrapper: bool) -> str:
    code = function.__code__
    # Nearly every function plainly fits, and its signature is slow to make.
    fits = {*code.co_varnames[: code.co_argcount]} <= {*hook.parameters} and not vars(function)
    for name in () if fits else required_parameters(function):
        if name not in hook.parameters:
            fault = message(
                'Its parameters are {names:, }, and not "{name}".', names=hook.parameters, name=name
            )
            return fault + did_you_mean(name, hook.parameters)
    if not inspect.isgeneratorfunction(function):
        return message("A wrapper must yield, to get the other rules' answer.") if wrapper else ""
    nodes = _nodes_of(function)
    # A plain answer may yield its blows or its modifiers. Only a bare yield asks for the others' answer.
    if not wrapper and any(isinstance(node, ast.Yield) and not node.value for node in nodes):
        return message("It yields to get the other rules' answer, so it needs wrapper=True.")
    is_used = hook.spec.__annotations__.get("return") not in (None, "None")
    if wrapper and is_used and nodes and not any(isinstance(node, ast.Return | ast.Lambda) for node in nodes):
        return message("A wrapper must return the answer to use, even one that it has not changed.")
    return ""


def required_parameters(function: Callable[..., Any]) -> list[str]:
    """Return the names of the arguments that pluggy gives a function."""
    return [
        each.name
        for each in inspect.signature(function).parameters.values()
        if each.kind <= each.POSITIONAL_OR_KEYWORD and each.default is each.empty
    ]


def _nodes_of(function: Callable[..., Any]) -> list[ast.AST]:
    """Return the syntax of a function's statements, or nothing if its source cannot be had."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    last = max((end or 0 for _, end, _, _ in code.co_positions()), default=0)
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 : last]
    if not lines or code.co_name == "<lambda>":
        return []
    # Under an "if", a function that is indented can be parsed as it stands.
    source = "if True:\n" * lines[0][0].isspace() + "".join(lines)  # not shown
    try:
        return list(ast.walk(ast.parse(source)))
    except SyntaxError:
        return []


def unqueued_call(module: ModuleType, source: str) -> str:
    """Describe the first step that a module calls as a statement, which runs nothing."""

    def value_of(node: ast.expr) -> object:
        if isinstance(node, ast.Attribute) and isinstance(owner := value_of(node.value), ModuleType):
            return getattr(owner, node.attr, None)
        return vars(module).get(node.id) if isinstance(node, ast.Name) and node.id not in local else None

    nodes = list(ast.walk(ast.parse(source)))
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in nodes:
        match node:
            case ast.Expr(value=ast.Call(func=called)) if isinstance(value_of(called), Step):
                return placed(
                    message("{file}, line {line}", file=module.__file__, line=node.lineno),
                    message(
                        "{step}(...) runs nothing. Write ctx.then({step}(...)).", step=ast.unparse(called)
                    ),
                )
    return ""


def check_spelling(rules: Sequence["Rule"], scope: Mapping[str, frozenset[str]]) -> None:
    """Raise if a house rule's topic or purpose just misses another plugin's. A package's author has settled that."""
    for rule in (rule for rule in rules if not rule.plugin.in_a_package):
        mine = scope[rule.plugin.name]
        others = [each for each in rules if each.plugin is not rule.plugin and mine & scope[each.plugin.name]]
        if rule.plugin.sheet is None:
            _check_topics(rule, others)
            _check_purposes(rule, others)


def _check_topics(rule: "Rule", others: Sequence["Rule"]) -> None:
    known = [topic for other in others for topic in other.topics]
    for topic in (topic for topic in rule.topics if topic not in known):
        fault = message(
            'The rule {rule} replaces nothing: no other has the topic "{topic}".',
            rule=rule.name,
            topic=topic[:],
        )
        for other in others:
            if other.topics and fold(topic) in (fold(other.name), fold(other.name.partition(".")[2])):
                raise PluginError(fault + did_you_mean(other.topics[0], other.topics))
            if fold(topic) == fold(other.name):
                raise PluginError(
                    fault + " " + message("{rule} has no topic: put it in disable.", rule=other.name)
                )
        if meant := _just_missed(topic, known):
            raise PluginError(fault + meant)


def _check_purposes(rule: "Rule", others: Sequence["Rule"]) -> None:
    known = [
        *COMMON_PURPOSES,
        *(each for other in others for answer in other.answers for each in answer.purposes),
    ]
    for purpose in (each for answer in rule.answers for each in answer.purposes):
        if fold(purpose) in map(fold, known):
            continue
        # Where the game's own rules modify "to hit", another name for that roll would do nothing.
        renamed = fold(purpose) in _FOR_TO_HIT and known.count("to hit") > 1
        if meant := _just_missed("to hit" if renamed else purpose, known):
            fault = message(
                'The rule {rule} modifies "{purpose}", which no other does.', rule=rule.name, purpose=purpose
            )
            raise PluginError(fault + meant)


def _just_missed(word: str, known: Iterable[str]) -> str:
    """Offer a word that differs only by a slip of the pen. One that is merely alike may be meant to differ."""
    from difflib import SequenceMatcher

    for each in known:
        changes = SequenceMatcher(None, fold(word), fold(each)).get_opcodes()
        changed = sum(
            max(end - start, to - since) for tag, start, end, since, to in changes if tag != "equal"
        )
        swapped = changed == 2 and sorted(fold(word)) == sorted(fold(each))
        if name_key(word) == name_key(each) or swapped or changed <= (min(len(word), len(each)) > 4):
            return did_you_mean(each, [each])
    return ""
