"""Lines as a game master says them, where it takes a real game to show what they do."""

import re

import pytest

from affray import AffrayError, Plugin, PluginError
from affray.testing import tiny_fight

ALDRIC = {"class": "fighter", "level": 5, "ac": 4, "items": ["2 potions of healing", "20 arrows"]}
HELOISE = {"class": "magic-user", "level": 7, "ac": 9, "spells": ["sleep"]}


@pytest.fixture
def fight():
    return tiny_fight(
        ["adnd"],
        {"name": "Aldric", "side": "party"} | ALDRIC,
        {"name": "Héloïse", "side": "party"} | HELOISE,
        {"name": "Bandit", "side": "bandits", "count": 9, "ac": 7, "hd": "1"},
    )


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("Héloïse cast sleep on bandit2, 5-7", "Bandit 2 and Bandit 5 to 7"),
        ("Héloïse cast sleep on bandit 1 to bandit 7", "Bandit 1 to 7"),
        ("Héloïse cast sleep on bandits 3, 4 and 5", "Bandit 3 to 5"),
        ("Héloïse lance sommeil sur les bandits 2 à 4", "Bandit 2 to 4"),
        ("Héloïse cast sleep, bandit3, bandit8", "Bandit 3 and Bandit 8"),
    ],
)
def test_a_spell_takes_a_list_of_numbered_copies(fight, line, targets):
    assert fight.play(line).text.strip() == f"Héloïse will cast sleep on {targets}."


@pytest.mark.parametrize(
    "line", ["donner à Héloïse 3 torches", "donner 3 torches à Héloïse", "give to Héloïse 3 torches"]
)
def test_a_gift_goes_to_the_one_who_is_named(fight, line):
    assert fight.play(line).text.strip() == "Héloïse now carries: torches ×3."


def test_gold_is_not_the_beginning_of_a_potion(fight):
    with pytest.raises(AffrayError, match="carries nothing"):
        fight.do("prendre Aldric 10 po")


def test_taking_more_than_is_carried_says_so(fight):
    assert "had only: arrows ×20" in fight.play("take Aldric 30 arrows").text


@pytest.mark.parametrize("line", ["mark Aldric cursed secretly", "marquer en secret Aldric maudit"])
def test_secretly_may_stand_anywhere(fight, line):
    assert {event["secret"] for event in fight.play(line).events} == {True}


@pytest.mark.parametrize("line", ["secretly give Aldric 3 torches", "secretly set Aldric ac 6"])
def test_what_a_players_sheet_would_show_cannot_be_secret(fight, line):
    with pytest.raises(AffrayError, match="Players see the sheet of Aldric"):
        fight.do(line)


def test_an_american_spelling_is_the_same_condition(fight):
    fight.do("Aldric is paralyzed")
    assert fight["Aldric"]["conditions"] == ["paralysed"]
    fight.do("unmark Aldric paralyzed")
    assert fight["Aldric"]["conditions"] == []


def test_one_who_is_set_standing_is_no_longer_dying(fight):
    fight.do("set Aldric hp -2")
    assert "dying" in fight["Aldric"]["conditions"]
    fight.do("set Aldric standing")
    assert "dying" not in fight["Aldric"]["conditions"]


def test_a_score_is_set_by_its_own_name(fight):
    fight.do("set Aldric str 17")
    fight.do("régler Aldric force 18/50")
    assert 3 in fight.play("now Aldric attack bandit1 = 19 1").modifiers("damage").values()


def test_a_weapon_that_is_given_keeps_its_property(fight):
    assert "not played" not in fight.play("give Aldric long sword +1, flame tongue").text
    fight.do("add Wight to bandits")
    modifiers = fight.play("now Aldric attack wight with long sword = 15 1").modifiers("damage")
    assert sum(modifiers.values()) == 4


@pytest.mark.parametrize("what", ["10001 arrows", "20000 potions of healing", "wand of fire (20000 charges)"])
def test_too_many_of_a_thing_are_refused_in_plain_words(fight, what):
    with pytest.raises(AffrayError, match="Nobody carries more than 10,000"):
        fight.do(f"give Aldric {what}")


@pytest.mark.parametrize("line", ["set Aldric arrows 50000", "give Aldric 9990 arrows"])
def test_a_count_cannot_be_brought_past_the_limit(fight, line):
    with pytest.raises(AffrayError, match="Nobody carries more than 10,000"):
        fight.do(line)


def test_coins_may_have_a_comma(fight):
    fight.do("give Aldric 15,000 gp")
    assert re.search(r"14,?000", fight.play("take Aldric 1,000 gp").text)


def test_wands(fight):
    assert "now carries" in fight.play("give Aldric wand of fire (no charges left)").text
    fight.do("give Aldric wand of ice")
    with pytest.raises(AffrayError, match="could be wand of fire or wand of ice"):
        fight.do("set Aldric wand 5")


def test_several_conditions_end_on_one_line(fight):
    for line in (
        "mark Aldric blinded, prone",
        "mark Aldric tarred and feathered",
        "unmark Aldric blinded, prone",
    ):
        fight.do(line)
    assert fight["Aldric"]["conditions"] == ["tarred and feathered"]
    fight.do("unmark Aldric tarred and feathered")
    with pytest.raises(AffrayError, match='say "mark Aldric sparkly"'):
        fight.do("Aldric is sparkly")


def test_a_house_rule_that_modifies_attack_is_pointed_to_the_roll_to_hit():
    house = Plugin("house")
    # Only a house rule's own file is checked for this.
    house.in_a_package = False
    house.rule("luck", "Anything.").modifies("attack")(lambda ctx, who, occasion: None)
    with pytest.raises(PluginError, match='Did you mean "to hit"'):
        tiny_fight(["adnd", house], {"ac": 5, "hd": "1"}, {"ac": 5, "hd": "1"})


def test_the_last_of_some_dice_may_follow_and(fight):
    assert fight.play("now Aldric attack bandit1 = 17 and 2").roll("damage")["total"] == 2


@pytest.mark.parametrize("span", ["overnight", "for the night"])
def test_a_night_of_rest_is_a_day(fight, span):
    assert "1 day" in fight.play(f"rest {span}").text


def test_a_hidden_foes_modifier_is_left_out_of_a_players_save():
    spider = {
        "name": "Spider",
        "side": "foes",
        "hidden": True,
        "stats": "AC 8; HD 1+1; D 1; SA poison (save at +2)",
    }
    fight = tiny_fight(["adnd"], {"name": "Aldric", "side": "party"} | ALDRIC, spider)
    fight.do("now Spider attack Aldric = 20 19")
    assert ("+2" in str(fight.log()), "+2" in str(fight.log(players=True))) == (True, False)
