"""The chances of several dice."""

from math import comb


def exactly(successes: int, dice: int, chance: float) -> float:
    """Return the chance that just so many dice succeed."""
    return comb(dice, successes) * chance**successes * (1 - chance) ** (dice - successes)


def at_least(successes: int, dice: int, chance: float) -> float:
    """Return the chance that so many dice succeed, or more."""
    return sum(exactly(number, dice, chance) for number in range(successes, dice + 1))
