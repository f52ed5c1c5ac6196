"""Verbs that a table says in place of "cast": "Hugues heals Ann", "Hugues blesses the party"."""

from collections.abc import Iterator

from affray import Combatant, Context, Order, RefusedError, message, refused
from affray_adnd.casting import cast, spell_choices, spells_left
from affray_adnd.items.names import usable_names
from affray_adnd.labels import labels
from affray_adnd.power import Power
from affray_adnd.sheet import AdndSheet


def _heals(power: Power | None) -> bool:
    return bool(power and not power.hostile and any(each.effect == "heal" for each in power.all_effects))


def _ways_to_heal(ctx: Context, oneself: bool) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each action that may heal, with its option and the choices: what a night gives back comes first."""
    sheet = ctx.actor.sheet(AdndSheet)
    yield "cast", "spell", [name for name in spells_left(ctx, ctx.actor) if _heals(sheet.spellbook[name])]
    yield "mend", "", [""] * oneself
    yield "lay hands", "", [""]
    yield "use", "ability", [name for name, power in sheet.powers_by_name.items() if _heals(power)]
    yield "use", "item", [name for name, (_, power) in sheet.item_uses.items() if _heals(power)]
    yield "bind", "", [""]


def _heal(ctx: Context, order: Order) -> Order:
    """Return the order that heals the target by the means that is named, or else by the first that is allowed."""
    if order.options:
        return order._replace(action="use") if order.get("item") else order
    reasons = []
    for action, option, names in _ways_to_heal(ctx, not order.target or order.target is ctx.actor):
        ways = [Order(action, order.target, ((option, name),) * bool(option), order.others) for name in names]
        refusals = [refused(ctx, way) for way in ways]
        allowed = [way for way, reason in zip(ways, refusals, strict=True) if not reason]
        if len(allowed) == 1:
            return allowed[0]
        if allowed:
            choices = labels(way.get(option) for way in allowed)
            raise RefusedError(message("say which: {abilities:, }", abilities=choices))
        reasons += refusals * bool(option)
    raise RefusedError(next(filter(None, reasons), message("no spell, power or potion of healing is left")))


def _means_of_healing(who: Combatant) -> dict[str, str]:
    uses = who.sheet(AdndSheet).item_uses
    return {word: name for word, name in usable_names(who).items() if name in uses and _heals(uses[name][1])}


cast.shorthand("heal", _heal, options={"spell": spell_choices, "item": _means_of_healing})
cast.shorthand("bless", {"spell": "bless"})
cast.shorthand("put to sleep", {"spell": "sleep"})
