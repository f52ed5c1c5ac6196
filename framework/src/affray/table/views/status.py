"""Where a fight stands, read from its snapshot with no plugin's help."""

from collections import defaultdict
from typing import Any, cast

from affray.engine.combat.turns import take_turn
from affray.engine.model.agenda import ROUND
from affray.engine.model.tracks import FATE_LABELS, INVENTED
from affray.messages import joined, message, placed
from affray.table.history.snapshot import Snapshot, section, waiting_steps
from affray.table.loaded_fight import PendingQuestion
from affray.table.views.documents import CombatantStatus, Gauge, Panel, Status, TimelineEntry, Waiting


def status_of(snapshot: Snapshot) -> Status:
    """Return the document that `affray status --json` prints."""
    held: dict[int, dict[str, Any]] = defaultdict(dict)
    for key, value in snapshot.items():
        if key.startswith("track/"):
            track, _, holder = key.removeprefix("track/").rpartition("/")
            held[int(holder)][track] = value
    steps, round_ = waiting_steps(snapshot), snapshot["time"] // ROUND
    ends = {(step["actor"], step["ends"]): step["time"] // ROUND for step in steps if "ends" in step}
    combatants = [
        _combatant(snapshot, number, who, held[number], ends)
        for number, who in section(snapshot, "who").items()
    ]
    combatants = [who for who in combatants if who["fate"] != "removed"]
    standing = {who["id"] for who in combatants if who["standing"]} | {0}
    waits: list[PendingQuestion] = snapshot.get("waits", [])
    return {
        "name": snapshot["encounter"]["name"],
        "seed": snapshot["seed"],
        "round": round_,
        "rounds": round_,
        "seconds": round_ * snapshot["declared"]["seconds"],
        "over": snapshot["outcome"]["over"],
        "winner": snapshot["outcome"]["winner"],
        "waiting_for": _waiting(waits[-1]) if waits else None,
        "combatants": combatants,
        "awaiting_orders": [
            who["name"]
            for who in combatants
            if who["standing"]
            and who["orders"] == "person"
            and not (who["order"] or snapshot["outcome"]["over"])
        ],
        "not_played": [
            {"name": who["name"], "what": what} for who in combatants for what in who["not_played"]
        ],
        "players": snapshot["players"],
        "marks": snapshot["declared"]["marks"],
        "timeline": [
            _due(step, snapshot)
            for step in steps
            if "label" in step and step["actor"] in standing and not snapshot["outcome"]["over"]
        ],
    }


def _due(step: dict[str, Any], snapshot: Snapshot) -> TimelineEntry:
    order = snapshot.get(f"order/{step['actor']}") if step["call"][1] == take_turn.key else None
    return {
        "round": step["time"] // ROUND,
        "when": step["when"],
        "text": placed(step["label"], order["text"]) if order else step["label"],
        "involves": [number for number in (step["actor"], step["target"]) if number]
        + (order["involves"] if order else []),
    }


def _combatant(
    snapshot: Snapshot,
    number: int,
    who: dict[str, Any],
    held: dict[str, Any],
    ends: dict[tuple[int, str], int],
) -> CombatantStatus:
    declared, fate = snapshot["declared"]["tracks"], FATE_LABELS[_plain(held.get("affray.fate", "standing"))]
    conditions = {
        key: declared[key]["name"] if key in declared else key.partition(".")[2]
        for key, value in held.items()
        if (key.startswith(INVENTED) or declared.get(key, {}).get("condition"))
        and value > 0
        and fate != "dead"
    }
    troops = any(track.get("troops") and track["out_of"] in held for track in declared.values())
    gauges = [
        Gauge(
            name=track["name"],
            value=_plain(held.get(key, track["default"])),
            out_of=held.get(track["out_of"]),
            health=track["troops" if troops else "health"],
        )
        for key, track in declared.items()
        if not (track["condition"] or (troops and track["health"]))
        and (
            key in held
            or track["out_of"] in held
            or (who["system"] in track["systems"] and not track["out_of"])
        )
    ]
    order = snapshot.get(f"order/{number}", {"text": None, "involves": []})
    panels = [
        each for each in snapshot["declared"]["boxes"] if who["system"] in each["systems"] and not troops
    ]
    boxes = {panel["title"]: _panel(panel, held) for panel in panels}
    grave = {name for panel in panels for name in panel.get("grave", ())}
    status: CombatantStatus = {
        "id": number,
        "name": who["name"],
        "side": snapshot[f"side/{who['side']}"],
        "system": who["system"],
        "summary": who["summary"],
        "not_played": who.get("not_played", []),
        "standing": fate == "standing",
        "fate": fate,
        "health": _health(gauges, boxes, grave) if fate == "standing" else fate,
        "conditions": sorted(conditions.values()),
        "secret_conditions": _plain(held.get("affray.secret_marks", ["set"])),
        "until_round": {
            name: ends[number, key] for key, name in sorted(conditions.items()) if (number, key) in ends
        },
        "position": held.get("affray.position", 0) / 100,
        "rank": message("rear" if held.get("affray.rear") else "front"),
        "hidden": held.get("affray.hidden", False),
        "known_as": held.get("affray.known_as", who["name"]),
        "orders": "person" if held.get("affray.played") else "tactic",
        "rolls": "real" if held.get("affray.real_dice") else "auto",
        "order": order["text"],
        "order_involves": order["involves"],
        "gauges": gauges,
        "boxes": boxes,
    }
    return with_gauges_by_name(status)


def with_gauges_by_name(who: CombatantStatus) -> CombatantStatus:
    """Put each gauge's value under its own name too, so that a script can read `who["hp"]`."""
    return cast(CombatantStatus, {gauge["name"]: gauge["value"] for gauge in who["gauges"]} | dict(who))


def _panel(panel: dict[str, Any], held: dict[str, Any]) -> Panel:
    labels = {label: label for label in panel.get("labels", ())}
    return {
        labels.get(row, row): {
            labels.get(column, column): {"ticked": held.get(key, 0), "boxes": count}
            for column, (key, count) in cells.items()
        }
        for row, cells in panel["rows"].items()
    }


def _health(gauges: list[Gauge], boxes: dict[str, Panel], grave: set[str]) -> str:
    """Say in a word how somebody who is standing looks."""
    shares = [
        gauge["value"] / gauge["out_of"]
        for gauge in gauges
        if gauge["health"] and gauge["out_of"] and isinstance(gauge["value"], int)
    ]
    cells = ((row, *cell) for rows in boxes.values() for row in rows for cell in rows[row].items())
    ticked = {name for row, column, cell in cells if cell["ticked"] for name in (row, column)}
    share = min(shares, default=1)
    return message(
        "badly hurt" if share <= 1 / 3 or ticked & grave else "hurt" if share < 1 or ticked else "unhurt"
    )


def _plain(value: Any) -> Any:
    """Show a stored value without its tag."""
    if not isinstance(value, list):
        return value
    parts = [_plain(part) for part in value[1:]]
    return parts[0] if len(parts) == 1 and value[0] not in ("tuple", "set") else parts


def _waiting(wait: PendingQuestion) -> Waiting:
    one_die = wait["dice"].lower().removeprefix("1") == f"d{wait['sides']}"
    hints = [message("Type its value.")] * (wait["kind"] == "stat")
    if wait["kind"] == "dice":
        hints += [message("The next die is a d{sides}.", sides=wait["sides"])] * (not one_die)
        hints.append(message('Type the faces, or "roll".'))
    shown: Waiting = {
        "kind": wait["kind"],
        "who": wait["who"],
        "id": wait["id"],
        "about": wait["about"],
        "against": wait["against"],
        "choices": wait["choices"],
        "dice": wait["dice"],
        "sides": wait["sides"],
        "rolls": wait["rolls"],
        "text": "",
    }
    return shown | {"text": joined([waiting_text(shown), *hints], " ")}


def waiting_text(wait: Waiting) -> str:
    """Say what a fight is waiting for."""
    kind, who, about, against = wait["kind"], wait["who"], wait["about"], wait.get("against", "")
    if kind == "dice":
        values = {"who": who, "purpose": about + f" ({against})" if against else about, "dice": wait["dice"]}
        whose = wait.get("id", 1)
        return message(
            "Waiting for {who}'s roll: {purpose}, {dice}."
            if whose
            else "Waiting for the roll: {purpose}, {dice}.",
            **values,
        )
    if kind == "order":
        return joined(filter(None, [message("Waiting for {who}'s order.", who=who), about]), " ")
    if kind == "choice":
        return message(
            "{who}: {question} Answer {choices:or}.", who=who, question=about, choices=wait["choices"]
        )
    return message("Waiting for {who}'s {key}.", who=who, key=about)
