import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def own_rules():
    folder = Path(os.environ["AFFRAY_HOME"], "rules")
    folder.mkdir(parents=True)
    return folder


def test_a_house_rule_in_one_file(affray, examples):
    load = ("--load", examples / "criticals.py")
    affray("start", examples / "skirmish.toml", *load)
    assert affray.json("do", "now orc1 attack fighter1 = 20 4", *load)["combatants"][0]["hp"] == 14 - 8
    assert "×2 natural 20 (house.criticals)" in affray("do", "why")
    assert "--load" in affray.refuses("do", "next")
    study = affray.json(
        "simulate", examples / "skirmish.toml", *load, "--compare", "house.criticals", "--fast", "-j", 2
    )
    assert (study["traced"], study["warning"]) == (True, "")
    assert study["rounds"]["interval"][1] < 0


def test_a_file_in_the_users_folder_is_there_to_be_listed(affray, examples, own_rules, tmp_path):
    shutil.copy(examples / "criticals.py", own_rules / "house.py")
    assert "house" not in affray.json("rules", examples / "skirmish.toml")["plugins"]
    (tmp_path / "ours.toml").write_text(
        (examples / "skirmish.toml").read_text().replace('["adnd"]', '["adnd", "house"]')
    )
    assert affray.json("rules", "ours.toml")["plugins"] == ["adnd", "house"]


@pytest.mark.parametrize("name", ["trap", "trap.py", "./trap.py"])
def test_an_encounter_file_never_runs_code(affray, tmp_path, name):
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    (tmp_path / "gift.toml").write_text(f'rules = ["adnd", "{name}"]')
    assert "not installed" in affray.refuses("start", "gift.toml")
    assert not (tmp_path / "sprung").exists()


def test_a_broken_plugin_is_named_and_stops_no_other(affray, examples, own_rules):
    sources = {
        "typo": "import affary",
        "later": "from affray import Plugin\nplugin = Plugin('later', api=2)",
        "leaning": "from affray import Plugin\nplugin = Plugin('leaning', requires=['typo'])",
        "polaris": "",
    }
    for name, source in sources.items():
        (own_rules / f"{name}.py").write_text(source)
    errors = {each["name"]: each["error"] for each in affray.json("plugins")["plugins"]}
    assert "No module named 'affary'" in errors["typo"]
    assert "version 2 of affray's API" in errors["later"]
    assert "requires typo, which is broken" in errors["leaning"]
    assert all(claimant in errors["polaris"] for claimant in ("affray-polaris", "polaris.py"))
    assert affray.json("run", examples / "skirmish.toml")["over"]
    assert affray.json("demo")["over"]


@pytest.mark.parametrize("kind", [[], ["--system"]])
def test_a_new_plugins_tests_pass_at_once(affray, tmp_path, kind):
    affray("plugins", "new", "night-watch", *kind)
    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tmp_path / "affray-night-watch",
        capture_output=True,
        text=True,
    )
    assert "3 passed" in tests.stdout
    assert "exists" in affray.refuses("plugins", "new", "night_watch")


def test_a_new_system_fights_adnd_characters_with_no_further_work(affray, tmp_path):
    affray("plugins", "new", "duel", "--system")
    (tmp_path / "meeting.toml").write_text(
        """rules = ["adnd", "duel"]
        disable = ["adnd.morale"]
        combatant = [
            { name = "Guard", side = "old", system = "adnd", stats = "AC 7; HD 1; hp 5; D 1-8" },
            { name = "Rival", side = "new", system = "duel" },
        ]"""
    )
    results = affray.json(
        "simulate", "meeting.toml", "--load", "affray-duel/src/affray_duel/__init__.py", "--seed", 0
    )
    assert 0.4 < results["wins"]["new"] / (1 - results["draws"]) < 0.6
