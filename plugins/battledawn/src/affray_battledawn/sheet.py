"""An Earthdawn character's sheet."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, model_validator

from affray import Hint, Model, Setting, Sheet, fold, joined, message
from affray_battledawn.equipment import (
    ARMOUR,
    SHIELDS,
    WEAPON_LABELS,
    Armour,
    Metres,
    Mount,
    Rating,
    Weapon,
    worn,
)
from affray_battledawn.tables import ATTRIBUTE

NAMES = {
    "dex": "Dexterity",
    "str": "Strength",
    "tou": "Toughness",
    "per": "Perception",
    "wil": "Willpower",
    "cha": "Charisma",
}
_LABELS = {key: message(name) for key, name in NAMES.items()}


def _on_the_table(value: int) -> int:
    if value not in ATTRIBUTE:
        raise ValueError(
            message(
                'the table runs from 1 to 25, and not to {value}; give larger "steps" instead', value=value
            )
        )
    return value


Value = Annotated[StrictInt, AfterValidator(_on_the_table)]
Figure = Annotated[StrictInt, Field(ge=1, le=100)]
Points = Annotated[StrictInt, Field(ge=1, le=10_000)]
Rank = Annotated[StrictInt, Field(ge=0, le=30)]


class _ByAttribute(Model):
    other_names: ClassVar[dict[str, str]] = {name: key for key, name in NAMES.items()}

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return the attributes under their whole names."""
        return {key: Hint(name) for key, name in _LABELS.items()}


class Attributes(_ByAttribute):
    """The six values."""

    dex: Value = 10
    str: Value = 10
    tou: Value = 10
    per: Value = 10
    wil: Value = 10
    cha: Value = 10


class Steps(_ByAttribute):
    """Steps that are given outright, as a creature's are."""

    dex: Figure | None = None
    str: Figure | None = None
    tou: Figure | None = None
    per: Figure | None = None
    wil: Figure | None = None
    cha: Figure | None = None


class Ranks(Model):
    """The talents and skills that a fight calls on."""

    melee: Rank = 0
    unarmed: Rank = 0
    missile: Rank = 0
    spellcasting: Rank = 0
    avoid_blow: Rank = 0
    leadership: Rank = 0


class Character(Sheet):
    """An individual. A figure that is left out comes from the attribute table: read it with `figures`."""

    other_names: ClassVar[dict[str, str]] = {"armor": "armour"}

    attributes: Attributes = Field(default_factory=Attributes)
    steps: Steps = Field(default_factory=Steps)
    ranks: Ranks = Field(default_factory=Ranks)
    armour: Annotated[Armour, BeforeValidator(lambda given: worn(given, ARMOUR, message("armour")))] = Field(
        default_factory=Armour
    )
    shield: Annotated[Armour, BeforeValidator(lambda given: worn(given, SHIELDS, message("shield")))] = Field(
        default_factory=Armour
    )
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=20)] = ()
    mount: Annotated[
        Mount | None,
        BeforeValidator(lambda given: {} if given is True else None if given is False else given),
    ] = None
    potions: Annotated[StrictInt, Field(ge=0, le=100)] = 0
    avoids: bool | None = None
    surprised: bool = False
    sees_in_dark: bool = False

    physical_defence: Figure | None = None
    spell_defence: Figure | None = None
    social_defence: Figure | None = None
    death: Points | None = None
    unconscious: Points | None = None
    wound_threshold: Points | None = None
    recoveries: Annotated[float, Field(ge=0, le=24, multiple_of=0.5)] | None = None
    mystic_armour: Rating | None = None
    move: Metres | None = None

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        return {
            "attributes": Hint(message("Attributes")),
            "ranks": Hint(message("Ranks")),
            "armour": Hint(message("Armour"), words=list(map(message, ARMOUR))),
            "shield": Hint(message("Shield"), words=list(map(message, SHIELDS))),
            "potions": Hint(message("Healing potions")),
            "weapons": Hint(message("Weapons"), words=list(WEAPON_LABELS.values())),
        }

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        death, unconscious = self.figures.death, self.figures.unconscious
        if death < unconscious:
            raise ValueError(
                message(
                    '"death" ({death}) cannot be under "unconscious" ({unconscious})',
                    death=death,
                    unconscious=unconscious,
                )
            )
        if len({fold(weapon.name) for weapon in self.weapons}) < len(self.weapons):
            raise ValueError(message("two weapons have the same name"))
        return self

    @cached_property
    def figures(self) -> "Figures":
        """Everything that follows from the sheet."""
        return Figures(self)

    def stat_block(self) -> list[str]:
        """Give the steps, the summary, and what it takes to wound and to fell."""
        own = self.figures
        steps = message(
            "steps: {steps:, }", steps=[_LABELS[key] + f" {step}" for key, step in own.step.items()]
        )
        health = message(
            "wounded at {wound}, unconscious at {unconscious}, dead at {death}",
            wound=own.wound_threshold,
            unconscious=own.unconscious,
            death=own.death,
        )
        return [steps, self.summary(), health]

    def summary(self) -> str:
        """Give the defence, the armour and the weapons."""
        own = self.figures
        guard = message("Defence {defence}, armour {armour}", defence=own.physical_defence, armour=own.armour)
        return joined([guard, *(weapon.label for weapon in self.weapons)])

    def not_played(self, setting: Setting) -> list[str]:
        """Return the talents that nothing calls on in this fight."""
        found = []
        if self.ranks.spellcasting and all(weapon.skill != "spellcasting" for weapon in self.weapons):
            found.append(message("Spellcasting, with no spell among the weapons"))
        if self.figures.avoids and setting.foes - {"battledawn"}:
            found.append(message("Avoid Blow, against other games"))
        return found


class Figures:
    """A character's figures, whether from the sheet or from the table."""

    def __init__(self, sheet: Character) -> None:
        rows = {key: ATTRIBUTE[getattr(sheet.attributes, key)] for key in NAMES}
        self.step: dict[str, int] = {key: getattr(sheet.steps, key) or rows[key].step for key in NAMES}
        self.physical_defence = sheet.physical_defence or rows["dex"].defence
        self.spell_defence = sheet.spell_defence or rows["per"].defence
        self.social_defence = sheet.social_defence or rows["cha"].defence
        self.death = sheet.death or rows["tou"].death
        self.unconscious = sheet.unconscious or rows["tou"].unconscious
        self.wound_threshold = sheet.wound_threshold or rows["tou"].wound_threshold
        self.recoveries: float = _either(sheet.recoveries, rows["tou"].recoveries)
        self.mystic_armour: int = _either(sheet.mystic_armour, rows["wil"].mystic_armour)
        self.move: int = _either(sheet.move, rows["dex"].move)
        self.armour = sheet.armour.rating + sheet.shield.rating
        self.initiative_penalty = sheet.armour.penalty + sheet.shield.penalty
        self.avoids: bool = _either(sheet.avoids, sheet.ranks.avoid_blow > 0)

        self.weapons = {weapon.name: weapon for weapon in sheet.weapons}
        self.weapons.setdefault("unarmed", Weapon.model_validate("unarmed"))
        carried = self.weapons.values()
        self.lance = self.weapons.get("lance")
        self.close_weapon = next(
            (each for each in sheet.weapons if not each.range and each is not self.lance),
            self.lance or self.weapons["unarmed"],
        )
        self.ranged_weapon = next((each for each in carried if each.range), None)
        self.long_weapon = next((each for each in carried if each.long), None)


def _either(given: Any, otherwise: Any) -> Any:
    return otherwise if given is None else given
