"""What a unit is: many copies of one individual, counted and never listed."""

from math import ceil

from affray import (
    BODIES,
    BODIES_AT_FIRST,
    FIGHT,
    Combatant,
    Context,
    Modifier,
    Moment,
    Rule,
    message,
    profile_of,
)
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.part import Place
from affray_battledawn.steps import row_for
from affray_battledawn.units import hookspecs

units = plugin.rule(
    "units", "Four or more copies of one individual, of any game, act and are hurt as one.", any_system=True
)

MUSTERED = plugin.track("mustered", 0, lasting=True)
MEMBERS = plugin.track("members", 0, shown=True, out_of=MUSTERED, lasting=True, troops=True)
FORMED = plugin.track("formed", 0)
"""The members at the start, or at the last reform."""
HIT_POINTS = plugin.track("member_points", 0)
"""What fells one member."""
LIGHT_DAMAGE = plugin.track("light_damage", 0, lasting=True)
BREAK_THRESHOLD = plugin.track("break_threshold", 0)
COHESION = plugin.track("cohesion", 0, shown=True, out_of=BREAK_THRESHOLD)
"""The harm that the unit can still take before it breaks."""
BATTLE = plugin.track("battle", False)
"""On the fight: a unit has taken the field."""

# After the individual's own game has rolled its hit points.
MUSTER_TICK = 100


def is_unit(ctx: Context, who: Combatant) -> bool:
    """Tell a unit from a hero."""
    return bool(who and who.sheet(Place).unit) and ctx.uses(units)


@units.at(Moment.OPENING, tick=-MUSTER_TICK, each=True)
def count_heads(ctx: Context) -> None:
    """The individual's own game learns that these are troops before it sets them up."""
    if members := ctx.actor.sheet(Place).unit:
        ctx.set(ctx.actor, BODIES_AT_FIRST, members)


@units.at(Moment.OPENING, tick=MUSTER_TICK, each=True)
def muster(ctx: Context) -> None:
    """A unit takes the field."""
    unit = ctx.actor
    if members := unit.sheet(Place).unit:
        for track in (MUSTERED, MEMBERS, BODIES, BODIES_AT_FIRST):
            ctx.set(unit, track, members)
        ctx.set(unit, HIT_POINTS, max(profile_of(ctx, unit).points, 1))
        ctx.set(FIGHT, BATTLE, True)
        ctx.then(form_up())


@units.at(Moment.OPENING, tick=MUSTER_TICK)
def call_the_roll(ctx: Context) -> None:
    """A unit that comes from an earlier battle forms up with the members that it has left."""
    ctx.everyone().having(FORMED).each(answer_the_roll())


@plugin.step()
def answer_the_roll(ctx: Context) -> None:
    """The actor begins the battle with the members that it has now."""
    ctx.copy(ctx.actor, BODIES_AT_FIRST, (ctx.actor, MEMBERS))
    ctx.then(form_up())


@plugin.step()
def form_up(ctx: Context) -> None:
    """The actor's break threshold is set by the members that it has now."""
    unit = ctx.actor
    members = ctx.get(unit, MEMBERS)
    # Rounded first, so that 0.7 of 10 is 7 and not a hair over.
    threshold = ceil(round(members * ctx.get(unit, HIT_POINTS) * ctx.options(Options).breaks_at, 6))
    ctx.set(unit, FORMED, members)
    ctx.set(unit, BODIES, members)
    ctx.set(unit, BREAK_THRESHOLD, threshold)
    ctx.set(unit, COHESION, threshold - ctx.get(unit, LIGHT_DAMAGE))


def figure_of(ctx: Context, rule: Rule, who: Combatant, name: str) -> Modifier:
    """Return one of Earthdawn's figures for anybody. Another game's scores are read on the same table."""
    value = hookspecs.figure(ctx, who, name)
    if value is None:
        profile = profile_of(ctx, who)
        value = {
            "Dexterity step": row_for(profile.quickness).step,
            "Willpower step": row_for(profile.nerve).step,
            "Charisma step": row_for(profile.presence).step,
            "Social Defence": row_for(profile.presence).defence,
        }[name]
    return rule.modifier(value, message(name))
