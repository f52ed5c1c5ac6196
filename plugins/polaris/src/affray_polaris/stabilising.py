"""Critical and mortal wounds get worse by the minute until first aid stabilises them."""

from affray import NOBODY, Combatant, Context, Moment, Order, foreign, inflict, message
from affray_polaris.body import CRITICAL, LOCATIONS, MORTAL, WOUNDS, region
from affray_polaris.clocks import call_off, counting_days, in_minutes
from affray_polaris.d20 import Result, attempt
from affray_polaris.foreign_care import cannot_patch_up, out_of_reach, patch_up
from affray_polaris.sheet import sheet_of
from affray_polaris.shock import OUT_UNTIL_STABLE, come_round
from affray_polaris.state import BUSY, TICKS, alive, carer_of, rounds_in
from affray_polaris.system import plugin
from affray_polaris.wounds import die, tick, worst_on, wounded

FIRST_AID_MINUTES = 10

stabilising = plugin.rule(
    "stabilising", "Unless stabilised, a critical wound turns mortal and a mortal one kills."
)

UNSTABLE = {at: plugin.condition(f"{at} unstable", lasting=True) for at in LOCATIONS}  # not shown

NEEDS_AID = plugin.wording(
    "needs_aid", "{actor}'s {location} needs stabilising.", aside="{risk} in {minutes:minute|minutes}"
)
HOLDS_ON = plugin.wording("holds_on", "{actor} holds on.", aside="another test in {minutes:minute|minutes}")
OUTLASTS = plugin.wording("outlasts", "{actor} is tough enough to hold on until help comes.")
WORSENS = plugin.wording("worsens", "The wound to {actor}'s {location} worsens.")
TENDS = plugin.wording(
    "tends", "{actor} works on {target}'s {location}, for {minutes:minute|minutes}.", public="minutes"
)
STABLE = plugin.wording("stable", "{target}'s {location} is stabilised.")
TOO_LATE = plugin.wording("too_late", "{actor}'s {location} has not been stabilised in time.")
NOT_STABLE = plugin.wording("not_stable", "{actor} has failed to stabilise {target}'s {location}.")


@stabilising.on(wounded)
def start_the_clock(ctx: Context, location: str, severity: int) -> None:
    me, constitution = ctx.actor, sheet_of(ctx.actor).attributes.CON
    if severity >= MORTAL:
        call, minutes, risk = succumb(location), constitution, message("death")
    elif severity == CRITICAL and not ctx.has(me, UNSTABLE[location]):
        call, minutes, risk = hold_on(location), 2 * constitution, message("a CON test")
    else:
        return
    attended = ctx.has(me, UNSTABLE[location])
    ctx.set(me, UNSTABLE[location], 1)
    in_minutes(ctx, me, minutes, call)
    ctx.say(NEEDS_AID, location=message(location), risk=risk, minutes=minutes)
    if not attended:
        _call_the_carer(ctx, location)


@plugin.step(always=True)
def hold_on(ctx: Context, location: str) -> None:
    me = ctx.actor
    if not (alive(ctx, me) and ctx.has(me, UNSTABLE[location]) and ctx.has(me, TICKS[location, CRITICAL])):
        return
    result = attempt(ctx, me, "constitution", sheet_of(me).levels["CON"])
    if result.check.needs >= 20:
        # The test cannot fail, and would be rolled every few minutes for weeks.
        ctx.say(OUTLASTS)
    elif result:
        minutes = 5 + result.modifier
        in_minutes(ctx, me, minutes, hold_on(location))
        ctx.say(HOLDS_ON, minutes=minutes)
    else:
        ctx.add(me, TICKS[location, CRITICAL], -1)
        ctx.say(WORSENS, location=message(location))
        tick(ctx, location, MORTAL)


@plugin.step(always=True)
def succumb(ctx: Context, location: str) -> None:
    if alive(ctx, ctx.actor) and ctx.has(ctx.actor, UNSTABLE[location]):
        ctx.say(TOO_LATE, location=message(location))
        die(ctx)


def stabilise_location(ctx: Context, who: Combatant, location: str) -> None:
    """Stop one location's wound worsening, and wake one who was only waiting for that."""
    if ctx.has(who, UNSTABLE[location]):
        ctx.set(who, UNSTABLE[location], 0)
        call_off(ctx, who, hold_on(location))
        call_off(ctx, who, succumb(location))
    if ctx.get(who, OUT_UNTIL_STABLE) and not any(ctx.has(who, each) for each in UNSTABLE.values()):
        ctx.set(who, OUT_UNTIL_STABLE, False)
        ctx.then(come_round(), actor=who, target=NOBODY)


def _location(ctx: Context, order: Order) -> str | None:
    """Return the location named, or else the worst that needs stabilising."""
    patient = order.target or ctx.actor
    unstable = [at for at in LOCATIONS if order.get("location", at) == at and ctx.has(patient, UNSTABLE[at])]
    return max(unstable, key=lambda at: worst_on(ctx, patient, at), default=None)


def _first_aid(ctx: Context, patient: Combatant, location: str, *, kit: bool) -> tuple[Result, int]:
    """The actor sets to work. Return the test, and the minutes that the work will take."""
    severity = max(worst_on(ctx, patient, location), CRITICAL)
    table = (
        (
            severity >= MORTAL,
            -3 if region(location) == "limb" else -5,
            message("{wound}, {location}", wound=WOUNDS[severity].label, location=message(location)),
        ),
        (ctx.has(patient, TICKS[location, severity], 2), -2, message("several wounds")),
        (not kit, -5, message("no full kit")),
    )
    given = [stabilising.modifier(value, reason) for applies, value, reason in table if applies]
    result = attempt(
        ctx, ctx.actor, "first aid", sheet_of(ctx.actor).levels["first_aid"], patient, given=given
    )
    minutes = FIRST_AID_MINUTES - result.modifier
    ctx.say(TENDS, target=patient, location=message(location), minutes=minutes)
    return result, minutes


@stabilising.action(
    "stabilise",
    aim="anyone",
    aliases=["stabilize", "first aid"],
    options={"location": LOCATIONS, "kit": ["no kit"]},
    once=True,
    any_game=True,
)
def stabilise(ctx: Context, order: Order) -> None:
    """Give about ten minutes of first aid to one location: the worst, unless another is named."""
    me, patient = ctx.actor, order.target or ctx.actor
    if foreign(me, patient):
        patch_up(ctx, "first_aid", kit=not order.get("kit"))
        return
    location = _location(ctx, order)
    assert location
    result, minutes = _first_aid(ctx, patient, location, kit=not order.get("kit"))
    rounds = rounds_in(ctx, minutes)
    inflict(ctx, me, BUSY, rounds)
    # Just before the clocks, so that help which ends on the last minute is in time.
    ctx.later(finish_first_aid(location, bool(result)), Moment.END, tick=-1, rounds=rounds, target=patient)


@plugin.step(always=True, label="{actor} finishes first aid on {target}")
def finish_first_aid(ctx: Context, location: str, succeeded: bool) -> None:
    if not alive(ctx, ctx.target):
        return
    if succeeded and ctx.standing(ctx.actor):
        ctx.say(STABLE, location=message(location))
        stabilise_location(ctx, ctx.target, location)
    else:
        ctx.say(NOT_STABLE, location=message(location))


def _call_the_carer(ctx: Context, location: str) -> None:
    """Nobody can give an order in the middle of a rest, so the actor's carer gives first aid unasked."""
    me = ctx.actor
    if counting_days(ctx, me) and ctx.has(me, UNSTABLE[location]) and (carer := carer_of(ctx, me)):
        ctx.then(give_first_aid_unasked(location), actor=carer, target=me)


@plugin.step(always=True)
def give_first_aid_unasked(ctx: Context, location: str) -> None:
    result, minutes = _first_aid(ctx, ctx.target, location, kit=True)
    in_minutes(ctx, ctx.target, minutes, receive_first_aid(location, bool(result), result.check.needs > 0))


@plugin.step(always=True)
def receive_first_aid(ctx: Context, location: str, succeeded: bool, worth_repeating: bool) -> None:
    me = ctx.actor
    if alive(ctx, me) and ctx.has(me, UNSTABLE[location]) and (carer := carer_of(ctx, me)):
        ctx.then(finish_first_aid(location, succeeded), actor=carer, target=me)
        if worth_repeating and not succeeded:
            _call_the_carer(ctx, location)


@stabilise.refuses
def cannot_stabilise(ctx: Context, order: Order) -> str | None:
    patient = order.target or ctx.actor
    if not alive(ctx, patient):
        return message("the patient is beyond help")
    if foreign(ctx.actor, patient):
        return cannot_patch_up(ctx, order)
    if not _location(ctx, order):
        return message(
            "there is no wound to stabilise there"
            if order.get("location")
            else "there is no wound to stabilise"
        )
    if ctx.has(ctx.actor, BUSY):
        return message("another task is not finished")
    return out_of_reach(ctx, patient)
