"""Morale: checked at the end of a round in which a side has lost a quarter, and again at half."""

from affray import (
    BODIES,
    BODIES_AT_FIRST,
    FATE,
    ONE_OF_MANY,
    Check,
    Combatant,
    Context,
    Crowd,
    Fate,
    Modifier,
    Moment,
    Order,
    Side,
    Track,
    carry_out,
    disabled,
    fell,
    hooks,
    message,
    on_each_body,
    profile_of,
    refused,
)
from affray_adnd.game import SYSTEM, UNABLE, first_condition, plugin
from affray_adnd.manoeuvres import get_away
from affray_adnd.notation import Morale
from affray_adnd.sheet import AdndSheet

QUARTERS_LOST = plugin.track("quarters_lost", 0)
"""The losses at which a side last checked: none, one quarter or two."""
LEADER = plugin.track("leader", 0)

SOLDIER_MORALE = 55
MOST_HEADS = 40
"""In a battle between larger armies, losses count as though the larger side had so many."""
POINTS_PER_PIP = {"d100": 1, "2d10": 5, "2d6": 10}
"""How many of the table's percentage points make one on each scale of morale."""

HOLDS = plugin.wording("holds", "{actor} stands firm.", several="{actor} stand firm.")
WITHDRAWS = plugin.wording(
    "withdraws",
    "{actor} loses heart, and withdraws in good order.",
    several="{actor} lose heart, and withdraw in good order.",
)
PANICS = plugin.wording("panics", "{actor} panics.", several="{actor} panic.")
SURRENDERS = plugin.wording("surrenders", "{actor} surrenders.", several="{actor} surrender.")

morale = plugin.rule(
    "morale",
    "With a quarter and with half of their side lost, monsters must roll 50 + 5 a hit die or less on d100.",
    topic="morale",
)


def rating(sheet: AdndSheet) -> Morale | None:
    """Return what a sheet's morale is checked against, or None for one that never checks."""
    given = sheet.morale
    if given and not given.relative:
        return given if given.dice else None
    if not sheet.hit_dice or (not given and (sheet.levels or sheet.mindless or "undead" in sheet.traits)):
        return None
    return Morale(50 + 5 * int(sheet.hit_dice.dice) + (given.score if given else 0))


@morale.at(Moment.OPENING, each=True)
def note_the_leader(ctx: Context) -> None:
    if "leader" in ctx.actor.sheet(AdndSheet).traits:
        ctx.set(ctx.actor, LEADER, 1)


@morale.at(Moment.END)
def count_the_losses(ctx: Context) -> None:
    for side in ctx.sides:
        ctx.then(take_stock(side))


def _heads(ctx: Context, crowd: Crowd, bodies: Track[int]) -> int:
    return crowd.count() + sum(ctx.get(troops, bodies) - 1 for troops in crowd.having(bodies, 2))


def _muster(ctx: Context, standing: Crowd) -> int:
    return _heads(ctx, standing.and_fallen().unless(FATE, Fate.REMOVED), BODIES_AT_FIRST)


@plugin.step()
def take_stock(ctx: Context, side: Side) -> None:
    """A side that has just lost a quarter, or half, has each member check against the same odds."""
    if ctx.has(side, QUARTERS_LOST, 2):
        return
    friends, foes = ctx.allies(side), ctx.foes(side)
    mustered = int(_muster(ctx, friends))
    if friends.having(BODIES, 2):
        left = _heads(ctx, friends, BODIES)
        quarters = sum(left <= mustered * share // 4 for share in (3, 2))
    else:
        quarters = sum(not friends.at_least(mustered * share // 4 + 1) for share in (3, 2))
    if not ctx.has(side, QUARTERS_LOST, quarters):
        ctx.set(side, QUARTERS_LOST, quarters)
        leaderless = bool(friends.and_fallen().having(LEADER)) and not friends.having(LEADER)
        counts = _heads(ctx, friends, BODIES), mustered, _heads(ctx, foes, BODIES), int(_muster(ctx, foes))
        troops = ctx.everyone().and_fallen().having(BODIES_AT_FIRST, 2)
        odds = _circumstances(*counts, leaderless, MOST_HEADS if troops else 0)
        # In the next tick, so that no side's desertions count before another has taken stock.
        friends.lacking(BODIES_AT_FIRST, 2).each(check_morale(odds), Moment.END, tick=1)
        friends.having(BODIES_AT_FIRST, 2).each(check_by_files(odds), Moment.END, tick=1)


def _for_losses(lost: float, of: int = 1) -> int:
    return 15 if 2 * lost >= of else 5 if 4 * lost >= of else 0


def _nearest(dividend: int, divisor: int) -> int:
    return int((dividend + divisor // 2) // divisor)


def _circumstances(
    friends: int, mustered: int, foes: int, faced: int, leaderless: bool, most_heads: int
) -> tuple[Modifier, ...]:
    numbers = 20 if foes >= 2 * friends else 10 if foes > friends else -10 if foes < friends else 0
    heads = max(mustered, faced)
    counted = min(most_heads or heads, heads)
    figures = {
        message("friends lost"): 5 * _nearest((mustered - friends) * counted, heads),
        message("foes lost"): -5 * _nearest((faced - foes) * counted, heads),
        message("own losses"): _for_losses(mustered - friends, mustered),
        message("enemy losses"): -_for_losses(faced - foes, faced),
        message("outnumbered") if numbers > 0 else message("outnumbering"): numbers,
        message("leader down"): 25 * leaderless,
    }
    # In a battle they would give away the size of the foes' units.
    secret = most_heads > 0
    return tuple(morale.modifier(value, reason, secret=secret) for reason, value in figures.items() if value)


def _roll(ctx: Context, who: Combatant, against: Morale, odds: tuple[Modifier, ...]) -> Check:
    pip = POINTS_PER_PIP[against.dice]
    modifiers = [
        each._replace(value=int(each.value / pip)) for each in ctx.modifiers("morale", who, given=odds)
    ]
    modifiers = [each for each in modifiers if each.value]
    return ctx.check(against.dice, message("morale"), against.score, modifiers, under=True, by=who)


def _rating_of(ctx: Context, who: Combatant) -> Morale | None:
    """Another game's soldiers check too where ours are in the fight, or only one side would ever run."""
    if who.system == SYSTEM:
        return rating(who.sheet(AdndSheet))
    soldier = ctx.get(who, ONE_OF_MANY) or ctx.has(who, BODIES_AT_FIRST, 2)
    if not (soldier and ctx.everyone().and_fallen().of_system(SYSTEM)) or disabled(ctx, who):
        return None
    return Morale(SOLDIER_MORALE + 5 * (profile_of(ctx, who).nerve - 10))


@plugin.step()
def check_by_files(ctx: Context, odds: tuple[Modifier, ...]) -> None:
    """The actor is a body of troops, whose members check apart."""
    if _rating_of(ctx, ctx.actor):
        ctx.then(on_each_body(check_morale(odds)), target=ctx.actor)


@plugin.step()
def check_morale(ctx: Context, odds: tuple[Modifier, ...]) -> None:
    """The actor holds, or misses: by up to 25 and withdraws, by up to 50 and flees, or else surrenders."""
    me, against = ctx.actor, _rating_of(ctx, ctx.actor)
    if against is None or first_condition(ctx, me, UNABLE):
        return
    roll, pip = _roll(ctx, me, against, odds), POINTS_PER_PIP[against.dice]
    if roll:
        ctx.say(HOLDS)
    elif roll.at_least(against.score + 50 // pip + 1):
        if fell(ctx, me, Fate.SURRENDERED):
            ctx.say(SURRENDERS)
    elif (
        me.system == SYSTEM
        and not ctx.has(me, BODIES_AT_FIRST, 2)
        and roll.at_least(against.score + 25 // pip + 1)
    ):
        ctx.say(PANICS)
        if refused(ctx, Order("flee")) is None:
            carry_out(ctx, Order("flee"))
            ctx.then(give_up_if_overtaken())
        else:
            ctx.then(get_away())
    elif fell(ctx, me, Fate.FLED):
        ctx.say(WITHDRAWS)


@plugin.step()
def give_up_if_overtaken(ctx: Context) -> None:
    """The actor has panicked, and surrenders if a module's rule of flight has kept them in the melee."""
    if ctx.standing(ctx.actor) and fell(ctx, ctx.actor, Fate.SURRENDERED):
        ctx.say(SURRENDERS)


@morale.on(hooks.morale)
def keeps_heart(ctx: Context, who: Combatant, lost: float) -> bool | None:
    sheet = who.sheet(AdndSheet)
    if sheet.levels and not sheet.morale:
        return None  # Characters have no test of ours, but are not fearless.
    against = rating(sheet)
    return (
        against is None
        or _roll(ctx, who, against, (morale.modifier(_for_losses(lost), message("own losses")),)).passed
    )
