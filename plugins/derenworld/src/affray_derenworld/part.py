"""The keys under `derenworld` on a sheet, and those of `[options.derenworld]`."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from affray import Model, Setting, Sheet, look_up, message
from affray_adnd import WEAPONS, AdndSheet, Spell, Spellbook, declare_labels, label, weapon_called
from affray_derenworld.requirements import broken_requirements
from affray_derenworld.tables import BAGS_OF_HOLDING, CONTEXTS, GOLD_PIECE_KG, MASTERY, STYLES

THIEVES = tuple(map(message, ("acrobat", "adventurer", "urban rogue", "assassin", "monk")))


def _one_of(names: Iterable[str], what: str) -> BeforeValidator:
    known = {name: name for name in names}
    return BeforeValidator(lambda name: look_up(str(name), known, what))


_LISTED = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)

Style = Annotated[str, _one_of(STYLES, message("style"))]
Surroundings = Annotated[str, _one_of(CONTEXTS, message("context"))]
Kilograms = Annotated[float, Field(ge=0, le=100_000)]


def _carried_weapon(name: str, info: ValidationInfo) -> str:
    arms = Setting.of(info).get(AdndSheet).arms
    return (weapon_called(name) or look_up(name, {**WEAPONS, **arms}, message("weapon"))).name


class Mastery(Model):
    """The slots that are spent on one weapon."""

    weapon: str
    slots: Annotated[int, Field(ge=1, le=max(MASTERY))]
    mentor: bool = False
    design: str = ""
    """A weapon on the sheet that a grand master has designed, and that counts as the mastered one."""

    _known_weapon = field_validator("weapon")(_carried_weapon)

    @field_validator("design")
    @classmethod
    def _on_the_sheet(cls, name: str, info: ValidationInfo) -> str:
        return look_up(name, Setting.of(info).get(AdndSheet).arms, message("weapon on this sheet")).name


class Apprenticeship(Model):
    """A style that is being learnt."""

    style: Style
    months: Annotated[int, Field(ge=1, le=120)] | None = None
    """In place of the formula's, at a good school."""
    bonus: Annotated[int, Field(ge=0, le=20)] = 0
    """On the three checks, for a good school or a related proficiency."""

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, data: Any) -> Any:
        return {"style": data} if isinstance(data, str) else data


class Part(Sheet):
    """What Derenworld adds to an AD&D sheet."""

    styles: Annotated[frozenset[Style], _LISTED] = frozenset()
    learning: Apprenticeship | None = None
    mastery: Mastery | None = None
    thief: Annotated[str, _one_of(THIEVES, message("kind of thief"))] | None = None
    favourite: str = ""
    martial: Annotated[str, _one_of((message("puncher"), message("kicker")), message("martial art"))] = (
        "puncher"
    )
    tumbling: bool = False
    nonweapon: Annotated[int, Field(ge=0, le=100)] = 0
    """The slots spent on non-weapon proficiencies other than Tumbling."""
    metal: bool = False
    """Metal gloves or boots."""
    buckler: Annotated[str, _one_of(("shield", "weapon"), message("use of a buckler"))] = "shield"
    native: Annotated[frozenset[Surroundings], _LISTED] = frozenset()
    stability: Annotated[int, Field(ge=-5, le=5)] | None = None
    armed: bool | None = None
    natural_ac: Annotated[int, Field(ge=-10, le=10)] | None = None
    animal_priest: bool = False
    item_spells: Annotated[tuple[str, ...], _LISTED, Field(max_length=100)] = ()
    """Those of the sheet's spells that come from an item in hand."""
    kg: Kilograms | None = None
    gold: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    bag: Annotated[str, _one_of(BAGS_OF_HOLDING, message("bag of holding"))] | None = None
    overrule: bool = False

    other_names: ClassVar[dict[str, str]] = {"style": "styles", "favorite": "favourite"}

    @field_validator("favourite")
    @classmethod
    def _a_missile(cls, name: str, info: ValidationInfo) -> str:
        name = _carried_weapon(name, info)
        if not (Setting.of(info).get(AdndSheet).arms.get(name) or WEAPONS[name]).shots:
            raise ValueError(message("a {weapon} is no missile weapon", weapon=label(name)))
        return name

    @field_validator("item_spells")
    @classmethod
    def _on_the_sheet(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        book = Setting.of(info).get(AdndSheet).spellbook
        return tuple(look_up(name, book, message("spell on this sheet")).name for name in names)

    @model_validator(mode="after")
    def _meets_the_requirements(self, info: ValidationInfo) -> Self:
        setting = Setting.of(info)
        if self.overrule or not setting.rules:
            return self
        if reasons := broken_requirements(self, setting.get(AdndSheet), setting.rules):
            raise ValueError(
                message("{reasons:; }. To allow it, add overrule = true under derenworld", reasons=reasons)
            )
        return self

    @property
    def gold_kg(self) -> float:
        """The weight of the coins that no bag of holding takes."""
        return max(self.gold * GOLD_PIECE_KG - BAGS_OF_HOLDING.get(self.bag or "", 0), 0)


DEATHS_DOOR = "death's door"
declare_labels([message("death's door")])


def _deaths_door() -> Spell:
    return Spell(
        name=DEATHS_DOOR, caster="cleric", level=3, segments=5, range="0", targets="ally", effect=DEATHS_DOOR
    )


class Options(Spellbook):
    """The keys of `[options.derenworld]`."""

    spells: Annotated[tuple[Spell, ...], Field(max_length=500, validate_default=True, exclude=True)] = ()
    aimed_fire: Literal["every other round", "half rate"] = "every other round"
    underwater: bool = False
    context_penalty: Annotated[int, Field(ge=4, le=20)] = 4
    room: bool = True
    """Whether there is space to go round a front line."""

    @field_validator("spells")
    @classmethod
    def _with_deaths_door(cls, spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
        return (*spells, _deaths_door())
