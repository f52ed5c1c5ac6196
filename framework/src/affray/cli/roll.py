"""`affray roll`."""

from typing import Annotated

import typer

from affray.cli.options import Json, RealDice, Seed
from affray.cli.output import print_json, print_text
from affray.dice.expression import Die, evaluate, shown
from affray.dice.generator import Generator, fresh_seed
from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.dice.typed import TypedDice, read_faces
from affray.messages import joined, placed


def roll(
    words: Annotated[list[str], typer.Argument(help="Such as d20+5 or 4d6kh3.", metavar="EXPR")],
    seed: Seed = None,
    dice: RealDice = None,
    as_json: Json = False,
) -> None:
    """Roll dice."""
    expression = " ".join(words)
    term, generator = parse(expression), Generator(fresh_seed() if seed is None else seed)
    typed = TypedDice([] if dice is None else read_faces(dice))
    fallen: list[Die] = []
    total = evaluate(term, (lambda sides: generator.below(sides) + 1) if dice is None else typed.face, fallen)
    typed.refuse_leftovers()
    if as_json:
        print_json({"expression": expression, "total": total, "dice": [die._asdict() for die in fallen]})
        return
    code, _, comment = (part.strip() for part in without_range(expression).partition("#"))
    rolled = joined([code, *[shown(fallen)] * bool(fallen), f"= {total}"], " ")
    print_text(placed(comment, rolled))
