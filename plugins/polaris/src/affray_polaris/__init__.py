"""Polaris, third edition: personal combat. Unofficial, and no substitute for the rulebook."""

# Each module declares its rules as it is imported, and these bring in the rest.
from affray_polaris import areas, effect, healing, refusals, skills, tactics
from affray_polaris.sheet import Character
from affray_polaris.system import Options, plugin

__all__ = ["Character", "Options", "areas", "effect", "healing", "plugin", "refusals", "skills", "tactics"]
