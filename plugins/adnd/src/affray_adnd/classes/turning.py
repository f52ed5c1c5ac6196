"""Turning undead: one d20 against a table, by the cleric's level and the type of each creature."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from affray import (
    BODIES,
    Call,
    Combatant,
    Context,
    Crowd,
    Fate,
    Moment,
    Order,
    Recovery,
    by_each_body,
    fell,
    inflict,
    message,
    table_row,
)
from affray_adnd import seams
from affray_adnd.casting import NIGHT
from affray_adnd.game import FOOT, current_sheet, plugin
from affray_adnd.labels import declare_labels, label
from affray_adnd.peoples import UNDEAD_TYPES
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import show_oneself
from affray_adnd.targets import TARGETS_LEFT, take_targets

Result: TypeAlias = int | Literal["T", "D", "D+", "-"]
"""The number to reach; or, with no roll: turned, destroyed, more destroyed, or nothing."""

# fmt: off
COLUMNS = {1: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6, 8: 7, 9: 8, 14: 9, 19: 10}
TABLE: dict[int, tuple[Result, ...]] = {
    #    1    2    3    4    5    6    7    8     9-13  14-18 19+
    1:  (10,  7,   4,   "T", "T", "D", "D", "D+", "D+", "D+", "D+"),  # skeleton
    2:  (13,  10,  7,   "T", "T", "D", "D", "D",  "D+", "D+", "D+"),  # zombie
    3:  (16,  13,  10,  4,   "T", "T", "D", "D",  "D",  "D+", "D+"),  # ghoul
    4:  (19,  16,  13,  7,   4,   "T", "T", "D",  "D",  "D",  "D+"),  # shadow
    5:  (20,  19,  16,  10,  7,   4,   "T", "T",  "D",  "D",  "D"),   # wight
    6:  ("-", 20,  19,  13,  10,  7,   4,   "T",  "T",  "D",  "D"),   # ghast
    7:  ("-", "-", 20,  16,  13,  10,  7,   4,    "T",  "T",  "D"),   # wraith
    8:  ("-", "-", "-", 19,  16,  13,  10,  7,    4,    "T",  "D"),   # mummy
    9:  ("-", "-", "-", 20,  19,  16,  13,  10,   7,    "T",  "T"),   # spectre
    10: ("-", "-", "-", "-", 20,  19,  16,  13,   10,   7,    4),     # vampire
    11: ("-", "-", "-", "-", "-", 20,  19,  16,   13,   10,   7),     # ghost
    12: ("-", "-", "-", "-", "-", "-", 20,  19,   16,   13,   10),    # lich
    13: ("-", "-", "-", "-", "-", "-", "-", 20,   19,   16,   13),    # fiend
}
FOLLOWERS_BY_CHA = {3: 1, 5: 2, 7: 3, 9: 4, 12: 5, 14: 6, 15: 7, 16: 8, 17: 10, 18: 15}
# fmt: on
FIEND = UNDEAD_TYPES["fiend"]
PALADIN = 100
"""Added to a paladin's row, to keep paladins apart from the undead."""
RANGE = 100 * FOOT
COMMANDS_ON = 61
_ROWS = {row: name for name, row in UNDEAD_TYPES.items()}
declare_labels(UNDEAD_TYPES)

TYPE = plugin.track("undead_type", 0)
"""The row on which somebody is turned."""
TRIED = plugin.track("types_tried", frozenset[int]())
"""The types that a cleric has tried to turn in this fight."""
FLIGHT = plugin.track("rounds_of_flight", 0)
"""How long those whom a cleric has just turned are to flee. It is rolled once for all types."""
FOLLOWERS = plugin.track("undead_commanded", 0)
DESTROYED = plugin.track("destroyed_by_turning", 0)
"""How many of its bodies. They are worth no experience."""
TURNED = plugin.condition("turned")
COWED = plugin.condition("cowed")
ENTHRALLED = plugin.condition("under a cleric's command")

PRESENTS = plugin.wording("presents_symbol", "{actor} holds up a holy symbol.")
STAND_FAST = plugin.wording("not_turned", "{target} is not turned.", several="{target} are not turned.")
NEEDS = plugin.wording("turning_needs", "As {type}: level {level} needs {needs}.", secret=True, detail=True)
NO_ROLL = NEEDS._replace(template=message("As {type}: level {level} needs no roll."))
NO_HOPE = NEEDS._replace(template=message("As {type}: level {level} is too low."))
HOW_MANY = plugin.wording("turning_takes", "Up to {number} can be affected.", secret=True)
FLEE_FOR = plugin.wording("turned_for", "The turned flee for {rounds:round|rounds}.", secret=True)
FLEES = plugin.wording("turned", "{target} is turned, and flees.", several="{target} are turned, and flee.")
CRUMBLES = plugin.wording("destroyed", "{target} is destroyed.", several="{target} are destroyed.")
KEEPS_OFF = plugin.wording(
    "cowed", "{target} is cowed, and fights no more.", several="{target} are cowed, and fight no more."
)
OBEYS = plugin.wording("obeys", "{target} now obeys {actor}.", several="{target} now obey {actor}.")

turning = plugin.rule(
    "turning",
    "A cleric, or a paladin from level 3, turns or destroys undead. An evil cleric cows or commands them.",
    topic="turning undead",
)
turning_paladins = plugin.rule(
    "turning_paladins", "An evil cleric may turn paladins.", topic="turning paladins"
)


@turning.at(Moment.OPENING, each=True, always=True)
def note_type(ctx: Context) -> None:
    sheet = ctx.actor.sheet(AdndSheet)
    if sheet.undead_type:
        ctx.set(ctx.actor, TYPE, sheet.undead_type)
    elif (level := sheet.level_as("paladin")) and sheet.turned_as is None and ctx.uses(turning_paladins):
        ctx.set(ctx.actor, TYPE, PALADIN + min(7 + (level + 1) // 2, FIEND))


def _is_evil(who: Combatant) -> bool:
    sheet = who.sheet(AdndSheet)
    return sheet.evil and bool(sheet.level_as("cleric"))


def _in_range(ctx: Context) -> Crowd:
    """Return the actor's foes who are near enough, and of a type that the actor's sort of cleric can turn."""
    near = ctx.foes().having(TYPE).within(RANGE, ctx.actor)
    return near if _is_evil(ctx.actor) else near.lacking(TYPE, PALADIN)


def _types(ctx: Context) -> Iterator[int]:
    near, last = _in_range(ctx), 0
    while who := near.having(TYPE, last + 1).least(TYPE):
        yield (last := ctx.get(who, TYPE))


def chances(ctx: Context, *, again: bool = False) -> dict[int, Result]:
    """Return the actor's result on the table for each type within range that has not been tried, the lowest first."""
    column = table_row(COLUMNS, current_sheet(ctx, ctx.actor).turning_level)
    fresh = (each for each in _types(ctx) if again or each not in ctx.get(ctx.actor, TRIED))
    return {each: TABLE[each % PALADIN][column] for each in fresh}


def _name(row: int) -> str:
    return label("paladin" if row > PALADIN else _ROWS[row])


@turning.action(
    "turn undead",
    aim="anyone",
    aliases=["turn", "turn the undead", "command undead", "rebuke undead"],
    once=True,
    several=True,
    any_game=True,
)
def turn_undead(ctx: Context, order: Order) -> None:
    """Turn the undead within 100 feet, as a cleric or a paladin. Any who are named are the first to be affected."""
    me, results = ctx.actor, chances(ctx, again=bool(order.get("anyway")))
    ctx.set(me, TRIED, ctx.get(me, TRIED).union(results))
    show_oneself(ctx)
    named = tuple(filter(None, (order.target, *order.others)))
    if ctx.has(me, BODIES, 2):
        ctx.say(PRESENTS)
        ctx.then(by_each_body(turn_in_the_ranks(tuple(results.items()), named)))
    else:
        _turn(ctx, results, named)


@plugin.step()
def turn_in_the_ranks(
    ctx: Context, results: tuple[tuple[int, Result], ...], named: tuple[Combatant, ...]
) -> None:
    """One of the actor's many bodies turns the undead."""
    _turn(ctx, dict(results), named)


def _turn(ctx: Context, results: dict[int, Result], named: tuple[Combatant, ...]) -> None:
    ctx.set(ctx.actor, FLIGHT, 0)
    reached = _reached(ctx, results, ctx.get(named[0], TYPE) if named else 0)
    ctx.say(PRESENTS)
    for row, result in results.items():
        ctx.then(tell_the_result(row, result))
        ctx.then(affect_a_type(row, str(result), named) if row in reached else stand_fast(row))


def _reached(ctx: Context, results: dict[int, Result], aimed_at: int) -> list[int]:
    """Return the types that are affected. The one d20 is shown against the type aimed at, or the easiest."""
    numbers = {row: result for row, result in results.items() if isinstance(result, int)}
    sure = [row for row, result in results.items() if result in ("T", "D", "D+")]
    if not numbers:
        return sure
    shown = aimed_at if aimed_at in numbers else min(numbers, key=numbers.__getitem__)
    level = current_sheet(ctx, ctx.actor).turning_level
    why = turning.modifier(
        numbers[shown], message("{type}, at level {level}", type=_name(shown), level=level)
    )
    roll = ctx.check(
        "d20", message("turning"), numbers[shown], ctx.modifiers("turning", ctx.actor), basis=[why]
    )
    return sure + [row for row, needs in numbers.items() if roll.at_least(needs)]


@turn_undead.refuses
def cannot_turn(ctx: Context, order: Order) -> str | None:
    if not current_sheet(ctx, ctx.actor).turning_level:
        return message("it takes a cleric, or a paladin of level 3")
    if not (near := _in_range(ctx)):
        return message("no foe who can be turned is within {reach:.0f} m", reach=RANGE)
    named = [who for who in (order.target, *order.others) if who]
    if named and not any(near.only(who) for who in named):
        return message("the target cannot be turned, or is too far off")
    return None if chances(ctx) else message("there is only one try at each group")


@plugin.step()
def tell_the_result(ctx: Context, row: int, result: int | str) -> None:
    """The game master hears what the table gives the actor against one type."""
    told = NEEDS if isinstance(result, int) else NO_HOPE if result == "-" else NO_ROLL
    ctx.say(told, type=_name(row), level=current_sheet(ctx, ctx.actor).turning_level, needs=result)


@plugin.step()
def stand_fast(ctx: Context, row: int) -> None:
    """Those of one type are not affected by the actor's turning."""
    if ctx.narrated:
        for who in _in_range(ctx).where(TYPE, row):
            ctx.say(STAND_FAST, target=who)


@plugin.step()
def affect_a_type(ctx: Context, row: int, result: str, named: tuple[Combatant, ...]) -> None:
    """The actor's turning takes some of one type: first those who were named."""
    me, evil = ctx.actor, _is_evil(ctx.actor)
    dice = "1d2" if row >= FIEND else "1d6+6" if result == "D+" else "2d6"
    number = ctx.roll(dice, message("number affected"))
    ctx.set(me, TARGETS_LEFT, number)
    ctx.say(HOW_MANY, number=number)
    if evil and row < PALADIN:
        call = master(ctx.check("d100", message("command"), COMMANDS_ON).passed)
    elif result in ("D", "D+") and not evil:
        call = destroy()
    else:
        if not ctx.has(me, FLIGHT):
            ctx.set(me, FLIGHT, ctx.roll("3d4", message("duration")))
            ctx.say(FLEE_FOR, rounds=FLIGHT.of(me))
        call = put_to_flight()
    of_the_type = _in_range(ctx).where(TYPE, row)
    for who in named:
        if of_the_type.only(who):
            ctx.then(while_it_lasts(call), target=who)
    of_the_type.each_target(while_it_lasts(call))


@plugin.step()
def while_it_lasts(ctx: Context, call: Call) -> None:
    """The actor's turning goes on to the target, if it can take one more."""
    if ctx.standing(ctx.target) and ctx.has(ctx.actor, TARGETS_LEFT):
        if call.step is destroy:
            unit = ctx.has(ctx.target, BODIES, 2)
            ctx.add(
                ctx.target,
                DESTROYED,
                min(ctx.get(ctx.actor, TARGETS_LEFT), ctx.get(ctx.target, BODIES)) if unit else 1,
            )
        take_targets(ctx, call)


@plugin.step()
def put_to_flight(ctx: Context) -> None:
    """The target is turned."""
    if fell(ctx, ctx.target, Fate.FLED):
        inflict(ctx, ctx.target, TURNED, ctx.get(ctx.actor, FLIGHT))
        ctx.say(FLEES)


@plugin.step()
def destroy(ctx: Context) -> None:
    """The target is destroyed."""
    if fell(ctx, ctx.target, Fate.DEAD):
        ctx.say(CRUMBLES)
        seams.died(ctx, ctx.target)


@plugin.step()
def master(ctx: Context, commands: bool) -> None:
    """The target is cowed by the evil actor or, while the actor's CHA allows, commanded."""
    me = ctx.actor
    if not fell(ctx, ctx.target, Fate.SURRENDERED):
        return
    most = table_row(FOLLOWERS_BY_CHA, me.sheet(AdndSheet).abilities.charisma)
    if commands := commands and not ctx.has(me, FOLLOWERS, most):
        ctx.add(me, FOLLOWERS, 1)
    ctx.set(ctx.target, ENTHRALLED if commands else COWED, 1)
    ctx.say(OBEYS if commands else KEEPS_OFF)


@turning.on(seams.time_passes)
def another_days_try(ctx: Context, recovery: Recovery) -> None:
    if recovery.minutes >= NIGHT:
        ctx.set(ctx.target, TRIED, frozenset())
