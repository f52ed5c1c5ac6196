"""Inches and metres, loads and armour."""

from collections.abc import Generator
from math import inf
from typing import NamedTuple

from affray import Combatant, Context, hooks, message
from affray_addon_initiative.game import plugin
from affray_adnd import FOOT, AdndSheet, Armour, inches_a_round, seams


class Load(NamedTuple):
    """A row of the table of loads."""

    pounds: float
    """The most that it covers."""
    rate: int
    """In inches."""
    reaction: int | None
    """What stands in for a DEX reaction bonus, or None where the bonus holds."""
    run: float
    """How many times the move its fastest gait is."""
    reacts: str
    gait: str


# fmt: off
LOADS = (
    #    lb   rate  reaction  run
    Load(35,  12,   None,     2,     message("normal, with any bonus"), message("runs fast")),
    Load(70,  9,    0,        2,     message("no bonus"),               message("runs a short way")),
    Load(105, 6,    -1,       3 / 2, message("slowed"),                 message("trots a short way")),
    Load(inf, 3,    -2,       1,     message("much slowed"),            message("cannot trot")),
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


def row_for(inches: float) -> Load:
    """Return the row for a move that a load or armour has cut down. The last takes in both 3" and 4"."""
    return LOADS[(inches <= 9) + (inches <= 6) + (inches <= 4)]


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
def by_the_table(ctx: Context, who: Combatant, gait: str) -> float:
    return walk(ctx, who) * (1 if gait == "walk" else 2)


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
    return min(each for each in (sheet.move if rate is None else rate, load.rate) if each is not None)


def reaction(ctx: Context, who: Combatant) -> int:
    """Return somebody's DEX reaction adjustment, as their load leaves it."""
    sheet = who.sheet(AdndSheet)
    dulled = load_of(pounds_of(sheet)).reaction if ctx.uses(encumbrance) else None
    return sheet.reaction if dulled is None else min(sheet.reaction, 0) + dulled


@encumbrance.on(seams.burden)
def by_the_load(ctx: Context, who: Combatant) -> float:
    return load_of(pounds_of(who.sheet(AdndSheet))).rate / FULL_RATE


def load_row(ctx: Context, who: Combatant) -> Load:
    """Return the row for somebody's load, as weighed by this annex or by the rule that replaces it."""
    if "mounted" in who.sheet(AdndSheet).traits:
        return LOADS[0]
    return row_for(FULL_RATE * (seams.burden(ctx, who) or 1))


def encumbered(ctx: Context, who: Combatant) -> bool:
    """Tell whether a load halves somebody's move, or worse."""
    return load_row(ctx, who).rate <= ENCUMBERED_RATE
