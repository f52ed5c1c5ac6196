"""Who acts when: by each one's initiative in a skirmish, and side by side in a battle."""

from itertools import permutations

from affray import (
    FIGHT,
    Clock,
    Combatant,
    Context,
    Modifier,
    Moment,
    Side,
    declare,
    hooks,
    message,
    take_turn,
    total,
)
from affray_battledawn.game import plugin
from affray_battledawn.part import Place
from affray_battledawn.steps import roll_step
from affray_battledawn.units.unit import BATTLE, figure_of

SEGMENT = 1000
"""The ticks in an action segment. Those of a skirmish are below zero."""


def _label(tick: int) -> str:
    if tick < 0:
        return message("initiative {count}", count=-tick)
    return message("action segment {number}", number=tick // SEGMENT + 1)


initiative = plugin.rule(
    "initiative",
    "Each rolls Dexterity, less armour; the highest acts first.",
    any_system=True,
    clock=Clock(10, _label),
)
segments = plugin.rule(
    "segments",
    "With units on the field, the side that loses initiative declares first, and the winner's all act first.",
    any_system=True,
    clock=Clock(60, _label, when=lambda who: bool(who.sheet(Place).unit)),
)

SLOWNESS = plugin.track("slowness", 0)
COMMANDER = plugin.track("commander", False)
SIDE_ROLL = plugin.track("side_initiative", 0)
SIDES_AHEAD = plugin.track("sides_ahead", 0)
"""On a side: how many had beaten it when a tie was last rolled again."""

ROLLS_FOR = plugin.wording(
    "rolls_for_side", "{actor}, for {side}: initiative {rolled}.", vague="", summed=True
)
TIED = plugin.wording("tied", "A tie: {sides} roll again.", summed=True)
WINS = plugin.wording("wins_initiative", "The initiative goes to {side}.")
ROLLS = plugin.wording("rolls_initiative", "{actor}: initiative {rolled}.", vague="", detail=True)
ROLLS_IN_BATTLE = ROLLS._replace(summed=True)


def _steps(ctx: Context, who: Combatant) -> list[Modifier]:
    # Not the purpose "initiative": other games' modifiers for that are not steps.
    return ctx.modifiers("initiative step", who, given=[figure_of(ctx, initiative, who, "Dexterity step")])


def _roll(ctx: Context) -> int:
    rolled = min(roll_step(ctx, ctx.actor, message("initiative"), _steps(ctx, ctx.actor)), SEGMENT - 1)
    ctx.say(ROLLS_IN_BATTLE if ctx.narrated and ctx.get(FIGHT, BATTLE) else ROLLS, rolled=rolled)
    return rolled


@initiative.on(hooks.initiative)
def order_a_skirmish(ctx: Context) -> bool:
    """All declare, and then all roll."""
    ctx.everyone().each(declare(), Moment.DECLARE)
    ctx.everyone().by_lot().each(roll_initiative(), Moment.DECLARE, tick=1)
    return True


@plugin.step()
def roll_initiative(ctx: Context) -> None:
    """The actor finds a place in the round."""
    ctx.later(take_turn(), Moment.TURN, tick=-_roll(ctx))


@segments.at(Moment.OPENING, tick=200, each=True)
def enlist(ctx: Context) -> None:
    """Note who might roll for the side."""
    ctx.set(ctx.actor, SLOWNESS, -total(_steps(ctx, ctx.actor)))
    if ctx.actor.sheet(Place).commander:
        ctx.set(ctx.actor, COMMANDER, True)


@segments.on(hooks.initiative)
def order_a_battle(ctx: Context) -> bool | None:
    """Each side rolls."""
    if not ctx.get(FIGHT, BATTLE):
        return None
    for side in ctx.sides:
        ctx.set(side, SIDES_AHEAD, 0)
    _roll_for(ctx, [side for side in ctx.sides if ctx.allies(side)])
    return True


def _roll_for(ctx: Context, sides: list[Side]) -> None:
    for side in sides:
        army = ctx.allies(side)
        ctx.then(roll_for_side(), actor=army.where(COMMANDER, True).least(SLOWNESS) or army.least(SLOWNESS))
    ctx.then(rank_sides())


@plugin.step()
def roll_for_side(ctx: Context) -> None:
    """The actor is the side's commander, or its quickest."""
    rolled = roll_step(ctx, ctx.actor, message("side's initiative"), _steps(ctx, ctx.actor))
    ctx.set(ctx.actor.side, SIDE_ROLL, rolled)
    ctx.say(ROLLS_FOR, side=ctx.actor.side, rolled=rolled)


@plugin.step()
def rank_sides(ctx: Context) -> None:
    """Ties are rolled again. Then the lowest side declares first, and the highest acts first."""
    sides = [side for side in ctx.sides if ctx.allies(side)]
    before = {side: ctx.get(side, SIDES_AHEAD) for side in sides}
    ahead = dict(before)
    # A second roll settles only the tie: it cannot overtake a side that was not in it.
    for side, other in permutations(sides, 2):
        if before[side] == before[other]:
            ahead[side] += ctx.exceeds((other, SIDE_ROLL), (side, SIDE_ROLL))
    if tied := [side for side in sides if list(ahead.values()).count(ahead[side]) > 1]:
        for side, place in ahead.items():
            ctx.set(side, SIDES_AHEAD, place)
        ctx.say(TIED, sides=tied)
        _roll_for(ctx, tied)
        return
    for side, place in ahead.items():
        if not place:
            ctx.say(WINS, side=side)
        ctx.allies(side).each(declare(), Moment.DECLARE, tick=-place)
        ctx.allies(side).each(take_place(place), Moment.DECLARE, tick=1)


@plugin.step()
def take_place(ctx: Context, segment: int) -> None:
    """Within its side's segment, the actor goes by its own initiative."""
    ctx.later(take_turn(), Moment.TURN, tick=(segment + 1) * SEGMENT - _roll(ctx))
