"""The effects that abilities and spells are made of. Importing a module declares its effects and their rules."""

from affray_adnd.effects import (
    conditions,
    damage,
    draining,
    healing,
    holds,
    prayers,
    regeneration,
    slaying,
    summoning,
    wards,
    webs,
)

__all__ = [
    "conditions",
    "damage",
    "draining",
    "healing",
    "holds",
    "prayers",
    "regeneration",
    "slaying",
    "summoning",
    "wards",
    "webs",
]
