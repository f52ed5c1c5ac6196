"""Which tracks the kernel keeps, and their values as words.

A track needs no column until one rule has written it and one has read it. Most of a game's are never both.
Nor is it read for the kinds of combatant on whom nothing has written it.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from affray.engine.model.combatants import NOBODY, Combatant, Holder, Side
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.plain import changed_in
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
        self.written: dict[Track[Any], int] = {FATE: -1}
        """For each track, the kinds for which it may hold other than its default."""
        self._read: set[Track[Any]] = set()
        self._values: dict[Track[Any], tuple[list[Template], dict[Hashable, int]]] = {}
        for fate in Fate:
            self.encode(FATE, fate, self.mark_real)

    def fill_memory(self) -> None:
        """Give a new memory its values."""
        for track in self.kept:
            self._fill(track)
        self.expect(changed_in(self.trees.memory.first))

    def expect(self, changed: Iterable[tuple[Track[Any], Holder]]) -> None:
        """Note some values that are changed. The sooner that is known, the fewer trees must be dropped."""
        kinds, found = self.trees.kinds, defaultdict[Track[Any], int](int)
        for track, holder in changed:
            row = self.trees.memory.rows[holder]
            kind = self.trees.memory.words[ops.KIND_OF + row]
            found[track] |= 1 << kind if holder and isinstance(holder, Combatant) else kinds.no_combatant
        for track, some in found.items():
            self._note_written(track, some)

    def _note_written(self, track: Track[Any], kinds: int) -> bool:
        """Return whether that has changed the fight under way."""
        if not (new := kinds & ~self.written.get(track, 0)):
            return False
        self.written[track] = self.written.get(track, 0) | new
        return track in self._read and self.trees.drop(track, new)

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

    def to_read(self, track: Track[Any], kinds: int, tree: Tree) -> int:
        """Return a track's column, or 0 if its default can be taken for granted for some kinds."""
        self._read.add(track)
        if not kinds & self.written.get(track, 0):
            tree.unwritten[track] = tree.unwritten.get(track, 0) | kinds
            return 0
        if self.keep(track):
            raise BeginAgain
        return self.kept[track]

    def to_write(self, track: Track[Any], kinds: int, tree: Tree) -> int:
        """Return the column of a track that is changed for some kinds, or 0 if writing it can be left out."""
        if self._note_written(track, kinds):
            raise BeginAgain
        if track not in self.kept:
            tree.left_out.add(track)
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
