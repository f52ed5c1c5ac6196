"""The spells that come with the game."""

import re
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from affray import Model, fold, look_up, message, suggest
from affray_adnd.labels import declare_labels
from affray_adnd.power import Power
from affray_adnd.spell_names import OTHER_NAMES
from affray_adnd.tables import CLASSES


class Spell(Power):
    """One spell, as one class casts it."""

    caster: Annotated[str, AfterValidator(lambda name: look_up(name, CLASSES, message("class")).name)] = (
        "magic-user"
    )
    level: Annotated[int, Field(ge=0, le=9)] = 1
    segments: Annotated[int, Field(ge=1, le=1000)] = 1
    """The casting time. Ten segments make a round."""
    magical: bool = True


class Spellbook(Model):
    """Options that add spells to the list. A module's options may derive from it to bring their own."""

    spells: Annotated[tuple[Spell, ...], Field(max_length=500)] = ()


def _does(effect: str, **keys: Any) -> dict[str, Any]:
    return {"effects": [{"effect": effect, **keys}]}


def _ward(name: str, kind: str, saves: int, rounds: str) -> dict[str, Any]:
    lasts = {"name": name, "rounds": rounds}
    modifier = {"effect": "modifier", "saves": saves, "against": [kind], **lasts}
    return {"effects": [{"effect": "resistance", "half": [kind], **lasts}, modifier]}


C, D, M = "cleric", "druid", "magic-user"
_HOLD = {"save": "negates", "condition": "held", "mental": True}
_CHARM = {"save": "negates", "mental": True, "effect": "charm"}
_HALF = {"save": "halves"}
_DARK = _does("modifier", name="in darkness", to_hit=-4, rounds="30+5L")
_NOT_SPELLS = ["death", "poison", "paralysis", "petrification", "wand", "breath"]

# fmt: off
_SPELLS: tuple[tuple[str, str, int, int, str, str, dict[str, Any]], ...] = (
    # name                    class, level, segments, range, targets
    ("bless",                 C, 1, 10,  "6",    "allies",   {"radius": 25, "unengaged": True,
                                                              "condition": "blessed", "rounds": "6"}),
    ("cause light wounds",    C, 1, 5,   "0",    "foe",      {"touch": True, "damage": "1d8", "kinds": "wounding"}),
    ("command",               C, 1, 1,   "1",    "foe",      {"condition": "commanded", "rounds": "1",
                                                              "mental": True, "save": "negates",
                                                              "save_from_level": 6, "save_from_int": 13}),
    ("cure light wounds",     C, 1, 5,   "0",    "ally",     {"healing": "1d8"}),
    ("darkness",              C, 1, 4,   "6",    "area",     {"radius": 20, **_DARK}),
    ("protection from evil",  C, 1, 4,   "0",    "ally",     {"condition": "warded", "rounds": "3L"}),
    ("resist cold",           C, 1, 10,  "0",    "ally",     _ward("resisting cold", "cold", 3, "10L")),
    ("chant",                 C, 2, 10,  "0",    "everyone", {"radius": 30, "effect": "chant"}),
    ("hold person",           C, 2, 5,   "6",    "foe",      {"count": "3", "persons": True, "rounds": "4+L",
                                                              **_HOLD}),
    ("resist fire",           C, 2, 10,  "0",    "ally",     _ward("resisting fire", "fire", 3, "10L")),
    ("silence",               C, 2, 5,   "12",   "area",     {"radius": 15, "condition": "silenced",
                                                              "rounds": "2L"}),
    ("slow poison",           C, 2, 1,   "0",    "ally",     _does("cure", conditions="poisoned", rounds="60L")),
    ("spiritual weapon",      C, 2, 5,   "3",    "foe",      {"effect": "spiritual weapon", "rounds": "L"}),
    ("cure blindness",        C, 3, 10,  "0",    "ally",     _does("cure", conditions="blinded")),
    ("cure disease",          C, 3, 100, "0",    "ally",     _does("cure", conditions="diseased")),
    ("dispel magic",          C, 3, 6,   "6",    "area",     {"radius": 17, "effect": "dispel"}),
    ("prayer",                C, 3, 6,   "0",    "everyone", {"radius": 60, "condition": "aided by prayer",
                                                              "on_foes": "hindered by prayer", "rounds": "L"}),
    ("cause serious wounds",  C, 4, 7,   "0",    "foe",      {"touch": True, "damage": "2d8+1",
                                                              "kinds": "wounding"}),
    ("cure serious wounds",   C, 4, 7,   "0",    "ally",     {"healing": "2d8+1"}),
    ("neutralise poison",     C, 4, 7,   "0",    "ally",     _does("cure", conditions="poisoned")),
    ("cause critical wounds", C, 5, 8,   "0",    "foe",      {"touch": True, "damage": "3d8+3",
                                                              "kinds": "wounding"}),
    ("cure critical wounds",  C, 5, 8,   "0",    "ally",     {"healing": "3d8+3"}),
    ("flame strike",          C, 5, 8,   "6",    "area",     {"radius": 5, "damage": "6d8", "kinds": "fire",
                                                              **_HALF}),
    ("raise dead",            C, 5, 10,  "3",    "ally",     {"effect": "raise"}),
    ("heal",                  C, 6, 10,  "0",    "ally",     {"effect": "heal"}),
    ("restoration",           C, 7, 30,  "0",    "ally",     _does("cure", levels=1)),

    ("entangle",              D, 1, 3,   "8",    "area",     {"radius": 20, "save": "negates", "kinds": "plants",
                                                              "condition": "entangled", "rounds": "10"}),
    ("faerie fire",           D, 1, 3,   "8",    "foe",      {"count": "L", **_does("modifier", name="outlined",
                                                                                    ac=-2, rounds="4L")}),
    ("barkskin",              D, 2, 3,   "0",    "ally",     _does("modifier", name="bark-skinned", ac=1, saves=1,
                                                                   against=_NOT_SPELLS, rounds="4+L")),
    ("cure light wounds",     D, 2, 4,   "0",    "ally",     {"healing": "1d8"}),
    ("produce flame",         D, 2, 4,   "4",    "foe",      {"touch": True, "damage": "1d3", "kinds": "fire"}),
    ("cure disease",          D, 3, 10,  "0",    "ally",     _does("cure", conditions="diseased")),
    ("neutralise poison",     D, 3, 5,   "0",    "ally",     _does("cure", conditions="poisoned")),
    ("protection from fire",  D, 3, 5,   "0",    "ally",     _ward("protected from fire", "fire", 4, "10L")),

    ("burning hands",         M, 1, 1,   "0",    "foe",      {"count": "2", "damage": "L", "kinds": "fire"}),
    ("charm person",          M, 1, 1,   "12",   "foe",      {"persons": True, **_CHARM}),
    ("magic missile",         M, 1, 1,   "6+L",  "foe",      {"effect": "missiles"}),
    ("protection from evil",  M, 1, 1,   "0",    "ally",     {"condition": "warded", "rounds": "2L"}),
    ("shield",                M, 1, 1,   "0",    "self",     {"condition": "shielded", "rounds": "5L"}),
    ("shocking grasp",        M, 1, 1,   "0",    "foe",      {"touch": True, "damage": "1d8+L",
                                                              "kinds": "lightning"}),
    ("sleep",                 M, 1, 1,   "3+L",  "foe",      {"radius": 15, "condition": "asleep",
                                                              "rounds": "5L", "effect": "sleep"}),
    ("invisibility",          M, 2, 2,   "0",    "ally",     {"condition": "invisible"}),
    ("stinking cloud",        M, 2, 2,   "3",    "area",     {"radius": 11, "save": "negates", "against": "poison",
                                                              "condition": "nauseated", "rounds": "1d4+1",
                                                              "kinds": "gas"}),
    ("web",                   M, 2, 2,   "L/2",  "area",     {"radius": 11, "effect": "web", "rounds": "20L",
                                                              "save": "negates", "save_bonus": -2}),
    ("dispel magic",          M, 3, 3,   "12",   "area",     {"radius": 17, "effect": "dispel"}),
    ("fireball",              M, 3, 3,   "10+L", "area",     {"radius": 20, "damage": "Ld6", "kinds": "fire",
                                                              **_HALF}),
    ("haste",                 M, 3, 3,   "6",    "ally",     {"count": "L", "radius": 20, "condition": "hasted",
                                                              "rounds": "3+L"}),
    ("hold person",           M, 3, 3,   "12",   "foe",      {"count": "4", "persons": True, "rounds": "2L",
                                                              **_HOLD}),
    ("lightning bolt",        M, 3, 3,   "4+L",  "area",     {"radius": 11, "damage": "Ld6", "kinds": "lightning",
                                                              **_HALF}),
    ("monster summoning i",   M, 3, 3,   "3",    "self",     _does("summon", name="orc", count="2d4", delay="1d4")),
    ("slow",                  M, 3, 3,   "9+L",  "foe",      {"count": "L", "radius": 20, "condition": "slowed",
                                                              "rounds": "3+L"}),
    ("charm monster",         M, 4, 4,   "6",    "foe",      _CHARM),
    ("fear",                  M, 4, 4,   "6",    "cone",     {"radius": 15, "save": "negates", "mental": True,
                                                              "effect": "rout"}),
    ("cloudkill",             M, 5, 5,   "1",    "area",     {"radius": 16, "effect": "cloudkill", "rounds": "L",
                                                              "kinds": ["gas", "poison"]}),
    ("cone of cold",          M, 5, 5,   "L/2",  "cone",     {"radius": 12, "damage": "Ld4+L", "kinds": "cold",
                                                              **_HALF}),
    ("hold monster",          M, 5, 5,   "L",    "foe",      {"count": "4", "rounds": "L", **_HOLD}),
    ("disintegrate",          M, 6, 6,   "L",    "foe",      {"save": "negates", "effect": "slay"}),
    ("flesh to stone",        M, 6, 6,   "L",    "foe",      {"save": "negates", "against": "petrification",
                                                              "effect": "petrify"}),
    ("stone to flesh",        M, 6, 6,   "L",    "ally",     _does("cure", conditions="petrified")),
)
# fmt: on

declare_labels(row[0] for row in _SPELLS)
declare_labels(each.get("name", "") for row in _SPELLS for each in row[-1].get("effects", ()))

_COLUMNS = ("name", "caster", "level", "segments", "range", "targets")
_NAMES = {fold(row[0]): row[0] for row in _SPELLS} | {
    fold(other): name for name, others in OTHER_NAMES.items() for other in others
}
ANY_RANGE = "1000"


@cache
def _spell(place: int) -> Spell:
    *columns, keys = _SPELLS[place]
    return Spell.model_validate(dict(zip(_COLUMNS, columns, strict=True)) | keys)


def standard_spells() -> tuple[Spell, ...]:
    """Return the spells that come with the game."""
    return tuple(map(_spell, range(len(_SPELLS))))


def spell_called(written: str, classes: tuple[str, ...], added: tuple[Spell, ...] = ()) -> Spell:
    """Find a spell as one of some classes casts it. Those `added` stand in for any of the same name.

    One that is not known is made a spell that is only announced.
    """
    name = _NAMES.get(fold(written)) or _NAMES.get(fold(re.sub(r"\([^)]*\)$", "", written)), "")
    versions = [each for each in added if fold(each.name) in (fold(written), fold(name))]
    versions = versions or [_spell(place) for place, row in enumerate(_SPELLS) if row[0] == name]
    if versions:
        return next((each for each in versions if each.caster in classes), versions[0])
    if not fold(written):
        raise ValueError(message("a spell needs a name"))
    text = " ".join(written.lower().split())[:60]
    return Spell(name=text, level=0, range=ANY_RANGE, targets="ally", effects=_unknown(text, added))


def _unknown(name: str, added: tuple[Spell, ...]) -> Any:
    """A slip of the pen is pointed out, but a spell that only resembles another is not."""
    known = [each for each in (*_NAMES.values(), *(each.name for each in added)) if _a_slip(name, each)]
    hint = suggest(name, known)
    if hint.endswith("?"):
        meant = next(each for each in known if f'"{each}"' in hint)
        name = message('{spell} (Did you mean "{meant}"?)', spell=name, meant=meant)
    return [{"effect": "announce", "text": name}]


def _a_slip(name: str, known: str) -> bool:
    return abs(len(name) - len(known)) <= 2 and len(set(fold(name)) ^ set(fold(known))) <= 1
