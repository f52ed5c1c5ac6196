"""Step dice: each test is rolled on the dice of its step, and every die explodes."""

import re
from collections.abc import Sequence
from functools import cache

from affray import Check, Combatant, Context, Modifier, total
from affray_battledawn.tables import ATTRIBUTE, STEP_DICE, Row

LOWEST_DIFFICULTY = 2
STEPS_IN_A_D20 = 11


@cache
def dice_of(step: int) -> str:
    """Return a step's dice. Past the table it goes on as it ends: eleven steps more add a d20."""
    twenties = max(-((max(STEP_DICE) - step) // STEPS_IN_A_D20), 0)
    dice = STEP_DICE[max(step - twenties * STEPS_IN_A_D20, 1)]
    if twenties:
        number, _, others = dice.partition("d20")
        dice = f"{int(number or 1) + twenties}d20{others}"
    return re.sub(r"d[0-9]+", r"\g<0>!", dice)


def row_for(score: int) -> Row:
    """Read a score on the attribute table, whose end rows take in what lies beyond."""
    return ATTRIBUTE[min(max(score, 1), max(ATTRIBUTE))]


def roll_step(ctx: Context, who: Combatant, purpose: str, steps: Sequence[Modifier]) -> int:
    """Roll the step that some modifiers add up to. A total is at least 1."""
    return max(ctx.roll(dice_of(total(steps)), purpose, source=steps, by=who), 1)


def check_step(
    ctx: Context, who: Combatant, purpose: str, steps: Sequence[Modifier], difficulty: Sequence[Modifier]
) -> Check:
    """Roll a step against a difficulty."""
    needs = max(total(difficulty), LOWEST_DIFFICULTY)
    return ctx.check(dice_of(total(steps)), purpose, needs, source=steps, basis=difficulty, by=who)
