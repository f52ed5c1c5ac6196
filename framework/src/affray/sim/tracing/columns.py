"""Which tracks the kernel keeps, and their values as words.

A track needs no column until one rule has written it and one has read it. Most of a game's are never both.
"""

from collections.abc import Callable, Hashable
from typing import Any

from affray.engine.model.combatants import NOBODY, Combatant, Side
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.templates import AtRow, Template
from affray.sim.tracing.trees import BeginAgain, Tree, Trees


def holds_integers(track: Track[Any]) -> bool:
    """Tell whether a track holds ints or bools. The kernel stores any other value as an index into a list."""
    return type(track.default) in (int, bool)


def unstorable(value: object) -> UntraceableError:
    """Make the error for a value that the trees cannot keep."""
    return UntraceableError(
        message("a rule keeps a {kind}, which cannot be stored", kind=type(value).__name__)
    )


class Columns:
    """The tracks that have a column, in every memory that some trees are walked in."""

    def __init__(self, trees: Trees) -> None:
        self.trees = trees
        self.kept: dict[Track[Any], int] = {FATE: ops.FATES}
        self.written: set[Track[Any]] = set()
        self._read: set[Track[Any]] = set()
        self._values: dict[Track[Any], tuple[list[Template], dict[Hashable, int]]] = {}
        for fate in Fate:
            self.encode(FATE, fate, self.mark_real)

    def fill_memory(self) -> None:
        """Give a new memory its values."""
        for track in self.kept:
            self._fill(track)
        for track, values in list(self.trees.memory.first.tracks.items()):
            if any(value != track.default for value in values.values()):
                self.written.add(track)
        for track in sorted(self.written & self._read - self.kept.keys(), key=repr):
            self.keep(track)

    def _fill(self, track: Track[Any]) -> None:
        memory = self.trees.memory
        given = memory.first.tracks[track].items()
        # First, so that a default that is no number is the word 0.
        default = self.encode(track, track.default, self.mark_real)
        values = {holder: self.encode(track, value, self.mark_real) for holder, value in given}
        memory.fill(self.kept[track], values, default, track.each_round)

    def keep(self, track: Track[Any]) -> bool:
        """Give a track a column, and tell whether that has changed the fight under way."""
        if track in self.kept:
            return False
        if len(self.kept) == ops.MAX_COLUMNS:
            raise UntraceableError(
                message("the rules use more than {max_columns} tracks", max_columns=ops.MAX_COLUMNS)
            )
        self.kept[track] = ops.FELL + len(self.kept)
        self._fill(track)
        return self.trees.drop(track) or track.each_round

    def to_read(self, track: Track[Any], tree: Tree) -> int:
        """Return the column of a track that has none so far, or 0 if its default can be taken for granted."""
        self._read.add(track)
        if track not in self.written:
            tree.unwritten.add(track)
        elif self.keep(track):
            raise BeginAgain
        return self.kept.get(track, 0)

    def to_write(self, track: Track[Any], tree: Tree, *, changes: bool) -> int:
        """Return the column of a track that has none so far, or 0 if writing it can be left out."""
        if changes:
            self.written.add(track)
        if not (changes and track in self._read):
            tree.left_out.add(track)
        elif self.keep(track):
            raise BeginAgain
        return self.kept.get(track, 0)

    def mark_real(self, value: object) -> object:
        """Mark, for a template, a combatant or a side of the state that the fights begin from."""
        rows = self.trees.memory.rows
        if isinstance(value, Side) and value in rows:
            return list(self.trees.kinds.on_side)[(rows[value] - ops.FIRST_SIDE) // ops.ROW]
        if isinstance(value, Combatant) and value in rows:
            return AtRow(rows[value])
        raise unstorable(value)

    def encode(self, track: Track[Any], value: Any, mark: Callable[[Any], object]) -> int:
        """Turn a track's value into a word."""
        if track.default is NOBODY and isinstance(value, Combatant):
            return self.trees.memory.rows[value]
        if holds_integers(track) and value.__class__ is type(track.default):
            return int(value)
        if holds_integers(track) or track.default is NOBODY:
            fault = message(
                "the track {track} is given {value}, unlike its default", track=track.key, value=repr(value)
            )
            raise UntraceableError(fault)
        template = self.trees.leaves.template(value, mark)
        values, numbers = self._values.setdefault(track, ([], {}))
        number = numbers.setdefault(template.value, len(values))
        if number == len(values):
            values.append(template)
        elif _named_tuples(values[number]) != _named_tuples(template):
            raise UntraceableError(
                message("the track {track} is given equal values of different classes", track=track.key)
            )
        return number

    def decode(self, track: Track[Any], word: int) -> Any:
        """Return the template of a value that is no number."""
        return self._values[track][0][word].value


def _named_tuples(template: Template) -> list[type]:
    return [each for each in template.classes if issubclass(each, tuple)]
