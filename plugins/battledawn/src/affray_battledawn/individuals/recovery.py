"""Recovery tests, healing, and the passing of time."""

from affray import (
    FATE,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Order,
    Recovery,
    approach,
    engaged,
    foreign,
    hooks,
    lift,
    message,
    within,
)
from affray import recover as be_healed
from affray_battledawn.game import plugin
from affray_battledawn.individuals.basics import figures, step_of
from affray_battledawn.individuals.health import FULL_HEALTH, HEALTH, KNOCKED_DOWN, STUNNED, WOUNDS, damage
from affray_battledawn.individuals.movement import HELD_BACK, can_reach, move_of
from affray_battledawn.sheet import Character
from affray_battledawn.steps import roll_step
from affray_battledawn.units import hookspecs
from affray_battledawn.units.casualties import heal_light_damage
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS, is_unit

recovery_tests = plugin.rule(
    "recovery", "A few times a day, a Toughness test less wounds heals that much damage.", topic="recovery"
)

potions = plugin.rule("potions", "A healing potion closes a wound, and gives a recovery test at +8 steps.")

POTION_STEP = 8
ALL_POTIONS = plugin.track("all_potions", 0, lasting=True)
POTIONS = plugin.track("potions", 0, shown=True, out_of=ALL_POTIONS, lasting=True)
SPENT = plugin.track("half_recoveries_spent", 0, lasting=True)
"""In halves, since the frailest have a test every other day."""
TIME_OF_DAY = plugin.track("minutes_into_day", 0, lasting=True)

REGAINS = plugin.wording(
    "regains", "{who} recovers {gained} damage.", aside="vitality {left}", vague="{who} recovers."
)
DRINKS = plugin.wording("drinks", "{actor} drinks a potion.", several="{actor} drink a potion.")
GIVES_POTION = plugin.wording("gives_potion", "{actor} gives {target} a potion.")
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


def _spend_a_test(ctx: Context, who: Combatant, *help_given: Modifier) -> int:
    steps = [*step_of(who, "tou"), *help_given]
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


@potions.at(Moment.OPENING, each=True)
def pack_potions(ctx: Context) -> None:
    """The actor has the potions on the sheet. Of a unit, each member has."""
    for track in (POTIONS, ALL_POTIONS):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Character).potions)


@potions.action(
    "drink", aim="ally", aliases=["give potion", "give a potion", "potion"], once=True, any_game=True
)
def drink(ctx: Context, order: Order) -> None:
    """Drink a healing potion, or take one to a friend of any game who is within a move."""
    me, who = ctx.actor, order.target or ctx.actor
    if not within(ctx, me, who) and not approach(ctx, me, who, move_of(ctx)):
        ctx.say(HELD_BACK)
        return
    ctx.add(me, POTIONS, -1)
    ctx.say(DRINKS if who is me else GIVES_POTION)
    ctx.then(take_potion(), target=who)


@drink.refuses
def cannot_drink(ctx: Context, order: Order) -> str | None:
    """There must be a potion, and somebody alive and near to take it."""
    me, who = ctx.actor, order.target or ctx.actor
    if not ctx.has(me, POTIONS):
        return message("there is no potion left")
    if who is not me and is_unit(ctx, me):
        return message("a unit's members only drink their own potions")
    if ctx.get(who, FATE) not in (Fate.STANDING, Fate.DOWN):
        return message("the target is dead, or has left the fight")
    return None if can_reach(ctx, who) else message("the target is more than a move away")


@plugin.step()
def take_potion(ctx: Context) -> None:
    """The potion adds to one of the target's recovery tests. For one who has none, it is the whole test."""
    who, potion = ctx.target, potions.modifier(POTION_STEP, message("healing potion"))
    ours = not foreign(ctx.actor, who)
    if ours and ctx.has(who, WOUNDS):
        ctx.add(who, WOUNDS, -1)
        ctx.say(WOUND_HEALS, left=WOUNDS.of(who))
    whole_target = who is ctx.actor or not is_unit(ctx, who)
    if ours and whole_target and ctx.uses(recovery_tests) and _has_a_test_left(ctx, who):
        points = _spend_a_test(ctx, who, potion)
    else:
        points = roll_step(ctx, who if ours else ctx.actor, message("recovery"), [potion])
    ctx.then(be_healed(Recovery(points)))
