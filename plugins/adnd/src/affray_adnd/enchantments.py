"""What lasting spells do to those who bear them."""

from affray import (
    FATE,
    FIGHT,
    Attack,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Occasion,
    Rule,
    Track,
    deal,
    hooks,
    message,
    table_row,
    total,
)
from affray_adnd import seams
from affray_adnd.defence import ARMOUR_CLASS
from affray_adnd.game import (
    ASLEEP,
    BABBLING,
    CHARMED,
    COMMANDED,
    DANCING,
    ENTANGLED,
    ENTRANCED,
    FOOT,
    GRASPED,
    HELD,
    INVISIBLE,
    PETRIFIED,
    SILENCED,
    STRENGTHENED,
    SWARMED,
    SYSTEM,
    TRANSFORMED,
    WEBBED,
    hit_dice_of,
    plugin,
)
from affray_adnd.gear import Weapon
from affray_adnd.sheet import AdndSheet
from affray_adnd.sorts import is_good
from affray_adnd.tables import ATTACK_BASE

BLESSED = plugin.condition("blessed")
PRAYER = plugin.condition("aided by prayer")
AGAINST_PRAYER = plugin.condition("hindered by prayer")
CHANT = plugin.condition("aided by chant")
AGAINST_CHANT = plugin.condition("hindered by chant")
WARDED = plugin.condition("warded")
AURA = plugin.track("aura", 0)
"""On a paladin: wards those nearby. On the fight: there is a paladin in it."""
KEPT_OFF_BY_AURA = frozenset(["summoned", "fiend", "extraplanar", "ghoul"])
SHIELDED = plugin.condition("shielded")
HASTED = plugin.condition("hasted")
SLOWED = plugin.condition("slowed")

CURSED = plugin.condition("cursed", lasting=True)
WARDED_FROM_GOOD = plugin.condition("warded from good")
BOLSTERED = plugin.condition("bolstered")
PROOF_AGAINST_FIRE = plugin.condition("proof against fire")
PROOF_AGAINST_LIGHTNING = plugin.condition("proof against lightning")
WREATHED = plugin.condition("wreathed in flame")
BLURRED = plugin.condition("blurred")
BLINKING = plugin.condition("blinking")
MIRRORED = plugin.condition("among images")
SANCTUARY = plugin.condition("in sanctuary")
STAYS_INVISIBLE = plugin.condition("invisible even in attack")
SEES_INVISIBLE = plugin.condition("seeing the invisible")
SEES_TRULY = plugin.condition("seeing truly")
SENSES_MAGIC = plugin.condition("sensing magic")
CONFUSED = plugin.condition("confused")
DERANGED = plugin.condition("deranged", lasting=True)
FLYING = plugin.condition("able to fly")
LEVITATING = plugin.condition("levitating")
MAGIC_WEAPON = plugin.condition("armed with an enchanted weapon")
GLOBES = {plugin.condition("in a minor globe"): 3, plugin.condition("in a globe"): 4}
"""Each with the highest level of spell that it keeps off."""

# fmt: off
DISPELLED = (
    HELD, ASLEEP, COMMANDED, WEBBED, ENTANGLED, INVISIBLE, SILENCED, BLESSED, PRAYER, AGAINST_PRAYER, WARDED, SHIELDED,
    HASTED, SLOWED, CHARMED, STRENGTHENED, BABBLING, ENTRANCED, SWARMED, DANCING, GRASPED, CURSED, WARDED_FROM_GOOD,
    BOLSTERED, PROOF_AGAINST_FIRE, PROOF_AGAINST_LIGHTNING, WREATHED, TRANSFORMED, BLURRED, BLINKING, MIRRORED,
    SANCTUARY, STAYS_INVISIBLE, SEES_INVISIBLE, SEES_TRULY, CONFUSED, DERANGED, FLYING, LEVITATING, MAGIC_WEAPON,
    SENSES_MAGIC, *GLOBES,
)
# fmt: on
"""The conditions that Dispel Magic ends."""

FAVOURS = (
    (PRAYER, 1, message("prayer")),
    (AGAINST_PRAYER, -1, message("prayer")),
    (CHANT, 1, message("chant")),
    (AGAINST_CHANT, -1, message("chant")),
)

bless = plugin.rule(
    "bless",
    "Bless is +1 to hit. Prayer and Chant are each ±1 to hit and to saves.",
    topic="bless and prayer",
)
zeal = plugin.rule(
    "zeal", "Bless is 5 % of morale, and Prayer and Chant are each ±1 to damage.", topic="zeal"
)
wards = plugin.rule(
    "wards", "Protection from Evil is 2 on armour class and saves; Shield gives AC 2, 3 or 4.", topic="wards"
)
haste = plugin.rule("haste", "Haste doubles moves and attacks, and Slow halves them.", topic="haste and slow")


def _favours(ctx: Context, who: Combatant, rule: Rule) -> list[Modifier]:
    return [
        rule.modifier(value, spell, "spell") for condition, value, spell in FAVOURS if ctx.has(who, condition)
    ]


@bless.modifies("to hit", "save")
def divine_favour(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    favours = _favours(ctx, who, bless)
    if occasion.purpose == "to hit" and ctx.has(who, BLESSED):
        favours.append(bless.modifier(1, message("bless"), "spell"))
    return favours


@zeal.modifies("damage")
def harder_blows(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    return _favours(ctx, who, zeal)


@zeal.modifies("morale")
def heartened(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return zeal.modifier(-5, message("bless"), "spell") if ctx.has(who, BLESSED) else None


def bears(ctx: Context, who: Combatant, condition: Track[int]) -> bool:
    """Tell whether somebody has a condition. One in a paladin's aura counts as warded."""
    return ctx.has(who, condition) or (condition is WARDED and in_an_aura(ctx, who))


def in_an_aura(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is within 10 feet of a friend who is a paladin, and alive."""
    if not ctx.has(FIGHT, AURA):
        return False
    paladins = ctx.allies(who).having(AURA).within(10 * FOOT, who)
    return bool(paladins or paladins.and_fallen().where(FATE, Fate.DOWN).lacking(PETRIFIED))


@wards.modifies(ARMOUR_CLASS, "save")
def protection_from_evil(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    if not bears(ctx, who, WARDED) or (foe.system == SYSTEM and not foe.sheet(AdndSheet).maybe_evil):
        return None
    return wards.modifier(2 if occasion.purpose == "save" else -2, message("protection from evil"), "spell")


@wards.modifies(ARMOUR_CLASS, "save")
def protection_from_good(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    if not ctx.has(who, WARDED_FROM_GOOD):
        return None
    # As with evil, one whose alignment is not given is taken to be what the ward is meant for.
    if foe.system == SYSTEM and foe.sheet(AdndSheet).alignment and not is_good(foe.sheet(AdndSheet)):
        return None
    return wards.modifier(2 if occasion.purpose == "save" else -2, message("protection from good"), "spell")


@wards.on(seams.harmed)
def fire_shield(ctx: Context, blow: Blow) -> None:
    attacker, me = ctx.actor, ctx.target
    if "melee" in blow.tags and ctx.has(me, WREATHED) and attacker and attacker is not me:
        ctx.then(deal(Blow(2 * blow.amount, frozenset(["spell"]), source="spell")), actor=me, target=attacker)


@wards.on(seams.attack_base)
def as_a_fighter(ctx: Context, who: Combatant) -> int | None:
    return (
        table_row(ATTACK_BASE["fighter"], int(hit_dice_of(ctx, who))) if ctx.has(who, TRANSFORMED) else None
    )


@wards.on(seams.attacks_per_round, first=True)
def twice_in_fury(ctx: Context, weapon: Weapon) -> int | None:
    return 2 if ctx.has(ctx.actor, TRANSFORMED) else None


@wards.on(hooks.adjust, last=True)
def shield_spell(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and ctx.has(who, SHIELDED) and "behind" not in occasion.tags:
        ac = 2 if "thrown" in occasion.tags else 3 if "launched" in occasion.tags else 4
        worn = total(each for each in modifiers if each.tags & {"armour", "shield"})
        if ac < worn:
            modifiers.append(wards.modifier(ac - worn, message("shield spell"), "spell"))


@wards.on(seams.immune)
def stops_magic_missiles(ctx: Context, who: Combatant, kinds: frozenset[str]) -> bool | None:
    return ("magic missile" in kinds and ctx.has(who, SHIELDED)) or None


def haste_factor(ctx: Context, who: Combatant) -> float:
    """Return 2 for somebody hasted, 1/2 for somebody slowed, and otherwise 1."""
    return (2 if ctx.has(who, HASTED) else 1) / (2 if ctx.has(who, SLOWED) else 1)


haste.on(seams.move_factor)(haste_factor)


@haste.on(seams.more_attacks, last=True)
def twice_or_half(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    pace = haste_factor(ctx, ctx.actor)
    if pace > 1:
        attacks *= 2
    elif pace < 1:
        del attacks[(len(attacks) + ctx.odd_round) // 2 :]
