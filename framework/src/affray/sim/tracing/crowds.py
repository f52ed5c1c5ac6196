"""Encodes a crowd for the kernel, with as few filters as will do, and first those that leave fewest."""

from itertools import chain
from typing import NamedTuple

from affray.engine.contexts.crowd import Crowd, Filter
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import FATE, Fate, Track
from affray.messages import message
from affray.sim.kernel import ops
from affray.sim.tracing.columns import holds_integers
from affray.sim.tracing.faults import UntraceableError
from affray.sim.tracing.passing import mark_for_keeping
from affray.sim.tracing.recorder import Op
from affray.sim.tracing.tracks import TrackTracer

_HIGHEST = 2**31 - 1
_FATES = list(Fate)
"""In the order of the words that the kernel has for them."""
_KEEPS_ALL = (ops.ROW_OF, ops.ZERO, 0, 0, 0, False)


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
    filters: list[Op] = []
    fates = _FATES if crowd.with_fallen else _FATES[:1]
    without, place = [], tracer.frame.place
    for kind, track, value, wanted, anchor in sorted(crowd.filters, key=_share_left):
        if kind == "is":
            filters.append((ops.ROW_OF, place(anchor), 0, 0, 0, wanted))
            without += [] if wanted else [anchor]
        elif track is FATE and kind == "equals":
            fates = [fate for fate in fates if (fate == value) == wanted]
        elif not (
            column := tracer.column_to_read(track, tracer.trees.kinds.all if kind == "near" else kinds)
        ):
            if _default_passes(kind, track.default, value) != wanted:
                return None
        elif kind == "near" and value < 0:
            if wanted:
                return None
        elif kind == "near":
            filters.append((column, place(anchor), 1, -value, 2 * value, wanted))
        elif kind == "at least":
            require_whole_numbers(track)
            filters.append((column, ops.ZERO, 0, value, _HIGHEST, wanted))
        elif track.default is NOBODY:
            filters.append((column, place(value), 0, 0, 0, wanted))
        else:
            word = tracer.columns.encode(track, value, mark_for_keeping)
            filters.append((column, ops.ZERO, 0, word, 0, wanted))
    if not fates:
        return None
    if with_fallen := fates != _FATES[:1]:
        by_fate = _keeping([_FATES.index(fate) for fate in fates])
        filters = [*filters, *by_fate] if Fate.STANDING in fates else [*by_fate, *filters]
    filters += [_KEEPS_ALL] * (len(filters) % 2)
    sides = tuple([tracer.rows[side] for side in crowd.sides])
    address = tracer.trees.table((with_fallen, len(sides), len(filters), *sides, *chain(*filters)))
    return Encoded(address, sides, kinds, without, not filters and not with_fallen)


def _keeping(fates: list[int]) -> list[Op]:
    """Return the filters that keep some fates: one for their range, and one for each gap in it."""
    low, high = fates[0], fates[-1]
    ends = [(ops.FATES, ops.ZERO, 0, low, high - low, True)] * (high - low + 1 < len(_FATES))
    return [*ends, *((ops.FATES, ops.ZERO, 0, gap, 0, False) for gap in range(low, high) if gap not in fates)]


def _share_left(test: Filter) -> float:
    """Guess how much of a crowd passes a filter."""
    if test.test == "near":
        return 0.5
    rare = test.test != "equals" or test.value is not test.track.default
    return 0.1 if rare == test.wanted else 0.9


def _default_passes(kind: str, default: int, value: int) -> bool:
    if kind == "equals":
        return bool(default == value)
    return bool(value >= 0 if kind == "near" else default >= value)


def require_whole_numbers(track: Track[int]) -> None:
    """Refuse a track whose values the kernel is to compare by size, and cannot."""
    if not holds_integers(track):
        raise UntraceableError(
            message("a crowd is weighed by the track {track}, which is no whole number", track=track.key)
        )
