"""How some creatures take a kind of damage or a spell: they shrug it off, suffer more, or gain by it."""

import re
from math import ceil
from typing import Annotated, ClassVar

from pydantic import Field

from affray import Blow, Context, Recovery, foreign, hooks, joined, message
from affray_adnd import seams
from affray_adnd.abilities import abilities, follow_up
from affray_adnd.casting import level_for
from affray_adnd.formulas import at_level
from affray_adnd.game import HP, MAX_HP, plugin
from affray_adnd.hit_points import count_hit_points, heal
from affray_adnd.immunity import Proof, nature_of, resistances
from affray_adnd.labels import labels
from affray_adnd.power import Effect, Kinds, Power, Use, effect
from affray_adnd.sheet import AdndSheet

MEAN_DIE = 3.5
"""Damage that comes as a bare number is taken to have been rolled on d6s."""

DICE_MET = plugin.track("dice_met", 0)
"""The dice of the damage that somebody is now reacting to."""

GROWS = plugin.wording("grows", "{target} grows.", aside="{hp} of {most} hp")


def _dice_of(ctx: Context, power: Power) -> int:
    amounts = (getattr(each, "amount", "") for each in power.all_effects if each.effect == "damage")
    rolled = "+".join(at_level(each, level_for(ctx, power)).dice for each in amounts if each != "hp")
    return sum(int(number or 1) for number in re.findall(r"(\d*)d", rolled))


def _react(ctx: Context, nature: frozenset[str], dice: int) -> bool | None:
    who = ctx.target
    names = tuple(each.name for each in who.sheet(AdndSheet).triggers["struck"] if each.by & nature)
    if not names or not ctx.standing(who):
        return None
    ctx.set(who, DICE_MET, max(dice, 1))
    ctx.then(follow_up(names), actor=who, target=who)
    return True


@abilities.on(seams.intercepts)
def struck_by_a_power(ctx: Context, power: Power) -> bool | None:
    if power.trigger == "struck" or "struck" not in ctx.target.sheet(AdndSheet).triggers:
        return None
    return _react(ctx, power.nature, _dice_of(ctx, power))


@abilities.on(hooks.damage, first=True)
def struck_by_a_blow(ctx: Context, blow: Blow) -> bool | None:
    if ctx.actor is ctx.target or "struck" not in ctx.target.sheet(AdndSheet).triggers:
        return None
    return _react(ctx, nature_of(blow), ceil(blow.amount / MEAN_DIE))


@effect("absorb")
class Absorb(Effect):
    """With the trigger `struck`: a hit point back for each die of the damage, or a new hit die."""

    grows: bool = False

    def apply(self, ctx: Context, use: Use) -> None:
        who = ctx.target
        if not self.grows:
            heal(ctx, Recovery(ctx.get(who, DICE_MET)))
            return
        count_hit_points(ctx, who)
        points = ctx.roll("d8", message("hit points"))
        for track in (MAX_HP, HP):
            ctx.add(who, track, points)
        ctx.say(GROWS, hp=HP.of(who), most=MAX_HP.of(who))

    def describe(self) -> str:
        return message("gains a die of hit points") if self.grows else message("heals 1 for each die")


@effect("susceptible")
class Susceptible(Effect):
    """Finer shades of resistance than half and double."""

    to: Annotated[Kinds, Field(min_length=1)]
    per_die: Annotated[int, Field(ge=-5, le=5)] = 0
    percent: Annotated[int, Field(ge=1, le=1000)] = 100
    save_negates: bool = False

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        parts = (
            (self.per_die, message("{bonus:+} for each die", bonus=self.per_die)),
            (self.percent != 100, message("{percent} % of the damage", percent=self.percent)),
            (self.save_negates, message("no damage after a save")),
        )
        what = joined(words for given, words in parts if given)
        return message("{name}: {what}", name=joined(labels(sorted(self.to)), "/"), what=what)


def damage_felt(ctx: Context, power: Power, amount: int, *, saved: bool) -> int:
    """Return the damage of the actor's spell or ability, as the target's susceptibilities leave it."""
    if foreign(ctx.actor, ctx.target) or not ctx.uses(resistances):
        return amount
    for each in ctx.target.sheet(AdndSheet).always(Susceptible):
        if each.to & power.nature:
            if saved and each.save_negates:
                return 0
            dice = _dice_of(ctx, power)
            amount = max(amount + each.per_die * dice, min(amount, dice))
    return amount


@resistances.on(hooks.reduce)
def by_a_percentage(ctx: Context, blow: Blow) -> Blow | None:
    for each in ctx.target.sheet(AdndSheet).always(Susceptible):
        if each.percent != 100 and each.to & nature_of(blow):
            return blow._replace(amount=blow.amount * each.percent // 100)
    return None


@resistances.on(hooks.reduce)
def turned_by_chance(ctx: Context, blow: Blow) -> Blow | None:
    who = ctx.target
    for each in who.sheet(AdndSheet).always(Proof):
        if each.chance < 100 and each.stops(nature_of(blow), blow.plus):
            turned = ctx.check("d100", message("resistance"), each.chance, under=True, by=who)
            return blow._replace(amount=0) if turned else None
    return None
