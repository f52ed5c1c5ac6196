"""The types of a fight's status. They are plain dictionaries, so that `status --json` prints them as they are.

The players' status has the same types. The keys that are not required are for the game master alone.
"""

from typing import NotRequired, TypedDict

from affray.engine.contexts.events import RollRecord
from affray.table.views.not_played import NotPlayed


class Gauge(TypedDict):
    """A track that is shown."""

    name: str
    value: object
    out_of: int | None
    health: bool


class Ticks(TypedDict):
    """One cell of a panel of tick boxes."""

    ticked: int
    boxes: int


Panel = dict[str, dict[str, Ticks]]
"""By row, and then by column."""


class Carried(TypedDict):
    """One thing that somebody carries."""

    name: str
    left: int
    unit: str
    """What is left, unless it is the thing itself: "charges" or "doses"."""
    text: str


class CombatantStatus(TypedDict):
    """How one combatant is. Each gauge's value is also under the gauge's own name, such as "hp"."""

    name: str
    side: str
    standing: bool
    fate: str
    health: str
    """How they look, in a word."""
    conditions: list[str]
    until_round: dict[str, int]
    """The last round of each condition that has one."""
    position: float
    rank: str
    hidden: bool
    summary: str
    orders: str
    """Who gives them: "person" or "tactic"."""
    order: str | None
    gauges: list[Gauge]
    boxes: dict[str, Panel]
    supplies: list[Carried]
    id: NotRequired[int]
    system: NotRequired[str]
    known_as: NotRequired[str]
    """The players' name for them."""
    rolls: NotRequired[str]
    not_played: NotRequired[list[str]]
    secret_conditions: NotRequired[list[str]]
    order_involves: NotRequired[list[int]]


class Waiting(TypedDict):
    """The question that a fight is waiting on."""

    kind: str
    who: str
    about: str
    dice: str
    choices: list[str]
    rolls: list[RollRecord]
    text: str
    id: NotRequired[int]
    against: NotRequired[str]
    sides: NotRequired[int]


class TimelineEntry(TypedDict):
    """Something that is still to come."""

    round: int
    when: str
    text: str
    involves: NotRequired[list[int]]


class Progress(TypedDict):
    """How far a fight has come."""

    name: str
    round: int
    seconds: int
    over: bool
    winner: str | None
    rehearsal: NotRequired[bool]


class Status(Progress):
    """Where a fight stands."""

    rounds: int
    waiting_for: Waiting | None
    combatants: list[CombatantStatus]
    awaiting_orders: list[str]
    players: list[str]
    marks: list[str]
    """The parts of a round that the timeline always shows."""
    timeline: list[TimelineEntry]
    seed: NotRequired[int]
    not_played: NotRequired[list[NotPlayed]]
    version: NotRequired[str]
