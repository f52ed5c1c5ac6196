"""The part of a fight that no rule changes: its encounter, its rulebook and its roster."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from affray.engine.model.combatants import FIGHT, NOBODY, Combatant, Holder, Side
from affray.engine.model.encounter import MAX_COMBATANTS, MAX_NAME, MAX_SIDES, Encounter, Entrant, checked
from affray.engine.model.ready_made import from_bestiary, in_bestiary, with_article
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import in_order
from affray.engine.plugins.rulebook import Rulebook
from affray.engine.plugins.sheets import Model, Setting, Sheet, Table, keys_of
from affray.errors import AffrayError, PluginError
from affray.messages import message, placed, translated
from affray.spelling import fold, suggest


class Origin(NamedTuple):
    """Where a combatant's sheet comes from: which copy of which `[[combatant]]` table."""

    entrant: Entrant
    copy: int


class Scene:
    """An encounter, checked against the plugins that it lists."""

    def __init__(self, encounter: Encounter, available: Mapping[str, Plugin]) -> None:
        """Open the rulebook. The roster is empty until `admit` or `add_combatant` fills it."""
        self.encounter = encounter
        plugins = in_order(encounter.rules, available)
        self.rulebook = Rulebook(plugins, encounter.disable, _options(encounter, plugins))
        if not self.rulebook.systems:
            raise AffrayError(message("rules lists no system: none of its plugins has a character sheet."))
        self.holders: dict[int, Holder] = {0: FIGHT}
        self.sides: tuple[Side, ...] = ()
        self.opponents: dict[Side, tuple[Side, ...]] = {NOBODY.side: ()}
        self.combatants: list[Combatant] = []
        self.origins: dict[Combatant, Origin] = {}
        self.callers: dict[Combatant, tuple[Combatant, str]] = {}
        """For each reserve that has been admitted: who can call it in, and under what name."""
        self._systems: defaultdict[Side, set[str]] = defaultdict(set)
        self._not_played: dict[Combatant, list[str]] = {}
        self._settings: dict[str, Setting] = {}
        self._names: set[str] = set()
        self._numbered: dict[str, int] = {}
        self._sheets: dict[int, tuple[Entrant, str, list[tuple[Sheet, ...]]]] = {}

    @classmethod
    def from_encounter(
        cls, encounter: Encounter, available: Mapping[str, Plugin], counts: Mapping[str, int] | None = None
    ) -> "Scene":
        """Open the rulebook and admit all of an encounter's combatants, some perhaps in other `counts`."""
        try:
            scene = cls(encounter, available)
            entrants = [scene.entrant(table, number) for number, table in enumerate(encounter.combatant, 1)]
            names = Counter(fold(entrant.name) for entrant in entrants)
            for entrant in entrants:
                scene.admit(
                    entrant, numbered=names[fold(entrant.name)] > 1, count=(counts or {}).get(entrant.name)
                )
            scene.admit_reserves(list(scene.combatants))
            for name in encounter.players:
                if fold(name) not in (fold(side.name) for side in scene.sides):
                    raise AffrayError(
                        message('players: there is no side "{name}".', name=name)
                        + suggest(name, map(str, scene.sides))
                    )
        except AffrayError as error:
            if not encounter.source:
                raise
            raise type(error)(placed(encounter.source, str(error))) from error.__cause__
        return scene

    @property
    def players(self) -> list[Side]:
        """The sides that the players are on, if that is known."""
        named = self.encounter.players_among(side.name for side in self.sides)
        return [side for side in self.sides if side.name in named]

    def entrant(self, table: Table, number: int = 1) -> Entrant:
        """Check the host's keys of a `[[combatant]]` table, once it is filled in from a bestiary if need be."""
        place = place_of(next((table[key] for key in table if Entrant.key_called(key) == "name"), number))
        try:
            table = from_bestiary(table, self.rulebook)
        except PluginError:
            raise
        except (AffrayError, ValueError) as error:
            raise AffrayError(placed(place, str(error))) from None
        return with_article(checked(Entrant, table, place), self.rulebook)

    def check(self, table: Table) -> str:
        """Raise unless a `[[combatant]]` table could join, and return its system."""
        return self._read(self.entrant(table))[0]

    def require_opponents(self) -> None:
        """Refuse to play out a fight that has nobody to fight."""
        if len(self.sides) < 2:
            fault = message("a fight needs a [[combatant]] on each of at least two sides.")
            raise AffrayError(placed(self.encounter.source, fault))

    def admit(self, entrant: Entrant, *, numbered: bool = False, count: int | None = None) -> list[Combatant]:
        """Add an entrant's copies. Numbers go on from the last one given, and nobody is ever renumbered."""
        count = count or entrant.count
        if len(self.combatants) + count > MAX_COMBATANTS:
            raise AffrayError(
                message(
                    "{place}: a fight holds at most {most:,} combatants.",
                    place=place_of(entrant.name),
                    most=MAX_COMBATANTS,
                )
            )
        self._refuse_strangers(entrant)
        group, side, admitted = fold(entrant.name), self.side(entrant.side), []
        numbered = numbered or count > 1 or group in self._numbered or group in self._names
        number = self._numbered.get(group, int(group in self._names))
        for copy in range(count):
            name = entrant.name
            while numbered and (name == entrant.name or fold(name) in self._names):
                number += 1
                name = f"{entrant.name} {number}"
            admitted.append(
                self.add_combatant(len(self.holders), name, side, Origin(entrant, copy % entrant.count))
            )
        return admitted

    def admit_reserves(self, callers: Sequence[Combatant]) -> list[Combatant]:
        """Add those whom some combatants can call in. They have no reserves of their own."""
        admitted = []
        for who in callers:
            for table in (table for sheet in who.sheets for table in sheet.reserves()):
                caller, keys = self.origins[who].entrant, dict(table)
                if "from" in keys and not in_bestiary(self.rulebook, who.system, keys["from"]):
                    continue
                if keys.pop("kin", False):
                    own = {
                        key: each for key, each in (caller.model_extra or {}).items() if fold(key) not in keys
                    }
                    keys = own | keys | {"name": translated(message("Summoned {name}", name=caller.name))}
                keys |= {"name": keys["name"][: MAX_NAME - 5], "side": who.side.name, "hidden": caller.hidden}
                entrant = self.entrant({"system": who.system} | keys)
                admitted += (some := self.admit(entrant))
                self.callers |= dict.fromkeys(some, (who, table["name"]))
        return admitted

    def not_played(self, who: Combatant) -> list[str]:
        """Return what somebody's sheet holds that no rule plays."""
        if who not in self._not_played:
            foes = frozenset().union(*(self._systems[side] for side in self.opponents[who.side]))
            self._not_played[who] = self.left_out(who.sheets, who.system, who.name, foes)
        return self._not_played[who]

    def left_out(self, sheets: Sequence[Sheet], system: str, name: str, foes: frozenset[str]) -> list[str]:
        """Return what some sheets hold that no rule plays against `foes` of some systems."""
        declared = (self.rulebook.plugins[each].tracks.values() for each in foes)
        theirs = tuple(
            frozenset(fold(track.name) for track in tracks if track.condition) for tracks in declared
        )
        setting = self._setting(system, name)._replace(foes=foes, foe_conditions=theirs)
        return list(dict.fromkeys(what for sheet in sheets for what in sheet.not_played(setting)))

    def _setting(self, system: str, name: str) -> Setting:
        book = self.rulebook
        if system not in self._settings:
            rules = frozenset(rule.name for rule, systems in book.active.items() if system in systems)
            conditions = frozenset(book.conditions_of(system))
            self._settings[system] = Setting(
                rules,
                tuple(book.options.values()),
                conditions=conditions,
                in_bestiary=partial(in_bestiary, book, system),
            )
        return self._settings[system]._replace(name=name)

    def _refuse_strangers(self, entrant: Entrant) -> None:
        present = {self._system_of(entrant), *(who.system for who in self.combatants)}
        for system in sorted(present) if len(present) > 1 else ():
            if self.rulebook.plugins[system].soldier is None:
                cause = message(
                    "{system} gives no ordinary soldier, so its combatants cannot share a fight with others. "
                    '"affray plugins measure {system}" works one out.',
                    system=system,
                )
                raise AffrayError(placed(place_of(entrant.name), cause))

    def add_combatant(self, number: int, name: str, side: Side, origin: Origin) -> Combatant:
        """Put a combatant on the roster under a given identity."""
        system, sheets = self.sheets_of(origin.entrant)
        who = Combatant(
            number, origin.entrant.called(name), side, system, sheets[origin.copy], origin.entrant.target
        )
        self.holders[number] = who
        self.combatants.append(who)
        self.origins[who] = origin
        self.rulebook.set_the_clock([who] if self.rulebook.clock.when is None else self.combatants)
        self._systems[side].add(system)
        self._not_played.clear()
        self._names.add(fold(name))
        group = fold(origin.entrant.name)
        if (suffix := fold(name).removeprefix(group)).isdigit():
            self._numbered[group] = max(self._numbered.get(group, 0), int(suffix))
        return who

    def rewrite(self, who: Combatant, entrant: Entrant) -> None:
        """Give somebody another sheet, as the game master has edited it."""
        origin = self.origins[who]
        if entrant.name != origin.entrant.name:
            if fold(entrant.name) in self._names - {fold(who.name)}:
                raise AffrayError(
                    message('There is somebody called "{entrant}" already.', entrant=entrant.name)
                )
            who.name = entrant.name
        who.name = entrant.called(who.name[:])
        who.set_sheets(self.sheets_of(entrant)[1][origin.copy], entrant.target)
        self.origins[who] = origin._replace(entrant=entrant)
        self._not_played.clear()

    def add_plugin(self, name: str, available: Mapping[str, Plugin]) -> None:
        """Put one more plugin last in the rules, and read everybody's sheet again with it."""
        self.encounter = self.encounter.model_copy(update={"rules": (*self.encounter.rules, name)})
        self.rulebook = Scene(self.encounter, available).rulebook
        for known in (self._settings, self._sheets, self._not_played):
            known.clear()
        for who, (entrant, copy) in self.origins.items():
            who.set_sheets(self.sheets_of(entrant)[1][copy], entrant.target)
        self.rulebook.set_the_clock(self.combatants)

    def opening_position(self, side: Side) -> int:
        """Return the centimetres along the axis at which a side begins."""
        return round(self.sides.index(side) * (self.encounter.distance or 0) * 100)

    def side(self, name: str, number: int | None = None) -> Side:
        """Return the side of that name, making it if it is new."""
        for side in self.sides:
            if fold(side.name) == fold(name):
                return side
        if len(self.sides) == MAX_SIDES:
            raise AffrayError(
                message('side "{name}": a fight holds at most {most} sides.', name=name, most=MAX_SIDES)
            )
        side = Side(len(self.holders) if number is None else number, name, 1 if self.sides else -1)
        self.holders[side.id] = side
        self.sides += (side,)
        self.opponents |= {
            each: tuple(other for other in self.sides if other is not each) for each in self.sides
        }
        return side

    def sheets_of(self, entrant: Entrant) -> tuple[str, list[tuple[Sheet, ...]]]:
        """Return an entrant's system and, for each copy, its sheet followed by the modules' parts."""
        if id(entrant) not in self._sheets:
            self._sheets[id(entrant)] = (entrant, *self._read(entrant))
        return self._sheets[id(entrant)][1:]

    def _read(self, entrant: Entrant) -> tuple[str, list[tuple[Sheet, ...]]]:
        book, place = self.rulebook, place_of(entrant.name)
        system = book.plugins[self._system_of(entrant)]
        assert system.sheet is not None
        keys = dict(entrant.model_extra or {})
        modules = [each for each in book.plugins.values() if each.part and system.name in book.takers(each)]
        parts = {each.name: _take(keys, each.name) for each in modules}
        _refuse_misspelt_host_keys(keys, system.sheet, [*keys_of(Entrant), *parts], place)

        setting = self._setting(system.name, entrant.name)
        sheets = [checked(system.sheet, keys, place, setting, system.name)]
        for module in modules:
            assert module.part is not None
            setting = setting._replace(models=(*setting.models, sheets[-1]))
            sheets.append(
                checked(module.part, parts[module.name], placed(place, module.name), setting, module.name)
            )
        try:
            return system.name, list(zip(*(sheet.copies(entrant.count) for sheet in sheets), strict=True))
        except ValueError as error:
            raise AffrayError(placed(place, str(error))) from None

    def _system_of(self, entrant: Entrant) -> str:
        systems, place = self.rulebook.systems, place_of(entrant.name)
        if entrant.system is None:
            likely = [name for name in systems if not self.rulebook.plugins[name].defers] or systems
            if len(likely) > 1:
                raise AffrayError(
                    message(
                        "{place}: say which system it belongs to: {systems:or}.", place=place, systems=systems
                    )
                )
            return likely[0]
        for name in systems:
            if fold(name) == fold(entrant.system):
                return name
        raise AffrayError(
            message('{place}: system: rules brings no "{system}".', place=place, system=entrant.system)
            + suggest(entrant.system, systems)
        )


def place_of(name: object) -> str:
    """Say where a `[[combatant]]` table is, by its name or its number."""
    return message("combatant {name}" if isinstance(name, int) else 'combatant "{name}"', name=name)


def _take(keys: Table, name: str) -> Any:
    return keys.pop(next((key for key in keys if fold(key) == fold(name)), name), {})


def _refuse_misspelt_host_keys(keys: Table, sheet: type[Sheet], ours: list[str], place: str) -> None:
    """Offer the host's keys as well as the sheet's for an unknown one, which the sheet alone could not."""
    for key in keys:
        if not sheet.key_called(key) and sheet.model_config["extra"] == "forbid":
            raise AffrayError(
                message('{place}: unknown key "{key}".', place=place, key=key)
                + suggest(key, [*keys_of(sheet), *sheet.other_names, *ours])
            )


def _options(encounter: Encounter, plugins: list[Plugin]) -> dict[str, Model]:
    given = dict(encounter.options)
    options = {
        plugin.name: checked(
            plugin.options, _take(given, plugin.name), f"options.{plugin.name}", owner=plugin.name
        )
        for plugin in plugins
        if plugin.options
    }
    for name in given:
        raise AffrayError(
            message('options: rules brings no plugin "{name}" that has options.', name=name)
            + suggest(name, options)
        )
    return options
