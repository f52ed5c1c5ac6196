"""One attack die, with a weapon or a harmful spell."""

from affray import Attack, Blow, Combatant, Context, Modifier, disabled, foreign, hooks, message
from affray_d20pool.flasks import venom
from affray_d20pool.game import SOLDIER, plugin
from affray_d20pool.grapple import in_grapple
from affray_d20pool.hand import SUCCESSES, Die, judge
from affray_d20pool.prone import KNOCKS_DOWN, is_prone, knock_down, knock_down_foreigner
from affray_d20pool.sheet import Character, Options, Spell, Weapon
from affray_d20pool.shifts import DODGING, concentration_on, dodged

attacks = plugin.rule(
    "attacks", "Each successful attack die deals the weapon's damage.", topic="attacking", essential=True
)

MELEE, MISSILE, SPELL = frozenset(["melee"]), frozenset(["missile"]), frozenset(["spell"])

HITS = plugin.wording("hits", "{actor}'s {weapon} hits {target}.")
MISSES = plugin.wording("misses", "{actor}'s {weapon} misses {target}.")


def weapon_or_spell(who: Combatant, name: str) -> Weapon | Spell:
    """Return the weapon or spell of that name or, with no name, the first weapon."""
    sheet = who.sheet(Character)
    return sheet.weapon.get(name) or sheet.spell.get(name) or sheet.weapons[0]


def attack_with(means: Weapon | Spell, die: Die | None = None) -> Attack:
    """Describe an attack. With no die, one is rolled when it is made."""
    if isinstance(means, Spell):
        return Attack(means.name, SPELL | {"area"} if means.squares else SPELL, die)
    return Attack(means.name, MISSILE if means.range else MELEE, die)


def attack_bonuses(ctx: Context, means: Weapon | Spell, foe: Combatant) -> list[Modifier]:
    """Gather what helps the actor to hit."""
    return ctx.modifiers("to hit", ctx.actor, foe, tags=attack_with(means).tags, about=means)


@attacks.on(hooks.attack)
def settle_attack(ctx: Context, attack: Attack) -> list[Blow]:
    """Judge the die, shifted first by Concentration and then by a Dodge, and roll the damage."""
    me, foe, die = ctx.actor, ctx.target, attack.detail or Die()
    means, abroad = weapon_or_spell(me, attack.weapon), foreign(me, foe)
    hit = None
    if not die.unopposed:
        bonuses = ctx.modifiers("to hit", me, foe, tags=attack.tags, about=means, given=concentration_on(die))
        if not (hit := judge(ctx, die, means.skill, message("to hit"), bonuses)):
            ctx.say(MISSES, weapon=means.label)
            return []
        if not abroad and can_dodge(ctx, foe) and dodged(ctx, hit, means.label):
            return []

    ctx.add(me, SUCCESSES, 1)
    blows, fells = [], isinstance(means, Spell) and means.knocks_down
    if means.damage:
        poisoned = venom(ctx, means.name)
        bonuses = ctx.modifiers("damage", me, foe, tags=attack.tags, about=means, after=hit, given=poisoned)
        # Against another game the soldier's armour comes off, and the least damage must outlast it.
        least = ctx.options(Options).least_damage + SOLDIER.armour * abroad
        amount = max(ctx.roll(means.damage, message("damage"), bonuses), least)
        kinds = means.blow.kinds | {"poison"} if poisoned else means.blow.kinds
        tags = attack.tags | {KNOCKS_DOWN} if fells and not abroad else attack.tags
        # A foreigner takes the damage by other rules, which will not knock down for us.
        rider = knock_down_foreigner() if fells and abroad else None
        blows.append(means.blow._replace(amount=amount, tags=tags, kinds=kinds, rider=rider))
    ctx.say(HITS, weapon=means.label)
    if fells and not blows:
        knock_down(ctx)
    return blows


def can_dodge(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody has a Dodge die and may use it: Dodge is a skill of Movement."""
    return ctx.has(who, DODGING) and not (is_prone(ctx, who) or in_grapple(ctx, who) or disabled(ctx, who))
