"""The traced trees, stored as the kernel's code, and what each of them takes for granted."""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from mmap import mmap
from typing import Any

from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.compiling import shared
from affray.sim.kernel.memory import COMMON_ROWS, KernelMemory
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.kinds import Kinds
from affray.sim.tracing.templates import Leaves, Template

MAX_WORDS = 16_000_000
MAX_NODES = 600_000
"""Past either, the trees are cleared and recorded again, which holds a study to under 500 MB."""

FEW_PATHS, FEW_IN_ALL = 10, 300
"""For one root, and for a whole fight."""
WINDOW = 16

Fact = tuple[Any, ...]
"""A function of the kernel's memory, which holds the scene, and its further arguments."""
Node = tuple[int, int, int, int]
"""The branch or root before, the outcome there, a hash of the operations between, and where its exits are.

That address is negative for a branch in two.
"""
A_NUMBER = 0
"""What a slot that is passed holds, in place of the kinds that a combatant in it may be of."""
Result = tuple[Template, tuple[int, ...]]
"""What a helper returns, and what the slots that it hands back hold."""


class BeginAgain(BaseException):
    """Raised when trees that the present fight has used are dropped, so that it must be played again."""


@dataclass(eq=False, slots=True)
class Tree:
    """What one tree takes for granted. It serves for any fight of which all that is true."""

    facts: dict[Fact, object] = field(default_factory=dict)
    unwritten: dict[Any, int] = field(default_factory=dict)
    """For each track, the kinds for which it takes it to hold its default."""
    left_out: set[Hashable] = field(default_factory=set)
    """Tracks whose writing it leaves out, and helpers whose work it leaves to their own trees."""
    scene: Any = None
    """Its view of the scene, which adds to its facts."""
    address: int = 0
    """Where it begins, while it is set aside."""


@dataclass(eq=False, slots=True)
class Root:
    """A step or a helper, with its actor, target and arguments."""

    address: int
    function: Callable[..., Any]
    name: str
    given: Template
    passed: tuple[int, ...]
    """What the slots that it is passed hold."""
    is_helper: bool
    paths: int = 0
    tree: Tree = field(default_factory=Tree)
    set_aside: list[Tree] = field(default_factory=list)
    """Those grown for other fights, such as the other half of a comparison."""
    results: list[Result] = field(default_factory=list)
    _numbers: dict[Result, int] = field(default_factory=dict)

    def number_of(self, result: Result) -> int:
        """Return the number by which the kernel knows one of a helper's results."""
        if (number := self._numbers.setdefault(result, len(self.results))) == len(self.results):
            self.results.append(result)
        return number


class Trees:
    """The code, with the records that let Python find its place in it."""

    memory: KernelMemory

    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.lazy = True
        """Whether rules are given numbers and sheets that only pass for real ones."""
        self.inlined: set[object] = set()
        """The functions of the steps and helpers that are traced into their callers' trees."""
        self.regrown = False
        self.rows = COMMON_ROWS | {
            side: ops.FIRST_SIDE + ops.ROW * place for place, side in enumerate(kinds.on_side)
        }
        """Those of all but the combatants. Traced rules are given the sides of the first scene, in any later one."""
        self.leaves = Leaves()
        self.clear()

    def stop_being_lazy(self) -> None:
        """Begin again, and give rules only real numbers and sheets."""
        self.lazy = False
        self.clear()

    def inline_the_small(self) -> None:
        """Begin again, and trace the steps and helpers that have had few paths into their callers."""
        paths, roots = Counter[object](), Counter[object]()
        for root in self.roots.values():
            paths[root.function] += root.paths
            roots[root.function] += root.paths > 0
        few = FEW_PATHS if paths.total() > FEW_IN_ALL else FEW_IN_ALL
        self.inlined |= {each for each in paths if paths[each] <= few * roots[each]}
        self.regrown = True
        self.clear()

    def clear(self) -> None:
        """Forget every tree."""
        # Pages that are never touched take no room.
        self.code: Any = memoryview(mmap(-1, 4 * (MAX_WORDS + 2_000_000))).cast("i")
        self.shared = shared(self.code)
        self.code[1] = ops.END
        self.top = ops.ROOT * ops.MAX_ROOTS
        self.nodes: dict[int, Node] = {}
        self.roots: dict[int, Root] = {}
        self._interned: dict[Hashable, int] = {}
        self._numbers: dict[Hashable, int] = {}
        self._answers: dict[Fact, object] = {}

    @property
    def full(self) -> bool:
        """Whether the trees have reached their cap."""
        held = len(self.nodes) + 2 * len(self._interned)
        return self.top > MAX_WORDS or held > MAX_NODES or len(self.roots) > ops.MAX_ROOTS // 2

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

    def root(self, what: Any, given: Template, passed: tuple[int, ...]) -> int:
        """Return the address of the root for a step or a helper."""
        if (address := self._interned.get((what, given, passed))) is None:
            address = self._interned[what, given, passed] = ops.ROOT * (len(self.roots) + 1)
            if function := getattr(what, "function", None):
                self.roots[address] = Root(address, function, what.key, given, passed, is_helper=False)
                self.code[address + ops.ALWAYS], self.code[address + ops.STEP_NUMBER] = (
                    what.always,
                    self.number(what),
                )
            else:
                self.roots[address] = Root(address, what, what.__name__, given, passed, is_helper=True)
        return address

    def exit_of(self, address: int, outcome: int) -> int:
        """Return the place that holds where a root, or one outcome of a branch, leads."""
        if (node := self.nodes.get(address)) is None:
            return address
        code, window = self.code, node[3]
        if window < 0:
            return outcome - window
        while not 0 <= outcome - code[window] < code[window + 1]:
            if not code[window + 2]:
                code[window + 2] = self.write([outcome - outcome % WINDOW, WINDOW, 0, *[0] * WINDOW])
            window = code[window + 2]
        return int(window + 3 + outcome - code[window])

    def _answer(self, fact: Fact) -> object:
        if fact not in self._answers:
            self._answers[fact] = fact[0](self.memory, *fact[1:])
        return self._answers[fact]

    def rely(self, root: Root, fact: Fact) -> Any:
        """Return a fact about the scene, and note that a tree takes it for granted."""
        answer = root.tree.facts[fact] = self._answer(fact)
        return answer

    def move_to(self, memory: KernelMemory) -> None:
        """Give each root the tree, if it has one, that holds for another fight."""
        self.memory, self._answers = memory, {}
        for root in self.roots.values():
            root.tree.address, root.tree.scene = self.code[root.address], None
            trees = [each for each in (root.tree, *root.set_aside) if each.address]
            root.tree = next(filter(self._holds, trees), None) or Tree()
            root.set_aside = [each for each in trees if each is not root.tree][:2]
            self.code[root.address] = root.tree.address

    def _holds(self, tree: Tree) -> bool:
        return all(self._answer(fact) == answer for fact, answer in tree.facts.items())

    def drop(self, what: Hashable, kinds: int = 0) -> bool:
        """Drop the trees that leave something out or, given kinds, take a track to be unwritten for them.

        Tell whether any of the present fight's were.
        """

        def is_wrong(tree: Tree) -> bool:
            return bool(tree.unwritten.get(what, 0) & kinds) if kinds else what in tree.left_out

        dropped = False
        for root in self.roots.values():
            if root.set_aside:
                root.set_aside = list(filterfalse(is_wrong, root.set_aside))
            if is_wrong(root.tree):
                root.tree, self.code[root.address], dropped = Tree(), 0, True
        return dropped
