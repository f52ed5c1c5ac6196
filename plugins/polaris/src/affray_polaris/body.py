"""Hit locations, and what each wound means on each of them."""

from typing import NamedTuple

from affray import message
from affray_polaris.labels import labels

LOCATIONS = labels(["head", "body", "right arm", "left arm", "right leg", "left leg"])
HEAD, BODY, RIGHT_ARM, LEFT_ARM = LOCATIONS[:4]
ARMS, LEGS = LOCATIONS[2:4], LOCATIONS[4:]
LIGHT, MODERATE, SERIOUS, CRITICAL, MORTAL, DESTROYED = range(1, 7)
DAMAGE_PER_STEP = 5


class Wound(NamedTuple):
    """One row of the wound table. Each tuple is for the head, the body, an arm and a leg."""

    name: str
    penalty: int
    boxes: tuple[int, ...]
    shock: tuple[int | None, ...] = (None,) * 4
    """The modifier to the shock test, if there is one."""
    best_pace: tuple[str, ...] = ("maximum",) * 4

    @property
    def label(self) -> str:
        """Its name, in the reader's language."""
        return message(self.name)


# The last two allow no action at all, so their penalty only matters to one whom the game master raises.
# fmt: off
WOUNDS = {
    LIGHT:     Wound("light",      -1, (3, 4, 3, 3)),
    MODERATE:  Wound("moderate",   -3, (3, 3, 3, 3)),
    SERIOUS:   Wound("serious",    -5, (2, 3, 2, 2), ( -5,   0, None, None), ("medium", "medium", "maximum", "medium")),
    CRITICAL:  Wound("critical",  -10, (2, 2, 2, 2), (-10,  -5,    0,    0), ("slow",   "slow",   "medium",  "none")),
    MORTAL:    Wound("mortal",    -10, (1, 2, 1, 1), (-15, -10,   -5,   -5), ("slow",   "slow",   "slow",    "none")),
    DESTROYED: Wound("destroyed", -10, (1, 1, 1, 1), (None, None, -10, -10), ("none",   "none",   "slow",    "none")),
}
# fmt: on


def part(location: str) -> int:
    """Return a location's place in the tuples of a `Wound`."""
    return (0, 1, 2, 2, 3, 3)[LOCATIONS.index(location)]


def region(location: str) -> str:
    """Return "head", "body" or "limb"."""
    return location if location in (HEAD, BODY) else "limb"


def severity_of(damage: int) -> int:
    """Return the wound that so much damage makes, or 0: light from 5, and a step worse for each 5 more."""
    return min(max(damage, 0) // DAMAGE_PER_STEP, DESTROYED)
