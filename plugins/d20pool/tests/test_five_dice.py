import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import AffrayError, Moment, Plugin, PluginError, declare, hooks, take_turn
from affray.testing import tiny_fight


def test_five_dice_are_shown_and_the_fight_waits(table):
    at = table()
    assert "Ann has 3, 7, 7, 13 and 20 to spend." in at.roll(13, 7, 20, 3, 7).text
    assert (at.waiting["kind"], at.waiting["who"]) == ("order", "Ann")
    assert "3, 7, 7, 13, 20" in at.waiting["text"]


def test_a_die_succeeds_at_the_skill_and_not_above(table):
    at = table()
    at.roll(3, 12, 13, 14, 20)
    assert "13 cannot succeed at Strike, which needs 12 or less" in at.refusal("Ann assign 13 strike")
    at.play("Ann assign 3 12 strike Bob", damage=[5, 2])
    assert at["Bob"]["hp"] == 30 - 5 - 2


def test_an_untrained_skill_is_6(table):
    at = table()
    at.roll(6, 7, 13, 14, 20)
    assert "needs 6 or less" in at.refusal("Ann assign 7 climb")
    assert "d20pool.task_done" in at.play("Ann assign 6 climb").kinds


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("3 3 strike Bob", "the 3 is spent twice"),
        ("3 strike Bob, 3 dodge", "the 3 is spent twice"),
        ("4 strike Bob", "there is no 4 among the dice, which are 3, 7, 7, 13, 20"),
        ("strike Bob", "names no die"),
        ("3 7", "say what"),
        ("", "say what the dice do"),
        ("3 strke Bob", 'Did you mean "strike"'),
        ("3 strike Bbo", 'no combatant "Bbo"'),
        ("3 strike Bob with swrod", 'Did you mean "sword"'),
        ("3 strike Bob 7 dodge", "parted by commas"),
        ("3 strike", "say whom to attack"),
        ("3 strike Bob and Cid", "a step of its own"),
        ("3 strike Ann", "somebody else"),
        ("3 shoot Bob", "no weapon on the sheet uses Straight Shot"),
        ("3 cast", "the sheet has no spells"),
        ("20 drink", "no potion left"),
        ("20 stand", "only somebody prone"),
        ("3 escape", "no hold to break"),
        ("else 3 dodge", "straight after the step"),
        ("3 climb else", 'after "else"'),
        ("3 dodge, " * 31, "30 parts at most"),
    ],
)
def test_an_illegal_assignment_is_refused_and_the_dice_are_kept(table, line, reason):
    at = table({}, {}, {})
    at.roll(3, 7, 7, 13, 20)
    assert reason in at.refusal(f"Ann assign {line}")
    at.play("Ann assign 7 7 strike Bob", damage=[1, 2])
    assert at["Bob"]["hp"] == 27


@pytest.mark.parametrize(
    "line",
    [
        "assign 3 7 strike Bob, 9 dodge",
        "assign 3, 7: sword at bob; 9 dodge",
        "assign 3+7 attack with the sword then 9 dodge",
        "assign strike Bob with 3 and 7, dodge with 9",
        "attribuer 3 et 7 Frapper Bob puis 9 en Esquive",
    ],
)
def test_one_assignment_in_several_wordings(table, line):
    at = table()
    at.roll(3, 7, 9, 13, 20)
    at.play(f"Ann {line}", damage=[4, 4])
    assert (at["Bob"]["hp"], at["Ann"]["conditions"]) == (22, ["dodging"])


WORDS = "3 7 20 99 , ; ( ) else strike Bob Ann dodge walk back 2 m with cast climb needs concentrate stop é -"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=9))
def test_any_line_is_played_or_refused(table, words):
    at = table({"class": "ranger", "mana": 1, "spells": [{"name": "bolt", "damage": "1d4"}]})
    at.roll(3, 7, 9, 13, 20)
    try:
        assert "affray.ordered" in at.play(f"Ann assign 3 {' '.join(words)}").kinds
    except PluginError:
        raise
    except AffrayError:
        assert "3, 7, 9, 13, 20" in at.waiting["text"]


def test_dice_cannot_be_assigned_before_they_are_rolled(table):
    assert "no dice are on the table" in table().refusal("Ann assign 3 strike Bob")


def test_a_bare_assign_drops_a_standing_order(table):
    at = table()
    at.play("Ann attack Bob")
    at.play("Ann assign")
    at.roll(3, 7, 9, 13, 20)
    assert (at.waiting["who"], at["Bob"]["hp"]) == ("Ann", 30)


def test_now_rolls_one_die_and_leaves_the_five(table):
    at = table()
    at.roll(3, 7, 9, 13, 20)
    hit = at.play("now Ann attack Bob = 12 6").roll("to hit")
    assert (hit["dice"], hit["needs"], hit["under"], at["Bob"]["hp"]) == ("d20", 12, True, 24)
    assert "d20pool.misses" in at.play("now Ann attack Bob = 13").kinds
    assert "d20pool.out_of_turn" in at.play("now Ann assign 3 strike Bob").kinds
    at.play("Ann assign 3 7 9 strike Bob", damage=[1, 1, 1])
    assert at["Bob"]["hp"] == 21


def test_one_who_is_felled_while_the_turn_waits_loses_it(table):
    at = table({}, {}, {"side": "us"})
    at.roll(1, 1, 1, 1, 1)
    at.play("hurt Ann 30")
    at.play("next")
    assert (at.waiting["who"], at["Bob"]["hp"]) == ("Bob", 30)


def test_dice_are_seen_under_an_initiative_that_asks_for_declarations(table):
    early = Plugin("early")

    @early.rule("declaring", "Declare, and then act.").on(hooks.initiative)
    def declare_first(ctx):
        ctx.everyone().each(declare(), Moment.DECLARE)
        ctx.everyone().each(take_turn(), Moment.TURN)
        return True

    ann = {"hp": 9, "orders": "person", "weapons": [{"name": "club", "damage": 2}]}
    fight = tiny_fight(["d20pool", early], ann, {"hp": 9})
    fight.play("next")
    fight.play("Ann assign", {"five dice": [1, 2, 3, 4, 5]})
    fight.play("Ann assign 1 2 strike")
    assert fight["Bob"]["hp"] == 5


def test_a_turn_waits_from_one_process_to_the_next(root, tmp_path):
    def affray(*words):
        environment = os.environ | {"AFFRAY_DB": str(tmp_path / "fights.db")}
        command = [sys.executable, "-m", "affray", *words, "--json"]
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

    file = tmp_path / "post.toml"
    file.write_text(
        (root / "examples/d20pool.toml").read_text().replace("con = 2", 'con = 2\norders = "person"')
    )
    affray("start", str(file), "--dice", "1,2,3,4", "--seed", "0")
    rolled = affray("do", "next = 15 20 20 20 20")
    assert not any(
        roll["purpose"] == "concentration" for event in rolled["events"] for roll in event["rolls"]
    )
    after = affray("do", "Sorrel assign 15 strike thug1 concentrate = 3 8")
    assert after["combatants"][1]["hp"] == 18 - (8 + 2)


def test_the_words_offered_make_an_assignment(table):
    game = table({"potions": 1})

    def offered():
        return game.fight.ask("Ann", lambda ctx: ctx.rulebook.actions["d20pool"]["assign"].words(ctx))

    assert offered() == {}
    game.roll(9, 3, 20, 3, 11)
    assert offered() == {
        "Dice": ["3", "3", "9", "11", "20"],
        "Use": ["attack", "strike", "dodge", "wrestle", "walk", "run", "back", "drink"],
        "Then": [",", "else"],
    }
    assert "d20pool.hits" in game.play("Ann assign 3 9 strike Bob , 3 dodge , 20 walk back").kinds
