"""Time traced against plain simulation where games meet, and measure how fairly they do.

python benchmarks/combinations.py [FIGHTS]
python benchmarks/combinations.py fairness [FIGHTS]
"""

import sys
from itertools import combinations
from pathlib import Path
from time import process_time
from typing import Any

from affray import Encounter, load
from affray.sim import simulate

EXAMPLES = Path(__file__).parents[1] / "examples"


def speed(fights: int = 2000) -> bool:
    """Time whole calls, each growing its trees anew. Tell whether traced was never the slower."""
    start = process_time()
    simulate(load(EXAMPLES / "skirmish.toml"), 20, fast=True, seed=0)
    print(f"Loading the kernel, once for the process: {process_time() - start:.1f} s\n")
    print(f"| {fights:,} fights | Plain, fights/s | Traced, fights/s | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for name in ("battledawn", "siege", "crossover"):
        rates, wins = [], []
        for fast in (False, True):
            start = process_time()
            results = simulate(load(EXAMPLES / f"{name}.toml"), fights, fast=fast, seed=0)
            rates.append(fights / (process_time() - start))
            wins.append(results.wins)
            if results.traced != fast or wins[0] != wins[-1]:
                sys.exit(f"{name}: the two runners disagree. {results.warning}")
        ratios.append(rates[1] / rates[0])
        print(f"| `{name}.toml` | {rates[0]:,.0f} | {rates[1]:,.0f} | {ratios[-1]:.1f} |")
    return min(ratios) >= 1


def chance(ours: dict[str, Any], theirs: dict[str, Any], fights: int) -> tuple[float, float]:
    """Return the percentage of decided duels that the first wins: under its own round, and under the other's."""
    duel = [ours | {"name": "Ann", "side": "us"}, theirs | {"name": "Bob", "side": "them"}]
    rules = list(dict.fromkeys([ours["system"], theirs["system"]]))
    own, other = (
        simulate(Encounter(rules=listed, combatant=duel, distance=0), fights, fast=True, seed=0)
        for listed in (rules[::-1], rules)
    )
    return 100 * own.wins["us"] / (1 - own.draws), 100 * other.wins["us"] / (1 - other.draws)


def fairness(fights: int = 20_000) -> bool:
    """Print the tables of docs/mixing.md. Tell whether every pair of soldiers is within 40 to 60 %."""
    everybody = load(EXAMPLES / "soldiers.toml").combatant
    soldiers, veterans = (
        {each["system"]: each for each in everybody if each["side"] == side}
        for side in ("soldiers", "veterans")
    )
    systems, chances = sorted(soldiers), []
    print("| Soldier | Against | Under the first's round | Under the second's |\n|---|---|--:|--:|")
    for one, other in combinations(systems, 2):
        chances += chance(soldiers[one], soldiers[other], fights)
        print(f"| {one} | {other} | {chances[-2]:.0f} | {chances[-1]:.0f} |")
    print(f"\n| Veteran, against the soldier of | {' | '.join(systems)} |\n|---|{'--:|' * len(systems)}")
    for one in systems:
        row = (sum(chance(veterans[one], soldiers[other], fights // 4)) / 2 for other in systems)
        print(f"| {one} | {' | '.join(f'{each:.0f}' for each in row)} |")
    return all(40 <= each <= 60 for each in chances)


if __name__ == "__main__":
    study = fairness if sys.argv[1:2] == ["fairness"] else speed
    sys.exit(not study(*map(int, sys.argv[1 + (study is fairness) :])))
