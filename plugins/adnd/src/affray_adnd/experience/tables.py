"""The tables of experience."""

from typing import NamedTuple


class Worth(NamedTuple):
    """What a monster of so many hit dice is worth."""

    base: int
    special: int
    """For each special ability."""
    exceptional: int
    per_hit_point: int


# fmt: off
WORTH = (
    Worth(5,    3,    25,   1),   # under 1-1
    Worth(10,   5,    35,   1),   # up to 1
    Worth(30,   10,   50,   1),
    Worth(50,   15,   60,   2),
    Worth(75,   30,   70,   3),
    Worth(110,  45,   80,   4),   # up to 5
    Worth(160,  70,   120,  6),
    Worth(225,  120,  200,  8),
    Worth(350,  200,  300,  10),
    Worth(600,  300,  400,  12),
    Worth(700,  400,  500,  13),  # up to 10
    Worth(900,  500,  600,  14),
    Worth(1200, 700,  850,  16),
    Worth(1500, 800,  1000, 17),
    Worth(1800, 950,  1200, 18),
    Worth(2100, 1100, 1400, 19),  # up to 15
    Worth(2400, 1250, 1600, 20),
    Worth(2700, 1400, 1800, 23),
    Worth(3000, 1550, 2000, 25),
    Worth(3500, 1800, 2250, 28),
    Worth(4000, 2100, 2500, 30),  # up to 20
    Worth(4500, 2350, 2750, 33),
    Worth(5000, 2600, 3000, 35),  # more than 21
)

SHARES = {"character": 4, "henchman": 2, "hireling": 1}

PRIME_SCORE = 16
PRIME_REQUISITES = {
    "fighter": ("strength",), "cleric": ("wisdom",), "magic-user": ("intelligence",), "thief": ("dexterity",),
    "paladin": ("strength", "wisdom"), "druid": ("wisdom", "charisma"),
    "ranger": ("strength", "intelligence", "wisdom"),
}

# In thousands, from level 2 to level 11 and then from 12 on.
THRESHOLDS = {
    "fighter":     (2,    4,    8,     17,    35,   70,   125,  250,  500,  750,
                    1000, 1250, 1500,  1750,  2000, 2250, 2500, 2750, 3000),
    "paladin":     (2.55, 5.5,  12.5,  25,    45,   95,   175,  325,  600,  1000,
                    1350, 1700, 2050,  2400,  2750, 3100, 3450, 3800, 4150),
    "ranger":      (2.25, 4.5,  9.5,   20,    40,   90,   150,  225,  325,  650,
                    975,  1300, 1625,  1950,  2275, 2600, 2925, 3250, 3575),
    "cleric":      (1.5,  3,    6,     13,    27,   55,   110,  220,  450,  675,
                    900,  1125, 1350,  1575,  1800, 2050, 2300, 2550, 2700),
    "druid":       (2,    4,    8,     12,    20,   35,   60,   90,   125,  200,
                    300,  750,  1500),
    "magic-user":  (2.4,  4.8,  10.25, 22,    40,   60,   80,   140,  250,  375,
                    750,  1125, 1500,  1875,  2250, 2625, 3000, 3375, 3750),
    "illusionist": (2.5,  4.75, 9,     18,    35,   60,   95,   145,  220,  440,
                    660,  880,  1100,  1320,  1540, 1760, 1980, 2200, 2420),
    "thief":       (1.25, 2.5,  5,     10,    20,   40,   70,   110,  160,  220,
                    440,  660,  880,   1100,  1320, 1540, 1760, 1980, 2200),
    "assassin":    (1.5,  3,    6,     12,    25,   50,   100,  200,  300,  450,
                    600,  750,  1000,  1500),
    "monk":        (2,    5,    10,    21.25, 45,   100,  200,  350,  500,  700,
                    950,  1250, 1750,  2250,  2750, 3250),
}
# fmt: on


def threshold(name: str, level: int) -> int:
    """Return the least experience of a level in a class or, past the end of its table, of its last."""
    return round(1000 * THRESHOLDS[name][: level - 1][-1]) if level > 1 else 0


def next_threshold(name: str, level: int) -> int | None:
    """Return the experience that the next level takes, or None if the table has none."""
    return threshold(name, level + 1) if 1 <= level <= len(THRESHOLDS[name]) else None
