"""How long a condition lasts, and other lines that hold a length of time, a range or a list."""

import pytest
from toys import brawl, fencing

from affray import AffrayError
from affray.testing import tiny_fight

WALL = {"guard": 99}


def turns_lost(*lines, who="Bob", real=False):
    fight = tiny_fight([brawl], WALL | {"rolls": "real" if real else "auto"}, WALL, max_rounds=30)
    for line in (*lines, "auto"):
        fight.do(line)
    return str(fight.log()).count(f"{who} reels")


@pytest.mark.parametrize(
    ("span", "turns"),
    [
        ("for 2 rounds", 2),
        ("2 rds", 2),
        ("for two turns", 2),
        ("(3 rounds)", 3),
        ("for a minute", 1),
        ("until end of next turn", 1),
        ("until the end of his next turn", 1),
        ("until end of round", 1),
        ("for 1d4+1 rounds = 3", 4),
        ("for 2-8 rounds = 1 2", 3),
    ],
)
def test_a_condition_covers_so_many_turns(span, turns):
    assert turns_lost(f"mark Bob dazed {span}") == turns


def test_in_a_game_of_ten_round_turns_a_turn_is_ten_rounds():
    orc = {"stats": "AC 6; HD 1; D 1-8"}
    fight = tiny_fight(["adnd"], orc, orc)
    assert "for 20 rounds" in str(fight.do("mark Bob held for 2 turns"))
    assert "for 1 round." in str(fight.do("mark Bob held until end of next turn"))
    fight.do("wait 3 turns")
    assert fight.history.snapshot()["passed"] == [[1800, False]]


@pytest.mark.parametrize(
    "span",
    [
        "until rescued",
        "until Ann's next turn",
        "for 3 moons",
        "for -1 rounds",
        "for about an hour",
        "for 1d4",
        "pendant un moment",
    ],
)
def test_an_end_that_cannot_be_kept_is_refused(span):
    with pytest.raises(AffrayError, match="how long it lasts"):
        tiny_fight([brawl], {}, {}).do(f"mark Bob held {span}")


@pytest.mark.parametrize("name", ["second wind", "lost turn", "marked for death", "level 2 curse"])
def test_a_name_may_sound_like_a_length_of_time(name):
    fight = tiny_fight([brawl], {}, {})
    fight.do(f"mark Bob {name}")
    assert (fight["Bob"]["conditions"], fight["Bob"]["until_round"]) == ([name], {})


@pytest.mark.parametrize(
    ("first", "then", "turns"), [("for 5 rounds", 2, 2), ("for 1 round", 3, 3), ("", 1, 1)]
)
def test_marking_again_sets_the_length(first, then, turns):
    assert turns_lost(f"mark Bob dazed {first}", f"mark Bob dazed for {then} rounds") == turns


def test_a_newcomers_condition_covers_its_first_turn():
    lines = ("next = 6", "add Wolf to them: guard = 99", "mark Wolf dazed for 1 round")
    assert turns_lost(*lines, who="Wolf", real=True) == 1


def test_a_condition_given_while_initiative_is_awaited_covers_that_rounds_turn():
    assert turns_lost("next", "mark Bob dazed for 1 round", real=True) == 1


@pytest.mark.parametrize("named", ["orc1, 2", "orc1,2", "orc 1 and 2", "orc1-2", "Orc 1, Orc 2"])
def test_two_numbers_are_not_run_together(named):
    fight = tiny_fight([brawl], {}, {"name": "Orc", "count": 12})
    fight.do(f"hurt {named} 1")
    assert [who["name"] for who in fight.status()["combatants"] if who["grit"] < 10] == ["Orc 1", "Orc 2"]


@pytest.mark.parametrize("line", ["hurt orc1/2 1", "hurt orc1.2 1", "now Ann attack orc1+2", "why orc1,2"])
def test_nor_are_they_with_another_sign_between(line):
    with pytest.raises(AffrayError, match=r"nobody called|no such target|no combatant"):
        tiny_fight([brawl], {}, {"name": "Orc", "count": 12}).do(line)


def test_damage_may_be_a_range():
    fight = tiny_fight([brawl], {}, {})
    fight.do("hurt Bob 2-8 = 3 4")
    assert fight["Bob"]["grit"] == 3


def test_any_dice_can_be_rolled_while_a_roll_is_waiting():
    fight = tiny_fight([fencing], {"rolls": "real"}, {})
    fight.do("now Ann lunge Bob")
    assert "1d12 gives 7." in str(fight.do("roll 1d12 = 7"))
    assert (fight.status()["waiting_for"]["about"], fight.log(players=True).events) == ("lunge", [])


@pytest.mark.parametrize(
    ("typed", "until"),
    [
        ("dazed, wet for 2 rounds", {"dazed": 2, "wet": 2}),
        ("dazed and wet for half an hour", {"dazed": 30, "wet": 30}),
        ("tarred and feathered for 1 round", {"tarred and feathered": 1}),
    ],
)
def test_several_conditions_on_one_line(typed, until):
    fight = tiny_fight([brawl], {}, {})
    fight.do(f"mark Bob {typed}")
    assert fight["Bob"]["until_round"] == until


def test_a_run_that_goes_past_the_last_copy_is_refused():
    with pytest.raises(AffrayError, match='nobody called "orc 12"'):
        tiny_fight([brawl], {}, {"name": "Orc", "count": 8}).do("hurt orc 7-12 1")


def test_a_newcomers_keys_need_no_quotes():
    fight = tiny_fight([brawl], {}, {})
    for line in ("add Ogre to them: grit = 20, punch = 1-10", "now Ogre attack Ann = 20 9"):
        fight.do(line)
    assert (fight["Ogre"]["grit"], fight["Ann"]["grit"]) == (20, 1)


def test_a_copy_can_be_named_by_its_last_word_and_its_number():
    fight = tiny_fight([brawl], {}, {"name": "Giant leech", "count": 12})
    fight.do("hurt leech1 1")
    assert [who["name"] for who in fight.status()["combatants"] if who["grit"] < 10] == ["Giant leech 1"]
