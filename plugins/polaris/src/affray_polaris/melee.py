"""Hand to hand: the defender's test, and all that bears on either side."""

from affray import (
    Call,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    inflict,
    message,
    withdraw,
)
from affray_polaris.catastrophes import risk_catastrophe
from affray_polaris.d20 import attempt
from affray_polaris.damage import roll_damage
from affray_polaris.gear import Weapon
from affray_polaris.movement import SHORT_MOVE, best_pace, cannot_move, give_ground
from affray_polaris.preparations import WORDS, prepare
from affray_polaris.sheet import BARE_HANDS, HYBRIDS, Character, Level, sheet_of
from affray_polaris.state import BLINDED, GRAPPLED, MODE, PRONE
from affray_polaris.system import Options, plugin
from affray_polaris.weapons import Use, in_hand

MELEE = frozenset(["melee"])

# fmt: off
POOR_LIGHT = {"poor": -3, "dark": -5}
MODES = {
    "offensive": {"to hit": 3, "defence": -5},
    "charge":    {"to hit": 3, "defence": -7, "damage": 3},
    "defend":    {             "defence": +3},
    "retreat":   {             "defence": +5},
}
MODE_LABELS = {
    "offensive": message("offensive"), "charge": message("charge"),
    "defend": message("defensive"), "retreat": message("retreat"),
}
# fmt: on

melee = plugin.rule("melee", "Both sides test their skill, and the higher margin wins.", essential=True)
circumstances = plugin.rule("melee_circumstances", "Footing, room, light, flanks and the hand used.")
reach = plugin.rule("reach", "The longer weapon gains the difference, or loses it at close quarters.")
modes = plugin.rule("melee_modes", "Offensive, charging, defensive and retreating.", topic="charging")
riposte = plugin.rule("riposte", "An armed defender who wins hurts an unarmed attacker.")
underwater = plugin.rule("underwater", "Water limits attacks and charges, and softens blunt blows.")

CRAMPED = plugin.condition("cramped")
ADVANTAGED = plugin.condition("better placed")

MISSES = plugin.wording("misses", "{actor} misses.")
PARRIES = plugin.wording("parries", "{target} parries.")
RIPOSTES = plugin.wording("ripostes", "{target} meets {actor}'s bare hands with the {weapon}.")
SEIZES = plugin.wording("seizes", "{actor} seizes {target}.")
GUARDS = plugin.wording("guards", "{actor} fights defensively.", several="{actor} fight defensively.")
STEPS_BACK = plugin.wording("steps_back", "{actor} steps back.", several="{actor} step back.")


def guard_of(ctx: Context, who: Combatant) -> tuple[Weapon, Level]:
    """Return what somebody defends with. With no melee weapon in hand, the better combat skill serves."""
    weapon, sheet = in_hand(ctx, who), sheet_of(who)
    if weapon.melee and weapon.name != BARE_HANDS:
        return weapon, sheet.levels[weapon.skill]
    return sheet.arms[BARE_HANDS], max(
        sheet.levels["melee"], sheet.levels["unarmed"], key=lambda each: each.level
    )


@plugin.step(always=True)
def defend(ctx: Context, tags: frozenset[str], margin: int, hit: Call | None) -> None:
    """The target answers the actor's attack, whose margin is -1 if it failed. A tie does nothing."""
    attacker, me = ctx.actor, ctx.target
    weapon, level = guard_of(ctx, me)
    use = Use(weapon, Order("defend"))
    result = attempt(ctx, me, "defence", level, attacker, tags=tags, about=use)
    armed = weapon.name != BARE_HANDS
    if armed and "unarmed" in tags and ctx.uses(riposte) and result.margin_reaches(margin + 1):
        given = [melee.modifier(result.modifier, message("success"))]
        bonuses = ctx.modifiers(
            "damage", me, attacker, tags=MELEE, about=use, after=result.check, given=given
        )
        ctx.say(RIPOSTES, weapon=weapon.label)
        ctx.then(roll_damage(weapon.name, MELEE, "", tuple(bonuses)), actor=me, target=attacker)
    elif hit is None:
        ctx.say(MISSES)
    elif result.margin_reaches(margin):
        ctx.say(PARRIES)
    else:
        ctx.then(hit)
    risk_catastrophe(ctx, result, me, attacker, weapon.name)


@plugin.step(always=True)
def seize(ctx: Context) -> None:
    inflict(ctx, ctx.target, GRAPPLED, 1)
    ctx.say(SEIZES)


@melee.modifies("damage")
def strength(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    figure = sheet_of(who).melee_damage
    return melee.modifier(figure, message("strength")) if figure and "melee" in occasion.tags else None


@melee.modifies("to hit")
def undefended(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return melee.modifier(5, message("target unaware")) if {"melee", "unaware"} <= occasion.tags else None


def blind(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody can see nothing."""
    return ctx.options(Options).light == "none" or ctx.has(who, BLINDED)


@circumstances.modifies("to hit", "defence")
def placed(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    tags, options, attacking = occasion.tags, ctx.options(Options), occasion.purpose == "to hit"
    if "melee" not in tags:
        return None
    sightless = blind(ctx, who)
    # fmt: off
    table = (
        (not attacking and "flank" in tags,   -3, message("attacked from the side")),
        (ctx.has(who, PRONE),                 -5, message("prone")),
        (ctx.has(who, CRAMPED),               options.cramped_penalty, message("cramped")),
        (not sightless,                       POOR_LIGHT.get(options.light, 0), message("poor light")),
        (sightless,                           -7, message("blind")),
        (attacking and "off hand" in tags,    -5, message("off hand")),
        (attacking and "two weapons" in tags, +3, message("two weapons")),
        (ctx.has(who, ADVANTAGED),            +3, message("better position")),
    )
    # fmt: on
    return [circumstances.modifier(value, reason) for applies, value, reason in table if applies and value]


@reach.modifies("to hit", "defence")
def outreaching(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    use, foe = occasion.about, occasion.other
    if not ("melee" in occasion.tags and isinstance(use, Use) and use.weapon.reach and foe.has(Character)):
        return None
    bare = occasion.purpose == "defence" and "unarmed" in occasion.tags
    longer = use.weapon.reach - (0 if bare else in_hand(ctx, foe).reach)
    if longer <= 0:
        return None
    if ctx.has(who, CRAMPED) or ctx.has(who, GRAPPLED):
        return reach.modifier(-longer, message("no room for the longer weapon"))
    return reach.modifier(longer, message("longer weapon"))


@modes.modifies("to hit", "defence", "damage")
def in_mode(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "melee" not in occasion.tags:
        return None
    mode = ctx.get(who, MODE)
    value = MODES.get(mode, {}).get(occasion.purpose)
    return modes.modifier(value, MODE_LABELS[mode]) if value else None


@modes.action(
    "defend",
    aim="anyone",
    aliases=["defensive", "parry"],
    options={"posture": WORDS["posture"], "step": ["step", "step back"]},
    any_game=True,
)
def fight_defensively(ctx: Context, order: Order) -> None:
    """Make no attack, for +3 to defence. A `step` towards somebody, or a `step back`, is free."""
    back = order.get("step") == "step back"
    prepare(ctx, Order("defend", options=order.options) if back else order)
    ctx.set(ctx.actor, MODE, "defend")
    ctx.say(GUARDS)
    if back and best_pace(ctx, ctx.actor, "slow"):
        withdraw(ctx, ctx.actor, SHORT_MOVE)
        ctx.say(STEPS_BACK)


fight_defensively.shorthand("stand up", {"posture": "stand"})
fight_defensively.shorthand("crouch", {"posture": "crouch"})
fight_defensively.shorthand("dive", {"posture": "dive"})


@modes.action("retreat", aim="nobody")
def retreat(ctx: Context, order: Order) -> None:
    """Make no attack and give ground at slow pace, for +5 to defence."""
    ctx.set(ctx.actor, MODE, "retreat")
    give_ground(ctx, "slow")


retreat.refuses(cannot_move)


def submerged(ctx: Context) -> bool:
    """Tell whether the rules for fighting underwater apply."""
    return ctx.options(Options).underwater and ctx.uses(underwater)


def softened(ctx: Context, weapon: Weapon) -> bool:
    """Tell whether water halves the damage of the actor's blow."""
    blunt = weapon.melee and not weapon.blade
    return blunt and submerged(ctx) and not any(piece.powered for piece in sheet_of(ctx.actor).armour)


def impossible_in_water(ctx: Context, order: Order) -> str | None:
    """Refuse what water does not allow."""
    if not submerged(ctx):
        return None
    sheet = sheet_of(ctx.actor)
    hybrid = sheet.genotype in HYBRIDS
    if order.get("attacks", 1) > 1 + hybrid:
        return message("underwater there is one attack a round, or two for a hybrid")
    if order.get("mode") == "charge" and not (hybrid or sheet.hydrojet or sheet.genotype == "sea creature"):
        return message("underwater only hybrids, sea creatures and those with a hydrojet can charge")
    return None


@underwater.modifies("to hit")
def grappling_in_water(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    return (
        underwater.modifier(-5, message("grappling underwater"))
        if "grapple" in occasion.tags and submerged(ctx)
        else None
    )
