"""What the players' pages ask of the server. A browser is known by a secret in its cookie, and needs no account."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from affray.errors import AffrayError
from affray.messages import message, translated
from affray.store import seats
from affray.table.seats.commands import NOT_DONE, SeatCommand, SeatError
from affray.table.views.shared_screen import shared_screen
from affray.web.broadcaster import Broadcaster
from affray.web.players.consent import qr_code
from affray.web.players.screen import MOST_ROUNDS, story
from affray.web.players.seat import SeatChoices, granted, seat_form, version_of
from affray.web.players.throttle import CLAIMS, Throttle
from affray.web.templating import page

T = TypeVar("T")

COOKIE = "affray-seat"
YEAR = 365 * 24 * 60 * 60


class Sent(BaseModel):
    """A command, and the version of the seat's page that it is meant for."""

    command: SeatCommand
    at: str


class Claiming(BaseModel):
    """A request for a character, or the end of a claim."""

    do: Literal["claim", "leave"]
    name: str


def device_of(request: Request) -> str:
    """Return what a browser is known by in the store, or nothing if it has no secret."""
    secret = request.cookies.get(COOKIE, "")
    return sha256(secret.encode(errors="replace")).hexdigest() if len(secret) >= 32 else ""


def players_routes(broadcaster: Broadcaster, seat_link: str) -> APIRouter:
    """Return the routes. `seat_link` opens a seat from the network, if the server is on one."""
    router, throttle, store, qr = APIRouter(), Throttle(), broadcaster.store, qr_code(seat_link)

    def client_of(request: Request) -> str:
        # Anybody can make up a new secret, so only one that has a seat is counted apart from its address.
        device = device_of(request)
        return (
            device if granted(broadcaster.claims, device) else request.client.host if request.client else ""
        )

    async def call(request: Request, work: Callable[[], T]) -> T:
        async with throttle.turn(client_of(request)):
            try:
                return await broadcaster.call(work)
            except AffrayError as error:
                raise error if isinstance(error, SeatError) else SeatError(NOT_DONE) from None

    @router.get("/")
    async def screen(request: Request) -> Response:
        async with throttle.turn(client_of(request)):
            return HTMLResponse(page("players", qr=qr))

    @router.get("/seat/")
    async def seat(request: Request) -> Response:
        async with throttle.turn(client_of(request)):
            response = HTMLResponse(page("seat"))
        secret = request.cookies[COOKIE] if device_of(request) else secrets.token_urlsafe(24)
        # With no path, it is sent only within this link, and not to other servers on the same machine.
        response.set_cookie(COOKIE, secret, YEAR, path=None, httponly=True, samesite="lax")
        return response

    @router.get("/events")
    async def screen_events(request: Request) -> Response:
        async with throttle.turn(client := client_of(request)):
            return broadcaster.respond("players", client)

    @router.get("/seat/events")
    async def seat_events(request: Request) -> Response:
        async with throttle.turn(client := client_of(request)):
            return broadcaster.respond("seat", client, device_of(request))

    @router.get("/log")
    @router.get("/seat/log")
    async def earlier(request: Request, rounds: Annotated[int, Query(ge=1, le=MOST_ROUNDS)]) -> Response:
        def render() -> str:
            with (history := broadcaster.fight().history).reading():
                return story(shared_screen(history, rounds))

        return HTMLResponse(await call(request, render))

    @router.post("/seat/claim")
    async def claim(request: Request, sent: Claiming) -> dict[str, str]:
        def work() -> None:
            known = broadcaster.seats().known() if store.change_marker() else None
            name = known.real_names[sent.name] if known and sent.name in known.party else ""
            if sent.do == "leave":
                seats.release(store, device, name or sent.name)
            elif name:
                seats.request(store, device, name)
            else:
                raise SeatError(message("Nobody of that name is in the party."))

        if not (device := device_of(request)):
            raise SeatError(message("A seat needs a cookie. Allow them for this page, and load it again."))
        await throttle.count(client_of(request), CLAIMS)
        await call(request, work)
        await broadcaster.refresh(claims=True)
        return {}

    @router.post("/seat/order")
    async def order(request: Request, sent: SeatChoices) -> Response:
        def render() -> str:
            claimed = granted(seats.claims(store), device_of(request))
            playing = claimed and store.change_marker()
            return seat_form(broadcaster.seats().known(), claimed, sent) if playing else ""

        return HTMLResponse(await call(request, render))

    @router.post("/seat/command")
    async def command(request: Request, sent: Sent) -> dict[str, str]:
        answer = await call(request, lambda: _done(broadcaster, device_of(request), sent))
        await broadcaster.refresh()
        return answer

    return router


def _done(broadcaster: Broadcaster, device: str, sent: Sent) -> dict[str, str]:
    if not (claimed := granted(seats.claims(broadcaster.store), device)):
        raise SeatError(message("You have no seat. Ask the game master for one."))
    (fight, token, *_), before = (*sent.at.split(":"), ""), broadcaster.version()
    if fight != before.partition(":")[0]:
        raise SeatError(
            message("Another fight has been taken up since you last saw this page. Nothing was done.")
        )
    table = broadcaster.seats()
    notes = table.do(claimed, sent.command, token)
    broadcaster.note_a_seats_move(before)
    return {"notes": translated(notes), "version": version_of(int(fight), table.known().asked(claimed))}
