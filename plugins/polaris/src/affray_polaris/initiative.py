"""The round: surprise, base initiative, declarations from the slowest, and actions from the fastest."""

from affray import (
    NOBODY,
    Clock,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    Track,
    carry_out,
    declare,
    declared,
    first_answer,
    foreign,
    hooks,
    joined,
    message,
    order_for,
    profile_of,
    refused,
    take_turn,
    total,
)
from affray_polaris.d20 import attempt, signed
from affray_polaris.sheet import Character, sheet_of
from affray_polaris.state import BUSY, MODE, PACE, needs_disabled_rule, ours
from affray_polaris.system import plugin
from affray_polaris.weapons import Use

TOP = 200
"""The phase before all others."""
TICKS_A_PHASE = 100
"""Within a phase, the higher Réaction goes first, and one who has delayed before them all."""


def phase_at(tick: int) -> int:
    """Return the phase that a tick of the round lies in."""
    return -tick // TICKS_A_PHASE


def tick_at(phase: int, precedence: int) -> int:
    """Return the tick of an action."""
    return -(min(phase, TOP) * TICKS_A_PHASE + min(max(precedence, 0), TICKS_A_PHASE - 1))


def _label(tick: int) -> str:
    phase = phase_at(tick)
    return message("top of the round") if phase >= TOP else message("phase {phase}", phase=phase)


initiative = plugin.rule(
    "initiative",
    "Initiative is Réaction. The slowest declare first, and the fastest act first.",
    topic="initiative",
    clock=Clock(6, _label),
)
turns = plugin.rule("turns", "One action a round, and none for the busy.", essential=True)
surprise = plugin.rule("surprise", "The surprised test Réaction, or lose the round.", ordering=True)
rushing = plugin.rule("rushing", "A rushed action: +3 initiative, -5 to its test.", ordering=True)
delaying = plugin.rule("delaying", "An action can wait for a later phase or the next round.", ordering=True)
second_thoughts = plugin.rule(
    "changing_action", "Changing a declared action takes an ADA test.", ordering=True
)

SURPRISED = plugin.condition("surprised", fleeting=True)
BREAKING_COVER = plugin.track("breaking_cover", False)
UNSEEN = plugin.track("unseen", False)
"""Making the free attack of an ambush."""
CARRIED_OVER = plugin.track("carried_over", False)
PLACE = plugin.track("place", 0, each_round=True)
"""The tick of this round's action."""
WAITED = plugin.track("waited", 0, each_round=True)
"""The phases by which it is delayed."""
INTENT: Track[Order | None] = plugin.track("intent", None, each_round=True)
INTENDED: Track[Combatant] = plugin.track("intended", NOBODY, each_round=True)

SPRINGS = plugin.wording("springs", "{actor} strikes from hiding.")
REACTS = plugin.wording(
    "reacts",
    "{actor} is surprised, but reacts.",
    several="{actor} are surprised, but react.",
    aside="initiative {phase}",
)
FREEZES = plugin.wording(
    "freezes",
    "{actor} is taken by surprise, and loses the round.",
    several="{actor} are taken by surprise, and lose the round.",
)
ADJUSTED = plugin.wording(
    "adjusted", "{actor}'s initiative is {phase}.", aside="{base}, {changes}", vague="", detail=True
)
CARRIES = plugin.wording(
    "carries_over",
    "{actor}'s action will come first in the next round.",
    several="The actions of {actor} will come first in the next round.",
)
OCCUPIED = plugin.wording("occupied", "{actor} takes no action.", several="{actor} take no action.")
ADAPTS = plugin.wording("adapts", "{actor} changes plan in time.")
COMMITTED = plugin.wording("committed", "{actor} is too far committed to change plan.")
DITHERS = plugin.wording("dithers", "{actor} dithers, and loses the round.")


@initiative.on(hooks.initiative)
def order_the_round(ctx: Context) -> bool:
    ctx.everyone().by_lot().each(base_initiative(), Moment.DECLARE, tick=-TOP)
    return True


@plugin.step()
def base_initiative(ctx: Context) -> None:
    me = ctx.actor
    if not me.has(Character):
        _line_up(ctx, quickness := max(profile_of(ctx, me).quickness, 1), quickness)
        return
    if ctx.get(me, CARRIED_OVER):
        ctx.set(me, CARRIED_OVER, False)
        ctx.later(take_turn(), Moment.TURN, tick=tick_at(TOP, sheet_of(me).reaction))
        return
    base = reaction = sheet_of(me).reaction + total(ctx.modifiers("reaction", me))
    if ctx.has(me, BUSY):
        ctx.later(take_turn(), Moment.TURN, tick=tick_at(max(base, 1), reaction))
        return
    if ctx.uses(surprise) and ctx.has(me, SURPRISED):
        ctx.set(me, SURPRISED, 0)
        if not (result := attempt(ctx, me, "surprise", sheet_of(me).levels["reaction"])):
            ctx.say(FREEZES)
            return
        ctx.say(REACTS, phase=(base := result.margin))
    _line_up(ctx, base, reaction)


def _line_up(ctx: Context, base: int, reaction: int) -> None:
    ctx.later(declare(), Moment.DECLARE, tick=base)
    ctx.later(take_place(base, reaction), Moment.PRIORITY)


@plugin.step()
def take_place(ctx: Context, base: int, reaction: int) -> None:
    """What the actor has declared moves their initiative, and their action is given its phase."""
    me = ctx.actor
    order = declared(ctx, me) if me.has(Character) else None
    phase = base
    if order:
        changes = timing(ctx, order)
        phase += total(changes)
        if order.get("delay", phase) < phase:
            ctx.set(me, WAITED, phase - order.get("delay"))
            changes.append(delaying.modifier(order.get("delay") - phase, message("delaying")))
            phase, reaction = order.get("delay"), TICKS_A_PHASE
        if changes:
            ctx.say(ADJUSTED, phase=phase, base=base, changes=joined(map(signed, changes)))
        _commit(ctx, order)
    if phase > 0 or not me.has(Character):
        ctx.later(take_turn(), Moment.TURN, tick=tick_at(phase, reaction))
        if order:
            ctx.set(me, PLACE, tick_at(phase, reaction))
    else:
        ctx.set(me, CARRIED_OVER, True)
        ctx.say(CARRIES)


@first_answer("actor")
def weapon_used(ctx: Context, order: Order) -> Use | None:
    """Say which weapon `ctx.actor` will use for an order, so that it can bear on initiative."""


def timing(ctx: Context, order: Order) -> list[Modifier]:
    """Gather what moves the actor's initiative for an order."""
    tags = frozenset(["rushed"] if order.get("haste") else [])
    changes = ctx.modifiers("initiative", ctx.actor, tags=tags, about=weapon_used(ctx, order) or order)
    if ctx.get(ctx.actor, BREAKING_COVER):
        ctx.set(ctx.actor, BREAKING_COVER, False)
        changes.append(surprise.modifier(5, message("breaking cover")))
    return changes


def _commit(ctx: Context, order: Order) -> None:
    ctx.set(ctx.actor, INTENT, order._replace(target=NOBODY))
    ctx.set(ctx.actor, INTENDED, order.target)
    if order.action in ("defend", "retreat"):
        # A guard is no use unless it is up before faster foes strike.
        ctx.set(ctx.actor, MODE, order.action)


def acting_together(ctx: Context, one: Combatant, other: Combatant) -> bool:
    """Tell whether two characters' actions are simultaneous, and are now."""
    mine, theirs = (one, PLACE), (other, PLACE)
    if foreign(one, other) or ctx.exceeds(mine, theirs) or ctx.exceeds(theirs, mine):
        return False
    return ctx.get(*mine) != 0 and ctx.moment is Moment.TURN and ctx.tick == ctx.get(*mine)


@turns.on(hooks.turn, first=True)
def begin_action(ctx: Context) -> bool | None:
    ctx.set(ctx.actor, MODE, "")
    ctx.set(ctx.actor, PACE, "")
    if ctx.has(ctx.actor, BUSY):
        ctx.set(ctx.actor, INTENT, None)
        ctx.say(OCCUPIED)
        return True
    return None


@second_thoughts.on(hooks.turn)
def change_plan(ctx: Context) -> bool | None:
    me = ctx.actor
    if declared(ctx, me) or not (intent := ctx.get(me, INTENT)):
        return None
    intent = intent._replace(target=ctx.get(me, INTENDED))
    if (order := order_for(ctx)) == intent:
        return None
    if refused(ctx, intent):
        _change_to(ctx, order, intent)
        return True
    result = attempt(ctx, me, "test", sheet_of(me).levels["ADA"])
    if result.catastrophe:
        ctx.say(DITHERS)
    elif result:
        ctx.say(ADAPTS)
        _change_to(ctx, order, intent)
    else:
        ctx.say(COMMITTED)
        carry_out(ctx, intent)
    return True


def _change_to(ctx: Context, order: Order, intent: Order) -> None:
    """Carry out a new order in place of the declared one: at once, unless its own phase is still to come."""
    me, now = ctx.actor, phase_at(ctx.tick)
    base = now + ctx.get(me, WAITED) - total(timing(ctx, intent))
    ready = base + total(timing(ctx, order))
    phase = min(ready, order.get("delay", ready))
    _commit(ctx, order)
    if phase >= now:
        carry_out(ctx, order)
        return
    if phase <= 0:
        ctx.set(me, PLACE, 0)
        ctx.set(me, CARRIED_OVER, True)
        ctx.say(CARRIES)
        return
    tick = tick_at(phase, TICKS_A_PHASE if phase < ready else sheet_of(me).reaction)
    ctx.set(me, WAITED, ready - phase)
    ctx.set(me, PLACE, tick)
    ctx.later(take_turn(), Moment.TURN, tick=tick)
    ctx.say(
        ADJUSTED,
        phase=phase,
        base=now,
        changes=signed(second_thoughts.modifier(phase - now, message("changed action"))),
    )


@surprise.at(Moment.OPENING, each=True)
def lie_in_wait(ctx: Context) -> None:
    if ambush := sheet_of(ctx.actor).ambush:
        ours(ctx.foes()).each(be_surprised())
        if ambush == "hidden":
            ctx.later(free_attack(), Moment.DECLARE, tick=-2 * TOP, rounds=1)
        else:
            ctx.set(ctx.actor, BREAKING_COVER, True)


@plugin.step()
def be_surprised(ctx: Context) -> None:
    if not sheet_of(ctx.actor).ambush:
        ctx.set(ctx.actor, SURPRISED, 1)


@plugin.step(label="{actor} strikes from hiding")
def free_attack(ctx: Context) -> None:
    order = order_for(ctx, message("This is the free attack of the ambush."))
    ctx.set(ctx.actor, UNSEEN, True)
    ctx.say(SPRINGS)
    carry_out(ctx, order)
    ctx.then(be_seen())


@plugin.step()
def be_seen(ctx: Context) -> None:
    ctx.set(ctx.actor, UNSEEN, False)


@rushing.modifies("initiative", "to hit", "test", "luck")
def rushed(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "rushed" not in occasion.tags:
        return None
    return rushing.modifier(3 if occasion.purpose == "initiative" else -5, message("rushing"))


@turns.on(hooks.refusal)
def bad_timing(ctx: Context, order: Order) -> str | None:
    if order.get("haste") and order.get("delay") is not None:
        return message("a rushed action cannot be delayed")
    return needs_disabled_rule(ctx, order, rushing, "haste") or needs_disabled_rule(
        ctx, order, delaying, "delay"
    )
