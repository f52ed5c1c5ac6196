"""The commands that play a fight, or show one."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from affray.cli.options import Brief, Db, File, Json, RealDice, Seed, faces, open_store
from affray.cli.output import print_json, print_told

if TYPE_CHECKING:
    from affray.table.fight import Fight


def demo(
    plugin: Annotated[str | None, typer.Argument(help="Whose fight to show.", metavar="[PLUGIN]")] = None,
    seed: Seed = None,
    brief: Brief = False,
    as_json: Json = False,
) -> None:
    """Narrate a short fight with whatever is installed. Nothing is stored."""
    from affray.table.fight import Fight
    from affray.table.loading import demo_encounter

    _show_whole(Fight.start(demo_encounter(plugin), seed=seed, play=True), brief, as_json)


def run(
    ctx: typer.Context,
    file: File,
    seed: Seed = None,
    dice: RealDice = None,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Play a whole fight by the combatants' tactics, narrated and stored."""
    from affray.table.fight import Fight
    from affray.table.loading import load

    fight = Fight.start(load(file), seed=seed, dice=faces(dice), play=True)
    open_store(ctx, db).keep(fight)
    _show_whole(fight, brief, as_json)


def start(
    ctx: typer.Context,
    file: File,
    seed: Seed = None,
    dice: RealDice = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Open a fight and make it the current one."""
    from affray.table.fight import Fight
    from affray.table.loading import load

    fight = Fight.start(load(file), seed=seed, dice=faces(dice))
    open_store(ctx, db).keep(fight)
    _show_whole(fight, False, as_json)


def do(
    ctx: typer.Context,
    line: Annotated[list[str], typer.Argument(help='A table line; "help" lists them.', metavar="LINE")],
    seed: Seed = None,
    dice: RealDice = None,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Do one table line on the current fight."""
    from affray.cli.screen import print_question

    fight = open_store(ctx, db).fight()
    reply = fight.do(" ".join(line), faces(dice), seed=seed)
    if as_json:
        message = "\n".join(note.text for note in reply.notes)
        print_json(fight.status() | {"events": reply.documents(), "message": message})
        return
    print_told(reply.told(rolls=not brief))
    print_question(fight.status())


def status(ctx: typer.Context, db: Db = None, as_json: Json = False) -> None:
    """Show where the current fight stands."""
    _show_status(open_store(ctx, db).fight().status(), as_json)


def log(ctx: typer.Context, brief: Brief = False, db: Db = None, as_json: Json = False) -> None:
    """Show what has happened in the current fight."""
    story = open_store(ctx, db).fight().log()
    if as_json:
        print_json({"events": story.documents()})
    elif story.events:
        print_told(story.told(rolls=not brief))
    else:
        print("Nothing has happened yet.")


def _show_whole(fight: "Fight", brief: bool, as_json: bool) -> None:
    story = fight.log()
    if story.events and not as_json:
        print_told(story.told(rolls=not brief))
        print()
    _show_status(fight.status() | {"events": story.documents()} if as_json else fight.status(), as_json)


def _show_status(document: dict[str, Any], as_json: bool) -> None:
    from affray.cli.screen import print_status

    (print_json if as_json else print_status)(document)
