"""The sorts of creature that a spell or an ability may be kept to, or may spare."""

from collections.abc import Callable
from typing import get_args

from affray import ALOFT, FATE, Combatant, Context, Fate, fold, traced_apart
from affray_adnd.game import SUMMONED, SYSTEM
from affray_adnd.gear import FIST
from affray_adnd.labels import declare_labels
from affray_adnd.peoples import FIENDS
from affray_adnd.power import Effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.sheet_keys import Race, Trait
from affray_adnd.tables import CLASSES

NO_METAL = ("none", "leather", "padded", "studded leather", "elfin chain")
MAILED_AC = 5
"""A person whose stat block names no armour is taken to be in metal from this armour class."""

# fmt: off
SORTS_BY_NAME = {
    "construct":   ("golem", "elemental", "elementaire", "automaton", "automate", "animated",
                    "homunculus", "caryatid", "necrophidius"),
    "celestial":   ("celestial", "angel", "archon", "deva", "planetar", "djinni"),
    "snake":       ("snake", "serpent", "viper", "cobra", "python", "naga", "couatl", "amphisbaena"),
    "insect":      ("ant", "bee", "beetle", "fly", "wasp", "hornet", "locust", "fourmi", "scarabee", "guepe"),
    "plant":       ("treant", "shambling", "shrieker", "fungus", "fungi", "mould", "mold", "vine", "plant", "plante"),
    "fiend":       (*sorted(FIENDS), "diable", "demoniac"),
    "extraplanar": ("elemental", "elementaire", "djinni", "efreeti", "efreet", "genie", "salamander", "xorn",
                    "stalker", "nightmare"),
    "giant-kin":   ("ogre", "ettin", "titan", "cyclops"),
    "bird":        ("bird", "roc", "eagle", "hawk", "owl", "raven", "vulture", "harpy", "griffon", "hippogriff",
                    "cockatrice"),
    "reptile":     ("dragon", "hydra", "lizard", "snake", "serpent", "wyvern", "crocodile", "basilisk", "troglodyte",
                    "tyrannosaurus", "dinosaur"),
    "shapechanger": ("werewolf", "wererat", "werebear", "wereboar", "weretiger", "jackalwere", "lycanthrope", "vampire",
                     "doppelganger", "loupgarou"),
    "orc":         ("orc", "orque"),
    "goblin":      ("goblin", "gobelin"),
}
# fmt: on
"""The sorts that are told by a word of the creature's name."""


def is_good(sheet: AdndSheet) -> bool:
    """Tell whether a sheet's alignment is good, or its class needs it to be."""
    alignment = fold(sheet.alignment)
    if not alignment:
        return bool(sheet.level_as("paladin", "ranger"))
    return alignment in ("lg", "ng", "cg", "lb", "nb", "cb") or alignment.endswith(("good", "bon"))


def _deals(sheet: AdndSheet, kind: str) -> bool:
    return any(kind in each.kinds for each in sheet.powers) or any(
        kind in each.kinds for each in sheet.routine
    )


def _in_metal(sheet: AdndSheet) -> bool:
    if sheet.armour:
        return sheet.armour.name not in NO_METAL and not sheet.armour.plus
    return sheet.person and sheet.ac is not None and sheet.ac <= MAILED_AC


_BY_SHEET: dict[str, Callable[[AdndSheet], bool]] = {
    "person": lambda sheet: sheet.person,
    "good": is_good,
    "evil": lambda sheet: sheet.maybe_evil and not sheet.level_as("paladin", "ranger"),
    "known evil": lambda sheet: bool(sheet.alignment) and sheet.maybe_evil,
    "spellcaster": lambda sheet: (
        bool(sheet.spells) or any(each.magical for each in sheet.triggers.get("action", ()))
    ),
    "in plain metal": _in_metal,
    "small": lambda sheet: sheet.size_step < 0,
    "large": lambda sheet: sheet.size_step > 0,
    "regenerating": lambda sheet: any(each.effect == "regenerate" for each in sheet.always(Effect)),
    "weapon-proof": lambda sheet: any(each.effect == "needs weapon" for each in sheet.always(Effect)),
    "fire-using": lambda sheet: _deals(sheet, "fire"),
    "cold-using": lambda sheet: _deals(sheet, "cold"),
    "unarmed": lambda sheet: all(each.speed is None or each.name == FIST.name for each in sheet.routine),
    "witless": lambda sheet: sheet.mindless or sheet.wits <= 4,
}
_BY_PLACE: dict[str, Callable[[Context, Combatant], bool]] = {
    "user": lambda ctx, who: who is ctx.actor,
    "foe": lambda ctx, who: who.side is not ctx.actor.side,
    "dead": lambda ctx, who: ctx.get(who, FATE) is Fate.DEAD,
    "summoned": lambda ctx, who: ctx.has(who, SUMMONED),
    "aloft": lambda ctx, who: ctx.has(who, ALOFT),
    "outdoors": lambda ctx, who: ctx.outdoors,
}
_ON_SHEET = frozenset([*get_args(Trait), *get_args(Race), *CLASSES])

declare_labels(["giant", "dragon"], SORTS_BY_NAME, _BY_SHEET, _BY_PLACE)


def is_of(ctx: Context, who: Combatant, sorts: frozenset[str]) -> bool:
    """Tell whether somebody is of one of some sorts. One that is not known is looked for in their name."""
    return any(_is(ctx, who, sort) for sort in sorted(sorts))


def _is(ctx: Context, who: Combatant, sort: str) -> bool:
    if sort in _BY_PLACE:
        return _BY_PLACE[sort](ctx, who)
    if sort in _BY_SHEET or sort in _ON_SHEET:
        if who.system != SYSTEM:
            return sort == "person"
        sheet = who.sheet(AdndSheet)
        if sort in _BY_SHEET:
            return _BY_SHEET[sort](sheet)
        return sort == sheet.race or sort in sheet.traits or bool(sheet.level_as(sort))
    if sort == "giant":
        return who.system == SYSTEM and who.sheet(AdndSheet).creature == "giant"
    return _is_named_as(ctx, who, sort)


@traced_apart
def _is_named_as(ctx: Context, who: Combatant, sort: str) -> bool:
    names = [who.name]
    if who.system == SYSTEM:
        names += [who.sheet(AdndSheet).listed_as, who.sheet(AdndSheet).creature.replace("-", " ")]
    words = f" {' '.join(fold(word).removesuffix('s') for name in names for word in name.split())} "
    return any(f" {each.removesuffix('s')} " in words for each in SORTS_BY_NAME.get(sort, (sort,)))


def fits(ctx: Context, who: Combatant, only: frozenset[str], spares: frozenset[str]) -> bool:
    """Tell whether somebody is of one of the sorts `only`, if there are any, and of none that are spared."""
    return (not only or is_of(ctx, who, only)) and not (spares and is_of(ctx, who, spares))
