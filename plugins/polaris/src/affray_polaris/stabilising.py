"""Critical and mortal wounds get worse by the minute until first aid stabilises them."""

from affray import NOBODY, Combatant, Context, Moment, Order, inflict, message, within
from affray_polaris.body import CRITICAL, LOCATIONS, MORTAL, WOUNDS, region
from affray_polaris.d20 import attempt
from affray_polaris.labels import labelled
from affray_polaris.sheet import sheet_of
from affray_polaris.shock import OUT_UNTIL_STABLE, come_round
from affray_polaris.state import BUSY, TICKS, alive, rounds_in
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
WORSENS = plugin.wording("worsens", "The wound to {actor}'s {location} worsens.")
TENDS = plugin.wording(
    "tends", "{actor} works on {target}'s {location}, for {minutes:minute|minutes}.", public="minutes"
)
STABLE = plugin.wording("stable", "{target}'s {location} is stabilised.")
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
    ctx.set(me, UNSTABLE[location], 1)
    ctx.later(call, Moment.END, rounds=rounds_in(ctx, minutes), target=NOBODY)
    ctx.say(NEEDS_AID, location=message(location), risk=risk, minutes=minutes)


@plugin.step(always=True)
def hold_on(ctx: Context, location: str) -> None:
    me = ctx.actor
    if not (alive(ctx, me) and ctx.has(me, UNSTABLE[location]) and ctx.has(me, TICKS[location, CRITICAL])):
        return
    if result := attempt(ctx, me, "constitution", sheet_of(me).levels["CON"]):
        minutes = 5 + result.modifier
        ctx.later(hold_on(location), Moment.END, rounds=rounds_in(ctx, minutes))
        ctx.say(HOLDS_ON, minutes=minutes)
    else:
        ctx.add(me, TICKS[location, CRITICAL], -1)
        ctx.say(WORSENS, location=message(location))
        tick(ctx, location, MORTAL)


@plugin.step(always=True)
def succumb(ctx: Context, location: str) -> None:
    if alive(ctx, ctx.actor) and ctx.has(ctx.actor, UNSTABLE[location]):
        die(ctx)


def stabilise_location(ctx: Context, who: Combatant, location: str) -> None:
    """Stop one location's wound worsening, and wake one who was only waiting for that."""
    if ctx.has(who, UNSTABLE[location]):
        ctx.set(who, UNSTABLE[location], 0)
        ctx.cancel(hold_on(location), who)
        ctx.cancel(succumb(location), who)
    if ctx.get(who, OUT_UNTIL_STABLE) and not any(ctx.has(who, each) for each in UNSTABLE.values()):
        ctx.set(who, OUT_UNTIL_STABLE, False)
        ctx.then(come_round(), actor=who, target=NOBODY)


def _location(ctx: Context, order: Order) -> str | None:
    """Return the location named, or else the worst that needs stabilising."""
    patient = order.target or ctx.actor
    unstable = [at for at in LOCATIONS if order.get("location", at) == at and ctx.has(patient, UNSTABLE[at])]
    return max(unstable, key=lambda at: worst_on(ctx, patient, at), default=None)


@stabilising.action(
    "stabilise",
    aim="anyone",
    aliases=["stabilize", "first aid"],
    options=labelled({"location": LOCATIONS, "kit": ["no kit"]}),
    once=True,
)
def stabilise(ctx: Context, order: Order) -> None:
    """Give about ten minutes of first aid to one location: the worst, unless another is named."""
    me, patient, location = ctx.actor, order.target or ctx.actor, _location(ctx, order)
    assert location
    severity = max(worst_on(ctx, patient, location), CRITICAL)
    table = (
        (
            severity >= MORTAL,
            -3 if region(location) == "limb" else -5,
            message("{wound}, {location}", wound=WOUNDS[severity].label, location=message(location)),
        ),
        (ctx.has(patient, TICKS[location, severity], 2), -2, message("several wounds")),
        (order.get("kit"), -5, message("no full kit")),
    )
    given = [stabilising.modifier(value, reason) for applies, value, reason in table if applies]
    result = attempt(ctx, me, "first aid", sheet_of(me).levels["first_aid"], patient, given=given)
    minutes = FIRST_AID_MINUTES - result.modifier
    inflict(ctx, me, BUSY, rounds_in(ctx, minutes))
    # Just before the clocks, so that help which ends on the last minute is in time.
    ctx.later(
        finish_first_aid(location, bool(result)),
        Moment.END,
        tick=-1,
        rounds=rounds_in(ctx, minutes),
        target=patient,
    )
    ctx.say(TENDS, target=patient, location=message(location), minutes=minutes)


@plugin.step(always=True, label="{actor} finishes first aid on {target}")
def finish_first_aid(ctx: Context, location: str, succeeded: bool) -> None:
    if not alive(ctx, ctx.target):
        return
    if succeeded and ctx.standing(ctx.actor):
        ctx.say(STABLE, location=message(location))
        stabilise_location(ctx, ctx.target, location)
    else:
        ctx.say(NOT_STABLE, location=message(location))


@stabilise.refuses
def cannot_stabilise(ctx: Context, order: Order) -> str | None:
    patient = order.target or ctx.actor
    if not alive(ctx, patient):
        return message("the patient is beyond help")
    if not _location(ctx, order):
        return message(
            "there is no wound to stabilise there"
            if order.get("location")
            else "there is no wound to stabilise"
        )
    if ctx.has(ctx.actor, BUSY):
        return message("another task is not finished")
    # Once the fighting is over, the walk is nothing beside the ten minutes.
    return (
        None
        if not ctx.foes() or within(ctx, ctx.actor, patient)
        else message("the patient is more than 3 m away")
    )
