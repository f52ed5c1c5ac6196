"""Running and trotting, as far as load and armour allow."""

from affray import Combatant, Context, Order, approach, engaged, hooks, inflict, message, within
from affray_addon_initiative.game import plugin
from affray_addon_initiative.movement import (
    ENCUMBERED_RATE,
    FULL_RATE,
    LOADS,
    Load,
    armour,
    armour_rate,
    load_row,
    row_for,
    walk,
)
from affray_adnd import AdndSheet, held_in_place, move

OUT_OF_BREATH = plugin.condition("out of breath")

RUNS_AT = plugin.wording("runs_at", "{actor} runs towards {target}.", several="{actor} run towards {target}.")
TROTS_AT = plugin.wording(
    "trots_at", "{actor} trots towards {target}.", several="{actor} trot towards {target}."
)

gaits = plugin.rule(
    "gaits",
    'Slowed to 9" by load or armour, one runs a round at a time; at 6" one trots, and at 3" only walks.',
)


def gait_row(ctx: Context, who: Combatant) -> Load:
    """Return the slower of the rows for somebody's load and armour. One who is slow by nature can still run."""
    sheet, row = who.sheet(AdndSheet), load_row(ctx, who)
    if not sheet.armour or "mounted" in sheet.traits or not ctx.uses(armour):
        return row
    return row_for(min(row.rate, max(armour_rate(sheet.armour), sheet.move or 0)))


@gaits.on(hooks.movement)
def fastest_gait(ctx: Context, who: Combatant, gait: str) -> float | None:
    if gait != "run" or (row := gait_row(ctx, who)).rate > ENCUMBERED_RATE:
        return None
    return row.run * walk(ctx, who)


@gaits.action("rush", aim="anyone", aliases=["hurry", "dash", "trot"], once=True, any_game=True)
def rush(ctx: Context, order: Order) -> None:
    """Run or trot towards somebody, as fast as load and armour allow, and make no attack."""
    row = gait_row(ctx, ctx.actor)
    approach(ctx, ctx.actor, ctx.target, move(ctx, "run"))
    ctx.say(RUNS_AT if row.rate > ENCUMBERED_RATE else TROTS_AT)
    if row.rate < FULL_RATE:
        inflict(ctx, ctx.actor, OUT_OF_BREATH, 1)


@rush.refuses
def nowhere_to_rush(ctx: Context, order: Order) -> str | None:
    if not order.target:
        return message("say towards whom")
    if within(ctx, ctx.actor, order.target):
        return message("the target is already within reach")
    if engaged(ctx, ctx.actor):
        return message('leaving a melee takes "close" or "flee"')
    return held_in_place(ctx, ctx.actor)


@gaits.on(hooks.refusal)
def too_heavy(ctx: Context, order: Order) -> str | None:
    if order.action not in ("charge", "rush", "leap"):
        return None
    if (row := gait_row(ctx, ctx.actor)) is LOADS[-1]:
        return message("that load allows only a walk")
    if order.action == "charge" and row.rate <= ENCUMBERED_RATE:
        return message('load and armour allow only a trot; "close" walks up and strikes')
    if order.action != "leap" and ctx.has(ctx.actor, OUT_OF_BREATH):
        return message("load and armour allow only a short run, and it takes a round to get one's breath")
    return None
