"""`affray battledawn ...`: the tables, to look up."""

import json
from typing import Annotated, Any

import typer

from affray_battledawn.options import Options
from affray_battledawn.steps import dice_of
from affray_battledawn.tables import ATTRIBUTE

app = typer.Typer(help="Earthdawn's step dice, attributes and levels of success.", no_args_is_help=True)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def _show(document: dict[str, Any], as_json: bool) -> None:
    lines = (f"{key.replace('_', ' ')}: {value}" for key, value in document.items())
    print(json.dumps(document) if as_json else "\n".join(lines))


@app.command()
def step(number: Annotated[int, typer.Argument(min=1, max=500)], as_json: Json = False) -> None:
    """Show a step's dice, as `affray roll` and `affray odds` take them."""
    _show({"step": number, "dice": dice_of(number)}, as_json)


@app.command()
def attribute(
    value: Annotated[int, typer.Argument(min=1, max=max(ATTRIBUTE))], as_json: Json = False
) -> None:
    """Show what an attribute's value gives."""
    _show({"value": value} | ATTRIBUTE[value]._asdict(), as_json)


@app.command()
def levels(difficulty: Annotated[int, typer.Argument(min=2, max=500)], as_json: Json = False) -> None:
    """Show the lowest total for each level of success against a difficulty."""
    totals = (difficulty, *Options().levels_for(difficulty))
    _show(dict(zip(("average", "good", "excellent", "extraordinary"), totals, strict=True)), as_json)
