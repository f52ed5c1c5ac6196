"""How a unit is hurt and healed: losses, light damage and fatigue."""

from collections.abc import Callable

from affray import (
    BODIES,
    CAUGHT,
    FATE,
    SUMMED_UP,
    Blow,
    Combatant,
    Context,
    Fate,
    Recovery,
    Track,
    Wording,
    hooks,
)
from affray_battledawn.game import plugin
from affray_battledawn.units import hookspecs
from affray_battledawn.units.tally import (
    FELLED,
    FILE_DAMAGE,
    FILE_REACHED,
    FILE_SIZE,
    MENDED,
    NO_LOSSES,
    ONLY_HURT,
    STRIKING,
    TENDED,
    close_tally,
    open_tally,
    reached,
)
from affray_battledawn.units.unit import COHESION, HIT_POINTS, LIGHT_DAMAGE, MEMBERS, is_unit, units

casualties = plugin.rule(
    "casualties", "A run of hits, each under one member's hit points, causes no losses.", any_system=True
)
spread = plugin.rule(
    "spread",
    "A unit's blows are spread over those whom it faces, who are hurt before they fall, and some are wasted.",
    any_system=True,
)
fatigue = plugin.rule("fatigue", "A unit's strain is multiplied by its members.", any_system=True)

# Tuned with benchmarks/battles.py, from what is seen when the same troops fight singly.
BORNE = 0.57
"""The least of blows fells only once those under attack have lost, on average, this share of their hit points.

Larger blows wear members down less evenly, and the share shrinks with the square of what a blow leaves.
"""
FACED = 0.7
"""The members under attack for each attacker, since some attackers choose the same one."""
TAKEN = 0.25
"""The share of their hit points that members who fall outright had already lost, where all are hurt."""

FALLEN = plugin.track("fallen", 0, each_round=True)
DEALT = plugin.track("dealt", 0)
"""The damage of a unit's present action so far, all of which is one hit."""
DREW_BLOOD = plugin.track("drew_blood", False)
"""A blow of a unit's present attack has hurt a lone foe."""
AWAY = plugin.track("away", 0)
"""The members who are out of the ranks until a condition ends."""
UNDER_ATTACK = plugin.track("under_attack", 0)
"""The members over whom the present attack is spread."""
JUST_LOST = plugin.track("just_lost", 0)
"""The members who gave way under the last file's blow."""
WASTE_CARRIED = plugin.track("waste_carried", 0)
"""Parts of a point, of which twice a member's hit points make one."""
JUST_FELLED = plugin.track("just_felled", False)
"""The last blow on a unit felled those whom it hit, so that its poison finds nobody."""

TIRES = plugin.wording(
    "tires",
    "{target}: {strain} strain in all.",
    aside="light damage {light}",
    vague="{target}: the unit tires.",
)


@units.on(hooks.damage, first=True)
def take_hit(ctx: Context, blow: Blow) -> bool | None:
    """A unit takes harm as losses and light damage, in place of its individual's wounds."""
    me, unit = ctx.actor, ctx.target
    if not is_unit(ctx, unit):
        if is_unit(ctx, me) and blow.amount:
            ctx.set(me, DREW_BLOOD, True)
        return None
    if "strain" in blow.tags:
        ctx.then(tire(blow.amount))
    elif "direct" in blow.tags:
        ctx.then(hit_once(blow.amount))
    else:
        whole = ctx.has(unit, HIT_POINTS, blow.amount + 1)
        amount = blow.amount if whole else ctx.get(unit, HIT_POINTS)
        by_a_file = is_unit(ctx, me) and (ctx.get(me, STRIKING) or blow.tags & {"melee", "missile"})
        if by_a_file and not (ctx.has(unit, FILE_REACHED) or ctx.has(unit, CAUGHT)):
            ctx.then(hit_in_file(amount))
        else:
            ctx.then(hit_area(amount))
    return True


@plugin.step()
def hit_once(ctx: Context, amount: int) -> None:
    """The game master's hit fells a member for each full measure of hit points. The rest is light damage."""
    unit, each = ctx.target, ctx.get(ctx.target, HIT_POINTS)
    open_tally(ctx, unit)
    ctx.add(unit, FILE_DAMAGE, amount)
    _hurt_apart(ctx, unit, amount % each)
    remove(ctx, unit, amount // each, FELLED)
    close_tally(ctx, unit, none=NO_LOSSES)


@plugin.step()
def hit_area(ctx: Context, amount: int) -> None:
    """A blow is a separate hit on each member that it reaches: one for a hero's, and many for an area."""
    unit = ctx.target
    members = at_most_all(ctx, unit, reached(ctx, unit) or 1)
    open_tally(ctx, unit)
    if not _fells_outright(ctx, unit, amount, members):
        _hurt_apart(ctx, unit, amount * members)
    close_tally(ctx, unit, none=NO_LOSSES if members > 1 else ONLY_HURT)


@plugin.step()
def hit_in_file(ctx: Context, amount: int) -> None:
    """A file's blow counts once for each member in it, even if its game has held it back or sent it astray."""
    unit = ctx.target
    members = reached(ctx, unit) or max(ctx.get(ctx.actor, FILE_SIZE), 1)
    ctx.add(ctx.actor, DEALT, amount * members)
    open_tally(ctx, unit)
    if _fells_outright(ctx, unit, amount, members):
        ctx.then(take_their_hurts(members))
    elif amount:
        wasted, part = waste_of(ctx, amount, members)
        _hurt(ctx, unit, amount * members - wasted)
        ctx.add(unit, WASTE_CARRIED, part)
        ctx.then(carry_the_waste())
        ctx.then(give_way(members, borne_under(ctx, amount)))
        hookspecs.member_hurt(ctx, amount)
    ctx.then(tell_of_a_blow())


def waste_of(ctx: Context, amount: int, members: int) -> tuple[int, int]:
    """Return the points of a file's lesser blow that are wasted on the dying, and the parts of a point.

    The last blow finds a member with 1 to `amount` points left, and so wastes (`amount` - 1) ÷ 2 on average.
    """
    whole = 2 * ctx.get(ctx.target, HIT_POINTS)
    parts = members * amount * (amount - 1) * whole // (whole + amount - 1)
    return divmod(parts * ctx.uses(spread), whole)


@plugin.step()
def carry_the_waste(ctx: Context) -> None:
    """Parts of a point add up, or small blows on members of few hit points would never waste any."""
    unit, whole = ctx.target, 2 * ctx.get(ctx.target, HIT_POINTS)
    if ctx.has(unit, WASTE_CARRIED, whole):
        ctx.add(unit, WASTE_CARRIED, -whole)
        _hurt(ctx, unit, -1)


@plugin.step()
def tell_of_a_blow(ctx: Context) -> None:
    """A blow that is no part of a whole attack on the target is told by itself."""
    close_tally(ctx, ctx.target, none=NO_LOSSES)


def _fells_outright(ctx: Context, unit: Combatant, amount: int, members: int) -> bool:
    fells = not ctx.has(unit, HIT_POINTS, amount + 1)
    ctx.add(unit, FILE_DAMAGE, amount * members)
    ctx.set(unit, JUST_FELLED, fells)
    if fells:
        remove(ctx, unit, members, FELLED)
    return fells


def borne_under(ctx: Context, amount: int) -> int:
    """Return the light damage that each of the target's members under attack bears before such a blow fells any."""
    each = ctx.get(ctx.target, HIT_POINTS)
    return round(BORNE * (each - amount) ** 2 / each) if ctx.uses(spread) else 0


def taken_by_each(ctx: Context) -> int:
    """Return the light damage that goes with each of the target's members who falls outright."""
    return int(TAKEN * ctx.get(ctx.target, HIT_POINTS)) if ctx.uses(spread) else 0


def under_attack(ctx: Context, attackers: int) -> int:
    """Return the members of the target's over whom so many attackers spread their blows."""
    return at_most_all(ctx, ctx.target, max(round(FACED * attackers), 1))


@plugin.step()
def face_attackers(ctx: Context, attackers: int) -> None:
    """Note how many of the target's members are under attack."""
    ctx.set(ctx.target, UNDER_ATTACK, under_attack(ctx, attackers))


@plugin.step()
def take_their_hurts(ctx: Context, fallen: int) -> None:
    """Members who fall outright take their share of the light damage with them."""
    unit, each = ctx.target, taken_by_each(ctx)
    if each and ctx.has(unit, LIGHT_DAMAGE, each * max(ctx.get(unit, UNDER_ATTACK), fallen)):
        _hurt(ctx, unit, -each * fallen)


@plugin.step()
def give_way(ctx: Context, struck: int, borne: int) -> None:
    """Of so many who are struck, as many fall as leave the rest with the light damage that they can bear."""
    unit, each = ctx.target, ctx.get(ctx.target, HIT_POINTS)
    ctx.set(unit, JUST_LOST, 0)
    if ctx.uses(casualties) and not ctx.has(ctx.actor, DEALT, each):
        return
    faced = at_most_all(ctx, unit, ctx.get(unit, UNDER_ATTACK))
    _succumb(ctx, unit, struck, lambda n: ctx.has(unit, LIGHT_DAMAGE, n * each + max(faced - n, 0) * borne))


def _succumb(ctx: Context, unit: Combatant, most: int, would_fall: Callable[[int], bool]) -> None:
    """Turn light damage into as many losses as would fall, found by halving: that is quick to simulate."""
    fallen = 0
    while fallen < most:
        middle = (fallen + most + 1) // 2
        fallen, most = (middle, most) if would_fall(middle) else (fallen, middle - 1)
    if fallen := at_most_all(ctx, unit, fallen):
        ctx.set(unit, JUST_LOST, fallen)
        points = fallen * ctx.get(unit, HIT_POINTS)
        ctx.add(unit, LIGHT_DAMAGE, -points)
        ctx.add(unit, COHESION, points)
        remove(ctx, unit, fallen, FELLED)


def _hurt(ctx: Context, unit: Combatant, points: int) -> None:
    if not ctx.has(unit, MEMBERS):
        return
    ctx.add(unit, LIGHT_DAMAGE, points)
    ctx.add(unit, COHESION, -points)


def _hurt_apart(ctx: Context, unit: Combatant, points: int) -> None:
    """Harm that is no file's fells nobody, unless small hits may add up."""
    _hurt(ctx, unit, points)
    if not ctx.uses(casualties):
        each = ctx.get(unit, HIT_POINTS)
        _succumb(ctx, unit, points // each + 1, lambda fallen: ctx.has(unit, LIGHT_DAMAGE, fallen * each))


def at_most_all(ctx: Context, unit: Combatant, members: int) -> int:
    """Return so many members, or all that a unit has."""
    return members if ctx.has(unit, MEMBERS, members) else ctx.get(unit, MEMBERS)


def remove(ctx: Context, unit: Combatant, members: int, tally: Track[int], fate: Fate = Fate.DEAD) -> None:
    """Take members out of a unit, and count them on a tally. With the last of them it meets a fate."""
    if not (members := at_most_all(ctx, unit, members)):
        return
    for track, change in ((MEMBERS, -1), (BODIES, -1), (FALLEN, 1), (tally, 1)):
        ctx.add(unit, track, change * members)
    ctx.add(unit, COHESION, -members * ctx.get(unit, HIT_POINTS))
    disband_if_empty(ctx, unit, fate)


def disband_if_empty(ctx: Context, unit: Combatant, fate: Fate = Fate.DEAD) -> None:
    """A unit with no members is out of the battle. A remnant of one is still a unit."""
    if not ctx.has(unit, MEMBERS):
        ctx.set(unit, FATE, Fate.DOWN if fate is Fate.DEAD and ctx.has(unit, AWAY) else fate)
        ctx.set(unit, LIGHT_DAMAGE, 0)
        ctx.set(unit, COHESION, 0)


@plugin.step()
def tire(ctx: Context, strain: int) -> None:
    """Every member takes the strain, which is light damage."""
    unit = ctx.target
    if ctx.uses(fatigue):
        strain *= ctx.get(unit, MEMBERS)
    ctx.add(unit, LIGHT_DAMAGE, strain)
    ctx.add(unit, COHESION, -strain)
    ctx.say(TIRES, strain=strain, light=LIGHT_DAMAGE.of(unit))


@units.on(hooks.recovery, first=True)
def tend(ctx: Context, recovery: Recovery) -> bool | None:
    """Healing mends light damage, for each member whom it reaches. What a unit does for itself, all do."""
    unit = ctx.target
    if not (recovery.points and is_unit(ctx, unit)):
        return None
    if "regeneration" in recovery.tags and not ctx.has(unit, LIGHT_DAMAGE):
        return True
    members = reached(ctx, unit) or (ctx.get(unit, MEMBERS) if ctx.actor is unit else 1)
    heal_light_damage(ctx, unit, recovery.points * members)
    return True


def heal_light_damage(ctx: Context, unit: Combatant, points: int, told_as: Wording = TENDED) -> None:
    """Take points off a unit's light damage. The fallen never return."""
    mended = points if ctx.has(unit, LIGHT_DAMAGE, points) else ctx.get(unit, LIGHT_DAMAGE)
    ctx.add(unit, LIGHT_DAMAGE, -mended)
    ctx.add(unit, COHESION, mended)
    ctx.say(told_as, unit=unit, mended=mended, light=LIGHT_DAMAGE.of(unit))
    if ctx.has(unit, SUMMED_UP):
        ctx.add(unit, MENDED, mended)
