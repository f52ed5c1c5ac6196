"""Finds what a step told only because of a secret condition or a hidden combatant.

No rule knows of secrets. The step is run again on a state that has none, and the two tellings are compared.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from affray.engine.contexts.events import Event, RollRecord
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import Holder
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, HIDDEN, SECRET_MARKS, Fate, Track


def has_secret_conditions(state: State) -> bool:
    """Tell whether anybody has, or has had, a condition that the players do not know of."""
    return any(state.tracks[SECRET_MARKS].values())


def without_secrets(
    state: State, written: Sequence[tuple[Holder, Track[Any], Any]], entry: Entry, events: Iterable[Event]
) -> State | None:
    """Return the state from before a step as the players believe it was, or None if that could change nothing."""
    unseen = [who for who, hidden in state.tracks[HIDDEN].items() if hidden and who not in entry[1:3]]
    modified = any(roll["modifiers"] or roll["source"] for event in events for roll in event["rolls"])
    if not (has_secret_conditions(state) or (unseen and modified)):
        return None
    believed = state.copy(0)
    for holder, track, old in reversed(written):
        believed.write(holder, track, old)
    for who in unseen:
        believed.write(who, FATE, Fate.REMOVED)
    conditions = [track for track in believed.tracks if track.condition]
    for who, names in believed.tracks[SECRET_MARKS].items():
        for track in conditions:
            if track.name in names:
                believed.write(who, track, 0)
    return believed


def mark_differences(events: list[Event], believed: list[Event], *, whole_events: bool) -> None:
    """Mark as secret the modifiers, and perhaps the events with no roll, that the second telling lacks."""
    kinds = {event["kind"] for event in believed}
    rolls: defaultdict[tuple[str, str], list[RollRecord]] = defaultdict(list)
    for roll in (roll for event in believed for roll in event["rolls"]):
        rolls[roll["who"], roll["purpose"]].append(roll)
    for event in events:
        event["secret"] |= whole_events and not event["rolls"] and event["kind"] not in kinds
        for roll in event["rolls"]:
            twins = rolls[roll["who"], roll["purpose"]]
            twin = twins.pop(0) if twins else None
            known = twin["modifiers"] + twin["source"] if twin else []
            for modifier in roll["modifiers"] + roll["source"]:
                if modifier not in known:
                    modifier["secret"] = True
