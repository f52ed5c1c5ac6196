"""The attack: from the order, through one roll to hit for each blow, to the defence or the damage."""

from collections.abc import Mapping
from typing import Any

from affray import (
    ACTED,
    ENGAGES,
    REACH,
    Attack,
    Blow,
    Call,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    behind,
    choose_foe,
    disabled,
    foreign,
    has_room,
    hooks,
    message,
    strike,
    within,
)
from affray_polaris import melee, shooting
from affray_polaris.body import LOCATIONS
from affray_polaris.catastrophes import risk_catastrophe
from affray_polaris.d20 import attempt
from affray_polaris.damage import damage_modifiers, roll_damage
from affray_polaris.gear import Weapon
from affray_polaris.initiative import (
    INTENDED,
    INTENT,
    TOP,
    UNSEEN,
    acting_together,
    initiative,
    phase_at,
    tick_at,
    weapon_used,
)
from affray_polaris.movement import PACE_WORDS, advance
from affray_polaris.other_games import defend_as_soldier
from affray_polaris.overexertion import exert, fight_on_old_wounds
from affray_polaris.preparations import WORDS, prepare
from affray_polaris.sheet import BARE_HANDS, sheet_of
from affray_polaris.state import BUSY, MODE, PACE, STUNNED, defenceless
from affray_polaris.system import plugin
from affray_polaris.weapons import (
    DROPPED,
    Use,
    best_melee_weapon,
    best_weapon,
    fault,
    guns_of,
    in_hand,
    spend,
    weapon_names,
)

SEVERAL_ATTACKS = {2: -5, 3: -7}
PHASES_APART = 5
BEAR_ON_DAMAGE = frozenset(["melee", "missile", "half damage"])

BY_HAND: dict[str, Any] = {"mode": ["offensive", "charge"], "flank": ["flank"], "grapple": ["grapple"]}
BY_GUN: dict[str, Any] = {
    "fire": {
        "single": "single",
        "rapid": "rapid",
        "burst": "burst",
        "short burst": "burst",
        "long burst": "long burst",
    },
    "bullets": int,
    "effect": ["for damage"],
    "aim": int,
    "water": int,
}
EITHER: Mapping[str, Any] = WORDS | {
    "weapon": weapon_names,
    "location": LOCATIONS,
    "spot": ["small spot"],
    "hands": ["off hand", "two weapons"],
    "pace": PACE_WORDS,
    "attacks": int,
}

attacks = plugin.rule("attacks", "An attack is a test of the weapon's skill.", essential=True)
multiple = plugin.rule("multiple_attacks", "Two attacks at -5 or three at -7, five phases apart.")

ATTACKS = plugin.wording("attacks", "{actor} attacks {target} with the {weapon}.", aside="{chance}")
ATTACKS_UNARMED = ATTACKS._replace(template=message("{actor} attacks {target} with bare hands."))
SHOOTS = plugin.wording("shoots", "{actor} shoots at {target} with the {weapon}.", aside="{chance}")
GROPES = plugin.wording("gropes", "{actor} cannot find {target}.")
LOSES_ATTACK = plugin.wording("loses_attack", "{actor} has no time for {lost:attack|attacks}.", vague="")


def weapon_for(ctx: Context, order: Order) -> Weapon:
    """Return the weapon that an order names or implies, or else the best for its target."""
    arms = sheet_of(ctx.actor).arms
    if order.get("weapon") in arms:
        return arms[order.get("weapon")]
    if order.get("grapple"):
        return arms[BARE_HANDS]
    if any(option in BY_HAND for option, _ in order.options):
        return best_melee_weapon(ctx)
    if order.action not in ("attack", "finish off") or any(option in BY_GUN for option, _ in order.options):
        guns = guns_of(ctx.actor)
        fit = (gun for gun in guns if not shooting.cannot_fire(ctx, Use(gun, order)))
        return next(fit, guns[0] if guns else arms[BARE_HANDS])
    return best_weapon(ctx, order.target)


@attacks.on(weapon_used)
def to_attack_with(ctx: Context, order: Order) -> Use | None:
    attacking = order.action in ("attack", "shoot", "finish off") and order.target
    return Use(weapon_for(ctx, order), order) if attacking else None


@attacks.action(
    "attack",
    aliases=["attaque"],
    options={**EITHER, **BY_HAND, **BY_GUN},
    several=True,
    any_game=True,
)
def attack(ctx: Context, order: Order) -> None:
    """Attack with the weapon named, or the best to hand. One who is too far for it closes instead."""
    me, weapon = ctx.actor, weapon_for(ctx, order)
    prepare(ctx, order, weapon)
    ctx.set(me, MODE, order.get("mode", ""))
    ctx.set(me, PACE, "")
    if pace := "fast" if order.get("mode") == "charge" else order.get("pace"):
        if not advance(ctx, pace) and weapon.melee:
            return
    elif weapon.melee and not within(ctx, me, order.target):
        if advance(ctx, "fast"):
            ctx.then(engage())
        return
    _time_attacks(ctx, order, weapon)
    if order.get("mode") == "charge":
        exert(ctx)
    else:
        fight_on_old_wounds(ctx)


@plugin.step()
def engage(ctx: Context) -> None:
    """The actor, who has closed and looked for a place, counts among the target's foes if there is room."""
    if has_room(ctx, ctx.actor, ctx.target):
        ctx.set(ctx.actor, ENGAGES, ctx.target)


@attacks.action("shoot", aliases=["fire", "tire"], options={**EITHER, **BY_GUN}, several=True, any_game=True)
def shoot(ctx: Context, order: Order) -> None:
    """Attack with a gun, even in contact."""
    attack.perform(ctx, order)


def _aimed(ctx: Context, order: Order) -> Order:
    """Aiming at a part of the body is a called shot. Otherwise it is an aimed one, of +1 if no more is said."""
    said = any(order.get(option) for option in ("location", "spot", "aim"))
    return order if said else order._replace(options=(*order.options, ("aim", 1)))


attack.shorthand("charge", {"mode": "charge"})
attack.shorthand("grapple", {"grapple": "grapple"})
shoot.shorthand("aim", _aimed)


@attacks.action(
    "finish off",
    aim="anyone",
    options={option: EITHER[option] for option in ("weapon", "location")},
    once=True,
    any_game=True,
)
def finish_off(ctx: Context, order: Order) -> None:
    """Attack somebody who is down or has surrendered. They have no defence."""
    if order.target:  # An overruled order may name nobody.
        attack.perform(ctx, order)


def _time_attacks(ctx: Context, order: Order, weapon: Weapon) -> None:
    """Make the first attack now, and put any others five phases apart."""
    options, foes = dict(order.options), (order.target, *order.others)
    two_pistols = bool(order.others) and options.get("hands") == "two weapons" and "attacks" not in options
    if order.others and not two_pistols:
        # Only an overruled order has more foes than attacks.
        options["attacks"] = min(max(options.get("attacks", 1), len(foes)), max(SEVERAL_ATTACKS))
    number = options.get("attacks", 1)
    timed = number > 1 and ctx.uses(initiative) and ctx.moment is Moment.TURN
    if timed:
        phase = phase_at(ctx.tick) if phase_at(ctx.tick) < TOP else sheet_of(ctx.actor).reaction
        options["attacks"] = min(number, max(phase - 1, 0) // PHASES_APART + 1)
        if options["attacks"] < number:
            ctx.say(LOSES_ATTACK, lost=number - options["attacks"])
    if two_pistols:
        # Two pistols at two targets: no bonus, and half the chance for the off hand.
        del options["hands"]
        ctx.then(one_attack(weapon.name, Order.to(order.action, **options)))
        ctx.then(
            one_attack(weapon.name, Order.to(order.action, **options, hands="half chance")), target=foes[1]
        )
        return
    call = one_attack(weapon.name, Order.to(order.action, **options))
    ctx.then(call)
    for later in range(1, options.get("attacks", 1)):
        foe = foes[min(later, len(foes) - 1)]
        if timed:
            tick = tick_at(phase - PHASES_APART * later, sheet_of(ctx.actor).reaction)
            ctx.later(further_attack(call), Moment.TURN, tick=tick, target=foe)
        else:
            ctx.then(further_attack(call), target=foe)


@plugin.step(label="{actor} attacks again")
def further_attack(ctx: Context, call: Call) -> None:
    foe = ctx.target if ctx.standing(ctx.target) else choose_foe(ctx)
    if (
        foe
        and not ctx.has(ctx.actor, STUNNED)
        and not ctx.has(ctx.actor, DROPPED)
        and not disabled(ctx, ctx.actor)
    ):
        ctx.then(call, target=foe)


@plugin.step()
def one_attack(ctx: Context, name: str, order: Order) -> None:
    """The actor makes one blow or shot at the target, if it can still be made."""
    me, foe, weapon = ctx.actor, ctx.target, sheet_of(ctx.actor).arms.get(name)
    if not weapon or fault(ctx, weapon, shooting.bullets(Use(weapon, order))):
        return
    if not within(ctx, me, foe, weapon.ranges[-1] if weapon.ranges else REACH):
        return
    tags = {order.get(option) for option in ("haste", "hands", "flank", "grapple", "mode")} - {None}
    if not weapon.melee:
        spend(ctx, weapon, shooting.bullets(Use(weapon, order)))
    else:
        ctx.set(me, ENGAGES, foe)
        if melee.blind(ctx, me) and not attempt(ctx, me, "test", sheet_of(me).levels["observation"]):
            ctx.say(GROPES)
            return
    if order.get("pace") and order.get("mode") != "charge":
        tags.add("precision")
    tags |= {"melee" if weapon.melee else "missile", *_state_of_play(ctx, weapon)}
    ctx.then(strike(Attack(name, frozenset(tags), order)))


def _state_of_play(ctx: Context, weapon: Weapon) -> list[str]:
    me, foe = ctx.actor, ctx.target
    tags = ["unarmed"] * (weapon.skill == "unarmed") + ["half damage"] * melee.softened(ctx, weapon)
    if weapon.melee and behind(ctx, me, foe) and ctx.get(foe, ENGAGES) is not me:
        tags.append("flank")
    if ctx.get(me, UNSEEN) or (not ctx.standing(foe) if foreign(me, foe) else defenceless(ctx, foe)):
        return [*tags, "unaware"]
    if acting_together(ctx, me, foe):
        return [*tags, "simultaneous", *["exchange"] * _strikes_back(ctx, foe)]
    return tags


def _strikes_back(ctx: Context, foe: Combatant) -> bool:
    """Tell whether a foe's action in this instant is a blow at the actor, which leaves no defence."""
    intent = ctx.get(foe, INTENT)
    if not (intent and intent.action == "attack" and ctx.get(foe, INTENDED) is ctx.actor):
        return False
    if ctx.has(foe, STUNNED) or not in_hand(ctx, foe).melee or not has_room(ctx, foe, ctx.actor):
        return False
    if not ctx.get(foe, ACTED):
        return not ctx.has(foe, BUSY)
    # One who was out of reach has spent the action on closing.
    return not ctx.get(foe, PACE) or bool(intent.get("pace")) or intent.get("mode") == "charge"


@attacks.on(hooks.attack)
def roll_to_hit(ctx: Context, attack: Attack) -> list[Blow]:
    """Roll the attacker's test. The defence and the damage follow as steps, and the last deals the blow."""
    me, foe, sheet = ctx.actor, ctx.target, sheet_of(ctx.actor)
    weapon = sheet.arms.get(attack.weapon) or best_weapon(ctx, foe)
    tags = attack.tags | {"melee" if weapon.melee else "missile"}
    use = Use(weapon, attack.detail if isinstance(attack.detail, Order) else Order("attack"))
    result = attempt(ctx, me, "to hit", sheet.levels[weapon.skill], foe, tags=tags, about=use)
    wording = ATTACKS_UNARMED if weapon.name == BARE_HANDS else ATTACKS if weapon.melee else SHOOTS
    if ctx.narrated:
        # A simultaneous hit lands later, so a crowd's sum would call it a miss.
        wording = wording._replace(notable=bool(result) and "simultaneous" in tags)
        ctx.say(wording, weapon=weapon.label, chance=result.reckoning)

    hit = None
    if result and "grapple" in tags:
        hit = melee.seize()
    elif result:
        given = [
            attacks.modifier(
                result.modifier, message("critical success") if result.critical else message("success")
            )
        ]
        bonuses = damage_modifiers(ctx, use, tags, after=result.check, given=given * (result.modifier > 0))
        hit = roll_damage(weapon.name, tags & BEAR_ON_DAMAGE, use.order.get("location", ""), bonuses)
    if hit and "simultaneous" in tags:
        hit = once_both_have_struck(hit)

    if not weapon.melee or tags & {"unaware", "exchange"}:
        ctx.then(hit or miss())
    elif foreign(me, foe):
        ctx.then(defend_as_soldier(result.margin if result else -1, hit))
    else:
        ctx.then(melee.defend(tags & {"melee", "flank", "unarmed"}, result.margin if result else -1, hit))
    risk_catastrophe(ctx, result, me, foe, weapon.name)
    return []


@plugin.step(always=True)
def miss(ctx: Context) -> None:
    ctx.say(melee.MISSES)


@plugin.step(always=True)
def once_both_have_struck(ctx: Context, hit: Call) -> None:
    """Hold a hit back to the end of the instant, so that it cannot spoil a simultaneous attack."""
    ctx.later(hit, Moment.TURN, tick=ctx.tick)


@multiple.modifies("to hit")
def dividing_effort(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    number = occasion.about.order.get("attacks", 1) if isinstance(occasion.about, Use) else 1
    return (
        multiple.modifier(SEVERAL_ATTACKS[number], message("for {number} attacks", number=number))
        if number > 1
        else None
    )
