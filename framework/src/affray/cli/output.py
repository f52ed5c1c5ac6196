"""Printing. What users wrote is only ever printed as text: never as markup, and with no control codes."""

import json
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from affray.languages import ENGLISH, current_language
from affray.messages import message, translated

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from affray.table.views.narration import OutputLine

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SENTENCES = frozenset(
    [
        "aside",
        "doubts",
        "dropped",
        "error",
        "message",
        "not_played",
        "reason",
        "stat_block",
        "summary",
        "text",
        "warning",
        "what",
    ]
)
"""The keys of JSON documents whose values are for a person to read."""
_STYLES = {"round": "bold underline", "when": "italic", "roll": "dim", "detail": "dim", "was": "dim italic"}


def safe(text: str) -> str:
    """Translate a text, and replace whatever a terminal would obey or its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub("?", translated(text)).encode(encoding, "replace").decode(encoding)


def print_text(text: str) -> None:
    """Print a text in the reader's language."""
    print(safe(text))


def print_warning(text: str) -> None:
    """Print a text in the reader's language, on standard error."""
    print(safe(text), file=sys.stderr)


def console() -> "Console":
    """Return a console that reads no markup. Off a terminal, it does not fold lines."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)


def print_json(document: object) -> None:
    """Print one JSON document. Its sentences are translated, and its keys and identifiers are not."""
    shown = document if current_language() is ENGLISH else _with_sentences_translated(document, "")
    # A set is sorted, since its order differs from one process to the next.
    print(json.dumps(shown, default=sorted, indent=2 if sys.stdout.isatty() else None))


def _with_sentences_translated(value: object, key: object) -> object:
    if isinstance(value, dict):
        return {name: _with_sentences_translated(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_sentences_translated(each, key) for each in value]
    return translated(value) if isinstance(value, str) and key in _SENTENCES else value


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
        whole.append(f" ({safe(aside)})\n" if aside else "\n", "cyan")
    console().print(whole, end="", soft_wrap=True)


def print_error(error: Exception) -> None:
    """Print an error."""
    print_warning(message("Error: {error}", error=error))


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
