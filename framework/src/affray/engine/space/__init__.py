"""Positions, room to fight, movement, areas and the choice of a target."""
