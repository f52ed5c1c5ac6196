"""Charging, and getting past a front line."""

from affray import (
    ENGAGES,
    POSITION,
    REACH,
    REAR,
    Blow,
    Combatant,
    Context,
    Order,
    approach,
    engaging,
    hooks,
    message,
    within,
)
from affray_adnd import (
    FOOT,
    MELEE,
    SYSTEM,
    AdndSheet,
    cannot_charge,
    charge_tags,
    fight,
    lose_wind,
    melee_names,
    move,
    seams,
    swing,
    wield,
)
from affray_derenworld.attacks import opportunity, single_routine
from affray_derenworld.game import has_initiative, has_surprise, is_adnd, plugin
from affray_derenworld.part import Options
from affray_derenworld.strength import edge, lay_hold, overbear

RUN_UP = 30 * FOOT
SQUEEZING_SIZES = 2
"""With no room, a bypass needs this many sizes between the two: to slip under, or to step over."""
FOLLOW_THROUGH = (message("overbear"), message("breakthrough"))

DREW_BLOOD = plugin.track("drew_blood", 0, each_round=True)
PAST_THE_LINE = plugin.track("past_the_line", 0)

CHARGES = plugin.wording("charges", "{actor} charges {target}.", several="{actor} charge {target}.")
CHECKED = plugin.wording(
    "checked",
    "{actor}'s charge loses its force, for want of the initiative.",
    several="The charge of {actor} loses its force, for want of the initiative.",
)
CHARGES_ON = plugin.wording("charges_on", "{actor} charges on into the second rank.")
GOES_ROUND = plugin.wording(
    "goes_round",
    "{actor} makes to get past the front line.",
    several="{actor} make to get past the front line.",
)
REACHES = plugin.wording("reaches", "{actor} reaches {target}.", several="{actor} reach {target}.")

charge = plugin.rule(
    "charge",
    "A charge needs 30 feet and the initiative, and may go on to the second rank, overbear or break through.",
    topic="charging",
)
bypass = plugin.rule(
    "bypass",
    "Going round or through the front line draws free attacks, and takes the round unless much faster.",
)


@charge.action("charge", options={"weapon": melee_names, "then": FOLLOW_THROUGH}, once=True, any_game=True)
def run_at(ctx: Context, order: Order) -> None:
    """Run at a foe 30 feet or more away. Add "overbear" or "breakthrough" for one who is only hurt."""
    me, foe = ctx.actor, ctx.target
    lose_wind(ctx)
    ctx.say(CHARGES)
    if approach(ctx, me, foe, move(ctx, "charge")):
        met = is_adnd(foe) and bool(seams.meets_charge(ctx))
        ctx.then(strike_home(order.get("weapon", ""), order.get("then", ""), met))


@run_at.refuses
def no_run_up(ctx: Context, order: Order) -> str | None:
    # A centimetre short, so that exactly 30 feet will do.
    if within(ctx, ctx.actor, order.target, RUN_UP - 0.01):
        return message("a charge needs a run of 30 feet (9.1 m)")
    return cannot_charge(ctx, order)


@plugin.step()
def strike_home(ctx: Context, weapon: str, then: str, met: bool) -> None:
    """The actor ends the run with one routine, unless the blow that `met` them has felled them."""
    me, foe = ctx.actor, ctx.target
    if met and not ctx.standing(me):
        return
    succeeds = has_initiative(ctx, me, foe)
    if not succeeds:
        ctx.say(CHECKED)
    _strike(ctx, weapon, charge_tags(ctx) if succeeds else MELEE)
    if succeeds:
        ctx.then(follow_through(weapon, then))


def _strike(ctx: Context, weapon: str, tags: frozenset[str]) -> None:
    ctx.set(ctx.actor, ENGAGES, ctx.target)
    if named := ctx.actor.sheet(AdndSheet).arms.get(weapon):
        wield(ctx, named)
    for attack in single_routine(ctx, tags, named):
        # At once, since what follows hangs on it.
        ctx.then(swing(attack._replace(tags=attack.tags | {"free"})))


@charge.on(seams.harmed)
def note_the_wound(ctx: Context, blow: Blow) -> None:
    if "charge" in blow.tags:
        ctx.set(ctx.actor, DREW_BLOOD, 1)


@plugin.step()
def follow_through(ctx: Context, weapon: str, then: str) -> None:
    """The actor goes on over a fallen foe or, being the larger or steadier, may press one who is hurt."""
    me, foe = ctx.actor, ctx.target
    second_rank = ctx.allies(foe).where(REAR, True).within(REACH, me)
    if not ctx.standing(foe):
        if not ctx.get(foe, REAR) and second_rank:
            ctx.then(charge_on(weapon), target=second_rank.pick())
    elif is_adnd(foe) and edge(me, foe) > 0 and ctx.has(me, DREW_BLOOD):
        then = then or ctx.choose(
            me, message("Press the charge?"), [message("stop"), *FOLLOW_THROUGH], "stop"
        )
        if then == "overbear" and ctx.uses(overbear):
            ctx.then(lay_hold(0))
        elif then == "breakthrough" and second_rank.without(foe):
            ctx.say(GOES_ROUND)
            ctx.then(opportunity(), actor=foe, target=me)
            ctx.then(come_out_behind(False), target=second_rank.without(foe).pick())


@plugin.step()
def charge_on(ctx: Context, weapon: str) -> None:
    """The actor carries the charge into the second rank."""
    ctx.say(CHARGES_ON)
    ctx.set(ctx.actor, PAST_THE_LINE, 1)
    _strike(ctx, weapon, MELEE | {"charge"})


def _in_the_way(ctx: Context, foe: Combatant) -> Combatant:
    """Return the one of the front line who is fighting the actor, or else the nearest of it."""
    front = ctx.allies(foe).where(REAR, False).without(foe).within(REACH, foe)
    return front.where(ENGAGES, ctx.actor).nearest(ctx.actor) or front.nearest(ctx.actor)


@bypass.action("bypass", aliases=["break through", "go round"], once=True, any_game=True)
def get_past(ctx: Context, order: Order) -> None:
    """Go round or through the front line to a foe behind it, taking free attacks on the way."""
    me, guard = ctx.actor, _in_the_way(ctx, ctx.target)
    ctx.say(GOES_ROUND)
    surprise = has_surprise(ctx, me, guard)
    quick = surprise or not guard or move(ctx) >= 2 * (hooks.movement(ctx, guard, "walk") or 0)
    engaging(ctx, me).of_system(SYSTEM).without(guard).each(opportunity(), target=me)
    ctx.copy(me, POSITION, (ctx.target, POSITION))
    if guard and not surprise:
        ctx.then(opportunity(), actor=guard, target=me)
    ctx.then(come_out_behind(quick))


@get_past.refuses
def no_way_past(ctx: Context, order: Order) -> str | None:
    me, foe = ctx.actor, order.target
    if not ctx.get(foe, REAR) or not (guard := _in_the_way(ctx, foe)):
        return message("a bypass is for a foe in the rear rank, behind a front line")
    if not within(ctx, me, foe, move(ctx)):
        return message("a bypass covers only {reach:.0f} m", reach=move(ctx))
    sizes = abs(me.sheet(AdndSheet).size_step - guard.sheet(AdndSheet).size_step) if is_adnd(guard) else 0
    if not ctx.options(Options).room and sizes < SQUEEZING_SIZES:
        return message("with no room to go round, it takes a difference of two sizes")
    return None


@plugin.step()
def come_out_behind(ctx: Context, and_strike: bool) -> None:
    """The actor, if still standing, engages the target in the second rank."""
    if ctx.standing(ctx.actor):
        ctx.set(ctx.actor, ENGAGES, ctx.target)
        ctx.set(ctx.actor, PAST_THE_LINE, 1)
        ctx.say(REACHES)
        if and_strike:
            fight(ctx)
