"""Recovery tests, healing, and the passing of time."""

from affray import FATE, Combatant, Context, Fate, Order, Recovery, engaged, hooks, lift, message
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import figures, step_of
from affray_battledawn.individuals.health import FULL_HEALTH, HEALTH, KNOCKED_DOWN, STUNNED, WOUNDS, damage
from affray_battledawn.steps import roll_step
from affray_battledawn.units import hookspecs
from affray_battledawn.units.casualties import heal_light_damage
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS, is_unit

recovery_tests = plugin.rule(
    "recovery", "A few times a day, a Toughness test less wounds heals that much damage.", topic="recovery"
)

SPENT = plugin.track("half_recoveries_spent", 0, lasting=True)
"""In halves, since the frailest have a test every other day."""
TIME_OF_DAY = plugin.track("minutes_into_day", 0, lasting=True)

REGAINS = plugin.wording(
    "regains", "{who} recovers {gained} damage.", aside="vitality {left}", vague="{who} recovers."
)
WAKES = plugin.wording("wakes", "{who} comes round.")
BEYOND_HELP = plugin.wording("beyond_help", "{target} is dead, and beyond healing.")
WOUND_HEALS = plugin.wording("wound_heals", "A wound of {target} heals.", aside="{left} left")

HOUR = 60
DAY = 24 * HOUR


def _is_hurt(ctx: Context, who: Combatant) -> bool:
    return ctx.exceeds((who, FULL_HEALTH), (who, HEALTH))


def _has_a_test_left(ctx: Context, who: Combatant) -> bool:
    allowed = figures(who).recoveries
    return allowed > 0 and not ctx.has(who, SPENT, max(int(2 * allowed) - 1, 1))


def _spend_a_test(ctx: Context, who: Combatant) -> int:
    steps = step_of(who, "tou")
    if ctx.get(who, STUNNED):
        steps += step_of(who, "wil")
        ctx.set(who, STUNNED, False)
    ctx.add(who, SPENT, 2)
    rolled = roll_step(ctx, who, message("recovery"), ctx.modifiers("recovery", who, given=steps))
    return max(rolled - ctx.get(who, WOUNDS), 1)


def _regain(ctx: Context, who: Combatant, points: int) -> None:
    gained = max(min(points, ctx.gap((who, FULL_HEALTH), (who, HEALTH))), 0)
    ctx.add(who, HEALTH, gained)
    ctx.say(REGAINS, who=who, gained=gained, left=HEALTH.of(who))
    if ctx.has(who, HEALTH) and ctx.get(who, FATE) is Fate.DOWN:
        ctx.set(who, FATE, Fate.STANDING)
        ctx.say(WAKES, who=who)


@damage.on(hooks.recovery)
def heal(ctx: Context, recovery: Recovery) -> bool:
    """Points are regained at once. Time lets recovery tests be made."""
    if ctx.get(ctx.target, FATE) is Fate.DEAD:
        ctx.say(BEYOND_HELP)
    elif recovery.points:
        _regain(ctx, ctx.target, recovery.points)
    elif recovery.minutes:
        lift(ctx, ctx.target, KNOCKED_DOWN)
        if ctx.uses(recovery_tests):
            ctx.then(convalesce(recovery.minutes, recovery.resting))
    return True


@plugin.step()
def convalesce(ctx: Context, minutes: int, resting: bool) -> None:
    """The target makes a test each hour while hurt. Once whole, a day of rest heals a wound."""
    who = ctx.target
    now = ctx.get(who, TIME_OF_DAY)
    hurt = _is_hurt(ctx, who)
    testing = hurt and _has_a_test_left(ctx, who)
    if testing:
        _regain(ctx, who, _spend_a_test(ctx, who))
    passed = min(minutes, DAY - now, HOUR if testing else DAY)
    ctx.set(who, TIME_OF_DAY, (now + passed) % DAY)
    if now + passed == DAY:
        ctx.set(who, SPENT, max(ctx.get(who, SPENT) - int(2 * figures(who).recoveries), 0))
        if resting and not hurt and ctx.has(who, WOUNDS):
            ctx.add(who, WOUNDS, -1)
            ctx.say(WOUND_HEALS, left=WOUNDS.of(who))
    if minutes > passed:
        ctx.then(convalesce(minutes - passed, resting))


@recovery_tests.action("recover", aim="nobody", once=True)
def recover(ctx: Context, order: Order) -> None:
    """Spend the action, out of melee, on one of the day's recovery tests."""
    me = ctx.actor
    if is_unit(ctx, me):
        heal_light_damage(ctx, me, _spend_a_test(ctx, me) * ctx.get(me, MEMBERS))
    else:
        _regain(ctx, me, _spend_a_test(ctx, me))


@recover.refuses
def cannot_recover(ctx: Context, order: Order) -> str | None:
    """A test is not wasted, nor made under attack."""
    me = ctx.actor
    if not (_is_hurt(ctx, me) or ctx.has(me, LIGHT_DAMAGE)):
        return message("there is no damage to recover")
    if not _has_a_test_left(ctx, me):
        return message("no recovery test is left today")
    return message("there is no rest in a melee") if engaged(ctx, me) else None


@damage.on(hookspecs.second_wind)
def recover_on_reforming(ctx: Context, who: Combatant) -> int:
    """A unit with no test left today recovers nothing."""
    return _spend_a_test(ctx, who) if ctx.uses(recovery_tests) and _has_a_test_left(ctx, who) else 0
