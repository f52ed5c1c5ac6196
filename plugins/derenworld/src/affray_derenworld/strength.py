"""The opposed strength roll, and overbearing."""

from affray import (
    ACTED,
    ENGAGES,
    ORDER,
    REACH,
    Attack,
    Combatant,
    Context,
    Modifier,
    Order,
    hooks,
    inflict,
    message,
    total,
    within,
)
from affray_adnd import (
    FIST,
    MELEE,
    PRONE,
    UNABLE,
    AdndSheet,
    armour_class,
    current_sheet,
    first_condition,
    hit_dice_of,
    out_of_reach,
    roll_to_hit,
)
from affray_derenworld.attacks import opportunity
from affray_derenworld.game import (
    TURN_SPENT,
    has_initiative,
    is_adnd,
    plugin,
    standing_order,
    turn_is_spent,
)
from affray_derenworld.hands import is_armed
from affray_derenworld.part import Part
from affray_derenworld.tables import BASIC_STRENGTH

WRESTLING = Attack(FIST.name, MELEE | {"wrestling"})

THROWS_WEIGHT = plugin.wording("overbears", "{actor} tries to overbear {target}.")
JOINS_IN = plugin.wording("joins_in", "{who} joins in.", several="{who} join in.")
NO_PURCHASE = plugin.wording("no_purchase", "{actor} cannot get hold of {target}.")
FLOORS = plugin.wording("floors", "{actor} knocks {target} down.")
STAYS_UP = plugin.wording("stays_up", "{target} stays upright.")

strength_roll = plugin.rule(
    "strength_roll", "Each rolls d20 under STR, ±4 a step of size or stability; the higher success wins."
)
overbear = plugin.rule(
    "overbear",
    "Somebody as large or as steady hits the unarmoured AC, and floors the foe on a strength roll.",
    topic="overbearing",
)
overbear.on(hooks.turn)(turn_is_spent)


def strength_of(ctx: Context, who: Combatant) -> int:
    """Return a character's STR, or a creature's by its size and hit dice."""
    sheet = current_sheet(ctx, who)
    if sheet.levels or "strength" in sheet.abilities.model_fields_set:
        return sheet.abilities.strength
    return BASIC_STRENGTH[sheet.size] + int(hit_dice_of(ctx, who))


def _bulk(who: Combatant) -> int:
    sheet, stability = who.sheet(AdndSheet), who.sheet(Part).stability
    return sheet.size_step + (
        bool(sheet.traits & {"four legs", "mounted"}) if stability is None else stability
    )


def edge(who: Combatant, over: Combatant) -> int:
    """Return by how many steps of size and stability one has the better of another."""
    return _bulk(who) - _bulk(over)


def wins_strength_roll(ctx: Context, attacker: Combatant, defender: Combatant, helpers: int = 0) -> bool:
    """Roll both sides' d20. Ties and two failures go to the defender. Without the rule, the stronger wins."""
    mine = [strength_roll.modifier(strength_of(ctx, attacker), message("STR"))]
    theirs = [strength_roll.modifier(strength_of(ctx, defender), message("STR"))]
    if not ctx.uses(strength_roll):
        return total(mine) > total(theirs)
    if steps := edge(attacker, defender):
        mine.append(strength_roll.modifier(4 * steps, message("size and stability")))
    attack, defence = _effort(ctx, attacker, defender, mine), _effort(ctx, defender, attacker, theirs)
    return attack > 0 and attack + helpers > defence


def _effort(ctx: Context, who: Combatant, other: Combatant, given: list[Modifier]) -> int:
    """Return the roll that is compared, or 0 for a failure. A score's excess over 20 adds to it."""
    basis = ctx.modifiers("strength roll", who, other, given=given)
    roll = ctx.check("d20", message("strength roll"), total(basis), under=True, basis=basis, by=who)
    return roll.natural + max(total(basis) - 20, 0) if roll else 0


def try_to_knock_down(ctx: Context, helpers: int = 0) -> None:
    """Have the actor knock the target down, on a strength roll."""
    won = wins_strength_roll(ctx, ctx.actor, ctx.target, helpers) and inflict(ctx, ctx.target, PRONE)
    ctx.say(FLOORS if won else STAYS_UP)


def _unarmoured(ctx: Context) -> list[Modifier]:
    """Return the target's AC without armour or shield. A beast's hide is its own."""
    foe = ctx.target
    parts, natural = armour_class(ctx, foe, ctx.actor, WRESTLING.tags), foe.sheet(Part).natural_ac
    if natural is None and not (foe.sheet(AdndSheet).levels or is_armed(ctx, foe)):
        return parts
    bare = overbear.modifier(10 if natural is None else natural, message("unarmoured"))
    return [bare, *(each for each in parts if each.tags.isdisjoint(["armour", "shield"]))]


def _team(ctx: Context, order: Order) -> list[Combatant]:
    """Return the actor, the helpers named, and friends who are yet to carry out the same order."""
    me, foe, team = ctx.actor, order.target, [ctx.actor, *order.others]
    for friend in ctx.allies().without(me).within(REACH, foe).where(ACTED, False):
        same = standing_order(ctx, friend, "overbear")
        if same and same.target is foe and is_adnd(friend) and not first_condition(ctx, friend, UNABLE):
            team.append(friend)
    return list(dict.fromkeys(team))


@overbear.action("overbear", once=True, several=True)
def bear_down(ctx: Context, order: Order) -> None:
    """Try to floor a foe. Friends who are named after it, or have the same order, help."""
    foe, team = ctx.target, _team(ctx, order)
    ctx.say(THROWS_WEIGHT)
    for who in team:
        ctx.set(who, ENGAGES, foe)
    for helper in team[1:]:
        ctx.set(helper, TURN_SPENT, 1)
        if standing_order(ctx, helper, "overbear"):
            ctx.set(helper, ORDER, None)
        ctx.say(JOINS_IN, who=helper)
    best = max(team, key=lambda who: strength_of(ctx, who) + 4 * edge(who, foe))
    if not has_initiative(ctx, best, foe) and not first_condition(ctx, foe, UNABLE):
        ctx.then(opportunity(), actor=foe, target=best)
    ctx.then(lay_hold(len(team) - 1), actor=best)


@bear_down.refuses
def cannot_overbear(ctx: Context, order: Order) -> str | None:
    me, foe = ctx.actor, order.target
    if foe.side is me.side:
        return message("name the foe first, and then the helpers")
    for helper in order.others:
        if helper.side is not me.side or not ctx.standing(helper) or not within(ctx, helper, foe):
            return message("each helper must be a friend within reach of the foe")
    if ctx.has(foe, PRONE):
        return message("the target is down already")
    if all(edge(who, foe) < 0 for who in (me, *order.others)):
        return message("an overbear needs equal or greater size or stability")
    return out_of_reach(ctx, order)


@plugin.step()
def lay_hold(ctx: Context, helpers: int) -> None:
    """The actor rolls against the target's unarmoured AC, and then to floor them."""
    if not ctx.standing(ctx.actor):
        return
    if roll_to_hit(ctx, WRESTLING, FIST, _unarmoured(ctx)):
        try_to_knock_down(ctx, helpers)
    else:
        ctx.say(NO_PURCHASE)
