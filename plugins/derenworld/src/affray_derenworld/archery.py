"""The Archery style, the three ways to shoot, and shots into a melee."""

from affray import (
    ENGAGES,
    HIDDEN,
    REACH,
    REAR,
    Attack,
    Check,
    Combatant,
    Context,
    Modifier,
    Moment,
    Occasion,
    Order,
    distance,
    given_order,
    hooks,
    inflict,
    message,
    total,
    within,
)
from affray_adnd import (
    FOOT,
    MISSILE,
    STUNNED,
    Weapon,
    missile_for,
    missile_names,
    seams,
    swing,
    volley,
    why_not_shoot,
)
from affray_derenworld.game import HINDRANCE, LATE, is_adnd, is_character, level_of, plugin
from affray_derenworld.hands import disarm
from affray_derenworld.part import Options, Part
from affray_derenworld.styles import has_style, lacks_style

POINT_BLANK = 15 * FOOT
BONUS_MISSILE_LEVELS = (1, 6, 12, 18, 24)

ARM_DISABLED = plugin.condition("hurt in the arm", lasting=True)
LEG_DISABLED = plugin.condition("lamed", lasting=True)
EYE_DISABLED = plugin.condition("half blind", lasting=True)

# fmt: off
PARTS = {
    # the penalty for its size, and what a hit there leaves
    message("face"): (-1, STUNNED),
    message("arm"):  (-1, ARM_DISABLED),
    message("leg"):  (-1, LEG_DISABLED),
    message("hand"): (-3, ARM_DISABLED),
    message("foot"): (-3, LEG_DISABLED),
    message("eye"):  (-6, EYE_DISABLED),
}
# fmt: on
CALLED = {part: f"at the {part}" for part in PARTS}  # not shown
"""The tag of a called shot at each part."""
INJURIES = {ARM_DISABLED: -4, EYE_DISABLED: -2}

TAKES_AIM = plugin.wording(
    "takes_aim", "{actor} takes aim at {target}.", several="{actor} take aim at {target}."
)
PICKS_OUT = plugin.wording(
    "picks_out", "{actor} picks out {target}, and takes aim.", aside='"shoot" with no name has the full rate'
)
DISABLES = plugin.wording("disables", "The shot finds {target}'s {part}.")
STRAYS = plugin.wording("strays", "{actor}'s shot at {target} strays towards {victim}.", notable=True)

archery = plugin.rule(
    "archery",
    "An archer has the full rate of fire, bonus missiles, point blank and called shots; range is -2 to -4.",
    topic="range",
)
friendly_fire = plugin.rule(
    "friendly_fire",
    "Without the Archery style, a shot into a melee flies at anybody in it, each as likely as the next.",
    topic="shots into a melee",
)


def at_point_blank(ctx: Context, who: Combatant, target: Combatant) -> bool:
    """Tell whether an archer is within 15 feet. Others have no point blank."""
    return has_style(ctx, who, "archery") and within(ctx, who, target, POINT_BLANK)


def part_called(tags: frozenset[str]) -> str | None:
    """Return the part that a called shot is meant for."""
    return next((part for part, tag in CALLED.items() if tag in tags), None)


def _is_chosen(ctx: Context) -> bool:
    """Tell whether a person has picked a character's target, out of several that were as much on offer."""
    me, foe, order = ctx.actor, ctx.target, given_order(ctx)
    if not (order and order.target is foe and order.action in ("shoot", "attack") and is_character(me)):
        return False
    others = ctx.foes().without(foe).where(HIDDEN, False).within(distance(ctx, me, foe), me)
    return bool(others if ctx.get(foe, REAR) else others.where(REAR, False))


@archery.on(seams.missile_rate)
def rate_by_the_way_of_shooting(ctx: Context, weapon: Weapon, tags: frozenset[str]) -> float:
    slow = lacks_style(ctx, ctx.actor, "archery")
    rate = min(weapon.shots, 1) if slow or part_called(tags) else weapon.shots
    if "aimed" in tags or _is_chosen(ctx):
        return rate / 2 if ctx.options(Options).aimed_fire == "half rate" else 1 / 2
    return rate


@archery.on(seams.more_attacks, first=True)
def choosing_is_aiming(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if attacks and "missile" in attacks[0].tags and _is_chosen(ctx):
        ctx.say(PICKS_OUT)
        attacks[:] = [each._replace(tags=each.tags | {"aimed"}) for each in attacks]


@archery.on(seams.more_attacks, last=True)
def bonus_missiles(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    me = ctx.actor
    if not weapon.shots or weapon.name != me.sheet(Part).favourite or not has_style(ctx, me, "archery"):
        return
    if not attacks or "missile" in attacks[0].tags:
        shot = Attack(weapon.name, MISSILE | {"launched" if weapon.launched else "thrown"})
        attacks += [shot] * sum(level_of(ctx, me) >= level for level in BONUS_MISSILE_LEVELS)


@archery.action("aim", options={"weapon": missile_names, "part": list(PARTS)}, any_game=True)
def aim(ctx: Context, order: Order) -> None:
    """Shoot at a chosen foe every other round or, naming a part, make one called shot a round."""
    if weapon := missile_for(ctx, order):
        ctx.say(TAKES_AIM)
        volley(ctx, weapon, frozenset([CALLED.get(order.get("part"), "aimed")]))


aim.refuses(why_not_shoot)


@archery.on(hooks.refusal)
def not_on_offer(ctx: Context, order: Order) -> str | None:
    foe = order.target
    if order.action != "shoot" or not ctx.get(foe, REAR):
        return None
    screened = ctx.allies(foe).where(REAR, False).within(REACH, foe)
    return message('random fire takes the front rank; a foe behind it needs "aim"') if screened else None


@archery.on(seams.schedule_attack, first=True)
def slow_to_aim(ctx: Context, attack: Attack, number: int, of: int) -> bool | None:
    careful = "missile" in attack.tags and ("aimed" in attack.tags or part_called(attack.tags))
    if not careful or not lacks_style(ctx, ctx.actor, "archery"):
        return None
    ctx.later(swing(attack), Moment.END, tick=LATE)
    return True


@archery.modifies("damage")
def practised_shot(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier] | None:
    if "missile" not in occasion.tags or not has_style(ctx, who, "archery"):
        return None
    bonuses = (
        [archery.modifier(bonus, message("archer's level"))] if (bonus := level_of(ctx, who) // 4) else []
    )
    if part_called(occasion.tags) and at_point_blank(ctx, who, occasion.other):
        bonuses.append(archery.modifier(0, message("called shot at point blank"), times=2))
    return bonuses


@archery.on(hooks.adjust, last=True)
def double_it_all(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    # A multiplier takes only the dice, and this shot doubles the bonuses too.
    doubled = any(each.rule == archery.name and each.times > 1 for each in modifiers)
    if doubled and (bonuses := total(modifiers)):
        modifiers.append(archery.modifier(bonuses, message("bonuses doubled too")))


@archery.on(seams.attacked)
def disable_the_part(ctx: Context, attack: Attack, roll: Check) -> None:
    if "missile" not in attack.tags or not (part := part_called(attack.tags)) or not roll:
        return
    foe, injury = ctx.target, PARTS[part][1]
    ctx.say(DISABLES, part=part)
    if is_adnd(foe) and inflict(ctx, foe, injury, 1 if injury is STUNNED else None) and part == "hand":
        disarm(ctx, foe)


@archery.modifies("to hit")
def injured(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    return [
        archery.modifier(penalty, injury.name, HINDRANCE)
        for injury, penalty in INJURIES.items()
        if ctx.has(who, injury)
    ]


@archery.on(seams.move_factor)
def limping(ctx: Context, who: Combatant) -> float | None:
    return 1 / 2 if ctx.has(who, LEG_DISABLED) else None


@archery.on(seams.stray, first=True)
def sure_of_the_mark(ctx: Context, attack: Attack) -> Combatant | None:
    return ctx.target if has_style(ctx, ctx.actor, "archery") else None


@friendly_fire.on(seams.stray)
def anybody_in_the_melee(ctx: Context, attack: Attack) -> Combatant | None:
    me, foe = ctx.actor, ctx.target
    friends = ctx.allies().without(me).within(REACH, foe)
    fighting = friends.where(ENGAGES, foe)
    if not fighting:
        held = ctx.get(foe, ENGAGES)
        if not held or not (fighting := friends.only(held)):
            return None
    if ctx.check(f"d{fighting.count() + 1}", message("shot into a melee"), 1, under=True):
        return None
    victim = fighting.pick()
    ctx.say(STRAYS, victim=victim)
    return victim
