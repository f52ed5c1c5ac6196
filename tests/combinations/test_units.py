"""Units, and heroes who lead them, of every game."""

from itertools import product

import pytest

from affray import Encounter, Fight
from affray.table.files.encounters import demo_encounter
from affray.testing import check_conformance, tiny_fight
from affray_d20pool.shifts import DODGING

SYSTEMS = ["adnd", "battledawn", "d20pool", "polaris"]


def unit(sheet, members):
    return sheet | {"battledawn": {"unit": members}}


def leading(sheet, name):
    return sheet | {"battledawn": {"leads": name}}


def rules_for(*systems):
    return [*dict.fromkeys(system for system in systems if system != "battledawn"), "battledawn"]


@pytest.mark.parametrize(("one", "other"), list(product(SYSTEMS, repeat=2)))
def test_units_led_by_each_others_heroes_fight_to_the_end(soldier, veteran, one, other):
    sheets = unit(soldier[one], 60), unit(soldier[other], 30), leading(veteran[one], "Bob")
    ours = leading(veteran[other], "Ann") | {"side": "us"}
    fight = tiny_fight(rules_for(one, other), *sheets, ours, distance=20, seed=1)
    fight.play("auto")
    assert fight.winner == "us"
    assert fight["Bob"]["members"] < 30


@pytest.mark.parametrize(("attacker", "hero"), list(product(SYSTEMS, repeat=2)))
def test_any_unit_can_hurt_any_leader(soldier, attacker, hero):
    sheets = unit(soldier[attacker], 20), unit(soldier["adnd"], 5000), leading(soldier[hero], "Bob")
    fight = tiny_fight(rules_for(attacker, hero, "adnd"), *sheets)
    assert any(fight.play("now Ann attack Bob") and fight["Cid"]["health"] != "unhurt" for _ in range(30))


@pytest.mark.parametrize("system", SYSTEMS)
def test_units_of_each_game_conform(soldier, veteran, system):
    other = SYSTEMS[SYSTEMS.index(system) - 1]
    combatants = [
        unit(soldier[system], 13) | {"name": "Ours", "side": "east"},
        leading(veteran[other], "Ours") | {"name": "Captain", "side": "east"},
        unit(soldier[other], 12) | {"name": "Theirs", "side": "west"},
    ]
    check_conformance(Encounter(rules=rules_for(system, other), combatant=combatants, max_rounds=4), fights=1)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_unit_shows_its_members_and_not_one_members_health(soldier, system):
    fight = tiny_fight(rules_for(system), unit(soldier[system], 20), soldier[system])
    fight.play("hurt Ann 200")
    assert not {"hp", "vitality", "penalty"} & {gauge["name"] for gauge in fight["Ann"]["gauges"]}
    assert fight["Ann"]["members"] < 20
    assert fight["Ann"]["health"] != "unhurt"
    assert not fight["Ann"]["boxes"]


def test_a_d20pool_units_dodge_die_meets_every_file_of_one_attack_die(soldier):
    fight = tiny_fight(rules_for("d20pool"), *[unit(soldier["d20pool"], 20)] * 2)
    fight.set("Bob", DODGING, 2)
    outcome = fight.play("now Ann attack Bob", {"to hit": [9] * 20})
    assert (outcome.kinds.count("d20pool.dodges"), fight.get("Bob", DODGING)) == (20, 1)


def test_the_demonstration_mixes_games_and_is_short():
    demo = demo_encounter()
    assert {table["system"] for table in demo.combatant} == {"adnd", "battledawn"}
    assert all(Fight.start(demo, seed=seed, play=True).status()["rounds"] <= 12 for seed in range(5))
    check_conformance(demo, fights=1)
