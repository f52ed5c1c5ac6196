"""The plugin, and the tracks and conditions that its rules share."""

from collections.abc import Iterator
from pathlib import Path

from affray import Combatant, Context, Creature, Plugin, Soldier, Track, Unread, fold
from affray_adnd.bestiary import BESTIARY
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_list import Spellbook


class AdndOptions(Spellbook):
    """The keys of `[options.adnd]`."""


# He hits his like 9 times in 20, for 4.5 on average, and needs (9/8)⁴ hits of a d8 to take 5 hit points.
_HITS_TO_FELL = (9 / 8) ** 4
SOLDIER = Soldier(
    {"stats": "AC 7; HD 1; hp 5; #AT 1; D 1-8"},
    rounds=_HITS_TO_FELL / 0.45,
    harm=0.45 * 4.5,
    points=4.5,  # Foreign blows are rounded to the nearest point, so these take his 5 hit points.
    excess=(_HITS_TO_FELL * 4.5 - 5) / (0.45 * 4.5),
    run=2 * 120 * 0.3048,
)

SYSTEM = "adnd"
plugin = Plugin(
    SYSTEM,
    "First-edition AD&D: stat blocks, characters, spells and morale.",
    sheet=AdndSheet,
    options=AdndOptions,
    soldier=SOLDIER,
    bestiary=BESTIARY,
    kinds=["water"],
    saves=["spell", "breath", "poison", "paralysis", "death", "petrification", "polymorph", "wand"],
    demo=Path(__file__).with_name("demo.toml"),
    commands="affray_adnd.commands:app",
    handles_disabling=True,
)


@plugin.reader
def read_stat_blocks(text: str) -> Iterator[Creature | Unread]:
    # Only `affray import` pays for loading the importer.
    from affray_adnd.importing import read

    return read(text)


FOOT = 0.3048
"""In metres."""

MAX_HP = plugin.track("max_hp", 0, lasting=True)
HP = plugin.track("hp", 0, shown=True, out_of=MAX_HP, health=True, lasting=True)
INITIATIVE = plugin.track("initiative", 0, each_round=True)
"""A side's die for this round."""

FULL_LEVELS = plugin.track("full_levels", 0, lasting=True)
LEVELS = plugin.track("levels", 0, shown=True, out_of=FULL_LEVELS, lasting=True)
"""The levels that a drain has left, out of those that the sheet had then. Both are 0 for the undrained."""

PRONE = plugin.condition("prone")
STUNNED = plugin.condition("stunned", disables=True)
SURPRISED = plugin.condition("surprised", fleeting=True)
HELD = plugin.condition("held", disables=True)
PARALYSED = plugin.condition("paralysed", lasting=True, disables=True)
ASLEEP = plugin.condition("asleep", disables=True)
"""By magic."""
DOZING = plugin.condition("dozing")
"""In natural sleep."""
UNCONSCIOUS = plugin.condition("unconscious", lasting=True, disables=True)
COMMANDED = plugin.condition("commanded", disables=True)
WEBBED = plugin.condition("webbed", disables=True)
ENTANGLED = plugin.condition("entangled", disables=True)
NAUSEATED = plugin.condition("nauseated", disables=True)
PETRIFIED = plugin.condition("petrified", lasting=True, disables=True)
CHARMED = plugin.condition("charmed")
POISONED = plugin.condition("poisoned", lasting=True)
DISEASED = plugin.condition("diseased", lasting=True)
WEAKENED = plugin.condition("weakened", lasting=True)
"""Once for each point of strength lost."""
STRENGTHENED = plugin.condition("strengthened")
STRENGTH_GAINED = plugin.track("strength_gained", 0, lasting=True)
"""It counts for as long as the condition holds."""
SUMMONED = plugin.track("summoned", 0)
SWALLOWED = plugin.condition("swallowed")
INVISIBLE = plugin.condition("invisible", lasting=True)
HIDING = plugin.condition("hiding")
BLINDED = plugin.condition("blinded", lasting=True)
SILENCED = plugin.condition("silenced")
BABBLING = plugin.condition("babbling")
FEEBLEMINDED = plugin.condition("feebleminded", lasting=True)
IN_A_SHELL = plugin.condition("in an anti-magic shell")
TRANSFORMED = plugin.condition("transformed")
"""Into a warrior, who casts no spell."""
ENTRANCED = plugin.condition("entranced", disables=True)
SWARMED = plugin.condition("beset by insects", disables=True)
DANCING = plugin.condition("dancing", disables=True)
GRASPED = plugin.condition("held by a hand of force", disables=True)
DYING = plugin.condition("dying", lasting=True, fatal=True)
WEAK = plugin.condition("weak", lasting=True)

HELPLESS = (HELD, PARALYSED, ASLEEP, UNCONSCIOUS)
UNABLE = (
    *HELPLESS,
    DOZING,
    STUNNED,
    SURPRISED,
    COMMANDED,
    WEBBED,
    ENTANGLED,
    NAUSEATED,
    PETRIFIED,
    ENTRANCED,
    SWARMED,
    DANCING,
    GRASPED,
)
"""The conditions that cost their bearer the turn."""
NO_SPELLS = (SILENCED, BABBLING, FEEBLEMINDED, IN_A_SHELL, TRANSFORMED)
"""The conditions in which no spell can be cast."""
DISABLING = frozenset(fold(condition.name) for condition in UNABLE if condition.disables)
"""The names of those that do so in any game."""


def first_condition(ctx: Context, who: Combatant, conditions: tuple[Track[int], ...]) -> Track[int] | None:
    """Return the first of some conditions that somebody has."""
    for condition in conditions:
        if ctx.has(who, condition):
            return condition
    return None


def sheets_of(combatants: list[Combatant]) -> list[AdndSheet]:
    """Return the sheets of those who have one of ours."""
    return [who.sheet(AdndSheet) for who in combatants if who.system == SYSTEM]


def levels_lost(ctx: Context, who: Combatant) -> int:
    """Return how many of the sheet's levels are drained. Those already taken off the sheet do not count twice."""
    if not ctx.has(who, LEVELS):
        return 0
    written = who.sheet(AdndSheet).total_levels
    return max(min(ctx.get(who, FULL_LEVELS) or written, written) - ctx.get(who, LEVELS), 0)


def current_sheet(ctx: Context, who: Combatant) -> AdndSheet:
    """Return somebody's sheet, less any levels and strength that have been drained, and with any strength gained."""
    sheet = who.sheet(AdndSheet)
    gained = ctx.get(who, STRENGTH_GAINED) if ctx.has(who, STRENGTHENED) else 0
    if gained or ctx.has(who, LEVELS) or ctx.has(who, WEAKENED):
        return sheet.weakened(levels_lost(ctx, who), ctx.get(who, WEAKENED) - gained)
    return sheet


def hit_dice_of(ctx: Context, who: Combatant) -> float:
    """Return somebody's level, or hit dice without their plus. The game master is asked if need be."""
    return (current_sheet(ctx, who).hit_dice or ctx.stat(who, AdndSheet, "hd")).dice
