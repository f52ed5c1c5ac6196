"""Units of the other games, where those are installed."""

import tomllib
from pathlib import Path

import pytest

from affray import Encounter, Fight
from affray.testing import check_conformance, tiny_fight
from affray_battledawn.units.unit import COHESION, MEMBERS

EXAMPLES = Path(__file__).parents[3] / "examples"
ORC = {"stats": 'AC 6; MV 9"; HD 1; hp 5; #AT 1; D 1-8'}


def example(name):
    return tomllib.loads((EXAMPLES / name).read_text(encoding="utf-8"))


def unit(members, sheet):
    return sheet | {"battledawn": {"unit": members}}


@pytest.fixture
def adnd():
    pytest.importorskip("affray_adnd")
    return lambda *sheets, **keys: tiny_fight(["adnd", "battledawn"], *sheets, **keys)


def test_a_hundred_orcs_deal_the_damage_of_a_hundred_single_orcs(adnd):
    wall = unit(100_000, {"stats": "AC 6; HD 1; hp 8; #AT 1; D 1-8"})
    fight, attacks = adnd(unit(100, ORC), wall, disable=["battledawn.spread"]), 75
    before = fight.get("Bob", COHESION)
    for _ in range(attacks):
        fight.play("now Ann attack Bob")
    # THAC0 19 hits AC 6 on 13 or more.
    assert (before - fight.get("Bob", COHESION)) / attacks == pytest.approx(100 * 8 / 20 * 4.5, rel=0.1)


def test_a_fireball_covers_as_many_orcs_as_its_area_holds(adnd):
    wizard = {"class": "magic-user", "level": 5, "hp": 14, "spells": ["fireball"]}
    fight = adnd(wizard, unit(200, ORC), distance=30)
    fight.play("now Ann cast fireball Bob", {"damage": [6] * 5})
    # A radius of 20 feet is 116 square metres.
    assert fight.get("Bob", MEMBERS) == 200 - 116 // 4


def test_sleep_does_not_take_a_whole_unit(adnd, seen):
    wizard = {"class": "magic-user", "level": 1, "hp": 4, "spells": ["sleep"]}
    fight = adnd(wizard, unit(200, ORC), distance=10)
    fight.play("now Ann cast sleep Bob")
    assert seen(fight, "Bob")["conditions"] == []
    assert seen(fight, "Bob")["members"] >= 200 - 16


def test_the_siege_conforms(adnd):
    siege = example("siege.toml") | {"rules": ["adnd", "battledawn"]}
    for combatant in siege["combatant"]:
        combatant.pop("derenworld", None)
    check_conformance(Encounter(**siege, max_rounds=5), fights=1)


@pytest.mark.parametrize("game", ["adnd", "polaris", "d20pool"])
@pytest.mark.parametrize("order", [1, -1], ids=["our round", "theirs"])
def test_units_and_leaders_of_two_games_fight_to_the_end(game, order):
    pytest.importorskip(f"affray_{game}")
    everybody = example("soldiers.toml")["combatant"]
    combatants = []
    for system in (game, "battledawn"):
        soldier, veteran = (each | {"side": system} for each in everybody if each["system"] == system)
        combatants += [unit(60, soldier), veteran | {"battledawn": {"leads": soldier["name"]}}]
    encounter = Encounter(rules=(game, "battledawn")[::order], distance=20, combatant=combatants)
    status = Fight.start(encounter, seed=1, play=True).status()
    assert status["rounds"] < 100
    assert all(who["members"] < 60 for who in status["combatants"] if "members" in who)


@pytest.mark.parametrize("game", ["adnd", "polaris", "d20pool"])
def test_every_games_attacks_can_find_a_leader(game):
    pytest.importorskip(f"affray_{game}")
    soldier = next(each for each in example("soldiers.toml")["combatant"] if each["system"] == game)
    sheet = {key: value for key, value in soldier.items() if key not in ("name", "side")}
    leader = sheet | {"battledawn": {"leads": "Bob"}}
    fight = tiny_fight([game, "battledawn"], unit(20, sheet), unit(1000, sheet), leader)
    assert any("battledawn.finds_hero" in fight.play("now Ann attack Bob").kinds for _ in range(10))
