"""The room that a unit takes: across a narrow field, and round one body."""

from collections.abc import Generator, Sequence

from affray import (
    ACTED,
    ALOFT,
    BODIES,
    ENGAGES,
    FIGHT,
    NOBODY,
    REACH,
    REAR,
    Attack,
    Blow,
    Body,
    Combatant,
    Context,
    Moment,
    Order,
    Track,
    behind,
    body_of,
    engaging,
    first_allowed,
    hooks,
    most_attackers,
    width_at,
    within,
)
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.units.heroes import LED, leaders_of
from affray_battledawn.units.tally import STRIKING
from affray_battledawn.units.unit import BATTLE, MEMBERS, MUSTER_TICK, MUSTERED, is_unit, units

MEMBER_FRONTAGE = plugin.track("member_frontage", 0)
"""The centimetres that one member takes in a line."""
LONG_WEAPONS = plugin.track("long_weapons", False)
"""The members of a unit's second line can strike too."""
PLACES = plugin.track("places", 0, each_round=True)
"""How many of a unit's members, or 1 for an individual, stand round the lone foe in `PLACES_AT`."""
PLACES_AT: Track[Combatant] = plugin.track("places_at", NOBODY, each_round=True)
FURTHER_ATTACKERS = plugin.track("further_attackers", 0, each_round=True)
"""On a lone body: the members round it beyond the first of each unit, who is all that the host counts."""
STRUCK_BY = plugin.track("struck_by", 0, each_round=True)
"""On a lone body in a battle: the units and individuals that have a place round it. The host counts them
only once more stand against it than fit, and so misses those who strike before a unit fills the room."""

CROWDED_OUT = plugin.wording(
    "crowded_out",
    "{actor} finds no room to get at {target}, and waits.",
    several="{actor} find no room to get at {target}, and wait.",
)


@units.at(Moment.OPENING, tick=MUSTER_TICK, each=True)
def measure_a_member(ctx: Context) -> None:
    """Until this is noted, the actor's body is one member's."""
    unit = ctx.actor
    if is_unit(ctx, unit) and not ctx.has(unit, MEMBER_FRONTAGE):
        member = body_of(ctx, unit)
        ctx.set(unit, MEMBER_FRONTAGE, max(round(member.frontage * 100), 1))
        ctx.set(unit, LONG_WEAPONS, member.long_weapon)


@units.on(hooks.body, wrapper=True)
def count_the_members(ctx: Context, who: Combatant) -> Generator[None, Body | None, Body | None]:
    """A unit fills the line, and its members leave less room round a lone foe."""
    own = yield
    if ctx.has(who, MEMBER_FRONTAGE) and (width := width_at(ctx, who)) is not None:
        return (own or Body())._replace(frontage=_frontage(ctx, who, width) / 100, long_weapon=False)
    if not ctx.has(who, FURTHER_ATTACKERS):
        return own
    body, taken = own or Body(), ctx.get(who, FURTHER_ATTACKERS)
    tiny, small, medium, large = (max(most - taken, 1) for most in body.most_attackers)
    return body._replace(most_attackers=(tiny, small, medium, large))


def _frontage(ctx: Context, unit: Combatant, width: float) -> int:
    """Return the centimetres that a unit takes: all that its side's heroes leave, if it has the members."""
    each, spare = ctx.get(unit, MEMBER_FRONTAGE), round(width * 100)
    for hero in ctx.allies(unit).lacking(MUSTERED).lacking(ALOFT).where(REAR, False).within(REACH, unit):
        needs = round(body_of(ctx, hero).frontage * 100)
        if spare - needs >= each and not (behind(ctx, hero, unit) or behind(ctx, unit, hero)):
            spare -= needs
    fills_it = ctx.has(unit, MEMBERS, spare // each + 1)
    return max(spare if fills_it else ctx.get(unit, MEMBERS) * each, each)


def abreast(ctx: Context, attackers: int) -> int:
    """Return how many of the actor's attackers the field's width lets strike the target hand to hand."""
    unit = ctx.actor
    widths = [width for who in (unit, ctx.target) if (width := width_at(ctx, who)) is not None]
    if not (widths and ctx.has(unit, MEMBER_FRONTAGE)):
        return attackers
    in_line = _frontage(ctx, unit, min(widths)) // ctx.get(unit, MEMBER_FRONTAGE)
    return min(attackers, in_line * (2 if ctx.get(unit, LONG_WEAPONS) else 1))


def room_for_each(ctx: Context, unit: Combatant, foe: Combatant) -> int:
    """Return how many of a unit's members can strike each of another's."""
    return ctx.options(Options).attackers_per_enemy or most_attackers(ctx, unit, foe)


def too_few_to_hold(ctx: Context, foe: Combatant, unit: Combatant) -> bool:
    """Tell whether a foe in contact leaves most of a unit's members out of the melee, and free to shoot."""
    if not is_unit(ctx, unit) or ctx.standing(ctx.get(unit, ENGAGES)):
        return False
    each = 2 * room_for_each(ctx, unit, foe)
    # The first test spares the simulator a count of the foe.
    return ctx.has(unit, MEMBERS, each + 1) and ctx.has(unit, MEMBERS, each * ctx.get(foe, BODIES) + 1)


@units.on(hooks.attack, first=True)
def fail_to_hold(ctx: Context, attack: Attack) -> None:
    """A few who strike at many do not keep them in a melee."""
    me, unit = ctx.actor, ctx.target
    if "melee" in attack.tags and not ctx.get(me, STRIKING) and too_few_to_hold(ctx, me, unit):
        ctx.set(me, ENGAGES, NOBODY)


@units.on(hooks.tactic, wrapper=True)
def shoot_at_a_few(ctx: Context) -> Generator[None, Order | None, Order | None]:
    """Where only a few could strike a foe, all shoot if they can."""
    order, me = (yield), ctx.actor
    if order and order.action == "attack" and is_unit(ctx, me) and within(ctx, me, order.target):
        shot = first_allowed(ctx, Order("shoot", order.target))
        return shot if shot and too_few_to_hold(ctx, order.target, me) else order
    return order


def _room_round(ctx: Context, foe: Combatant) -> int:
    """Return how many units and individuals of the actor's size fit round a lone foe, beside further members."""
    # However small the foe, the option gives it so many attackers in all.
    given = ctx.options(Options).attackers_per_enemy or 0
    return max(most_attackers(ctx, ctx.actor, foe), given - ctx.get(foe, FURTHER_ATTACKERS))


def _crowded_out(ctx: Context, foe: Combatant) -> bool:
    if not (ctx.has(foe, FURTHER_ATTACKERS) and ctx.has(foe, STRUCK_BY, _room_round(ctx, foe))):
        return False
    ctx.set(ctx.actor, ENGAGES, NOBODY)
    ctx.say(CROWDED_OUT)
    return True


@units.on(hooks.attack, first=True)
def squeeze_in(ctx: Context, attack: Attack) -> Sequence[Blow] | None:
    """An individual takes a place round a lone foe, unless a unit's members have filled them."""
    me, foe = ctx.actor, ctx.target
    if "melee" not in attack.tags or not ctx.get(FIGHT, BATTLE) or is_unit(ctx, me) or is_unit(ctx, foe):
        return None
    if ctx.get(me, PLACES_AT) is not foe:
        if _crowded_out(ctx, foe):
            return []
        _stand_at(ctx, foe, 1)
    return None


def surround_target(ctx: Context, attackers: int) -> int:
    """Put the actor's attackers round a lone target for the round, and return how many find room."""
    unit, foe = ctx.actor, ctx.target
    if ctx.get(unit, PLACES_AT) is foe:
        return min(attackers, ctx.get(unit, PLACES))
    if _crowded_out(ctx, foe):
        return 0
    others = engaging(ctx, foe).without(unit).count()
    if ctx.get(unit, LED):
        others += leaders_of(ctx, unit).where(ACTED, False).unless(ENGAGES, foe).count()
    room = max(_room_round(ctx, foe) - others, 1)
    attackers = min(attackers, room, ctx.options(Options).attackers_per_enemy or room)
    _stand_at(ctx, foe, attackers)
    ctx.add(foe, FURTHER_ATTACKERS, attackers - 1)
    return attackers


def _stand_at(ctx: Context, foe: Combatant, places: int) -> None:
    ctx.set(ctx.actor, PLACES_AT, foe)
    ctx.set(ctx.actor, PLACES, places)
    ctx.add(foe, STRUCK_BY, 1)
