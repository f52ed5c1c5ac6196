"""When a monster's abilities act: as an action, on a hit, on sight, nearby, each round, when harmed, or always."""

from math import pi

from affray import (
    BODIES,
    ORDER,
    REACH,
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
    Recovery,
    bodies_in,
    engaged,
    hooks,
    inflict,
    message,
    most_attackers,
    on_each_body,
)
from affray_adnd import seams
from affray_adnd.casting import NIGHT, all_named, get_within_reach, out_of_range, reach_of, take_aim
from affray_adnd.game import (
    ASLEEP,
    BLINDED,
    DOZING,
    FOOT,
    HELPLESS,
    SYSTEM,
    UNCONSCIOUS,
    first_condition,
    plugin,
)
from affray_adnd.gear import Weapon
from affray_adnd.hit_points import NOTED
from affray_adnd.items.names import usable_names
from affray_adnd.items.using import FIZZLES, USED, cannot_use_item, use_item
from affray_adnd.labels import declare_labels, label
from affray_adnd.power import Power
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import UNSEEN, show_oneself
from affray_adnd.targets import can_affect, find_targets, touch_with

RECHARGING = plugin.track("recharging", frozenset[str]())
FACED = plugin.track("faced", frozenset[str]())
"""The names of the gazes and auras that somebody has met in this fight."""
CLAWED = plugin.track("clawed", 0)
"""The first attack of somebody's routine has just hit."""
FREELY_USED = plugin.track("freely_used", 0, each_round=True)
AVERTING = plugin.condition("looking away")
MIRROR = plugin.condition("using a mirror")

declare_labels(["ability"])

USES = plugin.wording("uses", "{actor} uses {name}.")
USES_ON = plugin.wording("uses_on", "{actor} uses {name} on {target}.")
MEETS = plugin.wording("meets", "{target} faces {actor}'s {name}.")
BURSTS = plugin.wording("bursts", "{actor}'s death lets loose its {name}.")
LOOKS_AWAY = plugin.wording("looks_away", "{target} looks away from {actor}.")

abilities = plugin.rule(
    "abilities", "A sheet's special attacks and powers act. A wound does not spoil one.", topic="abilities"
)
gazes = plugin.rule(
    "gazes", "One who looks away from a gaze is at -4 to hit, or at -2 with a mirror.", topic="gazes"
)


def _powers(who: Combatant, trigger: str) -> tuple[Power, ...]:
    return who.sheet(AdndSheet).triggers.get(trigger, ())


@abilities.on(hooks.uses_left)
def uses_of_abilities(ctx: Context, who: Combatant) -> list[tuple[str, int, int]]:
    used = ctx.get(who, USED)
    return [
        (label(power.name), max(power.uses - used.count(power.pool or power.name), 0), power.uses)
        for power in who.sheet(AdndSheet).powers
        if power.uses
    ]


def is_ready(ctx: Context, who: Combatant, power: Power) -> bool:
    """Tell whether one of somebody's abilities has a use left, and has recharged."""
    if any(ctx.has(who, ctx.condition(who, name)) for name in sorted(power.not_while)):
        return False
    if power.uses and ctx.get(who, USED).count(power.pool or power.name) >= power.uses:
        return False
    return power.every == 1 or (power.pool or power.name) not in ctx.get(who, RECHARGING)


def _spend(ctx: Context, power: Power) -> bool:
    """Count a use of the actor's, and tell whether its `chance` comes up."""
    me, pool = ctx.actor, power.pool or power.name
    if power.uses:
        ctx.set(me, USED, tuple(sorted((*ctx.get(me, USED), pool))))
    if power.every > 1:
        ctx.set(me, RECHARGING, ctx.get(me, RECHARGING) | {pool})
        ctx.later(recharge(pool), Moment.END, rounds=power.every - 1, target=me)
    return power.chance == 100 or ctx.check("d100", label(power.name), power.chance, under=True).passed


@plugin.step(always=True)
def recharge(ctx: Context, pool: str) -> None:
    """One of the actor's abilities can be used again."""
    ctx.set(ctx.actor, RECHARGING, ctx.get(ctx.actor, RECHARGING) - {pool})


@abilities.on(seams.time_passes)
def a_new_day(ctx: Context, recovery: Recovery) -> None:
    if recovery.minutes >= NIGHT:
        ctx.set(ctx.target, USED, ())


# As an action.


def ready_actions(ctx: Context, who: Combatant) -> list[Power]:
    """Return the abilities that somebody could now spend a round on."""
    return [power for power in _powers(who, "action") if is_ready(ctx, who, power)]


def _action_names(who: Combatant) -> list[str]:
    return [label(power.name) for power in _powers(who, "action")]


def _breath_names(who: Combatant) -> list[str]:
    return [
        label(power.name)
        for power in _powers(who, "action")
        if "breath" in (power.against, *power.name.split())
    ]


def _ordered(ctx: Context, order: Order) -> list[Power]:
    """Return the abilities that an order can mean."""
    me = ctx.actor
    names = _breath_names(me) if order.action == "breathe" else _action_names(me)
    return [me.sheet(AdndSheet).powers_by_name[name] for name in names if order.get("ability", name) == name]


@abilities.action(
    "use",
    aim="anyone",
    options={"ability": _action_names, "item": usable_names},
    once=True,
    several=True,
    any_game=True,
)
def use(ctx: Context, order: Order) -> None:
    """Use an item, or an ability such as a breath or a hurled rock. Name one target, or all of them."""
    if order.get("item"):
        use_item(ctx, order)
        return
    power, *_ = _ordered(ctx, order)
    target = take_aim(ctx, power, order)
    get_within_reach(ctx, power, target)
    ctx.then(unleash(power.name, order.others), target=target)


@use.refuses
def cannot_use(ctx: Context, order: Order) -> str | None:
    if order.get("item"):
        return message("use one thing at a time") if order.get("ability") else cannot_use_item(ctx, order)
    me, meant = ctx.actor, _ordered(ctx, order)
    if not meant and order.action == "use" and (items := me.sheet(AdndSheet).item_powers):
        return message("say which: {abilities:, }", abilities=[*map(label, items)])
    if len(meant) != 1:
        return (
            message("say which: {abilities:, }", abilities=[label(each.name) for each in meant])
            if meant
            else message("the sheet has no such ability")
        )
    power = meant[0]
    if not is_ready(ctx, me, power):
        return message("{ability} is spent for now", ability=label(power.name))
    if power.touch and reach_of(ctx, power) > REACH and "blunt" in power.kinds and engaged(ctx, me):
        return message("there is no hurling from within a melee")
    return out_of_range(ctx, power, order)


breathe = abilities.action(
    "breathe", aim="anyone", options={"ability": _breath_names}, once=True, several=True, any_game=True
)(use.perform)
breathe.refuses(cannot_use)


@plugin.step()
def unleash(ctx: Context, name: str, others: tuple[Combatant, ...]) -> None:
    """The actor uses an ability on the target, and on any `others` who were named."""
    if not (power := ctx.actor.sheet(AdndSheet).powers_by_name.get(name)):
        return
    told = USES if ctx.target is ctx.actor and not others else USES_ON
    ctx.say(told, name=label(name), target=all_named(ctx, others))
    if power.hostile:
        show_oneself(ctx)
    if _spend(ctx, power):
        find_targets(ctx, power, others)
    else:
        ctx.say(FIZZLES)


@abilities.on(seams.attacked)
def as_well_as_the_blows(ctx: Context, attack: Attack, roll: Check) -> None:
    me = ctx.actor
    free = [power for power in _powers(me, "action") if power.free]
    if free and "melee" in attack.tags and not ctx.has(me, FREELY_USED):
        ctx.set(me, FREELY_USED, 1)
        for power in free:
            ctx.then(_use_freely(power.name))


@plugin.step()
def _use_freely(ctx: Context, name: str) -> None:
    me, power = ctx.actor, ctx.actor.sheet(AdndSheet).powers_by_name.get(name)
    if (
        not power
        or not is_ready(ctx, me, power)
        or not ctx.standing(target := ctx.target if power.hostile else me)
    ):
        return
    if can_affect(ctx, power, target):
        ctx.then(unleash(name, ()), target=target)


# On a hit, and on being harmed.


@abilities.on(seams.riders)
def riders_of_a_hit(ctx: Context, attack: Attack, weapon: Weapon, roll: Check | None) -> Call | None:
    me, powers = ctx.actor, _powers(ctx.actor, "hit")
    if not powers or not attack.tags.isdisjoint(("spell", "follow-up")):
        return None
    place, clawed = me.sheet(AdndSheet).place_of(attack, weapon), False
    if any(power.both for power in powers):
        clawed = place == 2 and ctx.has(me, CLAWED)
        ctx.set(me, CLAWED, int(place == 1))

    def set_off(power: Power) -> bool:
        if power.both:
            return clawed
        if power.charging not in (None, "charge" in attack.tags):
            return False
        if power.margin and (roll is None or not roll.at_least(roll.needs + power.margin)):
            return False
        carried = {place, weapon.name} & {*power.attacks} if power.attacks else "melee" in attack.tags
        return bool(carried) and (power.natural == 1 or (roll is not None and roll.shows(power.natural, 20)))

    names = tuple(power.name for power in powers if set_off(power))
    return follow_up(names) if names else None


@abilities.on(seams.attacked)
def a_claw_misses(ctx: Context, attack: Attack, roll: Check) -> None:
    if not roll and any(power.both for power in _powers(ctx.actor, "hit")):
        ctx.set(ctx.actor, CLAWED, 0)


@plugin.step()
def follow_up(ctx: Context, names: tuple[str, ...]) -> None:
    """Some abilities of the actor's act on the target, each in turn."""
    for name in names:
        ctx.then(_set_off(name))


@plugin.step()
def _set_off(ctx: Context, name: str) -> None:
    me, power = ctx.actor, ctx.actor.sheet(AdndSheet).powers_by_name.get(name)
    if power and (power.only or power.only_if or power.up_to_size) and not can_affect(ctx, power, ctx.target):
        return
    if not power or not is_ready(ctx, me, power) or _adds_nothing(ctx, power):
        return
    if (power.trigger == "harmed" and not can_affect(ctx, power, ctx.target)) or not _spend(ctx, power):
        return
    ctx.then(touch_with(name, 0), target=me if power.targets == "self" else ctx.target)


def _adds_nothing(ctx: Context, power: Power) -> bool:
    """Tell whether the target bears every condition that an ability gives, so that no save need be rolled."""
    names = [
        getattr(each, "name", "") if each.effect in ("condition", "modifier") else ""
        for each in power.all_effects
    ]
    return all(name and ctx.has(ctx.target, ctx.condition(ctx.target, name)) for name in names)


@abilities.on(seams.harmed)
def strike_back(ctx: Context, blow: Blow) -> None:
    powers = _powers(ctx.target, "harmed")
    if powers and ctx.actor and ctx.actor is not ctx.target and "melee" in blow.tags:
        ctx.then(follow_up(tuple(power.name for power in powers)), actor=ctx.target, target=ctx.actor)


@abilities.on(seams.died)
def last_act(ctx: Context, who: Combatant) -> None:
    for power in _powers(who, "dies"):
        ctx.then(burst(power.name), actor=who, target=who)


@plugin.step(always=True)
def burst(ctx: Context, name: str) -> None:
    """An ability of the actor's, who has just died, acts on those nearby."""
    if (power := ctx.actor.sheet(AdndSheet).powers_by_name.get(name)) and _spend(ctx, power):
        ctx.say(BURSTS, name=label(name))
        find_targets(ctx, power, ())


# In every round.


def _radiates(who: Combatant) -> bool:
    return bool(_powers(who, "seen") or _powers(who, "near") or _powers(who, "round"))


@abilities.at(Moment.PRIORITY, tick=-1, each=True, when=_radiates)
def radiate(ctx: Context) -> None:
    me = ctx.actor
    for power in _powers(me, "round"):
        ctx.then(_set_off(power.name), target=me)
    for power in _powers(me, "near"):
        ctx.foes().within(max(power.radius * FOOT, REACH), me).each_target(meet(power.name))
    if _powers(me, "seen") and not first_condition(ctx, me, (*HELPLESS, DOZING, *UNSEEN)):
        seeing = ctx.foes().lacking(BLINDED).lacking(ASLEEP).lacking(DOZING).lacking(UNCONSCIOUS)
        for power in _powers(me, "seen"):
            seeing.within(reach_of(ctx, power), me).each_target(meet(power.name))


@plugin.step()
def meet(ctx: Context, name: str) -> None:
    """The target meets the actor's gaze or aura."""
    who, power = ctx.target, ctx.actor.sheet(AdndSheet).powers_by_name.get(name)
    if not power or not ctx.standing(who) or not can_affect(ctx, power, who) or _adds_nothing(ctx, power):
        return
    faced, gaze = name in ctx.get(who, FACED), "gaze" in power.nature
    if (faced and power.once) or (gaze and _looks_away(ctx, faced)):
        return
    if power.once or gaze:
        ctx.set(who, FACED, ctx.get(who, FACED) | {name})
    ctx.say(MEETS, name=label(name))
    if not ctx.has(who, BODIES, 2):
        ctx.then(_set_off(name))
    elif gaze or power.trigger == "near":
        # Of a unit, it meets those who have room round the actor, or as many as an area of its radius holds.
        in_reach = bodies_in(ctx, 0 if gaze else pi * (power.radius * FOOT) ** 2)
        at_hand = max(most_attackers(ctx, who, ctx.actor), in_reach)
        ctx.then(on_each_body(_set_off(name), at_hand * ctx.get(ctx.actor, BODIES)))
    else:
        ctx.then(on_each_body(_set_off(name)))


def _looks_away(ctx: Context, warned: bool) -> bool:
    """Tell whether the target keeps from a gaze. A character left to the tactic does, having met it once."""
    who = ctx.target
    if first_condition(ctx, who, (MIRROR, ctx.condition(who, AVERTING.name))):
        return True
    wary = warned and who.system == SYSTEM and who.sheet(AdndSheet).levels and ctx.uses(gazes)
    if not wary or ctx.played(who) or ctx.get(who, ORDER):
        return False
    inflict(ctx, who, AVERTING, 1)
    ctx.say(LOOKS_AWAY)
    return True


@gazes.modifies("to hit")
def without_looking(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if ctx.has(who, MIRROR):
        return gazes.modifier(-2, message("by mirror"))
    return (
        gazes.modifier(-4, message("looking away"))
        if ctx.has(who, AVERTING) and not ctx.has(who, BLINDED)
        else None
    )


# Always.


@abilities.at(Moment.OPENING, each=True)
def show_nature(ctx: Context) -> None:
    me, sheet = ctx.actor, ctx.actor.sheet(AdndSheet)
    for name in sheet.natural_conditions:
        ctx.set(me, ctx.condition(me, name), 1)
    if ctx.narrated and sheet.reading:
        alike = (
            who
            for who in ctx.everyone().and_fallen().of_system(SYSTEM)
            if who.sheet(AdndSheet).reading == sheet.reading
        )
        if next(alike) is me:
            ctx.say(NOTED, notes=message("abilities: {abilities:; }", abilities=sheet.reading))
