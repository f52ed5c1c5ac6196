"""`affray serve`."""

from typing import Annotated

import typer

from affray.cli.options import Db, open_store
from affray.errors import AffrayError
from affray.messages import message


def serve(
    ctx: typer.Context,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any that is free.", metavar="P")
    ] = 8020,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let the players' view be opened from the local network.")
    ] = False,
    new_links: Annotated[bool, typer.Option("--new-links", help="Make the old links useless.")] = False,
    db: Db = None,
) -> None:
    """Open the fights in a browser: a game master's screen, and a live view for the players."""
    try:
        from affray.web import server
    except ImportError as error:
        raise AffrayError(
            message(
                'The web table needs {package}. In a clone of affray: pip install ".[web]".',
                package=error.name,
            )
        ) from None
    server.serve(open_store(ctx, db), port, lan=lan, new_links=new_links)
