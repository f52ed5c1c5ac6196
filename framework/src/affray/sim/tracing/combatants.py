"""The combatants that a traced rule is given. A tree branches on who they are only as far as the rule looks.

Twenty combatants with different sheets share a path for as long as all that it has read of them is equal.
"""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from types import MethodType
from typing import Any, TypeVar

from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.engine.plugins.sheets import Sheet
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import KernelMemory
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.recorder import Op, Recorder
from affray.sim.tracing.templates import Leaves
from affray.sim.tracing.trees import WINDOW

S = TypeVar("S", bound=Sheet)


class StandIn(Combatant):
    """Stands for whoever is in one slot of the frame."""

    __slots__ = ("_kind", "_recorder", "_views", "kinds", "pinned", "place", "row")

    def __init__(self, recorder: Recorder, place: int, kinds: int) -> None:
        self._recorder, self.place, self.pinned = recorder, place, False
        self.kinds = kinds
        """Those that it may be of, for all that this path has read."""
        self.row = recorder.words[recorder.frame + place]
        self._kind = recorder.words[ops.KIND_OF + self.row]
        self._views: dict[type, Any] = {}

    def __getattr__(self, name: str) -> Any:
        """Fill in one of a combatant's attributes, the first time that it is read."""
        if name in ("id", "name"):
            value = self._recorder.trees.rely(self._recorder.root, (_figure_at, self.pin(), name))
        elif name in ("side", "system", "targeting", "sheets"):
            value = getattr(self.learn(None if name == "sheets" else name, attrgetter(name)), name)
        else:
            raise AttributeError(name)
        setattr(self, name, value)
        return value

    def learn(self, question: Hashable, ask: Callable[[Combatant], object] = id) -> Combatant:
        """Branch on the answer to a question or, given None, on the kind. Return a combatant of this one's kind."""
        kinds, kind = self._recorder.trees.kinds, self._kind
        if self.kinds != 1 << kind:
            alike = 1 << kind if question is None else kinds.alike[kind].get(question)
            if (left := self.kinds & (alike or kinds.compare(kind, question, ask))) != self.kinds:
                self._recorder.narrow(self)
                self.kinds = left
        return kinds.examples[kind]

    def pin(self) -> int:
        """Branch on exactly who this is, and return their row. Needed for what is kept beyond this step."""
        if not self.pinned:
            self.pinned = True
            self._recorder.branch((ops.READ, ops.NUMBER_OF, self.place), 0, 2 * WINDOW)
        return self.row

    def has(self, model: type[Sheet]) -> bool:
        return self.learn(model, lambda who: who.has(model)).has(model)

    def sheet(self, model: type[S]) -> S:
        if self.kinds == 1 << self._kind or not self._recorder.lazy:
            return self.learn(None).sheet(model)
        if model not in self._views:
            sheet = self.learn(model, lambda who: who.has(model)).sheet(model)
            self._views[model] = SheetView(self, model, sheet, self._recorder.trees.leaves)
        view: S = self._views[model]
        return view


def _figure_at(memory: KernelMemory, row: int, name: str) -> object:
    return getattr(memory.holders.get(row), name, None)


class SheetView:
    """Passes for a sheet, and has the tree branch on each field that is read, and on what each method returns."""

    def __init__(self, who: StandIn, model: type[Sheet], sheet: Sheet, leaves: Leaves) -> None:
        self.__who, self.__model, self.__sheet, self.__leaves = who, model, sheet, leaves

    def __getattr__(self, name: str) -> Any:
        model, sheet = self.__model, self.__sheet
        if name.startswith(("_", "model_")) and name != "model_fields_set":
            return getattr(self.whole_sheet(), name)
        try:
            value = getattr(sheet, name)
        except Exception:
            self.whole_sheet()
            raise
        if type(value) is MethodType:
            return lambda *args, **keywords: self.__call(name, args, keywords)
        self.__who.learn((model, name), lambda who: getattr(who.sheet(model), name))
        self.__dict__[name] = value
        return value

    def __call(self, name: str, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        model, given = self.__model, self.__leaves.constant((*args, *keywords.items()))
        self.__who.learn(
            given and (model, name, given), lambda who: getattr(who.sheet(model), name)(*args, **keywords)
        )
        return getattr(self.__sheet, name)(*args, **keywords)

    def whole_sheet(self) -> Sheet:
        """Branch on all of it, and return the real one."""
        self.__who.learn(None)
        return self.__sheet

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        model = self.__model
        self.__who.learn((model, "__class__"), lambda who: type(who.sheet(model)))
        return type(self.__sheet)

    def __eq__(self, other: object) -> bool:
        return self.whole_sheet() == (other.whole_sheet() if type(other) is SheetView else other)

    def __hash__(self) -> int:
        return hash(self.whole_sheet())

    def __iter__(self) -> Any:
        return iter(self.whole_sheet())

    def __repr__(self) -> str:
        return repr(self.whole_sheet())

    def __str__(self) -> str:
        return str(self.whole_sheet())


class Frame:
    """The combatants that one path has in its slots. No two stand-ins are the same combatant, so `is` works."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.held: list[StandIn] = []

    def hold(self, place: int, kinds: int) -> StandIn:
        """Return a stand-in for a slot, which is known to hold somebody new."""
        self.held.append(who := StandIn(self.recorder, place, kinds))
        return who

    def place(self, who: Holder) -> int:
        """Return the slot that holds a combatant."""
        if type(who) is StandIn:
            return who.place
        if who is not NOBODY:
            step = self.recorder.root.name
            raise UntraceableError(
                message("the step {step} has a combatant from outside its context", step=step)
            )
        return ops.ZERO

    def load(
        self, op: int, operands: Op, kinds: int, besides: Iterable[Holder] = (), place: int = 0
    ) -> Combatant:
        """Add an operation that finds somebody of some kinds, or nobody. It cannot find those `besides`."""
        others = [who for who in self.held if who.kinds & kinds and who not in besides]
        place = place or self.recorder.new_slot()
        found = self.recorder.branch(
            (op, place, *(*operands, 0, 0)[:3], len(others), *[who.place for who in others]),
            0,
            len(others) + 2,
        )
        return others[found - 2] if found > 1 else self.hold(place, kinds) if found else NOBODY

    def at_row(self, row: int) -> Combatant:
        """Return the one whose row that is."""
        if known := next((who for who in self.held if who.pinned and who.row == row), None):
            return known
        pinned = [who for who in self.held if who.pinned]
        who = self.load(ops.TAKE, (ops.ZERO, row), self.recorder.trees.kinds.all, pinned)
        assert type(who) is StandIn
        who.pinned = True
        return who
