"""The routes. The guard in front of them has checked each request, and taken the key out of its path."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel

from affray.errors import AffrayError
from affray.languages import current_language
from affray.messages import message, translated
from affray.table.commands.completion import completions
from affray.table.commands.lines import split_dice
from affray.table.fight import StaleError
from affray.table.views.narration import plain
from affray.web import pages
from affray.web.broadcaster import MAX_VIEWERS, Broadcaster
from affray.web.opening import Opening, examples, open_fight
from affray.web.order_form import order_form


class Line(BaseModel):
    """A table line, and the version of the table that the page was showing."""

    line: str
    at: str


def create_app(broadcaster: Broadcaster, players_link: str) -> FastAPI:
    """Build the application."""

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
        return JSONResponse({"error": translated(str(error))}, 409 if isinstance(error, StaleError) else 400)

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        return JSONResponse(
            {"error": translated(message("The request is not one that the page makes."))}, 400
        )

    def stream(name: str) -> Response:
        if broadcaster.viewers[name] >= MAX_VIEWERS:
            return PlainTextResponse(
                translated(message("At most {most} pages can watch.", most=MAX_VIEWERS)), 503
            )
        return StreamingResponse(
            broadcaster.stream(name, current_language().code), media_type="text/event-stream"
        )

    @app.get("/players/")
    async def players_page() -> Response:
        return HTMLResponse(pages.page("players"))

    @app.get("/players/events")
    async def players_events() -> Response:
        return stream("players")

    @app.get("/gm/")
    async def master_page() -> Response:
        return HTMLResponse(pages.page("master", players_link=players_link))

    @app.get("/gm/events")
    async def master_events() -> Response:
        return stream("gm")

    @app.post("/gm/line")
    async def line(sent: Line) -> dict[str, str]:
        reply = await broadcaster.call(
            lambda: broadcaster.fight(sent.at).do(sent.line, at=sent.at.partition(":")[2])
        )
        await broadcaster.refresh()
        return {
            "notes": plain((*reply.first, *reply.notes)),
            "version": await broadcaster.call(broadcaster.version),
        }

    @app.get("/gm/menu")
    async def actions(actor: str) -> Response:
        return JSONResponse(await broadcaster.call(lambda: order_form(broadcaster.fight().look(), actor)))

    @app.get("/gm/complete")
    async def complete(text: str) -> list[str]:
        split_dice(text)
        offers = await broadcaster.call(lambda: completions(broadcaster.fight().look(), text))
        return [text[: len(text) - length] + word for word, _, length in offers[:50]]

    @app.get("/gm/odds")
    async def odds(line: str) -> Response:
        found = await broadcaster.odds(split_dice(line)[0])
        return HTMLResponse(pages.page("odds", odds=found or message("There are no odds to give.")))

    @app.get("/gm/openings")
    async def openings() -> Response:
        fights, roster, known = await broadcaster.call(
            lambda: (broadcaster.store.fights(), broadcaster.store.roster(), examples())
        )
        return HTMLResponse(pages.page("openings", fights=fights[::-1], roster=roster, examples=known))

    @app.post("/gm/start")
    async def start(form: Opening) -> dict[str, str]:
        def opened() -> list[str]:
            if form.at != broadcaster.version():
                raise StaleError(message("The table has changed since you last saw it. Nothing was done."))
            return open_fight(broadcaster.store, form)

        notes = await broadcaster.call(opened)
        await broadcaster.refresh()
        return {
            "notes": "\n".join(map(translated, notes)),
            "version": await broadcaster.call(broadcaster.version),
        }

    return app
