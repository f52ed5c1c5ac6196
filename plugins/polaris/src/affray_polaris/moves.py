"""The actions that only move, which are all that is left to the mortally wounded."""

from math import inf

from affray import FATE, ORDER, Context, Fate, Moment, Order, carry_out, message, refused
from affray_polaris.movement import PACE_WORDS, advance, cannot_move, give_ground, paces
from affray_polaris.overexertion import exert
from affray_polaris.preparations import WORDS, prepare
from affray_polaris.state import PACE, ours
from affray_polaris.system import plugin

OPTIONS = {option: WORDS[option] for option in ("posture", "grab", "shout", "delay")}
OPTIONS |= {"pace": PACE_WORDS, "metres": int}
WHILE_DOWN = ("move", "withdraw", "suffer")


def _pace(ctx: Context, order: Order) -> str:
    return str(order.get("pace", "medium")) if ctx.standing(ctx.actor) else "slow"


def _pay_for_a_sprint(ctx: Context) -> None:
    if ctx.get(ctx.actor, PACE) == "maximum":
        exert(ctx)


@paces.action("move", aim="anyone", aliases=["advance"], options=OPTIONS, any_game=True, while_down=True)
def move(ctx: Context, order: Order) -> None:
    """Move towards somebody, at medium pace unless another is named. `metres` stops the move short."""
    prepare(ctx, order)
    advance(ctx, _pace(ctx, order), order.get("metres", inf))
    _pay_for_a_sprint(ctx)


@paces.action("withdraw", aim="nobody", options=OPTIONS, while_down=True)
def move_away(ctx: Context, order: Order) -> None:
    """Move away from the enemy, at medium pace unless another is named. `metres` stops the move short."""
    prepare(ctx, order)
    give_ground(ctx, _pace(ctx, order), order.get("metres", inf))
    _pay_for_a_sprint(ctx)


@move.refuses
def nowhere_to_go(ctx: Context, order: Order) -> str | None:
    return None if order.target and order.target is not ctx.actor else message("say towards whom")


move.refuses(cannot_move)
move_away.refuses(cannot_move)


@paces.at(Moment.AFTER_ENEMY)
def let_the_fallen_crawl(ctx: Context) -> None:
    """Those who are down have no turn, so they obey their orders after everybody else."""
    ours(ctx.everyone().and_fallen()).where(FATE, Fate.DOWN).unless(ORDER, None).each(obey_while_down())


@plugin.step(always=True)
def obey_while_down(ctx: Context) -> None:
    order = ctx.get(ctx.actor, ORDER)
    if order and order.action in WHILE_DOWN and not refused(ctx, order):
        carry_out(ctx, order)


move.shorthand("run", {"pace": "fast"})
move.shorthand("sprint", {"pace": "maximum"})
move_away.shorthand("flee", {"pace": "maximum"})
