import json

import pytest
from typer.testing import CliRunner

from affray_d20pool.commands import app


@pytest.mark.parametrize(("needs", "result"), [(1, "task_done"), (2, "task_done"), (3, "task_failed")])
def test_two_good_dice_of_five(table, needs, result):
    outcome = table().play(f"now Ann task crochetage needs {needs} = 2 6 7 15 20")
    assert f"d20pool.{result}" in outcome.kinds


def test_a_task_takes_the_whole_turn(table):
    at = table()
    at.roll(2, 5, 6, 7, 20)
    assert "manages the Knowledge task: 3 good dice, 3 needed" in at.play("Ann task knowledge needs 3").text
    assert at["Bob"]["hp"] == 30


def test_three_dice_is_the_hardest(table):
    at = table()
    assert "1 to 3" in at.refusal("now Ann task climb needs 4")
    at.roll(1, 2, 3, 4, 5)
    assert "1 to 3" in at.refusal("Ann assign 1 2 3 4 climb needs 4")
    assert "has only 2" in at.refusal("Ann assign 1 2 climb needs 3")
    assert "d20pool.task_done" in at.play("Ann assign 1 2 3 escalade difficulté 3").kinds


def test_without_the_rule_one_die_is_all_that_is_asked(table):
    at = table(disable=["d20pool.hard_tasks"])
    at.roll(1, 2, 3, 4, 5)
    assert "one die without the rule" in at.refusal("Ann assign 1 2 climb needs 2")


def test_the_chances_with_a_skill_of_6():
    chances = json.loads(CliRunner().invoke(app, ["task", "6", "--json"]).stdout)["chances"]
    assert chances == pytest.approx({"1": 0.832, "2": 0.472, "3": 0.163}, abs=0.0005)
    assert "47.2%" in CliRunner().invoke(app, ["task", "6"]).stdout


def test_the_skills_are_listed():
    assert "Tirer droit" in CliRunner().invoke(app, ["skills"]).stdout
    skills = json.loads(CliRunner().invoke(app, ["skills", "--json"]).stdout)["skills"]
    assert {"name": "landing", "group": "Athletics", "french": ["Réception"]} in skills
