"""Which plugins a fight uses, and which of their rules are active for whom."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from affray import hookspecs
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.rule import Rule
from affray.errors import AffrayError, PluginError
from affray.messages import joined, message
from affray.spelling import fold, suggest

HOW_TO_INSTALL = message(
    'In a clone of affray, "uv run affray" has every game; or install one with '
    '"pip install . ./plugins/NAME", where NAME is a folder in plugins/.'
)


HOW_TO_LOAD = message("A plugin in a file of its own needs --load FILE.py.")


class RuleStatus(NamedTuple):
    """How a rule stands in one fight."""

    rule: Rule
    systems: frozenset[str]
    """The systems whose combatants it is active for."""
    state: str
    """One of active, disabled, replaced and suspended."""
    by: Rule | None = None
    """The rule that replaced it, or that orders the round instead."""
    topic: str = ""

    @property
    def dropped(self) -> list[str]:
        """What goes with it, and has no counterpart in the rule that replaces it."""
        kept = _parts(self.by) if self.by else []
        return [part for part in _parts(self.rule) if part not in kept] if self.topic else []


def _parts(rule: Rule) -> list[str]:
    parts = [message('the action "{name}"', name=action.name) for action in rule.actions]
    for answer in rule.answers:
        parts += [message('its modifier to "{purpose}"', purpose=purpose) for purpose in answer.purposes]
        if answer.hook is hookspecs.adjust:
            parts.append(message("its changes to other rules' modifiers"))
        elif not answer.purposes:
            parts.append(message("its answer to {hook}", hook=answer.hook.spec.__name__))
    parts += [message("its step at {moment}", moment=due.moment.name) for due in rule.scheduled_steps]
    return list(dict.fromkeys(parts))


def in_order(names: Iterable[str], available: Mapping[str, Plugin]) -> list[Plugin]:
    """Return the listed plugins, weakest first, each after those that it requires."""
    spellings = {fold(name): name for name in available}
    ordered: dict[str, Plugin] = {}

    def bring(name: str, needed_by: tuple[str, ...]) -> None:
        if fold(name) not in spellings:
            cause = message('rules lists "{name}", which is not installed.', name=name)
            if needed_by:
                cause = message(
                    'The plugin {by} requires "{name}", which is not installed.', by=needed_by[-1], name=name
                )
            hint = suggest(name, available) or " " + message("No plugin is.")
            raise AffrayError(joined([cause + hint, HOW_TO_LOAD, HOW_TO_INSTALL], " "))
        name = spellings[fold(name)]
        if name in needed_by:
            raise PluginError(message("The plugins {needed_by} require each other.", needed_by=needed_by))
        if name not in ordered:
            for required in available[name].requires:
                bring(required, (*needed_by, name))
            ordered[name] = available[name]

    for name in names:
        bring(name, ())
    return list(ordered.values())


def families(plugins: Sequence[Plugin]) -> dict[str, frozenset[str]]:
    """Return, for each plugin, its own name and those of all that it builds on."""
    family: dict[str, frozenset[str]] = {}
    for plugin in plugins:
        family[plugin.name] = frozenset([plugin.name]).union(*(family[name] for name in plugin.requires))
    return family


def scopes(plugins: Sequence[Plugin]) -> dict[str, frozenset[str]]:
    """Return, for each plugin, the systems that its rules apply to."""
    systems = frozenset(plugin.name for plugin in plugins if plugin.sheet)
    return {name: family & systems or systems for name, family in families(plugins).items()}


def settle(plugins: Sequence[Plugin], disable: Iterable[str]) -> list[RuleStatus]:
    """Say how every rule stands, weakest first."""
    rules = [rule for plugin in plugins for rule in plugin.rules.values()]
    disabled = {_named(name, rules) for name in disable}
    family, scope = families(plugins), scopes(plugins)
    everybody = frozenset().union(*scope.values())
    orderers = [rule for rule in rules if rule not in disabled and rule.answers_hook(hookspecs.initiative)]

    settled: dict[tuple[str, str], Rule] = {}
    standings = []
    for rule in reversed(rules):
        if rule in disabled:
            standings.append(RuleStatus(rule, frozenset(), "disabled"))
            continue
        if orderers and (rule.ordering or rule in orderers):
            mine, owner = rule.plugin.name, orderers[-1].plugin.name
            if not _akin(mine, owner, family):
                standings.append(RuleStatus(rule, frozenset(), "suspended", orderers[-1]))
                continue
            if rule in orderers and mine != owner:
                standings.append(RuleStatus(rule, frozenset(), "replaced", orderers[-1], "initiative"))
                continue
        systems = everybody if rule.any_system else scope[rule.plugin.name]
        lost = [
            (topic, system)
            for topic in rule.topics
            for system in sorted(systems)
            if (topic, system) in settled
        ]
        systems -= {system for _, system in lost}
        settled |= {(topic, system): rule for topic in rule.topics for system in systems}
        state = "replaced" if lost and not systems else "active"
        standings.append(RuleStatus(rule, systems, state, *((settled[lost[0]], lost[0][0]) if lost else ())))

    for rule in rules:
        replaced = rule.topics and all(
            (topic, system) in settled for topic in rule.topics for system in scope[rule.plugin.name]
        )
        if rule in disabled and rule.essential and not replaced:
            raise AffrayError(
                message(
                    "disable: no fight can do without {rule}, unless another rule replaces it.",
                    rule=rule.name,
                )
            )
    return standings[::-1]


def _akin(one: str, other: str, family: Mapping[str, frozenset[str]]) -> bool:
    """Tell whether two plugins belong to one game."""
    return bool(family[one] & family[other])


def _named(name: str, rules: Sequence[Rule]) -> Rule:
    for rule in rules:
        if fold(rule.name) == fold(name):
            return rule
    raise AffrayError(
        message('disable: there is no rule "{name}".', name=name)
        + suggest(name, [rule.name for rule in rules])
    )
