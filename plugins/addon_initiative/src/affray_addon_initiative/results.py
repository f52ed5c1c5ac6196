"""Settling a blow: where a spell's modifier counts, and attacks on the helpless."""

from affray import Attack, Blow, Combatant, Context, Modifier, Occasion, foreign, hooks
from affray_addon_initiative.game import plugin
from affray_adnd import (
    HELPLESS,
    ON_AC,
    first_condition,
    roll_damage,
    strike_the_helpless,
    try_to_kill,
    weapon_of,
)

CANNOT_MISS = plugin.wording("cannot_miss", "{actor} cannot miss {target}, who is {condition}.")

spell_modifiers = plugin.rule(
    "spell_modifiers", "A spell that changes the chance to hit shifts the armour class, and not the die."
)
helpless = plugin.rule(
    "helpless", "A blow at the helpless is rolled on the assassination table.", topic="helpless targets"
)


@spell_modifiers.on(hooks.adjust, last=True)
def onto_the_armour_class(
    ctx: Context, who: Combatant, occasion: Occasion, modifiers: list[Modifier]
) -> None:
    if occasion.purpose == "to hit":
        modifiers[:] = [
            each._replace(tags=each.tags | {ON_AC}) if "spell" in each.tags else each for each in modifiers
        ]


@helpless.on(hooks.attack)
def as_an_assassin(ctx: Context, attack: Attack) -> list[Blow] | None:
    condition = first_condition(ctx, ctx.target, HELPLESS)
    if not condition or "melee" not in attack.tags:
        return None
    if foreign(ctx.actor, ctx.target):
        # The table has no column for somebody without a level.
        return strike_the_helpless(ctx, attack)
    if "subdue" not in attack.tags:
        return try_to_kill(ctx, attack)
    blow = roll_damage(ctx, attack, weapon_of(ctx.actor, attack))
    ctx.say(CANNOT_MISS, condition=condition.name)
    return [blow]
