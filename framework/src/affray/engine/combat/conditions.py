"""Conditions that come and go."""

from affray import hookspecs
from affray.engine.contexts.base import Context
from affray.engine.model.agenda import Moment
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ACTED, FATE, Fate, Track
from affray.engine.plugins.host import HOST
from affray.messages import constant

WEARS_OFF = HOST.wording(
    "wears_off", "{actor} is no longer {condition}.", several="{actor} are no longer {condition}."
)

LAST = 1000
"""The tick of `Moment.END` at which conditions wear off: after the rules that they bear on."""


def inflict(ctx: Context, who: Combatant, condition: Track[int], rounds: int | None = None) -> bool:
    """Give somebody a condition, for so many rounds or until it is lifted, and tell whether it took hold.

    It covers exactly that many of the bearer's turns, whether they act first or last, and ends with a round.
    Given twice, the longer holds.
    """
    if hookspecs.resists(ctx, who, condition, rounds):
        return False
    impose(ctx, who, condition, None if rounds is None else last_round(ctx, who, rounds))
    return True


def impose(ctx: Context, who: Combatant, condition: Track[int], ends: int | None) -> None:
    """Give a condition that no rule can resist, to end with the round so many on from this one."""
    ctx.add(who, condition, 1)
    if ends is not None:
        ctx.later(wear_off(condition), Moment.END, tick=LAST, rounds=ends, actor=who, target=NOBODY)


def fell(ctx: Context, who: Combatant, fate: Fate) -> bool:
    """Put somebody out of the fight otherwise than by a blow, and tell whether it took hold."""
    if hookspecs.resists(ctx, who, fate, None):
        return False
    ctx.set(who, FATE, fate)
    return True


def disabled(ctx: Context, who: Combatant) -> Track[int] | None:
    """Return a condition, such as paralysis, for which the host takes somebody's turns away."""
    for condition in ctx.rulebook.disabling[who.system]:
        if ctx.has(who, condition):
            return condition
    return None


def last_round(ctx: Context, who: Combatant, rounds: int) -> int:
    """Return how many rounds from now somebody will have had `rounds` more turns. 0 is this round."""
    under_way = ctx.moment <= Moment.TURN and (ctx.moment > Moment.OPENING or ctx.round > 0)
    turn_to_come = under_way and not ctx.get(who, ACTED)
    return max(rounds - turn_to_come, 0)


def lift(ctx: Context, who: Combatant, condition: Track[int]) -> None:
    """End a condition at once."""
    ctx.set(who, condition, 0)
    ctx.cancel(wear_off(condition), who)


@HOST.step(always=True)
def wear_off(ctx: Context, condition: Track[int]) -> None:
    """One dose of the actor's condition runs out."""
    if ctx.has(ctx.actor, condition):
        ctx.add(ctx.actor, condition, -1)
        if not ctx.has(ctx.actor, condition) and ctx.standing(ctx.actor):
            # A game may have words for a condition that it does not declare.
            domain = ctx.rulebook.plugins[ctx.actor.system].domain
            ctx.say(WEARS_OFF, condition=constant(domain, condition.name))
