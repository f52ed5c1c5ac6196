"""The lines that write in the log: `note` and `tell`."""

from collections.abc import Sequence

from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message
from affray.table.loaded_fight import LoadedFight

NOTE = HOST.wording("note", "Note: {text}", secret=True)
TOLD = HOST.wording("told", "{text}", public="text")


def note(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Put a note in the log, for the game master alone."""
    loaded.say(NOTE, text=_some_text(words))


def tell(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Put a sentence in the log, for everybody."""
    loaded.say(TOLD, text=_some_text(words))


def _some_text(words: Sequence[str]) -> str:
    if not words:
        raise AffrayError(message("Say what to write."))
    return " ".join(words)
