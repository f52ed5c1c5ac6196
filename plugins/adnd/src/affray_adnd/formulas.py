"""Sums of dice, numbers and L, the user's level: `Ld6`, `4+L`, `2L`, `L/2`, and `3d4x10` for turns."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from affray import message
from affray_adnd.damage_notation import range_to_dice

_TERM = r"(?:(?:L|[1-9]\d?)?d[1-9]\d{0,2}|L/[2-9]|\d{0,2}L|\d{1,4})"


def checked_formula(text: str) -> str:
    """Even out a formula, or raise `ValueError`. A range such as 2-8 becomes dice."""
    text = text.replace(" ", "").replace("l", "L").replace("D", "d").replace("*", "x").replace("×", "x")
    if (ends := re.fullmatch(r"(\d{1,3})-(\d{1,4})(x\d+)?", text)) and int(ends[1]) < int(ends[2]):
        text = range_to_dice(int(ends[1]), int(ends[2])) + (ends[3] or "")
    if text and not re.fullmatch(rf"{_TERM}(?:[+-]{_TERM}){{0,5}}(?:x[1-9]\d{{0,2}})?", text):
        raise ValueError(
            message(
                '"{text}" is not a sum of dice, numbers and levels, such as Ld6, 1d8+L or 4+2L', text=text
            )
        )
    return text


Formula = Annotated[str, BeforeValidator(lambda given: checked_formula(str(given)))]


def as_number(formula: str) -> int | str:
    """Return a formula that is a plain number as one, so that a noun can agree with it."""
    return int(formula) if formula.isdecimal() else formula


def as_time(rounds: str) -> str:
    """Put a formula of rounds in words. Ten rounds are a turn."""
    if rounds.endswith("x10"):
        return message("{turns:turn|turns}", turns=as_number(rounds.removesuffix("x10")))
    return message("{rounds:round|rounds}", rounds=as_number(rounds))


class Worked(NamedTuple):
    """A formula at one level."""

    dice: str
    """What is to be rolled, or empty if the formula is a plain number."""
    times: int
    mean: float
    most: int


@lru_cache(maxsize=4096)
def at_level(formula: str, level: int) -> Worked:
    """Put a level into a formula."""
    text, _, factor = formula.partition("x")
    text = re.sub(r"L/(\d)", lambda found: str(-(-level // int(found[1]))), text)
    text = re.sub(r"(\d*)L", lambda found: str(int(found[1] or 1) * level), text)
    times, mean, most = int(factor or 1), 0.0, 0
    for sign, number, sides in re.findall(r"([+-]?)(?=[\dd])(\d*)(?:d(\d+))?", text):
        count = int(sign + (number or "1"))
        mean += count * (int(sides or 1) + 1) / 2
        most += count * (int(sides or 1) if count > 0 else 1)
    return Worked(text if "d" in text else "", times, mean * times, most * times)
