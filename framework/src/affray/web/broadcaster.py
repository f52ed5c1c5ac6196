"""Follows the current fight in the store, and sends each change to every open page."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from multiprocessing import active_children
from time import monotonic, time_ns
from typing import TypeVar

from fastapi.responses import PlainTextResponse, Response, StreamingResponse

from affray.errors import AffrayError
from affray.languages import current_language, in_language
from affray.messages import message, translated
from affray.sim import Results
from affray.store import Store
from affray.store.fights import ChangeMarker
from affray.store.seats import Claim, claims
from affray.table.fight import Fight, StaleError
from affray.table.history.stored import Snapshot, StoredFight
from affray.table.seats.commands import Seats
from affray.table.seats.view import KnownFight
from affray.table.views.shared_screen import shared_screen
from affray.web import odds_workers
from affray.web.fight.parts import masters_parts, masters_view, no_fight
from affray.web.players.screen import screen_parts
from affray.web.players.seat import SeatPage, seat_page, seat_parts
from affray.web.templating import Parts, macro

T = TypeVar("T")

POLL_SECONDS = 0.05
"""Seconds between looks at the store, for lines typed elsewhere."""
SETTLING_SECONDS = 0.3
HEARTBEAT = 15.0
MAX_VIEWERS = 200
MAX_STREAMS = 20
"""For one seat or, without a seat, for one address."""
MAX_SEATS_MOVES = 100


class _View:
    """Some parts of a page, which are rendered in a language when they are first wanted in it."""

    def __init__(self, render: Callable[[], Parts]) -> None:
        self._render = render
        self._parts: dict[str, Parts] = {}

    def parts(self, language: str) -> Parts:
        if language not in self._parts:
            with in_language(language):
                self._parts[language] = self._render()
        return self._parts[language]


class Broadcaster:
    """Renders each change once for each view and language that is watched, and hands it to all who watch."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.closing = False
        self.viewers = {"gm": 0, "players": 0, "seat": 0}
        self.claims: list[Claim] = []
        self._streams = Counter[str]()
        self._seats: Seats | None = None
        self._seats_moves: list[str] = []
        self.snapshot: Snapshot | None = None
        self._views: dict[str, _View] = {}
        self._chances = _View(dict)
        self._changed = asyncio.Event()
        self._rendered: tuple[ChangeMarker | None, set[str]] | None = None
        self._fight: Fight | None = None
        self._fight_key: int | None = None
        self._by_round: dict[int, dict[str, float]] = {}
        self._chances_of = self._by_round
        # One thread has the store and the fight, so that requests take their turns.
        self._thread = ThreadPoolExecutor(1)
        self.workers = {name: odds_workers.Worker() for name in ("odds", "chances", "search")}

    async def call(self, work: Callable[[], T]) -> T:
        """Run a function in the one thread that uses the store, in the caller's language."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, copy_context().run, work)

    def fight(self, version: str | None = None) -> Fight:
        """Return the current fight. Refuse a page whose `version` is of another fight. Use it within `call`."""
        marker = self.store.change_marker()
        key = marker.fight if marker else None
        if version is not None and version.partition(":")[0] != str(key or ""):
            raise StaleError(
                message("Another fight has been taken up since you last saw this page. Nothing was done.")
            )
        if self._fight is None or key != self._fight_key:
            self._fight, self._fight_key, self._by_round = self.store.fight(), key, {}
        return self._fight

    def version(self) -> str:
        """Return a text that identifies the current fight and its present state. Use it within `call`."""
        marker = self.store.change_marker()
        if not marker:
            return ""
        with (fight := self.fight()).history.reading():
            return f"{marker.fight}:{fight.version()}"

    def seats(self) -> Seats:
        """Return the players' side of the current fight. Use it within `call`."""
        fight = self.fight()
        if self._seats is None or self._seats.fight is not fight:
            self._seats = Seats(fight)
        return self._seats

    def note_a_seats_move(self, before: str) -> None:
        """Note that a seat's command has led from a version to the present one. Use it within `call`."""
        earlier = self._seats_moves[-MAX_SEATS_MOVES:] if self._seats_moves[-1:] == [before] else [before]
        self._seats_moves = [*earlier, self.version()]

    def after_seats_moves(self, version: str) -> str:
        """Return the version that seats alone have led to from another."""
        return self._seats_moves[-1] if version in self._seats_moves else version

    async def refresh(self, *, claims: bool = False) -> None:
        """Tell the pages if the fight has changed, or in any case if the `claims` to seats have."""
        if views := await self.call(partial(self._read, claims)):
            self._views = views
            if self._chances_of is not self._by_round or not self.snapshot:
                self._chances = _View(partial(_chances_part, None, [], []))
            self._publish()

    def _read(self, anyway: bool) -> dict[str, _View] | None:
        marker = self.store.change_marker()
        watched = {name for name in ("players", "seat") if self.viewers[name]}
        if (marker, watched) == self._rendered and not anyway:
            return None
        # A page may hear of two states in the wrong order, by its stream and by the answer to its command.
        serial = {"serial": str(time_ns() // 1000)}
        self.claims = claimed = claims(self.store)
        if not marker:
            self._rendered, self.snapshot = (None, watched), None
            views = {"gm": _View(lambda: no_fight() | serial | {"version": ""}), "players": _View(no_fight)}
            return views | self._seat_views(0, None, views["players"])
        fight = self.fight()
        with fight.history.reading():
            view = masters_view(fight)
            version = {"version": f"{marker.fight}:{view.status['version']}"}
            views = {"gm": _View(lambda: masters_parts(view, claimed) | serial | version)}
            if watched:
                views["players"] = _View(partial(screen_parts, shared_screen(fight.history)))
            if "seat" in watched:
                views |= self._seat_views(marker.fight, self.seats().known(), views["players"])
            if not self._rendered or self._rendered[0] != marker:
                self.snapshot = fight.history.snapshot()
            self._rendered = marker._replace(head=fight.history.head), watched
        return views

    def _seat_views(self, fight: int, known: KnownFight | None, shared: _View) -> dict[str, _View]:
        """Return a view for each browser that has a claim, and one for all the others."""

        def render(page: SeatPage) -> Parts:
            return seat_parts(page, shared.parts(current_language().code))

        devices = {"", *(claim.device for claim in self.claims)}
        pages = {device: seat_page(fight, known, self.claims, device) for device in devices}
        return {f"seat{device}": _View(partial(render, page)) for device, page in pages.items()}

    def parts(self, name: str, language: str, device: str = "") -> Parts:
        """Return the parts of a view as they now stand. A seat's are those of one browser."""
        view = self._views.get(name + device) or self._views.get(name)
        return view.parts(language) if view else {}

    def _publish(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def watch(self) -> None:
        """Follow the store for as long as the server runs."""
        while not self.closing:
            # A store that is out of reach for a moment is looked at again.
            with suppress(AffrayError):
                await self.refresh()
            await asyncio.sleep(POLL_SECONDS)
        self._publish()

    async def forecast(self) -> None:
        """Keep each side's chances up to date while a game master is watching."""
        computed = None
        while not self.closing:
            snapshot = self.snapshot
            if snapshot is computed or snapshot is None or not self.viewers["gm"]:
                await asyncio.sleep(2 * POLL_SECONDS)
                continue
            # The page draws the change first, and a run of dice is not followed die by die.
            await asyncio.sleep(SETTLING_SECONDS)
            if snapshot is not self.snapshot:
                continue
            computed, by_round, fight = snapshot, self._by_round, StoredFight(snapshot)
            chances = (
                None if fight.over else await self.workers["chances"].run(odds_workers.chances, snapshot)
            )
            for later in [number for number in by_round if number > fight.round]:
                del by_round[later]
            if isinstance(chances, Results):
                by_round[fight.round] = chances.wins
            if by_round is self._by_round:
                self._chances_of = by_round
                self._chances = _View(
                    partial(_chances_part, chances, fight.players, sorted(by_round.items()))
                )
                self._publish()

    def respond(self, name: str, client: str = "", device: str = "") -> Response:
        """Answer a page with the stream of its view, unless too many watch. The game master is no `client`."""
        for watching, most in ((self.viewers[name], MAX_VIEWERS), (self._streams[client], MAX_STREAMS)):
            if watching >= (most if client else MAX_VIEWERS):
                text = message("At most {most} pages can watch.", most=most)
                return PlainTextResponse(translated(text), 503)
        events = self._stream(name, current_language().code, client, device)
        return StreamingResponse(events, media_type="text/event-stream")

    async def _stream(self, name: str, language: str, client: str, device: str) -> AsyncIterator[str]:
        """Yield server-sent events: the whole view, and then the parts of it that change."""
        self.viewers[name] += 1
        self._streams[client] += 1
        sent, beat = Parts(), monotonic() + HEARTBEAT
        try:
            yield "retry: 500\n\n"
            while not self.closing:
                changed = self._changed
                view = self.parts(name, language, device)
                view = view | self._chances.parts(language) if name == "gm" else view
                news = {part: html for part, html in view.items() if sent.get(part) != html}
                if news:
                    sent = view
                    yield f"data: {json.dumps(news)}\n\n"  # not shown
                # It keeps its own time. To count from each change would tell when a secret line was given.
                try:
                    await asyncio.wait_for(changed.wait(), max(beat - monotonic(), 0.001))
                except TimeoutError:
                    beat = monotonic() + HEARTBEAT
                    yield "event: alive\ndata:\n\n"
        finally:
            self.viewers[name] -= 1
            self._streams -= Counter([client])

    def close(self) -> None:
        """Stop the thread and the processes."""
        self._thread.shutdown()
        for worker in self.workers.values():
            worker.close()
        # Python would otherwise wait, at exit, for a worker to finish what nobody will see.
        for process in active_children():
            process.terminate()


def _chances_part(
    latest: Results | str | None, players: list[str], by_round: list[tuple[int, dict[str, float]]]
) -> Parts:
    return {"chances": macro("chances", "chances", latest, players, by_round)}
