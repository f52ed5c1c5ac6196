"""A combatant's sheet, with the figures that follow from its class, abilities and gear."""

from collections.abc import Sequence, Sized
from functools import cached_property
from typing import Any, Self, TypeVar, get_args

from pydantic import model_validator

from affray import Attack, Body, Hint, Setting, Supply, fold, joined, message, table_row
from affray_adnd import bodies, overriding, peoples, tables
from affray_adnd.damage_notation import as_printed
from affray_adnd.descriptions import describe_in_full, describe_nature, describe_power
from affray_adnd.drained import without_levels, without_strength
from affray_adnd.gear import FIST, Weapon, kinds_of
from affray_adnd.items.item import Item, ItemPower
from affray_adnd.labels import declare_labels, label, labels, remark
from affray_adnd.power import Effect, Influence, Power, as_list
from affray_adnd.sheet_keys import Race, SheetKeys, Trait
from affray_adnd.spell_list import Spell, spell_called
from affray_adnd.tables import CLASSES, CharacterClass, HitDice, Saves

E = TypeVar("E", bound=Effect)

UNSTATED = Weapon("", "", "", printed=True)
"""The attack of a stat block that gives no damage."""
TOUCH = Weapon("", "0", "0", printed=True)
"""The attack of one whose damage is "nil", and whose hit brings something else."""

declare_labels(get_args(Trait), get_args(Race))


class AdndSheet(SheetKeys):
    """A stat block, or a character. A figure is None if nothing on the sheet gives it."""

    @model_validator(mode="after")
    def _with_its_items(self) -> "AdndSheet":
        weapons = filter(None, (*self.weapons, self.off_hand))
        if not (self.items or any(each.properties or each.ammunition for each in weapons)):
            return self
        from affray_adnd.items.wearing import equipped

        return AdndSheet.model_construct(self.model_fields_set, **equipped(self))

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return what a form asks for first."""
        # Only a form pays for loading every spell and item.
        from affray_adnd.form import sheet_hints

        return sheet_hints()

    @classmethod
    def stands_alone(cls, keys: dict[str, Any], base: Sized = ()) -> bool:
        """Tell whether some keys hold a stat block, a class, or both AC and hit dice."""
        return overriding.stands_alone(keys)

    @classmethod
    def overridden(cls, base: dict[str, Any], keys: dict[str, Any]) -> dict[str, Any]:
        """Return a creature's keys with others in their place."""
        return overriding.overridden(base, keys)

    @property
    def rating(self) -> float | None:
        """Its hit dice without their plus, or its highest level."""
        return self.hit_dice.dice if self.hit_dice else None

    def stat_block(self) -> list[str]:
        """Return all its figures and abilities."""
        return list(describe_in_full(self))

    def copies(self, count: int) -> Sequence[Self]:
        """Deal out a list of hit points. Notes stay with the first copy, to be told once."""
        points = self.hp or ()
        if len(points) > 1 and len(points) != count:
            raise ValueError(
                message("hp lists {totals} totals, and count is {count}.", totals=len(points), count=count)
            )
        quiet = self.model_copy(update={"notes": ""}) if self.notes else self
        sheets = [self, *[quiet] * (count - 1)]
        if len(points) > 1:
            return [sheet.model_copy(update={"hp": (hp,)}) for sheet, hp in zip(sheets, points, strict=True)]
        return sheets

    def summary(self) -> str:
        """Return its figures. An armour class that comes of gear is left out, since it depends on the rules."""
        return self.figures(self.ac)

    def figures(self, ac: int | None, thac0: int | None = None) -> str:
        """Return class or hit dice, an armour class, THAC0, damage and abilities."""
        thac0 = self.attack_base if thac0 is None else thac0
        printed = [
            joined([each.damage, *labels(sorted(each.kinds))], " ") for each in self.routine if each.printed
        ]
        said = [
            self.levels and self.rank,
            self.hd and message("HD {dice}", dice=str(self.hd)),
            ac is not None and message("AC {ac}", ac=ac),
            thac0 is not None and message("THAC0 {roll}", roll=thac0),
            any(printed) and message("D {damage:/}", damage=printed),
            *(label(each.name) for each in self.routine[:1] if not each.printed),
            self.fly and message("flies"),
            *labels(self.powers_by_name),
        ]
        return joined(filter(None, said))

    def not_played(self, setting: Setting) -> list[str]:
        """Return what could not be read, and the spells, items and weapons' properties that no rule plays."""
        return [
            *map(remark, self.unread),
            *[message("weapon specialisation")]
            * (bool(self.specialisation) and "adnd.specialisation" not in setting.rules),
            *(
                what
                for power in (*self.powers, *(self.spellbook | self.item_powers).values())
                for what in power.not_played(setting)
            ),
            *(
                message("{name}: {what}", name=label(weapon.name), what=each)
                for weapon in self.arms.values()
                for each in weapon.remarks
            ),
            *(
                message("{name}: it acts on a hit, and there is no attack", name=label(power.name))
                for power in self.triggers.get("hit", ())
                if not (self.routine or self.missiles)
            ),
            *(what for item in self.items for what in item.remarks),
        ]

    def reserves(self) -> list[dict[str, Any]]:
        """Return those whom its spells and abilities can summon."""
        powers = (*self.powers, *self.spells, *self.item_powers.values())
        return [
            table for power in powers for each in power.all_effects for table in each.reserves(power, self)
        ]

    # Class and level.

    @cached_property
    def levels(self) -> tuple[tuple[CharacterClass, int], ...]:
        """Each class with its level. A stat block has none."""
        levels = (self.level or (1,)) * len(self.classes)
        return tuple((CLASSES[name], level) for name, level in zip(self.classes, levels, strict=False))

    def level_as(self, *names: str) -> int:
        """Return the highest level in any of some classes, or 0."""
        highest = 0
        for each, level in self.levels:
            if level > highest and each.name in names:
                highest = level
        return highest

    @cached_property
    def fighter_level(self) -> int:
        """The level as a fighter, paladin or ranger, or 0."""
        return self.level_as("fighter", "paladin", "ranger")

    @cached_property
    def thief_level(self) -> int:
        """The level at which they use a thief's skills. An assassin's is two less."""
        return max(self.level_as("thief"), self.level_as("assassin") - 2)

    @cached_property
    def monk_level(self) -> int:
        """The level as a monk, or 0."""
        return self.level_as("monk")

    @cached_property
    def as_a_monk(self) -> tables.MonkLevel | None:
        """A monk's row. One who wears armour has none."""
        armoured = self.armour and self.armour.name != "none"
        return table_row(tables.MONK, self.monk_level) if self.monk_level and not armoured else None

    @cached_property
    def hit_dice(self) -> HitDice | None:
        """A monster's hit dice, or a character's highest level."""
        return self.hd or (HitDice(max(level for _, level in self.levels)) if self.levels else None)

    @cached_property
    def total_levels(self) -> int:
        """The levels of all its classes together, or its whole hit dice."""
        return sum(level for _, level in self.levels) or (int(self.hd.dice) if self.hd else 0)

    @property
    def rank(self) -> str:
        """Its classes with their levels, or its hit dice."""
        ranks = [message("{name} {level}", name=label(each.name), level=level) for each, level in self.levels]
        return joined(ranks, "/") if ranks else message("HD {dice}", dice=str(self.hd))

    def weakened(self, levels: int, strength: int) -> "AdndSheet":
        """Return the sheet as it is with so many levels drained, the highest first, and so much strength lost."""
        if (levels, strength) not in self._weakened:
            changes = without_levels(self, levels) | without_strength(self, strength)
            keys = {key: getattr(self, key) for key in self.__class__.model_fields}
            self._weakened[levels, strength] = AdndSheet.model_construct(
                self.model_fields_set, **keys | changes
            )
        return self._weakened[levels, strength]

    @cached_property
    def _weakened(self) -> dict[tuple[int, int], "AdndSheet"]:
        return {}

    @cached_property
    def attack_base(self) -> int | None:
        """The roll that would hit AC 0 if 20 were not repeated."""
        if self.thac0 is not None:
            return self.thac0
        if self.edition == 2 and self.levels:
            progress = [
                (tables.SECOND_EDITION_PROGRESS[each.fights_as], level) for each, level in self.levels
            ]
            return min(20 - points * (max(level - 1, 0) // every) for (points, every), level in progress)
        if self.levels:
            return min(table_row(tables.ATTACK_BASE[each.fights_as], level) for each, level in self.levels)
        if self.hd:
            return self.hd.second_edition_thac0 if self.edition == 2 else self.hd.attack_base
        return None

    @cached_property
    def saving_throws(self) -> Saves | None:
        """The best of each class's."""
        if self.saves or not self.levels:
            return self.saves or (self.hd and self.hd.saves(mindless=self.mindless))
        rows = [table_row(tables.SAVES[each.saves_as], level) for each, level in self.levels]
        return Saves(*map(min, zip(*rows, strict=True)))

    @cached_property
    def hit_point_rolls(self) -> tuple[str, ...]:
        """The rolls that add up to the hit points, each counting for at least 1."""
        if self.hd or self.level == (0,):
            return ((self.hd or HitDice(0)).roll,)
        rolls, bonus = [], self.con_bonus
        for each, level in self.levels:
            gained = level + (each.name in ("ranger", "monk"))
            dice = min(gained, each.most_dice)
            fixed = (gained - dice) * each.then_per_level
            if len(self.levels) > 1:
                rolls.append(f"({_plus(f'{dice}d{each.die}', dice * bonus + fixed)})/{len(self.levels)}")
            elif bonus >= 0:
                rolls.append(_plus(f"{dice}d{each.die}", dice * bonus + fixed))
            else:
                rolls += [_plus(f"1d{each.die}", bonus)] * dice + [str(fixed)] * (fixed > 0)
        return tuple(rolls)

    def skill(self, name: str) -> int:
        """Return a percentage: "pick_pockets", "move_silently" or "hide_in_shadows"."""
        given: int | None = getattr(self.skills, name)
        if given is not None:
            return given
        level = max(self.thief_level, self.monk_level * (name != "pick_pockets"))
        if level <= 0:
            return 0
        by_dex = table_row(tables.THIEF_SKILLS_BY_DEX, self.abilities.dexterity)
        given_dex = "dexterity" in self.abilities.model_fields_set
        by_race = tables.THIEF_SKILLS_BY_RACE.get(self.race, tables.SkillBonus())
        bonus: int = getattr(by_dex, name) * given_dex + getattr(by_race, name)
        return max(table_row(tables.THIEF_SKILLS[name], level) + bonus, 1)

    # Ability scores.

    @cached_property
    def strength_bonus(self) -> tuple[int, int]:
        """To hit, and to damage. A monk has none."""
        if self.monk_level:
            return 0, 0
        score = self.abilities.strength
        return table_row(tables.STRENGTH, score * 100 + self.abilities.exceptional + (score > 18))

    @cached_property
    def reaction(self) -> int:
        """DEX's adjustment to surprise and to missiles. More is better."""
        return table_row(tables.DEX_REACTION, self.abilities.dexterity)

    @cached_property
    def dex_ac(self) -> int:
        """DEX's adjustment to armour class. Less is better. A monk has none."""
        return 0 if self.monk_level else table_row(tables.DEX_ARMOUR_CLASS, self.abilities.dexterity)

    @cached_property
    def con_bonus(self) -> int:
        """Hit points for each die. Only fighters, paladins and rangers get more than 2."""
        return min(
            table_row(tables.CON_HIT_POINTS, self.abilities.constitution), 5 if self.fighter_level else 2
        )

    # What kind of creature it is.

    @cached_property
    def mindless(self) -> bool:
        """Whether it has the trait, or its intelligence is given as "Non-" or 0."""
        return "mindless" in self.traits or fold(self.intelligence) in ("0", "non", "non0", "nil", "aucune")

    @cached_property
    def size_step(self) -> int:
        """Its size as a number: 0 for man-sized, 1 for large, -1 for small, and so on."""
        return tables.SIZES.index(self.size) - tables.SIZES.index("M")

    @cached_property
    def person(self) -> bool:
        """Whether spells for persons work on it."""
        other = self.mindless or self.traits & {"undead", "animal", "monster", "four legs"}
        return self.size_step <= 0 and ("person" in self.traits or not other)

    @cached_property
    def wits(self) -> int:
        """Its intelligence, as a score."""
        return bodies.intelligence_of(self.intelligence) or self.abilities.intelligence

    @cached_property
    def body(self) -> Body:
        """The room that it takes, with its usual weapon."""
        return bodies.body_for(self.size_step, (self.routine or (FIST,))[0], self.traits)

    @cached_property
    def natural_plus(self) -> int:
        """The plus that a monster's own attacks count as, against those whom only magic weapons harm."""
        return (
            0
            if self.levels or "person" in self.traits or not self.hd
            else table_row(tables.NATURAL_PLUS, int(self.hd.dice))
        )

    @cached_property
    def maybe_evil(self) -> bool:
        """Whether it is evil, or its alignment is not given and it is no paladin or ranger."""
        return self.evil or not (self.alignment or self.level_as("paladin", "ranger"))

    @cached_property
    def evil(self) -> bool:
        """Whether its alignment is evil. Where there are only three, the chaotic are."""
        alignment = fold(self.alignment.partition("(")[0])
        codes = ("le", "ne", "ce", "lm", "nm", "cm", "e", "c", "chaos", "chaotic", "chaotique")
        return alignment in codes or "evil" in alignment or "mauvais" in alignment

    @cached_property
    def kin(self) -> str:
        """Its race if that is not human, or else the creature that it is."""
        return self.creature if self.race == "human" else self.race

    @cached_property
    def undead_type(self) -> int:
        """Its row on the table for turning undead, or 0 if it cannot be turned."""
        dice = self.hit_dice or HitDice(0)
        if self.turned_as is not None:
            return self.turned_as
        if "undead" not in self.traits:
            fiend = self.creature in peoples.FIENDS and not self.levels
            return peoples.UNDEAD_TYPES["fiend"] * (fiend and dice.dice <= 10 and self.magic_resistance <= 65)
        by_dice = min(max(int(dice.dice) + (dice.plus > 0), 1), peoples.UNDEAD_TYPES["lich"])
        by_name = peoples.TURNED_LIKE.get(self.creature, by_dice)
        # The bones of an ogre are harder to turn than a man's.
        return (
            max(by_name, min(int(dice.dice), by_dice)) if self.creature in ("skeleton", "zombie") else by_name
        )

    @cached_property
    def turning_level(self) -> int:
        """The level at which they turn undead, or 0. A paladin's is two less."""
        return max(self.level_as("cleric"), self.level_as("paladin") - 2)

    # Gear.

    @cached_property
    def worn_ac(self) -> int | None:
        """The armour class of the armour alone, magic included, or else a monk's own."""
        if self.as_a_monk:
            return self.as_a_monk.ac
        if self.armour:
            return self.armour.ac - self.armour.plus
        return 10 if self.levels else None

    @property
    def protection_counts(self) -> bool:
        """Whether a ring or cloak betters armour class: not with magic armour."""
        return not (self.armour and self.armour.plus)

    def hand_free(self, weapon: Weapon) -> bool:
        """Tell whether a weapon leaves a hand for a shield or a second weapon."""
        return weapon.hands == 1 and (self.hands == 1 or not weapon.melee)

    @cached_property
    def routine(self) -> tuple[Weapon, ...]:
        """The melee attacks that are made together: a stat block's damage, or else the first weapon."""
        weapon = next((each for each in self.weapons if each.melee), None)
        if self.attacks == 0:
            return ()
        if self.damage is None:
            return (weapon or (FIST if self.levels or self.weapons else UNSTATED),)
        if not self.damage and "hit" in self.triggers:
            return (TOUCH,)
        routine = [each for each in self.damage if each.melee]
        if weapon and len(set(routine)) == 1 and not routine[0].name:
            return (as_printed(weapon, routine[0]),) * len(routine)
        return tuple(routine or [weapon or FIST] * bool(self.damage))

    @cached_property
    def arms(self) -> dict[str, Weapon]:
        """Everything that an order may name to attack with."""
        carried = (FIST, *filter(None, [self.off_hand]), *self.weapons, *(self.damage or ()), *self.routine)
        return {weapon.name: weapon for weapon in carried if weapon.name}

    @cached_property
    def missiles(self) -> tuple[Weapon, ...]:
        """What can be shot or thrown, with what is good for nothing else first."""
        return tuple(sorted((each for each in self.arms.values() if each.shots), key=lambda each: each.melee))

    @cached_property
    def carried(self) -> float:
        """The load in pounds: as given, or else the armour's weight."""
        return self.load if self.load is not None else self.armour.pounds if self.armour else 0

    @cached_property
    def mean_damage(self) -> float:
        """What its routine deals on average, if every attack hits."""
        if self.as_a_monk and self.routine == (FIST,):
            return FIST._replace(damage=self.as_a_monk.damage).mean
        return sum(each.mean + self.strength_bonus[1] * (not each.printed) for each in self.routine)

    def place_of(self, attack: Attack, weapon: Weapon) -> int:
        """Return where an attack comes in the printed damage, from 1, or 0 if it is not there."""
        printed = self.damage or self.routine
        if isinstance(attack.detail, int) and len(printed) == len(self.routine):
            return attack.detail + 1
        return printed.index(weapon) + 1 if weapon in printed else 0

    # Abilities.

    @cached_property
    def powers_by_name(self) -> dict[str, Power]:
        """Its abilities."""
        return {power.name: power for power in self.powers}

    @cached_property
    def triggers(self) -> dict[str, tuple[Power, ...]]:
        """Its abilities, by what sets them off."""
        return {
            trigger: tuple(power for power in self.powers if power.trigger == trigger)
            for trigger in dict.fromkeys(power.trigger for power in self.powers)
        }

    def always(self, kind: type[E]) -> tuple[E, ...]:
        """Return the effects of one kind that it bears all the time."""
        known = self._always
        if kind not in known:
            effects = (each for power in self.triggers.get("always", ()) for each in power.all_effects)
            known[kind] = tuple(each for each in effects if isinstance(each, kind))
        return known[kind]

    @cached_property
    def _always(self) -> dict[type, tuple[Any, ...]]:
        return {}

    @cached_property
    def natural_conditions(self) -> tuple[str, ...]:
        """The conditions that it bears all the time, such as a stalker's invisibility."""
        return tuple(each.name for each in self.always(Effect) if each.effect == "condition")  # type: ignore[attr-defined]

    @cached_property
    def influences(self) -> tuple[Influence, ...]:
        """What its nature and its abilities do to its numbers, all the time."""
        natures = (*sorted(self.traits), self.race, *["mindless"] * self.mindless)
        borne = (
            each.influence(power.name)
            for power in self.triggers.get("always", ())
            for each in power.all_effects
        )
        trained = bodies.of_classes(self.level_as, self.abilities.constitution, self.abilities.wisdom)
        return tuple(filter(None, (*map(bodies.NATURES.get, dict.fromkeys(natures)), *trained, *borne)))

    @cached_property
    def kinds_dealt(self) -> frozenset[str]:
        """The kinds of its spells, abilities and weapons."""
        powers = (power.kinds for power in (*self.powers, *self.spells, *self.item_powers.values()))
        return frozenset().union(*powers, *map(kinds_of, self.arms.values()))

    @cached_property
    def reading(self) -> tuple[str, ...]:
        """How its nature and its abilities are played, in words."""
        return (*describe_nature(self), *map(describe_power, self.powers))

    # Items.

    def supplies(self) -> list[Supply]:
        """Return its items, other than ammunition that is not counted."""
        return [item.supply for item in self.items if item.counted]

    def spell_called(self, name: str) -> Spell:
        """Find a spell as it would cast it."""
        return spell_called(name, self.classes, self.spells)

    def supplies_in(self, text: str) -> list[Supply]:
        """Read some items as the key `items` does."""
        from affray_adnd.items.reading import read_items

        return [item.supply for item in read_items([text], self.spell_called)]

    def with_supplies(self, keys: dict[str, Any], changes: Sequence[Supply]) -> dict[str, Any]:
        """Return its keys with some items added, and those whose count is 0 struck off."""
        from affray_adnd.items.reading import without, written_out

        key = next((key for key in keys if fold(key) in ("items", "objets", "equipment", "equipement")), "")
        # With no such key, the items may be those of a stat block or of the bestiary.
        given = as_list(keys[key]) if key else [written_out(each) for each in self.supplies()]
        for each in changes:
            # A wand with no charge is still a wand.
            kept = [written_out(each)] * bool(each.count or each.unit)
            given = [*without(given, each.name, self.spell_called), *kept]
        return keys | {key or "items": given}

    @cached_property
    def item_uses(self) -> dict[str, tuple[Item, ItemPower | None]]:
        """All that an order can use, by name. An item that does nothing when it is used comes with None."""
        return {
            power.name if power else item.name[:]: (item, power)
            for item in self.items
            for power in item.functions or (None,)
        }

    @cached_property
    def item_powers(self) -> dict[str, ItemPower]:
        """What its items do when they are used."""
        return {power.name: power for item in self.items for power in item.functions}

    # Spells.

    @cached_property
    def spellbook(self) -> dict[str, Spell]:
        """The memorised spells by name, the highest level first, and then the scrolls."""
        scrolls = (power for item in self.items if item.sort == "scroll" for power in item.functions)
        return {
            spell.name: spell for spell in (*sorted(self.spells, key=lambda spell: -spell.level), *scrolls)
        }

    def casts_as(self, caster: str) -> int:
        """Return the level at which they cast the spells of a class, or 0."""
        if not self.fighter_level:
            return self.level_as(caster)
        paladin, ranger = self.level_as("paladin"), self.level_as("ranger")
        as_paladin = max(min(paladin - 8, 8), 1) if paladin and caster == "cleric" else 0
        as_ranger = max(min(ranger // 2 - 3, 6), 1) if ranger and caster in ("druid", "magic-user") else 0
        return max(self.level_as(caster), as_paladin, as_ranger)

    def level_for(self, spell: Power) -> int:
        """Return the level at which a spell is cast, or an ability used."""
        if isinstance(spell, ItemPower):
            return spell.cast_at
        highest = int(self.hit_dice.dice) if self.hit_dice else 1
        in_class = self.casts_as(spell.caster) if isinstance(spell, Spell) else 0
        return (spell.magical and self.caster_level) or in_class or max(highest, 1)


def _plus(dice: str, bonus: int) -> str:
    return f"{dice}{bonus:+}" if bonus else dice
