"""Printing. What users wrote is only ever printed as text: never as markup, and with no control codes."""

import json
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from affray.messages import translated

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from affray.table.views.narration import OutputLine

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"round": "bold underline", "when": "italic", "roll": "dim", "detail": "dim", "was": "dim italic"}


def safe(text: str) -> str:
    """Translate a text, and replace whatever a terminal would obey or its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub("?", translated(text)).encode(encoding, "replace").decode(encoding)


def console() -> "Console":
    """Return a console that reads no markup. Off a terminal, it does not fold lines."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)


def print_json(document: Any) -> None:
    """Print one JSON document."""
    print(json.dumps(document, indent=2 if sys.stdout.isatty() else None))


def print_told(lines: "Iterable[OutputLine]") -> None:
    """Print narration, in colour on a terminal."""
    from affray.table.views.narration import INDENTS, plain

    if not sys.stdout.isatty():
        if text := plain(lines):
            print(safe(text))
        return
    from rich.text import Text

    whole = Text()
    for style, text, aside in lines:
        whole.append(" " * INDENTS[style]).append(safe(text), _STYLES.get(style, ""))
        whole.append(safe(f" ({aside})\n" if aside else "\n"), "cyan")
    console().print(whole, end="", soft_wrap=True)


def complain(error: Exception) -> None:
    """Print an error."""
    print(safe(f"Error: {error}"), file=sys.stderr)


def print_table(table: "Table") -> None:
    """Print a table. Off a terminal, its lines are not padded."""
    out = console()
    if out.is_terminal:
        out.print(table)
        return
    with out.capture() as captured:
        out.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def print_columns(rows: Iterable[Iterable[str]]) -> None:
    """Print rows of text in columns, of which only the last is folded."""
    from rich.table import Table

    table = Table(box=None, show_header=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(safe, row))
    for column in table.columns[:-1]:
        column.no_wrap = True
    print_table(table)
