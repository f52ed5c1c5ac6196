"""The traced runner: the kernel plays fights, and the tracer records each branch that it has not met before."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from affray.engine.contexts.questions import StopToAsk, lacking
from affray.engine.model.combatants import Side
from affray.engine.model.state import State
from affray.engine.runner import blaming
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import KernelMemory
from affray.sim.kernel.walk import walk
from affray.sim.plain import COUNTS, Batch, played_out, tally
from affray.sim.tracing.faults import ImpureError, UntraceableError
from affray.sim.tracing.purity import OutsideState
from affray.sim.tracing.recorder import ComparingRecorder, OverrunError, Recorder
from affray.sim.tracing.tracer import Tracer
from affray.sim.tracing.trees import BeginAgain, Trees


class TracedRunner:
    """Plays fights from one state, and keeps the trees that it grows."""

    def __init__(self, first: State, focus: Side) -> None:
        self.first, self.focus = first, focus
        self.memory = KernelMemory(first, focus)
        self.trees = Trees(self.memory)
        self.outside = OutsideState(first.scene.rulebook.plugins.values())
        self.paths = 0
        self._first_seeds: dict[int, int] = {}
        self._endings = np.zeros(0, np.int64)

    def play(self, seeds: range) -> Batch:
        """Play a fight for each seed. Raise `ImpureError` or `UntraceableError` if the rules cannot be traced."""
        return self._play(
            seeds, lambda address, outcome: Recorder(self.trees, self._resume, address, outcome)
        )

    def _play(self, seeds: range, recorder_at: Callable[[int, int], Recorder]) -> Batch:
        words, combatants = self.memory.words, self.first.scene.combatants
        tallies = self.memory.array[words[ops.TALLY] :][: self.memory.size * ops.TALLY_WIDTH]
        tallies[:] = 0
        self._endings = np.zeros(len(seeds), np.int64)
        words[ops.SEED], words[ops.FIGHT], words[ops.FIGHTS] = seeds.start, 0, len(seeds)
        paths, address, plainly = self.paths, -1, [[0] * COUNTS for _ in combatants]
        while words[ops.FIGHT] < len(seeds) and (why := self._resume(address)) != ops.DONE:
            try:
                if why == ops.OVERRUN:
                    raise OverrunError
                address = self._trace(recorder_at(words[ops.NODE], words[ops.OUTCOME]))
            except BeginAgain:
                address = -1
            except OverrunError:
                self._endings[words[ops.FIGHT]] = tally(
                    played_out(self.first, seeds[words[ops.FIGHT]]), self.focus, plainly
                )
                address, words[ops.DRAWS], words[ops.FIGHT] = -1, -1, words[ops.FIGHT] + 1
        if self.paths > paths:
            self.outside.check()
        rows = tallies.reshape(-1, ops.TALLY_WIDTH)[[who.id for who in combatants]]
        endings, counts = (each.tolist() for each in np.unique(self._endings, return_counts=True))
        new = [ending for ending in endings if self._first_seeds.get(ending, seeds.stop) > seeds.start]
        first_seeds = {ending: seeds[int((self._endings == ending).argmax())] for ending in new}
        self._first_seeds |= first_seeds
        return Batch(
            self._endings.data,
            Counter(dict(zip(endings, counts, strict=True))),
            first_seeds,
            (rows + plainly).tolist(),
        )

    def _resume(self, address: int) -> int:
        self.memory.words[ops.PC] = address
        why: int = walk(self.trees.array, self.memory.array, self._endings)
        return why

    def _trace(self, recorder: Recorder) -> int:
        if self.trees.full:
            self.trees.clear()
            raise BeginAgain
        self.paths += 1
        try:
            return Tracer(self.trees, recorder).trace()
        except StopToAsk as stop:
            raise lacking(stop.question.who.name, stop.question.about) from None
        except OverflowError:
            raise UntraceableError(
                message("the step {step} uses a number too large for the kernel", step=recorder.step.key)
            ) from None
        except (ImpureError, OverrunError, UntraceableError):
            raise
        except Exception:
            with blaming(self.first.scene.rulebook):
                raise

    def check(self, seed: int) -> None:
        """Replay one fight plainly, and raise `ImpureError` if the trees play it otherwise."""
        seeds, state = range(seed, seed + 1), played_out(self.first, seed)
        fates = [[0] * COUNTS for _ in self.first.scene.combatants]
        ending, batch = tally(state, self.focus, fates), self.play(seeds)
        same_draws = self.memory.words[ops.DRAWS] in (state.generator.draws, -1)
        if (batch.endings[0], batch.fates) == (ending, fates) and same_draws:
            return
        code = self.trees.code
        recorded = {root: code[root] for root in self.trees.calls}
        for root in recorded:
            code[root] = 0
        self._play(
            seeds, lambda root, _: ComparingRecorder(self.trees, self._resume, root, recorded.get(root, 0))
        )
        raise ImpureError
