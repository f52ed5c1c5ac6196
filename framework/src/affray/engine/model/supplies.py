"""What a combatant carries that is counted: potions, arrows, a wand's charges."""

from functools import cache
from typing import NamedTuple

from affray.engine.model.tracks import Track
from affray.messages import message

LEFT, USED = "(left)", "(used)"
"""They stand for the plugin in the keys of supplies' tracks."""


class Supply(NamedTuple):
    """One thing that a sheet carries, and how many. A rule spends it with `ctx.use_up`."""

    name: str
    count: int = 1  # type: ignore[assignment]
    unit: str = ""
    """What the count is of, unless of the thing itself: "charges" or "doses"."""
    worn: bool = False
    """It works by being on the sheet, so the line `take` strikes it off."""

    @property
    def left(self) -> Track[int]:
        """How many are left. The sheet's count is in its key, so that a sheet with a new count starts afresh."""
        return supply_track(LEFT, f"{self.count} {self.name}")

    @property
    def used(self) -> Track[int]:
        """How many this fight has used up."""
        return supply_track(USED, self.name[:])


@cache
def supply_track(kind: str, name: str) -> Track[int]:
    """Return the track whose key has these two parts."""
    return Track(kind, name, int(name.partition(" ")[0]) if kind == LEFT else 0, lasting=kind == LEFT)


def counted(supply: Supply, count: int) -> str:
    """Put so many of a supply in words."""
    name = supply.name
    if supply.unit == "doses":
        return message("{item} ({n:dose|doses})", item=name, n=count)
    if supply.unit:
        return message("{item} ({n:charge|charges})", item=name, n=count)
    return name if count == 1 else message("{item} ×{n}", item=name, n=count)
