"""Meeting other games. Their attackers spend no Dodge dice: they meet Dodge once, as defence."""

from functools import cache

from affray import (
    Combatant,
    Context,
    Modifier,
    Occasion,
    Profile,
    dice_odds,
    disabled,
    foreign,
    hooks,
    message,
    profile_of,
)
from affray_d20pool.default_assignment import dice_kept_to_dodge
from affray_d20pool.figures import spread
from affray_d20pool.game import SOLDIER, plugin
from affray_d20pool.grapple import in_grapple
from affray_d20pool.hand import DICE, skill_number
from affray_d20pool.health import armour
from affray_d20pool.prone import is_prone
from affray_d20pool.sheet import Character, Options
from affray_d20pool.shifts import DODGING, r1, shifts
from affray_d20pool.turn import HAS_PLAYED

other_games = plugin.rule(
    "other_games", "Foreign combatants are met through their profile, and ours are given one.", essential=True
)

STRIKE: int = SOLDIER.sheet["skills"]["strike"]
SWORD = range(1, 9)
"""What the soldier's 1d8 can show."""


@other_games.modifies("to hit")
def foreign_defence(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    """Move the die so that the soldier's chance to hit is divided by a foreigner's defence."""
    if not foreign(who, occasion.other):
        return None
    needed = min(max(round(STRIKE / profile_of(ctx, occasion.other).defence), 1), 20)
    return (
        other_games.modifier(needed - STRIKE, message("foreign defence"), secret=True)
        if needed != STRIKE
        else None
    )


@other_games.on(hooks.profile)
def describe(ctx: Context, who: Combatant) -> Profile:
    """Measure a character against the soldier."""
    sheet, options, hp = who.sheet(Character), ctx.options(Options), ctx.stat(who, Character, "hp")
    through = _through(sheet.armour if ctx.uses(armour) else 0, options.least_damage)
    untrained_run = options.walk + options.untrained / 20 * max(options.run - options.walk, 0)
    return Profile(
        defence=_defence(ctx, who),
        protection=_through(SOLDIER.armour, options.least_damage) / max(through, 1),
        stamina=hp / SOLDIER.sheet["hp"],
        pace=max(hooks.movement(ctx, who, "run") or 0, options.walk)
        / SOLDIER.moves(ctx, DICE * untrained_run),
        nerve=min(10 + sheet.level // 2, 18),
        points=hp,
    )


def _through(worn: int, least: int) -> int:
    return sum(max(damage - worn, least) for damage in SWORD)


def _defence(ctx: Context, who: Combatant) -> float:
    """Count the Dodge dice being kept or, before a first turn, those that the sheet leads one to expect."""
    if not ctx.uses(shifts):
        return 1
    if is_prone(ctx, who) or in_grapple(ctx, who) or disabled(ctx, who):
        met = 0.0
    elif ctx.get(who, HAS_PLAYED) or ctx.has(who, DODGING):
        met = _hits_met(ctx.get(who, DODGING))
    else:
        met = _hits_usually_met(skill_number(ctx, who, "dodge"), who.sheet(Character).guard or 0)
    # The soldier keeps no die against a foreigner: all that would dodge would also strike.
    return 1 / (1 - met * _turned(r1(ctx, who)))


def _turned(shift: str) -> float:
    """Return the chance that a Dodge turns one of the soldier's hits. Nobody is beyond all hitting."""
    return min(spread(shift).mean / STRIKE, 0.9)


def _successes(dice: int, sides: int, highest: int) -> dict[int, float]:
    """Return the chance of each number of dice that show `highest` or less."""
    return dice_odds(f"{dice}d{sides}cs<={highest}").distribution


@cache
def _hits_met(kept: int) -> float:
    """Return the share of a soldier's successful dice, in one turn, that so many Dodge dice meet."""
    met = sum(min(hits, kept) * chance for hits, chance in _successes(DICE, 20, STRIKE).items())
    return met / (DICE * STRIKE / 20)


@cache
def _hits_usually_met(dodge: int, guard: int) -> float:
    """Average that over the hands of one who strikes like the soldier and follows the default assignment."""
    low, high = sorted((dodge, STRIKE))
    met = 0.0
    for either, chance in _successes(DICE, 20, high).items():
        for both, share in _successes(either, high, low).items():
            attacking, dodging = (either, both) if dodge <= STRIKE else (both, either)
            kept = dice_kept_to_dodge(attacking, both, guard) + dodging - both
            met += chance * share * _hits_met(kept)
    return met
