"""Reading encounter files."""

import io
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from affray.engine.encounter import Encounter, checked
from affray.engine.plugin import Plugin
from affray.engine.precedence import HOW_TO_INSTALL
from affray.errors import AffrayError
from affray.spelling import match
from affray.table.discovery import files_to_load, installed

MAX_FILE = 5_000_000


def read_text(path: str | os.PathLike[str], limit: int = MAX_FILE) -> str:
    """Read a UTF-8 file."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise AffrayError(f"{path}: {error.strerror}.") from None
    return decoded(data, str(path), limit)


def decoded(data: bytes, source: str, limit: int = MAX_FILE) -> str:
    """Turn UTF-8 into text, with plain line ends."""
    if len(data) > limit:
        raise AffrayError(f"{source}: the limit is {limit:,} bytes.")
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AffrayError(f"{source}: line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def read_tables(text: str, source: str) -> dict[str, Any]:
    """Read TOML."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise AffrayError(f"{source}: this is not valid TOML: {error}.") from None


def encounter_of(tables: dict[str, Any], source: str) -> Encounter:
    """Check an encounter's own keys. Its sheets are checked when a fight opens."""
    encounter = checked(Encounter, tables, source)
    encounter._source = source
    return encounter


def load(path: str | os.PathLike[str]) -> Encounter:
    """Read an encounter file."""
    return encounter_of(read_tables(read_text(path), str(path)), str(path))


def with_loaded(encounter: Encounter) -> Encounter:
    """Put the modules that the user has loaded by name last in an encounter's `rules`. A game must be listed."""
    if not files_to_load():
        return encounter
    plugins = installed()
    names = [name for name in plugins.loaded if name not in encounter.rules and not plugins[name].sheet]
    return encounter.model_copy(update={"rules": (*encounter.rules, *names)})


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
        cause = " ".join(faults.values()) or (
            "No plugin has a demonstration." if plugins else "No game is installed."
        )
        raise AffrayError(f"{cause} {HOW_TO_INSTALL}")
    if name:
        return found[match(name, found, "demonstration of")][0]
    every = [demo for each in found.values() for demo in each]
    return max(every, key=lambda demo: sum(plugins[each].sheet is not None for each in demo.rules))
