import pytest
from toys import brawl, fencing

from affray import AffrayError, RefusedError
from affray.table.commands import advancing
from affray.testing import tiny_fight


@pytest.fixture
def fight():
    party = [{"name": "Maître Éloi"}, {"name": "Aldric", "side": "us"}, {"name": "Alwin", "side": "us"}]
    return tiny_fight([brawl], *party, {"name": "Orc", "count": 16}, {"name": "Rest"})


@pytest.mark.parametrize(
    ("line", "who", "order"),
    [
        ("Aldric attack orc3", "Aldric", "attack Orc 3"),
        ("ALD attacks ORC 12", "Aldric", "attack Orc 12"),
        ("maitreeloi punch orc 1 with a left hook", "Maître Éloi", "attack Orc 1 (left hook)"),
        ("eloi att rush at orc1", "Maître Éloi", "attack Orc 1 (rush)"),
        ("Aldric daze orc1 2", "Aldric", "daze Orc 1 (rounds 2)"),
        ("orcs attack Alwin", "Orc 16", "attack Alwin"),
        ("them attack", "Rest", "attack"),
        ("Rest attack Alwin", "Rest", "attack Alwin"),
    ],
)
def test_orders(fight, line, who, order):
    fight.do(line)
    assert fight[who]["order"] == order


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("Al attack orc3", "could be Aldric or Alwin"),
        ("Aldric attack orc", "could be Orc 1, "),
        ("Aldric attack orc 17", 'nobody called "orc 17"'),
        ("Aldrik attack orc3", 'Did you mean "Aldric"'),
        ("Aldric atack orc3", 'Did you mean "attack"'),
        ("Aldric attack orc3 fiercely", "no such target or choice"),
        ("Aldric attack orc3 orc4", "takes one target"),
        ("Aldric", "Say what Aldric does"),
        ("hurt orc3", "Say how much"),
        ("hurt Orc 3", "Say how much"),
        ("hurt Orc 17 6", 'nobody called "Orc 17"'),
        ("hurt orc3 -6", "from 0"),
        ("now Aldric attack orc3 = 21", "no face 21"),
        ("now Aldric attack orc3 = 2 6", "Left over"),
        ("Aldric attack orc3 = 17", "Left over"),
        ("17 6", "No roll is waiting"),
        ("wait a fortnight", "Say how long"),
        ("x" * 5000, "at most 4,000"),
    ],
)
def test_a_bad_line_says_why_and_changes_nothing(fight, line, says):
    before = fight.history.snapshot()
    with pytest.raises(AffrayError, match=says):
        fight.do(line)
    assert fight.history.snapshot() == before


def test_a_number_after_a_name_is_not_part_of_it(fight):
    fight.do("hurt orc1 6")
    assert (fight["Orc 1"]["grit"], fight["Orc 16"]["grit"]) == (4, 10)


def test_an_order_stands_until_its_target_falls(fight):
    fight.do("Aldric attack orc3")
    fight.play("next", {"initiative": [6, 1]})
    fight.do("heal Aldric 99")
    assert fight["Aldric"]["order"] == "attack Orc 3"
    fight.do("hurt orc3 99")
    assert "lapses: the target is down" in fight.play("next", {"initiative": [6, 1]}).text


def test_a_refusal_gives_its_reason():
    with pytest.raises(RefusedError, match="Ann cannot daze: the target is out of reach"):
        tiny_fight([brawl], {}, {}, distance=30).do("Ann daze Bob")


def test_healing_is_logged_as_what_was_gained():
    fight = tiny_fight([brawl], {}, {})
    fight.do("hurt Ann 2")
    assert "regains 2" in str(fight.do("heal Ann 5"))


@pytest.mark.parametrize("sheets", [[], [{}], [{}, {"grit": 1}]])
def test_advancing_a_fight_that_is_empty_or_over_changes_nothing(sheets):
    fight = tiny_fight([brawl], *sheets)
    fight.do("auto")
    before = fight.history.snapshot()
    assert [str(fight.do(line)) for line in ("next", "auto")] == ["The fight is over."] * 2
    assert fight.history.snapshot() is before


def test_undo_brings_back_what_advancing_ended():
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99, "grit": 20})
    for line in ("now Ann daze Bob", "next", "undo"):
        fight.do(line)
    assert fight["Bob"]["until_round"] == {"dazed": 1}


def test_next_undo_next_bleeds_once():
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99, "grit": 20})
    for line in ("Ann cut Bob", "next", "undo", "next"):
        fight.do(line)
    assert fight["Bob"]["grit"] == 17


def test_a_new_line_ends_what_can_be_redone():
    fight = tiny_fight([brawl], {}, {})
    replies = [str(fight.do(line)) for line in ("undo", "hurt Bob 1", "undo", "hurt Bob 2", "redo")]
    assert (replies[0], replies[-1]) == ("There is nothing to undo.", "There is nothing to redo.")
    assert "takes 1" not in str(fight.log())


def test_bleeding_runs_its_course_while_time_passes():
    fight = tiny_fight([brawl], {}, {"grit": 100})
    fight.do("now Ann cut Bob")
    fight.do("wait 10 minutes")
    assert (fight["Bob"]["grit"], fight.status()["round"]) == (100 - 11 * 3, 0)


def test_why_shows_each_modifier_with_its_rule():
    fight = tiny_fight([brawl], {}, {})
    fight.do("now Ann attack Bob rush = 8")
    fight.do("now Bob attack Ann = 3")
    told = [line.strip() for line in str(fight.do("why Ann")).splitlines()]
    assert told == [
        "Ann misses Bob.",
        "Ann, to hit: d20 [8]",
        "+2 rushing (brawl.rush)",
        "= 10, needs 11: failure",
    ]


class TestWaiting:
    def test_an_action_begun_with_real_dice_waits_for_the_rest(self):
        fight = tiny_fight([brawl], {}, {})
        fight.do("now Ann attack Bob = 17")
        assert (fight.status()["waiting_for"]["about"], fight["Bob"]["grit"]) == ("damage", 10)
        fight.do("6")
        assert (fight.status()["waiting_for"], fight["Bob"]["grit"]) == (None, 4)

    def test_real_dice_are_asked_for_and_the_others_are_rolled(self):
        fight = tiny_fight([brawl], {"rolls": "real", "guard": 99}, {})
        asked = []
        for line in ("next", "4", "17 6"):
            fight.do(line)
            asked.append((wait := fight.status()["waiting_for"]) and (wait["who"], wait["about"]))
        assert asked == [("us", "initiative"), ("Ann", "to hit"), None]

    def test_a_damage_die_after_a_miss_is_not_given_to_somebody_else(self):
        fight = tiny_fight([brawl], {"rolls": "real"}, {})
        fight.play("next", {"initiative": [6, 1]})
        with pytest.raises(AffrayError, match="Left over"):
            fight.do("2 6")

    def test_a_line_out_of_turn_leaves_the_question_open(self):
        fight = tiny_fight([brawl], {"rolls": "real"}, {})
        fight.play("next", {"initiative": [6, 1]})
        for line in ("17", "hurt Bob 1d4 = 3", "now Bob attack Ann = 2", "5"):
            fight.do(line)
        assert fight["Bob"]["grit"] == 2

    def test_one_felled_out_of_turn_loses_the_turn_that_was_waiting(self):
        fight = tiny_fight([brawl], {"orders": "person"}, {"side": "us"}, {"guard": 99})
        fight.play("next", {"initiative": [6, 1]})
        fight.do("hurt Ann 99")
        assert fight.status()["waiting_for"] is None
        assert [roll["who"] for roll in fight.play("next").rolls("to hit")] == ["Bob", "Cid"]

    def test_a_person_is_waited_for_until_the_order_comes(self):
        fight = tiny_fight([brawl], {"orders": "person"}, {})
        fight.do("next")
        assert fight.status()["waiting_for"]["kind"] == "order"
        assert fight.play("Ann attack Bob").rolls("to hit", "Ann")

    def test_next_round_lets_the_tactic_fill_in(self):
        fight = tiny_fight([brawl], {"orders": "person"}, {})
        assert fight.play("next round").rolls("to hit", "Ann")

    def test_a_question_keeps_the_dice_rolled_before_it(self):
        fight = tiny_fight([fencing], {}, {"orders": "person"})
        fight.play("now Ann lunge Bob", {"lunge": [7]})
        assert fight.status()["waiting_for"]["choices"] == ["parry", "take it"]
        outcome = fight.play("take")
        assert (outcome.roll("lunge")["total"], outcome.rolls("parry")) == (7, [])

    @pytest.mark.parametrize(
        "lines", [["Ann attack Cid = 17 6"], ["Ann attack Cid", "17 6"], ["hurt Bob 10", "17 6"]]
    )
    def test_the_target_can_still_change_when_the_die_is_asked_for(self, lines):
        fight = tiny_fight([brawl], {"rolls": "real", "guard": 99}, {}, {})
        fight.do("Ann attack Bob")
        fight.play("next", {"initiative": [6, 1]})
        for line in lines:
            fight.do(line)
        assert (fight["Cid"]["grit"], fight["Bob"]["grit"] % 10, fight.status()["waiting_for"]) == (
            4,
            0,
            None,
        )

    def test_so_can_the_action_until_a_die_has_been_rolled(self):
        fight = tiny_fight([brawl], {"rolls": "real", "guard": 99}, {})
        fight.play("next", {"initiative": [6, 1]})
        assert not fight.play("Ann pass").rolls("to hit", "Ann")
        fight.do("Ann attack")
        fight.play("next", {"initiative": [6, 1]})
        fight.do("17")
        assert "finished first" in str(fight.do("Ann pass"))

    def test_typed_dice_are_not_taken_by_a_monster_who_rolls_first(self):
        fight = tiny_fight([brawl], {"rolls": "real", "guard": 99}, {})
        fight.play("next = 17 6", {"initiative": [1, 6]})
        assert fight["Bob"]["grit"] == 4


@pytest.mark.parametrize("some", ["Orc 6 to 8", "orc6 to orc8", "orc6-8", "orc 6, 7 and 8", "orc6, 7-8"])
def test_numbered_copies_can_be_named_together(fight, some):
    fight.do(f"hurt {some} 1")
    assert [who["name"] for who in fight.status()["combatants"] if who["grit"] == 9] == [
        "Orc 6",
        "Orc 7",
        "Orc 8",
    ]


def test_one_line_tells_only_so_many_events(monkeypatch):
    monkeypatch.setattr(advancing, "MAX_EVENTS", 20)
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99})
    # Each round tells who starts, and two misses.
    assert ('"auto" goes on' in str(fight.do("auto")), fight.status()["round"]) == (True, 7)


def test_a_side_called_players_can_be_given_an_order():
    fight = tiny_fight([brawl], {"side": "players"}, {})
    fight.do("players attack Bob")
    assert fight["Ann"]["order"] == "attack Bob"


@pytest.mark.parametrize(
    ("line", "fate"),
    [
        ("kill orc3", "dead"),
        ("orc3 dies", "dead"),
        ("the 3rd orc is dead", "dead"),
        ("orc3 est mort", "dead"),
        ("orc2, 3 and 4 surrender", "surrendered"),
        ("le 3e orc se rend", "surrendered"),
        ("orc3 has fled", "fled"),
    ],
)
def test_a_fate_can_be_stated(fight, line, fate):
    fight.do(line)
    assert (fight["Orc 3"]["fate"], fight["Orc 5"]["fate"]) == (fate, "standing")


@pytest.mark.parametrize(
    "line", ["Aldric takes 4 damage from the spider", "Aldric perd 4 pv à cause du piège"]
)
def test_the_cause_of_damage_is_kept_for_the_game_master(fight, line):
    assert line.split()[-1] in str(fight.do(line))
    assert fight["Aldric"]["grit"] == 6


def test_healing_fully(fight):
    fight.do("hurt Aldric 7")
    assert "7" in str(fight.do("heal Aldric fully"))
    assert fight["Aldric"]["grit"] == 10


def test_the_foes_are_those_on_no_side_of_the_players(fight):
    fight.do("players us")
    fight.do("hurt all foes 3")
    assert [fight[name]["grit"] for name in ("Aldric", "Orc 16", "Rest")] == [10, 7, 7]


def test_a_bonus_in_an_order_points_to_amend(fight):
    with pytest.raises(AffrayError, match=r'"amend \+2"'):
        fight.do("Aldric attack orc3 +2")
