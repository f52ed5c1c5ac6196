"""`affray battledawn ...`: the tables, to look up."""

from typing import Annotated, Any

import typer

from affray import joined, json_or_text, message
from affray_battledawn.options import Options
from affray_battledawn.steps import dice_of
from affray_battledawn.tables import ATTRIBUTE

app = typer.Typer(
    help=message("Earthdawn's step dice, attributes and levels of success."), no_args_is_help=True
)

LABELS = {
    "value": message("value"),
    "step": message("step"),
    "dice": message("dice"),
    "defence": message("defence"),
    "death": message("death"),
    "unconscious": message("unconscious"),
    "wound_threshold": message("wound threshold"),
    "recoveries": message("recoveries"),
    "mystic_armour": message("mystic armour"),
    "move": message("move"),
    "average": message("average"),
    "good": message("good"),
    "excellent": message("excellent"),
    "extraordinary": message("extraordinary"),
}


def _with_text(document: dict[str, Any]) -> tuple[dict[str, Any], str]:
    lines = (message("{name}: {value}", name=LABELS[key], value=value) for key, value in document.items())
    return document, joined(lines, "\n")


@app.command()
@json_or_text
def step(number: Annotated[int, typer.Argument(min=1, max=500)]) -> tuple[dict[str, Any], str]:
    """Show a step's dice, as `affray roll` and `affray odds` take them."""
    return _with_text({"step": number, "dice": dice_of(number)})


@app.command()
@json_or_text
def attribute(value: Annotated[int, typer.Argument(min=1, max=max(ATTRIBUTE))]) -> tuple[dict[str, Any], str]:
    """Show what an attribute's value gives."""
    return _with_text({"value": value} | ATTRIBUTE[value]._asdict())


@app.command()
@json_or_text
def levels(difficulty: Annotated[int, typer.Argument(min=2, max=500)]) -> tuple[dict[str, Any], str]:
    """Show the lowest total for each level of success against a difficulty."""
    totals = (difficulty, *Options().levels_for(difficulty))
    return _with_text(dict(zip(("average", "good", "excellent", "extraordinary"), totals, strict=True)))
