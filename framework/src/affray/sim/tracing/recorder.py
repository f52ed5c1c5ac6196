"""Writes one path of a tree, running the kernel over each new piece to learn where the fight goes."""

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING

from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.tracing.faults import ImpureError, UntraceableError
from affray.sim.tracing.trees import Trees

if TYPE_CHECKING:
    from affray.sim.tracing.combatants import StandIn

Op = tuple[int, ...]

_TWO_WAYS = (0, 0)


class Recorder:
    """Skips the part of a path that is already recorded, and records the rest."""

    def __init__(self, trees: Trees, run: Callable[[int, int, int], int]) -> None:
        """Begin at the root of the tree in which the kernel has met an unrecorded branch.

        `run` has the kernel go from one address to the branch at another, in a frame, and returns the outcome there.
        """
        self.trees, self.words, self.lazy, self._run = trees, trees.memory.words, trees.lazy, run
        address, outcome = self._node, self._outcome = self.words[ops.NODE], self.words[ops.OUTCOME]
        self._known: list[tuple[int, int]] = []
        while node := trees.nodes.get(address):
            self._known.append((node[2], outcome))
            address, outcome = node[:2]
        self.root, self.frame = trees.roots[address], self.words[ops.FRAME]
        self.slots = ops.ACTOR + len(self.root.passed)
        self._pending: list[Op] = []
        self._narrowed: StandIn | None = None
        self._kinds = 0
        """If the last branch was on somebody's kind, all the kinds that take the same way."""

    def new_slot(self) -> int:
        """Return a slot of the frame that this path has not used."""
        self.slots += 1
        if self.slots > ops.MAX_SLOTS - ops.RESULTS:
            raise UntraceableError(
                message("the step {step} looks at too many combatants or dice", step=self.root.name)
            )
        return self.slots - 1

    def narrow(self, who: "StandIn") -> None:
        """Note that somebody can now be of fewer kinds. One branch serves for all that is learnt in a row."""
        if self._narrowed is not who:
            if self._narrowed:
                self._branch_on_kind(self._narrowed)
            self._narrowed = who

    def _branch_on_kind(self, who: "StandIn") -> None:
        self._narrowed = None
        self.branch((ops.KIND, who.place), 0, self.trees.kinds.number)
        self._kinds = 0 if self._known else who.kinds

    def effect(self, *op: int) -> None:
        """Add an operation that does not branch."""
        if self._narrowed:
            self._branch_on_kind(self._narrowed)
        self._pending.append(op)

    def take_back_die(self, slot: int) -> int:
        """If one plain die has only now been thrown into a slot, take that back and return its sides."""
        match () if self._narrowed else self._pending[-1:]:
            case [(ops.THROW, place, 0, 1, 1, 1, sides, 0, 0, 0)] if place == slot:
                self._pending.pop()
                return sides
        return 0

    def decide(self, op: Op) -> bool:
        """Add a branch in two, and return the way that the fight takes."""
        return self.branch(op, 0, 0) == 1

    def branch(self, op: Op, low: int, width: int) -> int:
        """Add a branch with room for `width` outcomes from `low`, and return the one that this fight has."""
        if self._narrowed:
            self._branch_on_kind(self._narrowed)
        signature = hash((op, *self._pending)) if self._pending else hash(op)
        if self._known:
            expected, outcome = self._known.pop()
            if signature != expected:
                raise ImpureError(self.root.name)
            self._pending.clear()
            return outcome
        exits = (low, width, *(0,) * (width + 1)) if width else _TWO_WAYS
        start, window = self._flush(op + exits)
        window -= len(exits)
        node = window - len(op)
        self.trees.nodes[node] = (self._node, self._outcome, signature, window if width else -window)
        self._node, self._outcome = node, self._run(start, node, self.frame)
        return self._outcome

    def finish(self, *op: int) -> int:
        """End the path, and return the address from which the kernel goes on."""
        if self._narrowed:
            self._branch_on_kind(self._narrowed)
        if self._known:
            raise ImpureError(self.root.name)
        return self._flush(op)[0]

    def _flush(self, last: Op) -> tuple[int, int]:
        """Write what is pending and one more operation, link them to the last branch, and return their two ends."""
        trees = self.trees
        start = trees.write((*chain.from_iterable(self._pending), *last) if self._pending else last)
        end = trees.top
        self._pending.clear()
        if self._kinds:
            first = trees.exit_of(self._node, 0)
            for kind in trees.kinds.listed(self._kinds):
                trees.code[first + kind] = start
            self._kinds = 0
        else:
            trees.code[trees.exit_of(self._node, self._outcome)] = start
        return start, end
