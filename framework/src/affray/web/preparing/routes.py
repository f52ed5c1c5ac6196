"""The pages of a sheet and of an encounter. Each page holds its own draft, and sends it with every request."""

from typing import Any, Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import Base64Bytes, BaseModel

from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.languages import current_language
from affray.messages import message, translated
from affray.spelling import fold
from affray.store import Store
from affray.table.files.examples import examples
from affray.table.files.importing import import_text
from affray.table.files.plugins import installed
from affray.table.files.writing import as_toml, encounter_as_toml
from affray.table.views.bestiary_search import suggestions
from affray.web import odds_workers
from affray.web.broadcaster import Broadcaster
from affray.web.preparing import edits, encounters, sheets
from affray.web.preparing.edits import Edit
from affray.web.templating import fragment, macro, page

MAX_FOUND = 12
QUICK_SECONDS = 0.2


class Enlistment(BaseModel):
    """Combatants to add to an encounter."""

    tables: list[Table]
    side: str = ""


class Draft(BaseModel):
    """A sheet or an encounter, and what the page has around it."""

    kind: Literal["sheet", "encounter"] = "encounter"
    table: Table = {}
    edits: list[Edit | Enlistment] = []
    opened: list[int] = []
    replacing: str = ""
    character: bool = False
    orders: bool = False
    real_dice: bool = False
    rehearsal: bool = False
    quick: bool = False


class Upload(BaseModel):
    """A file."""

    name: str
    data: Base64Bytes


class Pasted(BaseModel):
    """Stat blocks."""

    text: str


def usable() -> dict[str, Plugin]:
    """Return the plugins that load."""
    return installed().usable()[0]


def campaign_name(store: Store) -> str:
    """Return the current campaign's name, if one has begun."""
    return next((each["name"] for each in store.campaigns() if each["current"]), "")


def draft_routes(broadcaster: Broadcaster, players_link: str) -> APIRouter:
    """Return the routes."""
    router, store = APIRouter(), broadcaster.store

    @router.get("/sheet")
    async def sheet_page(name: str = "", system: str = "", character: bool = True) -> Response:
        def render() -> str:
            entry = store.enrolled().get(fold(name))
            if name and not entry:
                raise AffrayError(message('There is nobody called "{typed}".', typed=name))
            return page(
                "sheet",
                table=entry.keys if entry else {"system": system},
                name=name,
                character=entry.character if entry else character,
                campaign=campaign_name(store),
                players_link=players_link,
            )

        return HTMLResponse(await broadcaster.call(render))

    @router.get("/encounter")
    async def encounter_page(saved: str = "", example: str = "") -> Response:
        def render() -> str:
            plugins = usable()
            table = (
                store.encounters().get(fold(saved))
                if saved
                else examples(plugins).get(example)
                if example
                else {}
            )
            if table is None:
                raise AffrayError(message('There is no encounter "{name}".', name=saved or example))
            return page(
                "encounter",
                table=table,
                saved=saved,
                example=example,
                party=[
                    encounters.by_name(each.name, each.keys, plugins)
                    for each in store.enrolled().values()
                    if each.character
                ],
                games=[name for name, plugin in plugins.items() if plugin.sheet],
                can_paste=any(plugin.readers for plugin in plugins.values()),
                foes=encounters.FOES,
                campaign=campaign_name(store),
                players_link=players_link,
            )

        return HTMLResponse(await broadcaster.call(render))

    @router.post("/prepare/edit")
    async def edit(sent: Draft) -> dict[str, Any]:
        def work() -> dict[str, Any]:
            plugins = usable()
            notes = _apply_edits(sent, plugins)
            return {"parts": _parts(store, sent, plugins), "table": sent.table, "notes": notes}

        return await broadcaster.call(work)

    @router.post("/prepare/chances")
    async def chances(sent: Draft) -> Response:
        try:
            encounter = await broadcaster.call(lambda: encounters.ready(store, sent.table, usable()))
        except AffrayError as error:
            return HTMLResponse(macro("chances", "chances", str(error), [], []))
        seconds = QUICK_SECONDS if sent.quick else odds_workers.SECONDS
        found = await broadcaster.workers["chances"].latest(odds_workers.chances, encounter, seconds)
        return HTMLResponse(macro("chances", "chances", found, encounter.players_sides, [], True))

    @router.post("/prepare/save")
    async def save(sent: Draft) -> dict[str, str]:
        def work() -> None:
            if sent.kind == "encounter":
                return store.save_encounter(encounters.finished(sent.table), replacing=sent.replacing)
            table = edits.without_blank_rows(sent.table)
            return sheets.enrol(store, table, usable(), character=sent.character, replacing=sent.replacing)

        await broadcaster.call(work)
        return {"go": "campaign"}

    @router.post("/prepare/start")
    async def start(sent: Draft) -> dict[str, str]:
        def work() -> None:
            encounter = encounters.ready(store, sent.table, usable())
            encounters.start(
                store, encounter, orders=sent.orders, real_dice=sent.real_dice, rehearsal=sent.rehearsal
            )

        await broadcaster.call(work)
        await broadcaster.refresh()
        return {"go": "./"}

    @router.post("/prepare/toml")
    async def toml(sent: Draft) -> dict[str, str]:
        if sent.kind == "sheet":
            table = edits.without_blank_rows(sent.table)
            return {"file": f"{table.get('name', 'sheet')}.toml", "text": as_toml([table]).lstrip()}
        table = encounters.finished(sent.table)
        return {"file": f"{table['name']}.toml", "text": encounter_as_toml(table)}

    @router.post("/prepare/file")
    async def file(sent: Upload) -> Table:
        return await broadcaster.call(lambda: encounters.from_file(sent.data, sent.name))

    @router.post("/prepare/paste")
    async def paste(sent: Pasted) -> Response:
        return HTMLResponse(await broadcaster.call(lambda: _pasted(sent.text)))

    @router.post("/prepare/keep")
    async def keep(sent: Enlistment) -> dict[str, str]:
        names = await broadcaster.call(lambda: store.enrol([(table, False) for table in sent.tables]))
        return {"notes": translated(message("On the roster: {names:, }.", names=names))}

    @router.get("/creatures")
    async def creatures(text: str = "", rules: str = "", fight: bool = False) -> Response:
        def look() -> tuple[dict[str, Plugin], list[Table]]:
            plugins = {name: each for name, each in usable().items() if not fight or name in rules.split()}
            return plugins, [each.keys for each in store.enrolled().values() if fight or not each.character]

        plugins, roster = await broadcaster.call(look)
        found = await broadcaster.call(
            lambda: suggestions(text, plugins, roster, MAX_FOUND + 1, rules.split())
        )
        if not found and len(text.strip()) > 2:
            question = (text, list(plugins), roster, current_language().code)
            found = await broadcaster.workers["search"].latest(odds_workers.creatures, *question) or []
        shown = [
            (each, encounters.by_name(translated(each["name"]), each["table"], plugins)) for each in found
        ]
        return HTMLResponse(
            macro("creatures", "found", shown[:MAX_FOUND], bool(found[MAX_FOUND:]), text, fight)
        )

    return router


def _apply_edits(sent: Draft, plugins: dict[str, Plugin]) -> str:
    """Change the draft. An edit that no longer fits is told of, and holds up no other."""
    notes = ""
    for each in sent.edits:
        try:
            if isinstance(each, Enlistment):
                encounters.enlist(sent.table, each.tables, each.side.strip(), plugins)
            else:
                edits.apply(sent.table, each)
        except AffrayError as error:
            notes = translated(str(error))
    return notes


def _parts(store: Store, sent: Draft, plugins: dict[str, Plugin]) -> dict[str, str]:
    table = sent.table
    if sent.kind == "sheet":
        fields = sheets.sheet_fields(table, str(table.get("system")), plugins)
        reading = sheets.read_alone(edits.without_blank_rows(table), plugins)
        return {
            "form": macro("fields", "sheet", table, fields, not sent.character),
            "reading": macro("creatures", "reading", reading, True),
        }
    builder = encounters.builder_of(table, sent.opened, store.enrolled(), plugins)
    return {"form": fragment("builder", builder=builder, plugins=plugins)}


def _pasted(text: str) -> str:
    if not text.strip():
        return ""
    plugins = usable()
    try:
        found = import_text(text, message("The pasted text"), plugins)
    except AffrayError as error:
        return macro("creatures", "reading", sheets.Reading(fault=str(error)))
    # Each as it is written, and with what the bestiary's creature of that name would add.
    bare, whole = (
        [
            {key: each for key, each in table.items() if key != "side"}
            for table in found.tables("", bestiary=taken)
        ]
        for taken in (False, True)
    )
    scene = Scene(Encounter(rules=(found.system,)), plugins)
    readings = [sheets.reading_of(table, scene) for table in bare]
    read = list(zip(bare, whole, readings, found.creatures, strict=True))
    return macro("creatures", "pasted", read, found.unread, [str(each) for each in found.doubts])
