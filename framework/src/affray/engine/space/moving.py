"""Moving along the field, and above it."""

from affray.engine.contexts.base import Context
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import ALOFT, ENGAGES, FLANKING, POSITION
from affray.engine.plugins.host import HOST
from affray.engine.space.distances import engaging, same_way, within
from affray.engine.space.frontage import FRONT_LINE, LINE, bars_the_way, step_up

TAKES_OFF = HOST.wording("takes_off", "{who} takes to the air.", several="{who} take to the air.")
COMES_DOWN = HOST.wording("comes_down", "{who} comes down.", several="{who} come down.")


def approach(ctx: Context, who: Combatant, target: Combatant, metres: float) -> bool:
    """Move up to a distance towards somebody, leaving any melee, and tell whether that ends in contact.

    A line of foes that closes a narrow field stops the move.
    """
    ctx.set(who, ENGAGES, NOBODY)
    goal = _in_the_way(ctx, who, target) or target
    if within(ctx, who, goal, metres):
        ctx.copy(who, POSITION, (goal, POSITION))
    else:
        ahead = ctx.exceeds((goal, POSITION), (who, POSITION))
        ctx.add(who, POSITION, round(metres * 100) * (1 if ahead else -1))
        goal = NOBODY
    _find_a_place(ctx, who)
    return goal is target or within(ctx, who, target)


def _in_the_way(ctx: Context, who: Combatant, target: Combatant) -> Combatant:
    if not ctx.scene.encounter.narrow or ctx.has(who, ALOFT) or within(ctx, who, target):
        return NOBODY
    guard = ctx.foes(who).where(LINE, FRONT_LINE).nearest(who)
    if not guard or within(ctx, guard, target):
        return NOBODY
    if within(ctx, who, guard):
        # One in contact with a line is still on their own side of it.
        past_it = ctx.exceeds((target, POSITION), (who, POSITION)) == (way_home(ctx, who) < 0)
    else:
        past_it = same_way(ctx, who, guard, target) and not same_way(ctx, guard, who, target)
    return guard if past_it and bars_the_way(ctx, guard) else NOBODY


def withdraw(ctx: Context, who: Combatant, metres: float) -> None:
    """Move a distance towards the end of the field that somebody came from, leaving any melee."""
    ctx.set(who, ENGAGES, NOBODY)
    ctx.add(who, POSITION, round(metres * 100) * way_home(ctx, who))
    _find_a_place(ctx, who)


def way_home(ctx: Context, who: Combatant) -> int:
    """Return which way along the axis somebody retreats: -1 or 1."""
    return -who.side.home if ctx.get(who, FLANKING) else who.side.home


def _find_a_place(ctx: Context, who: Combatant) -> None:
    if ctx.scene.encounter.narrow:
        ctx.then(step_up(False), actor=who, target=NOBODY)


def take_off(ctx: Context, who: Combatant) -> None:
    """Put somebody in the air, out of the reach of those on the ground."""
    ctx.set(who, ALOFT, 1)
    ctx.set(who, ENGAGES, NOBODY)
    engaging(ctx, who).lacking(ALOFT).each(_lose_contact())
    _find_a_place(ctx, who)
    ctx.say(TAKES_OFF, who=who)


@HOST.step()
def _lose_contact(ctx: Context) -> None:
    ctx.set(ctx.actor, ENGAGES, NOBODY)


def come_down(ctx: Context, who: Combatant) -> None:
    """Put somebody on the ground, if they are in the air."""
    if ctx.has(who, ALOFT):
        ctx.set(who, ALOFT, 0)
        _find_a_place(ctx, who)
        ctx.say(COMES_DOWN, who=who)
