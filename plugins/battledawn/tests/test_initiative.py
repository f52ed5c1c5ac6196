import pytest

UNIT = {"unit": 1000}
ALLY = UNIT | {"side": "us"}


def attackers(outcome):
    return list(dict.fromkeys(roll["who"] for roll in outcome.rolls("to hit")))


def initiatives(**faces):
    return {f"{name}: initiative": [face] for name, face in faces.items()}


def sides(*faces):
    return {"side's initiative": faces}


def test_individuals_act_from_the_highest_initiative(fight):
    outcome = fight({}, {}, {"side": "us"}).play(
        "next round", initiatives(Ann=7, Bob=5, Cid=3) | {"to hit": [1, 1, 1]}
    )
    assert attackers(outcome) == ["Ann", "Bob", "Cid"]


def test_the_winners_units_all_act_first_highest_first(fight):
    outcome = fight(UNIT, UNIT, ALLY).play("next round", sides(5, 4) | initiatives(Ann=1, Bob=7, Cid=2))
    assert attackers(outcome) == ["Cid", "Ann", "Bob"]
    assert [event["when"] for event in outcome.events if event["kind"] == "battledawn.in_files"] == [
        "action segment 1",
        "action segment 1",
        "action segment 2",
    ]


def test_a_tie_is_rolled_again(fight):
    assert attackers(fight(UNIT, UNIT).play("next round", sides(4, 4, 1, 2))) == ["Bob", "Ann"]


def test_the_loser_declares_first(fight):
    battle = fight(UNIT | {"orders": "person"}, UNIT | {"orders": "person"})
    battle.play("next", sides(5, 4))
    assert battle.status()["waiting_for"]["who"] == "Bob"


@pytest.mark.parametrize(("commander", "roller"), [(False, "Ann"), (True, "Cid")])
def test_a_side_rolls_with_its_commander_or_its_quickest(fight, commander, roller):
    battle = fight(UNIT, UNIT, {"side": "us", "armour": "plate", "commander": commander})
    assert battle.play("next round").roll("side's initiative")["who"] == roller


def test_a_held_action_costs_two_in_a_skirmish(fight):
    duel = fight()
    duel.play("Ann hold")
    outcome = duel.play("next round", initiatives(Ann=7, Bob=1) | {"to hit": [1, 1]})
    assert attackers(outcome) == ["Bob", "Ann"]
    assert outcome.roll("to hit", "Ann")["needs"] == 7 + 2


@pytest.mark.parametrize(("disable", "needs"), [([], 7), (["battledawn.delay"], 9)])
def test_a_delay_costs_nothing_in_a_battle(fight, disable, needs):
    battle = fight(UNIT, UNIT, disable=disable)
    battle.play("Ann delay")
    outcome = battle.play("next round", sides(5, 4))
    assert attackers(outcome) == ["Bob", "Ann"]
    assert outcome.roll("to hit", "Ann")["needs"] == needs


@pytest.mark.parametrize(("before", "order"), [("pass", ["Bob", "Ann", "Cid"]), ("defend", ["Bob", "Cid"])])
def test_only_a_unit_that_did_nothing_answers_before_its_initiative(fight, before, order):
    battle = fight({"unit": 10_000}, UNIT, UNIT)
    battle.play(f"Ann {before}")
    battle.play("next round")
    battle.play("Ann delay")
    outcome = battle.play("next round", sides(1, 5) | initiatives(Bob=7, Cid=2))
    assert attackers(outcome) == order
    assert len(outcome.rolls("to hit", "Ann")) == 20 * ("Ann" in order)


def test_a_delay_may_wait_for_one_foe(fight):
    battle = fight(UNIT, UNIT, UNIT)
    battle.play("Ann delay Cid")
    outcome = battle.play("next round", sides(5, 1) | initiatives(Bob=7, Cid=2))
    assert attackers(outcome) == ["Bob", "Cid", "Ann"]


def test_a_tie_between_two_sides_does_not_pass_a_third(fight):
    battle = fight(UNIT, UNIT, UNIT | {"side": "others"})
    assert attackers(battle.play("next round", sides(5, 3, 3, 6, 7))) == ["Ann", "Cid", "Bob"]
    assert attackers(battle.play("next round", sides(1, 3, 2))) == ["Bob", "Cid", "Ann"]


def test_a_defensive_stance_costs_three_steps_of_initiative(fight):
    duel = fight()
    duel.play("Ann defend")
    assert duel.play("next round").roll("initiative", "Ann")["dice"] == "d4!-1"


def test_a_unit_that_was_ready_early_and_is_told_to_attack_acts_once(fight):
    battle = fight({"unit": 10_000}, UNIT, ALLY)
    battle.play("Ann pass")
    battle.play("Cid pass")
    battle.play("next round")
    battle.play("Ann delay")
    battle.play("Cid attack Bob")
    battle.play("rolls Cid real")
    battle.play("next", sides(5, 1) | initiatives(Ann=1, Cid=7) | {"Cid: to hit": [1] * 4})
    battle.play("Ann attack Bob")
    outcomes = [battle.play("rolls Cid auto"), battle.play("next round")]
    assert sum(len(outcome.rolls("to hit", "Ann")) for outcome in outcomes) == 20


def test_an_order_for_the_next_round_does_not_spoil_an_idle_one(fight):
    battle = fight({"unit": 10_000}, UNIT | {"rolls": "real"})
    battle.play("Ann pass")
    battle.play("next", sides(5, 1) | initiatives(Ann=1, Bob=1) | {"to hit": [1] * 4})
    battle.play("Ann delay")
    battle.play("rolls Bob auto")
    battle.play("next round")
    assert battle.status()["round"] == 1
    assert attackers(battle.play("next round", sides(1, 5))) == ["Bob", "Ann"]
