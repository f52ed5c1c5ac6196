"""The part of the conformance check which sees that no side gains by being listed first."""

from collections.abc import Mapping
from importlib.util import find_spec
from math import sqrt

from affray.engine.model.encounter import Encounter, Entrant, side_of
from affray.engine.plugins.plugin import Plugin
from affray.sim import simulate
from affray.spelling import fold

DEVIATIONS = 4
"""Fair rules fail by chance once in 16,000 checks. The seeds are fixed, so a pass is a pass every time."""


def check_fairness(encounter: Encounter, plugins: Mapping[str, Plugin], fights: int) -> None:
    """Raise `AssertionError` unless the first side is even with its twin, and the sides can be listed in any order."""
    fast = find_spec("numba") is not None
    fights = fights if fast else fights // 5

    def wins(tables: list[dict[str, object]], **keys: object) -> dict[str, float]:
        changed = encounter.model_copy(update={"combatant": tuple(tables), "players": ()} | keys)
        return simulate(changed, fights, seed=0, plugins=plugins, fast=fast).wins

    sides = list(dict.fromkeys(fold(side_of(table)) for table in encounter.combatant))
    by_side = [[table for table in encounter.combatant if fold(side_of(table)) == side] for side in sides]
    first, twin = wins([*_copied(by_side[0], "A"), *_copied(by_side[0], "B")], stretches=()).values()
    assert abs(first - twin) <= DEVIATIONS * sqrt((first + twin) / fights), (
        f"Against its twin, the side listed first wins {first:.0%} of {fights} fights, and the twin {twin:.0%}. "
        "Where sides act in one tick, order them with `by_lot`, or have each take stock before any acts."
    )
    # Where the field is not the same from both ends, the order of the sides is part of the encounter.
    placed = encounter.stretches or any("position" in map(fold, table) for table in encounter.combatant)
    if len(sides) == 2 and not placed:
        listed, reversed_ = wins(list(encounter.combatant)), wins([*by_side[1], *by_side[0]])
        for side, chance in listed.items():
            mean = (chance + reversed_[side]) / 2
            assert abs(chance - reversed_[side]) <= DEVIATIONS * sqrt(2 * mean * (1 - mean) / fights), (
                f"{side} wins {chance:.0%} of {fights} fights, and {reversed_[side]:.0%} with the sides reversed."
            )


def _copied(tables: list[dict[str, object]], side: str) -> list[dict[str, object]]:
    """Copy tables to another side and rename them. A key that names one of them, such as a unit, is renamed too."""
    names = {
        fold(str(value))
        for table in tables
        for key, value in table.items()
        if Entrant.key_called(key) == "name"
    }

    def renamed(key: str, value: object, depth: int) -> object:
        if isinstance(value, dict):
            return {inner: renamed(inner, each, depth + 1) for inner, each in value.items()}
        is_name = (
            isinstance(value, str)
            and fold(value) in names
            and (depth > 0 or Entrant.key_called(key) == "name")
        )
        return f"{side} {value}" if is_name else value

    return [
        {
            key: renamed(key, value, 0)
            for key, value in table.items()
            if Entrant.key_called(key) not in ("side", "position")
        }
        | {"side": side}
        for table in tables
    ]
