"""Creatures that do not simply die at 0 hit points, and those that run amok."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import (
    FATE,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    carry_out,
    hooks,
    last_round,
    message,
    refused,
)
from affray_adnd import seams
from affray_adnd.abilities import abilities
from affray_adnd.formulas import Formula, as_time, at_level
from affray_adnd.game import HP, UNABLE, first_condition, plugin
from affray_adnd.hit_points import die
from affray_adnd.power import Effect, Percent, effect
from affray_adnd.sheet import AdndSheet

LAST_STAND = plugin.condition("fighting on")
BERSERK = plugin.condition("berserk")
STRAIN = plugin.track("strain", 0)
"""The percentage chance, so far, of going berserk."""

FIGHTS_ON = plugin.wording(
    "fights_on", "{target} has its death wound, and fights on.", aside="for {rounds:round|rounds}"
)
MELTS_AWAY = plugin.wording("melts_away", "{target} melts away, beaten but not destroyed.")
GOES_BERSERK = plugin.wording("goes_berserk", "{actor} goes berserk.")


@effect("fights on")
class FightsOn(Effect):
    """At 0 hit points it fights for some more rounds, or until it is down `to` so many."""

    rounds: Annotated[Formula, Field(min_length=1)]
    to: Annotated[int, Field(ge=-100, le=-1)]

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message(
            "fights on at 0 hit points for {time}, or down to {hp}", time=as_time(self.rounds), hp=self.to
        )


@effect("escapes")
class Escapes(Effect):
    """At 0 hit points it leaves the fight, as a vampire's mist does."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("melts away at 0 hit points")


@abilities.on(seams.falls, first=True)
def not_dead_yet(ctx: Context, blow: Blow) -> bool | None:
    who, sheet = ctx.target, ctx.target.sheet(AdndSheet)
    if sheet.always(Escapes) and ctx.standing(who):
        ctx.set(who, FATE, Fate.FLED)
        ctx.say(MELTS_AWAY)
        return True
    stamina = next(iter(sheet.always(FightsOn)), None)
    if not stamina or not ctx.standing(who) or not ctx.has(who, HP, stamina.to + 1):
        return None
    if not ctx.has(who, LAST_STAND):
        worked = at_level(stamina.rounds, sheet.total_levels or 1)
        rounds = ctx.roll(worked.dice, message("rounds to live"), by=who) if worked.dice else worked.most
        ctx.set(who, LAST_STAND, 1)
        ctx.say(FIGHTS_ON, rounds=rounds)
        ctx.later(drop_dead(), Moment.END, rounds=last_round(ctx, who, rounds), actor=who, target=who)
    return True


@plugin.step(always=True, label="{actor} drops")
def drop_dead(ctx: Context) -> None:
    """The actor's last rounds are over, unless they have been healed."""
    ctx.set(ctx.actor, LAST_STAND, 0)
    if not ctx.has(ctx.actor, HP):
        die(ctx, ctx.actor)


@effect("berserk")
class Berserk(Effect):
    """Each round of a fight adds to the chance that it turns on whoever is nearest."""

    chance: Percent = 1

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("{percent} % more likely each round to go berserk", percent=self.chance)


def _may_go_berserk(who: Combatant) -> bool:
    return bool(who.sheet(AdndSheet).always(Berserk))


@abilities.at(Moment.END, each=True, when=_may_go_berserk)
def strain_at_control(ctx: Context) -> None:
    me = ctx.actor
    if not _may_go_berserk(me) or ctx.has(me, BERSERK):
        return
    ctx.add(me, STRAIN, me.sheet(AdndSheet).always(Berserk)[0].chance)
    if ctx.check("d100", message("going berserk"), ctx.get(me, STRAIN), under=True):
        ctx.set(me, STRAIN, 0)
        ctx.set(me, BERSERK, 1)
        ctx.say(GOES_BERSERK)


@abilities.on(hooks.turn)
def run_amok(ctx: Context) -> bool | None:
    me = ctx.actor
    if not ctx.has(me, BERSERK) or first_condition(ctx, me, UNABLE):
        return None
    victim = ctx.everyone().without(me).nearest(me)
    if victim and refused(ctx, order := Order("attack", victim)) is None:
        carry_out(ctx, order)
        return True
    return None
