import pytest

from affray import RefusedError
from affray_battledawn.individuals.health import HEALTH

ANN_FIRST = {"Ann: initiative": [7], "Bob: initiative": [1]}
BOB_FIRST = {"Ann: initiative": [1], "Bob: initiative": [7]}
RIDER = {"weapons": ["lance", "broadsword"], "mount": {"strength_step": 8, "move": 50}}


def test_an_aggressive_attack_trades_strain_and_safety_for_three_steps(fight):
    duel = fight()
    duel.play("Ann attack Bob aggressive")
    outcome = duel.play("next round", BOB_FIRST | {"Bob: to hit": [1, 1], "Ann: to hit": [5, 2]})
    assert outcome.roll("to hit", "Ann")["dice"] == outcome.roll("to hit", "Bob")["dice"] == "d8!+d6!"
    assert outcome.roll("damage")["dice"] == "d12!+d10!"
    assert duel.get("Ann", HEALTH) == 23


def test_an_aggressive_attack_is_not_shot(fight):
    with pytest.raises(RefusedError, match="close combat"):
        fight({"weapons": ["longbow"]}, {}, distance=20).play("Ann attack Bob longbow aggressive")


def test_an_attack_to_knock_down_does_no_damage(fight, seen):
    duel = fight()
    outcome = duel.play("now Ann attack Bob knock down", {"to hit": [7], "damage": [6, 3], "knockdown": [5]})
    assert outcome.roll("knockdown")["needs"] == 9 - 3
    assert (seen(duel, "Bob")["vitality"], seen(duel, "Bob")["conditions"]) == (24, ["knocked down"])


def test_a_stun_cannot_kill_and_willpower_helps_the_first_recovery(fight, seen):
    duel = fight()
    duel.play("now Ann attack Bob stun", {"to hit": [7], "damage": [10, 10, 10, 10, 5, 5]})
    assert (seen(duel, "Bob")["fate"], seen(duel, "Bob")["vitality"]) == ("down", 24 - 31)
    rolls = duel.play("wait 2 hours", {"recovery": [1, 1, 1]}).rolls("recovery")
    assert [roll["dice"] for roll in rolls] == ["d10!+d6!", "d8!"]


def test_a_unit_is_neither_stunned_nor_knocked_down(fight):
    with pytest.raises(RefusedError, match="only an Earthdawn individual"):
        fight({}, {"unit": 10}).play("Ann attack Bob stun")


@pytest.mark.parametrize(
    ("words", "dice"),
    [("called shot", "d4!"), ("blindside", "2d6!"), ("defensive", "d4!"), ("called blindside", "d8!")],
)
def test_options_move_the_step(fight, words, dice):
    assert fight().play(f"now Ann attack Bob {words}").roll("to hit")["dice"] == dice


@pytest.mark.parametrize(
    ("order", "needs"),
    [
        ("defend", 10),
        ("attack Bob defensive", 10),
        ("attack Bob split", 5),
        ("attack Bob ground 2", 9),
        ("give ground", 10),
    ],
)
def test_a_declared_option_moves_the_defence_for_the_whole_round(fight, order, needs):
    duel = fight({"ranks": {"melee": 3}}, {})
    duel.play(f"Ann {order}")
    assert duel.play("next round", BOB_FIRST).roll("to hit", "Bob")["needs"] == needs


def test_giving_ground_costs_strain_and_yards_up_to_the_rank(fight, seen):
    duel = fight({"ranks": {"melee": 3}}, {})
    duel.play("now Ann give ground 2")
    assert (seen(duel, "Ann")["vitality"], seen(duel, "Ann")["position"]) == (23, -1.83)
    with pytest.raises(RefusedError, match="from 1 to 3 yards"):
        duel.play("Ann give ground 4")


def test_split_movement_uses_what_is_left_of_the_move(fight, seen):
    duel = fight(distance=10)
    duel.play("now Ann attack Bob split = 1")
    assert seen(duel, "Ann")["position"] == 10 - 12


def test_a_disabled_option_is_refused(fight):
    with pytest.raises(RefusedError, match="no active rule"):
        fight(disable=["battledawn.called_shot"]).play("Ann attack Bob called")


def test_a_lance_charge_adds_the_mounts_strength_and_splits_the_move(fight, seen):
    duel = fight(RIDER, {}, distance=30)
    outcome = duel.play("now Ann charge Bob", {"to hit": [7], "damage": [1, 1, 1]})
    assert outcome.roll("damage")["dice"] == "d20!+2d6!"
    assert (seen(duel, "Ann")["position"], seen(duel, "Ann")["conditions"]) == (10, ["splitting movement"])


@pytest.mark.parametrize(("face", "unseated"), [(7, False), (8, True)])
def test_a_set_spear_strikes_first_and_a_good_success_unseats(fight, seen, face, unseated):
    duel = fight(RIDER, {"weapons": ["spear"]}, distance=30)
    outcome = duel.play("next round", BOB_FIRST | {"Bob: to hit": [face], "Bob: damage": [2, 2]})
    assert outcome.roll("damage", "Bob")["dice"] == "d20!+d10!"
    assert ("unseated" in seen(duel, "Ann")["conditions"]) is unseated
    assert bool(outcome.rolls("to hit", "Ann")) is not unseated


def test_a_spear_set_too_late_does_nothing(fight):
    assert (
        not fight(RIDER, {"weapons": ["spear"]}, distance=30)
        .play("next round", ANN_FIRST)
        .rolls("to hit", "Bob")
    )


def test_surprise_gives_two_steps_for_one_round(fight):
    duel = fight({}, {"surprised": True})
    assert duel.play("next round", {"to hit": [1, 1, 1]}).roll("to hit", "Ann")["dice"] == "2d6!"
    assert duel.play("next round", ANN_FIRST).roll("to hit", "Ann")["dice"] == "d10!"


def test_darkness_costs_three_steps_except_against_knockdown(fight):
    duel = fight({}, {"sees_in_dark": True}, options={"darkness": True})
    assert duel.play("now Ann attack Bob = 1").roll("to hit")["dice"] == "d4!"
    assert duel.play("now Bob attack Ann = 1").roll("to hit")["dice"] == "d10!"
    assert duel.play("hurt Ann 8").roll("knockdown")["dice"] == "d8!"


@pytest.mark.parametrize(
    ("foes", "dice"), [({"count": 3}, "d10!"), ({"count": 4}, "d6!"), ({"unit": 4}, "d6!")]
)
def test_four_attackers_harry(fight, foes, dice):
    brawl = fight({}, foes)
    brawl.play("now Bob attack Ann", {"to hit": [1] * max(foes.values())})
    assert brawl.play("now Ann attack").roll("to hit")["dice"] == dice


def test_the_knocked_down_give_no_ground(fight):
    duel = fight()
    duel.play("mark Ann knocked down")
    with pytest.raises(RefusedError, match='must "stand" first'):
        duel.play("Ann give ground")
