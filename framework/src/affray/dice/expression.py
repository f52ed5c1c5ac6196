"""A dice expression as a tree, and how it is rolled."""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from affray.messages import message

Face: TypeAlias = Callable[[int], int]
"""Gives the face of one die with so many sides."""

MAX_FACES_SHOWN = 30

OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


class Die(NamedTuple):
    """One rolled die. It does not count if it was dropped or rerolled."""

    sides: int
    face: int
    counts: bool = True


class Pool(NamedTuple):
    """Dice of one size, such as `4d6kh3`. Rerolls come first, then explosions, keeping and counting."""

    number: int
    sides: int
    reroll: range = range(0)
    reroll_once: bool = False
    explodes: bool = False
    select: str = ""
    """One of kh, kl, dh and dl, or nothing."""
    selected: int = 0
    success: range | None = None

    def kept(self, thrown: int) -> tuple[int, bool]:
        """Return how many of so many dice count, and whether those are the highest."""
        if not self.select:
            return thrown, True
        kept = min(self.selected, thrown) if self.select[0] == "k" else max(thrown - self.selected, 0)
        return kept, self.select in ("kh", "dl")

    def worth(self, face: int) -> int:
        """Return what a kept die adds to the total."""
        return face if self.success is None else int(face in self.success)


class Operation(NamedTuple):
    """Arithmetic, worked from left to right: a flat chain, so that a long sum is not a deep tree."""

    first: "Term"
    rest: "tuple[tuple[str, Term], ...]"


Term: TypeAlias = int | Pool | Operation


def evaluate(term: Term, face: Face, fallen: list[Die]) -> int:
    """Roll a term from left to right, adding each die to `fallen`."""
    if isinstance(term, int):
        return term
    if isinstance(term, Pool):
        return _throw(term, face, fallen)
    total = evaluate(term.first, face, fallen)
    for sign, operand in term.rest:
        total = OPERATORS[sign](total, evaluate(operand, face, fallen))
    return total


def _throw(pool: Pool, face: Face, fallen: list[Die]) -> int:
    sides, left, places = pool.sides, pool.number, []
    while left:
        shown = face(sides)
        while shown in pool.reroll:
            fallen.append(Die(sides, shown, counts=False))
            shown = face(sides)
            if pool.reroll_once:
                break
        places.append(len(fallen))
        fallen.append(Die(sides, shown))
        if not (pool.explodes and shown == sides):
            left -= 1
    if pool.select:
        kept, highest = pool.kept(len(places))
        places.sort(key=lambda place: fallen[place].face, reverse=highest)
        for place in places[kept:]:
            fallen[place] = fallen[place]._replace(counts=False)
        del places[kept:]
    return sum([pool.worth(fallen[place].face) for place in places])


def bounds(term: Term) -> tuple[int, int]:
    """Return limits that a term's total cannot pass. Exploding dice are taken to stop after 1,000 throws."""
    if isinstance(term, int):
        return term, term
    if isinstance(term, Pool):
        fewest = term.kept(term.number)[0]
        most = term.kept(term.number * 1000)[0] if term.explodes else fewest
        return (fewest, most * term.sides) if term.success is None else (0, most)
    low, high = bounds(term.first)
    for sign, operand in term.rest:
        others = bounds(operand)
        corners = [OPERATORS[sign](left, right) for left in (low, high) for right in others]
        low, high = min(corners), max(corners)
    return low, high


def shown(fallen: Sequence[Sequence[int]]) -> str:
    """Show the faces of some dice. Those that were dropped or rerolled are in brackets."""
    faces = [str(face) if counts else f"({face})" for _, face, counts in fallen[:MAX_FACES_SHOWN]]
    more = len(fallen) - len(faces)
    if more:
        return message("[{faces:, }, and {more:,} more]", faces=faces, more=more)
    return f"[{', '.join(faces)}]"
