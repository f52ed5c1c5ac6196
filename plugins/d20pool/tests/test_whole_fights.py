import pytest

from affray import Encounter, Fight, load
from affray.testing import check_conformance
from affray_d20pool import plugin

MAGES = Encounter(
    rules=["d20pool"],
    distance=25,
    max_rounds=12,
    combatant=[
        {
            "name": "Mage",
            "side": "tower",
            "count": 2,
            "hp": 14,
            "mana": 8,
            "rank": "rear",
            "target": "weakest",
            "skills": {"spellcasting": 13},
            "spells": [
                {"name": "blaze", "cost": 3, "damage": "1d6", "range": 30, "squares": 9},
                {"name": "mend", "heal": "1d6", "squares": 8},
            ],
        },
        {"name": "Ape", "side": "wild", "count": 2, "hp": 12, "target": "random", "skills": {"wrestle": 14}},
        {"name": "Scout", "side": "third", "class": "ranger", "hp": 12, "orders": "person", "potions": 2},
    ],
)


def test_the_example_conforms(root):
    check_conformance(root / "examples/d20pool.toml", fights=2)


@pytest.mark.parametrize("encounter", [plugin.demos[0], MAGES], ids=["demo", "mages"])
def test_varied_encounters_conform(encounter):
    check_conformance(encounter, fights=2)


@pytest.mark.parametrize("rule", [name for name, rule in plugin.rules.items() if not rule.essential])
def test_a_fight_is_played_out_with_any_rule_disabled(rule):
    encounter = load(plugin.demos[0]).model_copy(update={"disable": (rule,), "max_rounds": 15})
    fight = Fight.start(encounter, seed=1, play=True)
    assert fight.status()["over"]
    assert f"({rule})" not in str(fight.log())
    assert ("hits" in str(fight.log())) == (rule != "d20pool.default_assignment")
