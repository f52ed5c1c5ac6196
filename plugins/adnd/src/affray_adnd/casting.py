"""Casting a spell: what it takes, how long, and what spoils it."""

import re
from collections import Counter

from affray import (
    ACTED,
    FATE,
    NOBODY,
    REACH,
    Blow,
    Call,
    Combatant,
    Context,
    Fate,
    Moment,
    Order,
    Recovery,
    approach,
    carry_out,
    choose_foe,
    engaging,
    has_room,
    hooks,
    message,
    refused,
    take_turn,
    within,
)
from affray_adnd import seams
from affray_adnd.defence import in_hand
from affray_adnd.formulas import at_level
from affray_adnd.game import (
    INITIATIVE,
    NO_SPELLS,
    SILENCED,
    SYSTEM,
    UNABLE,
    current_sheet,
    first_condition,
    plugin,
)
from affray_adnd.initiative import initiative
from affray_adnd.labels import label, labels
from affray_adnd.movement import INCH, move, range_in_metres
from affray_adnd.power import Power
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import show_oneself
from affray_adnd.spell_list import Spell

SEGMENTS = 10
"""In a round."""
NIGHT = 8 * 60
SLEEP, STUDY = 4 * 60, 15
"""The minutes of rest before spells can be memorised, and those of study for each level of a spell."""

SPENT = plugin.track("spent", tuple[str, ...](), lasting=True)
"""The memorised spells that have been cast or lost."""
CASTING = plugin.track("casting", "")
"""The spell that is begun and not yet finished."""
ONLY_THE_NAMED = plugin.track("only_the_named", False)
"""The spell or the ability that is begun must find no targets of its own."""
STRUCK_ON = plugin.track("struck_on", 10_000, each_round=True)
"""The segment of the first blow to land on a caster this round."""

BEGINS = plugin.wording(
    "begins_spell", "{actor} begins a spell.", several="{actor} begin a spell.", aside="{spell}"
)
CASTS = plugin.wording("casts", "{actor} casts {spell}.", several="{actor} cast {spell}.")
CASTS_ON = plugin.wording(
    "casts_on", "{actor} casts {spell} on {target}.", several="{actor} cast {spell} on {target}."
)
LOSES_SPELL = plugin.wording("loses_spell", "{who}'s spell is spoiled.", aside="{spell}", notable=True)
GOES_ON = plugin.wording("goes_on_casting", "{actor} goes on casting.")
MEMORISES = plugin.wording("memorises", "{target} memorises spells again.")
MEMORISES_SOME = plugin.wording(
    "memorises_some", "{target} memorises some spells again.", aside="no time is left for {spells}"
)

spells = plugin.rule("spells", "A memorised spell is cast once, within its range.", topic="spells")
casting_time = plugin.rule(
    "casting_time",
    "A spell of a round or more lands at a round's end, and a quick weapon may come before a shorter one.",
    topic="casting time",
)
spoiling = plugin.rule(
    "spoiling", "A caster who is hurt before the spell is finished loses it.", topic="spoiled spells"
)
memorising = plugin.rule(
    "memorising",
    "Spent spells come back with 4 hours of rest, and then 15 minutes for each of their levels.",
    topic="recovering spells",
)


def spell_names(who: Combatant) -> list[str]:
    """Return the names of the spells on somebody's sheet, and of the powers that are like spells."""
    sheet = who.sheet(AdndSheet)
    return labels(
        [*sheet.spellbook, *(each.name for each in sheet.triggers.get("action", ()) if each.magical)]
    )


def spell_choices(who: Combatant) -> dict[str, str]:
    """Return `spell_names`, and the initials that only one of them has: "CLW"."""
    names = spell_names(who)
    initials = ["".join(word[0] for word in name.split()).upper() for name in names]
    # Two letters with a vowel may be a small word of the order, or somebody's name.
    usable = [each for each in initials if re.fullmatch(r"[A-Z]{3,}|[^\W\dAEIOUY]{2}", each)]
    short = {each: name[:] for each, name in zip(initials, names, strict=True) if usable.count(each) == 1}
    return {name: name[:] for name in names} | short


def spell_of(ctx: Context, name: str) -> Spell:
    """Return one of the actor's spells, as the active rules have it."""
    spell = ctx.actor.sheet(AdndSheet).spellbook[name]
    return seams.spell_as_cast(ctx, spell) or spell


def spells_left(ctx: Context, who: Combatant) -> list[str]:
    """Return the names of the spells that somebody can still cast, the highest level first."""
    sheet, spent = current_sheet(ctx, who), ctx.get(who, SPENT)
    memorised = [spell.name for spell in sheet.spells]
    return [name for name in sheet.spellbook if memorised.count(name) > spent.count(name)]


def level_for(ctx: Context, power: Power) -> int:
    """Return the level at which the actor now casts a spell, or uses an ability."""
    return current_sheet(ctx, ctx.actor).level_for(power)


def roll_formula(ctx: Context, spell: Power, formula: str, purpose: str) -> int:
    """Return what one of a spell's formulas comes to for the actor, rolling any dice in it."""
    worked = at_level(formula, level_for(ctx, spell))
    return max(ctx.roll(worked.dice, purpose) * worked.times if worked.dice else worked.most, 0)


def mean_of(ctx: Context, power: Power, formula: str) -> float:
    """Return what such a formula comes to on average."""
    return at_level(formula, level_for(ctx, power) if "L" in formula else 1).mean


def reach_of(ctx: Context, power: Power) -> float:
    """Return a range in metres. A cone is an area, and so is no longer outdoors."""
    inches = mean_of(ctx, power, power.range)
    return max(inches * INCH if power.targets == "cone" else range_in_metres(ctx, inches), REACH)


def aimed_at(ctx: Context, power: Power, order: Order) -> Combatant:
    """Return whom an order's spell or ability is centred on."""
    if power.targets in ("self", "everyone", "foes"):
        return ctx.actor
    if order.target or not power.hostile:
        return order.target or ctx.actor
    # A spell such as Light has its use where there is no foe.
    harmless = any(each.effect == "nothing" for each in power.all_effects)
    return choose_foe(ctx, melee=power.range == "0") or (ctx.actor if harmless else NOBODY)


def tactics_use(action: str, power: Power, target: Combatant, option: str) -> Order:
    """Return the tactic's order to use a spell or an ability, on the target and as many more as it can reach."""
    return Order.to(
        action, target, **{option: power.name}, **({"spread": True} if power.save_by_count else {})
    )


def take_aim(ctx: Context, power: Power, order: Order) -> Combatant:
    """Return `aimed_at`. Where fewer targets make the save harder, one who names a single target means no more."""
    if power.save_by_count:
        ctx.set(ctx.actor, ONLY_THE_NAMED, not order.get("spread") and bool(order.target))
    return aimed_at(ctx, power, order)


def all_named(ctx: Context, others: tuple[Combatant, ...]) -> Combatant | list[Combatant]:
    """Return the target with any others who were named, for a wording."""
    return [ctx.target, *others] if others else ctx.target


def get_within_reach(ctx: Context, power: Power, target: Combatant) -> None:
    """Walk the actor to a friend who is beyond the range of a helpful spell or ability."""
    if (
        not power.hostile
        and target is not ctx.actor
        and not within(ctx, ctx.actor, target, reach_of(ctx, power))
    ):
        approach(ctx, ctx.actor, target, move(ctx))


def out_of_range(ctx: Context, power: Power, order: Order) -> str | None:
    """Say why a spell or an ability cannot reach those whom an order names."""
    me, target = ctx.actor, aimed_at(ctx, power, order)
    # An area can be centred on one who has fallen.
    if not target or (power.targets == "foe" and not ctx.standing(target)):
        return message("the target is out of the fight")
    if ctx.get(target, FATE) in (Fate.FLED, Fate.REMOVED):
        return message("the target has left")
    # A friend who is a walk away can be reached in the round.
    reach = reach_of(ctx, power) if power.hostile else max(reach_of(ctx, power), move(ctx))
    if not all(within(ctx, me, each, reach) for each in (target, *order.others) if each is not me):
        return message("{name} reaches only {reach:.0f} m", name=label(power.name), reach=reach)
    if power.hostile and power.range == "0" and target is not me and not has_room(ctx, me, target):
        return message("there is no getting at the target")
    return None


def _as_a_power(ctx: Context, order: Order) -> Order | None:
    """Return the order to use a scroll or a spell-like power, if that is what an order to cast names."""
    name, sheet = order.get("spell"), ctx.actor.sheet(AdndSheet)
    if name in sheet.item_powers:
        return Order("use", order.target, (("item", name),), order.others)
    if name not in sheet.powers_by_name:
        return None
    return Order("use", order.target, (("ability", name),), order.others)


@spells.action("cast", aim="anyone", options={"spell": spell_choices}, once=True, several=True, any_game=True)
def cast(ctx: Context, order: Order) -> None:
    """Cast a memorised spell. Name one target, or all those whom it is to reach."""
    if use := _as_a_power(ctx, order):
        carry_out(ctx, use)
        return
    spell = spell_of(ctx, order.get("spell"))
    target = take_aim(ctx, spell, order)
    get_within_reach(ctx, spell, target)
    ctx.then(begin_spell(spell.name, order.others), target=target)


@cast.refuses
def cannot_cast(ctx: Context, order: Order) -> str | None:
    if use := _as_a_power(ctx, order):
        return refused(ctx, use)
    me, left = ctx.actor, spells_left(ctx, ctx.actor)
    if order.get("spell") not in left:
        if not left:
            return message("no spell is left in memory")
        if order.get("spell"):
            return message("that spell is spent; there is {spells:, }", spells=labels(left))
        return message("say which spell; there is {spells:, }", spells=labels(left))
    if ctx.has(me, SILENCED):
        return message("no spell can be spoken in silence")
    if condition := first_condition(ctx, me, NO_SPELLS):
        return message("being {condition} prevents it", condition=condition.name)
    return out_of_range(ctx, spell_of(ctx, order.get("spell")), order)


@plugin.step()
def begin_spell(ctx: Context, name: str, others: tuple[Combatant, ...]) -> None:
    """The actor spends a spell, and begins to cast it on the target and any `others` who were named."""
    me, spell = ctx.actor, spell_of(ctx, name)
    ctx.set(me, SPENT, tuple(sorted((*ctx.get(me, SPENT), name))))
    start_casting(ctx, spell, others)


def start_casting(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> None:
    """Have the actor begin a spell that is already paid for, from memory or from a scroll."""
    me, name = ctx.actor, spell.name
    ctx.set(me, CASTING, name)
    if seams.spoiled(ctx, spell) and disrupt(ctx, me):
        return
    if not seams.time_spell(ctx, spell, finish_spell(label(name), others)):
        ctx.then(finish_spell(label(name), others))


def spoil(ctx: Context, who: Combatant) -> None:
    """End the spell that somebody is casting, if there is one."""
    if name := ctx.get(who, CASTING):
        ctx.set(who, CASTING, "")
        ctx.cancel(finish_spell, who)
        ctx.say(LOSES_SPELL, who=who, spell=label(name))


def disrupt(ctx: Context, who: Combatant) -> bool:
    """Spoil somebody's spell by a blow or the like, unless a rule lets them keep it. Tell whether it is lost."""
    spell = who.sheet(AdndSheet).spellbook.get(ctx.get(who, CASTING))
    if lost := spell is not None and not seams.keeps_spell(ctx, who, spell):
        spoil(ctx, who)
    return lost


@plugin.step(always=True, label="{actor} finishes {0}")
def finish_spell(ctx: Context, name: str, others: tuple[Combatant, ...]) -> None:
    """The actor's spell takes effect, unless it has been spoiled."""
    me = ctx.actor
    if ctx.get(me, CASTING) != name:
        return
    if first_condition(ctx, me, (*UNABLE, *NO_SPELLS)) or name not in me.sheet(AdndSheet).spellbook:
        spoil(ctx, me)
        return
    spell = spell_of(ctx, name)
    ctx.set(me, CASTING, "")
    if spell.segments >= SEGMENTS and not ctx.standing(me):
        return
    told = CASTS if ctx.target is me and not others else CASTS_ON
    ctx.say(told, spell=label(spell.title), target=all_named(ctx, others))
    if spell.hostile:
        show_oneself(ctx)
    seams.spell_targets(ctx, spell, others)


@spells.on(hooks.turn)
def still_casting(ctx: Context) -> bool | None:
    if ctx.get(ctx.actor, CASTING):
        ctx.say(GOES_ON)
        return True
    return None


def lands_on(ctx: Context, attacker: Combatant, caster: Combatant, *, melee: bool) -> int:
    """Return the segment on which a blow reaches a caster: 0 for one who won the initiative."""
    if not (attacker and ctx.uses(initiative)):
        return 0
    mine, theirs = ctx.get(attacker.side, INITIATIVE), ctx.get(caster.side, INITIATIVE)
    if mine > theirs:
        return 0
    speed = in_hand(ctx, attacker).speed if melee and attacker.system == SYSTEM else None
    if speed is None:
        return SEGMENTS - 1
    return min(speed if mine == theirs else abs(speed - mine), SEGMENTS - 1)


@casting_time.on(seams.time_spell)
def take_the_time(ctx: Context, spell: Spell, finish: Call) -> bool | None:
    me = ctx.actor
    if ctx.moment is not Moment.TURN:
        return None
    if spell.segments >= SEGMENTS:
        ctx.say(BEGINS, spell=label(spell.name))
        ctx.later(finish, Moment.END, tick=-1, rounds=(spell.segments - 1) // SEGMENTS)
        return True
    if ctx.uses(initiative):
        engaging(ctx, me).of_system(SYSTEM).where(ACTED, False).each(cut_in(spell.segments), target=me)
    return None


@plugin.step()
def cut_in(ctx: Context, segments: int) -> None:
    """The actor has their turn now, if their weapon is quicker than the target's spell."""
    if lands_on(ctx, ctx.actor, ctx.target, melee=True) < segments:
        ctx.cancel(take_turn, ctx.actor)
        ctx.then(take_turn())


@spoiling.on(seams.harmed)
def break_concentration(ctx: Context, blow: Blow) -> None:
    caster = ctx.target
    book = caster.sheet(AdndSheet).spellbook
    if not book or ctx.moment is Moment.BETWEEN:
        return
    segment = lands_on(ctx, ctx.actor, caster, melee="melee" in blow.tags)
    if ctx.has(caster, STRUCK_ON, segment + 1):
        ctx.set(caster, STRUCK_ON, segment)
    if (spell := book.get(ctx.get(caster, CASTING))) and segment < spell.segments:
        disrupt(ctx, caster)


@spoiling.on(seams.spoiled)
def struck_first(ctx: Context, spell: Spell) -> bool:
    return not ctx.has(ctx.actor, STRUCK_ON, spell.segments) and ctx.moment is not Moment.BETWEEN


@memorising.on(seams.time_passes)
def sleep_and_study(ctx: Context, recovery: Recovery) -> None:
    who, study = ctx.target, recovery.minutes - SLEEP
    if not (recovery.resting and study > 0 and ctx.get(who, SPENT) and ctx.standing(who)):
        return
    book, left = who.sheet(AdndSheet).spellbook, []
    levels = {name: book[name].level if name in book else 0 for name in ctx.get(who, SPENT)}
    for name in sorted(ctx.get(who, SPENT), key=levels.__getitem__):
        # A whole night is always enough, so that nobody need count up a high priest's spells.
        if (study := study - STUDY * levels[name]) < 0 and recovery.minutes < NIGHT:
            left.append(name)
    if len(left) < len(ctx.get(who, SPENT)):
        ctx.set(who, SPENT, tuple(sorted(left)))
        ctx.say(MEMORISES_SOME if left else MEMORISES, spells=labels(left))


@spells.on(hooks.uses_left)
def spells_in_memory(ctx: Context, who: Combatant) -> list[tuple[str, int, int]]:
    memorised, spent = Counter(spell.name for spell in current_sheet(ctx, who).spells), ctx.get(who, SPENT)
    return [(label(name), max(count - spent.count(name), 0), count) for name, count in memorised.items()]
