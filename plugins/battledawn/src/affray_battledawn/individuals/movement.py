"""Moving, on foot or in the saddle."""

from math import inf

from affray import (
    FATE,
    Body,
    Combatant,
    Context,
    Fate,
    Order,
    approach,
    engaged,
    hooks,
    message,
    withdraw,
    within,
)
from affray_battledawn.equipment import Mount
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import figures
from affray_battledawn.individuals.health import KNOCKED_DOWN
from affray_battledawn.sheet import Character
from affray_battledawn.units.heroes import unit_of
from affray_battledawn.units.unit import is_unit

movement = plugin.rule(
    "movement",
    "Dexterity gives a combat move, which is doubled for one who takes no action.",
    topic="movement",
    essential=True,
)

RIDER = Body(frontage=1.5, size=1)

UNSEATED = plugin.condition("unseated")

CLOSES = plugin.wording("closes", "{actor} closes with {target}.", several="{actor} close with {target}.")
RUNS_AT = plugin.wording(
    "runs_at",
    "{actor} runs {metres} m towards {target}.",
    several="{actor} run {metres} m towards {target}.",
    public="metres",
)
HELD_BACK = plugin.wording(
    "held_back",
    "{actor} cannot reach {target}, and waits.",
    several="{actor} cannot reach {target}, and wait.",
)
FALLS_BACK = plugin.wording(
    "falls_back", "{actor} falls back {metres} m.", several="{actor} fall back {metres} m.", public="metres"
)
FLEES = plugin.wording("flees", "{actor} flees the fight.", several="{actor} flee the fight.")


def mount_of(ctx: Context, who: Combatant) -> Mount | None:
    """Return what somebody is now riding."""
    mount = who.sheet(Character).mount if who.has(Character) else None
    return mount if mount and not (ctx.has(who, UNSEATED) or ctx.has(who, KNOCKED_DOWN)) else None


def combat_move(ctx: Context, who: Combatant) -> int:
    """Return the metres that somebody can cover and still act."""
    mount = mount_of(ctx, who)
    return mount.move if mount else figures(who).move


@movement.on(hooks.movement)
def pace(ctx: Context, who: Combatant, gait: str) -> float:
    """One who is knocked down goes nowhere."""
    return 0 if ctx.has(who, KNOCKED_DOWN) else combat_move(ctx, who) * (2 if gait == "run" else 1)


@movement.on(hooks.body)
def room_taken(ctx: Context, who: Combatant) -> Body:
    """A rider is wider, and a weapon of seven feet reaches past a friend."""
    body = RIDER if mount_of(ctx, who) else Body()
    return body._replace(long_weapon=figures(who).close_weapon.long)


def move_of(ctx: Context, gait: str = "walk") -> float:
    """Return the actor's move, by whichever rule decides it."""
    return hooks.movement(ctx, ctx.actor, gait) or 0


def can_reach(ctx: Context, foe: Combatant) -> bool:
    """Tell whether the actor can be in contact with a foe and still act."""
    return within(ctx, ctx.actor, foe) or within(ctx, ctx.actor, foe, move_of(ctx))


def run_at(ctx: Context, foe: Combatant, at_most: float = inf) -> None:
    """Spend the action on a double move."""
    metres = min(move_of(ctx, "run"), at_most)
    if not metres:
        ctx.say(HELD_BACK)
    else:
        ctx.say(CLOSES if approach(ctx, ctx.actor, foe, metres) else RUNS_AT, metres=metres)


def cannot_move(ctx: Context, order: Order) -> str | None:
    """Say why the actor has no move of their own."""
    if ctx.has(ctx.actor, KNOCKED_DOWN):
        return message('one who is knocked down must "stand" first')
    return message('a leader moves with the unit, or must "leave ranks"') if unit_of(ctx, ctx.actor) else None


@movement.action("advance", aim="anyone", aliases=["close", "move"], any_game=True, once=True)
def advance(ctx: Context, order: Order) -> None:
    """Make a double move towards somebody, or towards the nearest foe."""
    goal = order.target or ctx.foes().nearest(ctx.actor)
    ctx.then(run_towards(), target=goal)


@advance.refuses
def nowhere_to_go(ctx: Context, order: Order) -> str | None:
    """There must be somebody else to go to."""
    return (
        None
        if order.target is not ctx.actor and (order.target or ctx.foes())
        else message("name somebody to go to")
    )


@plugin.step()
def run_towards(ctx: Context) -> None:
    """The actor runs at the target."""
    run_at(ctx, ctx.target)


@movement.action("retreat", aim="nobody", aliases=["withdraw", "fall back"], once=True)
def retreat(ctx: Context, order: Order) -> None:
    """Make a double move away from the enemy."""
    fall_back(ctx, move_of(ctx, "run"))


def fall_back(ctx: Context, metres: float) -> None:
    """Move the actor towards its own end of the field."""
    if metres > 0 and not unit_of(ctx, ctx.actor):
        withdraw(ctx, ctx.actor, metres)
        ctx.say(FALLS_BACK, metres=metres)


@movement.action("flee", aim="nobody")
def flee(ctx: Context, order: Order) -> None:
    """Leave the fight. One who is in a melee first spends a turn breaking away."""
    if engaged(ctx, ctx.actor) and not is_unit(ctx, ctx.actor):
        fall_back(ctx, move_of(ctx, "run"))
    else:
        ctx.set(ctx.actor, FATE, Fate.FLED)
        ctx.say(FLEES)


for _action in (advance, retreat, flee):
    _action.refuses(cannot_move)
