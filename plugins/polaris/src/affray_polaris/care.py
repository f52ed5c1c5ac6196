"""The healing table, and the medical care that it calls for."""

from typing import NamedTuple

from affray import Combatant, Context, Order, Track, foreign, message
from affray_polaris.body import CRITICAL, DESTROYED, LIGHT, LOCATIONS, MODERATE, MORTAL, SERIOUS, WOUNDS, part
from affray_polaris.d20 import attempt
from affray_polaris.foreign_care import cannot_patch_up, patch_up
from affray_polaris.sheet import sheet_of
from affray_polaris.stabilising import UNSTABLE
from affray_polaris.state import CARER, CARERS_NAME, TICKS, alive
from affray_polaris.system import plugin
from affray_polaris.tables import SKILLS
from affray_polaris.wounds import worst_on, worst_wounds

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

CARE_LEFT = {at: plugin.track(f"{at}_care".replace(" ", "_"), 0, lasting=True) for at in LOCATIONS}
"""The days for which a location counts as treated."""
NEGLECT = {at: plugin.track(f"{at}_neglect".replace(" ", "_"), 0, lasting=True) for at in LOCATIONS}
OPERATED: Track[frozenset[str]] = plugin.track("operated", frozenset(), lasting=True)
MINUTES_TO_LIVE = plugin.track("minutes_to_live", 0, lasting=True, fatal=True)

TREATS = plugin.wording("treats", "{actor} treats {target}'s {location}.")
FAILS_TO_TREAT = plugin.wording("fails_to_treat", "{actor}'s care of {target}'s {location} fails.")
STILL_UNSTABLE = plugin.wording("still_unstable", "{target}'s {location} still needs stabilising.")


def _better_skill(who: Combatant) -> str:
    return max("first_aid", "medicine", key=lambda skill: sheet_of(who).levels[skill].level)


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
        return [_better_skill(ctx.actor)]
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


@healing.action("treat", aim="anyone", aliases=["soigne"], once=True, any_game=True)
def treat(ctx: Context, order: Order) -> None:
    """Take somebody into care: treat each location now, and again as days pass whenever it needs it."""
    patient = order.target or ctx.actor
    if foreign(ctx.actor, patient):
        patch_up(ctx, _better_skill(ctx.actor))
        return
    ctx.set(patient, CARER, ctx.actor)
    ctx.set(patient, CARERS_NAME, ctx.actor.name)
    for location in LOCATIONS:
        ctx.then(give_care(location), target=patient)
    ctx.then(warn_of_the_unstable(), target=patient)


@plugin.step()
def warn_of_the_unstable(ctx: Context) -> None:
    """Care does not stop a wound's clock, and a game master who goes straight to `rest` would lose the patient."""
    for location in LOCATIONS:
        if ctx.has(ctx.target, UNSTABLE[location]):
            ctx.say(STILL_UNSTABLE, location=location)


@treat.refuses
def cannot_treat(ctx: Context, order: Order) -> str | None:
    patient = order.target or ctx.actor
    if not alive(ctx, patient):
        return message("the patient is beyond help")
    if foreign(ctx.actor, patient):
        return cannot_patch_up(ctx, order)
    if any(_skills_for(ctx, patient, location) for location in LOCATIONS):
        return None
    untreated = [
        severity for at, severity in worst_wounds(ctx, patient).items() if not ctx.has(patient, CARE_LEFT[at])
    ]
    skills = CURES[max(untreated, default=LIGHT)].skills
    if not skills:
        return message("no wound needs care")
    return message("that takes {skills} on the sheet", skills=[SKILLS[skill][-1] for skill in skills])
