"""Grapples: dice put into Wrestle, and as many needed to break free."""

from affray import (
    ALOFT,
    ENGAGES,
    NOBODY,
    Combatant,
    Context,
    Track,
    come_down,
    disabled,
    foreign,
    has_room,
    inflict,
    lift,
    message,
)
from affray_d20pool.game import plugin
from affray_d20pool.hand import group_of, skill_number
from affray_d20pool.shifts import DODGING
from affray_d20pool.skills import Group, title
from affray_d20pool.uses import Outlook

grapple = plugin.rule(
    "grapple",
    "Wrestle dice bind both; the victim breaks free with as many dice of Dodge, Wrestle and Landing.",
)

WAYS_OUT = ("dodge", "wrestle", "landing")

GRAPPLED = plugin.condition("grappled")
"""On a victim: the dice of all the holds on them."""
GRAPPLING = plugin.condition("grappling")
"""On an aggressor: the dice of their hold."""
VICTIM: Track[Combatant] = plugin.track("victim", NOBODY)
OLD_HOLD = plugin.track("old_hold", 0)
"""The aggressor's hold dates from their last turn, and has not been kept up yet."""
FORMER_VICTIM: Track[Combatant] = plugin.track("former_victim", NOBODY)
"""Whom the aggressor held as this turn began."""
STRUGGLE = plugin.track("struggle", 0)
"""The dice that a victim has put into breaking free this turn."""

HOLDS = plugin.wording(
    "holds",
    "{actor} holds {target}: it takes {dice:die|dice} to break free.",
    vague="{actor} holds {target}.",
)
LETS_GO = plugin.wording("lets_go", "{aggressor} lets go of {victim}.")
STRUGGLES = plugin.wording(
    "struggles", "{actor} struggles: {dice} of {needed:die|dice}.", vague="{actor} struggles."
)
BREAKS_FREE = plugin.wording("breaks_free", "{actor} breaks free.")


def is_held(outlook: Outlook) -> bool:
    """Tell whether the actor is the victim of a grapple."""
    return outlook.has(GRAPPLED) and outlook.ctx.uses(grapple)


def in_grapple(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is in a grapple, on either side of it."""
    return (ctx.has(who, GRAPPLED) or ctx.has(who, GRAPPLING)) and ctx.uses(grapple)


def best_way_out(ctx: Context) -> str:
    """Return the actor's best skill for breaking free."""
    return max(WAYS_OUT, key=lambda skill: skill_number(ctx, ctx.actor, skill))


def needs_freedom(ctx: Context, skill: str, *, walking: bool) -> bool:
    """Tell whether a grapple forbids a use to the aggressor, whose hold it would end."""
    return walking or (skill != "wrestle" and group_of(ctx, skill) is not Group.OTHER)


def barred_by_grapple(outlook: Outlook, skill: str, *, walking: bool) -> str | None:
    """Say why a grapple keeps the actor from using a skill, or from walking."""
    ctx = outlook.ctx
    if is_held(outlook):
        if skill not in WAYS_OUT and needs_freedom(ctx, skill, walking=walking):
            return message(
                "walking is impossible in a grapple: break free first, "
                "with as many dice of Dodge, Wrestle or Landing as the hold has"
                if walking
                else "{skill} is impossible in a grapple: break free first, "
                "with as many dice of Dodge, Wrestle or Landing as the hold has",
                skill=title(skill),
            )
    elif outlook.has(GRAPPLING) and not outlook.has(OLD_HOLD) and needs_freedom(ctx, skill, walking=walking):
        return message(
            "walking is impossible while holding somebody"
            if walking
            else "{skill} is impossible while holding somebody",
            skill=title(skill),
        )
    return None


def cannot_seize(outlook: Outlook, victim: Combatant) -> str | None:
    """Say why the actor cannot put a Wrestle die on somebody."""
    if foreign(outlook.ctx.actor, victim):
        return message("a grapple has no meaning for a combatant of {system}", system=victim.system)
    if outlook.get(VICTIM) is not victim and not has_room(outlook.ctx, outlook.ctx.actor, victim):
        return message("there is no room to get at the target")
    if not outlook.has(GRAPPLING):
        if outlook.get(FORMER_VICTIM) is victim:
            return message(
                "a hold cannot be kept up in a turn that uses Movement, Athletics or Weapon Mastery"
            )
    elif not outlook.has(OLD_HOLD) and outlook.get(VICTIM) is not victim:
        return message("only one victim can be held at a time")
    return None


def seize(ctx: Context) -> None:
    """Add a successful Wrestle die to the actor's hold. The first of a turn replaces the old hold."""
    me, victim = ctx.actor, ctx.target
    if ctx.has(me, OLD_HOLD):
        release(ctx, me, quietly=ctx.get(me, VICTIM) is victim)
    if not inflict(ctx, victim, GRAPPLED):
        return
    if not ctx.has(victim, ALOFT):
        come_down(ctx, me)
    ctx.add(me, GRAPPLING, 1)
    ctx.set(me, VICTIM, victim)
    ctx.set(me, ENGAGES, victim)
    for who in (me, victim):
        ctx.set(who, DODGING, 0)
    ctx.say(HOLDS, dice=GRAPPLED.of(victim))


def struggle(ctx: Context) -> None:
    """Count a successful die towards breaking free."""
    me = ctx.actor
    ctx.add(me, STRUGGLE, 1)
    if ctx.exceeds((me, GRAPPLED), (me, STRUGGLE)):
        ctx.say(STRUGGLES, dice=STRUGGLE.of(me), needed=GRAPPLED.of(me))
    else:
        ctx.say(BREAKS_FREE)
        shake_off(ctx, me)


def release(ctx: Context, aggressor: Combatant, *, quietly: bool = False) -> None:
    """End somebody's hold."""
    victim = ctx.get(aggressor, VICTIM)
    if victim:
        ctx.add(victim, GRAPPLED, -ctx.get(aggressor, GRAPPLING))
        if not ctx.has(victim, GRAPPLED):
            ctx.set(victim, GRAPPLED, 0)
        if not quietly:
            ctx.say(LETS_GO, aggressor=aggressor, victim=victim)
    _forget_hold(ctx, aggressor)


def shake_off(ctx: Context, victim: Combatant) -> None:
    """End every hold on somebody."""
    lift(ctx, victim, GRAPPLED)
    ctx.set(victim, STRUGGLE, 0)
    ctx.everyone().and_fallen().where(VICTIM, victim).each(lose_hold())


def leave_grapples(ctx: Context, who: Combatant) -> None:
    """Take somebody who falls or rests out of every grapple."""
    if ctx.has(who, GRAPPLING):
        release(ctx, who)
    if ctx.has(who, GRAPPLED):
        shake_off(ctx, who)


def _forget_hold(ctx: Context, aggressor: Combatant) -> None:
    ctx.set(aggressor, VICTIM, NOBODY)
    ctx.set(aggressor, GRAPPLING, 0)
    ctx.set(aggressor, OLD_HOLD, 0)


@plugin.step()
def lose_hold(ctx: Context) -> None:
    """The actor's victim is gone."""
    _forget_hold(ctx, ctx.actor)


@plugin.step()
def release_if_gone(ctx: Context) -> None:
    """An aggressor who has fled, left the fight or been paralysed holds nobody."""
    if not ctx.standing(ctx.actor) or disabled(ctx, ctx.actor):
        release(ctx, ctx.actor)


def open_turn_in_grapple(ctx: Context) -> None:
    """As a turn begins, last turn's struggle counts for nothing and last turn's hold must be kept up."""
    me = ctx.actor
    if ctx.has(me, GRAPPLED):
        ctx.set(me, STRUGGLE, 0)
        ctx.everyone().and_fallen().where(VICTIM, me).each(release_if_gone())
    if ctx.has(me, GRAPPLING):
        ctx.set(me, OLD_HOLD, 1)
        ctx.set(me, FORMER_VICTIM, ctx.get(me, VICTIM))


def close_turn_in_grapple(ctx: Context) -> None:
    """As a turn ends, so does a hold that was not kept up."""
    if ctx.has(ctx.actor, OLD_HOLD):
        release(ctx, ctx.actor)
    ctx.set(ctx.actor, FORMER_VICTIM, NOBODY)
