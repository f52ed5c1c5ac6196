"""Dying and recovery: bleeding, first aid, coma and rest."""

from affray import FATE, Blow, Context, Fate, Moment, Order, Recovery, approach, hooks, lift, message, within
from affray_adnd import seams
from affray_adnd.game import DISEASED, DYING, HP, PETRIFIED, WEAK, first_condition, plugin
from affray_adnd.hit_points import KNOCKED_OUT, UNCOUNTED, die, get_up, heal
from affray_adnd.movement import move
from affray_adnd.sheet import AdndSheet

DEAD_AT = -10
DAY = 24 * 60

COMATOSE = plugin.condition("comatose", lasting=True)
RESTED = plugin.track("rested", 0, lasting=True)
"""Minutes of rest since the last wound."""

FALLS = plugin.wording("falls", "{target} falls, unconscious and bleeding.")
BLEEDS = plugin.wording("bleeds", "{actor} bleeds.", aside="{hp} hp")
BINDS = plugin.wording("binds", "{actor} binds {target}'s wounds, and the bleeding stops.")
HURRIES = plugin.wording("hurries", "{actor} hurries towards {target}.")
COMA = plugin.wording("coma", "{target} will live, but lies in a coma.", aside="for {turns:turn|turns}")
RECOVERED = plugin.wording("recovered", "{target} is fit to fight again.")

death = plugin.rule(
    "death",
    "A character at 0 hit points bleeds 1 a round and dies at -10, or of any new wound. A stat block dies at 0.",
    topic="dying",
)
weakness = plugin.rule(
    "weakness", "The weak can only move and save, until they have rested a week.", topic="weakness"
)
first_aid = plugin.rule("first_aid", "A round of aid stops the bleeding.", topic="first aid")
rest = plugin.rule(
    "rest",
    "Rest heals 1 hit point a day, and four weeks heal all, unless one is diseased.",
    topic="natural healing",
)


@death.on(seams.falls)
def at_deaths_door(ctx: Context, blow: Blow) -> bool | None:
    who = ctx.target
    if not who.sheet(AdndSheet).levels or not ctx.has(who, HP, DEAD_AT + 1):
        return None
    was_conscious = ctx.has(who, HP, 1 - blow.amount) or ctx.has(who, KNOCKED_OUT)
    if not was_conscious or ctx.get(who, FATE) is Fate.DEAD:
        return None
    ctx.set(who, FATE, Fate.DOWN)
    ctx.set(who, DYING, 1)
    for condition in (KNOCKED_OUT, COMATOSE):
        if ctx.has(who, condition):
            ctx.set(who, condition, 0)
            ctx.cancel(come_round, who)
    ctx.say(FALLS)
    ctx.later(bleed(), Moment.END, rounds=1, actor=who)
    return True


@plugin.step(always=True, label="{actor} bleeds")
def bleed(ctx: Context) -> None:
    """The actor, if still untended, loses a hit point."""
    who = ctx.actor
    if not ctx.has(who, DYING):
        return
    # The game master may have put them back on their feet.
    if ctx.has(who, HP) or ctx.standing(who):
        ctx.set(who, DYING, 0)
        return
    ctx.add(who, HP, -1)
    ctx.say(BLEEDS, hp=HP.of(who))
    if ctx.has(who, HP, DEAD_AT + 1):
        ctx.later(bleed(), Moment.END, rounds=1)
    else:
        die(ctx, who)


@death.on(seams.revives)
def into_a_coma(ctx: Context, recovery: Recovery) -> bool:
    who = ctx.target
    ctx.set(who, DYING, 0)
    ctx.cancel(bleed, who)
    if "heal spell" in recovery.tags:
        ctx.set(who, COMATOSE, 0)
        ctx.cancel(come_round, who)
        get_up(ctx, who)
    elif ctx.has(who, HP) and recovery.resting:
        # The days of rest have outlasted any coma.
        ctx.set(who, WEAK, 1)
        get_up(ctx, who)
    elif ctx.has(who, HP) and not ctx.has(who, COMATOSE):
        turns = ctx.roll("d6", message("coma"), by=who)
        ctx.set(who, COMATOSE, 1)
        ctx.say(COMA, turns=turns)
        ctx.later(come_round(), Moment.END, rounds=10 * turns, actor=who)
    return True


@plugin.step(always=True)
def come_round(ctx: Context) -> None:
    """The actor's coma ends, and leaves them weak until they have rested for a week."""
    ctx.set(ctx.actor, COMATOSE, 0)
    if ctx.get(ctx.actor, FATE) is Fate.DOWN:
        ctx.set(ctx.actor, WEAK, 1)
        get_up(ctx, ctx.actor)


@first_aid.action("bind", aim="ally", aliases=["tend", "aid", "bandage"], once=True)
def bind(ctx: Context, order: Order) -> None:
    """Go to a dying friend, and stop the bleeding."""
    me, friend = ctx.actor, order.target
    if within(ctx, me, friend) or approach(ctx, me, friend, move(ctx)):
        lift(ctx, friend, DYING)
        ctx.say(BINDS)
    else:
        ctx.say(HURRIES)


@bind.refuses
def nobody_to_bind(ctx: Context, order: Order) -> str | None:
    if not order.target:
        return message("say whose wounds")
    return None if ctx.has(order.target, DYING) else message("the target is not bleeding")


def healed_by_rest(days: int, con_bonus: int) -> int:
    """Return the hit points that so many days bring. A CON penalty delays; a bonus comes weekly from the second."""
    if con_bonus < 0:
        return max(days + con_bonus, 0)
    return days + con_bonus * max(days // 7 - 1, 0)


@rest.on(seams.time_passes)
def rest_up(ctx: Context, recovery: Recovery) -> None:
    who, bonus = ctx.target, ctx.target.sheet(AdndSheet).con_bonus
    if not recovery.resting or first_condition(ctx, who, (UNCOUNTED, DISEASED, PETRIFIED)):
        return
    before = ctx.get(who, RESTED) // DAY
    ctx.add(who, RESTED, recovery.minutes)
    days = ctx.get(who, RESTED) // DAY
    points = 1_000_000 if days >= 28 else healed_by_rest(days, bonus) - healed_by_rest(before, bonus)
    heal(ctx, recovery._replace(points=points))
    if days >= 7 and ctx.has(who, WEAK):
        lift(ctx, who, WEAK)
        ctx.say(RECOVERED)


@rest.on(seams.harmed)
def start_again(ctx: Context, blow: Blow) -> None:
    if ctx.has(ctx.target, RESTED):
        ctx.set(ctx.target, RESTED, 0)


@weakness.on(hooks.refusal)
def too_weak(ctx: Context, order: Order) -> str | None:
    if ctx.has(ctx.actor, WEAK) and order.action not in ("flee", "retreat", "close", "save"):
        return message("a week of rest is needed first")
    return None
