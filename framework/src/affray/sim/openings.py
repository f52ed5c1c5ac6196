"""The state from which a study begins: an encounter before its first die, or a fight as it stands."""

from collections.abc import Mapping

from affray.engine.combat.rounds import open_fight
from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.model.state import State
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import in_order
from affray.engine.runner import blaming
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold, suggest
from affray.table.fight import Fight
from affray.table.files.plugins import installed
from affray.table.history.snapshot import dump_scene, dump_state, load_scene, load_state
from affray.table.history.stored import Snapshot

Source = Encounter | Fight
Plugins = Mapping[str, Plugin] | None


def plugins_of(source: Source, plugins: Plugins) -> Mapping[str, Plugin]:
    """Return the plugins that a source's rules are to be looked up in."""
    if plugins is not None:
        return plugins
    return source.plugins if isinstance(source, Fight) else installed()


def opening(
    source: Source, plugins: Mapping[str, Plugin], counts: Mapping[str, int] | None = None
) -> Snapshot:
    """Return the state that a study begins from, as a snapshot that can be sent to another process."""
    if isinstance(source, Fight):
        return source.as_loaded()
    state = State(Scene.from_encounter(source, plugins, counts), 0)
    state.scene.require_opponents()
    open_fight(state)
    with blaming(state.scene.rulebook):
        return dump_scene(state.scene) | dump_state(state)


def state_of(snapshot: Snapshot, plugins: Mapping[str, Plugin]) -> State:
    """Load a snapshot as a state that can be played."""
    state, _, gone = load_state(snapshot, load_scene(snapshot, plugins))
    if gone:
        raise AffrayError(
            message(
                'The fight waits on {step}, which its plugin no longer has. Do "again" first.', step=gone[0]
            )
        )
    return state


def with_and_without(
    source: Source, name: str, plugins: Mapping[str, Plugin]
) -> tuple[str, Snapshot, Snapshot]:
    """Return a rule's or a plugin's proper name, and the beginnings with it and without it."""
    encounter = (
        source if isinstance(source, Encounter) else Encounter(**opening(source, plugins)["encounter"])
    )
    listed = in_order(encounter.rules, plugins)
    rules = [rule for plugin in listed for rule in plugin.rules]
    if rule := next((rule for rule in rules if fold(rule) == fold(name)), None):
        others = tuple(each for each in encounter.disable if fold(each) != fold(rule))
        return rule, *(_disabling(source, disable, plugins) for disable in (others, (*others, rule)))  # type: ignore[return-value]
    plugin = next((plugin for plugin in plugins if fold(plugin) == fold(name)), None)
    if plugin is None:
        raise AffrayError(
            message('There is no rule or plugin "{name}".', name=name) + suggest(name, [*rules, *plugins])
        )
    if not isinstance(source, Encounter):
        raise AffrayError(
            message("A fight that has begun keeps its plugins. Compare one rule, or give the encounter file.")
        )
    if plugin not in (each.name for each in listed):
        return (
            plugin,
            opening(source.model_copy(update={"rules": (*source.rules, plugin)}), plugins),
            opening(source, plugins),
        )
    return plugin, opening(source, plugins), opening(_dropping(source, plugins[plugin], listed), plugins)


def _disabling(source: Source, disable: tuple[str, ...], plugins: Mapping[str, Plugin]) -> Snapshot:
    if isinstance(source, Encounter):
        return opening(source.model_copy(update={"disable": disable}), plugins)
    snapshot = opening(source, plugins)
    return snapshot | {"encounter": snapshot["encounter"] | {"disable": list(disable)}}


def _dropping(encounter: Encounter, plugin: Plugin, listed: list[Plugin]) -> Encounter:
    """Take a plugin out of an encounter, with its options and its part of each sheet."""
    for other in listed:
        if plugin.name in other.requires:
            raise AffrayError(
                message(
                    "The fight cannot do without {plugin}: {other} requires it.",
                    plugin=plugin.name,
                    other=other.name,
                )
            )

    def cleared(table: Mapping[str, object]) -> dict[str, object]:
        return {key: value for key, value in table.items() if fold(key) != fold(plugin.name)}

    return encounter.model_copy(
        update={
            "rules": tuple(other.name for other in listed if other is not plugin),
            "disable": tuple(name for name in encounter.disable if fold(name) not in map(fold, plugin.rules)),
            "options": cleared(encounter.options),
            "combatant": tuple(map(cleared, encounter.combatant)),
        }
    )
