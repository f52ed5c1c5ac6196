"""`affray import`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.options import Db, Json, open_store
from affray.cli.output import print_json, print_text, print_warning
from affray.messages import filled, joined, message, placed

if TYPE_CHECKING:
    from affray.engine.plugins.creature_sources import Creature
    from affray.store import Store

MAX_LISTED = 12


def import_(
    ctx: typer.Context,
    file: Annotated[
        Path, typer.Argument(help="Stat blocks or CSV; - for standard input.", metavar="FILE", readable=False)
    ],
    side: Annotated[
        str, typer.Option("--side", help="The side to put them on.", metavar="SIDE")
    ] = "monsters",
    system: Annotated[str | None, typer.Option(help="Whose reader to use.", metavar="PLUGIN")] = None,
    roster: Annotated[bool, typer.Option("--roster", help="Put them on the campaign's roster.")] = False,
    into: Annotated[
        Path | None,
        typer.Option("--into", help="Add them to an encounter file.", metavar="FILE", readable=False),
    ] = None,
    bestiary: Annotated[
        bool,
        typer.Option("--bestiary", help="Give known monsters the abilities that their blocks leave out."),
    ] = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Turn pasted stat blocks into combatant tables for an encounter file."""
    from affray.table.files.importing import import_text
    from affray.table.files.plugins import installed
    from affray.table.files.text import MAX_FILE, decoded, read_text
    from affray.table.files.writing import as_toml

    text = (
        decoded(sys.stdin.buffer.read(MAX_FILE + 1), message("standard input"))
        if str(file) == "-"
        else read_text(file)
    )
    found = import_text(text, str(file), installed().usable()[0], system)
    tables = found.tables(side, bestiary=bestiary)
    if into and tables:
        _add_to(into, tables, found.system, open_store(ctx, db))
    if roster:
        names = open_store(ctx, db).enrol([(table, False) for table in tables])
    if as_json:
        combatants = [
            {
                "name": each.name,
                "count": each.count,
                "line": each.line,
                **each.figures,
                "not_played": each.not_played,
                "offered": each.offer.abilities if each.offer else (),
                "doubts": each.doubts,
                "table": table,
            }
            for each, table in zip(found.creatures, tables, strict=True)
        ]
        print_json(
            {
                "system": found.system,
                "combatants": combatants,
                "doubts": [each._asdict() for each in found.doubts],
                "unread": [each._asdict() for each in found.unread],
            }
        )
    elif roster or into:
        told = (
            [message("On the roster: {names:, }." if names else "On the roster: nobody new.", names=names)]
            if roster
            else []
        )
        if into and tables:
            told.append(
                message("Added to {file}: {names:, }.", file=into, names=[each["name"] for each in tables])
            )
        print_text(joined(told, "\n"))
    else:
        # TOML is UTF-8 whatever the terminal is, and its writer escapes control codes.
        sys.stdout.buffer.write(as_toml(tables).encode())
        sys.stdout.flush()
    for remark in () if as_json else (*_left_out(found.creatures, taken=bestiary), *found.all_doubts()):
        print_warning(str(remark))
    for unread in found.unread if not (as_json and found.creatures) else ():
        print_warning(
            message(
                "{file}: line {line}, {text}: not read: {reason}"
                if unread.line
                else "{file}: {text}: not read: {reason}",
                file=file,
                **unread._asdict(),
            )
        )
    if not found.creatures:
        raise typer.Exit(2)


def _left_out(creatures: list["Creature"], *, taken: bool) -> list[str]:
    """Say what is not played, and what the bestiary offers. Of many creatures, say only how many they are."""
    unplayed = [each for each in creatures if each.not_played]
    said = [
        placed(each.name, message("not played: {what:; }", what=each.not_played))
        for each in unplayed[:MAX_LISTED]
    ]
    if unplayed[MAX_LISTED:]:
        said = [
            message(
                "{number:,} creatures keep something as not played: --json lists it.", number=len(unplayed)
            )
        ]
    offers = [(each.name, each.offer.abilities) for each in creatures if each.offer]
    if offers[MAX_LISTED:]:
        return [
            *said,
            message(
                "{number:,} creatures take abilities from the bestiary: --json lists them."
                if taken
                else "--bestiary would add abilities to {number:,} creatures: --json lists them.",
                number=len(offers),
            ),
        ]
    offered = message("from the bestiary: {abilities:, }" if taken else "--bestiary would add {abilities:, }")
    return said + [placed(name, filled(offered, {"abilities": abilities})) for name, abilities in offers]


def _add_to(file: Path, tables: list[dict[str, object]], system: str, store: "Store") -> None:
    """Add tables to an encounter file, or create it. Nothing is written unless the result loads."""
    from affray.engine.model.scene import Scene
    from affray.table.files.encounters import encounter_of, with_loaded
    from affray.table.files.plugins import installed
    from affray.table.files.text import read_tables, read_text, write_text
    from affray.table.files.writing import with_tables

    text = read_text(file) if file.exists() else ""
    # Refuses bad syntax and deep nesting, in the usual words, before tomlkit is given the text.
    read_tables(text, str(file))
    text = with_tables(text, tables, system)
    Scene.from_encounter(
        store.with_roster(with_loaded(encounter_of(read_tables(text, str(file)), str(file)))), installed()
    )
    write_text(file, text)
