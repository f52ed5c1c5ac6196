"""The parts of a seat's page. Only what the players know comes here."""

import json
from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

from affray.spelling import fold
from affray.store.seats import Claim
from affray.table.seats.commands import SeatOrder
from affray.table.seats.view import Asked, KnownFight, SeatView
from affray.table.views.documents import Status
from affray.web.fight.order_form import Choices, order_form
from affray.web.templating import Parts, fragment, macro


class SeatChoices(SeatOrder):
    """What is chosen so far on a seat's order form."""

    previous: str = ""


class Place(NamedTuple):
    """One of the party, as a browser may claim them."""

    name: str
    mine: Claim | None
    taken: bool


class SeatPage(NamedTuple):
    """All that one browser's page shows, beside the shared screen."""

    fight: int
    status: Status | None
    view: SeatView
    places: list[Place]
    absent: list[str]
    """The seat's characters who are not in the party just now."""


def granted(claims: Collection[Claim], device: str) -> list[str]:
    """Return the characters that a browser plays."""
    return [each.name for each in claims if each.granted and each.device == device]


def seat_page(fight: int, known: KnownFight | None, claims: Collection[Claim], device: str) -> SeatPage:
    """Read a browser's page, in the thread that has the store."""
    claimed = granted(claims, device)
    if known is None:
        return SeatPage(fight, None, SeatView([], None), [], claimed)
    mine = {fold(each.name): each for each in claims if each.device == device}
    taken = {fold(each.name) for each in claims if each.granted}
    keys = {name: fold(known.real_names[name]) for name in known.party}
    places = [Place(name, mine.get(key), key in taken) for name, key in keys.items()]
    absent = [name for name in claimed if fold(name) not in keys.values()]
    return SeatPage(fight, known.status, known.seat(claimed), places, absent)


def version_of(fight: int, asked: Asked | None) -> str:
    """Return what a seat's commands are meant for. The game master's version would count the secret lines."""
    return f"{fight}:{asked.token if asked else ''}"


def seat_parts(page: SeatPage, shared: Parts) -> Parts:
    """Render them, with those of the shared screen."""
    parts = shared | {name: macro("seat_parts", name, page) for name in ("me", "ask", "sheets", "plan")}
    digest = sha256(json.dumps(parts).encode()).hexdigest()[:12]
    return parts | {"version": f"{version_of(page.fight, page.view.asked)}:{digest}"}


def seat_form(known: KnownFight, claimed: Collection[str], sent: SeatChoices) -> str:
    """Render the order form. It opens on whom the fight waits for."""
    names, asked = known.played_by(claimed), known.asked(claimed)
    if not names or known.status["over"]:
        return ""
    waited = asked.wait["who"] if asked and asked.wait["kind"] == "order" else ""
    choices = Choices(**sent.model_dump() | {"actor": sent.actor or waited})
    form = order_form(known.loaded, choices, only=names)
    looks = {who["name"]: who for who in known.status["combatants"]}
    return fragment("order", form=form and form._replace(over=False), looks=looks)
