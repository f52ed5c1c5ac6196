"""The penalties to a missile, which add up. They belong to the rule `archery`, and bind every shooter."""

from affray import Combatant, Context, Modifier, Occasion, engaged, hooks, message, within
from affray_adnd import COVER, AdndSheet, Weapon, first_condition, range_band, range_in_metres
from affray_derenworld.archery import PARTS, archery, at_point_blank, part_called
from affray_derenworld.context_styles import is_airborne
from affray_derenworld.game import is_adnd, plugin

_BASE_COVER = {condition.name: condition for condition in COVER}

# fmt: off
COVERED = {
    _BASE_COVER["nine-tenths cover"]:     -8,
    _BASE_COVER["three-quarters cover"]:  -5,
    plugin.condition("two-thirds cover"): -3,
    _BASE_COVER["half cover"]:            -2,
    plugin.condition("one-third cover"):  -1,
    _BASE_COVER["quarter cover"]:         -1,
}
SPEED = {
    plugin.condition("moving fast"):   -3,
    plugin.condition("moving slowly"): -1,
}
# fmt: on
EVADING = plugin.condition("evading")

CANCELLED_AT_POINT_BLANK = frozenset(["range", "cover", "concealment", "shield cover", "motion"])


@archery.on(hooks.adjust)
def missile_penalties(ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]) -> None:
    if "missile" not in occasion.tags or occasion.purpose != "to hit":
        return
    foe = occasion.other
    if at_point_blank(ctx, who, foe):
        modifiers[:] = [each for each in modifiers if each.tags.isdisjoint(CANCELLED_AT_POINT_BLANK)]
    else:
        modifiers[:] = [each for each in modifiers if "cover" not in each.tags]
        if cover := first_condition(ctx, foe, tuple(COVERED)):
            modifiers.append(archery.modifier(COVERED[cover], cover.name, "cover"))
        modifiers += _for_motion(ctx, foe) + _for_range(ctx, who, foe, occasion.about)
    if is_adnd(foe) and foe.sheet(AdndSheet).size == "T":
        modifiers.append(archery.modifier(-1, message("tiny target"), "size"))
    if part := part_called(occasion.tags):
        modifiers.append(
            archery.modifier(PARTS[part][0], message("called shot at the {part}", part=part), "size")
        )


def _for_motion(ctx: Context, foe: Combatant) -> list[Modifier]:
    penalties = {}
    if ctx.has(foe, EVADING):
        penalties[message("evading target")] = -2
    elif engaged(ctx, foe):
        penalties[message("target in a melee")] = -1
    if speed := first_condition(ctx, foe, tuple(SPEED)):
        penalties[message("target {condition}", condition=speed.name)] = SPEED[speed]
    if is_airborne(ctx, foe):
        penalties[message("flying target")] = -2
    return [archery.modifier(value, reason, "motion") for reason, value in penalties.items()]


def _for_range(ctx: Context, who: Combatant, foe: Combatant, weapon: Weapon | None) -> list[Modifier]:
    if not weapon or not weapon.ranges or (band := range_band(ctx, who, foe, weapon)) == "short":
        return []
    if band == "medium":
        return [archery.modifier(-2, message("long range"), "range")]
    if within(ctx, who, foe, range_in_metres(ctx, weapon.ranges[-1]) * 9 / 10):
        return [archery.modifier(-3, message("very long range"), "range")]
    return [archery.modifier(-4, message("maximum range"), "range")]
