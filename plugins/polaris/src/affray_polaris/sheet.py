"""The character sheet, and the figures that derive from it."""

from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, StrictInt, field_validator, model_validator

from affray import Combatant, Hint, Model, Setting, Sheet, fold, joined, look_up, message, table_row
from affray_polaris import french, tables
from affray_polaris.body import LOCATIONS
from affray_polaris.gear import (
    AMMUNITION,
    ONE_OR_MORE,
    SAMPLE_ARMOUR,
    SAMPLE_WEAPONS,
    SHIELDS,
    Armour,
    Weapon,
    one_of,
)
from affray_polaris.labels import labels

MAX_WEAPONS = 8
HYBRIDS = ("natural hybrid", "geno-hybrid", "techno-hybrid")
GENOTYPES = ("human", *HYBRIDS, "amphibious mutant", "sea creature")
BARE_HANDS = "bare hands"
LABELS = labels([BARE_HANDS, *french.ATTRIBUTES.values()])

Attribute = Annotated[StrictInt, Field(ge=1, le=50)]
Levels = Annotated[dict[str, Annotated[StrictInt, Field(ge=-20, le=60)]], Field(max_length=100)]


class Level(NamedTuple):
    """What a test is rolled under, and what a critical success adds to its margin."""

    name: str
    """As it is shown."""
    level: int
    mastery: int

    @classmethod
    def attribute(cls, name: str, level: int) -> "Level":
        """Make the level for a test of an attribute, whose critical adds half of it."""
        return cls(name, level, level // 2)


_SKILLS = {skill: skill for skill in tables.SKILLS} | french.SKILLS


class Attributes(Model):
    """The eight attributes, under the game's abbreviations."""

    other_names: ClassVar[dict[str, str]] = french.ATTRIBUTES

    FOR: Attribute = 10
    CON: Attribute = 10
    COO: Attribute = 10
    ADA: Attribute = 10
    PER: Attribute = 10
    INT: Attribute = 10
    VOL: Attribute = 10
    PRE: Attribute = 10


class Character(Sheet):
    """A Polaris character. Skills are totals."""

    other_names: ClassVar[dict[str, str]] = french.SHEET

    attributes: Attributes = Field(default_factory=Attributes)
    skills: Levels = Field(default_factory=dict)
    other_skills: Levels = Field(default_factory=dict)
    powers: Levels = Field(default_factory=dict)
    luck: Annotated[StrictInt, Field(ge=0, le=20)] | None = None
    spends_luck: bool = False
    weapons: Annotated[tuple[Weapon, ...], ONE_OR_MORE, Field(max_length=MAX_WEAPONS)] = ()
    armour: Annotated[tuple[Armour, ...], ONE_OR_MORE, Field(max_length=12)] = ()
    shield: Annotated[str, one_of(SHIELDS, message("shield"))] | None = None
    genotype: Annotated[str, one_of(GENOTYPES, message("genotype"))] = "human"
    hydrojet: bool = False
    size: Annotated[float, Field(gt=0, le=1000)] = 1.8
    ambush: Annotated[str, one_of(["hidden", "cover"], message("ambush"))] | None = None
    minor: Literal[15, 20] | None = None

    @classmethod
    def inner_key(cls, key: str, written: str) -> str:
        with suppress(ValueError):
            written = look_up(written, _SKILLS, message("skill")) if key == "skills" else written
        return super().inner_key(key, written)

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        return {
            "attributes": Hint(message("Attributes")),
            "skills": Hint(message("Skill totals"), "12", [row[-1] for row in tables.SKILLS.values()]),
            "weapons": Hint(message("Weapons"), words=list(map(message, SAMPLE_WEAPONS))),
            "armour": Hint(message("Armour"), words=list(map(message, SAMPLE_ARMOUR))),
            "luck": Hint(message("Luck"), "11"),
            "shield": Hint(message("Shield"), words=list(map(message, SHIELDS))),
        }

    @field_validator("skills", mode="before")
    @classmethod
    def _spell_skills(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        spelt = {}
        for written, level in given.items():
            try:
                skill = look_up(str(written), _SKILLS, message("skill"))
            except ValueError as error:
                raise ValueError(
                    message("{cause} A skill that no rule uses goes in other_skills", cause=str(error))
                ) from None
            if skill in spelt:
                raise ValueError(
                    message(
                        '"{skill}" is given twice, the second time as "{written}"',
                        skill=skill,
                        written=written,
                    )
                )
            spelt[skill] = level
        return spelt

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if len({fold(weapon.name) for weapon in self.weapons}) < len(self.weapons):
            raise ValueError(message("two weapons have one name: give each its own"))
        taken = set(map(fold, (*tables.SKILLS, *Attributes.model_fields, "reaction", "luck")))
        for name in (*self.other_skills, *self.powers):
            if fold(name) in taken or not fold(name):
                raise ValueError(
                    message(
                        '"{name}" cannot name a further skill or a power: it is in use or empty', name=name
                    )
                )
            taken.add(fold(name))
        return self

    @cached_property
    def reaction(self) -> int:
        """Réaction, which is the base initiative."""
        return tables.average(self.attributes.ADA, self.attributes.PER)

    @cached_property
    def stun_threshold(self) -> int:
        """The highest roll of a shock test that does nothing. Unconsciousness lies 10 beyond it."""
        return tables.average(self.attributes.FOR, self.attributes.CON, self.attributes.VOL)

    @cached_property
    def breath(self) -> int:
        """The rounds for which breath can be held."""
        return tables.average(self.attributes.CON, self.attributes.VOL)

    @cached_property
    def melee_damage(self) -> int:
        """What is added to damage dealt hand to hand."""
        return tables.melee_damage(self.attributes.FOR)

    @cached_property
    def resistance(self) -> int:
        """What is added to damage taken."""
        return tables.resistance(self.attributes.FOR + self.attributes.CON)

    @cached_property
    def protection(self) -> dict[str, int]:
        """Armour by location. Pieces do not stack."""
        return {at: max((piece.protection[at] for piece in self.armour), default=0) for at in LOCATIONS}

    @cached_property
    def strength_lacking(self) -> int:
        """By how much FOR falls short of what the armour or the shield needs."""
        needs = [piece.min_for for piece in self.armour] + [
            SHIELDS[self.shield].min_for if self.shield else 0
        ]
        return max(max(needs) - self.attributes.FOR, 0)

    @cached_property
    def levels(self) -> dict[str, Level]:
        """Everything that can be tested, by name."""
        attributes = dict(self.attributes)
        levels = {name: Level.attribute(message(name), level) for name, level in attributes.items()}
        levels["reaction"] = Level.attribute(message("Réaction"), self.reaction)
        aptitude = {name: table_row(tables.NATURAL_APTITUDE, level) for name, level in attributes.items()}
        for skill, (one, other, start, label) in tables.SKILLS.items():
            base = aptitude[one] + aptitude[other]
            level = self.skills.get(skill, base + start)
            levels[skill] = Level(label, level, max(level - base, 0))
        for name, level in self.powers.items():
            levels[name] = Level(name, level, max(level - 2 * aptitude["VOL"], 0))
        return levels | {name: Level.attribute(name, level) for name, level in self.other_skills.items()}

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        """The weapons by name, and last of all bare hands."""
        arms = {weapon.name: weapon for weapon in self.weapons}
        arms.setdefault(BARE_HANDS, Weapon(name=BARE_HANDS, skill="unarmed", damage="1d4", blade=False))
        return arms

    def stat_block(self) -> list[str]:
        attributes = [message(name) + f" {level}" for name, level in self.attributes]
        arms = [weapon.label + f" {weapon.dice}" for weapon in self.arms.values()]
        return [joined(attributes), self.summary(), joined(arms)]

    def summary(self) -> str:
        low, high = min(self.protection.values()), max(self.protection.values())
        skills = dict.fromkeys(self.levels[weapon.skill] for weapon in self.weapons or self.arms.values())
        return joined(
            [
                message("Réaction {level}", level=self.reaction),
                *(message("{skill} {level}", skill=skill.name, level=skill.level) for skill in skills),
                message("armour {low}-{high}" if high > low else "armour {low}", low=low, high=high),
                message("shock {stun}/{out}", stun=self.stun_threshold, out=self.stun_threshold + 10),
            ]
        )

    def not_played(self, setting: Setting) -> list[str]:
        found = [message("what the power {power} does", power=power) for power in self.powers]
        for weapon in self.weapons if setting.foes - {"polaris"} else ():
            if weapon.damage and weapon.shock:
                found.append(message("{weapon}: its shock dice, against other games", weapon=weapon.label))
            if weapon.ammunition != "standard":
                found.append(
                    message(
                        "{weapon}: what {rounds} do to other games' armour",
                        weapon=weapon.label,
                        rounds=AMMUNITION[weapon.ammunition],
                    )
                )
        return found


def sheet_of(who: Combatant) -> Character:
    """Return a Polaris combatant's sheet."""
    return who.sheet(Character)
