"""The context that watches a real step run, and turns what it reads and does into the kernel's operations."""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import Any, TypeVar, cast

from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.events import Wording
from affray.engine.contexts.rolls import DiceResult
from affray.engine.model.agenda import ROUND, Call, Entry, Step
from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.kernel.memory import holds_integers, identity
from affray.sim.tracing.crowds import describe
from affray.sim.tracing.dice import trace_throw
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.recorder import Op, Recorder
from affray.sim.tracing.trees import CALL, STEP, WINDOW, Trees
from affray.spelling import match

T = TypeVar("T")
Cell = tuple[Holder, Track[Any]]

MAX_INLINE_WIDTH = 64
MAX_INLINE_STEPS = 8
"""While a tree is this narrow and short, the next step is traced into it, which saves the kernel a jump."""

_ANYTHING = (-inf, inf)
_UNKNOWN = object()


class Tracer(Context):
    """Traces one path. Rules get the real combatants, and each is held in a register of the kernel.

    A register is branched on by kind, and by which other register it equals, as it is filled. So whatever a
    pure rule reads from a sheet, or learns with `is`, holds for every fight that takes the same path.
    """

    def __init__(self, trees: Trees, recorder: Recorder) -> None:
        super().__init__(trees.memory.first.scene)
        self.trees, self.memory, self.recorder = trees, trees.memory, recorder
        actor, target = (self.memory.holders[self.memory.words[ops.REGISTERS + each]] for each in (0, 1))
        self.actor, self.target = actor, target
        self._registers: list[Combatant] = [actor, target]
        self._pinned: set[Combatant] = set()
        self._values: dict[Cell, object] = {}
        self._bounds: dict[Cell | tuple[Cell, Cell], tuple[float, float]] = {}
        """The limits that this path has already found for a track's value, or for the gap between two."""
        self._times: dict[tuple[int, int], int] = {}
        self._next: list[Entry] = []
        self._marked = False
        self._rolls = 0

    def trace(self) -> int:
        """Run the root's step, and return the address from which the kernel goes on."""
        self.memory.on_naming = self._pin_if_loaded
        try:
            return self._trace()
        finally:
            self.memory.on_naming = None

    def _trace(self) -> int:
        recorder = self.recorder
        call = self._load_combatants(self.trees.calls[recorder.root])
        for steps in range(1, MAX_INLINE_STEPS + 1):
            recorder.step = call.step
            call.step.function(self, *call.args)
            if self._marked:
                self._push(self._next)
                recorder.effect(ops.REVERSE)
            if self._marked or not self._next:
                return recorder.finish(ops.END)
            first, *others = self._next
            self._push(others[::-1])
            if recorder.width > MAX_INLINE_WIDTH or steps == MAX_INLINE_STEPS:
                break
            call, self.actor, self.target = first.call, first.actor, first.target
        return recorder.finish(ops.JUMP, *self._operands(first))

    # Registers.

    def place(self, holder: Holder) -> int:
        """Return where the kernel holds somebody's identity."""
        if not holder or not isinstance(holder, Combatant):
            return self.memory.constant(holder)
        if holder not in self._registers:
            raise UntraceableError(
                message(
                    "the step {step} has a combatant from outside its context", step=self.recorder.step.key
                )
            )
        return ops.REGISTERS + self._registers.index(holder)

    def _load(self, op: int, operands: Op, likely: Sequence[Combatant]) -> Combatant:
        """Add an operation that puts one of some combatants, or nobody, in a new register."""
        register, memory = len(self._registers), self.memory
        kinds = {memory.kind_of[who] for who in likely}
        compared = register if any(memory.kind_of[who] in kinds for who in self._registers) else 0
        width = min(len(memory.kinds) + compared, 4 * WINDOW)
        self.recorder.branch(
            (op, ops.REGISTERS + register, compared, *operands), 0, width, max(len(kinds), 1)
        )
        who: Combatant = memory.holders[memory.words[ops.REGISTERS + register]]
        if register + 1 == memory.registers:
            raise UntraceableError(
                message("the step {step} looks at too many combatants", step=self.recorder.step.key)
            )
        self._registers.append(who)
        return who

    def _load_combatants(self, value: T) -> T:
        """Load into a register each combatant that a value contains, and return the value."""
        for who in _combatants_in(value):
            self._load(ops.NAME, (self.memory.constant(who),), [who])
            self._pinned.add(who)
        return value

    def _pin(self, value: T) -> T:
        """Branch on exactly who each combatant in a value is. Needed when the value is stored beyond this step."""
        for who in _combatants_in(value):
            if who not in self._pinned and len(alike := self.memory.kinds[self.memory.kind_of[who]]) > 1:
                self.recorder.branch((ops.VALUE, self.place(who)), identity(alike[0]), WINDOW, len(alike))
                self._pinned.add(who)
        return value

    def _pin_if_loaded(self, who: Combatant) -> None:
        """Branch on who somebody is, because a rule is reading a name or an id, which differ within a kind."""
        if who in self._registers:
            self._pin(who)

    def named(self, name: str) -> Combatant:
        return self._load_combatants(
            self.memory.by_name[match(name, self.memory.by_name, message("combatant"))]
        )

    # Tracks.

    def _cell(self, holder: Holder, track: Track[Any]) -> Op:
        return self.memory.column(track), self.place(holder)

    def _known(self, holder: Holder, track: Track[Any]) -> Any:
        value = self._values.get((holder, track), _UNKNOWN)
        if value is _UNKNOWN and not self.trees.reads(track, self.recorder.root):
            value = self._values[holder, track] = self._load_combatants(self.memory.first.read(holder, track))
        return value

    def get(self, holder: Holder, track: Track[T]) -> T:
        value: T = self._known(holder, track)
        if value is not _UNKNOWN:
            return value
        cell = self._cell(holder, track)
        found: Any
        if track.default is NOBODY:
            found = self._load(ops.FOLLOW, cell, [kind[0] for kind in self.memory.kinds[1:]])
        elif type(track.default) is bool:
            found = self.recorder.decide(ops.HAS, *cell, 1)
        else:
            word = self.recorder.branch((ops.READ, *cell), 0, WINDOW, 8 if type(track.default) is int else 3)
            found = self._load_combatants(self.memory.decode(track, word))
        self._values[holder, track] = found
        return cast(T, found)

    def has(self, holder: Holder, track: Track[int], at_least: int = 1) -> bool:
        if not holds_integers(track) or self._known(holder, track) is not _UNKNOWN:
            return self.get(holder, track) >= at_least
        return self._reaches((holder, track), at_least, (ops.HAS, *self._cell(holder, track)))

    def _reaches(self, what: Cell | tuple[Cell, Cell], number: int, op: Op) -> bool:
        number, (low, high) = ceil(number), self._bounds.get(what, _ANYTHING)
        if low < number <= high:
            low, high = (number, high) if self.recorder.decide(*op, number) else (low, number - 1)
            self._bounds[what] = low, high
        return low >= number

    def gap(self, one: tuple[Holder, Track[int]], other: tuple[Holder, Track[int]]) -> int:
        whole = holds_integers(one[1]) and holds_integers(other[1])
        if not whole or self._known(*one) is not _UNKNOWN or self._known(*other) is not _UNKNOWN:
            return self.get(*one) - self.get(*other)
        return self.recorder.branch((ops.GAP, *self._cell(*one), *self._cell(*other)), 0, WINDOW, 8)

    def exceeds(self, one: tuple[Holder, Track[int]], other: tuple[Holder, Track[int]], by: int = 1) -> bool:
        if not (holds_integers(one[1]) and holds_integers(other[1]) and isinstance(by, int)):
            return self.gap(one, other) >= by
        if (known := self._known(*other)) is not _UNKNOWN:
            return self.has(*one, known + by)
        if (known := self._known(*one)) is not _UNKNOWN:
            return not self.has(*other, known - by + 1)
        if one == other:
            return by <= 0
        if (other, one) in self._bounds:
            return not self.exceeds(other, one, 1 - by)
        return self._reaches((one, other), by, (ops.EXCEEDS, *self._cell(*one), *self._cell(*other)))

    def _changes(self, holder: Holder, track: Track[Any]) -> bool:
        """Tell whether the kernel must make a change, and forget what was known of that value."""
        if not self.trees.writes(track, self.recorder.root):
            return False
        cell = (holder, track)
        self._values.pop(cell, None)
        if track is FATE and isinstance(holder, Combatant):
            self._bounds.pop((holder.side, FATE), None)
        self._bounds = {
            what: bounds for what, bounds in self._bounds.items() if what != cell and cell not in what
        }
        return True

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        if self._values.get((holder, track), _UNKNOWN) == value:
            return
        # Only what is the same for the whole kind may decide anything here.
        skippable = self.trees.can_skip_write(track, self.recorder.root) and not any(_combatants_in(value))
        if (skippable and value == self.memory.first.read(holder, track)) or not self._changes(holder, track):
            return
        if track is FATE:
            self.recorder.effect(ops.FATE, self.place(holder), self.memory.encode(track, value))
        elif track.default is NOBODY and isinstance(value, Combatant):
            self.recorder.effect(ops.POINT, *self._cell(holder, track), self.place(value))
        else:
            self.recorder.effect(
                ops.SET, *self._cell(holder, track), self.memory.encode(track, self._pin(value))
            )
        self._values[holder, track] = value

    def add(self, holder: Holder, track: Track[int], amount: int) -> None:
        if not amount:
            return
        if not holds_integers(track) or (holder, track) in self._values:
            self.set(holder, track, self.get(holder, track) + amount)
        elif self._changes(holder, track):
            self.recorder.effect(ops.ADD, *self._cell(holder, track), self.memory.encode(track, amount))

    def copy(
        self, holder: Holder, track: Track[int], source: tuple[Holder, Track[int]], plus: int = 0
    ) -> None:
        alike = holds_integers(track) and type(track.default) is type(source[1].default)
        if not alike or self._known(*source) is not _UNKNOWN:
            self.set(holder, track, self.get(*source) + plus)
        elif self._changes(holder, track):
            self.recorder.effect(ops.COPY, *self._cell(holder, track), *self._cell(*source), plus)

    # Dice, events and the agenda.

    def _throw(self, dice: str, purpose: str, by: Holder) -> DiceResult:
        if self._rolls == ops.MAX_ROLLS:
            raise UntraceableError(
                message(
                    "the step {step} rolls more than {most} times",
                    step=self.recorder.step.key,
                    most=ops.MAX_ROLLS,
                )
            )
        self._rolls += 1
        return trace_throw(self.recorder, dice, ops.ROLLS + self._rolls - 1)

    def _below(self, number: int) -> int:
        return self._throw(f"d{number}", "", NOBODY).value() - 1

    def say(self, wording: Wording, **values: object) -> None:
        """Narration is no part of what is traced."""

    def _clock(self, unit: int, cycle: int) -> int:
        if (unit, cycle) not in self._times:
            op = (ops.CLOCK, unit, cycle)
            self._times[unit, cycle] = self.recorder.branch(op, 0, min(cycle, WINDOW), min(cycle, 4))
        return self._times[unit, cycle]

    def _operands(self, entry: Entry) -> Op:
        root = self.trees.root(self._pin(entry.call), entry.actor, entry.target)
        return root, self.place(entry.actor), self.place(entry.target)

    def _push(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.recorder.effect(ops.PUSH, *self._operands(entry))
        self._next = []

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if offset < 0:
            self._next.append(Entry(call, actor, target))
        else:
            self.recorder.effect(
                ops.LATER, *self._operands(Entry(call, actor, target)), *divmod(offset, ROUND)
            )

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        field = CALL if isinstance(what, Call) else STEP
        self.recorder.effect(ops.CANCEL, field, self.trees.number(self._pin(what)), self.place(actor))

    # Crowds.

    def _describe(self, crowd: Crowd) -> tuple[Op, list[Combatant]]:
        return describe(crowd, self.trees, self.recorder.root, self.place, self._pin)

    def _each(self, crowd: Crowd, call: Call, offset: int, other: Combatant, as_actor: bool) -> None:
        words, likely = self._describe(crowd)
        if not likely:
            return
        roots = self.trees.roots_by_kind(self._pin(call), other, as_actor)
        if offset < 0:
            # How many there will be is not known here, so all are pushed in order, and turned round at the end.
            if not self._marked:
                self.recorder.effect(ops.MARK)
            self._marked = True
            self._push(self._next)
        self.recorder.effect(ops.EACH, self.trees.table(words), roots, self.place(other), as_actor, offset)

    def _from(self, crowd: Crowd, op: int, operands: Op, likely: Sequence[Combatant]) -> Combatant:
        who = self._load(op, operands, likely) if likely else NOBODY
        if who and not crowd.with_fallen:
            self._values[who, FATE] = Fate.STANDING
        return who

    def _members(self, crowd: Crowd) -> Sequence[Combatant]:
        words, likely = self._describe(crowd)
        members: list[Combatant] = []
        while who := self._from(crowd, ops.MEMBER, (self.trees.table(words), len(members)), likely):
            members.append(who)
        return members

    def _count(self, crowd: Crowd) -> int:
        words, likely = self._describe(crowd)
        return self.recorder.branch((ops.COUNT, self.trees.table(words)), 0, WINDOW, 6) if likely else 0

    def _number_at_least(self, crowd: Crowd, number: int) -> bool:
        words, likely = self._describe(crowd)
        if number <= 0 or not likely:
            return number <= 0
        if number > sum(len(self.memory.first.members[side]) for side in crowd.sides):
            return False
        if words[:3] == (0, 1, 0):
            # All who stand on one side are counted already, in a word of its own.
            side = next(side for side in crowd.sides if self.memory.sides[side] == words[3])
            return self._reaches((side, FATE), number, (ops.AT_LEAST, words[3]))
        return self.recorder.decide(ops.ENOUGH, self.trees.table(words), number)

    def _pick(self, crowd: Crowd, weight: Track[int] | None) -> Combatant:
        words, likely = self._describe(crowd)
        if weight is None and words[:3] == (0, 1, 0):
            return self._from(crowd, ops.PICK_FROM_SIDE, words[3:], likely)
        return self._from(
            crowd, ops.PICK, (self.trees.table(words), self._scanned(weight) if weight else 0), likely
        )

    def _least(self, crowd: Crowd, track: Track[int], near: Combatant) -> Combatant:
        words, likely = self._describe(crowd)
        operands = (self.trees.table(words), self._scanned(track), self.place(near) if near else 0)
        return self._from(crowd, ops.LEAST, operands, likely)

    def _scanned(self, track: Track[int]) -> int:
        self.trees.reads(track, self.recorder.root)
        return self.memory.ordered_column(track)


def _combatants_in(value: object) -> Iterator[Combatant]:
    if isinstance(value, tuple):
        for part in value:
            if isinstance(part, tuple | frozenset | Combatant):
                yield from _combatants_in(part)
    elif isinstance(value, frozenset):
        yield from sorted((who for part in value for who in _combatants_in(part)), key=identity)
    elif isinstance(value, Combatant) and value:
        yield value
