"""The thief's combat routine: move, wait, strike, evade."""

from affray import (
    ENGAGES,
    REAR,
    Attack,
    Check,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    approach,
    carry_out,
    engaged,
    engaging,
    hooks,
    inflict,
    lift,
    message,
    order_for,
    withdraw,
    within,
)
from affray_adnd import (
    ARMOUR_CLASS,
    HIDING,
    INITIATIVE,
    MELEE,
    UNABLE,
    UNSEEN,
    AdndSheet,
    first_condition,
    melee_names,
    move,
    seams,
    stab,
    swing,
)
from affray_derenworld.attacks import opportunity
from affray_derenworld.game import (
    TURN_SPENT,
    is_adnd,
    plugin,
    roll_for_surprise,
    standing_order,
    turn_is_spent,
)
from affray_derenworld.part import Options
from affray_derenworld.thieves import kind_of, thieves

BACK, VITALS = MELEE | {"behind", "backstab"}, MELEE | {"assassination"}

STALKING = plugin.condition("stalking")
ROUNDS_WAITED = plugin.track("rounds_waited", 0)
FAILED_TO_EVADE = plugin.condition("caught evading", each_round=True)
# For the game master to mark.
PURSUED = plugin.condition("pursued")
FORWARD = plugin.condition("forward")
EXPOSED = plugin.condition("exposed")
WARY = plugin.condition("wary")

SLIPS_ROUND = plugin.wording(
    "slips_round", "{actor} slips round the melee, unseen.", several="{actor} slip round the melee, unseen."
)
WALKS_ROUND = plugin.wording(
    "walks_round",
    "{actor} slips round the melee, in plain sight.",
    several="{actor} slip round the melee, in plain sight.",
)
WAITS = plugin.wording(
    "waits", "{actor} waits for an opening on {target}.", several="{actor} wait for an opening on {target}."
)
FINDS_OPENING = plugin.wording("finds_opening", "{actor} sees an opening on {target}.")
UNAWARE = plugin.wording("unaware", "{actor} takes {target} by surprise.")
SPOTTED = plugin.wording("spotted", "{target} spots {actor} in time.")
GOES_FIRST = plugin.wording("goes_first", "{actor} stops waiting, and goes before the enemy.")
GOES_LAST = plugin.wording("goes_last", "{actor} stops waiting, and goes after the enemy.")
EVADES = plugin.wording("evades", "{actor} slips out of the melee.")
FAILS_TO_EVADE = plugin.wording("fails_to_evade", "{actor} cannot get clear, and parries.")

routine = plugin.rule(
    "thief_routine", "A thief gets round the melee, waits for a 6 on a d6, and backstabs only with surprise."
)
routine.on(hooks.turn)(turn_is_spent)


@routine.action("stalk", options={"weapon": melee_names, "blow": [message("assassinate")]}, any_game=True)
def stalk(ctx: Context, order: Order) -> None:
    """Follow the thief's routine, a stage a round: get round the melee, wait for an opening, and strike."""
    me, foe = ctx.actor, ctx.target
    if not (ctx.has(me, STALKING) and within(ctx, me, foe)):
        _take_position(ctx)
    elif ctx.has(foe, EXPOSED) or first_condition(ctx, foe, UNABLE) or _opening(ctx):
        ctx.say(FINDS_OPENING)
        _stop_stalking(ctx)
        stab(ctx, order, VITALS if order.get("blow") else BACK)
        return
    else:
        ctx.add(me, ROUNDS_WAITED, 1)
        ctx.say(WAITS)
    ctx.cancel(lose_patience, me)
    ctx.later(lose_patience(), Moment.PRIORITY, rounds=1)


@stalk.refuses
def cannot_stalk(ctx: Context, order: Order) -> str | None:
    me = ctx.actor
    if not kind_of(me):
        return message("the routine is for thieves")
    if order.get("blow") and kind_of(me) != "assassin":
        return message("it takes an assassin")
    if order.get("blow") and (
        not is_adnd(order.target) or "no vitals" in order.target.sheet(AdndSheet).traits
    ):
        return message("the target has no vitals that an assassin knows")
    if engaged(ctx, me) or ctx.has(me, PURSUED):
        return message("the routine needs a thief who is neither engaged nor pursued")
    if not (ctx.options(Options).room or ctx.has(order.target, FORWARD) or ctx.has(order.target, EXPOSED)):
        return message("it needs room to get past the front line, or a forward target")
    return None


def _take_position(ctx: Context) -> None:
    """Stage 1. The thief waits outside the melee, and so counts as in the rear rank."""
    me, skill = ctx.actor, ctx.actor.sheet(AdndSheet).skill("hide_in_shadows")
    approach(ctx, me, ctx.target, move(ctx))
    ctx.set(me, REAR, True)
    ctx.set(me, STALKING, 1)
    ctx.set(me, ROUNDS_WAITED, 0)
    if (
        skill
        and not first_condition(ctx, me, UNSEEN)
        and ctx.check("d100", message("hide in shadows"), skill, under=True)
    ):
        inflict(ctx, me, HIDING)
    ctx.say(SLIPS_ROUND if first_condition(ctx, me, UNSEEN) else WALKS_ROUND)


def _opening(ctx: Context) -> Check:
    """Stage 2."""
    me, foe = ctx.actor, ctx.target
    figures = {
        message("all foes engaged"): all(engaged(ctx, each) for each in ctx.foes()),
        message("hidden"): bool(first_condition(ctx, me, UNSEEN)),
        message("forward target"): ctx.has(foe, FORWARD),
        message("rounds waited"): ctx.get(me, ROUNDS_WAITED),
    }
    given = [routine.modifier(int(value), reason) for reason, value in figures.items() if value]
    return ctx.check("d6", message("opening"), 6, ctx.modifiers("opening", me, foe, given=given))


def _stop_stalking(ctx: Context) -> None:
    lift(ctx, ctx.actor, STALKING)
    ctx.set(ctx.actor, REAR, False)
    ctx.cancel(lose_patience, ctx.actor)


@routine.on(seams.attacked)
def out_of_the_shadows(ctx: Context, attack: Attack, roll: Check) -> None:
    if ctx.has(ctx.actor, STALKING):
        _stop_stalking(ctx)


@plugin.step()
def lose_patience(ctx: Context) -> None:
    """A waiting actor who is ordered to attack does so on an initiative roll of their own."""
    me, foe = ctx.actor, ctx.target
    if not (ctx.has(me, STALKING) and standing_order(ctx, me, "attack")):
        return
    mine = ctx.roll("d6", message("own initiative"))
    first = mine >= (ctx.get(foe.side, INITIATIVE) or ctx.roll("d6", message("initiative"), by=foe.side))
    ctx.say(GOES_FIRST if first else GOES_LAST)
    ctx.set(me, TURN_SPENT, 1)
    ctx.later(attack_openly(), Moment.PRIORITY if first else Moment.AFTER_ENEMY, tick=1)


@plugin.step(label="{actor} attacks")
def attack_openly(ctx: Context) -> None:
    """The actor carries out their order, in place of their turn."""
    if not first_condition(ctx, ctx.actor, UNABLE):
        carry_out(ctx, order_for(ctx))


@routine.on(seams.schedule_attack, first=True)
def surprise_first(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    if attack.tags.isdisjoint(("backstab", "assassination")):
        return None
    ctx.then(go_for_the_back(attack))
    return True


@plugin.step()
def go_for_the_back(ctx: Context, attack: Attack) -> None:
    """Stage 3. Without surprise the actor's attack stands, but not as a backstab."""
    me, foe = ctx.actor, ctx.target
    unseen = first_condition(ctx, me, UNSEEN) and not ctx.has(foe, WARY)
    surprised = unseen or first_condition(ctx, foe, UNABLE) or roll_for_surprise(ctx)
    ctx.say(UNAWARE if surprised else SPOTTED)
    if not surprised:
        attack = attack._replace(tags=attack.tags - {"backstab", "behind", "assassination"})
    elif not me.sheet(AdndSheet).level_as("thief", "assassin"):
        # A monk has no backstab, and only strikes from behind.
        attack = attack._replace(tags=attack.tags - {"backstab"})
    ctx.then(swing(attack))


@routine.action("evade", aim="nobody", once=True)
def evade(ctx: Context, order: Order) -> None:
    """Slip out of a melee with no free attack, as an adventurer thief. Failure parries, and draws one."""
    me = ctx.actor
    if ctx.check("d100", message("evade"), me.sheet(AdndSheet).skill("pick_pockets"), under=True):
        withdraw(ctx, me, move(ctx) / 2)
        ctx.say(EVADES)
        return
    ctx.set(me, FAILED_TO_EVADE, 1)
    ctx.say(FAILS_TO_EVADE)
    ctx.then(opportunity(), actor=engaging(ctx, me).pick() or ctx.get(me, ENGAGES), target=me)


@evade.refuses
def cannot_evade(ctx: Context, order: Order) -> str | None:
    if kind_of(ctx.actor) != "adventurer" or not ctx.uses(thieves):
        return message("only an adventurer thief has the Evade skill")
    return None if engaged(ctx, ctx.actor) else message("there is no melee to evade")


@routine.modifies(ARMOUR_CLASS)
def caught_evading(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    parries = ctx.has(who, FAILED_TO_EVADE) and "melee" in occasion.tags
    return routine.modifier(-4, message("parry after a failed evasion")) if parries else None
