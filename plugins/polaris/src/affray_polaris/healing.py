"""Healing over days and weeks, medical care, and how untreated wounds worsen."""

from typing import NamedTuple

from affray import NOBODY, Combatant, Context, Order, Recovery, Track, hooks, listed, message
from affray_polaris.body import (
    CRITICAL,
    DAMAGE_PER_STEP,
    DESTROYED,
    LIGHT,
    LOCATIONS,
    MODERATE,
    MORTAL,
    SERIOUS,
    WOUNDS,
    part,
)
from affray_polaris.d20 import attempt
from affray_polaris.other_games import BATTERED, FELLED_AT
from affray_polaris.sheet import sheet_of
from affray_polaris.shock import get_up
from affray_polaris.stabilising import stabilise_location
from affray_polaris.state import TICKS, alive
from affray_polaris.system import plugin
from affray_polaris.tables import SKILLS
from affray_polaris.wounds import after_effects, die, full, tick, worst_on, wounded

DAY = 24 * 60
WEEK, FOR_GOOD = 7, 1000


class Cure(NamedTuple):
    """One row of the healing table."""

    days: int
    unaided: bool
    skills: tuple[str, ...]
    """The tests that care takes. "either" is the better of Medicine and First aid."""
    modifier: tuple[int, ...]
    """For the head, the body, an arm and a leg."""
    weekly: bool
    infection: int
    """The modifier to the CON test of one who goes without care."""


# fmt: off
CURES = {
    LIGHT:     Cure( 1, True,  (),                      ( 0,  0,  0,  0), False,   0),
    MODERATE:  Cure( 3, True,  ("either",),             (+5, +5, +5, +5), False,  +5),
    SERIOUS:   Cure( 7, True,  ("either",),             (+3, +3, +3, +3), False,   0),
    CRITICAL:  Cure(21, False, ("medicine",),           ( 0,  0,  0,  0), True,   -5),
    MORTAL:    Cure(35, False, ("surgery", "medicine"), (-7, -5, -3, -3), True,  -10),
    DESTROYED: Cure(21, False, ("surgery", "medicine"), (-3, -3, -3, -3), True,  -10),
}
# fmt: on

healing = plugin.rule(
    "healing", "Each period lowers a wound a step; the worst need care.", topic="healing", essential=True
)
infection = plugin.rule("infection", "An untreated wound calls for a CON test every two days.")

DAYS_HEALED = {row: plugin.track(f"{ticks.name}_days", 0, lasting=True) for row, ticks in TICKS.items()}
CARE_LEFT = {at: plugin.track(f"{at}_care".replace(" ", "_"), 0, lasting=True) for at in LOCATIONS}
"""The days for which a location counts as treated."""
NEGLECT = {at: plugin.track(f"{at}_neglect".replace(" ", "_"), 0, lasting=True) for at in LOCATIONS}
OPERATED: Track[frozenset[str]] = plugin.track("operated", frozenset(), lasting=True)
CARER: Track[Combatant] = plugin.track("carer", NOBODY)
TIME_OF_DAY = plugin.track("minutes_of_the_day", 0, lasting=True)
MINUTES_TO_LIVE = plugin.track("minutes_to_live", 0, lasting=True)
SPARE_HEALING = plugin.track("spare_healing", 0, lasting=True)

EASES = plugin.wording("eases", "The {wound} wound to {actor}'s {location} is now {now}.")
NOT_ENOUGH = plugin.wording(
    "not_enough", "No wound of {actor}'s closes yet.", aside="{spare} of {needed} points"
)
WHOLE = plugin.wording("whole", "{actor} has no wound to heal.")
PAST_HEALING = plugin.wording("past_healing", "{target} is past healing.")
TREATS = plugin.wording("treats", "{actor} treats {target}'s {location}.")
FAILS_TO_TREAT = plugin.wording("fails_to_treat", "{actor}'s care of {target}'s {location} fails.")
FESTERS = plugin.wording("festers", "The untreated wound to {actor}'s {location} festers.")
CLEAN = plugin.wording("stays_clean", "The untreated wound to {actor}'s {location} stays clean.")
FADING = plugin.wording("fading", "{actor} is dying for want of care.", aside="{hours:hour|hours} left")
AT_RISK = plugin.wording("at_risk", "{actor}'s wounds can be made worse by {risks}.", secret=True)


def _worst(ctx: Context, who: Combatant) -> dict[str, int]:
    return {at: severity for at in LOCATIONS if (severity := worst_on(ctx, who, at))}


@healing.on(hooks.recovery)
def recover(ctx: Context, recovery: Recovery) -> bool:
    me = ctx.target
    if not alive(ctx, me):
        ctx.say(PAST_HEALING)
        return True
    if recovery.points:
        # Other games heal on the scale of their blows, where a mortal wound is FELLED_AT points.
        scale = FELLED_AT // (MORTAL * DAMAGE_PER_STEP)
        points = max(recovery.points // scale, 1) if "foreign" in recovery.tags else recovery.points
        ctx.set(me, BATTERED, max(ctx.get(me, BATTERED) - points * scale, 0))
        ctx.then(mend(points), actor=me, target=NOBODY)
    if recovery.minutes:
        if not recovery.resting:
            ctx.then(warn_of_risks(), actor=me, target=NOBODY)
        ctx.then(convalesce(recovery.minutes), actor=me, target=NOBODY)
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
            ctx.get(me, MINUTES_TO_LIVE) * (max(_worst(ctx, me).values(), default=0) >= MORTAL),
        )
    if worst_on(ctx, me, location) < MODERATE:
        ctx.set(me, NEGLECT[location], 0)
    stabilise_location(ctx, me, location)


@plugin.step(always=True)
def mend(ctx: Context, points: int) -> None:
    """Healing given at once: each 5 points lower the worst wound a step, and the rest is kept."""
    me, step = ctx.actor, DAMAGE_PER_STEP
    if not (worst := _worst(ctx, me)):
        ctx.say(WHOLE)
    elif (points := points + ctx.get(me, SPARE_HEALING)) < step:
        ctx.say(NOT_ENOUGH, spare=points, needed=step)
    while worst and points >= step:
        location = max(worst, key=worst.__getitem__)
        _lower(ctx, location, worst[location], 1)
        points, worst = points - step, _worst(ctx, me)
    ctx.set(me, SPARE_HEALING, points if worst else 0)
    ctx.then(get_up())


@plugin.step(always=True)
def warn_of_risks(ctx: Context) -> None:
    if ctx.uses(after_effects) and (worst := max(_worst(ctx, ctx.actor).values(), default=0)):
        ctx.say(
            AT_RISK,
            risks=listed([message("overexertion"), message("infection")][: 1 + (worst >= MODERATE)], "or"),
        )


@plugin.step(always=True)
def convalesce(ctx: Context, minutes: int) -> None:
    """Time passes for the actor, a day at a time."""
    me = ctx.actor
    if not alive(ctx, me):
        return
    passing = min(minutes, DAY - ctx.get(me, TIME_OF_DAY))
    if left := ctx.get(me, MINUTES_TO_LIVE):
        if left <= passing:
            die(ctx)
            return
        ctx.add(me, MINUTES_TO_LIVE, -passing)
    worst = _worst(ctx, me)
    if not (worst or ctx.has(me, BATTERED)):
        ctx.set(me, TIME_OF_DAY, 0)
        return
    ctx.add(me, TIME_OF_DAY, passing)
    if ctx.has(me, TIME_OF_DAY, DAY):
        ctx.set(me, TIME_OF_DAY, 0)
        ctx.set(me, BATTERED, 0)
        for location in worst:
            ctx.then(give_care(location), actor=ctx.get(me, CARER), target=me)
            ctx.then(end_day(location))
        ctx.then(get_up())
    if minutes > passing:
        ctx.then(convalesce(minutes - passing))


@plugin.step(always=True)
def end_day(ctx: Context, location: str) -> None:
    me = ctx.actor
    if not alive(ctx, me):
        return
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
        # A tick on the same row is the same wound gone bad: it is not a fresh one to stabilise.
        if full(ctx, location, severity):
            tick(ctx, location, severity)
        else:
            ctx.add(me, TICKS[location, severity], 1)


@healing.on(wounded)
def start_afresh(ctx: Context, location: str, severity: int) -> None:
    ctx.set(ctx.actor, DAYS_HEALED[location, severity], 0)
    if severity >= MODERATE:
        ctx.set(ctx.actor, CARE_LEFT[location], 0)
    if severity >= MORTAL:
        ctx.set(ctx.actor, OPERATED, ctx.get(ctx.actor, OPERATED) - {location})


def _skills_for(ctx: Context, patient: Combatant, location: str) -> list[str]:
    """Return the tests by which the actor would treat a location: none if there is no need or no way."""
    severity, sheet = worst_on(ctx, patient, location), sheet_of(ctx.actor)
    if not severity or ctx.has(patient, CARE_LEFT[location]):
        return []
    skills = [
        each
        for each in CURES[severity].skills
        if each != "surgery" or location not in ctx.get(patient, OPERATED)
    ]
    if skills == ["either"]:
        return [max("first_aid", "medicine", key=lambda skill: sheet.levels[skill].level)]
    return skills if all(skill in sheet.skills for skill in skills) else []


@plugin.step(always=True)
def give_care(ctx: Context, location: str) -> None:
    me, patient = ctx.actor, ctx.target
    if not (ctx.standing(me) and alive(ctx, patient) and (skills := _skills_for(ctx, patient, location))):
        return
    severity = worst_on(ctx, patient, location)
    cure, extra = CURES[severity], ctx.get(patient, TICKS[location, severity]) - 1
    given = [
        healing.modifier(
            cure.modifier[part(location)], message("{wound} wound", wound=WOUNDS[severity].label)
        )
    ]
    given += [healing.modifier(-2 * extra, message("several wounds"))] * (extra > 0)
    for skill in skills:
        if not attempt(ctx, me, "care", sheet_of(me).levels[skill], patient, given=given):
            ctx.say(FAILS_TO_TREAT, location=message(location))
            return
        if skill == "surgery":
            ctx.set(patient, OPERATED, ctx.get(patient, OPERATED) | {location})
    ctx.set(patient, CARE_LEFT[location], WEEK if cure.weekly else FOR_GOOD)
    ctx.set(patient, NEGLECT[location], 0)
    if severity >= MORTAL:
        ctx.set(patient, MINUTES_TO_LIVE, 0)
    ctx.say(TREATS, location=message(location))


@healing.action("treat", aim="anyone", aliases=["soigne"], once=True)
def treat(ctx: Context, order: Order) -> None:
    """Take somebody into care: treat each location now, and again as days pass whenever it needs it."""
    patient = order.target or ctx.actor
    ctx.set(patient, CARER, ctx.actor)
    for location in LOCATIONS:
        ctx.then(give_care(location), target=patient)


@treat.refuses
def cannot_treat(ctx: Context, order: Order) -> str | None:
    patient = order.target or ctx.actor
    if not alive(ctx, patient):
        return message("the patient is beyond help")
    if any(_skills_for(ctx, patient, location) for location in LOCATIONS):
        return None
    untreated = [
        severity for at, severity in _worst(ctx, patient).items() if not ctx.has(patient, CARE_LEFT[at])
    ]
    skills = CURES[max(untreated, default=LIGHT)].skills
    if not skills:
        return message("no wound needs care")
    return message("that takes {skills} on the sheet", skills=[SKILLS[skill][-1] for skill in skills])
