"""Healing, at once or over days and weeks, and how wounds worsen as those go by."""

from affray import NOBODY, Context, Recovery, hooks, listed, message
from affray_polaris.body import (
    CRITICAL,
    DAMAGE_PER_STEP,
    DESTROYED,
    MODERATE,
    MORTAL,
    WOUNDS,
)
from affray_polaris.care import CARE_LEFT, CURES, MINUTES_TO_LIVE, NEGLECT, OPERATED, give_care, healing
from affray_polaris.clocks import DUE, go_by, stop_counting, until_due
from affray_polaris.d20 import attempt
from affray_polaris.other_games import BATTERED, POINTS_A_DAMAGE
from affray_polaris.overexertion import MENDING, exert, overexertion
from affray_polaris.sheet import sheet_of
from affray_polaris.shock import get_up
from affray_polaris.stabilising import stabilise_location
from affray_polaris.state import DAY, TICKS, alive, carer_of
from affray_polaris.system import plugin
from affray_polaris.wounds import aggravate, die, eased, full, worst_on, worst_wounds, wounded

infection = plugin.rule("infection", "An untreated wound calls for a CON test every two days.")

DAYS_HEALED = {row: plugin.track(f"{ticks.name}_days", 0, lasting=True) for row, ticks in TICKS.items()}
TIME_OF_DAY = plugin.track("minutes_of_the_day", 0, lasting=True)
MINUTES_UP = plugin.track("minutes_without_rest", 0, lasting=True)
SPARE_HEALING = plugin.track("spare_healing", 0, lasting=True)

EASES = plugin.wording("eases", "The {wound} wound to {actor}'s {location} is now {now}.")
NOT_ENOUGH = plugin.wording(
    "not_enough", "No wound of {actor}'s closes yet.", aside="{spare} of {needed} points"
)
WHOLE = plugin.wording("whole", "{actor} has no wound to heal.")
PAST_HEALING = plugin.wording("past_healing", "{target} is past healing.")
FESTERS = plugin.wording("festers", "The untreated wound to {actor}'s {location} festers.")
CLEAN = plugin.wording("stays_clean", "The untreated wound to {actor}'s {location} stays clean.")
FADING = plugin.wording("fading", "{actor} is dying for want of care.", aside="{hours:hour|hours} left")
AT_RISK = plugin.wording("at_risk", "{actor}'s wounds can be made worse by {risks}.", secret=True)


@healing.on(hooks.recovery)
def recover(ctx: Context, recovery: Recovery) -> bool:
    me = ctx.target
    if not alive(ctx, me):
        ctx.say(PAST_HEALING)
        return True
    if recovery.points:
        points = recovery.points
        if "foreign" in recovery.tags:
            points = max(points // POINTS_A_DAMAGE, 1)
        ctx.set(me, BATTERED, max(ctx.get(me, BATTERED) - points * POINTS_A_DAMAGE, 0))
        ctx.then(mend(points), actor=me, target=NOBODY)
    if recovery.minutes:
        ctx.set(me, DUE, ())
        minutes, resting = recovery.minutes, recovery.resting
        for call in (warn_of_risks(resting), convalesce(minutes, resting), stop_counting()):
            ctx.then(call, actor=me, target=NOBODY)
    return True


def _lower(ctx: Context, location: str, severity: int, ticks: int) -> None:
    """Move some of the actor's ticks up a row. Those that find no empty box are gone."""
    me, now = ctx.actor, CRITICAL if severity == DESTROYED else severity - 1
    ctx.add(me, TICKS[location, severity], -ticks)
    ctx.set(me, DAYS_HEALED[location, severity], 0)
    if now and not ctx.has(me, TICKS[location, now]):
        # A row that overflowed still has the days of the wounds that it held.
        ctx.set(me, DAYS_HEALED[location, now], 0)
    for _ in range(ticks):
        if now and not full(ctx, location, now):
            ctx.add(me, TICKS[location, now], 1)
    ctx.say(
        EASES,
        wound=WOUNDS[severity].label,
        location=message(location),
        now=WOUNDS[now].label if now else message("healed"),
    )
    if worst_on(ctx, me, location) < MORTAL:
        ctx.set(
            me,
            MINUTES_TO_LIVE,
            ctx.get(me, MINUTES_TO_LIVE) * (max(worst_wounds(ctx, me).values(), default=0) >= MORTAL),
        )
    if worst_on(ctx, me, location) < MODERATE:
        ctx.set(me, NEGLECT[location], 0)
    stabilise_location(ctx, me, location)
    eased(ctx, location, severity)


@plugin.step(always=True)
def mend(ctx: Context, points: int) -> None:
    """Healing given at once: each 5 points lower the worst wound a step, and the rest is kept."""
    me, step = ctx.actor, DAMAGE_PER_STEP
    if not (worst := worst_wounds(ctx, me)):
        ctx.say(WHOLE)
    elif (points := points + ctx.get(me, SPARE_HEALING)) < step:
        ctx.say(NOT_ENOUGH, spare=points, needed=step)
    while worst and points >= step:
        location = max(worst, key=worst.__getitem__)
        _lower(ctx, location, worst[location], 1)
        points, worst = points - step, worst_wounds(ctx, me)
    ctx.set(me, SPARE_HEALING, points if worst else 0)
    ctx.then(get_up())


@plugin.step(always=True)
def warn_of_risks(ctx: Context, resting: bool = False) -> None:
    me, worst = ctx.actor, worst_wounds(ctx, ctx.actor)
    risks = []
    if worst and not resting and ctx.uses(overexertion) and ctx.standing(me):
        risks.append(message("overexertion"))
    if ctx.uses(infection) and any(worst[at] >= MODERATE and not ctx.has(me, CARE_LEFT[at]) for at in worst):
        risks.append(message("infection"))
    if risks:
        ctx.say(AT_RISK, risks=listed(risks, "or"))


@plugin.step(always=True)
def convalesce(ctx: Context, minutes: int, resting: bool = True) -> None:
    """Time passes for the actor: to the end of the day, or to the next thing that is due, and so on."""
    me = ctx.actor
    if not alive(ctx, me):
        return
    passing = until_due(ctx, min(minutes, DAY - ctx.get(me, TIME_OF_DAY)))
    if left := ctx.get(me, MINUTES_TO_LIVE):
        if left <= passing:
            die(ctx)
            return
        ctx.add(me, MINUTES_TO_LIVE, -passing)
    worst = worst_wounds(ctx, me)
    if not (worst or ctx.has(me, BATTERED)):
        ctx.set(me, TIME_OF_DAY, 0)
        ctx.set(me, MINUTES_UP, 0)
        return
    go_by(ctx, passing)
    ctx.add(me, TIME_OF_DAY, passing)
    if not resting and ctx.standing(me):
        ctx.add(me, MINUTES_UP, passing)
    if ctx.has(me, TIME_OF_DAY, DAY):
        ctx.set(me, TIME_OF_DAY, 0)
        ctx.set(me, BATTERED, 0)
        if ctx.has(me, MINUTES_UP, 2 * DAY):
            ctx.add(me, MINUTES_UP, -2 * DAY)
            exert(ctx)
        for location in worst:
            ctx.then(give_care(location), actor=carer_of(ctx, me), target=me)
            ctx.then(end_day(location))
        ctx.then(get_up())
    if minutes > passing:
        ctx.then(convalesce(minutes - passing, resting))


@plugin.step(always=True)
def end_day(ctx: Context, location: str) -> None:
    me = ctx.actor
    if not alive(ctx, me):
        return
    ctx.set(me, MENDING, True)
    if treated := ctx.has(me, CARE_LEFT[location]):
        ctx.add(me, CARE_LEFT[location], -1)
    ticked = {severity: ctx.get(me, TICKS[location, severity]) for severity in CURES}
    for severity, cure in CURES.items():
        if ticked[severity] and (cure.unaided or treated):
            ctx.add(me, DAYS_HEALED[location, severity], 1)
            if ctx.has(me, DAYS_HEALED[location, severity], cure.days):
                _lower(ctx, location, severity, ticked[severity])
    if not treated and ctx.uses(infection) and (severity := worst_on(ctx, me, location)) >= MODERATE:
        ctx.add(me, NEGLECT[location], 1)
        if ctx.has(me, NEGLECT[location], 2):
            ctx.set(me, NEGLECT[location], 0)
            _risk_infection(ctx, location, severity)


def _risk_infection(ctx: Context, location: str, severity: int) -> None:
    me, sheet = ctx.actor, sheet_of(ctx.actor)
    given = [
        infection.modifier(
            CURES[severity].infection, message("untreated {wound} wound", wound=WOUNDS[severity].label)
        )
    ]
    resisted = attempt(ctx, me, "constitution", sheet.levels["CON"], given=given)
    if severity >= MORTAL:
        minutes = sheet.attributes.CON * (60 if resisted else 30)
        ctx.set(me, MINUTES_TO_LIVE, min(minutes, ctx.get(me, MINUTES_TO_LIVE) or minutes))
        ctx.say(FADING, hours=minutes / 60)
    elif resisted and severity < CRITICAL:
        ctx.say(CLEAN, location=message(location))
    else:
        ctx.say(FESTERS, location=message(location))
        aggravate(ctx, location, severity)


@healing.on(wounded)
def start_afresh(ctx: Context, location: str, severity: int) -> None:
    ctx.set(ctx.actor, DAYS_HEALED[location, severity], 0)
    if severity >= MODERATE:
        ctx.set(ctx.actor, CARE_LEFT[location], 0)
    if severity >= MORTAL:
        ctx.set(ctx.actor, OPERATED, ctx.get(ctx.actor, OPERATED) - {location})
