"""The campaign's page: its roster, its saved encounters, its fights, and the examples."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold
from affray.store import Store
from affray.store.archive import export
from affray.table.campaign.roster import enrolments
from affray.table.files.examples import examples
from affray.table.files.plugins import installed
from affray.table.files.text import decoded, read_tables
from affray.web.broadcaster import Broadcaster
from affray.web.preparing import encounters
from affray.web.preparing.routes import Upload, campaign_name, usable
from affray.web.preparing.sheets import read_alone
from affray.web.templating import page


class Request(BaseModel):
    """Something to do to the campaign, and the name or the number that it is about."""

    do: Literal["begin", "take up", "strike off", "delete", "resume", "start", "example"]
    name: str = ""
    number: int = 0
    orders: bool = False
    real_dice: bool = False


def campaign_page(store: Store, players_link: str) -> str:
    """Render it."""
    plugins, faults = installed().usable()
    return page(
        "campaign",
        campaigns=store.campaigns(),
        name=campaign_name(store),
        roster=[(each, read_alone(each["table"], plugins)) for each in store.roster()],
        games={name: plugin for name, plugin in plugins.items() if plugin.sheet},
        faults=faults.values(),
        encounters=store.encounters().values(),
        fights=store.fights()[::-1],
        examples=examples(plugins),
        players_link=players_link,
    )


def campaign_routes(broadcaster: Broadcaster, players_link: str) -> APIRouter:
    """Return the routes."""
    router, store = APIRouter(), broadcaster.store

    @router.get("/campaign")
    async def show() -> Response:
        return HTMLResponse(await broadcaster.call(lambda: campaign_page(store, players_link)))

    @router.post("/campaign")
    async def change(sent: Request) -> dict[str, str]:
        await broadcaster.call(lambda: _do(store, sent))
        await broadcaster.refresh()
        return {"go": "./" if sent.do in ("resume", "start", "example") else "campaign"}

    @router.post("/prepare/roster")
    async def enrol(sent: Upload) -> dict[str, str]:
        def work() -> None:
            tables = read_tables(decoded(sent.data, sent.name), sent.name)
            store.enrol(enrolments(tables, sent.name, usable(), store.enrolled()), replace=True)

        await broadcaster.call(work)
        return {"go": "campaign"}

    @router.post("/export")
    async def exported() -> dict[str, str]:
        return await broadcaster.call(lambda: {"file": f"{campaign_name(store)}.json", "text": export(store)})

    return router


def _do(store: Store, sent: Request) -> None:
    match sent.do:
        case "begin" | "take up":
            store.switch_campaign(sent.name, new=sent.do == "begin")
        case "strike off":
            store.strike_off(sent.name)
        case "delete":
            store.delete_encounter(sent.name)
        case "resume":
            store.resume(sent.number)
        case "start" | "example":
            plugins, example = usable(), sent.do == "example"
            draft = examples(plugins).get(sent.name) if example else store.encounters().get(fold(sent.name))
            if draft is None:
                raise AffrayError(message('There is no encounter "{name}".', name=sent.name))
            encounter = encounters.ready(store, draft, plugins, alone=example)
            encounters.start(
                store, encounter, orders=sent.orders, real_dice=sent.real_dice, rehearsal=example
            )
