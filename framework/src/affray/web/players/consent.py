"""The game master's side of the seats: the QR code, the requests, and taking a seat back."""

from typing import Literal

import segno
from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup
from pydantic import BaseModel

from affray.spelling import fold
from affray.store import seats
from affray.table.commands.typed import Change
from affray.web.broadcaster import Broadcaster
from affray.web.templating import macro


class Decision(BaseModel):
    """What the game master makes of one claim."""

    do: Literal["grant", "release"]
    device: str
    name: str


def qr_code(link: str) -> Markup:
    """Return a link as a picture, or nothing for no link."""
    return Markup(link and segno.make(link).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


def consent_routes(broadcaster: Broadcaster, players_link: str, seat_link: str) -> APIRouter:
    """Return the routes."""
    router, store, qr = APIRouter(), broadcaster.store, qr_code(seat_link)

    @router.get("/seats")
    async def dialog() -> Response:
        def render() -> str:
            status = broadcaster.fight().status()
            return macro(
                "consent", "dialog", seats.claims(store), status, seat_link or players_link + "seat/", qr
            )

        return HTMLResponse(await broadcaster.call(render))

    @router.post("/seats")
    async def decide(sent: Decision) -> dict[str, str]:
        def work() -> None:
            if sent.do == "release":
                seats.release(store, sent.device, sent.name)
                return
            seats.grant(store, sent.device, sent.name)
            # The fight must wait for the player, and put the rules' choices to them.
            for who in broadcaster.fight().status()["combatants"]:
                if fold(who["name"]) == fold(sent.name) and who["orders"] != "person":
                    Change(do="orders", who=[who["name"]], key="person").apply(broadcaster.fight())

        try:
            await broadcaster.call(work)
        finally:
            await broadcaster.refresh(claims=True)
        return {}

    return router
