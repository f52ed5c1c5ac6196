from statistics import mean

import pytest

from affray import Blow, Profile, profile_of, suffer
from affray.testing import tiny_fight
from affray_polaris import plugin

SOLDIER = dict(plugin.soldier.sheet)
# He defends as a soldier does and gives up as one does, but is slower and does no harm.
HARMLESS = SOLDIER | {
    "attributes": SOLDIER["attributes"] | {"ADA": 9},
    "weapons": [{"name": "foil", "damage": "d2-20"}],
}


def profile(fight):
    return fight.ask("Ann", lambda ctx: profile_of(ctx, ctx.actor))


def test_the_soldier_is_the_measure():
    assert profile(tiny_fight(["polaris"], SOLDIER)) == Profile(points=150)


@pytest.mark.parametrize(
    ("figure", "keys"),
    [
        ("defence", lambda level: {"skills": {"melee": level}}),
        ("protection", lambda level: {"armour": 2 * level}),
        ("stamina", lambda level: {"attributes": {"FOR": level, "CON": level}}),
    ],
)
def test_better_is_better(figure, keys):
    figures = [
        getattr(profile(tiny_fight(["polaris"], SOLDIER | keys(level))), figure) for level in range(1, 30, 3)
    ]
    assert figures == sorted(set(figures))


def test_small_foreign_blows_add_up(ticks):
    fight = tiny_fight(["polaris"], SOLDIER, SOLDIER, disable=["polaris.shock"])
    for _ in range(25):
        assert fight["Ann"]["standing"]
        fight.run(suffer(Blow(6, frozenset(["foreign"]))), target="Ann")
    assert sorted(wound for wound, _ in ticks(fight, "Ann")) == ["light", "moderate", "mortal", "serious"]


def test_the_soldiers_figures_are_near_the_truth():
    rounds = []
    for seed in range(60):
        fight = tiny_fight(["polaris"], SOLDIER, HARMLESS, seed=seed)
        fight.play("auto")
        rounds.append(fight.status()["round"])
    assert mean(rounds) == pytest.approx(plugin.soldier.rounds, rel=0.2)
    # Each die of 1 to 9 lands unless a higher one of 1 to 10 meets it; 10 is a critical, worth +6.
    blows = [((9 + die) / 20, 9 + bonus) for die, bonus in enumerate([0, 0, 1, 1, 2, 2, 3, 3, 3, 6], 1)]
    assert sum(lands * points for lands, points in blows) / 20 == pytest.approx(plugin.soldier.harm, rel=0.1)
