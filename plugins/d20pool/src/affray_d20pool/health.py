"""Hit points and armour."""

from affray import FATE, Blow, Context, Fate, Moment, Recovery, hooks, inflict, message, total
from affray_d20pool.game import plugin
from affray_d20pool.grapple import leave_grapples
from affray_d20pool.prone import PRONE, prone
from affray_d20pool.sheet import Character, Options
from affray_d20pool.shifts import DODGING

hit_points = plugin.rule("hit_points", "At 0 hit points one is out.", topic="being hurt", essential=True)
armour = plugin.rule("armour", "Armour comes off each blow, which still deals at least 1.", topic="armour")

FULL_HP = plugin.track("full_hp", 0, lasting=True)
HP = plugin.track("hp", 0, shown=True, out_of=FULL_HP, health=True, lasting=True)

HURT = plugin.wording(
    "hurt",
    "{target} loses {amount:hit point|hit points}.",
    several="{target} lose {amount:hit point|hit points} each.",
    aside="{left} left",
)
ABSORBS = plugin.wording(
    "absorbs", "{target}'s armour takes the edge off.", detail=True, aside="{amount} less {stopped}"
)
OUT = plugin.wording("out", "{target} is out of the fight.", several="{target} are out of the fight.")
HEALED = plugin.wording(
    "healed",
    "{target} regains {gained:hit point|hit points}.",
    aside="now {left}",
    vague="{target} is healed.",
)
COMES_ROUND = plugin.wording("comes_round", "{target} comes round.")


@hit_points.at(Moment.OPENING, each=True)
def start_unhurt(ctx: Context) -> None:
    """The actor has all their hit points."""
    for track in (HP, FULL_HP):
        ctx.set(ctx.actor, track, ctx.stat(ctx.actor, Character, "hp"))


@armour.on(hooks.mitigate)
def take_off_armour(ctx: Context, blow: Blow) -> Blow:
    """Take the target's armour off a blow."""
    worn = [armour.modifier(ctx.target.sheet(Character).armour, message("armour"))]
    stops = total(ctx.modifiers("armour", ctx.target, ctx.actor, tags=blow.tags, given=worn))
    left = max(blow.amount - stops, min(blow.amount, ctx.options(Options).least_damage))
    if left < blow.amount:
        ctx.say(ABSORBS, amount=blow.amount, stopped=blow.amount - left)
    return blow._replace(amount=left)


@hit_points.on(hooks.damage)
def lose_hit_points(ctx: Context, blow: Blow) -> bool:
    """Take a blow off the target's hit points, which stop at 0."""
    who = ctx.target
    if not blow.amount:
        return True
    ctx.add(who, HP, -blow.amount)
    out = not ctx.has(who, HP)
    if out:
        ctx.set(who, HP, 0)
    ctx.say(HURT, amount=blow.amount, left=HP.of(who))
    if out and ctx.standing(who):
        ctx.set(who, FATE, Fate.DOWN)
        ctx.set(who, DODGING, 0)
        ctx.say(OUT)
        leave_grapples(ctx, who)
    return True


@hit_points.on(hooks.recovery)
def be_healed(ctx: Context, recovery: Recovery) -> bool:
    """Give the target points of healing. Time alone heals nothing."""
    if not recovery.minutes:
        regain(ctx, recovery.points)
    return True


def regain(ctx: Context, points: int) -> None:
    """Give the target hit points, up to their full number. One who was out comes round, on the ground."""
    who = ctx.target
    if not ctx.exceeds((who, FULL_HP), (who, HP), points):
        points = max(ctx.gap((who, FULL_HP), (who, HP)), 0)
    ctx.add(who, HP, points)
    ctx.say(HEALED, gained=points, left=HP.of(who))
    if points and ctx.get(who, FATE) is Fate.DOWN:
        ctx.set(who, FATE, Fate.STANDING)
        ctx.say(COMES_ROUND)
        if ctx.uses(prone) and not ctx.has(who, PRONE):
            inflict(ctx, who, PRONE)
