"""The plugin, and what several of its rules ask about a combatant."""

from affray import ACTED, ORDER, Combatant, Context, Moment, Order, Plugin, message
from affray_adnd import INITIATIVE, SURPRISED, SYSTEM, UNSEEN, AdndSheet, current_sheet, first_condition
from affray_derenworld.part import Options, Part

plugin = Plugin(
    "derenworld",
    "O.C.'s house rules for AD&D: weapon styles, mastery, thieves, manoeuvres and death's door.",
    requires=["adnd"],
    part=Part,
    options=Options,
    commands="affray_derenworld.commands:app",
)

HINDRANCE = "hindrance"
"""The tag of a penalty for the setting, an injury or lying down, which a master ignores."""

# The ticks of the round's end: late blows come before morale, and a martial artist's called shot is the last.
LATE, VERY_LAST = -20, -10

TURN_SPENT = plugin.track("turn_spent", 0, each_round=True)
"""Has acted ahead of the turn, and so gives it up."""


def turn_is_spent(ctx: Context) -> bool | None:
    """Take the turn from an actor who has used it already."""
    return True if ctx.has(ctx.actor, TURN_SPENT) else None


def is_adnd(who: Combatant) -> bool:
    """Tell whether somebody has an AD&D sheet, and so a Derenworld part."""
    return who.system == SYSTEM


def is_character(who: Combatant) -> bool:
    """Tell somebody built from class and gear, whom the styles bind, from a stat block."""
    return bool(who.sheet(AdndSheet).levels)


def level_of(ctx: Context, who: Combatant) -> int:
    """Return a character's highest level, or a monster's whole hit dice."""
    dice = current_sheet(ctx, who).hit_dice
    return int(dice.dice) if dice else 0


def standing_order(ctx: Context, who: Combatant, *actions: str) -> Order | None:
    """Return the order that a person has given somebody, if it is one of some actions."""
    order = ctx.get(who, ORDER)
    return order if order and order.action in actions else None


def has_initiative(ctx: Context, who: Combatant, over: Combatant) -> bool:
    """Tell whether somebody's side won or tied. Where sides do not roll, being first to act is enough."""
    if ctx.has(who.side, INITIATIVE):
        return not ctx.exceeds((over.side, INITIATIVE), (who.side, INITIATIVE))
    return ctx.moment is Moment.BETWEEN or not ctx.get(over, ACTED)


def has_surprise(ctx: Context, who: Combatant, on: Combatant) -> bool:
    """Tell whether a foe is surprised, or cannot see who is coming."""
    return bool(first_condition(ctx, on, (SURPRISED,)) or first_condition(ctx, who, UNSEEN))


def roll_for_surprise(ctx: Context) -> bool:
    """Roll the target's d6: 1 or 2 is surprise, unless its sheet says otherwise."""
    foe = ctx.target
    given = foe.sheet(AdndSheet).surprised_on if is_adnd(foe) else None
    return ctx.check("d6", message("surprise"), 2 if given is None else given, under=True, by=foe).passed
