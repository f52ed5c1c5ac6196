"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.output import print_warning
from affray.dice.generator import MAX_SEED
from affray.messages import message

if TYPE_CHECKING:
    from affray.engine.model.encounter import Encounter
    from affray.store import Store

File = Annotated[Path, typer.Argument(help="An encounter file.", metavar="FILE", readable=False)]
MaybeFile = Annotated[
    Path | None,
    typer.Argument(help="An encounter file; by default, the current fight.", metavar="FILE", readable=False),
]
JSON_HELP = message("Print one JSON document.")
Json = Annotated[bool, typer.Option("--json", help=JSON_HELP)]
Db = Annotated[
    str | None, typer.Option(help="The store: a path or a SQLAlchemy URL. Also AFFRAY_DB.", metavar="STORE")
]
Seed = Annotated[int | None, typer.Option(min=0, max=MAX_SEED, help="Make the dice repeatable.", metavar="N")]
RealDice = Annotated[
    str | None,
    typer.Option("--dice", help="Real dice, in the order that they are asked for.", metavar="17,6"),
]
Players = Annotated[bool, typer.Option("--players", help="Only what the players may see.")]
Rehearsal = Annotated[bool, typer.Option("--rehearsal", help="The roster's characters take no wounds away.")]
Brief = Annotated[bool, typer.Option("--brief", help="Leave out the dice.")]


def open_store(ctx: typer.Context, db: str | None) -> "Store":
    """Open the store that `--db` names, whether it came before the command or after."""
    from affray.store import Store

    before = ctx.find_root().params
    return ctx.with_resource(Store(db or before.get("db"), before.get("campaign")))


def load_encounter(store: "Store", file: Path, *, warn: bool = False) -> "Encounter":
    """Read an encounter file, with the rules of `--load` and the campaign's characters as they now are.

    With `warn`, name those who come from an earlier fight.
    """
    from affray.table.files.encounters import load, with_loaded
    from affray.table.files.examples import located

    encounter = store.with_roster(with_loaded(load(located(file))))
    if warn and (carried := [str(table["name"]) for table in encounter.combatant if "carried" in table]):
        print_warning(message("As their last fight left them: {names:, }.", names=carried))
    return encounter


def faces(dice: str | None) -> list[int]:
    """Read `--dice`."""
    from affray.dice.typed import read_faces

    return [] if dice is None else read_faces(dice)
