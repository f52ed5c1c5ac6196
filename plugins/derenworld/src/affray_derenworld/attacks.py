"""Attacks per round, fumbles, parrying and opportunity attacks."""

from affray import (
    Attack,
    Check,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    message,
    strike,
    table_row,
    within,
)
from affray_adnd import (
    ARMOUR_CLASS,
    GROUNDED,
    HELPLESS,
    MELEE,
    SURPRISED,
    UNABLE,
    AdndSheet,
    Naturals,
    Weapon,
    attacks_this_round,
    current_sheet,
    drawn_for_melee,
    first_condition,
    in_hand,
    one_routine,
    seams,
)
from affray_derenworld.game import is_adnd, level_of, plugin, standing_order
from affray_derenworld.mastery import mastery, slots_in
from affray_derenworld.tables import MASTER, SPECIALIST

FIGHTER_ATTACKS = {1: 1, 7: 3 / 2, 13: 2, 20: 3}
INCAPABLE = tuple(condition for condition in UNABLE if condition is not SURPRISED)

PARRYING = plugin.condition("parrying", each_round=True)

FUMBLES = plugin.wording("fumbles", "{actor} fumbles.", several="{actor} fumble.", notable=True)
PARRIES = plugin.wording("parries", "{actor} parries.", several="{actor} parry.")
OPENING = plugin.wording("opportunity", "{actor} has a free attack on {target}.")

attacks_by_level = plugin.rule(
    "attacks",
    "A single-class fighter attacks 3 times in 2 rounds from level 7, twice a round from 13, 3 times from 20.",
    topic="attacks per round",
)
fumbles = plugin.rule("fumbles", "A natural 20 hits, and a natural 1 is a fumble.", topic="natural rolls")
parry = plugin.rule(
    "parry",
    "Giving up the round's attacks betters AC by half the level, and by 1 more for a fighter.",
    topic="parrying",
)


@attacks_by_level.on(seams.attacks_per_round)
def fighters_attacks(ctx: Context, weapon: Weapon) -> int | None:
    sheet = current_sheet(ctx, ctx.actor)
    if len(sheet.classes) == 1 and sheet.fighter_level:
        return attacks_this_round(ctx, table_row(FIGHTER_ATTACKS, sheet.fighter_level))
    return None


def single_routine(ctx: Context, tags: frozenset[str], weapon: Weapon | None = None) -> list[Attack]:
    """Return one routine of the actor's, with the weapons and limbs that are left to them."""
    attacks = one_routine(ctx.actor, tags, weapon)
    if length := len(attacks):
        seams.more_attacks(ctx, weapon or ctx.actor.sheet(AdndSheet).routine[0], attacks)
    return attacks[:length]


@plugin.step()
def opportunity(ctx: Context, tags: frozenset[str] = frozenset()) -> None:
    """The actor makes one attack out of turn, on a target who is still within reach."""
    me, foe = ctx.actor, ctx.target
    if not (is_adnd(me) and ctx.standing(me) and ctx.standing(foe)) or first_condition(ctx, me, INCAPABLE):
        return
    weapon = drawn_for_melee(ctx, me)
    if within(ctx, me, foe) and (attacks := single_routine(ctx, MELEE | {"free"} | tags, weapon)):
        ctx.say(OPENING)
        ctx.then(strike(attacks[0]))


def _sure_handed(ctx: Context, attack: Attack) -> bool:
    return slots_in(ctx, ctx.actor, attack.weapon) >= MASTER


@fumbles.on(seams.naturals)
def twenty_and_one(ctx: Context, attack: Attack) -> Naturals:
    return Naturals(sure=20, hopeless=None if _sure_handed(ctx, attack) else 1)


@fumbles.on(seams.attacked)
def fumble(ctx: Context, attack: Attack, roll: Check) -> None:
    if roll or _sure_handed(ctx, attack) or not roll.shows(1):
        return
    if not first_condition(ctx, ctx.target, (*GROUNDED, *HELPLESS)):
        ctx.say(FUMBLES)


@parry.action("parry", aim="nobody")
def stand_on_guard(ctx: Context, order: Order) -> None:
    """Give up the round's attacks for a better armour class in melee, whoever has the initiative."""
    ctx.set(ctx.actor, PARRYING, 1)
    ctx.say(PARRIES)


@parry.modifies(ARMOUR_CLASS)
def parrying(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if not (ctx.has(who, PARRYING) or standing_order(ctx, who, "parry")):
        return None
    if "melee" not in occasion.tags or "behind" in occasion.tags or first_condition(ctx, who, UNABLE):
        return None
    bonuses = [
        parry.modifier(
            -(level_of(ctx, who) // 2 + bool(who.sheet(AdndSheet).fighter_level)), message("parrying")
        )
    ]
    if slots_in(ctx, who, in_hand(ctx, who).name) >= SPECIALIST:
        bonuses.append(mastery.modifier(-1, message("specialist's parry")))
    return bonuses
