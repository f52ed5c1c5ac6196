"""Creatures that are hard to hit: half seen, out of phase, blinking about, or better armoured behind."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import Attack, Blow, Combatant, Context, Modifier, Moment, Occasion, hooks, inflict, message
from affray_adnd import seams
from affray_adnd.abilities import abilities
from affray_adnd.defence import ARMOUR_CLASS, strip
from affray_adnd.effects.attack_bonuses import IN_SUNLIGHT
from affray_adnd.enchantments import SEES_INVISIBLE, SEES_TRULY
from affray_adnd.game import BLINDED, SYSTEM, UNABLE, first_condition, plugin
from affray_adnd.gear import Weapon
from affray_adnd.immunity import harmless
from affray_adnd.power import Bonus, Effect, Percent, Power, effect
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import UNSEEN
from affray_adnd.targets import UNAFFECTED

BLINKS_FROM = 12
"""On a d20."""
BEHIND_UP_TO, UNSHIELDED_UP_TO = 15, 18
"""On a second d20."""

FADED = plugin.track("faded", 0, each_round=True)
"""What it takes off rolls to hit somebody this round, that they are hard to see."""
OUT_OF_PHASE = plugin.condition("out of phase")

PHASES_OUT = plugin.wording("phases_out", "{actor} shifts out of phase.")
PHASES_IN = plugin.wording("phases_in", "{actor} shifts into phase.")
BLINKS = plugin.wording("blinks", "{actor} blinks out, and appears again by {target}.")

_HARD_TO_SEE = message("hard to see")


@effect("hard to see")
class HardToSee(Effect):
    """A `chance` in each round that attacks on it are at a `penalty`."""

    chance: Percent = 100
    penalty: Annotated[int, Field(ge=1, le=10)] = 4
    in_sunlight: bool = True

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        if self.chance == 100:
            return message("hard to see: {bonus:+} to be hit", bonus=-self.penalty)
        return message(
            "hard to see {percent} % of the time: {bonus:+} to be hit",
            percent=self.chance,
            bonus=-self.penalty,
        )


@abilities.at(Moment.DECLARE, each=True, when=lambda who: bool(who.sheet(AdndSheet).always(HardToSee)))
def fade(ctx: Context) -> None:
    me, how = ctx.actor, next(iter(ctx.actor.sheet(AdndSheet).always(HardToSee)), None)
    if how and how.chance < 100 and (how.in_sunlight or not ctx.has(me, IN_SUNLIGHT)):
        ctx.set(me, FADED, int(ctx.check("d100", _HARD_TO_SEE, how.chance, under=True).passed))


@abilities.modifies("to hit")
def half_seen(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    foe = occasion.other
    if not foe or foe.system != SYSTEM or not (how := foe.sheet(AdndSheet).always(HardToSee)):
        return None
    if first_condition(ctx, who, (BLINDED, SEES_INVISIBLE, SEES_TRULY)) or first_condition(ctx, foe, UNSEEN):
        return None
    faded = how[0].chance == 100 or ctx.has(foe, FADED)
    return abilities.modifier(-how[0].penalty, _HARD_TO_SEE) if faded else None


@effect("keen senses")
class KeenSenses(Effect):
    """A `chance` in each round that it sees the invisible."""

    chance: Percent = 100

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("sees the invisible {percent} % of the time", percent=self.chance)


@abilities.at(Moment.DECLARE, each=True, when=lambda who: bool(who.sheet(AdndSheet).always(KeenSenses)))
def look_for_the_unseen(ctx: Context) -> None:
    me, senses = ctx.actor, next(iter(ctx.actor.sheet(AdndSheet).always(KeenSenses)), None)
    if not senses or not any(ctx.foes().having(condition) for condition in UNSEEN):
        return
    if senses.chance == 100 or ctx.check("d100", SEES_INVISIBLE.name, senses.chance, under=True):
        inflict(ctx, me, SEES_INVISIBLE, 1)


@effect("armoured behind")
class ArmouredBehind(Effect):
    """A shell or scales, which a blow from behind meets. Below 0, it is a body that is softer than the head."""

    better: Bonus

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        if self.better < 0:
            return message("AC {points} worse from behind", points=-self.better)
        return message("AC {points} better from behind", points=self.better)


@abilities.modifies(ARMOUR_CLASS)
def shell(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "behind" not in occasion.tags or not (how := who.sheet(AdndSheet).always(ArmouredBehind)):
        return None
    reason = message("armoured back") if how[0].better > 0 else message("soft back")
    return abilities.modifier(-how[0].better, reason, "armour")


@effect("phases")
class Phases(Effect):
    """It shifts out of phase after one turn, and back in before the next. Out of phase, nothing reaches it."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("out of phase between every other turn and the next")


@abilities.on(hooks.turn)
def shift_phase(ctx: Context) -> None:
    me = ctx.actor
    if not me.sheet(AdndSheet).always(Phases) or first_condition(ctx, me, UNABLE):
        return
    if ctx.has(me, OUT_OF_PHASE):
        ctx.set(me, OUT_OF_PHASE, 0)
        ctx.say(PHASES_IN)
    else:
        ctx.then(_phase_out())


@plugin.step()
def _phase_out(ctx: Context) -> None:
    ctx.set(ctx.actor, OUT_OF_PHASE, 1)
    ctx.say(PHASES_OUT)


@abilities.on(hooks.reduce)
def passes_through(ctx: Context, blow: Blow) -> Blow | None:
    return harmless(blow) if ctx.has(ctx.target, OUT_OF_PHASE) else None


@abilities.on(seams.intercepts, last=True)
def beyond_spells(ctx: Context, power: Power) -> bool | None:
    if ctx.actor is ctx.target or not ctx.has(ctx.target, OUT_OF_PHASE):
        return None
    ctx.say(UNAFFECTED)
    return True


@effect("blinks")
class Blinks(Effect):
    """It may teleport as it attacks, most often to its foe's back."""

    only_always: ClassVar[bool] = True

    def describe(self) -> str:
        return message("blinks as it attacks, most often to its foe's back")


@abilities.on(seams.more_attacks, last=True)
def blink(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if not ctx.actor.sheet(AdndSheet).always(Blinks) or not ctx.check("d20", message("blink"), BLINKS_FROM):
        return
    ctx.say(BLINKS)
    place = ctx.check("d20", message("where it appears"), BEHIND_UP_TO, under=True)
    tags = ["behind"] if place else [] if place.at_least(UNSHIELDED_UP_TO + 1) else ["unshielded"]
    attacks[:] = [each._replace(tags=each.tags.union(tags)) for each in attacks]


@abilities.on(hooks.adjust)
def on_the_open_side(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "unshielded" in occasion.tags and occasion.purpose == ARMOUR_CLASS:
        strip(modifiers, "shield")
