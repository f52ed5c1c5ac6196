"""Concentration, cures, memorising, protection items and blessings."""

from affray import (
    FATE,
    REACH,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    Recovery,
    carry_out,
    hooks,
    message,
    refused,
)
from affray_adnd import (
    AGAINST_CHANT,
    AGAINST_PRAYER,
    ARMOUR_CLASS,
    BLESSED,
    CHANT,
    HP,
    MAX_HP,
    PRAYER,
    SPENT,
    SYSTEM,
    AdndSheet,
    Spell,
    disrupt,
    first_condition,
    label,
    seams,
    spells_left,
    touch_with,
)
from affray_derenworld.game import plugin
from affray_derenworld.part import Part
from affray_derenworld.requirements import LIGHT_CURE, PRIESTS, is_cure
from affray_derenworld.tables import recovery_minutes

LIGHT_CURE_REACHES = 12

# The best first, since only the best counts.
# fmt: off
BLESSINGS = {
    "to hit": {PRAYER: 2, CHANT: 2, BLESSED: 1},
    "save":   {PRAYER: 2, BLESSED: 1},
}
# fmt: on
SPELL_NAMES = {PRAYER: message("prayer"), CHANT: message("chant"), BLESSED: message("bless")}

SHAKEN = plugin.track("shaken", 0, each_round=True)
"""A caster who has been hit in melee this round."""
CURES_LEFT = plugin.track("cures_left", 0)
STUDIED_SPELLS = plugin.track("minutes_memorising", 0, lasting=True)

MEMORISES = plugin.wording(
    "memorises", "{target} memorises spells again, in {minutes:minute|minutes}.", vague=""
)

concentration = plugin.rule(
    "concentration",
    "Any melee hit before casting costs the spell too. An item in hand still works, whatever befalls.",
)
cures = plugin.rule("cures", "Cure Light Wounds reaches 12 creatures, or one a level; other cures reach one.")
recalibration = plugin.rule(
    "recalibration", "Below magic-user 18 or cleric 17, only the greater cures can be memorised twice."
)
spell_recovery = plugin.rule(
    "spell_recovery",
    "Spent spells return in 10 minutes, plus 10 a spell level, less INT or WIS.",
    topic="recovering spells",
)
protection = plugin.rule(
    "protection",
    "A ring or cloak adds its plus to any armour, but only +1 to saves.",
    topic="protection items",
)
bless = plugin.rule(
    "bless",
    "Bless is +1 and Prayer +2 to hit and saves, and Chant +2 to hit. Only the best counts.",
    topic="bless and prayer",
)


@concentration.on(seams.harmed)
def hit_in_melee(ctx: Context, blow: Blow) -> None:
    caster = ctx.target
    if "melee" not in blow.tags or not caster.sheet(AdndSheet).spells:
        return
    if ctx.moment is not Moment.BETWEEN:
        ctx.set(caster, SHAKEN, 1)
    disrupt(ctx, caster)


@concentration.on(seams.spoiled, first=True)
def concentration_lost(ctx: Context, spell: Spell) -> bool | None:
    return (ctx.has(ctx.actor, SHAKEN) and ctx.moment is not Moment.BETWEEN) or None


@concentration.on(seams.keeps_spell)
def items_need_no_concentration(ctx: Context, who: Combatant, spell: Spell) -> bool | None:
    items = who.sheet(Part).item_spells
    if items and spell.name not in items:
        ctx.then(turn_to_an_item(), actor=who)
    return spell.name in items or None


@plugin.step()
def turn_to_an_item(ctx: Context) -> None:
    """The actor, whose spell is lost, may use an item that is in hand."""
    me, items = ctx.actor, ctx.actor.sheet(Part).item_spells
    if not items or not ctx.standing(me):
        return
    ready = [name for name in spells_left(ctx, me) if name in items]
    ready = [name for name in ready if refused(ctx, Order.to("cast", spell=name)) is None]
    if (
        ready
        and (
            name := ctx.choose(
                me, message("Use an item instead?"), [*map(label, ready), message("no")], ready[0]
            )
        )
        != "no"
    ):
        carry_out(ctx, Order.to("cast", spell=name))


def _reach_of_cure(caster: Combatant, spell: Spell) -> int:
    return (
        max(LIGHT_CURE_REACHES, caster.sheet(AdndSheet).level_for(spell)) if spell.name == LIGHT_CURE else 1
    )


@cures.on(hooks.refusal)
def too_many_to_cure(ctx: Context, order: Order) -> str | None:
    if order.action != "cast" or not order.others:
        return None
    spell = ctx.actor.sheet(AdndSheet).spellbook.get(order.get("spell"))
    if spell and is_cure(spell) and len(order.others) >= (most := _reach_of_cure(ctx.actor, spell)):
        return message("{spell} reaches only {n:creature|creatures}", spell=label(spell.name), n=most)
    return None


@cures.on(seams.spell_targets)
def cure_many(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> bool | None:
    """Cure those who are named or, with one name, the wounded friends within reach as well."""
    if spell.name != LIGHT_CURE:
        return None
    me, first = ctx.actor, ctx.target
    for each in (first, *others):
        ctx.then(touch_with(spell.name, 0), target=each)
    if not others:
        ctx.set(me, CURES_LEFT, _reach_of_cure(me, spell) - 1)
        near = ctx.allies().and_fallen().of_system(SYSTEM).within(REACH, me)
        near.without(first).each_target(cure_if_hurt())
    return True


@plugin.step()
def cure_if_hurt(ctx: Context) -> None:
    """The actor's Cure Light Wounds goes on to the target, if it can reach one more."""
    me, who = ctx.actor, ctx.target
    present = ctx.get(who, FATE) in (Fate.STANDING, Fate.DOWN)
    if present and ctx.exceeds((who, MAX_HP), (who, HP)) and ctx.has(me, CURES_LEFT):
        ctx.add(me, CURES_LEFT, -1)
        ctx.then(touch_with(LIGHT_CURE, 0))


@spell_recovery.on(seams.time_passes)
def study_and_pray(ctx: Context, recovery: Recovery) -> None:
    who, sheet, items = ctx.target, ctx.target.sheet(AdndSheet), ctx.target.sheet(Part).item_spells
    spent = ctx.get(who, SPENT)
    spells = [sheet.spellbook[name] for name in spent if name in sheet.spellbook and name not in items]
    if not spells or not ctx.standing(who):
        return
    prayed = sum(spell.level for spell in spells if spell.caster in PRIESTS)
    studied = sum(spell.level for spell in spells) - prayed
    kinds = ((prayed, sheet.abilities.wisdom), (studied, sheet.abilities.intelligence))
    minutes = sum(recovery_minutes(levels, score) for levels, score in kinds if levels) or 10
    ctx.add(who, STUDIED_SPELLS, recovery.minutes)
    if ctx.has(who, STUDIED_SPELLS, minutes):
        ctx.set(who, STUDIED_SPELLS, 0)
        ctx.set(who, SPENT, tuple(name for name in spent if name in items))
        ctx.say(MEMORISES, minutes=minutes)


@protection.modifies(ARMOUR_CLASS, "save")
def ring_or_cloak(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    sheet = who.sheet(AdndSheet)
    if not sheet.protection:
        return None
    if occasion.purpose == "save":
        return protection.modifier(1, message("protection"), "magic")
    return (
        protection.modifier(-sheet.protection, message("protection"), "magic") if sheet.ac is None else None
    )


@bless.modifies(*BLESSINGS)
def best_blessing(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    bonuses, modifiers = BLESSINGS[occasion.purpose], []
    if best := first_condition(ctx, who, tuple(bonuses)):
        modifiers.append(bless.modifier(bonuses[best], SPELL_NAMES[best], "spell"))
    # The text is silent on the caster's foes, who keep the base game's penalty.
    if hindered := first_condition(ctx, who, (AGAINST_PRAYER, AGAINST_CHANT)):
        modifiers.append(bless.modifier(-1, hindered.name, "spell"))
    return modifiers
