"""`affray bestiary`."""

from typing import Annotated

import typer

from affray.cli.options import Db, Json, open_store
from affray.cli.output import print_columns, print_json, print_text
from affray.messages import message


def bestiary(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            help=message('A name, an ability or hit dice: "troll", "poison hd 4-6".'), metavar="WORDS"
        ),
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Search the creatures of every installed game and of the campaign, and show a stat block."""
    from affray.spelling import did_you_mean, name_key
    from affray.table.files.plugins import installed
    from affray.table.views.bestiary_search import search
    from affray.vocabulary import spellings

    text, plugins = " ".join(words or ()), installed().usable()[0]
    monsters = [each.keys for each in open_store(ctx, db).enrolled().values() if not each.character]
    found = search(text, plugins, monsters)
    if as_json:
        print_json({"creatures": found})
        return
    if not found:
        names = (
            plugin.bestiary.label(each.name)
            for plugin in plugins.values()
            if plugin.bestiary
            for each in plugin.bestiary
        )
        print_text(message("No creature fits that.") + did_you_mean(text, names))
        return
    shown = [
        each for each in found if len(found) == 1 or name_key(text) in map(name_key, spellings(each["name"]))
    ]
    for each in shown:
        print_text(
            each["name"]
            + " ("
            + (each["system"] + ", " + each["credit"] if each["credit"] else each["system"])
            + ")"
        )
        for line in each["stat_block"]:
            print_text("  " + line)
        if each["not_played"]:
            print_text("  " + message("Not played: {what:; }", what=each["not_played"]))
        print()
    if others := [each for each in found if each not in shown]:
        print_columns(
            (each["name"] + " *" * bool(each["not_played"]), each["system"], each["summary"])
            for each in others
        )
    if any(each["not_played"] for each in others):
        print_text(message("* Some of it is not played. Give its name to see what."))
