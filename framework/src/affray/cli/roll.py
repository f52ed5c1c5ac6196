"""`affray roll`."""

from affray.cli.output import print_json, safe
from affray.dice.expression import Die, evaluate, shown
from affray.dice.generator import Generator, fresh_seed
from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.dice.typed import TypedDice, read_faces


def show_roll(
    expression: str, seed: int | None = None, dice: str | None = None, as_json: bool = False
) -> None:
    """Roll an expression, or work it out from real dice, and print it."""
    term, generator = parse(expression), Generator(fresh_seed() if seed is None else seed)
    typed = TypedDice([] if dice is None else read_faces(dice))
    fallen: list[Die] = []
    total = evaluate(term, (lambda sides: generator.below(sides) + 1) if dice is None else typed.face, fallen)
    typed.refuse_leftovers()
    if as_json:
        print_json({"expression": expression, "total": total, "dice": [die._asdict() for die in fallen]})
        return
    code, _, comment = (part.strip() for part in without_range(expression).partition("#"))
    print(
        safe(
            " ".join(
                filter(None, [comment and f"{comment}:", code, shown(fallen) if fallen else "", f"= {total}"])
            )
        )
    )
