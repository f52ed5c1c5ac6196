"""The command line. It holds no rules: each command calls the table and prints what it is given."""

import gc
import io
import os
import sys


def main() -> None:
    """Run `affray`."""
    from affray.errors import AffrayError

    # Start-up makes many objects and next to no garbage, and collecting it costs a tenth of a command's time.
    gc.set_threshold(300_000)
    # Pydantic would search every installed package for plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    _use_utf8_off_a_terminal()
    from affray.cli.app import app
    from affray.cli.output import print_error
    from affray.messages import message

    # Typer works out the options of every command. Those typed most are spared it; `plugins` reads them all.
    if sys.argv[1:2] in (["do"], ["start"], ["status"]):
        app.registered_commands = [each for each in app.registered_commands if each.name == sys.argv[1]]

    try:
        try:
            # The * of 2d6*10 is no pattern of file names.
            app(prog_name="affray", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except (AffrayError, OSError) as error:
        if os.environ.get("AFFRAY_DEBUG"):
            raise
        if isinstance(error, OSError):
            # Python would otherwise fail again, at exit, on what it could not write.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            unwritten = message(
                "The output cannot be written: {reason}. A line that was done is kept.", reason=error.strerror
            )
            error = AffrayError(f"{error.filename}: {error.strerror}." if error.filename else unwritten)
        print_error(error)
        sys.exit(2)
    finally:
        gc.freeze()


def _use_utf8_off_a_terminal() -> None:
    """Write pipes and files as UTF-8. Windows would use its ANSI code page, which lacks most characters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
