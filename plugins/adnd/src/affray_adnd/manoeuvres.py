"""Charging, setting a weapon, fleeing and striking to subdue."""

from affray import (
    ENGAGES,
    FATE,
    Attack,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    Order,
    approach,
    engaged,
    engaging,
    foreign,
    hooks,
    inflict,
    lift,
    message,
    out_of_reach_above,
    withdraw,
    within,
)
from affray_adnd import seams
from affray_adnd.defence import in_hand, wield
from affray_adnd.game import SYSTEM, plugin
from affray_adnd.gear import Weapon
from affray_adnd.hit_points import BRUISES, wound
from affray_adnd.labels import label
from affray_adnd.melee import melee_names, named_weapon, out_of_reach
from affray_adnd.monks import open_hand
from affray_adnd.movement import move
from affray_adnd.routines import MELEE, fight, free_attack, one_routine, queue_attacks, swing
from affray_adnd.sheet import AdndSheet

WINDED = plugin.condition("winded")
BRACED = plugin.condition("braced")

CHARGES = plugin.wording("charges", "{actor} charges {target}.", several="{actor} charge {target}.")
SETS = plugin.wording(
    "sets",
    "{actor} sets the {weapon} against a charge.",
    several="{actor} set the {weapon} against a charge.",
)
RUNS = plugin.wording("runs", "{actor} turns and runs.", several="{actor} turn and run.")
GETS_AWAY = plugin.wording("gets_away", "{actor} leaves the fight.", several="{actor} leave the fight.")

charging = plugin.rule(
    "charge", "A charge covers a double move and ends in an attack, once in ten rounds.", topic="charging"
)
impetus = plugin.rule(
    "impetus", "A charge is at +2 to hit, and doubles the damage of a rider's lance.", topic="charge bonus"
)
set_weapon = plugin.rule(
    "set_weapon", "A set spear strikes a charger first, for double damage.", topic="setting weapons"
)
fleeing = plugin.rule("flee", "Each foe in melee has a free attack on one who flees.", topic="fleeing")
fleeing_target = plugin.rule(
    "fleeing_target", "An attack on one who flees is at +4.", topic="fleeing targets"
)
subdual = plugin.rule("subdual", "Half of the damage struck to subdue is real.", topic="subduing")
fists = plugin.rule("fists", "Half of a fist's damage is real; the rest soon fades.", topic="unarmed combat")


@charging.action("charge", options={"weapon": melee_names}, once=True, any_game=True)
def charge(ctx: Context, order: Order) -> None:
    """Run at a foe, up to a double move away, and strike."""
    lose_wind(ctx)
    make_charge(ctx, order)


def lose_wind(ctx: Context) -> None:
    """Keep the actor, who is charging, from doing so again for ten rounds."""
    inflict(ctx, ctx.actor, WINDED, 9)


def charge_tags(ctx: Context) -> frozenset[str]:
    """Return the tags of the blows that end the actor's charge, which from the air is a dive."""
    return MELEE.union(["charge"], ["dive"] * out_of_reach_above(ctx, ctx.target, ctx.actor))


def cannot_charge(ctx: Context, order: Order, *, under_way: bool = False) -> str | None:
    """Say why the actor cannot charge. One who is `under_way` goes on, even if the foe has come to meet them."""
    me, reach = ctx.actor, move(ctx, "charge")
    if ctx.has(me, WINDED):
        return message("one charge in ten rounds is all that anybody can make")
    if not under_way and (within(ctx, me, order.target) or engaged(ctx, me)):
        return message("there is no room for a run")
    if out_of_reach_above(ctx, me, order.target):
        return message("the target is in the air")
    return (
        None
        if within(ctx, me, order.target, reach)
        else message("a charge covers only {reach:.0f} m", reach=reach)
    )


charge.refuses(cannot_charge)


def make_charge(ctx: Context, order: Order) -> None:
    """Have the actor charge the target: run, meet whatever is set against them, and strike."""
    ctx.say(CHARGES)
    if approach(ctx, ctx.actor, ctx.target, move(ctx, "charge")):
        met = not foreign(ctx.actor, ctx.target) and bool(seams.meets_charge(ctx))
        ctx.then(drive_home(order.get("weapon", ""), met))


@plugin.step()
def drive_home(ctx: Context, name: str, met: bool) -> None:
    """The charging actor makes one routine, unless the blow that `met` them has felled them."""
    me = ctx.actor
    if met and not ctx.standing(me):
        return
    if weapon := me.sheet(AdndSheet).arms.get(name):
        wield(ctx, weapon)
    ctx.set(me, ENGAGES, ctx.target)
    queue_attacks(ctx, one_routine(me, charge_tags(ctx), weapon))


@impetus.modifies("to hit", "damage")
def weight_of_the_charge(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "charge" not in occasion.tags:
        return None
    if occasion.purpose == "to hit":
        return impetus.modifier(2, message("charging"))
    couched = occasion.about and "lance" in occasion.about.name and "mounted" in who.sheet(AdndSheet).traits
    return impetus.modifier(0, message("lance at the charge"), times=2) if couched else None


def pole_for(ctx: Context, order: Order) -> Weapon | None:
    """Return the weapon that an order would set: the one named, or else the first that can be."""
    named = named_weapon(ctx, order)
    arms = [named] if named else ctx.actor.sheet(AdndSheet).arms.values()
    return next((weapon for weapon in arms if weapon.can_be_set), None)


@set_weapon.action("set", aim="nobody", aliases=["brace"], options={"weapon": melee_names})
def brace(ctx: Context, order: Order) -> None:
    """Set a spear or a pole arm against a charge, until the end of the next round."""
    if weapon := pole_for(ctx, order):
        wield(ctx, weapon)
        inflict(ctx, ctx.actor, BRACED, 1)
        ctx.say(SETS, weapon=label(weapon.name))


@brace.refuses
def cannot_set_weapon(ctx: Context, order: Order) -> str | None:
    if not pole_for(ctx, order):
        return message("it takes a spear, a lance or a pole arm")
    return message("the foe is already too close") if engaged(ctx, ctx.actor) else None


@set_weapon.on(seams.meets_charge)
def receive_the_charge(ctx: Context) -> bool | None:
    charger, me = ctx.actor, ctx.target
    if not ctx.has(me, BRACED):
        return None
    lift(ctx, me, BRACED)
    ctx.then(swing(Attack(in_hand(ctx, me).name, MELEE | {"set", "free"})), actor=me, target=charger)
    return True


@set_weapon.modifies("damage")
def impaled(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return (
        set_weapon.modifier(0, message("set against the charge"), times=2) if "set" in occasion.tags else None
    )


@fleeing.action("flee", aim="nobody", aliases=["run"], once=True)
def flee(ctx: Context, order: Order) -> None:
    """Run from the fight. Each foe in melee has a free attack."""
    ctx.say(RUNS)
    engaging(ctx, ctx.actor).of_system(SYSTEM).each(
        free_attack(frozenset(["fleeing"]), False), target=ctx.actor
    )
    ctx.then(get_away())


@plugin.step()
def get_away(ctx: Context) -> None:
    """The actor, if still standing, leaves the fight."""
    if ctx.standing(ctx.actor):
        withdraw(ctx, ctx.actor, move(ctx, "run"))
        ctx.set(ctx.actor, FATE, Fate.FLED)
        ctx.say(GETS_AWAY)


@fleeing_target.modifies("to hit")
def parting_blow(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return fleeing_target.modifier(4, message("fleeing target")) if "fleeing" in occasion.tags else None


@subdual.action("subdue", options={"weapon": melee_names})
def subdue(ctx: Context, order: Order) -> None:
    """Strike with the flat, to knock a foe out."""
    fight(ctx, MELEE | {"subdue"}, named_weapon(ctx, order))


subdue.refuses(out_of_reach)


@subdual.on(hooks.damage)
def half_real(ctx: Context, blow: Blow) -> bool | None:
    if "subdue" not in blow.tags:
        return None
    wound(ctx, blow, blow.amount - blow.amount // 2)
    return True


@fists.on(hooks.damage)
def bruised(ctx: Context, blow: Blow) -> bool | None:
    if "unarmed" not in blow.tags or "subdue" in blow.tags or open_hand(ctx, ctx.actor):
        return None
    wound(ctx, blow, blow.amount - blow.amount // 2, BRUISES)
    return True
