"""What follows from the sort of creature: its immunities, its wits, and the room that it takes."""

import re
from collections.abc import Callable, Iterator

from affray import Body, table_row
from affray_adnd.gear import Weapon
from affray_adnd.power import Influence, kind_of

_UNDEATH = "mind charm hold sleep paralysis fear gas poison disease drain death healing wounding"
_MIND_CONTROL = frozenset(["charm", "commanded", "entranced"])
_ELVEN = frozenset(["sleep", "charm"])

NATURES = {
    "undead": Influence("undeath", immune=frozenset(_UNDEATH.split())),
    "mindless": Influence("mindless", immune=frozenset(["mind", "charm", "fear"])),
    "elf": Influence("elven blood", immune=_ELVEN, chance=90),
    "half-elf": Influence("elven blood", immune=_ELVEN, chance=30),
}

# fmt: off
# By size, from tiny: feet in a line; and how many tiny, small, man-sized and larger foes can get at it.
SIZES = {
    -2: (3,  (8,  6,  4, 2)),
    0:  (3,  (10, 8,  6, 4)),
    1:  (10, (12, 12, 8, 6)),
    2:  (15, (12, 12, 8, 6)),
    3:  (20, (12, 12, 8, 6)),
}
# The feet that a weapon needs to be swung in, where that is more than 3.
SPACE = {
    "battle axe": 4, "bastard sword": 4, "broad sword": 4, "horseman's flail": 4, "mace": 4, "pick": 4,
    "halberd": 5, "morning star": 5, "flail": 6, "two-handed sword": 6,
}
INTELLIGENCE = {
    "godlike": 21, "supra": 19, "genius": 17, "exceptional": 15, "high": 13, "very": 11, "average": 8, "low": 5,
    "semi": 2, "animal": 1, "génie": 17, "exceptionnelle": 15, "haute": 13, "très": 11, "moyenne": 8, "basse": 5,
}
# fmt: on
METRES_TO_THE_FOOT = 0.3
"""As the game has it, so that a passage of 3 m is one of ten feet."""


def of_classes(level_as: Callable[[str], int], constitution: int, wisdom: int) -> Iterator[Influence]:
    """Yield the immunities and saves that a character's class and level bring."""
    if level_as("paladin") or level_as("monk") >= (5 if constitution >= 11 else 6):
        yield Influence("perfect health", immune=frozenset(["disease"]))
    if level_as("druid"):
        yield Influence("druid's lore", saves=2, against=frozenset(["fire", "lightning"]))
    if level_as("monk") >= 5:
        yield Influence("mastery of the body", immune=frozenset(map(kind_of, ("hasted", "slowed"))))
    if (level := level_as("monk")) >= 9:
        chance = min(50 + 5 * (level - 9) - 10 * (wisdom < 15), 100)
        yield Influence("mastery of the mind", immune=_MIND_CONTROL, chance=chance)
    if level >= 12:
        yield Influence("mastery of the mind", immune=frozenset(["geas", "quest"]))
    if level >= 11 and constitution >= 11:
        yield Influence("perfect health", immune=frozenset(["poison"]))
    elif level >= 11:
        yield Influence("perfect health", saves=2, against=frozenset(["poison"]))


def body_for(size: int, weapon: Weapon, traits: frozenset[str]) -> Body:
    """Return the room that one of some size takes, with a weapon."""
    feet, most_attackers = table_row(SIZES, size)
    long = (weapon.can_be_set or "bardiche" in weapon.name) and "mounted" not in traits
    return Body(max(feet, SPACE.get(weapon.sort, 0)) * METRES_TO_THE_FOOT, size, most_attackers, long)


def intelligence_of(printed: str) -> int | None:
    """Return the lowest score of an intelligence such as "Very (11-12)" or "high"."""
    if figure := re.search(r"\d+", printed):
        return int(figure[0])
    return next((score for word, score in INTELLIGENCE.items() if word in printed.lower()), None)
