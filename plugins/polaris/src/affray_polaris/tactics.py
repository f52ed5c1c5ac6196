"""What a character does when nobody says."""

from affray import Context, Order, choose_foe, hooks, refused
from affray_polaris import melee
from affray_polaris.attacks import attacks
from affray_polaris.movement import best_pace
from affray_polaris.sheet import BARE_HANDS
from affray_polaris.state import PRONE, STUNNED
from affray_polaris.weapons import best_melee_weapon, fault, guns_of


@attacks.on(hooks.tactic)
def fight_on(ctx: Context) -> Order | None:
    """Guard while stunned, see to a gun if there is nothing else to fight with, and otherwise attack."""
    me = ctx.actor
    if ctx.has(me, STUNNED):
        return Order("defend") if ctx.uses(melee.modes) else None
    guns = guns_of(me)
    working = any(not fault(ctx, gun) for gun in guns)
    if guns and not working and best_melee_weapon(ctx).name == BARE_HANDS:
        for order in (Order("unjam"), Order("reload")):
            if not refused(ctx, order):
                return order
    if not (foe := choose_foe(ctx)):
        return None
    if not working and melee.hemmed_in(ctx, foe):
        foe = ctx.foes().without(foe).pick() or foe
    if ctx.has(me, PRONE) and best_pace(ctx, me, "slow"):
        return Order.to("attack", foe, posture="stand")
    return Order("attack", foe)
