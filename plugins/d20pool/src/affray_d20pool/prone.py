"""Lying on the ground."""

from collections.abc import Generator

from affray import BODIES, Blow, Combatant, Context, Track, hooks, inflict, lift, message
from affray_d20pool.game import plugin
from affray_d20pool.hand import group_of
from affray_d20pool.sheet import ON_THE_GROUND, Weapon
from affray_d20pool.shifts import DODGING
from affray_d20pool.skills import Group, title
from affray_d20pool.uses import Outlook

prone = plugin.rule(
    "prone",
    "Standing takes any die; until then no Movement, Athletics or Weapon Mastery, but for a crossbow.",
)

PRONE = plugin.condition("prone")
KNOCKS_DOWN = "knocks down"
"""The tag of a blow that does."""

KNOCKED_DOWN = plugin.wording(
    "knocked_down", "{target} is knocked to the ground.", several="{target} are knocked to the ground."
)
RANKS_HOLD = plugin.wording("ranks_hold", "The ranks of {target} stay on their feet.")
STANDS = plugin.wording("stands", "{actor} stands up.", several="{actor} stand up.")


def is_prone(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is hampered by lying down."""
    return ctx.has(who, PRONE) and ctx.uses(prone)


def barred_by_lying(outlook: Outlook, skill: str, weapon: Weapon | None, *, walking: bool) -> str | None:
    """Say why the actor must stand before using a skill, or before walking."""
    if not (outlook.has(PRONE) and outlook.ctx.uses(prone)):
        return None
    if walking:
        return message("nobody walks while prone: spend a die to stand first")
    if group_of(outlook.ctx, skill) is Group.OTHER:
        return None
    if skill == "straight_shot" and weapon and weapon.is_crossbow:
        return None
    return message(
        "{skill} cannot be used while prone without a crossbow: spend a die to stand first"
        if skill == "straight_shot"
        else "{skill} cannot be used while prone: spend a die to stand first",
        skill=title(skill),
    )


def lying_down(ctx: Context, who: Combatant) -> Track[int] | None:
    """Return the condition of being on the ground in somebody's own game, if it has one."""
    conditions = (ctx.condition(who, name) for name in ON_THE_GROUND)
    return next((each for each in conditions if each.plugin == who.system), None)


def knock_down(ctx: Context) -> None:
    """Put the target on the ground."""
    who, condition = ctx.target, lying_down(ctx, ctx.target)
    if not (condition and ctx.uses(prone)) or ctx.has(who, condition):
        return
    if ctx.has(who, BODIES, 2):
        ctx.say(RANKS_HOLD)
    elif inflict(ctx, who, condition):
        ctx.set(who, DODGING, 0)
        ctx.say(KNOCKED_DOWN)


@plugin.step()
def knock_down_foreigner(ctx: Context) -> None:
    """The target, whom a spell has hit, is knocked down if still in the fight."""
    if ctx.standing(ctx.target):
        knock_down(ctx)


@prone.on(hooks.damage, wrapper=True)
def fall_with_the_blow(ctx: Context, blow: Blow) -> Generator[None, bool | None, bool | None]:
    """A spell that deals damage knocks down only if some of it gets through."""
    if KNOCKS_DOWN in blow.tags and blow.amount:
        knock_down(ctx)
    return (yield)


def stand_up(ctx: Context) -> None:
    """Get the actor up."""
    lift(ctx, ctx.actor, PRONE)
    ctx.say(STANDS)
