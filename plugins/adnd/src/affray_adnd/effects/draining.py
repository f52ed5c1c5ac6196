"""The drain of levels, and of strength."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import (
    BODIES,
    FATE,
    Blow,
    Combatant,
    Context,
    Fate,
    Recovery,
    hooks,
    inflict,
    lift,
    message,
    profile_of,
    suffer,
)
from affray_adnd import seams
from affray_adnd.casting import NIGHT, mean_of, roll_formula
from affray_adnd.effects.conditions import threat
from affray_adnd.effects.slaying import slay
from affray_adnd.experience.totals import follow_the_levels, set_goals
from affray_adnd.formulas import Formula
from affray_adnd.game import (
    FULL_LEVELS,
    HP,
    LEVELS,
    MAX_HP,
    WEAKENED,
    current_sheet,
    hit_dice_of,
    levels_lost,
    plugin,
)
from affray_adnd.hit_points import count_hit_points, hit_points, wound
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.sheet import AdndSheet

HP_DRAINED = plugin.track("hp_drained", 0, lasting=True)

DRAINED = plugin.wording(
    "drained",
    "{target} loses a level.",
    aside="now {now}; {lost:hit point|hit points} lost, {hp} of {most} left",
)
DRAINED_DRY = plugin.wording("drained_dry", "The last of {target}'s life is drained away.")
RESTORED = plugin.wording("restored", "{target} regains a level.", aside="now {now}; {hp} of {most} hp")
SAPPED = plugin.wording("sapped", "{target} loses {points:point|points} of strength.", public="points")
STRONG_AGAIN = plugin.wording("strong_again", "{target}'s strength returns.")


@effect("drain")
class Drain(Effect):
    """Levels lost for good, or strength for a time. With neither given, it is one level."""

    levels: Annotated[int, Field(ge=0, le=10)] = 0
    strength: Formula = ""
    half_strength: bool = False
    rounds: Formula = ""
    deadly: bool = False
    """Strength that is lost only for a time kills all the same, at 0."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["drain"])

    @property
    def _levels(self) -> int:
        return self.levels or int(not (self.strength or self.half_strength))

    def apply(self, ctx: Context, use: Use) -> None:
        if ctx.has(ctx.target, BODIES, 2):
            # A unit keeps no count of its members' levels, and so loses only the hit points that go with them.
            if self._levels >= (levels := hit_dice_of(ctx, ctx.target)):
                slay(ctx)
            elif lost := int(profile_of(ctx, ctx.target).points * self._levels / levels):
                ctx.then(suffer(Blow(lost)))
        else:
            for _ in range(self._levels):
                ctx.then(drain_level())
        if self.strength or self.half_strength:
            self._sap(ctx, use.power)

    def _sap(self, ctx: Context, power: Power) -> None:
        who, points = ctx.target, min(roll_formula(ctx, power, self.strength, message("strength lost")), 25)
        if self.half_strength:
            left = who.sheet(AdndSheet).abilities.strength - ctx.get(who, WEAKENED)
            points = max(min((left + 1) // 2, left - 1), 0)
        rounds = roll_formula(ctx, power, self.rounds, message("duration")) if self.rounds else None
        if not points or not all(inflict(ctx, who, WEAKENED, rounds) for _ in range(points)):
            return
        ctx.say(SAPPED, points=points)
        if (self.deadly or rounds is None) and ctx.has(
            who, WEAKENED, who.sheet(AdndSheet).abilities.strength
        ):
            ctx.say(DRAINED_DRY)
            slay(ctx)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return (2 * self._levels + self.half_strength + mean_of(ctx, power, self.strength) / 4) * threat(who)

    def describe(self) -> str:
        if self.half_strength:
            return message("halves STR")
        if not self.strength:
            return message("drains {levels:level|levels}", levels=self._levels)
        if not self._levels:
            return message("drains {points} STR", points=self.strength)
        return message(
            "drains {levels:level|levels} and {points} STR", levels=self._levels, points=self.strength
        )


@plugin.step()
def drain_level(ctx: Context) -> None:
    """The target loses their highest level, with its share of their hit points. Below level 1 is death."""
    who = ctx.target
    if ctx.get(who, FATE) is Fate.DEAD:
        return
    if (level := int(hit_dice_of(ctx, who))) <= 1:
        ctx.say(DRAINED_DRY)
        slay(ctx)
        return
    count_hit_points(ctx, who)
    lost = ctx.get(who, MAX_HP) // level
    _note_levels(ctx, who, levels_lost(ctx, who) + 1)
    ctx.add(who, MAX_HP, -lost)
    ctx.add(who, HP_DRAINED, lost)
    fells = ctx.standing(who) and not ctx.has(who, HP, lost + 1)
    if not fells:
        ctx.add(who, HP, -lost)
    ctx.say(DRAINED, now=current_sheet(ctx, who).rank, lost=lost, hp=HP.of(who), most=MAX_HP.of(who))
    if fells:
        wound(ctx, Blow(lost))


def _note_levels(ctx: Context, who: Combatant, lost: int) -> None:
    full, before = who.sheet(AdndSheet).total_levels if lost else 0, current_sheet(ctx, who)
    ctx.set(who, FULL_LEVELS, full)
    ctx.set(who, LEVELS, full - lost)
    follow_the_levels(ctx, who, before)


@hit_points.on(hooks.sheet_changed)
def count_levels_again(ctx: Context) -> None:
    who = ctx.actor
    if ctx.has(who, LEVELS):
        _note_levels(ctx, who, lost := levels_lost(ctx, who))
        ctx.set(who, HP_DRAINED, ctx.get(who, HP_DRAINED) if lost else 0)
    set_goals(ctx, who)


@plugin.step()
def restore_level(ctx: Context) -> None:
    """The target regains a drained level, with its hit points."""
    who = ctx.target
    if lost := levels_lost(ctx, who):
        points = ctx.get(who, HP_DRAINED) // lost
        _note_levels(ctx, who, lost - 1)
        for track, change in ((HP_DRAINED, -points), (MAX_HP, points), (HP, points)):
            ctx.add(who, track, change)
        ctx.say(RESTORED, now=current_sheet(ctx, who).rank, hp=HP.of(who), most=MAX_HP.of(who))


@hit_points.on(seams.time_passes)
def strength_returns(ctx: Context, recovery: Recovery) -> None:
    if recovery.resting and recovery.minutes >= NIGHT and ctx.has(ctx.target, WEAKENED):
        lift(ctx, ctx.target, WEAKENED)
        ctx.say(STRONG_AGAIN)
