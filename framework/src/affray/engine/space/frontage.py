"""Room to fight: how many fit abreast where the field is narrow, and how many round one body."""

from math import ceil

from affray import hookspecs
from affray.engine.contexts.base import Context
from affray.engine.contexts.crowd import Crowd
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ALOFT, BODIES, ENGAGES, FLANKING, POSITION, REAR
from affray.engine.model.values import Body
from affray.engine.plugins.host import HOST
from affray.engine.space.distances import REACH, behind, within

_MAN = Body()
FRONT_LINE, SECOND_LINE = 1, 2
GUARDED = 1.5
"""The metres across which one in the front line keeps foes from passing."""

LINE = HOST.track("line", 0)
"""The line in which somebody has a place on a narrow field, or 0 for one who waits."""
LINE_FILLED = HOST.track("line_filled", 0)
"""The centimetres that friends take up, of the line in which somebody seeks a place."""
BESETS = HOST.track("besets", NOBODY, each_round=True)
"""The foe beside whom somebody has taken a place this round."""
BLOWS_FACED = HOST.track("blows_faced", 0, each_round=True)
"""Never fewer than those who beset somebody, and much quicker to read than they are to count."""
LET_THROUGH = HOST.track("let_through", NOBODY, each_round=True)
"""The foe whom the game master lets somebody strike, room or none."""
KEPT_BACK = HOST.track("kept_back", False, each_round=True)

NO_ROOM = HOST.wording(
    "no_room",
    "{actor} finds no room to get at {target}, and waits.",
    several="{actor} find no room to get at {target}, and wait.",
)
TOO_HIGH = HOST.wording(
    "too_high",
    "{actor} cannot reach {target}, who is in the air.",
    several="{actor} cannot reach {target}, who is in the air.",
)


def body_of(ctx: Context, who: Combatant) -> Body:
    """Return the room that somebody takes."""
    return hookspecs.body(ctx, who) or _MAN


def width_at(ctx: Context, who: Combatant) -> float | None:
    """Return the metres across the field where somebody stands, or None on open ground."""
    encounter = ctx.scene.encounter
    for stretch in encounter.stretches:
        begun = stretch.start is None or ctx.has(who, POSITION, round(stretch.start * 100))
        if begun and (stretch.end is None or not ctx.has(who, POSITION, round(stretch.end * 100))):
            return stretch.width
    return encounter.width


def has_room(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    """Tell whether somebody who is in contact with a foe, or comes to be, has room to strike hand to hand."""
    if ctx.get(who, LET_THROUGH) is foe:
        return True
    return not (out_of_reach_above(ctx, who, foe) or out_of_line(ctx, who, foe) or surrounded(ctx, who, foe))


def out_of_reach_above(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    """Tell whether a foe is in the air, and somebody is not."""
    return ctx.has(foe, ALOFT) and not ctx.has(who, ALOFT)


def most_attackers(ctx: Context, who: Combatant, foe: Combatant) -> int:
    """Return how many of somebody's size fit round a foe."""
    return body_of(ctx, foe).most_attackers[min(max(body_of(ctx, who).size, -2), 1) + 2]


def _too_many(ctx: Context, foe: Combatant, most: int) -> bool:
    """Tell whether more stand against a foe than fit round it. Until then nobody's place need be noted."""
    return ctx.foes(foe).at_least(most + 1) and not ctx.has(foe, BODIES, 2)


def surrounded(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    """Tell whether others have taken every place round a foe this round."""
    if not ctx.has(foe, BLOWS_FACED, min(body_of(ctx, foe).most_attackers)):
        return False
    most = most_attackers(ctx, who, foe)
    if not (_too_many(ctx, foe, most) and ctx.has(foe, BLOWS_FACED, most)) or ctx.get(who, BESETS) is foe:
        return False
    return ctx.foes(foe).where(BESETS, foe).within(REACH, foe).at_least(most)


def out_of_line(ctx: Context, who: Combatant, foe: Combatant) -> bool:
    """Tell whether either of two who are in contact, on a narrow field, is behind friends."""
    if not ctx.scene.encounter.narrow or ctx.has(who, ALOFT) or not within(ctx, who, foe):
        return False
    # A line faces one way. Those who come at its back meet whoever is there.
    placed = ctx.has(who, LINE) or behind(ctx, foe, who)
    return not (placed and (ctx.get(foe, LINE) == FRONT_LINE or behind(ctx, who, foe)))


def take_room(ctx: Context) -> bool:
    """Give the actor a place at the target for a blow hand to hand, or else say why there is none."""
    me, foe = ctx.actor, ctx.target
    if has_room(ctx, me, foe):
        if _too_many(ctx, foe, most_attackers(ctx, me, foe)):
            ctx.add(foe, BLOWS_FACED, 1)
            ctx.set(me, BESETS, foe)
        return True
    ctx.set(me, ENGAGES, NOBODY)
    if not ctx.get(me, KEPT_BACK):
        ctx.set(me, KEPT_BACK, True)
        ctx.say(TOO_HIGH if out_of_reach_above(ctx, me, foe) else NO_ROOM)
    return False


def bars_the_way(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody's line closes the field from side to side."""
    width = width_at(ctx, who)
    line = ctx.allies(who).where(LINE, FRONT_LINE).within(REACH, who)
    if width is None:
        return False
    return line.at_least(ceil(width / max(GUARDED, body_of(ctx, who).frontage)))


def _friends_beside(ctx: Context) -> Crowd:
    me = ctx.actor
    return ctx.allies().within(REACH, me).without(me).where(FLANKING, ctx.get(me, FLANKING))


@HOST.step()
def step_up(ctx: Context, from_the_rear: bool) -> None:
    """The actor takes a place in the front line if one is free, or with a long weapon in the second.

    One of the rear rank stays behind the front rank, unless it is asked to step up `from_the_rear`.
    """
    me = ctx.actor
    if width_at(ctx, me) is None:
        ctx.set(me, LINE, FRONT_LINE)
        return
    ctx.set(me, LINE, 0)
    if ctx.has(me, ALOFT):
        return
    if from_the_rear or not ctx.get(me, REAR) or not _friends_beside(ctx).where(REAR, False):
        ctx.then(_measure_line(FRONT_LINE))
    elif body_of(ctx, me).long_weapon:
        ctx.then(_measure_line(SECOND_LINE))


@HOST.step()
def _measure_line(ctx: Context, line: int) -> None:
    ctx.set(ctx.actor, LINE_FILLED, 0)
    _friends_beside(ctx).where(LINE, line).each_target(_add_frontage())
    ctx.then(_join_line(line))


@HOST.step()
def _add_frontage(ctx: Context) -> None:
    ctx.add(ctx.actor, LINE_FILLED, round(body_of(ctx, ctx.target).frontage * 100))


@HOST.step()
def _join_line(ctx: Context, line: int) -> None:
    me, body = ctx.actor, body_of(ctx, ctx.actor)
    # Anybody fits alone, however narrow the place.
    spare = max(round(((width_at(ctx, me) or 0) - body.frontage) * 100), 0)
    if not ctx.has(me, LINE_FILLED, spare + 1):
        ctx.set(me, LINE, line)
    elif line == FRONT_LINE and body.long_weapon:
        ctx.then(_measure_line(SECOND_LINE))
