"""A forum game in which each turn is five d20, rolled first and then spent on skills."""

# Importing a module declares its rules. Health comes first, so that hit points lead the gauges.
from affray_d20pool import health  # noqa: F401

# isort: split
from affray_d20pool import actions, initiative, other_games, rest  # noqa: F401
from affray_d20pool.game import plugin
from affray_d20pool.sheet import Character, Options

__all__ = ["Character", "Options", "plugin"]
