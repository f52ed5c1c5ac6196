"""The tables that turn one figure into another. Each key is the lowest figure of its column."""

from collections.abc import Mapping

from affray import message, table_row
from affray_polaris.labels import labels

# fmt: off
MARGIN_MODIFIER  = {0: 0, 3: 1, 5: 2, 7: 3, 10: 4, 13: 5, 15: 6, 20: 7, 25: 8, 35: 9}
NATURAL_APTITUDE = {3: -4, 4: -3, 5: -2, 6: -1, 8: 0, 10: 1, 13: 2, 16: 3, 19: 4, 22: 5, 25: 6}
MELEE_DAMAGE     = {1: -6, 3: -4, 5: -2, 7: -1, 9: 0, 12: 1, 14: 2, 16: 3, 18: 4, 20: 5}
RESISTANCE       = {2: 6, 6: 4, 10: 2, 14: 1, 18: 0, 22: -1, 26: -2, 30: -3, 34: -4, 38: -5}

DIFFICULTIES = {
    "extremely easy": 10, "very easy": 7, "easy": 5, "fairly easy": 3, "average": 0,
    "fairly hard": -3, "hard": -5, "very hard": -7, "extremely hard": -10,
    "near impossible": -13, "superhuman": -15, "heroic": -20,
}

PACES = labels(["slow", "medium", "fast", "maximum"])

# Metres a round at each pace, by level.
ON_FOOT = {
    3: (3, 6, 12, 24),  6: (4, 8, 16, 32), 11: (5, 10, 20, 40), 16: (6, 12, 24, 48), 21: (7, 14, 28, 56),
}
HUMAN_SWIMMING = {
    3: (0.5, 1, 2, 3),  6: (1, 2, 4, 6),   11: (1, 3, 6, 9),    16: (2, 4, 8, 12),   21: (3, 5, 10, 15),
}
TECHNO_HYBRID_SWIMMING = {
    3: (2, 4, 8, 16),   6: (3, 6, 12, 24), 11: (4, 8, 16, 32),  16: (5, 10, 20, 40), 21: (6, 12, 24, 48),
}

# The two attributes of each skill, the level at which it starts, and its label.
SKILLS = {
    "melee":           ("FOR", "COO",  0, message("melee")),
    "unarmed":         ("FOR", "COO",  0, message("unarmed")),
    "athletics":       ("FOR", "COO",  0, message("athletics")),
    "heavy_melee":     ("FOR", "FOR",  0, message("heavy melee")),
    "martial_arts":    ("COO", "ADA",  0, message("martial arts")),
    "handguns":        ("COO", "PER",  0, message("handguns")),
    "rifles":          ("COO", "PER",  0, message("rifles")),
    "underwater":      ("COO", "PER",  0, message("underwater")),
    "thrown":          ("COO", "PER", -3, message("thrown")),
    "bows":            ("COO", "PER", -3, message("bows")),
    "heavy_guns":      ("COO", "PER", -3, message("heavy guns")),
    "automatic_fire":  ("FOR", "PER",  0, message("automatic fire")),
    "first_aid":       ("INT", "ADA", -3, message("first aid")),
    "sonscan":         ("INT", "ADA",  0, message("sonscan")),
    "polaris_mastery": ("VOL", "VOL",  0, message("Polaris mastery")),
    # The attributes of these are our ruling.
    "medicine":        ("INT", "INT", -3, message("medicine")),
    "surgery":         ("INT", "INT", -3, message("surgery")),
    "observation":     ("PER", "VOL",  0, message("observation")),
    "stealth":         ("PER", "ADA",  0, message("stealth")),
    "acrobatics":      ("COO", "COO",  0, message("acrobatics")),
    "swimming":        ("FOR", "COO",  0, message("swimming")),
}
# fmt: on

MELEE_SKILLS = ("melee", "unarmed", "heavy_melee", "martial_arts")
BODY_SKILLS = ("unarmed", "martial_arts")
TWO_HANDED_SKILLS = ("heavy_melee", "rifles", "bows", "heavy_guns")
STRENUOUS_SKILLS = frozenset(["athletics", "acrobatics", "swimming"])
ATHLETIC_SKILLS = STRENUOUS_SKILLS | {"stealth"}


def margin_modifier(margin: int) -> int:
    """Return the size of the success or failure modifier."""
    return table_row(MARGIN_MODIFIER, margin)


def melee_damage(strength: int) -> int:
    """Return the melee damage modifier: past the table, +1 for every 2 levels."""
    return table_row(MELEE_DAMAGE, strength) + max(strength - 20, 0) // 2


def resistance(strength_and_constitution: int) -> int:
    """Return what is added to damage taken: past the table, -1 for every 4 levels."""
    return table_row(RESISTANCE, strength_and_constitution) - max(strength_and_constitution - 38, 0) // 4


def metres(table: Mapping[int, tuple[float, ...]], level: int, pace: str) -> float:
    """Return the ground covered in a round. From level 26, the medium pace gains 2 m every 5 levels."""
    if level < 26:
        return table_row(table, level)[PACES.index(pace)]
    medium = table[21][1] + 2 * ((level - 21) // 5)
    return medium * (0.5, 1, 2, 4)[PACES.index(pace)]


def average(*levels: int) -> int:
    """Return the nearest whole number to the mean, with halves rounded down."""
    return (2 * sum(levels) + len(levels) - 1) // (2 * len(levels))
