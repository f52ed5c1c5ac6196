"""An encounter as it is being built: who is in it, what is wrong with it, and how it begins."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from affray.engine.model.encounter import MAX_NAME, Encounter, Entrant
from affray.engine.model.scene import Scene
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import listed, message, translated
from affray.spelling import fold
from affray.store import Store
from affray.table.campaign.characters import with_roster
from affray.table.campaign.roster import RosterEntry
from affray.table.fight import Fight
from affray.table.files.encounters import encounter_of, spelt_out, with_loaded
from affray.table.files.text import decoded, read_tables
from affray.table.views.rules_report import ListedRule, rules_report
from affray.web.preparing.edits import without_blank_rows
from affray.web.preparing.fields import FormField, fields_of
from affray.web.preparing.sheets import Reading, reading_of, rules_for, sheet_fields

PARTY, FOES = message("party"), message("foes")
_GROUND = {
    "distance": message("Metres between the sides"),
    "width": message("Metres across the field"),
    "outdoors": message("Outdoors"),
    "stretches": message("Stretches of another width"),
    "max_rounds": message("Rounds until a draw"),
    "area_per_body": message("Square metres for each body in an area"),
}


class Row(NamedTuple):
    """One `[[combatant]]` table."""

    place: int
    table: Table
    reading: Reading
    fields: list[FormField] | None
    """None while its sheet is folded away."""


class Builder(NamedTuple):
    """All that the builder shows of a draft."""

    draft: Table
    sides: dict[str, list[Row]]
    players: list[str]
    name: str
    """The name that it gets if it is given none."""
    fault: str
    ground: list[FormField]
    rules: list[ListedRule]
    options: dict[str, list[FormField]]


def from_file(data: bytes, source: str) -> Table:
    """Read an encounter file, which may be unfinished, as a draft."""
    tables = read_tables(decoded(data, source), source)
    # Through JSON, as the page will hold it. A date becomes text, and so does "inf".
    return spelt_out(json.loads(json.dumps(tables, default=str), parse_constant=str), source)


def by_name(name: str, table: Table, plugins: Mapping[str, Plugin]) -> Table:
    """Return a table for `enlist` that only names one of the roster's or of a bestiary's, with the rules it needs."""
    return {
        "name": name,
        "from": table["name"],
        "system": table.get("system"),
        "rules": rules_for(table, plugins),
        # The roster may keep a band of six, and its row must say so.
        "count": table.get("count"),
    }


def enlist(draft: Table, tables: list[Table], side: str, plugins: Mapping[str, Plugin]) -> None:
    """Add combatants, and the rules that they need. With no `side`, they are the players' characters."""
    present, rules = draft.setdefault("combatant", []), draft.setdefault("rules", [])
    characters = not side
    if characters:
        side = next(iter(_players(draft)), translated(PARTY))
        draft.setdefault("players", [side])
    for table in tables:
        named = "rules" in table
        needed = [name for name in table.pop("rules", rules_for(table, plugins)) if name not in rules]
        # A further game goes first, so that the one which orders the round still does.
        games = [name for name in needed if plugins[name].sheet and rules]
        rules[:] = [*games, *rules, *(name for name in needed if name not in games)]
        table = {"name": table["name"], "side": side} | {
            key: each for key, each in table.items() if key != "side" and each is not None
        }
        same = next((each for each in present if _without_count(each) == _without_count(table)), None)
        if same and named and isinstance(same.get("count", 1), int):
            same |= {} if characters else {"count": same.get("count", 1) + table.get("count", 1)}
        else:
            # The party is the first side, which stands at 0 m.
            present.insert(
                sum(_side(each) == side for each in present) if characters else len(present), table
            )


def _without_count(table: Table) -> Table:
    return {key: value for key, value in table.items() if key != "count"}


def _side(table: Table) -> str:
    return str(table.get("side", ""))


def _players(draft: Table) -> list[str]:
    sides = [_side(table) for table in draft.get("combatant", ())]
    named = [side for side in draft.get("players", ()) if fold(side) in map(fold, sides)]
    return Encounter(rules=("any",), players=tuple(named)).players_among(sides)


def finished(draft: Table) -> Table:
    """Return a draft as a file should hold it: named, and without what is blank."""
    players = _players(draft)
    # The players see the name, so it tells of nobody who is hidden.
    seen = (each for each in draft.get("combatant", ()) if not each.get("hidden"))
    foes = (str(each.get("name", "?")) for each in seen if _side(each) not in players)
    name = translated(listed(list(dict.fromkeys(foes))[:3]) or message("A fight"))[:MAX_NAME]
    keys: Table = {"name": name} | without_blank_rows(draft) | {"players": players}
    return {key: value for key, value in keys.items() if value != []}


def _encounter(draft: Table) -> Encounter:
    if not draft.get("rules"):
        raise AffrayError(message("Add somebody, or choose the rules."))
    return with_loaded(encounter_of(finished(draft), ""))


def ready(store: Store, draft: Table, plugins: Mapping[str, Plugin], *, alone: bool = False) -> Encounter:
    """Return the encounter with the roster's characters as they now are or, `alone`, with no roster."""
    encounter = _encounter(draft) if alone else store.with_roster(_encounter(draft), plugins)
    if len(Scene.from_encounter(encounter, plugins).sides) < 2:
        raise AffrayError(message("A fight needs somebody in the party, and a foe."))
    return encounter


def start(store: Store, encounter: Encounter, *, orders: bool, real_dice: bool, rehearsal: bool) -> None:
    """Open a fight, as the current one. The players' side may give its own orders, and roll its own dice."""
    control = ({"orders": "person"} if orders else {}) | ({"rolls": "real"} if real_dice else {})
    sides = encounter.players_sides
    if control and not sides:
        raise AffrayError(
            message("Say which side is the players’, since they are to give orders or roll dice.")
        )
    tables = [
        control | Entrant.spelt(each) if encounter.is_players(each) else each for each in encounter.combatant
    ]
    store.keep(Fight.start(encounter.model_copy(update={"combatant": tuple(tables)})), rehearsal=rehearsal)


def builder_of(
    draft: Table, opened: list[int], roster: Mapping[str, RosterEntry], plugins: Mapping[str, Plugin]
) -> Builder:
    """Check a draft row by row. The sheets of the rows that are `opened` are given as fields."""
    scene, fault = None, ""
    try:
        scene = Scene(_encounter(draft), plugins)
    except AffrayError as error:
        fault = str(error)
    used = (
        list(scene.rulebook.plugins)
        if scene
        else [name for name in draft.get("rules", ()) if name in plugins]
    )
    sides: dict[str, list[Row]] = {}
    for place, table in enumerate(draft.get("combatant", ())):
        reading = _read_row(without_blank_rows(table), scene, roster, plugins)
        system = reading.system or next((name for name in used if plugins[name].sheet), "")
        fields = sheet_fields(table, system, plugins, ("combatant", place), used) if place in opened else None
        sides.setdefault(_side(table), []).append(Row(place, table, reading, fields))
    ground = fields_of(Encounter, draft, (), only=tuple(_GROUND))
    for place, each in enumerate(ground):
        each.label, each.section = _GROUND[str(each.path[0])], "" if place < 3 else None
    options = {
        name: fields_of(model, draft.get("options", {}).get(name, {}), ("options", name), depth=2)
        for name in used
        if (model := plugins[name].options)
    }
    rules = rules_report(scene.rulebook)["rules"] if scene else []
    return Builder(draft, sides, _players(draft), finished(draft)["name"], fault, ground, rules, options)


def _read_row(
    table: Table, scene: Scene | None, roster: Mapping[str, RosterEntry], plugins: Mapping[str, Plugin]
) -> Reading:
    if scene is None:
        return Reading(str(table.get("system", "")))
    try:
        alone = scene.encounter.model_copy(update={"combatant": (table,), "players": (_side(table),)})
        return reading_of(with_roster(alone, roster, tuple, plugins).combatant[0], scene)
    except AffrayError as error:
        return Reading(str(table.get("system", "")), fault=str(error))
