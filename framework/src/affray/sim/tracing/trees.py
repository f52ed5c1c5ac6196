"""The traced trees of one study, stored as the kernel's code, and which tracks they assume never change."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from affray.engine.combat.rounds import begin_round
from affray.engine.model.agenda import Call, Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import KernelMemory, identity, require_same_classes
from affray.sim.tracing.faults import UntraceableError

MAX_WORDS = 24_000_000
MAX_NODES = 600_000
"""Past either, the trees are cleared and recorded again, which holds a study to about 500 MB."""

WINDOW = 16
STEP, CALL = 2, 3
"""Where a root keeps the numbers of its step and its call."""


class BeginAgain(BaseException):
    """Raised when trees that the present fight has used are dropped, so that it must be played again."""


class Node(NamedTuple):
    """A branch, and how it was reached."""

    parent: int
    """The address of the branch before, or of the root."""
    outcome: int
    signature: int
    exits: int
    two_way: bool


class Trees:
    """The code, with the records that let Python find its place in it."""

    def __init__(self, memory: KernelMemory) -> None:
        self.memory = memory
        # Pages that are never touched take no room.
        self.array = np.zeros(MAX_WORDS + 1_000_000, np.int32)
        self.code: Any = memoryview(self.array)  # type: ignore[arg-type]
        self.live: dict[Track[Any], bool] = dict.fromkeys(memory.tallied, True)
        """Whether the kernel keeps a track. It need not, until one step has written it and one has read it."""
        self._read: set[Track[Any]] = set()
        self._written: set[Track[Any]] = set()
        self.clear()

    def clear(self) -> None:
        """Forget every tree."""
        self.top = 0
        self.nodes: dict[int, Node] = {}
        self.calls: dict[int, Call] = {}
        self._interned: dict[Hashable, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._relying: defaultdict[Track[Any], set[int]] = defaultdict(set)
        self.write([ops.MISS, ops.END])
        first, words = self.memory.first, self.memory.words
        words[ops.FIRST_ROOT] = self.root(begin_round(), NOBODY, NOBODY)
        steps = [len(first.stack), len(first.agenda), len(first.sides_standing)]
        steps += [self._packed(entry) | ops.FROM_AGENDA * (entry.time >= 0) for entry in first.stack]
        steps += [word for entry in first.agenda for word in (entry.time, self._packed(entry))]
        self.memory.array[words[ops.FIRST_STEPS] :][: len(steps)] = steps

    @property
    def full(self) -> bool:
        """Whether the trees have reached their cap."""
        return self.top > MAX_WORDS or len(self.nodes) + len(self._interned) > MAX_NODES

    def _packed(self, entry: Entry) -> int:
        return ops.pack(
            self.root(entry.call, entry.actor, entry.target), identity(entry.actor), identity(entry.target)
        )

    def write(self, words: Sequence[int]) -> int:
        """Add words to the code, and return their address."""
        start = self.top
        self.top += len(words)
        try:
            self.code[start : self.top] = array("i", words)
        except TypeError:
            raise UntraceableError(
                message("a rule counts in fractions where the kernel has whole numbers")
            ) from None
        return start

    def table(self, words: tuple[int, ...]) -> int:
        """Return the address of some words that operations share."""
        return self._interned.get(words) or self._interned.setdefault(words, self.write(words))

    def number(self, what: Hashable) -> int:
        """Return the number by which the kernel knows a step or a call."""
        return self._numbers.setdefault(what, len(self._numbers))

    def root(self, call: Call, actor: Combatant, target: Combatant) -> int:
        """Return the root that all calls share whose actors and targets are alike."""
        kind_of = self.memory.kind_of
        return self._root(call, kind_of[actor], -1 if target is actor else kind_of[target])

    def _root(self, call: Call, actor: int, target: int) -> int:
        key = (call, actor, target)
        if (address := self._interned.get(key)) is None:
            address = self.write([0, call.step.always, self.number(call.step), self.number(call)])
            self._interned[key], self.calls[address] = address, call
        require_same_classes(self.calls[address].args, call.args)
        return address

    def roots_by_kind(self, call: Call, other: Combatant, as_actor: bool) -> int:
        """Return a table of roots for `each`: by the member's kind, and first for a member who is the other too."""
        theirs = self.memory.kind_of[other]
        key = (call, theirs, "as actor" if as_actor else "as target")
        if key not in self._interned:
            pairs = [
                (kind, theirs) if as_actor else (theirs, kind) for kind in range(1, len(self.memory.kinds))
            ]
            self._interned[key] = self.write([self._root(call, *pair) for pair in [(theirs, -1), *pairs]])
        return self._interned[key]

    def exit_of(self, address: int, outcome: int) -> int:
        """Return the place that holds where a root, or one outcome of a branch, leads."""
        node = self.nodes.get(address)
        if node is None:
            return address
        if node.two_way:
            return node.exits + outcome
        code, window = self.code, node.exits
        while not 0 <= outcome - code[window] < code[window + 1]:
            if not code[window + 2]:
                code[window + 2] = self.write([outcome - outcome % WINDOW, WINDOW, 0, *[0] * WINDOW])
            window = code[window + 2]
        return int(window + 3 + outcome - code[window])

    def reads(self, track: Track[Any], root: int) -> bool:
        """Note that a tree reads a track. Return False if its opening value can be taken for granted."""
        if self.live.get(track):
            return True
        if track not in self._read:
            self._read.add(track)
            if track in self._written or not self.memory.begins_alike(track):
                self._start_keeping(track)
        self._relying[track].add(root)
        return False

    def writes(self, track: Track[Any], root: int) -> bool:
        """Note that a tree changes a track. Return False if that can be left out, since nothing reads it."""
        if self.live.get(track):
            return True
        self._written.add(track)
        if track in self._read:
            self._start_keeping(track)
        self._relying[track].add(root)
        return False

    def can_skip_write(self, track: Track[Any], root: int) -> bool:
        """Tell whether a write of the opening value can be left out, since nothing has written another."""
        if self.live.get(track) or track in self._written or not self.memory.begins_alike(track):
            return False
        self._relying[track].add(root)
        return True

    def _start_keeping(self, track: Track[Any]) -> None:
        self.live[track] = True
        self.memory.column(track)
        for root in self._relying.pop(track, ()):
            self.code[root] = 0
        raise BeginAgain
