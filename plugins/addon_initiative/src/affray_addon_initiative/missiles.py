"""When a missile flies, and at whom."""

from affray import BODIES, REACH, REAR, Attack, Combatant, Context, Crowd, Moment, engaged
from affray_addon_initiative.game import plugin
from affray_addon_initiative.movement import reaction
from affray_adnd import SIZES, AdndSheet, seams

MAN_SIZED = SIZES.index("M")
TOWERING = 2
"""In sizes."""
SIGHTING = "sighting"
"""The tag of a shot that is only being considered."""

SIZE = plugin.track("size", MAN_SIZED)
BULK = plugin.track("bulk", 2)
"""Somebody's share of the shots into a melee: 1 if small, 2 if man-sized, 3 if large, and so on."""

STRAYS = plugin.wording("strays", "{actor} shoots into the melee, and the shot goes for {victim}.")

missiles = plugin.rule(
    "missiles", "A shooter adds the DEX missile adjustment to the side's initiative die.", ordering=True
)
friendly_fire = plugin.rule(
    "friendly_fire",
    "A shot into a melee picks its victim at random, by size, unless the target towers over the rest.",
    topic="shots into a melee",
)


def head_start(ctx: Context) -> int:
    """Return how many segments before their side the actor shoots."""
    return reaction(ctx, ctx.actor) if ctx.uses(missiles) else 0


@friendly_fire.at(Moment.OPENING, each=True, tick=1)
def note_size(ctx: Context) -> None:
    me, step = ctx.actor, ctx.actor.sheet(AdndSheet).size_step
    if step:
        ctx.set(me, SIZE, MAN_SIZED + step)
    if step or ctx.has(me, BODIES, 2):
        ctx.set(me, BULK, max(BULK.default + step, 1) * ctx.get(me, BODIES))


def possible_victims(ctx: Context, target: Combatant) -> Crowd | None:
    """Return those whom the actor's shot might find, or None if the target makes a clear mark."""
    if ctx.get(target, REAR) or not engaged(ctx, target):
        return None
    melee = ctx.everyone().within(REACH, target).where(REAR, False).without(ctx.actor)
    return melee if melee.without(target).having(SIZE, ctx.get(target, SIZE) - TOWERING + 1) else None


@friendly_fire.on(seams.stray)
def anybody_in_the_melee(ctx: Context, attack: Attack) -> Combatant | None:
    if SIGHTING in attack.tags:
        return ctx.actor
    if (melee := possible_victims(ctx, ctx.target)) is None:
        return None
    victim = melee.pick(BULK)
    if victim is not ctx.target:
        ctx.say(STRAYS, victim=victim)
    return victim


def would_stray(ctx: Context, target: Combatant) -> bool:
    """Tell whether the actor's shot might hit somebody else, with no other rule to keep it true."""
    if not ctx.uses(friendly_fire):
        return False
    sighting = Attack(tags=frozenset(["missile", "launched", SIGHTING]))
    return seams.stray(ctx, sighting) is ctx.actor and possible_victims(ctx, target) is not None
