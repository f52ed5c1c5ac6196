"""The pages' parts, drawn from the status and the log. Everything that users wrote is escaped."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from affray.engine.contexts.events import Event
from affray.spelling import percent
from affray.table.views.documents import CombatantStatus, Status
from affray.table.views.narration import explain, narrate, roll_line
from affray.table.views.not_played import by_combatant
from affray.table.views.posts import headline

CROWD = 4
"""How many copies make a group that can be folded away."""

_TEMPLATES = Environment(
    loader=PackageLoader("affray.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "headline": headline,
    "percent": percent,
    "roll_line": roll_line,
    "by_combatant": by_combatant,
}

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""


def page(name: str, **values: Any) -> str:
    """Render a template."""
    return _TEMPLATES.get_template(f"{name}.html").render(values)


def parts(status: Status | None, events: list[Event], *, master: bool) -> Parts:
    """Render what changes with the fight. For the players, give it only what has passed their filter."""
    macros: Any = _TEMPLATES.get_template("parts.html").module
    if status is None:
        return {"title": "affray", "sides": macros.nothing(master), "timeline": "", "ask": "", "log": ""}
    return {
        "title": macros.title(status),
        "timeline": macros.timeline(list(_slots(status))),
        "sides": macros.sides(_sides(status), status, master),
        "ask": macros.ask(status["waiting_for"], status["awaiting_orders"], master),
        "log": macros.log(list(_entries(events, master))[::-1]),
    }


def chances_part(latest: dict[str, Any] | None, by_round: dict[int, dict[str, float]]) -> Parts:
    """Render the chart of each side's chances."""
    macros: Any = _TEMPLATES.get_template("parts.html").module
    return {"chances": macros.chances(latest, sorted(by_round.items()))}


def _sides(status: Status) -> dict[str, list[tuple[str, list[CombatantStatus]]]]:
    """Return each side's combatants, with each crowd of numbered copies as a group."""
    kinds = [(who["side"], _stem(who["name"])) for who in status["combatants"]]
    copies = Counter(kinds)
    sides: dict[str, dict[str, list[CombatantStatus]]] = {}
    for (side, stem), who in zip(kinds, status["combatants"], strict=True):
        sides.setdefault(side, {}).setdefault(stem if copies[side, stem] >= CROWD else "", []).append(who)
    return {side: sorted(groups.items(), key=lambda group: bool(group[0])) for side, groups in sides.items()}


def _stem(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""


def _slots(status: Status) -> Iterable[tuple[str, list[str]]]:
    slots: dict[str, list[str]] = {mark: [] for mark in status["marks"] if not status["over"]}
    for entry in status["timeline"]:
        later = f"round {entry['round']}" if entry["round"] != status["round"] else ""
        slots.setdefault(", ".join(filter(None, [later, entry["when"]])) or "this round", []).append(
            entry["text"]
        )
    return slots.items()


def _entries(events: list[Event], master: bool) -> Iterable[dict[str, Any]]:
    """Yield each action as its sentences and, for the game master, the numbers behind them."""
    for _, found in groupby(events, lambda event: (event["round"], event["beat"])):
        action = list(found)
        lines = list(narrate(action, (action[0]["round"], action[0]["when"])))
        yield {
            "key": action[0]["beat"],
            "round": action[0]["round"],
            "when": action[0]["when"],
            "secret": all(event["secret"] for event in action),
            "sentences": [line for line in lines if line.style == "event"] or lines,
            "why": [line for line in explain(action) if line.style != "event"] if master else [],
        }
