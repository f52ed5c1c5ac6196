"""What a whole file shows of the game that it was written for."""

import re
from typing import NamedTuple

from affray import message
from affray_adnd.importing.blocks import Block

# What nearly every block of a game has, and no old-school one: words that are quick to find, and a pattern.
_OTHER_GAMES = (
    (message("fifth-edition D&D"), ("passive", "challenge", '"cr"'),
     r"passive.perception|perception.passive|challenge\W{1,9}[\d/]+ \(|\"(?:challenge.?rating|cr)\""),
    (message("Dungeon Crawl Classics"), ("sv fort",), r"\bact \dd\d\d\b|\binit [+-]\d+; atk "),
    (message("third-edition D&D or Pathfinder"), ("flat-footed", "dépourvu", "fort"),
     r"flat-footed|pris au dépourvu|\bfort\W{1,4}[+-]\d+\W{1,6}ref"),
    (message("fourth-edition D&D"), ("bloodied",), r"; bloodied\W{1,5}\d"),
    (message("Call of Cthulhu or RuneQuest"), ("siz ", "siz:"), r"\bsiz:? \d+\b.{0,60}\bpow:? \d"),
)  # fmt: skip


class Scales(NamedTuple):
    """How a file counts what games count differently."""

    ascending: bool = False
    """Its armour classes rise from 10 or 11."""
    from_zero: bool = False
    """They rise from 0, and morale is a bonus to 2d6, as in Adventurer Conqueror King."""
    by_the_round: bool = False
    """Its moves are feet in a round of fighting, so that a man's is 40 and not 120."""


def other_games(text: str) -> dict[str, int]:
    """Return the games that are not played, of which a text has signs, with the number of signs."""
    low = text.lower()
    return {
        name: signs
        for name, words, pattern in _OTHER_GAMES
        if any(word in low for word in words) and (signs := len(re.findall(pattern, low)))
    }


def scales_of(blocks: list[Block], text: str) -> Scales:
    """Tell which way armour class runs, from all the blocks of a file."""
    figures = [
        int(found[0])
        for each in blocks
        if (found := re.match(r"-?\d\d?(?! ?\[|\d)", each.fields.get("ac", "")))
    ]
    feet = [
        int(found[1])
        for each in blocks
        if (found := re.match(r"(\d{1,3}) ?(?:'|ft)", each.fields.get("move", "")))
    ]
    return Scales(
        by_the_round=len(feet) > 4 and sum(each <= 60 for each in feet) > 0.85 * len(feet) and 40 in feet,
        ascending=len(figures) > 2 and sum(each > 10 for each in figures) > 0.7 * len(figures),
        from_zero=2 * text.count("Wilderness Enc") > len(blocks) and "Dungeon Enc" in text,
    )
