"""Who acts when: surprise as the fight opens, and a die for each side in every round."""

from affray import Clock, Context, Moment, Side, hooks, inflict, message, take_turn
from affray_adnd.game import INITIATIVE, SURPRISED, SYSTEM, plugin
from affray_adnd.races import moves_unheard
from affray_adnd.sheet import AdndSheet

USUAL_SURPRISE = 2

SURPRISED_ON = plugin.track("surprised_on", USUAL_SURPRISE)
SURPRISES_ON = plugin.track("surprises_on", USUAL_SURPRISE)
SURPRISE_DIE = plugin.track("surprise_die", 6)

FIRST = plugin.wording("first", "Initiative goes to {side}.")
TIED = plugin.wording("tied", "Initiative is tied: {sides} act together.")
TAKEN_BY_SURPRISE = plugin.wording("surprised", "Surprise! The first round is lost for {sides}.")
NO_SURPRISE = plugin.wording("no_surprise", "Nobody gains by surprise.")
TOO_QUICK = plugin.wording("too_quick", "{actor} is too quick to be caught.")


def _count(tick: int) -> str:
    return message("initiative {die}", die=-tick) if tick < 0 else ""


surprise = plugin.rule(
    "surprise", "A side is surprised on 1-2 on a d6, and loses a round.", topic="surprise", ordering=True
)
initiative = plugin.rule(
    "initiative",
    "Each side rolls a d6 every round. The higher acts first, and ties are simultaneous.",
    topic="initiative",
    clock=Clock(60, _count, rounds_in_turn=10),
)


@initiative.on(hooks.initiative)
def roll_for_sides(ctx: Context) -> bool:
    sides = ctx.sides if len(ctx.sides) == 2 else [side for side in ctx.sides if ctx.allies(side)]
    dice = {side: ctx.roll("d6", message("initiative"), by=side) for side in sides}
    tie = len(set(dice.values())) < len(dice)
    for side in (side for side in ctx.everyone().by_lot().sides if side in dice) if tie else dice:
        ctx.set(side, INITIATIVE, dice[side])
        ctx.allies(side).lacking(SURPRISED).each(take_turn(), Moment.TURN, tick=-dice[side])
    first = [side for side, die in dice.items() if die == max(dice.values())]
    if len(first) == 1:
        ctx.say(FIRST, side=first[0])
    elif first:
        ctx.say(TIED, sides=first)
    return True


def note_alertness(ctx: Context) -> None:
    """Put on the actor's tracks whatever is unusual in how they surprise and are surprised."""
    sheet = ctx.actor.sheet(AdndSheet)
    ranger = sheet.level_as("ranger")
    usual = 1 if ranger else USUAL_SURPRISE
    stealth = 4 if moves_unheard(ctx, sheet) else 3 if ranger else USUAL_SURPRISE
    for track, figure in (
        (SURPRISED_ON, usual if sheet.surprised_on is None else sheet.surprised_on),
        (SURPRISES_ON, sheet.surprises_on if "surprises_on" in sheet.model_fields_set else stealth),
        (SURPRISE_DIE, sheet.surprise_die),
    ):
        if figure != track.default:
            ctx.set(ctx.actor, track, figure)


surprise.at(Moment.OPENING, each=True)(note_alertness)


def roll_surprise(ctx: Context, side: Side) -> tuple[int, bool]:
    """Return a side's die, and whether it is surprised. Its most alert member and its noisiest foe count."""
    lookout = ctx.allies(side).least(SURPRISED_ON)
    stealth = ctx.get(ctx.foes(side).least(SURPRISES_ON), SURPRISES_ON) - USUAL_SURPRISE
    needs = ctx.get(lookout, SURPRISED_ON) + stealth
    roll = ctx.check(f"d{ctx.get(lookout, SURPRISE_DIE)}", message("surprise"), needs, under=True, by=side)
    return roll.natural, roll.passed


@surprise.at(Moment.OPENING)
def check_for_surprise(ctx: Context) -> None:
    if len(ctx.sides) < 2:
        return
    rolls = {side: roll_surprise(ctx, side) for side in ctx.sides}
    caught = [side for side, (_, surprised) in rolls.items() if surprised]
    if len(caught) in (0, len(rolls)):
        ctx.say(NO_SURPRISE)
        return
    ctx.say(TAKEN_BY_SURPRISE, sides=caught)
    for side in caught:
        ctx.allies(side).each(be_surprised(rolls[side][0]))


@plugin.step()
def be_surprised(ctx: Context, die: int) -> None:
    """The actor loses the first round, unless their DEX reaction bonus makes up for the die."""
    if ctx.actor.system == SYSTEM and ctx.actor.sheet(AdndSheet).reaction >= die:
        ctx.say(TOO_QUICK)
    else:
        inflict(ctx, ctx.actor, SURPRISED, 1)
