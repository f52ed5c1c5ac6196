"""Where a fight stands, read from its snapshot with no plugin's help."""

from typing import Any, cast

from affray.engine.combat.turns import take_turn
from affray.engine.model.agenda import ROUND
from affray.engine.model.supplies import counted
from affray.engine.model.tracks import FATE_LABELS, INVENTED
from affray.messages import agreeing, constant, joined, message, placed
from affray.table.history.stored import DeclaredBoxes, Snapshot, StoredFight, StoredQuestion, StoredStep
from affray.table.views.documents import (
    Carried,
    CombatantStatus,
    Gauge,
    Panel,
    Status,
    TimelineEntry,
    Waiting,
)


def status_of(snapshot: Snapshot) -> Status:
    """Return the document that `affray status --json` prints."""
    fight = StoredFight(snapshot)
    ends = {(step["actor"], step["ends"]): step["time"] // ROUND for step in fight.steps if "ends" in step}
    everybody = (_combatant(fight, number, ends) for number in fight.combatants)
    combatants = [who for who in everybody if who["fate"] != "removed"]
    active = [who for who in combatants if who["standing"] and not fight.over]
    acting = {who["id"] for who in active} | (set() if fight.over else {0})
    return {
        "name": fight.encounter["name"],
        "seed": fight.seed,
        "round": fight.round,
        "rounds": fight.round,
        "seconds": fight.round * fight.declared["seconds"],
        "over": fight.over,
        "winner": fight.winner,
        "waiting_for": _waiting(fight.waits[-1]) if fight.waits else None,
        "combatants": combatants,
        "awaiting_orders": [who["name"] for who in active if who["orders"] == "person" and not who["order"]],
        "not_played": [
            {"name": who["name"], "what": what} for who in combatants for what in who["not_played"]
        ],
        "players": fight.players,
        "marks": fight.declared["marks"],
        "timeline": [
            _due(step, fight) for step in fight.steps if "label" in step and step["actor"] in acting
        ],
    }


def _due(step: StoredStep, fight: StoredFight) -> TimelineEntry:
    order = fight.orders.get(step["actor"]) if step["call"][1] == take_turn.key else None
    involves = [*filter(None, (step["actor"], step["target"])), *(order["involves"] if order else ())]
    text = placed(step["label"], order["text"]) if order else step["label"]
    return {"round": step["time"] // ROUND, "when": step["when"], "text": text, "involves": involves}


def _combatant(fight: StoredFight, number: int, ends: dict[tuple[int, str], int]) -> CombatantStatus:
    who, held, order = fight.combatants[number], fight.tracks[number], fight.orders.get(number)
    declared, fate = fight.declared["tracks"], FATE_LABELS[_plain(held.get("affray.fate", "standing"))]
    domain = fight.declared.get("domains", {}).get(who["system"], "")
    conditions = {
        key: declared[key]["name"] if key in declared else constant(domain, key.partition(".")[2])
        for key, value in held.items()
        if (key.startswith(INVENTED) or (key in declared and declared[key]["condition"]))
        and value > 0
        and fate != "dead"
    }
    troops = any(track.get("troops") and track["out_of"] in held for track in declared.values())
    gauges = [
        Gauge(
            name=track["name"],
            value=_plain(held.get(key, track["default"])),
            out_of=held.get(track["out_of"] or ""),
            health=track["troops"] if troops else track["health"],
        )
        for key, track in declared.items()
        if not (track["condition"] or (troops and track["health"]))
        and (
            key in held
            or track["out_of"] in held
            or (who["system"] in track["systems"] and not track["out_of"])
        )
    ]
    panels = [each for each in fight.declared["boxes"] if who["system"] in each["systems"] and not troops]
    boxes = {panel["title"]: _panel(panel, held) for panel in panels}
    grave = {name for panel in panels for name in panel.get("grave", ())}
    name = who["name"]
    status: CombatantStatus = {
        "id": number,
        "name": name,
        "side": fight.sides[who["side"]],
        "system": who["system"],
        "summary": agreeing(who["summary"], name),
        "not_played": who.get("not_played", []),
        "standing": fate == "standing",
        "fate": fate,
        "health": agreeing(_health(gauges, boxes, grave) if fate == "standing" else fate, name),
        "conditions": [agreeing(each, name) for each in sorted(conditions.values())],
        "secret_conditions": _plain(held.get("affray.secret_marks", ["set"])),
        "until_round": {
            label: ends[number, key] for key, label in sorted(conditions.items()) if (number, key) in ends
        },
        "position": held.get("affray.position", 0) / 100,
        "rank": message("rear" if held.get("affray.rear") else "front"),
        "hidden": held.get("affray.hidden", False),
        "known_as": held.get("affray.known_as", who["name"]),
        "orders": "person" if held.get("affray.played") else "tactic",
        "rolls": "real" if held.get("affray.real_dice") else "auto",
        "order": order["text"] if order else None,
        "order_involves": order["involves"] if order else [],
        "gauges": gauges,
        "boxes": boxes,
        "supplies": [
            Carried(name=each.name, left=left, unit=each.unit, text=counted(each, left))
            for each, left in fight.supplies(number).items()
        ],
    }
    return with_gauges_by_name(status)


def with_gauges_by_name(who: CombatantStatus) -> CombatantStatus:
    """Put each gauge's value under its own name too, so that a script can read `who["hp"]`."""
    return cast(CombatantStatus, {gauge["name"]: gauge["value"] for gauge in who["gauges"]} | dict(who))


def _panel(panel: DeclaredBoxes, held: dict[str, Any]) -> Panel:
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


def _waiting(wait: StoredQuestion) -> Waiting:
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
    if kind == "choice" and not wait.get("id", 1):
        return message("{question} Answer {choices:or}.", question=about, choices=wait["choices"])
    if kind == "choice":
        return message(
            "{who}: {question} Answer {choices:or}.", who=who, question=about, choices=wait["choices"]
        )
    return message("Waiting for {who}'s {key}.", who=who, key=about)
