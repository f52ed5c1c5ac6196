"""Spells as data. In a formula L is the caster's level: `Ld6`, `4+L`, `2L`."""

import re
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from affray import Model, fold, look_up
from affray_adnd.notation import SAVE_NAMES
from affray_adnd.tables import CLASSES

_TERM = r"(?:(?:L|[1-9]\d?)?d[1-9]\d{0,2}|\d{0,2}L|\d{1,4})"


def _formula(text: str) -> str:
    text = text.replace(" ", "").replace("l", "L").replace("D", "d")
    if text and not re.fullmatch(rf"{_TERM}(?:[+-]{_TERM}){{0,5}}", text):
        raise ValueError(f'"{text}" is not a sum of dice, numbers and levels, such as Ld6, 1d8+L or 4+2L')
    return text


Formula = Annotated[str, BeforeValidator(str), AfterValidator(_formula)]
Words = Annotated[str, Field(max_length=200)]


def at_level(formula: str, level: int) -> str | int:
    """Work out a formula for a caster: a number, or dice that are still to be rolled."""
    dice = re.sub(r"(\d*)L", lambda found: str(int(found[1] or 1) * level), formula)
    return dice if "d" in dice else sum(map(int, re.findall(r"[+-]?\d+", dice)))


class Spell(Model):
    """One spell, as one class casts it."""

    name: Annotated[str, Field(min_length=1, max_length=60), AfterValidator(str.lower)]
    caster: Annotated[str, AfterValidator(lambda name: look_up(name, CLASSES, "class").name)] = "magic-user"
    level: Annotated[int, Field(ge=0, le=9)] = 1
    segments: Annotated[int, Field(ge=1, le=1000)] = 1
    """The casting time. Ten segments make a round."""
    range: Formula = "6"
    """In inches. 0 is touch."""
    targets: Literal["self", "ally", "foe", "area", "allies", "everyone"] = "foe"
    count: Formula = "1"
    """How many allies or foes it reaches."""
    radius: Annotated[float, Field(ge=0, le=1000)] = 10
    """In feet: of its area, or of the circle in which it finds further targets."""
    persons: bool = False
    """It works only on people: nothing large, undead, mindless or animal."""
    unengaged: bool = False
    """It works only on those who are not in a melee."""
    touch: bool = False
    """It needs a roll to hit."""
    save: Literal["none", "negates", "halves"] = "none"
    against: Annotated[str, AfterValidator(lambda name: look_up(name, SAVE_NAMES, "save"))] = "spell"
    mental: bool = False
    damage: Formula = ""
    healing: Formula = ""
    condition: Words = ""
    on_foes: Words = ""
    """The condition that foes get instead, of a spell that reaches everyone."""
    rounds: Formula = ""
    effect: Words = ""
    """One that the rules know by name. Any other is announced for the game master to apply."""

    @property
    def hostile(self) -> bool:
        """Whether it is aimed at foes."""
        return self.targets in ("foe", "area")


class Spellbook(Model):
    """Options that add spells to the list. A module's options may derive from it to bring their own."""

    spells: Annotated[tuple[Spell, ...], Field(max_length=500)] = ()


C, D, M = "cleric", "druid", "magic-user"
_HOLD = {"save": "negates", "condition": "held", "mental": True}
_HALF = {"save": "halves"}

# fmt: off
_SPELLS: tuple[tuple[str, str, int, int, str, str, dict[str, Any]], ...] = (
    # name                   class, level, segments, range, targets
    ("bless",                C, 1, 10,  "6",    "allies",   {"radius": 25, "unengaged": True,
                                                             "condition": "blessed", "rounds": "6"}),
    ("command",              C, 1, 1,   "1",    "foe",      {"condition": "commanded", "rounds": "1",
                                                             "mental": True}),
    ("cure light wounds",    C, 1, 5,   "0",    "ally",     {"healing": "1d8"}),
    ("cure light wounds",    D, 2, 4,   "0",    "ally",     {"healing": "1d8"}),
    ("protection from evil", C, 1, 4,   "0",    "ally",     {"condition": "warded", "rounds": "3L"}),
    ("chant",                C, 2, 10,  "0",    "everyone", {"radius": 30, "effect": "chant"}),
    ("hold person",          C, 2, 5,   "6",    "foe",      {"count": "3", "persons": True, "rounds": "4+L",
                                                             **_HOLD}),
    ("silence",              C, 2, 5,   "12",   "area",     {"radius": 15, "condition": "silenced",
                                                             "rounds": "2L"}),
    ("spiritual weapon",     C, 2, 5,   "3",    "foe",      {"effect": "spiritual weapon", "rounds": "L"}),
    ("dispel magic",         C, 3, 6,   "6",    "area",     {"radius": 17, "effect": "dispel"}),
    ("prayer",               C, 3, 6,   "0",    "everyone", {"radius": 60, "condition": "aided by prayer",
                                                             "on_foes": "hindered by prayer", "rounds": "L"}),
    ("cure serious wounds",  C, 4, 7,   "0",    "ally",     {"healing": "2d8+1"}),
    ("cure critical wounds", C, 5, 8,   "0",    "ally",     {"healing": "3d8+3"}),
    ("flame strike",         C, 5, 8,   "6",    "area",     {"radius": 5, "damage": "6d8", **_HALF}),
    ("raise dead",           C, 5, 10,  "3",    "ally",     {"effect": "raise"}),
    ("heal",                 C, 6, 10,  "0",    "ally",     {"effect": "heal"}),

    ("burning hands",        M, 1, 1,   "0",    "foe",      {"count": "2", "damage": "L"}),
    ("charm person",         M, 1, 1,   "12",   "foe",      {"persons": True, "save": "negates",
                                                             "mental": True, "effect": "charm"}),
    ("magic missile",        M, 1, 1,   "6+L",  "foe",      {"effect": "missiles"}),
    ("protection from evil", M, 1, 1,   "0",    "ally",     {"condition": "warded", "rounds": "2L"}),
    ("shield",               M, 1, 1,   "0",    "self",     {"condition": "shielded", "rounds": "5L"}),
    ("shocking grasp",       M, 1, 1,   "0",    "foe",      {"touch": True, "damage": "1d8+L"}),
    ("sleep",                M, 1, 1,   "3+L",  "foe",      {"radius": 15, "condition": "asleep",
                                                             "rounds": "5L", "effect": "sleep"}),
    ("invisibility",         M, 2, 2,   "0",    "ally",     {"condition": "invisible"}),
    ("stinking cloud",       M, 2, 2,   "3",    "area",     {"radius": 11, "save": "negates", "against": "death",
                                                             "condition": "nauseated", "rounds": "1d4+1"}),
    ("web",                  M, 2, 2,   "L",    "area",     {"radius": 11, "condition": "webbed",
                                                             "rounds": "20L", **_HALF}),
    ("dispel magic",         M, 3, 3,   "12",   "area",     {"radius": 17, "effect": "dispel"}),
    ("fireball",             M, 3, 3,   "10+L", "area",     {"radius": 20, "damage": "Ld6", **_HALF}),
    ("haste",                M, 3, 3,   "6",    "ally",     {"count": "L", "radius": 20, "condition": "hasted",
                                                             "rounds": "3+L"}),
    ("hold person",          M, 3, 3,   "12",   "foe",      {"count": "4", "persons": True, "rounds": "2L",
                                                             **_HOLD}),
    ("lightning bolt",       M, 3, 3,   "4+L",  "area",     {"radius": 11, "damage": "Ld6", **_HALF}),
    ("slow",                 M, 3, 3,   "9+L",  "foe",      {"count": "L", "radius": 20, "condition": "slowed",
                                                             "rounds": "3+L"}),
    ("cloudkill",            M, 5, 5,   "1",    "area",     {"radius": 16, "effect": "cloudkill", "rounds": "L"}),
    ("cone of cold",         M, 5, 5,   "4",    "area",     {"radius": 12, "damage": "Ld4+L", **_HALF}),
    ("hold monster",         M, 5, 5,   "L",    "foe",      {"count": "4", "rounds": "L", **_HOLD}),
    ("disintegrate",         M, 6, 6,   "L",    "foe",      {"save": "negates", "effect": "slay"}),
)
# fmt: on

_COLUMNS = ("name", "caster", "level", "segments", "range", "targets")
_OTHER_NAMES = {
    "cure light": "cure light wounds",
    "cure serious": "cure serious wounds",
    "cure critical": "cure critical wounds",
    "spiritual hammer": "spiritual weapon",
}


@cache
def standard_spells() -> tuple[Spell, ...]:
    """Return the spells that come with the game."""
    return tuple(Spell(**dict(zip(_COLUMNS, each[:-1], strict=True)), **each[-1]) for each in _SPELLS)


def spell_called(name: str, classes: tuple[str, ...], added: tuple[Spell, ...] = ()) -> Spell:
    """Find a spell as one of some classes casts it. Those `added` stand in for any of the same name."""
    known = (*added, *(each for each in standard_spells() if all(each.name != new.name for new in added)))
    name = look_up(name, _OTHER_NAMES | {each.name: each.name for each in known}, "spell")
    versions = [each for each in known if fold(each.name) == fold(name)]
    return next((each for each in versions if each.caster in classes), versions[0])
