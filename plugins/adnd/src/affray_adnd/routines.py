"""A round's attacks: how many there are, and a step for each."""

from affray import (
    ENGAGES,
    NOBODY,
    REACH,
    Attack,
    Combatant,
    Context,
    Crowd,
    Modifier,
    Occasion,
    choose_foe,
    foreign,
    message,
    strike,
    within,
)
from affray_adnd import seams
from affray_adnd.defence import drawn_for_melee, wield
from affray_adnd.game import HELPLESS, SWALLOWED, UNABLE, current_sheet, first_condition, plugin
from affray_adnd.gear import FIST, Weapon
from affray_adnd.sheet import AdndSheet

MELEE = frozenset(["melee"])

multiple_attacks = plugin.rule(
    "multiple_attacks",
    "Fighters attack three times in two rounds from level 7, and twice a round from 13.",
    topic="attacks per round",
)
sweep = plugin.rule(
    "sweep", "A fighter has an attack for each level against foes of under one hit die.", topic="sweeping"
)
two_weapons = plugin.rule(
    "two_weapons", "Two weapons strike at -2 and -4, offset by DEX but never above 0.", topic="two weapons"
)


def attacks_this_round(ctx: Context, rate: float) -> int:
    """Return this round's share of a rate such as 3/2. The odd attack comes in odd rounds."""
    return int(rate) + (rate % 1 > 0 and ctx.odd_round)


def one_routine(who: Combatant, tags: frozenset[str] = MELEE, weapon: Weapon | None = None) -> list[Attack]:
    """Return the attacks of somebody's usual routine, or the one attack of another weapon."""
    routine = who.sheet(AdndSheet).routine
    if weapon is None or (routine and weapon == routine[0]):
        if routine and routine[0] is FIST:
            tags |= {"unarmed"}
        return [Attack(each.name, tags, place) for place, each in enumerate(routine)]
    return [Attack(weapon.name, tags | {"unarmed"} if weapon is FIST else tags)]


def melee_attacks(ctx: Context, tags: frozenset[str] = MELEE, weapon: Weapon | None = None) -> list[Attack]:
    """Return all of the actor's melee attacks on the target this round."""
    sheet, attacks = ctx.actor.sheet(AdndSheet), one_routine(ctx.actor, tags, weapon)
    if not attacks:
        return []
    weapon = weapon or sheet.routine[0]
    wield(ctx, weapon)
    if sheet.attacks is None:
        times = seams.attacks_per_round(ctx, weapon)
        attacks *= 1 if times is None else times
    elif sheet.attacks != len(attacks) and (len(set(sheet.routine)) == 1):
        attacks = attacks[:1] * attacks_this_round(ctx, sheet.attacks)
    seams.more_attacks(ctx, weapon, attacks)
    return attacks


def queue_attacks(ctx: Context, attacks: list[Attack]) -> None:
    """Queue a step for each of the actor's attacks on the target, unless a rule schedules it otherwise."""
    for number, attack in enumerate(attacks, 1):
        if not seams.schedule_attack(ctx, attack, number, len(attacks)):
            ctx.then(strike(attack) if number == 1 and "melee" in attack.tags else swing(attack))


def fight(ctx: Context, tags: frozenset[str] = MELEE, weapon: Weapon | None = None) -> None:
    """Have the actor engage the target, and make all of this round's melee attacks."""
    ctx.set(ctx.actor, ENGAGES, ctx.target)
    queue_attacks(ctx, melee_attacks(ctx, tags, weapon))


@plugin.step(label="{actor} attacks")
def swing(ctx: Context, attack: Attack) -> None:
    """The actor makes one attack. If its target has fallen, it goes to another who is as near."""
    me, foe, melee = ctx.actor, ctx.target, "melee" in attack.tags
    if first_condition(ctx, me, UNABLE):
        return
    if not ctx.standing(foe) or ctx.has(foe, SWALLOWED) or _has_better_to_do(ctx, attack):
        if "free" in attack.tags:
            return
        near = me if melee else foe
        crowds = (active_foes(ctx), ctx.foes().lacking(SWALLOWED))
        foe = next(
            filter(None, (choose_foe(ctx, each.within(REACH, near), melee=melee) for each in crowds)), NOBODY
        )
        if not foe or ("sweep" in attack.tags and not _under_one_die(me, foe)):
            return
        attack = attack._replace(tags=attack.tags - {"behind", "backstab"})
    if not melee:
        ctx.then(_loose(attack), target=foe)
    elif within(ctx, me, foe):
        if foe is not ctx.target:
            ctx.set(me, ENGAGES, foe)
        ctx.then(strike(attack), target=foe)


def awake(crowd: Crowd) -> Crowd:
    """Drop the helpless from a crowd."""
    for condition in HELPLESS:
        crowd = crowd.lacking(condition)
    return crowd


def active_foes(ctx: Context) -> Crowd:
    """Return the actor's foes who are neither helpless nor swallowed."""
    return awake(ctx.foes().lacking(SWALLOWED))


def _has_better_to_do(ctx: Context, attack: Attack) -> bool:
    """Tell whether the actor's own claws have just left the target helpless, and others within reach fight on."""
    if "hit" not in ctx.actor.sheet(AdndSheet).triggers or not first_condition(ctx, ctx.target, HELPLESS):
        return False
    return "melee" in attack.tags and bool(active_foes(ctx).within(REACH, ctx.target))


@plugin.step()
def _loose(ctx: Context, attack: Attack) -> None:
    ctx.then(strike(attack), target=seams.stray(ctx, attack) or ctx.target)


@plugin.step()
def free_attack(ctx: Context, tags: frozenset[str], whole_routine: bool) -> None:
    """The actor attacks the target out of turn: once, or with a whole routine."""
    attacks = one_routine(ctx.actor, tags | {"melee", "free"}, drawn_for_melee(ctx, ctx.actor))
    for attack in attacks if whole_routine else attacks[:1]:
        ctx.then(swing(attack))


@multiple_attacks.on(seams.attacks_per_round)
def by_level(ctx: Context, weapon: Weapon) -> int | None:
    levels = current_sheet(ctx, ctx.actor).levels
    gained = [sum(level >= needs for needs in each.extra_attacks) for each, level in levels]
    return attacks_this_round(ctx, 1 + max(gained) / 2) if gained else None


def _under_one_die(me: Combatant, foe: Combatant) -> bool:
    dice = None if foreign(me, foe) else foe.sheet(AdndSheet).hit_dice
    return dice is not None and dice.under_one


@sweep.on(seams.more_attacks, first=True)
def one_for_each_level(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    more = current_sheet(ctx, ctx.actor).fighter_level - len(attacks)
    if more > 0 and attacks and "melee" in attacks[0].tags and _under_one_die(ctx.actor, ctx.target):
        attacks += [attacks[0]._replace(tags=attacks[0].tags | {"sweep"})] * more


@two_weapons.on(seams.more_attacks)
def off_hand(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    sheet = ctx.actor.sheet(AdndSheet)
    if sheet.off_hand and attacks and "melee" in attacks[0].tags and sheet.hand_free(weapon):
        second = Attack(sheet.off_hand.name, attacks[0].tags | {"off hand"})
        attacks[:] = [*(each._replace(tags=each.tags | {"main hand"}) for each in attacks), second]


@two_weapons.modifies("to hit")
def both_hands_busy(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if "main hand" not in occasion.tags and "off hand" not in occasion.tags:
        return None
    penalty = (-4 if "off hand" in occasion.tags else -2) + who.sheet(AdndSheet).reaction
    return two_weapons.modifier(penalty, message("two weapons")) if penalty < 0 else None
