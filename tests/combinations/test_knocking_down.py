"""A d20pool spell knocks down a combatant of any game, who then lies as that game says."""

import pytest

from affray import Encounter
from affray.testing import check_conformance, tiny_fight
from affray_adnd import PRONE as ADND_PRONE
from affray_d20pool.prone import PRONE as D20POOL_PRONE

SPELLS = [{"name": "gust", "knocks_down": True}, {"name": "slam", "knocks_down": True, "damage": 1}]
MAGE = {"system": "d20pool", "hp": 20, "mana": 4, "skills": {"spellcasting": 20}, "spells": SPELLS}


@pytest.mark.parametrize("spell", ["gust", "slam"])
@pytest.mark.parametrize(
    ("system", "condition"), [("adnd", "prone"), ("battledawn", "knocked down"), ("polaris", "prone")]
)
def test_the_victim_has_the_condition_of_their_own_game(soldier, system, condition, spell):
    fight = tiny_fight([system, "d20pool"], MAGE, soldier[system])
    assert not fight["Ann"]["not_played"]
    fight.play(f"now Ann cast {spell} Bob = 1")
    assert condition in fight["Bob"]["conditions"]


@pytest.mark.parametrize("system", ["adnd", "d20pool"])
def test_a_unit_stays_on_its_feet(soldier, system):
    unit = soldier[system] | {"battledawn": {"unit": 10}}
    fight = tiny_fight([*dict.fromkeys(["battledawn", system, "d20pool"])], MAGE, unit)
    assert "d20pool.ranks_hold" in fight.play("now Ann cast gust Bob = 1").kinds
    assert "prone" not in fight["Bob"]["conditions"]


def test_the_simulator_plays_it_alike(soldier):
    foes = [each | {"name": system, "side": "them"} for system, each in soldier.items()]
    mage = MAGE | {"name": "Mage", "side": "us", "hp": 90, "spells": SPELLS[1:]}
    check_conformance(Encounter(rules=list(soldier), combatant=[mage, *foes], max_rounds=4), fights=2)


@pytest.mark.parametrize("rules", [["adnd", "d20pool"], ["d20pool", "adnd"]])
def test_a_mark_means_the_condition_of_the_bearers_own_game(soldier, rules):
    fight = tiny_fight(rules, MAGE, soldier["adnd"], disable=["adnd.surprise"])
    fight.play("mark Ann prone")
    fight.play("mark Bob prone")
    assert (fight.get("Ann", D20POOL_PRONE), fight.get("Bob", ADND_PRONE)) == (1, 1)
