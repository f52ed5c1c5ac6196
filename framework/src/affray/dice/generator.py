"""The one random generator, shared by the table and the simulator's kernel."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import numpy

Word = TypeVar("Word", int, "numpy.uint64")

MAX_SEED = 2**53 - 1
"""The largest whole number that every reader of JSON keeps exactly."""


def splitmix(word: Callable[[int], Word]) -> Callable[[Word, Word], Word]:
    """Build SplitMix64 on a kind of integer: `int` here, and `numpy.uint64` in the kernel.

    The result gives the 64 bits at a position of a key's stream. It keeps no state, so a fight's dice
    are wholly described by its seed and the number of draws made.
    """
    gamma, mask = word(0x9E3779B97F4A7C15), word(2**64 - 1)
    first, second = word(0xBF58476D1CE4E5B9), word(0x94D049BB133111EB)
    by_30, by_27, by_31 = word(30), word(27), word(31)

    def bits(key: Word, position: Word) -> Word:
        mixed = (key + position * gamma) & mask
        mixed = ((mixed ^ (mixed >> by_30)) * first) & mask
        mixed = ((mixed ^ (mixed >> by_27)) * second) & mask
        return mixed ^ (mixed >> by_31)

    return bits


def scaler(word: Callable[[int], Word]) -> Callable[[Word, Word], Word]:
    """Build the map from 64 bits to a number under `n`, fair to one part in a million up to a d1000000."""
    by_24, by_40 = word(24), word(40)

    def below(bits: Word, n: Word) -> Word:
        return ((bits >> by_24) * n) >> by_40

    return below


_bits, _below = splitmix(int), scaler(int)


class Generator:
    """A seeded stream, which may be put back to any position."""

    __slots__ = ("_key", "draws", "seed")

    def __init__(self, seed: int, draws: int = 0) -> None:
        self.seed = seed
        self.draws = draws
        # Mixed first, so that neighbouring seeds give unrelated streams.
        self._key = _bits(seed, 1)

    def below(self, n: int) -> int:
        """Draw a whole number from 0 to `n` - 1."""
        self.draws += 1
        return _below(_bits(self._key, self.draws), n)


def fresh_seed() -> int:
    """Choose a seed short enough to read out and type again."""
    import os

    return int.from_bytes(os.urandom(8)) % 1_000_000_000
