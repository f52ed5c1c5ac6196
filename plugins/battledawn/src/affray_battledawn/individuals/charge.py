"""The lance charge, and the spear set against it."""

from affray import (
    Attack,
    Blow,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    approach,
    disabled,
    distance,
    has_room,
    hooks,
    message,
    strike,
    within,
)
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import figures
from affray_battledawn.individuals.combat_options import SPLITTING, move_on
from affray_battledawn.individuals.health import knock_down
from affray_battledawn.individuals.movement import HELD_BACK, UNSEATED, mount_of, move_of
from affray_battledawn.sheet import Character

lance_charge = plugin.rule(
    "lance_charge",
    "A rider's split move with a lance adds the mount's Strength step to damage.",
    topic="charging",
)
set_against_charge = plugin.rule(
    "set_against_charge",
    "A long weapon set in time strikes first with the mount's Strength; a Good success unseats the rider.",
)

BRACED = plugin.condition("set against a charge", each_round=True)

CHARGES = plugin.wording("charges", "{actor} charges {target}.", several="{actor} charge {target}.")
BRACES = plugin.wording(
    "braces",
    "{actor} sets the {weapon} against a charge.",
    several="{actor} set the {weapon} against a charge.",
)
THROWN = plugin.wording("thrown", "{target} is thrown from the saddle.")


def is_lancer(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is mounted, with a lance."""
    return bool(ctx.uses(lance_charge) and mount_of(ctx, who) and figures(who).lance)


@lance_charge.action("charge", any_game=True)
def charge(ctx: Context, order: Order) -> None:
    """Ride at a foe with a lance, strike, and ride clear with the rest of the move."""
    me, foe = ctx.actor, order.target
    left = move_of(ctx) - distance(ctx, me, foe)
    if not approach(ctx, me, foe, move_of(ctx)):
        ctx.say(HELD_BACK)
        return
    ctx.set(me, SPLITTING, 1)
    ctx.say(CHARGES)
    braced = ctx.has(foe, BRACED) and foe.has(Character) and not disabled(ctx, foe)
    if braced and (weapon := figures(foe).long_weapon):
        ctx.then(strike(Attack(weapon.name, frozenset(["melee", "set"]))), actor=foe, target=me)
    ctx.then(drive_home(left))


@charge.refuses
def cannot_charge(ctx: Context, order: Order) -> str | None:
    """A charge needs a mount, a lance and room."""
    if not is_lancer(ctx, ctx.actor):
        return message("that takes a mount and a lance")
    if within(ctx, ctx.actor, order.target):
        return message("the target is too near for a run-up")
    if not has_room(ctx, ctx.actor, order.target):
        return message("the target is surrounded, or in the air")
    return (
        None
        if within(ctx, ctx.actor, order.target, move_of(ctx))
        else message("the target is more than a move away")
    )


@plugin.step()
def drive_home(ctx: Context, left: float) -> None:
    """A rider who is still in the saddle strikes."""
    if ctx.standing(ctx.actor) and mount_of(ctx, ctx.actor):
        ctx.then(strike(Attack("lance", frozenset(["melee", "charge"]))))
        ctx.then(move_on(left))


@lance_charge.modifies("damage")
def weight_of_the_mount(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The mount is behind the lance."""
    mount = who.sheet(Character).mount if "charge" in occasion.tags else None
    return lance_charge.modifier(mount.strength_step, message("mount's Strength")) if mount else None


@set_against_charge.action("brace", aim="nobody", aliases=["set against charge"])
def brace(ctx: Context, order: Order) -> None:
    """Set a long weapon against any charge that comes later in the round."""
    weapon = figures(ctx.actor).long_weapon
    ctx.set(ctx.actor, BRACED, 1)
    ctx.say(BRACES, weapon=weapon and weapon.label)


@brace.refuses
def nothing_to_set(ctx: Context, order: Order) -> str | None:
    """The weapon must be long."""
    return (
        None
        if figures(ctx.actor).long_weapon
        else message("that takes a weapon of seven feet, such as a spear")
    )


@set_against_charge.modifies("damage")
def weight_of_the_charge(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """The mount runs onto the point."""
    mount = mount_of(ctx, occasion.other) if "set" in occasion.tags else None
    return (
        set_against_charge.modifier(mount.strength_step, message("mount's Strength"), secret=True)
        if mount
        else None
    )


@set_against_charge.on(hooks.damage)
def unseat(ctx: Context, blow: Blow) -> None:
    """A Good success that does any damage throws the rider, who then takes it. A unit rides on."""
    if "unseating" in blow.tags and blow.amount and mount_of(ctx, ctx.target):
        ctx.set(ctx.target, UNSEATED, 1)
        ctx.say(THROWN)
        knock_down(ctx, ctx.target)
