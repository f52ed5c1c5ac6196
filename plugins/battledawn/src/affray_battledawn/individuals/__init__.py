"""Earthdawn's individuals, as far as a fight needs them."""

from affray_battledawn.individuals import (
    attack,
    charge,
    combat_options,
    health,
    movement,
    orders,
    other_games,
    recovery,
    situations,
)

__all__ = [
    "attack",
    "charge",
    "combat_options",
    "health",
    "movement",
    "orders",
    "other_games",
    "recovery",
    "situations",
]
