"""Pasted stat blocks and spreadsheets, through whichever plugin can read them."""

from collections.abc import Mapping
from typing import NamedTuple

from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.plugins.creature_sources import Creature, Unread
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError, PluginError, described
from affray.messages import message
from affray.spelling import match


class Imported(NamedTuple):
    """What was read from a text, and what was not."""

    system: str
    creatures: list[Creature]
    unread: list[Unread]

    def tables(self, side: str) -> list[Table]:
        """Return the creatures as `[[combatant]]` tables."""
        return [_table(creature, self.system, side) for creature in self.creatures]


def _table(creature: Creature, system: str, side: str) -> Table:
    count = {"count": creature.count} if creature.count != 1 else {}
    return {"name": creature.name, "side": side, **count, "system": system, **creature.keys}


def import_text(text: str, source: str, plugins: Mapping[str, Plugin], system: str | None = None) -> Imported:
    """Give a text to each reader, and keep what the one that makes most of it has found."""
    able = {name: plugin for name, plugin in plugins.items() if plugin.readers}
    if not able:
        raise AffrayError(message("No installed plugin reads stat blocks."))
    if system:
        able = {(name := match(system, able, message("reader"))): able[name]}
    best = max(
        (_read(plugin, text, plugins) for plugin in able.values()),
        key=lambda found: (len(found.creatures), len(found.unread)),
    )
    if not (best.creatures or best.unread):
        raise AffrayError(
            message(
                "{source}: there is nothing here that looks like a stat block of {able:or}.",
                source=source,
                able=able,
            )
        )
    return best


def _read(plugin: Plugin, text: str, plugins: Mapping[str, Plugin]) -> Imported:
    try:
        found = [each for reader in plugin.readers for each in reader(text)]
    except AffrayError:
        raise
    except Exception as error:
        raise PluginError(
            message("The plugin {plugin} failed to read: {error}", plugin=plugin.name, error=described(error))
        ) from error
    imported, scene = Imported(plugin.name, [], []), Scene(Encounter(rules=(plugin.name,)), plugins)
    for each in found:
        if isinstance(each, Unread):
            imported.unread.append(each)
            continue
        # Whatever is printed must load.
        try:
            scene.check(_table(each, plugin.name, "them"))
            imported.creatures.append(each)
        except AffrayError as error:
            imported.unread.append(Unread(0, each.name, str(error)))
    return imported
