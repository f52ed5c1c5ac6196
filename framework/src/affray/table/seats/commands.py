"""What a seat may send: an order, dice, or an answer. Each is checked here, and kept as an ordinary line."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from affray.dice.typed import TypedDice, read_faces
from affray.engine.combat.turns import ANYWAY
from affray.engine.model.combatants import Combatant
from affray.errors import AffrayError, PluginError
from affray.messages import joined, message, translated
from affray.table.command_runner import CommandRunner
from affray.table.commands import advancing, orders
from affray.table.commands.menu import ALWAYS_OFFERED, Menu, Offer, objection, possible_targets
from affray.table.commands.typed import GivenOrder, OrderFields, Text, spoken
from affray.table.dice_source import DiceSource
from affray.table.fight import Fight
from affray.table.loaded_fight import LoadedFight
from affray.table.seats.view import Asked, KnownFight

MAX_FACES = 40

NOT_DONE = message("That could not be done here. Ask the game master to do it.")
_NOT_OFFERED = message("That is not one of the choices that are offered.")


class SeatError(AffrayError):
    """A refusal that a seat may read. Any other error may hold a secret."""


class _SeatCommand(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SeatOrder(_SeatCommand, OrderFields):
    """An order, in the players' names for everybody."""

    do: Literal["order"] = "order"


class SeatDice(_SeatCommand):
    """Real dice for the roll that is put to the seat. With none, it is rolled."""

    do: Literal["dice"] = "dice"
    roller: str
    faces: Text = ""


class SeatAnswer(_SeatCommand):
    """One of the choices that a rule has put to the seat."""

    do: Literal["answer"] = "answer"
    choice: str


SeatCommand = Annotated[SeatOrder | SeatDice | SeatAnswer, Field(discriminator="do")]


class Seats:
    """The players' side of one fight."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._runner = CommandRunner(fight.plugins)
        self._known: tuple[object, KnownFight] | None = None

    def known(self) -> KnownFight:
        """Return the fight as the players now know it."""
        with (history := self.fight.history).reading():
            # Every seat asks for its form after each change.
            state = history.head, history.snapshot()
            if self._known is None or self._known[0] != state:
                self._known = state, KnownFight(history, self._runner)
            return self._known[1]

    def do(self, claimed: Collection[str], command: SeatCommand, token: str = "") -> str:
        """Do a command for the seat of some characters. Return what there is to say of dice that were not used.

        Dice and answers give the `token` of their question. An order needs none, and so is never too late.
        """
        with self.fight.history.writing():
            known = self.known()
            if isinstance(command, SeatOrder):
                self._order(known, claimed, command)
                return ""
            asked, kind = known.asked(claimed), "dice" if isinstance(command, SeatDice) else "choice"
            if not asked or (asked.wait["kind"], asked.token) != (kind, token):
                raise SeatError(message("That is no longer being asked of you. Nothing was done."))
            if isinstance(command, SeatDice):
                return self._dice(claimed, asked, command.faces)
            if command.choice not in asked.wait["choices"]:
                raise SeatError(_NOT_OFFERED)
            self._act(
                command.choice, lambda loaded: _require(advancing.answer_choice(loaded, command.choice))
            )
            return ""

    def _act(self, line: str, change: Callable[[LoadedFight], None], faces: Collection[int] = ()) -> None:
        try:
            self.fight.add_loaded_rules()
            self.fight.runner.act(self.fight.history, line, change, DiceSource(faces))
        except AffrayError:
            raise SeatError(NOT_DONE) from None

    def _dice(self, claimed: Collection[str], asked: Asked, typed: str) -> str:
        """Keep each die before the next is looked at. To refuse one as left over would tell that the first missed."""
        with _readable():
            faces = read_faces(typed) if typed else []
        if len(faces) > MAX_FACES:
            raise SeatError(message("The limit is {max_dice:,} typed dice.", max_dice=MAX_FACES))
        if not faces:
            self._act("roll", advancing.answer_dice)
        for place, face in enumerate(faces):
            now, left = self.known().asked(claimed) if place else asked, faces[place:]
            unused = message("Not used: {faces:, }.", faces=left)
            if not now or (now.wait["kind"], now.wait["who"], now.told) != (
                "dice",
                asked.wait["who"],
                asked.told,
            ):
                return unused
            try:
                with _readable():
                    TypedDice([face]).face(now.wait["sides"], now.wait["about"])
                self._act(str(face), _give_own_die, [face])
            except SeatError as error:
                if not place:
                    raise
                return joined([str(error), unused], " ")
        return ""

    def _order(self, known: KnownFight, claimed: Collection[str], sent: SeatOrder) -> None:
        if sent.actor not in known.played_by(claimed):
            raise SeatError(message("That is not your character."))
        if known.status["over"]:
            raise SeatError(advancing.OVER)
        with _readable():
            given = _checked(known, known.combatant(sent.actor), sent)
        line, targets = given.order(), {*filter(None, [given.target, *given.others])}

        def give(loaded: LoadedFight) -> None:
            (who, order), *others = orders.read_orders(loaded, line.split(), checked=False).items()
            # Odd names could make the line mean something else in the whole fight.
            aimed = {each.name for each in (order.target, *order.others) if each}
            _require((who.name, order.action, aimed) == (given.actor, given.action, targets))
            _require(not others and not order.get(ANYWAY))
            if objection(loaded, who, order):
                loaded.alias = f"try {line}"  # not shown
            orders.give(loaded, line.split(), checked=False)

        self._act(line, give)


@contextmanager
def _readable() -> Iterator[None]:
    """Pass on the refusals of code that is given only what the players know."""
    try:
        yield
    except AffrayError as error:
        raise SeatError(NOT_DONE if isinstance(error, PluginError) else str(error)) from None


def _require(condition: bool) -> None:
    if not condition:
        raise SeatError(NOT_DONE)


def _give_own_die(loaded: LoadedFight) -> None:
    roller = loaded.waits[-1].question.who
    advancing.answer_dice(loaded)
    # The game master may have changed things since it was asked for, so that the next die is somebody else's.
    _require(all(die.who == roller.name for die in loaded.dice_source.drawn if die.typed))


def _checked(known: KnownFight, who: Combatant, sent: SeatOrder) -> GivenOrder:
    """Return an order in the game master's names, if it is made of what is offered and is legal as far as is known."""
    loaded, real = known.loaded, known.real_names
    if not sent.action:
        raise SeatError(message("Choose an action first."))
    menu = Menu(loaded, who)
    if sent.action not in [*(action.name for action in menu.every()), *ALWAYS_OFFERED]:
        raise SeatError(_NOT_OFFERED)
    offer = menu.offer(sent.action, overruling=True)
    options = {option.name: option.words for option in offer.options}
    if any(word and word not in options.get(name, ()) for name, word in sent.words.items()):
        raise SeatError(_NOT_OFFERED)
    for name, number in sent.numbers.items():
        if number and (options.get(name) != [] or not re.fullmatch("[0-9]{1,4}", number)):
            raise SeatError(message("Give a whole number, of four figures at most."))
    named = [*filter(None, [sent.target, *sent.others])]
    if unknown := [name for name in named if name not in real]:
        raise SeatError(message('There is nobody called "{typed}".', typed=unknown[0]))
    parts = _parts(sent.text, offer, real)
    given = GivenOrder(**sent.model_dump() | {"text": _text(parts, {name: name for name in real})})
    orders.read_orders(loaded, given.order().split())
    if not {*named} <= {each.name for each in possible_targets(loaded, who, offer.aim)}:
        raise SeatError(_NOT_OFFERED)
    return given.model_copy(
        update={
            "actor": real[sent.actor],
            "target": real.get(sent.target, ""),
            "others": [real[name] for name in sent.others if name],
            "text": _text(parts, real),
        }
    )


def _parts(text: str, offer: Offer, names: Collection[str]) -> list[str]:
    """Split a free text into offered words and whole names. Anything else might name a hidden foe."""
    words = [translated(word) for _, some in offer.words for word in some]
    either = "|".join(map(re.escape, sorted({*words, *names}, key=len, reverse=True)))
    part = re.compile(rf",|(?<![^\s,])(?:{either})(?![^\s,])" if words else "(?!)")
    if left := part.sub(" ", text).split():
        raise SeatError(message('"{word}" is not one of the words that are offered.', word=left[0]))
    return part.findall(text)


def _text(parts: list[str], names: dict[str, str]) -> str:
    return " ".join(spoken(names[part]) if part in names else part for part in parts).replace(" ,", ",")
