"""What the annex adds to the default tactics."""

from collections.abc import Generator

from affray import REACH, REAR, Combatant, Context, Order, engaged, first_allowed, hooks
from affray_addon_initiative.casting import AREA_SPELL
from affray_addon_initiative.game import APPROACHES, plugin
from affray_addon_initiative.manoeuvres import parrying
from affray_addon_initiative.missiles import would_stray
from affray_addon_initiative.surprise import in_surprise
from affray_adnd import HP, SYSTEM, AdndSheet

HAS_SET = plugin.track("has_set", 0)

tactics = plugin.rule(
    "tactics",
    "With no order, spears are set, nobody runs or shoots into a friend's danger, and the worst hurt parries.",
)


@tactics.on(hooks.tactic, wrapper=True)
def think_again(ctx: Context) -> Generator[None, Order | None, Order | None]:
    order = yield
    if order is None:
        return None
    if order.action in APPROACHES:
        return _hold_the_line(ctx, order)
    if order.action == "shoot" and would_stray(ctx, order.target):
        return _spare_friends(ctx, order)
    if order.action == "attack" and _hard_pressed(ctx):
        return first_allowed(ctx, Order("parry")) or order
    return order


def _hold_the_line(ctx: Context, order: Order) -> Order | None:
    """Set a spear, once, against a foe who must come on; and keep clear of a friend's fireball."""
    me = ctx.actor
    if engaged(ctx, order.target) or in_surprise(ctx):
        return order
    waiting = ctx.has(me.side, AREA_SPELL)
    worth_setting = waiting or (_must_come_on(order.target) and not ctx.has(me, HAS_SET))
    if worth_setting and (setting := first_allowed(ctx, Order("set"))):
        ctx.set(me, HAS_SET, 1)
        return setting
    return None if waiting else order


def _must_come_on(foe: Combatant) -> bool:
    if foe.system != SYSTEM:
        return False
    sheet = foe.sheet(AdndSheet)
    return bool(sheet.routine) and not (sheet.spells or sheet.missiles or sheet.routine[0].can_be_set)


def _spare_friends(ctx: Context, order: Order) -> Order | None:
    """Find a foe who stands clear. Failing that the front rank goes in, and the rear holds its fire."""
    me, foe = ctx.actor, order.target
    for clear in (ctx.foes().where(REAR, True), ctx.foes()):
        other = clear.nearest(me)
        if (
            other
            and not would_stray(ctx, other)
            and (shot := first_allowed(ctx, order._replace(target=other)))
        ):
            return shot
    if not ctx.allies().without(me).within(REACH, foe):
        return order
    return None if ctx.get(me, REAR) else first_allowed(ctx, Order("close", foe))


def _hard_pressed(ctx: Context) -> bool:
    """The worst hurt of a side parries, if strong, under a quarter of their hit points, and not alone."""
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    if (
        sheet.strength_bonus[0] < 2
        or not sheet.hp
        or not ctx.uses(parrying)
        or ctx.has(me, HP, sheet.hp[0] // 4)
    ):
        return False
    beside = ctx.allies().of_system(SYSTEM).where(REAR, False).within(REACH, me)
    return beside.at_least(2) and beside.least(HP) is me and engaged(ctx, me)
