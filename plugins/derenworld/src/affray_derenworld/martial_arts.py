"""The Martial Arts style: punchers and kickers."""

from typing import NamedTuple

from affray import (
    ENGAGES,
    FATE,
    Attack,
    Blow,
    Check,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    fell,
    hooks,
    message,
    total,
)
from affray_adnd import (
    ARMOUR_CLASS,
    BRUISES,
    FIST,
    KNOCKED_OUT,
    MELEE,
    AdndSheet,
    Weapon,
    armour_class,
    get_up,
    melee_attacks,
    open_hand,
    out_of_reach,
    queue_attacks,
    seams,
    swing,
    wield,
    wound,
)
from affray_derenworld.game import VERY_LAST, is_adnd, level_of, plugin, standing_order
from affray_derenworld.part import Part
from affray_derenworld.strength import strength_of, try_to_knock_down
from affray_derenworld.styles import has_style, lacks_style


class Art(NamedTuple):
    """One of the two martial arts."""

    limb: Weapon
    attacks: int
    levels_for_one_more: int


ARTS = {
    "puncher": Art(FIST._replace(damage="1d4", large="1d4"), 2, 4),
    "kicker": Art(FIST._replace(name=message("foot"), damage="1d6", large="1d6"), 3, 3),
}
HARDEST_AC = 2
"""The best armour that bare hands and feet can hurt."""

PUNCHES_PARRYING = plugin.track("punches_parrying", 0, each_round=True)

GUARDS = plugin.wording(
    "guards", "{actor} keeps {number:punch|punches} back to parry.", vague="{actor} keeps a guard up."
)
WINDS_UP = plugin.wording("winds_up", "{actor} watches {target} for one telling blow.")
TOO_HARD = plugin.wording("too_hard", "Without metal, the blow does nothing to {target}.")
KNOCKS_OUT = plugin.wording("knocks_out", "{actor} knocks {target} out.", aside="for {rounds:round|rounds}")
SHAKES_IT_OFF = plugin.wording("shakes_it_off", "{target} shakes it off.")

martial_arts = plugin.rule(
    "martial_arts", "A puncher or kicker has several blows a round, and half of their damage is false."
)


def art_of(ctx: Context, who: Combatant) -> str | None:
    """Return "puncher" or "kicker", for somebody with the style."""
    return who.sheet(Part).martial if has_style(ctx, who, "martial_arts") else None


def blows_a_round(ctx: Context, who: Combatant) -> int:
    """Count a martial artist's attacks."""
    art = ARTS[who.sheet(Part).martial]
    return art.attacks + level_of(ctx, who) // art.levels_for_one_more


def armour_stops_blows(who: Combatant, foe: Combatant) -> bool:
    """Tell whether a foe's armour or hide is proof against somebody's hands and feet."""
    if who.sheet(Part).metal or not is_adnd(foe):
        return False
    sheet = foe.sheet(AdndSheet)
    ac = sheet.worn_ac if sheet.ac is None else sheet.ac - sheet.dex_ac
    return ac is not None and ac < HARDEST_AC


@martial_arts.on(seams.more_attacks)
def flurry(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if not attacks or "unarmed" not in attacks[0].tags:
        return
    me, tags, art = ctx.actor, attacks[0].tags, art_of(ctx, ctx.actor)
    if art and not (art == "kicker" and "punch" in tags):
        limb = ARTS[art].limb
        attacks[:] = [Attack(limb.name, tags | {"martial"}, limb)] * blows_a_round(ctx, me)
    elif art or (lacks_style(ctx, me, "martial_arts") and not open_hand(ctx, me)):
        del attacks[1:]


def _box(ctx: Context, order: Order) -> None:
    me, parries = ctx.actor, order.get("parry", 0)
    ctx.set(me, ENGAGES, ctx.target)
    wield(ctx, FIST)
    attacks = melee_attacks(ctx, MELEE | {order.action}, FIST)
    if parries:
        ctx.set(me, PUNCHES_PARRYING, parries)
        ctx.say(GUARDS, number=parries)
    if not order.get("shot"):
        queue_attacks(ctx, attacks[parries:])
    elif attacks:
        ctx.say(WINDS_UP)
        telling = attacks[0]._replace(tags=attacks[0].tags | {"called", "free"})
        ctx.later(swing(telling), Moment.END, tick=VERY_LAST)


@martial_arts.action("punch", options={"shot": [message("called")], "parry": int}, any_game=True)
def punch(ctx: Context, order: Order) -> None:
    """Use the fists. A puncher may keep some back ("parry 2"), or try for a knockout ("called")."""
    _box(ctx, order)


@martial_arts.action("kick", options={"shot": [message("called")]}, any_game=True)
def kick(ctx: Context, order: Order) -> None:
    """Use the feet, as a kicker. "called" is one kick, last in the round, to knock the foe down."""
    _box(ctx, order)


@punch.refuses
@kick.refuses
def untrained(ctx: Context, order: Order) -> str | None:
    me, parries = ctx.actor, order.get("parry", 0)
    needed = "kicker" if order.action == "kick" else "puncher"
    if (order.action == "kick" or parries or order.get("shot")) and art_of(ctx, me) != needed:
        return message("it takes the Martial Arts style, as a {art}", art=message(needed))
    if order.get("shot") and parries:
        return message("a called shot takes every attack, and leaves none to parry")
    if order.get("shot") and not is_adnd(order.target):
        return message("a called shot needs a foe with an armour class and a STR")
    if parries > blows_a_round(ctx, me):
        return message("there are only {n:punch|punches} to parry with", n=blows_a_round(ctx, me))
    return out_of_reach(ctx, order)


@martial_arts.modifies(ARMOUR_CLASS)
def guard_up(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if art_of(ctx, who) != "puncher" or "melee" not in occasion.tags or "behind" in occasion.tags:
        return None
    order = standing_order(ctx, who, "punch")
    parries = ctx.get(who, PUNCHES_PARRYING) or (order.get("parry", 0) if order else 0)
    return martial_arts.modifier(-2 * parries, message("punches kept to parry")) if parries else None


@martial_arts.on(hooks.adjust)
def trained_limbs(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "martial" in occasion.tags and occasion.purpose == "to hit":
        modifiers[:] = [each for each in modifiers if each.rule != "adnd.proficiency"]
        if "called" in occasion.tags:
            modifiers.append(martial_arts.modifier(-4, message("called shot")))


@martial_arts.on(hooks.damage)
def half_false(ctx: Context, blow: Blow) -> bool | None:
    if "martial" not in blow.tags:
        return None
    if armour_stops_blows(ctx.actor, ctx.target):
        ctx.say(TOO_HARD)
    else:
        wound(ctx, blow, blow.amount // 2, BRUISES)
    return True


@martial_arts.on(seams.attacked)
def telling_blow(ctx: Context, attack: Attack, roll: Check) -> None:
    if {"martial", "called"} <= attack.tags and is_adnd(ctx.target) and roll:
        kicker = ctx.actor.sheet(Part).martial == "kicker"
        # After the blow's own damage.
        ctx.later(kick_down() if kicker else knockout(roll.total), Moment.END, tick=VERY_LAST + 1)


@plugin.step()
def kick_down(ctx: Context) -> None:
    """The actor's called kick floors the target, on a strength roll."""
    if ctx.standing(ctx.target):
        try_to_knock_down(ctx)


@plugin.step()
def knockout(ctx: Context, to_hit: int) -> None:
    """The actor's called punch knocks the target out on d100."""
    me, foe = ctx.actor, ctx.target
    if not ctx.standing(foe) or armour_stops_blows(me, foe):
        return
    figures = {
        message("attacks"): blows_a_round(ctx, me),
        message("STR"): strength_of(ctx, me),
        message("target's AC"): total(armour_class(ctx, foe, me, MELEE)),
        message("the roll to hit"): to_hit,
    }
    basis = [martial_arts.modifier(value, reason) for reason, value in figures.items()]
    if ctx.check("d100", message("knockout"), total(basis), under=True, basis=basis) and fell(
        ctx, foe, Fate.DOWN
    ):
        rounds = ctx.roll("1d10", message("rounds out"))
        ctx.set(foe, KNOCKED_OUT, 1)
        ctx.say(KNOCKS_OUT, rounds=rounds)
        ctx.later(come_to(), Moment.END, rounds=rounds, actor=foe)
    else:
        ctx.say(SHAKES_IT_OFF)


@plugin.step(always=True, label="{actor} comes to")
def come_to(ctx: Context) -> None:
    """The actor's knockout wears off."""
    if ctx.get(ctx.actor, FATE) is Fate.DOWN and ctx.has(ctx.actor, KNOCKED_OUT):
        get_up(ctx, ctx.actor)
