"""What the tracer writes and the kernel reads: the operations, and the places in the kernel's memory.

Code is an array of words. An operation is its number followed by its operands.

Every holder of tracks has a row of memory, and is known by where that row begins; nobody's is 0. A `column` is the
place of a track's value in row 0. Each running step or helper has a frame of slots, which hold combatants and numbers.
A `who` is such a slot. A side's value is reached by adding its row to the column, with `ZERO` for `who`.

A two-way branch ends in two addresses: for no, and for yes. Any other ends in a window: its lowest outcome,
its width, the address of a further window, and an address for each outcome. An address that has not been
filled in is 0, where the operation `MISS` hands back to Python.

A root stands for a step or a helper, with its arguments. A waiting step is one word: see `pack`.

A crowd is whether it takes in the fallen, its numbers of sides and of filters, the row of each side, and for each
filter: a column, a `who`, whether the value is measured from theirs or else from their row, its lowest, how much
higher it can be, and whether that is wanted. The filters are even in number.
"""

from typing import Protocol


class Words(Protocol):
    """An array of whole numbers: the kernel's code, or its memory."""

    def __getitem__(self, place: int, /) -> int: ...

    def __setitem__(self, place: int, word: int, /) -> None: ...


# Each operation is a bit, so that the kernel tests for them in turn. Given plain numbers, the compiler would make one
# jump of the tests, which processors foresee less well.
_BITS = (1 << bit for bit in range(31))

MISS = 0
END = next(_BITS)
# A helper's tree is called, and the caller branches on the number of its result. A step's is called too, and ends.
CALL = next(_BITS)  # root, where the new frame begins, a count, the slots to pass
RETURN = next(_BITS)  # result, a count, the slots to hand back

# Branches in two.
HAS = next(_BITS)  # column, who, least
AT_LEAST = next(_BITS)  # slot, least
WITHIN = next(_BITS)  # column, who, who, the most by which they differ
CHECK = next(_BITS)  # slot, sides, least: roll one die
ENOUGH = next(_BITS)  # crowd, least

# Branches on a value.
KIND = next(_BITS)  # who
READ = next(_BITS)  # column, who
VALUE = next(_BITS)  # slot

# Branches on whom they put in a slot: nobody (0), somebody new (1), or the one in the nth of some other slots (n + 2).
# Each is the slot, three operands, a count, and the other slots.
FOLLOW = next(_BITS)  # column, who
PICK = next(_BITS)  # crowd, column of weights or 0
LEAST = next(_BITS)  # crowd, column, who to be near or 0
FIRST_MEMBER = next(_BITS)  # crowd
NEXT_MEMBER = next(_BITS)  # of the same crowd, with no other asked about in between
TAKE = next(_BITS)  # a slot, a row to add to it
FINDING = FOLLOW | PICK | LEAST | FIRST_MEMBER | NEXT_MEMBER | TAKE

# Effects.
SET = next(_BITS)  # column, who, value
STORE = next(_BITS)  # column, who, 1 to add or 0 to set, factor, slot, plus
LOAD = next(_BITS)  # slot, column, who
SUM = next(_BITS)  # slot, factor, slot, factor, slot, plus, divisor
THROW = next(
    _BITS
)  # slot, plus, a count; then for each pool: sign, number, sides, explodes, two ends of success or 0
FATE = next(_BITS)  # who, value
COUNT = next(_BITS)  # slot, crowd
CLOCK = next(_BITS)  # slot, unit, cycle
QUEUE = next(_BITS)  # root, actor, target, rounds, offset within the round or -1
EACH = next(_BITS)  # crowd, root, root for a member who is the other too, other, as actor, offset or -1
MARK = next(_BITS)
REVERSE = next(_BITS)  # what has been queued since the mark
CANCEL = next(_BITS)  # place in the root, number, actor

ROOT = 4
TREE, ALWAYS, STEP_NUMBER, CALL_NUMBER = range(ROOT)
"""The words of a root."""

FILTER = 6
"""Words in a filter."""

# Why the kernel has returned.
DONE, MISSED, OVERRUN = range(3)

# The places of the kernel's own variables.
(
    PC,
    NODE,
    OUTCOME,
    FRAME,
    KEY,
    DRAWS,
    NEXT_DRAW,
    TOP,
    MARKED,
    WALKED,
    WALK_END,
    HEAD,
    TAIL,
    BUDGET,
    FIGHT,
    FIGHTS,
    SEED,
    TIME,
    SIDES_STANDING,
    # Set once: sizes, and where each region begins.
    ROWS_END,
    COLUMNS_END,
    SIDES,
    FOCUS,
    LAST_ROUND,
    FIRST_STEP,
    TROOPS,
    TROOPS_OUT_OF,
    FATAL,
    SCRATCH,
    RESET_EACH_ROUND,
    STACK,
    STACK_END,
    TIMES,
    ENTRIES,
    AGENDA_SIZE,
    LISTS,
    LISTS_END,
    TO_FIRST,
    OPENING_STEPS,
    FIRST_TIME,
) = range(40)

# A frame's first slots.
ZERO, CALLER, ACTOR, TARGET = range(4)
RESULTS = 4
"""A helper hands back its combatants and numbers in so many slots, just below its own frame."""
MAX_SLOTS = 4096
FRAMES = 64
LAST_FRAME = FRAMES + 2 * MAX_SLOTS
_FRAMES_END = LAST_FRAME + 2 * MAX_SLOTS

# The columns that every row begins with. A side's row has where its standing members, and all its members, are listed.
ROW_OF, NUMBER_OF, KIND_OF, SIDE_OF, STANDING_LIST, MEMBERS_LIST, TALLY = range(_FRAMES_END, _FRAMES_END + 7)
TALLY_WIDTH = 9
"""For each combatant: a count for each fate at the end, the members mustered and left, and the times that it fell."""
FATES = ROW_OF + 16
"""This column and the later ones begin afresh in each fight, from a copy that is `TO_FIRST` words further on."""
FELL = FATES + 1
"""Whether a combatant has been down or dead."""
NUMBER_STANDING = FELL
"""In a side's row."""
MAX_COLUMNS = 400
ROW = 424
"""An odd number of cache lines, so that a column's words do not all compete for one place in the cache."""
FIRST_SIDE = 3 * ROW
"""The rows before it are those of nobody, the fight, and nobody's side."""

MAX_ROOTS = 200_000
ROOT_MASK, ROW_MASK = (1 << 20) - 1, (1 << 21) - 1
FROM_AGENDA = 1 << 62
STANDING, DOWN, DEAD = 0, 1, 2


def pack(root: int, actor: int, target: int) -> int:
    """Make the word for a waiting step."""
    return root << 42 | actor << 21 | target
