"""One batch of fights, in whichever process or thread an executor chooses."""

import threading
from collections import Counter
from collections.abc import Mapping
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from affray.engine.model.combatants import Holder
from affray.engine.model.tracks import Track
from affray.engine.plugins.plugin import Plugin
from affray.sim.openings import state_of
from affray.sim.plain import Batch, added, play_plainly, play_until_first_die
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
    traced: bool = False
    threads: int = 1
    last_seed: int = 0
    """Where the study will end, if that is known."""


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
        return Tally(self.endings + other.endings, seeds, added(self.fates, other.fates))


class BatchResult(NamedTuple):
    """What a worker sends back."""

    tallies: list[Tally]
    pairs: Counter[tuple[int, ...]]
    """For a comparison: how many seeds gave each pair of endings."""
    seconds: float
    traced: bool
    fault: str = ""
    """Why the trees cannot be trusted. The batch then has no tallies."""


class _Kept(threading.local):
    """What a thread keeps from one batch to the next."""

    def __init__(self) -> None:
        self.key = ""
        self.players: list[_BatchRunner] = []
        self.runners: list[TracedRunner] = []
        """The last study's. They are kept after it, since the next is often of much the same fight."""


class _BatchRunner:
    """Plays from one beginning."""

    def __init__(self, job: Job, beginning: Snapshot) -> None:
        self.first = state_of(beginning, job.plugins)
        play_until_first_die(self.first)
        self.focus = self.first.scene.sides[job.focus]
        self.worth_tracing = True
        self.runner: TracedRunner | None = None
        self._written: set[tuple[Track[Any], Holder]] = set()
        self._fights = self._checks = 0
        self._seconds = self._checking = 0.0

    def _ready_runner(self) -> "TracedRunner":
        from affray.sim.tracing.runner import TracedRunner

        if self.runner is None:
            self.runner = next((each for each in _kept.runners if each.fits(self.first.scene)), None)
            _kept.runners = [each.runner for each in _kept.players if each.runner]
        if self.runner is None:
            self.runner = TracedRunner(self.first, self.focus)
            self.runner.columns.expect(self._written)
            _kept.runners.append(self.runner)
        if self.runner.first is not self.first:
            self.runner.begin_from(self.first, self.focus)
        return self.runner

    def play(self, seeds: range, job: Job) -> Batch:
        if not (job.traced and self.worth_tracing):
            return play_plainly(self.first, self.focus, seeds, self._written)
        runner, start = self._ready_runner(), perf_counter()
        batch = runner.play(seeds, job.threads, max(job.last_seed - seeds.start, 0))
        taken = perf_counter() - start
        self._fights, self._seconds = self._fights + len(seeds), self._seconds + taken
        # One from each batch's end, where the trees had most to offer.
        if self._checks < FIRST_SAMPLE or self._checking < CHECK_SHARE * self._seconds:
            start = perf_counter()
            runner.check(seeds[-1])
            self._checks, self._checking = self._checks + 1, self._checking + perf_counter() - start
        if self._fights > TRIAL and len(seeds) >= 20 and taken / len(seeds) > self._checking / self._checks:
            self.worth_tracing = False
        return batch


_kept = _Kept()


def play_batch(job: Job, seeds: range) -> BatchResult:
    """Play some seeds from each beginning."""
    if _kept.key != job.key:
        _kept.players, _kept.key = [_BatchRunner(job, beginning) for beginning in job.beginnings], job.key
    players, start = _kept.players, perf_counter()
    try:
        batches = [player.play(seeds, job) for player in players]
    except BaseException as fault:
        # Even Ctrl-C may have left a path half written.
        _kept.key, _kept.players, _kept.runners = "", [], []
        if isinstance(fault, ImpureError | UntraceableError):
            return BatchResult([], Counter(), 0, True, fault.args[0])
        raise
    pairs = Counter(zip(*(batch.endings for batch in batches), strict=True) if len(batches) > 1 else ())
    tallies = [Tally(batch.counts, batch.first_seeds, batch.fates) for batch in batches]
    return BatchResult(
        tallies, pairs, perf_counter() - start, job.traced and any(each.worth_tracing for each in players)
    )
