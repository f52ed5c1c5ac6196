"""The effects that abilities and spells are made of. Importing a module declares its effects and their rules."""

from affray_adnd.effects import (
    choices,
    conditions,
    damage,
    draining,
    healing,
    hides,
    holds,
    prayers,
    regeneration,
    ruin,
    slaying,
    summoning,
    vigour,
    wards,
    webs,
)

__all__ = [
    "choices",
    "conditions",
    "damage",
    "draining",
    "healing",
    "hides",
    "holds",
    "prayers",
    "regeneration",
    "ruin",
    "slaying",
    "summoning",
    "vigour",
    "wards",
    "webs",
]
