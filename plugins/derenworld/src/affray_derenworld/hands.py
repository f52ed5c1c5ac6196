"""What is in somebody's hands: putting it away, losing it and picking it up."""

from affray import Attack, Combatant, Context, Order, hooks, inflict, lift, message
from affray_adnd import FIST, AdndSheet, Weapon, in_hand, label, missile_for, seams, weapon_of, wield
from affray_derenworld.game import is_adnd, is_character, plugin
from affray_derenworld.part import Part

DISARMED = plugin.condition("disarmed")
LOST = plugin.track("lost_weapon", "")
"""The weapon that the disarmed have lost, if it is not their usual one."""
STOWED = plugin.track("stowed", 0)

STOWS = plugin.wording("stows", "{actor} frees both hands.", several="{actor} free both hands.")
LOSES_WEAPON = plugin.wording("loses_weapon", "{who} is disarmed.")
REARMS = plugin.wording("rearms", "{actor} recovers the weapon.")

hands = plugin.rule(
    "hands", "Weapon and shield can be put away; the disarmed use another weapon or a fist until they rearm."
)


def lost_weapon(ctx: Context, who: Combatant) -> str | None:
    """Return the name of the weapon that somebody is without."""
    if not ctx.has(who, DISARMED):
        return None
    return ctx.get(who, LOST) or (who.sheet(AdndSheet).routine or (FIST,))[0].name


def is_armed(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody holds a weapon. A stat block does if it has one unnamed attack and is no beast."""
    sheet, weapon, said = who.sheet(AdndSheet), in_hand(ctx, who), who.sheet(Part).armed
    if weapon is FIST or weapon.name == lost_weapon(ctx, who):
        return False
    if said is not None:
        return said
    if sheet.levels or weapon.speed is not None or weapon.ranges:
        return True
    return len(sheet.routine) == 1 and not weapon.name and not sheet.traits & {"animal", "four legs"}


def stowed(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody has put away weapon and shield, and has not drawn since."""
    return ctx.has(who, STOWED) and in_hand(ctx, who) is FIST


def free_hands(ctx: Context, who: Combatant) -> int:
    """Count a character's empty hands. A stat block is trusted to have two."""
    sheet = who.sheet(AdndSheet)
    if not is_character(who) or stowed(ctx, who):
        return 2
    weapon = (1 if sheet.hand_free(in_hand(ctx, who)) else 2) if is_armed(ctx, who) else 0
    return max(2 - weapon - bool(sheet.shield or sheet.off_hand), 0)


def disarm(ctx: Context, who: Combatant, weapon: Weapon | None = None) -> None:
    """Take from somebody the weapon in hand, or another."""
    if is_adnd(who) and (weapon or is_armed(ctx, who)) and inflict(ctx, who, DISARMED):
        ctx.set(who, LOST, (weapon or in_hand(ctx, who)).name)
        ctx.say(LOSES_WEAPON, who=who)


def replace_with_natural_attacks(ctx: Context, names: tuple[str, ...], attacks: list[Attack]) -> None:
    """Turn the actor's attacks with some weapons into blows of the next melee weapon, or of a fist."""
    me = ctx.actor
    spare = next(
        (each for each in me.sheet(AdndSheet).weapons if each.melee and each.name not in names), FIST
    )
    tags = frozenset(["unarmed"] if spare is FIST else [])
    for place, attack in enumerate(attacks):
        if "melee" in attack.tags and weapon_of(me, attack).name in names:
            attacks[place] = Attack(spare.name, attack.tags | tags)
            wield(ctx, spare)


@hands.on(seams.more_attacks, first=True)
def without_the_weapon(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if (lost := lost_weapon(ctx, ctx.actor)) is not None:
        attacks[:] = [each for each in attacks if "missile" not in each.tags or each.weapon != lost]
        replace_with_natural_attacks(ctx, (lost,), attacks)


@hands.on(hooks.refusal)
def weapon_is_lost(ctx: Context, order: Order) -> str | None:
    if not (lost := lost_weapon(ctx, ctx.actor)):
        return None
    missile = missile_for(ctx, order) if order.action in ("shoot", "aim") else None
    wanted = missile.name if missile else order.get("weapon")
    return (
        message('the {weapon} is lost; "rearm" recovers it', weapon=label(lost)) if wanted == lost else None
    )


@hands.action("stow", aim="nobody", aliases=["sheathe"], once=True)
def stow(ctx: Context, order: Order) -> None:
    """Put away weapon and shield, until the next attack with a weapon."""
    wield(ctx, FIST)
    ctx.set(ctx.actor, STOWED, 1)
    ctx.say(STOWS)


@stow.refuses
def nothing_to_stow(ctx: Context, order: Order) -> str | None:
    return message("both hands are free already") if free_hands(ctx, ctx.actor) == 2 else None


@hands.action("rearm", aim="nobody", aliases=["pick up"], once=True)
def rearm(ctx: Context, order: Order) -> None:
    """Spend the round recovering a weapon that was dropped, thrown or taken."""
    lift(ctx, ctx.actor, DISARMED)
    ctx.set(ctx.actor, LOST, "")
    ctx.say(REARMS)


@rearm.refuses
def nothing_lost(ctx: Context, order: Order) -> str | None:
    return None if ctx.has(ctx.actor, DISARMED) else message("no weapon has been lost")
