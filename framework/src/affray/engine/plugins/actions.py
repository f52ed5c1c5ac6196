"""Actions: what a table line or a tactic can order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from affray.engine.model.combatants import Combatant
from affray.engine.model.values import Order
from affray.messages import Message, constant

if TYPE_CHECKING:
    from affray.engine.contexts.base import Context

Aim = Literal["foe", "ally", "anyone", "nobody"]

Choices: TypeAlias = (
    Iterable[str] | Callable[[Combatant], Iterable[str] | Mapping[str, str]] | type[int] | type[str]
)
"""What an option may be.

Words, a mapping from each spelling to the value that it stands for, or a function giving either for the
actor; `int` for a number after the option's name; or `str` for the rest of the line as it was typed.
"""

Refusal: TypeAlias = "Callable[[Context, Order], str | None]"

VERB = "action"
"""The context, in a catalogue, of an action's name: it is a verb, where the same word elsewhere is a noun."""


class Shorthand(NamedTuple):
    """A verb that stands for an action done in a certain way. Declare it with `Action.shorthand`."""

    verb: str
    meaning: "Mapping[str, object] | Callable[[Context, Order], Order]"
    options: Mapping[str, Choices]


@dataclass(eq=False)
class Action:
    """Something that a combatant can do with a turn. Declare it with `Rule.action`."""

    name: str
    rule: str
    perform: "Callable[[Context, Order], None]"
    aim: Aim
    aliases: tuple[str, ...]
    options: Mapping[str, Choices]
    once: bool
    several: bool
    any_game: bool
    while_down: bool
    help: str
    """The first paragraph of its docstring."""
    refusals: list[Refusal] = field(default_factory=list)
    words: "Callable[[Context], Mapping[str, Iterable[str]]] | None" = None
    shorthands: list[Shorthand] = field(default_factory=list)

    def label(self, word: str) -> str:
        """Return the name of one of its options, or one of their values, as a message of its plugin's."""
        return constant(self.name.domain, word) if isinstance(self.name, Message) else word

    def offers(
        self, words: "Callable[[Context], Mapping[str, Iterable[str]]]"
    ) -> "Callable[[Context], Mapping[str, Iterable[str]]]":
        """Give the words that the actor's free text is now made of, by heading, for buttons and completion."""
        self.words = words
        return words

    def shorthand(
        self,
        verb: str,
        meaning: "Mapping[str, object] | Callable[[Context, Order], Order]",
        options: Mapping[str, Choices] | None = None,
    ) -> None:
        """Let a verb stand for it with some options: `attack.shorthand("charge", {"mode": "charge"})`.

        A function as the `meaning` is given the order as it was typed, with these `options` or else the action's.
        It returns the order that is meant, of any action, or raises `RefusedError` with the reason.
        """
        verb = constant(self.name.domain, verb, VERB) if isinstance(self.name, Message) else verb
        self.shorthands.append(Shorthand(verb, meaning, self.options if options is None else options))

    def refuses(self, refusal: Refusal) -> Refusal:
        """Add a function that says why the action cannot be done, or returns None if it can."""
        self.refusals.append(refusal)
        return refusal
