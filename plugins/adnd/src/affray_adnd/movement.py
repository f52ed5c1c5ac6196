"""Moving about: rates, closing and falling back."""

from math import prod

from affray import NOBODY, Combatant, Context, Order, approach, hooks, message, withdraw, within
from affray_adnd import seams
from affray_adnd.game import FOOT, SYSTEM, plugin
from affray_adnd.sheet import AdndSheet

INCH = 10 * FOOT
OUTDOOR_INCH = 3 * INCH
USUAL_MOVE = 12

CLOSES = plugin.wording("closes", "{actor} closes with {target}.", several="{actor} close with {target}.")
ADVANCES = plugin.wording("advances", "{actor} advances on {target}.", several="{actor} advance on {target}.")
FALLS_BACK = plugin.wording("falls_back", "{actor} falls back.", several="{actor} fall back.")

movement = plugin.rule(
    "movement",
    "An inch of move is 10 feet a round, and running doubles it.",
    topic="movement",
    essential=True,
)
outdoors = plugin.rule(
    "outdoors", "Outdoors an inch of range or of move is 10 yards. Areas stay as they are.", topic="scale"
)
armour_move = plugin.rule(
    "armour_move", "Armour caps the move at 12, 9 or 6 inches.", topic="armour and move"
)
closing = plugin.rule("closing", "Closing to melee takes the round.", topic="closing")
falling_back = plugin.rule(
    "falling_back", "Falling back at half speed draws no free attack.", topic="retreating"
)


def inches_a_round(ctx: Context, who: Combatant) -> float:
    """Return somebody's move as it now is, after armour, loads and spells."""
    rate = seams.move_rate(ctx, who)
    if rate is None:
        rate = who.sheet(AdndSheet).move
    return (USUAL_MOVE if rate is None else rate) * prod(seams.move_factor(ctx, who))


def range_in_metres(ctx: Context, inches: float) -> float:
    """Return a range in metres."""
    return inches * (seams.range_inch(ctx) or INCH)


def move(ctx: Context, gait: str = "walk") -> float:
    """Return the metres that the actor covers in a round."""
    return hooks.movement(ctx, ctx.actor, gait) or 0


def _all_are_ours(allies: list[Combatant], foes: list[Combatant]) -> bool:
    return all(who.system == SYSTEM for who in (*allies, *foes))


@movement.on(hooks.movement, last=True)
def metres_a_round(ctx: Context, who: Combatant, gait: str) -> float:
    # Beside other games, whose moves are the same everywhere, soldiers keep pace.
    yards = ctx.outdoors and ctx.uses(outdoors) and ctx.survey(_all_are_ours, of=NOBODY)
    return inches_a_round(ctx, who) * (OUTDOOR_INCH if yards else INCH) * (1 if gait == "walk" else 2)


@outdoors.on(seams.range_inch)
def in_yards(ctx: Context) -> float | None:
    return OUTDOOR_INCH if ctx.outdoors else None


@armour_move.on(seams.move_rate)
def capped_by_armour(ctx: Context, who: Combatant) -> float | None:
    sheet = who.sheet(AdndSheet)
    return sheet.armour.move if sheet.armour and sheet.move is None else None


def advance(ctx: Context) -> bool:
    """Walk the actor towards the target, and tell whether that ends in contact."""
    arrived = approach(ctx, ctx.actor, ctx.target, move(ctx))
    ctx.say(CLOSES if arrived else ADVANCES)
    return arrived


@plugin.step()
def walk_on(ctx: Context) -> None:
    """The actor, if still standing after leaving a melee, walks towards the target."""
    if ctx.standing(ctx.actor):
        advance(ctx)


def set_off(ctx: Context) -> None:
    """Walk the actor towards the target, after any blows that a module gives to the foes who are left behind."""
    if not seams.leaves_melee(ctx, walk_on()):
        advance(ctx)


@closing.action("close", aliases=["advance"], any_game=True)
def close(ctx: Context, order: Order) -> None:
    """Walk towards a foe."""
    set_off(ctx)


@close.refuses
def already_there(ctx: Context, order: Order) -> str | None:
    return message("the target is already within reach") if within(ctx, ctx.actor, order.target) else None


@falling_back.action("retreat", aim="nobody", aliases=["withdraw", "fall back"], once=True)
def retreat(ctx: Context, order: Order) -> None:
    """Fall back at half speed, facing the foe."""
    withdraw(ctx, ctx.actor, move(ctx) / 2)
    ctx.say(FALLS_BACK)
