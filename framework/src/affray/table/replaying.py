"""The dice of a line that is being played again."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from affray.dice.typed import are_faces
from affray.engine.attended import AttendedContext
from affray.engine.questions import Question, StopToAsk
from affray.spelling import fold
from affray.table.hands import Drawn, Hands
from affray.table.history import Command

_OUT_OF_TURN = frozenset(["now", "hurt", "heal", "add", "set", "force", "secretly", "wait", "rest"])


class OldDice:
    """The dice of some commands, by round, roller and purpose."""

    def __init__(self, commands: Sequence[Command]) -> None:
        self._dice: defaultdict[tuple[object, ...], list[tuple[int, Drawn]]] = defaultdict(list)
        for place, command in enumerate(commands):
            for die in command.dice:
                self._dice[(*die[:3], 0 if die.picked else die.sides)].append((place, die))
        self._goes_on = [
            are_faces(each.line) or fold(each.line.split()[0]) not in _OUT_OF_TURN for each in commands
        ]
        self._answers = [are_faces(each.line) or fold(each.line) == "roll" for each in commands]

    def take(
        self, place: int, key: tuple[object, ...], question: Question, *, asked_for: bool, waited: bool
    ) -> Drawn | None:
        """Use up the die that a command had for a roll. If it `waited` for it, or a later line answered it, stop."""
        dice = self._dice[key]
        for index, (owner, die) in enumerate(dice):
            if owner > place and asked_for and (waited or self._answers[owner]):
                raise StopToAsk(question)
            # The round may now run further on one line than it did, and into the dice of the next.
            if owner == place or (owner != place and self._goes_on[place] and self._goes_on[owner]):
                del dice[index]
                return die
        return self._handed_on(place, question, asked_for=asked_for)

    def _handed_on(self, place: int, question: Question, *, asked_for: bool) -> Drawn | None:
        """Give a changed action the real dice that it had, though its roller or their purpose is now another."""
        last = next(
            (later for later, answers in enumerate(self._answers[1:]) if not answers), len(self._answers) - 1
        )
        if self._goes_on[0] or place > last:
            return None
        spare = [
            (owner, die.purpose != question.about, index, dice)
            for dice in self._dice.values()
            for index, (owner, die) in enumerate(dice)
            if die.typed and place <= owner <= last and die.sides == question.sides
        ]
        if not spare or not question.dice:
            return None
        owner, _, index, dice = min(spare, key=lambda each: each[:3])
        if owner > place and asked_for:
            raise StopToAsk(question)
        return dice.pop(index)[1]


class ReplayHands(Hands):
    """Gives each roll the die that it had before. Any other is asked for if it was before, or on the last line."""

    def __init__(
        self, faces: Iterable[int], old: OldDice, place: int, still_asked: Collection[tuple[int, str]] | None
    ) -> None:
        super().__init__(faces)
        self.rolled_for: dict[str, None] = {}
        """The new rolls that were made for those who have real dice."""
        self._old, self._place, self._still_asked = old, place, still_asked

    def _untyped(self, question: Question, ctx: AttendedContext, asked_for: bool) -> tuple[int, bool]:
        key = (ctx.state.round, question.who.name, question.about, 0 if question.choices else question.sides)
        waited = (question.who.id, question.about) in (self._still_asked or ())
        if not ctx.supposed and (
            die := self._old.take(self._place, key, question, asked_for=asked_for, waited=waited)
        ):
            if die.typed:
                self._typed_in = ctx.steps_run
                self.rollers.add(question.who.id)
            if not die.picked:
                return die.face, die.typed
            # The same target, as long as it can still be picked, however the crowd around it has changed.
            if die.picked in question.choices:
                return question.choices.index(die.picked) + 1, False
        may_ask = self._still_asked is None or waited
        if asked_for and not may_ask:
            self.rolled_for[f"{question.who.name}'s {question.about}"] = None
        return super()._untyped(question, ctx, asked_for and may_ask)

    def refuse_leftovers(self) -> None:
        """A die that the changed line no longer needs is let go."""
        self.typed.take_all()
