"""Dithering costs segments, and talk is overheard."""

from affray import ACTED, ORDER, Context, Moment, Order, carry_out, hooks, message
from affray_addon_initiative.game import ASIDES, plugin
from affray_addon_initiative.initiative import back_on_the_timeline
from affray_addon_initiative.segments import HESITATION, SEGMENTS, SIDES_SEGMENT

HESITATES = plugin.wording("hesitates", "{actor} hesitates, and loses {segments:segment|segments}.")
SHOUTS = plugin.wording("shouts", "{actor} calls out, for friend and foe to hear: {words}", public="words")

hesitation = plugin.rule(
    "hesitation", "The game master may charge segments for dithering, and all talk is aloud.", ordering=True
)


@hesitation.action("hesitate", aim="nobody", aliases=["dither"], options={"segments": int}, once=True)
def hesitate(ctx: Context, order: Order) -> None:
    """Lose some segments, or one, from the next turn: "now Aldric hesitate 3"."""
    me, segments = ctx.actor, order.get("segments", 1)
    ctx.add(me, HESITATION, segments)
    ctx.say(HESITATES, segments=segments)
    if (
        ctx.moment in (Moment.PRIORITY, Moment.TURN)
        and ctx.has(me.side, SIDES_SEGMENT)
        and not ctx.get(me, ACTED)
    ):
        ctx.then(back_on_the_timeline())


@hesitate.refuses
def more_than_a_round(ctx: Context, order: Order) -> str | None:
    return (
        None
        if 1 <= order.get("segments", 1) <= SEGMENTS
        else message("it takes from 1 to {most} segments", most=SEGMENTS)
    )


@hesitation.action("shout", aim="nobody", options={"words": str}, once=True)
def shout(ctx: Context, order: Order) -> None:
    """Tell the others something, which foes may understand too: "now Aldric shout take the shaman"."""
    ctx.say(SHOUTS, words=order.get("words"))


@shout.refuses
def nothing_to_say(ctx: Context, order: Order) -> str | None:
    return None if order.get("words") else message("it takes some words")


@hesitation.at(Moment.DECLARE, tick=-2)
def settle_asides(ctx: Context) -> None:
    ctx.everyone().unless(ORDER, None).each(aside())


@plugin.step()
def aside(ctx: Context) -> None:
    """An aside that the actor was given as an order is over before the round's real order is asked for."""
    if (order := ctx.get(ctx.actor, ORDER)) and order.action in ASIDES:
        carry_out(ctx, order)


@hesitation.on(hooks.turn)
def aside_at_the_last_moment(ctx: Context) -> bool | None:
    order = ctx.get(ctx.actor, ORDER)
    if not (order and order.action in ASIDES and ctx.has(ctx.actor.side, SIDES_SEGMENT)):
        return None
    carry_out(ctx, order)
    ctx.then(back_on_the_timeline())
    return True
