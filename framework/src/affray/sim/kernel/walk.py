"""The kernel: it walks the traced trees, fight after fight, until it meets a branch not seen before."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from affray.dice import generator
from affray.engine import runner
from affray.engine.model import agenda
from affray.engine.model.agenda import ROUND, Moment, time_of
from affray.engine.runner import MAX_STEPS
from affray.sim import ending
from affray.sim.kernel import compiling, ops, world
from affray.sim.kernel.compiling import cached, compiled, keep_branch, opaque, pointer
from affray.sim.kernel.ops import ROOT_MASK, ROW_MASK, Words
from affray.sim.kernel.world import below, gather, pack

ROUND_END = time_of(0, Moment.BETWEEN)
_AN_END = 1
"""The address of an `END` that is always there."""


@compiled
def _fill_stack(code: Words, memory: Words, endings: Words) -> bool:
    """Go on to the next tick, round or fight until there is a step to run. Return False after the last fight."""
    while memory[ops.TOP] == memory[ops.STACK]:
        time, decided = memory[ops.TIME], memory[ops.SIDES_STANDING] < 2
        due = memory[ops.HEAD] < memory[ops.TAIL]
        due = due and memory[memory[ops.TIMES] + memory[ops.HEAD]] <= (time & -ROUND) + ROUND_END
        if due and not (decided and time >= ROUND):
            world.begin_tick(code, memory)
            continue
        memory[ops.BUDGET] = MAX_STEPS
        if decided or time >= memory[ops.LAST_ROUND] * ROUND:
            endings[memory[ops.FIGHT]] = world.close_fight(memory)
            memory[ops.FIGHT] += 1
            if memory[ops.FIGHT] == memory[ops.FIGHTS]:
                return False
            world.open_fight(memory)
        else:
            world.open_round(memory)
    return True


@compiled
def _exit(code: Words, window: int, outcome: int) -> int:
    while window:
        if 0 <= outcome - code[window] < code[window + 1]:
            return code[window + 3 + outcome - code[window]]
        window = code[window + 2]
    return ops.MISS


@compiled
def _either(code: Words, exits: int, passed: bool) -> tuple[int, int]:
    if passed:
        keep_branch()
        return 1, code[exits + 1]
    return 0, code[exits]


@compiled
def _likely(address: int, guess: int) -> int:
    """Return an address in such a way that the processor goes on with the guess, and need not wait to read it."""
    if opaque(address) == opaque(guess):
        keep_branch()
        return guess
    return address


@compiled
def _copy_slots(code: Words, memory: Words, slots: int, count: int, frame: int, to: int) -> None:
    while count > 0:
        keep_branch()
        memory[to] = memory[frame + code[slots]]
        slots, count, to = slots + 1, count - 1, to + 1


@compiled
def _find(op: int, code: Words, memory: Words, frame: int, pc: int) -> int:
    if op & ops.FOLLOW:
        return memory[code[pc + 2] + memory[frame + code[pc + 3]]]
    if op & ops.TAKE:
        return memory[frame + code[pc + 2]] + code[pc + 3]
    if op & ops.NEXT_MEMBER:
        place = memory[ops.WALKED] = memory[ops.WALKED] + 1
        return memory[place] if place < memory[ops.WALK_END] else 0
    members, count = gather(code, memory, frame, code[pc + 2])
    if op & ops.PICK:
        return world.pick(memory, members, count, code[pc + 3])
    if op & ops.LEAST:
        return world.least(memory, members, count, code[pc + 3], memory[frame + code[pc + 4]])
    memory[ops.WALKED], memory[ops.WALK_END] = members, members + count
    return memory[members] if count else 0


@compiled
def _rarer_effect(op: int, code: Words, memory: Words, frame: int, pc: int) -> int:
    """Return the address of the next operation, or -1 if there is no room for a step."""
    if op & ops.QUEUE:
        place = world.make_room(memory, code[pc + 4] * ROUND + code[pc + 5], 1)
        if place:
            memory[place] = pack(code[pc + 1], memory[frame + code[pc + 2]], memory[frame + code[pc + 3]])
        return pc + 6 if place else -1
    if op & ops.FATE:
        world.set_fate(memory, memory[frame + code[pc + 1]], code[pc + 2])
        return pc + 3
    if op & ops.EACH:
        members, count = gather(code, memory, frame, code[pc + 1])
        place, other = world.make_room(memory, code[pc + 6], count), memory[frame + code[pc + 4]]
        for index in range(count if place else 0):
            who = memory[members + index]
            root = code[pc + 2 + (who == other)]
            memory[place + index] = pack(root, who, other) if code[pc + 5] else pack(root, other, who)
        return pc + 7 if place else -1
    if op & ops.CLOCK:
        memory[frame + code[pc + 1]] = memory[ops.TIME] // code[pc + 2] % code[pc + 3]
        return pc + 4
    if op & ops.COUNT:
        memory[frame + code[pc + 1]] = gather(code, memory, frame, code[pc + 2])[1]
        return pc + 3
    if op & ops.CANCEL:
        world.cancel(code, memory, code[pc + 1], code[pc + 2], memory[frame + code[pc + 3]])
        return pc + 4
    if op & ops.MARK:
        memory[ops.MARKED] = memory[ops.TOP]
        return pc + 1
    low, high = memory[ops.MARKED], memory[ops.TOP] - 1
    while low < high:
        memory[low], memory[high] = memory[high], memory[low]
        low, high = low + 1, high - 1
    return pc + 1


@compiled
def _walk(code_array: Words, memory_array: Words, endings: Words) -> int:
    """Go on from `PC`, or from a new fight if that is negative, and return why it stopped.

    One flat loop, since a call for each operation would cost more than the operation. The commonest come first.
    """
    code, memory = pointer(code_array), pointer(memory_array)
    pc, frame = memory[ops.PC], memory[ops.FRAME]
    node = value = 0
    if pc < 0:
        world.open_fight(memory)
        pc, memory[ops.BUDGET] = _AN_END, MAX_STEPS

    while True:
        op = code[pc]
        while op & ops.HAS:
            node = pc
            value, pc = _either(
                code, pc + 4, memory[code[pc + 1] + memory[frame + code[pc + 2]]] >= code[pc + 3]
            )
            op = code[pc]
        if op & ops.KIND:
            node, value = pc, memory[ops.KIND_OF + memory[frame + code[pc + 1]]]
            # The path that was traced first, which is usually the commonest, comes right after the exits.
            pc = _likely(code[pc + 5 + value], pc + 5 + code[pc + 3])
        elif op & ops.END:
            if memory[ops.TOP] == memory[ops.STACK] and not _fill_stack(code, memory, endings):
                return ops.DONE
            top, budget = memory[ops.TOP] - 1, memory[ops.BUDGET] - 1
            entry, frame = memory[top], ops.FRAMES
            memory[ops.TOP], memory[ops.BUDGET] = top, budget
            if budget < 0:
                return ops.OVERRUN
            memory[frame + ops.ACTOR], memory[frame + ops.TARGET] = entry >> 21 & ROW_MASK, entry & ROW_MASK
            node = entry >> 42 & ROOT_MASK
            pc = code[node]
        elif op & ops.CALL:
            new = frame + code[pc + 2]
            if new > ops.LAST_FRAME:
                return ops.OVERRUN
            memory[new + ops.ZERO], memory[new + ops.CALLER] = 0, pc
            memory[new + ops.ACTOR] = memory[frame + code[pc + 4]]
            memory[new + ops.TARGET] = memory[frame + code[pc + 5]]
            _copy_slots(code, memory, pc + 6, code[pc + 3] - 2, frame, new + ops.TARGET + 1)
            frame, node = new, code[pc + 1]
            pc = code[node]
        elif op & ops.FINDING:
            who = memory[frame + code[pc + 1]] = _find(op, code, memory, frame, pc)
            node, value, index = pc, int(who != 0), 0
            while index < code[pc + 5]:
                keep_branch()
                value = index + 2 if memory[frame + code[pc + 6 + index]] == who else value
                index += 1
            if value == 1:
                keep_branch()
                pc = code[pc + 10 + index]
            else:
                pc = code[pc + 9 + index + value]
        elif op & ops.STORE:
            place = code[pc + 1] + memory[frame + code[pc + 2]]
            amount = code[pc + 4] * memory[frame + code[pc + 5]] + code[pc + 6]
            memory[place], pc = code[pc + 3] * memory[place] + amount, pc + 7
        elif op & ops.WITHIN:
            one, other = memory[frame + code[pc + 2]], memory[frame + code[pc + 3]]
            node, gap = pc, memory[code[pc + 1] + one] - memory[code[pc + 1] + other]
            value, pc = _either(code, pc + 5, abs(gap) <= code[pc + 4])
        elif op & ops.CHECK:
            face = memory[frame + code[pc + 1]] = below(memory, code[pc + 2]) + 1
            node = pc
            value, pc = _either(code, pc + 4, face >= code[pc + 3])
        elif op & ops.RETURN:
            _copy_slots(code, memory, pc + 3, code[pc + 2], frame, frame - ops.RESULTS)
            value, node = code[pc + 1], memory[frame + ops.CALLER]
            frame, pc = frame - code[node + 2], _exit(code, node + 4 + code[node + 3], value)
        elif op & ops.SET:
            memory[code[pc + 1] + memory[frame + code[pc + 2]]] = code[pc + 3]
            pc += 4
        elif op & ops.THROW:
            memory[frame + code[pc + 1]] = code[pc + 2] + world.throw(code, memory, pc + 4, code[pc + 3])
            pc += 4 + 6 * code[pc + 3]
        elif op & ops.ENOUGH:
            node = pc
            value, pc = _either(code, pc + 3, gather(code, memory, frame, code[pc + 1])[1] >= code[pc + 2])
        elif op & ops.AT_LEAST:
            node = pc
            value, pc = _either(code, pc + 3, memory[frame + code[pc + 1]] >= code[pc + 2])
        elif op & ops.LOAD:
            memory[frame + code[pc + 1]] = memory[code[pc + 2] + memory[frame + code[pc + 3]]]
            pc += 4
        elif op & ops.SUM:
            total = code[pc + 2] * memory[frame + code[pc + 3]] + code[pc + 6]
            total += code[pc + 4] * memory[frame + code[pc + 5]]
            memory[frame + code[pc + 1]] = total if code[pc + 7] == 1 else total // code[pc + 7]
            pc += 8
        elif op & ops.VALUE:
            node, value = pc, memory[frame + code[pc + 1]]
            pc = _exit(code, pc + 2, value)
        elif op & ops.READ:
            node, value = pc, memory[code[pc + 1] + memory[frame + code[pc + 2]]]
            pc = _exit(code, pc + 3, value)
        elif op:
            pc = _rarer_effect(op, code, memory, frame, pc)
            if pc < 0:
                return ops.OVERRUN
        else:
            memory[ops.NODE], memory[ops.OUTCOME], memory[ops.FRAME] = node, value, frame
            return ops.MISSED


def _with_checksum(sources: int) -> Callable[[Words, Words, Words], int]:
    """Numba's cache watches only this file and what the function closes over, so it is given the other files' sum."""

    def walk(code: Words, memory: Words, endings: Words) -> int:
        return _walk(code, memory, endings) if sources >= 0 else ops.OVERRUN

    return cached(walk)


_SOURCES = (world, ops, compiling, ending, agenda, generator, runner)
walk = _with_checksum(crc32(b"".join(Path(str(module.__file__)).read_bytes() for module in _SOURCES)))
