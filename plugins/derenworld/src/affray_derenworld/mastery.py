"""Weapon mastery: what each slot in the one chosen weapon brings."""

from affray import Attack, Combatant, Context, Modifier, Occasion, Order, hooks, message, within
from affray_adnd import MISSILE, AdndSheet, Weapon, in_hand, label, range_in_metres, seams, swing
from affray_derenworld.game import HINDRANCE, plugin
from affray_derenworld.hands import disarm, lost_weapon
from affray_derenworld.part import Part
from affray_derenworld.tables import GRAND_MASTER, MASTER, MASTERY

LONGEST_THROWN_FEET = 4
THROWN_RANGES = (1, 2, 3)

HURLS = plugin.wording("hurls", "{actor} hurls the {weapon} at {target}.")

mastery = plugin.rule(
    "mastery",
    "Slots in one weapon bring +1 then +2 to hit and damage, a style, sure handling and an attack.",
    topic="weapon specialisation",
)


def slots_in(ctx: Context, who: Combatant, weapon: str) -> int:
    """Count the slots of mastery that somebody has in a weapon."""
    if not (chosen := who.sheet(Part).mastery) or not weapon or not ctx.uses(mastery):
        return 0
    mastered = weapon == chosen.design or sort_of(who, weapon) == sort_of(who, chosen.weapon)
    return chosen.slots if mastered else 0


def sort_of(who: Combatant, weapon: str) -> str:
    """Return a weapon's name without what it is made of."""
    carried = who.sheet(AdndSheet).arms.get(weapon)
    return carried.sort if carried else weapon


@mastery.modifies("to hit", "damage")
def skill_at_arms(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    rank = occasion.about and MASTERY.get(slots_in(ctx, who, occasion.about.name))
    return mastery.modifier(rank.bonus, rank.title) if rank and rank.bonus else None


@mastery.on(hooks.adjust)
def unhindered(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if not who.sheet(Part).mastery or occasion.purpose not in ("to hit", "damage") or not occasion.about:
        return
    if slots := slots_in(ctx, who, occasion.about.name):
        modifiers[:] = [
            each
            for each in modifiers
            if each.rule != "adnd.proficiency" and not (slots >= MASTER and HINDRANCE in each.tags)
        ]


@mastery.on(seams.more_attacks)
def one_attack_more(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if attacks and slots_in(ctx, ctx.actor, attacks[0].weapon) >= GRAND_MASTER:
        attacks.insert(0, attacks[0])


def _mastered(ctx: Context) -> Weapon | None:
    arms = (in_hand(ctx, ctx.actor), *ctx.actor.sheet(AdndSheet).arms.values())
    weapon = next((each for each in arms if slots_in(ctx, ctx.actor, each.name) >= MASTER), None)
    return weapon and weapon._replace(shots=1, ranges=weapon.ranges or THROWN_RANGES)


@mastery.action("hurl", once=True, any_game=True)
def hurl(ctx: Context, order: Order) -> None:
    """Throw the mastered weapon, as a master can, and be without it."""
    if weapon := _mastered(ctx):
        ctx.say(HURLS, weapon=label(weapon.name))
        ctx.then(swing(Attack(weapon.name, MISSILE | {"thrown"}, weapon)))
        disarm(ctx, ctx.actor, weapon)


@hurl.refuses
def cannot_hurl(ctx: Context, order: Order) -> str | None:
    if not (weapon := _mastered(ctx)):
        return message("it takes a master (four slots), with the weapon on the sheet")
    if not weapon.melee or weapon.hands == 2 or weapon.length > LONGEST_THROWN_FEET:
        return message(
            "it takes a one-handed melee weapon of {feet} feet at most",
            feet=LONGEST_THROWN_FEET,
        )
    if lost_weapon(ctx, ctx.actor) == weapon.name:
        return message("the {weapon} is already gone", weapon=label(weapon.name))
    reach = range_in_metres(ctx, weapon.ranges[-1])
    return (
        None
        if within(ctx, ctx.actor, order.target, reach)
        else message("a throw carries only {reach:.0f} m", reach=reach)
    )
