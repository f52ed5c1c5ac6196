"""Fighting several foes at once, and the room that a character takes."""

from math import exp, factorial

from affray import (
    BODIES,
    ENGAGES,
    NOBODY,
    ORDER,
    REACH,
    Body,
    Combatant,
    Context,
    Crowd,
    Modifier,
    Moment,
    Occasion,
    Order,
    Track,
    body_of,
    declared,
    engaging,
    has_room,
    hooks,
    message,
    table_row,
    width_at,
    within,
)
from affray_polaris.initiative import initiative, weapon_used
from affray_polaris.melee import melee
from affray_polaris.movement import SHORT_MOVE
from affray_polaris.sheet import Character, sheet_of
from affray_polaris.state import ours
from affray_polaris.system import plugin

MOST_FOES = 4
LONG_REACH = 3
MAN = Body()

AGAINST_SEVERAL = {2: -5, 3: -7, 4: -10}
BUILDS = {0: (-2, 0.3), 50: (-1, 0.6), 150: (0, 0.9), 300: (1, 1.8), 500: (2, 3.0)}
"""By size in centimetres: the size that other games go by, and the metres taken in a line."""

several_foes = plugin.rule("several_foes", "Against 2, 3 or 4 foes: -5, -7 or -10. No more can reach.")

PENALTIES = {
    number: several_foes.modifier(value, message("against {number} foes", number=number))
    for number, value in AGAINST_SEVERAL.items()
}

DECLARED_ON: Track[Combatant] = plugin.track("declared_on", NOBODY, each_round=True)
"""The foe on whom somebody has declared, where `ENGAGES` cannot show it: from out of contact, or from another game."""
THRONG_IN_ATTACK = plugin.track("throng_in_attack", 0, each_round=True)
THRONG_IN_DEFENCE = plugin.track("throng_in_defence", 0, each_round=True)
"""On a body of troops: its members' mean penalties."""


@several_foes.at(Moment.PRIORITY, tick=1)
def count_declarations(ctx: Context) -> None:
    """Foes count from when they declare, so that it is no better to be struck first than last."""
    troops = ctx.everyone().having(BODIES, 2)
    if ctx.everyone().at_least(3) or troops:
        ctx.everyone().each(square_up())
        troops.each(count_the_throng())


@plugin.step()
def count_the_throng(ctx: Context) -> None:
    """The actor is a body of troops, among whose members the foes are shared out by chance."""
    me = ctx.actor
    foes = (foe for crowd in _facing(ctx, me) for foe in crowd)
    if each := sum(ctx.get(foe, BODIES) for foe in foes) / ctx.get(me, BODIES):
        # Poisson's law. One who defends faces that attacker, and as many others as anybody does.
        chances = [exp(-each) * each**number / factorial(number) for number in range(MOST_FOES)]
        for track, given in ((THRONG_IN_ATTACK, 0), (THRONG_IN_DEFENCE, 1)):
            fewer = dict(enumerate(chances[: MOST_FOES - given], given))
            mean = sum(AGAINST_SEVERAL.get(number, 0) * chance for number, chance in fewer.items())
            ctx.set(me, track, round(mean + AGAINST_SEVERAL[MOST_FOES] * (1 - sum(fewer.values()))))


def _facing(ctx: Context, who: Combatant) -> list[Crowd]:
    crowds = [engaging(ctx, who)]
    if declaring := ctx.foes(who).unless(DECLARED_ON, NOBODY):
        crowds = [crowds[0].where(DECLARED_ON, NOBODY), declaring.where(DECLARED_ON, who)]
    return [foes if who.has(Character) else ours(foes) for foes in crowds]


def _evident_order(ctx: Context) -> Order | None:
    """In another game's round, with no declarations: the actor's order, or else an attack on the one foe in contact."""
    if ctx.uses(initiative):
        return None
    order = ctx.get(ctx.actor, ORDER) or Order("attack")
    if order.target or order.action != "attack":
        return order
    near = ctx.foes().within(REACH, ctx.actor)
    return None if near.at_least(2) else order._replace(target=near.nearest(ctx.actor))


@plugin.step()
def square_up(ctx: Context) -> None:
    me, order = ctx.actor, declared(ctx, ctx.actor) or _evident_order(ctx)
    if not (order and (foe := order.target) and foe.side is not me.side):
        return
    if not me.has(Character):
        if foe.has(Character) and within(ctx, me, foe) and has_room(ctx, me, foe):
            ctx.set(me, DECLARED_ON, foe)
    elif not ((use := weapon_used(ctx, order)) and use.weapon.melee):
        if use and ctx.get(me, ENGAGES) is not foe:
            ctx.set(me, ENGAGES, NOBODY)
    elif within(ctx, me, foe):
        ctx.set(me, ENGAGES, foe if has_room(ctx, me, foe) else NOBODY)
    else:
        ctx.set(me, ENGAGES, NOBODY)
        pace = "fast" if order.get("mode") == "charge" else order.get("pace")
        metres = SHORT_MOVE * bool(order.get("step")) + ((pace and hooks.movement(ctx, me, pace)) or 0)
        arrives = metres and within(ctx, me, foe, metres + REACH)
        # On a narrow field, who has room is known only as they arrive.
        if arrives and has_room(ctx, me, foe) and width_at(ctx, foe) is None:
            ctx.set(me, DECLARED_ON, foe)


@several_foes.on(hooks.turn, first=True)
def act_on_the_declaration(ctx: Context) -> None:
    """From here on, what counts is what the actor does."""
    ctx.set(ctx.actor, DECLARED_ON, NOBODY)


def _heads(ctx: Context, who: Combatant, foes: Crowd) -> int:
    """Count some of somebody's foes, up to four. Troops count by the head."""
    number = 0
    while number < MOST_FOES and foes.at_least(number + 1):
        number += 1
    if number and (troops := foes.having(BODIES, 2)):
        unit = troops.nearest(who)
        members = next(each for each in (4, 3, 2) if ctx.has(unit, BODIES, each))
        if width_at(ctx, unit) is not None:
            members = min(members, max(round(body_of(ctx, unit).frontage / MAN.frontage), 1))
        number += members - 1
    return number


def outnumbering(ctx: Context, who: Combatant, *, defending: bool = False) -> list[Modifier]:
    """Return the penalty for the foes that somebody faces hand to hand, if there is one.

    Against a combatant of another game only Polaris characters count.
    """
    if not who.has(Character) and not ctx.uses(several_foes):
        return []
    if ctx.has(who, BODIES, 2):
        penalty = ctx.get(who, THRONG_IN_DEFENCE if defending else THRONG_IN_ATTACK)
        return [several_foes.modifier(penalty, message("several foes, on average"))] if penalty else []
    number = min(sum(_heads(ctx, who, foes) for foes in _facing(ctx, who)), MOST_FOES)
    if number < 2:
        return []
    return [PENALTIES[number]]


@several_foes.modifies("to hit", "defence")
def outnumbered(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    return (
        outnumbering(ctx, who, defending=occasion.purpose == "defence") if "melee" in occasion.tags else None
    )


@melee.on(hooks.body)
def room_taken(ctx: Context, who: Combatant) -> Body:
    sheet = sheet_of(who)
    size, frontage = table_row(BUILDS, round(sheet.size * 100))
    most = (MOST_FOES, MOST_FOES, MOST_FOES, MOST_FOES) if ctx.uses(several_foes) else MAN.most_attackers
    return Body(frontage, size, most, any(weapon.reach >= LONG_REACH for weapon in sheet.weapons))
