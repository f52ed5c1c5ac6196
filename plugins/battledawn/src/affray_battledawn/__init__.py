"""Battledawn for affray: Earthdawn's individuals, and units made of any game's."""

from affray_battledawn import individuals, units
from affray_battledawn.game import plugin

__all__ = ["individuals", "plugin", "units"]
