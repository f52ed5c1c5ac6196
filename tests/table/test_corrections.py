from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toys import brawl, fencing

from affray import AffrayError, PluginError
from affray.testing import tiny_fight

ORCS = {"name": "Orc", "count": 4}


def grits(fight):
    return [who["grit"] for who in fight.status()["combatants"]]


def played(fight, *lines):
    return [str(fight.do(line)) for line in lines][-1]


def dice(fight):
    return [(roll["who"], roll["fallen"]) for event in fight.log().events for roll in event["rolls"]]


def test_amend_keeps_the_die_and_asks_for_the_damage():
    fight = tiny_fight([brawl], {}, {})
    played(fight, "now Ann attack Bob = 10", "amend +1 bless")
    assert fight.status()["waiting_for"]["about"] == "damage"
    assert "d20 [10] +1 bless (game master) = 11" in played(fight, "6")
    assert grits(fight) == [10, 4]


@pytest.mark.parametrize(
    ("line", "grit"), [("amend -7", 10), ("amend miss", 10), ("amend +2 damage", 2), ("amend Ann +1", 4)]
)
def test_amend_a_hit(line, grit):
    fight = tiny_fight([brawl], {}, {})
    played(fight, "now Ann attack Bob = 17 6", line)
    assert grits(fight) == [10, grit]
    played(fight, "undo")
    assert grits(fight) == [10, 4]


def test_amends_add_up_and_reach_a_roll_that_is_waiting():
    fight = tiny_fight([brawl], {}, {})
    played(fight, "now Ann attack Bob = 12", "amend -1", "amend -1")
    assert (fight.status()["waiting_for"], "Ann misses" in str(fight.log())) == (None, True)


def test_a_bonus_helps_where_low_is_good():
    fight = tiny_fight([fencing], {}, {"skill": 0})
    assert "[13], needs 13 or less" in played(fight, "now Ann lunge Bob = 13", "amend +1")


def test_amend_is_about_the_real_dice_though_monsters_have_rolled_since():
    fight = tiny_fight([brawl], {"rolls": "real", "grit": 99}, ORCS)
    fight.do("Ann attack orc1")
    fight.play("next", {"initiative": [6, 1]})
    played(fight, "17 6")
    theirs = dice(fight)[4:]
    played(fight, "amend +1 damage")
    assert (grits(fight)[1], dice(fight)[4:]) == (3, theirs)


@pytest.mark.parametrize("line", ["change orc3 to orc4", "change 2: now Ann attack orc4"])
def test_that_was_orc_four_three_actions_ago(line):
    fight = tiny_fight([brawl], {"grit": 99}, ORCS)
    played(fight, "now Ann attack orc3 = 17 6", "now orc1 attack Ann", "hurt orc2 1d4", "now orc2 attack Ann")
    before, rolled = grits(fight), dice(fight)
    told = played(fight, line)
    assert (grits(fight), dice(fight)) == ([*before[:3], 10, 4], rolled)
    assert "No longer: Ann hits Orc 3." in told
    assert "Orc 1" not in told
    played(fight, "undo")
    assert grits(fight) == before
    played(fight, "redo")
    assert grits(fight)[4] == 4


def test_a_change_of_target_leaves_the_earlier_rounds_of_a_standing_order():
    fight = tiny_fight([brawl], {"rolls": "real", "grit": 99}, ORCS)
    played(fight, "Ann attack orc3", "next", "6", "17", "2", "next", "6", "15 3", "next")
    rolled = dice(fight)
    played(fight, "change orc3 to orc4")
    assert (grits(fight)[3:], dice(fight)) == ([8, 7], rolled)
    assert fight.status()["waiting_for"]["about"] == "initiative"


def test_a_line_that_no_longer_applies_is_named():
    fight = tiny_fight([brawl], {}, ORCS)
    told = played(fight, "hurt orc1 10", "now orc2 attack Ann = 15 3", "change orc1 to orc2")
    assert 'no longer applies: "now orc2 attack Ann = 15 3"' in told
    assert grits(fight)[:3] == [10, 10, 0]


def test_a_line_can_be_dropped():
    fight = tiny_fight([brawl], {}, {})
    assert "2  hurt Bob 1" in played(fight, "hurt Bob 1", "hurt Bob 2", "history")
    played(fight, "drop 2")
    assert (grits(fight), str(fight.log()).count("takes")) == ([10, 8], 1)


def test_undo_says_what_was_undone():
    told = played(tiny_fight([brawl], {}, {}), "hurt Bob 3", "undo")
    assert told.split("\n") == ["Undone: hurt Bob 3", "  No longer: Bob takes 3 points. (7 left)"]


SOME_LINES = """
next | next round | auto carefully | roll | 3 | 17 6 | rolls us real | orders us person | Ann attack orc1
| Ann tactic | orcs daze Ann | now Ann cut orc2 | now Ann attack orc1 = 17 | force hit orc3 attack Ann |
hurt orc1, orc2 1d12 | hurt Ann 4 save | yes | heal all 1d6 | mark Ann wet for 1 round | unmark Ann wet |
set orc2 grit 0 | set Ann guard 3 |
set Ann down | set Ann standing | add 2 Wolf to wild | remove orc1 | side orc4 us | hide orc3 |
wait 1 hour | again | amend +3 | amend miss | change orc1 to orc3 | drop 3 | undo | redo
"""
LINES = st.sampled_from([line.strip() for line in SOME_LINES.split("|")])


@given(st.lists(LINES, max_size=25), st.integers(0, 9))
def test_undoing_every_line_gives_the_opening_and_redoing_them_the_last(lines, seed):
    fight = tiny_fight([brawl], {"grit": 30}, ORCS, seed=seed)
    opening = fight.history.snapshot()
    for line in lines:
        try:
            fight.do(line)
        except AffrayError as error:
            assert not isinstance(error, PluginError)  # noqa: PT017
    last, undone = (fight.history.snapshot(), str(fight.log())), 0
    while "nothing to undo" not in str(fight.do("undo")):
        undone += 1
    assert fight.history.snapshot() == opening
    for _ in range(undone):
        fight.do("redo")
    assert (fight.history.snapshot(), str(fight.log())) == last


@given(
    st.lists(
        LINES.filter(lambda line: line.split()[0] not in ("amend", "change", "drop", "undo", "redo")),
        max_size=20,
    )
)
@settings(max_examples=250)
def test_replaying_with_nothing_changed_gives_the_same_fight(lines):
    fight = tiny_fight([brawl], {"grit": 30}, ORCS)
    for line in ("note first", "rolls us real", "next", *lines):
        with suppress(AffrayError):
            fight.do(line)
    before = fight.status() | {"version": ""}, str(fight.log())
    fight.do("change 2: note first")
    assert (fight.status() | {"version": ""}, str(fight.log())) == before


@pytest.mark.parametrize("lines", [["now orc4 attack Ann = 12 2"], ["now orc4 attack Ann = 12", "2"]])
def test_real_dice_stay_with_an_action_whose_actor_is_changed(lines):
    fight = tiny_fight([brawl], {}, ORCS)
    played(fight, *lines, "change orc4 to orc1")
    assert dice(fight) == [("Orc 1", [[20, 12, True]]), ("Orc 1", [[6, 2, True]])]


def test_a_correction_leaves_others_their_targets():
    fight = tiny_fight([brawl], {}, {"side": "us", "count": 6}, {"name": "Orc", "count": 9, "guard": 99})

    def targets():
        return [event["values"]["target"] for event in fight.log().events if event["kind"] == "brawl.misses"]

    played(fight, "note calm", *(f"now bob{number} attack" for number in range(1, 7)))
    before = targets()
    spare = next(f"orc{number}" for number in range(1, 10) if f"Orc {number}" not in before)
    played(fight, f"change 2: hurt {spare} 10")
    assert targets() == before


@pytest.mark.parametrize("line", ["change 17 to 7", "change 17 6 to 7"])
def test_a_mistyped_die(line):
    fight = tiny_fight([brawl], {"rolls": "real"}, {})
    played(fight, "now Ann attack Bob", "17 6", line)
    assert (grits(fight), dice(fight)) == ([10, 10], [("Ann", [[20, 7, True]])])


def test_a_line_given_in_a_pause_stays_in_it():
    fight = tiny_fight([brawl], {}, ORCS)
    played(fight, "note x", "next = 3", "hurt orc1-3 10", "5")
    before = fight.history.snapshot()
    played(fight, "drop 2")
    assert fight.history.snapshot() == before


def test_a_line_given_in_a_pause_stays_there_though_the_pause_is_gone():
    fight = tiny_fight([brawl], {"rolls": "real"}, {"side": "us", "rolls": "real"}, ORCS | {"guard": 99})
    played(fight, "note x")
    fight.play("next", {"initiative": [6, 1]})
    played(fight, "2", "hurt orc1-3 10", "2")
    before = [roll for roll in dice(fight) if roll[0] != "Bob"]
    played(fight, "change 2: Bob pass")
    assert dice(fight) == before


def test_old_dice_outlast_a_question_that_a_correction_brings():
    fight = tiny_fight([brawl], {"rolls": "real", "grit": 99}, {"side": "us", "grit": 99}, ORCS)
    fight.play("next", {"initiative": [6, 1]})
    played(fight, "10")
    before, ours = [roll for roll in dice(fight) if roll[0].startswith("Orc")], grits(fight)[:2]
    played(fight, "amend +1", "note Wait.", "1")
    assert ([roll for roll in dice(fight) if roll[0].startswith("Orc")], grits(fight)[:2]) == (before, ours)
    assert "spare" not in fight.history.snapshot()


def attacks(fight, actor):
    events = [event for event in fight.log().events if event["kind"] in ("brawl.hits", "brawl.misses")]
    return [event["values"]["target"] for event in events if event["values"]["actor"] == actor]


def two_on_four(*lines):
    fight = tiny_fight([brawl], {"guard": 99}, {"side": "us", "guard": 99}, ORCS | {"guard": 99})
    played(fight, *lines)
    return fight


def test_a_change_means_the_latest_attack_and_not_the_latest_order():
    fight = two_on_four(
        "Ann attack orc3", "Bob attack orc3", "next", "Bob attack orc1", "next", "change Orc 3 to Orc 4"
    )
    assert (attacks(fight, "Ann"), attacks(fight, "Bob")) == (["Orc 3", "Orc 4"], ["Orc 3", "Orc 1"])


def test_a_change_asks_whose_attack_is_meant():
    fight = two_on_four("us attack orc3", "next")
    with pytest.raises(AffrayError, match="change Bob's Orc 3 to Orc 4"):
        fight.do("change Orc 3 to Orc 4")
    played(fight, "change Ann's Orc 3 to Orc 4")
    assert (attacks(fight, "Ann"), attacks(fight, "Bob")) == (["Orc 4"], ["Orc 3"])


def test_a_change_of_an_order_that_is_yet_to_be_carried_out_leaves_the_past():
    fight = two_on_four("Ann attack orc3", "Bob pass", "next", "Bob attack orc3", "change orc3 to orc4")
    assert (attacks(fight, "Ann"), fight["Ann"]["order"], fight["Bob"]["order"]) == (
        ["Orc 3"],
        "attack Orc 3",
        "attack Orc 4",
    )


def test_a_change_does_not_pass_over_a_line_that_names_several():
    with pytest.raises(AffrayError, match="change 3: LINE"):
        two_on_four("now Ann attack orc2", "hurt orc1-3 2", "change orc2 to orc4")
