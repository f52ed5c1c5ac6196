"""Coming to blows: closing, charging, leaping, and the weapon set against them."""

from affray import (
    ACTED,
    ENGAGES,
    NOBODY,
    REACH,
    Combatant,
    Context,
    Modifier,
    Occasion,
    Order,
    Track,
    approach,
    declared,
    engaging,
    hooks,
    message,
    total,
    within,
)
from affray_addon_initiative.game import APPROACHES, BLOWS, cancel, plugin
from affray_addon_initiative.movement import encumbered, walk
from affray_addon_initiative.segments import SEGMENTS, take_booked_turn, unbook
from affray_addon_initiative.weapon_speed import weapon_for
from affray_adnd import (
    ARMOUR_CLASS,
    BRACED,
    MELEE,
    SYSTEM,
    AdndSheet,
    advance,
    brace,
    cannot_charge,
    cannot_set_weapon,
    charge_tags,
    fight,
    in_hand,
    lose_wind,
    melee_names,
    move,
    one_routine,
    queue_attacks,
    receive_the_charge,
    seams,
    wield,
)

LEAP = 2 * REACH
"""In metres."""

CHARGING = plugin.track("charging", 0, each_round=True)
CLOSING = plugin.track("closing", 0, each_round=True)
SET_OUT_FREELY = plugin.track("set_out_freely", 0, each_round=True)
"""Nobody was fighting somebody when they set out, so a foe who has come up since is not one whom they leave."""
RECEIVES: Track[Combatant] = plugin.track("receives", NOBODY, each_round=True)
"""The foe whose arrival has brought somebody's turn forward."""

CHARGES = plugin.wording("charges", "{actor} charges {target}.", several="{actor} charge {target}.")
LEAPS = plugin.wording("leaps", "{actor} leaps on {target}.", several="{actor} leap on {target}.")
LONGER = plugin.wording("longer_weapon", "{actor} has the longer weapon, and strikes first.")

closing = plugin.rule(
    "close", "One who closes strikes on arriving, and the longer weapon is first.", topic="closing"
)
charging = plugin.rule(
    "charge",
    "A charge ignores initiative: the longer weapon is first, and the charger has no DEX bonus to AC.",
    topic="charging",
)
set_weapon = plugin.rule(
    "set_weapon",
    "A weapon set against a charge, a leap or a fall deals double damage.",
    topic="setting weapons",
)


def arrival(ctx: Context, order: Order) -> int | None:
    """Set the actor on the way, and return the segment on which they reach the target, or else the last."""
    me, charges = ctx.actor, order.action == "charge"
    if not ctx.uses(charging if charges else closing):
        return None
    ctx.set(me, CHARGING if charges else CLOSING, 1)
    if not engaging(ctx, me):
        ctx.set(me, SET_OUT_FREELY, 1)
    stride = move(ctx, "charge" if charges else "walk") / SEGMENTS
    segments = range(1, SEGMENTS)
    return next((each for each in segments if within(ctx, me, order.target, each * stride)), SEGMENTS)


@closing.action("close", aliases=["advance"], options={"weapon": melee_names}, any_game=True)
def close(ctx: Context, order: Order) -> None:
    """Walk up to a foe, and strike on arriving. The longer weapon is first."""
    if _cut_down_on_the_way(ctx, order):
        return
    there = within(ctx, ctx.actor, order.target)
    if not there and seams.leaves_melee(ctx, walk_up(order.get("weapon", ""))):
        return
    if there or advance(ctx):
        come_to_blows(ctx, order, MELEE)


@plugin.step()
def walk_up(ctx: Context, weapon: str) -> None:
    """The actor walks towards the target, and strikes on arriving."""
    if ctx.standing(ctx.actor) and advance(ctx):
        come_to_blows(ctx, Order.to("close", ctx.target, weapon=weapon), MELEE)


def _cut_down_on_the_way(ctx: Context, order: Order) -> bool:
    """Tell whether the actor has fallen in this segment. Only equal weapons would still strike together."""
    if ctx.standing(ctx.actor) or ctx.target.system != SYSTEM:
        return False
    return in_hand(ctx, ctx.target).length != weapon_for(ctx, order).length


@close.refuses
def already_there(ctx: Context, order: Order) -> str | None:
    if within(ctx, ctx.actor, order.target) and not _on_the_way(ctx, CLOSING):
        return message("the target is already within reach")
    return None


def _on_the_way(ctx: Context, how: Track[int]) -> bool:
    """One who set out this round goes through with it, even if the foe has come to meet them."""
    return ctx.has(ctx.actor, how) and not ctx.get(ctx.actor, ACTED)


def charge_factor(*, outdoors: bool, four_legs: bool) -> float:
    """Return how many times its move a creature covers in a charge."""
    return (3 / 2 if four_legs else 4 / 3) if outdoors else 2


@charging.on(hooks.movement)
def charging_speed(ctx: Context, who: Combatant, gait: str) -> float | None:
    if gait != "charge":
        return None
    four_legs = not who.sheet(AdndSheet).traits.isdisjoint(("four legs", "mounted"))
    return walk(ctx, who) * charge_factor(outdoors=ctx.outdoors, four_legs=four_legs)


@charging.action("charge", options={"weapon": melee_names}, once=True, any_game=True)
def charge(ctx: Context, order: Order) -> None:
    """Run at a foe and strike at +2, with no DEX bonus to armour class. The longer weapon is first."""
    if _cut_down_on_the_way(ctx, order):
        return
    ctx.say(CHARGES)
    ctx.set(ctx.actor, CHARGING, 1)
    lose_wind(ctx)
    if approach(ctx, ctx.actor, ctx.target, move(ctx, "charge")):
        come_to_blows(ctx, order, charge_tags(ctx))


@charge.refuses
def no_charge(ctx: Context, order: Order) -> str | None:
    if encumbered(ctx, ctx.actor):
        return message("it takes a lighter load")
    return cannot_charge(ctx, order, under_way=_on_the_way(ctx, CHARGING))


@charging.on(hooks.adjust)
def headlong(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if occasion.purpose != ARMOUR_CLASS or not ctx.has(who, CHARGING):
        return
    if who.sheet(AdndSheet).dex_ac < 0:
        cancel(modifiers, charging.modifier(0, message("no DEX bonus while charging")), "dex")
    else:
        modifiers.append(charging.modifier(1, message("charging")))


def come_to_blows(ctx: Context, order: Order, tags: frozenset[str]) -> None:
    """The actor has reached the target. The longer weapon strikes first, and equal ones together."""
    me, foe, weapon = ctx.actor, ctx.target, weapon_for(ctx, order)
    ctx.set(me, ENGAGES, foe)
    longer_by = in_hand(ctx, foe).length - weapon.length if foe.system == SYSTEM else None
    rushing = tags != MELEE
    if longer_by is not None and longer_by >= 0:
        met = rushing and seams.meets_charge(ctx)
        if not met and _awaits(ctx, foe):
            ctx.then(receive(longer_by > 0), actor=foe, target=me)
    ctx.then(strike_home(order.get("weapon", ""), tags, bool(longer_by)))
    if rushing and longer_by is not None and longer_by < 0 and ctx.has(foe, BRACED):
        ctx.then(run_onto_the_point())


def _awaits(ctx: Context, foe: Combatant) -> bool:
    """Tell whether a foe has a blow still to come this round, and nobody else to spend it on."""
    if ctx.get(foe, ACTED) or ctx.standing(ctx.get(foe, ENGAGES)):
        return False
    order = declared(ctx, foe)
    return order is not None and order.action in (*BLOWS, *APPROACHES)


@plugin.step()
def receive(ctx: Context, longer: bool) -> None:
    """The actor's turn comes now, against the target who has just arrived."""
    if longer:
        ctx.say(LONGER)
    ctx.set(ctx.actor, RECEIVES, ctx.target)
    unbook(ctx)
    take_booked_turn(ctx)


@plugin.step()
def strike_home(ctx: Context, name: str, tags: frozenset[str], must_stand: bool) -> None:
    """The actor strikes on arriving, unless a longer weapon has felled them. A rush ends in one routine."""
    me, weapon = ctx.actor, ctx.actor.sheet(AdndSheet).arms.get(name)
    if (must_stand and not ctx.standing(me)) or not ctx.standing(ctx.target):
        return
    if tags == MELEE:
        fight(ctx, tags, weapon)
        return
    if weapon:
        wield(ctx, weapon)
    queue_attacks(ctx, one_routine(me, tags, weapon))


@plugin.step()
def run_onto_the_point(ctx: Context) -> None:
    """The target's set weapon, though the shorter, has its blow if the target is still standing."""
    if ctx.standing(ctx.target):
        seams.meets_charge(ctx)


set_weapon.action("set", aim="nobody", aliases=["brace"], options={"weapon": melee_names})(
    brace.perform
).refuses(cannot_set_weapon)
set_weapon.on(seams.meets_charge)(receive_the_charge)


@set_weapon.on(hooks.adjust, last=True)
def impaled(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "set" in occasion.tags and occasion.purpose == "damage":
        # The whole damage is doubled: the dice, and the bonuses once more.
        modifiers.append(set_weapon.modifier(total(modifiers), message("set weapon"), times=2))


@set_weapon.action(
    "leap", aliases=["jump", "drop"], options={"weapon": melee_names}, once=True, any_game=True
)
def leap(ctx: Context, order: Order) -> None:
    """Leap or drop on a foe up to 6 m away, and strike. A set weapon meets it as it does a charge."""
    ctx.say(LEAPS)
    approach(ctx, ctx.actor, ctx.target, LEAP)
    come_to_blows(ctx, order, MELEE | {"leap"})


@leap.refuses
def no_leap_from_a_melee(ctx: Context, order: Order) -> str | None:
    leaves = not within(ctx, ctx.actor, order.target) and engaging(ctx, ctx.actor)
    return message('leaving a melee takes "close" or "flee"') if leaves else None


@leap.refuses
def too_far_to_leap(ctx: Context, order: Order) -> str | None:
    return (
        None
        if within(ctx, ctx.actor, order.target, LEAP)
        else message("a leap covers only {reach:.0f} m", reach=LEAP)
    )
