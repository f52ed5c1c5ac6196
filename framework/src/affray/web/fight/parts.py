"""The parts of the game master's page that change with the fight."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from affray.engine.plugins.sheets import Hint
from affray.errors import AffrayError
from affray.messages import joined, message
from affray.store.seats import Claim
from affray.table.fight import Fight
from affray.table.history.stored import StoredFight
from affray.table.views.documents import CombatantStatus, Status
from affray.table.views.field import Field, field_of
from affray.table.views.sheet import faces_so_far, objections, offers_words, stat_wanted
from affray.web.fight import log
from affray.web.fight.field_picture import picture_of
from affray.web.templating import Parts, macro

MIN_GROUP = 4
"""How many copies make a group that can be folded away."""


class MastersView(NamedTuple):
    """All that the game master's page shows of one state."""

    status: Status
    log: log.Log
    field: Field
    faces: list[int]
    objections: dict[int, str]
    stat: tuple[Hint, list[str]] | None
    lines: dict[str, str]
    """The lines that the fight's own rules offer, with their help."""
    has_words: bool = False
    """The order that is awaited can be made of words that the game offers."""


def masters_view(fight: Fight) -> MastersView:
    """Read a fight, within `history.reading`."""
    snapshot = fight.history.snapshot()
    faces = faces_so_far(StoredFight(snapshot))
    view = MastersView(fight.status(), log.latest(fight.history), field_of(snapshot), faces, {}, None, {})
    # A fight whose plugin is gone can still be read.
    with suppress(AffrayError):
        loaded = fight.load()
        lines = {verb: meaning for verb, (_, meaning) in loaded.scene.rulebook.lines.items()}
        view = view._replace(objections=objections(loaded), stat=stat_wanted(loaded), lines=lines)
        asked = loaded.asks("order")
        view = view._replace(has_words=bool(asked and offers_words(loaded, asked.who)))
    return view


def masters_parts(view: MastersView, claims: list[Claim]) -> Parts:
    """Render them."""
    status = view.status
    return heading_parts(status) | {
        "sides": macro("cards", "sides", sides_of(status), status, view),
        "ask": macro("ask", "ask", view),
        "requests": macro("consent", "requests", claims),
        "seated": macro("consent", "seated", claims, status),
        "after": macro("after", "after", status, view.lines),
        "field": macro("field", "field", picture_of(status, view.field)),
        "log": macro("log", "log", view.log),
    }


def no_fight() -> Parts:
    """Render them for a campaign that has no fight."""
    blank = dict.fromkeys(("timeline", "ask", "after", "field", "log"), "")
    return blank | {"title": "affray", "sides": macro("cards", "nothing")}


def heading_parts(status: Status) -> Parts:
    """Render the title and the timeline, which the players have too."""
    return {
        "title": macro("cards", "title", status),
        "timeline": macro("cards", "timeline", list(_timeline(status))),
    }


def sides_of(status: Status) -> dict[str, list[tuple[str, list[CombatantStatus]]]]:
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
    """Return what is still to come, by its place in the round."""
    slots: dict[str, list[str]] = {mark: [] for mark in status["marks"]}
    for entry in status["timeline"]:
        later = message("round {round}", round=entry["round"]) if entry["round"] != status["round"] else ""
        when = joined(filter(None, [later, entry["when"]])) or message("this round")
        slots.setdefault(when, []).append(entry["text"])
    return ((when, texts) for when, texts in slots.items() if texts)
