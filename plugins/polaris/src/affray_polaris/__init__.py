"""Polaris, third edition: personal combat. Unofficial, and no substitute for the rulebook."""

# Each module declares its rules as it is imported, and these bring in the rest.
from affray_polaris import after_effects, areas, effect, healing, moves, refusals, skills, tactics, troops
from affray_polaris.sheet import Character
from affray_polaris.system import Options, plugin

__all__ = [
    "Character",
    "Options",
    "after_effects",
    "areas",
    "effect",
    "healing",
    "moves",
    "plugin",
    "refusals",
    "skills",
    "tactics",
    "troops",
]
