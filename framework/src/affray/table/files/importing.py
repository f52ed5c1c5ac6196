"""Pasted stat blocks and spreadsheets, through whichever plugin can read them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.plugins.creature_sources import Creature, Unread
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError, PluginError, described
from affray.messages import joined, message, placed
from affray.spelling import match

MANY = 3
"""So many creatures with one doubt or one fault are told of together."""


class SharedDoubt(NamedTuple):
    """One doubt, and all the creatures that it is about."""

    text: str
    names: list[str]

    def __str__(self) -> str:
        return placed(_some(self.names), self.text)


def _some(names: list[str]) -> str:
    if len(names) <= MANY + 1:
        return joined(names)
    return message("{names:, } and {number:,} more", names=names[:MANY], number=len(names) - MANY)


def _shared(creatures: list[Creature]) -> list[SharedDoubt]:
    """Return each doubt of some creatures once."""
    names: dict[str, list[str]] = {}
    for creature in creatures:
        for doubt in creature.doubts:
            names.setdefault(doubt, []).append(creature.name)
    return [SharedDoubt(*each) for each in names.items()]


class Imported(NamedTuple):
    """What was read from a text, and what was not."""

    system: str
    creatures: list[Creature]
    unread: list[Unread]
    doubts: tuple[SharedDoubt, ...] = ()
    """Those about most of the text, which are not among each creature's own."""

    def all_doubts(self) -> list[SharedDoubt]:
        """Return each doubt once, with those about most of the text last."""
        return [*_shared(self.creatures), *self.doubts]

    def tables(self, side: str, *, bestiary: bool = False) -> list[Table]:
        """Return the creatures as `[[combatant]]` tables. With `bestiary`, they take what it offers."""
        return [_table(creature, self.system, side, bestiary=bestiary) for creature in self.creatures]


def _table(creature: Creature, system: str, side: str, *, bestiary: bool = False) -> Table:
    count = {"count": creature.count} if creature.count != 1 else {}
    offered = creature.offer.keys if bestiary and creature.offer else {}
    return {"name": creature.name, "side": side, **count, "system": system, **offered, **creature.keys}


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
    return _said_once(best)


def _said_once(found: Imported) -> Imported:
    """Take from the creatures the doubts that most of them have, and make one of a fault that is the whole text's."""
    least = max(MANY, len(found.creatures) // 2 + 1)
    doubts = tuple(each for each in _shared(found.creatures) if len(each.names) >= least)
    texts = {each.text for each in doubts}
    creatures = [
        replace(each, doubts=tuple(doubt for doubt in each.doubts if doubt not in texts)) if texts else each
        for each in found.creatures
    ]
    unread = found.unread
    if not creatures and len(unread) > MANY and len({each.reason for each in unread}) == 1:
        unread = [unread[0]._replace(text=_some([each.text for each in unread]))]
    return Imported(found.system, creatures, unread, doubts)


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
            if not each.checked:
                scene.check(_table(each, plugin.name, "them"))
            imported.creatures.append(each)
        except AffrayError as error:
            imported.unread.append(Unread(each.line, each.name, str(error)))
    return imported
