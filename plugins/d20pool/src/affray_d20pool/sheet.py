"""The character sheet, and the options that hold the numbers of our reconstructed core."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, StrictInt, ValidationInfo, field_validator, model_validator

from affray import Blow, Dice, Hint, Keyword, Kinds, Model, Setting, Sheet, fold, joined, message
from affray_d20pool.figures import Count, Metres, Name, Shift, SkillNumber
from affray_d20pool.kinds import Plus, blow_by_name
from affray_d20pool.skills import (
    SKILLS,
    TITLES,
    Group,
    group_named,
    skill_named,
    skill_or_new,
    skills_by_spelling,
    title,
)

RANGER = Keyword("ranger")
ON_THE_GROUND = ("prone", "knocked down")
"""What games call that condition."""
FIST = message("fist")
CROSSBOW = Keyword("crossbow")

NamedGroup = Annotated[Group, BeforeValidator(group_named)]


class Options(Model):
    """`[options.d20pool]`. Only `walk` is the game's own figure."""

    untrained: SkillNumber = 6
    r1: Shift = "1d6"
    initiative: Shift = "d20"
    walk: Metres = 5
    run: Metres = 10
    shot_range: Metres = 30
    unarmed: Dice = "1d3"
    least_damage: Count = 1
    potion: Dice = "2d6"
    poison: Dice | None = None
    """R1, unless it is given."""
    rest_hours: Annotated[StrictInt, Field(ge=1, le=24)] = 8
    comfort: Dice | None = None
    skills: dict[Name, NamedGroup] = Field(default_factory=dict, max_length=200)
    """Further skills that everybody may try, or a new group for one of ours."""

    @field_validator("skills")
    @classmethod
    def _spell_skills(cls, skills: dict[str, Group]) -> dict[str, Group]:
        ours = {fold(spelling): skill for spelling, skill in skills_by_spelling().items()}
        return {ours.get(fold(name), name): group for name, group in skills.items()}


class Weapon(Model):
    """A weapon. One with a range is shot; a Straight Shot weapon always has one."""

    name: Name
    skill: str = "strike"
    damage: Dice
    range: Metres | None = None
    crossbow: bool | None = None
    """Left out, the name decides."""
    kinds: Kinds = ()
    plus: Plus = 0

    @cached_property
    def blow(self) -> Blow:
        """What its blows are, whatever their amount."""
        return blow_by_name(self.name, self.kinds, self.plus, shot=bool(self.range))

    @property
    def label(self) -> str:
        """Its name, to be shown. The catalogue has those of the bestiary."""
        return message(self.name)

    @cached_property
    def is_crossbow(self) -> bool:
        """Whether it can be shot lying down."""
        return (
            any(fold(word) in fold(self.name) for word in CROSSBOW)
            if self.crossbow is None
            else self.crossbow
        )


class Spell(Model):
    """A spell: a cost and an effect."""

    name: Name
    cost: Count = 1
    skill: str = "spellcasting"
    range: Metres | None = None
    """Left out, the caster's reach."""
    damage: Dice | None = None
    heal: Dice | None = None
    knocks_down: bool = False
    squares: Count = 0
    effect: Annotated[str, Field(max_length=200)] = ""
    """Read aloud, for the game master to apply."""
    kinds: Kinds = ()
    plus: Plus = 0

    @cached_property
    def blow(self) -> Blow:
        """What its blows are, whatever their amount."""
        return Blow(0, kinds=frozenset([*self.kinds, "magic"]), plus=self.plus, source="spell")

    @property
    def label(self) -> str:
        """Its name, to be shown. The catalogue has those of the bestiary."""
        return message(self.name)

    @property
    def harmful(self) -> bool:
        """Whether it is an attack."""
        return bool(self.damage or self.knocks_down)

    @model_validator(mode="after")
    def _harms_or_heals(self) -> Self:
        if self.harmful and self.heal:
            raise ValueError(message('the spell "{spell}" may harm or heal, but not both', spell=self.name))
        return self


class Character(Sheet):
    """One character or creature."""

    other_names: ClassVar[dict[str, str]] = {"constitution": "con", "armor": "armour"}

    class_: Annotated[str, Field(max_length=60)] = Field("", alias="class")
    level: Annotated[StrictInt, Field(ge=0, le=100)] = 1
    con: Annotated[StrictInt, Field(ge=-20, le=100)] = 0
    hp: Annotated[StrictInt, Field(ge=1, le=100_000)] | None = None
    mana: Count = 0
    armour: Count = 0
    skills: dict[Name, SkillNumber] = Field(default_factory=dict, max_length=200)
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=20, validate_default=True)] = ()
    spells: Annotated[tuple[Spell, ...], Field(max_length=100)] = ()
    potions: Count = 0
    poisons: Count = 0
    concentration: bool | None = None
    """Left out, rangers have it."""
    r1: Shift | None = None
    guard: Annotated[StrictInt, Field(ge=0, le=5)] | None = None
    """How many good dice the default assignment holds back for Dodge."""
    comfort: Dice | None = None
    added_skills: Annotated[tuple[str, ...], Field(validate_default=True, exclude=True)] = ()
    """Filled in: the skills beyond the game's own that this character may try."""

    @classmethod
    def inner_key(cls, key: str, written: str) -> str:
        with suppress(ValueError):
            written = skill_named(written) if key == "skills" else written
        return super().inner_key(key, written)

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        return {
            "class": Hint(message("Class")),
            "level": Hint(message("Level")),
            "hp": Hint(message("Hit points"), "20"),
            "con": Hint(message("Constitution")),
            "armour": Hint(message("Armour")),
            "mana": Hint(message("Mana")),
            "skills": Hint(message("Skills"), "12", [TITLES[skill] for skill in SKILLS]),
            "weapons": Hint(message("Weapons")),
            "spells": Hint(message("Spells")),
        }

    @field_validator("skills")
    @classmethod
    def _spell_skills(cls, skills: dict[str, int], info: ValidationInfo) -> dict[str, int]:
        spelt: dict[str, int] = {}
        for name, number in skills.items():
            skill = skill_or_new(name, Setting.of(info).get(Options).skills)
            if fold(skill) in map(fold, spelt):
                raise ValueError(
                    message('"{skill}" is given twice, the second time as "{name}"', skill=skill, name=name)
                )
            spelt[skill] = number
        return spelt

    @field_validator("weapons")
    @classmethod
    def _arm(cls, weapons: tuple[Weapon, ...], info: ValidationInfo) -> tuple[Weapon, ...]:
        options, armed = Setting.of(info).get(Options), []
        for weapon in weapons or [Weapon(name=FIST, damage=options.unarmed)]:
            shot = weapon.is_crossbow and "skill" not in weapon.model_fields_set
            skill = "straight_shot" if shot else skill_named(weapon.skill, _added(info))
            reach = weapon.range or (options.shot_range if skill == "straight_shot" else None)
            armed.append(weapon.model_copy(update={"skill": skill, "range": reach}))
        return tuple(armed)

    @field_validator("spells")
    @classmethod
    def _learn(cls, spells: tuple[Spell, ...], info: ValidationInfo) -> tuple[Spell, ...]:
        return tuple(
            spell.model_copy(update={"skill": skill_named(spell.skill, _added(info))}) for spell in spells
        )

    @field_validator("added_skills")
    @classmethod
    def _add_skills(cls, given: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if given:
            raise ValueError(message('new skills go under "skills", each with its number'))
        return _added(info)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [fold(name) for name in (*(w.name for w in self.weapons), *(s.name for s in self.spells))]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(message('two weapons or spells are called "{name}"', name=twice))
        return self

    @cached_property
    def weapon(self) -> dict[str, Weapon]:
        """The weapons, by name."""
        return {weapon.name: weapon for weapon in self.weapons}

    @cached_property
    def spell(self) -> dict[str, Spell]:
        """The spells, by name."""
        return {spell.name: spell for spell in self.spells}

    @cached_property
    def concentrates(self) -> bool:
        """Whether the character has Concentration."""
        return self.class_ in RANGER if self.concentration is None else self.concentration

    @cached_property
    def dice_for_dodge(self) -> int:
        """The guard: unless it is given, one die for anybody trained in Dodge."""
        return int("dodge" in self.skills) if self.guard is None else self.guard

    @property
    def rating(self) -> float:
        """The level."""
        return self.level

    def stat_block(self) -> list[str]:
        """Return the level and the points, the armour and the skills, and what it fights with."""
        points = message("level {level}, {hp} hp, {mana} mana", level=self.level, hp=self.hp, mana=self.mana)
        arms = [each.label + f" {each.damage}" for each in self.weapons]
        spells = [message("spells: {spells:, }", spells=[each.label for each in self.spells])] * bool(
            self.spells
        )
        return [points, self.summary(), joined(arms), *spells]

    def summary(self) -> str:
        """Return the armour and the skills."""
        figures = [message("armour {armour}", armour=self.armour)]
        figures += [joined((title(skill), number), " ") for skill, number in self.skills.items()]
        return joined(figures + [message("Concentration")] * self.concentrates)

    def not_played(self, setting: Setting) -> list[str]:
        """Return what spells do that is only read aloud, or that a foe's game has no rule for."""
        found = []
        for spell in self.spells:
            if spell.effect:
                found.append(message("{spell}: {effect}", spell=spell.label, effect=spell.effect))
            elif not (spell.harmful or spell.heal):
                found.append(message("what the spell {spell} does", spell=spell.label))
            if spell.knocks_down and any(
                known.isdisjoint(map(fold, ON_THE_GROUND)) for known in setting.foe_conditions
            ):
                found.append(
                    message(
                        "{spell}: knocking down, against a game that has no such condition", spell=spell.label
                    )
                )
        return found


def _added(info: ValidationInfo) -> tuple[str, ...]:
    names = (*Setting.of(info).get(Options).skills, *info.data.get("skills", ()))
    return tuple(name for name in dict.fromkeys(names) if name not in SKILLS)
