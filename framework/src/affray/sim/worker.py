"""One batch of fights, in whichever process or thread an executor chooses."""

import threading
from collections import Counter
from collections.abc import Mapping
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from affray.engine.plugins.plugin import Plugin
from affray.sim.openings import state_of
from affray.sim.plain import Batch, play_plainly, play_until_first_die
from affray.sim.tracing.faults import ImpureError, UntraceableError
from affray.table.history.stored import Snapshot

if TYPE_CHECKING:
    from affray.sim.tracing.runner import TracedRunner

FIRST_SAMPLE = 3
CHECK_SHARE = 0.01
"""After the first few, fights are replayed plainly for this share of the time."""
TRIAL = 3_000
"""Fights after which the trees are given up, if they are still slower than the plain runner."""


class Job(NamedTuple):
    """What a worker needs to know. A comparison has two beginnings, and any other study one."""

    key: str
    beginnings: tuple[Snapshot, ...]
    plugins: Mapping[str, Plugin]
    focus: int
    traced: bool


class Tally(NamedTuple):
    """Counts of how some fights ended. Tallies add up to the same whole however the seeds were shared out."""

    endings: Counter[int]
    first_seeds: dict[int, int]
    fates: list[list[int]]

    def __add__(self, other: "Tally") -> "Tally":  # type: ignore[override]
        seeds = self.first_seeds | {
            ending: min(seed, self.first_seeds.get(ending, seed))
            for ending, seed in other.first_seeds.items()
        }
        fates = [
            list(map(sum, zip(*rows, strict=True))) for rows in zip(self.fates, other.fates, strict=True)
        ]
        return Tally(self.endings + other.endings, seeds, fates)


class BatchResult(NamedTuple):
    """What a worker sends back."""

    tallies: list[Tally]
    pairs: Counter[tuple[int, ...]]
    """For a comparison: how many seeds gave each pair of endings."""
    seconds: float
    traced: bool
    fault: str = ""
    """Why the trees cannot be trusted. The batch then has no tallies."""


class _BatchRunner:
    """Plays from one beginning, and keeps its trees between batches."""

    def __init__(self, job: Job, beginning: Snapshot) -> None:
        self.first = state_of(beginning, job.plugins)
        play_until_first_die(self.first)
        self.focus = self.first.scene.sides[job.focus]
        self.worth_tracing = True
        self._runner: TracedRunner | None = None
        self._fights = self._checks = 0
        self._seconds = self._checking = 0.0

    def play(self, seeds: range, traced: bool) -> Batch:
        if not (traced and self.worth_tracing):
            return play_plainly(self.first, self.focus, seeds)
        from affray.sim.tracing.runner import TracedRunner

        self._runner = self._runner or TracedRunner(self.first, self.focus)
        start = perf_counter()
        batch = self._runner.play(seeds)
        taken = perf_counter() - start
        self._fights, self._seconds = self._fights + len(seeds), self._seconds + taken
        # From the end, where the trees had most to offer.
        for seed in reversed(seeds):
            if self._checks >= FIRST_SAMPLE and self._checking > CHECK_SHARE * self._seconds:
                break
            start = perf_counter()
            self._runner.check(seed)
            self._checks, self._checking = self._checks + 1, self._checking + perf_counter() - start
        if self._fights > TRIAL and len(seeds) >= 20 and taken / len(seeds) > self._checking / self._checks:
            self.worth_tracing, self._runner = False, None
        return batch


_local = threading.local()


def play_batch(job: Job, seeds: range) -> BatchResult:
    """Play some seeds from each beginning."""
    if getattr(_local, "key", None) != job.key:
        _local.players, _local.key = [_BatchRunner(job, beginning) for beginning in job.beginnings], job.key
    players: list[_BatchRunner] = _local.players
    start = perf_counter()
    try:
        batches = [player.play(seeds, job.traced) for player in players]
    except (ImpureError, UntraceableError) as fault:
        drop_trees()
        return BatchResult([], Counter(), 0, True, str(fault))
    pairs = Counter(zip(*(batch.endings for batch in batches), strict=True) if len(batches) > 1 else ())
    tallies = [Tally(batch.counts, batch.first_seeds, batch.fates) for batch in batches]
    return BatchResult(
        tallies, pairs, perf_counter() - start, job.traced and any(each.worth_tracing for each in players)
    )


def drop_trees() -> None:
    """Free the trees that this thread has recorded."""
    vars(_local).clear()
