"""Hiding, backstabbing and assassination."""

from affray import (
    ENGAGES,
    Attack,
    Blow,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    engaged,
    hooks,
    inflict,
    message,
    strike,
    table_row,
)
from affray_adnd.game import DOZING, HIDING, UNABLE, current_sheet, first_condition, hit_dice_of, plugin
from affray_adnd.hit_points import SLAYING
from affray_adnd.melee import melee_names, named_weapon, out_of_reach
from affray_adnd.routines import MELEE, one_routine, queue_attacks
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import UNSEEN, show_oneself
from affray_adnd.tables import BACKSTAB
from affray_adnd.to_hit import blow_with, roll_damage, weapon_of

STAB = MELEE | {"behind", "backstab"}

HIDES = plugin.wording("hides", "{actor} slips into the shadows.")
STAYS_SEEN = plugin.wording("stays_seen", "{actor} finds no shadow deep enough.")
ASSASSINATES = plugin.wording("assassinates", "{actor} finds {target}'s vitals.")
ONLY_WOUNDS = plugin.wording("only_wounds", "{actor} only wounds {target}.")

stalking = plugin.rule(
    "stalking", "A thief may hide, and may backstab a foe who is not watching.", topic="stalking"
)
backstab = plugin.rule(
    "backstab", "A backstab is at +4 to hit, and multiplies the damage die by 2 to 5.", topic="backstab"
)
assassination = plugin.rule(
    "assassination",
    "An assassin, or anybody with a sleeping victim, kills on a percentage roll.",
    topic="assassination",
)


@stalking.action("hide", aim="nobody", aliases=["lurk"], once=True)
def hide(ctx: Context, order: Order) -> None:
    """Try to hide in shadows."""
    if ctx.check(
        "d100", message("hide in shadows"), current_sheet(ctx, ctx.actor).skill("hide_in_shadows"), under=True
    ):
        inflict(ctx, ctx.actor, HIDING)
        ctx.say(HIDES)
    else:
        ctx.say(STAYS_SEEN)


@hide.refuses
def cannot_hide(ctx: Context, order: Order) -> str | None:
    if not ctx.actor.sheet(AdndSheet).skill("hide_in_shadows"):
        return message("it takes a thief's skill")
    return message("there is no hiding in a melee") if engaged(ctx, ctx.actor) else None


def watched(ctx: Context, order: Order) -> str | None:
    """Refuse a stealthy blow at a foe who is fighting the actor, and can see them."""
    me, foe = ctx.actor, order.target
    if (
        ctx.get(foe, ENGAGES) is not me
        or first_condition(ctx, me, UNSEEN)
        or first_condition(ctx, foe, UNABLE)
    ):
        return out_of_reach(ctx, order)
    return message("the target is watching")


def stab(ctx: Context, order: Order, tags: frozenset[str] = STAB) -> None:
    """Have the actor make one blow at the target's back."""
    ctx.set(ctx.actor, ENGAGES, ctx.target)
    queue_attacks(ctx, one_routine(ctx.actor, tags, named_weapon(ctx, order))[:1])


@stalking.action("backstab", options={"weapon": melee_names}, once=True, any_game=True)
def stab_in_the_back(ctx: Context, order: Order) -> None:
    """Strike a foe who is not watching from behind, as a thief or an assassin."""
    stab(ctx, order)


@stab_in_the_back.refuses
def no_backstab(ctx: Context, order: Order) -> str | None:
    if not ctx.actor.sheet(AdndSheet).level_as("thief", "assassin"):
        return message("it takes a thief or an assassin")
    return watched(ctx, order)


@backstab.modifies("to hit", "damage")
def in_the_back(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "backstab" not in occasion.tags:
        return None
    if occasion.purpose == "to hit":
        return backstab.modifier(4, message("backstab"))
    level = current_sheet(ctx, who).level_as("thief", "assassin")
    return backstab.modifier(0, message("backstab"), times=table_row(BACKSTAB, level))


@backstab.on(hooks.adjust)
def instead_of_the_rear_bonus(
    ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]
) -> None:
    if "backstab" in occasion.tags:
        modifiers[:] = [each for each in modifiers if "behind" not in each.tags]


def kill_chance(level: float, victim: float) -> int:
    """Return the percentage chance of an assassination, by the two levels or hit dice."""
    return 50 + 5 * int(level) - 5 * int(victim // 2)


def try_to_kill(ctx: Context, attack: Attack) -> list[Blow]:
    """Roll the actor's chance to kill the target outright. Failure deals the weapon's damage."""
    me, foe, weapon = ctx.actor, ctx.target, weapon_of(ctx.actor, attack)
    level = current_sheet(ctx, me).level_as("assassin") or hit_dice_of(ctx, me)
    kills = "no vitals" not in foe.sheet(AdndSheet).traits and ctx.check(
        "d100",
        message("assassination"),
        kill_chance(level, hit_dice_of(ctx, foe)),
        ctx.modifiers("assassination", me, foe),
        under=True,
    )
    blow = (
        blow_with(me, attack._replace(tags=attack.tags | {SLAYING}), weapon, 1)
        if kills
        else roll_damage(ctx, attack, weapon)
    )
    ctx.say(ASSASSINATES if kills else ONLY_WOUNDS)
    show_oneself(ctx)
    return [blow]


@assassination.action("assassinate", options={"weapon": melee_names}, once=True)
def assassinate(ctx: Context, order: Order) -> None:
    """Try to kill with one blow a foe who is not watching."""
    ctx.set(ctx.actor, ENGAGES, ctx.target)
    for attack in one_routine(ctx.actor, MELEE | {"assassination"}, named_weapon(ctx, order))[:1]:
        ctx.then(strike(attack))


@assassinate.refuses
def no_assassination(ctx: Context, order: Order) -> str | None:
    if not (ctx.actor.sheet(AdndSheet).level_as("assassin") or ctx.has(order.target, DOZING)):
        return message("it takes an assassin, or a victim who is dozing")
    if "no vitals" in order.target.sheet(AdndSheet).traits:
        return message("the target has no vitals")
    return watched(ctx, order)


@assassination.on(hooks.attack)
def go_for_the_vitals(ctx: Context, attack: Attack) -> list[Blow] | None:
    if "assassination" in attack.tags:
        return try_to_kill(ctx, attack)
    sleeper = first_condition(ctx, ctx.target, (DOZING,))
    return (
        try_to_kill(ctx, attack)
        if sleeper and "melee" in attack.tags and "subdue" not in attack.tags
        else None
    )
