"""The kernel's model of a fight: crowds, fates, the agenda and dice. It knows no game.

Each function does over flat arrays what the engine does over objects, and tests check that they agree.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

from affray.dice.generator import scaler, splitmix
from affray.engine.model.agenda import ROUND
from affray.sim import ending
from affray.sim.kernel import ops
from affray.sim.kernel.ops import Words

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile a part of the kernel, with no test for division by zero."""
    return cast(Function, njit(error_model="numpy", nogil=True)(function))


bits, _scaled = compiled(splitmix(np.uint64)), compiled(scaler(np.uint64))
pack, _pack_ending = compiled(ops.pack), compiled(ending.pack)

ROOT_MASK = (1 << 30) - 1


def _pointer(typing_context: Any, array: Any) -> Any:
    """Index an array with no test for negative indices, which would cost as much as the work itself."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(signature.args[0])(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), generate  # type: ignore[no-untyped-call]


pointer: Callable[[object], Words] = intrinsic(_pointer)  # type: ignore[assignment]


@compiled
def _draw_ahead(memory: Words) -> None:
    """Have the next draw ready, so that a branch on it need not wait for the multiplications."""
    memory[ops.NEXT_DRAW] = bits(np.uint64(memory[ops.KEY]), np.uint64(memory[ops.DRAWS] + 1))


@compiled
def below(memory: Words, number: int) -> int:
    """Draw from the fight's stream."""
    drawn = np.uint64(memory[ops.NEXT_DRAW])
    memory[ops.DRAWS] += 1
    _draw_ahead(memory)
    return np.int64(_scaled(drawn, np.uint64(number)))  # type: ignore[return-value]


@compiled
def throw(code: Words, memory: Words, terms: int, count: int) -> int:
    """Roll a sum of pools."""
    total = 0
    for at in range(terms, terms + 6 * count, 6):
        left, sides = code[at + 1], code[at + 2]
        while left:
            face = below(memory, sides) + 1
            total += code[at] * (face if code[at + 4] == 0 else int(code[at + 4] <= face <= code[at + 5]))
            if not (code[at + 3] and face == sides):
                left -= 1
    return total


@compiled
def _passes(code: Words, memory: Words, test: int, who: int) -> bool:
    kind, column, value, anchor = code[test], code[test + 1], code[test + 2], memory[code[test + 3]]
    if kind == ops.EQUALS:
        passed = memory[column + who] == value
    elif kind == ops.REACHES:
        passed = memory[column + who] >= value
    elif kind == ops.NEAR:
        passed = abs(memory[column + who] - memory[column + anchor]) <= value
    elif kind == ops.POINTS_AT:
        passed = memory[column + who] == anchor
    else:
        passed = who == anchor
    return bool(passed == (code[test + 4] != 0))


@compiled
def gather(code: Words, memory: Words, crowd: int, limit: int) -> int:
    """List up to `limit` of a crowd's members in the scratch area, and return how many."""
    scratch, count = memory[ops.SCRATCH], 0
    filters = crowd + 3 + code[crowd + 1]
    for place in range(crowd + 3, filters):
        # A side's standing members are their count and then their identities. The whole side comes before.
        members = memory[code[place] - 1] if code[crowd] else code[place]
        for member in range(members + 1, members + 1 + memory[members]):
            who, passed = memory[member], True
            for test in range(filters, filters + 5 * code[crowd + 2], 5):
                if not _passes(code, memory, test, who):
                    passed = False
                    break
            if passed:
                memory[scratch + count] = who
                count += 1
                if count == limit:
                    return count
    return count


@compiled
def pick(code: Words, memory: Words, crowd: int, weights: int) -> int:
    """Pick from a crowd at random."""
    scratch, count = memory[ops.SCRATCH], gather(code, memory, crowd, -1)
    if not weights:
        return memory[scratch + below(memory, count)] if count else 0
    total = 0
    for place in range(scratch, scratch + count):
        total += max(memory[weights + memory[place]], 0)
    if total:
        drawn = below(memory, total)
        for place in range(scratch, scratch + count):
            drawn -= max(memory[weights + memory[place]], 0)
            if drawn < 0:
                return memory[place]
    return 0


@compiled
def least(code: Words, memory: Words, crowd: int, column: int, near: int) -> int:
    """Find the first of a crowd with the least on a track, or the nearest to somebody."""
    scratch, best, lowest = memory[ops.SCRATCH], 0, 0
    for place in range(scratch, scratch + gather(code, memory, crowd, -1)):
        value = memory[column + memory[place]]
        if near:
            value = abs(value - memory[column + memory[near]])
        if not best or value < lowest:
            best, lowest = memory[place], value
    return best


@compiled
def set_fate(memory: Words, who: int, fate: int) -> None:
    """Change a fate, and keep the side's standing members in order."""
    stood = memory[memory[ops.FATES] + who] == ops.STANDING
    memory[memory[ops.FATES] + who] = fate
    memory[memory[ops.FELL] + who] |= fate == ops.DOWN or fate == ops.DEAD
    if stood == (fate == ops.STANDING):
        return
    side = memory[memory[ops.SIDE_OF] + who]
    count = memory[side]
    if stood:
        for place in range(side + 1, side + count):
            memory[place] = memory[place + (memory[place] >= who)]
        memory[side] = count - 1
        memory[ops.SIDES_STANDING] -= count == 1
    else:
        place = side + count
        while place > side and memory[place] > who:
            memory[place + 1] = memory[place]
            place -= 1
        memory[place + 1] = who
        memory[side] = count + 1
        memory[ops.SIDES_STANDING] += count == 0


@compiled
def make_room(memory: Words, offset: int, count: int) -> int:
    """Open a gap in the agenda after all that is due no later. Return where its entries go, or 0 if it is full."""
    times, entries, place = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.TAIL]
    if place + count > memory[ops.AGENDA_SIZE]:
        return 0
    time = (memory[ops.TIME] & -ROUND) + offset
    memory[ops.TAIL] = place + count
    while place > memory[ops.HEAD] and memory[times + place - 1] > time:
        place -= 1
        memory[times + place + count] = memory[times + place]
        memory[entries + place + count] = memory[entries + place]
    for gap in range(times + place, times + place + count):
        memory[gap] = time
    return entries + place


@compiled
def cancel(code: Words, memory: Words, top: int, field: int, number: int, actor: int) -> int:
    """Take an actor's step off the agenda and out of the present tick. Return the new top of the stack."""
    times, entries, kept = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD]
    for place in range(memory[ops.HEAD], memory[ops.TAIL]):
        entry = memory[entries + place]
        if entry >> 16 & 0xFFFF != actor or code[(entry >> 32 & ROOT_MASK) + field] != number:
            memory[times + kept], memory[entries + kept] = memory[times + place], entry
            kept += 1
    memory[ops.TAIL], kept = kept, memory[ops.STACK]
    for place in range(memory[ops.STACK], top):
        entry = memory[place]
        mine = entry >> 16 & 0xFFFF == actor and code[(entry >> 32 & ROOT_MASK) + field] == number
        if not (mine and entry & ops.FROM_AGENDA):
            memory[kept] = entry
            kept += 1
    memory[ops.MARKED] -= top - kept
    return kept


@compiled
def begin_tick(code: Words, memory: Words, top: int) -> int:
    """Move the next tick's steps from the agenda to the stack, and return the stack's new top."""
    times, entries, head, fates = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD], memory[ops.FATES]
    time, end, tail = memory[times + head], head + 1, memory[ops.TAIL]
    while end < tail and memory[times + end] == time:
        end += 1
    for place in range(entries + end - 1, entries + head - 1, -1):
        entry = memory[place]
        memory[top] = entry | ops.FROM_AGENDA
        top += (memory[fates + (entry >> 16 & 0xFFFF)] == ops.STANDING) | code[(entry >> 32) + 1]
    memory[ops.HEAD], memory[ops.TIME] = end, max(memory[ops.TIME], time)
    return top


@compiled
def open_round(memory: Words) -> None:
    """Move the clock on, and put back the tracks that last one round."""
    memory[ops.TIME] = (memory[ops.TIME] & -ROUND) + ROUND
    times, entries, head = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD]
    for place in range(head, memory[ops.TAIL]):
        memory[times + place - head], memory[entries + place - head] = (
            memory[times + place],
            memory[entries + place],
        )
    memory[ops.HEAD], memory[ops.TAIL] = 0, memory[ops.TAIL] - head
    resets, length = memory[ops.RESET_EACH_ROUND], memory[ops.HOLDERS] + ops.BLOCK - 1 & -ops.BLOCK
    for pair in range(resets + 1, resets + 1 + 2 * memory[resets], 2):
        # Read once, so that the compiler can fill the column several words at a time.
        column, default = memory[pair], memory[pair + 1]
        for place in range(column, column + length):
            memory[place] = default


@compiled
def open_fight(memory: Words) -> int:
    """Reset memory to the study's starting state, with the next seed. Return the top of the stack."""
    world, first = memory[ops.WORLD], memory[ops.FIRST_WORLD]
    for place in range(memory[ops.WORLD_SIZE]):
        memory[world + place] = memory[first + place]
    steps, stack = memory[ops.FIRST_STEPS], memory[ops.STACK]
    stacked, due, memory[ops.SIDES_STANDING] = memory[steps], memory[steps + 1], memory[steps + 2]
    for place in range(stacked):
        memory[stack + place] = memory[steps + 3 + place]
    for place in range(due):
        memory[memory[ops.TIMES] + place] = memory[steps + 3 + stacked + 2 * place]
        memory[memory[ops.ENTRIES] + place] = memory[steps + 4 + stacked + 2 * place]
    memory[ops.HEAD], memory[ops.TAIL], memory[ops.TIME], memory[ops.DRAWS] = (
        0,
        due,
        memory[ops.FIRST_TIME],
        0,
    )
    memory[ops.KEY] = bits(np.uint64(memory[ops.SEED] + memory[ops.FIGHT]), np.uint64(1))
    _draw_ahead(memory)
    return stack + stacked


@compiled
def close_fight(memory: Words) -> int:
    """Count each combatant's fate, and return the fight's ending."""
    winner = fallen = dead = 0
    fates, fells, tally = memory[ops.FATES], memory[ops.FELL], memory[ops.TALLY]
    for number in range(memory[ops.SIDES]):
        side = memory[memory[ops.SIDE_LISTS] + number]
        if memory[side] and memory[ops.SIDES_STANDING] == 1:
            winner = number + 1
        members, counted = memory[side - 1], number == memory[ops.FOCUS]
        for place in range(members + 1, members + 1 + memory[members]):
            who = memory[place]
            fate, fell = memory[fates + who], memory[fells + who]
            memory[tally + who * ops.TALLY_WIDTH + fate] += 1
            memory[tally + who * ops.TALLY_WIDTH + ops.TALLY_WIDTH - 1] += fell
            if memory[ops.TROOPS]:
                row = tally + (who + 1) * ops.TALLY_WIDTH
                memory[row - 3] += memory[memory[ops.TROOPS_OUT_OF] + who]
                memory[row - 2] += memory[memory[ops.TROOPS] + who]
            fallen += fell & counted
            dead += (fate == ops.DEAD) & counted
    return _pack_ending(winner, memory[ops.TIME] // ROUND, fallen, dead)
