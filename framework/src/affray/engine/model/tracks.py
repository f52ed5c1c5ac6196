"""Tracks: what rules change. The host's own are at the foot."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from affray.engine.model.combatants import NOBODY, Combatant, Holder
from affray.engine.model.values import Order
from affray.messages import message

T = TypeVar("T")

INVENTED = "(invented)"


@dataclass(frozen=True, eq=False, slots=True)
class Track(Generic[T]):
    """One small immutable value on each combatant, side or fight. Declare it with `Plugin.track`."""

    plugin: str
    name: str
    default: T
    shown: bool = False
    out_of: "Track[int] | None" = None
    each_round: bool = False
    condition: bool = False
    lasting: bool = False
    troops: bool = False
    disables: bool = False
    fleeting: bool = False
    fatal: bool = False

    @property
    def key(self) -> str:
        """Its name in the store."""
        return f"{self.plugin}.{self.name}"

    @property
    def invented(self) -> bool:
        """Whether it is a condition that no plugin declares, and so no rule knows."""
        return self.plugin == INVENTED

    def of(self, holder: Holder) -> "Reading":
        """Stand for the value in narration. Unlike `ctx.get`, it costs the simulator nothing."""
        return Reading(self, holder)

    def __repr__(self) -> str:
        return self.key


@cache
def invented(name: str) -> Track[int]:
    """Return a condition that no plugin declares. All fights share it, so the simulator can keep its trees."""
    return Track(INVENTED, name, 0, condition=True)


class Reading(NamedTuple):
    """A track's value, looked up only if an event is told."""

    track: Track[Any]
    holder: Holder


class Boxes(NamedTuple):
    """Rows of tick boxes, as on a paper sheet. Declare them with `Plugin.boxes`."""

    title: str
    rows: Mapping[str, Mapping[str, tuple[Track[int], int]]]
    """By row and then by column: the track that counts the ticks, and the number of boxes."""
    grave: tuple[str, ...]


class Fate(StrEnum):
    """Whether somebody is still in the fight and, if not, why."""

    STANDING = "standing"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"
    SURRENDERED = "surrendered"
    REMOVED = "removed"


FATE_LABELS = {fate: message(fate.value) for fate in Fate}

HOST_TRACKS: list[Track[Any]] = []


def _host(name: str, default: T, *, each_round: bool = False) -> Track[T]:
    HOST_TRACKS.append(track := Track("affray", name, default, each_round=each_round))
    return track


FATE = _host("fate", Fate.STANDING)
"""Set it to fell, kill or raise somebody. Only the standing take turns and are picked from a crowd."""
LEFT_AS = _host("left_as", Fate.STANDING)
"""The fate that somebody had when the game master removed them."""
ROSTER_NAME = _host("roster_name", "")
"""The name that a character has on the roster, once they have been given another in the fight."""
SECRET_MARKS: Track[frozenset[str]] = _host("secret_marks", frozenset())
"""The names of the conditions that players are not to know of."""
FOUND_AND_LOST: Track[tuple[tuple[str, int, str], ...]] = _host("found_and_lost", ())
"""The supplies that the game master has added to a sheet or, with a count of 0, struck off it."""
POSITION = _host(message("position"), 0)
"""Centimetres along the one axis. Use `distance`, `approach` and `withdraw`, which speak in metres."""
REAR = _host("rear", False)
"""In the rear rank, which melee reaches only once the front has fallen."""
FLANKING = _host("flanking", False)
"""Began at the other end of the field from the one that their side comes from."""
ALOFT = Track("affray", message("aloft"), 0, condition=True)
"""In the air, where only missiles, spells and other fliers reach."""
HOST_TRACKS.append(ALOFT)
RESERVE_OF: Track[Combatant] = _host("reserve_of", NOBODY)
"""Who can call in one who is not in the fight yet."""
RESERVE_NAME = _host("reserve_name", "")
ENGAGES: Track[Combatant] = _host("engages", NOBODY)
"""The foe whom somebody is fighting hand to hand. A melee action sets it, and moving clears it."""
QUARRY: Track[Combatant] = _host("quarry", NOBODY)
"""The foe whom the tactic `same` keeps to."""
ACTED = _host("acted", False, each_round=True)
"""Has had, or lost, this round's turn."""
CAUGHT = _host("caught", 0)
"""How many of a combatant's bodies are in the area now being resolved."""
SAVING_AGAINST: Track[frozenset[str]] = _host("saving_against", frozenset())
"""While the hook `save` is asked: the kinds of the damage that the save is against."""
BODIES = _host("bodies", 1)
"""How many bodies a combatant stands for: more than one for troops."""
BODIES_AT_FIRST = _host("bodies_at_first", 1)
"""How many it stood for as it joined the fight."""
ONE_OF_MANY = _host("one_of_many", False)
"""A numbered copy who is no player's: a soldier, where others may be heroes."""
SUMMED_UP = _host("summed_up", 0)
"""While it is above 0, the events that name somebody are detail: a rule is about to tell what they come to."""
SYSTEM = _host("system", 0)
"""Which of the fight's systems owns a combatant, so that a crowd can be narrowed to one."""
ORDER: Track[Order | None] = _host("order", None)
"""The standing order that a person gave."""
SHOWN_ORDER: Track[tuple[Order | None, ...]] = _host("shown_order", ())
"""While the standing order is secret, the one that the players last knew of. Otherwise it is empty."""
DECLARED: Track[Order | None] = _host("declared", None, each_round=True)
DECLARED_TARGET: Track[Combatant] = _host("declared_target", NOBODY, each_round=True)
HIDDEN = _host("hidden", False)
"""Unknown to the players. Tactics aim at the hidden only when no other foe stands."""
PLAYED = _host("played", False)
"""A person, and not the tactic, gives the orders."""
REAL_DICE = _host("real_dice", False)
"""A person rolls the dice."""
