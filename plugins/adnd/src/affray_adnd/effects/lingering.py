"""Effects that go on after the casting: damage that changes from round to round, and a spell that strikes again."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import Combatant, Context, Moment, choose_foe, deal, message, within
from affray_adnd.casting import mean_of, reach_of, roll_formula
from affray_adnd.effects.conditions import ROUNDS_THAT_MATTER, lasting
from affray_adnd.effects.damage import blow_of
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import plugin
from affray_adnd.immunity import share_felt
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.targets import effect_at, endangered, power_of, spread

BEGINS = plugin.wording(
    "begins_work",
    "The {name} begins its work on {target}.",
    several="The {name} begins its work on {target}.",
)
AGAIN = plugin.wording("strikes_again", "{actor}'s {name} strikes {target}.")


@effect("damage by round")
class DamageByRound(Effect):
    """One of the `amounts` in each round. The last is dealt again until any `rounds` are over."""

    amounts: Annotated[
        tuple[Annotated[Formula, Field(min_length=1)], ...], Field(min_length=1, max_length=20)
    ]
    rounds: Formula = ""

    any_game: ClassVar[bool] = True
    can_be_halved: ClassVar[bool] = True

    def in_round(self, number: int) -> str:
        """Return the formula for a round, counted from 0."""
        return self.amounts[min(number, len(self.amounts) - 1)]

    def apply(self, ctx: Context, use: Use) -> None:
        rounds = roll_formula(ctx, use.power, self.rounds, message("duration")) or len(self.amounts)
        ctx.say(BEGINS, name=label(use.power.name))
        ctx.then(hurt_by_round(label(use.power.name), use.place, 0, rounds, use.halved))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        rounds = ROUNDS_THAT_MATTER if self.rounds else min(len(self.amounts), ROUNDS_THAT_MATTER)
        total = sum(mean_of(ctx, power, self.in_round(number)) for number in range(rounds))
        return total * share_felt(ctx, who, blow_of(power, 1))

    def describe(self) -> str:
        return lasting(message("damage round by round: {amounts:/}", amounts=self.amounts), self.rounds)


@plugin.step(always=True, label="{actor}'s {0} goes on")
def hurt_by_round(ctx: Context, name: str, place: int, number: int, rounds: int, halved: bool) -> None:
    """The target takes this round's damage from the actor's spell."""
    power, damage = power_of(ctx, name), effect_at(ctx, name, place)
    if not (power and isinstance(damage, DamageByRound) and ctx.standing(ctx.target)):
        return
    if amount := roll_formula(ctx, power, damage.in_round(number), message("damage")) // (1 + halved):
        ctx.then(deal(blow_of(power, amount)))
    if number + 1 < rounds:
        ctx.later(hurt_by_round(name, place, number + 1, rounds, halved), Moment.END, rounds=1)


@effect("repeat")
class Repeat(Effect):
    """The whole of a spell or an ability strikes so many `times` in all, while its user stands."""

    times: Annotated[Formula, Field(min_length=1)]
    every: Annotated[int, Field(ge=1, le=1000)] = 1

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return False

    def reach(self, ctx: Context, power: Power, others: tuple[Combatant, ...]) -> bool:
        if (times := roll_formula(ctx, power, self.times, message("duration"))) > 1:
            ctx.later(
                strike_again(label(power.name), times - 1, self.every), Moment.AFTER_ENEMY, rounds=self.every
            )
        return False

    def describe(self) -> str:
        return message("{times} times, {time} apart", times=self.times, time=as_time(str(self.every)))


@plugin.step(label="{actor}'s {0} strikes")
def strike_again(ctx: Context, name: str, times: int, every: int) -> None:
    """The actor's spell strikes the target again, or else another foe in range. It spares friends."""
    if not (power := power_of(ctx, name)):
        return
    me, foe, reach = ctx.actor, ctx.target, reach_of(ctx, power)
    if not (ctx.standing(foe) and within(ctx, me, foe, reach)):
        foe = choose_foe(ctx, ctx.foes().within(reach, me), melee=False)
    if foe and not (power.targets in ("area", "cone") and endangered(ctx, power, foe).on_side(me.side)):
        ctx.then(_strike(name), target=foe)
    if times > 1:
        ctx.later(strike_again(name, times - 1, every), Moment.AFTER_ENEMY, rounds=every, target=foe)


@plugin.step()
def _strike(ctx: Context, name: str) -> None:
    if power := power_of(ctx, name):
        ctx.say(AGAIN, name=label(name))
        spread(ctx, power, ())
