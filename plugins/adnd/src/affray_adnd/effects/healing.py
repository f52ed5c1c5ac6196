"""Effects that heal, cure and raise."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from affray import (
    FATE,
    Combatant,
    Context,
    Fate,
    Moment,
    Recovery,
    foreign,
    joined,
    lift,
    message,
    recover,
    table_row,
)
from affray_adnd.casting import level_for, mean_of, roll_formula
from affray_adnd.effects.conditions import lasting
from affray_adnd.effects.draining import restore_level
from affray_adnd.effects.slaying import POISON_TURNS, poison_returns, poison_spreads, succumb
from affray_adnd.formulas import Formula
from affray_adnd.game import HP, MAX_HP, PETRIFIED, POISONED, SYSTEM, WEAK, levels_lost, plugin
from affray_adnd.hit_points import count_hit_points, get_up
from affray_adnd.labels import label, labels
from affray_adnd.power import Effect, Name, Power, Use, as_list, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import RAISING_SURVIVAL
from affray_adnd.targets import ANNOUNCED, UNAFFECTED

RAISED = plugin.wording("raised", "{target} returns to life.")
CURED = plugin.wording(
    "cured", "{target} is no longer {condition}.", several="{target} are no longer {condition}."
)
STAYS_DEAD = plugin.wording("stays_dead", "{target} does not survive being raised.")
COSTS_CON = plugin.wording("costs_con", "{target} loses a point of CON: change the sheet.", secret=True)
SLOWED = plugin.wording(
    "poison_slowed",
    "The poison in {target} is slowed.",
    aside="it kills in {rounds:round|rounds} unless cured",
)

cures = plugin.rule(
    "cures", "A cure restores its dice in hit points to one whom the caster touches.", topic="cures"
)


@effect("heal")
class Heal(Effect):
    """Hit points: an `amount`, or else all but a few."""

    amount: Formula = ""
    all_but: Formula = "1d4"

    own_kinds: ClassVar[frozenset[str]] = frozenset(["healing"])

    def crosses(self) -> bool:
        return bool(self.amount)

    def apply(self, ctx: Context, use: Use) -> None:
        who, power = ctx.target, use.power
        tags = frozenset(["spell"] * power.magical)
        if not self.amount:
            count_hit_points(ctx, who)
            points = ctx.gap((who, MAX_HP), (who, HP)) - roll_formula(
                ctx, power, self.all_but, message("hit points short")
            )
            lift(ctx, who, WEAK)
            ctx.then(recover(Recovery(max(points, 0), tags=tags | {"heal spell"})))
        elif ctx.uses(cures):
            ctx.then(recover(Recovery(roll_formula(ctx, power, self.amount, message("healing")), tags=tags)))
        else:
            ctx.say(ANNOUNCED, effect=label(power.name))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        mean = int(mean_of(ctx, power, self.amount or "20"))
        hurt = not foreign(ctx.actor, who) and ctx.exceeds((who, MAX_HP), (who, HP), 2 * mean)
        return mean / 2 if hurt and power.targets == "self" else 0

    def describe(self) -> str:
        if self.amount:
            return message("heals {amount}", amount=self.amount)
        return message("heals all but {amount}", amount=self.all_but or "0")


@effect("cure")
class Cure(Effect):
    """Ends conditions, and returns drained levels."""

    conditions: Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(max_length=30)] = ()
    rounds: Formula = ""
    levels: Annotated[int, Field(ge=0, le=50)] = 0

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        drained = self.levels and who.system == SYSTEM and levels_lost(ctx, who)
        return bool(drained) or any(ctx.has(who, ctx.condition(who, name)) for name in self.conditions)

    def apply(self, ctx: Context, use: Use) -> None:
        who = ctx.target
        for condition in (ctx.condition(who, name) for name in self.conditions):
            if condition is POISONED and ctx.has(who, POISONED):
                self._stay_the_poison(ctx, use.power)
            elif ctx.has(who, condition):
                lift(ctx, who, condition)
                ctx.say(CURED, condition=label(condition.name))
                if condition is PETRIFIED:
                    get_up(ctx, who)
        for _ in range(self.levels if who.system == SYSTEM else 0):
            ctx.then(restore_level())

    def describe(self) -> str:
        ends = message("no longer {conditions:or}", conditions=labels(self.conditions))
        restores = message("restores {levels:level|levels}", levels=self.levels)
        done = [lasting(ends, self.rounds)] * bool(self.conditions) + [restores] * bool(self.levels)
        return joined(done) or message("cures nothing")

    def _stay_the_poison(self, ctx: Context, power: Power) -> None:
        who, dead = ctx.target, ctx.get(ctx.target, FATE) is Fate.DEAD
        too_late = dead and ctx.has(who, POISON_TURNS, level_for(ctx, power))
        if too_late and self.rounds:
            ctx.say(UNAFFECTED)
            return
        for step in (poison_spreads, poison_returns, succumb(True)):
            ctx.cancel(step, who)
        if self.rounds:
            rounds = roll_formula(ctx, power, self.rounds, message("duration"))
            ctx.later(poison_returns(), Moment.END, rounds=rounds, actor=who)
            ctx.say(SLOWED, rounds=rounds)
        else:
            lift(ctx, who, POISONED)
            ctx.say(CURED, condition=POISONED.name)
        if too_late:
            # The body is purged all the same, so that it can be raised.
            return
        if dead and ctx.has(who, HP):
            ctx.set(who, FATE, Fate.STANDING)
            ctx.say(RAISED)
        elif dead:
            bring_back(ctx)


@effect("raise")
class Raise(Effect):
    """Brings the dead back to life, if they are no elves or half-orcs and no poison is left in them."""

    whole: bool = False
    """They come back with all their hit points."""

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.get(who, FATE) is Fate.DEAD

    def apply(self, ctx: Context, use: Use) -> None:
        if ctx.target.sheet(AdndSheet).race in ("elf", "half-orc") or ctx.has(ctx.target, POISONED):
            ctx.say(UNAFFECTED)
        elif _survives_raising(ctx):
            bring_back(ctx)
            if self.whole:
                ctx.copy(ctx.target, HP, (ctx.target, MAX_HP))

    def describe(self) -> str:
        return message("raises the dead")


def _survives_raising(ctx: Context) -> bool:
    """Roll a character's chance to live again, which goes by CON."""
    sheet = ctx.target.sheet(AdndSheet)
    if not sheet.levels:
        return True
    chance = table_row(RAISING_SURVIVAL, sheet.abilities.constitution)
    survives = ctx.check("d100", message("survival"), chance, under=True, by=ctx.target).passed
    ctx.say(COSTS_CON if survives else STAYS_DEAD)
    return survives


def bring_back(ctx: Context) -> None:
    """Return the target to life, with 1 hit point."""
    ctx.set(ctx.target, HP, 1)
    ctx.set(ctx.target, FATE, Fate.STANDING)
    ctx.say(RAISED)
