"""The command line. It holds no rules: each command calls the table and prints what it is given."""

import gc
import os
import sys


def main() -> None:
    """Run `affray`."""
    from affray.errors import AffrayError

    # Start-up makes many objects and next to no garbage, and collecting it costs a tenth of a command's time.
    gc.set_threshold(100_000)
    try:
        match sys.argv[1:]:
            case ["roll", expression] if not expression.startswith("-"):
                # Typer imports pydantic to check any argument, which takes longer than all the rest.
                from affray.cli.roll import show_roll

                show_roll(expression)
            case _:
                from affray.cli.app import app

                app(prog_name="affray")
    except AffrayError as error:
        if os.environ.get("AFFRAY_DEBUG"):
            raise
        from affray.cli.output import complain

        complain(error)
        sys.exit(2)
    finally:
        gc.freeze()
