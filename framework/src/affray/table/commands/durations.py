"""Lengths of time as they are typed: "3 rounds", "1d4+1 turns", "an hour"."""

import re
from typing import NamedTuple

from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.engine.model.agenda import Clock
from affray.messages import message

DAY = 24 * 3600
_UNITS = {
    "s|sec|second": message("{number:second|seconds}"),
    "seg|segment": message("{number:segment|segments}"),
    "min|minute": message("{number:minute|minutes}"),
    "h|hr|hour": message("{number:hour|hours}"),
    "day|night": message("{number:day|days}"),
    "week": message("{number:week|weeks}"),
    "r|rd|rnd|round": message("{number:round|rounds}"),
    "turn": message("{number:turn|turns}"),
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
    wording: str
    """For a `number` of that unit."""

    @property
    def longest(self) -> int:
        """The most seconds that it can come to."""
        return bounds(parse(self.dice))[1] * self.seconds


def read_duration(text: str, clock: Clock) -> Duration | None:
    """Read a length of time, or return None if the text is not one."""
    found = _DURATION.fullmatch(text.lower().replace("half an hour", "30 minutes"))
    lengths = (1, 6, 60, 3600, DAY, 7 * DAY, clock.seconds, clock.seconds * clock.rounds_in_turn)
    for (spellings, wording), seconds in zip(_UNITS.items(), lengths, strict=True):
        if found and found["unit"] in spellings.split("|"):
            number = _WORDS.index(found["word"]) + 1 if found["word"] in _WORDS else 1
            return Duration(without_range(found["dice"] or str(number)), seconds, wording)
    return None
