"""Who is in a fight. Each is compared by identity, and tracks may be kept on any of them."""

from typing import TypeVar

from affray.engine.plugins.sheets import Sheet
from affray.messages import message

S = TypeVar("S", bound=Sheet)


class Holder:
    """Anything that can have tracks: a combatant, a side or the fight."""

    __slots__ = ("id", "name")

    def __init__(self, number: int, name: str) -> None:
        self.id = number
        self.name = name
        """A rule that reads it is slower to simulate, since those with equal sheets no longer share its tree."""

    def __repr__(self) -> str:
        return self.name


class Side(Holder):
    """Combatants who win or lose together. All other sides are their foes."""

    __slots__ = ("home",)

    def __init__(self, number: int, name: str, home: int) -> None:
        super().__init__(number, name)
        self.home = home
        """Which way it retreats along the axis: -1 or 1."""


class Combatant(Holder):
    """One who fights."""

    __slots__ = ("_parts", "sheets", "side", "system", "targeting")

    def __init__(
        self, number: int, name: str, side: Side, system: str, sheets: tuple[Sheet, ...], targeting: str
    ) -> None:
        super().__init__(number, name)
        self.side = side
        self.system = system
        """The name of the plugin that owns its sheet."""
        self.set_sheets(sheets, targeting)

    def set_sheets(self, sheets: tuple[Sheet, ...], targeting: str) -> None:
        """Take a new set of sheets. No rule does this: only the game master's edit."""
        self.sheets = sheets
        self.targeting = targeting
        self._parts: dict[type, Sheet] = {cls: sheet for sheet in sheets[::-1] for cls in type(sheet).__mro__}

    def sheet(self, model: type[S]) -> S:
        """Return its system's sheet, or a module's part of it."""
        try:
            return self._parts[model]  # type: ignore[return-value]
        except KeyError:
            raise TypeError(
                f"{self.name} has no {model.__name__}: ask foreign(), and use profile_of()"
            ) from None

    def has(self, model: type[Sheet]) -> bool:
        """Tell whether it has such a sheet."""
        return model in self._parts


class _Nobody(Combatant):
    __slots__ = ()

    def __bool__(self) -> bool:
        return False


FIGHT = Holder(0, message("the fight"))
"""The holder of tracks that belong to the whole fight."""

NOBODY: Combatant = _Nobody(0, message("nobody"), Side(0, "no side", 1), "", (), "same")
"""The actor or target of a step that has none, and what a search that fails gives. It is false."""
