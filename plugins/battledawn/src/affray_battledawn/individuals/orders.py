"""The order to attack, and what a character does when nobody says."""

from affray import (
    ALOFT,
    ENGAGES,
    Attack,
    Combatant,
    Context,
    Order,
    approach,
    choose_foe,
    distance,
    engaged,
    first_allowed,
    has_room,
    hooks,
    message,
    out_of_reach_above,
    strike,
    within,
)
from affray_battledawn.equipment import Weapon
from affray_battledawn.game import plugin
from affray_battledawn.individuals import combat_options
from affray_battledawn.individuals.attack import attacks, missiles
from affray_battledawn.individuals.basics import figures
from affray_battledawn.individuals.charge import brace, charge, is_lancer, set_against_charge
from affray_battledawn.individuals.health import KNOCKED_DOWN, knockdown, stand, strain
from affray_battledawn.individuals.movement import CLOSES, HELD_BACK, can_reach, move_of, run_at
from affray_battledawn.units.frontage import too_few_to_hold


def _weapon(ctx: Context, order: Order) -> Weapon:
    """Return the weapon named or else, for one who is clear of melee, a ranged one."""
    own = figures(ctx.actor)
    if name := order.get("weapon"):
        return own.weapons.get(name, own.close_weapon)
    if own.ranged_weapon and order.get("stance") != "aggressive" and _free_to_shoot(ctx, order.target):
        return own.ranged_weapon
    return own.close_weapon


def _free_to_shoot(ctx: Context, foe: Combatant) -> bool:
    """One who is in contact, but above the foe or with no room to strike, is not in the melee."""
    me = ctx.actor
    if not ctx.uses(missiles):
        return False
    above = out_of_reach_above(ctx, foe, me)
    clear = above or not within(ctx, me, foe) or not has_room(ctx, me, foe) or too_few_to_hold(ctx, foe, me)
    return clear and not engaged(ctx, me)


@attacks.action(
    "attack",
    aliases=["shoot", "strike"],
    options={
        "weapon": lambda who: [each.label for each in figures(who).weapons.values()],
        "ground": int,
        **combat_options.WORDS,
    },
    any_game=True,
)
def attack(ctx: Context, order: Order) -> None:
    """Move up to a combat move and attack, or run at a foe who is further. Combat options may be added."""
    me, foe, weapon, words = ctx.actor, order.target, _weapon(ctx, order), combat_options.chosen(order)
    combat_options.adopt(ctx, order)
    left = move_of(ctx) if "split" in words else 0
    if weapon.range:
        if not within(ctx, me, foe, weapon.range):
            ctx.then(close_the_range(weapon.range))
            return
    else:
        if not within(ctx, me, foe):
            if not can_reach(ctx, foe):
                run_at(ctx, foe)
                return
            left -= distance(ctx, me, foe) if left else 0
            if not approach(ctx, me, foe, move_of(ctx)):
                ctx.say(HELD_BACK)
                return
            ctx.say(CLOSES)
        ctx.set(me, ENGAGES, foe)

    kind = {"missile" if weapon.range else "melee", *(["spell"] if weapon.skill == "spellcasting" else [])}
    ctx.then(strike(Attack(weapon.name, words | kind)))
    if "aggressive" in words:
        strain(ctx, me)
    if yards := order.get("ground"):
        ctx.then(combat_options.step_back(yards))
    if left:
        ctx.then(combat_options.move_on(left))


@plugin.step()
def close_the_range(ctx: Context, metres: int) -> None:
    """The actor runs until the target is in range, and no further."""
    run_at(ctx, ctx.target, at_most=distance(ctx, ctx.actor, ctx.target) - metres + 1)


@attack.refuses
def cannot_attack(ctx: Context, order: Order) -> str | None:
    """Only a weapon or an option that is named can be out of place."""
    if not order.options:
        return None
    weapon = _weapon(ctx, order)
    if weapon.range and not _free_to_shoot(ctx, order.target):
        return (
            message("there is no shooting in a melee")
            if ctx.uses(missiles)
            else message("no active rule offers missiles")
        )
    return combat_options.objection(ctx, order, close=not weapon.range)


@attacks.on(hooks.tactic)
def fight(ctx: Context) -> Order | None:
    """Get up; charge, or meet a charge; guard against a flier; or else attack."""
    me, own = ctx.actor, figures(ctx.actor)
    if ctx.uses(knockdown) and ctx.has(me, KNOCKED_DOWN):
        return Order(stand.name)
    foe = choose_foe(ctx)
    if not foe:
        return None
    if is_lancer(ctx, me):
        if charging := first_allowed(ctx, Order(charge.name, foe)):
            return charging
    elif own.long_weapon and not own.ranged_weapon and _about_to_charge(ctx, foe):
        return Order(brace.name)
    if ctx.has(foe, ALOFT) and not (own.ranged_weapon or has_room(ctx, me, foe)):
        return Order(combat_options.defend.name) if ctx.uses(combat_options.defensive_stance) else None
    return Order(attack.name, foe)


def _about_to_charge(ctx: Context, foe: Combatant) -> bool:
    if not (ctx.uses(set_against_charge) and is_lancer(ctx, foe)) or can_reach(ctx, foe):
        return False
    return within(ctx, ctx.actor, foe, hooks.movement(ctx, foe, "walk") or 0)
