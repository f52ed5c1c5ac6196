"""Lengths of time as they are typed: "3 rounds", "1d4+1 turns", "an hour"."""

import re
from typing import NamedTuple

from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.engine.model.agenda import Clock

DAY = 24 * 3600
_SECONDS = {
    "s|sec|second": 1,
    "seg|segment": 6,
    "min|minute": 60,
    "h|hr|hour": 3600,
    "day|night": DAY,
    "week": 7 * DAY,
}
_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DURATION = re.compile(
    rf"(?:(?P<dice>[0-9d(][0-9d%()+*×−– -]*?(?<=[0-9%)])) ?|(?P<word>an?|{'|'.join(_WORDS)}) )?(?P<unit>[a-z]+?)s?"
)


class Duration(NamedTuple):
    """So many of a unit. The number may have to be rolled."""

    dice: str
    seconds: int
    """In one unit."""

    @property
    def longest(self) -> int:
        """The most seconds that it can come to."""
        return bounds(parse(self.dice))[1] * self.seconds


def read_duration(text: str, clock: Clock) -> Duration | None:
    """Read a length of time, or return None if the text is not one."""
    found = _DURATION.fullmatch(text.lower().replace("half an hour", "30 minutes"))
    units = _SECONDS | {"r|rd|rnd|round": clock.seconds, "turn": clock.seconds * clock.rounds_in_turn}
    for spellings, seconds in units.items():
        if found and found["unit"] in spellings.split("|"):
            number = _WORDS.index(found["word"]) + 1 if found["word"] in _WORDS else 1
            return Duration(without_range(found["dice"] or str(number)), seconds)
    return None
