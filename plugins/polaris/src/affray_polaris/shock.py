"""The shock test: being stunned, unconscious or in a coma."""

from collections.abc import Sequence
from typing import NamedTuple

from affray import FATE, NOBODY, Combatant, Context, Fate, Modifier, Moment, Occasion, inflict, message, total
from affray_polaris.body import CRITICAL, DESTROYED, MORTAL, SERIOUS, WOUNDS, part, region
from affray_polaris.d20 import CATASTROPHE, luck_level, roll_under
from affray_polaris.labels import labels
from affray_polaris.sheet import sheet_of
from affray_polaris.state import ACTIONS, STUNNED, UNCONSCIOUS, alive, rounds_in
from affray_polaris.system import plugin
from affray_polaris.wounds import shocked, update_penalty_and_pace, worst_on


class Durations(NamedTuple):
    """How long each result of a shock test lasts."""

    stunned: str
    unconscious: str
    catastrophe: str


# fmt: off
DURATIONS = {
    (SERIOUS,   "head"): Durations("2 rounds",    "2 minutes",   "1d6 minutes"),
    (SERIOUS,   "body"): Durations("1 rounds",    "1 minutes",   "1 minutes"),
    (CRITICAL,  "head"): Durations("3d6 rounds",  "3d6 minutes", "light coma"),
    (CRITICAL,  "body"): Durations("2d6 rounds",  "2d6 minutes", "3d6 minutes"),
    (CRITICAL,  "limb"): Durations("1d6 rounds",  "1d6 minutes", "2d6 minutes"),
    (MORTAL,    "head"): Durations("3d6 minutes", "light coma",  "deep coma"),
    (MORTAL,    "body"): Durations("2d6 minutes", "3d6 minutes", "until stabilised"),
    (MORTAL,    "limb"): Durations("1d6 minutes", "2d6 minutes", "until stabilised"),
    (DESTROYED, "limb"): Durations("2d6 minutes", "3d6 minutes", "until stabilised"),
}
# fmt: on
TESTS_TO_SLOW_DOWN = 5
"""After each so many failures, the wait for the next test of a coma grows by its first length."""
OPEN_ENDED = labels(["light coma", "deep coma", "until stabilised"])

shock = plugin.rule("shock", "A bad wound calls for a shock test, which may stun or knock out.")
stun = plugin.rule("stun", "The stunned are at -5, cannot attack, and keep to medium pace.", essential=True)

COMA = plugin.condition("in a coma", lasting=True)
COMA_TESTS = plugin.track("coma_tests", 0, lasting=True)
"""Those failed so far."""
OUT_UNTIL_STABLE = plugin.track("out_until_stabilised", False, lasting=True)

SHRUGS = plugin.wording("withstands_shock", "{actor} withstands the shock.")
IS_STUNNED = plugin.wording("stunned", "{actor} is stunned.", aside="{span}")
PASSES_OUT = plugin.wording("passes_out", "{actor} falls unconscious.", aside="{span}")
WAKES = plugin.wording("wakes", "{actor} comes round.", several="{actor} come round.")


@shock.on(shocked)
def call_for_shock_test(ctx: Context, location: str, severity: int) -> bool:
    # Shock dice alone never kill: at worst they count as a mortal wound.
    severity = severity if region(location) == "limb" else min(severity, MORTAL)
    if (severity, region(location)) in DURATIONS:
        ctx.then(wound_shock(location, severity), target=NOBODY)
    return True


@plugin.step(always=True)
def wound_shock(ctx: Context, location: str, severity: int) -> None:
    wound = WOUNDS[severity]
    modifier = wound.shock[part(location)]
    given = (
        [
            shock.modifier(
                modifier, message("{wound}, {location}", wound=wound.label, location=message(location))
            )
        ]
        if modifier
        else []
    )
    durations = DURATIONS[severity, region(location)]
    if durations.catastrophe == "until stabilised" and worst_on(ctx, ctx.actor, location) < CRITICAL:
        # Shock dice have left nothing to stabilise, so nobody could end it.
        durations = durations._replace(catastrophe=durations.unconscious)
    shock_test(ctx, durations, given)


def shock_test(ctx: Context, durations: Durations, given: Sequence[Modifier]) -> None:
    """Roll the actor's shock test. Modifiers move both thresholds, and wounds give no penalty."""
    me = ctx.actor
    basis = [
        stun.modifier(sheet_of(me).stun_threshold, message("stun threshold")),
        *ctx.modifiers("shock", me, given=given),
    ]
    threshold = total(basis)
    roll = ctx.check("d20", message("shock"), threshold, under=True, basis=basis)
    if roll:
        ctx.say(SHRUGS)
    elif roll.at_least(20) and ctx.throw("d20", message("critical failure")).at_least(
        threshold + CATASTROPHE - 20
    ):
        ctx.then(knock_out(durations.catastrophe))
    elif roll.at_least(threshold + 11):
        ctx.then(knock_out(durations.unconscious))
    else:
        ctx.then(daze(durations.stunned))


def _measure(ctx: Context, span: str) -> tuple[int, str]:
    """Roll a span such as "2d6 minutes", and return it in rounds and in words."""
    dice, unit = span.split()
    number = (
        int(dice) if dice.isdigit() else ctx.roll(dice, message("rounds" if unit == "rounds" else "minutes"))
    )
    if unit == "rounds":
        return number, message("{number:round|rounds}", number=number)
    return rounds_in(ctx, number), message("{number:minute|minutes}", number=number)


@plugin.step(always=True)
def daze(ctx: Context, span: str) -> None:
    rounds, told = _measure(ctx, span)
    inflict(ctx, ctx.actor, STUNNED, rounds)
    ctx.say(IS_STUNNED, span=told)


@plugin.step(always=True)
def knock_out(ctx: Context, span: str) -> None:
    me = ctx.actor
    if ctx.standing(me):
        ctx.set(me, FATE, Fate.DOWN)
    if span == "until stabilised":
        if ctx.get(me, OUT_UNTIL_STABLE):
            return
        ctx.set(me, OUT_UNTIL_STABLE, True)
    elif span.endswith("coma"):
        ctx.add(me, COMA, 1)
        _await_coma_test(ctx, span == "deep coma")
    else:
        rounds, span = _measure(ctx, span)
        ctx.later(come_round(), Moment.END, rounds=rounds)
    ctx.add(me, UNCONSCIOUS, 1)
    ctx.say(PASSES_OUT, span=message(span) if span in OPEN_ENDED else span)


def _await_coma_test(ctx: Context, deep: bool) -> None:
    hours = 24 if deep else ctx.roll("1d6", message("hours"))
    ctx.then(lie_in_coma(hours * (1 + ctx.get(ctx.actor, COMA_TESTS) // TESTS_TO_SLOW_DOWN), deep))


@plugin.step(always=True)
def lie_in_coma(ctx: Context, hours: int, deep: bool) -> None:
    after_an_hour = lie_in_coma(hours - 1, deep) if hours > 1 else coma_test(deep)
    ctx.later(after_an_hour, Moment.END, rounds=rounds_in(ctx, 60))


@plugin.step(always=True)
def coma_test(ctx: Context, deep: bool) -> None:
    me = ctx.actor
    if not (alive(ctx, me) and ctx.has(me, COMA)):
        return
    level = luck_level(ctx, me)
    halved = [stun.modifier(level.level // 2 - level.level, message("deep coma"))] if deep else []
    if roll_under(ctx, me, "luck", level, halved):
        ctx.add(me, COMA, -1)
        ctx.set(me, COMA_TESTS, 0)
        ctx.then(come_round())
    else:
        ctx.add(me, COMA_TESTS, 1)
        _await_coma_test(ctx, deep)


@plugin.step(always=True)
def come_round(ctx: Context) -> None:
    """One cause of the actor's unconsciousness ends. With the last, they wake stunned."""
    me = ctx.actor
    if not (alive(ctx, me) and ctx.has(me, UNCONSCIOUS)):
        return
    ctx.add(me, UNCONSCIOUS, -1)
    if not ctx.has(me, UNCONSCIOUS):
        ctx.say(WAKES)
        ctx.then(daze("1d6 minutes"))
        ctx.then(get_up())


@plugin.step(always=True)
def get_up(ctx: Context) -> None:
    update_penalty_and_pace(ctx)


@stun.modifies(*ACTIONS)
def reeling(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return stun.modifier(-5, message("stunned")) if ctx.has(who, STUNNED) else None
