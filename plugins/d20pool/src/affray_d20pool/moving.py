"""Walking and running, a die at a time."""

from affray import Combatant, Context, approach, hooks, withdraw
from affray_d20pool.game import plugin
from affray_d20pool.grapple import in_grapple
from affray_d20pool.hand import DICE, skill_number
from affray_d20pool.prone import is_prone
from affray_d20pool.sheet import Options
from affray_d20pool.uses import Use, Verb

movement = plugin.rule(
    "movement", "A die walks 5 m, and a successful Run die covers 10 m.", topic="movement", essential=True
)

MOVES = (Verb.WALK, Verb.RUN)

UNTOLD = plugin.track("untold", 0)
"""The centimetres that have been covered and not yet told."""
ARRIVED = plugin.track("arrived", False)

CLOSES = {
    Verb.WALK: plugin.wording(
        "closes", "{actor} walks up to {target}.", several="{actor} walk up to {target}."
    ),
    Verb.RUN: plugin.wording(
        "runs_up", "{actor} runs up to {target}.", several="{actor} run up to {target}."
    ),
}
ADVANCES = {
    Verb.WALK: plugin.wording(
        "advances",
        "{actor} walks {metres} m towards {target}.",
        several="{actor} walk {metres} m towards {target}.",
        public="metres",
    ),
    Verb.RUN: plugin.wording(
        "runs_on",
        "{actor} runs {metres} m towards {target}.",
        several="{actor} run {metres} m towards {target}.",
        public="metres",
    ),
}
RETREATS = {
    Verb.WALK: plugin.wording(
        "retreats", "{actor} walks {metres} m back.", several="{actor} walk {metres} m back.", public="metres"
    ),
    Verb.RUN: plugin.wording(
        "runs_back", "{actor} runs {metres} m back.", several="{actor} run {metres} m back.", public="metres"
    ),
}


@movement.on(hooks.movement)
def metres_covered(ctx: Context, who: Combatant, gait: str) -> float:
    """Answer for one die ("walk die", "run die") or for a turn spent on nothing else ("walk", "run")."""
    options = ctx.options(Options)
    if gait in ("walk die", "run die"):
        return options.run if gait == "run die" else options.walk
    if in_grapple(ctx, who):
        return 0
    runs = skill_number(ctx, who, "run") / 20 if gait == "run" else 0
    each_die = options.walk + runs * max(options.run - options.walk, 0)
    return (DICE - is_prone(ctx, who)) * each_die


def stride(ctx: Context, verb: Verb) -> float:
    """Return the metres that one of the actor's dice covers."""
    return hooks.movement(ctx, ctx.actor, f"{verb} die") or 0  # not shown


def move(ctx: Context, use: Use) -> None:
    """Move one die's worth towards the target or, with none, back. `tell_move` tells of it."""
    me, metres = ctx.actor, use.metres or stride(ctx, use.verb)
    if not ctx.target:
        withdraw(ctx, me, metres)
    elif approach(ctx, me, ctx.target, metres) and ctx.narrated:
        ctx.set(me, ARRIVED, True)
    if ctx.narrated:
        ctx.add(me, UNTOLD, round(metres * 100))


@plugin.step()
def tell_move(ctx: Context, verb: Verb) -> None:
    """The actor's last few dice of movement are told in one sentence."""
    me = ctx.actor
    if centimetres := ctx.get(me, UNTOLD):
        wordings = CLOSES if ctx.get(me, ARRIVED) else ADVANCES if ctx.target else RETREATS
        ctx.say(wordings[verb], metres=centimetres / 100 if centimetres % 100 else centimetres // 100)
    ctx.set(me, UNTOLD, 0)
    ctx.set(me, ARRIVED, False)
