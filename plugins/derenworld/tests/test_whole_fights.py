import re
import tomllib
from pathlib import Path

import pytest

import affray_adnd
from affray import Encounter, Fight, load
from affray.testing import check_conformance
from affray_derenworld import plugin

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/derenworld.md").read_text(encoding="utf-8")
EXAMPLE = Encounter.model_validate(tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]))
ORDERS = [("derenworld", "addon_initiative"), ("addon_initiative", "derenworld")]


def test_the_table_from_the_text_has_every_rule_and_no_other():
    section = MANUAL.partition("## From the text to our rules")[2].partition("\n## ")[0]
    named = set(re.findall(r"^\|[^|]+\| `(\w+\.\w+)` \|", section, re.M))
    assert named - set(affray_adnd.plugin.rules) == set(plugin.rules)


def test_the_manual_has_every_action():
    actions = [action.name for rule in plugin.rules.values() for action in rule.actions]
    assert [name for name in actions if f"| `{name}" not in MANUAL] == []


def test_the_manuals_example():
    game = Fight.start(EXAMPLE, seed=1)
    for line in re.search(r"```text\n(.*?)```", MANUAL, re.S)[1].splitlines():
        game.do(line)
    # Against an ogre the long sword's d12 becomes 2d8.
    assert "2d8 [6, 3] +1 expert (derenworld.mastery) = 10" in str(game.log())


@pytest.mark.parametrize("rule", plugin.rules)
def test_a_fight_runs_without(rule):
    game = Fight.start(EXAMPLE.model_copy(update={"disable": (rule,)}), seed=1, play=True)
    assert game.winner
    assert f"({rule})" not in str(game.log())


@pytest.mark.parametrize("rules", [("derenworld",), *ORDERS], ids=" then ".join)
def test_conformance(rules):
    for name in rules:
        pytest.importorskip(f"affray_{name}")
    check_conformance(EXAMPLE.model_copy(update={"rules": rules, "max_rounds": 6}), fights=1)


@pytest.mark.parametrize("name", ["house_rules", "siege", "crossover"])
def test_the_examples_play(name):
    encounter = load(ROOT / f"examples/{name}.toml")
    for needed in encounter.rules:
        pytest.importorskip(f"affray_{needed}")
    assert Fight.start(encounter, seed=1, play=True).winner


@pytest.mark.parametrize("rules", [*ORDERS, ("derenworld", "battledawn")], ids=" then ".join)
def test_late_blows_keep_their_place_whoever_orders_the_round(fight, hero, orc, rules):
    for name in rules:
        pytest.importorskip(f"affray_{name}")
    duellist = hero(styles=["two_weapon"], abilities={"str": 15, "dex": 16}, off_hand="dagger")
    told = fight(duellist, orc(), rules=rules, distance=0).play("next round")
    assert told.rolls("to hit")[-1]["modifiers"][0]["reason"] == "second weapon"


@pytest.mark.parametrize("rules", ORDERS, ids=" then ".join)
def test_an_archer_spares_friends_in_either_order(fight, hero, dummy, rules):
    pytest.importorskip("affray_addon_initiative")
    archer = hero(styles=["archery"], weapons=["short bow"])
    game = fight(archer, dummy(hp=900), hero(side="us"), rules=rules, distance=10)
    for line in ["now Cid close Bob", "now Cid attack Bob", *["now Ann shoot Bob"] * 10]:
        game.play(line)
    assert game["Cid"]["hp"] == 40


@pytest.mark.parametrize("rules", [("derenworld",), *ORDERS], ids=" then ".join)
@pytest.mark.parametrize("action", ["charge", "close"])
def test_an_ambush_comes_first_whoever_orders_the_round(fight, hero, orc, rules, action):
    for name in rules:
        pytest.importorskip(f"affray_{name}")
    game = fight(hero(), orc(), rules=rules, distance=15)
    for line in ("Ann ambush", "Bob pass", "next round", f"Bob {action} Ann"):
        game.play(line)
    rolls = [roll for _ in range(2) for roll in game.play("next round").rolls("to hit")]
    assert rolls[0]["who"] == "Ann"
