"""What a campaign's characters take from one fight to the next."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from itertools import pairwise, takewhile
from typing import NamedTuple

from affray.engine.model.agenda import ROUND
from affray.engine.model.codec import Codec, Json
from affray.engine.model.encounter import Encounter, side_of
from affray.engine.model.scene import Scene
from affray.engine.model.supplies import Supply
from affray.engine.model.tracks import (
    FATE,
    FOUND_AND_LOST,
    INVENTED,
    LEFT_AS,
    ROSTER_NAME,
    SECRET_MARKS,
    Fate,
)
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.precedence import in_order
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import message, placed
from affray.spelling import fold
from affray.table.campaign.roster import HOST_KEYS, RosterEntry, from_roster, own_sheet, without_unlisted
from affray.table.commands.passing_time import let_pass
from affray.table.fight import Fight
from affray.table.history.command_history import InMemoryHistory
from affray.table.history.stored import Snapshot, StoredFight, StoredStep
from affray.table.loaded_fight import LoadedFight

_DOWN, _DEAD = (["affray.Fate", fate.value] for fate in (Fate.DOWN, Fate.DEAD))


class PastFight(NamedTuple):
    """One of a campaign's fights, as it now stands."""

    snapshot: Snapshot
    played: bool
    """False if it has only been opened, perhaps by mistake."""
    values_of: Callable[[str], list[int]]
    """Gives each value that a key of the state has had in it, in order."""


class CharacterState(NamedTuple):
    """A character as they now are: a fight that shows them so, and their number in it."""

    fight: StoredFight
    number: int
    values_of: Callable[[str], list[int]] = lambda key: []

    def course(self, track: str) -> list[int]:
        """Return each value that a number has had for them in that fight, and last the present one."""
        return [*self.values_of(f"track/{track}/{self.number}"), self.tracks[track]]

    @property
    def brought(self) -> Table | None:
        """The tracks that they came to that fight with, unless it was their first."""
        tracks: Table | None = self.fight.table_of(self.number).get("carried", {}).get("tracks")
        return tracks

    @property
    def due(self) -> list[StoredStep]:
        """Their steps that go on to the next fight. One that names another combatant has nothing to act on there."""
        fleeting = {key for key, track in self.fight.declared["tracks"].items() if track.get("fleeting")}
        steps = (step for step in self.fight.steps if step.get("ends") not in fleeting)
        own = (step for step in steps if "always" in step and step["actor"] == self.number)
        start = self.fight.round * ROUND
        return [step for step in own if step["time"] >= start and '"holder"' not in json.dumps(step["call"])]

    @property
    def tracks(self) -> Table:
        """What they take to the next fight."""
        defaults = self.fight.declared["lasting"][self.fight.combatants[self.number]["system"]]
        defaults = defaults | {each.left.key: each.count for each in self.fight.supplies(self.number)}
        lasting = {
            FATE.key,
            FOUND_AND_LOST.key,
            SECRET_MARKS.key,
            *defaults,
            *(step["ends"] for step in self.due if "ends" in step),
        }
        held = self.fight.tracks[self.number]
        return defaults | {key: held[key] for key in held if key in lasting or key.startswith(INVENTED)}


def last_seen(name: str, fights: Sequence[PastFight], plugins: Mapping[str, Plugin]) -> CharacterState | None:
    """Return a character with all that has befallen them in a campaign's fights, whichever was played last."""
    found = [
        (place, number) for place, fight in enumerate(fights) if (number := _identity(name, fight.snapshot))
    ]
    found = [each for each in found if fights[each[0]].played] or found[-1:]
    appearances = []
    for (place, number), (until, _) in pairwise([*found, (len(fights), 0)]):
        # They catch up on the time that has passed in the fights that they missed.
        since = [span for fight in fights[place + 1 : until] for span in fight.snapshot["passed"]]
        stored = StoredFight(_caught_up(fights[place].snapshot, number, since, plugins))
        appearances.append(CharacterState(stored, number, fights[place].values_of))
    if appearances and appearances[0].brought is not None:
        # They were added to an old fight after the one that was their first.
        appearances.sort(key=lambda seen: seen.brought is not None)
    return reduce(_merged, appearances) if appearances else None


def _identity(name: str, snapshot: Snapshot) -> int:
    """Return a character's number in a fight, or 0. A foe of that name is somebody else."""
    fight = StoredFight(snapshot)
    for number, who in fight.combatants.items():
        if fold(fight.snapshot.get(f"track/{ROSTER_NAME.key}/{number}", who["name"])) == fold(name):
            table = fight.table_of(number)
            sides = {fold(fight.sides[who["side"]]), fold(table["side"])}
            ours = not fight.players or "carried" in table or not sides.isdisjoint(map(fold, fight.players))
            return number if ours else 0
    return 0


def _merged(earlier: CharacterState, later: CharacterState) -> CharacterState:
    """Add to a fight whatever has befallen a character in the earlier ones since they came to it."""
    brought, there, here = later.brought, earlier.tracks, later.tracks
    if brought is None or there == brought:
        return later
    if here == brought or there.get(FATE.key) == _DEAD != brought.get(FATE.key):
        return earlier
    merged, timed = {}, {step["ends"] for step in earlier.due if "ends" in step}
    for key in (there.keys() | brought.keys()) - timed:
        was, changed, now = brought.get(key), there.get(key), here.get(key)
        if all(type(value) is int for value in (was, changed, now)):
            merged[key] = now + changed - was  # type: ignore[operator]
        elif now == was != changed:
            merged[key] = changed
    for key, declared in later.fight.declared["tracks"].items():
        if key in merged and declared["out_of"] and declared["out_of"] in merged:
            # Which fight was played first is not recorded, and it matters where healing reached the full measure.
            # The worse order is taken, so that no healing that was to spare takes away a later wound.
            was, full, course = brought[key], max(merged[declared["out_of"]], here[key]), earlier.course(key)
            since = list(takewhile(was.__ne__, reversed(course)))[::-1] if was in course else course[-1:]
            merged[key] = min(
                _replayed(there[key], [was, *later.course(key)], full),
                _replayed(here[key], [was, *since], full),
            )
        if key in merged and declared["health"] and merged[key] <= 0 < min(here[key], there[key]):
            merged.setdefault(FATE.key, here.get(FATE.key, _DOWN))
    snapshot = later.fight.snapshot | {f"track/{key}/{later.number}": value for key, value in merged.items()}
    return later._replace(
        fight=StoredFight({key: value for key, value in snapshot.items() if value is not None})
    )


def _replayed(value: int, course: list[int], full: int) -> int:
    """Return what a gauge comes to if it rises and falls as another did, but never above its full measure."""
    for before, after in pairwise(course):
        value = min(value + after - before, full)
    return value


def _caught_up(
    snapshot: Snapshot, number: int, since: list[list[int]], plugins: Mapping[str, Plugin]
) -> Snapshot:
    def catch_up(loaded: LoadedFight) -> None:
        who, state = loaded.scene.holders[number], loaded.state
        if state.read(who, FATE) is Fate.REMOVED:
            state.write(who, FATE, state.read(who, LEFT_AS))
        loaded.waits = []
        for seconds, resting in since:
            let_pass(loaded, seconds, resting=bool(resting))

    if not since and "removed" not in snapshot.get(f"track/{FATE.key}/{number}", ()):
        return snapshot
    fight = Fight(InMemoryHistory(snapshot), plugins)
    fight.act("wait", catch_up)
    return fight.history.snapshot()


def carried(table: Table, fights: Sequence[PastFight], plugins: Mapping[str, Plugin]) -> Table:
    """Return a character's table with what they carry from the fights so far."""
    if (seen := last_seen(table["name"], fights, plugins)) is None:
        return table
    who, start = seen.fight.combatants[seen.number], seen.fight.round * ROUND
    if fold(str(table.get("system") or who["system"])) != fold(who["system"]):
        return table
    rules, old = seen.fight.encounter, seen.fight.table_of(seen.number)
    tracks = seen.tracks
    if FOUND_AND_LOST.key in tracks:
        table, tracks[FOUND_AND_LOST.key] = _found_and_lost(table, tracks[FOUND_AND_LOST.key], rules, plugins)
    same_sheet = _sheet(old) == _sheet(table) or _full_measures(old, rules, plugins) == _full_measures(
        table, rules, plugins
    )
    steps = [[step["call"], step["time"] - start] for step in seen.due]
    return table | {"carried": {"tracks": tracks, "due": steps, "same_sheet": same_sheet}}


def _alone(table: Table, encounter: Table, plugins: Mapping[str, Plugin]) -> Encounter:
    """Return an encounter of one character, whose name is One, under the rules of another."""
    sheet = without_unlisted(_sheet(table), encounter["rules"], plugins)
    one = sheet | {"name": "One", "side": "alone", "system": table.get("system")}
    return Encounter(**encounter | {"players": (), "combatant": [one]})


def _found_and_lost(
    table: Table, stored: Json, encounter: Table, plugins: Mapping[str, Plugin]
) -> tuple[Table, Json]:
    """Return a table with what its character was given and lost, and those changes that it did not have yet."""
    try:
        scene = Scene.from_encounter(_alone(table, encounter, plugins), plugins)
    except AffrayError:
        return table, stored
    sheet, codec = scene.combatants[0].sheets[0], Codec(scene)
    listed = {each.name for each in sheet.supplies()}
    changes = tuple(each for each in codec.load(stored) if bool(each[1]) != (each[0] in listed))
    return sheet.with_supplies(table, [Supply(*each) for each in changes]), codec.dump(changes)


def _full_measures(table: Table, encounter: Table, plugins: Mapping[str, Plugin]) -> object:
    """Return what a sheet's gauges are out of, with fixed dice: a new sword leaves these alone, and a new level not."""
    try:
        fights = (
            Fight.start(_alone(table, encounter, plugins), seed=seed, plugins=plugins) for seed in range(3)
        )
        return [_lasting_measures(fight) for fight in fights]
    except AffrayError:
        return object()


def _lasting_measures(fight: Fight) -> list[object]:
    declared = StoredFight(fight.history.snapshot()).declared
    lasting = declared["lasting"][fight["One"]["system"]]
    names = {track["name"] for track in declared["tracks"].values() if track["out_of"] in lasting}
    return [gauge["out_of"] for gauge in fight["One"]["gauges"] if gauge["name"] in names]


def _sheet(table: Table) -> Table:
    return {key: value for key, value in table.items() if fold(key) not in HOST_KEYS}


def with_roster(
    encounter: Encounter,
    roster: Mapping[str, RosterEntry],
    fights: Callable[[], Sequence[PastFight]],
    plugins: Mapping[str, Plugin],
) -> Encounter:
    """Return an encounter with its sheets filled in from a roster, and its characters as they were left."""
    tables, fights = [], cache(fights)
    try:
        listed = in_order(encounter.rules, plugins) if roster else []
        filled = [(given, *from_roster(given, roster, listed)) for given in encounter.combatant]
        sure = {
            fold(side_of(given)): side_of(given)
            for given, table, character in filled
            if character
            and (not own_sheet(given, character, listed) or _sheet(given) == _sheet(character.keys))
        }
        if not encounter.players and len(sure) == 1 and "" not in sure:
            encounter = encounter.model_copy(update={"players": tuple(sure.values())})
        for given, table, character in filled:
            if character and own_sheet(given, character, listed) and not encounter.is_players(given):
                if not encounter.players_sides:
                    raise AffrayError(
                        message(
                            "{character} has a sheet here and another on the roster, and may be a foe. "
                            'Say which side is the players\', with players = "SIDE".',
                            character=character.name,
                        )
                    )
                character = None
            if table is not given:
                table = without_unlisted(table, [*(plugin.name for plugin in listed), *given], plugins)
            tables.append(carried(table, fights(), plugins) if character else table)
    except (AffrayError, ValueError) as error:
        raise AffrayError(placed(encounter.source, str(error))) from None
    return encounter.model_copy(update={"combatant": tuple(tables)})
