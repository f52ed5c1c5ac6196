"""Shares a study's seeds out in batches, and chooses between the plain runner and the traced one."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib.util import cache_from_source, find_spec
from pathlib import Path
from typing import cast

from affray.errors import AffrayError
from affray.messages import message
from affray.sim.worker import BatchResult, Job, Tally, drop_trees, play_batch

BATCH_SECONDS = 0.25
MAX_BATCH = 100_000
MAX_ON_WINDOWS = 60
"""Windows cannot wait on more processes at once."""
PROBE = 4
"""Fights played plainly at the outset, to learn how long the rest would take."""
LOADING, COMPILING = 0.8, 6.0
"""Seconds that the kernel takes to load and, once on each machine, to compile."""
FEWEST_TRACED = 200
"""Growing the trees for about this many fights costs as much as playing them plainly."""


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
) -> Run:
    """Play all the seeds, or as many as come before Ctrl-C or `stop_when`."""
    run = Run()
    try:
        with ExitStack() as stack:
            stack.callback(drop_trees)
            run.add(probe := play_batch(job._replace(traced=False), seeds[:PROBE]))
            rest, each = seeds[PROBE:], probe.seconds / run.fights
            jobs = jobs or ((os.cpu_count() or 1) if executor else 1)
            traced = _worth_tracing(len(rest) // jobs, each) if fast is None else fast and _require_numba()
            if executor is None and jobs > 1 and len(rest) * each > LOADING:
                executor = _processes(job, jobs, stack)
            for attempt in (traced, False):
                for done in _batches(job._replace(traced=attempt), rest, executor, jobs):
                    if done.fault:
                        run = Run(warning=message("The plain runner was used: {reason}.", reason=done.fault))
                        run.add(probe)
                        break
                    run.add(done)
                    if progress:
                        progress(run.fights)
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


def _batches(job: Job, seeds: range, executor: Executor | None, jobs: int) -> Iterator[BatchResult]:
    """Yield batches in the order of their seeds, each sized to take a moment, so that memory stays flat."""
    size = 4 * PROBE
    waiting: list[tuple[int, Future[BatchResult]]] = []
    try:
        while seeds or waiting:
            while executor and seeds and len(waiting) < 2 * jobs:
                waiting.append((len(seeds[:size]), executor.submit(play_batch, job, seeds[:size])))
                seeds = seeds[size:]
            if waiting:
                played, done = waiting[0][0], waiting.pop(0)[1].result()
            else:
                played, done, seeds = size, play_batch(job, seeds[:size]), seeds[size:]
            size = int(min(max(played * BATCH_SECONDS / (done.seconds or 1e-6), 1), 8 * played, MAX_BATCH))
            yield done
    finally:
        for _, future in waiting:
            future.cancel()


def _worth_tracing(fights: int, seconds_each: float) -> bool:
    if fights < FEWEST_TRACED or find_spec("numba") is None:
        return False
    compiled = any(
        Path(cache_from_source(Path(__file__).parent / "kernel/walk.py")).parent.glob("walk.*.nbi")
    )
    return fights * seconds_each > (LOADING if compiled else COMPILING)


def _require_numba() -> bool:
    if find_spec("numba") is None:
        raise AffrayError(message('The fast path needs numba. In a clone of affray: pip install ".[fast]".'))
    return True


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
