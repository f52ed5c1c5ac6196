"""Webs: working free of one, burning it, and the defeat of a side that is wholly stuck."""

from typing import ClassVar

from affray import (
    FATE,
    NOBODY,
    REACH,
    Blow,
    Combatant,
    Context,
    Fate,
    Moment,
    body_of,
    come_down,
    deal,
    fell,
    last_round,
    lift,
    message,
    table_row,
)
from affray_adnd import seams
from affray_adnd.effects.conditions import enchant, worth_disabling
from affray_adnd.effects.regeneration import FIRE
from affray_adnd.effects.slaying import TURN, slay
from affray_adnd.formulas import Formula
from affray_adnd.game import SYSTEM, WEBBED, current_sheet, plugin
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.routines import awake
from affray_adnd.sheet import AdndSheet
from affray_adnd.specials.natures import creature_of

# Rounds to get through five feet of web, by strength. The weak never do.
ROUNDS_IN_A_WEB = {0: None, 13: 50, 18: 5, 21: 1}
# A monster's strength, by its size.
STRENGTH_OF_SIZE = {-2: 10, 1: 18, 2: 21}
GREAT_BEAST = 9
"""The hit dice from which a large monster is as strong as a dragon."""

SOON_FREE = plugin.track("soon_free", 0)
"""One who is webbed will be out within a turn."""

BREAKS_OUT = plugin.wording("breaks_out", "{actor} works free of the web.")
FLARES = plugin.wording("web_burns", "The web flares up, and is gone.")
SUFFOCATES = plugin.wording("suffocates", "{target} suffocates in the web.")
BEATEN = plugin.wording(
    "stuck_fast", "{actor} is stuck fast, and beaten.", several="{actor} are stuck fast, and beaten."
)

webs = plugin.rule(
    "webs", "Fire clears a web, for 2d4 to each in it. A side that is wholly stuck is beaten.", topic="webs"
)


def _strength(ctx: Context, who: Combatant) -> int:
    size = body_of(ctx, who).size
    if who.system != SYSTEM:
        return table_row(STRENGTH_OF_SIZE, size)
    sheet = current_sheet(ctx, who)
    if sheet.levels or "strength" in sheet.abilities.model_fields_set:
        return sheet.abilities.strength
    mighty = sheet.hit_dice is not None and sheet.hit_dice.dice >= GREAT_BEAST
    return table_row(STRENGTH_OF_SIZE, size + (size == 1 and (mighty or creature_of(who.name) == "dragon")))


@effect("web")
class Web(Effect):
    """Strands that hold a victim until strength breaks them."""

    thin: bool = False
    rounds: Formula = ""

    own_kinds: ClassVar[frozenset[str]] = frozenset(["web"])
    can_be_halved: ClassVar[bool] = True
    any_game: ClassVar[bool] = True

    def _rounds_to_break(self, ctx: Context, who: Combatant) -> int | None:
        strength = _strength(ctx, who)
        return 2 + max(17 - strength, 0) if self.thin else table_row(ROUNDS_IN_A_WEB, strength)

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return not ctx.has(who, WEBBED)

    def apply(self, ctx: Context, use: Use) -> None:
        who, rounds = ctx.target, self._rounds_to_break(ctx, ctx.target)
        if not enchant(ctx, use.power, WEBBED.name, rounds=self.rounds, halved=use.halved, at_most=rounds):
            return
        come_down(ctx, who)
        ctx.set(who, SOON_FREE, int(self.thin or (rounds is not None and rounds <= TURN)))
        for step in (break_out, gasp):
            ctx.cancel(step, who)
        if rounds is not None:
            ctx.later(break_out(), Moment.END, rounds=last_round(ctx, who, rounds), actor=who, target=NOBODY)
        if not self.thin:
            ctx.later(gasp(1), Moment.END, rounds=TURN, actor=who, target=NOBODY)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return worth_disabling(ctx, who, self._rounds_to_break(ctx, who) or TURN)

    def describe(self) -> str:
        return (
            message("webbed, for 2 rounds and 1 more for each point of STR under 17")
            if self.thin
            else WEBBED.name
        )


@plugin.step(always=True, label="{actor} works free")
def break_out(ctx: Context) -> None:
    """The actor gets through the web."""
    if ctx.has(ctx.actor, WEBBED):
        lift(ctx, ctx.actor, WEBBED)
        if ctx.standing(ctx.actor):
            ctx.say(BREAKS_OUT)


@plugin.step(always=True)
def gasp(ctx: Context, turns: int) -> None:
    """The actor, after so many turns in a web, suffocates on 5 % for each. The beaten are cut out."""
    who = ctx.actor
    lifeless = who.system == SYSTEM and "undead" in who.sheet(AdndSheet).traits
    if not ctx.has(who, WEBBED) or lifeless or ctx.get(who, FATE) not in (Fate.STANDING, Fate.DOWN):
        return
    if ctx.check("d100", message("suffocation"), 5 * turns, under=True):
        ctx.then(_suffocate(), target=who)
    else:
        ctx.later(gasp(turns + 1), Moment.END, rounds=TURN)


@plugin.step()
def _suffocate(ctx: Context) -> None:
    ctx.say(SUFFOCATES)
    slay(ctx)


@webs.on(seams.harmed)
def catch_fire(ctx: Context, blow: Blow) -> None:
    who = ctx.target
    if "fire" in blow.kinds and ctx.has(who, WEBBED):
        ctx.say(FLARES)
        caught = ctx.everyone().and_fallen().having(WEBBED).within(REACH, who)
        # All are freed before any is burnt, so that the web catches fire only once.
        caught.each_target(_burn_away())
        caught.each_target(_scorch())


@plugin.step()
def _burn_away(ctx: Context) -> None:
    lift(ctx, ctx.target, WEBBED)


@plugin.step()
def _scorch(ctx: Context) -> None:
    if ctx.get(ctx.target, FATE) is not Fate.DEAD:
        ctx.then(deal(FIRE._replace(amount=ctx.roll("2d4", message("burning web")))))


def _spins(who: Combatant) -> bool:
    sheet = who.sheet(AdndSheet)
    return any(
        isinstance(each, Web) for power in (*sheet.powers, *sheet.spells) for each in power.all_effects
    )


@webs.at(Moment.END, tick=1, when=_spins)
def count_the_stuck(ctx: Context) -> None:
    for side in ctx.sides:
        able = awake(ctx.allies(side))
        stuck = able.having(WEBBED) and not able.lacking(WEBBED) and not able.having(SOON_FREE)
        if stuck and awake(ctx.foes(side)).lacking(WEBBED):
            ctx.allies(side).each(give_up())


@plugin.step()
def give_up(ctx: Context) -> None:
    """The actor is at the mercy of the foe."""
    if fell(ctx, ctx.actor, Fate.SURRENDERED):
        ctx.say(BEATEN)
