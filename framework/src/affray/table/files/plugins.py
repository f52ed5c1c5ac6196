"""Which plugins there are: installed packages, and the user's own files. No encounter or export can add one."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from affray.engine.plugins.declaration_checks import unqueued_call
from affray.engine.plugins.plugin import API, Plugin
from affray.errors import AffrayError, PluginError, described
from affray.folders import own_folder
from affray.messages import message
from affray.spelling import did_you_mean
from affray.table.files.text import read_text

LOAD = "AFFRAY_LOAD"


def rules_folder() -> Path:
    """Return the folder whose Python files are the user's own plugins."""
    return own_folder("config") / "rules"


def files_to_load() -> list[Path]:
    """Return the files that `--load` or `AFFRAY_LOAD` names."""
    return [Path(path) for path in os.environ.get(LOAD, "").split(os.pathsep) if path]


class Installed(Mapping[str, Plugin]):
    """The plugins by name. Each is imported only when it is wanted, so a broken one stops no other."""

    def __init__(self, files: Iterable[Path] = ()) -> None:
        self._files = [path.resolve() for path in files]
        self.sources: dict[str, list[EntryPoint | Path]] = {}
        for point in sorted(entry_points(group="affray"), key=lambda point: (point.name, point.value)):
            self.sources.setdefault(point.name, []).append(point)
        self.loaded = {_plugin_in(path, path.name).name: path for path in self._files}
        """The files that the user has asked for by name, each under its plugin's name."""
        folder = {path.stem: path.resolve() for path in sorted(rules_folder().glob("*.py"))}
        for name, path in (folder | self.loaded).items():
            self.sources.setdefault(name, []).append(path)

    def __getitem__(self, name: str) -> Plugin:
        source, *rivals = self.sources[name]
        if rivals:
            claimants = map(_origin, self.sources[name])
            raise PluginError(
                message(
                    '{claimants} both claim the plugin name "{name}". Remove one.',
                    claimants=claimants,
                    name=name,
                )
            )
        plugin = _plugin_in(source, name)
        if plugin.name != name:
            raise PluginError(
                message(
                    'The plugin {name} failed to load: {origin} calls itself "{plugin}".',
                    name=name,
                    origin=_origin(source),
                    plugin=plugin.name,
                )
            )
        return plugin

    def __reduce__(self) -> tuple[type, tuple[list[Path]]]:
        """In another process, stand for what is installed there."""
        return Installed, (self._files,)

    def __contains__(self, name: object) -> bool:
        return name in self.sources

    def __iter__(self) -> Iterator[str]:
        return iter(self.sources)

    def __len__(self) -> int:
        return len(self.sources)

    def usable(self) -> tuple[dict[str, Plugin], dict[str, str]]:
        """Load them all. Return those that work, and what is wrong with the others."""
        plugins, faults = {}, {}
        for name in self:
            try:
                plugins[name] = self[name]
            except PluginError as error:
                faults[name] = str(error)
        while lacking := {
            name: need for name in plugins for need in plugins[name].requires if need not in plugins
        }:
            for name, need in lacking.items():
                faults[name] = message(
                    "The plugin {name} requires {need}, which is broken."
                    if need in self
                    else "The plugin {name} requires {need}, which is not installed.",
                    name=name,
                    need=need,
                )
                del plugins[name]
        return plugins, faults

    def version(self, name: str) -> str:
        """Return the version of the package that a plugin came in."""
        source = self.sources[name][0]
        return (
            message("your file") if isinstance(source, Path) else source.dist.version if source.dist else ""
        )


def installed(*files: str | os.PathLike[str]) -> Installed:
    """Return the installed plugins by name, with the user's own and those in some more files."""
    return Installed([*files_to_load(), *map(Path, files)])


def _origin(source: EntryPoint | Path) -> str:
    return str(source) if isinstance(source, Path) else source.dist.name if source.dist else source.value


def _plugin_in(source: EntryPoint | Path, name: str) -> Plugin:
    if isinstance(source, Path) and not (source.is_file() and source.suffix == ".py"):
        raise AffrayError(message("{source} is not a Python file.", source=source))
    try:
        found = _run(source) if isinstance(source, Path) else [source.load()]
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == str(source)]
        place = " " + message("(line {number})", number=lines[-1]) if lines else ""
        cause = str(error) if isinstance(error, AffrayError) else described(error)
        if isinstance(error, AttributeError) and error.name and isinstance(error.obj, ModuleType):
            cause += "." + did_you_mean(error.name, dir(error.obj))
        raise PluginError(
            message("The plugin {name} failed to load: {error}", name=name, error=cause) + place
        ) from error
    if len(found) != 1 or not isinstance(plugin := found[0], Plugin):
        raise PluginError(
            message(
                "The plugin {name} failed to load: {origin} must declare one Plugin.",
                name=name,
                origin=_origin(source),
            )
        )
    if plugin.api != API:
        raise PluginError(
            message(
                "The plugin {name} was written for version {api} of affray's API, and this is version {ours}.",
                name=name,
                api=plugin.api,
                ours=API,
            )
        )
    return plugin


def _run(path: Path) -> list[Plugin]:
    """Import a file once, and return the plugins that it declares itself."""
    name = f"affray_file_{sha256(os.fsencode(path)).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        assert spec is not None
        sys.modules[name] = module = module_from_spec(spec)
        try:
            # From the source each time: cached bytecode could miss an edit made within the same second.
            exec(compile(source := read_text(path), path, "exec"), vars(module))
            if fault := unqueued_call(module, source):
                raise PluginError(fault)
        except BaseException:
            del sys.modules[name]
            raise
    declared = vars(sys.modules[name]).values()
    return list(dict.fromkeys(each for each in declared if isinstance(each, Plugin) and each.module == name))
