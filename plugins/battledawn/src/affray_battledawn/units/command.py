"""A hero helps a broken unit to reform."""

from affray import Context, Order, hooks, message, within
from affray_battledawn.game import plugin
from affray_battledawn.options import Options
from affray_battledawn.part import Place
from affray_battledawn.steps import check_step
from affray_battledawn.units.breaking import BROKEN, RALLIED, is_broken
from affray_battledawn.units.heroes import no_unit_to_help, unit_of
from affray_battledawn.units.unit import figure_of

command = plugin.rule(
    "command",
    "A hero's Charisma and talents, against a unit's Social Defence + 3, stand in for its morale test.",
    any_system=True,
)

HEEDED = plugin.wording("heeded", "{actor} commands {unit} to reform, and is heeded.")
UNHEEDED = plugin.wording("unheeded", "{actor} commands {unit} to reform, and is not heeded.")


@command.action("command unit", aim="ally", aliases=["command", "rally"], once=True, any_game=True)
def command_unit(ctx: Context, order: Order) -> None:
    """Spend the action helping a broken unit to reform: the one named, or the one that the hero leads."""
    hero, unit = ctx.actor, order.target or unit_of(ctx, ctx.actor)
    given = [figure_of(ctx, command, hero, "Charisma step")]
    if ranks := hero.sheet(Place).leadership:
        given.append(command.modifier(ranks, message("leadership")))
    difficulty = [
        figure_of(ctx, command, unit, "Social Defence"),
        command.modifier(ctx.options(Options).command_difficulty, message("to command")),
    ]
    heeded = check_step(
        ctx, hero, message("command"), ctx.modifiers("command", hero, unit, given=given), difficulty
    )
    if heeded:
        ctx.set(unit, RALLIED, True)
    ctx.say(HEEDED if heeded else UNHEEDED, unit=unit)


@command_unit.refuses
def nobody_to_command(ctx: Context, order: Order) -> str | None:
    """The unit must be broken, and within earshot."""
    unit, metres = order.target or unit_of(ctx, ctx.actor), ctx.options(Options).command_range
    if reason := no_unit_to_help(ctx, unit):
        return reason
    if not ctx.has(unit, BROKEN):
        return message("the unit is not broken")
    return (
        None
        if within(ctx, ctx.actor, unit, metres)
        else message("the unit is more than {metres:g} m away", metres=metres)
    )


@command.on(hooks.tactic, first=True)
def rally_the_ranks(ctx: Context) -> Order | None:
    """A leader whose unit is broken commands it."""
    unit = unit_of(ctx, ctx.actor)
    return Order(command_unit.name, unit) if is_broken(ctx, unit) else None
