"""Heroes in the ranks: they move with their unit, and only a good enough attack finds them."""

from collections.abc import Generator, Sequence

from affray import (
    NOBODY,
    POSITION,
    AffrayError,
    Attack,
    Blow,
    Call,
    Combatant,
    Context,
    Crowd,
    Moment,
    Order,
    Track,
    deal,
    has_room,
    hooks,
    joined,
    message,
    profile_of,
    refused,
    width_at,
    within,
)
from affray_battledawn.game import plugin
from affray_battledawn.part import Place
from affray_battledawn.units import hookspecs
from affray_battledawn.units.tally import STRIKING
from affray_battledawn.units.unit import MUSTER_TICK, is_unit

heroes = plugin.rule(
    "heroes",
    "A hero who leads a unit moves with it, and is hurt only by an attack good enough to hit the hero too.",
    any_system=True,
)

LEADS: Track[Combatant] = plugin.track("leads", NOBODY)
LED = plugin.track("led", False)
"""A hero has joined this unit at some time."""
EXPOSED: Track[Combatant] = plugin.track("exposed", NOBODY)
"""On an attacker: the hero whom the attack now being rolled may find."""
FOUND_HERO = plugin.track("found_hero", False)
"""On a unit: one of its files has struck a hero in this attack, so no other will."""
STRUCK: Track[Combatant] = plugin.track("struck", NOBODY)
"""On an attacker: the hero whom its last blow at a led unit found."""

FINDS = plugin.wording("finds_hero", "A blow finds {hero} in the ranks.", detail=True)
JOINS = plugin.wording("joins", "{actor} takes the lead of {target}.")
LEAVES = plugin.wording("leaves", "{actor} leaves the ranks of {unit}.")


def unit_of(ctx: Context, hero: Combatant) -> Combatant:
    """Return the standing unit that a hero leads, or `NOBODY`. A change of sides parts them."""
    unit = ctx.get(hero, LEADS)
    return unit if ctx.standing(unit) and unit.side is hero.side else NOBODY


def shielding_unit(ctx: Context, hero: Combatant) -> Combatant:
    """Return the unit on which the actor's attack on a leader falls, unless the leader holds a gap before it."""
    me, unit = ctx.actor, unit_of(ctx, hero)
    if unit and width_at(ctx, unit) is not None and has_room(ctx, me, hero) and not has_room(ctx, me, unit):
        return NOBODY
    return unit


def leaders_of(ctx: Context, unit: Combatant) -> Crowd:
    """Return the heroes who are standing in a unit's ranks."""
    return ctx.allies(unit).where(LEADS, unit)


def _join(ctx: Context, hero: Combatant, unit: Combatant) -> None:
    ctx.set(hero, LEADS, unit)
    ctx.set(unit, LED, True)
    ctx.copy(hero, POSITION, (unit, POSITION))


@heroes.at(Moment.OPENING, tick=MUSTER_TICK + 1, each=True)
def take_post(ctx: Context) -> None:
    """A hero joins the unit that the sheet names."""
    hero = ctx.actor
    if name := hero.sheet(Place).leads:
        place = joined([message('combatant "{name}"', name=hero.name), plugin.name, "leads"], ": ")
        try:
            unit = ctx.named(name)
        except AffrayError as error:
            raise AffrayError(joined([place, str(error)], ": ")) from None
        if not unit.sheet(Place).unit or unit.side is not hero.side:
            raise AffrayError(
                message("{place}: {unit} is not a unit of the same side.", place=place, unit=unit.name)
            )
        if is_unit(ctx, unit):
            _join(ctx, hero, unit)


@heroes.action("lead", aim="ally", once=True, any_game=True)
def lead(ctx: Context, order: Order) -> None:
    """Join a unit that is within a move, and from then on move with it."""
    _join(ctx, ctx.actor, order.target)
    ctx.say(JOINS)


@lead.refuses
def cannot_lead(ctx: Context, order: Order) -> str | None:
    """A hero leads one unit at a time, and has to reach it."""
    if reason := no_unit_to_help(ctx, order.target):
        return reason
    if unit_of(ctx, ctx.actor):
        return message('the hero already leads a unit, and must "leave ranks" first')
    near = within(ctx, ctx.actor, order.target, hooks.movement(ctx, ctx.actor, "walk") or 0)
    return (
        None if near or within(ctx, ctx.actor, order.target) else message("the unit is more than a move away")
    )


def no_unit_to_help(ctx: Context, unit: Combatant) -> str | None:
    """Say why the actor cannot lead or command somebody."""
    if is_unit(ctx, ctx.actor):
        return message("that takes a hero")
    if not (is_unit(ctx, unit) and ctx.standing(unit) and unit.side is ctx.actor.side):
        return message("name a unit of the same side that is still on the field")
    return None


@heroes.action("leave ranks", aim="nobody", once=True)
def leave_ranks(ctx: Context, order: Order) -> None:
    """Stop leading a unit, and fight alone."""
    ctx.say(LEAVES, unit=LEADS.of(ctx.actor))
    ctx.set(ctx.actor, LEADS, NOBODY)


@leave_ranks.refuses
def in_no_ranks(ctx: Context, order: Order) -> str | None:
    """There must be a unit to leave."""
    return None if unit_of(ctx, ctx.actor) else message("the hero leads no unit")


@heroes.on(hooks.movement, first=True)
def keep_to_the_ranks(ctx: Context, who: Combatant, gait: str) -> float | None:
    """A leader has no move but the unit's."""
    return 0 if unit_of(ctx, who) else None


@heroes.on(hooks.turn, first=True)
def bring_leaders(ctx: Context) -> None:
    """Leaders catch up as soon as their unit's turn is over."""
    if ctx.get(ctx.actor, LED):
        ctx.later(close_ranks(), Moment.DECLARE)
    elif unit := unit_of(ctx, ctx.actor):
        # On equal initiative the leader's turn comes before that step does.
        ctx.copy(ctx.actor, POSITION, (unit, POSITION))


@plugin.step()
def close_ranks(ctx: Context) -> None:
    """The actor's leaders are where it is."""
    if ctx.get(ctx.actor, LED):
        leaders_of(ctx, ctx.actor).each_target(follow())


@plugin.step()
def follow(ctx: Context) -> None:
    """The target moves with the actor."""
    ctx.copy(ctx.target, POSITION, (ctx.actor, POSITION))


@heroes.on(hooks.tactic, wrapper=True)
def aim_at_the_ranks(ctx: Context) -> Generator[None, Order | None, Order | None]:
    """A unit that means to attack a leader attacks the leader's unit."""
    order = yield
    if order and is_unit(ctx, ctx.actor) and order.target and (unit := shielding_unit(ctx, order.target)):
        turned = order._replace(target=unit)
        return order if refused(ctx, turned) else turned
    return order


@heroes.on(hooks.attack, first=True)
def expose_a_leader(ctx: Context, attack: Attack) -> None:
    """Each roll against a unit puts one of its leaders at risk, until one has been struck."""
    if ctx.get(ctx.target, LED):
        hero = NOBODY if ctx.get(ctx.actor, FOUND_HERO) else leaders_of(ctx, ctx.target).pick()
        ctx.set(ctx.actor, EXPOSED, hero)


def exposed_hero(ctx: Context) -> Combatant:
    """Return the leader whom the actor's attack on the target may find, or `NOBODY`."""
    hero = ctx.get(ctx.actor, EXPOSED) if ctx.get(ctx.target, LED) else NOBODY
    return hero if ctx.standing(hero) and ctx.get(hero, LEADS) is ctx.target else NOBODY


@heroes.on(hooks.lands)
def endanger_a_leader(ctx: Context, blow: Blow) -> None:
    """An attack on a unit that would hit its leader too deals the leader one ordinary blow."""
    if ctx.actor and ctx.get(ctx.target, LED):
        ctx.set(ctx.actor, STRUCK, NOBODY)
    if blow.tags & {"melee", "missile"} and "area" not in blow.tags and (hero := exposed_hero(ctx)):
        ctx.then(find_hero(blow, hero))


@plugin.step()
def find_hero(ctx: Context, blow: Blow, hero: Combatant) -> None:
    """A blow that has hit the target may be good enough for a hero in its ranks."""
    blows = hookspecs.stray_blow(ctx, blow)
    if blows is None:
        # Of the rolls that hit the unit, this share would hit the hero too.
        share = round(100 * profile_of(ctx, ctx.target).defence / profile_of(ctx, hero).defence)
        found = share >= 100 or ctx.check("d100", message("finding the leader"), share, under=True)
        blows = [blow] if found else []
    for stray in blows:
        ctx.say(FINDS, hero=hero)
        ctx.set(ctx.actor, EXPOSED, NOBODY)
        ctx.set(ctx.actor, FOUND_HERO, bool(ctx.get(ctx.actor, STRIKING)))
        ctx.set(ctx.actor, STRUCK, hero)
        ctx.then(deal(stray), target=hero)


@heroes.on(hooks.attack, wrapper=True)
def share_the_rider(
    ctx: Context, attack: Attack
) -> Generator[None, Sequence[Blow] | None, Sequence[Blow] | None]:
    """What follows a blow, such as a bite's poison, follows it to a leader too."""
    blows = yield
    if not (blows and ctx.get(ctx.target, LED)):
        return blows
    return [blow._replace(rider=follow_the_blow(blow.rider)) if blow.rider else blow for blow in blows]


@plugin.step()
def follow_the_blow(ctx: Context, rider: Call) -> None:
    """The step that follows a blow is run for the target, and for any hero whom the blow found."""
    ctx.then(rider)
    if hero := ctx.get(ctx.actor, STRUCK):
        ctx.then(rider, target=hero)
