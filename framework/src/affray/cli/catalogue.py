"""The commands that list things: fights, rules and plugins."""

import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import typer

from affray.cli.options import Db, Json, MaybeFile, open_store
from affray.cli.output import print_json, safe
from affray.errors import AffrayError


def fights(
    ctx: typer.Context,
    verb: Annotated[Literal["list", "resume"], typer.Argument(metavar="[list|resume]")] = "list",
    number: Annotated[
        int | None, typer.Argument(help="The fight to make the current one.", metavar="[N]")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the stored fights, or resume one."""
    from affray.cli.screen import headline

    store = open_store(ctx, db)
    if (verb == "resume") != (number is not None):
        raise AffrayError('Say "affray fights", or "affray fights resume N".')
    if number is not None:
        store.resume(number)
    stored = store.fights()
    if as_json:
        print_json({"fights": stored})
    elif stored:
        _columns(
            (
                f"{'*' if each['current'] else ' '} {each['number']}",
                each["started"][:10],
                each["name"],
                headline(each),
            )
            for each in stored
        )
    else:
        print('No fight is stored yet. Open one with "affray start FILE".')


def rules(ctx: typer.Context, file: MaybeFile = None, db: Db = None, as_json: Json = False) -> None:
    """Show which plugin decides what, what it replaced, and the options."""
    from affray.engine.scene import Scene
    from affray.table.loading import installed, load
    from affray.table.rules_report import rules_report
    from affray.table.snapshot import load_scene

    if file:
        scene = Scene.cast(load(file), installed())
    else:
        history = open_store(ctx, db).fight().history
        with history.reading():
            scene = load_scene(history.snapshot(), installed())
    report = rules_report(scene.rulebook)
    (print_json if as_json else _print_rules)(report)


def _print_rules(report: dict[str, Any]) -> None:
    orderer = report["orders_the_round"]
    print(safe(f"Plugins, weakest first: {', '.join(report['plugins'])}."))
    print(
        safe(
            f"{orderer} orders the round, of {report['round_seconds']} seconds."
            if orderer
            else "All act at once."
        )
    )
    if report["clashes"]:
        print("\nWhere they clash:")
        _columns(
            (f"  {each['topic']}", f"{each['winner']} replaces {each['replaced']}: {each['summary']}")
            for each in report["clashes"]
        )
    titles = {
        "active": "Active:",
        "suspended": f"Suspended while {orderer} orders the round:",
        "disabled": "Disabled:",
    }
    for state, title in titles.items():
        if found := [rule for rule in report["rules"] if rule["state"] == state]:
            print(safe(f"\n{title}"))
            _columns((f"  {rule['name']}", rule["summary"]) for rule in found)
    for plugin, options in report["options"].items():
        print(safe(f"\n[options.{plugin}]"))
        _columns((f"  {key}", json.dumps(value, ensure_ascii=False)) for key, value in options.items())


def plugins(as_json: Json = False) -> None:
    """List the installed plugins."""
    from affray.engine.precedence import HOW_TO_INSTALL
    from affray.table.loading import installed

    found = installed()
    usable, faults = found.usable()
    listed: list[dict[str, Any]] = [
        {"name": name, "version": found.version(name), "error": faults.get(name)}
        | (
            {
                "kind": "system" if plugin.sheet else "module",
                "requires": plugin.requires,
                "summary": plugin.summary,
            }
            if (plugin := usable.get(name))
            else {"kind": "broken", "requires": (), "summary": ""}
        )
        for name in found
    ]
    if as_json:
        print_json({"plugins": listed})
    elif listed:
        _columns(
            (each["name"], each["version"], each["kind"], each["error"] or each["summary"]) for each in listed
        )
    else:
        print(f"No plugin is installed. {HOW_TO_INSTALL}")


def _columns(rows: Iterable[Iterable[str]]) -> None:
    from rich.table import Table

    from affray.cli.screen import print_table

    table = Table(box=None, show_header=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(safe, row))
    for column in table.columns[:-1]:
        column.no_wrap = True
    print_table(table)
