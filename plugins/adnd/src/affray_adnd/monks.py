"""The monk: speed, the open hand, and turning harm aside. Armour class and immunities are on the sheet."""

from affray import (
    Attack,
    Blow,
    Call,
    Check,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    fell,
    hooks,
    inflict,
    message,
)
from affray_adnd import seams
from affray_adnd.game import STUNNED, SYSTEM, UNABLE, current_sheet, first_condition, plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.labels import declare_labels
from affray_adnd.routines import swing
from affray_adnd.saves import roll_save
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import MonkLevel

STUNS_BY, KILLS = 5, 5
"""How far over the number needed a roll stuns, and the percentage of the stunned who die."""
EXTRA = "earned blow"
"""The tag of the blow that only a high roll earlier in the round allows."""

EARNED = plugin.track("earned_blow", 0)

STUNS = plugin.wording("stuns", "{actor}'s open hand stuns {target}.", aside="for {rounds:round|rounds}")
STRIKES_DEAD = plugin.wording("strikes_dead", "{actor}'s open hand kills {target}.")
DODGES = plugin.wording("dodges_it_all", "{target} takes no damage.")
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


@monks.on(hooks.damage, first=True)
def nothing_on_a_made_save(ctx: Context, blow: Blow) -> bool | None:
    """The game master's own damage comes already halved."""
    if "saved" not in blow.tags or not dodges_it_all(ctx, ctx.target):
        return None
    ctx.say(DODGES)
    return True


@monks.on(seams.move_rate)
def fleet_of_foot(ctx: Context, who: Combatant) -> float | None:
    row = open_hand(ctx, who)
    return row.move if row and who.sheet(AdndSheet).move is None else None


@monks.on(seams.attacks_per_round, first=True)
def blows_by_level(ctx: Context, weapon: Weapon) -> int | None:
    row = open_hand(ctx, ctx.actor) if weapon is FIST else None
    return row.attacks if row else None


@monks.on(seams.more_attacks)
def perhaps_another(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if attacks and weapon is FIST and (row := open_hand(ctx, ctx.actor)) and row.another_on:
        attacks.append(attacks[0]._replace(tags=attacks[0].tags | {EXTRA}))


@monks.on(seams.attacked)
def earn_another(ctx: Context, attack: Attack, roll: Check) -> None:
    row = open_hand(ctx, ctx.actor) if attack.weapon == FIST.name else None
    if (
        row
        and row.another_on
        and attack.tags.isdisjoint((EXTRA, "free", "charge"))
        and roll.shows(row.another_on, 20)
    ):
        ctx.set(ctx.actor, EARNED, 1)


@monks.on(seams.schedule_attack, first=True)
def only_if_earned(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    if EXTRA not in attack.tags:
        return None
    ctx.then(earned_blow(attack))
    return True


@plugin.step()
def earned_blow(ctx: Context, attack: Attack) -> None:
    """The actor strikes once more, if a roll of the round was high enough."""
    if ctx.has(ctx.actor, EARNED):
        ctx.set(ctx.actor, EARNED, 0)
        ctx.then(swing(attack))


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
    return stun("subdue" not in attack.tags) if roll.shows(roll.needs + STUNS_BY, 20) else None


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
