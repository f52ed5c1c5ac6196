"""Actions: what a table line or a tactic can order."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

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

    def label(self, word: str) -> str:
        """Return the name of one of its options, or one of their values, as a message of its plugin's."""
        return constant(self.name.domain, word) if isinstance(self.name, Message) else word

    def offers(
        self, words: "Callable[[Context], Mapping[str, Iterable[str]]]"
    ) -> "Callable[[Context], Mapping[str, Iterable[str]]]":
        """Give the words that the actor's free text is now made of, by heading, for buttons and completion."""
        self.words = words
        return words

    def refuses(self, refusal: Refusal) -> Refusal:
        """Add a function that says why the action cannot be done, or returns None if it can."""
        self.refusals.append(refusal)
        return refusal
