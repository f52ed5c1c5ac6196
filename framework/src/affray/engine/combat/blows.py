"""The chain of an attack: the attacker's rules yield a blow, and the defender's mitigate and suffer it."""

from affray import hookspecs
from affray.engine.combat.cross_system import Profile, Soldier, convert
from affray.engine.combat.reminders import AS_IT_IS_HURT, remind
from affray.engine.contexts.base import Context
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import ALOFT
from affray.engine.model.values import Attack, Blow, Recovery
from affray.engine.plugins.host import HOST
from affray.engine.space.frontage import out_of_line, step_up, take_room
from affray.engine.space.moving import come_down
from affray.engine.space.targeting import note_immunity
from affray.errors import PluginError
from affray.messages import message, placed

SHARED_TAGS = frozenset(["melee", "missile", "area"])
"""The tags that mean the same in every game, and so cross from one to another."""

PROTECTION = HOST.track("protection", 1.0)
"""From a combatant's profile, as the last foreign blow found it."""
LEFT_OVER = HOST.track("left_over", 0)
"""The hundredths of a point by which foreign blows have been rounded down, or up if it is below 0."""

CONVERTED = HOST.wording(
    "converted",
    "{amount} in {source} comes to {points} in {system}.",
    aside="worth {rounds_worth} of the {rounds_to_fell} rounds that fell a soldier of {soldier} points; "
    "{guard} ×{protection}; {exactly} before rounding, whose remainder is carried",
    secret=True,
    detail=True,
)
REDUCED = HOST.wording("reduced", "{before} damage comes to {after} for {target}.", aside="{rule}", vague="")
UNHARMED = HOST.wording(
    "unharmed",
    "{target} is unharmed.",
    aside="{rule} stops {before} damage",
    several="{target} are unharmed.",
)
HEALING_CONVERTED = HOST.wording(
    "healing_converted",
    "Healing of {amount} in {source} comes to {points} in {system}.",
    secret=True,
    detail=True,
)


@HOST.step()
def strike(ctx: Context, attack: Attack) -> None:
    """The actor attacks the target, and each blow that lands is dealt. Hand to hand, it takes room."""
    me, foe = ctx.actor, ctx.target
    if "melee" in attack.tags and ctx.has(me, ALOFT) and not ctx.has(foe, ALOFT):
        come_down(ctx, me)
        ctx.then(_strike_in_place(attack))
    elif "melee" in attack.tags and out_of_line(ctx, me, foe):
        ctx.then(step_up(True))
        ctx.then(step_up(True), actor=foe, target=me)
        ctx.then(_strike_in_place(attack))
    else:
        _strike_in_place.function(ctx, attack)


@HOST.step()
def _strike_in_place(ctx: Context, attack: Attack) -> None:
    if "melee" in attack.tags and not take_room(ctx):
        return
    blows = hookspecs.attack(ctx, attack)
    if blows is None:
        raise _unsettled("attack", ctx.actor)
    if type(blows) is Blow:
        raise PluginError(
            message(
                "A rule of {system} answers hooks.attack with a Blow, and not a list of them.",
                system=ctx.actor.system,
            )
        )
    system, answered = ctx.target.system, ctx.rulebook.answered
    met = (
        system != ctx.actor.system
        or (hookspecs.mitigate, system) in answered
        or (hookspecs.lands, system) in answered
    )
    for blow in blows:
        bare = blow._replace(rider=None) if blow.rider else blow
        ctx.then(deal(bare) if met else suffer(reduced(ctx, bare)))
        if blow.rider:
            ctx.then(blow.rider)


@HOST.step()
def deal(ctx: Context, blow: Blow) -> None:
    """A blow reaches the target, with or without a roll to hit, and meets their armour."""
    hookspecs.lands(ctx, blow)
    if foreign(ctx.actor, ctx.target):
        # Apart, so that the simulator does not go through every state of a profile for each size of blow.
        ctx.then(_size_up(_meets_defence(ctx, blow)))
        ctx.then(_cross(blow))
    else:
        ctx.then(suffer(mitigated(ctx, blow)))


@HOST.step()
def _size_up(ctx: Context, with_defence: bool = False) -> None:
    ctx.set(ctx.target, PROTECTION, _protection(ctx, with_defence))


def _meets_defence(ctx: Context, blow: Blow) -> bool:
    """Tell whether the target's defence counts against a blow itself, since no roll to hit has met it."""
    return (
        not soldier_of(ctx, ctx.actor).rolls_to_hit
        and "area" not in blow.tags
        and blow.source not in ("spell", "power")
    )


def _protection(ctx: Context, with_defence: bool) -> float:
    profile = profile_of(ctx, ctx.target)
    return profile.protection * profile.defence if with_defence else profile.protection


@HOST.step()
def _cross(ctx: Context, blow: Blow) -> None:
    converted = _converted(ctx, blow, ctx.get(ctx.target, PROTECTION))
    left = reduced(ctx, converted)
    # Halving takes 1 to nothing too, and shows no immunity.
    if converted.amount > 1 and not left.amount:
        note_immunity(ctx)
    ctx.then(suffer(left))


def mitigated(ctx: Context, blow: Blow) -> Blow:
    """Return what the actor's blow comes to for the target: in their own points, after armour and all else."""
    if foreign(ctx.actor, ctx.target):
        return reduced(ctx, _converted(ctx, blow, _protection(ctx, _meets_defence(ctx, blow))))
    if (left := hookspecs.mitigate(ctx, blow)) is None:
        return reduced(ctx, blow)
    # Armour that makes a new blow need not know that blows have kinds.
    bare = not (left.kinds or left.source)
    return reduced(ctx, left._replace(kinds=blow.kinds, plus=blow.plus, source=blow.source) if bare else left)


def reduced(ctx: Context, blow: Blow) -> Blow:
    """Return what every rule that reduces a blow leaves of it for the target."""
    for rule, left in hookspecs.reduce(ctx, blow):
        left = left._replace(amount=max(int(left.amount), 0))
        if left.amount != blow.amount:
            ctx.say(REDUCED if left.amount else UNHARMED, before=blow.amount, after=left.amount, rule=rule)
        blow = left
    return blow


def _converted(ctx: Context, blow: Blow, protection: float) -> Blow:
    soldier = soldier_of(ctx, ctx.target)
    worth, rounds, exactly = convert(blow.amount, soldier_of(ctx, ctx.actor), soldier, protection)
    points = _rounded(ctx, exactly)
    systems = {"source": ctx.actor.system, "system": ctx.target.system}
    working = {"rounds_worth": worth, "rounds_to_fell": rounds, "protection": protection, "exactly": exactly}
    guard = message("defence and protection" if _meets_defence(ctx, blow) else "protection")
    ctx.say(
        CONVERTED,
        guard=guard,
        amount=blow.amount,
        points=points,
        soldier=soldier.points,
        **systems,
        **working,
    )
    source = blow.source or ("spell" if "spell" in blow.tags else "")
    return blow._replace(
        amount=points, tags=blow.tags & SHARED_TAGS | {"foreign"}, detail=None, source=source
    )


def _rounded(ctx: Context, points: float) -> int:
    """Round to the nearest, and carry the difference to the target's next blow, so that small blows add up."""
    whole, hundredths = divmod(round(100 * points), 100)
    up = ctx.has(ctx.target, LEFT_OVER, 50 - hundredths)
    ctx.add(ctx.target, LEFT_OVER, hundredths - 100 * up)
    return whole + up


def foreign(one: Combatant, other: Combatant) -> bool:
    """Tell whether two combatants belong to different games."""
    return one.system != other.system and bool(one) and bool(other)


def profile_of(ctx: Context, who: Combatant) -> Profile:
    """Return somebody as every game can understand them."""
    profile = hookspecs.profile(ctx, who)
    if profile is None:
        raise _unsettled("profile", who)
    return profile


def soldier_of(ctx: Context, who: Combatant) -> Soldier:
    """Return the ordinary soldier of somebody's system."""
    soldier = ctx.rulebook.plugins[who.system].soldier
    if soldier is None:
        raise PluginError(
            message(
                "The plugin {system} gives no ordinary soldier, so it cannot meet other games.",
                system=who.system,
            )
        )
    return soldier


@HOST.step()
def suffer(ctx: Context, blow: Blow) -> None:
    """The target takes what is left of a blow."""
    if not isinstance(blow.amount, int):
        blow = blow._replace(amount=int(blow.amount))
    if hookspecs.damage(ctx, blow) is None:
        raise _unsettled("damage", ctx.target)
    remind(ctx, ctx.target, AS_IT_IS_HURT)


@HOST.step()
def recover(ctx: Context, recovery: Recovery) -> None:
    """The target is healed, or time passes for them."""
    if recovery.points and foreign(ctx.actor, ctx.target):
        rate = soldier_of(ctx, ctx.target).points / soldier_of(ctx, ctx.actor).points
        points = max(int(recovery.points * rate + 0.5), 1)
        systems = {"source": ctx.actor.system, "system": ctx.target.system}
        ctx.say(HEALING_CONVERTED, amount=recovery.points, points=points, **systems)
        recovery = Recovery(points, tags=frozenset(["foreign"]))
    if hookspecs.recovery(ctx, recovery._replace(points=int(recovery.points))) is None and recovery.points:
        raise _unsettled("recovery", ctx.target)


def _unsettled(hook: str, who: Combatant) -> PluginError:
    fault = message(
        "No active rule of {system} answers hooks.{hook} for {who}", system=who.system, hook=hook, who=who
    )
    return PluginError(placed(fault, message("it is disabled, or its answer returns None.")))
