"""The Two Weapon and Two Handed styles."""

import re

from affray import Attack, Combatant, Context, Modifier, Moment, Occasion, message
from affray_adnd import FIST, AdndSheet, Weapon, seams, swing
from affray_derenworld.game import LATE, plugin
from affray_derenworld.part import Part
from affray_derenworld.styles import lacks_style

BUCKLER = Weapon("buckler", "1d3", "1d3", speed=2, length=1)

# The die of an ordinary weapon in both hands, and a flat bonus that comes with it.
# fmt: off
IN_BOTH_HANDS = {
    3:  ("1d4",  0),
    4:  ("1d6",  0),
    6:  ("2d4",  0),
    8:  ("1d10", 1),
    10: ("2d6",  0),
    12: ("2d8",  0),
}
# fmt: on

two_weapon = plugin.rule(
    "two_weapon",
    "A second weapon strikes at -2 after the enemy; without the style, -4 and -6 at the end of the round.",
    topic="two weapons",
)
two_handed = plugin.rule(
    "two_handed", "Both hands raise an ordinary weapon's die; without the style, -3 to hit and +1 damage."
)


@two_weapon.on(seams.more_attacks)
def second_weapon(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    sheet = ctx.actor.sheet(AdndSheet)
    second = BUCKLER if ctx.actor.sheet(Part).buckler == "weapon" else sheet.off_hand
    if not (second and attacks and sheet.hand_free(weapon)):
        return
    tags = attacks[0].tags
    if "melee" in tags and tags.isdisjoint(["free", "unarmed"]):
        attacks[:] = [each._replace(tags=each.tags | {"main hand"}) for each in attacks]
        attacks.append(Attack(second.name, tags | {"off hand"}, second))


@two_weapon.on(seams.schedule_attack, first=True)
def second_blow_comes_late(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    if attack.tags.isdisjoint(["main hand", "off hand"]):
        return None
    if lacks_style(ctx, ctx.actor, "two_weapon"):
        ctx.later(swing(attack), Moment.END, tick=LATE)
    elif "off hand" in attack.tags:
        ctx.later(swing(attack), Moment.AFTER_ENEMY)
    else:
        return None
    return True


@two_weapon.modifies("to hit")
def both_hands_armed(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    second = "off hand" in occasion.tags
    if not second and "main hand" not in occasion.tags:
        return None
    if lacks_style(ctx, who, "two_weapon"):
        return two_weapon.modifier(-6 if second else -4, message("two weapons without the style"))
    return two_weapon.modifier(-2, message("second weapon")) if second else None


def in_both_hands(dice: str) -> str:
    """Return an ordinary weapon's damage when both hands swing it. A flat bonus stays."""
    found = re.fullmatch(r"1?d(\d+)([+-]\d+)?", dice)
    if not found:
        return f"{dice}+1d4" if "d" in dice else dice
    if int(found[1]) not in IN_BOTH_HANDS:
        return dice
    die, bonus = IN_BOTH_HANDS[int(found[1])]
    bonus += int(found[2] or 0)
    return f"{die}{bonus:+}" if bonus else die


def _swung_with_both(who: Combatant, weapon: Weapon | None, tags: frozenset[str]) -> bool:
    if not weapon or weapon.printed or weapon is FIST or "melee" not in tags or "unarmed" in tags:
        return False
    return not who.sheet(AdndSheet).hand_free(weapon)


@two_handed.on(seams.damage_dice)
def greater_die(ctx: Context, attack: Attack, weapon: Weapon, dice: str) -> str | None:
    me = ctx.actor
    if weapon.hands == 1 and _swung_with_both(me, weapon, attack.tags):
        return None if lacks_style(ctx, me, "two_handed") else in_both_hands(dice)
    return None


@two_handed.modifies("to hit", "damage")
def clumsy_grip(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if _swung_with_both(who, occasion.about, occasion.tags) and lacks_style(ctx, who, "two_handed"):
        return two_handed.modifier(
            -3 if occasion.purpose == "to hit" else 1, message("two hands without the style")
        )
    return None
