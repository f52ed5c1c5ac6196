"""Follows the current fight in the store, and sends each change to every open page."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from multiprocessing import active_children
from typing import TypeVar

from affray.errors import AffrayError
from affray.languages import in_language
from affray.messages import message
from affray.sim import ActionOdds
from affray.store import Store
from affray.store.fights import ChangeMarker
from affray.table.fight import Fight, StaleError
from affray.table.history.stored import Snapshot
from affray.web import odds_workers, pages

T = TypeVar("T")

POLL_SECONDS = 0.05
"""Seconds between looks at the store, for lines typed elsewhere."""
HEARTBEAT = 15.0
MAX_VIEWERS = 200
EVENTS_SHOWN = {"gm": 120, "players": 14}


class _View:
    """Some parts of a page, which are rendered in a language when they are first wanted in it."""

    def __init__(self, render: Callable[[], pages.Parts]) -> None:
        self._render = render
        self._parts: dict[str, pages.Parts] = {}

    def parts(self, language: str) -> pages.Parts:
        if language not in self._parts:
            with in_language(language):
                self._parts[language] = self._render()
        return self._parts[language]


class Broadcaster:
    """Renders each change once for each view and language that is watched, and hands it to all who watch."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.closing = False
        self.viewers = {"gm": 0, "players": 0}
        self.snapshot: Snapshot | None = None
        self._views: dict[str, _View] = {}
        self._chances: _View | None = None
        self._changed = asyncio.Event()
        self._one_at_a_time, self._wanted = asyncio.Lock(), object()
        self._rendered: ChangeMarker | None = None
        self._fight: Fight | None = None
        self._fight_key: int | None = None
        self._by_round: dict[int, dict[str, float]] = {}
        # One thread has the store and the fight, so that requests take their turns.
        self._thread = ThreadPoolExecutor(1)
        self._workers = {"odds": odds_workers.new_worker(), "chances": odds_workers.new_worker()}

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
        return f"{marker.fight}:{self.fight().status()['version']}" if marker else ""

    async def refresh(self) -> None:
        """Tell the pages if the fight has changed."""
        if views := await self.call(self._read):
            self._views = views
            self._publish()

    def _read(self) -> dict[str, _View] | None:
        marker = self.store.change_marker()
        if marker == self._rendered and self._views:
            return None
        if not marker:
            self._rendered = None
            return {name: _View(partial(pages.parts, None, [], master=name == "gm")) for name in self.viewers}
        fight = self.fight()

        def view(name: str) -> _View:
            players = name != "gm"
            status, log = fight.status(players=players), fight.log(players=players, last=EVENTS_SHOWN[name])
            version = {} if players else {"version": f"{marker.fight}:{status['version']}"}
            return _View(lambda: pages.parts(status, log.events, master=not players) | version)

        with fight.history.reading():
            self.snapshot, self._rendered = fight.history.snapshot(), marker._replace(head=fight.history.head)
            return {name: view(name) for name in self.viewers}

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
            computed, by_round = snapshot, self._by_round
            chances = await self.compute("chances", odds_workers.chances, snapshot)
            if chances:
                for later in [number for number in by_round if number > chances.round]:
                    del by_round[later]
                by_round[chances.round] = chances.results.wins
            if by_round is self._by_round:
                self._chances = _View(partial(pages.chances_part, chances, dict(by_round)))
                self._publish()

    async def odds(self, line: str) -> ActionOdds | str | None:
        """Return the odds of an order, or why it has none. Return None if a later request has replaced this one."""
        self._wanted = mine = object()
        async with self._one_at_a_time:
            if self._wanted is not mine or self.snapshot is None or self.closing:
                return None
            return await self.compute("odds", odds_workers.odds, self.snapshot, line)

    async def compute(self, worker: str, work: Callable[..., T], *args: object) -> T | None:
        """Run a function in a worker process. If the process dies, return None and start another."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers[worker], work, *args)
        except BrokenExecutor:
            self._workers[worker] = odds_workers.new_worker()
            return None

    async def stream(self, name: str, language: str) -> AsyncIterator[str]:
        """Yield server-sent events: the whole view, and then the parts of it that change."""
        self.viewers[name] += 1
        sent: pages.Parts = {}
        try:
            yield "retry: 500\n\n"
            while not self.closing:
                changed, shown = (
                    self._changed,
                    (self._views.get(name), self._chances if name == "gm" else None),
                )
                view = {part: html for each in shown if each for part, html in each.parts(language).items()}
                news = {part: html for part, html in view.items() if sent.get(part) != html}
                if news:
                    sent = view
                    yield f"data: {json.dumps(news)}\n\n"  # not shown
                try:
                    await asyncio.wait_for(changed.wait(), HEARTBEAT)
                except TimeoutError:
                    yield ":\n\n"
        finally:
            self.viewers[name] -= 1

    def close(self) -> None:
        """Stop the thread and the processes."""
        self._thread.shutdown()
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)
        # Python would otherwise wait, at exit, for a worker to finish what nobody will see.
        for process in active_children():
            process.terminate()
