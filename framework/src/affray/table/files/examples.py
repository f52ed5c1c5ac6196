"""The encounters that come with affray and with its plugins."""

from collections.abc import Mapping
from pathlib import Path

from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.table.files.encounters import spelt_out
from affray.table.files.text import read_tables, read_text


def _folder() -> Path:
    """Return a clone's own folder, or else the copy that a wheel puts beside the package."""
    source = Path(__file__).parents[3]
    return source.parents[1] / "examples" if source.match("framework/src") else source / "affray_examples"


def located(path: Path) -> Path:
    """Return the installed copy of a file such as `examples/skirmish.toml`, unless the path is there as it stands."""
    installed = _folder().joinpath(*path.parts[1:])
    return (
        installed if path.parts[:1] == ("examples",) and not path.exists() and installed.is_file() else path
    )


def examples(plugins: Mapping[str, Plugin]) -> dict[str, Table]:
    """Return, by name, those whose plugins are installed. Each is what its file holds, with every sheet in it."""
    demos = (path for plugin in plugins.values() for path in plugin.demos)
    paths = [*sorted(_folder().rglob("*.toml"), key=lambda path: (len(path.parts), path)), *demos]
    files = {path: spelt_out(read_tables(read_text(path), str(path)), str(path)) for path in paths}
    found: dict[str, Table] = {}
    for path, keys in files.items():
        if "rules" not in keys or not set(keys["rules"]) <= plugins.keys():
            continue
        # A file with no rules is the party of the encounters beside it.
        parties = (
            each for other, each in files.items() if other.parent == path.parent and "rules" not in each
        )
        party = {table["name"]: table for each in parties for table in each["combatant"]}
        tables = [party.get(table["name"], {}) | table for table in keys["combatant"]]
        found.setdefault(keys.get("name", path.stem), keys | {"combatant": tables})
    return found
