"""Foes on the ground, conscious or helpless."""

from affray import Attack, Blow, Combatant, Context, Modifier, Occasion, hooks, message, total
from affray_adnd import (
    GROUNDED,
    HELPLESS,
    PRONE,
    Naturals,
    armour_class,
    first_condition,
    seams,
    strike_the_helpless,
)
from affray_derenworld.game import HINDRANCE, is_adnd, plugin

WELL_ARMOURED = 4

grounded = plugin.rule(
    "grounded",
    "A conscious foe on the ground is hit at +4, but never on a natural 1 or 2, and strikes back at -4.",
    topic="grounded targets",
)
helpless = plugin.rule(
    "helpless",
    "A helpless foe is missed only on a natural 1, or on a 2 if its AC is 4 or better.",
    topic="helpless targets",
)


@grounded.modifies("to hit")
def on_the_ground(ctx: Context, who: Combatant, occasion: Occasion) -> list[Modifier]:
    modifiers = []
    if condition := first_condition(ctx, occasion.other, GROUNDED):
        modifiers.append(grounded.modifier(4, message("{condition} target", condition=condition.name)))
    if ctx.has(who, PRONE) and "melee" in occasion.tags:
        modifiers.append(grounded.modifier(-4, message("fighting from the ground"), HINDRANCE))
    return modifiers


@grounded.on(seams.naturals, first=True)
def one_or_two_misses(ctx: Context, attack: Attack) -> Naturals | None:
    return Naturals(sure=20, hopeless=2) if first_condition(ctx, ctx.target, GROUNDED) else None


@helpless.on(seams.naturals, first=True)
def all_but_certain(ctx: Context, attack: Attack) -> Naturals | None:
    if not first_condition(ctx, ctx.target, HELPLESS):
        return None
    foe = ctx.target
    misses = 1 + (is_adnd(foe) and total(armour_class(ctx, foe, ctx.actor, attack.tags)) <= WELL_ARMOURED)
    return Naturals(sure=misses + 1, hopeless=misses)


@helpless.on(hooks.attack)
def a_hit_does_what_it_always_did(ctx: Context, attack: Attack) -> list[Blow] | None:
    return strike_the_helpless(ctx, attack, can_miss=True)
