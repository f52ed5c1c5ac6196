"""The kinds of figure that sheets and options hold, each with its limits."""

import re
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from affray import Dice, Keyword, fold, message

SQUARE_SIDE = 1
"""Metres. A square is one square metre, the room that one person needs."""

UNITS = {Keyword("m|metre|metres|meter|meters"): 1, Keyword("square|squares"): SQUARE_SIDE}


def metres_in(unit: str) -> int:
    """Return the length of a unit, or 0 for a word that is none."""
    return next((metres for names, metres in UNITS.items() if unit in names), 0)


def distance_in(text: str) -> float | None:
    """Return the metres of "12 m", "2,5 m" or "3 squares", or None if the text is no distance."""
    found = re.fullmatch(r"\s*([0-9]{1,6}(?:[.,][0-9]{1,2})?)\s*(\D+)", text)
    if not found or not metres_in(found[2]):
        return None
    return float(found[1].replace(",", ".")) * metres_in(found[2])


class Spread(NamedTuple):
    """What a shift can come to."""

    least: int
    most: int

    @property
    def mean(self) -> float:
        """Its average."""
        return (self.least + self.most) / 2


def spread(dice: str) -> Spread:
    """Return the limits of a shift, which decide what dice are worth staking."""
    found = re.fullmatch(r"(?:([1-9]?)d([1-9][0-9]?)(?:\+|$))?([0-9]{0,2})", dice.lower().replace(" ", ""))
    if not found:
        raise ValueError(
            message('a shift is plain dice, such as "1d6" or "2d4+1", and "{dice}" is not', dice=dice)
        )
    number, sides, plus = int(found[1] or bool(found[2])), int(found[2] or 0), int(found[3] or 0)
    return Spread(number + plus, number * sides + plus)


def _plain(dice: str) -> str:
    spread(dice)
    return dice


def _metres(given: object) -> object:
    if not isinstance(given, str):
        return given
    if (metres := distance_in(given)) is None:
        raise ValueError(
            message(
                'a distance is a number of metres, "12 m" or "12 squares", and "{given}" is not', given=given
            )
        )
    return metres


def _typable(name: str) -> str:
    if not fold(name)[:1].isalpha() or re.search(r"[,;:()=+]", name):
        raise ValueError(
            message('a name begins with a letter and holds none of , ; : ( ) = +, unlike "{name}"', name=name)
        )
    return name.strip()


Name = Annotated[str, Field(max_length=60), AfterValidator(_typable)]
Shift = Annotated[Dice, AfterValidator(_plain)]
Metres = Annotated[float, Field(gt=0, le=1_000), BeforeValidator(_metres)]
SkillNumber = Annotated[StrictInt, Field(ge=0, le=20)]
Count = Annotated[StrictInt, Field(ge=0, le=1_000)]
