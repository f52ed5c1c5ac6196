"""The kernel's model of a fight: crowds, fates, the agenda and dice. It knows no game.

Each function does over flat arrays what the engine does over objects, and tests check that they agree.
"""

from affray.dice.generator import scaler, splitmix
from affray.engine.model.agenda import ROUND
from affray.sim import ending
from affray.sim.kernel import ops
from affray.sim.kernel.compiling import compiled, signed, unsigned
from affray.sim.kernel.ops import ROOT_MASK, ROW, ROW_MASK, Words

bits, _scaled = compiled(splitmix(unsigned)), compiled(scaler(unsigned))
pack, _pack_ending = compiled(ops.pack), compiled(ending.pack)


@compiled
def _draw_ahead(memory: Words) -> None:
    """Have the next draw ready, so that a branch on it need not wait for the multiplications."""
    drawn = bits(unsigned(memory[ops.KEY]), unsigned(memory[ops.DRAWS] + 1))
    memory[ops.NEXT_DRAW] = signed(drawn >> unsigned(1))


@compiled
def below(memory: Words, number: int) -> int:
    """Draw from the fight's stream."""
    drawn = unsigned(memory[ops.NEXT_DRAW]) << unsigned(1)
    memory[ops.DRAWS] += 1
    _draw_ahead(memory)
    return signed(_scaled(drawn, unsigned(number)))


@compiled
def throw(code: Words, memory: Words, pools: int, count: int) -> int:
    """Roll a sum of pools."""
    total = 0
    for at in range(pools, pools + 6 * count, 6):
        left, sides = code[at + 1], code[at + 2]
        while left:
            face = below(memory, sides) + 1
            total += code[at] * (face if code[at + 4] == 0 else int(code[at + 4] <= face <= code[at + 5]))
            if not (code[at + 3] and face == sides):
                left -= 1
    return total


@compiled
def _listed(memory: Words, side: int, with_fallen: int) -> tuple[int, int]:
    if with_fallen:
        return memory[ops.MEMBERS_LIST + side], memory[memory[ops.MEMBERS_LIST + side] - 1]
    return memory[ops.STANDING_LIST + side], memory[ops.NUMBER_STANDING + side]


@compiled
def _filter(code: Words, memory: Words, frame: int, test: int) -> tuple[int, int, int, bool]:
    column, anchor = code[test], memory[frame + code[test + 1]]
    low = code[test + 3] + (memory[column + anchor] if code[test + 2] else anchor)
    return column, low, max(code[test + 4], 0), code[test + 5] != 0


@compiled
def _passes(memory: Words, who: int, test: tuple[int, int, int, bool]) -> bool:
    column, low, span, wanted = test
    value = memory[column + who] - low
    return ((value >= 0) & (value <= span)) == wanted


@compiled
def gather(code: Words, memory: Words, frame: int, crowd: int) -> tuple[int, int]:
    """Return where a crowd's members are listed, and how many they are."""
    members, count = _listed(memory, code[crowd + 3], code[crowd])
    if code[crowd + 1] + code[crowd + 2] == 1:  # One side, and no filter.
        return members, count
    scratch, filters = memory[ops.SCRATCH], crowd + 3 + code[crowd + 1]
    if code[crowd + 1] > 1:
        members, count = scratch, 0
        for place in range(crowd + 3, filters):
            start, number = _listed(memory, code[place], code[crowd])
            while number:
                memory[scratch + count] = memory[start]
                start, number, count = start + 1, number - 1, count + 1
    # The processor foresees neither a filter's outcome nor the end of a pass: so no branch, and two filters a pass.
    test, end = filters, filters + ops.FILTER * code[crowd + 2]
    while test < end and count:
        one, other = _filter(code, memory, frame, test), _filter(code, memory, frame, test + ops.FILTER)
        kept = scratch
        for place in range(members, members + count):
            who = memory[kept] = memory[place]
            kept += _passes(memory, who, one) & _passes(memory, who, other)
        members, count, test = scratch, kept - scratch, test + 2 * ops.FILTER
    return members, count


@compiled
def pick(memory: Words, members: int, count: int, weights: int) -> int:
    """Pick from a crowd at random."""
    if not weights:
        return memory[members + below(memory, count)] if count else 0
    total = 0
    for place in range(members, members + count):
        total += max(memory[weights + memory[place]], 0)
    if total:
        drawn = below(memory, total)
        for place in range(members, members + count):
            drawn -= max(memory[weights + memory[place]], 0)
            if drawn < 0:
                return memory[place]
    return 0


@compiled
def least(memory: Words, members: int, count: int, column: int, near: int) -> int:
    """Find the first of a crowd with the least on a track, or the nearest to somebody."""
    best, lowest, centre = 0, 1 << 62, memory[column + near]
    for place in range(members, members + count):
        who = memory[place]
        value = abs(memory[column + who] - centre) if near else memory[column + who]
        best, lowest = (who, value) if value < lowest else (best, lowest)
    return best


@compiled
def set_fate(memory: Words, who: int, fate: int) -> None:
    """Change a fate, and keep the side's standing members in order."""
    stood = memory[ops.FATES + who] == ops.STANDING
    memory[ops.FATES + who] = fate
    memory[ops.FELL + who] |= fate == ops.DOWN or fate == ops.DEAD
    if stood == (fate == ops.STANDING):
        return
    side = memory[ops.SIDE_OF + who]
    members, count = memory[ops.STANDING_LIST + side], memory[ops.NUMBER_STANDING + side]
    if stood:
        for place in range(members, members + count - 1):
            memory[place] = memory[place + (memory[place] >= who)]
        memory[ops.NUMBER_STANDING + side] = count - 1
        memory[ops.SIDES_STANDING] -= count == 1
    else:
        place = members + count
        while place > members and memory[place - 1] > who:
            memory[place] = memory[place - 1]
            place -= 1
        memory[place] = who
        memory[ops.NUMBER_STANDING + side] = count + 1
        memory[ops.SIDES_STANDING] += count == 0


@compiled
def make_room(memory: Words, offset: int, count: int) -> int:
    """Open a gap in the agenda after all that is due no later or, given -1, on the stack.

    Return where its entries go, or 0 if there is no room.
    """
    if offset < 0:
        memory[ops.TOP] += count
        return memory[ops.TOP] - count if memory[ops.TOP] < memory[ops.STACK_END] else 0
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
def _is_theirs(code: Words, entry: int, field: int, number: int, actor: int) -> bool:
    return entry >> 21 & ROW_MASK == actor and code[(entry >> 42 & ROOT_MASK) + field] == number


@compiled
def cancel(code: Words, memory: Words, field: int, number: int, actor: int) -> None:
    """Take an actor's step off the agenda and out of the present tick."""
    times, entries, kept = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD]
    for place in range(memory[ops.HEAD], memory[ops.TAIL]):
        entry = memory[entries + place]
        if not _is_theirs(code, entry, field, number, actor):
            memory[times + kept], memory[entries + kept] = memory[times + place], entry
            kept += 1
    memory[ops.TAIL], kept = kept, memory[ops.STACK]
    for place in range(memory[ops.STACK], memory[ops.TOP]):
        entry = memory[place]
        if not (entry & ops.FROM_AGENDA and _is_theirs(code, entry, field, number, actor)):
            memory[kept] = entry
            kept += 1
    memory[ops.MARKED] -= memory[ops.TOP] - kept
    memory[ops.TOP] = kept


@compiled
def begin_tick(code: Words, memory: Words) -> None:
    """Move the next tick's steps from the agenda to the stack."""
    top = memory[ops.TOP]
    times, entries, head = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD]
    time, end, tail = memory[times + head], head + 1, memory[ops.TAIL]
    while end < tail and memory[times + end] == time:
        end += 1
    for place in range(entries + end - 1, entries + head - 1, -1):
        entry = memory[place]
        memory[top] = entry | ops.FROM_AGENDA
        top += (memory[ops.FATES + (entry >> 21 & ROW_MASK)] == ops.STANDING) | code[
            (entry >> 42) + ops.ALWAYS
        ]
    memory[ops.HEAD], memory[ops.TIME] = end, max(memory[ops.TIME], time)
    memory[ops.TOP] = top


@compiled
def open_round(memory: Words) -> None:
    """Move the clock on, put back the tracks that last one round, and queue its first step."""
    memory[ops.TIME] = (memory[ops.TIME] & -ROUND) + ROUND
    times, entries, head = memory[ops.TIMES], memory[ops.ENTRIES], memory[ops.HEAD]
    for place in range(head, memory[ops.TAIL]):
        memory[times + place - head], memory[entries + place - head] = (
            memory[times + place],
            memory[entries + place],
        )
    memory[ops.HEAD], memory[ops.TAIL] = 0, memory[ops.TAIL] - head
    resets, end = memory[ops.RESET_EACH_ROUND], memory[ops.ROWS_END]
    for pair in range(resets + 1, resets + 1 + 2 * memory[resets], 2):
        column, default = memory[pair], memory[pair + 1]
        for place in range(column, column + end, ROW):
            memory[place] = default
    memory[memory[ops.TOP]] = memory[ops.FIRST_STEP]
    memory[ops.TOP] += 1


@compiled
def open_fight(memory: Words) -> None:
    """Reset memory to the study's starting state, with the next seed."""
    to_first, end = memory[ops.TO_FIRST], memory[ops.COLUMNS_END]
    for row in range(0, memory[ops.ROWS_END], ROW):
        for place in range(row + ops.FATES, row + end):
            memory[place] = memory[place + to_first]
    for place in range(memory[ops.LISTS], memory[ops.LISTS_END]):
        memory[place] = memory[place + to_first]
    steps, stack = memory[ops.OPENING_STEPS], memory[ops.STACK]
    stacked, due, memory[ops.SIDES_STANDING] = memory[steps], memory[steps + 1], memory[steps + 2]
    for place in range(stacked):
        memory[stack + place] = memory[steps + 3 + place]
    for place in range(due):
        memory[memory[ops.TIMES] + place] = memory[steps + 3 + stacked + 2 * place]
        memory[memory[ops.ENTRIES] + place] = memory[steps + 4 + stacked + 2 * place]
    memory[ops.HEAD], memory[ops.TAIL] = 0, due
    memory[ops.TIME], memory[ops.DRAWS] = memory[ops.FIRST_TIME], 0
    memory[ops.KEY] = signed(bits(unsigned(memory[ops.SEED] + memory[ops.FIGHT]), unsigned(1)))
    _draw_ahead(memory)
    memory[ops.TOP] = stack + stacked


@compiled
def close_fight(memory: Words) -> int:
    """Count each combatant's fate, and return the fight's ending."""
    winner = fallen = dead = 0
    for number in range(memory[ops.SIDES]):
        side = ops.FIRST_SIDE + number * ROW
        if memory[ops.NUMBER_STANDING + side] and memory[ops.SIDES_STANDING] == 1:
            winner = number + 1
        beaten = memory[ops.SIDES_STANDING] <= 1 and not memory[ops.NUMBER_STANDING + side]
        members, counted = memory[ops.MEMBERS_LIST + side], number == memory[ops.FOCUS]
        for place in range(members, members + memory[members - 1]):
            who = memory[place]
            fate, fell, end = (
                memory[ops.FATES + who],
                memory[ops.FELL + who],
                ops.TALLY + ops.TALLY_WIDTH + who,
            )
            if beaten and fate == ops.DOWN:
                for listed in range(memory[ops.FATAL] + 1, memory[ops.FATAL] + 1 + memory[memory[ops.FATAL]]):
                    fate = ops.DEAD if memory[memory[listed] + who] else fate
            memory[ops.TALLY + who + fate] += 1
            memory[end - 1] += fell
            if memory[ops.TROOPS]:
                memory[end - 3] += memory[memory[ops.TROOPS_OUT_OF] + who]
                memory[end - 2] += memory[memory[ops.TROOPS] + who]
            fallen += fell & counted
            dead += (fate == ops.DEAD) & counted
    return _pack_ending(winner, memory[ops.TIME] // ROUND, fallen, dead)
