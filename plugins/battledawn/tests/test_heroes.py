import pytest

from affray import RefusedError
from affray_battledawn.units.unit import MEMBERS

LEADER = {"leads": "Bob", "physical_defence": 9, "armour": "ring"}


@pytest.mark.parametrize(("faces", "health"), [([8, 8], 24), ([8, 9], 21), ([9, 9], 21)])
def test_a_leader_takes_one_blow_if_the_best_roll_would_hit(fight, seen, faces, health):
    battle = fight({"unit": 20}, {"unit": 20}, LEADER, options={"files": 5}, disable=["battledawn.spread"])
    battle.play("now Ann attack Bob", {"to hit": [*faces, 1, 1, 1], "damage": [5, 4] * 2})
    assert seen(battle, "Cid")["vitality"] == health
    assert battle.get("Bob", MEMBERS) == 20 - 2 * 4 * 6 // 24


def test_excellent_against_the_unit_need_not_be_excellent_against_the_leader(fight, seen):
    battle = fight({}, {"unit": 20}, LEADER)
    battle.play("now Ann attack Bob", {"to hit": [10, 5], "damage": [5, 4]})
    assert (seen(battle, "Cid")["vitality"], seen(battle, "Bob")["cohesion"]) == (24 - 3, 240 - 9)


def test_a_units_attack_on_a_leader_falls_on_the_ranks(fight):
    outcome = fight({"unit": 20}, {"unit": 20}, LEADER).play("now Ann attack Cid")
    assert outcome.events[0]["values"]["target"] == "Bob"


def test_a_hero_may_single_out_a_leader(fight):
    assert fight({}, {"unit": 20}, LEADER).play("now Ann attack Cid = 1").roll("to hit")["needs"] == 9


def test_a_leader_moves_with_the_unit_and_has_an_attack(fight, seen):
    battle = fight({"unconscious": 900, "death": 999}, {"unit": 20}, LEADER | {"move": 90}, distance=60)
    battle.play("Ann pass")
    battle.play("next round")
    assert seen(battle, "Cid")["position"] == seen(battle, "Bob")["position"] == 60 - 44
    assert battle.play("next round", {"Bob: initiative": [7], "Cid: initiative": [1]}).rolls("to hit", "Cid")


def test_a_hero_joins_and_leaves_the_ranks(fight):
    battle = fight({}, {"unit": 20}, {})
    battle.play("now Cid lead Bob")
    with pytest.raises(RefusedError, match="moves with the unit"):
        battle.play("Cid retreat")
    battle.play("now Cid leave ranks")
    assert battle.play("now Cid retreat").kinds == ["battledawn.falls_back"]


def test_a_leader_of_equal_initiative_strikes_where_the_unit_has_closed(fight):
    battle = fight({"unit": 1000}, {"unit": 20}, LEADER, distance=20)
    script = {"side's initiative": [1, 5], "Bob: initiative": [3], "Cid: initiative": [3]}
    assert battle.play("next round", script).rolls("to hit", "Cid")


def test_a_leader_goes_with_a_unit_that_attacks_out_of_turn(fight, seen):
    battle = fight({"unit": 1000}, {"unit": 20}, LEADER, distance=20)
    battle.play("now Bob attack Ann")
    assert seen(battle, "Cid")["position"] == seen(battle, "Bob")["position"] == 0


def test_a_leader_who_changes_sides_is_out_of_the_ranks(fight):
    battle = fight({}, {"unit": 20}, LEADER)
    battle.play("side Cid us")
    assert battle.play("now Bob attack Cid", {"to hit": [1] * 4}).events[0]["values"]["target"] == "Cid"
    assert battle.play("now Cid retreat").kinds == ["battledawn.falls_back"]


def test_a_unit_cannot_knock_down_the_ranks_by_naming_their_leader(fight):
    with pytest.raises(RefusedError, match="falls on the ranks"):
        fight({"unit": 20}, {"unit": 20}, LEADER).play("Ann attack Cid knock down")


def test_a_leader_has_no_ground_to_give(fight):
    with pytest.raises(RefusedError, match="moves with the unit"):
        fight({}, {"unit": 20}, LEADER).play("Cid attack Ann ground 1")


@pytest.mark.parametrize(("fallen", "dice"), [(1, "d6!"), (2, "d10!")])
def test_a_hero_is_harried_only_while_four_members_are_left(fight, fallen, dice):
    battle = fight({}, {"unit": 5})
    battle.play("now Bob attack Ann", {"to hit": [1] * 4})
    battle.play(f"hurt Bob {24 * fallen}")
    assert battle.play("now Ann attack Bob = 1").roll("to hit")["dice"] == dice
