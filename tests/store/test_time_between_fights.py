"""A fight that starts while a short condition still holds somebody asks whether time has passed."""

import pytest

from affray import Encounter, Fight
from affray.store import Store

BLINDING = [
    {"name": "sand", "condition": "blinded", "rounds": 2},
    {"name": "curse", "condition": "blinded", "rounds": 200},
]
ORC = {"name": "Orc", "side": "foes", "stats": "AC 6; HD 1; hp 5; D 1-8", "powers": BLINDING}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "fights.db") as store:
        sheet = {"class": "fighter", "hp": 20, "system": "adnd"}
        store.enrol([(sheet | {"name": name}, True) for name in ("Ann", "Bea", "Cid")])
        yield store


def begin(store, *lines, party=("Ann", "Bea", "Cid")):
    tables = [*({"name": name, "side": "party"} for name in party), ORC]
    fight = store.keep(Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=tables)), seed=1))
    for line in lines:
        fight.do(line)
    return fight


@pytest.fixture
def bespelled(store):
    begin(
        store,
        "mark party blessed for 3 rounds",
        "mark Bea held for 8 rounds",
        "mark Cid blinded for 2 hours",
        "hurt Ann 5",
    )
    return store


def conditions(fight):
    return [sorted({*fight[name]["conditions"]} - {"surprised"}) for name in ("Ann", "Bea", "Cid")]


def test_the_question_names_everybody_and_is_the_game_masters(bespelled):
    fight = begin(bespelled)
    assert fight.status()["waiting_for"]["text"] == (
        "From the last fight, Ann and Cid are blessed; Bea is blessed and held. "
        "Has enough time passed for that to end? Answer yes or no."
    )
    assert fight.status(players=True)["waiting_for"] is None


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["yes"], [[], [], ["blinded"]]),
        (["no"], [["blessed"], ["blessed", "held"], ["blessed", "blinded"]]),
        (["yes", "undo", "no"], [["blessed"], ["blessed", "held"], ["blessed", "blinded"]]),
        (["wait 5 rounds"], [[], ["held"], ["blinded"]]),
        (["rest"], [[], [], []]),
    ],
)
def test_the_answers(bespelled, lines, left):
    fight = begin(bespelled, *lines)
    assert (conditions(fight), fight.status()["waiting_for"]) == (left, None)


def test_what_is_typed_before_the_answer_is_kept(bespelled):
    fight = begin(bespelled)
    assert fight["Ann"]["hp"] == 15
    for line in ("hurt Ann 2", "yes"):
        fight.do(line)
    assert fight["Ann"]["hp"] == 13


def test_a_fight_that_is_left_at_the_question_loses_no_wound(bespelled):
    begin(bespelled, "note The wrong file.")
    assert begin(bespelled, "no")["Ann"]["hp"] == 15


def test_a_longer_dose_of_the_same_condition_runs_on(store):
    begin(store, "now Orc use sand on Ann", "now Orc use curse on Ann")
    assert begin(store, "yes")["Ann"]["until_round"] == {"blinded": 200}


def test_the_answer_holds_for_one_who_joins_later(bespelled):
    fight = begin(bespelled, "yes", "add Bea to party", party=["Ann"])
    assert (fight["Bea"]["conditions"], fight.status()["waiting_for"]) == ([], None)


@pytest.mark.parametrize("line", ["wait 10 minutes", "set Ann dead"])
def test_nothing_is_asked_when_no_short_condition_holds_the_living(store, line):
    begin(store, "mark Ann held for 8 rounds", "mark Bea blinded for 2 hours", line)
    assert begin(store).status()["waiting_for"] is None


@pytest.mark.parametrize(("answer", "hasted"), [("yes", False), ("no", True)])
def test_a_potion_wears_off_by_the_answer_and_stays_drunk(store, answer, hasted):
    begin(store, "give Ann potion of speed", "now Ann drink speed")
    fight = begin(store, answer)
    assert ("hasted" in fight["Ann"]["conditions"]) == hasted
    assert not any(each["left"] for each in fight["Ann"]["supplies"])


def test_the_answer_yes_heals_nobody_and_is_not_asked_for_again(bespelled):
    begin(bespelled, "yes")
    fight = begin(bespelled)
    assert fight["Ann"]["hp"] == 15
    assert fight.status()["waiting_for"] is None


def test_the_surprise_of_a_fight_that_was_left_is_not_taken_to_the_next(store):
    begin(store, "mark party surprised for 3 rounds", "hurt Ann 5")
    tables = [{"name": "Ann", "side": "party"}, ORC]
    encounter = Encounter(rules=["adnd"], disable=["adnd.surprise"], combatant=tables)
    fight = Fight.start(store.with_roster(encounter), seed=1)
    assert (fight["Ann"]["hp"], fight["Ann"]["conditions"], fight.status()["waiting_for"]) == (15, [], None)
