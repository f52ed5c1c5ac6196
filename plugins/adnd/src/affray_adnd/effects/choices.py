"""The effect that rolls on a table of its bearer's other abilities."""

from itertools import accumulate
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from affray import Combatant, Context, message
from affray_adnd.abilities import follow_up
from affray_adnd.labels import label, labels
from affray_adnd.power import Effect, Name, Power, Use, as_list, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import can_affect


@effect("one of")
class OneOf(Effect):
    """One of some abilities with the trigger `picked`, by a die with as many faces as their `weights` add up to."""

    powers: Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(min_length=2, max_length=20)]
    weights: Annotated[tuple[Annotated[int, Field(ge=1, le=100)], ...], BeforeValidator(as_list)] = ()

    any_game: ClassVar[bool] = True

    @model_validator(mode="after")
    def _one_weight_each(self) -> Self:
        if self.weights and len(self.weights) != len(self.powers):
            raise ValueError(message("weights: give one for each of the powers"))
        return self

    @property
    def _weights(self) -> tuple[int, ...]:
        return self.weights or (1,) * len(self.powers)

    def picks(self) -> tuple[str, ...]:
        return self.powers

    def apply(self, ctx: Context, use: Use) -> None:
        face = ctx.roll(f"1d{sum(self._weights)}", label(use.power.name))
        rows = zip(self.powers, accumulate(self._weights), strict=True)
        ctx.then(follow_up((next((name for name, most in rows if face <= most), self.powers[-1]),)))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        named = ctx.actor.sheet(AdndSheet).powers_by_name
        return sum(
            weight * each.worth(ctx, named[name], who) / (1 + (named[name].save != "none"))
            for name, weight in zip(self.powers, self._weights, strict=True)
            if can_affect(ctx, named[name], who)
            for each in named[name].all_effects
        ) / sum(self._weights)

    def describe(self) -> str:
        return message("at random, {abilities:or}", abilities=labels(self.powers))
