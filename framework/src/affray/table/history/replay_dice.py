"""The dice of lines that are being played again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from affray.dice.typed import are_faces
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.model.agenda import ROUND
from affray.messages import message
from affray.table.commands.words import verb_called
from affray.table.dice_source import DiceSource, Roll, RolledDie, roll_of
from affray.table.history.command_history import Command
from affray.table.history.stored import Snapshot, StoredQuestion

_OUT_OF_TURN = frozenset(
    ["now", "hurt", "heal", "mark", "add", "set", "force", "wait", "rest", "load", "roll"]
)


def spare_in(snapshot: Snapshot) -> list[RolledDie]:
    """Return the dice from before a correction that a fight has yet to come to again."""
    return [RolledDie(*die) for die in snapshot.get("spare", ())]


def with_spare(snapshot: Snapshot, dice: Iterable[RolledDie]) -> Snapshot:
    """Return a fight with those of some dice that it has not gone past."""
    first_round = snapshot["time"] // ROUND + (not snapshot["waits"])
    spare = [list(die) for die in dice if die.round >= first_round and not snapshot["outcome"]["over"]]
    if spare == snapshot.get("spare", []):
        return snapshot
    others = {key: value for key, value in snapshot.items() if key != "spare"}
    return others | {"spare": spare} if spare else others


def verb_of(line: str) -> str:
    """Return the word that says what kind of line it is. The answer to a roll has none."""
    words = [word for word in map(verb_called, line.partition("=")[0].split()) if word != "secretly"]
    return "" if are_faces(" ".join(words)) or words in ([], ["roll"]) else words[0]


class OldDice:
    """The dice of some commands, by round, roller and purpose."""

    def __init__(self, commands: Sequence[Command]) -> None:
        self._dice: defaultdict[Roll, list[tuple[int, RolledDie]]] = defaultdict(list)
        for place, command in enumerate(commands):
            for die in command.dice:
                self._dice[die.roll].append((place, die))
        self._verbs = [verb_of(command.line) for command in commands]

    def left(self) -> list[RolledDie]:
        """Return the dice of the rounds that have found no roll."""
        return [die for dice in self._dice.values() for owner, die in dice if self._goes_on(owner)]

    def _goes_on(self, place: int) -> bool:
        return self._verbs[place] not in _OUT_OF_TURN

    def interrupted(self, place: int) -> bool:
        """Tell whether the line after a command did something else than answer it or go on."""
        return self._verbs[place + 1 : place + 2] not in ([], [""], ["next"])

    def own(self, place: int, roll: Roll) -> RolledDie | None:
        """Use up the die that a command had for a roll, or that an earlier one no longer got as far as."""
        for index, (owner, die) in enumerate(dice := self._dice[roll]):
            if owner == place or (owner < place and self._goes_on(place) and self._goes_on(owner)):
                del dice[index]
                return die
        return None

    def later(self, place: int, roll: Roll, question: Question, *, asked_for: bool) -> RolledDie | None:
        """Use up a later command's die for a roll that now comes sooner, or stop where the fight must wait for it."""
        for index, (owner, die) in enumerate(dice := self._dice[roll]):
            if owner <= place or not self._goes_on(owner):
                continue
            # A line in between was given before this roll, and must still be.
            between = any(verb not in ("", "next") for verb in self._verbs[place + 1 : owner])
            answered = asked_for and not self._verbs[owner]
            if answered or (between and question.dice and self._goes_on(place)):
                raise StopToAsk(question)
            if self._goes_on(place):
                del dice[index]
                return die
        return self._handed_on(place, question, asked_for=asked_for)

    def _handed_on(self, place: int, question: Question, *, asked_for: bool) -> RolledDie | None:
        """Give a changed action the real dice that it had, though its roller or their purpose is now another."""
        last = next((later for later, verb in enumerate(self._verbs[1:]) if verb), len(self._verbs) - 1)
        if self._goes_on(0) or place > last:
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


class ReplayDiceSource(DiceSource):
    """Gives each roll the die that it had before, and stops where the line stopped before."""

    def __init__(
        self, faces: Iterable[int], old: OldDice, place: int, after: Snapshot, *, last: bool
    ) -> None:
        """`after` is where the line left the fight before. Only the `last` line asks for a die that is new."""
        super().__init__(faces)
        self.rolled_for: dict[str, None] = {}
        """The new rolls that were made for those who have real dice."""
        self._old, self._place, self._last, self._time = old, place, last, after["time"]
        self._stop: StoredQuestion | None = after["waits"][-1] if after["waits"] else None

    def _stopped_at(self, question: Question) -> StoredQuestion | None:
        stop, asked = self._stop, (question.kind, question.who.id, question.about)
        return stop if stop and (stop["kind"], stop["id"], stop["about"]) == asked else None

    def _old_die(self, question: Question, ctx: InteractiveContext, asked_for: bool) -> RolledDie | None:
        roll = roll_of(question, ctx)
        if die := self._old.own(self._place, roll):
            return die
        # The roll that it paused for may be gone. A line given in that pause still comes before the next tick.
        overrun = (
            self._stop
            and question.dice
            and ctx.state.time > self._time
            and self._old.interrupted(self._place)
        )
        if (overrun or self._stopped_at(question)) and not ctx.unattended:
            raise StopToAsk(question)
        return self._old.later(self._place, roll, question, asked_for=asked_for) or self._take_spare(roll)

    def _discard(self, roll: Roll) -> None:
        self._old.own(self._place, roll)

    def _may_ask(self, question: Question) -> bool:
        if not self._last:
            self.rolled_for[message("{who}'s {roll}", who=question.who, roll=question.about)] = None
        return self._last

    def in_hand(self, question: Question) -> list[int]:
        stop = self._stopped_at(question)
        return super().in_hand(question) or (list(stop["in_hand"]) if stop else [])

    def refuse_leftovers(self) -> None:
        """A die that the changed line no longer needs is let go."""
