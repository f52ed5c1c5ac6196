"""The encounter, initiative and movement annex of the fanzine AD&D-ON, as a module over AD&D."""

# Importing a file declares its rules.
from affray_addon_initiative import armour_class, distance, gaits, hesitation, manoeuvres, results, tactics  # noqa: F401
from affray_addon_initiative.game import plugin

__all__ = ["plugin"]
