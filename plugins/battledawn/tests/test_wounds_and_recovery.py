import pytest

from affray import RefusedError
from affray_battledawn.individuals.health import HEALTH, WOUNDS


def test_a_hit_under_the_threshold_does_not_wound(fight):
    assert fight().play("hurt Bob 7").kinds == ["battledawn.hurt"]


@pytest.mark.parametrize(("face", "conditions"), [(5, []), (4, ["knocked down"])])
def test_a_wound_calls_for_a_knockdown_test(fight, seen, face, conditions):
    duel = fight()
    assert duel.play("hurt Bob 10", {"knockdown": [face]}).roll("knockdown")["needs"] == 10 - 8 + 3
    assert (seen(duel, "Bob")["wounds"], seen(duel, "Bob")["conditions"]) == (1, conditions)


@pytest.mark.parametrize(("wounds", "dice"), [(1, "d10!"), (2, "d8!"), (3, "d6!")])
def test_each_wound_after_the_first_costs_a_step(fight, wounds, dice):
    duel = fight()
    duel.set("Ann", WOUNDS, wounds)
    assert duel.play("now Ann attack Bob = 1").roll("to hit")["dice"] == dice


def test_the_knocked_down_lose_three_steps_and_three_defence_until_they_stand(fight):
    duel = fight()
    duel.play("hurt Bob 8", {"knockdown": [1]})
    assert duel.play("now Ann attack Bob = 1").roll("to hit")["needs"] == 4
    assert duel.play("now Bob attack Ann = 1").roll("to hit")["dice"] == "d4!"
    outcome = duel.play("next round", {"to hit": [1]})
    assert "battledawn.stands" in outcome.kinds
    assert not outcome.rolls("to hit", "Bob")


@pytest.mark.parametrize(("points", "fate"), [(23, "standing"), (24, "down"), (31, "down"), (32, "dead")])
def test_damage_fells_and_then_kills(fight, seen, points, fate):
    duel = fight()
    duel.play(f"hurt Bob {points}")
    assert seen(duel, "Bob")["fate"] == fate


@pytest.mark.parametrize(("wounds", "health"), [(0, 15), (2, 13), (9, 11)])
def test_a_recovery_is_toughness_less_wounds_and_at_least_one(fight, wounds, health):
    duel = fight()
    duel.set("Ann", HEALTH, 10)
    duel.set("Ann", WOUNDS, wounds)
    duel.play("now Ann recover = 5")
    assert duel.get("Ann", HEALTH) == health


def test_a_day_has_only_so_many_recoveries(fight):
    duel = fight()
    duel.set("Ann", HEALTH, 1)
    assert len(duel.play("wait 10 hours", {"recovery": [1, 1]}).rolls("recovery")) == 2
    with pytest.raises(RefusedError, match="left today"):
        duel.play("now Ann recover")
    assert len(duel.play("wait 15 hours").rolls("recovery")) == 1


def test_the_frailest_recover_every_other_day(fight):
    duel = fight({"recoveries": 0.5}, {})
    duel.set("Ann", HEALTH, 1)
    assert len(duel.play("wait 4 days", {"recovery": [1, 1]}).rolls("recovery")) == 2


def test_rest_wakes_the_fallen_and_heals_wounds(fight, seen):
    duel = fight()
    duel.play("hurt Bob 25")
    duel.play("rest 2 weeks")
    assert (seen(duel, "Bob")["fate"], duel.get("Bob", HEALTH), duel.get("Bob", WOUNDS)) == (
        "standing",
        24,
        0,
    )


def test_healing_stops_at_full_health_and_does_not_raise_the_dead(fight, seen):
    duel = fight()
    duel.play("hurt Ann 2")
    assert duel.play("heal Ann 5").events[0]["values"]["gained"] == 2
    duel.play("hurt Bob 40")
    duel.play("heal Bob 40")
    assert seen(duel, "Bob")["fate"] == "dead"
