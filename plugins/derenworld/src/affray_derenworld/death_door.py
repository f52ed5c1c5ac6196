"""Death's door: from 0 hit points down to -6, and the ways back."""

from affray import FATE, Blow, Combatant, Context, Fate, Moment, Recovery, message
from affray_adnd import (
    DYING,
    HP,
    KNOCKED_OUT,
    POISONED,
    AdndSheet,
    Effect,
    Spell,
    Use,
    bring_back,
    die,
    effect,
    get_up,
    seams,
)
from affray_derenworld.game import is_adnd, plugin
from affray_derenworld.part import DEATHS_DOOR, Part
from affray_derenworld.requirements import is_cure

DEAD_AT, PAST_RECALL = -6, -11
TURN, HOUR = 10, 60
"""In rounds."""

WITHIN_RECALL = plugin.track("within_recall", 0, lasting=True)
"""Dead, but not yet past the Death's Door spell."""

FALLS = plugin.wording("falls", "{target} falls unconscious.", several="{target} fall unconscious.")
FALLS_BLEEDING = plugin.wording(
    "falls_bleeding",
    "{target} is unconscious, and bleeding.",
    several="{target} are unconscious, and bleeding.",
)
FALLS_FOR_AN_HOUR = plugin.wording(
    "falls_for_an_hour",
    "{target} is unconscious, and needs care within the hour.",
    several="{target} are unconscious, and need care within the hour.",
)
SINKS = plugin.wording("sinks", "{actor} sinks further.", several="{actor} sink further.", aside="{hp} hp")
BROUGHT_ROUND = plugin.wording("brought_round", "The cure brings {target} back to 1 hit point.", vague="")
CALLED_BACK = plugin.wording("called_back", "{target} is held at death's door, unconscious but alive.")
NO_EFFECT = plugin.wording("no_effect", "The spell does nothing for {target}: {reason}.")

death_door = plugin.rule(
    "death_door",
    "Unconscious at 0 hit points, losing 1 a turn below that, and dead at -6; any cure brings the living round.",
    topic="dying",
)


@death_door.on(seams.falls)
def at_the_door(ctx: Context, blow: Blow) -> bool | None:
    who = ctx.target
    if "undead" in who.sheet(AdndSheet).traits:
        return None
    if ctx.get(who, FATE) is Fate.DEAD:
        if not ctx.has(who, HP, PAST_RECALL + 1):
            ctx.set(who, WITHIN_RECALL, 0)
        return True
    if ctx.has(who, KNOCKED_OUT):
        ctx.set(who, KNOCKED_OUT, 0)
    if ctx.has(who, DYING) or ctx.get(who, FATE) is Fate.DOWN:
        ctx.cancel(sink, who)
    if not ctx.has(who, HP, DEAD_AT + 1):
        _pass_the_door(ctx, who)
        return True
    ctx.set(who, FATE, Fate.DOWN)
    if ctx.has(who, HP, 0):
        ctx.say(FALLS)
        return True
    ctx.set(who, DYING, 1)
    has_an_hour = ctx.has(who, HP, -1)
    ctx.say(FALLS_FOR_AN_HOUR if has_an_hour else FALLS_BLEEDING)
    ctx.later(sink(), Moment.END, rounds=HOUR + TURN if has_an_hour else TURN, actor=who)
    return True


@plugin.step(always=True, label="{actor} sinks")
def sink(ctx: Context) -> None:
    """The actor, if still untended, loses a hit point."""
    who = ctx.actor
    if not ctx.has(who, DYING) or ctx.has(who, HP, 0):
        return
    ctx.add(who, HP, -1)
    ctx.say(SINKS, hp=HP.of(who))
    if ctx.has(who, HP, DEAD_AT + 1):
        ctx.later(sink(), Moment.END, rounds=TURN)
    else:
        _pass_the_door(ctx, who)


def _pass_the_door(ctx: Context, who: Combatant) -> None:
    """Kill somebody. For the Death's Door spell, they count as losing 1 more each round."""
    die(ctx, who)
    if ctx.has(who, HP, PAST_RECALL + 1):
        ctx.set(who, WITHIN_RECALL, 1)
        ctx.later(slip_away(), Moment.END, rounds=ctx.get(who, HP) - PAST_RECALL, actor=who)


@plugin.step(always=True)
def slip_away(ctx: Context) -> None:
    """The actor passes -10."""
    ctx.set(ctx.actor, WITHIN_RECALL, 0)


@death_door.on(seams.revives)
def brought_round(ctx: Context, recovery: Recovery) -> bool:
    who = ctx.target
    ctx.set(who, DYING, 0)
    ctx.cancel(sink, who)
    if "spell" in recovery.tags and not ctx.has(who, HP):
        ctx.set(who, HP, 1)
        ctx.say(BROUGHT_ROUND)
    get_up(ctx, who)
    return True


@death_door.on(seams.spell_effect)
def spells_of_life(ctx: Context, spell: Spell) -> bool | None:
    who = ctx.target
    if not is_adnd(who):
        return None
    # AD&D raises all the others itself.
    barred = who.sheet(AdndSheet).race in ("elf", "half-orc")
    raises = barred and any(each.effect == "raise" for each in spell.all_effects)
    if raises and ctx.get(who, FATE) is Fate.DEAD and not ctx.has(who, POISONED):
        _forget_death(ctx, who)
        bring_back(ctx)
    elif is_cure(spell) and "animal" in who.sheet(AdndSheet).traits and not _tends_animals(ctx.actor):
        ctx.say(NO_EFFECT, reason=message("only a druid or a priest of animals cures an animal"))
    else:
        return None
    return True


def _tends_animals(who: Combatant) -> bool:
    return "druid" in who.sheet(AdndSheet).classes or who.sheet(Part).animal_priest


def _forget_death(ctx: Context, who: Combatant) -> None:
    ctx.set(who, WITHIN_RECALL, 0)
    ctx.set(who, DYING, 0)
    for step in (sink, slip_away):
        ctx.cancel(step, who)


@effect(DEATHS_DOOR)
class DeathsDoor(Effect):
    """Holds the dying, or the newly dead, at 0 hit points."""

    def apply(self, ctx: Context, use: Use) -> None:
        if ctx.uses(death_door):
            _hold_at_the_door(ctx)
        else:
            ctx.say(NO_EFFECT, reason=message("the rule of death's door is not in play"))


def _hold_at_the_door(ctx: Context) -> None:
    who, dead = ctx.target, ctx.get(ctx.target, FATE) is Fate.DEAD
    if dead and not ctx.has(who, WITHIN_RECALL):
        ctx.say(NO_EFFECT, reason=message("it is too late"))
    elif not dead and ctx.has(who, HP):
        ctx.say(NO_EFFECT, reason=message("it is for the dying"))
    else:
        _forget_death(ctx, who)
        ctx.set(who, HP, 0)
        ctx.set(who, FATE, Fate.DOWN)
        ctx.say(CALLED_BACK)
