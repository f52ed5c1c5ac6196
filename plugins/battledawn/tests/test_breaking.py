import pytest

from affray import RefusedError
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS

LEADER = {"side": "them", "leads": "Bob", "attributes": {"cha": 16}, "ranks": {"leadership": 2}}


@pytest.fixture
def broken(fight):
    """Bob's twenty have lost ten, with 20 of light damage, and have broken."""

    def battle(*others):
        battle = fight({}, {"unit": 20}, *others, distance=5000)
        battle.play("hurt Bob 260")
        battle.play("next round")
        return battle

    return battle


@pytest.mark.parametrize(("hit", "conditions"), [(239, []), (240, ["broken"])])
def test_a_unit_breaks_at_the_synthesis_at_half_its_hit_points(fight, seen, hit, conditions):
    battle = fight({}, {"unit": 20}, distance=5000)
    battle.play(f"hurt Bob {hit}")
    assert seen(battle, "Bob")["conditions"] == []
    battle.play("next round")
    assert seen(battle, "Bob")["conditions"] == conditions


def test_members_that_the_game_master_takes_away_count_as_losses(fight, seen):
    battle = fight({}, {"unit": 20}, distance=5000)
    battle.set("Bob", MEMBERS, 10)
    battle.play("next round")
    assert seen(battle, "Bob")["conditions"] == ["broken"]


def test_a_broken_unit_can_only_flee_or_reform(broken, seen):
    battle = broken()
    with pytest.raises(RefusedError, match="only flee or reform"):
        battle.play("Bob attack Ann")
    battle.play("now Bob rout")
    assert seen(battle, "Bob")["fate"] == "fled"


def test_reforming_resets_the_threshold_and_spends_a_recovery(broken, seen):
    battle = broken()
    assert battle.play("next round", {"morale": [7], "recovery": [1]}).roll("morale")["needs"] == 5 + 2
    assert battle.get("Bob", LIGHT_DAMAGE) == 20 - 10
    assert [seen(battle, "Bob")[key] for key in ("members", "cohesion", "conditions")] == [10, 120 - 10, []]


def test_a_side_with_only_failed_units_has_lost(broken):
    battle = broken()
    battle.play("next round", {"morale": [6]})
    assert battle.status()["winner"] == "us"


def test_a_failed_unit_may_try_again_while_its_side_stands(broken, seen):
    battle = broken({})
    battle.play("next round", {"morale": [6]})
    assert seen(battle, "Bob")["conditions"] == ["broken", "routed"]
    battle.play("Bob reform")
    battle.play("next round", {"morale": [7]})
    assert seen(battle, "Bob")["conditions"] == []


def test_left_to_itself_a_failed_unit_flees(broken, seen):
    battle = broken({})
    battle.play("next round", {"morale": [6]})
    battle.play("next round")
    assert seen(battle, "Bob")["fate"] == "fled"


@pytest.mark.parametrize(("faces", "tests"), [([5, 4], 0), ([5, 3], 1)])
def test_a_command_stands_in_for_the_morale_test(broken, seen, faces, tests):
    battle = broken(LEADER)
    outcome = battle.play("next round", {"command": faces, "morale": [7] * tests})
    assert (outcome.roll("command")["dice"], outcome.roll("command")["needs"]) == ("d8!+d6!", 6 + 3)
    assert len(outcome.rolls("morale")) == tests
    assert seen(battle, "Bob")["conditions"] == []


def test_only_a_broken_unit_is_commanded(fight):
    with pytest.raises(RefusedError, match="not broken"):
        fight({}, {"unit": 20}, LEADER).play("Cid rally Bob")


def test_a_day_in_camp_reforms_a_unit_without_its_fallen(broken, seen):
    battle = broken()
    battle.play("rest")
    assert [seen(battle, "Bob")[key] for key in ("members", "cohesion", "conditions")] == [10, 120, []]
