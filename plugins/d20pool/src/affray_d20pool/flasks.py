"""Potions and poison."""

from affray import Context, Modifier, Moment, Recovery, Track, message, recover
from affray_d20pool.game import plugin
from affray_d20pool.sheet import Character, Options
from affray_d20pool.shifts import r1
from affray_d20pool.uses import Outlook

potions = plugin.rule("potions", "A potion heals 2d6.")
poison = plugin.rule("poison", "Poison adds R1 to the weapon's next hit.")

ALL_POTIONS = plugin.track("all_potions", 0, lasting=True)
POTIONS = plugin.track("potions", 0, shown=True, out_of=ALL_POTIONS, lasting=True)
ALL_POISONS = plugin.track("all_poisons", 0, lasting=True)
POISONS = plugin.track("poisons", 0, shown=True, out_of=ALL_POISONS, lasting=True)
COATED: Track[frozenset[str]] = plugin.track("coated", frozenset(), lasting=True)
"""The weapons that have poison on them."""

DRINKS = plugin.wording(
    "drinks", "{actor} drinks a potion.", several="{actor} drink a potion.", aside="{left} left"
)
COATS = plugin.wording("coats", "{actor} poisons the {weapon}.", aside="{left:dose|doses} left")


@potions.at(Moment.OPENING, each=True)
def pack_potions(ctx: Context) -> None:
    """The actor has the potions on their sheet."""
    for track in (POTIONS, ALL_POTIONS):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Character).potions)


@poison.at(Moment.OPENING, each=True)
def pack_poisons(ctx: Context) -> None:
    """The actor has the doses on their sheet."""
    for track in (POISONS, ALL_POISONS):
        ctx.set(ctx.actor, track, ctx.actor.sheet(Character).poisons)


def cannot_drink(outlook: Outlook) -> str | None:
    """Say why the actor cannot drink a potion."""
    return None if outlook.has(POTIONS) else message("there is no potion left")


def drink(ctx: Context) -> None:
    """Have the actor drink a potion."""
    me = ctx.actor
    ctx.add(me, POTIONS, -1)
    points = ctx.roll(ctx.options(Options).potion, message("healing"), ctx.modifiers("healing", me))
    ctx.say(DRINKS, left=POTIONS.of(me))
    ctx.then(recover(Recovery(max(points, 0))), target=me)


def _label(ctx: Context, weapon: str) -> str:
    return ctx.actor.sheet(Character).weapon[weapon].label


def cannot_coat(outlook: Outlook, weapon: str) -> str | None:
    """Say why the actor cannot poison a weapon."""
    if not outlook.has(POISONS):
        return message("there is no poison left")
    return (
        message("the {weapon} is poisoned already", weapon=_label(outlook.ctx, weapon))
        if weapon in outlook.get(COATED)
        else None
    )


def coat(ctx: Context, weapon: str) -> None:
    """Have the actor put a dose of poison on a weapon."""
    me = ctx.actor
    ctx.add(me, POISONS, -1)
    ctx.set(me, COATED, ctx.get(me, COATED) | {weapon})
    ctx.say(COATS, weapon=_label(ctx, weapon), left=POISONS.of(me))


def venom(ctx: Context, weapon: str) -> list[Modifier]:
    """Use up the poison, if any, on a weapon that has hit, and return what it adds."""
    coated = ctx.get(ctx.actor, COATED)
    if weapon not in coated:
        return []
    ctx.set(ctx.actor, COATED, coated - {weapon})
    return [
        poison.modifier(
            ctx.roll(ctx.options(Options).poison or r1(ctx, ctx.actor), message("poison")), message("poison")
        )
    ]
