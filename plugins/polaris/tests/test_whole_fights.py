import json
import re
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from affray import Encounter, Fight, load
from affray.testing import check_conformance
from affray_polaris import plugin
from affray_polaris.commands import app

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "polaris.md").read_text(encoding="utf-8")
EXAMPLE = Encounter.model_validate(tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]))


def test_conformance():
    adept = {
        "name": "Adept",
        "side": "crew",
        "powers": {"wave": 9},
        "ambush": "hidden",
        "weapons": ["stun pistol"],
    }
    varied = EXAMPLE.model_copy(update={"combatant": (*EXAMPLE.combatant, adept), "max_rounds": 6})
    check_conformance(varied, fights=3)
    check_conformance(load(ROOT / "examples" / "polaris.toml"), fights=1)


@pytest.mark.parametrize("rule", [rule.name for rule in plugin.rules.values() if not rule.essential])
def test_the_demo_plays_without_each_rule(rule):
    encounter = load(plugin.demos[0]).model_copy(update={"disable": (rule,), "max_rounds": 4})
    assert Fight.start(encounter, seed=1, play=True).status()["over"]


def rows_of_rules():
    """Yield the cells of each row in the manual's tables of rules."""
    tables = MANUAL.partition("\n## From the game's rules to ours")[2].partition("\n## ")[0]
    for line in tables.splitlines():
        if line.startswith("| ") and not line.startswith(("| The game's rule", "| Source", "| **")):
            yield [cell.strip() for cell in line.strip("|").split("|")]


def test_the_manuals_tables_name_every_rule_and_no_other():
    named = {name for _, _, ours, _ in rows_of_rules() for name in re.findall(r"`([\w.]+)`", ours)}
    assert named == set(plugin.rules)
    assert set(re.findall(r"`(polaris\.\w+)`", MANUAL)) == set(plugin.rules)


def test_a_rule_of_the_game_that_none_of_ours_plays_is_explained():
    for rule, source, ours, remark in rows_of_rules():
        assert source in ("Summary", "Unverified", "Both", "Ours"), rule
        assert "`polaris." in ours or (ours == "None" and remark), rule


def test_the_manual_marks_the_rules_that_cannot_be_disabled():
    marked = set(re.findall(r"`(polaris\.\w+)` \*", MANUAL))
    assert marked == {name for name, rule in plugin.rules.items() if rule.essential}


def test_the_manuals_lines():
    fight = Fight.start(EXAMPLE, seed=1)
    for line in "".join(re.findall(r"```text\n(.*?)```", MANUAL, re.S)).splitlines():
        assert fight.do(line).events


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("sonscan solid", {"blocked": True}),
        ("sonscan broken --penalty 6", {"active": -6, "passive": -3}),
        ("margin 13", {"modifier": 5}),
        ("wound 22 head", {"wound": "critical", "shock": -10}),
        ("incident 83", {"penalty": 7}),
    ],
)
def test_look_ups(words, expected):
    assert expected.items() <= json.loads(CliRunner().invoke(app, [*words.split(), "--json"]).output).items()
