"""A turn: the dice are rolled and shown, orders are waited for, and the steps are followed."""

from enum import StrEnum
from itertools import groupby

from affray import Combatant, Context, carry_out, hooks, message, order_for
from affray_d20pool.default_assignment import assign, out_of_melee_reach
from affray_d20pool.game import plugin
from affray_d20pool.grapple import close_turn_in_grapple, is_held, open_turn_in_grapple
from affray_d20pool.hand import SUCCESSES, five_dice, roll_hand, unspent
from affray_d20pool.legality import fallbacks, is_struggle, objection, skill_for
from affray_d20pool.moving import MOVES, tell_move
from affray_d20pool.shifts import CONCENTRATED, DODGING
from affray_d20pool.skills import title
from affray_d20pool.spending import resolve
from affray_d20pool.uses import Assignment, Outlook, Use, Verb, spoken


@plugin.value
class Stage(StrEnum):
    """How far somebody's turn has got."""

    IDLE = "idle"
    WAITING = "waiting"
    """The dice are on the table. Whatever is done with `now` leaves them there."""
    ORDERED = "ordered"
    """The order being carried out is the turn's own, and spends the dice."""


STAGE = plugin.track("stage", Stage.IDLE)
HAS_PLAYED = plugin.track("has_played", False)
BEGAN_STANDING = plugin.track("began_standing", True)
"""One who was felled at the same initiative still has the turn; one felled while it waits does not."""

STANDS_ALONE = (Verb.ATTACK, Verb.DODGE, Verb.WRESTLE)
"""Failing at these has no bearing on the rest of the turn."""

FALLS_BACK = plugin.wording("falls_back", "{actor} turns to the fallback.", vague="")
STOPS = plugin.wording("stops", "{actor}'s turn ends there.", vague="")
NO_DIE = plugin.wording("no_die", "{actor} cannot {verb} with these dice.", vague="")
KEPT_OFF = plugin.wording(
    "kept_off", "{actor} cannot get at {target}.", several="{actor} cannot get at {target}."
)
NO_USE = plugin.wording("no_use", "{actor} can do nothing with these dice.", vague="{actor} does nothing.")


@five_dice.on(hooks.turn)
def play_turn(ctx: Context) -> bool:
    """Roll, and then see what the dice are to do. Last turn's Dodge dice are lost."""
    me = ctx.actor
    ctx.set(me, DODGING, 0)
    ctx.set(me, CONCENTRATED, 0)
    ctx.set(me, HAS_PLAYED, True)
    ctx.set(me, BEGAN_STANDING, ctx.standing(me))
    ctx.set(me, STAGE, Stage.WAITING)
    open_turn_in_grapple(ctx)
    roll_hand(ctx)
    ctx.then(take_orders())
    ctx.then(end_turn())
    return True


def is_out_of_the_fight(ctx: Context) -> bool:
    """Tell whether the actor has been put out of the fight since the turn began."""
    return not ctx.standing(ctx.actor) and ctx.get(ctx.actor, BEGAN_STANDING)


def wait_again(ctx: Context) -> None:
    """Leave the unspent dice on the table, and ask for orders anew."""
    ctx.set(ctx.actor, STAGE, Stage.WAITING)
    ctx.then(take_orders())


@plugin.step()
def take_orders(ctx: Context) -> None:
    """The actor's order is carried out. If a person must give it, the fight waits here."""
    me, prompt = ctx.actor, ""
    if is_out_of_the_fight(ctx):
        return
    if ctx.played(me):
        faces = list(unspent(ctx).values())
        prompt = message(
            'Dice: {faces:, }. Type "{who} assign {face} strike FOE, …", or "{who} suggest".',
            faces=faces,
            who=me.name,
            face=faces[0],
        )
    order = order_for(ctx, prompt)
    ctx.set(me, STAGE, Stage.ORDERED)
    carry_out(ctx, order)


@plugin.step()
def end_turn(ctx: Context) -> None:
    """The actor's remaining dice are lost."""
    ctx.set(ctx.actor, STAGE, Stage.IDLE)
    close_turn_in_grapple(ctx)


def order_uses_turn_dice(ctx: Context) -> bool:
    """Tell whether the order being carried out is the turn's own. Only one order is told so."""
    if ctx.get(ctx.actor, STAGE) is not Stage.ORDERED:
        return False
    ctx.set(ctx.actor, STAGE, Stage.IDLE)
    return True


def follow_default(ctx: Context, wish: Use, foe: Combatant) -> None:
    """Spend the dice by the default assignment."""
    assignment = assign(ctx, wish, foe)
    attacks = any(step.verb in (Verb.ATTACK, Verb.CAST) for step in assignment)
    if wish.verb is Verb.ATTACK and foe and not attacks and out_of_melee_reach(ctx, foe):
        ctx.say(KEPT_OFF, target=foe)
    for (moving, target), found in groupby(assignment, lambda step: (step.verb in MOVES, step.target)):
        verbs = set()
        for step in found:
            resolve(ctx, step, tell=False)
            verbs.add(step.verb)
        if moving and ctx.narrated:
            ctx.then(tell_move(Verb.RUN if Verb.RUN in verbs else Verb.WALK), target=target)
    if not assignment:
        ctx.say(NO_USE)
    elif wish.verb not in (Verb.ATTACK, Verb.WALK) and all(step.verb is not wish.verb for step in assignment):
        ctx.say(NO_DIE, verb=spoken(wish.verb))


@plugin.step()
def follow(ctx: Context, assignment: Assignment) -> None:
    """The actor takes the first step of a player's assignment."""
    if assignment:
        ctx.set(ctx.actor, SUCCESSES, 0)
        resolve(ctx, assignment[0], ask=True)
        ctx.then(go_on(assignment[0], assignment[1:]))


@plugin.step()
def go_on(ctx: Context, step: Use, rest: Assignment) -> None:
    """After a failure comes the fallback or, if the rest of the turn hangs on it, a ruling."""
    me, held = ctx.actor, is_held(Outlook(ctx))
    if is_out_of_the_fight(ctx):
        return
    failed = held if step.verb is Verb.ESCAPE else not ctx.has(me, SUCCESSES, step.needs)
    if failed and step.fallback is not None:
        if step.fallback != rest:
            ctx.say(FALLS_BACK if step.fallback else STOPS)
        rest = step.fallback
    elif failed and rest and _hangs_on(ctx, step, rest) and ctx.uses(fallbacks) and ctx.foes():
        question = message(
            "{step!c} failed, and the orders give no fallback. What now?",
            step=title(step.what) or spoken(step.verb),
        )
        ruling = ctx.choose(me, question, (message("go on"), message("stop"), message("reassign")), "go on")
        if ruling == "stop":
            ctx.say(STOPS)
        elif ruling == "reassign":
            wait_again(ctx)
        rest = rest if ruling == "go on" else ()
    ctx.then(follow(rest))


def _hangs_on(ctx: Context, step: Use, rest: Assignment) -> bool:
    """Tell whether the failure of a step bears on the rest of the turn. One who is held may still drink or cast."""
    outlook = Outlook(ctx)
    if is_held(outlook) and is_struggle(outlook, skill_for(outlook, step)):
        return bool(objection(outlook, rest))
    return step.verb not in STANDS_ALONE
