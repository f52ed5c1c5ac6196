"""Odds and chances, worked out in other processes so that they never hold up play."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from time import monotonic
from typing import NamedTuple

from affray.engine.model.agenda import ROUND
from affray.errors import AffrayError
from affray.sim import ActionOdds, Results, action_odds, simulate
from affray.table.fight import Fight
from affray.table.history.command_history import InMemoryHistory
from affray.table.history.stored import Snapshot

FIGHTS = 5_000
SECONDS = 2.0
"""The chances come from `FIGHTS` fights, or from as many as fit in this time, but at least `FEWEST`."""
FEWEST = 200
ODDS_SECONDS = 3.0


class Chances(NamedTuple):
    """Each side's chances from one round on."""

    round: int
    results: Results


def new_worker() -> ProcessPoolExecutor:
    """Return a process that runs at low priority, and exits when the server does."""
    return ProcessPoolExecutor(1, get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    def leave_with_the_server() -> None:
        if server := parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)


def chances(snapshot: Snapshot) -> Chances | None:
    """Return each side's chance from here, or None where the fight cannot be played out."""
    deadline = monotonic() + SECONDS

    def out_of_time(played: int) -> bool:
        return played >= FEWEST and monotonic() > deadline

    try:
        results = simulate(Fight(InMemoryHistory(snapshot)), FIGHTS, seed=0, stop_when=out_of_time)
    except AffrayError:
        return None
    return Chances(snapshot["time"] // ROUND, results)


def odds(snapshot: Snapshot, line: str) -> ActionOdds | str:
    """Return the odds of an order, or a message that says why it has none."""
    try:
        return action_odds(Fight(InMemoryHistory(snapshot)), line, seconds=ODDS_SECONDS)
    except AffrayError as error:
        return str(error)
