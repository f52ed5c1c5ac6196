"""Surprise, counted in segments. They are played as the fight's first round."""

from collections.abc import Generator

from affray import (
    ACTED,
    FIGHT,
    PASS,
    POSITION,
    REACH,
    Attack,
    Combatant,
    Context,
    Moment,
    Order,
    choose_foe,
    hooks,
    inflict,
    lift,
    take_turn,
    within,
)
from affray_addon_initiative.game import APPROACHES, is_a_spell, plugin
from affray_addon_initiative.movement import reaction
from affray_addon_initiative.segments import HESITATION, SEGMENT, SEGMENTS, initiative, segment_of
from affray_adnd import CASTING, SURPRISED, SYSTEM, Weapon, note_alertness, roll_surprise, seams

MISSILE_HASTE = 3

SURPRISE = plugin.track("surprise", 0)
"""How many segments the fight's surprise lasts, until they have been played."""
CAUGHT_OUT = plugin.track("caught_out", 0)
"""The segments that a side has lost."""
LOST = plugin.track("lost_segments", 0)
"""The segments that one of its members has lost."""
HAS_STRUCK = plugin.track("has_struck", 0, each_round=True)
AT_FULL_TILT = plugin.track("at_full_tilt", 0, each_round=True)
SET_OUT_FROM = plugin.track("set_out_from", 0, each_round=True)
"""Where somebody of another game stood before their last segment."""

NO_SURPRISE = plugin.wording("no_surprise", "Nobody gains by surprise.")
TAKEN = plugin.wording(
    "surprised", "Surprise! It costs {side} {segments:segment|segments}.", public="segments"
)
OWN_SHARE = plugin.wording(
    "own_share",
    "{actor} loses {segments:segment|segments}.",
    several="{actor} lose {segments:segment|segments}.",
    aside="reaction {by:+}",
    vague="",
)
TOO_QUICK = plugin.wording(
    "too_quick", "{actor} is too quick to be caught.", several="{actor} are too quick to be caught."
)
NO_DICE_YET = plugin.wording("no_dice_yet", "Round 1 is the surprise. Initiative is first rolled in round 2.")
RECOVERS = plugin.wording(
    "recovers", "{actor} recovers from the surprise.", several="{actor} recover from the surprise."
)

surprise = plugin.rule(
    "surprise",
    "A surprised side loses as many segments as the dice differ, each worth a round of blows to its foes.",
    topic="surprise",
    ordering=True,
)
surprise.at(Moment.OPENING, each=True)(note_alertness)
surprise_move = plugin.rule(
    "surprise_move", "A segment of surprise holds a tenth of a move, in whatever game.", any_system=True
)


@surprise.at(Moment.OPENING, tick=-1)
def check_for_surprise(ctx: Context) -> None:
    if len(ctx.sides) < 2:
        return
    rolls = {side: roll_surprise(ctx, side) for side in ctx.sides}
    ready = [die for die, surprised in rolls.values() if not surprised]
    best = max(ready or [die for die, _ in rolls.values()])
    losers = {side: die for side, (die, surprised) in rolls.items() if surprised and (ready or die < best)}
    if not losers:
        ctx.say(NO_SURPRISE)
    for side, die in losers.items():
        segments = min(max(abs(best - die), 1), SEGMENTS)
        ctx.say(TAKEN, side=side, segments=segments)
        ctx.set(side, CAUGHT_OUT, segments)
        ctx.allies(side).each(be_surprised(segments))
    ctx.then(announce())


@plugin.step()
def announce(ctx: Context) -> None:
    """The table is warned not to roll initiative yet."""
    if ctx.has(FIGHT, SURPRISE):
        ctx.say(NO_DICE_YET)


@plugin.step()
def be_surprised(ctx: Context, segments: int) -> None:
    """The actor loses the side's segments, less their own reaction adjustment."""
    me = ctx.actor
    quickness = reaction(ctx, me) if me.system == SYSTEM else 0
    if (lost := min(segments - quickness, SEGMENTS)) <= 0:
        ctx.say(TOO_QUICK)
    elif inflict(ctx, me, SURPRISED, 1):
        if quickness:
            ctx.say(OWN_SHARE, segments=lost, by=quickness)
        ctx.set(me, LOST, lost)
        if ctx.uses(initiative) and not ctx.has(FIGHT, SURPRISE, lost):
            ctx.set(FIGHT, SURPRISE, lost)


def in_surprise(ctx: Context) -> bool:
    """Tell whether the segments of surprise are being played."""
    return ctx.has(FIGHT, SURPRISE) and ctx.moment is Moment.TURN


def play_surprise(ctx: Context) -> None:
    """Order a round in which nobody rolls: whoever is not surprised acts on every segment."""
    last = ctx.get(FIGHT, SURPRISE)
    for segment in range(1, last + 1):
        ctx.everyone().by_lot().lacking(LOST, segment).each(
            surprise_turn(), Moment.TURN, tick=segment * SEGMENT
        )
        if segment > 1:
            waking = ctx.everyone().where(LOST, segment - 1)
            waking.each(recover_wits(), Moment.TURN, tick=segment * SEGMENT - 2)
    ctx.later(end_surprise(), Moment.AFTER_ENEMY, tick=-SEGMENT)


@plugin.step()
def recover_wits(ctx: Context) -> None:
    """The actor gets over the surprise before the others."""
    lift(ctx, ctx.actor, SURPRISED)
    ctx.say(RECOVERS)


@plugin.step(always=True)
def end_surprise(ctx: Context) -> None:
    """The next round is an ordinary one."""
    ctx.set(FIGHT, SURPRISE, 0)
    ctx.everyone().having(SURPRISED).each(come_round())


@plugin.step()
def come_round(ctx: Context) -> None:
    """The actor's surprise ends with everybody's, and needs no telling."""
    lift(ctx, ctx.actor, SURPRISED)


@plugin.step(label="{actor}")
def surprise_turn(ctx: Context) -> None:
    """The actor has one segment. Those of other games have a turn, and more while they move or can strike."""
    me = ctx.actor
    if ctx.has(me, HESITATION):
        ctx.add(me, HESITATION, -1)
    elif me.system == SYSTEM:
        if not ctx.get(me, CASTING):
            ctx.then(take_turn())
    elif not ctx.get(me, ACTED) or _has_moved(ctx) or _has_a_victim(ctx):
        ctx.copy(me, SET_OUT_FROM, (me, POSITION))
        ctx.then(take_turn())


def _has_moved(ctx: Context) -> bool:
    was, now = (ctx.actor, SET_OUT_FROM), (ctx.actor, POSITION)
    return ctx.exceeds(was, now) or ctx.exceeds(now, was)


def _has_a_victim(ctx: Context) -> bool:
    me = ctx.actor
    return not ctx.has(me.side, CAUGHT_OUT) and bool(ctx.foes().having(SURPRISED).within(REACH, me))


def within_a_segment(ctx: Context, order: Order) -> Order:
    """Return what the actor has time for. Only the surprised can be struck again and again."""
    me, foe, winning = ctx.actor, order.target, not ctx.has(ctx.actor.side, CAUGHT_OUT)
    if (
        not foe
        or is_a_spell(me, order)
        or (order.action in ("close", "fly", "rush") and not within(ctx, me, foe))
    ):
        return order
    if winning and ctx.has(me, HAS_STRUCK) and order.action not in APPROACHES and not ctx.has(foe, SURPRISED):
        order = order._replace(target=_still_surprised(ctx) or foe)
    # A breath or a gaze is a round's action, however many segments the surprise lasts.
    full_tilt = (
        winning and ctx.has(order.target, SURPRISED) and order.action not in ("use", "breathe", "cast")
    )
    if ctx.has(me, HAS_STRUCK) and not full_tilt:
        return PASS
    ctx.set(me, AT_FULL_TILT, int(full_tilt))
    ctx.set(me, HAS_STRUCK, 1)
    return order


def _still_surprised(ctx: Context) -> Combatant:
    return choose_foe(ctx, ctx.foes().having(SURPRISED).within(REACH, ctx.actor))


def shots_in(rate: float, segments: int) -> int:
    """Return the shots in so many segments of surprise, to the nearest."""
    return int(rate * MISSILE_HASTE * segments / SEGMENTS + 0.5)


@surprise.on(seams.rate_of_fire, first=True)
def three_times_the_rate(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> int | None:
    if not (in_surprise(ctx) and ctx.has(ctx.actor, AT_FULL_TILT)):
        return None
    segment, rate = segment_of(ctx.tick), seams.missile_rate(ctx, weapon, tags) or weapon.shots
    return shots_in(rate, segment) - shots_in(rate, segment - 1)


@surprise.on(seams.more_attacks, last=True)
def no_shots_besides(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if attacks and "missile" in attacks[0].tags:
        shots = three_times_the_rate(ctx, weapon, attacks[0].tags)
        attacks[:] = attacks[:shots]


@surprise_move.on(hooks.movement, wrapper=True)
def a_tenth_of_the_move(
    ctx: Context, who: Combatant, gait: str
) -> Generator[None, float | None, float | None]:
    metres = yield
    return metres / SEGMENTS if metres and in_surprise(ctx) else metres
