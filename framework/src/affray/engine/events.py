"""Events: what happened, as plain data that can be stored and told in any format."""

from typing import Any, NamedTuple, TypedDict


class Wording(NamedTuple):
    """How one kind of event is told. Declare it with `Plugin.wording`."""

    kind: str
    template: str
    aside: str = ""
    secret: bool = False


class ModifierRecord(TypedDict):
    """A modifier as it was applied."""

    value: int
    reason: str
    rule: str
    times: float


class RollRecord(TypedDict):
    """A roll with everything that went into it."""

    who: str
    purpose: str
    dice: str
    fallen: list[list[int]]
    """Each die's sides and face, and whether it counted."""
    modifiers: list[ModifierRecord]
    total: int
    needs: int | None
    under: bool
    passed: bool | None
    basis: list[ModifierRecord]
    """Where the number needed comes from."""
    source: list[ModifierRecord]
    """Where the choice of dice comes from."""


class Event(TypedDict):
    """One sentence of the fight. It carries its own wording, so reading it needs no plugin."""

    kind: str
    template: str
    aside: str
    """A further template, for the game master alone."""
    values: dict[str, Any]
    rolls: list[RollRecord]
    involves: list[int]
    secret: bool
    round: int
    when: str
    """The place in the round, such as "segment 3", if the game names it."""
    beat: int
    """Shared by the events of one action."""
