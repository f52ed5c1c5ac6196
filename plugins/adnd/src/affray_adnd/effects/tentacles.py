"""Holds by several limbs at once, which may pin a victim, smother them, or be cut through."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from affray import (
    BODIES,
    NOBODY,
    Attack,
    Blow,
    Combatant,
    Context,
    Fate,
    Modifier,
    Moment,
    Occasion,
    Order,
    approach,
    deal,
    fell,
    first_allowed,
    hooks,
    inflict,
    joined,
    message,
    within,
)
from affray_adnd import seams
from affray_adnd.casting import mean_of, roll_formula
from affray_adnd.effects.conditions import worth_disabling
from affray_adnd.effects.damage import blow_of
from affray_adnd.effects.holds import (
    ESCAPABLE,
    GRABBED_BY,
    GRASPED,
    LIMBS_BUSY,
    LIMBS_ON,
    PINNED,
    SEIZES,
    SQUEEZES,
    holds,
    loosen,
)
from affray_adnd.effects.slaying import slay
from affray_adnd.formulas import Formula, as_time
from affray_adnd.game import HELPLESS, HP, SYSTEM, first_condition, plugin
from affray_adnd.gear import Weapon
from affray_adnd.labels import label
from affray_adnd.movement import move
from affray_adnd.power import Effect, Power, Use, effect
from affray_adnd.routines import MELEE, fight
from affray_adnd.sheet import AdndSheet
from affray_adnd.targets import effect_at, power_of

BOTH_ARMS_UP_TO, ONE_ARM_UP_TO = 25, 75
"""On d100."""
WORTH_CUTTING = 3
"""The tactic cuts at a limb if the body has so many times its hit points left."""

LIMBS_LOST = plugin.track("limbs_lost", 0, lasting=True)
LIMB_WOUND = plugin.track("limb_wound", 0)
"""The damage done to a limb that holds somebody."""
HAMPERED = plugin.track("hampered", 0)
"""What a hold takes off its victim's rolls to hit."""
CUTS_FOR = plugin.track("cuts_for", NOBODY)
"""The victim whom somebody is cutting free."""

CANNOT_STIR = plugin.wording("cannot_stir", "{actor} is pinned, and does nothing.")
SMOTHERED = plugin.wording("smothered", "{target} is smothered.")
CUT = plugin.wording("limb_cut", "The limb that holds {victim} takes {amount} damage.")
SEVERED = plugin.wording("limb_severed", "A limb of {target} is cut through.")
MAIMED = plugin.wording("maimed", "{target} has lost too many limbs, and makes off.")


@effect("grab")
class Grab(Effect):
    """Each attack that hits keeps hold, and attacks no more until it lets go."""

    amount: Formula = ""
    pins: Literal["never", "by chance", "always"] = "never"
    hampers: Annotated[int, Field(ge=0, le=10)] = 0
    smothers: Formula = ""
    escape: bool = False
    sever: Annotated[int, Field(ge=0, le=1000)] = 0
    at_a_stroke: bool = False
    flees_at: Annotated[int, Field(ge=1, le=20)] | None = None

    any_game: ClassVar[bool] = True

    def affects(self, ctx: Context, who: Combatant) -> bool:
        return ctx.standing(who) and not (self.smothers and ctx.get(who, GRABBED_BY) is ctx.actor)

    def apply(self, ctx: Context, use: Use) -> None:
        me, victim, captor = ctx.actor, ctx.target, ctx.get(ctx.target, GRABBED_BY)
        # A unit's members cannot be told apart, so it neither keeps a hold nor is kept in one.
        if ctx.has(me, BODIES, 2) or ctx.has(victim, BODIES, 2) or (captor and captor is not me):
            return
        if not captor and not inflict(ctx, victim, GRASPED):
            return
        ctx.set(victim, GRABBED_BY, me)
        ctx.add(victim, LIMBS_ON, 1)
        ctx.add(me, LIMBS_BUSY, 1)
        ctx.set(me, ESCAPABLE, self.escape)
        ctx.say(SEIZES)
        if not captor:
            self._take_hold(ctx, use)

    def _take_hold(self, ctx: Context, use: Use) -> None:
        pinned, hampers = self.pins == "always", self.hampers
        if self.pins == "by chance":
            roll = ctx.check("d100", message("arms held"), BOTH_ARMS_UP_TO, under=True)
            pinned, hampers = roll.passed, 1 if roll.at_least(ONE_ARM_UP_TO + 1) else 3
        ctx.set(ctx.target, PINNED, int(pinned))
        ctx.set(ctx.target, HAMPERED, hampers)
        ctx.set(ctx.target, LIMB_WOUND, 0)
        breath = roll_formula(ctx, use.power, self.smothers, message("rounds to live"))
        ctx.cancel(wring, ctx.target)
        ctx.later(
            wring(label(use.power.name), use.place, breath), Moment.AFTER_ENEMY, rounds=1, actor=ctx.target
        )

    def worth(self, ctx: Context, power: Power, who: Combatant) -> float:
        disables = self.pins == "always" or self.smothers
        return 2 * mean_of(ctx, power, self.amount) + (worth_disabling(ctx, who) if disables else 0)

    def describe(self) -> str:
        holding = message("holds on for {amount} a round", amount=self.amount)
        parts = (
            (True, holding if self.amount else message("holds on")),
            (self.pins == "always", message("pins its victim")),
            (self.pins == "by chance", message("may pin its victim")),
            (self.hampers, message("{bonus:+} to hit and to damage", bonus=-self.hampers)),
            (self.smothers, message("smothers in {time}", time=as_time(self.smothers or "0"))),
            (self.sever, message("{points} damage severs the limb", points=self.sever)),
        )
        return joined(words for given, words in parts if given)


@plugin.step(always=True, label="the {0} that holds {actor}")
def wring(ctx: Context, name: str, place: int, breath: int) -> None:
    """The limbs that hold the actor do their work again. So many rounds of `breath` are left, or 0 for any."""
    victim, holder = ctx.actor, ctx.get(ctx.actor, GRABBED_BY)
    able = ctx.standing(holder) and not first_condition(ctx, holder, HELPLESS)
    if able and ctx.standing(victim) and ctx.has(victim, GRASPED):
        ctx.later(wring(name, place, max(breath - 1, 0)), Moment.AFTER_ENEMY, rounds=1)
        ctx.then(_tighten(name, place, breath == 1), actor=holder, target=victim)
    else:
        loosen(ctx, victim, ctx.get(victim, LIMBS_ON))


@plugin.step()
def _tighten(ctx: Context, name: str, place: int, fatal: bool) -> None:
    power, grab = power_of(ctx, name), effect_at(ctx, name, place)
    if not (power and isinstance(grab, Grab)):
        loosen(ctx, ctx.target, ctx.get(ctx.target, LIMBS_ON))
    elif fatal:
        ctx.say(SMOTHERED)
        slay(ctx)
    elif grab.amount:
        ctx.say(SQUEEZES, name=label(name))
        for _ in range(ctx.get(ctx.target, LIMBS_ON)):
            ctx.then(_crush(name, grab.amount))


@plugin.step()
def _crush(ctx: Context, name: str, amount: str) -> None:
    if (power := power_of(ctx, name)) and ctx.standing(ctx.target):
        ctx.then(deal(blow_of(power, roll_formula(ctx, power, amount, message("damage")))))


def _grab_of(who: Combatant) -> tuple[Power, Grab] | None:
    if who.system != SYSTEM:
        return None
    for power in who.sheet(AdndSheet).triggers.get("hit", ()):
        for each in power.all_effects:
            if isinstance(each, Grab):
                return power, each
    return None


def _holder_of(ctx: Context, who: Combatant) -> Combatant:
    held = ctx.has(who, GRASPED) and ctx.standing(holder := ctx.get(who, GRABBED_BY))
    return holder if held else NOBODY


@holds.on(seams.more_attacks, last=True)
def free_limbs_only(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if not (found := _grab_of(ctx.actor)):
        return
    power, taken = found[0], ctx.get(ctx.actor, LIMBS_BUSY) + ctx.get(ctx.actor, LIMBS_LOST)
    limbs = [each for each in attacks if not power.attacks or each.weapon in power.attacks]
    for each in limbs[: len(limbs) if power.both and taken else taken]:
        attacks.remove(each)


@holds.on(hooks.turn)
def pinned_fast(ctx: Context) -> bool | None:
    me = ctx.actor
    if not ctx.has(me, PINNED) or not (holder := _holder_of(ctx, me)) or ctx.get(holder, ESCAPABLE):
        return None
    ctx.say(CANNOT_STIR)
    return True


@holds.on(hooks.refusal)
def arms_held(ctx: Context, order: Order) -> str | None:
    pinned = order.action not in ("save", "struggle") and ctx.has(ctx.actor, PINNED)
    return message("being pinned prevents it") if pinned and _holder_of(ctx, ctx.actor) else None


@holds.modifies("to hit", "damage")
def hampered(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if not (found := _grab_of(_holder_of(ctx, who))):
        return None
    points = ctx.get(who, HAMPERED) if occasion.purpose == "to hit" else found[1].hampers
    return holds.modifier(-points, GRASPED.name) if points else None


@holds.action("sever", aim="anyone", once=True)
def sever(ctx: Context, order: Order) -> None:
    """Cut at a limb that holds you, or the friend named."""
    victim = order.target or ctx.actor
    ctx.set(ctx.actor, CUTS_FOR, victim)
    ctx.then(_cut_at_it(), target=_holder_of(ctx, victim))


@sever.refuses
def nothing_to_sever(ctx: Context, order: Order) -> str | None:
    found = _grab_of(_holder_of(ctx, order.target or ctx.actor))
    return None if found and found[1].sever else message("it is for a limb that has hold, and can be cut")


@plugin.step()
def _cut_at_it(ctx: Context) -> None:
    if within(ctx, ctx.actor, ctx.target) or approach(ctx, ctx.actor, ctx.target, move(ctx)):
        fight(ctx, MELEE | {"sever"})


@holds.on(hooks.damage, first=True)
def wound_a_limb(ctx: Context, blow: Blow) -> bool | None:
    if "sever" not in blow.tags or not (found := _grab_of(who := ctx.target)):
        return None
    grab, victim = found[1], ctx.get(ctx.actor, CUTS_FOR)
    if _holder_of(ctx, victim) is not who:
        return None
    ctx.say(CUT, victim=victim, amount=blow.amount)
    if blow.amount < grab.sever and not ctx.has(victim, LIMB_WOUND, grab.sever - blow.amount):
        ctx.add(victim, LIMB_WOUND, 0 if grab.at_a_stroke else blow.amount)
        return True
    ctx.say(SEVERED)
    ctx.set(victim, LIMB_WOUND, 0)
    ctx.add(who, LIMBS_LOST, 1)
    loosen(ctx, victim, 1)
    if grab.flees_at and ctx.has(who, LIMBS_LOST, grab.flees_at) and fell(ctx, who, Fate.FLED):
        ctx.say(MAIMED)
    return True


@holds.on(hooks.tactic)
def get_loose(ctx: Context) -> Order | None:
    if not (found := _grab_of(holder := _holder_of(ctx, ctx.actor))):
        return None
    if ctx.has(ctx.actor, PINNED):
        return first_allowed(ctx, Order("struggle"))
    cut = found[1].sever and ctx.has(holder, HP, WORTH_CUTTING * found[1].sever)
    return first_allowed(ctx, Order("sever")) if cut else None
