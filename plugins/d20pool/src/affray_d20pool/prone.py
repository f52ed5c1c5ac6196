"""Lying on the ground."""

from collections.abc import Generator

from affray import Blow, Combatant, Context, hooks, inflict, lift, message
from affray_d20pool.game import plugin
from affray_d20pool.hand import group_of
from affray_d20pool.sheet import Weapon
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

KNOCKED_DOWN = plugin.wording("knocked_down", "{target} is knocked to the ground.")
STANDS = plugin.wording("stands", "{actor} stands up.")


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


def knock_down(ctx: Context) -> None:
    """Put the target on the ground."""
    if ctx.uses(prone) and not ctx.has(ctx.target, PRONE) and inflict(ctx, ctx.target, PRONE):
        ctx.set(ctx.target, DODGING, 0)
        ctx.say(KNOCKED_DOWN)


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
