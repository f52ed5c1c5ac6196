"""Subduing, fleeing and parrying."""

from affray import (
    Blow,
    Call,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    engaging,
    fold,
    hooks,
    message,
    profile_of,
    withdraw,
)
from affray_addon_initiative.closing import SET_OUT_FREELY
from affray_addon_initiative.game import cancel, plugin
from affray_adnd import (
    ARMOUR_CLASS,
    FIST,
    MELEE,
    SYSTEM,
    UNABLE,
    AdndSheet,
    fight,
    first_condition,
    free_attack,
    get_away,
    held_in_place,
    in_hand,
    melee_names,
    move,
    named_weapon,
    out_of_reach,
    seams,
    wound,
)

QUARTERS = plugin.track("quarters", 0, lasting=True)
"""The quarter points of real damage that blows to subdue have left over."""
OVERTAKEN = plugin.track("overtaken", 0)
PARRYING = plugin.condition("parrying", each_round=True)

RUNS = plugin.wording("runs", "{actor} turns and runs.", several="{actor} turn and run.")
BREAKS_AWAY = plugin.wording("breaks_away", "{actor} breaks away from the melee.")
KEPT_UP_WITH = plugin.wording("overtaken", "{actor} is not fast enough to break off the melee.")
PARRIES = plugin.wording("parries", "{actor} parries.", several="{actor} parry.")
GIVES_GROUND = plugin.wording(
    "gives_ground", "{actor} parries, and gives ground.", several="{actor} parry, and give ground."
)

subduing = plugin.rule(
    "subdue", "A quarter of the damage struck to subdue an intelligent foe is real.", topic="subduing"
)
fleeing = plugin.rule(
    "flee",
    "Each foe has a whole routine at +4, against no shield or DEX, and only a faster runner gets away.",
    topic=("fleeing", "fleeing targets"),
)
parrying = plugin.rule(
    "parry",
    "One who parries makes no attack, and takes the STR bonus to hit off each attacker's roll.",
    topic="parrying",
)


@subduing.action("subdue", options={"weapon": melee_names})
def subdue(ctx: Context, order: Order) -> None:
    """Strike with the flat at an intelligent foe. A quarter of the damage is real."""
    fight(ctx, MELEE | {"subdue"}, named_weapon(ctx, order))


@subdue.refuses
def will_not_yield(ctx: Context, order: Order) -> str | None:
    sheet = order.target.sheet(AdndSheet)
    if sheet.mindless or "animal" in sheet.traits or fold(sheet.intelligence) in ("1", "animal", "animal1"):
        return message("it takes an intelligent foe")
    return out_of_reach(ctx, order)


@subduing.on(hooks.damage)
def a_quarter_real(ctx: Context, blow: Blow) -> bool | None:
    if "subdue" not in blow.tags:
        return None
    real, left_over = divmod(ctx.get(ctx.target, QUARTERS) + blow.amount, 4)
    ctx.set(ctx.target, QUARTERS, left_over)
    wound(ctx, blow, blow.amount - real)
    return True


@fleeing.action("flee", aim="nobody", aliases=["run"], once=True)
def flee(ctx: Context, order: Order) -> None:
    """Run from the fight. Each foe in melee has a whole routine at +4, and keeps up unless slower."""
    ctx.say(RUNS)
    engaging(ctx, ctx.actor).each(give_chase(), target=ctx.actor)
    ctx.then(break_off())


@fleeing.on(seams.leaves_melee)
def walk_off(ctx: Context, onward: Call) -> bool | None:
    me = ctx.actor
    if ctx.has(me, SET_OUT_FREELY) or not (foes := engaging(ctx, me)):
        return None
    ctx.say(BREAKS_AWAY)
    foes.each(give_chase(), target=me)
    ctx.then(break_off(onward))
    return True


@plugin.step()
def give_chase(ctx: Context) -> None:
    """The actor strikes at the fleeing target's back, and follows."""
    me, runner = ctx.actor, ctx.target
    if first_condition(ctx, me, UNABLE):
        return
    if profile_of(ctx, me).pace >= profile_of(ctx, runner).pace:
        ctx.set(runner, OVERTAKEN, 1)
    if me.system == SYSTEM and not ctx.has(me, PARRYING):
        ctx.then(free_attack(frozenset(["fleeing"]), True))


@plugin.step()
def break_off(ctx: Context, onward: Call | None = None) -> None:
    """The actor goes `onward`, or else leaves the fight, if alive and faster than every pursuer."""
    if not ctx.has(ctx.actor, OVERTAKEN):
        ctx.then(onward or get_away())
        return
    ctx.set(ctx.actor, OVERTAKEN, 0)
    if ctx.standing(ctx.actor):
        ctx.say(KEPT_UP_WITH)


@fleeing.modifies("to hit")
def parting_blow(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return fleeing.modifier(4, message("fleeing target")) if "fleeing" in occasion.tags else None


@fleeing.on(hooks.adjust)
def back_turned(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "fleeing" in occasion.tags and occasion.purpose == ARMOUR_CLASS:
        cancel(modifiers, fleeing.modifier(0, message("no shield or DEX while fleeing")), "shield", "dex")


@parrying.action("parry", aim="nobody", options={"while": [message("retreat")]})
def parry(ctx: Context, order: Order) -> None:
    """Make no attack this round, and take the STR bonus to hit off blows. "parry and retreat" falls back too."""
    ctx.set(ctx.actor, PARRYING, 1)
    if order.get("while"):
        withdraw(ctx, ctx.actor, move(ctx) / 2)
    ctx.say(GIVES_GROUND if order.get("while") else PARRIES)


@parry.refuses
def nothing_to_parry_with(ctx: Context, order: Order) -> str | None:
    return message("it takes a weapon in hand") if in_hand(ctx, ctx.actor) is FIST else None


@parry.refuses
def no_retreat_from_a_grasp(ctx: Context, order: Order) -> str | None:
    return held_in_place(ctx, ctx.actor) if order.get("while") else None


@parrying.on(hooks.turn)
def busy_parrying(ctx: Context) -> bool | None:
    return ctx.has(ctx.actor, PARRYING) or None


def _turned_aside(ctx: Context, who: Combatant) -> Modifier | None:
    bonus = who.sheet(AdndSheet).strength_bonus[0] if who.system == SYSTEM else 0
    return (
        parrying.modifier(-bonus, message("parried"), secret=True)
        if bonus > 0 and ctx.has(who, PARRYING)
        else None
    )


@parrying.modifies("to hit", ARMOUR_CLASS)
def parried(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "melee" not in occasion.tags:
        return None
    if occasion.purpose == "to hit":
        return _turned_aside(ctx, occasion.other)
    # Other games roll no d20 of ours, and meet the parry in the armour class that they are told.
    return None if occasion.other else _turned_aside(ctx, who)
