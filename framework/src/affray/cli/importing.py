"""`affray import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from affray.cli.options import Db, Json, open_store
from affray.cli.output import print_json, safe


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
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Turn pasted stat blocks into combatant tables for an encounter file."""

    from affray.table.discovery import installed
    from affray.table.importing import import_text
    from affray.table.loading import MAX_FILE, decoded, read_text

    text = (
        decoded(sys.stdin.buffer.read(MAX_FILE + 1), "standard input")
        if str(file) == "-"
        else read_text(file)
    )
    found = import_text(text, str(file), installed().usable()[0], system)
    tables = found.tables(side)
    if roster:
        names = open_store(ctx, db).enrol([(table, False) for table in tables])
    if as_json:
        combatants = [
            {"name": each.name, "count": each.count, **each.figures, "doubts": each.doubts, "table": table}
            for each, table in zip(found.creatures, tables, strict=True)
        ]
        print_json(
            {
                "system": found.system,
                "combatants": combatants,
                "unread": [each._asdict() for each in found.unread],
            }
        )
    elif roster:
        print(safe(f"On the roster: {', '.join(names) or 'nobody new'}."))
    else:
        # TOML is UTF-8 whatever the terminal is, and its writer escapes control codes.
        sys.stdout.buffer.write("\n".join(f"[[combatant]]\n{_flat(table)}" for table in tables).encode())
        sys.stdout.flush()
    if not as_json:
        for each in found.creatures:
            for doubt in each.doubts:
                print(safe(f"{each.name}: {doubt}"), file=sys.stderr)
    for unread in found.unread if not (as_json and found.creatures) else ():
        place = f"line {unread.line}, " if unread.line else ""
        print(safe(f"{file}: {place}{unread.text}: not read: {unread.reason}"), file=sys.stderr)
    if not found.creatures:
        raise typer.Exit(2)


def _flat(table: dict[str, object], prefix: str = "") -> str:
    """Write a table with dotted keys, since a sub-table's heading would not be the combatant's."""
    import tomli_w

    return "".join(
        _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else prefix + tomli_w.dumps({key: value})
        for key, value in table.items()
    )
