from statistics import mean

import pytest

from affray import Blow, Plugin, Profile, RefusedError, Sheet, Soldier, hooks, profile_of, suffer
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
    assert profile(tiny_fight(["polaris"], SOLDIER)) == Profile(points=175)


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
        fight.run(suffer(Blow(7, frozenset(["foreign"]))), target="Ann")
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


class Straw(Sheet):
    defence: float = 1


straw = Plugin("straw", sheet=Straw, soldier=Soldier({}, rounds=5, harm=2, points=10))
standing_there = straw.rule("standing_there", "A straw man takes any blow.")
standing_there.on(hooks.profile)(lambda ctx, who: Profile(defence=who.sheet(Straw).defence))
standing_there.on(hooks.damage)(lambda ctx, blow: True)
MENDED = straw.track("mended", 0)


@standing_there.on(hooks.recovery)
def mend(ctx, recovery):
    ctx.add(ctx.target, MENDED, recovery.points)
    return True


@pytest.mark.parametrize(("defence", "needs"), [(1, (10, 10)), (0.725, (10, 0)), (3, (4, 10))])
def test_a_foreigner_defends_as_a_soldier_would(defence, needs):
    # A soldier hits another 29 times in 80: with no defence 40, and with a chance of 4 about 10.
    sheets = SOLDIER | {"system": "polaris"}, {"system": "straw", "defence": defence}
    outcome = tiny_fight([straw, "polaris"], *sheets).play("now Ann attack Bob", {"to hit": [1]})
    assert (outcome.roll("to hit")["needs"], outcome.roll("defence")["needs"]) == needs


def test_a_foreigner_who_faces_two_of_ours_is_at_minus_five_too():
    ours = SOLDIER | {"system": "polaris", "side": "us"}
    fight = tiny_fight([straw, "polaris"], ours, {"system": "straw"}, ours, disable=["polaris.catastrophes"])
    fight.play("now Cid attack Bob", {"to hit": [11]})
    assert fight.play("now Ann attack Bob", {"to hit": [1]}).roll("defence")["needs"] == 10 - 5
    # With a chance of 10 he would get past a soldier 145 times in 400; with 5, 10 + 11 + 12 + 13 + 19 times.
    assert fight.ask("Bob", lambda ctx: profile_of(ctx, ctx.named("Ann"))).defence == pytest.approx(145 / 65)


@pytest.fixture
def medic():
    sheet = {"system": "polaris", "skills": {"first_aid": 9, "medicine": 12}}
    return lambda **keys: tiny_fight([straw, "polaris"], sheet, {"system": "straw"}, **keys)


@pytest.mark.parametrize(
    ("line", "die", "needs", "points"),
    # 35 and 7 for each point of the modifier, where our soldier has 158 and theirs 10.
    [
        ("treat Bob", 1, 15, 2),
        ("treat Bob", 13, 15, 4),
        ("treat Bob", 16, 15, 0),
        ("first aid Bob no kit", 1, 7, 2),
    ],
)
def test_a_foreigner_is_healed_in_their_own_points(medic, line, die, needs, points):
    fight = medic()
    assert fight.play(f"now Ann {line}", {"care": [die]}).roll("care")["needs"] == needs
    assert fight.get("Bob", MENDED) == points


def test_but_only_once_a_day_and_from_close_by(medic):
    fight = medic()
    for line in ("now Ann treat Bob = 16", "now Ann treat Bob = 1", "rest 23 hours"):
        fight.play(line)
    with pytest.raises(RefusedError, match="within the last day"):
        fight.play("now Ann stabilise Bob")
    fight.play("rest 1 hour")
    fight.play("now Ann treat Bob = 1")
    assert fight.get("Bob", MENDED) == 2 * 2
    with pytest.raises(RefusedError, match="3 m away"):
        medic(distance=10).play("now Ann treat Bob")
    with pytest.raises(RefusedError, match="no hit locations"):
        medic().play("now Ann stabilise Bob head")
