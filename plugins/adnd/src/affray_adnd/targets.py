"""How a spell or an ability gets to its effects: whom it reaches, immunity, magic resistance and the save."""

from collections.abc import Iterator
from math import pi
from typing import TypeVar

from affray import (
    BODIES,
    FATE,
    HIDDEN,
    REACH,
    Attack,
    Call,
    Combatant,
    Context,
    Crowd,
    Fate,
    Track,
    body_of,
    by_each_body,
    cover,
    engaged,
    foreign,
    in_area,
    message,
    on_each_body,
    profile_of,
)
from affray_adnd import seams
from affray_adnd.casting import ONLY_THE_NAMED, level_for, mean_of, reach_of, roll_formula, spell_of, spells
from affray_adnd.enchantments import GLOBES
from affray_adnd.game import FOOT, HP, IN_A_SHELL, SWALLOWED, SYSTEM, hit_dice_of, plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.immunity import immune_to, proof_against, rolls_immunity
from affray_adnd.labels import label
from affray_adnd.monks import dodges_it_all
from affray_adnd.power import Between, Effect, Power, Use, When
from affray_adnd.saves import save
from affray_adnd.sheet import AdndSheet
from affray_adnd.sorts import fits, is_of
from affray_adnd.spell_list import Spell, level_as_a_spell
from affray_adnd.tables import SIZES
from affray_adnd.to_hit import MISSES, roll_to_hit

T = TypeVar("T")

TARGETS_LEFT = plugin.track("targets_left", 0)
"""How many more the spell now being cast can reach."""

AIMED_AT = plugin.track("aimed_at", 0)
"""How many that spell is aimed at, if its save goes by that."""
FACE = plugin.track("face", 0)
"""What an ability's `die` shows for the victim at hand."""

HP_A_LEVEL = 5
"""What one of another game, or of a body of troops, is taken to have, for a spell that goes by hit points."""

UNAFFECTED = plugin.wording("unaffected", "{target} is unaffected.", several="{target} are unaffected.")
UNAFFECTED_SINCE = UNAFFECTED._replace(
    template=message("{target} is unaffected: {reason}."),
    several=message("{target} are unaffected: {reason}."),
    vague=UNAFFECTED.template,
)
TOO_FAR = plugin.wording(
    "too_far", "{target} is too far away for it.", several="{target} are too far away for it."
)
RESISTS = plugin.wording("resists", "{target}'s magic resistance turns the spell.")
ANNOUNCED = plugin.wording("announced", "For the game master to apply to {target}: {effect}.")

magic_resistance = plugin.rule(
    "magic_resistance",
    "Magic resistance is the chance to ignore a spell: 5 % more for each level of the caster under 11.",
    topic="magic resistance",
)

_THROWN = Weapon("", "", "", melee=False, launched=True, printed=True)


def power_of(ctx: Context, name: str) -> Power | None:
    """Return one of the actor's spells or abilities, unless the sheet has lost it since it was begun."""
    sheet = ctx.actor.sheet(AdndSheet)
    if name in sheet.spellbook:
        return spell_of(ctx, name)
    return sheet.item_powers.get(name) or sheet.powers_by_name.get(name)


def effect_at(ctx: Context, name: str, place: int) -> Effect | None:
    """Return one effect of one of the actor's spells or abilities."""
    power = power_of(ctx, name)
    return power.all_effects[place] if power and place < len(power.all_effects) else None


def level_of(ctx: Context, who: Combatant) -> float:
    """Return somebody's level or hit dice. One of another game has a level for each soldier's worth of stamina."""
    if who.system != SYSTEM:
        return max(round(profile_of(ctx, who).stamina), 1)
    return hit_dice_of(ctx, who)


def _between(figure: float, ends: tuple[int, int]) -> bool:
    return ends[0] <= figure <= ends[1]


def _on_track(ctx: Context, who: Combatant, track: Track[int], ends: Between) -> bool:
    return not ends or (
        (ends[0] <= 0 or ctx.has(who, track, ends[0])) and not ctx.has(who, track, ends[1] + 1)
    )


def applies(ctx: Context, power: Power, when: When | None, who: Combatant) -> bool:
    """Tell whether somebody is among those whom one effect is kept to, whatever the dice may say."""
    if when is None:
        return True
    if when.hp and not (
        _on_track(ctx, who, HP, when.hp) if who.system == SYSTEM else _between(_hp_of(ctx, who), when.hp)
    ):
        return False
    return (
        fits(ctx, who, when.only, when.spares)
        and (not when.level or _between(int(level_of(ctx, who)), when.level))
        and (
            not when.above_user or _between(int(level_of(ctx, who)) - level_for(ctx, power), when.above_user)
        )
        and (not when.user_level or _between(level_for(ctx, power), when.user_level))
        and (not when.intelligence or _between(_wits(who), when.intelligence))
    )


def _hp_of(ctx: Context, who: Combatant) -> int:
    single = who.system == SYSTEM and not ctx.has(who, BODIES, 2)
    return ctx.get(who, HP) if single else HP_A_LEVEL * int(level_of(ctx, who))


def _wits(who: Combatant) -> int:
    return who.sheet(AdndSheet).wits if who.system == SYSTEM else 10


def effects_on(ctx: Context, power: Power, who: Combatant) -> Iterator[Effect]:
    """Yield the effects of a spell or an ability that can do something to somebody."""
    for each in power.all_effects:
        if applies(ctx, power, each.when, who) and not unaffected_by(ctx, each, who):
            yield each


def unaffected_by(ctx: Context, effect: Effect, who: Combatant) -> bool:
    """Tell whether one effect can do nothing to somebody."""
    if foreign(ctx.actor, who) and not effect.crosses():
        return False
    return immune_to(ctx, who, effect.kinds) or not effect.affects(ctx, who)


def can_affect(ctx: Context, power: Power, who: Combatant) -> bool:
    """Tell whether somebody is of a kind, and in a state, that a spell or an ability works on."""
    if (power.unengaged and engaged(ctx, who)) or (
        power.up_to is not None and level_of(ctx, who) > power.up_to
    ):
        return False
    if power.only_if and not any(ctx.has(who, ctx.condition(who, name)) for name in power.only_if):
        return False
    if power.up_to_size and body_of(ctx, who).size > SIZES.index(power.up_to_size) - SIZES.index("M"):
        return False
    # Only the bite that swallowed somebody still reaches them.
    if power.trigger != "hit" and who is not ctx.actor and ctx.has(who, SWALLOWED):
        return False
    if who.system == SYSTEM:
        sheet = who.sheet(AdndSheet)
        if power.persons and not sheet.person:
            return False
        if (who.side is not ctx.actor.side or power.hostile) and proof_against(ctx, who, power):
            return False
        if power.magical and who is not ctx.actor and _keeps_magic_off(ctx, power, who):
            return False
    return fits(ctx, who, power.only, power.spares) and any(effects_on(ctx, power, who))


def _keeps_magic_off(ctx: Context, power: Power, who: Combatant) -> bool:
    """Tell whether somebody is in a shell, or in a globe that stops a spell. No globe stops dispelling."""
    if ctx.has(who, IN_A_SHELL):
        return True
    most = max((level for globe, level in GLOBES.items() if ctx.has(who, globe)), default=0)
    if not most or any(each.effect == "dispel" for each in power.all_effects):
        return False
    return 0 < level_as_a_spell(power) <= most


def endangered(ctx: Context, power: Power, centre: Combatant) -> Crowd:
    """Return those whom an area or a cone is near enough to catch."""
    return in_area(ctx, centre, power.radius * FOOT, reach_of(ctx, power) if power.targets == "cone" else 0)


@spells.on(seams.spell_targets, last=True)
def find_targets_of_a_spell(ctx: Context, spell: Spell, others: tuple[Combatant, ...]) -> bool:
    find_targets(ctx, spell, others)
    return True


def find_targets(ctx: Context, power: Power, others: tuple[Combatant, ...]) -> None:
    """Queue `touch_with` for each whom the actor's spell or ability reaches, or for the target and `others`."""
    if ctx.has(ctx.actor, BODIES, 2) and not _one_casting_serves(power):
        ctx.then(by_each_body(find_targets_of_one(power.name, others)))
    else:
        _find_targets(ctx, power, others)


def _one_casting_serves(power: Power) -> bool:
    """Tell whether a power, such as Bless, has done all that it can once one member of a unit has used it."""
    return power.targets == "allies" and all(
        each.effect in ("condition", "modifier") for each in power.all_effects
    )


@plugin.step()
def find_targets_of_one(ctx: Context, name: str, others: tuple[Combatant, ...]) -> None:
    """One of the actor's many bodies uses a spell or an ability."""
    if power := power_of(ctx, name):
        _find_targets(ctx, power, others)


def take_targets(ctx: Context, touch: Call, cost: int = 1) -> None:
    """Spend on the target what is left of the actor's spell: the `cost` for each body, of troops."""
    if not ctx.has(ctx.target, BODIES, 2):
        ctx.add(ctx.actor, TARGETS_LEFT, -cost)
        ctx.then(touch)
        return
    left = ctx.get(ctx.actor, TARGETS_LEFT) // max(cost, 1)
    number = left if ctx.has(ctx.target, BODIES, left) else ctx.get(ctx.target, BODIES)
    ctx.add(ctx.actor, TARGETS_LEFT, -number * cost)
    ctx.then(on_each_body(touch, number))


def _find_targets(ctx: Context, power: Power, others: tuple[Combatant, ...]) -> None:
    finders = (each for each in power.all_effects if applies(ctx, power, each.when, ctx.target))
    if not any(each.reach(ctx, power, others) for each in finders):
        spread(ctx, power, others)


def spread(ctx: Context, power: Power, others: tuple[Combatant, ...]) -> None:
    """Find the targets by the keys of a spell or an ability alone, whatever ways its effects have."""
    centre, radius, named = ctx.target, power.radius * FOOT, (ctx.target, *others)
    first = next((each for each in power.all_effects if each.effect == "damage"), None)
    rolled = first.rolled(ctx, power) if first and power.rolls_once else 0
    touch = touch_with(power.name, rolled)
    if power.shots:
        aims = [
            named[shot % len(named)]
            for shot in range(roll_formula(ctx, power, power.shots, message("shots")))
        ]
        for place, who in enumerate(aims):
            if resistance_to(ctx, power, who) <= 0:
                ctx.then(shoot_if_standing(power.name), target=who)
            elif who not in aims[:place]:
                ctx.then(shoot_unless_resisted(power.name, aims.count(who)), target=who)
    elif power.targets in ("allies", "foes", "everyone") and not others:
        crowd = {"allies": ctx.allies, "foes": ctx.foes, "everyone": ctx.everyone}[power.targets]()
        crowd.within(radius, centre).lacking(BODIES, 2).each_target(touch)
        crowd.within(radius, centre).having(BODIES, 2).each_target(on_each_body(touch))
        if ctx.narrated and power.targets == "allies" and power.trigger == "action":
            near_enough = set(crowd.within(radius, centre))
            for each in (each for each in crowd if each not in near_enough):
                ctx.say(TOO_FAR, target=each)
    elif power.targets == "area" and not others:
        cover(ctx, centre, pi * radius**2, touch)
    elif power.targets == "cone" and not others:
        cover(ctx, centre, reach_of(ctx, power) * radius, touch, length=reach_of(ctx, power))
    elif power.costs != "one":
        ctx.set(ctx.actor, TARGETS_LEFT, roll_formula(ctx, power, power.count, message("targets")))
        ctx.then(touch_first(*touch.args))
        for each in others:
            ctx.then(touch_while_it_lasts(*touch.args), target=each)
        if not others:
            near = ctx.allies(centre).within(radius, centre).without(centre).without(ctx.actor)
            near.each_target(touch_while_it_lasts(*touch.args))
    else:
        count = (
            roll_formula(ctx, power, count_for(ctx, power, centre), message("targets"))
            if power.targets in ("ally", "foe")
            else None
        )
        spreads = count is not None and count > 1 and not others
        troops = spreads and ctx.has(centre, BODIES, 2)
        if bool(power.save_by_count) and ctx.get(ctx.actor, ONLY_THE_NAMED):
            ctx.set(ctx.actor, ONLY_THE_NAMED, False)
            # Troops are one name for many.
            spreads = troops
        for each in others[len(named[:count]) - 1 :] if count else ():
            ctx.say(UNAFFECTED_SINCE, target=each, reason=message("too many were named"))
        for each in named[:count]:
            ctx.then(touch_while_it_lasts(*touch.args) if troops else touch, target=each)
        if power.save_by_count:
            ctx.set(ctx.actor, AIMED_AT, (count or 1) if troops else len(named[:count]))
        if count and spreads:
            ctx.set(ctx.actor, TARGETS_LEFT, count if troops else count - 1)
            near = ctx.allies(centre).within(radius, centre).without(centre)
            near = near.without(ctx.actor).where(HIDDEN, False) if power.hostile else near
            if power.save_by_count and not troops:
                ctx.add(ctx.actor, AIMED_AT, sum(near.at_least(more) for more in range(1, count)))
            near.each_target(touch_while_it_lasts(*touch.args))


def _by_level(ctx: Context, row: tuple[T, ...], who: Combatant) -> T:
    return row[min(int(level_of(ctx, who)), len(row) - 1)]


def count_for(ctx: Context, power: Power, first: Combatant) -> str:
    """Return the formula for how many a spell or an ability reaches, when it is aimed at somebody."""
    return _by_level(ctx, power.count_by_level, first) if power.count_by_level else power.count


def cost_of(ctx: Context, power: Power, who: Combatant) -> int:
    """Return how much of a spell's or an ability's count somebody takes up."""
    if isinstance(power.costs, tuple):
        return _by_level(ctx, power.costs, who)
    if power.costs == "one":
        return 1
    return max(_hp_of(ctx, who) if power.costs == "hp" else int(level_of(ctx, who)), 1)


@plugin.step()
def touch_first(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell reaches the one at whom it is aimed, unless they are too much for it."""
    power = power_of(ctx, name)
    if not (power and _take_up(ctx, power, damage)):
        _say_unaffected(ctx, power)


def _say_unaffected(ctx: Context, power: Power | None) -> None:
    """Say that the target is unaffected and, where it is the spell's own limit, why."""
    who, reason = ctx.target, ""
    if power and ctx.narrated:
        if power.unengaged and engaged(ctx, who):
            reason = message("it is only for those who are not yet in melee")
        elif power.up_to is not None and level_of(ctx, who) > power.up_to:
            reason = message("it works only up to level {level}", level=power.up_to)
        elif power.persons and who.system == SYSTEM and not who.sheet(AdndSheet).person:
            reason = message("it works only on persons")
        elif spared := [sort for sort in sorted(power.spares) if is_of(ctx, who, frozenset([sort]))]:
            reason = message("it spares every {sort}", sort=label(spared[0]))
    if reason:
        ctx.say(UNAFFECTED_SINCE, reason=reason)
    else:
        ctx.say(UNAFFECTED)


def _take_up(ctx: Context, power: Power, damage: int) -> bool:
    me, who = ctx.actor, ctx.target
    if not (ctx.has(me, TARGETS_LEFT) and can_affect(ctx, power, who)):
        return False
    if reached := ctx.has(me, TARGETS_LEFT, cost := cost_of(ctx, power, who)):
        take_targets(ctx, touch_with(power.name, damage), cost)
    return reached


@plugin.step()
def shoot_unless_resisted(ctx: Context, name: str, shots: int) -> None:
    """One roll of the target's magic resistance turns all of the actor's shots at them, or none."""
    if not (power := power_of(ctx, name)):
        return
    if power.hostile and can_affect(ctx, power, ctx.target) and _resisted(ctx, power):
        ctx.say(RESISTS)
        return
    for _ in range(shots):
        ctx.then(shoot_if_standing(name))


@plugin.step()
def shoot_if_standing(ctx: Context, name: str) -> None:
    """One shot of the actor's spell or ability flies at the target, unless those before it have done the work."""
    if ctx.standing(ctx.target):
        ctx.then(touch_with(name, 0))


@plugin.step()
def touch_while_it_lasts(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell goes on to the target, if it can reach one more."""
    if power := power_of(ctx, name):
        _take_up(ctx, power, damage)


@plugin.step()
def touch_with(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell or ability reaches the target, who may resist it or save."""
    who, power = ctx.target, power_of(ctx, name)
    if not power or (power.hostile and ctx.get(who, FATE) is Fate.DEAD):
        return
    if who.system == SYSTEM and seams.intercepts(ctx, power):
        return
    nature = power.nature.union(*(each.kinds for each in power.all_effects))
    if not can_affect(ctx, power, who):
        _say_unaffected(ctx, power)
    elif power.touch and power.trigger == "action" and not _hits(ctx, power):
        ctx.say(MISSES)
    elif power.touch and power.trigger == "action" and _avoided(ctx, power):
        return
    elif power.hostile and not power.shots and _resisted(ctx, power):
        ctx.say(RESISTS)
    elif power.hostile and rolls_immunity(ctx, who, nature):
        ctx.say(UNAFFECTED)
    elif not has_a_save(ctx, power, who):
        ctx.then(take_effect(name, damage, False))
    else:
        half = (
            take_effect(name, damage, True)
            if power.save == "halves" and not dodges_it_all(ctx, who)
            else None
        )
        if any(each.when and each.when.saved for each in power.all_effects):
            half = take_lesser_effect(name, damage)
        tags, bonus = nature.union(["mental"] * power.mental, ["dodged"] * power.dodged), power.save_bonus
        if by_count := power.save_by_count:
            bonus += by_count[min(max(ctx.get(ctx.actor, AIMED_AT), 1), len(by_count)) - 1]
        if by_sort := [each for sort, each in power.save_by_sort if is_of(ctx, who, frozenset([sort]))]:
            bonus += round(sum(by_sort) / len(by_sort))
        ctx.then(save(power.against, take_effect(name, damage, False), half, tags, bonus, name))


def _hits(ctx: Context, power: Power) -> bool:
    by_hand = reach_of(ctx, power) <= REACH and power.range == "0"
    attack = Attack(FIST.name, frozenset(["melee" if by_hand else "missile", "spell"]))
    third = mean_of(ctx, power, power.range) / 3
    thrown = _THROWN._replace(ranges=(third, 2 * third, 3 * third)) if power.range_bands else _THROWN
    return roll_to_hit(ctx, attack, FIST if by_hand else thrown).passed


def _avoided(ctx: Context, power: Power) -> bool:
    """Tell whether a spell's touch, which has hit, finds only an image or the like."""
    if not power.magical or foreign(ctx.actor, ctx.target):
        return False
    return bool(seams.avoids(ctx, frozenset(["melee" if power.range == "0" else "missile", "spell"]), True))


def has_a_save(ctx: Context, power: Power, who: Combatant) -> bool:
    """Tell whether somebody is allowed a save against a spell or an ability."""
    if power.save == "none" or (power.save_from_level, power.save_from_int, power.save_for) == (None,) * 3:
        return power.save != "none"
    if power.save_for and applies(ctx, power, power.save_for, who):
        return True
    if power.save_from_int is not None and _wits(who) >= power.save_from_int:
        return True
    return power.save_from_level is not None and level_of(ctx, who) >= power.save_from_level


def resistance_to(ctx: Context, power: Power, who: Combatant) -> int:
    """Return the percentage chance that somebody's magic resistance turns the actor's spell."""
    if foreign(ctx.actor, who) or not (power.magical and ctx.uses(magic_resistance)):
        return 0
    printed = who.sheet(AdndSheet).magic_resistance
    return printed and printed + 5 * (11 - level_for(ctx, power))


def _resisted(ctx: Context, power: Power) -> bool:
    chance = resistance_to(ctx, power, ctx.target)
    return (
        chance > 0
        and ctx.check("d100", message("magic resistance"), chance, under=True, by=ctx.target).passed
    )


@plugin.step()
def take_effect(ctx: Context, name: str, damage: int, halved: bool) -> None:
    """The actor's spell or ability does its work on the target. A save for half negates what it cannot halve."""
    power = power_of(ctx, name)
    if not power or (isinstance(power, Spell) and seams.spell_effect(ctx, power)):
        return
    hurts = any(each.effect == "damage" for each in power.all_effects)
    if power.die:
        ctx.set(ctx.actor, FACE, ctx.roll(f"1d{power.die}", label(name)))
    for place, each in enumerate(power.all_effects):
        if (halved and not (each.effect == "damage" if hurts else each.can_be_halved)) or not _comes_up(
            ctx, power, each.when, saved=False
        ):
            continue
        call = apply_effect(name, place, damage if each.effect == "damage" else 0, halved)
        if place:
            ctx.then(call)
        else:
            # A stored fight may be waiting in this step, with some of the first effect's dice already given.
            apply_effect.function(ctx, *call.args)


def _comes_up(ctx: Context, power: Power, when: When | None, *, saved: bool) -> bool:
    if when is None:
        return not saved
    return (
        when.saved == saved
        and applies(ctx, power, when, ctx.target)
        and _on_track(ctx, ctx.actor, FACE, when.face)
    )


@plugin.step()
def take_lesser_effect(ctx: Context, name: str, damage: int) -> None:
    """The actor's spell or ability does to the target what it does to those who save."""
    if power := power_of(ctx, name):
        for place, each in enumerate(power.all_effects):
            if _comes_up(ctx, power, each.when, saved=True):
                ctx.then(apply_effect(name, place, damage if each.effect == "damage" else 0, False))


@plugin.step()
def apply_effect(ctx: Context, name: str, place: int, damage: int, halved: bool) -> None:
    """One effect of the actor's does its work on the target."""
    who, power, effect = ctx.target, power_of(ctx, name), effect_at(ctx, name, place)
    if not (power and effect) or (power.hostile and ctx.get(who, FATE) is Fate.DEAD):
        return
    if foreign(ctx.actor, who) and not effect.crosses():
        ctx.say(ANNOUNCED, effect=message("{name} ({effect})", name=label(name), effect=effect.describe()))
    elif not unaffected_by(ctx, effect, who):
        effect.apply(ctx, Use(power, place, damage, halved))
