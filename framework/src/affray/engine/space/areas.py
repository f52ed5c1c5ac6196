"""Whom an area catches."""

from math import pi, sqrt

from affray.engine.combat.bodies import on_each_body
from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.model.agenda import Call
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ALOFT, BODIES, CAUGHT, FATE, REAR, Fate
from affray.engine.plugins.host import HOST
from affray.engine.space.distances import REACH, same_way, within

_GONE = (Fate.DEAD, Fate.FLED, Fate.REMOVED)
_PER_BODY = 4


def cover(
    ctx: Context,
    centre: Combatant,
    square_metres: float,
    call: Call,
    *,
    length: float = 0,
    per_body: float = _PER_BODY,
) -> None:
    """Run a step with each victim of an area as its target: friend or foe, standing or fallen.

    The area is a circle round `centre` or, given a `length` in metres, a cone or a line from the actor towards
    `centre`. It covers one body for each `per_body` m², unless the encounter gives an `area_per_body`: first
    `centre`, and then others at random. The actor and its side's rear rank are spared.
    """
    bodies = bodies_in(ctx, square_metres, per_body)
    ctx.then(_catch(bodies, call, length, sqrt(square_metres / pi), ctx.has(centre, ALOFT)), target=centre)
    ctx.then(_release(), target=NOBODY)


def bodies_in(ctx: Context, square_metres: float, per_body: float = _PER_BODY) -> int:
    """Return how many bodies an area covers, as `cover` counts them."""
    return max(int(square_metres / (ctx.scene.encounter.area_per_body or per_body)), 1)


def in_area(ctx: Context, centre: Combatant, radius: float, length: float = 0) -> Crowd:
    """Return those whom an area of the actor's is near enough to catch. Narrow it to ask who is in danger."""
    return _near(ctx, centre, radius, length, ctx.has(centre, ALOFT))


def _near(ctx: Context, centre: Combatant, radius: float, length: float, aloft: bool) -> Crowd:
    near = ctx.everyone().and_fallen().without(ctx.actor)
    for fate in _GONE:
        near = near.unless(FATE, fate)
    near = near.having(ALOFT) if aloft else near.lacking(ALOFT)
    if length and not within(ctx, ctx.actor, centre):
        # A cone widens as it goes, so those at its point are beside it.
        return near.within(length, ctx.actor).beyond(REACH, ctx.actor)
    return near.within(length, ctx.actor) if length else near.within(max(radius, REACH), centre)


@HOST.step()
def _catch(
    ctx: Context, bodies: int, call: Call, length: float = 0, radius: float = 0, aloft: bool = False
) -> None:
    """Catch the next victim. The area stays `aloft` even once it has brought down the one at its centre."""
    centre = victim = ctx.target
    if ctx.has(centre, CAUGHT):
        left = _near(ctx, centre, radius, length, aloft).lacking(CAUGHT)
        if not (length or left.at_least(bodies + 1) or left.having(BODIES, 2)):
            left.each_target(_catch_one(call))
            return
        if not (victim := left.pick()):
            return
    ahead = not length or within(ctx, victim, centre) or same_way(ctx, ctx.actor, victim, centre)
    if victim is not centre and (_spared(ctx, victim) or not ahead):
        ctx.set(victim, CAUGHT, 1)
        ctx.then(_catch(bodies, call, length, radius, aloft))
        return
    caught = bodies if ctx.has(victim, BODIES, bodies) else max(ctx.get(victim, BODIES), 1)
    ctx.set(victim, CAUGHT, caught)
    ctx.then(on_each_body(call, caught) if caught > 1 else call, target=victim)
    if bodies > caught:
        ctx.then(_catch(bodies - caught, call, length, radius, aloft))


def _spared(ctx: Context, who: Combatant) -> bool:
    return who.side is ctx.actor.side and ctx.get(who, REAR)


@HOST.step()
def _catch_one(ctx: Context, call: Call) -> None:
    if not _spared(ctx, ctx.target):
        ctx.set(ctx.target, CAUGHT, 1)
        ctx.then(call)


@HOST.step()
def _release(ctx: Context) -> None:
    ctx.everyone().and_fallen().having(CAUGHT).each(_uncatch())


@HOST.step()
def _uncatch(ctx: Context) -> None:
    ctx.set(ctx.actor, CAUGHT, 0)
