"""Writes one path of a tree, running the kernel over each new piece to learn where the fight goes."""

from collections.abc import Callable

from affray.engine.model.agenda import Step
from affray.sim.kernel import ops
from affray.sim.tracing.faults import ImpureError
from affray.sim.tracing.trees import Node, Trees

Op = tuple[int, ...]


class OverrunError(Exception):
    """The kernel's stack or agenda is full."""


class Recorder:
    """Skips the part of a path that is already recorded, and records the rest."""

    def __init__(self, trees: Trees, resume: Callable[[int], int], address: int, outcome: int) -> None:
        """Begin at the root of the tree in which the kernel met an unrecorded branch."""
        self.trees, self._resume = trees, resume
        self._from = (address, outcome)
        self._known: list[tuple[int, int]] = []
        while node := trees.nodes.get(address):
            self._known.append((node.signature, outcome))
            address, outcome = node.parent, node.outcome
        self.root = address
        self.step: Step[...] = trees.calls[address].step
        self.pending: list[Op] = []
        self.width = 1
        """A guess at how many paths the tree has as long as this one."""

    def effect(self, *op: int) -> None:
        """Add an operation that does not branch."""
        self.pending.append(op)

    def decide(self, *op: int) -> bool:
        """Add a branch in two, and return the way that the fight takes."""
        self.width *= 2
        return bool(self._branch(op, (0, 0)))

    def branch(self, op: Op, low: int, width: int, likely: int) -> int:
        """Add a branch on a number, and return the number that this fight has.

        Room is made for `width` outcomes from `low`. `likely` estimates how many of them will occur.
        """
        self.width *= likely
        return self._branch(op, (low, width, 0, *[0] * width))

    def _branch(self, op: Op, exits: Op) -> int:
        signature = hash((*self.pending, op))
        if self._known:
            expected, outcome = self._known.pop()
            if signature != expected:
                raise ImpureError(self.step.key)
            self.pending = []
            return outcome
        start = self._flush(op + exits)
        address = self._end - len(op) - len(exits)
        self.trees.nodes[address] = Node(*self._from, signature, address + len(op), len(exits) == 2)
        if self._resume(start) == ops.OVERRUN:
            raise OverrunError
        outcome = self.trees.memory.words[ops.OUTCOME]
        self._from = (address, outcome)
        return int(outcome)

    def finish(self, *op: int) -> int:
        """End the path, and return the address from which the kernel goes on."""
        if self._known:
            raise ImpureError(self.step.key)
        return self._flush(op)

    def _flush(self, last: Op) -> int:
        start = self.trees.write([word for op in (*self.pending, last) for word in op])
        self.pending, self._end = [], self.trees.top
        self._link(start)
        return start

    def _link(self, start: int) -> None:
        self.trees.code[self.trees.exit_of(*self._from)] = start


class ComparingRecorder(Recorder):
    """Runs a step again and compares it with its recorded tree, to find the step that is not pure."""

    def __init__(self, trees: Trees, resume: Callable[[int], int], root: int, tree: int) -> None:
        super().__init__(trees, resume, root, 0)
        self._recorded = tree
        self._steps: list[Step[...]] = []

    def effect(self, *op: int) -> None:
        self._steps[len(self.pending) :] = [self.step]
        super().effect(*op)

    def _branch(self, op: Op, exits: Op) -> int:
        node = self._compare(op)
        outcome = super()._branch(op, exits)
        self._recorded = node and self.trees.code[self.trees.exit_of(node, outcome)]
        return outcome

    def finish(self, *op: int) -> int:
        self._compare(op)
        return super().finish(*op)

    def _compare(self, last: Op) -> int:
        """Check the pending operations and one more against the tree, and return where that one is."""
        address = self._recorded
        if not address:
            return 0
        for op, step in zip(
            [*self.pending, last], [*self._steps[: len(self.pending)], self.step], strict=True
        ):
            if tuple(self.trees.code[address : address + len(op)]) != op:
                raise ImpureError(step.key)
            address += len(op)
        return address - len(last)

    def _link(self, start: int) -> None:
        """Leave the recorded trees as they are."""
