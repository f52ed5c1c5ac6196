"""Effects that keep hold of a victim: a hug, coils, a bite that drains blood, and swallowing whole."""

from typing import Annotated, ClassVar

from pydantic import Field

from affray import (
    BODIES,
    ENGAGES,
    FATE,
    NOBODY,
    POSITION,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    body_of,
    deal,
    fell,
    hooks,
    inflict,
    lift,
    message,
    table_row,
    total,
    within,
)
from affray_adnd import seams
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.defence import ARMOUR_CLASS
from affray_adnd.effects.conditions import worth_disabling
from affray_adnd.effects.damage import blow_of
from affray_adnd.effects.slaying import slay
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import HELPLESS, SWALLOWED, current_sheet, first_condition, plugin
from affray_adnd.immunity import harmless
from affray_adnd.labels import label
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.targets import effect_at, power_of

# The faces of a d6 on which a door is forced, by strength. 1851 is 18/51.
OPEN_DOORS = {300: 1, 800: 2, 1600: 3, 1851: 4, 1900: 5}
INSIDE_AC = 10
MOVES = ("close", "charge", "retreat", "flee", "fly", "disengage")

GRASPED = plugin.condition("grasped")
GRIPS = plugin.track("grips", NOBODY)
"""The victim whom somebody has hold of."""
GRABBED_BY = plugin.track("grabbed_by", NOBODY)
"""The foe whose limbs hold somebody."""
LIMBS_ON = plugin.track("limbs_on", 0)
LIMBS_BUSY = plugin.track("limbs_busy", 0)
"""How many of somebody's limbs are holding victims."""
PINNED = plugin.condition("pinned")
BUSY = plugin.track("busy_holding", False)
ESCAPABLE = plugin.track("hold_escapable", False)
DRUNK = plugin.track("drunk", 0)
SWALLOWED_BY = plugin.track("swallowed_by", NOBODY)
ROUNDS_INSIDE = plugin.track("rounds_inside", 0)

SEIZES = plugin.wording("seizes", "{actor} has hold of {target}.")
SQUEEZES = plugin.wording("squeezes", "{actor}'s {name} tells on {target}.")
HOLDS_ON = plugin.wording("holds_on", "{actor} keeps its hold.")
LETS_GO = plugin.wording("lets_go", "{victim} is free of {holder}.")
SATED = plugin.wording("sated", "{actor} has had its fill, and leaves.")
STRUGGLES = plugin.wording("struggles", "{actor} struggles in vain.")
SWALLOWS = plugin.wording(
    "swallows",
    "{actor} swallows {target} whole.",
    aside="dead in {rounds:round|rounds}, unless it falls first",
)

holds = plugin.rule(
    "holds",
    "One who is grasped cannot get away or cast. One who is swallowed strikes at AC 10, ever more feebly.",
    topic="monsters' holds",
)


def captor_of(ctx: Context, who: Combatant) -> Combatant:
    """Return a foe who has swallowed somebody, or has hold of them, or else `NOBODY`."""
    if ctx.has(who, SWALLOWED) and ctx.standing(foe := ctx.get(who, SWALLOWED_BY)):
        return foe
    if ctx.has(who, GRASPED) and ctx.standing(foe := ctx.get(who, GRABBED_BY)):
        return foe
    return ctx.foes(who).where(GRIPS, who).nearest(who) if ctx.has(who, GRASPED) else NOBODY


def _is_holding(ctx: Context, holder: Combatant) -> bool:
    return ctx.standing(victim := ctx.get(holder, GRIPS)) and ctx.has(victim, GRASPED)


def _release(ctx: Context, holder: Combatant) -> None:
    if not (victim := ctx.get(holder, GRIPS)):
        return
    ctx.set(holder, GRIPS, NOBODY)
    ctx.cancel(squeeze, holder)
    if ctx.has(victim, GRASPED):
        ctx.add(victim, GRASPED, -1)
        if ctx.standing(victim):
            ctx.say(LETS_GO, victim=victim, holder=holder)


def loosen(ctx: Context, victim: Combatant, limbs: int) -> None:
    """Take some of the limbs that hold somebody off them."""
    if not (holder := ctx.get(victim, GRABBED_BY)):
        return
    ctx.add(holder, LIMBS_BUSY, -limbs)
    ctx.add(victim, LIMBS_ON, -limbs)
    if ctx.has(victim, LIMBS_ON):
        return
    ctx.set(victim, GRABBED_BY, NOBODY)
    ctx.set(victim, PINNED, 0)
    if ctx.has(victim, GRASPED):
        ctx.add(victim, GRASPED, -1)
        if ctx.standing(victim):
            ctx.say(LETS_GO, victim=victim, holder=holder)


@effect("squeeze")
class Squeeze(Effect):
    """A hold that deals damage in every round."""

    amount: Annotated[Formula, Field(min_length=1)]
    at_once: bool = False
    busy: bool = False
    escape: bool = False
    sated: Formula = ""

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.standing(who)

    def apply(self, ctx: Context, use: Use) -> None:
        me, victim, power = ctx.actor, ctx.target, use.power
        if _is_holding(ctx, me):
            return
        _release(ctx, me)
        if self.at_once:
            ctx.then(_squeeze_once(power.name, use.place))
        # A unit's members cannot be told apart, so it neither keeps a hold nor is kept in one.
        if ctx.has(me, BODIES, 2) or ctx.has(victim, BODIES, 2) or not inflict(ctx, victim, GRASPED):
            return
        ctx.set(me, GRIPS, victim)
        ctx.set(me, BUSY, self.busy)
        ctx.set(me, ESCAPABLE, self.escape)
        if self.sated:
            ctx.set(me, DRUNK, -roll_formula(ctx, power, self.sated, message("thirst")))
        ctx.say(SEIZES)
        ctx.later(squeeze(label(power.name), use.place), Moment.AFTER_ENEMY, rounds=1)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return 0 if _is_holding(ctx, ctx.actor) else 2 * mean_of(ctx, power, self.amount)

    def describe(self) -> str:
        if self.sated:
            return message(
                "holds on for {amount} a round, until it has dealt {most}",
                amount=self.amount,
                most=self.sated,
            )
        return message("holds on for {amount} a round", amount=self.amount)


@plugin.step(always=True, label="{actor}'s {0}")
def squeeze(ctx: Context, name: str, place: int) -> None:
    """The actor's hold on the target does its work again, if both are still in it."""
    me, victim = ctx.actor, ctx.target
    able = ctx.standing(me) and not first_condition(ctx, me, HELPLESS)
    if able and ctx.standing(victim) and ctx.has(victim, GRASPED) and within(ctx, me, victim):
        ctx.later(squeeze(name, place), Moment.AFTER_ENEMY, rounds=1)
        ctx.then(_squeeze_once(name, place))
    else:
        _release(ctx, me)


@plugin.step()
def _squeeze_once(ctx: Context, name: str, place: int) -> None:
    me, power, hold = ctx.actor, power_of(ctx, name), effect_at(ctx, name, place)
    if not (power and isinstance(hold, Squeeze)):
        _release(ctx, me)
        return
    amount = roll_formula(ctx, power, hold.amount, message("damage"))
    ctx.say(SQUEEZES, name=label(name))
    ctx.then(deal(blow_of(power, amount)))
    if hold.sated and ctx.get(me, GRIPS):
        ctx.add(me, DRUNK, amount)
        ctx.then(_leave_if_sated())


@plugin.step()
def _leave_if_sated(ctx: Context) -> None:
    if ctx.has(ctx.actor, DRUNK, 0):
        _release(ctx, ctx.actor)
        if fell(ctx, ctx.actor, Fate.FLED):
            ctx.say(SATED)


@holds.on(hooks.turn)
def too_busy(ctx: Context) -> bool | None:
    if ctx.get(ctx.actor, BUSY) and _is_holding(ctx, ctx.actor):
        ctx.say(HOLDS_ON)
        return True
    return None


@holds.on(seams.harmed)
def falls_away(ctx: Context, blow: Blow) -> None:
    who = ctx.target
    if ctx.get(who, GRIPS) and not ctx.standing(who):
        _release(ctx, who)
    if ctx.has(who, LIMBS_BUSY) and not ctx.standing(who):
        ctx.everyone().and_fallen().where(GRABBED_BY, who).each(_slip_free())
    if ctx.foes(who).and_fallen().having(SWALLOWED) and not ctx.standing(who):
        ctx.foes(who).and_fallen().where(SWALLOWED_BY, who).each(_climb_out(), target=who)


@plugin.step()
def _slip_free(ctx: Context) -> None:
    loosen(ctx, ctx.actor, ctx.get(ctx.actor, LIMBS_ON))


@holds.on(hooks.refusal)
def held_back(ctx: Context, order: Order) -> str | None:
    me = ctx.actor
    if order.target and order.target is not me and ctx.has(order.target, SWALLOWED):
        return message("the target has been swallowed")
    if order.action in ("save", "struggle") or not (captor := captor_of(ctx, me)):
        return None
    if ctx.has(me, SWALLOWED):
        inside = order.action == "attack" and order.target is captor
        return None if inside else message("one who is swallowed can only attack the swallower")
    return held_in_place(ctx, me) if order.action in (*MOVES, "cast", "shoot") else None


def held_in_place(ctx: Context, who: Combatant) -> str | None:
    """Refuse a move to somebody in the grasp of a monster that is no smaller."""
    captor = captor_of(ctx, who)
    pinned = captor and body_of(ctx, captor).size >= body_of(ctx, who).size
    return message("being grasped prevents it") if pinned else None


@holds.action("struggle", aim="nobody", once=True)
def struggle(ctx: Context, order: Order) -> None:
    """Try to break a monster's hold, as one would force a door."""
    me, scores = ctx.actor, current_sheet(ctx, ctx.actor).abilities
    faces = table_row(OPEN_DOORS, scores.strength * 100 + scores.exceptional)
    if ctx.check("d6", message("open doors"), faces, under=True):
        _release(ctx, captor_of(ctx, me))
        loosen(ctx, me, 1)
    else:
        ctx.say(STRUGGLES)


@struggle.refuses
def no_escape(ctx: Context, order: Order) -> str | None:
    if not ctx.has(ctx.actor, GRASPED) or not (captor := captor_of(ctx, ctx.actor)):
        return message("it is for one who is grasped")
    return None if ctx.get(captor, ESCAPABLE) else message("only the holder's fall ends this hold")


@effect("swallow")
class Swallow(Effect):
    """The victim is swallowed whole, and dies unless the swallower falls first."""

    rounds: Annotated[Formula, Field(min_length=1)] = "6"
    amount: Formula = ""

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        size = body_of(ctx, who).size
        return size <= max(body_of(ctx, ctx.actor).size - 1, 0) and not ctx.has(who, SWALLOWED)

    def apply(self, ctx: Context, use: Use) -> None:
        me, victim = ctx.actor, ctx.target
        if ctx.has(victim, BODIES, 2):
            slay(ctx)
            return
        rounds = max(roll_formula(ctx, use.power, self.rounds, message("rounds to live")), 1)
        ctx.set(victim, SWALLOWED, 1)
        ctx.set(victim, SWALLOWED_BY, me)
        ctx.set(victim, ROUNDS_INSIDE, 0)
        ctx.set(me, ENGAGES, NOBODY)
        ctx.say(SWALLOWS, rounds=rounds)
        ctx.later(digest(use.power.name, use.place, rounds), Moment.END, rounds=1)

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        return worth_disabling(ctx, who)

    def describe(self) -> str:
        time = as_time(self.rounds)
        if self.amount:
            return message(
                "swallows whole for {amount} a round, and kills in {time}", amount=self.amount, time=time
            )
        return message("swallows whole, and kills in {time}", time=time)


@plugin.step(always=True, label="{target} is inside {actor}")
def digest(ctx: Context, name: str, place: int, rounds: int) -> None:
    """The target spends one more round inside the actor."""
    me, victim = ctx.actor, ctx.target
    power, gullet = power_of(ctx, name), effect_at(ctx, name, place)
    if not ctx.has(victim, SWALLOWED) or ctx.get(victim, FATE) is Fate.DEAD:
        return
    if ctx.get(me, FATE) not in (Fate.STANDING, Fate.FLED) or not (power and isinstance(gullet, Swallow)):
        ctx.then(_climb_out(), actor=victim, target=me)
        return
    ctx.copy(victim, POSITION, (me, POSITION))
    ctx.add(victim, ROUNDS_INSIDE, 1)
    if rounds == 1:
        slay(ctx)
        return
    if gullet.amount:
        ctx.then(deal(blow_of(power, roll_formula(ctx, power, gullet.amount, message("damage")))))
    ctx.later(digest(name, place, rounds - 1), Moment.END, rounds=1)


@plugin.step()
def _climb_out(ctx: Context) -> None:
    if ctx.has(ctx.actor, SWALLOWED):
        lift(ctx, ctx.actor, SWALLOWED)
        ctx.say(LETS_GO, victim=ctx.actor, holder=ctx.target)


@holds.on(hooks.adjust, last=True)
def from_inside(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose == ARMOUR_CLASS and occasion.other and ctx.has(occasion.other, SWALLOWED):
        modifiers.append(holds.modifier(INSIDE_AC - total(modifiers), message("from inside")))


@holds.modifies("damage")
def ever_more_feebly(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not ctx.has(who, SWALLOWED):
        return None
    return holds.modifier(-1 - ctx.get(who, ROUNDS_INSIDE), message("swallowed"))


@holds.on(hooks.reduce)
def out_of_harms_way(ctx: Context, blow: Blow) -> Blow | None:
    inside = (
        ctx.has(ctx.target, SWALLOWED) and ctx.actor and ctx.actor is not ctx.get(ctx.target, SWALLOWED_BY)
    )
    return harmless(blow) if inside else None
