"""The dice of one line: typed, scripted, kept from before a correction, or drawn from the generator."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from affray.dice.typed import TypedDice
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.contexts.roll_overrides import RollOverride
from affray.table.dice_policy import DicePolicy

Script: TypeAlias = Mapping[str, Iterable[int]]
"""Faces by the purpose of their roll, or by "NAME: PURPOSE" for one roller's."""

Roll: TypeAlias = tuple[int, str, str, int]
"""A round, a roller, a purpose and a die's sides, which are 0 for a pick from a crowd."""


class RolledDie(NamedTuple):
    """One die of a line, kept so that a corrected history finds it again."""

    round: int
    who: str
    purpose: str
    sides: int
    face: int
    typed: bool
    picked: str = ""
    """Whom it chose, if it was a pick from a crowd."""

    @property
    def roll(self) -> Roll:
        """What it was rolled for."""
        return self.round, self.who, self.purpose, 0 if self.picked else self.sides


def roll_of(question: Question, ctx: InteractiveContext) -> Roll:
    """Return what a die is wanted for, as `RolledDie.roll` gives it."""
    return ctx.state.round, question.who.name, question.about, 0 if question.choices else question.sides


class DiceSource:
    """The dice of one line."""

    def __init__(self, faces: Iterable[int] = (), script: Script | None = None) -> None:
        self.typed = TypedDice(faces)
        self.script = {key: deque(faces) for key, faces in (script or {}).items()}
        self.overrides: list[RollOverride] = []
        self.drawn: list[RolledDie] = []
        self.policy = DicePolicy()
        self.spare: list[RolledDie] | None = None
        """Dice from before a correction, for rolls that the fight has yet to come to again."""

    def face(self, question: Question, ctx: InteractiveContext) -> int:
        """Return a die's face, or stop to ask for it."""
        face, typed = self._supply(question, ctx)
        picked = question.choices[face - 1] if question.choices else ""
        self.drawn.append(RolledDie(*roll_of(question, ctx)[:3], question.sides, face, typed, picked))
        return face

    def refuse_leftovers(self) -> None:
        """Raise if a typed die has found no roll."""
        self.typed.refuse_leftovers()

    def _supply(self, question: Question, ctx: InteractiveContext) -> tuple[int, bool]:
        who, purpose = question.who, question.about
        if faces := self.script.get(f"{who.name}: {purpose}") or self.script.get(purpose):
            return TypedDice([faces.popleft()]).face(question.sides, purpose), False
        if self.policy.has_passed_on(question, ctx):
            # The damage die typed with a roll that missed must not become somebody else's attack.
            self.refuse_leftovers()
        roller = self.policy.roller(question, ctx, typed=bool(self.typed))
        if roller == "line":
            self._discard(roll_of(question, ctx))
            return self.typed.face(question.sides, purpose), True
        if die := self._old_die(question, ctx, roller == "person"):
            if die.typed:
                self.policy.note_typed(who, ctx)
            if not die.picked:
                return die.face, die.typed
            # The same target, as long as it can still be picked, however the crowd around it has changed.
            if die.picked in question.choices:
                return question.choices.index(die.picked) + 1, False
        if roller == "person" and self._may_ask(question):
            raise StopToAsk(question)
        return ctx.state.generator.below(question.sides) + 1, False

    def _old_die(self, question: Question, ctx: InteractiveContext, asked_for: bool) -> RolledDie | None:
        return self._take_spare(roll_of(question, ctx))

    def _discard(self, roll: Roll) -> None:
        """A die has been typed for a roll, so the one that it had before is of no more use."""
        self._take_spare(roll)

    def _take_spare(self, roll: Roll) -> RolledDie | None:
        for place, die in enumerate(spare := self.spare or []):
            if die.roll == roll:
                return spare.pop(place)
        return None

    def _may_ask(self, question: Question) -> bool:
        return True

    def in_hand(self, question: Question) -> list[int]:
        """Give up the typed dice whose rolls a question has come before."""
        return [] if question.kind == "order" else self.typed.take_all()
