import pytest

from affray import AffrayError, RefusedError

ARCHER = {"weapons": ["shortbow", "dagger"], "ranks": {"missile": 3}}


@pytest.mark.parametrize(
    ("faces", "health"), [([7], 20), ([10, 4], 20), ([10, 5], 17)], ids=["average", "good", "excellent"]
)
def test_armour_comes_off_unless_the_attack_is_excellent(fight, seen, faces, health):
    duel = fight()
    duel.play("now Ann attack Bob", {"to hit": faces, "damage": [4, 3]})
    assert seen(duel, "Bob")["vitality"] == health


def test_under_the_defence_is_a_miss(fight):
    assert fight().play("now Ann attack Bob = 6").kinds == ["battledawn.misses"]


def test_a_shield_adds_to_armour_and_both_slow_initiative(fight, seen):
    duel = fight({"attributes": {"dex": 22}, "armour": "chain", "shield": "footman's"}, {})
    duel.play("now Bob attack Ann", {"to hit": [10, 1], "damage": [9, 3]})
    assert seen(duel, "Ann")["vitality"] == 22 - 2
    assert duel.play("next round").roll("initiative", "Ann")["dice"] == "d8!"


def test_levels_of_success_can_be_replaced(fight, seen):
    duel = fight(options={"levels": {"7": [8, 9, 12]}})
    duel.play("now Ann attack Bob", {"to hit": [9], "damage": [4, 3]})
    assert seen(duel, "Bob")["vitality"] == 17
    with pytest.raises(AffrayError, match="must rise"):
        fight(options={"levels": {"7": [9, 8, 12]}})


@pytest.mark.parametrize(("metres", "dice"), [(30, "2d6!"), (31, "d10!"), (60, "d10!")])
def test_long_range_costs_two_steps(fight, metres, dice):
    assert fight(ARCHER, {}, distance=metres).play("now Ann attack Bob").roll("to hit")["dice"] == dice


def test_an_archer_closes_only_until_in_range(fight, seen):
    duel = fight(ARCHER, {}, distance=80)
    assert not duel.play("now Ann attack Bob").rolls("to hit")
    assert seen(duel, "Ann")["position"] == 21


def test_there_is_no_shooting_in_a_melee(fight):
    duel = fight(ARCHER, {})
    with pytest.raises(RefusedError, match="no shooting"):
        duel.play("now Ann attack Bob shortbow")
    assert duel.play("now Ann attack Bob = 7 1").roll("damage")["dice"] == "d12!"


def test_a_spell_meets_spell_defence_and_mystic_armour(fight, seen):
    spell = {"name": "mind dagger", "step": 2, "skill": "spellcasting", "range": 40}
    duel = fight({"weapons": [spell]}, {"attributes": {"per": 4, "wil": 14}, "armour": "plate"}, distance=40)
    duel.play("now Ann attack Bob", {"to hit": [4], "damage": [7]})
    assert seen(duel, "Bob")["vitality"] == 22 - 5


@pytest.mark.parametrize(
    ("dodge", "health", "conditions"), [([5, 2], 23, []), ([4, 2], 22, ["knocked down"])]
)
def test_avoid_blow_must_equal_the_attack(fight, seen, dodge, health, conditions):
    duel = fight({}, {"ranks": {"avoid_blow": 3}})
    duel.play("now Ann attack Bob", {"to hit": [7], "avoid blow": dodge, "damage": [2, 2] * len(conditions)})
    assert (seen(duel, "Bob")["vitality"], seen(duel, "Bob")["conditions"]) == (health, conditions)


def test_a_player_may_avoid_with_bare_dexterity(fight):
    duel = fight({}, {"avoids": True, "orders": "person"})
    duel.play("now Ann attack Bob", {"to hit": [7]})
    assert duel.play("avoid", {"avoid blow": [7]}).roll("avoid blow")["dice"] == "d8!"


@pytest.mark.parametrize(("metres", "position", "attacks"), [(22, 22, 1), (23, 23, 0), (100, 44, 0)])
def test_a_combat_move_leaves_the_action_and_a_double_move_does_not(fight, seen, metres, position, attacks):
    duel = fight(distance=metres)
    assert len(duel.play("now Ann attack Bob").rolls("to hit")) == attacks
    assert seen(duel, "Ann")["position"] == position


def test_fleeing_a_melee_takes_two_turns(fight, seen):
    duel = fight()
    duel.play("now Bob attack Ann = 1")
    duel.play("now Ann flee")
    assert (seen(duel, "Ann")["position"], seen(duel, "Ann")["fate"]) == (-44, "standing")
    duel.play("now Ann flee")
    assert seen(duel, "Ann")["fate"] == "fled"


def test_advance_and_retreat_are_double_moves(fight, seen):
    duel = fight(distance=100)
    duel.play("now Ann advance")
    duel.play("now Bob retreat")
    assert [seen(duel, name)["position"] for name in ("Ann", "Bob")] == [44, 144]
