"""The context of a fight with people at the table: it tells events, takes real dice and can stop to ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache
from string import Formatter
from typing import Any, Protocol, TypeVar

from affray.dice.expression import Die, evaluate
from affray.dice.notation import parse
from affray.engine.agenda import Call, Entry, Moment, Step, parts_of
from affray.engine.events import Event, RollRecord, Wording
from affray.engine.live import LiveContext
from affray.engine.questions import Question, StopToAsk
from affray.engine.rolls import Fall
from affray.engine.roster import NOBODY, Combatant, Holder
from affray.engine.state import State
from affray.engine.tracks import HIDDEN, Reading, Track
from affray.spelling import listed

T = TypeVar("T")

_ROLLS_ALONE = Wording("affray.rolls", "")


class Hands(Protocol):
    """Whoever holds the real dice."""

    def face(self, question: Question, ctx: "AttendedContext") -> int | None:
        """Return a face, or None to have it rolled, or raise `StopToAsk`."""


class AttendedContext(LiveContext):
    """Runs each step whole or not at all."""

    def __init__(self, state: State, hands: Hands) -> None:
        super().__init__(state)
        self.unattended = False
        self.hands = hands
        self.events: list[Event] = []
        self.drawn: list[tuple[int, str, int, int]] = []
        """Each die of the finished steps: who rolled it, its purpose, its sides and its face."""
        self.untold: list[RollRecord] = []
        self.told_so_far: list[RollRecord] = []
        """The rolls of the last step that was not applied."""
        self.steps_run = 0
        self._rollers: list[Holder] = []
        self._journal: list[tuple[Holder, Track[Any], Any]] = []
        self._had: list[tuple[str, Any]] = []
        self._kept: list[tuple[str, Any]] = []
        self._agenda_before: list[Entry] | None = None

    def run(self, entry: Entry) -> None:
        """Run one step. If it stops to ask, put it back with what it has had so far, and nothing applied."""
        self._kept, self._had, self.untold = list(entry.kept), [], []
        try:
            with self._whole():
                super().run(entry)
                if self.untold:
                    self.say(_ROLLS_ALONE)
        except StopToAsk:
            self.state.stack.append(entry._replace(kept=tuple(self._had)))
            raise
        self.steps_run += 1

    @contextmanager
    def supposing(self, actor: Combatant) -> Iterator[None]:
        """Let rules be asked a question with somebody as the actor, and keep nothing that they do."""
        draws, self.actor, self.target = self.state.generator.draws, actor, NOBODY
        self._kept, self._had, self.untold = [], [], []
        try:
            with self._whole(keep=False):
                yield
        finally:
            self.state.generator.draws, self.untold = draws, []

    @contextmanager
    def _whole(self, *, keep: bool = True) -> Iterator[None]:
        state = self.state
        self._journal, self._agenda_before = [], None
        stack, events, drawn = state.stack, len(self.events), len(self.drawn)
        depth, finished = len(stack), False
        try:
            yield
            finished = True
        finally:
            if not (finished and keep):
                for holder, track, value in reversed(self._journal):
                    state.write(holder, track, value)
                if self._agenda_before is not None:
                    state.agenda = self._agenda_before
                state.stack = stack
                self.told_so_far = [
                    roll for event in self.events[events:] for roll in event["rolls"]
                ] + self.untold
                del stack[depth:], self.events[events:], self.drawn[drawn:], self._next[:]

    def set(self, holder: Holder, track: Track[T], value: T) -> None:
        self._journal.append((holder, track, self.state.write(holder, track, value)))

    def cancel(self, what: Step[...] | Call, actor: Combatant) -> None:
        self._keep_agenda()
        super().cancel(what, actor)

    def _queue(self, call: Call, offset: int, actor: Combatant, target: Combatant) -> None:
        if offset >= 0:
            self._keep_agenda()
        super()._queue(call, offset, actor, target)

    def _keep_agenda(self) -> None:
        if self._agenda_before is None:
            self._agenda_before = list(self.state.agenda)

    def say(self, wording: Wording, **values: Any) -> None:
        values = {"actor": self.actor, "target": self.target} | values
        if missing := _fields(wording) - values.keys():
            raise ValueError(f"the event {wording.kind} needs {listed(sorted(missing))}")
        involves: list[Holder] = []
        told = {
            name: self._told(value, involves)
            for name, value in values.items()
            if name in _fields(wording) or name not in ("actor", "target")
        }
        involves += self._rollers if self.untold else ()
        round_, moment, tick = parts_of(self.state.time)
        self.events.append(
            {
                "kind": wording.kind,
                "template": wording.template,
                "aside": wording.aside,
                "values": told,
                "rolls": self.untold,
                "involves": list(dict.fromkeys(holder.id for holder in involves)),
                "secret": wording.secret or any(self.get(holder, HIDDEN) for holder in involves),
                "round": round_,
                "when": self.rulebook.clock.label(tick) if moment is Moment.TURN else "",
                "beat": self.state.beat,
            }
        )
        self.untold = []

    def _told(self, value: Any, involves: list[Holder]) -> Any:
        if isinstance(value, Reading):
            return self._told(self.get(value.holder, value.track), involves)
        if isinstance(value, Holder):
            involves += [value] if value else []
            return value.name
        if isinstance(value, Enum):
            return value.value
        if isinstance(value, list | tuple):
            return listed(str(self._told(each, involves)) for each in value)
        return value if value is None or isinstance(value, int | float | str) else str(value)

    def _throw(self, dice: str, purpose: str, by: Holder) -> Fall:
        def face(sides: int) -> int:
            key = f"{by.id} {purpose} d{sides}"
            shown = self._recall(key)
            if shown is None:
                shown = self.hands.face(Question("dice", by, purpose, dice=dice, sides=sides), self)
            if shown is None:
                shown = self._face(sides)
            self._had.append((key, shown))
            self.drawn.append((by.id, purpose, sides, shown))
            return int(shown)

        fallen: list[Die] = []
        fall = Fall(evaluate(parse(dice), face, fallen))
        record: RollRecord = {
            "who": by.name if by else "",
            "purpose": purpose,
            "dice": dice,
            "fallen": [[*die] for die in fallen],
            "modifiers": [],
            "total": fall.shown,
            "needs": None,
            "under": False,
            "passed": None,
            "basis": [],
            "source": [],
        }
        self._rollers = [*(self._rollers if self.untold else ()), *([by] if by else [])]
        self.untold.append(record)
        fall.record = record
        return fall

    def _below(self, number: int) -> int:
        key = f"pick of {number}"
        drawn = self._recall(key)
        self._had.append((key, super()._below(number) if drawn is None else drawn))
        return int(self._had[-1][1])

    def _ask(self, question: Question) -> str:
        answer = self._recall(choice_key(question))
        if answer not in question.choices:
            raise StopToAsk(question)
        self._had.append((choice_key(question), answer))
        return str(answer)

    def _recall(self, key: str) -> Any:
        """Return what this step was given the last time that it ran, so that nothing is rolled twice."""
        for place, (kept, _) in enumerate(self._kept):
            if kept == key:
                return self._kept.pop(place)[1]
        return None


def choice_key(question: Question) -> str:
    """Return the name under which a step keeps the answer to a question."""
    return f"{question.who.id} {question.about}"


@lru_cache(maxsize=1024)
def _fields(wording: Wording) -> frozenset[str]:
    return frozenset(name for _, name, _, _ in Formatter().parse(wording.template + wording.aside) if name)
