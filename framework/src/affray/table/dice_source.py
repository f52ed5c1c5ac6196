"""Who supplies each die: the line that was typed, a person who has yet to roll it, or the generator."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from affray.dice.typed import TypedDice
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.model.combatants import Holder, Side
from affray.engine.model.tracks import REAL_DICE

Script: TypeAlias = Mapping[str, Iterable[int]]
"""Faces by the purpose of their roll, or by "NAME: PURPOSE" for one roller's."""

ByHand = Literal["", "step", "action"]
"""How long those who began with typed dice go on with them."""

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
        self.by_hand: ByHand = ""
        self.rollers: set[int] = set()
        self.answering: int | None = None
        """Whose waiting roll the typed dice answer."""
        self.waived: tuple[int, str] | None = None
        """The waiting roll that the generator is to make after all."""
        self.spare: list[RolledDie] | None = None
        """Dice from before a correction, for rolls that the fight has yet to come to again."""
        self._typed_in = -1

    def resume(self, by_hand: ByHand, rollers: Iterable[int]) -> None:
        """Go on as the line that stopped to ask would have."""
        self.by_hand, self.rollers, self._typed_in = by_hand, set(rollers), 0

    def face(self, question: Question, ctx: InteractiveContext) -> int:
        """Return a die's face, or stop to ask for it."""
        face, typed = self._supply(question, ctx)
        if not ctx.supposed:
            picked = question.choices[face - 1] if question.choices else ""
            self.drawn.append(
                RolledDie(
                    ctx.state.round, question.who.name, question.about, question.sides, face, typed, picked
                )
            )
        return face

    def refuse_leftovers(self) -> None:
        """Raise if a typed die has found no roll."""
        self.typed.refuse_leftovers()

    def _supply(self, question: Question, ctx: InteractiveContext) -> tuple[int, bool]:
        who, purpose = question.who, question.about
        if self.by_hand == "step" and self._typed_in != ctx.steps_run:
            self.by_hand = ""
        if faces := self.script.get(f"{who.name}: {purpose}") or self.script.get(purpose):
            return TypedDice([faces.popleft()]).face(question.sides, purpose), False
        askable = bool(question.dice) and not (ctx.supposed or ctx.hushed)
        if askable and self.typed and self._is_for(who, ctx) and self._take_up(question, ctx):
            self._discard(roll_of(question, ctx))
            return self.typed.face(question.sides, purpose), True
        asked_for = askable and self._is_asked_for(question, ctx)
        if not ctx.supposed and (die := self._old_die(question, ctx, asked_for)):
            if die.typed:
                self._note_by_hand(who, ctx)
            if not die.picked:
                return die.face, die.typed
            # The same target, as long as it can still be picked, however the crowd around it has changed.
            if die.picked in question.choices:
                return question.choices.index(die.picked) + 1, False
        if asked_for and self._may_ask(question):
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

    def _is_for(self, who: Holder, ctx: InteractiveContext) -> bool:
        """Where some have real dice, those typed on a line of the round are not for a monster who rolls first."""
        if self.by_hand == "action" or self.answering is not None or isinstance(who, Side) or not who.id:
            return True
        return (
            self._typed_in == ctx.steps_run
            or ctx.get(who, REAL_DICE)
            or not ctx.everyone().where(REAL_DICE, True)
        )

    def _is_asked_for(self, question: Question, ctx: InteractiveContext) -> bool:
        who = question.who
        if ctx.unattended or (self.waived == (who.id, question.about) and not ctx.steps_run):
            return False
        return (
            self.by_hand == "step"
            or (self.by_hand == "action" and who.id in self.rollers)
            or _rolls_real(who, ctx)
        )

    def _take_up(self, question: Question, ctx: InteractiveContext) -> bool:
        """Note that somebody is rolling the real dice, unless those are not for them."""
        who = question.who
        if self.answering is not None and ctx.steps_run and who.id != self.answering:
            # The damage die typed with a roll that missed must not become somebody else's attack.
            self.refuse_leftovers()
            return False
        self._note_by_hand(who, ctx)
        return True

    def _note_by_hand(self, who: Holder, ctx: InteractiveContext) -> None:
        if not self.by_hand and self.answering is None and not _rolls_real(who, ctx):
            self.by_hand = "step"
        self._typed_in = ctx.steps_run
        self.rollers.add(who.id)


def _rolls_real(who: Holder, ctx: InteractiveContext) -> bool:
    if isinstance(who, Side):
        return bool(ctx.allies(who).where(REAL_DICE, True))
    return ctx.get(who, REAL_DICE)
