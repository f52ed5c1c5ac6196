"""Encodes a crowd for the kernel, leaving out the filters whose answer is known beforehand."""

from typing import NamedTuple

from affray.engine.contexts.crowd import Crowd, Filter
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.tracing.columns import holds_integers
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.passing import mark_for_keeping
from affray.sim.tracing.tracks import TrackTracer

_HIGHEST = 2**31 - 1


class Encoded(NamedTuple):
    """A crowd that may have members."""

    address: int
    sides: tuple[int, ...]
    kinds: int
    without: list[Combatant]
    unfiltered: bool


def encode(crowd: Crowd, tracer: TrackTracer) -> Encoded | None:
    """Return a crowd as the kernel has it, or None if it is sure to be empty."""
    on_side = tracer.trees.kinds.on_side
    if not (kinds := sum([on_side.get(side, 0) for side in crowd.sides])):
        return None
    words: list[int] = []
    without, place = [], tracer.frame.place
    for test in crowd.filters:
        kind, track, value, wanted, anchor = test
        start = len(words)
        if kind == "is":
            words += (ops.ROW_OF, place(anchor), 0, 0, 0, wanted)
            without += [] if wanted else [anchor]
        elif not (
            column := tracer.column_to_read(track, tracer.trees.kinds.all if kind == "near" else kinds)
        ):
            if _default_passes(test) != wanted:
                return None
        elif kind == "near" and value < 0:
            if wanted:
                return None
        elif kind == "near":
            words += (column, place(anchor), 1, -value, 2 * value, wanted)
        elif kind == "at least":
            require_whole_numbers(track)
            words += (column, ops.ZERO, 0, value, _HIGHEST, wanted)
        elif track.default is NOBODY:
            words += (column, place(value), 0, 0, 0, wanted)
        else:
            word = tracer.columns.encode(track, value, mark_for_keeping)
            words += (column, ops.ZERO, 0, word, 0, wanted)
        if start and len(words) > start and _leaves_few(test):
            words = words[start:] + words[:start]
    sides = tuple([tracer.rows[side] for side in crowd.sides])
    address = tracer.trees.table((crowd.with_fallen, len(sides), len(words) // ops.FILTER, *sides, *words))
    return Encoded(address, sides, kinds, without, not words and not crowd.with_fallen)


def _leaves_few(test: Filter) -> bool:
    """Tell whether a filter is likely to, so that it is worth putting first."""
    if test.test in ("is", "near") or test.track.default is NOBODY:
        return test.wanted
    return (test.test == "at least" or test.value is not test.track.default) and test.wanted


def _default_passes(test: Filter) -> bool:
    if test.test == "equals":
        return bool(test.track.default == test.value)
    return bool(test.value >= 0 if test.test == "near" else test.track.default >= test.value)


def require_whole_numbers(track: Track[int]) -> None:
    """Refuse a track whose values the kernel is to compare by size, and cannot."""
    if not holds_integers(track):
        raise UntraceableError(
            message("a crowd is weighed by the track {track}, which is no whole number", track=track.key)
        )
