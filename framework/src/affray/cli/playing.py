"""The commands that play a fight, or show one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.options import (
    Brief,
    Db,
    File,
    Json,
    MaybeFile,
    Players,
    RealDice,
    Rehearsal,
    Seed,
    faces,
    load_encounter,
    open_store,
)
from affray.cli.output import print_json, print_told
from affray.errors import AffrayError
from affray.messages import message, translated

if TYPE_CHECKING:
    from affray.table.fight import Fight


def demo(
    plugin: Annotated[str | None, typer.Argument(help="Whose fight to show.", metavar="PLUGIN")] = None,
    seed: Seed = None,
    brief: Brief = False,
    as_json: Json = False,
) -> None:
    """Narrate a short fight with whatever is installed. Nothing is stored."""
    from affray.table.fight import Fight
    from affray.table.files.encounters import demo_encounter, with_loaded

    _show_whole(Fight.start(with_loaded(demo_encounter(plugin)), seed=seed, play=True), brief, as_json)


def run(
    ctx: typer.Context,
    file: File,
    seed: Seed = None,
    dice: RealDice = None,
    for_real: Annotated[
        bool, typer.Option("--for-real", help="Let the roster's characters keep their wounds.")
    ] = False,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Play a whole fight by the combatants' tactics, narrated and stored."""
    from affray.table.fight import Fight

    store = open_store(ctx, db)
    fight = Fight.start(load_encounter(store, file), seed=seed, dice=faces(dice), play=True)
    store.keep(fight, rehearsal=not for_real)
    fight.history.rehearsal = not for_real
    _show_whole(fight, brief, as_json)


def start(
    ctx: typer.Context,
    file: File,
    seed: Seed = None,
    dice: RealDice = None,
    rehearsal: Rehearsal = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Open a fight and make it the current one."""
    _show_whole(_started(ctx, db, file, seed, dice, rehearsal), False, as_json)


def play(
    ctx: typer.Context,
    file: MaybeFile = None,
    seed: Seed = None,
    dice: RealDice = None,
    rehearsal: Rehearsal = False,
    db: Db = None,
) -> None:
    """Play a fight at a prompt, with completion and history."""
    from affray.cli import prompt

    if file:
        fight = _started(ctx, db, file, seed, dice, rehearsal)
        print_told(fight.log().told(rolls=False))
    elif seed is not None or dice or rehearsal:
        raise AffrayError(
            message("--seed, --dice and --rehearsal are for the opening of a new fight. Give its file.")
        )
    else:
        fight = open_store(ctx, db).fight()
    prompt.play(fight)


def _started(
    ctx: typer.Context, db: str | None, file: Path, seed: int | None, dice: str | None, rehearsal: bool
) -> "Fight":
    from affray.table.fight import Fight

    store = open_store(ctx, db)
    return store.keep(
        Fight.start(load_encounter(store, file), seed=seed, dice=faces(dice)), rehearsal=rehearsal
    )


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
    from affray.cli.screen import print_outlook, print_question

    if line == ["help"] and not as_json:
        from affray.table.commands.explain import lines_help

        print_told(lines_help().told())
        return
    fight = open_store(ctx, db).fight()
    reply = fight.do(" ".join(line), faces(dice), seed=seed)
    if as_json:
        notes = "\n".join(translated(note.text) for note in (*reply.first, *reply.notes))
        print_json(fight.status() | {"events": reply.documents(), "message": notes})
        return
    print_told(reply.told(rolls=not brief))
    print_outlook(status := fight.status(), reply)
    print_question(status)


def status(ctx: typer.Context, players: Players = False, db: Db = None, as_json: Json = False) -> None:
    """Show where the current fight stands."""
    from affray.cli.screen import print_status

    (print_json if as_json else print_status)(open_store(ctx, db).fight().status(players=players))


def _show_whole(fight: "Fight", brief: bool, as_json: bool) -> None:
    from affray.cli.screen import print_status

    story = fight.log()
    if as_json:
        print_json({**fight.status(), "events": story.documents()})
        return
    if story.events:
        print_told(story.told(rolls=not brief))
        print()
    print_status(fight.status())
