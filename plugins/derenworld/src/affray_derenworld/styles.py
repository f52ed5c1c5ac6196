"""Who has which style, and how a new one is learnt."""

from affray import Combatant, Context, Recovery, message
from affray_adnd import AdndSheet, seams
from affray_derenworld.game import is_character, plugin
from affray_derenworld.part import Apprenticeship, Part
from affray_derenworld.tables import GP_A_MONTH, STYLES, training_months

MONTH = 30 * 24 * 60
"""In minutes."""

STUDIED = plugin.track("studied", 0, lasting=True)
"""Minutes spent on the style that is being learnt."""
MONTHS_NEEDED = plugin.track("months_needed", 0, lasting=True)
"""Known once the three checks have been rolled."""
GRADUATED = plugin.track("graduated", 0, lasting=True)

EXAMINED = plugin.wording("examined", "{target} is put to the test, and needs {more:more month|more months}.")
LEARNS = plugin.wording("learns", "{target} has learnt the {style} style, for at least {gp} gp.")

styles = plugin.rule(
    "styles",
    "Fighters and single-class thieves gain a style every four levels; a sheet with more is refused.",
)
training = plugin.rule(
    "training", "A style takes 3 months, 1 more for each point of INT under 14 and for each failed check."
)


def has_style(ctx: Context, who: Combatant, style: str) -> bool:
    """Tell whether somebody has a style: from the sheet, or by finishing their training."""
    part = who.sheet(Part)
    if style in part.styles:
        return True
    return part.learning is not None and part.learning.style == style and ctx.has(who, GRADUATED)


def lacks_style(ctx: Context, who: Combatant, style: str) -> bool:
    """Tell whether somebody takes the penalties for going without a style. A stat block never does."""
    return is_character(who) and not has_style(ctx, who, style)


@training.on(seams.time_passes)
def train(ctx: Context, recovery: Recovery) -> None:
    who, course = ctx.target, ctx.target.sheet(Part).learning
    if not course or ctx.has(who, GRADUATED) or not ctx.standing(who):
        return
    ctx.add(who, STUDIED, recovery.minutes)
    months = course.months or training_months(who.sheet(AdndSheet).abilities.intelligence)
    if not ctx.has(who, STUDIED, months * MONTH):
        return
    if not ctx.has(who, MONTHS_NEEDED):
        failures = _failed_checks(ctx, course)
        ctx.set(who, MONTHS_NEEDED, months + failures)
        if failures:
            ctx.say(EXAMINED, more=failures)
    months = ctx.get(who, MONTHS_NEEDED)
    if ctx.has(who, STUDIED, months * MONTH):
        ctx.set(who, GRADUATED, 1)
        ctx.say(LEARNS, style=STYLES[course.style], gp=months * GP_A_MONTH)


def _failed_checks(ctx: Context, course: Apprenticeship) -> int:
    who, scores = ctx.target, ctx.target.sheet(AdndSheet).abilities
    helped = [training.modifier(-course.bonus, message("schooling"))] if course.bonus else []
    checks = {
        message("INT check"): scores.intelligence,
        message("WIS check"): scores.wisdom,
        message("DEX check"): scores.dexterity,
    }
    return sum(
        not ctx.check("d20", name, score, helped, under=True, by=who) for name, score in checks.items()
    )
