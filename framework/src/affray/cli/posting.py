"""The commands that tell a fight in writing: `log` and `report`."""

from typing import Annotated, Literal

import typer

from affray.cli.options import Brief, Db, Json, Players, open_store
from affray.cli.output import print_json, print_told, safe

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
    from affray.table.posts import written

    story = open_store(ctx, db).fight().log(players=players)
    if as_json:
        print_json({"events": story.documents()})
    elif not story.events:
        print("Nothing has happened yet.")
    elif form in (None, "text"):
        print_told(story.told(rolls=not brief))
    else:
        print(safe(written(story.told(rolls=not brief), form)))


def report(
    ctx: typer.Context,
    form: Form = None,
    discord: Annotated[
        bool, typer.Option("--discord", help="Markdown, in parts of at most 2,000 characters.")
    ] = False,
    peek: Annotated[bool, typer.Option("--peek", help="Do not count it as posted.")] = False,
    whole: Annotated[bool, typer.Option("--all", help="Tell the fight from its beginning.")] = False,
    brief: Brief = False,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Write a post for the players: what is new since the last one, and where everybody stands."""
    from affray.errors import AffrayError
    from affray.table.posts import in_parts, standings, written

    if discord and form not in (None, "markdown"):
        raise AffrayError("Discord reads Markdown. Leave out --format.")
    news, status = open_store(ctx, db).fight().report(whole=whole, peek=peek)
    text = written(
        [*news.told(rolls=not brief), *standings(status)], form or ("markdown" if discord else "text")
    )
    parts = in_parts(text) if discord else [text]
    if as_json:
        print_json(status | {"parts": parts, "events": news.documents()})
        return
    for number, part in enumerate(parts, 1):
        print(safe(f"──── part {number} of {len(parts)} ────\n" * (len(parts) > 1) + part))
