"""Meeting other games: everybody is measured against Earthdawn's ordinary soldier."""

from functools import cache

from affray import Combatant, Context, Profile, dice_odds, hooks, total
from affray_battledawn.game import SOLDIER, plugin
from affray_battledawn.individuals.basics import defence_of, figures
from affray_battledawn.individuals.health import armour
from affray_battledawn.individuals.movement import combat_move
from affray_battledawn.sheet import Character
from affray_battledawn.steps import LOWEST_DIFFICULTY, dice_of
from affray_battledawn.tables import ATTRIBUTE, LEVELS

other_games = plugin.rule(
    "other_games", "Other games' combatants are met through each game's ordinary soldier.", essential=True
)

# The soldier has 11 in Dexterity, Strength and Toughness, one rank in melee, and a broadsword.
ORDINARY = ATTRIBUTE[11]
ATTACK_STEP = ORDINARY.step + 1
DAMAGE_STEP = ORDINARY.step + 5

HARDEST = 50
"""Past this difficulty the soldier's chance is too small to tell apart."""


@cache
def chances(step: int) -> dict[int, float]:
    """Return the chance of each total of a step."""
    return dice_odds(dice_of(step)).distribution


@cache
def soldier_hits(difficulty: int) -> float:
    """Return the soldier's chance of reaching a difficulty."""
    needs = min(max(difficulty, LOWEST_DIFFICULTY), HARDEST)
    return sum(chance for rolled, chance in chances(ATTACK_STEP).items() if rolled >= needs)


@cache
def soldier_deals(rating: int) -> float:
    """Return what a hit of the soldier's deals through armour, on average."""
    defeating = soldier_hits(LEVELS[ORDINARY.defence][1]) / soldier_hits(ORDINARY.defence)
    return sum(
        chance * (defeating * rolled + (1 - defeating) * max(rolled - rating, 0))
        for rolled, chance in chances(DAMAGE_STEP).items()
    )


@cache
def as_physical_defence(defence: float) -> int:
    """Return the Physical Defence that the soldier hits so many times less often than his own."""
    wanted = soldier_hits(ORDINARY.defence) / defence
    return min(range(LOWEST_DIFFICULTY, HARDEST + 1), key=lambda needs: abs(soldier_hits(needs) - wanted))


@other_games.on(hooks.profile)
def describe(ctx: Context, who: Combatant) -> Profile:
    """Compare a character with the soldier."""
    own, values = figures(who), who.sheet(Character).attributes
    return Profile(
        defence=soldier_hits(ORDINARY.defence) / soldier_hits(total(defence_of(ctx, who))),
        protection=soldier_deals(SOLDIER.armour) / soldier_deals(own.armour if ctx.uses(armour) else 0),
        stamina=own.unconscious / ORDINARY.unconscious,
        pace=combat_move(ctx, who) / ORDINARY.move,
        quickness=_score(values.dex, own.step["dex"] - own.initiative_penalty),
        nerve=_score(values.wil, own.step["wil"]),
        presence=_score(values.cha, own.step["cha"]),
        points=own.unconscious,
    )


def _score(value: int, step: int) -> int:
    """Move a value by three for each step that the sheet, or armour, has moved it."""
    return max(value + 3 * (step - ATTRIBUTE[value].step), 1)
