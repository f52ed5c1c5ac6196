"""Meeting other games: a character as they see it, their combatants as we do, and their blows as wounds."""

from collections import Counter
from functools import cache
from itertools import product

from affray import (
    NOBODY,
    Blow,
    Call,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Profile,
    foreign,
    hooks,
    message,
    profile_of,
    table_row,
    total,
    within,
)
from affray_polaris.body import DAMAGE_PER_STEP, LIGHT, MODERATE, MORTAL, SERIOUS
from affray_polaris.catastrophes import EXPOSED
from affray_polaris.d20 import roll_under
from affray_polaris.damage import LOCATIONS_IN_MELEE, hit_location
from affray_polaris.limbs import shield_of
from affray_polaris.melee import MELEE, MISSES, PARRIES, guard_of
from affray_polaris.outnumbering import outnumbering
from affray_polaris.sheet import Character, Level, sheet_of
from affray_polaris.state import defenceless
from affray_polaris.system import SOLDIER, plugin
from affray_polaris.tables import margin_modifier
from affray_polaris.wounds import take_wound

# The ordinary soldier's figures.
SKILL, MASTERY, ARMOUR, RESISTANCE, STUN_THRESHOLD = 10, 8, 3, -1, 11

WEAR = {130: LIGHT, 155: MODERATE, 168: SERIOUS, 175: MORTAL}
"""The wound that a soldier takes as the blows of other games add up to each total.

The last is about what his own game deals him before he is out. The others come late, because the
foreigner suffers no penalty for being hurt. Early ones would count in a duel and hardly in a crowd, so that
no rate of exchange could be fair to both.
"""
FELLED_AT = max(WEAR)
POINTS_A_DAMAGE = FELLED_AT // (MORTAL * DAMAGE_PER_STEP)
"""What a point of our damage is on the scale of other games' blows and healing."""

other_games = plugin.rule(
    "other_games", "Blows from other games add up, and turn into wounds as they do.", essential=True
)

BATTERED = plugin.track("battered", 0, lasting=True)
"""The points of foreign blows taken."""

WORN = plugin.wording("worn", "{target} is worn down.", aside="{points} of {limit}")


def _margins(chance: int, mastery: int) -> list[int]:
    """Return the margin of each face of the die that succeeds."""
    best = min(chance, 20)
    return [face + mastery * (face == best) for face in range(1, best + 1)]


@cache
def chance_to_hit(attack: int, defence: int, mastery: int = MASTERY) -> float:
    """Return how often the soldier, at some chance, gets past a defence."""
    parries = _margins(defence, mastery)
    return sum(20 - sum(parry >= margin for parry in parries) for margin in _margins(attack, MASTERY)) / 400


@cache
def _through(taken_off: int) -> float:
    """Return the mean of what is left of the soldier's 2d10+2 and success modifier."""
    rolls = Counter(one + other + 2 for one, other in product(range(1, 11), repeat=2))
    bonuses = [margin_modifier(margin) for margin in _margins(SKILL, MASTERY)]
    left = sum(max(roll + bonus - taken_off, 0) * ways for roll, ways in rolls.items() for bonus in bonuses)
    # Armour that he cannot pierce at all still counts for more as it thickens.
    return left / (100 * len(bonuses)) + 1 / (10 + max(taken_off, 0))


def stamina(sheet: Character) -> float:
    """Return how many times a soldier's harm fells a character."""
    toughness = _through(ARMOUR - RESISTANCE) / _through(ARMOUR - sheet.resistance)
    return toughness * (sheet.stun_threshold + 40) / (STUN_THRESHOLD + 40) * (sheet.minor or 25) / 25


def points_of(sheet: Character) -> int:
    """Return the points of other games' blows that fell a character."""
    return max(round(FELLED_AT * stamina(sheet)), 1)


@cache
def _protection(by_location: tuple[tuple[str, int], ...]) -> float:
    armour = dict(by_location)
    left = (
        sum(_through(armour[table_row(LOCATIONS_IN_MELEE, face)] - RESISTANCE) for face in range(1, 21)) / 20
    )
    return round(_through(ARMOUR - RESISTANCE) / left, 6)


@other_games.on(hooks.profile)
def describe(ctx: Context, who: Combatant) -> Profile:
    sheet = sheet_of(who)
    shield = shield_of(ctx, who)
    attack = SKILL + (shield.to_hit if shield else 0) + 5 * ctx.has(who, EXPOSED)
    if foreign(ctx.actor, who) and within(ctx, ctx.actor, who):
        # A foreigner's own game does not know what it costs to face several of ours.
        attack = max(attack + total(outnumbering(ctx, ctx.actor)), 1)
    if defenceless(ctx, who):
        hit = chance_to_hit(attack + 5, 0)
    else:
        level = guard_of(ctx, who)[1]
        chance = level.level + total(ctx.modifiers("defence", who, tags=MELEE))
        # Past 20 the die can show no more, but a better fencer is still no easier to hit.
        hit = chance_to_hit(attack, min(chance, 20)) / (1 + max(chance - SKILL, 0) / 100)
    return Profile(
        defence=chance_to_hit(SKILL, SKILL) / hit,
        protection=_protection(tuple(sheet.protection.items())),
        stamina=stamina(sheet),
        pace=(hooks.movement(ctx, who, "run") or 0) / SOLDIER.moves(ctx, SOLDIER.run),
        quickness=sheet.reaction - 1,
        nerve=sheet.attributes.VOL,
        presence=sheet.attributes.PRE,
        points=points_of(sheet),
    )


@cache
def stand_in(defence: float) -> tuple[int, int]:
    """Return the soldier's defence, moved to match a foreigner's, and what is left over for the attack."""
    wanted = chance_to_hit(SKILL, SKILL) / defence
    choices = [(level, 0) for level in sorted(range(SKILL + 1), reverse=True)]
    choices += [(0, bonus) for bonus in range(1, 11)] + [(SKILL, -penalty) for penalty in range(1, SKILL)]
    return min(choices, key=lambda choice: abs(chance_to_hit(SKILL + choice[1], choice[0]) - wanted))


@other_games.modifies("to hit")
def against_a_foreigner(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not foreign(who, occasion.other) or "area" in occasion.tags:
        return None
    defence = profile_of(ctx, occasion.other).defence
    value = stand_in(defence)[1] if "melee" in occasion.tags else min(round(SKILL / defence) - SKILL, SKILL)
    return other_games.modifier(value, message("the target's defence"), secret=True) if value else None


@plugin.step(always=True)
def defend_as_soldier(ctx: Context, margin: int, hit: Call | None) -> None:
    """A combatant of another game answers the actor's attack as our soldier would."""
    if hit is None:
        ctx.say(MISSES)
        return
    level = Level(message("a soldier's defence"), stand_in(profile_of(ctx, ctx.target).defence)[0], MASTERY)
    if roll_under(
        ctx, ctx.actor, "defence", level, outnumbering(ctx, ctx.target, defending=True)
    ).margin_reaches(margin):
        ctx.say(PARRIES)
    else:
        ctx.then(hit)


@other_games.on(hooks.damage)
def wear_down(ctx: Context, blow: Blow) -> bool | None:
    if "foreign" not in blow.tags or not blow.amount:
        return None
    me, scale = ctx.target, stamina(sheet_of(ctx.target))
    rungs = [(max(round(points * scale), 1), severity) for points, severity in WEAR.items()]
    ahead = [(points, severity) for points, severity in rungs if not ctx.has(me, BATTERED, points)]
    ctx.add(me, BATTERED, blow.amount)
    reached = [severity for points, severity in ahead or rungs[-1:] if ctx.has(me, BATTERED, points)]
    ctx.say(WORN, points=BATTERED.of(me), limit=rungs[-1][0])
    if reached:
        ctx.then(wear_through(reached[-1], blow.tags), actor=me, target=NOBODY)
    return True


@plugin.step(always=True)
def wear_through(ctx: Context, severity: int, tags: frozenset[str]) -> None:
    ctx.then(take_wound(hit_location(ctx, tags), severity, 0))
