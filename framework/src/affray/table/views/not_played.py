"""What sheets hold and no rule plays, for every report that leaves it out."""

from collections.abc import Iterable, Mapping
from typing import TypedDict

from affray.engine.model.combatants import Combatant
from affray.engine.model.state import State
from affray.engine.model.tracks import FATE, Fate
from affray.messages import joined, listed


class NotPlayed(TypedDict):
    """One thing that is left out, and the combatant whose it is."""

    name: str
    what: str


def not_played(state: State, combatants: Iterable[Combatant]) -> list[NotPlayed]:
    """Return what is left out for those of some combatants who are still on the field."""
    present = (who for who in combatants if state.read(who, FATE) not in (Fate.DEAD, Fate.FLED, Fate.REMOVED))
    return [{"name": who.name, "what": what} for who in present for what in state.scene.not_played(who)]


def by_combatant(entries: Iterable[Mapping[str, object]]) -> list[tuple[str, str]]:
    """Return a row for each combatant, or run of combatants with the same things left out."""
    things: dict[str, list[str]] = {}
    for entry in entries:
        things.setdefault(str(entry["name"]), []).append(str(entry["what"]))
    names: dict[str, list[str]] = {}
    for name, what in things.items():
        names.setdefault(joined(what, "; "), []).append(name)
    return [(listed(some), what) for what, some in names.items()]
