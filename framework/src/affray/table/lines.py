"""The line language: which function a line is for."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

from affray.dice.typed import are_faces, read_faces
from affray.engine.runner import is_over
from affray.errors import AffrayError
from affray.spelling import fold, suggest
from affray.table import advancing, last_word, orders
from affray.table.names import Names, phrases
from affray.table.sitting import Sitting

MAX_LINE = 4_000


class Line(NamedTuple):
    """One kind of line."""

    example: str
    meaning: str
    run: Callable[[Sitting, Sequence[str]], None] | None = None
    """None for the lines that work on the history, and run no rule."""


LINES = {
    "now": Line("now Ann attack orc3 = 17 6", "Carry out an order at once, out of turn.", orders.at_once),
    "next": Line("next, next round", "Go on until a person is needed; to the round's end.", advancing.next_),
    "auto": Line("auto", "Play to the end of the fight.", advancing.auto),
    "roll": Line(
        "17 6, roll", "Answer the waiting roll with real dice; have it rolled.", advancing.answer_dice
    ),
    "hurt": Line("hurt orc3 6", "Deal damage, with no roll to hit and no armour.", last_word.hurt),
    "heal": Line("heal Ann 1d8", "Heal.", last_word.heal),
    "orders": Line("orders party person", "Who gives the orders: person or tactic.", last_word.orders),
    "rolls": Line("rolls party real", "Who rolls the dice: real or auto.", last_word.rolls),
    "wait": Line("wait 10 minutes", "Let time pass.", advancing.wait_),
    "rest": Line("rest, rest 3 days", "Let time pass, resting.", advancing.rest),
    "again": Line("again", "Begin this round again, with everybody as they now are.", advancing.again),
    "undo": Line("undo", "Take back the last line."),
    "redo": Line("redo", "Put back the line last undone."),
    "why": Line("why, why Ann", "Show the numbers of the last action."),
    "help": Line("help, help Ann", "List the lines, or somebody's actions."),
}


def split_dice(line: str) -> tuple[str, list[int]]:
    """Part a line from the real dice at its end."""
    if len(line) > MAX_LINE:
        raise AffrayError(f"A line holds at most {MAX_LINE:,} characters.")
    line = " ".join(line.split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise AffrayError("A line cannot hold control characters.")
    if are_faces(line):
        return "roll", read_faces(line)
    text, equals, faces = line.rpartition("=")
    # The sign in "5d20cs<=12" is the dice's own.
    if not equals or (text.endswith(("<", ">", "cs", "ro", "rr")) and text[:1] and _ends_in_dice(text)):
        return line, []
    return text.strip() or "roll", read_faces(faces)


def _ends_in_dice(text: str) -> bool:
    return any(letter.isdigit() for letter in text.split()[-1])


def run(sitting: Sitting, line: str) -> None:
    """Do what a line says."""
    words = line.split()
    if advancing.answer_choice(sitting, line):
        return
    kind = LINES.get(fold(words[0]))
    if kind and kind.run and not _is_order(sitting, words):
        if kind.run is orders.at_once:
            _refuse_if_over(sitting)
        kind.run(sitting, words[1:])
        return
    names = Names(sitting.state)
    if not any(names.exactly(phrase) for phrase, _ in phrases(words)) and not names.some(words[0]):
        hint = suggest(words[0], [*LINES, *names.people])
        raise AffrayError(f'"{words[0]}" is neither a line nor a name.{hint} "help" lists the lines.')
    _refuse_if_over(sitting)
    orders.give(sitting, words)


def _refuse_if_over(sitting: Sitting) -> None:
    if is_over(sitting.state):
        raise AffrayError(f"{advancing.OVER} Nobody has orders to carry out.")


def _is_order(sitting: Sitting, words: Sequence[str]) -> bool:
    """Tell "Mark attack orc3" from a line that begins with the same word."""
    if not any(fold(who.name).startswith(fold(words[0])) for who in sitting.scene.combatants):
        return False
    names = Names(sitting.state)
    return any(
        rest and fold(rest[0]) in map(fold, orders.verbs(sitting, found[0]))
        for phrase, rest in phrases(words)
        if (found := names.exactly(phrase))
    )
