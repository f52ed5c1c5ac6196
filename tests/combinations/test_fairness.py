"""No game is the stronger for being the game that it is."""

from itertools import permutations

import pytest

from affray import Encounter
from affray.sim import simulate

pytest.importorskip("numba")

SYSTEMS = ["adnd", "battledawn", "d20pool", "polaris"]
PAIRS = list(permutations(SYSTEMS, 2))

# AD&D's armour makes one harder to hit, and its only skill is the attack table.
BETTER = {
    "adnd": {
        "protection": {"stats": "AC 3; HD 1; hp 5; #AT 1; D 1-8"},
        "skill": {"hit_bonus": 5},
        "stamina": {"stats": "AC 7; HD 1; hp 9; #AT 1; D 1-8"},
    },
    "battledawn": {
        "protection": {"armour": 9},
        "skill": {"ranks": {"melee": 4}},
        "stamina": {"attributes": {"dex": 11, "str": 11, "tou": 20}},
    },
    "d20pool": {
        "protection": {"armour": 3},
        "skill": {"skills": {"strike": 14, "dodge": 7}},
        "stamina": {"hp": 34},
    },
    "polaris": {
        "protection": {"armour": 7},
        "skill": {"skills": {"melee": 12}},
        "stamina": {"attributes": {"FOR": 11, "CON": 20, "COO": 11, "ADA": 11, "PER": 11}},
    },
}


def chance(ours, theirs, fights, orderer=None, modules=()):
    """Return the share of decided duels that the first wins."""
    rules = sorted({ours["system"], theirs["system"]}, key=lambda system: (system == orderer, system))
    duel = [ours | {"name": "Ann", "side": "us"}, theirs | {"name": "Bob", "side": "them"}]
    results = simulate(
        Encounter(rules=[*rules, *modules], combatant=duel, distance=0), fights, fast=True, seed=1
    )
    assert results.traced
    assert results.draws < 0.1
    return results.wins["us"] / (1 - results.draws)


@pytest.mark.parametrize("orderer", [0, 1], ids=["first orders", "second orders"])
@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_ordinary_soldiers_are_evenly_matched(soldier, one, other, orderer):
    assert 0.4 <= chance(soldier[one], soldier[other], 1500, (one, other)[orderer]) <= 0.6


@pytest.mark.parametrize("other", SYSTEMS[1:])
def test_and_so_are_twenty_a_side(soldier, other):
    twenty = {"count": 20}
    assert 0.4 <= chance(soldier["adnd"] | twenty, soldier[other] | twenty, 1000, "adnd") <= 0.6


@pytest.mark.parametrize("other", SYSTEMS[1:])
def test_and_so_they_are_in_the_annexs_round_with_derenworlds_rules(soldier, other):
    modules = ["derenworld", "addon_initiative"]
    assert 0.4 <= chance(soldier["adnd"], soldier[other], 1500, modules=modules) <= 0.6


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_better_is_better(soldier, one, other):
    ordinary = chance(soldier[one], soldier[other], 1000)
    for trait, keys in BETTER[one].items():
        # Three standard deviations of the difference.
        assert chance(soldier[one] | keys, soldier[other], 1000) > ordinary + 0.07, trait


@pytest.mark.parametrize("other", ["adnd", "battledawn"])
def test_a_better_dodge_never_costs_the_attacks_that_would_win(soldier, other):
    ladder = [
        chance(soldier["d20pool"] | {"skills": {"strike": 9, "dodge": dodge}}, soldier[other], 3000)
        for dodge in (1, 7, 14, 20)
    ]
    assert ladder == sorted(ladder)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_veteran_is_as_good_abroad_as_at_home(soldier, veteran, system):
    chances = {other: chance(veteran[system], soldier[other], 600) for other in SYSTEMS}
    assert chances == pytest.approx(dict.fromkeys(SYSTEMS, chances[system]), abs=0.15)


@pytest.mark.parametrize(
    ("system", "modules", "count", "distance", "fights"),
    [
        ("adnd", [], 20, 0, 3000),
        ("adnd", ["addon_initiative"], 3, 20, 60_000),
        ("battledawn", [], 3, 20, 60_000),
        ("d20pool", [], 3, 20, 20_000),
        ("polaris", [], 3, 20, 1500),
    ],
)
def test_a_side_is_even_with_its_twin(soldier, system, modules, count, distance, fights):
    sides = [soldier[system] | {"name": side, "side": side, "count": count} for side in ("red", "blue")]
    encounter = Encounter(rules=[system, *modules], combatant=sides, distance=distance)
    red, blue = simulate(encounter, fights, fast=True, seed=1).wins.values()
    # Three standard deviations of the difference.
    assert abs(red - blue) < 3 / fights**0.5
