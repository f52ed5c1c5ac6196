"""The ambush: a round to prepare, and then the first blow."""

from affray import (
    NOBODY,
    ORDER,
    REACH,
    Attack,
    Blow,
    Check,
    Combatant,
    Context,
    Moment,
    Order,
    Track,
    engaged,
    hooks,
    lift,
    message,
    strike,
    within,
)
from affray_adnd import (
    UNABLE,
    AdndSheet,
    Weapon,
    fight,
    first_condition,
    range_in_metres,
    seams,
    volley,
    weapon_names,
)
from affray_derenworld.game import TURN_SPENT, plugin, roll_for_surprise, standing_order, turn_is_spent
from affray_derenworld.styles import has_style

PREPARING = plugin.condition("preparing an ambush")
IN_AMBUSH = plugin.condition("in ambush")
AMBUSH_WEAPON = plugin.track("ambush_weapon", "")
CAUGHT_UNAWARE: Track[Combatant] = plugin.track("caught_unaware", NOBODY, each_round=True)
"""The foe whom an ambusher attacks again in the ordinary order."""

PREPARES = plugin.wording(
    "prepares_ambush", "{actor} prepares an ambush.", several="{actor} prepare an ambush."
)
LIES_IN_WAIT = plugin.wording("lies_in_wait", "{actor} lies in wait.", several="{actor} lie in wait.")
SPOILT = plugin.wording("ambush_spoilt", "{target}'s ambush is spoilt.", notable=True)
SPRINGS = plugin.wording(
    "springs",
    "{actor} springs the ambush, and {target} is surprised.",
    several="{actor} spring the ambush, and {target} is surprised.",
)
SPRINGS_IN_VAIN = plugin.wording(
    "springs_in_vain",
    "{actor} springs the ambush, and {target} is on guard.",
    several="{actor} spring the ambush, and {target} is on guard.",
)

ambush = plugin.rule(
    "ambush",
    "After a round's preparation, the first foe in the zone is attacked before initiative; if surprised, twice.",
)


def is_waiting(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody has an ambush ready, or nearly."""
    return ctx.has(who, IN_AMBUSH) or ctx.has(who, PREPARING)


@ambush.action("ambush", aim="nobody", options={"weapon": weapon_names})
def lie_in_wait(ctx: Context, order: Order) -> None:
    """Cover a zone: the field of fire for an archer, and the ground within reach for anybody."""
    me = ctx.actor
    if is_waiting(ctx, me):
        ctx.say(LIES_IN_WAIT)
        return
    bows = me.sheet(AdndSheet).missiles if has_style(ctx, me, "archery") else ()
    ctx.set(me, AMBUSH_WEAPON, order.get("weapon", bows[0].name if bows else ""))
    ctx.set(me, PREPARING, 1)
    ctx.say(PREPARES)
    # Declared between two rounds, it takes the next one.
    between = ctx.moment in (Moment.OPENING, Moment.BETWEEN)
    ctx.later(settle_in(), Moment.END, rounds=int(between))


@lie_in_wait.refuses
def cannot_ambush(ctx: Context, order: Order) -> str | None:
    me = ctx.actor
    weapon = me.sheet(AdndSheet).arms.get(order.get("weapon", ""))
    if weapon and not weapon.melee and not has_style(ctx, me, "archery"):
        return message("covering a field of fire takes the Archery style")
    return (
        message("there is no ambush from within a melee")
        if engaged(ctx, me) and not is_waiting(ctx, me)
        else None
    )


@plugin.step()
def settle_in(ctx: Context) -> None:
    """The actor's round of preparation is over."""
    if ctx.has(ctx.actor, PREPARING):
        ctx.set(ctx.actor, PREPARING, 0)
        ctx.set(ctx.actor, IN_AMBUSH, 1)
        ctx.later(keep_watch(), Moment.PRIORITY, rounds=1)


@ambush.on(seams.attacked)
def disturbed_by_an_attack(ctx: Context, attack: Attack, roll: Check) -> None:
    _disturb(ctx)


@ambush.on(seams.harmed)
def disturbed_by_a_wound(ctx: Context, blow: Blow) -> None:
    _disturb(ctx)


def _disturb(ctx: Context) -> None:
    if ctx.has(ctx.target, PREPARING):
        _give_up(ctx, ctx.target)
        ctx.say(SPOILT)


def _give_up(ctx: Context, who: Combatant) -> None:
    for condition in (PREPARING, IN_AMBUSH):
        lift(ctx, who, condition)
    for step in (settle_in, keep_watch):
        ctx.cancel(step, who)
    if standing_order(ctx, who, "ambush"):
        ctx.set(who, ORDER, None)


def _weapon(ctx: Context, who: Combatant) -> Weapon | None:
    return who.sheet(AdndSheet).arms.get(ctx.get(who, AMBUSH_WEAPON))


def _zone(ctx: Context, who: Combatant) -> float:
    weapon = _weapon(ctx, who)
    shoots = weapon and weapon.ranges and has_style(ctx, who, "archery")
    return range_in_metres(ctx, weapon.ranges[-1]) if weapon and shoots else REACH


@plugin.step(label="{actor} watches")
def keep_watch(ctx: Context) -> None:
    """The actor springs on the nearest foe in the zone. Any other order ends the watch."""
    me = ctx.actor
    if not ctx.has(me, IN_AMBUSH):
        return
    if (ctx.get(me, ORDER) and not standing_order(ctx, me, "ambush", "pass")) or first_condition(
        ctx, me, UNABLE
    ):
        _give_up(ctx, me)
    elif foe := ctx.foes().within(_zone(ctx, me), me).nearest(me):
        ctx.then(spring(), target=foe)
    else:
        ctx.later(keep_watch(), Moment.PRIORITY, rounds=1)


@ambush.on(seams.meets_charge)
def a_charge_runs_into_it(ctx: Context) -> bool | None:
    if not ctx.has(ctx.target, IN_AMBUSH) or first_condition(ctx, ctx.target, UNABLE):
        return None
    ctx.then(spring(), actor=ctx.target, target=ctx.actor)
    return True


@ambush.on(hooks.attack, first=True)
def so_does_one_who_closes_and_strikes(ctx: Context, attack: Attack) -> list[Blow] | None:
    if "melee" in attack.tags and a_charge_runs_into_it(ctx):
        ctx.then(strike_after_all(attack))
        return []
    return None


@plugin.step()
def strike_after_all(ctx: Context, attack: Attack) -> None:
    """The actor makes the attack that the ambush came before, if still standing."""
    if ctx.standing(ctx.actor):
        ctx.then(strike(attack))


@plugin.step()
def spring(ctx: Context) -> None:
    """The actor attacks the target ahead of everybody, and may have their turn too."""
    me = ctx.actor
    _give_up(ctx, me)
    surprised = roll_for_surprise(ctx)
    ctx.say(SPRINGS if surprised else SPRINGS_IN_VAIN)
    if surprised:
        ctx.set(me, CAUGHT_UNAWARE, ctx.target)
    else:
        ctx.set(me, TURN_SPENT, 1)
    ctx.then(fall_upon())


@plugin.step()
def fall_upon(ctx: Context) -> None:
    """The actor makes a round's attacks on the target, with the ambush's weapon."""
    weapon, near = _weapon(ctx, ctx.actor), within(ctx, ctx.actor, ctx.target)
    if weapon and weapon.shots and not (weapon.melee and near):
        volley(ctx, weapon)
    elif near:
        fight(ctx, weapon=weapon)


@ambush.on(hooks.turn)
def second_attack(ctx: Context) -> bool | None:
    if not (foe := ctx.get(ctx.actor, CAUGHT_UNAWARE)):
        return turn_is_spent(ctx)
    if ctx.standing(foe):
        ctx.then(fall_upon(), target=foe)
    return True
