"""What a beaten foe is worth."""

import re
from math import ceil
from typing import NamedTuple

from affray import Combatant, Context, message, profile_of
from affray_adnd.damage_notation import maximum
from affray_adnd.experience.tables import WORTH, threshold
from affray_adnd.experience.totals import NUMBER, TOTALS, number_in
from affray_adnd.game import MAX_HP, SYSTEM
from affray_adnd.immunity import NeedsWeapon
from affray_adnd.power import Power
from affray_adnd.sheet import AdndSheet
from affray_adnd.tables import HitDice

MEAN_OF_A_HIT_DIE = 4.5
LOW_CASTER, VERY_GOOD_AC, VERY_HEAVY_DAMAGE = 3, 0, 25
LEAST_OWN_TOTAL = 500
"""A foe of level 1 whose `xp` is under this is worth that much. From there up, it is their own experience."""
_DEADLY_EFFECTS = frozenset(["slay", "petrify", "drain", "swallow", "charm"])
_DEADLY_KINDS = frozenset(["breath", "gaze", "paralysis", "hold"])

_PRINTED = (
    rf"(?i)(?:(?:[ivx]+|\d\d?) ?[/|] ?(?=\d))?(?P<base>{NUMBER})(?: ?(?:xp|px))?"
    r"(?: ?\+ ?(?P<each>\d{1,3})(?: ?(?:/|per|par) ?(?:hp|pv|pdv|hit point))?)?(?: (?:each|chacune?|ea\.?))?"
)


class Value(NamedTuple):
    """The experience for one creature, and where the figure comes from."""

    points: int
    source: str


def value_of(ctx: Context, who: Combatant) -> Value | None:
    """Return what one body of a foe's is worth, or None if nothing on the sheet says."""
    if who.system != SYSTEM:
        dice = max(round(profile_of(ctx, who).stamina), 1)
        row = WORTH[min(dice, len(WORTH) - 1)]
        points = row.base + int(row.per_hit_point * dice * MEAN_OF_A_HIT_DIE)
        return Value(points, message("as {dice:hit die|hit dice}", dice=dice))
    sheet = who.sheet(AdndSheet)
    hp = ctx.get(who, MAX_HP)
    if not sheet.levels and ctx.has(who, TOTALS[0]):
        return Value(ctx.get(who, TOTALS[0]), message("as set"))
    printed = re.fullmatch(_PRINTED, sheet.xp)
    if printed and (printed["each"] or not _is_own_total(sheet)):
        points = number_in(printed["base"]) + int(printed["each"] or 0) * hp
        if printed["each"]:
            return Value(points, message("XP {base}+{each}/hp", base=printed["base"], each=printed["each"]))
        return Value(points, message("XP {points}", points=sheet.xp))
    if not sheet.hit_dice:
        return None
    row, (special, exceptional) = WORTH[_row(sheet.hit_dice)], _abilities(sheet)
    points = row.base + special * row.special + exceptional * row.exceptional + hp * row.per_hit_point
    source = message(
        "by the table: {rank}; abilities: {special} special, {exceptional} exceptional",
        rank=sheet.rank,
        special=special,
        exceptional=exceptional,
    )
    if sheet.xp and not sheet.levels:
        source = message('{source}; "{text}" is not read', source=source, text=sheet.xp)
    return Value(points, source)


def _is_own_total(sheet: AdndSheet) -> bool:
    """Tell a rival adventurer's own experience from the award that a module prints for them."""
    if not sheet.levels:
        return False
    least = min(threshold(each.name, level) for each, level in sheet.levels)
    return min(map(number_in, re.findall(NUMBER, sheet.xp))) >= max(least, LEAST_OWN_TOTAL)


def _row(dice: HitDice) -> int:
    if dice < (1, -1):
        return 0
    return min(ceil(dice.dice) + (dice.plus > 0), len(WORTH) - 1)


def _abilities(sheet: AdndSheet) -> tuple[int, int]:
    """Count the special abilities, and the exceptional ones."""
    like_spells = [each for each in sheet.powers if each.magical and each.trigger == "action"]
    caster = max(map(sheet.level_for, (*sheet.spells, *like_spells)), default=0)
    # The several breaths of one pool are one ability, and so are all its immunities.
    others = {
        each.pool or ("always" if each.trigger == "always" else each.name): each
        for each in sheet.powers
        if each not in like_spells and each.trigger != "picked" and not _needs_magic(each)
    }
    deadly = sum(map(_is_deadly, others.values()))
    ac = sheet.worn_ac if sheet.ac is None else sheet.ac
    most = sum(maximum(each.damage) for each in sheet.routine if each.damage)
    special = (0 < caster <= LOW_CASTER, len(sheet.routine) >= 3, bool(sheet.always(NeedsWeapon)))
    exceptional = (
        caster > LOW_CASTER,
        ac is not None and ac <= VERY_GOOD_AC,
        most >= VERY_HEAVY_DAMAGE,
        sheet.magic_resistance > 0,
    )
    return sum(special) + len(others) - deadly, sum(exceptional) + deadly


def _needs_magic(power: Power) -> bool:
    return all(isinstance(each, NeedsWeapon) for each in power.all_effects)


def _is_deadly(power: Power) -> bool:
    words = {power.against, *power.name.split(), *power.kinds}.union(
        *(each.kinds for each in power.all_effects)
    )
    deadly = words & _DEADLY_KINDS or any(each.effect in _DEADLY_EFFECTS for each in power.all_effects)
    return power.hostile and (bool(deadly) or power.trigger == "seen")
