"""Weapons, armour and shields as a sheet describes them, and a handful of samples."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from affray import Blow, Dice, Hint, Kinds, Model, fold, look_up, message, weapon_blow
from affray_polaris import french
from affray_polaris.body import LOCATIONS
from affray_polaris.labels import labels
from affray_polaris.tables import BODY_SKILLS, MELEE_SKILLS, SKILLS, TWO_HANDED_SKILLS


def _ranged(skill: str, damage: str, strength: int, ranges: list[int], ammo: int) -> dict[str, Any]:
    return {"skill": skill, "damage": damage, "min_for": strength, "ranges": ranges, "ammo": ammo}


# fmt: off
SAMPLE_WEAPONS: dict[str, dict[str, Any]] = {
    "knife":          {"damage": "1d10+1", "min_for": 5},
    "fighting staff": {"damage": "1d10+5", "min_for": 11, "shock": "1d6", "reach": 2, "blade": False}
                      | {"two_handed": True},
    "sabre":          {"damage": "2d10+2", "min_for": 10, "initiative": -2, "reach": 2},
    "axe":            {"damage": "2d10+3", "min_for": 9, "shock": "1d6", "initiative": -2, "reach": 1},
    "light pistol":   _ranged("handguns",   "2d10",    0, [1, 3, 6, 12, 18],          6),
    "pistol":         _ranged("handguns",   "2d10+4", 11, [4, 20, 40, 80, 120],      17),
    "heavy pistol":   _ranged("handguns",   "3d10+2", 14, [7, 35, 70, 140, 210],      8),
    "assault rifle":  _ranged("rifles",     "4d10",   13, [14, 70, 140, 280, 420],   30)
                      | {"initiative": -3, "modes": ["single", "burst", "long burst"]},
    "sniper rifle":   _ranged("rifles",     "4d10+3", 15, [50, 200, 400, 800, 1200], 10),
    "speargun":       _ranged("underwater", "2d10+5", 10, [2, 5, 10, 20, 30],         1),
    "stun pistol":    {"skill": "handguns", "shock": "2d10", "ranges": [3, 7, 15, 30, 40], "ammo": 6}
                      | {"kinds": ["lightning"]},
    "flamer":         _ranged("heavy_guns", "3d10",   12, [2, 5, 10, 15, 20],        10)
                      | {"initiative": -3, "kinds": ["fire"]},
    "grenade":        {"skill": "thrown", "damage": "5d10", "grenade": True, "ammo": 1},
}
SAMPLE_ARMOUR: dict[str, dict[str, Any]] = {
    "thick clothes":              {"all": 3,            "bulk": "B"},
    "reinforced leather":         {"all": 5, "head": 0, "bulk": "B"},
    "hydrating armour":           {"all": 5,            "bulk": "C"},
    "light hybrid diving armour": {"all": 10,           "bulk": "C", "diving": True},
    "kevlar vest":                {"body": 10,          "bulk": "C", "min_for": 10},
    "security armour":            {"all": 17,           "bulk": "D", "min_for": 13},
}
BULK = {"S": 0, "A": -2, "B": -3, "C": -4, "D": -6}


class Shield(NamedTuple):
    """What a shield takes off a melee attacker's chance, and what it covers against shots."""

    to_hit: int
    protection: int
    min_for: int
    covers: tuple[str, ...]
    label: str


SHIELDS = {
    "small":  Shield(-3, 10, 10, ("left arm",),                message("small shield")),
    "medium": Shield(-5, 10, 13, ("left arm", "body"),         message("medium shield")),
    "large":  Shield(-7, 15, 15, ("left arm", "body", "head"), message("large shield")),
}
# fmt: on
SAMPLES = labels([*SAMPLE_WEAPONS, *SAMPLE_ARMOUR])
FIRE_MODES = labels(["single", "burst", "long burst"])
AMMUNITION = {
    "standard": message("standard rounds"),
    "expanding": message("expanding rounds"),
    "piercing": message("piercing rounds"),
    "sabot": message("sabot rounds"),
    "explosive": message("explosive rounds"),
}


def one_of(words: Iterable[str], what: str, others: Mapping[str, str] = french.WORDS) -> BeforeValidator:
    """Accept some words, loosely typed or in French."""
    known = {word: word for word in words}
    known |= {name: word for name, word in others.items() if word in known}
    return BeforeValidator(lambda word: look_up(str(word), known, what))


def _from_sample(model: type[Model], data: Any, samples: dict[str, dict[str, Any]], what: str) -> Any:
    """Fill in a sample's figures, for its bare name or under the key `like`."""
    data = {"like": data} if isinstance(data, str) else data
    if not isinstance(data, dict) or "like" not in (data := model.spelt(data)):
        return data
    translated = {name: samples[ours] for name, ours in french.WORDS.items() if ours in samples}
    return look_up(str(data["like"]), samples | translated, what) | {"name": data["like"]} | data


ONE_OR_MORE = BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
Strength = Annotated[StrictInt, Field(ge=0, le=50)]
Protection = Annotated[StrictInt, Field(ge=0, le=200)]
Range = Annotated[float, Field(gt=0, le=100_000)]


class Weapon(Model):
    """A weapon. It is for shooting if it has `ranges`."""

    other_names: ClassVar[dict[str, str]] = french.WEAPON

    name: Annotated[str, Field(min_length=1, max_length=60)]
    like: str = ""
    skill: Annotated[str, one_of(SKILLS, message("skill"), french.SKILLS)] = "melee"
    damage: Dice | None = None
    shock: Dice | None = None
    min_for: Strength = 0
    initiative: Annotated[StrictInt, Field(ge=-20, le=0)] = 0
    reach: Annotated[StrictInt, Field(ge=0, le=10)] = 0
    blade: bool = True
    two_handed: bool | None = None
    ranges: tuple[Range, ...] = ()
    modes: tuple[Annotated[str, one_of(FIRE_MODES, message("fire mode"))], ...] = ("single",)
    ammo: Annotated[StrictInt, Field(ge=1, le=10_000)] | None = None
    ammunition: Annotated[str, one_of(AMMUNITION, message("ammunition"))] = "standard"
    grenade: bool = False
    tripod: bool = False
    mounted: bool = False
    kinds: Kinds = ()
    plus: Annotated[StrictInt, Field(ge=0, le=10)] = 0

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        return {
            "name": Hint(message("Name")),
            "skill": Hint(message("Skill"), words=[row[-1] for row in SKILLS.values()]),
            "damage": Hint(message("Damage"), "2d10+3"),
            "ranges": Hint(message("A gun’s five ranges, in metres"), "4, 20, 40, 80, 120"),
        }

    @model_validator(mode="before")
    @classmethod
    def _sample(cls, data: Any) -> Any:
        return _from_sample(cls, data, SAMPLE_WEAPONS, message("sample weapon"))

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if not fold(self.name):
            raise ValueError(message("a weapon's name needs a letter or a digit"))
        if not (self.damage or self.shock):
            raise ValueError(message("the {weapon} needs damage or shock dice", weapon=self.label))
        if not self.modes:
            raise ValueError(message("the {weapon} needs at least one fire mode", weapon=self.label))
        if self.ranges and (len(self.ranges) != 5 or list(self.ranges) != sorted(self.ranges)):
            raise ValueError(
                message("ranges are five rising limits: point blank, short, medium, long and extreme")
            )
        if self.ranges and self.skill in MELEE_SKILLS:
            raise ValueError(
                message(
                    'the {weapon} has ranges, so it needs a shooting skill such as "handguns"',
                    weapon=self.label,
                )
            )
        if self.melee and self.skill not in MELEE_SKILLS:
            raise ValueError(
                message(
                    "the {weapon} uses {skill}, so it needs ranges",
                    weapon=self.label,
                    skill=SKILLS[self.skill][-1],
                )
            )
        return self

    @cached_property
    def label(self) -> str:
        """Its name, in the reader's language if it is a sample's."""
        return message(self.name)

    @cached_property
    def melee(self) -> bool:
        """Whether it is for fighting hand to hand."""
        return not (self.ranges or self.grenade)

    @cached_property
    def hands(self) -> int:
        """How many hands it takes to hold: none for a blow of the body."""
        if self.two_handed is None:
            return 0 if self.skill in BODY_SKILLS else 1 + (self.skill in TWO_HANDED_SKILLS)
        return 1 + self.two_handed

    @cached_property
    def gun(self) -> bool:
        """Whether it has a mechanism to jam."""
        return bool(self.ranges) and self.skill not in ("thrown", "bows")

    @property
    def dice(self) -> str:
        """What it rolls for damage. A weapon that only shocks rolls its shock dice."""
        return self.damage or self.shock or "0"

    @cached_property
    def blow(self) -> Blow:
        """What its blows are, whatever their amount."""
        usual = "piercing" if not self.melee else "edged" if self.blade else "blunt"
        source = "body" if self.skill in BODY_SKILLS else "weapon"
        return weapon_blow(self.kinds, self.plus, usual=usual, source=source)


class Armour(Model):
    """One piece of armour. A narrower key overrides a wider one."""

    other_names: ClassVar[dict[str, str]] = french.ARMOUR

    name: Annotated[str, Field(max_length=60)] = "armour"
    like: str = ""
    all: Protection = 0
    head: Protection | None = None
    body: Protection | None = None
    arms: Protection | None = None
    legs: Protection | None = None
    right_arm: Protection | None = None
    left_arm: Protection | None = None
    right_leg: Protection | None = None
    left_leg: Protection | None = None
    bulk: Annotated[str, one_of(BULK, message("bulk class"))] = "S"
    cumbersome: bool = False
    min_for: Strength = 0
    stops_shock: bool = False
    diving: bool = False
    powered: bool = False

    @model_validator(mode="before")
    @classmethod
    def _sample(cls, data: Any) -> Any:
        if isinstance(data, int | float):
            return {"all": data}
        return _from_sample(cls, data, SAMPLE_ARMOUR, message("sample armour"))

    @cached_property
    def protection(self) -> dict[str, int]:
        """What it takes off a blow, by location."""
        own = (self.head, self.body, self.right_arm, self.left_arm, self.right_leg, self.left_leg)
        pairs = (None, None, self.arms, self.arms, self.legs, self.legs)
        return {
            location: next(figure for figure in (*figures, self.all) if figure is not None)
            for location, *figures in zip(LOCATIONS, own, pairs, strict=True)
        }
