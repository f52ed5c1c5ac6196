"""The context styles: fighting on horseback, in the air and under water."""

from affray import ALOFT, Attack, Combatant, Context, Modifier, Occasion, Order, hooks, message
from affray_adnd import AdndSheet, Weapon, label, seams
from affray_derenworld.game import HINDRANCE, is_character, plugin
from affray_derenworld.hands import replace_with_natural_attacks
from affray_derenworld.part import Options, Part
from affray_derenworld.styles import lacks_style
from affray_derenworld.tables import STYLES

MOUNTED = plugin.condition("mounted")
AIRBORNE = plugin.condition("airborne")
UNDERWATER = plugin.condition("underwater")

LANCES = ("light lance", "medium lance", "heavy lance")
OWN_WEAPONS = {"mounted": (*LANCES, "horseman's mace"), "airborne": LANCES, "underwater": ("trident",)}

UNTRAINED = {
    "mounted": message("mounted without the style"),
    "airborne": message("airborne without the style"),
    "underwater": message("underwater without the style"),
}

context = plugin.rule(
    "context",
    "Mounted, airborne or underwater without that style: -4 to hit and damage, and none of its weapons.",
)


def is_airborne(ctx: Context, who: Combatant) -> bool:
    """Tell whether somebody has taken off, or has been marked as in the air."""
    return ctx.has(who, ALOFT) or ctx.has(who, AIRBORNE)


def unfamiliar(ctx: Context, who: Combatant) -> str | None:
    """Return the context that a character is in, if they have neither its style nor were born to it."""
    if not is_character(who):
        return None
    for name, present in (
        ("underwater", ctx.options(Options).underwater or ctx.has(who, UNDERWATER)),
        ("airborne", is_airborne(ctx, who)),
        ("mounted", "mounted" in who.sheet(AdndSheet).traits or ctx.has(who, MOUNTED)),
    ):
        if present:
            return name if lacks_style(ctx, who, name) and name not in who.sheet(Part).native else None
    return None


@context.modifies("to hit", "damage")
def out_of_one_s_element(ctx: Context, who: Combatant, occasion: Occasion) -> Modifier | None:
    if name := unfamiliar(ctx, who):
        return context.modifier(-ctx.options(Options).context_penalty, UNTRAINED[name], HINDRANCE)
    return None


@context.on(hooks.refusal)
def weapon_needs_the_style(ctx: Context, order: Order) -> str | None:
    weapon = order.get("weapon")
    if weapon and (name := unfamiliar(ctx, ctx.actor)) and weapon in OWN_WEAPONS[name]:
        return message("a {weapon} needs the {style} style here", weapon=label(weapon), style=STYLES[name])
    return None


@context.on(seams.more_attacks, first=True)
def another_weapon(ctx: Context, weapon: Weapon, attacks: list[Attack]) -> None:
    if name := unfamiliar(ctx, ctx.actor):
        replace_with_natural_attacks(ctx, OWN_WEAPONS[name], attacks)
