"""Find the installed plugins, and read encounter files."""

import io
import os
import tomllib
from collections.abc import Iterator, Mapping
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from affray.engine.encounter import Encounter, checked
from affray.engine.plugin import Plugin
from affray.engine.precedence import HOW_TO_INSTALL
from affray.errors import AffrayError, PluginError
from affray.spelling import match

MAX_FILE = 5_000_000


class Installed(Mapping[str, Plugin]):
    """The plugins of the entry-point group `affray`. Each is imported only when it is wanted."""

    def __init__(self) -> None:
        self.points: dict[str, list[EntryPoint]] = {}
        for point in sorted(entry_points(group="affray"), key=lambda point: (point.name, point.value)):
            self.points.setdefault(point.name, []).append(point)

    def __getitem__(self, name: str) -> Plugin:
        point, *rivals = self.points[name]
        if rivals:
            packages = " and ".join(each.dist.name if each.dist else each.value for each in self.points[name])
            raise PluginError(f'The packages {packages} both claim the plugin name "{name}". Uninstall one.')
        try:
            plugin = point.load()
        except Exception as error:
            raise PluginError(f"The plugin {name} failed to load: {type(error).__name__}: {error}") from error
        if not isinstance(plugin, Plugin) or plugin.name != name:
            raise PluginError(f'The plugin {name} failed to load: {point.value} is not a Plugin("{name}").')
        return plugin

    def __reduce__(self) -> tuple[type, tuple[()]]:
        """In another process, stand for what is installed there."""
        return Installed, ()

    def __contains__(self, name: object) -> bool:
        return name in self.points

    def __iter__(self) -> Iterator[str]:
        return iter(self.points)

    def __len__(self) -> int:
        return len(self.points)

    def usable(self) -> tuple[dict[str, Plugin], dict[str, str]]:
        """Load them all. Return those that work, and what is wrong with the others."""
        plugins, faults = {}, {}
        for name in self:
            try:
                plugins[name] = self[name]
            except PluginError as error:
                faults[name] = str(error)
        return plugins, faults

    def version(self, name: str) -> str:
        """Return the version of the package that a plugin came in."""
        package = self.points[name][0].dist
        return package.version if package else ""


def installed() -> Installed:
    """Return the installed plugins by name."""
    return Installed()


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


def demo_encounter(name: str | None = None) -> Encounter:
    """Return one plugin's demonstration or, of those that can be played, the one with the most systems."""
    plugins, faults = installed().usable()
    demos = {name: load(plugin.demo) for name, plugin in plugins.items() if plugin.demo}
    if not demos:
        cause = " ".join(faults.values()) or (
            "No plugin has a demonstration." if plugins else "No game is installed."
        )
        raise AffrayError(f"{cause} {HOW_TO_INSTALL}")
    if name:
        return demos[match(name, demos, "demonstration of")]
    playable = [demo for demo in demos.values() if set(demo.rules) <= plugins.keys()] or list(demos.values())
    return max(
        playable,
        key=lambda demo: sum(plugins[each].sheet is not None for each in demo.rules if each in plugins),
    )
