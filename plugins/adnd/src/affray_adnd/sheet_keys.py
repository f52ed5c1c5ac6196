"""The keys of a sheet, and how each is read. `sheet.py` derives the rest."""

import re
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self, get_args

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    WrapValidator,
    field_validator,
    model_validator,
)

from affray import Hint, Keyword, Message, Model, Setting, Sheet, fold, joined, look_up, message
from affray_adnd import gear, stat_block
from affray_adnd.damage_notation import NOTHING, only_dice
from affray_adnd.field_types import Instance, Nested
from affray_adnd.gear import Armour, Shield, Weapon
from affray_adnd.items.item import Item
from affray_adnd.labels import label
from affray_adnd.notation import CLASS_LETTERS, Morale
from affray_adnd.peoples import OTHER_RACE_NAMES, SMALL_FOLK, TURNED_LIKE
from affray_adnd.power import Kinds, Power, as_list
from affray_adnd.specials import read_specials
from affray_adnd.specials.kin import kin_of, kin_under_name
from affray_adnd.spell_list import Spell, Spellbook, memorised_in, spell_called
from affray_adnd.tables import CLASSES, HitDice, Saves
from affray_adnd.written_weapons import weapon_written, weapons_apart

Score = Annotated[int, Field(ge=1, le=25)]
Percent = Annotated[int, Field(ge=0, le=200)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Text = Annotated[str, BeforeValidator(stat_block.tidy)]
Remark = Annotated[str, WrapValidator(lambda text, check: text if isinstance(text, Message) else check(text))]
"""A text that stays a message if it is one. Pydantic would make a plain `str` of it."""
Damage = Annotated[str, BeforeValidator(only_dice)]
Trait = Literal[
    "mindless", "undead", "animal", "monster", "person", "no vitals", "four legs", "leader", "mounted"
]
Race = Literal["human", "dwarf", "elf", "gnome", "half-elf", "halfling", "half-orc"]

MAX_LISTED = 100
_OTHER_CLASS_NAMES = {"mage": "magic-user", "wizard": "magic-user"}
_NEVER, _DOUBLE = Keyword("none|never (of being turned)"), Keyword("doubled|double (specialisation)")
_NO_SHIELD = Keyword("none (no shield)")
_SHIELD = Keyword("shield|wooden|wood|steel|metal (passed over in a shield's name)")
_FRENCH_LANCE = re.compile(r"(?i)\blances?\b(?! (?:lourde|moyenne|l[ée]g[eè]re|de cavalerie|d['’]ar[cç]on))")


def _short_list(value: Any) -> list[Any]:
    values = as_list(value)
    if len(values) > MAX_LISTED:
        raise ValueError(message("a list holds at most {most} entries", most=MAX_LISTED))
    return values


def _slashed(value: Any) -> list[Any]:
    return value.split("/") if isinstance(value, str) else _short_list(value)


class Abilities(Model):
    """The six scores. Strength may be exceptional: "18/76"."""

    strength: Score = Field(10, alias="str")
    exceptional: Annotated[int, Field(ge=0, le=100)] = 0
    """The percentile after a strength of 18, with 100 for 00."""
    intelligence: Score = Field(10, alias="int")
    wisdom: Score = Field(10, alias="wis")
    dexterity: Score = Field(10, alias="dex")
    constitution: Score = Field(10, alias="con")
    charisma: Score = Field(10, alias="cha")

    other_names: ClassVar[dict[str, str]] = {
        name: name[:3]
        for name in ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
    }

    @classmethod
    def hints(cls) -> dict[str, Hint]:
        """Return the six scores. A percentile is typed with the strength."""
        return {
            "str": Hint(message("Strength"), "18/76"),
            "int": Hint(message("Intelligence")),
            "wis": Hint(message("Wisdom")),
            "dex": Hint(message("Dexterity")),
            "con": Hint(message("Constitution")),
            "cha": Hint(message("Charisma")),
        }

    @model_validator(mode="before")
    @classmethod
    def _part_strength(cls, data: Any) -> Any:
        if not isinstance(data, dict) or "/" not in str((data := cls.spelt(data)).get("str")):
            return data
        if not (found := re.fullmatch(r"18 ?/ ?(\d\d|100)", str(data["str"]).strip())):
            raise ValueError(message('str: "{text}" is not a strength from 18/01 to 18/00', text=data["str"]))
        return data | {"str": 18, "exceptional": int(found[1]) or 100}


class ThiefSkills(Model):
    """Percentages that stand in for those of the thief's level."""

    pick_pockets: Percent | None = None
    move_silently: Percent | None = None
    hide_in_shadows: Percent | None = None


class OwnWeapon(Model):
    """A weapon that is not in the table, or one that differs from it."""

    name: Annotated[str, Field(min_length=1, max_length=60)]
    damage: Damage | None = None
    large: Damage | None = None
    speed: Annotated[int, Field(ge=0, le=20)] | None = None
    length: Annotated[float, Field(ge=0, le=50)] | None = None
    hands: Literal[1, 2] | None = None
    shots: Annotated[float, Field(ge=0.5, le=10, multiple_of=0.5)] | None = None
    ranges: Annotated[
        tuple[Annotated[float, Field(gt=0, le=1000)], ...], Field(min_length=3, max_length=3)
    ] = ()
    launched: bool | None = None
    plus: Annotated[int, Field(ge=-gear.MAX_PLUS, le=gear.MAX_PLUS)] = 0
    rider: Text = ""
    kinds: Kinds = frozenset()

    def weapon(self) -> Weapon:
        """Return it with the table's figures wherever it gives none."""
        given = self.model_dump(exclude_defaults=True, exclude={"name"})
        if self.damage:
            weapon = gear.weapon_called(self.name) or Weapon(self.name.lower(), "", "")
            given = {"large": self.damage} | given
        else:
            weapon = read_weapon(self.name)
        weapon = weapon._replace(**given)
        if list(weapon.ranges) != sorted(weapon.ranges) or (
            (weapon.shots or weapon.launched) and not weapon.ranges
        ):
            raise ValueError(
                message('"{weapon}" needs ranges: short, medium and long, in inches', weapon=self.name)
            )
        shots = weapon.shots or bool(weapon.ranges) * 1
        return weapon._replace(shots=shots, melee=weapon.melee and not weapon.launched)


def read_weapon(given: Any) -> Weapon:
    """Read a weapon from its name or its table."""
    if isinstance(given, dict):
        return OwnWeapon.model_validate(given).weapon()
    return weapon_written(stat_block.tidy(given))


def _each_weapon(given: Any) -> list[Any]:
    parts = (
        weapons_apart(stat_block.tidy(each)) if isinstance(each, str) else [each]
        for each in _short_list(given)
    )
    return _short_list([each for part in parts for each in part])


def armour_written(given: Any) -> Armour:
    """Read a suit of armour, with its plus."""
    armour, plus = gear.named(str(given), gear.ARMOURS, message("armour"))
    return armour._replace(plus=plus)


def shield_written(given: Any) -> Shield | None:
    """Read a shield, with its plus."""
    if given is False or str(given) in _NO_SHIELD:
        return None
    name = re.sub(rf"(?i) ?\b{_SHIELD}(?!\w),?", "", "" if given is True else str(given)).strip()
    name = name if any(map(str.isalpha, name)) else f"medium {name}"  # not shown
    shield, plus = gear.named(name, gear.SHIELDS, message("shield"))
    return shield._replace(plus=plus)


def _spell(name: str, info: ValidationInfo, own: tuple[Spell, ...] = ()) -> Spell:
    books = [model for model in Setting.of(info).models if isinstance(model, Spellbook)]
    added = (*own, *(spell for book in books for spell in book.spells))
    return spell_called(name, info.data.get("classes", ()), added)


def _spell_like(table: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
    """Fill in a power that copies a spell."""
    keys = dict(table)
    if (name := keys.pop(next((key for key in keys if fold(key) == "spell"), ""), None)) is None:
        return table
    spell = _spell(str(name), info)
    copied = {key: getattr(spell, key) for key in Power.model_fields} | Power.spelt(keys)
    memorised = any(each.name == copied["name"] for each in info.data.get("spells", ()))
    return copied | {"name": f"innate {copied['name']}"[:60]} if memorised else copied  # not shown


def _race(name: Any) -> str:
    usual = OTHER_RACE_NAMES.get(str(name).lower(), str(name))
    races: dict[str, str] = {race: race for race in get_args(Race)}
    return look_up(usual, races, message("race"))


def _is_small(race: Any) -> bool:
    try:
        return _race(race) in SMALL_FOLK
    except ValueError:
        # The key's own check reports it, beside the sheet's other faults.
        return False


def _undead_type(given: Any) -> Any:
    """Read a row of the table for turning: its number, a creature of that row, or "none"."""
    if given is False or str(given) in _NEVER:
        return 0
    if found := re.fullmatch(r"(?i)(?:type )?(\d\d?)", str(given).strip()):
        return int(found[1])
    return look_up(kin_of(str(given)) or str(given), TURNED_LIKE, message("undead"))


_TURNING = (
    r"(?i)(?:^|(?<=[,;:] ))(?:(?:can be |is |are )?(?:turned|turns?|repouss[ée]e?s?) (?:as|like|comme) "
    r"(?:an? |une? )?(?P<like>[\w -]+?)(?: undead)?|can(?:not|'t| not) be turned|immune to turning|unturnable"
    r"|ne peu(?:t|vent) (?:pas )?être repouss[ée]e?s?)(?:[,;] |\.?$)"
)


def _without_turning(keys: dict[str, Any]) -> dict[str, Any]:
    """Move "turned as a wight" or "cannot be turned" from `special` to the key that plays it."""
    text = keys.get("special")
    if "turned_as" in keys or not (text and isinstance(text, str) and (found := re.search(_TURNING, text))):
        return keys
    like = found["like"] or "none"
    if found["like"] and not (
        kin_of(like) in TURNED_LIKE or re.fullmatch(r"(?i)(?:type )?(?:\d|1[0-3])", like)
    ):
        return keys
    ends_its_label = text[: found.start()].endswith(": ") and not found[0].endswith(", ")
    before = re.sub(r"[^;]*: $", " ", text[: found.start()]) if ends_its_label else text[: found.start()]
    before = before.removesuffix(", ") + "; " if found[0].endswith("; ") and before.endswith(", ") else before
    return keys | {"special": (before + text[found.end() :]).strip(" ,;"), "turned_as": like}


class Specialisation(NamedTuple):
    """The one weapon in which somebody is specialised."""

    weapon: str
    doubled: bool


def _specialisation(given: Any) -> Specialisation:
    name, doubled = re.subn(rf"(?i)\(?(?:\b{_DOUBLE}\b|\b[x×] ?2\b|×2)\)?", "", stat_block.tidy(given))
    weapon = read_weapon(name.strip(" ,"))
    if doubled and (not weapon.melee or (weapon.hands == 2 and weapon.sort != "staff")):
        raise ValueError(
            message("it is doubled only for a melee weapon that is no pole arm or two-handed sword")
        )
    return Specialisation(weapon.sort, bool(doubled))


def _with_spears(keys: dict[str, Any]) -> dict[str, Any]:
    """On a French sheet, a bare "lance" is a spear, and not the rider's weapon of that English name."""

    def read(given: Any) -> Any:
        if isinstance(given, list):
            return [read(each) for each in given]
        return _FRENCH_LANCE.sub("spear", given) if isinstance(given, str) else given

    return keys | {
        key: read(keys[key]) for key in ("weapons", "proficiencies", "specialisation") if key in keys
    }


def with_labels(data: dict[str, Any]) -> dict[str, Any]:
    """Gather keys such as `SA` and `SD` into `special`, each behind its label, which tells attack from defence."""
    labels = {fold(name): name for name, key in stat_block.SPELLINGS.items() if key == "special"}
    written = [key for key in data if fold(str(key)) in labels]
    if all(fold(key) == "special" for key in written):
        return data
    texts = []
    for key in written:
        text = stat_block.tidy(", ".join(map(str, _short_list(data[key]))))
        if text and not NOTHING.fullmatch(text):
            texts.append(f"{labels[fold(key)]}: {text}")
    return {key: value for key, value in data.items() if key not in written} | {"special": "; ".join(texts)}


def _class(name: Any) -> str:
    usual = CLASS_LETTERS.get(fold(str(name)).upper()) or _OTHER_CLASS_NAMES.get(fold(str(name)), str(name))
    return look_up(usual, CLASSES, message("class")).name


Arm = Annotated[Instance[Weapon], BeforeValidator(read_weapon)]
Arms = Annotated[tuple[Arm, ...], BeforeValidator(_each_weapon)]
ClassName = Annotated[str, BeforeValidator(_class)]
_NOT_KEYS = (*stat_block.ABILITIES, "lore")


class SheetKeys(Sheet):
    """What an encounter file may say of an AD&D combatant. A key beats the same figure in `stats`."""

    stats: str = ""
    edition: Literal[1, 2] = 1
    ac: int | None = None
    hd: Instance[HitDice] | None = None
    hp: tuple[int, ...] | None = None
    """One total, or one for each copy until `copies` deals them out."""
    thac0: int | None = None
    attacks: float | None = None
    damage: tuple[Instance[Weapon], ...] | None = None
    move: float | None = None
    fly: Annotated[float, Field(ge=0, le=1000)] | None = None
    """The flying move, in inches."""
    size: str = "M"
    morale: Instance[Morale] | None = None
    saves: Instance[Saves] | None = None
    magic_resistance: int = 0
    alignment: Text = ""
    intelligence: Text = ""
    special: Text = ""
    unread: Annotated[tuple[Remark, ...], BeforeValidator(as_list), Field(exclude=True)] = ()
    """What no rule plays: `not_played`, and what could not be read in `special` or a rider. No form offers it."""
    xp: Text = ""
    notes: Remark = ""
    traits: Annotated[frozenset[Trait], BeforeValidator(_short_list)] = frozenset()
    creature: Text = ""
    """What it is, such as "orc" or "giant". Left out, the combatant's name may say."""
    listed_as: Text = ""
    """Its name in the bestiary, which still says what it is under any other name."""
    turned_as: Annotated[Annotated[int, Field(ge=0, le=13)], BeforeValidator(_undead_type)] | None = None
    surprised_on: Annotated[int, Field(ge=0, le=20)] | None = None
    surprises_on: Annotated[int, Field(ge=0, le=20)] = 2
    surprise_die: Annotated[int, Field(ge=2, le=20)] = 6

    classes: Annotated[tuple[ClassName, ...], BeforeValidator(_slashed)] = Field(
        (), alias="class", max_length=3
    )
    level: Annotated[tuple[Annotated[int, Field(ge=0, le=50)], ...], BeforeValidator(_slashed)] = ()
    race: Annotated[Race, BeforeValidator(_race)] = "human"
    role: Literal["character", "henchman", "hireling"] | None = None
    """It settles the share of experience."""
    abilities: Nested[Abilities] = Field(default_factory=Abilities)
    armour: Annotated[Instance[Armour], BeforeValidator(armour_written)] | None = None
    shield: Annotated[Instance[Shield] | None, BeforeValidator(shield_written)] = None
    protection: Annotated[int, Field(ge=0, le=gear.MAX_PLUS)] = 0
    """The plus of a ring or cloak."""
    weapons: Arms = ()
    hands: Literal[1, 2] = 1
    off_hand: Arm | None = None
    proficiencies: Arms | None = None
    specialisation: Annotated[Instance[Specialisation], BeforeValidator(_specialisation)] | None = None
    hit_bonus: Bonus = 0
    damage_bonus: Bonus = 0
    load: Annotated[float, Field(ge=0, le=10_000)] | None = None
    """All that is carried, in pounds."""
    skills: Nested[ThiefSkills] = Field(default_factory=ThiefSkills)
    spells: tuple[Nested[Spell], ...] = ()
    powers: tuple[Nested[Power], ...] = ()
    items: tuple[Instance[Item], ...] = ()
    caster_level: Annotated[int, Field(ge=1, le=50)] | None = None

    one_line_key: ClassVar[str] = "stats"
    source_key: ClassVar[str] = "listed_as"
    other_names: ClassVar[dict[str, str]] = {
        name: key for name, key in stat_block.SPELLINGS.items() if key not in _NOT_KEYS
    } | {
        "armor": "armour",
        "specialization": "specialisation",
        "specialised": "specialisation",
        "specialized": "specialisation",
        "weapon": "weapons",
        "power": "powers",
        "equipment": "items",
        "not_played": "unread",
    }

    @model_validator(mode="before")
    @classmethod
    def _read_figures(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        french = any(fold(key) in stat_block.FRENCH for key in data)
        keys = cls.spelt(with_labels(data))
        if isinstance(keys.get("abilities"), list) and "powers" not in keys:
            # Scores come as a table, so a list can only be of a monster's abilities.
            keys["powers"] = keys.pop("abilities")
        if "powers" in keys:
            keys["powers"] = _short_list(keys["powers"])
        if isinstance(keys.get("stats"), str):
            try:
                printed, in_french = stat_block.take_apart(keys["stats"])
            except ValueError as error:
                raise ValueError("stats: " + str(error)) from None  # not shown
            both = [str(each["special"]) for each in (printed, keys) if each.get("special")]
            keys, french = printed | keys | {"special": "; ".join(both)}, french or in_french
        classes = {fold(str(each)) for each in _slashed(keys.get("class", []))}
        if french or "armes" in map(fold, data) or not classes <= {*map(fold, CLASSES)}:
            keys = _with_spears(keys)
        notes: list[str] = []
        name, source = Setting.of(info).name, str(keys.get("creature") or keys.get("listed_as", ""))
        keys = _without_turning(keys)
        figures = stat_block.read_figures(keys, notes, french=french)
        if "race" in keys and _is_small(keys["race"]) and figures.get("size") is None:
            figures["size"] = "S"
        read = read_specials(figures, source if source and not kin_of(name) else name, notes)
        if creature := kin_under_name(source, "" if "race" in keys else name) or source:
            read["creature"] = creature
        if notes:
            own = str(keys.get("notes", ""))
            read["notes"] = joined([own] * bool(own) + [each for each in notes if each not in own], "; ")
        return read

    @field_validator("spells", mode="before")
    @classmethod
    def _find_spells(cls, names: Any, info: ValidationInfo) -> list[Any]:
        given = [
            Spell.model_validate(each) if isinstance(each, dict) else each for each in _short_list(names)
        ]
        # A spell that the sheet defines can be named again, to memorise it twice.
        own = tuple(each for each in given if isinstance(each, Spell))
        spells: list[Any] = []
        for each in given:
            if isinstance(each, Spell):
                spells.append(each)
                continue
            for name, times in memorised_in(str(each)):
                spells += [_spell(name, info, own)] * times
        return spells

    @field_validator("powers", mode="before")
    @classmethod
    def _copy_spells(cls, tables: Any, info: ValidationInfo) -> list[Any]:
        return [
            _spell_like(table, info) if isinstance(table, dict) else table for table in _short_list(tables)
        ]

    @field_validator("items", mode="before")
    @classmethod
    def _read_items(cls, given: Any, info: ValidationInfo) -> tuple[Item, ...]:
        # Only a sheet with items pays for loading their reader.
        from affray_adnd.items.reading import read_items

        own = tuple(info.data.get("spells", ()))
        return read_items(_short_list(given), lambda name: _spell(name, info, own))

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        if self.level and len(self.level) not in (1, len(self.classes)):
            raise ValueError(message("level: give one level, or one for each class"))
        if self.level and not self.classes:
            raise ValueError(message("level needs a class; a monster has hd instead"))
        if 0 in self.level and self.classes != ("fighter",):
            raise ValueError(message("level: only a fighter can be of level 0"))
        fighter = any(CLASSES[name].fights_as == "fighter" for name in self.classes)
        if self.abilities.exceptional and (self.abilities.strength != 18 or (self.classes and not fighter)):
            raise ValueError(
                message("abilities: only fighters, paladins and rangers have a percentile, after 18")
            )
        if self.specialisation and self.classes and not fighter:
            raise ValueError(message("specialisation: it takes a fighter, a paladin or a ranger"))
        if self.off_hand and (self.shield or self.hands == 2):
            raise ValueError(message("off_hand: that hand is taken, by the shield or by hands = 2"))
        if self.off_hand and (self.off_hand.hands == 2 or not self.off_hand.melee):
            raise ValueError(
                message(
                    "off_hand: a {weapon} is no one-handed melee weapon", weapon=label(self.off_hand.name)
                )
            )
        names = [weapon.name for weapon in self.weapons]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(
                message(
                    'weapons: "{name}" is listed twice; a second weapon in hand is the off_hand', name=twice
                )
            )
        names = [each.name for each in (*self.powers, *{spell.name: spell for spell in self.spells}.values())]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(
                message('powers: two are called "{name}"; give each a name of its own', name=twice)
            )
        picks = {
            each.name: {name for one in each.all_effects for name in one.picks()} for each in self.powers
        }
        rows = {each.name for each in self.powers if each.trigger == "picked" and not picks[each.name]}
        if lacking := sorted(set().union(*picks.values()) - rows):
            raise ValueError(
                message(
                    'powers: "{name}" must be one with trigger = "picked", that picks no other',
                    name=lacking[0],
                )
            )
        return self
