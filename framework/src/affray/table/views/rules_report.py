"""Which plugin decides what in a fight, what it replaced, and the options."""

from typing import Any

from affray.engine.plugins.precedence import RuleStatus
from affray.engine.plugins.rulebook import Rulebook


def rules_report(book: Rulebook) -> dict[str, Any]:
    """Return the document that `affray rules --json` prints."""
    return {
        "plugins": list(book.plugins),
        "orders_the_round": book.orderer and book.orderer.plugin.name,
        "round_seconds": book.clock.seconds,
        "rules": [_rule(standing) for standing in book.standings],
        "clashes": [
            {
                "topic": each.topic,
                "winner": each.by.name,
                "replaced": each.rule.name,
                "summary": each.by.summary,
            }
            for each in book.standings
            if each.by and each.topic
        ],
        "options": {
            name: options.model_dump(mode="json", by_alias=True) for name, options in book.options.items()
        },
    }


def _rule(standing: RuleStatus) -> dict[str, Any]:
    rule = standing.rule
    return {
        "name": rule.name,
        "plugin": rule.plugin.name,
        "summary": rule.summary,
        "topics": list(rule.topics),
        "state": standing.state,
        "by": standing.by and standing.by.name,
        "actions": [action.name for action in rule.actions],
    }
