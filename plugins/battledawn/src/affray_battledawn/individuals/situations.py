"""Blindside, surprise, darkness and being harried."""

from affray import ENGAGES, Combatant, Context, Modifier, Moment, Occasion, engaging, inflict, message, within
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import TESTS
from affray_battledawn.options import Options
from affray_battledawn.sheet import Character
from affray_battledawn.units.files import SURROUNDED_BY
from affray_battledawn.units.heroes import unit_of
from affray_battledawn.units.unit import MEMBERS, is_unit

blindside = plugin.rule("blindside", "+2 steps to attack from the blind side, or against the surprised.")
darkness = plugin.rule("darkness", "-3 steps in the dark, except on knockdown tests.")
harried = plugin.rule("harried", "-2 steps on all tests for one whom four or more attack in melee.")

SURPRISED = plugin.condition("surprised", fleeting=True)
IN_DARKNESS = plugin.condition("in darkness")

HARRYING = 4


@blindside.at(Moment.OPENING, each=True)
def be_surprised(ctx: Context) -> None:
    """Surprise lasts for the first round."""
    if ctx.actor.sheet(Character).surprised:
        inflict(ctx, ctx.actor, SURPRISED, 1)


@blindside.modifies("to hit")
def unseen(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The two do not add up."""
    if "blindside" in occasion.tags:
        return blindside.modifier(2, message("blindside"))
    return blindside.modifier(2, message("surprise")) if ctx.has(occasion.other, SURPRISED) else None


@darkness.at(Moment.OPENING, each=True)
def grope(ctx: Context) -> None:
    """The encounter says whether it is dark."""
    if ctx.options(Options).darkness and not ctx.actor.sheet(Character).sees_in_dark:
        ctx.set(ctx.actor, IN_DARKNESS, 1)


@darkness.modifies(*(test for test in TESTS if test != "knockdown"))
def in_the_dark(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Keeping one's feet needs no light."""
    return darkness.modifier(-3, message("darkness")) if ctx.has(who, IN_DARKNESS) else None


@harried.modifies(*TESTS)
def beset(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The four may be individuals, or a unit's members."""
    unit = ctx.get(who, SURROUNDED_BY)
    enough = ctx.standing(unit) and ctx.has(unit, MEMBERS, HARRYING)
    by_a_unit = enough and ctx.get(unit, ENGAGES) is who and within(ctx, who, unit)
    return harried.modifier(-2, message("harried")) if by_a_unit or _beset_by_individuals(ctx, who) else None


def _beset_by_individuals(ctx: Context, who: Combatant) -> bool:
    if is_unit(ctx, who) or not ctx.foes(who).at_least(HARRYING) or unit_of(ctx, who):
        return False
    return engaging(ctx, who).at_least(HARRYING)
