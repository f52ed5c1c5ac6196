"""Regeneration, and the troll that rises again."""

from collections.abc import Generator
from typing import Annotated, ClassVar

from pydantic import Field

from affray import (
    BODIES_AT_FIRST,
    FATE,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    Recovery,
    approach,
    hooks,
    joined,
    listed,
    message,
    recover,
    suffer,
    within,
)
from affray_adnd import seams
from affray_adnd.game import HP, MAX_HP, PETRIFIED, SYSTEM, plugin
from affray_adnd.hit_points import SLAYING, die, get_up, heal
from affray_adnd.labels import labels
from affray_adnd.movement import move
from affray_adnd.power import Effect, Kinds, effect
from affray_adnd.sheet import AdndSheet

FIRE = Blow(0, kinds=frozenset(["fire"]), source="power")
REGENERATION = frozenset(["regeneration"])

REGENERATING = plugin.track("regenerating", 0, lasting=True)
SEARED = plugin.track("seared", 0, lasting=True)
"""How much of somebody's damage is of kinds that do not regenerate."""
WOUNDED_TROOPS = plugin.track("wounded_troops", False)
"""On a unit that regenerates: it has been hurt, and its mending has begun or is to come."""
WILL_RISE = plugin.condition("rising again", lasting=True)

FALLS = plugin.wording(
    "falls_regenerating", "{target} falls, but the wounds are closing.", aside="it rises again"
)
FALLS_UNLESS = FALLS._replace(aside=message("it rises again, unless {kinds} finishes it"))
BURNS = plugin.wording("burns", "{actor} puts a flame to {target}.")
HURRIES = plugin.wording("brings_flame", "{actor} hurries towards {target} with a flame.")

regeneration = plugin.rule(
    "regeneration",
    "Some creatures regain hit points every round. A troll rises again, unless fire or acid finishes it.",
    topic="regeneration",
)
torches = plugin.rule(
    "torches",
    "Anybody, of whatever game, can put a torch to a fallen foe who would rise again.",
    any_system=True,
)


@effect("regenerate")
class Regenerate(Effect):
    """Hit points back in every round."""

    amount: Annotated[int, Field(ge=1, le=1000)] = 1
    delay: Annotated[int, Field(ge=0, le=1000)] = 0
    barred_by: Kinds = frozenset()
    rises: bool = False

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        if self.delay:
            said = [
                message(
                    "regenerates {amount} a round from {delay:round|rounds} after a wound",
                    amount=self.amount,
                    delay=self.delay,
                )
            ]
        else:
            said = [message("regenerates {amount} a round", amount=self.amount)]
        if self.barred_by:
            said.append(message("{kinds} damage does not regenerate", kinds=labels(sorted(self.barred_by))))
        return joined(said + [message("it rises again")] * self.rises)


def regeneration_of(who: Combatant) -> Regenerate | None:
    """Return how somebody regenerates, if they do."""
    ways = who.sheet(AdndSheet).always(Regenerate) if who.system == SYSTEM else ()
    return ways[0] if ways else None


def stays_wounded_by(who: Combatant, blow: Blow) -> bool:
    """Tell whether somebody regenerates, and not the damage of a blow."""
    how = regeneration_of(who)
    return bool(how and how.barred_by & blow.kinds)


@regeneration.on(seams.harmed)
def begin_to_mend(ctx: Context, blow: Blow) -> None:
    who = ctx.target
    if not (how := regeneration_of(who)):
        return
    if how.barred_by & blow.kinds:
        ctx.add(who, SEARED, blow.amount)
    elif not ctx.has(who, REGENERATING):
        ctx.set(who, REGENERATING, 1)
        ctx.later(regenerate(), Moment.END, rounds=_delay(ctx, how), actor=who, target=who)


def _delay(ctx: Context, how: Regenerate) -> int:
    return how.delay or int(not Moment.DECLARE <= ctx.moment < Moment.END)


@plugin.step(always=True, label="{actor} regenerates")
def regenerate(ctx: Context) -> None:
    """The actor regains a round's hit points, until only the wounds that do not regenerate are left."""
    who, how = ctx.actor, regeneration_of(ctx.actor)
    full, now, seared = (who, MAX_HP), (who, HP), ctx.get(who, SEARED)
    gone = ctx.get(who, FATE) in (Fate.DEAD, Fate.REMOVED) or ctx.has(who, PETRIFIED)
    if not how or gone or not ctx.exceeds(full, now, seared + 1):
        ctx.set(who, REGENERATING, 0)
        return
    points = how.amount if ctx.exceeds(full, now, seared + how.amount) else ctx.gap(full, now) - seared
    ctx.then(_regain(points), target=who)
    ctx.later(regenerate(), Moment.END, rounds=1)


@plugin.step()
def _regain(ctx: Context, points: int) -> None:
    heal(ctx, Recovery(points, tags=REGENERATION))


@regeneration.on(hooks.damage, wrapper=True)
def begin_to_mend_as_a_unit(ctx: Context, blow: Blow) -> Generator[None, bool | None, bool | None]:
    """A unit's harm never comes to our rule of wounds, so the delay is started here."""
    who, how = ctx.target, regeneration_of(ctx.target)
    if how and blow.amount and ctx.has(who, BODIES_AT_FIRST, 2) and not ctx.get(who, WOUNDED_TROOPS):
        ctx.set(who, WOUNDED_TROOPS, True)
        ctx.later(mend_as_a_unit(), Moment.END, rounds=_delay(ctx, how), actor=who, target=who)
    return (yield)


@plugin.step(always=True)
def mend_as_a_unit(ctx: Context) -> None:
    """A unit has no wounds of its own, so each member's regeneration comes to it as healing."""
    if (how := regeneration_of(ctx.actor)) and ctx.standing(ctx.actor):
        ctx.then(recover(Recovery(how.amount, tags=REGENERATION)))
        ctx.later(mend_as_a_unit(), Moment.END, rounds=1)
    else:
        ctx.set(ctx.actor, WOUNDED_TROOPS, False)


@regeneration.on(hooks.recovery, first=True)
def burns_heal(ctx: Context, recovery: Recovery) -> None:
    """Any other healing goes first to the wounds that do not regenerate. A day mends a point."""
    if seared := ctx.get(ctx.target, SEARED):
        ctx.set(ctx.target, SEARED, max(seared - recovery.points - recovery.minutes // (24 * 60), 0))


@regeneration.on(seams.time_passes, last=True)
def no_more_burns_than_wounds(ctx: Context, recovery: Recovery) -> None:
    who = ctx.target
    if seared := ctx.get(who, SEARED):
        ctx.set(who, SEARED, max(min(seared, ctx.gap((who, MAX_HP), (who, HP))), 0))


@regeneration.on(hooks.reduce)
def no_blade_kills_it(ctx: Context, blow: Blow) -> Blow | None:
    how = regeneration_of(ctx.target)
    if not (how and how.rises and SLAYING in blow.tags and blow.by_weapon) or how.barred_by & blow.kinds:
        return None
    return blow._replace(amount=max(blow.amount, ctx.get(ctx.target, HP)), tags=blow.tags - {SLAYING})


@regeneration.on(seams.falls, first=True)
def down_but_not_dead(ctx: Context, blow: Blow) -> bool | None:
    who, how = ctx.target, regeneration_of(ctx.target)
    if not how or not how.rises or ctx.get(who, FATE) is Fate.DEAD:
        return None
    if how.barred_by & blow.kinds or not ctx.exceeds((who, MAX_HP), (who, SEARED)):
        ctx.set(who, WILL_RISE, 0)
        die(ctx, who)
    elif not ctx.has(who, WILL_RISE) or ctx.standing(who):
        ctx.set(who, FATE, Fate.DOWN)
        ctx.set(who, WILL_RISE, 1)
        ctx.say(FALLS_UNLESS if how.barred_by else FALLS, kinds=listed(labels(sorted(how.barred_by)), "or"))
    return True


@regeneration.on(seams.revives, first=True)
def rise_again(ctx: Context, recovery: Recovery) -> bool | None:
    who = ctx.target
    if not ctx.has(who, WILL_RISE):
        return None
    if ctx.has(who, HP):
        ctx.set(who, WILL_RISE, 0)
        get_up(ctx, who)
    return True


@torches.action("burn", aim="anyone", aliases=["torch"], once=True, any_game=True)
def burn(ctx: Context, order: Order) -> None:
    """Go to a fallen foe who would rise again, and put a torch to it."""
    me, foe = ctx.actor, order.target
    if within(ctx, me, foe) or approach(ctx, me, foe, move(ctx)):
        # The die is in the victim's own points, so it is not converted for a bearer of another game.
        ctx.then(suffer(FIRE._replace(amount=ctx.roll("1d3", message("damage")))))
        ctx.say(BURNS)
    else:
        ctx.say(HURRIES)


@burn.refuses
def nothing_to_burn(ctx: Context, order: Order) -> str | None:
    if not order.target:
        return message("say whom")
    fallen = ctx.has(order.target, WILL_RISE) and ctx.get(order.target, FATE) is Fate.DOWN
    return None if fallen else message("it is for a fallen foe who would rise again")
