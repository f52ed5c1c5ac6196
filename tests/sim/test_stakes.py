import pytest
from toys import TOYS

from affray import Encounter, Fight
from affray.cli.charts import print_distribution
from affray.cli.study_report import print_results
from affray.sim import compare, simulate

AMBUSH = Encounter(
    rules=["brawl"],
    combatant=[
        {"name": "Ann", "side": "us", "grit": 12},
        {"name": "Bob", "side": "us", "grit": 1},
        {"name": "Orc", "side": "them", "count": 3, "grit": 3},
    ],
)
OGRES = Encounter(
    rules=["adnd"],
    combatant=[
        {"name": "Ann", "side": "us", "class": "fighter", "level": 4, "hp": 20, "weapons": ["long sword"]},
        {"name": "Bob", "side": "us", "class": "fighter", "level": 1, "hp": 2, "weapons": ["club"]},
        {"name": "Ogre", "side": "them", "stats": "AC 5; HD 4; hp 12; #AT 1; D 2-16"},
    ],
)


def test_the_stakes_are_those_of_the_fights_played_one_by_one():
    results = simulate(OGRES, 25, seed=3, fast=False)
    fights = [Fight.start(OGRES, seed=3 + i, play=True).status() for i in range(25)]
    fates = [{who["fate"] for who in fight["combatants"][:2]} for fight in fights]
    # With both down, nobody is left to bind their wounds.
    assert 0 < results.any_death.chance == sum("dead" in each or each == {"down"} for each in fates) / 25 < 1
    assert 0 < results.wipe_out.chance == sum(each <= {"dead", "down"} for each in fates) / 25 < 1
    assert results.most_at_risk == "Bob"


def test_one_who_is_dead_already_is_neither_a_death_nor_at_risk():
    fight = Fight.start(OGRES, seed=1)
    fight.do("hurt Bob 50")
    results = simulate(fight, 25, seed=3, fast=False)
    ann = results.combatants[0]
    assert (results.any_death.chance, results.wipe_out.chance) == (ann.dies, ann.falls)
    assert results.most_at_risk == "Ann"


@pytest.mark.parametrize("fast", [False, True])
def test_one_who_is_left_bleeding_on_a_lost_field_dies(fast):
    bob, ogre = OGRES.combatant[1], OGRES.combatant[2] | {"stats": "AC -10; HD 4; hp 99; #AT 1; D 1d2+2"}
    results = simulate(Encounter(rules=["adnd"], combatant=[bob, ogre]), 30, seed=1, fast=fast)
    assert (results.any_death.chance, results.combatants[0].dies) == (1, 1)


def test_one_who_is_dying_already_can_be_most_at_risk():
    fight = Fight.start(OGRES, seed=1)
    for line in ("hurt Bob 11", "hurt Ogre 11", "Ann attack Ogre"):
        fight.do(line)
    assert simulate(fight, 25, seed=3, fast=False).most_at_risk == "Bob"


def test_a_comparison_gives_the_change_in_deaths():
    found = compare(OGRES, "adnd.death", 40, seed=1, fast=False)
    assert found.deaths.change == pytest.approx(
        found.with_it.any_death.chance - found.without_it.any_death.chance
    )
    assert found.deaths.change < 0


def test_the_report_opens_with_the_stakes_and_gives_copies_one_row(capsys):
    print_results(simulate(AMBUSH, 200, seed=1, plugins=TOYS, fast=False))
    report = capsys.readouterr().out
    assert report.startswith("For us:\n  victory")
    assert "Orc (each of 3)" in report
    assert "Orc 1" not in report


def test_the_long_tail_shares_the_last_row(capsys):
    print_distribution({1: 0.6, 2: 0.36, 3: 0.02, 4: 0.01, 9: 0.01}, "rounds", tail=0.05)
    *_, last = lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 4
    assert last.split()[:3] + last.split()[-2:] == ["3", "to", "9", "4.0", "%"]


def test_supplies_are_counted_on_request():
    mage = {"name": "Ann", "side": "us", "class": "magic-user", "level": 5, "hp": 60}
    wand = {"items": ["wand of magic missiles (1 charge)"]}
    encounter = Encounter(rules=["adnd"], distance=30, combatant=[mage | wand, OGRES.combatant[2]])
    assert simulate(encounter, 5, seed=1, fast=False).supplies is None
    [used] = simulate(encounter, 5, seed=1, fast=False, supplies=True).supplies
    assert (used.who, used.unit, used.chance, used.mean) == (
        "Ann",
        "charges",
        pytest.approx(1),
        pytest.approx(1),
    )
