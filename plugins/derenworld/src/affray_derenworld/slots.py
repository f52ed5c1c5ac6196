"""Proficiency slots, and what else the game master is told of a sheet that is played all the same."""

from collections.abc import Iterator

from affray import Combatant, Context, Moment, fold, message
from affray_adnd import FIST, AdndSheet
from affray_derenworld.game import is_character, plugin
from affray_derenworld.mastery import sort_of
from affray_derenworld.part import Part
from affray_derenworld.requirements import ACROBAT_LEVEL, styles_bought
from affray_derenworld.tables import slots_at, style_slots
from affray_derenworld.thieves import kind_of, thieves

TRUE_NEUTRAL = ("n", "nn", "tn", "neutral", "trueneutral", "neutre")

DOUBTED = plugin.wording("doubted", "{actor}'s sheet breaks a rule: {reason}.", secret=True)

slots = plugin.rule(
    "slots",
    "Weapons, mastery and styles cost proficiency slots; the game master is told of a sheet that is short.",
)


def _tell(ctx: Context, reasons: Iterator[str]) -> None:
    if is_character(ctx.actor) and not ctx.actor.sheet(Part).overrule:
        for reason in reasons:
            ctx.say(DOUBTED, reason=reason)


@slots.at(Moment.OPENING, each=True)
def count_slots(ctx: Context) -> None:
    _tell(ctx, _overspent(ctx.actor))


@thieves.at(Moment.OPENING, each=True)
def check_the_thief(ctx: Context) -> None:
    _tell(ctx, _unfit(ctx.actor))


def slots_of(sheet: AdndSheet) -> tuple[int, int]:
    """Return a character's weapon slots and other slots. Several classes take the best of each."""
    weapon, other = zip(*(slots_at(each.name, level) for each, level in sheet.levels), strict=True)
    return max(weapon), max(other)


def _overspent(who: Combatant) -> Iterator[str]:
    sheet, part = who.sheet(AdndSheet), who.sheet(Part)
    weapon_slots, other_slots = slots_of(sheet)
    known = {weapon.sort for weapon in sheet.proficiencies or ()} - {FIST.name}
    if part.mastery:
        known -= {sort_of(who, part.mastery.weapon), part.mastery.design}
    # A style takes one slot of each kind, and its third may be of either.
    styles = styles_bought(part, sheet)
    weapon = len(known) + (part.mastery.slots if part.mastery else 0) + styles
    other = part.nonweapon + (part.tumbling and part.thief != "acrobat") + styles
    either = styles * (style_slots(sheet.abilities.intelligence, sheet.abilities.wisdom) - 2)
    if weapon > weapon_slots:
        yield message("it spends {spent} weapon slots, and has {has}", spent=weapon, has=weapon_slots)
    if other > other_slots:
        yield message("it spends {spent} non-weapon slots, and has {has}", spent=other, has=other_slots)
    if (
        weapon <= weapon_slots
        and other <= other_slots
        and weapon + other + either > weapon_slots + other_slots
    ):
        yield message(
            "it spends {spent} slots in all, and has {has}",
            spent=weapon + other + either,
            has=weapon_slots + other_slots,
        )


def _unfit(who: Combatant) -> Iterator[str]:
    sheet, kind = who.sheet(AdndSheet), kind_of(who)
    if kind == "assassin" and not (sheet.maybe_evil or fold(sheet.alignment) in TRUE_NEUTRAL):
        yield message("an assassin is evil or true neutral")
    if kind == "acrobat" and sheet.thief_level < ACROBAT_LEVEL:
        yield message("a thief becomes an acrobat at level {level}", level=ACROBAT_LEVEL)
    if kind == "acrobat" and (sheet.abilities.strength < 15 or sheet.abilities.dexterity < 16):
        yield message("an acrobat needs STR 15 and DEX 16")
    if kind == "monk" and sheet.monk_level and not sheet.as_a_monk:
        yield message("a monk wears no armour")
