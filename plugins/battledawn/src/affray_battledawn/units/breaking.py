"""The synthesis that ends a round: units break, reform or quit the field."""

from affray import (
    BODIES,
    BODIES_AT_FIRST,
    ENGAGES,
    FATE,
    NOBODY,
    Combatant,
    Context,
    Crowd,
    Fate,
    Moment,
    Order,
    Recovery,
    hooks,
    lift,
    message,
)
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.steps import check_step, roll_step
from affray_battledawn.tables import ATTRIBUTE
from affray_battledawn.units import hookspecs
from affray_battledawn.units.casualties import FALLEN, disband_if_empty, heal_light_damage
from affray_battledawn.units.heroes import close_ranks, leaders_of
from affray_battledawn.units.tally import FOUGHT, TENDED
from affray_battledawn.units.unit import (
    BREAK_THRESHOLD,
    COHESION,
    FORMED,
    HIT_POINTS,
    LIGHT_DAMAGE,
    MEMBERS,
    figure_of,
    form_up,
    is_unit,
    units,
)

breaking = plugin.rule(
    "breaking",
    "A unit that has lost half its hit points can only flee, or stand idle for a round and test its morale.",
    any_system=True,
)

BROKEN = plugin.condition("broken")
ROUTED = plugin.condition("routed")
"""Broken, and has failed to reform."""
SHATTERED = plugin.track("shattered", False)
"""Broken, and too badly mauled for the tactic to try reforming."""
SHARE_LEFT = plugin.track("share_left", 0)
"""Of a unit at its threshold: its cohesion, which is 0 or less, as a percentage of the threshold."""
REFORMING = plugin.track("reforming", False, each_round=True)
RALLIED = plugin.track("rallied", False, each_round=True)
"""A hero's command has succeeded this round."""

SYNTHESIS = plugin.wording(
    "synthesis",
    "{actor}: {fallen} lost this round.",
    aside="{left} left, cohesion {cohesion}",
    public="fallen",
    detail=True,
)
WAVERS = plugin.wording(
    "wavers", "{actor}: the unit wavers.", several="{actor} waver.", aside="cohesion {cohesion}"
)
BREAKS = plugin.wording("breaks", "{actor}: the unit breaks!", several="{actor} break!", item="{actor}")
TAKES_HEART = plugin.wording(
    "takes_heart", "{actor}: the unit takes heart.", aside="cohesion {cohesion}", detail=True
)
REGROUPS = plugin.wording("regroups", "{actor}: the unit stands idle, trying to reform.")
REFORMS = plugin.wording("reforms", "{actor}: the unit reforms.")
RECOVERS = TENDED._replace(detail=True)
FAILS = plugin.wording("fails_to_reform", "{actor}: the unit fails to reform.")
QUITS = plugin.wording("quits", "{actor}: the unit flees the field.")

# After bleeding and the like, and before conditions wear off.
SYNTHESIS_TICK = 500
TAKING_HEART = 0.5
"""The share of its threshold that a unit regains."""
DAY = 24 * 60


@units.at(Moment.END, tick=SYNTHESIS_TICK)
def synthesis(ctx: Context) -> None:
    """Every unit takes account of the round."""
    ctx.everyone().having(FORMED).each(take_stock())
    if ctx.uses(breaking):
        ctx.then(break_the_worst())
    ctx.everyone().having(FORMED).each(look_to_morale())


@plugin.step()
def take_stock(ctx: Context) -> None:
    """The actor counts its losses."""
    unit = ctx.actor
    members, bodies = (unit, MEMBERS), (unit, BODIES)
    if ctx.exceeds(members, bodies) or ctx.exceeds(bodies, members):
        # The game master has set the number of members.
        ctx.add(unit, COHESION, ctx.gap(members, bodies) * ctx.get(unit, HIT_POINTS))
        ctx.copy(unit, BODIES, members)
        disband_if_empty(ctx, unit)
    if not ctx.standing(unit):
        return
    ctx.then(close_ranks())
    if ctx.has(unit, FALLEN):
        ctx.say(SYNTHESIS, fallen=FALLEN.of(unit), left=MEMBERS.of(unit), cohesion=COHESION.of(unit))
    if not (ctx.has(unit, COHESION) or ctx.has(unit, BROKEN)):
        ctx.then(measure_the_collapse())


@plugin.step()
def measure_the_collapse(ctx: Context) -> None:
    """Note how far the actor is past its break threshold."""
    unit = ctx.actor
    ctx.set(unit, SHARE_LEFT, 100 * ctx.get(unit, COHESION) // max(ctx.get(unit, BREAK_THRESHOLD), 1))


@plugin.step()
def break_the_worst(ctx: Context) -> None:
    """Of the units at their thresholds, the worst off breaks first. Those that fought it take heart."""

    def at_threshold(units: Crowd) -> Crowd:
        return units.having(FORMED).lacking(COHESION).lacking(BROKEN)

    if not (failing := at_threshold(ctx.everyone())):
        return
    unit = (at_threshold(ctx.everyone().by_lot()) if failing.at_least(2) else failing).least(SHARE_LEFT)
    ctx.set(unit, BROKEN, 1)
    ctx.say(BREAKS, actor=unit)
    ctx.foes(unit).where(FOUGHT, unit).lacking(BROKEN).each(take_heart())
    ctx.then(break_the_worst())


@plugin.step()
def take_heart(ctx: Context) -> None:
    """The actor regains some cohesion, since the unit that it is fighting has broken."""
    unit = ctx.actor
    full = ctx.get(unit, BREAK_THRESHOLD)
    ctx.add(unit, COHESION, int(full * TAKING_HEART))
    if ctx.has(unit, COHESION, full):
        ctx.set(unit, COHESION, full)
    ctx.say(TAKES_HEART, cohesion=COHESION.of(unit))


@plugin.step()
def look_to_morale(ctx: Context) -> None:
    """The actor reforms if it has stood idle for that, and passes the test."""
    unit = ctx.actor
    if ctx.get(unit, REFORMING):
        ctx.then(regain_order() if ctx.get(unit, RALLIED) else face_morale())
    elif ctx.narrated and ctx.has(unit, FALLEN) and _wavers(ctx, unit):
        ctx.say(WAVERS, cohesion=COHESION.of(unit))
    if ctx.has(unit, BROKEN):
        ctx.then(weigh_the_odds())


def _wavers(ctx: Context, unit: Combatant) -> bool:
    near = not ctx.has(unit, COHESION, ctx.get(unit, BREAK_THRESHOLD) // 2 + 1)
    return near and ctx.uses(breaking) and not ctx.has(unit, BROKEN)


@plugin.step()
def weigh_the_odds(ctx: Context) -> None:
    """Note whether the actor is down to a quarter, or would lose half of the rest in another round like this."""
    unit, members = ctx.actor, ctx.get(ctx.actor, MEMBERS)
    ctx.set(
        unit,
        SHATTERED,
        ctx.has(unit, BODIES_AT_FIRST, 4 * members) or ctx.has(unit, FALLEN, (members + 1) // 2),
    )


@breaking.action("reform", aim="nobody", aliases=["regroup"], once=True)
def reform(ctx: Context, order: Order) -> None:
    """A broken unit stands idle for this round, and tests its morale at the end of it."""
    ctx.set(ctx.actor, REFORMING, True)
    ctx.set(ctx.actor, ENGAGES, NOBODY)
    ctx.say(REGROUPS)


@reform.refuses
def not_broken(ctx: Context, order: Order) -> str | None:
    """There must be something to mend."""
    return None if is_broken(ctx, ctx.actor) else message("only a broken unit reforms")


@breaking.action("quit the field", aim="nobody", aliases=["rout", "flee"], once=True)
def quit_the_field(ctx: Context, order: Order) -> None:
    """A unit flees, and is out of the battle. Its leaders stay."""
    ctx.then(take_flight())


@quit_the_field.refuses
def not_a_unit(ctx: Context, order: Order) -> str | None:
    """A hero leaves by the rules of the hero's own game."""
    return None if is_unit(ctx, ctx.actor) else message("that is an order for a unit")


@plugin.step()
def take_flight(ctx: Context) -> None:
    """The actor is out of the battle."""
    ctx.set(ctx.actor, FATE, Fate.FLED)
    ctx.say(QUITS)


def is_broken(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is a broken unit."""
    return is_unit(ctx, who) and ctx.has(who, BROKEN)


@breaking.on(hooks.refusal, first=True)
def flee_or_reform(ctx: Context, order: Order) -> str | None:
    """A broken unit does nothing else. Its own game may have a way to flee."""
    if is_broken(ctx, ctx.actor) and order.action not in (reform.name, quit_the_field.name, "flee"):
        return message("a broken unit can only flee or reform")
    return None


@breaking.on(hooks.tactic, first=True)
def try_to_reform(ctx: Context) -> Order | None:
    """A unit tries once, and goes on trying while a hero is in its ranks. A shattered one flees an unbroken foe."""
    if not is_broken(ctx, ctx.actor):
        return None
    hopeless = ctx.has(ctx.actor, ROUTED) and not leaders_of(ctx, ctx.actor)
    hopeless = hopeless or (ctx.get(ctx.actor, SHATTERED) and bool(ctx.foes().lacking(BROKEN)))
    return Order(quit_the_field.name if hopeless else reform.name)


@plugin.step()
def face_morale(ctx: Context) -> None:
    """The test is that of the individual's own game or, if it has none, Willpower. Losses make it harder."""
    unit, formed = ctx.actor, ctx.get(ctx.actor, FORMED)
    fallen = max(formed - ctx.get(unit, MEMBERS), 0)
    holds = hooks.morale(ctx, unit, fallen / formed)
    if holds is None:
        ctx.then(try_willpower(ctx.options(Options).morale_for_losses * fallen // formed))
    else:
        ctx.then(regain_order() if holds else fail_to_reform())


@plugin.step()
def try_willpower(ctx: Context, for_losses: int) -> None:
    """The actor tests Willpower to reform."""
    unit = ctx.actor
    steps = ctx.modifiers("reforming", unit, given=[figure_of(ctx, breaking, unit, "Willpower step")])
    difficulty = [
        breaking.modifier(ctx.options(Options).morale_difficulty, message("to reform")),
        breaking.modifier(for_losses, message("losses")),
    ]
    ctx.then(
        regain_order() if check_step(ctx, unit, message("morale"), steps, difficulty) else fail_to_reform()
    )


@plugin.step()
def fail_to_reform(ctx: Context) -> None:
    """The actor is routed."""
    ctx.set(ctx.actor, ROUTED, 1)
    ctx.say(FAILS)


@plugin.step()
def regain_order(ctx: Context) -> None:
    """The actor has passed the test, or a hero's command has stood in for it."""
    lift(ctx, ctx.actor, BROKEN)
    lift(ctx, ctx.actor, ROUTED)
    ctx.say(REFORMS)
    ctx.then(catch_breath())
    ctx.then(form_up())


@plugin.step()
def catch_breath(ctx: Context) -> None:
    """A reformed unit spends a recovery, which every member has the good of."""
    unit, ordinary = ctx.actor, ATTRIBUTE[10]
    if not ctx.has(unit, LIGHT_DAMAGE):
        return
    members, each = ctx.get(unit, MEMBERS), hookspecs.second_wind(ctx, unit)
    if each is not None:
        heal_light_damage(ctx, unit, each * members, RECOVERS)
        return
    # Other games have no such test: the members regain the share that an ordinary Toughness would.
    rolled = roll_step(
        ctx, unit, message("recovery"), [breaking.modifier(ordinary.step, message("ordinary Toughness"))]
    )
    heal_light_damage(
        ctx, unit, rolled * members * ctx.get(unit, HIT_POINTS) // ordinary.unconscious, RECOVERS
    )


@breaking.at(Moment.END, tick=SYNTHESIS_TICK + 1)
def concede(ctx: Context) -> None:
    """A side has lost when nothing is left of it but units that have failed to reform."""
    for side in ctx.sides:
        if not ctx.allies(side).lacking(ROUTED):
            ctx.allies(side).each(take_flight())


@units.on(hooks.recovery, first=True)
def camp(ctx: Context, recovery: Recovery) -> None:
    """A day mends all light damage and reforms the unit. The individual's own rules then have their say."""
    unit = ctx.target
    if recovery.minutes >= DAY and is_unit(ctx, unit):
        if ctx.has(unit, LIGHT_DAMAGE):
            heal_light_damage(ctx, unit, ctx.get(unit, LIGHT_DAMAGE))
        lift(ctx, unit, BROKEN)
        lift(ctx, unit, ROUTED)
        ctx.then(form_up(), actor=unit)
