"""A question that a fight has stopped for, and what it takes to go on once it is answered."""

from typing import Any, NamedTuple, TypedDict, cast

from affray.engine.contexts.events import RollRecord
from affray.engine.contexts.questions import Question
from affray.engine.model.codec import StoredEntry
from affray.engine.model.scene import Scene
from affray.engine.runner import Until
from affray.table.dice_policy import ByHand
from affray.table.history.stored import StoredQuestion


class BegunTurn(TypedDict):
    """What it takes to begin again a turn of which nothing has come yet."""

    entry: StoredEntry
    depth: int
    written: list[list[Any]]
    """Each holder and track that it has written, with the value before."""


class Resumption(NamedTuple):
    """How the line that stopped was playing."""

    until: Until
    by_tactic: bool = False
    depth: int = 0
    """What lies on the stack beneath this belongs to an earlier question."""
    turn: BegunTurn | None = None

    def without(self, depth: int) -> "Resumption":
        """Return it as it is once the step at a depth has been taken out of the stack."""
        turn = self.turn and self.turn | {"depth": self.turn["depth"] - (self.turn["depth"] > depth)}
        return self._replace(depth=self.depth - (self.depth > depth), turn=turn)


class HeldDice(NamedTuple):
    """What the line that stopped had said about dice. The first two are its `DicePolicy`'s."""

    by_hand: ByHand
    rollers: list[int]
    in_hand: list[int]
    """Real dice that were typed for rolls that the question has come before."""
    forcing: list[bool]
    """A result that the line forces, and has yet to come to."""


class PendingQuestion(NamedTuple):
    """A question that is open."""

    question: Question
    against: str
    """The target of the waiting step, if the roll is its actor's."""
    rolls: list[RollRecord]
    """Those that the waiting step has made so far."""
    resumption: Resumption
    dice: HeldDice

    def stored(self) -> StoredQuestion:
        """Return it as one flat table."""
        who, choices = self.question.who, list(self.question.choices)
        shown = {
            "who": who.name,
            "id": who.id,
            "choices": choices,
            "against": self.against,
            "rolls": self.rolls,
        }
        return cast(
            StoredQuestion, self.question._asdict() | shown | self.resumption._asdict() | self.dice._asdict()
        )

    @classmethod
    def load(cls, stored: StoredQuestion, scene: Scene) -> "PendingQuestion":
        """Read what `stored` gave."""
        values = dict(stored) | {"who": scene.holders[stored["id"]], "choices": tuple(stored["choices"])}
        question, resumption, dice = (
            map(values.__getitem__, part._fields) for part in (Question, Resumption, HeldDice)
        )
        return cls(
            Question._make(question),
            stored["against"],
            stored["rolls"],
            Resumption._make(resumption),
            HeldDice._make(dice),
        )
