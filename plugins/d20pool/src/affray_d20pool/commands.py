"""`affray d20pool`: look-ups."""

import json
from typing import Annotated

import typer

from affray_d20pool.chances import at_least
from affray_d20pool.hand import DICE
from affray_d20pool.legality import HARDEST
from affray_d20pool.skills import SKILLS, title

app = typer.Typer(help="Look-ups for the forum game of five d20.", no_args_is_help=True)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


@app.command()
def task(
    skill: Annotated[int, typer.Argument(min=0, max=20, help="The skill's number.")],
    dice: Annotated[int, typer.Option(min=1, max=DICE, help="How many dice are put into it.")] = DICE,
    as_json: Json = False,
) -> None:
    """Give the chance of a task that asks for one, two or three successful dice."""
    chances = {needs: at_least(needs, dice, skill / 20) for needs in range(1, HARDEST + 1)}
    if as_json:
        print(json.dumps({"skill": skill, "dice": dice, "chances": chances}))
        return
    for needs, chance in chances.items():
        print(f"At least {needs} of {dice} at or under {skill}: {chance:6.1%}")


@app.command()
def skills(as_json: Json = False) -> None:
    """List the skills, with their groups and French names."""
    if as_json:
        rows = [{"name": name, "group": group, "french": french} for name, (group, french) in SKILLS.items()]
        print(json.dumps({"skills": rows}, ensure_ascii=False))
        return
    for name, (group, french) in SKILLS.items():
        print(f"{title(name):15}{group:16}{', '.join(french)}")
