"""The application. The guard in front of it has checked each request, and taken the key out of its path."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from fastapi.staticfiles import StaticFiles

from affray.errors import AffrayError
from affray.messages import message, translated
from affray.table.fight import StaleError
from affray.web.broadcaster import Broadcaster
from affray.web.fight.routes import fight_routes
from affray.web.players.consent import consent_routes
from affray.web.players.routes import players_routes
from affray.web.players.throttle import TooFastError
from affray.web.preparing.campaign import campaign_page, campaign_routes
from affray.web.preparing.routes import draft_routes
from affray.web.templating import page


def create_app(broadcaster: Broadcaster, players_link: str, seat_link: str = "") -> FastAPI:
    """Build the application. `seat_link` opens a seat from the network, if the server is on one."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(task()) for task in (broadcaster.watch, broadcaster.forecast)]
        yield
        for task in tasks:
            task.cancel()
        broadcaster.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    # Windows takes these from its registry, where other programs often make them text/plain.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)
    app.mount("/static", StaticFiles(packages=[("affray.web", "static")]))

    @app.exception_handler(AffrayError)
    def refused(request: Request, error: AffrayError) -> Response:
        text = translated(str(error))
        if isinstance(error, TooFastError):
            return PlainTextResponse(text, 429)
        if request.headers.get("sec-fetch-mode") == "navigate" and request.scope["path"].startswith("/gm/"):
            return HTMLResponse(page("refusal", text=text, players_link=players_link), 400)
        return JSONResponse({"error": text}, 409 if isinstance(error, StaleError) else 400)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        return refused(request, AffrayError(message("The request is not one that the page makes.")))

    @app.get("/gm/")
    async def first_page() -> Response:
        if await broadcaster.call(broadcaster.store.change_marker):
            return HTMLResponse(page("fight", players_link=players_link))
        return HTMLResponse(await broadcaster.call(lambda: campaign_page(broadcaster.store, players_link)))

    @app.get("/gm/events")
    async def master_events() -> Response:
        return broadcaster.respond("gm")

    app.include_router(players_routes(broadcaster, seat_link), prefix="/players")
    app.include_router(consent_routes(broadcaster, players_link, seat_link), prefix="/gm")
    app.include_router(fight_routes(broadcaster), prefix="/gm")
    app.include_router(campaign_routes(broadcaster, players_link), prefix="/gm")
    app.include_router(draft_routes(broadcaster, players_link), prefix="/gm")
    return app
