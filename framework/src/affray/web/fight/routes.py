"""What the page of a fight asks of the server."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from affray.engine.combat.kinds import KINDS
from affray.engine.plugins.sheets import Sheet
from affray.errors import AffrayError
from affray.languages import current_language
from affray.messages import constant, message, translated
from affray.table.commands.completion import completions
from affray.table.commands.lines import split_dice
from affray.table.commands.names import Names
from affray.table.commands.typed import AnyCommand, GivenOrder
from affray.table.fight import Fight, StaleError
from affray.table.views.narration import plain
from affray.table.views.posts import in_parts, standings, written
from affray.table.views.sheet import sheet_view
from affray.web import odds_workers
from affray.web.broadcaster import Broadcaster
from affray.web.fight import log
from affray.web.fight.order_form import Choices, order_form
from affray.web.fight.parts import sides_of
from affray.web.templating import fragment, macro


class Seen(BaseModel):
    """The version of the fight that the page was showing."""

    at: str


class Sent(Seen):
    """A command, and the version that it is meant for."""

    command: AnyCommand


def fight_routes(broadcaster: Broadcaster) -> APIRouter:
    """Return the routes."""
    router = APIRouter()

    async def rendered(render: Callable[[Fight], str]) -> Response:
        return HTMLResponse(await broadcaster.call(lambda: render(broadcaster.fight())))

    @router.post("/command")
    async def command(sent: Sent) -> dict[str, object]:
        notes, version = await broadcaster.call(lambda: _done(broadcaster, sent))
        await broadcaster.refresh()
        return {"notes": notes, "version": version, "parts": broadcaster.parts("gm", current_language().code)}

    @router.post("/order")
    async def order(sent: Choices) -> Response:
        return await rendered(
            lambda fight: fragment("order", form=order_form(fight.look(), sent), looks=None)
        )

    @router.get("/reach")
    async def reach(line: str) -> dict[str, float]:
        return await broadcaster.workers["odds"].latest(odds_workers.reach, broadcaster.snapshot, line) or {}

    @router.get("/odds")
    async def odds(line: str) -> Response:
        line = split_dice(line)[0]
        found = await broadcaster.workers["odds"].latest(odds_workers.odds, broadcaster.snapshot, line)
        return HTMLResponse(macro("chances", "odds", found or ""))

    @router.get("/complete")
    async def complete(text: str) -> list[str]:
        split_dice(text)
        offers = await broadcaster.call(lambda: completions(broadcaster.fight().look(), text))
        return [text[: len(text) - length] + word for word, _, length in offers[:50]]

    @router.get("/log")
    async def earlier(events: int) -> Response:
        def render(fight: Fight) -> str:
            with fight.history.reading():
                return macro("log", "log", log.latest(fight.history, events))

        return await rendered(render)

    @router.get("/entry")
    async def entry(key: str) -> Response:
        return await rendered(lambda fight: log.opened(fight, key))

    @router.get("/combatant")
    async def combatant(who: str = "") -> Response:
        return await rendered(lambda fight: _combatant(fight, who))

    @router.get("/reinforcements")
    async def reinforcements() -> Response:
        def render(fight: Fight) -> str:
            book, status = fight.look().scene.rulebook, fight.status()
            one_line = any(each.sheet and each.sheet.one_line_key for each in book.plugins.values())
            values = {"sides": sides_of(status), "players": status["players"], "one_line": one_line}
            return fragment("reinforcements", rules=list(book.plugins), **values)

        return await rendered(render)

    @router.get("/more")
    async def more() -> Response:
        def render(fight: Fight) -> str:
            lines = {verb: meaning for verb, (_, meaning) in fight.look().scene.rulebook.lines.items()}
            return macro("after", "more", lines)

        return await rendered(render)

    @router.get("/post")
    async def post(
        form: Literal["text", "markdown", "bbcode", "discord"] = "bbcode",
        dice: bool = False,
        whole: bool = False,
    ) -> Response:
        def render(fight: Fight) -> str:
            news, status = fight.report(whole=whole, peek=True)
            text = written(
                [*news.told(rolls=dice), *standings(status)], "markdown" if form == "discord" else form
            )
            parts = in_parts(text) if form == "discord" else [text]
            return fragment("post", parts=parts, form=form, dice=dice, whole=whole, at=broadcaster.version())

        return await rendered(render)

    @router.post("/posted")
    async def posted(sent: Seen) -> dict[str, str]:
        def mark() -> None:
            if sent.at != broadcaster.version():
                raise StaleError(message("The fight has moved on since you last saw it. Nothing was done."))
            broadcaster.fight().report()

        await broadcaster.call(mark)
        return {"notes": translated(message("The next post will begin from here."))}

    return router


def _done(broadcaster: Broadcaster, sent: Sent) -> tuple[str, str]:
    """Do a command. Return what the log will not show of it, and the version that it has led to."""
    command = sent.command
    # An order is no worse for coming after a player's.
    is_order = isinstance(command, GivenOrder) and command.do == "order" and not command.faces
    at = broadcaster.after_seats_moves(sent.at) if is_order else sent.at
    fight, (key, _, before) = broadcaster.fight(at), at.partition(":")
    reply = command.apply(fight, before)
    with fight.history.reading():
        notes, version = plain((*reply.first, *reply.notes)), fight.version()
        if not notes and version == before and (wait := fight.status()["waiting_for"]):
            notes = translated(wait["text"])
    return notes, f"{key}:{version}"


def _combatant(fight: Fight, name: str) -> str:
    """Render one combatant's sheet with its controls or, for a group or for nobody, the controls alone."""
    with fight.history.reading():
        loaded, status = fight.load(), fight.status()
    names, book = Names(loaded.state), loaded.scene.rulebook
    one = names.people.get(name)
    if name and not (one or name in names.groups):
        raise AffrayError(message('There is nobody called "{typed}".', typed=name))
    picked = [one] if one else [who for who in names.groups.get(name, ()) if loaded.ctx.standing(who)]
    systems = [one.system] if one else book.systems
    sheet = type(one.sheets[0]) if one else None
    return fragment(
        "combatant",
        title=name,
        who=next((who for who in status["combatants"] if one and who["id"] == one.id), None),
        sheet=sheet_view(loaded, one) if one else None,
        carries=bool(sheet and sheet.supplies_in is not Sheet.supplies_in),
        hints=sheet.hints() if sheet else {},
        picked=[who.name for who in picked],
        sides=sides_of(status),
        kinds=[
            *map(message, KINDS),
            *(constant(plugin.domain, kind) for plugin in book.plugins.values() for kind in plugin.kinds),
        ],
        saves=[save for system in systems for save in book.plugins[system].saves],
        conditions=list(
            dict.fromkeys(each.name for system in systems for each in book.conditions_of(system).values())
        ),
    )
