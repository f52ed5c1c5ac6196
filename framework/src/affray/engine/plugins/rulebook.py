"""The rules of one fight, behind a pluggy manager of its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import Any

import pluggy

from affray import hookspecs
from affray.engine.model.agenda import Clock, Moment
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import ALOFT, Track
from affray.engine.plugins.actions import Action
from affray.engine.plugins.answer_checks import watched
from affray.engine.plugins.declaration_checks import check_spelling
from affray.engine.plugins.hooks import PROJECT, Hook, asker
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import scopes, settle
from affray.engine.plugins.rule import Answer, Rule, ScheduledStep
from affray.engine.plugins.sheets import Model
from affray.errors import PluginError
from affray.messages import message
from affray.spelling import fold


class _OneFunction:
    """An object for pluggy to search, which shows only its function. The search costs time for each attribute."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._name = name
        setattr(self, name, function)

    def __dir__(self) -> list[str]:
        return [self._name]


class _Registration(_OneFunction):
    """One answer of one rule, as pluggy registers it."""

    def __init__(self, rule: Rule, answer: Answer, systems: frozenset[str]) -> None:
        super().__init__(answer.hook.name, watched(rule, answer))
        self.rule, self.answer, self.systems = rule, answer, systems

    def concerns(self, system: str, purpose: str) -> bool:
        """Tell whether it is asked about a system's combatants, for a purpose."""
        purposes = self.answer.purposes
        return (not system or system in self.systems) and (
            not purposes or fold(purpose) in map(fold, purposes)
        )


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: Any, name: str) -> Any:
        """Take the options from the registration, so that one function may answer for several rules."""
        answer: Answer = plugin.answer
        return {"wrapper": answer.wrapper, "tryfirst": answer.first, "trylast": answer.last}


class _Askers(dict[tuple[Hook[..., Any], str, str], Callable[..., Any]]):
    """By hook, system and purpose: a function that asks just the rules concerned."""

    def __init__(self, manager: _Manager) -> None:
        self.manager = manager

    def caller(self, hook: Hook[..., Any]) -> pluggy.HookCaller:
        if not hasattr(self.manager.hook, hook.name):
            self.manager.add_hookspecs(_OneFunction(hook.name, hook.spec))  # type: ignore[arg-type]
        caller: pluggy.HookCaller = getattr(self.manager.hook, hook.name)
        return caller

    def _registered(self, hook: Hook[..., Any]) -> list[Any]:
        return [impl.plugin for impl in self.caller(hook).get_hookimpls()]

    def answers(self, hook: Hook[..., Any], system: str, purpose: str) -> list[Answer]:
        """Return the answers that are asked, in pluggy's order."""
        return [each.answer for each in self._registered(hook) if each.concerns(system, purpose)]

    def __missing__(self, key: tuple[Hook[..., Any], str, str]) -> Callable[..., Any]:
        hook, system, purpose = key
        others = [each for each in self._registered(hook) if not each.concerns(system, purpose)]
        self[key] = asker(hook, self.manager.subset_hook_caller(hook.name, others))
        return self[key]


@lru_cache(maxsize=32)
def _askers(active: tuple[tuple[Any, ...], ...]) -> _Askers:
    """Register rules, each given with its systems and its answers. Nothing changes after, so equal fights share it."""
    askers = _Askers(_Manager(PROJECT))
    for rule, systems, *answers in active:
        for number, answer in enumerate(answers):
            askers.caller(answer.hook)
            try:
                askers.manager.register(_Registration(rule, answer, systems), f"{rule.name}#{number}")
            except pluggy.PluginValidationError as error:
                raise PluginError(
                    message("The rule {rule} does not fit its hook. {error}", rule=rule.name, error=error)
                ) from error
    return askers


class Rulebook:
    """The active rules of one fight. Installed is not active: there is no global manager."""

    def __init__(
        self, plugins: Sequence[Plugin], disable: Iterable[str], options: Mapping[str, Model]
    ) -> None:
        self.plugins = {plugin.name: plugin for plugin in plugins}
        self.systems = [plugin.name for plugin in plugins if plugin.sheet]
        self.scopes = scopes(plugins)
        self.options = options
        check_spelling([rule for plugin in plugins for rule in plugin.rules.values()], self.scopes)
        self.standings = settle(plugins, disable)
        self.active = {each.rule: each.systems for each in self.standings if each.state == "active"}
        orderers = [rule for rule in reversed(self.active) if rule.answers_hook(hookspecs.initiative)]
        self.orderer = next(iter(orderers), None)
        self._clocks = [*(rule.clock for rule in orderers), Clock()]
        self.set_the_clock(())
        gauges = (track for plugin in plugins for track in plugin.tracks.values())
        self.troops = next((track for track in gauges if track.troops and track.out_of), None)
        """The gauge of the members of a body of troops, if a plugin has one."""
        self.askers = _askers(tuple((rule, systems, *rule.answers) for rule, systems in self.active.items()))
        self.actions: dict[str, dict[str, Action]] = {system: {} for system in self.systems}
        self.answered: set[tuple[Hook[..., Any], str]] = set()
        self.opening: list[tuple[ScheduledStep, frozenset[str]]] = []
        self.every_round: list[tuple[ScheduledStep, frozenset[str]]] = []
        for rule, systems in self.active.items():
            self._register(rule, systems)
        self.opening.sort(key=lambda due_steps: due_steps[0].tick)
        self.fatal = [track for plugin in plugins for track in plugin.tracks.values() if track.fatal]
        disabling = [track for plugin in plugins for track in plugin.tracks.values() if track.disables]
        self.disabling = {
            system: [
                track
                for track in disabling
                if not (self.plugins[track.plugin].handles_disabling and system in self.scopes[track.plugin])
            ]
            for system in self.systems
        }
        """By system, the conditions for which the host takes its combatants' turns away."""
        self.lines = {verb: line for rule in self.active for verb, line in rule.lines.items()}
        self._conditions: dict[str, dict[str, Track[int]]] = {}

    def set_the_clock(self, combatants: Sequence[Combatant]) -> None:
        """Choose the clock for a fight between these combatants."""
        self.clock = next(each for each in self._clocks if not each.when or any(map(each.when, combatants)))

    def _register(self, rule: Rule, systems: frozenset[str]) -> None:
        self.answered |= {(answer.hook, system) for answer in rule.answers for system in systems}
        for scheduled in rule.scheduled_steps:
            due_steps = self.opening if scheduled.moment is Moment.OPENING else self.every_round
            due_steps.append((scheduled, systems))
        for action in rule.actions:
            for system in systems:
                self._offer(action, self.actions[system])

    @staticmethod
    def _offer(action: Action, offered: dict[str, Action]) -> None:
        for other in offered.values():
            if fold(other.name) == fold(action.name):
                raise PluginError(
                    message(
                        'The rules {one} and {other} both offer the action "{action}". Disable one, or give both '
                        "the same topic.",
                        one=other.rule,
                        other=action.rule,
                        action=action.name,
                    )
                )
        offered[action.name] = action

    def answerers(self, hook: Hook[..., Any]) -> list[tuple[Rule, Answer]]:
        """Return the answers to a hook in the order that they are asked, the outermost wrapper first."""
        registered: list[Any] = [each.plugin for each in self.askers.caller(hook).get_hookimpls()[::-1]]
        return [(each.rule, each.answer) for each in registered]

    def takers(self, plugin: Plugin) -> frozenset[str]:
        """Return the systems whose combatants any of a plugin's rules may apply to."""
        # A rule that only offers an action keeps no tracks on those who take it.
        for_all = any(
            rule.any_system and (rule.answers or rule.scheduled_steps) for rule in plugin.rules.values()
        )
        return frozenset(self.systems) if for_all else self.scopes[plugin.name]

    def tracks_of(self, system: str) -> list[Track[Any]]:
        """Return the tracks that rules may keep on a system's combatants, the strongest plugin's first."""
        plugins = [plugin for plugin in self.plugins.values() if system in self.takers(plugin)]
        return [track for plugin in plugins[::-1] for track in plugin.tracks.values()]

    def conditions_of(self, system: str) -> dict[str, Track[int]]:
        """Return, by folded name, the conditions that some rule reads on a system's combatants."""
        if system not in self._conditions:
            # Where two games use one name, as for "prone", the combatant's own game is meant.
            tracks = [ALOFT, *self.disabling[system], *self.tracks_of(system)[::-1]]
            tracks += [track for track in tracks if system in self.scopes.get(track.plugin, ())]
            self._conditions[system] = {fold(track.name): track for track in tracks if track.condition}
        return self._conditions[system]

    def blame(self, error: BaseException) -> tuple[str, str] | None:
        """Name the plugin whose code was the last to run before an error, and the place in it."""
        owners = {plugin.file: plugin.name for plugin in self.plugins.values()} | {
            function.__code__.co_filename: plugin.name
            for plugin in self.plugins.values()
            for function in functions_of(plugin)
            if hasattr(function, "__code__")
        }
        culprit, trace = None, error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in owners:
                file = PurePath(code.co_filename).name
                place = message(
                    "{file}, line {line}, in {function}",
                    file=file,
                    line=trace.tb_lineno,
                    function=code.co_name,
                )
                culprit = (owners[code.co_filename], place)
            trace = trace.tb_next
        return culprit


def functions_of(plugin: Plugin) -> Iterable[Callable[..., Any]]:
    """Yield every function that a plugin has declared."""
    yield from (step.function for step in plugin.steps.values())
    for rule in plugin.rules.values():
        yield from (answer.function for answer in rule.answers)
        for action in rule.actions:
            yield from (action.perform, *action.refusals)
