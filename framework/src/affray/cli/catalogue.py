"""The commands that list what is installed and what is active."""

import json
import sys
from typing import Annotated, Any, Literal

import typer

from affray.cli.options import Db, Json, MaybeFile, load_cast, open_store
from affray.cli.output import print_columns, print_json, safe
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import match


def rules(
    ctx: typer.Context,
    file: MaybeFile = None,
    hook: Annotated[
        str | None, typer.Option(help="List the answers to one hook, in the order of asking.", metavar="NAME")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show which plugin decides what, what it replaced, and the options."""
    from affray.engine.model.scene import Scene
    from affray.table.files.plugins import installed
    from affray.table.history.snapshot import load_scene
    from affray.table.views.rules_report import hook_report, rules_report

    if file:
        scene = Scene.cast(load_cast(open_store(ctx, db), file), installed())
    else:
        scene = load_scene(open_store(ctx, db).fight().as_loaded(), installed())
    if hook:
        (print_json if as_json else _print_answers)(hook_report(scene.rulebook, hook))
    else:
        (print_json if as_json else _print_rules)(rules_report(scene.rulebook))


def _print_answers(report: dict[str, Any]) -> None:
    if not report["answers"]:
        print(f"No active rule answers {report['hook']}.")
        return
    how = "in this order" if report["asked"] == "all" else "in this order, until one answers"
    print(f"For {report['hook']}, these rules are asked {how}:")
    print_columns(
        (
            f"  {each['rule']}",
            ", ".join(each["systems"]),
            ", ".join(filter(None, [each["place"], *each["purposes"]])),
        )
        for each in report["answers"]
    )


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
        print_columns(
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
            print_columns((f"  {rule['name']}", rule["summary"]) for rule in found)
    for plugin, options in report["options"].items():
        print(safe(f"\n[options.{plugin}]"))
        print_columns((f"  {key}", json.dumps(value, ensure_ascii=False)) for key, value in options.items())


def plugins(
    verb: Annotated[
        Literal["list", "new", "measure", "messages"], typer.Argument(metavar="list|new|measure|messages")
    ] = "list",
    name: Annotated[str | None, typer.Argument(help="The plugin's name.", metavar="NAME")] = None,
    system: Annotated[bool, typer.Option("--system", help="A whole system, and not a module.")] = False,
    as_json: Json = False,
) -> None:
    """List the installed plugins, write a new one, measure a system's soldier, or list texts to translate."""
    from affray.cli.scaffolding import write_package
    from affray.engine.plugins.precedence import HOW_TO_INSTALL
    from affray.table.files.plugins import installed, rules_folder

    found = installed()
    if (verb == "list") == bool(name) or (system and verb != "new"):
        raise AffrayError(
            'After "affray plugins", say nothing, "new NAME", "new NAME --system", "measure NAME" or "messages NAME".'
        )
    if name and verb == "messages":
        from affray.cli.extracting import catalogue_template

        name = match(name, ["affray", *found], message("plugin"))
        module = sys.modules["affray" if name == "affray" else found[name].module]
        sys.stdout.buffer.write(catalogue_template(module))
        return
    if name and verb == "measure":
        _print_soldier(name, as_json)
        return
    if name:
        folder = write_package(name, system=system, taken=found)
        told = f"Wrote {folder}. In that folder, test it with pytest and install it with pip install --no-deps -e ."
        print_json({"folder": str(folder)}) if as_json else print(told)
        return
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
        print_columns(
            (each["name"], each["version"], each["kind"], each["error"] or each["summary"]) for each in listed
        )
    else:
        print(f"No plugin is installed. {HOW_TO_INSTALL}")
    if not as_json:
        print(safe(f"\nYour own rule files go in {rules_folder()}"))


def _print_soldier(name: str, as_json: bool) -> None:
    from affray.sim.measuring import DUELS, measure_soldier
    from affray.table.files.plugins import installed

    usable = installed().usable()[0]
    system = match(name, [each for each, plugin in usable.items() if plugin.sheet], "system")
    soldier, opponent = measure_soldier(system, usable)
    if as_json:
        print_json(soldier._asdict() | {"even_with": opponent})
        return
    figures = "".join(f"\n    {key}={value!r}," for key, value in soldier._asdict().items())
    tuned = f" His points make him about even with the soldier of {opponent}." if opponent else ""
    print(safe(f"Measured over {DUELS:,} duels with a twin who stands still.{tuned}\n\nSoldier({figures}\n)"))
