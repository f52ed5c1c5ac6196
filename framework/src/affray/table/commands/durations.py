"""Lengths of time as they are typed: "3 rounds", "1d4+1 turns", "an hour"."""

import re
from typing import NamedTuple

from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.engine.model.agenda import Clock
from affray.messages import message
from affray.table.commands.words import ARTICLE, number_called
from affray.vocabulary import Keyword

DAY = 24 * 3600
_UNITS = {
    Keyword("s|sec|second"): message("{number:second|seconds}"),
    Keyword("seg|segment"): message("{number:segment|segments}"),
    Keyword("min|minute"): message("{number:minute|minutes}"),
    Keyword("h|hr|hour"): message("{number:hour|hours}"),
    Keyword("day|night|overnight"): message("{number:day|days}"),
    Keyword("week"): message("{number:week|weeks}"),
    Keyword("r|rd|rnd|round (a unit)"): message("{number:round|rounds}"),
    Keyword("turn (a unit)"): message("{number:turn|turns}"),
}
_HALF_AN_HOUR = Keyword("half an hour")
_DURATION = re.compile(
    r"(?:(?P<dice>[0-9d(][0-9d%()+*×−– -]*?(?<=[0-9%)])) ?|(?P<word>[^\W\d]+) )?(?P<unit>[^\W\d]+?)s?"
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
    found = _DURATION.fullmatch("30 min" if text in _HALF_AN_HOUR else ARTICLE.removed(text.lower()))
    number = found and number_called(found["word"] or "a")
    lengths = (1, 6, 60, 3600, DAY, 7 * DAY, clock.seconds, clock.seconds * clock.rounds_in_turn)
    for (unit, wording), seconds in zip(_UNITS.items(), lengths, strict=True):
        if found and number and found["unit"] in unit:
            return Duration(without_range(found["dice"] or str(number)), seconds, wording)
    return None
