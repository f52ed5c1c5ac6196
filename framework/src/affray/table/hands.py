"""Who supplies each die: the line that was typed, a person who has yet to roll it, or the generator."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from affray.dice.typed import TypedDice
from affray.engine.attended import AttendedContext
from affray.engine.questions import Question, StopToAsk
from affray.engine.roster import Holder, Side
from affray.engine.tracks import REAL_DICE

Script: TypeAlias = Mapping[str, Iterable[int]]
"""Faces by the purpose of their roll, or by "NAME: PURPOSE" for one roller's."""

ByHand = Literal["", "step", "action"]
"""How long those who began with typed dice go on with them."""


class Hands:
    """The dice of one line."""

    def __init__(self, faces: Iterable[int] = (), script: Script | None = None) -> None:
        self.typed = TypedDice(faces)
        self.script = {key: deque(faces) for key, faces in (script or {}).items()}
        self.by_hand: ByHand = ""
        self.rollers: set[int] = set()
        self.answering: int | None = None
        """Whose waiting roll the typed dice answer."""
        self.waived: tuple[int, str] | None = None
        """The waiting roll that the generator is to make after all."""
        self._typed_in = -1

    def resume(self, by_hand: ByHand, rollers: Iterable[int]) -> None:
        """Go on as the line that stopped to ask would have."""
        self.by_hand, self.rollers, self._typed_in = by_hand, set(rollers), 0

    def face(self, question: Question, ctx: AttendedContext) -> int | None:
        """Return a face, or None to have it rolled, or stop to ask for it."""
        who, purpose = question.who, question.about
        if faces := self.script.get(f"{who.name}: {purpose}") or self.script.get(purpose):
            return TypedDice([faces.popleft()]).face(question.sides, purpose)
        if self.waived == (who.id, purpose) and not ctx.steps_run:
            return None
        if self.by_hand == "step" and self._typed_in != ctx.steps_run:
            self.by_hand = ""
        if self.typed:
            return self._typed(question, ctx)
        begun = self.by_hand == "step" or (self.by_hand == "action" and who.id in self.rollers)
        if not ctx.unattended and (begun or _rolls_real(who, ctx)):
            raise StopToAsk(question)
        return None

    def _typed(self, question: Question, ctx: AttendedContext) -> int:
        who = question.who
        if self.answering is not None and ctx.steps_run and who.id != self.answering:
            # The damage die typed with a roll that missed must not become somebody else's attack.
            self.typed.refuse_leftovers()
        if not self.by_hand and self.answering is None and not _rolls_real(who, ctx):
            self.by_hand = "step"
        self._typed_in = ctx.steps_run
        self.rollers.add(who.id)
        return self.typed.face(question.sides, question.about)


def _rolls_real(who: Holder, ctx: AttendedContext) -> bool:
    if isinstance(who, Side):
        return bool(ctx.allies(who).where(REAL_DICE, True))
    return ctx.get(who, REAL_DICE)
