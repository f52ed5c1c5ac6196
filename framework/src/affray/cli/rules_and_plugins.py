"""`affray rules` and `affray plugins`."""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

import typer

from affray.cli.options import Db, Json, MaybeFile, load_encounter, open_store
from affray.cli.output import print_columns, print_json, print_text
from affray.errors import AffrayError
from affray.messages import joined, message
from affray.spelling import match

if TYPE_CHECKING:
    from affray.table.views.rules_report import Clash, HookReport, RulesReport


class ListedPlugin(TypedDict):
    """One row of `affray plugins`."""

    name: str
    version: str
    error: str | None
    kind: str
    requires: Sequence[str]
    summary: str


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
        scene = Scene.from_encounter(load_encounter(open_store(ctx, db), file), installed())
    else:
        scene = load_scene(open_store(ctx, db).fight().as_loaded(), installed())
    if hook:
        (print_json if as_json else _print_answers)(hook_report(scene.rulebook, hook))
    else:
        (print_json if as_json else _print_rules)(rules_report(scene.rulebook))


def _print_answers(report: "HookReport") -> None:
    if not report["answers"]:
        print_text(message("No active rule answers {hook}.", hook=report["hook"]))
        return
    print_text(
        message(
            "For {hook}, these rules are asked in this order:"
            if report["asked"] == "all"
            else "For {hook}, these rules are asked in this order, until one answers:",
            hook=report["hook"],
        )
    )
    # The place and the purposes are shown as a rule's code spells them.
    print_columns(
        (
            f"  {each['rule']}",
            ", ".join(each["systems"]),
            ", ".join(filter(None, [each["place"], *each["purposes"]])),
        )
        for each in report["answers"]
    )


def _print_rules(report: "RulesReport") -> None:
    orderer = report["orders_the_round"]
    print_text(message("Plugins, weakest first: {plugins:, }.", plugins=report["plugins"]))
    print_text(
        message(
            "{plugin} orders the round, of {seconds:second|seconds}.",
            plugin=orderer,
            seconds=report["round_seconds"],
        )
        if orderer
        else message("All act at once.")
    )
    if report["clashes"]:
        print_text("\n" + message("Where they clash:"))
        print_columns(row for each in report["clashes"] for row in _clash_rows(each))
    titles = {
        "active": message("Active:"),
        "suspended": message("Suspended while {plugin} orders the round:", plugin=orderer),
        "disabled": message("Disabled:"),
    }
    for state, title in titles.items():
        if found := [rule for rule in report["rules"] if rule["state"] == state]:
            print_text("\n" + title)
            print_columns((f"  {rule['name']}", rule["summary"]) for rule in found)
    for plugin, options in report["options"].items():
        print_text(f"\n[options.{plugin}]")  # not shown: TOML
        print_columns((f"  {key}", json.dumps(value, ensure_ascii=False)) for key, value in options.items())


def _clash_rows(clash: "Clash") -> Iterator[tuple[str, str]]:
    yield "  " + clash["topic"], message("{winner} replaces {replaced}: {summary}", **clash)
    if clash["dropped"]:
        yield "", message("Dropped with {replaced}: {dropped}.", **clash)
        yield "", message("The old rule: {old_summary}", **clash)


def plugins(
    verb: Annotated[
        Literal["list", "new", "measure", "messages", "translate"],
        typer.Argument(metavar="VERB", help="list, new, measure, messages or translate."),
    ] = "list",
    name: Annotated[str | None, typer.Argument(help="The plugin's name.", metavar="NAME")] = None,
    code: Annotated[
        str | None, typer.Argument(help="The language to translate into.", metavar="CODE")
    ] = None,
    system: Annotated[bool, typer.Option("--system", help="A whole system, and not a module.")] = False,
    as_json: Json = False,
) -> None:
    """List the installed plugins, write a new one, measure a system's soldier, or translate a plugin's texts."""
    from affray.cli.scaffolding import write_package
    from affray.table.files.plugins import installed

    if (verb == "list") == bool(name) or (system and verb != "new") or (verb == "translate") != bool(code):
        raise AffrayError(
            message(
                'After "affray plugins", say nothing, "new NAME", "new NAME --system", '
                '"measure NAME", "messages NAME" or "translate NAME CODE".'
            )
        )
    if not name:
        _print_plugins(as_json)
    elif verb == "messages":
        from affray.cli.translating import catalogue_template, package_of, po_text

        sys.stdout.buffer.write(po_text(catalogue_template(package_of(name))))
    elif code:
        _translate(name, code, as_json)
    elif verb == "measure":
        _print_soldier(name, as_json)
    else:
        folder = str(write_package(name, system=system, taken=installed()))
        told = message(
            "Wrote {folder}. In that folder, test it with pytest and install it with pip install --no-deps -e .",
            folder=folder,
        )
        print_json({"folder": folder}) if as_json else print_text(told)


def _print_plugins(as_json: bool) -> None:
    from affray.engine.plugins.precedence import HOW_TO_INSTALL
    from affray.table.files.plugins import installed, rules_folder

    found = installed()
    usable, faults = found.usable()
    listed = [
        ListedPlugin(
            name=name,
            version=found.version(name),
            error=faults.get(name),
            kind=message("broken" if plugin is None else "system" if plugin.sheet else "module"),
            requires=plugin.requires if plugin else (),
            summary=plugin.summary if plugin else "",
        )
        for name in found
        for plugin in [usable.get(name)]
    ]
    if as_json:
        print_json({"plugins": listed})
        return
    if listed:
        print_columns(
            (each["name"], each["version"], each["kind"], each["error"] or each["summary"]) for each in listed
        )
    else:
        print_text(joined([message("No plugin is installed."), HOW_TO_INSTALL], " "))
    print_text("\n" + message("Your own rule files go in {folder}", folder=rules_folder()))


def _translate(name: str, code: str, as_json: bool) -> None:
    from affray.cli.translating import package_of, update_catalogue

    file, faults = update_catalogue(package_of(name), code)
    if as_json:
        print_json({"file": str(file), "doubts": faults})
        return
    for fault in faults[:20]:
        print_text(fault)
    print_text(
        message(
            "Wrote and compiled {file}. It leaves {number:text|texts} in English.",
            file=file,
            number=len(faults),
        )
    )


def _print_soldier(name: str, as_json: bool) -> None:
    from affray.sim.measuring import DUELS, measure_soldier
    from affray.table.files.plugins import installed

    usable = installed().usable()[0]
    system = match(name, [each for each, plugin in usable.items() if plugin.sheet], message("system"))
    soldier, opponent = measure_soldier(system, usable)
    if as_json:
        print_json(soldier._asdict() | {"even_with": opponent})
        return
    figures = "".join(f"\n    {key}={value!r}," for key, value in soldier._asdict().items())
    told = [message("Measured over {duels:,} duels with a twin who stands still.", duels=DUELS)]
    if opponent:
        told.append(message("His points make him about even with the soldier of {system}.", system=opponent))
    print_text(joined(told, " "))
    print_text(f"\nSoldier({figures}\n)")  # not shown: Python, to be pasted
