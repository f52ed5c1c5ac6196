"""Reading encounter files."""

import os
from collections.abc import Collection, Mapping

from affray.engine.model.encounter import Encounter, Entrant, checked
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import HOW_TO_INSTALL
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import joined, message, placed
from affray.spelling import match
from affray.table.files.plugins import Installed, files_to_load, installed
from affray.table.files.text import read_tables, read_text


def encounter_of(tables: Table, source: str) -> Encounter:
    """Check an encounter's own keys. Its sheets are checked when a fight opens."""
    encounter = checked(Encounter, tables, source)
    encounter._source = source
    return encounter


def spelt_out(tables: Table, source: str) -> Table:
    """Return what a file holds with the host's own spelling of its keys, and a list wherever one may be.

    It need not be finished: it may lack its rules, or its sides.
    """
    try:
        keys = Encounter.spelt(tables)
        read = encounter_of({"rules": ["any"]} | keys, source)
        lists = {key: list(getattr(read, key)) for key in ("rules", "disable", "players") if key in keys}
        return keys | lists | {"combatant": [Entrant.spelt(table) for table in read.combatant]}
    except AffrayError:
        raise
    except ValueError as error:
        raise AffrayError(placed(source, str(error))) from None


def load(path: str | os.PathLike[str]) -> Encounter:
    """Read an encounter file."""
    return encounter_of(read_tables(read_text(path), str(path)), str(path))


def with_loaded(encounter: Encounter) -> Encounter:
    """Put the modules that the user has loaded by name last in an encounter's `rules`. A game must be listed."""
    names = yet_to_load(encounter.rules, installed()) if files_to_load() else []
    return encounter.model_copy(update={"rules": (*encounter.rules, *names)})


def yet_to_load(rules: Collection[str], plugins: Mapping[str, Plugin]) -> list[str]:
    """Return the modules that the user has loaded by name, and that some `rules` lack."""
    loaded = plugins.loaded if isinstance(plugins, Installed) else ()
    return [name for name in loaded if name not in rules and not plugins[name].sheet]


def demos(plugins: Mapping[str, Plugin]) -> dict[str, list[Encounter]]:
    """Return each plugin's demonstrations, as far as what they need is installed."""
    loaded = {name: [load(path) for path in plugin.demos] for name, plugin in plugins.items()}
    playable = {
        name: [each for each in found if set(each.rules) <= plugins.keys()] for name, found in loaded.items()
    }
    return {name: found for name, found in playable.items() if found}


def demo_encounter(name: str | None = None) -> Encounter:
    """Return one plugin's own demonstration, or else the one with the most systems."""
    plugins, faults = installed().usable()
    if not (found := demos(plugins)):
        cause = message("No plugin has a demonstration." if plugins else "No game is installed.")
        raise AffrayError(joined([*(faults.values() or [cause]), HOW_TO_INSTALL], " "))
    if name:
        return found[match(name, found, message("demonstration"))][0]
    every = [demo for each in found.values() for demo in each]
    return max(every, key=lambda demo: sum(plugins[each].sheet is not None for each in demo.rules))
