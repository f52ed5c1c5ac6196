"""A round: spells are declared, the dice are rolled, and every other order is given a segment."""

from affray import (
    ACTED,
    FIGHT,
    ORDER,
    PASS,
    Context,
    Moment,
    Order,
    carry_out,
    declare,
    declared,
    first_allowed,
    hooks,
    message,
    order_for,
    profile_of,
    refused,
    take_turn,
    within,
)
from affray_addon_initiative.casting import CASTER, ahead_of_the_spell, casting, declare_spell
from affray_addon_initiative.closing import CHARGING, CLOSING, RECEIVES, arrival, closing
from affray_addon_initiative.game import APPROACHES, ASIDES, BLOWS, is_a_spell, plugin, renamed
from affray_addon_initiative.missiles import head_start
from affray_addon_initiative.segments import (
    HESITATION,
    SEGMENT,
    SEGMENTS,
    SIDES_SEGMENT,
    book,
    initiative,
    unbook,
)
from affray_addon_initiative.surprise import SURPRISE, in_surprise, play_surprise, within_a_segment
from affray_addon_initiative.weapon_speed import (
    FIRST,
    QUICKER,
    ROUTINES,
    spread_attacks,
    ticks_ahead,
    unopposed_segment,
    won,
)
from affray_adnd import CASTING, INITIATIVE, SYSTEM, UNABLE, AdndSheet, is_a_shot

GUARDS = ("parry", "set")
"""Orders that hold from the start of the round."""
QUICK, SLOW = 16, 5
"""The quickness at which somebody of another game acts first, or last, within the side's segment."""

WINS = plugin.wording("first", "Initiative goes to {side}.", aside="{segments}")
TIED = plugin.wording("tied", "Initiative is tied: {sides} act together.", aside="{segments}")
TOO_LATE = plugin.wording(
    "too_late", "{actor}'s spell was not declared before the dice, and must wait a round."
)
DITHERS = plugin.wording("dithers", "{actor} hesitates the round away.")


@initiative.on(hooks.initiative)
def order_the_round(ctx: Context) -> bool:
    if ctx.has(FIGHT, SURPRISE) and ctx.round == 1:
        play_surprise(ctx)
        return True
    if ctx.uses(casting):
        ctx.everyone().having(CASTER).each(declare_spell(), Moment.DECLARE, tick=-1)
    ctx.later(roll_for_sides(), Moment.DECLARE)
    ctx.later(give_orders(), Moment.DECLARE, tick=1)
    return True


@plugin.step()
def roll_for_sides(ctx: Context) -> None:
    """Each side rolls, and acts on the other's die. Among more sides, the dice are turned end for end."""
    sides = ctx.sides if len(ctx.sides) == 2 else [side for side in ctx.sides if ctx.allies(side)]
    dice = {side: ctx.roll("d6", message("initiative"), by=side) for side in sides}
    if not dice:
        return
    high, low = max(dice.values()), min(dice.values())
    for side, die in dice.items():
        ctx.set(side, INITIATIVE, die)
        ctx.set(side, SIDES_SEGMENT, high + low - die)
    first = [side for side, die in dice.items() if die == high]
    segments = message("segment {low} against {high}" if high > low else "segment {low}", low=low, high=high)
    ctx.say(WINS if len(first) == 1 else TIED, side=first[0], sides=first, segments=segments)


@plugin.step()
def give_orders(ctx: Context) -> None:
    """All who are not casting say what they do, and only then is each given a segment."""
    free = ctx.everyone().by_lot().where(ACTED, False)
    ours = free.of_system(SYSTEM)
    for condition in UNABLE:
        ours = ours.lacking(condition)
    ours.each(declare())
    free.each(find_segment())


@plugin.step()
def find_segment(ctx: Context, afresh: bool = False) -> None:
    """The actor's turn is put on the timeline. `afresh`, what their last order set going is forgotten."""
    me = ctx.actor
    if me.system != SYSTEM or not (order := declared(ctx, me)):
        quickness = 10 if me.system == SYSTEM else profile_of(ctx, me).quickness
        ctx.later(
            take_turn(), Moment.TURN, tick=_sides_tick(ctx) - (quickness >= QUICK) + (quickness <= SLOW)
        )
    else:
        if afresh:
            for track in (CHARGING, CLOSING, QUICKER, ROUTINES):
                ctx.set(me, track, 0)
        order = _as_it_stands(ctx, order)
        tick = _tick_of(ctx, order)
        if ctx.has(me, HESITATION):
            tick = max(tick, FIRST) + ctx.get(me, HESITATION) * SEGMENT
        if tick < SEGMENTS * SEGMENT + SEGMENT // 2:
            book(ctx, order, max(tick, ctx.tick) if afresh and ctx.moment is Moment.TURN else tick)
        else:
            ctx.say(DITHERS)
            ctx.set(me, HESITATION, 0)
            ctx.set(me, ACTED, True)


@plugin.step()
def back_on_the_timeline(ctx: Context) -> None:
    """The actor's turn is still to come, and is given its segment afresh: never one that has gone by."""
    ctx.set(ctx.actor, ACTED, False)
    unbook(ctx)
    ctx.cancel(take_turn, ctx.actor)
    ctx.then(declare())
    ctx.then(find_segment(True))


def _has_a_new_order(ctx: Context) -> bool:
    """Tell whether the actor's order has been changed since the turn was put on the timeline."""
    me = ctx.actor
    if not (order := ctx.get(me, ORDER)) or order.action in ASIDES or declared(ctx, me):
        return False
    if ctx.get(me, ACTED) or ctx.get(me, RECEIVES):
        return False
    return ctx.moment is Moment.TURN and ctx.has(me.side, SIDES_SEGMENT)


@initiative.on(hooks.reordered)
def time_it_afresh(ctx: Context) -> None:
    if _has_a_new_order(ctx):
        ctx.then(back_on_the_timeline())


def _sides_tick(ctx: Context) -> int:
    return ctx.get(ctx.actor.side, SIDES_SEGMENT) * SEGMENT


def _shoots(ctx: Context, order: Order) -> bool:
    armed = order.action == "attack" and ctx.actor.sheet(AdndSheet).missiles
    return order.action == "shoot" or bool(armed and is_a_shot(ctx, order))


def _as_it_stands(ctx: Context, order: Order) -> Order:
    """An attack on a foe who is out of reach is an order to close."""
    if order.action != "attack" or not ctx.uses(closing) or within(ctx, ctx.actor, order.target):
        return order
    return order if _shoots(ctx, order) else renamed(order, "close")


def _against(ctx: Context, order: Order) -> int:
    """Attacks reach a caster on the winning die, and anybody else on their side's segment."""
    foe = order.target
    if foe and foe.side is not ctx.actor.side and ctx.uses(casting) and ctx.get(foe, CASTING):
        return max(ctx.get(ctx.actor.side, INITIATIVE), ctx.get(foe.side, INITIATIVE)) * SEGMENT
    return _sides_tick(ctx)


def _tick_of(ctx: Context, order: Order) -> int:
    if order.action in GUARDS:
        return -SEGMENTS * SEGMENT
    if order.action in APPROACHES and (segment := arrival(ctx, order)):
        return segment * SEGMENT
    if _shoots(ctx, order):
        return _against(ctx, order) - head_start(ctx) * SEGMENT
    if order.action not in BLOWS:
        return _against(ctx, order)
    several = spread_attacks(ctx, order)
    usual = FIRST + ctx.get(ctx.actor.side, SIDES_SEGMENT) if several else _sides_tick(ctx)
    if segment := unopposed_segment(ctx, order):
        return ahead_of_the_spell(ctx, order.target, usual) if won(ctx, order.target) else segment * SEGMENT
    if ctx.get(order.target, CASTING):
        return _against(ctx, order)
    return usual if several else usual - ticks_ahead(ctx, order)


@initiative.on(hooks.turn, last=True)
def carry_out_in_time(ctx: Context) -> bool:
    if _has_a_new_order(ctx):
        ctx.then(back_on_the_timeline())
        return True
    me, order = ctx.actor, order_for(ctx)
    if is_a_spell(me, order) and ctx.moment is Moment.TURN and ctx.uses(casting) and not in_surprise(ctx):
        order = _without_the_spell(ctx, order)
    if (comer := ctx.get(me, RECEIVES)) and refused(ctx, order._replace(target=comer)) is None:
        order = order._replace(target=comer)
    order = _as_it_stands(ctx, order)
    carry_out(ctx, within_a_segment(ctx, order) if in_surprise(ctx) else order)
    return True


def _without_the_spell(ctx: Context, order: Order) -> Order:
    """A person's late spell stands for the next round. The tactic makes do with a weapon."""
    me = ctx.actor
    ctx.set(me, CASTER, 1)
    if ctx.get(me, ORDER):
        ctx.say(TOO_LATE)
    elif order.target and order.target.side is not me.side and within(ctx, me, order.target):
        return first_allowed(ctx, Order("attack", order.target)) or PASS
    return PASS
