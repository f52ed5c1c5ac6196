"""The tables and formulas that serve both fights and look-ups."""

from fractions import Fraction
from typing import NamedTuple

from affray import message, table_row

CONTEXTS = ("mounted", "airborne", "underwater")
STYLES = {
    "one_weapon": message("One Weapon"),
    "shield": message("Shield"),
    "two_weapon": message("Two Weapon"),
    "two_handed": message("Two Handed"),
    "martial_arts": message("Martial Arts"),
    "archery": message("Archery"),
    "mounted": message("Mounted"),
    "airborne": message("Airborne"),
    "underwater": message("Underwater"),
}
"""Each style as a sheet names it, and its title."""

GOLD_PIECE_KG = 0.025
POUND_KG = 0.45359237
GP_A_MONTH = 15


class Rank(NamedTuple):
    """What so many slots in one weapon make of somebody."""

    title: str
    level: int
    """The lowest at which the slot can be added."""
    bonus: int
    """To hit and to damage."""


class Load(NamedTuple):
    """One degree of encumbrance."""

    name: str
    move: Fraction
    to_hit: int


SPECIALIST, EXPERT, MASTER, GRAND_MASTER = 2, 3, 4, 6

# fmt: off
MASTERY = {
    #  title                         level  bonus
    1: Rank(message("proficient"),   1,     0),
    2: Rank(message("specialist"),   2,     1),
    3: Rank(message("expert"),       6,     1),
    4: Rank(message("master"),       9,     1),
    5: Rank(message("high master"),  12,    2),
    6: Rank(message("grand master"), 14,    2),
}

LOADS = (
    Load(message("none"),    Fraction(1),    0),
    Load(message("light"),   Fraction(3, 4), 0),
    Load(message("medium"),  Fraction(1, 2), 0),
    Load(message("heavy"),   Fraction(1, 2), -1),
    Load(message("severe"),  Fraction(1, 3), -2),
    Load(message("maximum"), Fraction(1, 4), -3),
)

# The kilograms at which each load begins. 1876 is STR 18/76; 18/00 is 1900, so 19 begins one later.
KILOGRAMS = {
    #      light  medium  heavy  severe  maximum
    300:  (3,     4,      4,     5,      6),
    400:  (5,     6,      8,     9,      10),
    600:  (10,    12,     15,    18,     19),
    800:  (17,    20,     26,    30,     32),
    1000: (20,    24,     30,    35,     38),
    1200: (25,    30,     38,    44,     48),
    1400: (30,    36,     45,    52,     57),
    1600: (35,    42,     52,    61,     66),
    1700: (40,    48,     60,    70,     76),
    1800: (55,    66,     82,    96,     104),
    1801: (65,    78,     98,    114,    124),
    1851: (80,    96,     120,   140,    152),
    1876: (95,    114,    142,   166,    180),
    1891: (110,   132,    165,   192,    209),
    1900: (155,   186,    232,   271,    294),
    1901: (240,   288,    360,   420,    456),
    2000: (270,   324,    405,   472,    513),
    2100: (310,   372,    465,   542,    589),
    2200: (380,   456,    570,   665,    722),
    2300: (460,   552,    690,   805,    874),
    2400: (610,   732,    915,   1068,   1159),
}

# Proficiency slots at level 1, and the levels that bring one more.
SLOTS = {
    #               weapon  non-weapon
    "fighter":     ((4, 3), (3, 3)),
    "paladin":     ((3, 3), (3, 3)),
    "ranger":      ((3, 3), (3, 3)),
    "cleric":      ((2, 4), (4, 3)),
    "druid":       ((2, 5), (4, 3)),
    "magic-user":  ((1, 6), (4, 3)),
    "illusionist": ((1, 6), (4, 3)),
    "thief":       ((2, 4), (3, 4)),
    "assassin":    ((3, 4), (3, 4)),
    "monk":        ((1, 2), (3, 4)),
}

BAGS_OF_HOLDING = {message("small"): 125, message("medium"): 250, message("large"): 500, message("extra large"): 750}

# A creature's STR, before its hit dice are added.
BASIC_STRENGTH = {"T": 3, "S": 7, "M": 10, "L": 14, "H": 18, "G": 21}
# fmt: on


def load_limits(strength: int, exceptional: int = 0) -> tuple[int, ...]:
    """Return the kilograms at which each load begins, from light to maximum."""
    return table_row(KILOGRAMS, strength * 100 + exceptional + (strength > 18))


def load_of(kg: float, strength: int, exceptional: int = 0) -> Load:
    """Return how heavy a weight is for somebody."""
    return LOADS[sum(round(kg, 6) >= limit for limit in load_limits(strength, exceptional))]


def training_months(intelligence: int) -> int:
    """Return the months that a style takes to learn, before the three checks."""
    return 3 + max(14 - intelligence, 0)


def slots_at(name: str, level: int) -> tuple[int, int]:
    """Return a class's weapon slots, by the first edition, and its non-weapon slots, by the second."""
    (weapon, every), (other, each) = SLOTS[name]
    return weapon + max(level - 1, 0) // every, other + level // each


def style_slots(intelligence: int, wisdom: int) -> int:
    """Return the proficiency slots that a style costs."""
    return 2 if intelligence + wisdom >= 30 else 3


def recovery_minutes(levels: int, score: int) -> int:
    """Return the time that so many levels of spells take to memorise, for a mage's INT or a cleric's WIS."""
    return max(10 + 10 * levels - score, 10)
