"""Shares a study's seeds out in batches, and chooses between the plain runner and the traced one."""

import os
import signal
import sys
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib.util import cache_from_source, find_spec
from math import inf
from pathlib import Path
from time import perf_counter
from typing import cast

from affray.errors import AffrayError
from affray.messages import message
from affray.sim.worker import BatchResult, Job, Tally, play_batch

BATCH_SECONDS = 0.25
MAX_BATCH = 100_000
MAX_ON_WINDOWS = 60
"""Windows cannot wait on more processes at once."""
PROBE = 4
"""Fights played plainly at the outset, to learn how long the rest would take."""
STARTING = 0.8
"""Seconds that more processes take to start."""
LOADING, COMPILING = 0.6, 8.0
"""Seconds that the kernel takes to load and, once on each machine, to compile."""
FEWEST_TRACED = 50
"""Growing the trees for about this many fights costs as much as playing them plainly."""
_STAGES = [round(200 * 1.1**stage) for stage in range(200)]
"""The numbers of fights at which precision is judged. They are fixed, so that a seed always gives the same result."""


@dataclass
class Run:
    """A study's tallies so far."""

    tallies: list[Tally] = field(default_factory=list)
    pairs: Counter[tuple[int, ...]] = field(default_factory=Counter)
    fights: int = 0
    traced: bool = False
    interrupted: bool = False
    warning: str = ""

    def add(self, done: BatchResult) -> None:
        """Add one batch's counts."""
        tallies = [old + new for old, new in zip(self.tallies, done.tallies, strict=False)] or done.tallies
        # In one statement, so that Ctrl-C does not leave half a batch counted.
        self.tallies, self.pairs, self.fights = tallies, self.pairs + done.pairs, tallies[0].endings.total()
        self.traced |= done.traced


def dispatch(
    job: Job,
    seeds: range,
    *,
    jobs: int | None,
    executor: Executor | None,
    fast: bool | None,
    progress: Callable[[int], None] | None,
    stop_when: Callable[[int], bool] | None,
    seconds: float | None,
    enough: Callable[[Run], bool] | None,
) -> Run:
    """Play all the seeds, or as many as are `enough`, or fit in `seconds`, or come before Ctrl-C or `stop_when`."""
    run, cores, deadline = Run(), os.cpu_count() or 1, perf_counter() + (seconds or inf)
    try:
        with ExitStack() as stack:
            run.add(probe := play_batch(job, seeds[:PROBE]))
            job = job._replace(last_seed=0 if seconds or enough or stop_when else seeds[-1])
            rest, each = seeds[PROBE:], probe.seconds / run.fights
            work = min(len(rest) * each, seconds or inf)
            workers = jobs or (cores if executor else 1)
            for traced in (_worth_tracing(len(rest), work) if fast is None else fast, False):
                threaded = traced and executor is None and _has_numba()
                if executor is None and not threaded and workers > 1 and work > STARTING:
                    executor = _processes(job, workers, stack)
                job = job._replace(traced=traced, threads=(jobs or cores) if threaded else 1)
                for done in _batches(job, rest, executor, workers, in_stages=enough is not None):
                    if done.fault:
                        run = Run(warning=message("The plain runner was used: {reason}.", reason=done.fault))
                        run.add(probe)
                        break
                    run.add(done)
                    if progress:
                        progress(run.fights)
                    if perf_counter() > deadline or (enough and run.fights in _STAGES and enough(run)):
                        return run
                    if stop_when and stop_when(run.fights):
                        run.interrupted = run.fights < len(seeds)
                        return run
                else:
                    break
    except KeyboardInterrupt:
        if not run.fights:
            raise
        run.interrupted = True
    except BrokenExecutor as error:
        raise AffrayError(
            message(
                "A worker has died. A script that declares a plugin itself must start the study "
                'under `if __name__ == "__main__":`. Otherwise, try fewer jobs.'
            )
        ) from error
    return run


def _processes(job: Job, jobs: int, stack: ExitStack) -> Executor:
    """Start workers. They run the calling script again only if they need a plugin that it declares."""
    from loky import ProcessPoolExecutor
    from loky.backend import get_context

    used = job.beginnings[0]["encounter"]["rules"]
    in_script = any(job.plugins[name].module == "__main__" for name in used if name in job.plugins)
    executor = ProcessPoolExecutor(
        min(jobs, MAX_ON_WINDOWS) if sys.platform == "win32" else jobs,
        context=get_context("loky_init_main" if in_script else "loky"),
        initializer=_ignore_ctrl_c,
    )
    stack.callback(executor.shutdown, kill_workers=True)
    return cast(Executor, executor)


def _batches(
    job: Job, seeds: range, executor: Executor | None, jobs: int, *, in_stages: bool
) -> Iterator[BatchResult]:
    """Yield batches in the order of their seeds, each sized to take a moment, so that memory stays flat."""
    size, given = 4 * PROBE, 0
    waiting: list[tuple[int, Future[BatchResult]]] = []

    def next_batch() -> range:
        nonlocal given
        most = _STAGES[bisect(_STAGES, PROBE + given)] - PROBE - given if in_stages else size
        given += len(batch := seeds[given:][: min(size, most)])
        return batch

    try:
        while given < len(seeds) or waiting:
            while executor and given < len(seeds) and len(waiting) < 2 * jobs:
                waiting.append((len(batch := next_batch()), executor.submit(play_batch, job, batch)))
            if waiting:
                played, done = waiting[0][0], waiting.pop(0)[1].result()
            else:
                played, done = len(batch := next_batch()), play_batch(job, batch)
            size = int(min(max(played * BATCH_SECONDS / (done.seconds or 1e-6), 1), 8 * size, MAX_BATCH))
            yield done
    finally:
        for _, future in waiting:
            future.cancel()


def _has_numba() -> bool:
    return find_spec("numba") is not None


def _worth_tracing(fights: int, seconds_if_plain: float) -> bool:
    if fights < FEWEST_TRACED or not _has_numba() or "affray.sim.kernel.walk" in sys.modules:
        return fights >= FEWEST_TRACED
    compiled = any(
        Path(cache_from_source(Path(__file__).parent / "kernel/walk.py")).parent.glob("walk.*.nbi")
    )
    return seconds_if_plain > (LOADING if compiled else COMPILING)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
