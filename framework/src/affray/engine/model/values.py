"""The small immutable values that rules hand to each other."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from affray.engine.model.agenda import Call
from affray.engine.model.combatants import NOBODY, Combatant

SECRET = "secret"
"""The tag of a modifier that the players are not shown."""


class Attack(NamedTuple):
    """One try at hitting `ctx.target`, for the attacker's rules to settle."""

    weapon: str = ""
    tags: frozenset[str] = frozenset()
    """Such as "melee", "missile" or "charge". The first two mean the same in every game."""
    detail: Any = None
    """Whatever else the system needs to know, as one storable value."""


class Blow(NamedTuple):
    """Harm on its way to `ctx.target`. The host converts it if that is somebody of another game."""

    amount: int
    tags: frozenset[str] = frozenset()
    """The host adds "direct" to a blow dealt with `hurt`, and "foreign" to one converted from another game.

    Neither meets armour, and neither has a `detail`.
    """
    detail: Any = None
    kinds: frozenset[str] = frozenset()
    """Such as "fire", "edged", "silver" and "magic": see `KINDS`. They cross from one game to another."""
    plus: int = 0
    """The plus of a magic weapon."""
    source: str = ""
    """What dealt it: "weapon", "body" (claws, teeth and fists), "spell" or "power". Empty if it is not said."""
    rider: Call | None = None
    """A step that follows an attack's blow, whatever armour leaves of it, such as a bite's poison."""

    @property
    def by_weapon(self) -> bool:
        """Whether a weapon or a body dealt it. With no `source`, any blow of an attack counts."""
        if self.source:
            return self.source in ("weapon", "body")
        return "spell" not in self.tags and not self.tags.isdisjoint(("melee", "missile"))


class Body(NamedTuple):
    """The room that a combatant takes. The defaults are a man's with a sword."""

    frontage: float = 0.9
    """The metres that it needs in a line."""
    size: int = 0
    """From -2 (tiny) through 0 (man-sized) to 1 (large) and beyond."""
    most_attackers: tuple[int, int, int, int] = (10, 8, 6, 4)
    """How many can strike it hand to hand in one round: tiny, small, man-sized and larger attackers."""
    long_weapon: bool = False
    """It can strike past a friend, from the second line."""


class Recovery(NamedTuple):
    """Healing for `ctx.target`: points given at once, or time gone by."""

    points: int = 0
    minutes: int = 0
    resting: bool = False
    tags: frozenset[str] = frozenset()
    """The tag "direct" marks points that the game master gave with `heal`."""


class Modifier(NamedTuple):
    """A number with the rule that gave it. Make one with `Rule.modifier`."""

    value: int
    reason: str
    rule: str
    tags: frozenset[str] = frozenset()
    times: float = 1
    """Multiplies the dice, before any modifier's value is added. The total is rounded down."""


def total(modifiers: Iterable[Modifier]) -> int:
    """Add up modifiers."""
    return sum([modifier.value for modifier in modifiers])


class Order(NamedTuple):
    """What somebody means to do, whether a person said so or the tactic."""

    action: str
    target: Combatant = NOBODY
    options: tuple[tuple[str, Any], ...] = ()
    others: tuple[Combatant, ...] = ()
    """Further targets that the game master named."""

    @classmethod
    def to(cls, action: str, target: Combatant = NOBODY, **options: Hashable) -> "Order":
        """Write an order: `Order.to("cast", foe, spell="sleep")`."""
        return cls(action, target, tuple(sorted(options.items())))

    def get(self, option: str, default: Any = None) -> Any:
        """Return one of the order's options."""
        for name, value in self.options:
            if name == option:
                return value
        return default
