"""A campaign's roster: sheets that encounters and `add` can name."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count, product
from string import ascii_uppercase
from typing import NamedTuple

from affray.engine.model.encounter import Encounter, Entrant, side_of
from affray.engine.model.ready_made import named_singly
from affray.engine.model.scene import Scene, place_of
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Sheet, Table
from affray.errors import AffrayError
from affray.messages import message, placed
from affray.spelling import did_you_mean, fold, name_key
from affray.table.files.encounters import encounter_of

HOST_KEYS = frozenset(map(fold, Entrant.model_fields))
_MONSTERS_SIDES = ("monsters", "foes", "enemies", "monstres", "ennemis")
_OF_ONE_FIGHT = ("side", "hidden", "carried", "position", "aloft")


class RosterEntry(NamedTuple):
    """One on a roster. A character goes from fight to fight, and a monster is new each time."""

    name: str
    keys: Table
    character: bool


def _only_names(table: Table) -> bool:
    keys = {fold(Entrant.key_called(key) or key) for key in table}
    return "from" in keys or keys <= HOST_KEYS


def own_sheet(table: Table, known: RosterEntry, plugins: Iterable[Plugin]) -> bool:
    """Tell whether a table gives a whole sheet, and not just the name of one on the roster and some changes."""
    if _only_names(table):
        return False
    keys, system = Entrant.spelt(table), known.keys.get("system")
    sheet = _sheet_of(known, plugins)
    own, theirs = _sheet_keys(keys, sheet), _sheet_keys(known.keys, sheet)
    return keys.get("system", system) != system or sheet.stands_alone(own, theirs)


def _sheet_of(known: RosterEntry, plugins: Iterable[Plugin]) -> type[Sheet]:
    return next((each.sheet for each in plugins if each.name == known.keys.get("system")), None) or Sheet


def enrolments(
    tables: Table,
    source: str,
    plugins: Mapping[str, Plugin],
    roster: Mapping[str, RosterEntry],
    characters: bool | None = None,
) -> list[tuple[Table, bool]]:
    """Check a file's `[[combatant]]` tables, which need neither `rules` nor sides, and say which are characters.

    Unless `characters` says, a character is a single combatant on the players' side, or on none. A table that
    only names somebody on the `roster` is passed over.
    """
    tables = {Encounter.key_called(key) or key: value for key, value in tables.items()}
    encounter = encounter_of({"rules": list(plugins)} | tables, source)
    scenes: dict[tuple[str, ...], Scene] = {}
    if not encounter.combatant:
        raise AffrayError(message("{source}: there is no [[combatant]] in it.", source=source))
    named_only = [
        from_roster(table, roster, plugins.values())[1] and _only_names(table)
        for table in encounter.combatant
    ]
    if (
        not encounter.players
        and len(sides := {*map(side_of, compress(encounter.combatant, named_only))}) == 1
    ):
        encounter = encounter.model_copy(update={"players": tuple(sides)})
    found = []
    for given in encounter.combatant:
        table = from_roster(given, roster, plugins.values())[0] if "from" in Entrant.spelt(given) else given
        table = Entrant.spelt(table)
        known = roster.get(fold(str(table.get("name"))))
        if known and _only_names(table):
            continue
        if known and not own_sheet(table, known, plugins.values()):
            table = from_roster(table, roster, plugins.values())[0]
        # A sheet is held to a module's rules only if the file has chosen that module.
        named = set(map(fold, [*table, *encounter.options]))
        chosen = (name for name, plugin in plugins.items() if plugin.sheet or fold(name) in named)
        rules = encounter.rules if "rules" in tables else tuple(chosen)
        if rules not in scenes:
            scenes[rules] = Scene(encounter.model_copy(update={"rules": rules}), plugins)
        scene = scenes[rules]
        system = _system_that_takes(scene, {"side": "any"} | table, source)
        character = _is_character(encounter, table, known) if characters is None else characters
        found.append(({"side": "any"} | table | {"system": system}, character))
    return found


def _is_character(encounter: Encounter, table: Table, known: RosterEntry | None) -> bool:
    place, single = f"{encounter.source}: {table['name']}", table.get("count", 1) == 1
    known_sides = encounter.players or encounter.players_sides or fold(side_of(table)) in _MONSTERS_SIDES
    if single and "side" in table and not known_sides:
        raise AffrayError(
            message(
                "{place} could be a character or a monster. Say which side is the players', with players = "
                '"SIDE" in the file, or give --characters or --monsters.',
                place=place,
            )
        )
    character = single and ("side" not in table or encounter.is_players(table))
    if known and known.character and not character:
        raise AffrayError(
            message(
                "{place} is a monster here, and would replace the roster's character of that name. Give the "
                "monster another name.",
                place=place,
            )
        )
    # A monster's sheet that is given again, with no side, is still a monster's.
    return character and (known.character if known and "side" not in table else True)


def _system_that_takes(scene: Scene, table: Table, source: str) -> str:
    """Find whose sheet a table is by trying each: the one with fewest unknown keys explains a refusal."""
    book = scene.rulebook

    def known_keys(system: str) -> int:
        sheet = book.plugins[system].sheet
        assert sheet is not None
        return sum(bool(sheet.key_called(key)) for key in table)

    complaints = []
    for system in (
        [table["system"]] if "system" in table else sorted(book.systems, key=known_keys, reverse=True)
    ):
        try:
            return scene.check(table | {"system": system})
        except AffrayError as error:
            complaints.append(error)
    raise AffrayError(placed(source, str(complaints[0])))


def enrolled(table: Table, character: bool) -> RosterEntry:
    """Keep of a table what is the same in every fight."""
    keys = {key: value for key, value in table.items() if key not in _OF_ONE_FIGHT}
    return RosterEntry(" ".join(str(table["name"]).split()), keys, character)


def from_roster(
    table: Table, roster: Mapping[str, RosterEntry], plugins: Iterable[Plugin]
) -> tuple[Table, RosterEntry | None]:
    """Fill in a table that has no whole sheet, or says whom it is `from`. Also return the character that it is.

    One that is not on the roster is left for the bestiaries of the `plugins`.
    """
    keys = Entrant.spelt(table)
    source = keys.pop("from", None)
    name = str(keys.get("name", "") if source is None else source)
    monsters = (
        each for each in roster.values() if not each.character and name_key(each.name) == name_key(name)
    )
    known = roster.get(fold(name)) or next(monsters, None)
    if known is None:
        near = source and did_you_mean(str(source), [each.name for each in roster.values()])
        if near and not any(each.bestiary and each.bestiary.find(str(source)) for each in plugins):
            fault = message('from: "{name}" is not on the roster.', name=source) + near
            raise AffrayError(placed(place_of(keys.get("name", source)), fault))
        return table, None
    if not own_sheet(table, known, plugins):
        keys = _over(known, keys, _sheet_of(known, plugins), plugins)
        if source is None and not known.character:
            keys = named_singly(keys, known.name)
    if source is not None and not known.character:
        sheets = (each.sheet for each in plugins if each.name == keys.get("system"))
        wanted = [sheet.source_key for sheet in sheets if sheet and sheet.source_key]
        keys = {key: known.name for key in wanted if key not in map(fold, keys)} | keys
    itself = known.character and fold(str(keys.get("name"))) == fold(known.name) and keys.get("count", 1) == 1
    return keys, known if itself else None


def _sheet_keys(table: Table, sheet: type[Sheet]) -> Table:
    """Leave out the host's keys, and the tables that are for modules."""
    return {
        key: value
        for key, value in table.items()
        if fold(key) not in HOST_KEYS and (sheet.key_called(key) or not isinstance(value, dict))
    }


def _over(known: RosterEntry, keys: Table, sheet: type[Sheet], plugins: Iterable[Plugin]) -> Table:
    """Put some keys in place of a roster entry's. A monster is changed just as a bestiary's is."""
    base, theirs, own = known.keys, _sheet_keys(known.keys, sheet), _sheet_keys(keys, sheet)
    if not (known.character or "from" in base):
        if own and sheet.stands_alone(theirs):
            others = {key: value for key, value in (base | keys).items() if key not in theirs | own}
            return others | sheet.overridden(theirs, own)
        listed = any(each.bestiary and each.bestiary.find(known.name) for each in plugins)
        if listed and not sheet.stands_alone(theirs):
            # It only changes the bestiary's creature, which another name would no longer find.
            base = base | {"from": known.name}
    given = {sheet.key_called(key) or fold(key) for key in keys}
    return {
        key: each for key, each in base.items() if (sheet.key_called(key) or fold(key)) not in given
    } | keys


def without_unlisted(table: Table, listed: Iterable[str], installed: Iterable[str]) -> Table:
    """Leave out a roster sheet's parts for modules that a fight does not use."""
    unlisted = set(map(fold, installed)) - set(map(fold, listed))
    return {
        key: value for key, value in table.items() if not (fold(key) in unlisted and isinstance(value, dict))
    }


def suffixes() -> Iterator[str]:
    """Yield what tells apart those of one name. Letters, since numbers are for copies in a fight."""
    yield ""
    for length in count(1):
        yield from (" " + "".join(letters) for letters in product(ascii_uppercase[1:], repeat=length))
