"""Events: what happened, as plain data that can be stored and told in any format."""

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict


class Wording(NamedTuple):
    """How one kind of event is told. Declare it with `Plugin.wording`."""

    kind: str
    template: str
    aside: str = ""
    secret: bool = False
    public: tuple[str, ...] = ()
    vague: str | None = None
    several: str = ""
    detail: bool = False
    notable: bool = False
    summed: bool = False
    adds_up: tuple[str, ...] = ()
    item: str = ""


class ModifierRecord(TypedDict):
    """A modifier as it was applied."""

    value: int
    reason: str
    rule: str
    times: float
    secret: NotRequired[bool]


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


class PrivateFigures(TypedDict):
    """The values of an event that only the owners of one combatant or side may know."""

    of: int
    fields: list[str]
    vague: str | None
    """The template for everybody else. With none, they are told the event with those values left out."""


class OrdinaryAction(TypedDict):
    """What an action came to, if it may be summed up with a crowd's."""

    involves: list[int]
    """The actor, and then those whom it attacked or hurt."""
    actor: str
    side: str
    attacks: int
    blows: list[tuple[str, int]]
    """The victim of each blow that landed, and the harm that it did."""
    public: bool
    """Its events tell everybody that harm."""
    retold: Literal["before", "after", ""]
    """Where this event is told beside the sum, if it is."""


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
    figures: NotRequired[PrivateFigures]
    aside_of: NotRequired[list[int]]
    """Whom the aside concerns, if that is not just those whom the event involves."""
    several: NotRequired[str]
    """The template for telling the same of several. Its first field is the list of them."""
    detail: NotRequired[bool]
    """It is working, which a brief telling leaves out."""
    notable: NotRequired[bool]
    """It must be heard, so its action is not summed up with a crowd's."""
    summed: NotRequired[bool]
    """It is one of many whose outcome another event tells. Only `why` shows it, and never to players."""
    adds_up: NotRequired[list[str]]
    """The fields to total, where like events in a row are told as one."""
    in_list: NotRequired[tuple[str, str]]
    """The templates for a list of like events whose figures differ, and for this one's item in it."""
    troops: NotRequired[str]
    """The field that names a body of troops, where the template's verb is for one."""
    untimed: NotRequired[bool]
    """Its `when` would give away a hidden combatant's initiative."""
    ordinary: NotRequired[OrdinaryAction]
    by_hand: NotRequired[bool]
    """It is working, but one who rolled real dice had a part in it, so it is told wherever dice are."""
