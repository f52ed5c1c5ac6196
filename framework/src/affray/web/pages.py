"""Renders the pages, and their parts that change with the fight. Everything that users wrote is escaped."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from affray.engine.contexts.events import Event
from affray.languages import current_language, in_language, known_languages
from affray.messages import Message, agreeing, joined, message, placed, translated
from affray.spelling import percent
from affray.table.views.documents import CombatantStatus, Status
from affray.table.views.narration import OutputLine, explain, narrate, roll_line
from affray.table.views.not_played import by_combatant
from affray.table.views.posts import headline
from affray.web.odds_workers import Chances

MIN_GROUP = 4
"""How many copies make a group that can be folded away."""


def _message(template: str, /, **values: object) -> str:
    """Call `message` from here, so that a template's texts are in the host's catalogue and not Jinja's."""
    return message(template, **values)


# Whatever a template prints is translated, unless it is filtered as an `identifier`.
_TEMPLATES = Environment(
    loader=PackageLoader("affray.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: translated(value) if type(value) is Message else value,
)
_TEMPLATES.globals |= {"message": _message, "placed": placed}
_TEMPLATES.filters |= {
    "identifier": lambda text: text[:],
    "translated": translated,
    "joined": joined,
    "agreeing": agreeing,
    "headline": headline,
    "percent": percent,
    "roll_line": roll_line,
    "by_combatant": by_combatant,
}

Parts = dict[str, str]
"""HTML, by the id of the element that it fills."""


class LogEntry(NamedTuple):
    """One action in the log."""

    key: int
    round: int
    when: str
    secret: bool
    sentences: list[OutputLine]
    why: list[OutputLine]
    """The numbers behind it, for the game master alone."""


def page(name: str, **values: object) -> str:
    """Render a template, in the current language."""
    language = current_language().code.replace("_", "-")
    languages = {code: _own_name(code) for code in known_languages()}
    return _TEMPLATES.get_template(f"{name}.html").render(values, language=language, languages=languages)


def _own_name(code: str) -> str:
    # Each catalogue translates this as the name of its own language.
    with in_language(code):
        name = translated(message("English"))
    return code if name == "English" and code != "en" else name


def _macro(name: str, *arguments: object) -> str:
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(*arguments))


def parts(status: Status | None, events: list[Event], *, master: bool) -> Parts:
    """Render what changes with the fight. For the players, give it only what has passed their filter."""
    if status is None:
        return {"title": "affray", "sides": _macro("nothing", master), "timeline": "", "ask": "", "log": ""}
    return {
        "title": _macro("title", status),
        "timeline": _macro("timeline", list(_timeline(status))),
        "sides": _macro("sides", _sides(status), status, master),
        "ask": _macro("ask", status["waiting_for"], status["awaiting_orders"], master),
        "log": _macro("log", list(_entries(events, master))[::-1]),
    }


def chances_part(latest: Chances | None, by_round: dict[int, dict[str, float]]) -> Parts:
    """Render the chart of each side's chances."""
    return {"chances": _macro("chances", latest, sorted(by_round.items()))}


def _sides(status: Status) -> dict[str, list[tuple[str, list[CombatantStatus]]]]:
    """Return each side's combatants, with each crowd of numbered copies as a group."""
    kinds = [(who["side"], _stem(who["name"])) for who in status["combatants"]]
    copies = Counter(kinds)
    sides: dict[str, dict[str, list[CombatantStatus]]] = {}
    for (side, stem), who in zip(kinds, status["combatants"], strict=True):
        sides.setdefault(side, {}).setdefault(stem if copies[side, stem] >= MIN_GROUP else "", []).append(who)
    return {side: sorted(groups.items(), key=lambda group: bool(group[0])) for side, groups in sides.items()}


def _stem(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if number.isdecimal() else ""


def _timeline(status: Status) -> Iterable[tuple[str, list[str]]]:
    slots: dict[str, list[str]] = {mark: [] for mark in status["marks"] if not status["over"]}
    for entry in status["timeline"]:
        later = message("round {round}", round=entry["round"]) if entry["round"] != status["round"] else ""
        when = joined(filter(None, [later, entry["when"]])) or message("this round")
        slots.setdefault(when, []).append(entry["text"])
    return slots.items()


def _entries(events: list[Event], master: bool) -> Iterable[LogEntry]:
    for _, found in groupby(events, lambda event: (event["round"], event["beat"])):
        action = list(found)
        if all("summed" in event for event in action):
            continue
        lines = list(narrate(action, (action[0]["round"], action[0]["when"])))
        yield LogEntry(
            key=action[0]["beat"],
            round=action[0]["round"],
            when=action[0]["when"],
            secret=all(event["secret"] for event in action),
            sentences=[line for line in lines if line.style == "event"] or lines,
            why=[line for line in explain(action) if line.style != "event"] if master else [],
        )
