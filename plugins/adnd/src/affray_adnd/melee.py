"""The order to attack."""

from affray import ENGAGES, REACH, REAR, Combatant, Context, Order, behind, has_room, hooks, message, within
from affray_adnd.game import plugin
from affray_adnd.gear import Weapon
from affray_adnd.items.names import special_ammunition_names
from affray_adnd.labels import declare_labels, label, labels
from affray_adnd.missiles import missile_for, missiles, volley, why_not_shoot
from affray_adnd.movement import set_off
from affray_adnd.routines import MELEE, awake, fight
from affray_adnd.sheet import AdndSheet

declare_labels(["weapon", "from"])

melee = plugin.rule(
    "melee", "An attack is a round's blows at a foe within reach.", topic="attacking", essential=True
)
ranks = plugin.rule("ranks", "Melee cannot reach a rear rank while its front rank stands.", topic="ranks")


def weapon_names(who: Combatant) -> list[str]:
    """Return the names of all that somebody can attack with."""
    return labels(who.sheet(AdndSheet).arms)


def melee_names(who: Combatant) -> list[str]:
    """Return the names of somebody's melee weapons."""
    return [label(name) for name, weapon in who.sheet(AdndSheet).arms.items() if weapon.melee]


def named_weapon(ctx: Context, order: Order) -> Weapon | None:
    """Return the weapon that an order names, if it names one."""
    return ctx.actor.sheet(AdndSheet).arms.get(order.get("weapon", ""))


def out_of_reach(ctx: Context, order: Order) -> str | None:
    """Refuse an order whose target is not in contact."""
    return None if within(ctx, ctx.actor, order.target) else message("the target is out of reach")


def is_a_shot(ctx: Context, order: Order) -> bool:
    """Tell whether an attack is a shot: with a weapon named that must be, or with a bow from afar."""
    weapon = named_weapon(ctx, order)
    if not ctx.uses(missiles) or (weapon and not weapon.shots):
        return False
    if order.get("item") or (weapon and not weapon.melee):
        return True
    me, foe = ctx.actor, order.target
    if (within(ctx, me, foe) and not ctx.get(me, REAR) and has_room(ctx, me, foe)) or why_not_shoot(
        ctx, order
    ):
        return False
    missile = missile_for(ctx, order)
    return bool(weapon or (missile and not missile.melee))


@melee.action(
    "attack",
    aliases=["hit", "strike"],
    options={"weapon": weapon_names, "item": special_ammunition_names, "from": [message("behind")]},
    any_game=True,
)
def attack(ctx: Context, order: Order) -> None:
    """Strike at a foe within reach. From further off, shoot if there is a bow to hand, or else close."""
    tags = MELEE | {"behind"} if order.get("from") else MELEE
    if ctx.actor.sheet(AdndSheet).missiles and is_a_shot(ctx, order) and (missile := missile_for(ctx, order)):
        volley(ctx, missile, tags - MELEE)
    elif within(ctx, ctx.actor, order.target):
        fight(ctx, tags, named_weapon(ctx, order))
    else:
        set_off(ctx)


@attack.refuses
def nothing_to_attack_with(ctx: Context, order: Order) -> str | None:
    weapon = named_weapon(ctx, order)
    if order.get("item") or (weapon and not weapon.melee):
        return why_not_shoot(ctx, order) if ctx.uses(missiles) else message("no active rule allows shooting")
    sheet = ctx.actor.sheet(AdndSheet)
    return None if weapon or sheet.routine or sheet.missiles else message("the stat block has no attack")


@ranks.on(hooks.refusal)
def front_rank_in_the_way(ctx: Context, order: Order) -> str | None:
    me, foe = ctx.actor, order.target
    if order.action not in ("attack", "charge", "subdue") or not ctx.get(foe, REAR) or order.get("from"):
        return None
    if (
        ctx.get(me, ENGAGES) is foe
        or behind(ctx, me, foe)
        or (order.action == "attack" and is_a_shot(ctx, order))
    ):
        return None
    screened = awake(ctx.allies(foe)).where(REAR, False).within(REACH, foe)
    return (
        message('the front rank is in the way; an attack "from behind" gets round it') if screened else None
    )
