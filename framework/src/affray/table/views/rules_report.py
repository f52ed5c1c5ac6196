"""Which plugin decides what in a fight, what it replaced, and the options."""

from typing import TypedDict

from affray import hookspecs
from affray.engine.plugins.declaration_checks import COMMON_PURPOSES
from affray.engine.plugins.hooks import Hook
from affray.engine.plugins.precedence import RuleStatus
from affray.engine.plugins.rulebook import Rulebook
from affray.messages import message
from affray.spelling import fold, match


class ListedRule(TypedDict):
    """One rule, and whether it is active."""

    name: str
    plugin: str
    summary: str
    topics: list[str]
    state: str
    by: str | None
    """The rule that replaced or suspended it."""
    actions: list[str]


class Clash(TypedDict):
    """A topic on which one rule has replaced another."""

    topic: str
    winner: str
    replaced: str
    summary: str
    old_summary: str
    dropped: list[str]
    """What the replaced rule did that the winner has no counterpart for."""


class RulesReport(TypedDict):
    """All of a fight's rules."""

    plugins: list[str]
    orders_the_round: str | None
    round_seconds: int
    rules: list[ListedRule]
    clashes: list[Clash]
    options: dict[str, dict[str, object]]


class ListedAnswer(TypedDict):
    """One rule's answer to a hook."""

    rule: str
    systems: list[str]
    purposes: list[str]
    place: str | None


class HookReport(TypedDict):
    """The answers to one hook, in the order of asking."""

    hook: str
    asked: str
    answers: list[ListedAnswer]


def rules_report(book: Rulebook) -> RulesReport:
    """Return the document that `affray rules --json` prints."""
    return {
        "plugins": list(book.plugins),
        "orders_the_round": book.orderer.plugin.name if book.orderer else None,
        "round_seconds": book.clock.seconds,
        "rules": [_rule(standing) for standing in book.standings],
        "clashes": [
            {
                "topic": each.topic,
                "winner": each.by.name,
                "replaced": each.rule.name,
                "summary": each.by.summary,
                "old_summary": each.rule.summary,
                "dropped": each.dropped,
            }
            for each in book.standings
            if each.by and each.topic
        ],
        "options": {
            name: options.model_dump(mode="json", by_alias=True) for name, options in book.options.items()
        },
    }


def _rule(standing: RuleStatus) -> ListedRule:
    rule = standing.rule
    return {
        "name": rule.name,
        "plugin": rule.plugin.name,
        "summary": rule.summary,
        "topics": list(rule.topics),
        "state": standing.state,
        "by": standing.by.name if standing.by else None,
        "actions": [action.name for action in rule.actions],
    }


def hook_report(book: Rulebook, typed: str) -> HookReport:
    """Return the document that `affray rules --hook NAME --json` prints. The name may be a roll's purpose."""
    hosts = [hook for hook in vars(hookspecs).values() if isinstance(hook, Hook)]
    hooks = {hook.spec.__name__: hook for hook in (*(hook for hook, _ in book.answered), *hosts)}
    purposes = {
        *COMMON_PURPOSES,
        *(each for rule in book.active for answer in rule.answers for each in answer.purposes),
    }
    # "damage" is a hook, and so the modifiers to that roll are "damage modifiers".
    purpose = next((each for each in purposes if fold(typed) == fold(each) + "modifiers"), "")
    name = (
        typed
        if purpose
        else match(typed.removeprefix("hooks."), sorted({*hooks, *purposes}), message("hook"))
    )
    hook, purpose = (hooks[name], "") if name in hooks else (hookspecs.modifiers, purpose or name)
    return {
        "hook": name,
        "asked": "until one answers" if hook.first else "all",
        "answers": [
            {
                "rule": rule.name,
                "systems": sorted(book.active[rule]),
                "purposes": list(answer.purposes),
                "place": next((flag for flag in ("wrapper", "first", "last") if getattr(answer, flag)), None),
            }
            for rule, answer in book.answerers(hook)
            if not (purpose and answer.purposes) or fold(purpose) in map(fold, answer.purposes)
        ],
    }
