"""What a side uses up in a fight. The kernel does not count it, so a sample of the fights is played again plainly."""

from collections import defaultdict
from dataclasses import dataclass

from affray.engine.model.combatants import Side
from affray.engine.model.state import State
from affray.sim.plain import play_until_first_die, played_out

SAMPLE = 200


@dataclass(frozen=True)
class SupplyUse:
    """How much of one thing somebody uses up in a fight."""

    who: str
    name: str
    unit: str
    """What is counted, unless the thing itself: "charges" or "doses"."""
    chance: float
    """That of using any."""
    mean: float


def supplies_used(beginning: State, side: Side, seeds: range) -> list[SupplyUse]:
    """Return what a side's members use up from a state on, over the first `SAMPLE` of some seeds."""
    carried = [
        (who, supply, beginning.read(who, supply.used))
        for who in beginning.members[side]
        for supply in who.sheets[0].supplies()
    ]
    if not carried:
        return []
    first, seeds = beginning.copy(0), seeds[:SAMPLE]
    play_until_first_die(first)
    counts = defaultdict(list)
    for seed in seeds:
        state = played_out(first, seed)
        for place, (who, supply, before) in enumerate(carried):
            if (count := state.read(who, supply.used) - before) > 0:
                counts[place].append(count)
    return [
        SupplyUse(who.name, supply.name, supply.unit, len(used) / len(seeds), sum(used) / len(seeds))
        for place, (who, supply, _) in enumerate(carried)
        if (used := counts[place])
    ]
