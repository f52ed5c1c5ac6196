"""The check that every plugin runs, in one line, on encounters of its own."""

import inspect
import os
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

from affray import hookspecs
from affray.engine.combat.rounds import open_fight
from affray.engine.combat.turns import ANYWAY
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.model.agenda import Entry
from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.model.state import State
from affray.engine.plugins.declaration_checks import unqueued_call
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import in_order
from affray.engine.plugins.rulebook import functions_of
from affray.engine.runner import play
from affray.errors import AffrayError, PluginError
from affray.sim.measuring import reads_defence
from affray.sim.openings import opening, state_of
from affray.sim.plain import play_until_first_die, played_out
from affray.sim.tracing.faults import ImpureError, UntraceableError
from affray.store import Store
from affray.table.commands.menu import choices_of
from affray.table.commands.switches import CONTROL
from affray.table.dice_source import DiceSource
from affray.table.fight import Fight
from affray.table.files.encounters import load
from affray.testing.fairness import check_fairness
from affray.testing.tiny import with_installed

FEWEST_FOR_FAIRNESS = 4

_NEEDED = {
    "tactic": "its combatants do nothing unless they are given orders",
    "damage": "nothing can hurt its combatants",
    "recovery": "nothing can heal its combatants",
}
_NEEDED_BESIDE_OTHERS = {
    "profile": "other games cannot attack its combatants",
    "movement": "other games' rules cannot move its combatants",
}


def check_conformance(
    encounter: Encounter | str | os.PathLike[str], *, plugins: Iterable[Plugin] = (), fights: int = 6
) -> None:
    """Raise `AssertionError` unless an encounter's rules meet what the host requires of them.

    Steps are queued, and pure; random fights end; one seed gives one fight; stopping for each die changes nothing;
    undo restores the state exactly; a stored fight reopens equal; and, where numba is installed, plain and
    traced fights are equal seed for seed. With `fights` of 4 or more, 200 times as many are simulated, to see that a
    side is even with its twin and that the order of the sides does not matter. `plugins` need not be installed.
    """
    encounter = encounter if isinstance(encounter, Encounter) else load(encounter)
    available = with_installed(plugins)
    _calls_are_queued(encounter, available)
    _hooks_are_answered(encounter, available)
    for seed in range(fights):
        _steps_are_pure(encounter, available, seed)
        _one_seed_gives_one_fight(encounter, available, seed)
        _undo_restores(encounter, available, seed)
    _pausing_changes_nothing(encounter, available)
    _traced_equals_plain(encounter, available, 8 * fights)
    _stored_reopens_equal(encounter, available)
    if fights >= FEWEST_FOR_FAIRNESS:
        check_fairness(encounter, available, 200 * fights)


def _hooks_are_answered(encounter: Encounter, plugins: Mapping[str, Plugin]) -> None:
    scene = Scene.from_encounter(encounter, plugins)
    for system in sorted({who.system for who in scene.combatants}):
        needed = _NEEDED | (_NEEDED_BESIDE_OTHERS if plugins[system].soldier else {})
        for name, without_it in needed.items():
            assert (getattr(hookspecs, name), system) in scene.rulebook.answered, (
                f"No active rule of {system} answers hooks.{name}, so {without_it}."
            )
        if soldier := plugins[system].soldier:
            reads = reads_defence(system, soldier, plugins)
            assert reads == soldier.rolls_to_hit, (
                f"A foreign target's defence counts {'twice' if reads else 'for nothing'} against {system}. "
                f"Give its Soldier rolls_to_hit={reads}."
            )


def _calls_are_queued(encounter: Encounter, plugins: Mapping[str, Plugin]) -> None:
    for plugin in in_order(encounter.rules, plugins):
        for module in {sys.modules.get(plugin.module), *map(inspect.getmodule, functions_of(plugin))}:
            if module and (slip := _unqueued_call(module)):
                raise AssertionError(slip)


@cache
def _unqueued_call(module: ModuleType) -> str:
    try:
        return unqueued_call(module, inspect.getsource(module))
    except (OSError, TypeError):
        return ""


def _traced_equals_plain(encounter: Encounter, plugins: Mapping[str, Plugin], fights: int) -> None:
    first = state_of(opening(encounter, plugins), plugins)
    play_until_first_die(first)
    narrated, silent = Fight.start(encounter, seed=0, plugins=plugins, play=True), played_out(first, 0)
    assert narrated.history.snapshot()["draws"] == silent.generator.draws, (
        "A simulated fight differs from one told."
    )
    from affray.sim.tracing.runner import TracedRunner

    try:
        runner = TracedRunner(first, first.scene.sides[0])
        for seed in range(fights):
            runner.check(seed)
    except (ImpureError, UntraceableError) as fault:
        raise AssertionError(f"Traced and plain fights cannot be held equal: {fault}.") from fault


class _PurityChecker(InteractiveContext):
    """Runs each step twice and undoes it, to compare the two runs, before running it for real."""

    def run(self, entry: Entry) -> None:
        outside = random.getstate()
        if self._dry_run(entry) != self._dry_run(entry) or random.getstate() != outside:
            raise PluginError(f"{ImpureError(entry.call.step.key)}.")
        super().run(entry)

    def _dry_run(self, entry: Entry) -> object:
        told = len(self.events)
        with self.supposing(entry.actor):
            self.target = entry.target
            entry.call.step.function(self, *entry.call.args)
            written = [(holder, track, self.get(holder, track)) for holder, track, _ in self._journal]
            return written, self.events[told:], list(self.untold), list(self._next), list(self.state.agenda)


def _steps_are_pure(encounter: Encounter, plugins: Mapping[str, Plugin], seed: int) -> None:
    state = State(Scene.from_encounter(encounter, plugins), seed)
    ctx = _PurityChecker(state, DiceSource())
    ctx.unattended = True
    open_fight(state)
    try:
        play(ctx, "end")
    except PluginError as error:
        raise AssertionError(f"With seed {seed}: {error}") from error


def _one_seed_gives_one_fight(encounter: Encounter, plugins: Mapping[str, Plugin], seed: int) -> None:
    whole = Fight.start(encounter, seed=seed, plugins=plugins, play=True)
    assert whole.status()["over"], f"The fight with seed {seed} does not end."
    by_rounds = _run_by_tactics(encounter, plugins, seed)
    while not by_rounds.status()["over"]:
        by_rounds.do("next round")
    assert _story(whole) == _story(by_rounds), f"Seed {seed} gives two different fights."


def _run_by_tactics(encounter: Encounter, plugins: Mapping[str, Plugin], seed: int) -> Fight:
    tables = tuple(table | {"orders": "tactic", "rolls": "auto"} for table in encounter.combatant)
    return Fight.start(encounter.model_copy(update={"combatant": tables}), seed=seed, plugins=plugins)


def _story(fight: Fight) -> list[object]:
    """Return each event with its rolls. The narration will not do, since it sums up fewer of them under real dice."""
    events = (each for each in fight.log().events if each["kind"] != CONTROL.kind)
    return [(each["round"], each["when"], each["template"], each["values"], each["rolls"]) for each in events]


def _pausing_changes_nothing(encounter: Encounter, plugins: Mapping[str, Plugin]) -> None:
    encounter = encounter.model_copy(update={"max_rounds": min(encounter.max_rounds, 3)})
    paused = _run_by_tactics(encounter, plugins, 0)
    paused.do("rolls all real")
    while not (status := paused.status())["over"]:
        paused.do("roll" if status["waiting_for"] else "next")
    whole = Fight.start(encounter, seed=0, plugins=plugins, play=True)
    assert _story(paused) == _story(whole), "Stopping for each die gives a different fight."


def _random_lines(fight: Fight, seed: int) -> Iterator[str]:
    """Yield lines that try every kind of action on anybody, as a careless game master might."""
    chance, scene = random.Random(seed), fight.load().scene
    for _ in range(30):
        who, target = chance.choice(scene.combatants), chance.choice(scene.combatants)
        actions = list(scene.rulebook.actions[who.system].values())
        order = f"{who.name} pass"
        if actions:
            action = chance.choice(actions)
            words = list(choices_of(action, who))
            named = [target.name] * (action.aim != "nobody" and chance.random() < 0.8)
            named += [target.side.name] * (action.several and chance.random() < 0.3)
            options = chance.sample(words, min(len(words), chance.randrange(3)))
            order = " ".join([who.name, action.name, *named, *options, *[ANYWAY] * (chance.random() < 0.4)])
        others = ["next round", "next round", f"hurt {target.name} 1d6", f"heal {target.name} 1d6"]
        yield chance.choice([order, order, f"now {order}", f"now {order}", *others])
    yield from ("auto", "wait 1 hour", "rest 1 week")


def _try(fight: Fight, line: str) -> None:
    try:
        fight.do(line)
    except PluginError as error:
        raise AssertionError(f'"{line}" failed. {error}') from error
    except AffrayError:
        pass


def _undo_restores(encounter: Encounter, plugins: Mapping[str, Plugin], seed: int) -> None:
    fight = Fight.start(encounter, seed=seed, plugins=plugins)
    states = [fight.history.snapshot()]
    for line in _random_lines(fight, seed):
        _try(fight, line)
        if fight.history.snapshot() is not states[-1]:
            states.append(fight.history.snapshot())
    str(fight.log())
    for verb, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            fight.do(verb)
            assert fight.history.snapshot() == state, f"{verb} does not restore the state, with seed {seed}."


def _stored_reopens_equal(encounter: Encounter, plugins: Mapping[str, Plugin]) -> None:
    in_memory = Fight.start(encounter, seed=0, plugins=plugins)
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "fights.db")) as store:
        store.keep(in_memory)
        for line in _random_lines(in_memory, 0):
            _try(in_memory, line)
            with suppress(AffrayError):
                store.fight(plugins=plugins).do(line)
        reopened = store.fight(plugins={})
        assert reopened.status() == in_memory.status(), "A stored fight reopens in another state."
        assert str(reopened.log()) == str(in_memory.log()), "A stored fight reopens with another history."
