"""How many spells of each level a character can memorise. Too many is a remark, and never a refusal."""

from collections import Counter
from collections.abc import Iterator

from affray import Combatant, Context, Moment
from affray_adnd.casting import spells
from affray_adnd.game import plugin
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet
from affray_adnd.spell_data import versions
from affray_adnd.spell_list import LISTS

# fmt: off
# By class and list: a word for each level from 1, with a digit for each level of spell.
SLOTS = {
    ("cleric", "cleric"):
        "1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 666532 777542 7776531 8886531 8887641 "
        "9997642 9998752",
    ("druid", "druid"):
        "2 21 321 422 432 4321 4431 4432 54321 54332 553321 5544321 6555432 6666543",
    ("magic-user", "magic-user"):
        "1 2 21 32 421 432 4321 4332 44321 44322 44433 544331 554332 5554421 5554432 55544321 55555432 "
        "555554321 555555431 555555432",
    ("illusionist", "illusionist"):
        "1 2 21 32 431 432 4321 4322 5332 54321 54332 554321 554322 5543221 5544222 5554322 6554332 6654432 "
        "6655532 6665542",
    ("paladin", "cleric"):
        "0 0 0 0 0 0 0 0 1 2 21 22 221 321 3211 3311 3321 3331 3332 3333",
    ("ranger", "druid"):
        "0 0 0 0 0 0 0 1 1 2 2 21 21 22 22 221 222 322 322 332",
    ("ranger", "magic-user"):
        "0 0 0 0 0 0 0 0 1 1 2 2 21 21 22 22 22 22 32 32",
}
# fmt: on
WISDOM = {13: 1, 14: 1, 15: 2, 16: 2, 17: 3, 18: 4}
"""The level of the slot that each score adds, for a cleric or a druid who can cast spells of that level."""

TOO_MANY = plugin.wording(
    "too_many_spells",
    "{actor} has {number:spell|spells} of level {level} from the {caster} list, and the rules allow {most}.",
    aside="all can be cast",
    secret=True,
)


def slots_of(sheet: AdndSheet) -> Counter[tuple[str, int]]:
    """Return how many spells a character can memorise, by the list that they are of and their level."""
    slots = Counter[tuple[str, int]]()
    for each, level in sheet.levels:
        for caster in LISTS.get(each.name, (each.name,)):
            rows = ["0", *SLOTS.get((each.name, caster), "").split()]
            row = rows[min(level, len(rows) - 1)].strip("0")
            slots.update({(caster, place): int(digit) for place, digit in enumerate(row, 1)})
            if each.name in ("cleric", "druid"):
                wise = (place for score, place in WISDOM.items() if score <= sheet.abilities.wisdom)
                slots.update((caster, place) for place in wise if place <= len(row))
    return slots


def _in_excess(sheet: AdndSheet) -> Iterator[tuple[str, int, int, int]]:
    slots = slots_of(sheet)
    memorised = Counter((each.caster, each.level) for each in sheet.spells if each.name in versions())
    for (caster, level), number in sorted(memorised.items()):
        if number > slots[caster, level]:
            yield caster, level, number, slots[caster, level]


def _memorises(who: Combatant) -> bool:
    sheet = who.sheet(AdndSheet)
    return bool(sheet.levels and sheet.spells)


@spells.at(Moment.OPENING, each=True, when=_memorises)
def count_the_spells(ctx: Context) -> None:
    if ctx.narrated and _memorises(ctx.actor):
        for caster, level, number, most in _in_excess(ctx.actor.sheet(AdndSheet)):
            ctx.say(TOO_MANY, number=number, level=level, caster=label(caster), most=most)
