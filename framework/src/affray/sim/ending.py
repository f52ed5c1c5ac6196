"""How one fight ended, as one number, so that a million of them are quick to count."""

from typing import NamedTuple


def pack(winner: int, rounds: int, fallen: int, dead: int) -> int:
    """Pack the parts of an `Ending`."""
    return winner << 48 | rounds << 32 | fallen << 16 | dead


class Ending(NamedTuple):
    """How one fight ended."""

    winner: int
    """The winning side's place, counted from 1, or 0 for a draw."""
    rounds: int
    fallen: int
    """This and the next count only the side that the study is about."""
    dead: int

    @classmethod
    def unpack(cls, packed: int) -> "Ending":
        """Undo `pack`."""
        return cls(packed >> 48, packed >> 32 & 0xFFFF, packed >> 16 & 0xFFFF, packed & 0xFFFF)
