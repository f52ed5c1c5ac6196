"""Harm that stays with its victim: lycanthropy, rot, a grub in the flesh, a sapped mind, and a lure."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from affray import (
    FATE,
    NOBODY,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    Recovery,
    approach,
    fell,
    first_allowed,
    foreign,
    hooks,
    inflict,
    lift,
    message,
    suffer,
    within,
)
from affray_adnd import seams
from affray_adnd.abilities import abilities
from affray_adnd.casting import roll_formula
from affray_adnd.effects.conditions import BECOMES, threat, worth_disabling
from affray_adnd.effects.regeneration import BURNS, FIRE
from affray_adnd.effects.slaying import DOOMED, slay
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import CHARMED, DISEASED, MAX_HP, UNABLE, first_condition, plugin
from affray_adnd.hit_points import count_hit_points
from affray_adnd.labels import label
from affray_adnd.movement import move
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.sheet import AdndSheet

LYCANTHROPY = plugin.condition("infected with lycanthropy", lasting=True)
MAULED = plugin.track("mauled", 0)
"""The damage that somebody has taken from lycanthropes in this fight."""
ROTTING = plugin.track("rotting", 0, lasting=True)
"""Somebody's disease is of the sort that keeps spells from healing."""
INFESTED = plugin.condition("infested", lasting=True)
SHALLOW = plugin.track("shallow", 0)
"""A flame can still reach what infests somebody."""
WITS_LOST = {
    "wisdom": plugin.track("wisdom_lost", 0, lasting=True),
    "intelligence": plugin.track("intelligence_lost", 0, lasting=True),
}
LURED = plugin.condition("lured")
LURED_BY = plugin.track("lured_by", NOBODY)

ENSLAVED_BELOW = 3
_SCORES = {"wisdom": message("WIS"), "intelligence": message("INT")}

TOO_ROTTEN = plugin.wording("too_rotten", "The rot keeps the spell from healing {target}.")
SAPPED = plugin.wording("wits_sapped", "{target} loses {points} {score}.", public="points")
ENSLAVED = plugin.wording("enslaved", "{target} has no will left, and fights no more.")
DRAWN = plugin.wording("drawn", "{actor} walks towards {target}, entranced.")


@effect("lycanthropy")
class Lycanthropy(Effect):
    """A person who loses half of their hit points to such creatures is infected."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("infects a person who loses half of their hit points to it")


@abilities.on(seams.harmed)
def pass_on_the_curse(ctx: Context, blow: Blow) -> None:
    me, who = ctx.actor, ctx.target
    if blow.source != "body" or not me or foreign(me, who) or not me.sheet(AdndSheet).always(Lycanthropy):
        return
    if not who.sheet(AdndSheet).person or ctx.has(who, LYCANTHROPY) or ctx.get(who, FATE) is Fate.DEAD:
        return
    ctx.add(who, MAULED, blow.amount)
    count_hit_points(ctx, who)
    if ctx.has(who, MAULED, -(-ctx.get(who, MAX_HP) // 2)) and inflict(ctx, who, LYCANTHROPY):
        ctx.say(BECOMES, condition=LYCANTHROPY.name)


@effect("rot")
class Rot(Effect):
    """A disease, until whose cure no spell heals."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["disease"])

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return not (ctx.has(who, ROTTING) and ctx.has(who, DISEASED))

    def apply(self, ctx: Context, use: Use) -> None:
        if ctx.has(ctx.target, DISEASED) or inflict(ctx, ctx.target, DISEASED):
            ctx.set(ctx.target, ROTTING, 1)
            ctx.say(BECOMES, condition=DISEASED.name)

    def describe(self) -> str:
        return message("diseased, and past healing by spells until cured")


@abilities.on(hooks.recovery, first=True)
def rot_bars_cures(ctx: Context, recovery: Recovery) -> bool | None:
    who = ctx.target
    if "spell" not in recovery.tags or not ctx.has(who, ROTTING):
        return None
    if not ctx.has(who, DISEASED):
        ctx.set(who, ROTTING, 0)
        return None
    ctx.say(TOO_ROTTEN)
    return True


@effect("infest")
class Infest(Effect):
    """Something in the flesh that kills in time, unless it is burnt out, or cured as a disease is."""

    rounds: Annotated[Formula, Field(min_length=1)]
    burn_within: Annotated[int, Field(ge=1, le=1000)] | None = None

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return not ctx.has(who, INFESTED) and "undead" not in who.sheet(AdndSheet).traits

    def apply(self, ctx: Context, use: Use) -> None:
        who, rounds = ctx.target, roll_formula(ctx, use.power, self.rounds, message("rounds to live"))
        for track in (INFESTED, DISEASED, SHALLOW):
            ctx.set(who, track, 1)
        ctx.say(DOOMED, name=label(use.power.name), rounds=rounds)
        ctx.later(eaten_away(), Moment.END, rounds=rounds, actor=who, target=who)
        if self.burn_within:
            ctx.later(burrow_deep(), Moment.END, rounds=self.burn_within, actor=who, target=who)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return threat(who)

    def describe(self) -> str:
        return message("death in {time}, unless it is burnt out or cured", time=as_time(self.rounds))


@plugin.step(always=True)
def burrow_deep(ctx: Context) -> None:
    """What infests the actor is now beyond the reach of a flame."""
    ctx.set(ctx.actor, SHALLOW, 0)


@plugin.step(always=True, label="{actor} succumbs")
def eaten_away(ctx: Context) -> None:
    """What infests the actor kills them, unless the disease has been cured."""
    fatal = ctx.has(ctx.actor, INFESTED) and ctx.has(ctx.actor, DISEASED)
    ctx.set(ctx.actor, INFESTED, 0)
    if fatal:
        slay(ctx)


@abilities.action("cauterise", aim="anyone", aliases=["cauterize"], once=True)
def cauterise(ctx: Context, order: Order) -> None:
    """Burn a grub or a slime out of yourself, or the friend named, for 1d6."""
    ctx.then(_burn_out(), target=order.target or ctx.actor)


@cauterise.refuses
def nothing_to_burn_out(ctx: Context, order: Order) -> str | None:
    who = order.target or ctx.actor
    if not (ctx.has(who, INFESTED) and ctx.has(who, SHALLOW) and ctx.has(who, DISEASED)):
        return message("it is for one who has just been infested")
    return None if within(ctx, ctx.actor, who) else message("the target is out of reach")


@plugin.step()
def _burn_out(ctx: Context) -> None:
    ctx.say(BURNS)
    for condition in (INFESTED, DISEASED):
        lift(ctx, ctx.target, condition)
    for step in (eaten_away, burrow_deep):
        ctx.cancel(step, ctx.target)
    ctx.then(suffer(FIRE._replace(amount=ctx.roll("1d6", message("damage")))))


@abilities.on(hooks.tactic)
def burn_it_out(ctx: Context) -> Order | None:
    able = ctx.has(ctx.actor, INFESTED) and not ctx.actor.sheet(AdndSheet).mindless
    return first_allowed(ctx, Order("cauterise")) if able else None


@effect("drain mind")
class DrainMind(Effect):
    """Wisdom or intelligence lost. Below 3 the victim has no will left, and at 0 dies if it is `deadly`."""

    score: Literal["wisdom", "intelligence"]
    amount: Annotated[Formula, Field(min_length=1)] = "1"
    deadly: bool = False

    own_kinds: ClassVar[frozenset[str]] = frozenset(["drain"])

    def apply(self, ctx: Context, use: Use) -> None:
        who, lost = ctx.target, WITS_LOST[self.score]
        points = roll_formula(ctx, use.power, self.amount, message("points lost"))
        ctx.add(who, lost, points)
        ctx.say(SAPPED, points=points, score=_SCORES[self.score])
        full = getattr(who.sheet(AdndSheet).abilities, self.score)
        if self.deadly and ctx.has(who, lost, full):
            slay(ctx)
        elif ctx.has(who, lost, full - ENSLAVED_BELOW + 1) and fell(ctx, who, Fate.SURRENDERED):
            ctx.set(who, CHARMED, 1)
            ctx.say(ENSLAVED)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return threat(who)

    def describe(self) -> str:
        return message("drains {points} {score}", points=self.amount, score=_SCORES[self.score])


@effect("lure")
class Lure(Effect):
    """The victim does nothing but walk to the user, until they are there or the user falls."""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["charm"])

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return not ctx.has(who, LURED)

    def apply(self, ctx: Context, use: Use) -> None:
        if inflict(ctx, ctx.target, LURED):
            ctx.set(ctx.target, LURED_BY, ctx.actor)
            ctx.say(BECOMES, condition=LURED.name)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return worth_disabling(ctx, who, 1)

    def describe(self) -> str:
        return message("draws its victim to it")


@abilities.on(hooks.turn)
def follow_the_lure(ctx: Context) -> bool | None:
    me = ctx.actor
    if not ctx.has(me, LURED) or first_condition(ctx, me, UNABLE):
        return None
    source = ctx.get(me, LURED_BY)
    if not ctx.standing(source) or within(ctx, me, source) or approach(ctx, me, source, move(ctx)):
        lift(ctx, me, LURED)
    if not ctx.standing(source):
        return None
    ctx.say(DRAWN, target=source)
    return True
