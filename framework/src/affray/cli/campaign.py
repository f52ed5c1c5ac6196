"""The commands that manage the store: `campaign`, `roster` and `fights`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from affray.cli.options import Db, Json, open_store
from affray.cli.output import print_columns, print_json, print_text, print_warning
from affray.errors import AffrayError
from affray.messages import message

if TYPE_CHECKING:
    from affray.store.fights import ListedEntry
    from affray.table.views.documents import Status


def campaign(
    ctx: typer.Context,
    verb: Annotated[Literal["list", "new", "use"], typer.Argument(metavar="list|new|use")] = "list",
    name: Annotated[list[str] | None, typer.Argument(metavar="NAME")] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the store's campaigns, begin one, or take one up."""
    store = open_store(ctx, db)
    if (verb == "list") == bool(name):
        raise AffrayError(
            message('Say "affray campaign", "affray campaign new NAME" or "affray campaign use NAME".')
        )
    if name:
        store.switch_campaign(" ".join(name), new=verb == "new")
    listed = store.campaigns()
    if as_json:
        print_json({"campaigns": listed})
    elif listed:
        print_columns(
            (
                f"{'*' if each['current'] else ' '} {each['name']}",
                message("fights: {number}", number=each["fights"]),
                message("roster: {number}", number=each["roster"]),
            )
            for each in listed
        )
    else:
        print_text(message("There is no campaign yet. The first fight begins one."))


def roster(
    ctx: typer.Context,
    verb: Annotated[Literal["list", "add", "remove"], typer.Argument(metavar="list|add|remove")] = "list",
    what: Annotated[
        list[str] | None, typer.Argument(help="A file to add from, or a name.", metavar="FILE|NAME")
    ] = None,
    characters: Annotated[
        bool | None,
        typer.Option(
            "--characters/--monsters", help="By default, characters are the single ones on the players' side."
        ),
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the campaign's characters and monsters, add those of a file, or remove one."""
    from affray.cli.screen import gauges_text
    from affray.table.campaign.roster import enrolments
    from affray.table.files.plugins import installed
    from affray.table.files.text import read_tables, read_text

    store, text = open_store(ctx, db), " ".join(what or ())
    if (verb == "list") == bool(text):
        raise AffrayError(
            message('Say "affray roster", "affray roster add FILE" or "affray roster remove NAME".')
        )
    if verb == "add":
        from affray.table.files.examples import located

        tables, plugins = read_tables(read_text(located(Path(text))), text), installed().usable()[0]
        store.enrol(enrolments(tables, text, plugins, store.enrolled(), characters), replace=True)
    elif verb == "remove":
        store.strike_off(text)
    listed = sorted(store.roster(), key=lambda each: not each["character"])
    if as_json:
        print_json({"roster": listed})
    elif listed:
        print_columns(
            (
                each["name"],
                message("character" if each["character"] else "monster"),
                str(each["table"]["system"]),
                gauges_text(each["status"]),
            )
            for each in listed
        )
    else:
        print_text(
            message(
                'The roster is empty. Fill it with "affray roster add FILE" or "affray import FILE --roster".'
            )
        )


def fights(
    ctx: typer.Context,
    verb: Annotated[
        Literal["list", "resume", "export", "restore"], typer.Argument(metavar="list|resume|export|restore")
    ] = "list",
    what: Annotated[str | None, typer.Argument(help="A fight's number, or a file.", metavar="N|FILE")] = None,
    name: Annotated[
        str | None, typer.Option("--as", help="The restored campaign's name.", metavar="NAME")
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the campaign's fights, or resume one. Export the whole campaign to a file, or restore it."""
    from affray.store.archive import MAX_ARCHIVE, export, restore
    from affray.table.files.text import read_text
    from affray.table.views.posts import headline

    store = open_store(ctx, db)
    if verb == "export":
        _write_new(export(store), what, as_json)
        return
    if verb == "resume" and what and what.isascii() and what.isdigit() and len(what) < 10:
        _warn_of_changes(store.resume(int(what)).status(), store.roster())
    elif verb == "restore" and what:
        store.switch_campaign(name := restore(store, read_text(what, MAX_ARCHIVE), what, name))
        print_warning(message('Restored as "{name}", which is now the current campaign.', name=name))
    elif verb != "list" or what:
        raise AffrayError(
            message('After "affray fights", say nothing, "resume N", "export FILE" or "restore FILE".')
        )
    stored = store.fights()
    if as_json:
        print_json({"fights": stored})
    elif stored:
        print_columns(
            (
                f"{'*' if each['current'] else ' '} {each['number']}",
                each["started"][:10],
                each["name"],
                headline(each),
            )
            for each in stored
        )
    else:
        print_text(message('No fight is stored yet. Open one with "affray start FILE".'))


def _warn_of_changes(status: "Status", roster: "list[ListedEntry]") -> None:
    """Warn of each character whose state in a resumed fight differs from that on the roster."""
    from affray.cli.screen import gauges_text

    now = {each["name"]: gauges_text(each["status"]) for each in roster if each["status"]}
    for who in status["combatants"] if not status["rehearsal"] else ():
        if now.get(who["name"], here := gauges_text(who)) != here:
            print_warning(
                message(
                    "{who} is at {state} after other fights. What happens here is added to that.",
                    who=who["name"],
                    state=now[who["name"]],
                )
            )


def _write_new(text: str, file: str | None, as_json: bool) -> None:
    from affray.table.files.text import write_text

    if file in (None, "-"):
        sys.stdout.buffer.write(text.encode())
        return
    assert file is not None
    if Path(file).is_file():
        raise AffrayError(
            message("{file} exists already, and is not overwritten. Give another name.", file=file)
        )
    write_text(file, text)
    print_json({"file": file}) if as_json else print_text(message("The campaign is in {file}.", file=file))
