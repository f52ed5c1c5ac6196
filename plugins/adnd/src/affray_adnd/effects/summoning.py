"""The effect that brings more creatures into the fight."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from affray import Combatant, Context, Moment, Setting, call_in, fold, message, reserves
from affray_adnd.bestiary import BESTIARY
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.formulas import Formula, as_time, at_level
from affray_adnd.game import plugin
from affray_adnd.labels import declare_labels, label
from affray_adnd.power import Effect, Name, Power, Use, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import ANNOUNCED

KIN = "kin"
MOST_SUMMONED = 100
"""By one ability of one summoner, in one fight."""

# fmt: off
COMMON_SORTS = {
    "bat":        'AC 8; MV 24"; HD 1/4; D 1; SZ S',
    "brown bear": 'AC 6; MV 12"; HD 5+5; #AT 3; D 1-6/1-6/1-8; SZ L',
    "giant rat":  'AC 7; MV 12"; HD 1/2; D 1-3; SZ S',
    "goblin":     'AC 6; MV 6"; HD 1-1; D 1-6; SZ S',
    "hobgoblin":  'AC 5; MV 9"; HD 1+1; D 1-8',
    "kobold":     'AC 7; MV 6"; HD 1/2; D 1-4; SZ S',
    "orc":        'AC 6; MV 9"; HD 1; D 1-8',
    "rat":        'AC 7; MV 15"; HD 1/4; hp 1; D 1; SZ S',
    "skeleton":   'AC 7; MV 12"; HD 1; D 1-6',
    "wolf":       'AC 7; MV 18"; HD 2+2; D 2-5; SZ S',
    "zombie":     'AC 8; MV 6"; HD 2; D 1-8',
}
# fmt: on

declare_labels(COMMON_SORTS, [KIN])

CALLS = plugin.wording("calls", "{actor} calls for help.", aside="{number} will come")
CALLS_AHEAD = CALLS._replace(aside=message("{number} will come in {rounds:round|rounds}"))
ARRIVES = plugin.wording("arrives", "{who} joins the fight.")


@effect("summon")
class Summon(Effect):
    """Creatures who come to fight on the summoner's side."""

    name: Name
    count: Annotated[Formula, Field(min_length=1)] = "1"
    stats: Annotated[str, Field(max_length=2000)] = ""
    delay: Formula = ""

    any_game: ClassVar[bool] = True

    @property
    def _stats(self) -> str:
        names = {fold(each): stats for name, stats in COMMON_SORTS.items() for each in (name, f"{name}s")}
        return self.stats or (names | {"wolves": COMMON_SORTS["wolf"]}).get(fold(self.name), "")

    @property
    def _in_bestiary(self) -> bool:
        return self.name != KIN and BESTIARY.find(self.name) is not None

    @property
    def _called(self) -> str:
        return message("Summoned {creature}", creature=label(self.name))

    def reserves(self, power: Power, sheet: AdndSheet) -> list[dict[str, Any]]:
        most = at_level(self.count, sheet.level_for(power)).most * (power.uses or 1)
        table = {"name": self._called, "count": min(max(most, 1), MOST_SUMMONED)}
        if self._stats:
            return [table | {"stats": self._stats}]
        if self._in_bestiary:
            return [table | {"from": self.name}]
        own = {"hp": sheet.hp[0]} if sheet.hp else {}
        return [table | {"kin": True} | own] if self.name == KIN else []

    def apply(self, ctx: Context, use: Use) -> None:
        if not reserves(ctx, self._called):
            ctx.say(
                ANNOUNCED,
                target=ctx.actor,
                effect=message("{count} × {creature}, summoned", count=self.count, creature=label(self.name)),
            )
            return
        number = min(roll_formula(ctx, use.power, self.count, message("number summoned")), MOST_SUMMONED)
        delay = roll_formula(ctx, use.power, self.delay, message("rounds until they come"))
        ctx.say(CALLS_AHEAD if delay else CALLS, number=number, rounds=delay)
        if delay:
            ctx.later(arrive(self._called, number), Moment.END, rounds=delay, target=ctx.actor)
        else:
            ctx.then(arrive(self._called, number), target=ctx.actor)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        if not reserves(ctx, self._called):
            return 0
        each = 2 * ctx.actor.sheet(AdndSheet).mean_damage if self.name == KIN else 4
        soon = mean_of(ctx, power, self.delay) <= 5
        return each * min(mean_of(ctx, power, self.count), 8) if soon else 0

    def not_played(self, setting: Setting) -> str | None:
        return (
            None
            if self._stats or self.name == KIN or self._in_bestiary
            else message("{creature}, for want of stats", creature=self.name)
        )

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
        ctx.say(ARRIVES, who=who)
        ctx.then(arrive(name, number - 1))
