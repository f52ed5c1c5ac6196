"""Follows the current fight in the store, and sends each change to every open page."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from affray.errors import AffrayError
from affray.store import Store
from affray.table.fight import Fight, StaleError
from affray.table.history.stored import Snapshot
from affray.web import odds_workers, pages

T = TypeVar("T")

POLL_SECONDS = 0.05
"""Seconds between looks at the store, for lines typed elsewhere."""
HEARTBEAT = 15.0
MAX_VIEWERS = 200
LOG = {"gm": 120, "players": 14}


class Broadcaster:
    """Renders each change once, for the game master and for the players, and hands it to all who watch."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.closing = False
        self.viewers = {"gm": 0, "players": 0}
        self.snapshot: Snapshot | None = None
        self._views: dict[str, pages.Parts] = {"gm": {}, "players": {}}
        self._changed = asyncio.Event()
        self._one_at_a_time, self._wanted = asyncio.Lock(), object()
        self._seen: tuple[Any, ...] | None = None
        self._fight: Fight | None = None
        self._by_round: dict[int, dict[str, float]] = {}
        # One thread has the store and the fight, so that requests take their turns.
        self._thread = ThreadPoolExecutor(1)
        self._helpers = {"odds": odds_workers.helper(), "chances": odds_workers.helper()}

    async def call(self, work: Callable[[], T]) -> T:
        """Do something with the store."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def fight(self, version: str | None = None) -> Fight:
        """Return the current fight, unless a page has seen another. Use it within `call`."""
        change_marker = self.store.change_marker()
        if version is not None and version.partition(":")[0] != str(
            change_marker[0] if change_marker else ""
        ):
            raise StaleError(
                "Another fight has been taken up since you last saw this page. Nothing was done."
            )
        if self._fight is None or change_marker[:1] != (self._seen or ())[:1]:
            self._fight, self._seen, self._by_round = self.store.fight(), (*change_marker[:1], None), {}
        return self._fight

    def version(self) -> str:
        """Return what names the present state of the table. Use it within `call`."""
        change_marker = self.store.change_marker()
        return f"{change_marker[0]}:{self.fight().status()['version']}" if change_marker else ""

    async def refresh(self) -> None:
        """Tell the pages if the fight has changed."""
        if views := await self.call(self._render):
            self._publish(views)

    def _render(self) -> dict[str, pages.Parts] | None:
        change_marker = self.store.change_marker()
        if change_marker == self._seen:
            return None
        if not change_marker:
            self._seen = change_marker
            return {name: pages.parts(None, [], master=name == "gm") for name in self._views}
        fight, views = self.fight(), {}
        with fight.history.reading():
            self.snapshot, self._seen = fight.history.snapshot(), (change_marker[0], fight.history.head)
            for name in self._views:
                status, players = fight.status(players=name != "gm"), name != "gm"
                views[name] = pages.parts(
                    status, fight.log(players=players, last=LOG[name]).events, master=not players
                )
                views[name] |= {} if players else {"version": f"{change_marker[0]}:{status['version']}"}
        return views

    def _publish(self, views: dict[str, pages.Parts]) -> None:
        self._views = {name: view | views.get(name, {}) for name, view in self._views.items()}
        self._changed.set()
        self._changed = asyncio.Event()

    async def watch(self) -> None:
        """Follow the store for as long as the server runs."""
        while not self.closing:
            # A store that is out of reach for a moment is looked at again.
            with suppress(AffrayError):
                await self.refresh()
            await asyncio.sleep(POLL_SECONDS)
        self._publish({})

    async def forecast(self) -> None:
        """Keep each side's chances up to date while a game master is watching."""
        computed = None
        while not self.closing:
            snapshot = self.snapshot
            if snapshot is computed or snapshot is None or not self.viewers["gm"]:
                await asyncio.sleep(2 * POLL_SECONDS)
                continue
            computed, by_round = snapshot, self._by_round
            chances = await self.compute("chances", odds_workers.chances, snapshot)
            if chances:
                for later in [number for number in by_round if number > chances["round"]]:
                    del by_round[later]
                by_round[chances["round"]] = chances["wins"]
            if by_round is self._by_round:
                self._publish({"gm": pages.chances_part(chances, by_round)})

    async def odds(self, line: str) -> dict[str, Any] | None:
        """Return the odds of an order, unless another is asked for before its turn comes."""
        self._wanted = mine = object()
        async with self._one_at_a_time:
            if self._wanted is not mine or self.snapshot is None or self.closing:
                return None
            return await self.compute("odds", odds_workers.odds, self.snapshot, line)

    async def compute(self, helper: str, work: Callable[..., T], *args: Any) -> T | None:
        """Work something out in another process. Should that die, the next request has a new one."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._helpers[helper], work, *args)
        except BrokenExecutor:
            self._helpers[helper] = odds_workers.helper()
            return None

    async def stream(self, name: str) -> AsyncIterator[str]:
        """Yield server-sent events: the whole view, and then the parts of it that change."""
        self.viewers[name] += 1
        sent: pages.Parts = {}
        try:
            yield "retry: 500\n\n"
            while not self.closing:
                changed, view = self._changed, self._views[name]
                news = {part: html for part, html in view.items() if sent.get(part) != html}
                if news:
                    sent = view
                    yield f"data: {json.dumps(news)}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
                except TimeoutError:
                    yield ":\n\n"
        finally:
            self.viewers[name] -= 1

    def close(self) -> None:
        """Stop the thread and the processes."""
        self._thread.shutdown()
        for helper in self._helpers.values():
            helper.shutdown(wait=False, cancel_futures=True)
