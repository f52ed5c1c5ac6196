"""The form of one sheet, and how the rules read it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from affray.engine.contexts.silent import SilentContext
from affray.engine.model.encounter import Encounter, Entrant
from affray.engine.model.scene import Scene
from affray.engine.model.state import State
from affray.engine.model.supplies import counted
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import joined, message, placed
from affray.spelling import fold
from affray.store import Store
from affray.table.history.snapshot import summary_of
from affray.web.preparing.fields import FormField, Path, fields_of, stray_fields

_HOST_KEYS = ("rank", "target", "orders", "rolls", "gender")
_OF_ONE_FIGHT = ("position", "aloft")


class Reading(NamedTuple):
    """What the rules make of a sheet."""

    system: str = ""
    summary: str = ""
    lines: tuple[str, ...] = ()
    not_played: tuple[str, ...] = ()
    fault: str = ""


def reading_of(table: Table, scene: Scene) -> Reading:
    """Read a `[[combatant]]` table under a scene's rules."""
    try:
        entrant = scene.entrant({"side": "any"} | table)
        system, (sheets, *_) = scene.sheets_of(entrant)
    except AffrayError as error:
        return Reading(str(table.get("system", "")), fault=str(error))
    lines = tuple(line for sheet in sheets for line in sheet.stat_block() if line)
    left_out = scene.left_out(sheets, system, entrant.name, frozenset([system]))
    # What a module asks for first, such as the size of a unit, belongs beside the name.
    parts = [
        placed(hint.label, str(value))
        for part in sheets[1:]
        for key, hint in part.hints().items()
        if (value := getattr(part, key, None))
    ]
    if carried := [counted(each, each.count) for each in sheets[0].supplies()]:
        lines += (message("Carries: {items:, }", items=carried),)
    return Reading(system, joined(filter(None, [sheets[0].summary(), *parts]), "; "), lines, tuple(left_out))


def rules_for(table: Table, plugins: Mapping[str, Plugin]) -> list[str]:
    """Return the plugins that a sheet calls for: its game, and the modules that it has keys for."""
    keys = {fold(key) for key, value in table.items() if isinstance(value, dict)}
    own = [name for name in plugins if name == table.get("system")]
    return own + [name for name in plugins if fold(name) in keys and name not in own]


def read_alone(table: Table, plugins: Mapping[str, Plugin]) -> Reading:
    """Read a sheet that belongs to no encounter."""
    if not str(table.get("name", "")).strip():
        return Reading(fault=message("It needs a name."))
    try:
        rules = rules_for(table, plugins) or [str(table.get("system"))]
        scene = Scene(Encounter(rules=tuple(rules)), plugins)
        if (reading := reading_of(table, scene)).fault:
            return reading
        # Some figures, such as the defence that comes of gear, are known only to the rules of a fight.
        (who,) = scene.admit(scene.entrant({"side": "any"} | table), count=1)
        return reading._replace(summary=summary_of(SilentContext(State(scene, 0)), who))
    except AffrayError as error:
        return Reading(fault=str(error))


def sheet_fields(
    table: Table,
    system: str,
    plugins: Mapping[str, Plugin],
    path: Path = (),
    rules: Iterable[str] | None = None,
) -> list[FormField]:
    """Return a sheet's fields: its game's, then each module's part, then the host's. `rules` are its encounter's."""
    game = plugins.get(system)
    fields = fields_of(game.sheet, table, path) if game and game.sheet else []
    for name, plugin in plugins.items():
        key = next((key for key in table if fold(key) == fold(name)), name)
        wanted = key in table or (name in rules if rules is not None else True)
        if plugin.part and wanted and (not plugin.requires or system in plugin.requires):
            part = table.get(key, {})
            if isinstance(part, dict):
                own = fields_of(plugin.part, part, (*path, key), depth=1)
                own += stray_fields(part, (*path, key), own, ())
                fields.append(FormField((*path, key), name, "group", children=own, section=name))
    for each in fields_of(Entrant, table, path, only=_HOST_KEYS + _OF_ONE_FIGHT * (rules is not None)):
        each.section = message("In a fight")
        fields.append(each)
    return fields + stray_fields(table, path, fields, [*Entrant.model_fields, "from"])


def enrol(
    store: Store, table: Table, plugins: Mapping[str, Plugin], *, character: bool, replacing: str
) -> None:
    """Put a sheet on the roster. It takes the place only of the one that it is `replacing`."""
    if fault := (reading := read_alone(table, plugins)).fault:
        raise AffrayError(fault)
    name, roster = str(table["name"]), store.enrolled()
    if fold(name) != fold(replacing) and fold(name) in roster:
        raise AffrayError(message('There is somebody called "{entrant}" already.', entrant=name))
    store.enrol([(table | {"system": reading.system}, character)], replace=True)
    if fold(name) != fold(replacing) and fold(replacing) in roster:
        store.strike_off(replacing)
