"""Weapons, armour and mounts."""

from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, StrictInt, model_validator

from affray import Blow, Kinds, Model, fold, look_up, message, weapon_blow

Rating = Annotated[StrictInt, Field(ge=0, le=100)]
Metres = Annotated[StrictInt, Field(ge=0, le=10_000)]
Skill = Literal["melee", "unarmed", "missile", "spellcasting"]


class Arm(NamedTuple):
    """A row of the table of weapons."""

    step: int
    kind: str
    skill: Skill = "melee"
    long: bool = False
    range: int = 0


# fmt: off
WEAPONS = {
    "unarmed":          Arm(0, "blunt", "unarmed"),
    "dagger":           Arm(2, "piercing"),
    "short sword":      Arm(4, "edged"),
    "spear":            Arm(4, "piercing", long=True),
    "broadsword":       Arm(5, "edged"),
    "lance":            Arm(6, "piercing", long=True),
    "battle axe":       Arm(7, "edged"),
    "pole arm":         Arm(7, "edged", long=True),
    "two-handed sword": Arm(8, "edged"),
    "shortbow":         Arm(3, "piercing", "missile", range=60),
    "longbow":          Arm(4, "piercing", "missile", range=80),
    "medium crossbow":  Arm(5, "piercing", "missile", range=80),
}
USUAL_KIND = {"melee": "edged", "unarmed": "blunt", "missile": "piercing"}

# The rating, and the penalty to initiative.
ARMOUR = {
    "none":             (0, 0),
    "padded cloth":     (2, 0),
    "leather":          (3, 0),
    "padded leather":   (4, 0),
    "hardened leather": (5, 1),
    "ring":             (6, 2),
    "chain":            (7, 3),
    "plate":            (9, 4),
}
SHIELDS = {
    "none":             (0, 0),
    "buckler":          (1, 0),
    "footman's":        (3, 1),
    "body":             (5, 2),
}
# fmt: on
WEAPON_LABELS = {name: message(name) for name in WEAPONS}
ARMOUR_LABELS = [message(name) for name in (*ARMOUR, *SHIELDS)]
"""Marked so that the catalogue has them, and a sheet may name its armour in any language."""


def _row_for(name: str) -> Arm | None:
    return next((row for known, row in WEAPONS.items() if fold(known) == fold(name)), None)


class Weapon(Model):
    """A weapon from the table, or one that the sheet describes."""

    name: Annotated[str, Field(min_length=1, max_length=60)]
    step: Rating
    skill: Skill = "melee"
    long: bool = False
    """Seven feet or more, so that it can be set against a charge."""
    range: Metres = 0
    kinds: Kinds = ()
    plus: Annotated[StrictInt, Field(ge=0, le=10)] = 0

    @model_validator(mode="before")
    @classmethod
    def _from_the_table(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = {"name": look_up(data, {name: name for name in WEAPONS}, message("weapon"))}
        if not isinstance(data, dict) or "step" in (data := cls.spelt(data)):
            return data
        row = _row_for(str(data.get("name")))
        return (
            {"step": row.step, "skill": row.skill, "long": row.long, "range": row.range} | data
            if row
            else data
        )

    @model_validator(mode="after")
    def _range_fits_skill(self) -> Self:
        if (self.skill in ("missile", "spellcasting")) != bool(self.range):
            raise ValueError(
                message('a range goes with the skills "missile" and "spellcasting", and they need one')
            )
        return self

    @cached_property
    def label(self) -> str:
        """Its name, which is translated if it is from the table."""
        return WEAPON_LABELS.get(self.name, self.name)

    @cached_property
    def blow(self) -> Blow:
        """What its blows are, whatever their amount."""
        if self.skill == "spellcasting":
            return Blow(0, kinds=frozenset([*self.kinds, "magic"]), plus=self.plus, source="spell")
        usual = row.kind if (row := _row_for(self.name)) else USUAL_KIND[self.skill]
        source = "body" if self.skill == "unarmed" else "weapon"
        return weapon_blow(self.kinds, self.plus, usual=usual, source=source)


class Armour(Model):
    """Armour or a shield."""

    rating: Rating = 0
    penalty: Rating = 0


def worn(given: Any, table: dict[str, tuple[int, int]], what: str) -> Any:
    """Read armour that is given by name, or as a bare rating."""
    if isinstance(given, str):
        return dict(zip(("rating", "penalty"), look_up(given, table, what), strict=True))
    return {"rating": given} if isinstance(given, int) else given


class Mount(Model):
    """What a rider sits on. It is not a combatant."""

    strength_step: Rating = 9
    move: Metres = 50
