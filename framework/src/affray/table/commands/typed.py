"""Commands as typed values, which a form sends. Each comes down to one table line, or to one correction."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from affray.dice.notation import parse
from affray.dice.typed import read_faces
from affray.engine.contexts.roll_overrides import RollOverride
from affray.errors import AffrayError
from affray.messages import message
from affray.table.commands import corrections
from affray.table.commands.lines import split_dice
from affray.table.fight import Fight
from affray.table.history.command_history import History
from affray.table.history.past_orders import order_carried_out
from affray.table.history.replay import Correction
from affray.table.reply import Reply

Text = Annotated[str, BeforeValidator(lambda text: " ".join(str(text).split()))]
Several = Annotated[list[Text], BeforeValidator(lambda given: given if isinstance(given, list) else [given])]
"""A form sends one value where only one box is ticked."""


def spoken(name: str) -> str:
    """Return a name without the signs that mean something in a line. It still matches."""
    return " ".join(re.sub("[,=:]", " ", name).split())


def _names(names: Iterable[str]) -> str:
    if not (text := ", ".join(map(spoken, filter(None, names)))):
        raise AffrayError(message("Say whom."))
    return text


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


def _needed(text: str) -> str:
    if not text:
        raise AffrayError(message("Fill in the field first."))
    return text


class Command(BaseModel):
    """What all of them share."""

    secretly: bool = False

    def line(self) -> str:
        """Return the line that does it."""
        raise NotImplementedError

    def apply(self, fight: Fight, at: str | None = None) -> Reply:
        """Do it, unless the fight has left the version that it is meant for."""
        return fight.do(_words("secretly" * self.secretly, self.line()), at=at)


class Typed(Command):
    """A line as it was typed, or one with a `text` after its fixed beginning."""

    do: Literal["line"]
    start: Text = ""
    text: Text = ""

    def line(self) -> str:
        # A line's help shows it whole, so its first word may well be typed again.
        again = self.start and self.text.casefold().startswith(self.start.casefold() + " ")
        return _needed(self.text if again else _words(self.start, self.text))


class Dice(Command):
    """Real dice for the roll that is waiting. With none, it is rolled."""

    do: Literal["dice"]
    roller: str
    faces: Text = ""

    def line(self) -> str:
        return _words(*map(str, read_faces(self.faces))) if self.faces else "roll"

    def apply(self, fight: Fight, at: str | None = None) -> Reply:
        # A die that was typed ahead must not become somebody else's.
        wait = fight.status()["waiting_for"]
        if not wait or (wait["kind"], wait["who"]) != ("dice", self.roller):
            raise AffrayError(
                message("{who} has no more dice to roll, so the last were not used.", who=self.roller)
            )
        return super().apply(fight, at)


class OrderFields(BaseModel):
    """What the order form holds, at a seat as on the game master's page."""

    actor: str = ""
    action: str = ""
    target: str = ""
    others: Several = []
    words: dict[str, Text] = {}
    """The word chosen for each option."""
    numbers: dict[str, Text] = {}
    text: Text = ""


class GivenOrder(Command, OrderFields):
    """An order for one combatant, or for a group by its name."""

    do: Literal["order", "now"] = "order"
    anyway: bool = False
    faces: Text = ""

    def order(self, actor: str = "") -> str:
        """Return the order alone, perhaps as that of another actor."""
        if not self.action:
            raise AffrayError(message("Choose an action first."))
        targets = ", ".join(map(spoken, filter(None, dict.fromkeys([self.target, *self.others]))))
        numbers = (_words(name, value) for name, value in self.numbers.items() if value)
        options = _words(*self.words.values(), *numbers)
        aimed = _words(options, "on" * bool(options and targets), targets)
        return _words(spoken(actor or self.actor), self.action, aimed, self.text, "anyway" * self.anyway)

    def line(self) -> str:
        return _words("now" * (self.do == "now"), self.order(), self.faces and "=", self.faces)

    def apply(self, fight: Fight, at: str | None = None) -> Reply:
        if self.faces and self.do == "order":
            wait = fight.status()["waiting_for"]
            if not (wait and (wait["who"] + " ").startswith(self.actor + " ")):
                raise AffrayError(
                    message(
                        "It is not {who}'s turn, so no die is rolled yet. Carry out the order now, or clear the dice.",
                        who=self.actor,
                    )
                )
        return super().apply(fight, at)


class _OnSome(Command):
    who: Several = []


class Hurt(_OnSome):
    """Damage or healing."""

    do: Literal["hurt", "heal"]
    amount: Text = ""
    kinds: Several = []
    plus: Text = ""
    save: Literal["", "half", "negates"] = ""
    against: Text = ""

    def line(self) -> str:
        line = _words(self.do, _names(self.who), "for", _needed(self.amount))
        if self.do == "heal":
            return line
        plus = self.plus and _words("magic", "+" + self.plus.lstrip("+"))
        return _words(line, *self.kinds, plus, self.save and _words("save", self.against, self.save))


class Mark(_OnSome):
    """A condition, for so many of a unit or until it is ended."""

    do: Literal["mark"]
    condition: Text = ""
    length: Text = ""
    unit: Literal["rounds", "turns", "minutes", "hours", "days"] = "rounds"

    def line(self) -> str:
        # Any other text would become a part of the condition's name.
        parse(self.length or "1")
        length = self.length and _words("for", self.length, self.unit)
        return _words("mark", _names(self.who), "as", _needed(self.condition), length)


class Change(_OnSome):
    """A line that is a verb, some names, and perhaps a `key` and a `value`."""

    do: Literal["set", "unmark", "side", "orders", "rolls", "give", "take", "hide", "reveal", "remove"]
    key: Text = ""
    value: Text | None = None

    def line(self) -> str:
        value = "" if self.value is None else _needed(self.value)
        return _words(self.do, _names(self.who), self.key, value)


class Add(Command):
    """Reinforcements."""

    do: Literal["add"]
    name: Text = ""
    count: Text = "1"
    side: Text = ""
    new_side: Text = ""
    hidden: bool = False
    system: Text = ""
    sheet: Text = ""

    def line(self) -> str:
        who = _words(self.count or "1", "hidden" * self.hidden, spoken(_needed(self.name)))
        side = spoken(_needed(self.new_side or self.side))
        line = _words("add", who, "to", side, self.system and "as", self.system)
        return line + ": " + self.sheet if self.sheet else line


class PassTime(Command):
    """A wait or a rest."""

    do: Literal["wait", "rest"]
    length: Text = ""
    unit: Literal["rounds", "turns", "minutes", "hours", "days"] = "days"

    def line(self) -> str:
        return _words(self.do, _needed(self.length), self.unit)


class Rewrite(Command):
    """Another line in the place of an earlier one, or other dice for it."""

    do: Literal["rewrite"]
    number: int
    text: Text = ""
    faces: Text = ""

    def line(self) -> str:
        text = _needed(self.text)
        if self.faces:
            text = _words(split_dice(text)[0], "=", self.faces)
        return _words("change", f"{self.number}:", text)


class Amend(Command):
    """A bonus or a result for one earlier roll."""

    do: Literal["amend"]
    roll: Annotated[str, Field(pattern=r"^[0-9]{1,9}/[0-9]{1,9}$")]
    """The number of its line, and its place among that line's rolls."""
    bonus: Text = ""
    result: Literal["", "hit", "miss"] = ""
    reason: Text = ""

    def apply(self, fight: Fight, at: str | None = None) -> Reply:
        bonus = self.bonus.replace("−", "-").replace(" ", "")
        if not (re.fullmatch(r"[-+]?[0-9]{1,4}", bonus) or (self.result and not bonus)):
            raise AffrayError(message("Give the bonus as a whole number, such as +1 or -2."))
        passes = self.result == "hit" if self.result else None
        override = RollOverride(bonus=int(bonus or 0), reason=self.reason[:80], passes=passes)
        number, place = map(int, self.roll.split("/"))
        line = _words("amend", self.result, bonus and f"{override.bonus:+}", override.reason)
        return fight.correct(
            line, lambda history: corrections.amend_roll(history, number, place, override), at=at
        )


class Retarget(Command):
    """Another target for something that was done earlier."""

    do: Literal["retarget"]
    number: int
    attacker: str = ""
    target: str
    new: Text = ""

    def apply(self, fight: Fight, at: str | None = None) -> Reply:
        def read(history: History) -> Correction:
            # A spell that a tactic chose must stay that spell.
            doing = (
                self.attacker and order_carried_out(history, fight.runner, self.number, self.attacker)
            ) or "attack"
            return corrections.retarget(
                history, self.number, self.attacker, self.target, _names([self.new]), doing
            )

        return fight.correct(_words("change", self.target, "to", self.new), read, at=at)


AnyCommand = Annotated[
    Typed | Dice | GivenOrder | Hurt | Mark | Change | Add | PassTime | Rewrite | Amend | Retarget,
    Field(discriminator="do"),
]
