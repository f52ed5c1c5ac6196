"""The commands that tell a fight in writing: `log` and `report`."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

import typer

from affray.cli.options import Brief, Db, Json, Players, open_store
from affray.cli.output import print_json, print_text, print_told, print_warning
from affray.messages import message, translated

_POST_SUFFIXES = ("", ".txt", ".md", ".markdown", ".bb", ".bbcode")

Form = Annotated[
    Literal["text", "markdown", "bbcode"] | None, typer.Option("--format", help="By default, text.")
]


def log(
    ctx: typer.Context,
    players: Players = False,
    form: Form = None,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show what has happened in the current fight."""
    from affray.table.views.posts import written

    story = open_store(ctx, db).fight().log(players=players)
    if as_json:
        print_json({"events": story.documents()})
    elif not story.events:
        print_text(message("Nothing has happened yet."))
    elif form in (None, "text"):
        print_told(story.told(rolls=not brief))
    else:
        print_text(written(story.told(rolls=not brief), form))


def report(
    ctx: typer.Context,
    form: Form = None,
    discord: Annotated[
        bool, typer.Option("--discord", help="Markdown, in parts of at most 2,000 characters.")
    ] = False,
    peek: Annotated[bool, typer.Option("--peek", help="Do not count it as posted.")] = False,
    whole: Annotated[bool, typer.Option("--all", help="Tell the fight from its beginning.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the post there.", metavar="FILE", readable=False),
    ] = None,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a post for the players: what is new since the last one, and where everybody stands."""
    from affray.errors import AffrayError
    from affray.table.files.text import write_text
    from affray.table.views.posts import NO_PLAYERS, in_parts, standings, written

    if discord and form not in (None, "markdown"):
        raise AffrayError(message("Discord reads Markdown. Leave out --format."))
    store = open_store(ctx, db)
    if (
        output
        and output.is_file()
        and (output.suffix.lower() not in _POST_SUFFIXES or store.database.is_at(output))
    ):
        raise AffrayError(
            message(
                "{output} exists already, and does not look like an earlier post. Give another file.",
                output=output,
            )
        )
    fight = store.fight()
    with (
        nullcontext(fight.report(whole=whole, peek=True)) if peek else fight.reporting(whole=whole) as report
    ):
        news, status = report
        text = written(
            [*news.told(rolls=not brief), *standings(status)], form or ("markdown" if discord else "text")
        )
        parts = in_parts(text) if discord else [text]
        post = "\n".join(_with_headings(parts))
        if output:
            write_text(output, post + "\n")
        if as_json:
            print_json(status | {"parts": parts, "events": news.documents()})
        else:
            print_text(message("The post is in {file}.", file=output) if output else post)
        sys.stdout.flush()
    if not fight.status()["players"]:
        print_warning(NO_PLAYERS)


def _with_headings(parts: list[str]) -> Iterator[str]:
    for number, part in enumerate(parts, 1):
        if len(parts) > 1:
            heading = message("part {number} of {parts}", number=number, parts=len(parts))
            yield f"──── {translated(heading)} ────"
        yield part
