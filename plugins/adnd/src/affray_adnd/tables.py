"""The tables of classes, attacks, saving throws and abilities. A row is keyed by the least that reaches it."""

from typing import NamedTuple

from affray import table_row
from affray_adnd.labels import declare_labels


def needed(base: int, armour_class: int) -> int:
    """Return the roll that hits an armour class. On the tables, 20 appears six times."""
    roll = base - armour_class
    return roll if roll <= 20 else max(roll - 5, 20)


class Saves(NamedTuple):
    """The five saving throws. Death takes in poison and paralysis; wand takes in rod and staff."""

    death: int
    petrification: int
    wand: int
    breath: int
    spell: int


class CharacterClass(NamedTuple):
    """What a class brings to a fight."""

    name: str
    fights_as: str
    saves_as: str
    die: int
    most_dice: int
    then_per_level: int
    untrained: int
    extra_attacks: tuple[int, ...] = ()
    """The levels that bring three attacks in two rounds, and then two in each."""


class MonkLevel(NamedTuple):
    """What a monk of one level has."""

    ac: int
    move: int
    """In inches."""
    attacks: int
    """With the open hand, in a round."""
    damage: str
    another_on: int = 0
    """The natural roll to hit that earns one more blow in the round, if any does."""


class SkillBonus(NamedTuple):
    """What is added to a thief's percentages."""

    hide_in_shadows: int = 0
    move_silently: int = 0
    pick_pockets: int = 0


# fmt: off
CLASSES = {each.name: each for each in (
    #              name           fights as     saves as      die  dice  then  untrained
    CharacterClass("fighter",     "fighter",    "fighter",    10,  9,    3,    -2, (7, 13)),
    CharacterClass("paladin",     "fighter",    "paladin",    10,  9,    3,    -2, (7, 13)),
    CharacterClass("ranger",      "fighter",    "fighter",    8,   11,   2,    -2, (8, 15)),
    CharacterClass("cleric",      "cleric",     "cleric",     8,   9,    2,    -3),
    CharacterClass("druid",       "cleric",     "cleric",     8,   14,   0,    -4),
    CharacterClass("magic-user",  "magic-user", "magic-user", 4,   11,   1,    -5),
    CharacterClass("illusionist", "magic-user", "magic-user", 4,   10,   1,    -5),
    CharacterClass("thief",       "thief",      "thief",      6,   10,   2,    -3),
    CharacterClass("assassin",    "thief",      "thief",      6,   15,   0,    -2),
    CharacterClass("monk",        "cleric",     "thief",      4,   18,   0,    -3),
)}

# The roll that would hit AC 0 if 20 were not repeated, by level.
ATTACK_BASE = {
    "fighter":    {0: 21, 1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4},
    "cleric":     {1: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9},
    "thief":      {1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10},
    "magic-user": {1: 21, 6: 19, 11: 16, 16: 13, 21: 11},
}
MONSTER_ATTACK_BASE = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7}

# Second edition: THAC0 improves by so many points every so many levels.
SECOND_EDITION_PROGRESS = {"fighter": (1, 1), "cleric": (2, 3), "thief": (1, 2), "magic-user": (1, 3)}

SAVES = {
    "fighter": {
        0:  Saves(16, 17, 18, 20, 19),
        1:  Saves(14, 15, 16, 17, 17),
        3:  Saves(13, 14, 15, 16, 16),
        5:  Saves(11, 12, 13, 13, 14),
        7:  Saves(10, 11, 12, 12, 13),
        9:  Saves(8,  9,  10, 9,  11),
        11: Saves(7,  8,  9,  8,  10),
        13: Saves(5,  6,  7,  5,  8),
        15: Saves(4,  5,  6,  4,  7),
        17: Saves(3,  4,  5,  4,  6),
    },
    "paladin": {
        1:  Saves(12, 13, 14, 15, 15),
        3:  Saves(11, 12, 13, 14, 14),
        5:  Saves(9,  10, 11, 11, 12),
        7:  Saves(8,  9,  10, 10, 11),
        9:  Saves(6,  7,  8,  7,  9),
        11: Saves(5,  6,  7,  6,  8),
        13: Saves(3,  4,  5,  3,  6),
        15: Saves(2,  3,  4,  2,  5),
        17: Saves(2,  2,  3,  2,  4),
        19: Saves(2,  2,  2,  2,  3),
    },
    "cleric": {
        1:  Saves(10, 13, 14, 16, 15),
        4:  Saves(9,  12, 13, 15, 14),
        7:  Saves(7,  10, 11, 13, 12),
        10: Saves(6,  9,  10, 12, 11),
        13: Saves(5,  8,  9,  11, 10),
        16: Saves(4,  7,  8,  10, 9),
        19: Saves(2,  5,  6,  8,  7),
    },
    "thief": {
        1:  Saves(13, 12, 14, 16, 15),
        5:  Saves(12, 11, 12, 15, 13),
        9:  Saves(11, 10, 10, 14, 11),
        13: Saves(10, 9,  8,  13, 9),
        17: Saves(9,  8,  6,  12, 7),
        21: Saves(8,  7,  4,  11, 5),
    },
    "magic-user": {
        1:  Saves(14, 13, 11, 15, 12),
        6:  Saves(13, 11, 9,  13, 10),
        11: Saves(11, 9,  7,  11, 8),
        16: Saves(10, 7,  5,  9,  6),
        21: Saves(8,  5,  3,  7,  4),
    },
}

# To hit and damage. 1876 is 18/76, and 18/00 is 1899 + 1, so whole scores above 18 begin one later.
STRENGTH = {
    300:  (-3, -1), 400:  (-2, -1), 600:  (-1, 0),  800:  (0, 0),   1600: (0, 1),  1700: (1, 1),
    1800: (1, 2),   1801: (1, 3),   1851: (2, 3),   1876: (2, 4),   1891: (2, 5),  1900: (3, 6),
    1901: (3, 7),   2001: (3, 8),   2101: (4, 9),   2201: (4, 10),  2301: (5, 11), 2401: (6, 12),
    2501: (7, 14),
}
DEX_REACTION     = {3: -3, 4: -2, 5: -1, 6: 0, 16: 1, 17: 2, 18: 3}
DEX_ARMOUR_CLASS = {3: 4, 4: 3, 5: 2, 6: 1, 7: 0, 15: -1, 16: -2, 17: -3, 18: -4}
CON_HIT_POINTS   = {3: -2, 4: -1, 7: 0, 15: 1, 16: 2, 17: 3, 18: 4, 19: 5}
CON_DWARF_SAVES  = {3: 0, 4: 1, 7: 2, 11: 3, 14: 4, 18: 5}
WIS_MENTAL_SAVES = {3: -3, 4: -2, 5: -1, 8: 0, 15: 1, 16: 2, 17: 3, 18: 4}
SYSTEM_SHOCK     = dict(enumerate((35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 91, 95, 97, 99), 3))
RAISING_SURVIVAL = dict(enumerate((40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92, 94, 96, 98, 100), 3))

NATURAL_PLUS = {0: 0, 4: 1, 6: 2, 8: 3, 10: 4}
"""By hit dice, the magic weapon that a monster's own attacks count as."""

MONK = {
    #             AC  move  attacks  damage   another on
    1:  MonkLevel(10, 15,   1,       "1d3"),
    2:  MonkLevel(9,  16,   1,       "1d4"),
    3:  MonkLevel(8,  17,   1,       "1d6"),
    4:  MonkLevel(7,  18,   1,       "1d6",   16),
    5:  MonkLevel(7,  19,   1,       "1d6+1", 16),
    6:  MonkLevel(6,  20,   1,       "1d6+1", 11),
    7:  MonkLevel(5,  21,   1,       "1d6+2", 11),
    8:  MonkLevel(4,  22,   1,       "2d6",   11),
    9:  MonkLevel(3,  23,   2,       "2d6+1"),
    10: MonkLevel(3,  24,   2,       "2d6+1"),
    11: MonkLevel(2,  25,   2,       "2d6+2", 13),
    12: MonkLevel(1,  26,   2,       "3d6",   13),
    13: MonkLevel(0,  27,   2,       "3d6+1", 13),
    14: MonkLevel(-1, 28,   3,       "3d6+1"),
    15: MonkLevel(-1, 29,   3,       "4d6"),
    16: MonkLevel(-2, 30,   4,       "5d6"),
    17: MonkLevel(-3, 31,   4,       "6d6"),
}

BACKSTAB = {1: 2, 5: 3, 9: 4, 13: 5}
THIEF_SKILLS = {
    "pick_pockets":    dict(enumerate((30, 35, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 105, 110, 115, 125), 1)),
    "move_silently":   dict(enumerate((15, 21, 27, 33, 40, 47, 55, 62, 70, 78, 86, 94, 99), 1)),
    "hide_in_shadows": dict(enumerate((10, 15, 20, 25, 31, 37, 43, 49, 56, 63, 70, 77, 85, 93, 99), 1)),
}
THIEF_SKILLS_BY_DEX = {
    9:  SkillBonus(-10, -20, -15), 10: SkillBonus(-5, -15, -10), 11: SkillBonus(0, -10, -5), 12: SkillBonus(0, -5, 0),
    13: SkillBonus(),              17: SkillBonus(5, 5, 5),      18: SkillBonus(10, 10, 10), 19: SkillBonus(15, 15, 15),
}
THIEF_SKILLS_BY_RACE = {
    "dwarf": SkillBonus(0, -5, 0), "elf": SkillBonus(10, 5, 5), "half-elf": SkillBonus(5, 0, 10),
    "halfling": SkillBonus(15, 15, 5), "half-orc": SkillBonus(0, 0, -5),
}
# fmt: on

declare_labels(CLASSES, Saves._fields)

SIZES = ("T", "S", "M", "L", "H", "G")
"""From tiny to gargantuan."""


class HitDice(NamedTuple):
    """A monster's hit dice: 4+1 is `HitDice(4, 1)`."""

    dice: float
    plus: int = 0

    def __str__(self) -> str:
        dice = f"1/{round(1 / self.dice)}" if 0 < self.dice < 1 else f"{self.dice:g}"
        return f"{dice}{self.plus:+}" if self.plus else dice

    @property
    def under_one(self) -> bool:
        """Whether they come to less than one full d8."""
        return self < (1, 0)

    @property
    def roll(self) -> str:
        """The dice that give the hit points. A man of level 0 has a d6."""
        dice = f"{self.dice:g}d8" if self.dice >= 1 else f"1d{round(8 * self.dice) if self.dice else 6}"
        return f"{dice}{self.plus:+}" if self.plus else dice

    @property
    def attack_base(self) -> int:
        """The column of the monsters' attack table. A bonus of +3 or more counts as one more die."""
        dice = self.dice + (self.plus >= 3)
        if dice >= 2:
            return table_row(MONSTER_ATTACK_BASE, dice)
        return 21 if self < (1, -1) else 20 if self.plus == -1 else 18 if self.plus else 19

    @property
    def second_edition_thac0(self) -> int:
        """20 under one die, 19 at one or two, and 2 better for each two more."""
        return 20 if self.under_one else 19 - 2 * ((int(self.dice) - 1) // 2)

    def saves(self, *, mindless: bool = False) -> Saves:
        """Return a fighter's row. Any plus rounds up; the mindless count half, except against death."""
        level = 0 if self.under_one else int(self.dice) + (self.plus > 0)
        full = table_row(SAVES["fighter"], level)
        return table_row(SAVES["fighter"], (level + 1) // 2)._replace(death=full.death) if mindless else full
