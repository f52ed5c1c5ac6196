"""Who acts when."""

from affray import Clock, Context, Moment, hooks, message, profile_of, take_turn
from affray_d20pool.game import plugin
from affray_d20pool.hand import as_roll_under
from affray_d20pool.sheet import Character, Options

order = plugin.rule(
    "order",
    "One d20 each as the fight opens; the lowest goes first in every round.",
    topic="initiative",
    any_system=True,
    clock=Clock(6, lambda tick: message("initiative {tick}", tick=tick)),
)

INITIATIVE = plugin.track("initiative", 0)
ORDINARY_QUICKNESS = 10

ROLLS = plugin.wording("initiative", "{actor} has initiative {rolled}.", detail=True, vague="")


@order.at(Moment.OPENING, each=True)
def roll_initiative(ctx: Context) -> None:
    """The actor rolls once for the whole fight."""
    me = ctx.actor
    if me.has(Character):
        bonuses = ctx.modifiers("initiative", me)
    else:
        quicker = profile_of(ctx, me).quickness - ORDINARY_QUICKNESS
        bonuses = [order.modifier(quicker, message("quickness"))] if quicker else []
    rolled = ctx.roll(ctx.options(Options).initiative, message("initiative"), as_roll_under(bonuses))
    ctx.set(me, INITIATIVE, rolled)
    ctx.say(ROLLS, rolled=rolled)


@order.on(hooks.initiative)
def keep_the_order(ctx: Context) -> bool:
    """Give everybody a turn at their number."""
    ctx.everyone().by_lot().each(take_place(), Moment.PRIORITY)
    return True


@plugin.step()
def take_place(ctx: Context) -> None:
    """The actor's turn is set. Equal numbers are simultaneous."""
    ctx.later(take_turn(), Moment.TURN, tick=ctx.get(ctx.actor, INITIATIVE))
