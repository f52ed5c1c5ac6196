"""O.C.'s Derenworld house rules, as a module over AD&D."""

from affray_derenworld import (  # noqa: F401
    ambush,
    archery,
    attacks,
    charge,
    context_styles,
    death_door,
    disengaging,
    encumbrance,
    grapple,
    grounded,
    hands,
    martial_arts,
    mastery,
    missile_penalties,
    shield,
    slots,
    spells,
    strength,
    styles,
    tactics,
    thief_routine,
    thieves,
    weapon_styles,
)
from affray_derenworld.game import plugin

__all__ = ["plugin"]
