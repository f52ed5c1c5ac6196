"""Weapons that are better against some foes, and the effect that adds dice to every blow."""

from typing import Annotated

from pydantic import Field

from affray import Combatant, Context, Modifier, Occasion, message
from affray_adnd.casting import mean_of
from affray_adnd.effects.conditions import ROUNDS_THAT_MATTER, enchant, lasting
from affray_adnd.formulas import Formula, at_level
from affray_adnd.game import plugin
from affray_adnd.gear import Bane, Weapon
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.sorts import is_of

MIGHTY = plugin.condition("strong as a giant")
EXTRA_DICE = plugin.track("extra_dice", "", lasting=True)
"""They count for as long as the condition holds."""

banes = plugin.rule(
    "banes",
    "A weapon with greater pluses against some foes has the best that applies.",
    topic="special weapons",
)
might = plugin.rule("might", "A giant's strength adds its dice to melee damage.", topic="giant strength")


def bane_against(ctx: Context, weapon: Weapon, foe: Combatant) -> Bane | None:
    """Return the best of a weapon's greater pluses that applies to a foe."""
    best_first = sorted(weapon.banes, key=lambda each: (-each.plus, -each.times))
    return next((each for each in best_first if is_of(ctx, foe, frozenset([each.sort]))), None)


@banes.modifies("to hit", "damage")
def against_its_foes(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    weapon = occasion.about
    if not (
        weapon and weapon.banes and occasion.other and (bane := bane_against(ctx, weapon, occasion.other))
    ):
        return None
    times = bane.times if occasion.purpose == "damage" else 1
    reason = message("bane: {sort}", sort=label(bane.sort))
    return banes.modifier(bane.plus - weapon.plus, reason, "magic", times=times)


@effect("giant strength")
class GiantStrength(Effect):
    """Dice that are added to the damage of each melee blow."""

    dice: Annotated[Formula, Field(min_length=1)]
    rounds: Formula = ""

    def apply(self, ctx: Context, use: Use) -> None:
        if enchant(ctx, use.power, MIGHTY.name, rounds=self.rounds):
            ctx.set(ctx.target, EXTRA_DICE, self.dice)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return 0 if ctx.has(who, MIGHTY) else mean_of(ctx, power, self.dice) * ROUNDS_THAT_MATTER / 2

    def describe(self) -> str:
        return lasting(message("+{dice} to melee damage", dice=self.dice), self.rounds)


@might.modifies("damage")
def with_a_giants_arm(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "melee" not in occasion.tags or not ctx.has(who, MIGHTY) or not (dice := ctx.get(who, EXTRA_DICE)):
        return None
    worked = at_level(dice, 1)
    return might.modifier(
        ctx.roll(worked.dice, MIGHTY.name) if worked.dice else worked.most, MIGHTY.name, "str"
    )
