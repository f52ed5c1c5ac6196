import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import affray_adnd
from affray import Encounter, Fight, load
from affray.testing import check_conformance
from affray_addon_initiative import plugin
from affray_addon_initiative.commands import app

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "addon_initiative.md").read_text(encoding="utf-8")

AMBUSH = """
rules = ["adnd", "addon_initiative"]
options.addon_initiative.room = 25
combatant = [
  { name = "Pike", side = "us", class = "fighter", level = 7, hp = 30, weapons = ["pike"], armour = "plate" },
  { name = "Bow", side = "us", class = "thief", level = 3, abilities = { dex = 17 }, weapons = ["dagger", "sling"] },
  { name = "Wand", side = "us", rank = "rear", class = "magic-user", level = 5, spells = ["sleep", "fireball"] },
  { name = "Orc", side = "them", count = 4, stats = "AC 6; HD 1; D 1-8", weapons = ["mace"], surprises_on = 4 },
  { name = "Bear", side = "them", stats = "AC 6; HD 5; hp 25; #AT 3; D 1-3/1-3/1-6; SZ L" },
]
"""


def encounter(text, **keys):
    return Encounter.model_validate(tomllib.loads(text) | keys)


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_conformance():
    check_conformance(encounter(AMBUSH), fights=2)


@pytest.mark.parametrize("modules", [("addon_initiative", "derenworld"), ("derenworld", "addon_initiative")])
def test_conformance_beside_derenworld(modules):
    pytest.importorskip("affray_derenworld")
    house_rules = load(ROOT / "examples" / "house_rules.toml")
    check_conformance(house_rules.model_copy(update={"rules": ("adnd", *modules)}), fights=1)


def test_other_games_act_on_their_sides_segment():
    for game in ("battledawn", "d20pool", "polaris", "derenworld"):
        pytest.importorskip(f"affray_{game}")
    crossover = load(ROOT / "examples" / "crossover.toml")
    quiet = {"disable": ("adnd.surprise", "addon_initiative.surprise"), "distance": 0}
    fight = Fight.start(crossover.model_copy(update=quiet), seed=1)
    when = {
        each["values"].get("actor"): each["when"]
        for each in fight.do("next = 4 2").events[::-1]
        if each["when"]
    }
    assert [when[name] for name in ("Diver", "Adept", "Sorrel")] == ["segment 2", "segment 4", "segment 4"]


def test_a_battledawn_unit_acts_on_its_sides_segment(fight, post):
    pytest.importorskip("affray_battledawn")
    company = {"stats": "AC 7; HD 1; hp 5; D 1-8", "battledawn": {"unit": 20}}
    battle = fight(company, post, rules=("battledawn", "adnd", "addon_initiative"))
    events = battle.play("next = 2 5").events
    assert {each["when"] for each in events if each["values"].get("actor") == "Ann"} == {"segment 5"}


@pytest.mark.parametrize("modules", [("addon_initiative", "derenworld"), ("derenworld", "addon_initiative")])
def test_the_later_module_rules_on_a_parry(fight, hero, modules):
    pytest.importorskip("affray_derenworld")
    duel = fight(hero(abilities={"str": 17}), hero(), rules=("adnd", *modules))
    duel.do("Ann parry")
    roll = duel.play("next = 1 6").roll("to hit")
    parts = [each["rule"] for each in (*roll["modifiers"], *roll["basis"])]
    assert [rule for rule in parts if rule.endswith(".parry")] == [f"{modules[-1]}.parry"]


def test_the_table_from_the_text_has_every_rule_and_no_other():
    section = PAGE.partition("## From the text to our rules")[2].partition("\n## ")[0]
    named = set(re.findall(r"^\|[^|]+\| `(\w+\.\w+)` \|", section, re.M))
    assert named - set(affray_adnd.plugin.rules) == set(plugin.rules)


def test_the_manual_has_every_action():
    actions = [action.name for rule in plugin.rules.values() for action in rule.actions]
    assert [name for name in actions if f"| `{name}" not in PAGE] == []


@pytest.mark.parametrize("rule", plugin.rules)
def test_each_rule_can_be_disabled(rule):
    assert Fight.start(encounter(AMBUSH, disable=[rule]), seed=3, play=True).status()["winner"]


def test_the_pages_round_shows_when_each_blow_and_spell_lands():
    fight = Fight.start(encounter(block("toml")), seed=0)
    for line in block("text").splitlines():
        fight.do(line)
    status = fight.status()
    assert status["waiting_for"]["who"] == "Aldric"
    assert len(status["marks"]) == 10
    assert [(each["when"], each["text"]) for each in status["timeline"]] == [
        ("segment 3", "Mira finishes fireball"),
        ("segment 4", "Ogre to attack Mira"),
    ]


@pytest.mark.parametrize("line", block("sh").splitlines())
def test_the_pages_look_ups_run(line):
    assert CliRunner().invoke(app, shlex.split(line)[2:]).exit_code == 0
