"""The grapple-lock and the grab."""

from affray import (
    ENGAGES,
    NOBODY,
    REACH,
    Attack,
    Check,
    Combatant,
    Context,
    Crowd,
    Modifier,
    Occasion,
    Order,
    Track,
    engaging,
    hooks,
    inflict,
    lift,
    message,
    total,
)
from affray_adnd import (
    FIST,
    UNABLE,
    AdndSheet,
    Weapon,
    attacks_this_round,
    first_condition,
    haste_factor,
    held_in_place,
    melee_attacks,
    out_of_reach,
    queue_attacks,
    roll_to_hit,
    seams,
)
from affray_derenworld.attacks import opportunity
from affray_derenworld.game import has_surprise, plugin
from affray_derenworld.hands import disarm, free_hands, is_armed
from affray_derenworld.strength import NO_PURCHASE, WRESTLING, wins_strength_roll

# What a grab can be after, and the penalties to the DEX check for an object.
PRIZES = (message("limb"), message("weapon"), message("object"))
FASTENING = {message("attached"): -2, message("worn"): -4}
SMALLNESS = {message("small"): -2, message("very small"): -4}
AWARE = -2

NEEDS_FREEDOM = frozenset(
    [
        "ambush",
        "bypass",
        "cast",
        "charge",
        "close",
        "evade",
        "flee",
        "rush",
        "leap",
        "overbear",
        "rearm",
        "retreat",
        "stalk",
    ]
)

GRAPPLED = plugin.condition("grappled")
HOLDS: Track[Combatant] = plugin.track("holds", NOBODY)
GRIP = plugin.track("grip", 0)
"""How many of the victim's attacks a hold blocks: two for a lock, and one for a limb."""
LOCK, LIMB = 2, 1

GOES_FOR = plugin.wording("goes_for", "{actor} tries to grapple {target}.")
GRABS_AT = plugin.wording("grabs_at", "{actor} tries to grab at {target}.")
LOCKS = plugin.wording("locks", "{actor} has {target} in a lock.")
HOLDS_LIMB = plugin.wording("holds_limb", "{actor} has {target} by a limb.")
KEEPS_HOLD = plugin.wording("keeps_hold", "{actor} keeps hold of {target}.")
THROWS_OFF = plugin.wording("throws_off", "{target} throws {actor} off.")
SNATCHES = plugin.wording("snatches", "{actor} snatches {target}'s {prize}.")
KEEPS_IT = plugin.wording("keeps_it", "{target} keeps the {prize}.")
BREAKS_FREE = plugin.wording("breaks_free", "{actor} breaks {target}'s hold.")
STRUGGLES = plugin.wording("struggles", "{actor} struggles in vain against {target}.")
LETS_GO = plugin.wording("lets_go", "{actor} lets go of {victim}.")

grapple = plugin.rule(
    "grapple",
    "Both hands, a hit on AC 0 and a strength roll lock a weapon or two natural attacks.",
    topic="grappling",
)
grab = plugin.rule(
    "grab", "One hand and a hit on AC 0 hold a limb on a strength roll, or take an object on a DEX check."
)
holds = plugin.rule(
    "holds", "The held lose the attacks that are blocked, cannot move off, and may break free."
)


def holders(ctx: Context, who: Combatant) -> Crowd:
    """Return those who have a hold on somebody, and are able to keep it."""
    crowd = ctx.foes(who).where(HOLDS, who).within(REACH, who)
    for condition in UNABLE:
        crowd = crowd.lacking(condition)
    return crowd


def is_held(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody is in a grapple or a grab."""
    return ctx.has(who, GRAPPLED) and bool(holders(ctx, who))


def attacks_blocked(ctx: Context, who: Combatant) -> int:
    """Count the attacks of a routine that holds keep from somebody."""
    return sum(ctx.get(each, GRIP) for each in holders(ctx, who)) if ctx.has(who, GRAPPLED) else 0


def pinned(ctx: Context, who: Combatant) -> bool:
    """Tell whether holds leave somebody no attack. Any hold stops a weapon."""
    blocked = attacks_blocked(ctx, who)
    return blocked > 0 and (is_armed(ctx, who) or blocked >= len(who.sheet(AdndSheet).routine))


def _step_one(ctx: Context, *, needs_weapon: bool) -> None:
    """The opportunity attack, from a foe who is in a position to fight, and neither surprised nor saturated."""
    me, foe = ctx.actor, ctx.target
    saturated = engaging(ctx, foe).without(me).at_least(max(len(foe.sheet(AdndSheet).routine), 1))
    if not (saturated or has_surprise(ctx, me, foe)) and (is_armed(ctx, foe) or not needs_weapon):
        ctx.then(opportunity(), actor=foe, target=me)
    ctx.set(me, ENGAGES, foe)


def _step_two(ctx: Context, called: bool) -> bool:
    """A roll to hit AC 0."""
    if not (ctx.standing(ctx.actor) and ctx.standing(ctx.target)):
        return False
    tags = WRESTLING.tags | {"hold", "called hold"} if called else WRESTLING.tags | {"hold"}
    hit = roll_to_hit(
        ctx, WRESTLING._replace(tags=tags), FIST, [holds.modifier(0, message("AC 0 for a hold"))]
    )
    if not hit:
        ctx.say(NO_PURCHASE)
    return hit.passed


@holds.modifies("to hit")
def an_easier_hold(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if "hold" not in occasion.tags:
        return None
    called = [holds.modifier(1, message("called shot"))] * ("called hold" in occasion.tags)
    return called + [holds.modifier(2, message("surprise"))] * has_surprise(ctx, who, occasion.other)


def _take_hold(ctx: Context, grip: int) -> None:
    me, foe = ctx.actor, ctx.target
    if wins_strength_roll(ctx, me, foe) and inflict(ctx, foe, GRAPPLED):
        ctx.set(me, HOLDS, foe)
        ctx.set(me, GRIP, grip)
        ctx.say(LOCKS if grip == LOCK else HOLDS_LIMB)
    else:
        ctx.say(THROWS_OFF)


def has_lock(ctx: Context, who: Combatant, on: Combatant) -> bool:
    """Tell whether one has another in a lock."""
    return ctx.get(who, HOLDS) is on and ctx.has(who, GRIP, LOCK) and ctx.has(on, GRAPPLED)


@grapple.action("grapple", aliases=["lock"], options={"shot": [message("called")]})
def go_for_a_lock(ctx: Context, order: Order) -> None:
    """Spend the round's attacks to lock a foe with both hands, or to keep the lock."""
    if has_lock(ctx, ctx.actor, ctx.target):
        ctx.say(KEEPS_HOLD)
        return
    ctx.say(GOES_FOR)
    if tries := attacks_this_round(ctx, haste_factor(ctx, ctx.actor)):
        _step_one(ctx, needs_weapon=True)
    for _ in range(tries):
        ctx.then(lock(bool(order.get("shot"))))


@go_for_a_lock.refuses
def cannot_grapple(ctx: Context, order: Order) -> str | None:
    if free_hands(ctx, ctx.actor) < 2:
        return message('a grapple needs both hands free; "stow" frees them')
    return out_of_reach(ctx, order)


@plugin.step()
def lock(ctx: Context, called: bool) -> None:
    """The actor hits AC 0, and then wins a strength roll."""
    if not has_lock(ctx, ctx.actor, ctx.target) and _step_two(ctx, called):
        _take_hold(ctx, LOCK)


@grab.action(
    "grab",
    aliases=["snatch"],
    options={
        "prize": PRIZES,
        "fastening": list(FASTENING),
        "size": list(SMALLNESS),
        "shot": [message("called")],
    },
    once=True,
)
def reach_for(ctx: Context, order: Order) -> None:
    """Spend one attack to seize a foe's limb, weapon or object: attached or worn, small or very small."""
    details = tuple(filter(None, [order.get("fastening"), order.get("size")]))
    ctx.say(GRABS_AT)
    _step_one(ctx, needs_weapon=False)
    ctx.then(seize(order.get("prize", "object" if details else "limb"), details, bool(order.get("shot"))))
    ctx.then(other_attacks())


@reach_for.refuses
def cannot_grab(ctx: Context, order: Order) -> str | None:
    if not free_hands(ctx, ctx.actor):
        return message('a grab needs a free hand; "stow" frees both')
    if order.get("prize") == "limb" and (order.get("fastening") or order.get("size")):
        return message("only an object is attached, worn or small")
    if order.get("prize") == "weapon" and not is_armed(ctx, order.target):
        return message("the target holds no weapon")
    return out_of_reach(ctx, order)


@plugin.step()
def seize(ctx: Context, prize: str, details: tuple[str, ...], called: bool) -> None:
    """The actor hits AC 0, and then holds a limb on a strength roll or takes an object on a DEX check."""
    me, foe = ctx.actor, ctx.target
    if not _step_two(ctx, called):
        return
    if prize == "limb":
        _take_hold(ctx, LIMB)
        return
    basis = [grab.modifier(me.sheet(AdndSheet).abilities.dexterity, message("DEX"))]
    basis += [grab.modifier((FASTENING | SMALLNESS)[detail], message(detail)) for detail in details]
    if not (has_surprise(ctx, me, foe) or first_condition(ctx, foe, UNABLE)):
        basis.append(grab.modifier(AWARE, message("owner aware")))
    taken = ctx.check("d20", message("DEX check"), total(basis), under=True, basis=basis)
    ctx.say(SNATCHES if taken else KEEPS_IT, prize=message(prize))
    if taken and prize == "weapon":
        disarm(ctx, foe)


@plugin.step()
def other_attacks(ctx: Context) -> None:
    """The actor makes the attacks that the grab has left."""
    if ctx.standing(ctx.actor):
        queue_attacks(ctx, melee_attacks(ctx)[1:])


@holds.on(seams.more_attacks, last=True)
def blocked_attacks(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if blocked := attacks_blocked(ctx, ctx.actor):
        del attacks[: None if pinned(ctx, ctx.actor) else blocked]


@holds.on(hooks.refusal)
def held_fast(ctx: Context, order: Order) -> str | None:
    me = ctx.actor
    if not is_held(ctx, me):
        return held_in_place(ctx, me) if order.action in NEEDS_FREEDOM else None
    if order.action in NEEDS_FREEDOM or (order.action in ("attack", "punch", "kick") and pinned(ctx, me)):
        return message('a hold prevents it; "break free" first')
    return None


def _release(ctx: Context, holder: Combatant, victim: Combatant) -> None:
    ctx.set(holder, HOLDS, NOBODY)
    if not holders(ctx, victim).without(holder):
        lift(ctx, victim, GRAPPLED)


@holds.on(seams.attacked)
def a_lock_takes_both_hands(ctx: Context, attack: Attack, roll: Check) -> None:
    me = ctx.actor
    if ctx.has(me, GRIP, LOCK) and (victim := ctx.get(me, HOLDS)):
        _release(ctx, me, victim)
        ctx.say(LETS_GO, victim=victim)


@holds.on(hooks.turn)
def nobody_holds_on(ctx: Context) -> None:
    if ctx.has(ctx.actor, GRAPPLED) and not holders(ctx, ctx.actor):
        lift(ctx, ctx.actor, GRAPPLED)


@holds.action("break free", aim="nobody", aliases=["struggle"])
def break_free(ctx: Context, order: Order) -> None:
    """Spend the round on a strength roll against each who holds on."""
    holders(ctx, ctx.actor).each_target(wrench())


@break_free.refuses
def not_held(ctx: Context, order: Order) -> str | None:
    return None if is_held(ctx, ctx.actor) else message("nobody has a hold")


@plugin.step()
def wrench(ctx: Context) -> None:
    """The strength roll is made again, and the target must win it to keep hold of the actor."""
    if wins_strength_roll(ctx, ctx.target, ctx.actor):
        ctx.say(STRUGGLES)
    else:
        _release(ctx, ctx.target, ctx.actor)
        ctx.say(BREAKS_FREE)
