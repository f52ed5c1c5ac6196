"""The host's own steps: rounds, turns, blows and conditions."""
