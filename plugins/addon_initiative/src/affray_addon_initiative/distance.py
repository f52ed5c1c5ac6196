"""How far apart the sides are when they meet."""

from affray import POSITION, Context, Moment, message
from affray_addon_initiative.game import AnnexOptions, plugin
from affray_adnd import range_in_metres

APART = plugin.wording("apart", "The sides are {metres} m apart.", public="metres")

distance = plugin.rule(
    "distance",
    "Unless the distance is given, the sides meet 1d6 + 4 inches apart, or as far as the place allows.",
    topic="encounter distance",
)


@distance.at(Moment.OPENING)
def roll_distance(ctx: Context) -> None:
    if ctx.opening_distance is not None or len(ctx.sides) < 2:
        return
    metres, room = (
        range_in_metres(ctx, ctx.roll("1d6+4", message("distance"))),
        ctx.options(AnnexOptions).room,
    )
    if room is not None:
        metres = min(metres, room)
    ctx.say(APART, metres=metres)
    for place, side in enumerate(ctx.sides[1:], 1):
        ctx.allies(side).each(stand_at(round(place * metres * 100)))


@plugin.step()
def stand_at(ctx: Context, centimetres: int) -> None:
    """The actor is so far from the first side."""
    ctx.set(ctx.actor, POSITION, centimetres)
