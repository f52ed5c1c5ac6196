"""What a campaign's characters take from one fight to the next."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from affray.engine.agenda import ROUND
from affray.engine.encounter import Encounter
from affray.engine.plugin import Plugin
from affray.engine.precedence import in_order
from affray.engine.tracks import FATE, INVENTED, LEFT_AS, Fate
from affray.errors import AffrayError
from affray.spelling import fold
from affray.table.fight import Fight
from affray.table.history import Memory
from affray.table.roster import HOST_KEYS, Enrolled, from_roster, without_unlisted
from affray.table.sitting import Sitting
from affray.table.snapshot import Snapshot, section, waiting_steps
from affray.table.waiting import let_pass


def last_seen(
    name: str, fights: Iterable[Snapshot], plugins: Mapping[str, Plugin]
) -> tuple[Snapshot, int] | None:
    """Find a character in the latest fight that had them, and let the time of the later ones pass in it.

    Return that fight, as it would then stand, and their identity there. `fights` are given latest first.
    """
    since: list[list[Any]] = []
    for snapshot in fights:
        for number, who in section(snapshot, "who").items():
            if fold(who["name"]) == fold(name):
                return _caught_up(snapshot, number, since, plugins), number
        since = [*snapshot["passed"], *since]
    return None


def _caught_up(
    snapshot: Snapshot, number: int, since: list[list[Any]], plugins: Mapping[str, Plugin]
) -> Snapshot:
    def catch_up(sitting: Sitting) -> None:
        who, state = sitting.scene.holders[number], sitting.state
        if state.read(who, FATE) is Fate.REMOVED:
            state.write(who, FATE, state.read(who, LEFT_AS))
        state.stack, sitting.waits = [], []
        for seconds, resting in since:
            let_pass(sitting, seconds, resting=resting)

    if not since and "removed" not in snapshot.get(f"track/{FATE.key}/{number}", ()):
        return snapshot
    fight = Fight(Memory(snapshot), plugins)
    fight.act("wait", catch_up)
    return fight.history.snapshot()


def carried(
    table: dict[str, Any], fights: Iterable[Snapshot], plugins: Mapping[str, Plugin]
) -> dict[str, Any]:
    """Return a character's table with what they carry from the fights so far."""
    if (found := last_seen(table["name"], fights, plugins)) is None:
        return table
    snapshot, number = found
    who, start = snapshot[f"who/{number}"], snapshot["time"] // ROUND * ROUND
    # A step that names another combatant of that fight has nothing to act on in the next.
    due = [
        step
        for step in waiting_steps(snapshot)
        if step.get("always")
        and step["actor"] == number
        and step["time"] >= start
        and '"holder"' not in json.dumps(step["call"])
    ]
    tracks = dict(snapshot["declared"]["lasting"][who["system"]])
    lasting = {FATE.key, "affray.secret_marks", *tracks, *(step["ends"] for step in due if "ends" in step)}
    for key, value in snapshot.items():
        track, _, holder = key.removeprefix("track/").rpartition("/")
        if (
            key.startswith("track/")
            and holder == str(number)
            and (track in lasting or track.startswith(INVENTED))
        ):
            tracks[track] = value
    if fold(str(table.get("system") or who["system"])) != fold(who["system"]):
        return table
    rules, old = snapshot["encounter"], snapshot[f"entrant/{who['entrant']}"]
    same_sheet = _sheet(old) == _sheet(table) or _full_measures(old, rules, plugins) == _full_measures(
        table, rules, plugins
    )
    steps = [[step["call"], step["time"] - start] for step in due]
    return table | {"carried": {"tracks": tracks, "due": steps, "same_sheet": same_sheet}}


def _full_measures(table: dict[str, Any], encounter: dict[str, Any], plugins: Mapping[str, Plugin]) -> object:
    """Return what a sheet's gauges are out of, with fixed dice: a new sword leaves these alone, and a new level not."""
    alone = {
        "players": (),
        "combatant": [
            without_unlisted(_sheet(table), encounter["rules"], plugins)
            | {"name": "One", "side": "alone", "system": table.get("system")}
        ],
    }
    try:
        fights = (
            Fight.start(Encounter(**encounter | alone), seed=seed, plugins=plugins) for seed in range(3)
        )
        return [gauge["out_of"] for fight in fights for gauge in fight["One"]["gauges"]]
    except AffrayError:
        return object()


def _sheet(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if fold(key) not in HOST_KEYS}


def cast(
    encounter: Encounter,
    roster: Mapping[str, Enrolled],
    fights: Callable[[], Iterable[Snapshot]],
    plugins: Mapping[str, Plugin],
) -> Encounter:
    """Return an encounter with its sheets filled in from a roster, and its characters as they were left."""
    tables, players = [], encounter.players
    try:
        for given in encounter.combatant:
            table, character = from_roster(given, roster)
            own_sheet = _sheet(given).keys() and "from" not in map(fold, given)
            # A foe with a sheet of their own only shares the name.
            character = None if own_sheet and not encounter.is_players(given) else character
            if table is not given:
                listed = [plugin.name for plugin in in_order(encounter.rules, plugins)]
                table = without_unlisted(table, [*listed, *given], plugins)
            players = players or ((str(table["side"]),) if character and "side" in table else ())
            tables.append(carried(table, fights(), plugins) if character else table)
    except (AffrayError, ValueError) as error:
        raise AffrayError(f"{encounter.source}: {error}".lstrip(": ")) from None
    return encounter.model_copy(update={"combatant": tuple(tables), "players": players})
