"""Delayed actions: holding one's action, to answer a foe's."""

from affray import (
    ACTED,
    FIGHT,
    NOBODY,
    ORDER,
    PASS,
    Attack,
    Combatant,
    Context,
    Moment,
    Order,
    Track,
    carry_out,
    declared,
    disabled,
    hooks,
    message,
    refused,
    within,
)
from affray_battledawn.game import plugin
from affray_battledawn.units.heroes import close_ranks
from affray_battledawn.units.unit import BATTLE, FORMED, is_unit

holding = plugin.rule(
    "holding",
    "An action may be held, to answer a foe's later in the round. In Earthdawn that costs +2 difficulty.",
    any_system=True,
    ordering=True,
)
delay = plugin.rule(
    "delay",
    "In a battle holding costs nothing, and a unit that did nothing last round may answer before its turn.",
    any_system=True,
    ordering=True,
)

READY = plugin.condition("ready", each_round=True)
WATCHING: Track[Combatant] = plugin.track("watching", NOBODY, each_round=True)
ANSWERED = plugin.track("answered", False, each_round=True)
ATTACKED: Track[Combatant] = plugin.track("attacked", NOBODY, each_round=True)
IDLE = plugin.track("idle", False)
"""Did strictly nothing last round."""
PASSED = plugin.track("passed", False, each_round=True)
SOMEBODY_READY = plugin.track("somebody_ready", False, each_round=True)

STANDS_READY = plugin.wording("stands_ready", "{actor}: action held, ready to answer {foe}.")
READY_FOR_ANY = STANDS_READY._replace(
    template=message("{actor}: action held, ready to answer the first foe to come.")
)
ANSWERS = plugin.wording("answers", "{actor}: the held action answers {target}.")
ANSWER, KEEP_WAITING = message("answer"), message("keep waiting")


@holding.action("stand ready", aim="anyone", aliases=["delay", "hold"], any_game=True)
def stand_ready(ctx: Context, order: Order) -> None:
    """Hold the action, to answer the foe who is named or else the first to attack or come into contact."""
    _make_ready(ctx, order.target)


@stand_ready.refuses
def no_foe_to_watch(ctx: Context, order: Order) -> str | None:
    """Only a foe's action is answered."""
    if order.target and (order.target.side is ctx.actor.side or not ctx.standing(order.target)):
        return message("name a standing foe, or nobody")
    return None


def _make_ready(ctx: Context, foe: Combatant) -> None:
    if not ctx.has(ctx.actor, READY):
        ctx.say(STANDS_READY if foe else READY_FOR_ANY, foe=foe)
    ctx.set(ctx.actor, READY, 1)
    ctx.set(ctx.actor, WATCHING, foe)
    ctx.set(FIGHT, SOMEBODY_READY, True)


def pays_for_holding(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is using a held action at Earthdawn's price, which Battledawn waives."""
    return ctx.get(who, ANSWERED) and not (ctx.uses(delay) and ctx.get(FIGHT, BATTLE))


@holding.on(hooks.turn, first=True)
def be_watched(ctx: Context) -> bool | None:
    """One who has answered early has no other turn. Anybody else's turn may be answered once it is over."""
    if not ctx.get(FIGHT, SOMEBODY_READY):
        return None
    if ctx.get(ctx.actor, ANSWERED):
        return True
    ctx.later(invite_answers(), Moment.DECLARE, tick=1)
    return None


@plugin.step()
def invite_answers(ctx: Context) -> None:
    """The actor has acted."""
    ctx.foes().having(READY).each(answer(), target=ctx.actor)


@plugin.step()
def answer(ctx: Context) -> None:
    """The actor, who is ready, acts against the target if that is what it was waiting for."""
    me, foe = ctx.actor, ctx.target
    if not (ctx.standing(me) and ctx.standing(foe) and _awaited(ctx, me, foe)) or disabled(ctx, me):
        return
    order = hooks.tactic(ctx) or PASS
    if order.target and not refused(ctx, order._replace(target=foe)):
        order = order._replace(target=foe)
    if order == PASS or refused(ctx, order):
        return
    if ctx.choose(me, message("Use the held action now?"), [ANSWER, KEEP_WAITING], ANSWER) == ANSWER:
        ctx.set(me, READY, 0)
        ctx.set(me, ANSWERED, True)
        ctx.say(ANSWERS)
        carry_out(ctx, order)
        ctx.then(close_ranks())


def _awaited(ctx: Context, me: Combatant, foe: Combatant) -> bool:
    if watched := ctx.get(me, WATCHING):
        return watched is foe
    return within(ctx, me, foe) or ctx.get(foe, ATTACKED) is me


@holding.on(hooks.attack, first=True)
def note_the_attack(ctx: Context, attack: Attack) -> None:
    """An attack can be answered, and spoils a round of doing nothing."""
    ctx.set(ctx.actor, ATTACKED, ctx.target)


@delay.at(Moment.PRIORITY)
def ready_the_idle(ctx: Context) -> None:
    """Units that did nothing last round need not wait for their initiative."""
    ctx.everyone().where(IDLE, True).each(ready_early())


@plugin.step()
def ready_early(ctx: Context) -> None:
    """The actor is ready at once, if it has declared a delay."""
    order = declared(ctx, ctx.actor)
    if order and order.action == stand_ready.name:
        _make_ready(ctx, order.target)


@delay.on(hooks.reordered)
def think_again(ctx: Context) -> None:
    """A unit that was ready before its turn cannot both answer and carry out another order."""
    me = ctx.actor
    if ctx.has(me, READY) and not ctx.get(me, ACTED):
        order = ctx.get(me, ORDER)
        if order and order.action == stand_ready.name:
            ctx.set(me, WATCHING, order.target)
        else:
            ctx.set(me, READY, 0)


@delay.on(hooks.turn, first=True)
def note_a_pass(ctx: Context) -> None:
    """It is noted now, since an order that is given later in the round wipes the declaration."""
    me = ctx.actor
    if not is_unit(ctx, me) or ctx.get(me, ANSWERED):
        return
    if (declared(ctx, me) or ctx.get(me, ORDER)) == PASS:
        ctx.set(me, PASSED, True)


@delay.at(Moment.END)
def note_the_idle(ctx: Context) -> None:
    """Every unit is asked what it did."""
    ctx.everyone().having(FORMED).each(note_idleness())


@plugin.step()
def note_idleness(ctx: Context) -> None:
    """Only passing, or waiting in vain, is doing nothing: resting and reforming are not."""
    me = ctx.actor
    waited = ctx.has(me, READY) or ctx.get(me, PASSED) or declared(ctx, me) == PASS
    ctx.set(me, IDLE, waited and not ctx.get(me, ATTACKED))
