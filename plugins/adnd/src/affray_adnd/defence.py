"""Armour class, as a list of tagged modifiers that add up to it. Less is better."""

from affray import NOBODY, Combatant, Context, Modifier, Occasion, hooks, message, total
from affray_adnd import seams
from affray_adnd.game import plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet

ARMOUR_CLASS = "armour class"
"""The purpose under which its modifiers are gathered, for the defender."""

IN_HAND = plugin.track("in_hand", "")
"""The weapon last used, if it is not the usual one."""
BLOCKED = plugin.track("blocked", 0, each_round=True)
"""How many attacks somebody's shield has counted against this round."""

armour = plugin.rule("armour", "Armour and DEX give the armour class.", topic="armour class", essential=True)
figures = plugin.rule(
    "figures",
    "The armour class in status is the one that an ordinary blow from the front meets.",
    essential=True,
)
shields = plugin.rule(
    "shields", "A shield is 1 better against one, two or three attacks a round, by its size.", topic="shields"
)
protection = plugin.rule(
    "protection",
    "A ring or cloak adds its plus to saves and, with no magic armour, to armour class.",
    topic="protection items",
)


def armour_class(
    ctx: Context, who: Combatant, attacker: Combatant, tags: frozenset[str], weapon: Weapon | None = None
) -> list[Modifier]:
    """Return what somebody's armour class against an attack is made of."""
    sheet = who.sheet(AdndSheet)
    if sheet.ac is None and sheet.worn_ac is not None:
        parts = [
            armour.modifier(
                sheet.worn_ac, label(sheet.armour.name) if sheet.armour else message("no armour"), "armour"
            )
        ]
    else:
        # A given figure has DEX in it already.
        parts = [
            armour.modifier(ctx.stat(who, AdndSheet, "ac") - sheet.dex_ac, message("armour class"), "armour")
        ]
    if sheet.dex_ac:
        parts.append(armour.modifier(sheet.dex_ac, message("DEX"), "dex"))
    return ctx.modifiers(ARMOUR_CLASS, who, attacker, tags=tags, about=weapon, given=parts)


def strip(modifiers: list[Modifier], *tags: str) -> None:
    """Take from an armour class the parts with some tags, such as "dex" and "shield", where they help."""
    modifiers[:] = [each for each in modifiers if each.value > 0 or each.tags.isdisjoint(tags)]


def in_hand(ctx: Context, who: Combatant) -> Weapon:
    """Return the weapon that somebody last used or, before that, the first of their routine."""
    sheet = who.sheet(AdndSheet)
    return sheet.arms.get(ctx.get(who, IN_HAND)) or (sheet.routine or (FIST,))[0]


def drawn_for_melee(ctx: Context, who: Combatant) -> Weapon | None:
    """Return the melee weapon that somebody has changed to, if they have."""
    weapon = who.sheet(AdndSheet).arms.get(ctx.get(who, IN_HAND))
    return weapon if weapon and weapon.melee else None


def wield(ctx: Context, weapon: Weapon) -> None:
    """Put a weapon in the actor's hand."""
    if in_hand(ctx, ctx.actor).name != weapon.name:
        ctx.set(ctx.actor, IN_HAND, weapon.name)


@shields.modifies(ARMOUR_CLASS)
def shield(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet = who.sheet(AdndSheet)
    if not sheet.shield or sheet.ac is not None or not sheet.hand_free(in_hand(ctx, who)):
        return None
    # With no attacker the question is what the shield is good for, as in `status`.
    if occasion.other and ctx.has(who, BLOCKED, sheet.shield.attacks):
        return None
    return shields.modifier(-1 - sheet.shield.plus, message("shield"), "shield")


@protection.modifies(ARMOUR_CLASS, "save")
def ring_or_cloak(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet = who.sheet(AdndSheet)
    if not sheet.protection:
        return None
    if occasion.purpose == "save":
        return protection.modifier(sheet.protection, message("protection"), "magic")
    if sheet.ac is None and sheet.protection_counts:
        return protection.modifier(-sheet.protection, message("protection"), "magic")
    return None


@figures.on(hooks.summary, last=True)
def figures_in_force(ctx: Context, who: Combatant) -> str | None:
    sheet = who.sheet(AdndSheet)
    if sheet.ac is None and sheet.worn_ac is None:
        return None
    return sheet.figures(
        total(armour_class(ctx, who, NOBODY, frozenset(["melee"]))), seams.attack_base(ctx, who)
    )
