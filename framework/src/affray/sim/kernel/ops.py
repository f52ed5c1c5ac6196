"""What the tracer writes and the kernel reads: the operations, and the places in the kernel's memory.

Code is an array of words. An operation is its number followed by its operands, in which `who` is the place
in memory that holds somebody's identity, and `column` the place where a track's values begin.

A two-way branch ends in two addresses: for no, and for yes. Any other ends in a window: its lowest outcome,
its width, the address of a further window, and an address for each outcome. An address that has not been
filled in is 0, where the operation `MISS` hands back to Python.

A root stands for a call with an actor and a target of given kinds. It is the address of its tree, whether it
runs for the fallen, and the numbers of its step and of its call. A waiting step is one word: see `pack`.

A crowd is whether it takes in the fallen, its numbers of sides and of filters, the place of each side's
counts, and for each filter: a test, a column, a value, a `who`, and whether it is wanted.
"""

from typing import Protocol, SupportsIndex


class Words(Protocol):
    """An array of whole numbers: the kernel's code, or its memory."""

    def __getitem__(self, place: int, /) -> int: ...

    def __setitem__(self, place: int, word: SupportsIndex, /) -> None: ...


MISS = 0
END = 1
JUMP = 2  # root, actor, target

# Branches in two.
HAS = 3  # column, who, least
CHECK = 4  # slot, sides, least: roll one die
AT_LEAST = 5  # any place in memory, least
EXCEEDS = 6  # column, who, column, who, least
ENOUGH = 7  # crowd, least

# Branches on a value.
ROLL = 8  # slot, sides: roll one die
READ = 9  # column, who
VALUE = 10  # any place in memory
GAP = 11  # column, who, column, who
COUNT = 12  # crowd
CLOCK = 13  # unit, cycle

# Branches on whom they put in a register: its kind, or the earlier register that holds it too.
# Each begins with that register and the number of earlier ones to compare.
PICK_FROM_SIDE = 14  # side
PICK = 15  # crowd, column of weights or 0
LEAST = 16  # crowd, column, who to be near or 0
FOLLOW = 17  # column, who
MEMBER = 18  # crowd, index
NAME = 19  # who

# Effects.
SET = 20  # column, who, value
ADD = 21  # column, who, amount
POINT = 22  # column, who, whom
COPY = 23  # column, who, column, who, plus
FATE = 24  # who, value
THROW = 25  # slot, plus, terms; then for each: sign, number, sides, explodes, lowest and highest success or 0
PUSH = 26  # root, actor, target
LATER = 27  # root, actor, target, rounds, offset within the round
EACH = 28  # crowd, roots by kind, other, as actor, offset or -1
MARK = 29
REVERSE = 30  # what has been pushed since the mark
CANCEL = 31  # place in the root, number, actor

EQUALS, REACHES, NEAR, POINTS_AT, IS = range(5)

# Why the kernel has returned.
DONE, MISSED, OVERRUN = range(3)

# The places of the kernel's own variables.
(
    PC,
    NODE,
    OUTCOME,
    KEY,
    DRAWS,
    NEXT_DRAW,
    TOP,
    MARKED,
    HEAD,
    TAIL,
    BUDGET,
    FIGHT,
    FIGHTS,
    SEED,
    # Set once: sizes, and where each region begins.
    KINDS,
    HOLDERS,
    SIDES,
    FOCUS,
    LAST_ROUND,
    FIRST_ROOT,
    KIND_OF,
    SIDE_OF,
    SIDE_LISTS,
    FATES,
    FELL,
    TROOPS,
    TROOPS_OUT_OF,
    TALLY,
    SCRATCH,
    RESET_EACH_ROUND,
    STACK,
    STACK_END,
    TIMES,
    ENTRIES,
    AGENDA_SIZE,
    WORLD,
    WORLD_SIZE,
    FIRST_WORLD,
    FIRST_STEPS,
    FIRST_TIME,
    TIME,
    SIDES_STANDING,
) = range(42)

BLOCK = 8
"""A column is a whole number of blocks of so many words, which are filled faster than single ones."""
ROLLS = 64
MAX_ROLLS = 960
REGISTERS = ROLLS + MAX_ROLLS

FROM_AGENDA = 1 << 62
STANDING, DOWN, DEAD = 0, 1, 2
TALLY_WIDTH = 9
"""For each combatant: a count for each fate at the end, the members mustered and left, and the times that it fell."""


def pack(root: int, actor: int, target: int) -> int:
    """Make the word for a waiting step."""
    return root << 32 | actor << 16 | target
