"""Look-ups: `affray addon_initiative scale`, `load` and `segment`."""

from math import isnan
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from affray import AffrayError, json_or_text, message
from affray_addon_initiative.closing import charge_factor
from affray_addon_initiative.movement import (
    ENCUMBERED_RATE,
    FULL_RATE,
    INDOOR_INCH,
    OUTDOOR_INCH,
    armour_rate,
    load_of,
    metres_a_round,
    pounds_of,
    row_for,
)
from affray_addon_initiative.segments import SEGMENTS
from affray_addon_initiative.weapon_speed import SLOWEST, lands_on
from affray_adnd import AdndSheet

app = typer.Typer(help=message("Look up the AD&D-ON annex: scale, loads and segments."), no_args_is_help=True)

Die = Annotated[int, typer.Argument(min=1, max=6, help=message("A side's initiative die."))]

GOLD_A_POUND = 10


def _number(value: float | None) -> float | None:
    if value is not None and isnan(value):
        raise typer.BadParameter(message("it is not a number."))
    return value


@app.command()
@json_or_text
def scale(
    inches: Annotated[
        float, typer.Argument(min=0, max=10_000, callback=_number, help=message("A figure in inches."))
    ],
    outdoors: Annotated[
        bool, typer.Option("--outdoors/--indoors", help=message("Where the fight is."))
    ] = False,
    four_legs: Annotated[
        bool, typer.Option("--four-legs", help=message("For a quadruped's charge."))
    ] = False,
) -> tuple[dict[str, Any], str]:
    """Turn inches into metres: as a range, as an area and as a move."""
    move = metres_a_round(inches)
    figures = {
        "range": inches * (OUTDOOR_INCH if outdoors else INDOOR_INCH),
        "area": inches * INDOOR_INCH,
        "round": move,
        "segment": move / SEGMENTS,
        "charge": move * charge_factor(outdoors=outdoors, four_legs=four_legs),
    }
    figures = {name: round(metres, 1) for name, metres in figures.items()}
    return figures, message(
        "Range   {range:g} m\nArea    {area:g} m\n"
        "Move    {round:g} m a round, {segment:g} m a segment\nCharge  {charge:g} m",
        **figures,
    )


@app.command()
@json_or_text
def load(
    pounds: Annotated[
        float | None,
        typer.Option(min=0, max=10_000, callback=_number, help=message("The load, armour included.")),
    ] = None,
    gold: Annotated[
        int, typer.Option(min=0, max=100_000, help=message("Gold pieces besides, ten to the pound."))
    ] = 0,
    armour: Annotated[str | None, typer.Option(help=message('The armour worn: "plate mail +1".'))] = None,
) -> tuple[dict[str, Any], str]:
    """Show the move, the gait and the reactions that a load and a suit of armour allow."""
    try:
        sheet = AdndSheet.model_validate({"armour": armour, "load": pounds})
    except ValidationError as error:
        raise AffrayError(str(error.errors()[0]["ctx"]["error"])) from None
    carried = pounds_of(sheet) + gold / GOLD_A_POUND
    row = load_of(carried)
    rate = min(row.rate, armour_rate(sheet.armour) if sheet.armour else FULL_RATE)
    move, gait, can_charge = metres_a_round(rate), row_for(rate).gait, rate > ENCUMBERED_RATE
    figures = {"pounds": carried, "rate": rate, "round": move, "segment": move / SEGMENTS}
    text = message(
        '{pounds:g} lb: {rate}", or {round:g} m a round and {segment:g} m a segment.\n'
        "Reactions: {reactions}. Gait: {gait}. {charging}",
        reactions=row.reacts,
        gait=gait,
        charging=message("Can charge." if can_charge else "Cannot charge."),
        **figures,
    )
    return figures | {"reaction": row.reacts, "gait": gait, "can_charge": can_charge}, text


@app.command()
@json_or_text
def segment(
    speed: Annotated[int, typer.Argument(min=0, max=SLOWEST, help=message("The weapon's speed factor."))],
    die: Die,
    other_die: Die,
) -> tuple[dict[str, Any], str]:
    """Show when a weapon, and when a missile or a claw, reaches a caster."""
    figures = {"weapon": lands_on(speed, die, other_die), "other": max(die, other_die)}
    return figures, message(
        "The weapon lands on segment {weapon}; missiles and claws, on segment {other}."
        if die == other_die
        else "The weapon lands before the spell if its side won, and on segment {weapon} if it lost.\n"
        "Missiles and claws land on segment {other}.",
        **figures,
    )
