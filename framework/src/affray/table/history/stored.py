"""A whole fight as one flat table of JSON values, and a typed way to read it with no plugin's help.

Flat, so that a command's effects are just the keys that it changed, and undoing it needs no plugin.
"""

from collections import defaultdict
from functools import cached_property
from typing import Any, NotRequired, TypeAlias, TypedDict

from affray.engine.contexts.events import RollRecord
from affray.engine.model.agenda import ROUND
from affray.engine.model.codec import Json, StoredEntry
from affray.engine.model.supplies import Supply
from affray.engine.plugins.sheets import Table

Snapshot: TypeAlias = dict[str, Any]


class StoredCombatant(TypedDict):
    """Who somebody is."""

    name: str
    side: int
    system: str
    entrant: int
    """The number under which their `[[combatant]]` table is kept."""
    copy: int
    summary: str
    not_played: NotRequired[list[str]]
    supplies: NotRequired[list[list[Any]]]
    """The fields of each `Supply`."""


class StoredStep(StoredEntry, total=False):
    """A waiting step, with what `status` shows of it."""

    always: bool
    ends: str
    """The key of the condition that it ends."""
    label: str
    when: str


class StoredOrder(TypedDict):
    """A standing order, in words."""

    text: str
    involves: list[int]
    known: NotRequired["StoredOrder | None"]
    """While it is secret, the one that the players last knew of."""


class StoredQuestion(TypedDict):
    """What is shown of a `PendingQuestion`. Its other fields are stored beside these."""

    kind: str
    who: str
    id: int
    about: str
    against: str
    choices: list[str]
    dice: str
    sides: int
    rolls: list[RollRecord]
    in_hand: list[int]


class DeclaredTrack(TypedDict):
    """A track that is shown, or a condition."""

    name: str
    default: Json
    condition: bool
    health: bool
    troops: bool
    out_of: str | None
    systems: list[str]
    fleeting: NotRequired[bool]


class DeclaredBoxes(TypedDict):
    """A panel of tick boxes. Each cell is a track's key and a number of boxes."""

    title: str
    systems: list[str]
    rows: dict[str, dict[str, list[Any]]]
    grave: NotRequired[list[str]]
    labels: NotRequired[list[str]]
    """The names of the rows and columns again, since a key cannot be stored as a message."""


class Declared(TypedDict):
    """What the plugins declare for display, and for a campaign."""

    tracks: dict[str, DeclaredTrack]
    boxes: list[DeclaredBoxes]
    lasting: dict[str, dict[str, Json]]
    """By system, the tracks that go to the next fight, with their defaults."""
    seconds: int
    marks: list[str]
    domains: NotRequired[dict[str, str]]
    """By system, its catalogue, in which the name of an invented condition is looked up."""


def section(snapshot: Snapshot, name: str) -> dict[int, Any]:
    """Return the values under "name/N", by N and in its order."""
    prefix = f"{name}/"
    return dict(
        sorted((int(key[len(prefix) :]), value) for key, value in snapshot.items() if key.startswith(prefix))
    )


class StoredFight:
    """The parts of a snapshot. Combatants and sides are known by their numbers."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.encounter: Table = snapshot["encounter"]
        self.seed: int = snapshot["seed"]
        self.round: int = snapshot["time"] // ROUND
        self.over: bool = snapshot["outcome"]["over"]
        self.winner: str | None = snapshot["outcome"]["winner"]
        self.players: list[str] = snapshot["players"]
        self.declared: Declared = snapshot["declared"]
        self.waits: list[StoredQuestion] = snapshot.get("waits", [])

    def supplies(self, number: int) -> dict[Supply, int]:
        """Return what somebody's sheet carries, with how many of each are left."""
        carried = (Supply(*each) for each in self.combatants[number].get("supplies", ()))
        return {each: self.tracks[number].get(each.left.key, each.count) for each in carried}

    @cached_property
    def sides(self) -> dict[int, str]:
        """The sides' names."""
        return section(self.snapshot, "side")

    @cached_property
    def combatants(self) -> dict[int, StoredCombatant]:
        """Everybody who has ever been in it."""
        return section(self.snapshot, "who")

    @cached_property
    def orders(self) -> dict[int, StoredOrder]:
        """The standing orders."""
        return section(self.snapshot, "order")

    @cached_property
    def steps(self) -> list[StoredStep]:
        """The waiting steps, in the order that they will run."""
        keys = (key for key in self.snapshot if key.startswith("agenda/"))
        agenda = sorted(keys, key=lambda key: tuple(map(int, key.split("/")[1:])))
        return [*reversed(section(self.snapshot, "stack").values()), *map(self.snapshot.__getitem__, agenda)]

    @cached_property
    def tracks(self) -> defaultdict[int, dict[str, Any]]:
        """By holder and then by key, the values that are not their track's default."""
        held: defaultdict[int, dict[str, Json]] = defaultdict(dict)
        for key, value in self.snapshot.items():
            if key.startswith("track/"):
                track, _, holder = key.removeprefix("track/").rpartition("/")
                held[int(holder)][track] = value
        return held

    @property
    def numbers(self) -> dict[str, int]:
        """Each combatant's number, by name."""
        return {who["name"]: number for number, who in self.combatants.items()}

    def table_of(self, number: int) -> Table:
        """Return the `[[combatant]]` table that somebody came from."""
        table: Table = self.snapshot[f"entrant/{self.combatants[number]['entrant']}"]
        return table
