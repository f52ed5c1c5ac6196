"""The attack test, its level of success, Avoid Blow and the damage test."""

from collections.abc import Sequence
from enum import IntEnum

from affray import (
    Attack,
    Blow,
    Check,
    Combatant,
    Context,
    Modifier,
    Occasion,
    disabled,
    foreign,
    hooks,
    message,
    profile_of,
    total,
    within,
)
from affray_battledawn.equipment import Weapon
from affray_battledawn.game import SOLDIER, plugin
from affray_battledawn.individuals.basics import defence_of, figures, step_of
from affray_battledawn.individuals.health import KNOCKED_DOWN, knock_down, strain
from affray_battledawn.individuals.other_games import as_physical_defence, other_games
from affray_battledawn.options import Options
from affray_battledawn.steps import LOWEST_DIFFICULTY, check_step, roll_step
from affray_battledawn.units import hookspecs
from affray_battledawn.units.delay import holding, pays_for_holding
from affray_battledawn.units.heroes import exposed_hero
from affray_battledawn.units.unit import is_unit

attacks = plugin.rule(
    "attack",
    "Dexterity and a rank against Physical Defence; damage is Strength plus the weapon.",
    topic="attacking",
    essential=True,
)
armour_defeating = plugin.rule("armour_defeating", "An Excellent attack ignores armour.")
missiles = plugin.rule(
    "missiles", "Missiles are shot from out of melee, at -2 steps beyond half their range."
)
avoid_blow = plugin.rule(
    "avoid_blow", "For 1 strain, a test that equals the attack's total avoids it; failure knocks down."
)

DODGED = plugin.track("dodged", False, each_round=True)

HITS = plugin.wording("hits", "{actor} hits {target}.")
# By whether the shot was called, and whether it defeats armour.
HOW_IT_HITS = {
    (False, False): HITS,
    (False, True): HITS._replace(template=message("{actor} hits {target}, defeating armour.")),
    (True, False): HITS._replace(template=message("{actor} hits {target} with a called shot.")),
    (True, True): HITS._replace(
        template=message("{actor} hits {target} with a called shot, defeating armour.")
    ),
}
MISSES = plugin.wording("misses", "{actor} misses {target}.")
AVOIDS = plugin.wording("avoids", "{target} avoids the blow of {actor}.")
FAILS_TO_AVOID = plugin.wording("fails_to_avoid", "{target} fails to avoid the blow of {actor}.")

AVOID, TAKE_IT = message("avoid"), message("take it")


@plugin.value
class Level(IntEnum):
    """How well a test went."""

    FAILURE = 0
    AVERAGE = 1
    GOOD = 2
    EXCELLENT = 3
    EXTRAORDINARY = 4


def reaches(ctx: Context, test: Check, difficulty: int, level: Level) -> bool:
    """Tell whether a test has a level of success, or better, against a difficulty."""
    totals = (difficulty, *ctx.options(Options).levels_for(difficulty))
    return test.at_least(totals[level - Level.AVERAGE])


def _difficulty(ctx: Context, foe: Combatant, weapon: Weapon) -> list[Modifier]:
    me = ctx.actor
    if foreign(me, foe):
        defence = [
            other_games.modifier(as_physical_defence(profile_of(ctx, foe).defence), message("defence"))
        ]
    else:
        defence = defence_of(ctx, foe, me, spell=weapon.skill == "spellcasting")
    return [*defence, holding.modifier(2, message("held action"))] if pays_for_holding(ctx, me) else defence


@attacks.on(hooks.attack)
def roll_attack(ctx: Context, attack: Attack) -> Sequence[Blow]:
    """Roll to hit and, for a hit that is not avoided, roll damage."""
    me, foe = ctx.actor, ctx.target
    weapon = figures(me).weapons.get(attack.weapon, figures(me).close_weapon)
    aiming, hurting = ("per", "wil") if weapon.skill == "spellcasting" else ("dex", "str")

    given = step_of(me, aiming, weapon.skill)
    steps = ctx.modifiers("to hit", me, foe, tags=attack.tags, about=weapon, given=given)
    test = check_step(ctx, me, message("to hit"), steps, _difficulty(ctx, foe, weapon))
    if not test:
        ctx.say(MISSES)
        return []
    if weapon.skill != "spellcasting" and _avoided(ctx, test):
        return []

    given = [*step_of(me, hurting), attacks.modifier(weapon.step, weapon.label)]
    steps = ctx.modifiers("damage", me, foe, tags=attack.tags, about=weapon, after=test, given=given)
    blow = weapon.blow._replace(amount=roll_step(ctx, me, message("damage"), steps), tags=attack.tags)
    if "set" in attack.tags and reaches(ctx, test, test.needs, Level.GOOD):
        blow = blow._replace(tags=blow.tags | {"unseating"})
    strays = None
    if hero := exposed_hero(ctx):
        needs = max(total(_difficulty(ctx, hero, weapon)), LOWEST_DIFFICULTY)
        strays = (_against(ctx, hero, blow, test, needs),) if test.at_least(needs) else ()
    landed = _against(ctx, foe, blow, test, test.needs)
    ctx.say(HOW_IT_HITS["called" in attack.tags, landed != blow])
    return [landed._replace(detail=strays)]


def _against(ctx: Context, foe: Combatant, blow: Blow, test: Check, difficulty: int) -> Blow:
    if not (ctx.uses(armour_defeating) and reaches(ctx, test, difficulty, Level.EXCELLENT)):
        return blow
    if foreign(ctx.actor, foe):
        # On its way to another game a blow loses the soldier's armour, which this one ignores.
        return blow._replace(amount=blow.amount + SOLDIER.armour)
    return blow._replace(tags=blow.tags | {"armour-defeating"})


@attacks.on(hookspecs.stray_blow)
def same_roll_for_the_hero(ctx: Context, blow: Blow) -> Sequence[Blow] | None:
    """The attack's total has been compared with the hero's own defence."""
    strays: Sequence[Blow] | None = blow.detail
    return strays


def _avoided(ctx: Context, attack: Check) -> bool:
    who = ctx.target
    if foreign(ctx.actor, who) or not (figures(who).avoids and ctx.uses(avoid_blow)):
        return False
    if ctx.has(who, KNOCKED_DOWN) or not ctx.standing(who) or disabled(ctx, who):
        return False
    steps = ctx.modifiers("avoid blow", who, ctx.actor, given=step_of(who, "dex", "avoid_blow"))
    # A step is about its average roll: past that, the tactic would sooner keep its feet.
    default = TAKE_IT if attack.at_least(total(steps) + 1) else AVOID
    if ctx.choose(who, message("Try to avoid the blow?"), [AVOID, TAKE_IT], default) != AVOID:
        return False
    if not (is_unit(ctx, who) and ctx.get(who, DODGED)):
        ctx.set(who, DODGED, True)
        strain(ctx, who)
    dodge = check_step(
        ctx, who, message("avoid blow"), steps, [avoid_blow.modifier(attack.total, message("the attack"))]
    )
    ctx.say(AVOIDS if dodge else FAILS_TO_AVOID)
    if not dodge:
        knock_down(ctx, who)
    return dodge.passed


@missiles.modifies("to hit")
def long_range(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Spells lose nothing with distance."""
    weapon = occasion.about
    if not isinstance(weapon, Weapon) or weapon.skill != "missile":
        return None
    far = not within(ctx, who, occasion.other, weapon.range / 2)
    return missiles.modifier(-2, message("long range")) if far else None
