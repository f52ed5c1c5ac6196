"""One attack: a d20 against the attack table, and then the weapon's damage."""

from affray import (
    Attack,
    Blow,
    Call,
    Check,
    Combatant,
    Context,
    Modifier,
    Occasion,
    foreign,
    hooks,
    message,
    profile_of,
    total,
)
from affray_adnd import seams
from affray_adnd.damage_notation import maximum
from affray_adnd.defence import BLOCKED, armour_class
from affray_adnd.game import current_sheet, plugin
from affray_adnd.gear import FIST, WEAPONS, Bane, Weapon, kinds_of
from affray_adnd.labels import label
from affray_adnd.seams import Naturals
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import needed

ON_AC = "on ac"
"""A modifier to hit with this tag shifts the target's armour class instead of the die."""

SOLDIER_AC, SOLDIER_HITS = 7, 9
"""The ordinary soldier's armour class, and how many faces of the d20 hit him for his like."""

HITS = plugin.wording("hits", "{actor} hits {target}.")
MISSES = plugin.wording("misses", "{actor} misses {target}.")
HITS_WITH = HITS._replace(template=message("{actor} hits {target} with the {weapon}."))
MISSES_WITH = MISSES._replace(template=message("{actor} misses {target} with the {weapon}."))
RIDER = plugin.wording("rider", "For the game master to apply to {target}: {rider}.", secret=True)

attack_tables = plugin.rule(
    "attack_tables",
    "A d20 must reach the table's number, on which 20 repeats six times; a hit deals at least 1.",
    topic="rolling to hit",
    essential=True,
)
bonuses = plugin.rule(
    "bonuses",
    "STR adds to melee and thrown weapons, DEX to missiles, and a magic weapon to both rolls.",
    topic="ability bonuses",
)
proficiency = plugin.rule(
    "proficiency", "A weapon that is not among the listed proficiencies is at -2 to -5.", topic="proficiency"
)
second_edition = plugin.rule(
    "second_edition", "With edition = 2, THAC0 is linear, a natural 20 hits and a natural 1 misses."
)

_NO_NATURALS = Naturals()
_SOURCES = (
    (message("STR"), "str"),
    (message("DEX"), "dex"),
    (message("magic weapon"), "magic"),
    (message("own bonus"), "sheet"),
)

# A module may attack with a weapon that is on no sheet, such as a kick.
plugin.value(Weapon)
plugin.value(Bane)


def weapon_of(who: Combatant, attack: Attack) -> Weapon:
    """Return an attack's weapon: the `detail`, or the one at that place in the routine, or else by name."""
    if isinstance(attack.detail, Weapon):
        return attack.detail
    sheet = who.sheet(AdndSheet)
    if isinstance(attack.detail, int) and attack.detail < len(sheet.routine):
        return sheet.routine[attack.detail]
    if sheet.off_hand and "off hand" in attack.tags:
        return sheet.off_hand
    return sheet.arms.get(attack.weapon) or WEAPONS.get(attack.weapon) or (sheet.routine or (FIST,))[0]


@attack_tables.on(hooks.attack, last=True)
def settle_attack(ctx: Context, attack: Attack) -> list[Blow]:
    weapon = weapon_of(ctx.actor, attack)
    roll = roll_to_hit(ctx, attack, weapon)
    if roll and not foreign(ctx.actor, ctx.target) and seams.avoids(ctx, attack.tags, weapon.plus > 0):
        roll.passed = False
        seams.attacked(ctx, attack, roll)
        return []
    blows = [roll_damage(ctx, attack, weapon, roll)] if roll else []
    tell_of_attack(ctx, attack, weapon, roll)
    return blows


@attack_tables.on(hooks.reduce, first=True)
def avoided_with_no_roll(ctx: Context, blow: Blow) -> Blow | None:
    """An area, and a blow from another game, come with no roll of ours after which to avoid them."""
    if blow.tags.isdisjoint(("area", "foreign")):
        return None
    magical = blow.source == "spell" or blow.plus > 0 or "magic" in blow.kinds
    return blow._replace(amount=0) if seams.avoids(ctx, blow.tags, magical) else None


def tell_of_attack(ctx: Context, attack: Attack, weapon: Weapon, roll: Check) -> None:
    """Tell the table, and then the rules, of the actor's roll to hit."""
    # "With the strike" adds nothing to "hits".
    if weapon.name not in ("", "strike"):
        ctx.say(HITS_WITH if roll else MISSES_WITH, weapon=label(weapon.name))
    else:
        ctx.say(HITS if roll else MISSES)
    if roll and weapon.rider and _is_unread(ctx.actor, weapon.rider):
        ctx.say(RIDER, rider=weapon.rider)
    seams.attacked(ctx, attack, roll)


def _is_unread(who: Combatant, rider: str) -> bool:
    return any(rider in text or text in rider for text in who.sheet(AdndSheet).unread)


def roll_to_hit(ctx: Context, attack: Attack, weapon: Weapon, against: list[Modifier] | None = None) -> Check:
    """Roll the actor's d20 against the target's armour class, or `against` another."""
    me, foe, sheet = ctx.actor, ctx.target, current_sheet(ctx, ctx.actor)
    if (base := seams.attack_base(ctx, me)) is None:
        base = sheet.attack_base if sheet.attack_base is not None else ctx.stat(me, AdndSheet, "hd")
    armour = list(against) if against is not None else _armour_met(ctx, attack, weapon)
    on_the_die: list[Modifier] = []
    for modifier in ctx.modifiers("to hit", me, foe, tags=attack.tags, about=weapon):
        (armour if ON_AC in modifier.tags else on_the_die).append(modifier)

    ac = total(armour)
    needs = base - ac if sheet.edition == 2 and ctx.uses(second_edition) else needed(base, ac)
    basis = [attack_tables.modifier(base, message("to hit AC 0"))]
    basis += [Modifier(-each.value, each.reason, each.rule) for each in armour]
    if needs != base - ac:
        basis.append(attack_tables.modifier(needs - base + ac, message("the repeated 20s")))
    sure, hopeless = seams.naturals(ctx, attack) or _NO_NATURALS
    return ctx.check("d20", message("to hit"), needs, on_the_die, basis=basis, sure=sure, hopeless=hopeless)


def _armour_met(ctx: Context, attack: Attack, weapon: Weapon) -> list[Modifier]:
    foe = ctx.target
    if foreign(ctx.actor, foe):
        faces = min(max(round(SOLDIER_HITS / profile_of(ctx, foe).defence), 1), 20)
        return [
            attack_tables.modifier(
                SOLDIER_AC + faces - SOLDIER_HITS, message("defence in {system}", system=foe.system)
            )
        ]
    armour = armour_class(ctx, foe, ctx.actor, attack.tags, weapon)
    if foe.sheet(AdndSheet).shield and any("shield" in each.tags for each in armour):
        ctx.add(foe, BLOCKED, 1)
    return armour


def roll_damage(
    ctx: Context, attack: Attack, weapon: Weapon, after: Check | None = None, *, most: bool = False
) -> Blow:
    """Roll the damage of the actor's hit on the target or, with `most`, take all that the dice can give."""
    me, foe = ctx.actor, ctx.target
    large = not foreign(me, foe) and foe.sheet(AdndSheet).size_step > 0
    dice = (weapon.large if large else weapon.damage) or ctx.stat(me, AdndSheet, "damage")
    amount = 0
    if dice != "0":
        dice = seams.damage_dice(ctx, attack, weapon, dice) or dice
        modifiers = ctx.modifiers("damage", me, foe, tags=attack.tags, about=weapon, after=after)
        amount = max(ctx.roll(str(maximum(dice)) if most else dice, message("damage"), modifiers), 1)
    blow = blow_with(me, attack, weapon, amount, seams.riders(ctx, attack, weapon, after))
    return with_any_spell(ctx, weapon, blow)


def with_any_spell(ctx: Context, weapon: Weapon, blow: Blow) -> Blow:
    """Return the actor's blow, made magical if a spell is on their weapon."""
    if blow.plus or not seams.counts_as_magic(ctx, weapon, blow.tags):
        return blow
    return blow._replace(plus=1, kinds=blow.kinds | {"magic"})


def blow_with(who: Combatant, attack: Attack, weapon: Weapon, amount: int, rider: Call | None = None) -> Blow:
    """Return the blow that somebody deals with a weapon, of the weapon's kinds."""
    own = weapon is FIST or (weapon.printed and weapon.speed is None and not weapon.ranges)
    plus = who.sheet(AdndSheet).natural_plus if own else max(weapon.plus, int("spell" in attack.tags))
    kinds = kinds_of(weapon) | {"magic"} if plus > 0 else kinds_of(weapon)
    return Blow(amount, attack.tags, None, kinds, max(plus, 0), "body" if own else "weapon", rider)


@bonuses.modifies("to hit", "damage")
def abilities_and_magic(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    sheet, weapon = current_sheet(ctx, who), occasion.about or FIST
    if "spell" in occasion.tags:
        return None
    by_hand = not weapon.launched
    if occasion.purpose == "to hit":
        aim = sheet.reaction * ("missile" in occasion.tags)
        figures = (sheet.strength_bonus[0] * by_hand, aim, weapon.plus, sheet.hit_bonus)
    elif weapon.printed:
        figures = (0, 0, 0, sheet.damage_bonus)
    else:
        figures = (sheet.strength_bonus[1] * by_hand, 0, weapon.plus, sheet.damage_bonus)
    if not any(figures):
        return None
    return [
        bonuses.modifier(value, *source) for value, source in zip(figures, _SOURCES, strict=True) if value
    ]


@proficiency.modifies("to hit")
def untrained(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet, weapon = who.sheet(AdndSheet), occasion.about or FIST
    if sheet.proficiencies is None or not sheet.levels or "spell" in occasion.tags:
        return None
    if weapon.sort in ("", FIST.name, *(known.sort for known in sheet.proficiencies)):
        return None
    return proficiency.modifier(max(each.untrained for each, _ in sheet.levels), message("not proficient"))


@second_edition.on(seams.naturals)
def twenty_and_one(ctx: Context, attack: Attack) -> Naturals | None:
    return Naturals(20, 1) if ctx.actor.sheet(AdndSheet).edition == 2 else None
