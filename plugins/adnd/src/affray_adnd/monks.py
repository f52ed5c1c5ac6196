"""The monk: speed, the open hand, and turning harm aside. Armour class and immunities are on the sheet."""

from affray import (
    Attack,
    Call,
    Check,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    Order,
    Recovery,
    fell,
    inflict,
    message,
    recover,
)
from affray_adnd import seams
from affray_adnd.game import STUNNED, SYSTEM, UNABLE, current_sheet, first_condition, plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.labels import declare_labels
from affray_adnd.saves import roll_save
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import MonkLevel

STUNS_BY, KILLS = 5, 5
"""How far over the number needed a roll stuns, and the percentage of the stunned who die."""
MENDS_FROM = 7
DAY = 24 * 60

UNTIL_MENDING = plugin.track("until_mending", 0, lasting=True)
"""The minutes before a monk can heal their own body again."""

STUNS = plugin.wording("stuns", "{actor}'s open hand stuns {target}.", aside="for {rounds:round|rounds}")
STRIKES_DEAD = plugin.wording("strikes_dead", "{actor}'s open hand kills {target}.")
KNOCKS_ASIDE = plugin.wording("knocks_aside", "{target} knocks {actor}'s missile aside.")

declare_labels(["perfect health", "mastery of the mind"])

monks = plugin.rule(
    "monks",
    "A monk is fast, stuns with the open hand, knocks missiles aside, and takes nothing on a made save.",
    topic="monks",
)


def open_hand(ctx: Context, who: Combatant) -> MonkLevel | None:
    """Return the row by which somebody fights as a monk, if they do."""
    if who.system != SYSTEM or not who.sheet(AdndSheet).as_a_monk or not ctx.uses(monks):
        return None
    return current_sheet(ctx, who).as_a_monk


def dodges_it_all(ctx: Context, who: Combatant) -> bool:
    """Tell whether a save for half damage leaves somebody none."""
    return bool(open_hand(ctx, who)) and who.sheet(AdndSheet).abilities.constitution >= 11


@monks.on(seams.move_rate)
def fleet_of_foot(ctx: Context, who: Combatant) -> float | None:
    row = open_hand(ctx, who)
    return row.move if row and who.sheet(AdndSheet).move is None else None


@monks.on(seams.attacks_per_round, first=True)
def blows_by_level(ctx: Context, weapon: Weapon) -> int | None:
    if weapon is not FIST or not (row := open_hand(ctx, ctx.actor)):
        return None
    whole, part = divmod(row.attacks, 1)
    # The odd blow comes in the first round of every two, or of every four.
    return int(whole) + (part > 0 and ctx.odd_round and (part == 1 / 2 or ctx.round % 4 == 1))


@monks.on(seams.damage_dice)
def damage_by_level(ctx: Context, attack: Attack, weapon: Weapon, dice: str) -> str | None:
    row = open_hand(ctx, ctx.actor) if weapon is FIST else None
    return row.damage if row else None


@monks.modifies("damage")
def knowledge_of_weapons(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not who.sheet(AdndSheet).monk_level or occasion.about in (None, FIST) or "spell" in occasion.tags:
        return None
    sheet = current_sheet(ctx, who)
    bonus = sheet.monk_level // 2 - (sheet.abilities.strength < 15)
    return monks.modifier(bonus, message("monk's level")) if bonus > 0 else None


@monks.on(seams.riders)
def stunning_blow(ctx: Context, attack: Attack, weapon: Weapon, roll: Check | None) -> Call | None:
    if weapon is not FIST or roll is None or not open_hand(ctx, ctx.actor):
        return None
    return stun("subdue" not in attack.tags) if roll.natural >= roll.needs + STUNS_BY else None


@plugin.step()
def stun(ctx: Context, may_kill: bool) -> None:
    """The actor's open hand stuns the target, and may kill one who is not much the greater."""
    foe = ctx.target
    sheet = foe.sheet(AdndSheet) if foe.system == SYSTEM else None
    if not ctx.standing(foe) or (sheet and sheet.traits & {"undead", "no vitals"}):
        return
    rounds = ctx.roll("d6", message("rounds stunned"))
    if not inflict(ctx, foe, STUNNED, rounds):
        return
    ctx.say(STUNS, rounds=rounds)
    own_dice = current_sheet(ctx, ctx.actor).monk_level + 1
    if may_kill and sheet and sheet.hit_dice and sheet.hit_dice.dice <= own_dice + 1:
        ctx.then(deadly_blow())


@plugin.step()
def deadly_blow(ctx: Context) -> None:
    """The target, whom the actor has stunned, may die of it."""
    if ctx.check("d100", message("deadly blow"), KILLS, under=True) and fell(ctx, ctx.target, Fate.DEAD):
        ctx.say(STRIKES_DEAD)


@monks.on(seams.avoids)
def knock_aside(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    me = ctx.target
    if "missile" not in tags or magical or not open_hand(ctx, me):
        return None
    if "behind" in tags or first_condition(ctx, me, UNABLE) or not roll_save(ctx, me, "petrification"):
        return None
    ctx.say(KNOCKS_ASIDE)
    return True


@monks.action("mend", aim="nobody", once=True)
def mend(ctx: Context, order: Order) -> None:
    """Heal one's own body, once a day, as a monk of level 7 or more."""
    me = ctx.actor
    bonus = monks.modifier(current_sheet(ctx, me).monk_level - MENDS_FROM + 1, message("monk's level"))
    ctx.set(me, UNTIL_MENDING, DAY)
    ctx.then(recover(Recovery(ctx.roll("d4", message("healing"), [bonus]))), target=me)


@mend.refuses
def cannot_mend(ctx: Context, order: Order) -> str | None:
    if current_sheet(ctx, ctx.actor).monk_level < MENDS_FROM:
        return message("it takes a monk of level {level}", level=MENDS_FROM)
    return message("it can be done only once a day") if ctx.has(ctx.actor, UNTIL_MENDING) else None


@monks.on(seams.time_passes)
def a_new_day(ctx: Context, recovery: Recovery) -> None:
    if ctx.has(ctx.target, UNTIL_MENDING):
        ctx.set(ctx.target, UNTIL_MENDING, max(ctx.get(ctx.target, UNTIL_MENDING) - recovery.minutes, 0))
