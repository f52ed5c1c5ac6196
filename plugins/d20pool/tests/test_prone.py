import pytest

from affray_d20pool.prone import PRONE
from affray_d20pool.shifts import DODGING

ARMED = {
    "weapons": [
        {"name": "sword", "damage": 4},
        {"name": "bow", "skill": "straight_shot", "damage": 5},
        {"name": "arbalète", "damage": 6},
    ]
}


@pytest.fixture
def at(table):
    at = table(ARMED)
    at.set("Ann", PRONE, 1)
    at.roll(1, 2, 3, 4, 20)
    return at


@pytest.mark.parametrize("use", ["dodge", "run", "wrestle", "landing", "climb", "strike", "bow", "walk"])
def test_no_movement_athletics_or_weapon_mastery(at, use):
    assert "while prone" in at.refusal(f"Ann assign 1 {use}")


def test_a_crossbow_and_other_skills_are_allowed(at):
    assert "d20pool.task_done" in at.play("Ann assign 1 arbalete Bob, 2 knowledge").kinds
    assert (at["Bob"]["hp"], at["Ann"]["conditions"]) == (24, ["prone"])


def test_any_one_die_stands_up(at):
    assert "while prone" in at.refusal("Ann assign 1 strike, 20 stand")
    at.play("Ann assign 20 se relever, 1 strike")
    assert (at["Bob"]["hp"], at["Ann"]["conditions"]) == (26, [])


def test_an_attack_out_of_turn_is_barred_too(at):
    assert "while prone" in at.play("now Ann attack sword").text
    assert at["Bob"]["hp"] == 30


def test_nobody_dodges_lying_down(at):
    at.set("Ann", DODGING, 1)
    assert not at.play("now Bob attack = 12 1").rolls("dodge")


def test_without_the_rule_lying_down_costs_nothing(table):
    at = table(ARMED, disable=["d20pool.prone"])
    at.set("Ann", PRONE, 1)
    at.play("now Ann attack sword = 1")
    assert at["Bob"]["hp"] == 26
