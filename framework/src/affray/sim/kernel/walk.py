"""The kernel: it walks the traced trees, fight after fight, until it meets a branch not seen before."""

from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from numba import njit

from affray.dice import generator
from affray.engine import runner
from affray.engine.model import agenda
from affray.engine.model.agenda import ROUND, Moment, time_of
from affray.engine.runner import MAX_STEPS
from affray.sim import ending
from affray.sim.kernel import ops, world
from affray.sim.kernel.world import ROOT_MASK, below, gather, pack, pointer

ROUND_END = time_of(0, Moment.BETWEEN)
ACTOR, TARGET = ops.REGISTERS, ops.REGISTERS + 1


@world.compiled
def _walk(code_array: object, memory_array: object, endings: ops.Words) -> int:
    """Go on from `PC`, or from a new fight if that is negative, and return why it stopped.

    One flat loop, since a call for each operation would cost more than the operation.
    """
    code, memory = pointer(code_array), pointer(memory_array)
    pc, top, budget = memory[ops.PC], memory[ops.TOP], memory[ops.BUDGET]
    stack, kind_of = memory[ops.STACK], memory[ops.KIND_OF]
    node = value = 0
    if pc < 0:
        pc, top, budget = 1, world.open_fight(memory), MAX_STEPS

    while True:
        op = code[pc]
        if op == ops.END:
            while top == stack:
                time, decided = memory[ops.TIME], memory[ops.SIDES_STANDING] < 2
                due = memory[ops.HEAD] < memory[ops.TAIL]
                due = due and memory[memory[ops.TIMES] + memory[ops.HEAD]] <= (time & -ROUND) + ROUND_END
                if due and not (decided and time >= ROUND):
                    top = world.begin_tick(code, memory, top)
                    if budget < 0:
                        return ops.OVERRUN
                elif decided or time >= memory[ops.LAST_ROUND] * ROUND:
                    endings[memory[ops.FIGHT]] = world.close_fight(memory)
                    memory[ops.FIGHT] += 1
                    if memory[ops.FIGHT] == memory[ops.FIGHTS]:
                        return ops.DONE
                    top, budget = world.open_fight(memory), MAX_STEPS
                else:
                    world.open_round(memory)
                    memory[top] = pack(memory[ops.FIRST_ROOT], 0, 0)
                    top, budget = top + 1, MAX_STEPS
            top, budget = top - 1, budget - 1
            entry = memory[top]
            memory[ACTOR], memory[TARGET], node = (
                entry >> 16 & 0xFFFF,
                entry & 0xFFFF,
                entry >> 32 & ROOT_MASK,
            )
            pc = code[node]
            continue
        if op == ops.JUMP:
            memory[ACTOR], memory[TARGET], node = memory[code[pc + 2]], memory[code[pc + 3]], code[pc + 1]
            pc, budget = code[node], budget - 1
            if budget < 0:
                return ops.OVERRUN
            continue

        # Branches in two.
        if op == ops.HAS:
            node, value = pc, int(memory[code[pc + 1] + memory[code[pc + 2]]] >= code[pc + 3])
            pc = code[pc + 4 + value]
            continue
        if op == ops.CHECK:
            memory[code[pc + 1]] = face = below(memory, code[pc + 2]) + 1
            node, value = pc, int(face >= code[pc + 3])
            pc = code[pc + 4 + value]
            continue
        if op == ops.AT_LEAST:
            node, value = pc, int(memory[code[pc + 1]] >= code[pc + 2])
            pc = code[pc + 3 + value]
            continue
        if op == ops.EXCEEDS:
            gap = memory[code[pc + 1] + memory[code[pc + 2]]] - memory[code[pc + 3] + memory[code[pc + 4]]]
            node, value = pc, int(gap >= code[pc + 5])
            pc = code[pc + 6 + value]
            continue
        if op == ops.ENOUGH:
            node, value = pc, int(gather(code, memory, code[pc + 1], code[pc + 2]) >= code[pc + 2])
            pc = code[pc + 3 + value]
            continue

        # Effects.
        if op == ops.SET:
            memory[code[pc + 1] + memory[code[pc + 2]]] = code[pc + 3]
            pc += 4
            continue
        if op == ops.ADD:
            memory[code[pc + 1] + memory[code[pc + 2]]] += code[pc + 3]
            pc += 4
            continue
        if op == ops.POINT:
            memory[code[pc + 1] + memory[code[pc + 2]]] = memory[code[pc + 3]]
            pc += 4
            continue
        if op == ops.COPY:
            source = memory[code[pc + 3] + memory[code[pc + 4]]]
            memory[code[pc + 1] + memory[code[pc + 2]]] = source + code[pc + 5]
            pc += 6
            continue
        if op == ops.FATE:
            world.set_fate(memory, memory[code[pc + 1]], code[pc + 2])
            pc += 3
            continue
        if op == ops.THROW:
            memory[code[pc + 1]] = code[pc + 2] + world.throw(code, memory, pc + 4, code[pc + 3])
            pc += 4 + 6 * code[pc + 3]
            continue
        if op == ops.PUSH:
            if top >= memory[ops.STACK_END] or budget < 0:
                return ops.OVERRUN
            memory[top] = pack(code[pc + 1], memory[code[pc + 2]], memory[code[pc + 3]])
            pc, top = pc + 4, top + 1
            continue
        if op == ops.LATER:
            place = world.make_room(memory, code[pc + 4] * ROUND + code[pc + 5], 1)
            if not place:
                return ops.OVERRUN
            memory[place] = pack(code[pc + 1], memory[code[pc + 2]], memory[code[pc + 3]])
            pc += 6
            continue
        if op == ops.EACH:
            crowd, members = code[pc + 1], memory[ops.SCRATCH]
            if code[crowd] == 0 and code[crowd + 1] == 1 and code[crowd + 2] == 0:
                count, members = memory[code[crowd + 3]], code[crowd + 3] + 1
            else:
                count = gather(code, memory, crowd, -1)
            if code[pc + 5] < 0:
                place, top = top, top + count
            else:
                place = world.make_room(memory, code[pc + 5], count)
            if not place or top >= memory[ops.STACK_END] or budget < 0:
                return ops.OVERRUN
            roots, other, as_actor = code[pc + 2], memory[code[pc + 3]], code[pc + 4]
            for index in range(count):
                who = memory[members + index]
                # The root for kind 0, which no member is, is for a member who is the other as well.
                root = code[roots + (0 if who == other else memory[kind_of + who])]
                memory[place + index] = pack(root, who, other) if as_actor else pack(root, other, who)
            pc += 6
            continue
        if op == ops.MARK:
            memory[ops.MARKED] = top
            pc += 1
            continue
        if op == ops.REVERSE:
            low, high = memory[ops.MARKED], top - 1
            while low < high:
                memory[low], memory[high] = memory[high], memory[low]
                low, high = low + 1, high - 1
            pc += 1
            continue
        if op == ops.CANCEL:
            top = world.cancel(code, memory, top, code[pc + 1], code[pc + 2], memory[code[pc + 3]])
            pc += 4
            continue

        # Branches on a value.
        if op == ops.ROLL:
            memory[code[pc + 1]] = value = below(memory, code[pc + 2]) + 1
            window = pc + 3
            # The two commonest branches go straight to their first window.
            if value <= code[window + 1]:
                node, pc = pc, code[window + 2 + value]
                continue
        elif op == ops.READ:
            value, window = memory[code[pc + 1] + memory[code[pc + 2]]], pc + 3
        elif op == ops.VALUE:
            value, window = memory[code[pc + 1]], pc + 2
        elif op == ops.GAP:
            value = memory[code[pc + 1] + memory[code[pc + 2]]] - memory[code[pc + 3] + memory[code[pc + 4]]]
            window = pc + 5
        elif op == ops.COUNT:
            value, window = gather(code, memory, code[pc + 1], -1), pc + 2
        elif op == ops.CLOCK:
            value, window = memory[ops.TIME] // code[pc + 1] % code[pc + 2], pc + 3
        else:
            if op == ops.PICK_FROM_SIDE:
                count, window = memory[code[pc + 3]], pc + 4
                who = memory[code[pc + 3] + 1 + below(memory, count)] if count else 0
            elif op == ops.PICK:
                who, window = world.pick(code, memory, code[pc + 3], code[pc + 4]), pc + 5
            elif op == ops.LEAST:
                who, window = world.least(code, memory, code[pc + 3], code[pc + 4], code[pc + 5]), pc + 6
            elif op == ops.FOLLOW:
                who, window = memory[code[pc + 3] + memory[code[pc + 4]]], pc + 5
            elif op == ops.MEMBER:
                found = gather(code, memory, code[pc + 3], code[pc + 4] + 1) > code[pc + 4]
                who, window = memory[memory[ops.SCRATCH] + code[pc + 4]] if found else 0, pc + 5
            elif op == ops.NAME:
                who, window = memory[code[pc + 3]], pc + 4
            else:
                memory[ops.NODE], memory[ops.OUTCOME], memory[ops.TOP], memory[ops.BUDGET] = (
                    node,
                    value,
                    top,
                    budget,
                )
                return ops.MISSED
            memory[code[pc + 1]], value = who, memory[kind_of + who]
            if code[pc + 2] == 0 and value < code[window + 1]:
                node, pc = pc, code[window + 3 + value]
                continue
            for register in range(code[pc + 2]):
                if who and memory[ops.REGISTERS + register] == who:
                    value = memory[ops.KINDS] + register
                    break
        node, pc = pc, 0
        while window:
            if 0 <= value - code[window] < code[window + 1]:
                pc = code[window + 3 + value - code[window]]
                break
            window = code[window + 2]


def _cached(sources: int) -> Callable[..., int]:
    """Compile once on each machine.

    Numba's cache watches only this file and what the function closes over, so it closes over a checksum of
    the other files that go into it.
    """

    def walk(code: object, memory: object, endings: ops.Words) -> int:
        return _walk(code, memory, endings) if sources >= 0 else ops.OVERRUN

    try:
        return njit(cache=True, nogil=True)(walk)
    except RuntimeError:  # No folder can be written to, so each process compiles for itself.
        return njit(nogil=True)(walk)


_SOURCES = (world, ops, ending, agenda, generator, runner)
walk = _cached(crc32(b"".join(Path(str(module.__file__)).read_bytes() for module in _SOURCES)))
