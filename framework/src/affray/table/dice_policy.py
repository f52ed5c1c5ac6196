"""Who rolls a die: the one place that decides between the typed line, a person and the generator."""

from dataclasses import dataclass, field
from typing import Literal

from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question
from affray.engine.model.combatants import Holder, Side
from affray.engine.model.tracks import BODIES_AT_FIRST, REAL_DICE

ByHand = Literal["", "step", "action"]


@dataclass
class DicePolicy:
    """In `now Ann attack Bob = 17`, the 17 is her roll to hit, and she is then asked for the damage.

    A typed die goes to the next roll that a person could make. Whoever has begun with typed dice is asked for
    the rest, as is anybody with `rolls = "real"`. The generator rolls all the others.
    """

    by_hand: ByHand = ""
    """How long those who began with typed dice go on with them."""
    rollers: set[int] = field(default_factory=set)
    """Those who have begun so."""
    typed_in_step: int = -1
    answering: Question | None = None
    """The waiting roll that this line answers."""
    waived: bool = False
    """The answer was "roll": the generator is to make it after all."""
    waived_in_beat: int | None = None
    """The action in which it was, if the roll was of troops: their other files' dice go with it."""

    def roller(
        self, question: Question, ctx: InteractiveContext, *, typed: bool
    ) -> Literal["line", "person", "generator"]:
        """Say who supplies a die, given whether the line has `typed` ones left."""
        who, same_step = question.who, self.typed_in_step == ctx.steps_run
        if self.by_hand == "step" and not same_step:
            self.by_hand = ""
        if not question.dice:
            return "generator"
        real = _has_real_dice(who, ctx)
        # Where some have real dice, those typed on a line of the round are not for a monster who rolls first.
        for_any_roller = self.by_hand == "action" or self.answering or isinstance(who, Side) or not who.id
        may_take_typed = for_any_roller or same_step or real or not ctx.everyone().where(REAL_DICE, True)
        if typed and may_take_typed and not self.has_passed_on(question, ctx):
            self.note_typed(who, ctx)
            return "line"
        waived = self.waived and self._is_waived(question, ctx)
        by_hand = self.by_hand == "step" or (self.by_hand == "action" and who.id in self.rollers)
        return "person" if (real or by_hand) and not (ctx.unattended or waived) else "generator"

    def _is_waived(self, question: Question, ctx: InteractiveContext) -> bool:
        answered = self.answering
        if answered is None or answered.who != question.who:
            return False
        if ctx.steps_run or answered.about != question.about:
            return self.waived_in_beat == ctx.state.beat
        if ctx.has(question.who, BODIES_AT_FIRST, 2):
            self.waived_in_beat = ctx.state.beat
        return True

    def has_passed_on(self, question: Question, ctx: InteractiveContext) -> bool:
        """Tell whether the fight has gone from the roll that was answered to somebody else's."""
        return bool(
            question.dice and self.answering and ctx.steps_run and question.who is not self.answering.who
        )

    def note_typed(self, who: Holder, ctx: InteractiveContext) -> None:
        """Note that somebody has had a typed die."""
        if not (self.by_hand or self.answering or _has_real_dice(who, ctx)):
            self.by_hand = "step"
        self.typed_in_step = ctx.steps_run
        self.rollers.add(who.id)


def _has_real_dice(who: Holder, ctx: InteractiveContext) -> bool:
    return bool(ctx.allies(who).where(REAL_DICE, True)) if isinstance(who, Side) else ctx.get(who, REAL_DICE)
