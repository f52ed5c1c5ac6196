import pytest
from toys import brawl

from affray import AffrayError
from affray.testing import tiny_fight

SAFE = {"guard": 99}


def names(fight):
    return [who["name"] for who in fight.status()["combatants"]]


@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_an_invented_condition_lasts_its_rounds_whoever_bears_it(who):
    fight = tiny_fight([brawl], SAFE, SAFE)
    fight.do(f"mark {who} on fire for 2 rounds")
    held = [bool(fight.play("next", {"initiative": [6, 1]})) and fight[who]["conditions"] for _ in range(2)]
    assert held == [["on fire"], []]


def test_a_condition_that_the_rules_know_acts_until_it_is_unmarked():
    fight = tiny_fight([brawl], SAFE, SAFE)
    fight.do("mark Bob DAZED")
    assert "Bob reels" in fight.play("next").text
    fight.do("unmark Bob daz")
    assert "Bob reels" not in fight.play("next").text


def test_any_track_key_or_fate_can_be_set():
    fight = tiny_fight([brawl], {}, {"name": "Orc", "count": 2})
    for line in ("set orc1 grit 3", "set orc1 guard 0", "set Ann position 2.5 m", "set orc2 fled"):
        fight.do(line)
    assert (fight["orc1"]["grit"], fight["orc1"]["summary"], fight["orc2"]["summary"]) == (
        3,
        "guard 0",
        "guard 11",
    )
    assert (fight["Ann"]["position"], fight["orc2"]["standing"]) == (2.5, False)
    assert fight.play("now Ann attack orc1 = 1 1").roll("to hit")["needs"] == 0
    with pytest.raises(AffrayError, match='Did you mean "guard"'):
        fight.do("set Ann gaurd 3")


def test_a_dotted_key_must_lead_through_tables():
    with pytest.raises(AffrayError, match="no keys of its own"):
        tiny_fight([brawl], {"grit": 3}, {}).do("set Ann grit.most 4")


def test_time_can_pass_while_the_opening_waits_for_a_die():
    fighter = {"class": "fighter", "level": 2, "hp": 9, "rolls": "real"}
    fight = tiny_fight(["adnd"], fighter, fighter)
    for line in ("hurt Ann 5", "rest 2 days"):
        fight.do(line)
    assert (fight["Ann"]["hp"], fight.status()["waiting_for"]["about"]) == (6, "surprise")


def test_setting_health_across_zero_fells_and_raises():
    fight = tiny_fight([brawl], {}, {}, {})
    states = [
        bool(fight.do(f"set Bob grit {grit}")) and (fight["Bob"]["grit"], fight["Bob"]["standing"])
        for grit in (0, 4)
    ]
    assert states == [(0, False), (4, True)]


def test_a_forced_result_needs_no_die():
    fight = tiny_fight([brawl], {"rolls": "real"}, SAFE, {"guard": -5})
    fight.do("force hit Ann attack Bob = 4")
    fight.do("force miss Ann attack Cid")
    assert (fight["Bob"]["grit"], fight["Cid"]["grit"], fight.status()["waiting_for"]) == (6, 10, None)


def test_a_refusal_can_be_overruled():
    fight = tiny_fight([brawl], {}, {}, distance=30)
    fight.do("now Ann daze Bob anyway")
    assert fight["Bob"]["conditions"] == ["dazed"]


def test_an_area_is_one_roll_a_save_each_and_one_undo():
    orc = {"name": "Orc", "count": 3, "stats": "AC 6; HD 1; hp 20; D 1-8"}
    fight = tiny_fight(["adnd"], {"stats": "AC 5; HD 1; hp 5"}, orc, disable=["adnd.surprise"])
    # A monster of one hit die saves against breath on 17.
    fight.play("hurt orc1, orc2 and orc3 2d6 save breath = 5 4", {"save": [16, 17, 1]})
    assert [fight[f"orc{number}"]["hp"] for number in (1, 2, 3)] == [11, 16, 11]
    fight.do("undo")
    assert fight["orc3"]["hp"] == 20


def test_where_a_game_has_no_saves_the_game_master_is_asked():
    fight = tiny_fight([brawl], {}, {}, {})
    for line in ("hurt them 6 save negates", "yes", "no"):
        fight.do(line)
    assert (fight["Bob"]["grit"], fight["Cid"]["grit"]) == (10, 4)


def test_nobody_is_renumbered():
    fight = tiny_fight([brawl], {}, {"name": "Orc", "count": 3, "grit": 4}, {"name": "Ogre"})
    for line in ("remove orc2", "add Orc to them", "add 2 Ogres to them"):
        fight.do(line)
    assert names(fight) == ["Ann", "Orc 1", "Orc 3", "Ogre", "Orc 4", "Ogre 2", "Ogre 3"]
    assert fight["orc4"]["grit"] == 4


def test_joining_and_leaving_do_not_move_the_turn():
    fight = tiny_fight(
        [brawl], SAFE, {"side": "us"} | SAFE, {"side": "us", "orders": "person"}, {"side": "us"}, SAFE
    )
    fight.play("next", {"initiative": [6, 1]})
    for line in ("remove Ann", "add 2 Wolf to them: guard = 99, grit = 3"):
        fight.do(line)
        assert fight.status()["waiting_for"]["who"] == "Cid"
    assert [roll["who"] for roll in fight.play("Cid attack").rolls("to hit")] == ["Cid", "Dot", "Eve"]


def test_those_who_tie_keep_their_order_when_another_joins():
    fight = tiny_fight([brawl], SAFE, SAFE)
    fight.do("add Wolf to them")
    assert [roll["who"] for roll in fight.play("next", {"initiative": [3, 3]}).rolls("to hit")] == [
        "Ann",
        "Bob",
        "Wolf",
    ]


def test_a_blow_that_waits_is_dropped_with_its_removed_target():
    fight = tiny_fight([brawl], {}, {}, {})
    for line in ("now Ann attack Bob = 17", "remove Bob"):
        fight.do(line)
    assert (fight.status()["waiting_for"], names(fight)) == (None, ["Ann", "Cid"])


def test_a_change_of_side():
    fight = tiny_fight([brawl], SAFE, SAFE, SAFE)
    for line in ("Ann attack Bob", "side Bob us"):
        fight.do(line)
    blows = [
        (event["values"]["actor"], event["values"]["target"])
        for event in fight.play("next").events
        if "miss" in event["kind"]
    ]
    assert {("Ann", "Cid"), ("Bob", "Cid")} < set(blows)
    assert "Victory for us" in fight.play("side Cid to us").text


def test_a_bare_name_is_asked_for_a_stat_when_it_is_first_needed():
    fight = tiny_fight(
        ["adnd"], {"stats": "AC 5; HD 1; hp 5; D 1-8"}, {"stats": "AC 5; hp 5"}, disable=["adnd.surprise"]
    )
    asked = []
    for line in ("add Snark to them", "now Ann attack Snark = 17", "7", "3", "4"):
        fight.do(line)
        asked.append((fight.status()["waiting_for"] or {}).get("about"))
    assert (asked, fight["Snark"]["hp"]) == ([None, "ac", "damage", "hp", None], 1)


def test_auto_carefully_stops_when_a_players_character_is_at_half():
    fight = tiny_fight([brawl], {"guard": 0, "grit": 20}, {"punch": "3"} | SAFE)
    assert "with Ann in danger" in fight.play("auto carefully").text
    assert (fight["Ann"]["grit"], fight.status()["round"]) == (8, 4)


def test_a_crowds_attacks_are_summed_up():
    fight = tiny_fight([brawl], {"guard": 0, "grit": 99}, {"name": "Orc", "count": 6, "punch": "2"})
    fight.do("Ann pass")
    told = [line.text for line in fight.do("next").told(summed=True) if line.style == "event"]
    assert told[1:] == ["Orc 1 to 6 make 6 attacks, and 6 land: Ann takes 12."]


def test_what_the_rules_cannot_do_at_all_is_refused_even_so():
    mage = {"class": "magic-user", "level": 1, "hp": 4}
    with pytest.raises(AffrayError, match="cannot be overruled"):
        tiny_fight(["adnd"], mage, mage).do("Ann cast anyway")
