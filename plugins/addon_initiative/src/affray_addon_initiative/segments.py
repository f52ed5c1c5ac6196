"""The round's ten segments, and the turns that are set out on them."""

from affray import ACTED, Clock, Context, Moment, Order, action_label, message, take_turn
from affray_addon_initiative.game import plugin

SEGMENTS = 10
SEGMENT = 100
"""In ticks, which leaves room to say who comes first within a segment."""

SIDES_SEGMENT = plugin.track("segment", 0, each_round=True)
"""The segment on which a side acts this round."""
HESITATION = plugin.track("hesitation", 0)
"""The segments that will come off somebody's next turn."""


def segment_of(tick: int) -> int:
    """Return the segment in which a tick lies."""
    return min(max((tick + SEGMENT // 2) // SEGMENT, 1), SEGMENTS)


def _label(tick: int) -> str:
    return message("segment {number}", number=segment_of(tick))


initiative = plugin.rule(
    "initiative",
    "Each side rolls a d6, and acts on the segment of the other's die: the higher first, and ties together.",
    topic="initiative",
    clock=Clock(
        60, _label, tuple(_label(SEGMENT * number) for number in range(1, SEGMENTS + 1)), rounds_in_turn=10
    ),
)


def book(ctx: Context, order: Order, tick: int) -> None:
    """Put the actor's turn on the timeline, under the name of its order."""
    step = _TURNS.get(order.action, turn_against) if order.target else turn_alone
    ctx.later(step(action_label(ctx, ctx.actor, order)), Moment.TURN, tick=tick, target=order.target)


@plugin.step(label="{actor} to {0} {target}")
def turn_against(ctx: Context, action: str) -> None:
    """The actor has a turn that is aimed at somebody."""
    take_booked_turn(ctx)


@plugin.step(label="{actor} to {0}")
def turn_alone(ctx: Context, action: str) -> None:
    """The actor has a turn that is aimed at nobody."""
    take_booked_turn(ctx)


@plugin.step(label="{actor} to close with {target}")
def turn_to_close(ctx: Context, action: str) -> None:
    """The actor has a turn in which to walk up to somebody."""
    take_booked_turn(ctx)


@plugin.step(label="{actor} to leap on {target}")
def turn_to_leap(ctx: Context, action: str) -> None:
    """The actor has a turn in which to leap on somebody."""
    take_booked_turn(ctx)


_TURNS = {"close": turn_to_close, "leap": turn_to_leap}


def take_booked_turn(ctx: Context) -> None:
    """Give the actor this round's turn, unless it has been had already."""
    if not ctx.get(ctx.actor, ACTED):
        if ctx.has(ctx.actor, HESITATION):
            ctx.set(ctx.actor, HESITATION, 0)
        ctx.then(take_turn())


def unbook(ctx: Context) -> None:
    """Take the actor's turn off the timeline."""
    for step in (turn_against, turn_alone, *_TURNS.values()):
        ctx.cancel(step, ctx.actor)
