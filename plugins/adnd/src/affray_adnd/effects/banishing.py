"""The effect that takes somebody out of the fight unhurt: to another plane, into a maze, or far away."""

from typing import ClassVar

from affray import FATE, Combatant, Context, Fate, Moment, fell, last_round, message
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.effects.conditions import lasting, worth_disabling
from affray_adnd.formulas import Formula
from affray_adnd.game import plugin
from affray_adnd.labels import declare_labels, label
from affray_adnd.power import Effect, Name, Power, Use, effect

declare_labels(["banished"])

GONE = plugin.wording("banished", "{target} is {condition}, and out of the fight.")
GONE_FOR = plugin.wording(
    "banished_for", "{target} is {condition}, and out of the fight.", aside="for {rounds:round|rounds}"
)
RETURNS = plugin.wording("returns", "{actor} is back in the fight.")


@effect("banish")
class Banish(Effect):
    """The target counts as having fled: for some `rounds`, or for good."""

    name: Name = "banished"
    rounds: Formula = ""

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.standing(who)

    def apply(self, ctx: Context, use: Use) -> None:
        who, rounds = ctx.target, roll_formula(ctx, use.power, self.rounds, message("duration"))
        if not fell(ctx, who, Fate.FLED):
            return
        ctx.say(GONE_FOR if rounds else GONE, condition=label(self.name), rounds=rounds)
        if rounds:
            ctx.later(come_back(), Moment.END, rounds=last_round(ctx, who, rounds), actor=who, target=who)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if who.side is ctx.actor.side:
            return 0
        return (
            worth_disabling(ctx, who, mean_of(ctx, power, self.rounds))
            if self.rounds
            else 2 * worth_disabling(ctx, who)
        )

    def describe(self) -> str:
        return lasting(label(self.name), self.rounds)


@plugin.step(always=True, label="{actor} comes back")
def come_back(ctx: Context) -> None:
    """The spell that took the actor out of the fight ends."""
    if ctx.get(ctx.actor, FATE) is Fate.FLED:
        ctx.set(ctx.actor, FATE, Fate.STANDING)
        ctx.say(RETURNS)
