"""A character's experience in each class, from the sheet and then from fight to fight."""

import re

from affray import Combatant, Context, Moment, message
from affray_adnd.experience.tables import next_threshold, threshold
from affray_adnd.game import current_sheet, plugin
from affray_adnd.hit_points import NOTED
from affray_adnd.sheet import AdndSheet

NUMBER = r"(?:\d{1,3}(?:[,. ]\d{3}){1,2}|\d{1,8})(?!\d)"
"""A pattern for a number that may have its thousands marked: 52,000 or 52 000."""

_NAMES = ("xp", "second class xp", "third class xp")
GOALS = tuple(plugin.track(f"next_level_{place}", 0) for place in range(len(_NAMES)))
TOTALS = tuple(
    plugin.track(name, 0, shown=True, out_of=goal, lasting=True)
    for name, goal in zip(_NAMES, GOALS, strict=True)
)
WRITTEN = plugin.track("xp_written", "", lasting=True)
"""The sheet's `xp` that the totals began from. A sheet with another has the last word."""
ASSUMED = plugin.track("xp_assumed", 0, lasting=True)
"""How often the totals were begun from the least of the level. Two fights that were open at once may each do it."""

experience = plugin.rule(
    "experience",
    "The line award shares out the worth of the beaten foes, and says who may train.",
    topic="experience",
)


def number_in(text: str) -> int:
    """Read a number that may have its thousands marked."""
    return int(re.sub(r"\D", "", text))


def written_totals(sheet: AdndSheet) -> list[int]:
    """Return the experience that a sheet gives for each class. One number for several classes is their sum."""
    parts, classes = sheet.xp.split("/"), len(sheet.levels)
    found = [re.fullmatch(rf"(?i) ?({NUMBER}) ?(?:xp|px)?", part) for part in parts]
    if not classes or not all(found) or len(parts) not in (1, classes):
        return []
    numbers = [number_in(each[1]) for each in found if each]
    return numbers if len(numbers) == classes else [numbers[0] // classes] * classes


@experience.at(Moment.OPENING, each=True, always=True)
def bring_experience(ctx: Context) -> None:
    me, sheet, players = ctx.actor, ctx.actor.sheet(AdndSheet), ctx.scene.players
    if sheet.levels and (not players or me.side in players):
        # "85+4/hp" is no total, but what a foe is worth.
        if sheet.xp and "+" not in sheet.xp and not written_totals(sheet):
            ctx.say(NOTED, notes=_not_read(sheet))
        _take_from_the_sheet(ctx, me)
        # What the last fight left is put back after this step, and may be older than the sheet.
        ctx.later(settle_experience(), Moment.OPENING, tick=1)


@plugin.step(always=True)
def settle_experience(ctx: Context) -> None:
    """The actor's totals, as the last fight left them, are squared with the sheet."""
    if ctx.get(ctx.actor, WRITTEN) or ctx.has(ctx.actor, TOTALS[0]):
        settle(ctx, ctx.actor)


def _not_read(sheet: AdndSheet) -> str:
    return message('xp "{text}" is not read: give one number, or one for each class', text=sheet.xp)


def _take_from_the_sheet(ctx: Context, who: Combatant) -> None:
    sheet = who.sheet(AdndSheet)
    if (totals := written_totals(sheet)) and ctx.get(who, WRITTEN) != sheet.xp:
        ctx.set(who, WRITTEN, sheet.xp)
        ctx.set(who, ASSUMED, 0)
        for track, total in zip(TOTALS, totals, strict=False):
            ctx.set(who, track, total)


def settle(ctx: Context, who: Combatant) -> None:
    """Bring somebody's totals up to date with their sheet. With no `xp` on it, they have the least of their level."""
    _take_from_the_sheet(ctx, who)
    assumed, twice = not ctx.get(who, WRITTEN), max(ctx.get(who, ASSUMED) - 1, 0)
    for track, goal, (each, level) in zip(TOTALS, GOALS, current_sheet(ctx, who).levels, strict=False):
        least = threshold(each.name, level)
        if assumed:
            ctx.set(who, track, max(ctx.get(who, track) - twice * least, least))
        ctx.set(who, goal, next_threshold(each.name, level) or least)
    ctx.set(who, ASSUMED, int(assumed))


def set_goals(ctx: Context, who: Combatant) -> None:
    """Show somebody's experience, if it is kept, against the threshold that follows their present level."""
    if ctx.has(who, GOALS[0]):
        for goal, (each, level) in zip(GOALS, current_sheet(ctx, who).levels, strict=False):
            ctx.set(who, goal, next_threshold(each.name, level) or threshold(each.name, level))


def follow_the_levels(ctx: Context, who: Combatant, before: AdndSheet) -> None:
    """Put somebody's experience at the threshold of each level that has just been drained or restored."""
    if not ctx.has(who, GOALS[0]):
        return
    changes = zip(TOTALS, GOALS, before.levels, current_sheet(ctx, who).levels, strict=False)
    for track, goal, (_, old), (each, level) in changes:
        if level != old:
            least = threshold(each.name, level)
            ctx.set(who, track, least if level < old else max(least, ctx.get(who, track)))
            ctx.set(who, goal, next_threshold(each.name, level) or least)
