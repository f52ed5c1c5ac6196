"""What the order form offers. Each word goes to the page twice: as it is typed, and as it is shown."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from affray.messages import translated
from affray.table.commands.completion import menu
from affray.table.loaded_fight import LoadedFight


class Word(NamedTuple):
    """One word of a line. In JSON it is a pair."""

    typed: str
    label: str


class OfferedAction(TypedDict):
    """One action, and the fields that it needs."""

    name: str
    label: str
    help: str
    aim: str
    targets: list[str]
    choices: list[tuple[Word, list[Word]]]
    """Each option that has a fixed set of values."""
    numbers: list[Word]
    text: str | None
    """The label of its free text, if it takes any."""
    words: list[tuple[str, list[Word]]]
    """What that text can be made of, under headings."""


class OrderForm(TypedDict):
    """What one combatant can be ordered to do."""

    actor: str
    actions: list[OfferedAction]


def order_form(loaded: LoadedFight, actor: str) -> OrderForm:
    """Return the form for a combatant, or for the first of a group, in the current language."""
    found = menu(loaded, actor)
    actions = [
        OfferedAction(
            name=each["name"],
            label=translated(each["name"]),
            help=translated(each["help"]),
            aim=each["aim"],
            targets=each["targets"],
            choices=[(_word(option), _words(values)) for option, values in each["choices"].items()],
            numbers=_words(each["numbers"]),
            text=each["text"] and translated(each["text"]),
            words=[(translated(heading), _words(some)) for heading, some in each["words"].items()],
        )
        for each in found["actions"]
    ]
    return OrderForm(actor=found["actor"], actions=actions)


def _word(text: str) -> Word:
    return Word(text[:], translated(text))


def _words(texts: Iterable[str]) -> list[Word]:
    return [_word(text) for text in texts]
