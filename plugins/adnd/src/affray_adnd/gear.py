"""Armour, shields and weapons."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from affray import fold, in_english, look_up, message
from affray_adnd.labels import declare_labels

T = TypeVar("T")

MAX_PLUS = 10


class Armour(NamedTuple):
    """A suit of armour."""

    name: str
    ac: int
    move: int | None
    """The most inches a round that its wearer can move."""
    pounds: int
    plus: int = 0


class Shield(NamedTuple):
    """A shield, and how many attacks it counts against in a round."""

    name: str
    attacks: int
    plus: int = 0


class Bane(NamedTuple):
    """A weapon's greater plus against one sort of foe."""

    sort: str
    plus: int
    times: int = 1
    """It multiplies the damage."""


class Weapon(NamedTuple):
    """A weapon, or one attack of a monster's routine."""

    name: str
    damage: str
    """Against the small and the man-sized. Empty if the sheet does not say."""
    large: str
    speed: int | None = None
    """Claws, teeth and missiles have no speed factor."""
    length: float = 0
    """In feet."""
    hands: int = 1
    shots: float = 0
    """In a round, if it can be shot or thrown."""
    ranges: tuple[float, ...] = ()
    """Where short, medium and long range end, in inches."""
    melee: bool = True
    launched: bool = False
    plus: int = 0
    printed: bool = False
    """Its damage is a stat block's figure, to which strength and magic add nothing."""
    rider: str = ""
    """What else a hit does, as it is printed."""
    kinds: frozenset[str] = frozenset()
    """What it is made of or burns with. How it wounds follows from its name, unless that is here too."""
    remarks: tuple[str, ...] = ()
    """Its properties that no rule plays."""
    properties: tuple[str, ...] = ()
    """Those of `items/properties.toml`."""
    banes: tuple[Bane, ...] = ()
    ammunition: tuple[str, ...] = ()
    """What was written with it, and is read as `items` are: "20 arrows"."""

    @property
    def sort(self) -> str:
        """Its name without what it is made of: the one that proficiency and mastery go by."""
        material, _, rest = self.name.partition(" ")
        return rest if material in self.kinds else self.name

    @property
    def mean(self) -> float:
        """Its average damage against the man-sized, with its plus."""
        terms = re.findall(r"([+-]?\d+)(?:d(\d+))?", self.damage)
        return sum(int(number) * (int(sides or 1) + 1) / 2 for number, sides in terms) + self.plus

    @property
    def can_be_set(self) -> bool:
        """Whether it can be braced against a charge."""
        return any(kind in self.name for kind in POLES)


POLES = ("spear", "pike", "lance", "trident", "pole arm", "halberd", "glaive", "voulge")

# fmt: off
WOUNDS = {
    "edged":    "sword axe scimitar dagger bardiche glaive halberd voulge pole claw talon griffe",
    "piercing": "spear pike lance trident pick bow crossbow dart javelin bite sting horn beak tusk morsure dard",
    "blunt":    "club fist flail hammer mace star staff sling hoof hooves tail slam rock",
}
# fmt: on
"""How a weapon wounds, by a word of its name."""
_WOUNDS = {word: kind for kind, words in WOUNDS.items() for word in words.split()}


@cache
def kinds_of(weapon: Weapon) -> frozenset[str]:
    """Return the kinds of a weapon's blows."""
    return _with_its_wound(weapon.name, weapon.kinds)


@lru_cache(maxsize=1024)
def _with_its_wound(name: str, kinds: frozenset[str]) -> frozenset[str]:
    words = (word.removesuffix("s") for word in name.split()[::-1])
    wound = next((_WOUNDS[word] for word in words if word in _WOUNDS), None)
    return kinds | {wound} if wound and not kinds & WOUNDS.keys() else kinds


def _launcher(name: str, damage: str, large: str, shots: float, *ranges: float, hands: int = 2) -> Weapon:
    return Weapon(name, damage, large, None, 0, hands, shots, ranges, melee=False, launched=True)


# fmt: off
ARMOURS = {each.name: each for each in (
    #      name               AC  move  lb
    Armour("none",            10, None, 0),
    Armour("leather",         8,  12,   15),
    Armour("padded",          8,  9,    10),
    Armour("studded leather", 7,  9,    20),
    Armour("ring mail",       7,  9,    35),
    Armour("scale mail",      6,  6,    40),
    Armour("chain mail",      5,  9,    30),
    Armour("elfin chain",     5,  12,   15),
    Armour("banded mail",     4,  9,    35),
    Armour("splint mail",     4,  6,    40),
    Armour("plate mail",      3,  6,    45),
    Armour("field plate",     2,  6,    55),
    Armour("full plate",      1,  6,    65),
)}

SHIELDS = {each.name: each for each in (
    Shield("buckler", 1), Shield("small", 1), Shield("medium", 2), Shield("large", 3), Shield("very large", 3),
)}

WEAPONS = {each.name: each for each in (
    #      name                S-M      L        speed  feet  hands  shots  ranges
    Weapon("bardiche",         "2d4",   "3d4",   9,     5,    2),
    Weapon("bastard sword",    "2d4",   "2d8",   6,     4.5),
    Weapon("battle axe",       "1d8",   "1d8",   7,     4),
    Weapon("broad sword",      "2d4",   "1d6+1", 5,     3.5),
    Weapon("club",             "1d6",   "1d3",   4,     3,    1,     1,     (1, 2, 3)),
    Weapon("dagger",           "1d4",   "1d3",   2,     1.25, 1,     2,     (1, 2, 3)),
    Weapon("fist",             "1d2",   "1d2",   1,     2),
    Weapon("flail",            "1d6+1", "2d4",   7,     4),
    Weapon("glaive",           "1d6",   "1d10",  8,     8,    2),
    Weapon("halberd",          "1d10",  "2d6",   9,     5,    2),
    Weapon("hammer",           "1d4+1", "1d4",   4,     1.5,  1,     1,     (1, 2, 3)),
    Weapon("hand axe",         "1d6",   "1d4",   4,     1.5,  1,     1,     (1, 2, 3)),
    Weapon("heavy lance",      "3d3",   "3d6",   8,     14),
    Weapon("horseman's flail", "1d4+1", "1d4+1", 6,     2),
    Weapon("horseman's mace",  "1d6",   "1d4",   6,     1.5),
    Weapon("horseman's pick",  "1d4+1", "1d4",   5,     2),
    Weapon("light lance",      "1d6",   "1d8",   7,     10),
    Weapon("long sword",       "1d8",   "1d12",  5,     3.5),
    Weapon("mace",             "1d6+1", "1d6",   7,     2.5),
    Weapon("medium lance",     "1d6+1", "2d6",   6,     12),
    Weapon("morning star",     "2d4",   "1d6+1", 7,     4),
    Weapon("pick",             "1d6+1", "2d4",   7,     4),
    Weapon("pike",             "1d6",   "1d12",  13,    18,   2),
    Weapon("pole arm",         "1d6+1", "1d10",  13,    8,    2),
    Weapon("scimitar",         "1d8",   "1d8",   4,     3),
    Weapon("short sword",      "1d6",   "1d8",   3,     2),
    Weapon("spear",            "1d6",   "1d8",   7,     9,    1,     1,     (1, 2, 3)),
    Weapon("staff",            "1d6",   "1d6",   4,     7,    2),
    Weapon("trident",          "1d6+1", "3d4",   7,     6),
    Weapon("two-handed sword", "1d10",  "3d6",   10,    6,    2),
    Weapon("voulge",           "2d4",   "2d4",   10,    8,    2),
    Weapon("dart",             "1d3",   "1d2",   None,  0,    1,     3,     (1.5, 3, 4.5), melee=False),
    Weapon("javelin",          "1d6",   "1d6",   None,  0,    1,     1,     (2, 4, 6),     melee=False),
    #         name                   S-M      L        shots  ranges
    _launcher("long bow",            "1d6",   "1d6",   2,     7, 14, 21),
    _launcher("short bow",           "1d6",   "1d6",   2,     5, 10, 15),
    _launcher("composite long bow",  "1d6",   "1d6",   2,     6, 12, 21),
    _launcher("composite short bow", "1d6",   "1d6",   2,     5, 10, 18),
    _launcher("heavy crossbow",      "1d4+1", "1d6+1", 0.5,   8, 16, 24),
    _launcher("light crossbow",      "1d4",   "1d4",   1,     6, 12, 18),
    _launcher("sling",               "1d4+1", "1d6+1", 1,     5, 10, 20, hands=1),
    _launcher("sling stone",         "1d4",   "1d4",   1,     4, 8,  16, hands=1),
)}

OTHER_NAMES = {
    "studded": "studded leather", "ring": "ring mail", "scale": "scale mail", "chain": "chain mail",
    "elfin": "elfin chain", "elven chain": "elfin chain", "banded": "banded mail", "splint": "splint mail",
    "plate": "plate mail", "leather armour": "leather", "leather armor": "leather",
    "footman's flail": "flail", "heavy flail": "flail", "light flail": "horseman's flail",
    "footman's mace": "mace",   "heavy mace": "mace",   "light mace": "horseman's mace",
    "footman's pick": "pick",   "heavy pick": "pick",   "light pick": "horseman's pick",
    "lance": "heavy lance", "quarterstaff": "staff", "war hammer": "hammer", "light hammer": "hammer",
    "sling bullet": "sling", "darts": "dart", "fists": "fist", "bo stick": "staff", "robe": "none", "robes": "none",
}
# fmt: on

declare_labels(ARMOURS, SHIELDS, WEAPONS)

FIST = WEAPONS["fist"]
_SPELLINGS = {fold(other): real for other, real in OTHER_NAMES.items()} | {
    fold(name): name for name in WEAPONS
}


def named(text: str, table: Mapping[str, T], what: str) -> tuple[T, int]:
    """Find a piece of gear, and read the magic plus before or after its name: "long sword +1"."""
    plus_last = re.sub(r"^([+-]\d{1,3}) (\D+)$", r"\2 \1", " ".join(text.replace("−", "-").split()))
    found = re.fullmatch(r"(.*?)(?: ?([+-]\d{1,3}))?", plus_last)
    assert found
    if abs(plus := int(found[2] or 0)) > MAX_PLUS:
        raise ValueError(message('"{text}": magic goes from -{most} to +{most}', text=text, most=MAX_PLUS))
    if any(map(str.isdigit, found[1])):
        raise ValueError(message('"{text}": write magic after the name, as in "long sword +1"', text=text))
    others = {other: table[name] for other, name in OTHER_NAMES.items() if name in table}
    return look_up(found[1], {**table, **others}, what), plus


@lru_cache(maxsize=1024)
def weapon_called(name: str) -> Weapon | None:
    """Return the weapon of that name, in any language, if the table has one."""
    return WEAPONS.get(_SPELLINGS.get(fold(name)) or in_english(name, WEAPONS) or "")
