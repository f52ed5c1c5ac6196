"""The values of tracks and the arguments of steps, to JSON and back."""

import json
from enum import Enum
from typing import Any, NotRequired, TypeAlias, TypedDict, TypeVar

from affray.engine.model.agenda import Call, Entry
from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.engine.model.scene import Scene
from affray.engine.model.supplies import LEFT, USED, supply_track
from affray.engine.model.tracks import INVENTED, Track, invented
from affray.engine.plugins.host import HOST
from affray.errors import PluginError
from affray.messages import Message, message

Json: TypeAlias = "str | int | float | list[Json] | None"
"""A value as it is stored."""


T = TypeVar("T")


class StoredEntry(TypedDict):
    """A waiting step as it is stored. The fields are those of `Entry`."""

    call: list[Json]
    actor: int
    target: int
    time: int
    kept: list[list[Any]]
    secret: NotRequired[bool]
    untimed: NotRequired[bool]


class GoneError(LookupError):
    """A stored name that the plugins, as now installed, do not declare."""


class Codec:
    """Knows the names that one fight's plugins declare. Anything but plain data is `[tag, ...]`."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        plugins = [HOST, *scene.rulebook.plugins.values()]
        self.tracks = {key: track for plugin in plugins for key, track in plugin.tracks.items()}
        self.steps = {key: step for plugin in plugins for key, step in plugin.steps.items()}
        self.classes = {key: cls for plugin in plugins for key, cls in plugin.values.items()}
        self.names = {cls: key for key, cls in self.classes.items()}

    def dump(self, value: Any) -> Any:
        """Turn a value into JSON's types."""
        kind = type(value)
        if value is None or kind in (int, bool, str, float, Message):
            return value
        if kind in self.names:
            parts = [value.value] if isinstance(value, Enum) else value
            return [self.names[kind], *map(self.dump, parts)]
        if kind is tuple:
            return ["tuple", *map(self.dump, value)]
        if kind is frozenset:
            return ["set", *sorted(map(self.dump, value), key=json.dumps)]
        if isinstance(value, Holder):
            return ["nobody"] if value is NOBODY else ["holder", value.id]
        if kind is Call:
            return ["call", value.step.key, *map(self.dump, value.args)]
        if kind is Track:
            return ["track", value.key]
        raise TypeError(
            f"a {kind.__name__} cannot be stored; use a tuple, or mark its class with Plugin.value"
        )

    def load(self, data: Any) -> Any:
        """Turn JSON back into a value."""
        if not isinstance(data, list):
            return data
        tag, *parts = data
        if tag == "nobody":
            return NOBODY
        if tag == "holder":
            return self.scene.holders[parts[0]]
        if tag == "track":
            return self.track(parts[0])
        if tag == "call":
            return Call(_known(self.steps, parts[0]), tuple(map(self.load, parts[1:])))
        values = map(self.load, parts)
        if tag in ("tuple", "set"):
            return tuple(values) if tag == "tuple" else frozenset(values)
        try:
            return _known(self.classes, tag)(*values)
        except (TypeError, ValueError):
            raise GoneError(tag) from None

    def track(self, key: str) -> Track[Any]:
        """Find a track by its stored name."""
        plugin, _, name = key.partition(".")
        if plugin in (LEFT, USED):
            return supply_track(plugin, name)
        track: Track[Any] = invented(name) if plugin == INVENTED else _known(self.tracks, key)
        return track

    def dump_entry(self, entry: Entry) -> StoredEntry:
        """Turn a waiting step into JSON's types."""
        try:
            call = self.dump(entry.call)
        except TypeError as error:
            raise PluginError(
                message("The step {key} has a bad argument: {error}.", key=entry.call.step.key, error=error)
            ) from error
        kept = [list(pair) for pair in entry.kept]
        stored = StoredEntry(
            call=call, actor=entry.actor.id, target=entry.target.id, time=entry.time, kept=kept
        )
        if entry.secret:
            stored["secret"] = True
        if entry.untimed:
            stored["untimed"] = True
        return stored

    def load_entry(self, data: StoredEntry) -> Entry:
        """Turn JSON back into a waiting step."""
        kept = tuple((key, value) for key, value in data["kept"])
        actor, target = self._who(data["actor"]), self._who(data["target"])
        return Entry(
            self.load(data["call"]), actor, target, data["time"], kept, "secret" in data, "untimed" in data
        )

    def _who(self, number: int) -> Combatant:
        who = self.scene.holders[number]
        return who if isinstance(who, Combatant) else NOBODY


def _known(table: dict[str, T], key: str) -> T:
    if key not in table:
        raise GoneError(key)
    return table[key]
