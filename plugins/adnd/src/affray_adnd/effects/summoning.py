"""The effect that brings more creatures into the fight."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from affray import FATE, Combatant, Context, Crowd, Fate, Moment, Setting, call_in, message, reserves
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.formulas import Formula, as_time, at_level
from affray_adnd.game import SUMMONED, plugin
from affray_adnd.labels import declare_labels, label
from affray_adnd.power import Effect, Name, Power, Use, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import ANNOUNCED

KIN = "kin"
MOST_SUMMONED = 100
"""By one ability of one summoner, in one fight."""

declare_labels([KIN])

CALLS = plugin.wording("calls", "{actor} calls for help.", aside="{number} will come")
CALLS_AHEAD = CALLS._replace(aside=message("{number} will come in {rounds:round|rounds}"))
RAISES = plugin.wording("raises", "{actor} calls on the dead.", aside="{number} will rise")
ARRIVES = plugin.wording("arrives", "{who} joins the fight.", several="{who} join the fight.")


def _corpses(ctx: Context) -> Crowd:
    return ctx.everyone().and_fallen().where(FATE, Fate.DEAD)


@effect("summon")
class Summon(Effect):
    """Creatures who come to fight on the summoner's side: of a bestiary, of the `stats` given, or its kin."""

    name: Name
    count: Annotated[Formula, Field(min_length=1)] = "1"
    stats: Annotated[str, Field(max_length=2000)] = ""
    delay: Formula = ""
    from_the_dead: bool = False
    """No more come than there are dead in the fight."""

    any_game: ClassVar[bool] = True

    @property
    def _called(self) -> str:
        return message("Summoned {creature}", creature=label(self.name))

    def reserves(self, power: Power, sheet: AdndSheet) -> list[dict[str, Any]]:
        most = at_level(self.count, sheet.level_for(power)).most * (power.uses or 1)
        table = {"name": self._called, "count": min(max(most, 1), MOST_SUMMONED)}
        if self.stats:
            return [table | {"stats": self.stats}]
        if self.name == KIN:
            return [table | {"kin": True} | ({"hp": sheet.hp[0]} if sheet.hp else {})]
        return [table | {"from": self.name}]

    def apply(self, ctx: Context, use: Use) -> None:
        if not reserves(ctx, self._called):
            ctx.say(
                ANNOUNCED,
                target=ctx.actor,
                effect=message("{count} × {creature}, summoned", count=self.count, creature=label(self.name)),
            )
            return
        number = min(roll_formula(ctx, use.power, self.count, message("number summoned")), MOST_SUMMONED)
        number = min(number, _corpses(ctx).count()) if self.from_the_dead else number
        delay = roll_formula(ctx, use.power, self.delay, message("rounds until they come"))
        ctx.say(
            CALLS_AHEAD if delay else RAISES if self.from_the_dead else CALLS, number=number, rounds=delay
        )
        if delay:
            ctx.later(arrive(self._called, number), Moment.END, rounds=delay, target=ctx.actor)
        else:
            ctx.then(arrive(self._called, number), target=ctx.actor)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if not reserves(ctx, self._called) or (self.from_the_dead and not _corpses(ctx).at_least(2)):
            return 0
        each = 2 * ctx.actor.sheet(AdndSheet).mean_damage if self.name == KIN else 4
        soon = mean_of(ctx, power, self.delay) <= 5
        return each * min(mean_of(ctx, power, self.count), 8) if soon else 0

    def not_played(self, setting: Setting) -> str | None:
        known = self.stats or self.name == KIN or setting.in_bestiary(self.name)
        return None if known else message("{creature}, for want of stats", creature=label(self.name))

    def describe(self) -> str:
        count, creature = self.count, label(self.name)
        if self.delay:
            return message(
                "summons {count} × {creature} in {time}",
                count=count,
                creature=creature,
                time=as_time(self.delay),
            )
        return message("summons {count} × {creature}", count=count, creature=creature)


@plugin.step(always=True, label="{actor}'s help arrives")
def arrive(ctx: Context, name: str, number: int) -> None:
    """So many of those whom the actor has summoned join the fight, and act from the next round."""
    if number and (who := call_in(ctx, name)):
        ctx.set(who, SUMMONED, 1)
        ctx.say(ARRIVES, who=who)
        ctx.then(arrive(name, number - 1))
