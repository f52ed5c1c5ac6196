"""Spells: declared before the dice, and at risk until their last segment."""

from affray import (
    FIGHT,
    ORDER,
    Attack,
    Blow,
    Call,
    Check,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    declare,
    declared,
    hooks,
    message,
    order_for,
    take_turn,
)
from affray_addon_initiative.game import cancel, is_a_spell, plugin
from affray_addon_initiative.segments import HESITATION, SEGMENT, SEGMENTS, segment_of
from affray_addon_initiative.surprise import SURPRISE, in_surprise
from affray_adnd import (
    ARMOUR_CLASS,
    CASTING,
    SYSTEM,
    AdndSheet,
    Spell,
    disrupt,
    label,
    seams,
    spells_left,
    spoil,
)

CASTER = plugin.track("caster", 0)
DISTURBED = plugin.track("disturbed", 0, each_round=True)
"""Somebody has been hit, or has failed a save, this round."""
LAST_WORD = plugin.track("last_word", 0, each_round=True)
"""A spell has reached its last segment, on which no blow spoils it."""
ENDS_ON = plugin.track("ends_on", 0)
"""The segment on which the spell that somebody last began takes effect."""
AREA_SPELL = plugin.track("area_spell", 0, each_round=True)
"""One of a side has declared a spell that would not spare friends."""

BEGINS = plugin.wording(
    "begins_spell", "{actor} begins a spell.", several="{actor} begin their spells.", aside="{timing}"
)
DODGES = plugin.wording("dodges", "{actor} breaks off to dodge.")

casting = plugin.rule(
    "casting",
    "A spell is declared before the dice, and ends on the segment of its casting time; no DEX bonus until then.",
    topic="casting time",
    ordering=True,
)
spoiling = plugin.rule(
    "spoiling", "Any hit or failed save before its last segment spoils a spell.", topic="spoiled spells"
)


@casting.at(Moment.OPENING, each=True)
def note_caster(ctx: Context) -> None:
    if ctx.actor.sheet(AdndSheet).spells:
        ctx.set(ctx.actor, CASTER, 1)


@plugin.step()
def declare_spell(ctx: Context) -> None:
    """The actor goes on with a spell from the last round, or says whether they cast one in this."""
    if ctx.get(ctx.actor, CASTING):
        ctx.then(take_turn())
    elif spells_left(ctx, ctx.actor):
        if ctx.played(ctx.actor):
            order_for(ctx, message("A spell must be declared before the dice."))
        ctx.then(declare())
        ctx.then(begin_if_declared())


@plugin.step()
def begin_if_declared(ctx: Context) -> None:
    """Beginning a spell is the actor's turn."""
    if (order := declared(ctx, ctx.actor)) and is_a_spell(ctx.actor, order):
        ctx.then(take_turn())


def ends_on(segments: int) -> tuple[int, int]:
    """Return how many rounds on, and on which segment, so many segments from a round's start run out."""
    rounds, segment = divmod(segments - 1, SEGMENTS)
    return rounds, segment + 1


def _timing(spell: str, segment: int, rounds: int) -> str:
    if not rounds:
        return message("{spell}, for segment {segment}", spell=spell, segment=segment)
    if rounds == 1:
        return message("{spell}, for segment {segment} of the next round", spell=spell, segment=segment)
    return message(
        "{spell}, for segment {segment}, {n:round|rounds} on", spell=spell, segment=segment, n=rounds
    )


@casting.on(seams.time_spell)
def take_the_time(ctx: Context, spell: Spell, finish: Call) -> bool | None:
    me, room = ctx.actor, SEGMENTS
    if in_surprise(ctx):
        segments, room = segment_of(ctx.tick) - 1 + spell.segments, ctx.get(FIGHT, SURPRISE)
    elif ctx.moment is Moment.DECLARE or (ctx.moment is Moment.TURN and spell.segments >= SEGMENTS):
        segments = ctx.get(me, HESITATION) + spell.segments
        ctx.set(me, HESITATION, 0)
    else:
        return None
    # The next round follows straight on from the last segment of surprise.
    rounds, segment = ends_on(segments if segments <= room else segments - room + SEGMENTS)
    ctx.say(
        BEGINS, timing=_timing(label(spell.name), segment, rounds), spell=label(spell.name), segment=segment
    )
    ctx.later(last_word(), Moment.TURN, tick=segment * SEGMENT - SEGMENT // 2, rounds=rounds)
    ctx.later(finish, Moment.TURN, tick=segment * SEGMENT, rounds=rounds)
    ctx.set(me, LAST_WORD, 0)
    ctx.set(me, ENDS_ON, segment)
    if spell.targets in ("area", "cone"):
        ctx.set(me.side, AREA_SPELL, 1)
    return True


def ahead_of_the_spell(ctx: Context, caster: Combatant, tick: int) -> int:
    """Bring a tick forward, if need be, to one on which a blow still spoils somebody's spell."""
    if not ctx.get(caster, CASTING) or not (segment := ctx.get(caster, ENDS_ON)):
        return tick
    # A spell of one segment is beaten within that segment, before its last word.
    return min(tick, max((segment - 1) * SEGMENT, SEGMENT // 3))


@plugin.step(always=True)
def last_word(ctx: Context) -> None:
    """The actor's spell enters its last segment, if the actor is still standing."""
    if ctx.standing(ctx.actor):
        ctx.set(ctx.actor, LAST_WORD, 1)
    else:
        spoil(ctx, ctx.actor)


@casting.on(hooks.adjust)
def stands_still(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and who.sheet(AdndSheet).dex_ac < 0 and ctx.get(who, CASTING):
        cancel(modifiers, casting.modifier(0, message("no DEX bonus while casting")), "dex")


@casting.action("dodge", aim="nobody", once=True)
def dodge(ctx: Context, order: Order) -> None:
    """Give up the spell that is begun, and have the DEX bonus to armour class again."""
    ctx.say(DODGES)
    spoil(ctx, ctx.actor)
    ctx.cancel(last_word, ctx.actor)


@dodge.refuses
def no_spell_begun(ctx: Context, order: Order) -> str | None:
    return None if ctx.get(ctx.actor, CASTING) else message("it takes a spell in progress to break off")


@casting.on(hooks.attack, first=True)
def dodge_as_ordered(ctx: Context, attack: Attack) -> None:
    caster = ctx.target
    if ctx.get(caster, CASTING) and (order := ctx.get(caster, ORDER)) and order.action == "dodge":
        ctx.set(caster, ORDER, None)
        ctx.say(DODGES, actor=caster)
        spoil(ctx, caster)


def disturb(ctx: Context) -> None:
    """Spoil the target's spell, and any that they begin later in the round."""
    who = ctx.target
    if who.system != SYSTEM or not who.sheet(AdndSheet).spells or ctx.moment is Moment.BETWEEN:
        return
    ctx.set(who, DISTURBED, 1)
    if not ctx.has(who, LAST_WORD) and disrupt(ctx, who):
        ctx.cancel(last_word, who)


@spoiling.on(seams.attacked)
def hit(ctx: Context, attack: Attack, roll: Check) -> None:
    if roll:
        disturb(ctx)


@spoiling.on(seams.harmed)
def hurt(ctx: Context, blow: Blow) -> None:
    disturb(ctx)


@spoiling.on(seams.failed_save)
def failed_to_save(ctx: Context, category: str) -> None:
    disturb(ctx)


@spoiling.on(seams.spoiled)
def struck_first(ctx: Context, spell: Spell) -> bool:
    return ctx.has(ctx.actor, DISTURBED) and ctx.moment is not Moment.BETWEEN and not in_surprise(ctx)
