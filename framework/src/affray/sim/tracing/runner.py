"""The traced runner: the kernel plays fights, and the tracer records each branch that it has not met before."""

from array import array
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import perf_counter

from affray.engine.combat.rounds import begin_round
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Side
from affray.engine.model.scene import Scene
from affray.engine.model.state import State
from affray.errors import described
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.compiling import COMPILED, counted, first_place, shared
from affray.sim.kernel.memory import KernelMemory
from affray.sim.kernel.walk import walk
from affray.sim.plain import COUNTS, Batch, added, played_out, tally
from affray.sim.tracing.columns import Columns
from affray.sim.tracing.faults import ImpureError, UntraceableError
from affray.sim.tracing.kinds import Kinds
from affray.sim.tracing.passing import waiting_root
from affray.sim.tracing.purity import OutsideState
from affray.sim.tracing.recorder import Recorder
from affray.sim.tracing.tracer import Tracer
from affray.sim.tracing.trees import BeginAgain, Trees

FEWEST_FOR_A_THREAD = 200
REGROW_AFTER = 6
"""Where walking takes so many times as long as tracing, it pays to grow trees that are quicker to walk."""
FEWEST_TO_JUDGE = 10_000
"""Fights before which most of the tracing is still to come."""


class _OverrunError(BaseException):
    """The kernel's stack or agenda is full."""


class TracedRunner:
    """Plays fights, and keeps the trees that it grows for any scene that `fits` it."""

    def __init__(self, first: State, focus: Side) -> None:
        self.outside = OutsideState()
        self.trees = Trees(Kinds(first.scene))
        self.columns = Columns(self.trees)
        self.paths = self._fights = 0
        self._setting = _setting(first.scene)
        self._seconds = self._tracing = 0.0
        self.begin_from(first, focus)

    def fits(self, scene: Scene) -> bool:
        """Tell whether a scene has the same sides and options and no new sheet, and no rule's variable has changed."""
        return (
            _setting(scene) == self._setting
            and len(self.columns.kept) < ops.MAX_COLUMNS // 2
            and self.outside.sees_all
            and not self.outside.changed()
            and all(self.trees.kinds.kind_of(who) >= 0 for who in scene.combatants)
        )

    def begin_from(self, first: State, focus: Side) -> None:
        """Have the next fights begin from another state, whose scene `fits`."""
        self.first, self.focus = first, focus
        self.outside.watch(first.scene.rulebook.plugins.values())
        if self.outside.asks_for_types and self.trees.lazy:
            self.trees.stop_being_lazy()
        self.memory = KernelMemory(first, focus, self.trees.kinds.kind_of)
        self.trees.move_to(self.memory)
        self.columns.fill_memory()
        if (troops := first.scene.rulebook.troops) and troops.out_of:
            for place, track in ((ops.TROOPS, troops), (ops.TROOPS_OUT_OF, troops.out_of)):
                self.columns.keep(track)
                self.memory.words[place] = self.columns.kept[track]
        for track in (fatal := first.scene.rulebook.fatal):
            self.columns.keep(track)
        self.memory.write(
            self.memory.words[ops.FATAL], [len(fatal), *map(self.columns.kept.__getitem__, fatal)]
        )
        self._write_first_steps()

    def _write_first_steps(self) -> None:
        first, memory = self.first, self.memory
        memory.words[ops.FIRST_STEP] = self._packed(Entry(begin_round(), NOBODY, NOBODY))
        steps = [len(first.stack), len(first.agenda), len(first.sides_standing)]
        steps += [self._packed(entry) | ops.FROM_AGENDA * (entry.time >= 0) for entry in first.stack]
        steps += [word for entry in first.agenda for word in (entry.time, self._packed(entry))]
        memory.write(memory.words[ops.OPENING_STEPS], steps)

    def _packed(self, entry: Entry) -> int:
        args = self.trees.leaves.template(entry.call.args, self.columns.mark_real)
        root = waiting_root(self.trees, entry.call.step, args, entry.actor, entry.target)
        return ops.pack(root, self.memory.rows[entry.actor], self.memory.rows[entry.target])

    def play(self, seeds: range, threads: int = 1, to_come: int = 0) -> Batch:
        """Play a fight for each seed, of so many that are sure `to_come`.

        Raise `ImpureError` or `UntraceableError` if the rules cannot be traced.
        """
        walking = (self._seconds - self._tracing) * (1 + to_come / max(self._fights, 1))
        if (
            not self.trees.regrown
            and self._fights > FEWEST_TO_JUDGE
            and walking > REGROW_AFTER * self._tracing
        ):
            self.regrow()
        start, paths = perf_counter(), self.paths
        endings = array("q", bytes(8 * len(seeds)))
        self._seeds, self._endings = seeds, shared(endings)
        threads = min(threads if COMPILED else 1, len(seeds) // FEWEST_FOR_A_THREAD)
        copies = [self.memory.copy() for _ in range(threads - 1)]
        fates = [[0] * COUNTS for _ in self.first.scene.combatants]
        for fights in self._walk_at_once([self.memory, *copies]) if copies else [range(len(seeds))]:
            self._grow(fights, fates)
        if self.paths > paths and (rule := self.outside.changed()):
            raise ImpureError(rule)
        for memory in (self.memory, *copies):
            fates = added(fates, memory.take_tallies())
        counts = counted(self._endings)
        first_seeds = {ending: seeds[first_place(self._endings, ending)] for ending in counts}
        self._seconds, self._fights = self._seconds + perf_counter() - start, self._fights + len(seeds)
        return Batch(endings, counts, first_seeds, fates)

    def regrow(self) -> None:
        """Begin the trees again, to trace each step and helper that has few paths into its callers."""
        self.trees.inline_the_small()
        self._write_first_steps()

    def _walk_at_once(self, memories: list[KernelMemory]) -> list[range]:
        """Walk the same trees in several threads. Return the fights that leave them, since only one may grow them."""
        ends = [len(self._seeds) * each // len(memories) for each in range(len(memories) + 1)]
        with ThreadPoolExecutor(len(memories)) as pool:
            missed = pool.map(self._walk_only, memories, [range(*each) for each in pairwise(ends)])
        return [range(fight, fight + 1) for some in missed for fight in some]

    def _walk_only(self, memory: KernelMemory, fights: range) -> list[int]:
        words, missed = memory.words, []
        words[ops.SEED], words[ops.FIGHT], words[ops.FIGHTS] = self._seeds.start, fights.start, fights.stop
        words[ops.PC] = -1
        while words[ops.FIGHT] < fights.stop:
            if walk(self.trees.shared, memory.shared, self._endings) != ops.DONE:
                missed.append(words[ops.FIGHT])
                words[ops.FIGHT] += 1
        return missed

    def _grow(self, fights: range, fates: list[list[int]]) -> None:
        words, address = self.memory.words, -1
        words[ops.SEED], words[ops.FIGHT], words[ops.FIGHTS] = self._seeds.start, fights.start, fights.stop
        while words[ops.FIGHT] < fights.stop:
            try:
                if self._resume(address) == ops.MISSED:
                    start, address = perf_counter(), self._trace()
                    self._tracing += perf_counter() - start
                continue
            except BeginAgain:
                pass
            except _OverrunError:
                state = played_out(self.first, self._seeds[words[ops.FIGHT]])
                self._endings[words[ops.FIGHT]] = tally(state, self.focus, fates)
                words[ops.DRAWS], words[ops.FIGHT] = -1, words[ops.FIGHT] + 1
            except (ImpureError, UntraceableError):
                raise
            except Exception as error:
                # If it is the rule's own fault, the plain runner meets it too, and says whose it is.
                played_out(self.first, self._seeds[words[ops.FIGHT]])
                if not self.trees.lazy:
                    raise UntraceableError(described(error)) from error
                self.trees.stop_being_lazy()
                self._write_first_steps()
            address = -1

    def _resume(self, address: int) -> int:
        self.memory.words[ops.PC] = address
        if (why := walk(self.trees.shared, self.memory.shared, self._endings)) == ops.OVERRUN:
            raise _OverrunError
        return why

    def _run_to(self, start: int, node: int, frame: int) -> int:
        """Have the kernel run up to a new branch, tracing any helper that it needs on the way."""
        words = self.memory.words
        self._resume(start)
        while words[ops.NODE] != node or words[ops.FRAME] != frame:
            self._resume(self._trace())
        return words[ops.OUTCOME]

    def _trace(self) -> int:
        if self.trees.full:
            self.trees.clear()
            self._write_first_steps()
            raise BeginAgain
        recorder = Recorder(self.trees, self._run_to)
        self.paths += 1
        recorder.root.paths += 1
        try:
            return Tracer(recorder, self.columns).trace()
        except OverflowError:
            raise UntraceableError(
                message("the step {step} uses a number too large for the kernel", step=recorder.root.name)
            ) from None

    def check(self, seed: int) -> None:
        """Replay one fight plainly, and raise `ImpureError` if the trees play it otherwise."""
        state = played_out(self.first, seed)
        fates = [[0] * COUNTS for _ in self.first.scene.combatants]
        ending, batch = tally(state, self.focus, fates), self.play(range(seed, seed + 1))
        same_draws = self.memory.words[ops.DRAWS] in (state.generator.draws, -1)
        if (batch.endings[0], batch.fates) != (ending, fates) or not same_draws:
            raise ImpureError


def _setting(scene: Scene) -> object:
    return [(side.id, side.name, side.home) for side in scene.sides], scene.rulebook.options
