"""Effects that put a victim out of the fight at a stroke: death, deadly poison and stone."""

from typing import ClassVar

from affray import BODIES, FATE, Blow, Combatant, Context, Fate, Moment, fell, lift, message, suffer
from affray_adnd.casting import roll_formula, spells
from affray_adnd.effects.conditions import lasting, worth_disabling
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import DYING, PETRIFIED, POISONED, SYSTEM, current_sheet, plugin
from affray_adnd.hit_points import DIES, SLAYING, die
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.saves import saving_throw
from affray_adnd.tables import HitDice
from affray_adnd.targets import ANNOUNCED, level_of

TURN = 10
"""In rounds."""
PAST_ANY_CURE = 50
"""Turns: a cure reaches back one for each level of its caster."""

POISON_TURNS = plugin.track("poison_turns", 0, lasting=True)
"""The turns since somebody died of poison."""

TURNS_TO_STONE = plugin.wording(
    "turns_to_stone", "{target} turns to stone.", several="{target} turn to stone."
)
DOOMED = plugin.wording(
    "doomed", "The {name} begins its work on {target}.", aside="dead in {rounds:round|rounds}"
)
POISON_RETURNS = plugin.wording("poison_returns", "The poison in {actor} takes its course.")


def slay(ctx: Context, *, poison: bool = False) -> None:
    """Kill the target outright. Of a unit, it takes only those whom it reaches."""
    who = ctx.target
    if who.system != SYSTEM or ctx.has(who, BODIES, 2):
        if fell(ctx, who, Fate.DEAD):
            ctx.say(DIES, who=who)
        return
    ctx.then(suffer(Blow(1, frozenset(["spell", SLAYING]))))
    if poison:
        ctx.then(_dead_of_poison())


@plugin.step()
def _dead_of_poison(ctx: Context) -> None:
    if ctx.get(ctx.target, FATE) is Fate.DEAD:
        ctx.set(ctx.target, POISONED, 1)
        ctx.set(ctx.target, POISON_TURNS, 0)
        ctx.later(poison_spreads(), Moment.END, rounds=TURN, actor=ctx.target)


@plugin.step(always=True)
def poison_spreads(ctx: Context) -> None:
    """The actor has been dead of poison for one more turn."""
    ctx.add(ctx.actor, POISON_TURNS, 1)
    if not ctx.has(ctx.actor, POISON_TURNS, PAST_ANY_CURE):
        ctx.later(poison_spreads(), Moment.END, rounds=TURN)


@plugin.step(always=True, label="the poison in {actor} takes its course")
def poison_returns(ctx: Context) -> None:
    """The poison that was slowed in the actor kills, unless it has been cured."""
    if ctx.has(ctx.actor, POISONED) and ctx.get(ctx.actor, FATE) is not Fate.DEAD:
        ctx.say(POISON_RETURNS)
        ctx.set(ctx.actor, POISON_TURNS, PAST_ANY_CURE)
        die(ctx, ctx.actor)


def _worth_a_life(ctx: Context, who: Combatant) -> float:
    return 2 * worth_disabling(ctx, who)


@effect("slay")
class Slay(Effect):
    """Death: at once, or after a `delay` in rounds."""

    delay: Formula = ""

    any_game: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        who, poison = ctx.target, "poison" in use.power.kinds
        # A unit keeps no count of which members were reached, so they die at once.
        rounds = (
            0
            if ctx.has(who, BODIES, 2)
            else roll_formula(ctx, use.power, self.delay, message("rounds to live"))
        )
        if not rounds:
            slay(ctx, poison=poison)
            return
        if poison:
            ctx.set(who, POISONED, 1)
        ctx.say(DOOMED, name=label(use.power.name), rounds=rounds)
        ctx.later(succumb(poison), Moment.END, rounds=rounds, actor=who)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return _worth_a_life(ctx, who)

    def describe(self) -> str:
        return message("death in {time}", time=as_time(self.delay)) if self.delay else message("death")


@plugin.step(always=True, label="{actor} succumbs")
def succumb(ctx: Context, poison: bool) -> None:
    """The actor's delayed death comes, unless it is of a poison that has been cured."""
    if ctx.get(ctx.actor, FATE) is not Fate.DEAD and (not poison or ctx.has(ctx.actor, POISONED)):
        slay(ctx, poison=poison)


@effect("petrify")
class Petrify(Effect):
    """Stone, which neither bleeds nor heals. Other games have no way back from it, so there it is death."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["petrification"])
    any_game: ClassVar[bool] = True

    def apply(self, ctx: Context, use: Use) -> None:
        who = ctx.target
        reversible = who.system == SYSTEM and not ctx.has(who, BODIES, 2)
        if fell(ctx, who, Fate.DOWN if reversible else Fate.DEAD):
            ctx.set(who, PETRIFIED, 1)
            lift(ctx, who, DYING)
            ctx.say(TURNS_TO_STONE)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return _worth_a_life(ctx, who)

    def describe(self) -> str:
        return message("turns to stone")


@effect("cloudkill")
class Cloudkill(Effect):
    """Under 4+1 hit dice die; up to 5+1 save against poison at -4, and up to 6 at no penalty."""

    rounds: Formula = ""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["gas", "poison"])
    any_game: ClassVar[bool] = True

    @staticmethod
    def _dice(ctx: Context, who: Combatant) -> HitDice:
        return (who.system == SYSTEM and current_sheet(ctx, who).hit_dice) or HitDice(level_of(ctx, who))

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return self._dice(ctx, who) <= (6, 0)

    def apply(self, ctx: Context, use: Use) -> None:
        dice = self._dice(ctx, ctx.target)
        penalty = (spells.modifier(-4, message("cloudkill")),) if dice <= (5, 1) else ()
        if dice < (4, 1) or not saving_throw(ctx, ctx.target, "poison", given=penalty):
            slay(ctx, poison=True)
        else:
            rounds = roll_formula(ctx, use.power, self.rounds, message("duration"))
            ctx.say(ANNOUNCED, effect=message("the cloud drifts on for {rounds:round|rounds}", rounds=rounds))

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return _worth_a_life(ctx, who)

    def describe(self) -> str:
        return lasting(message("cloudkill"), self.rounds)
