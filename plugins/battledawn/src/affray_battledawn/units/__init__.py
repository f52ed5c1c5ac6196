"""Units and heroes. These rules know an individual only through hooks, so it may be of any game."""

from affray_battledawn.units import (
    breaking,
    casualties,
    command,
    delay,
    effects,
    files,
    frontage,
    heroes,
    odds,
    rounds,
    tally,
    unit,
)

__all__ = [
    "breaking",
    "casualties",
    "command",
    "delay",
    "effects",
    "files",
    "frontage",
    "heroes",
    "odds",
    "rounds",
    "tally",
    "unit",
]
