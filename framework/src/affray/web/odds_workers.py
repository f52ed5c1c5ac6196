"""Odds, chances and long searches, worked out in other processes so that they never hold up play."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from time import monotonic
from typing import TypeVar

from affray.engine.model.encounter import Encounter
from affray.engine.model.tracks import ORDER
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.languages import in_language
from affray.sim import ActionOdds, Results, action_odds, simulate
from affray.table.fight import Fight
from affray.table.files.plugins import installed
from affray.table.history.command_history import InMemoryHistory
from affray.table.history.stored import Snapshot
from affray.table.views.bestiary_search import Found, search
from affray.table.views.reach import reach_of

T = TypeVar("T")

FIGHTS = 5_000
SECONDS = 2.0
"""The chances come from `FIGHTS` fights, or from as many as fit in this time, but at least `FEWEST`."""
FEWEST = 200
ODDS_SECONDS = 3.0


class Worker:
    """A process of low priority. It starts when first needed, and stays, since it gets faster at like questions."""

    def __init__(self) -> None:
        self._pool = self._new_pool()
        self._one_at_a_time, self._wanted = asyncio.Lock(), object()

    @staticmethod
    def _new_pool() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, get_context("spawn"), _prepare_worker)

    async def run(self, work: Callable[..., T], *args: object) -> T | None:
        """Run a function there. If the process dies, return None and have another ready."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        except BrokenExecutor:
            self._pool = self._new_pool()
            return None

    async def latest(self, work: Callable[..., T], *args: object) -> T | None:
        """Do as `run` does, but return None if a later question comes before this one's turn."""
        self._wanted = mine = object()
        async with self._one_at_a_time:
            return await self.run(work, *args) if self._wanted is mine else None

    def close(self) -> None:
        """Take no more work."""
        self._wanted = None
        self._pool.shutdown(wait=False, cancel_futures=True)


def _prepare_worker() -> None:
    def leave_with_the_server() -> None:
        if server := parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(15)


def chances(source: Snapshot | Encounter, seconds: float = SECONDS) -> Results | str:
    """Return the chances of an encounter, or of a fight from here on, or else why it cannot be played out."""
    deadline = monotonic() + seconds

    def out_of_time(played: int) -> bool:
        return played >= FEWEST and monotonic() > deadline

    try:
        begun = source if isinstance(source, Encounter) else _by_tactics(source)
        return simulate(begun, FIGHTS, seed=0, stop_when=out_of_time)
    except AffrayError as error:
        return str(error)


def _by_tactics(snapshot: Snapshot) -> Fight:
    """Drop the standing orders: nobody means to pass, or to parry, for the whole of a fight."""
    orders = f"track/{ORDER.key}/"
    return Fight(InMemoryHistory({key: each for key, each in snapshot.items() if not key.startswith(orders)}))


def odds(snapshot: Snapshot | None, line: str) -> ActionOdds | str | None:
    """Return the odds of an order, or a message that says why it has none."""
    try:
        return action_odds(Fight(InMemoryHistory(snapshot)), line, seconds=ODDS_SECONDS) if snapshot else None
    except AffrayError as error:
        return str(error)


def reach(snapshot: Snapshot | None, line: str) -> dict[str, float]:
    """Return how often an order reaches each combatant. One that is refused reaches nobody."""
    try:
        return reach_of(Fight(InMemoryHistory(snapshot)).look(), line) if snapshot else {}
    except AffrayError:
        return {}


def creatures(text: str, rules: list[str], roster: list[Table], language: str) -> list[Found]:
    """Search the whole of the stat blocks in some plugins' bestiaries."""
    plugins = installed().usable()[0]
    with in_language(language):
        return search(text, {name: plugins[name] for name in rules}, roster)
