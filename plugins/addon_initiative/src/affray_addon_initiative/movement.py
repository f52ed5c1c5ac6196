"""Inches and metres, loads and armour."""

from collections.abc import Generator
from math import inf, prod
from typing import NamedTuple

from affray import Combatant, Context, hooks, message
from affray_addon_initiative.game import plugin
from affray_adnd import FOOT, AdndSheet, Armour, haste_factor, inches_a_round, seams


class Load(NamedTuple):
    """A row of the table of loads."""

    pounds: float
    """The most that it covers."""
    rate: int
    """In inches."""
    reaction: int | None
    """What stands in for a DEX reaction bonus, or None where the bonus holds."""
    reacts: str
    gait: str


# fmt: off
LOADS = (
    Load(35,  12, None, message("normal, with any bonus"), message("runs fast")),
    Load(70,  9,  0,    message("no bonus"),               message("runs a short way")),
    Load(105, 6,  -1,   message("slowed"),                 message("trots a short way")),
    Load(inf, 3,  -2,   message("much slowed"),            message("cannot trot")),
)
# fmt: on
FULL_RATE, ENCUMBERED_RATE, ONE_CLASS = 12, 6, 3
OUTDOOR_INCH, INDOOR_INCH = 10, 3
"""In metres."""

scale = plugin.rule(
    "scale",
    'An inch of range is 10 m outdoors and 3 m indoors; a move of 12" is 40 m a round.',
    topic="scale",
)
encumbrance = plugin.rule(
    "encumbrance",
    'Loads over 35, 70 and 105 lb slow the move to 9", 6" and 3", and dull reactions.',
    topic="encumbrance",
)
armour = plugin.rule(
    "armour", 'Armour allows 12", 9" or 6", and magic armour one class better.', topic="armour and move"
)


def load_of(pounds: float) -> Load:
    """Return the row for a load."""
    return next(load for load in LOADS if pounds <= load.pounds)


def armour_rate(worn: Armour) -> int:
    """Return the inches that a suit of armour allows."""
    return min((worn.move or FULL_RATE) + ONE_CLASS * (worn.plus > 0), FULL_RATE)


def metres_a_round(inches: float) -> float:
    """Return a move by the table, whose last row takes in both 3" and 4"."""
    return 10 if 3 <= inches <= 4 else inches * 10 / 3


def walk(ctx: Context, who: Combatant) -> float:
    """Return the metres that somebody walks in a whole round."""
    inches = inches_a_round(ctx, who)
    return metres_a_round(inches) if ctx.uses(scale) else inches * 10 * FOOT


@scale.on(seams.range_inch)
def inch_of_range(ctx: Context) -> float:
    return OUTDOOR_INCH if ctx.outdoors else INDOOR_INCH


@scale.on(hooks.movement)
def by_the_table(ctx: Context, who: Combatant, gait: str) -> float | None:
    return {"walk": 1, "run": 2}[gait] * walk(ctx, who) if gait in ("walk", "run") else None


@armour.on(seams.move_rate)
def by_armour(ctx: Context, who: Combatant) -> float | None:
    sheet = who.sheet(AdndSheet)
    return armour_rate(sheet.armour) if sheet.armour and sheet.move is None else None


def pounds_of(sheet: AdndSheet) -> float:
    """Return a sheet's load. Unless it is given, a printed move or magic armour has allowed for it already."""
    allowed_for = sheet.move is not None or (sheet.armour and sheet.armour.plus > 0)
    return 0 if sheet.load is None and allowed_for else sheet.carried


@encumbrance.on(seams.move_rate, wrapper=True)
def the_slower_holds(ctx: Context, who: Combatant) -> Generator[None, float | None, float | None]:
    rate, sheet = (yield), who.sheet(AdndSheet)
    if (load := load_of(pounds_of(sheet))) is LOADS[0]:
        return rate
    return min(each for each in (rate, sheet.move, load.rate) if each is not None)


def reaction(ctx: Context, who: Combatant) -> int:
    """Return somebody's DEX reaction adjustment, as their load leaves it."""
    sheet = who.sheet(AdndSheet)
    dulled = load_of(pounds_of(sheet)).reaction if ctx.uses(encumbrance) else None
    return sheet.reaction if dulled is None else min(sheet.reaction, 0) + dulled


def encumbered(ctx: Context, who: Combatant) -> bool:
    """Tell whether a load halves somebody's move, by this annex or by the rule that replaces it."""
    if ctx.uses(encumbrance):
        return load_of(pounds_of(who.sheet(AdndSheet))).rate <= ENCUMBERED_RATE
    return prod(seams.move_factor(ctx, who)) / haste_factor(ctx, who) <= ENCUMBERED_RATE / FULL_RATE
