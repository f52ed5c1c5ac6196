"""What a character does when nobody says."""

from affray import (
    FATE,
    Context,
    Fate,
    Order,
    choose_foe,
    first_allowed,
    has_room,
    hooks,
    out_of_reach_above,
)
from affray_polaris import melee
from affray_polaris.attacks import attacks
from affray_polaris.body import CRITICAL, WOUNDS
from affray_polaris.movement import best_pace
from affray_polaris.sheet import BARE_HANDS, sheet_of
from affray_polaris.state import PENALTY, PRONE, STUNNED
from affray_polaris.system import plugin
from affray_polaris.weapons import best_melee_weapon, fault, guns_of

HOPELESS = 5

giving_up = plugin.rule(
    "giving_up", "Left to the tactic, the critically wounded give up if their skill is down to less than 5."
)

GIVES_UP = plugin.wording("gives_up", "{actor} gives up the fight.", several="{actor} give up the fight.")


@giving_up.action("surrender", aim="nobody", aliases=["give up"], once=True)
def surrender(ctx: Context, order: Order) -> None:
    """Give up the fight."""
    ctx.set(ctx.actor, FATE, Fate.SURRENDERED)
    ctx.say(GIVES_UP)


@giving_up.on(hooks.tactic)
def past_fighting(ctx: Context) -> Order | None:
    """Without this, two who can no longer hit anything would face each other until the draw."""
    if ctx.has(ctx.actor, PENALTY, WOUNDS[CRITICAL].penalty + 1):
        return None
    sheet = sheet_of(ctx.actor)
    skill = max(sheet.levels[weapon.skill].level for weapon in sheet.arms.values())
    return Order("surrender") if skill + ctx.get(ctx.actor, PENALTY) < HOPELESS else None


def _see_to_a_gun(ctx: Context) -> Order | None:
    return first_allowed(ctx, Order("unjam"), Order("reload"))


@attacks.on(hooks.tactic)
def fight_on(ctx: Context) -> Order | None:
    """Guard while stunned, see to a gun if nothing else will serve, and otherwise attack."""
    me = ctx.actor
    if ctx.has(me, STUNNED):
        return Order("defend") if ctx.uses(melee.modes) else None
    guns = guns_of(me)
    working = any(not fault(ctx, gun) for gun in guns)
    if guns and not working and best_melee_weapon(ctx).name == BARE_HANDS and (order := _see_to_a_gun(ctx)):
        return order
    if not (foe := choose_foe(ctx)):
        return None
    if not working and not has_room(ctx, me, foe):
        if guns and (order := _see_to_a_gun(ctx)):
            return order
        if out_of_reach_above(ctx, me, foe) and ctx.uses(melee.modes):
            return Order("defend")
    if ctx.has(me, PRONE) and best_pace(ctx, me, "slow"):
        return Order.to("attack", foe, posture="stand")
    return Order("attack", foe)
