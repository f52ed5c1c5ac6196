"""The five kinds of thief. The assassin and the monk are AD&D's own."""

from affray import ACTED, Combatant, Context, Modifier, Occasion, Order, message, table_row
from affray_adnd import GROUNDED, UNABLE, AdndSheet, current_sheet, first_condition, held_in_place, seams
from affray_derenworld.game import has_initiative, plugin, standing_order
from affray_derenworld.grapple import is_held
from affray_derenworld.part import Part
from affray_derenworld.requirements import ACROBAT_LEVEL, kind_of_thief
from affray_derenworld.tables import LOADS

SMALL_BOWS = ("short bow", "composite short bow")
BOWS_ALLOWED = {"acrobat": (), "urban rogue": SMALL_BOWS, "adventurer": (*SMALL_BOWS, "light crossbow")}
UNTRAINED = -3

# An acrobat's chance in a hundred to tumble clear, by level.
# fmt: off
EVASION = {6: 10, 7: 15, 8: 20, 9: 25, 10: 30, 11: 35, 12: 40, 13: 45, 14: 50, 15: 52, 16: 54, 17: 56, 18: 58, 19: 60}
# fmt: on
BEST_TUMBLING_ATTACK = 20
"""In hundredths. It is the level until then."""

TUMBLING = plugin.condition("tumbling", each_round=True)

TUMBLES = plugin.wording("tumbles", "{actor} tumbles about, and makes no attack.")
TUMBLES_CLEAR = plugin.wording("tumbles_clear", "{target} tumbles clear of {actor}'s attack.")

thieves = plugin.rule(
    "thieves", "A thief is an acrobat, adventurer, urban rogue, assassin or monk; an adventurer can evade."
)
urban_rogue = plugin.rule("urban_rogue", "An urban rogue has the second edition's THAC0.")
acrobat = plugin.rule(
    "acrobat",
    "From level 6 an acrobat wrestles better and, with the initiative, may tumble clear of attacks.",
)


def kind_of(who: Combatant) -> str | None:
    """Return which kind of thief somebody is, if any."""
    return kind_of_thief(who.sheet(Part), who.sheet(AdndSheet))


@thieves.modifies("to hit")
def not_a_thief_s_bow(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet = who.sheet(AdndSheet)
    if "launched" not in occasion.tags or sheet.classes != ("thief",) or sheet.proficiencies is not None:
        return None
    name, kind = occasion.about.name, kind_of(who) or ""
    if name.endswith("bow") and name not in BOWS_ALLOWED.get(kind, (name,)):
        return thieves.modifier(UNTRAINED, message("no weapon for this kind of thief"))
    return None


@urban_rogue.on(seams.attack_base)
def one_better_every_two_levels(ctx: Context, who: Combatant) -> int | None:
    if who.sheet(AdndSheet).thief_level < 1 or kind_of(who) != "urban rogue":
        return None
    sheet = current_sheet(ctx, who)
    if sheet.thac0 is not None or sheet.attack_base is None:
        return None
    return min(20 - max(sheet.thief_level - 1, 0) // 2, sheet.attack_base)


def _acrobat_level(ctx: Context, who: Combatant) -> int:
    """Return the level of an acrobat who has learnt to tumble, or 0."""
    level = current_sheet(ctx, who).thief_level if who.sheet(Part).thief == "acrobat" else 0
    return level if level >= ACROBAT_LEVEL else 0


def _why_not_tumble(ctx: Context, who: Combatant) -> str | None:
    if not _acrobat_level(ctx, who):
        return message("it takes an acrobat of level {level}", level=ACROBAT_LEVEL)
    if (seams.burden(ctx, who) or 1) < LOADS[1].move:
        return message("it takes a light load, or none")
    if first_condition(ctx, who, (*UNABLE, *GROUNDED)) or is_held(ctx, who):
        return message("it takes freedom to move")
    return held_in_place(ctx, who)


@acrobat.modifies("to hit")
def tumbling_attack(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if occasion.tags.isdisjoint(("unarmed", "wrestling")) or not (level := _acrobat_level(ctx, who)):
        return None
    if _why_not_tumble(ctx, who):
        return None
    return acrobat.modifier(min(level, BEST_TUMBLING_ATTACK) // 5, message("tumbling"))


@acrobat.action("tumble", aim="nobody")
def tumble(ctx: Context, order: Order) -> None:
    """Give up the round's attacks for a chance to escape each attack, as an acrobat who has the initiative."""
    ctx.set(ctx.actor, TUMBLING, 1)
    ctx.say(TUMBLES)


@tumble.refuses
def cannot_tumble(ctx: Context, order: Order) -> str | None:
    return _why_not_tumble(ctx, ctx.actor)


@acrobat.on(seams.avoids)
def tumble_clear(ctx: Context, tags: frozenset[str], magical: bool) -> bool | None:
    me, foe = ctx.target, ctx.actor
    if not _acrobat_level(ctx, me) or "behind" in tags:
        return None
    # On a tie the foe's blow may be played first, so an order that is still to be carried out counts.
    about_to = not ctx.get(me, ACTED) and standing_order(ctx, me, "tumble")
    if not (ctx.has(me, TUMBLING) or about_to) or _why_not_tumble(ctx, me):
        return None
    if foe and not has_initiative(ctx, me, foe):
        return None
    chance = table_row(EVASION, _acrobat_level(ctx, me))
    if not ctx.check("d100", message("tumbling"), chance, under=True, by=me):
        return None
    ctx.say(TUMBLES_CLEAR)
    return True
