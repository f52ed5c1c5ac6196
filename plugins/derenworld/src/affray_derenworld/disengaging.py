"""Leaving a melee: flight and retreat."""

from affray import (
    ENGAGES,
    REACH,
    REAR,
    Call,
    Combatant,
    Context,
    Order,
    engaged,
    engaging,
    message,
    withdraw,
    within,
)
from affray_adnd import SURPRISED, SYSTEM, UNABLE, first_condition, get_away, inches_a_round, move, seams
from affray_derenworld.attacks import opportunity
from affray_derenworld.game import plugin

RUNS = plugin.wording("runs", "{actor} turns and runs.", several="{actor} turn and run.")
BREAKS_AWAY = plugin.wording("breaks_away", "{actor} breaks away from the melee.")
STEPS_IN = plugin.wording("steps_in", "{target} steps in for {actor}.")
RETREATS = plugin.wording(
    "retreats", "{actor} falls back behind the line.", several="{actor} fall back behind the line."
)

flee = plugin.rule(
    "flee",
    "Each foe in contact has one free attack on whoever flees, unless it is surprised and slower.",
    topic="fleeing",
)
retreat = plugin.rule(
    "retreat", "A retreat works only if the foe is otherwise busy, or a friend steps in.", topic="retreating"
)


@flee.action("flee", aim="nobody", aliases=["run"], once=True)
def take_flight(ctx: Context, order: Order) -> None:
    """Leave the fight at any cost. Each foe in contact has a free attack."""
    ctx.say(RUNS)
    ctx.foes().of_system(SYSTEM).within(REACH, ctx.actor).each(parting_blow(), target=ctx.actor)
    ctx.then(get_away())


@plugin.step()
def parting_blow(ctx: Context) -> None:
    """The actor strikes at the fleeing target, if in contact with them and not taken up with another."""
    me, runner, opponent = ctx.actor, ctx.target, ctx.get(ctx.actor, ENGAGES)
    if opponent is not runner and ctx.get(runner, ENGAGES) is not me:
        in_front = not (ctx.get(me, REAR) or ctx.get(runner, REAR))
        if not in_front or engaged(ctx, me):
            return
    if not (ctx.has(me, SURPRISED) and inches_a_round(ctx, runner) > inches_a_round(ctx, me)):
        ctx.then(opportunity(frozenset(["fleeing"])))


@flee.on(seams.leaves_melee)
def walk_off(ctx: Context, onward: Call) -> bool | None:
    me = ctx.actor
    if not (foes := engaging(ctx, me).of_system(SYSTEM)):
        return None
    ctx.say(BREAKS_AWAY)
    foes.each(parting_blow(), target=me)
    ctx.then(onward)
    return True


@retreat.action("retreat", aim="ally", aliases=["withdraw", "fall back"], once=True, any_game=True)
def fall_back(ctx: Context, order: Order) -> None:
    """Fall back behind the line, with no free attack. Name a friend who steps in, unless the foe is busy."""
    me, friend = ctx.actor, ctx.target
    if friend and friend is not me:
        ctx.set(friend, REAR, False)
        engaging(ctx, me).each(turn_to(), target=friend)
        ctx.say(STEPS_IN)
    ctx.then(step_back())


@plugin.step()
def turn_to(ctx: Context) -> None:
    """The actor and the target, who has stepped in, face each other."""
    ctx.set(ctx.actor, ENGAGES, ctx.target)
    ctx.set(ctx.target, ENGAGES, ctx.actor)


@plugin.step()
def step_back(ctx: Context) -> None:
    """The actor goes to the rear rank, half a move back."""
    withdraw(ctx, ctx.actor, move(ctx) / 2)
    ctx.set(ctx.actor, REAR, True)
    ctx.say(RETREATS)


def _busy(ctx: Context, foe: Combatant) -> bool:
    return bool(engaging(ctx, foe).without(ctx.actor) or first_condition(ctx, foe, UNABLE))


@fall_back.refuses
def the_foe_follows(ctx: Context, order: Order) -> str | None:
    me, friend = ctx.actor, order.target
    if friend and friend is not me:
        able = friend.side is me.side and ctx.standing(friend) and not first_condition(ctx, friend, UNABLE)
        return (
            None
            if able and within(ctx, me, friend)
            else message("it takes an able friend within reach to step in")
        )
    if all(_busy(ctx, foe) for foe in engaging(ctx, me)):
        return None
    return message("a retreat needs a foe who is otherwise busy, or the name of a friend who steps in")
