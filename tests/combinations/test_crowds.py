"""A crowd reads aloud in a few sentences, in every game, and nothing that matters is lost in the sum."""

import pytest

from affray.table.commands import lines
from affray.table.dice_source import DiceSource
from affray.testing import tiny_fight

HERO = {"class": "fighter", "level": 4, "hp": 200, "weapons": ["dagger"]}
ORCS = {"name": "Orc", "count": 4, "stats": "AC 6; HD 1; hp 5; #AT 1; D 1-8"}
QUIET = ["adnd.surprise", "adnd.morale"]


def aloud(fight, *orders, script=None):
    """Give some orders, and return the sentences of the next round as the prompt tells them."""
    for line in orders:
        fight.do(line)
    reply = fight.act("next round", lambda loaded: lines.run(loaded, "next round"), DiceSource((), script))
    return [line.text for line in reply.told(summed=True) if line.style == "event"]


@pytest.mark.parametrize(
    ("rules", "off"),
    [(["adnd"], []), (["derenworld"], []), (["adnd", "addon_initiative"], ["addon_initiative.surprise"])],
)
def test_a_crowds_charge_is_one_sentence_and_its_blows_another(rules, off):
    fight = tiny_fight(rules, HERO, ORCS, distance=15, disable=QUIET + off)
    told = aloud(fight, "Ann pass", "orcs charge Ann")
    assert "Orc 1 to 4 charge Ann." in told
    assert sum(each.startswith("Orc 1 to 4 make 4 attacks") for each in told) == 1
    assert not any("misses" in each or "hits" in each for each in told)


def test_a_fumble_is_told_after_the_sum():
    fight = tiny_fight(["derenworld"], HERO, ORCS, disable=QUIET)
    told = aloud(fight, "Ann pass", script={"to hit": [2, 1, 2, 1]})
    assert told[-2:] == ["Orc 1 to 4 make 4 attacks, and none lands.", "Orc 2 and Orc 4 fumble."]


def pirates(damage, reaction=16):
    weapons = [{"name": "knife", "damage": damage}]
    crowd = {"name": "Pirate", "count": 4, "skills": {"melee": 20}, "weapons": weapons}
    crowd["attributes"] = {"ADA": reaction, "PER": reaction}
    off = ["polaris.catastrophes", "polaris.shock", "polaris.luck"]
    return tiny_fight(["polaris"], {"armour": 30, "skills": {"melee": 1}}, crowd, disable=off)


def test_blows_that_armour_stops_are_no_harm():
    assert aloud(pirates("1"), "Ann pass")[-1] == "Pirate 1 to 4 make 4 attacks, and none does any harm."


def test_simultaneous_hits_are_not_summed_up_as_misses():
    told = aloud(pirates("1", reaction=10), "Ann pass")
    assert "Pirate 1 hits Ann." in told
    assert not any("none lands" in each for each in told)


def test_no_wound_is_lost_in_the_sum():
    fight = pirates("35")
    told = aloud(fight, "Ann pass")
    ticks = sum(cell["ticked"] for row in fight["Ann"]["boxes"]["wounds"].values() for cell in row.values())
    assert ticks == sum(each.startswith("Ann takes a ") for each in told) == 4


def test_d20pool_tells_neither_initiative_nor_the_monsters_hands():
    rats = {"name": "Rat", "count": 4, "hp": 5, "skills": {"strike": 20, "run": 0, "dodge": 0}}
    fight = tiny_fight(["d20pool"], {"hp": 500}, rats, distance=20, script={"initiative": [1, 5, 6, 7, 8]})
    assert not any("initiative" in line.text for line in fight.log().told(rolls=False))
    walk, blows = aloud(fight, "Ann pass")[-2:]
    # Four dice walk the 20 m, and the fifth strikes.
    assert walk == "Rat 1 to 4 walk up to Ann."
    assert blows.startswith("Rat 1 to 4 make 4 attacks, and 4 land")


def test_a_crowd_of_another_game_is_summed_up():
    rats = {"name": "Rat", "count": 4, "system": "d20pool", "hp": 5, "skills": {"strike": 20}}
    fight = tiny_fight(["d20pool", "adnd"], HERO | {"system": "adnd"}, rats, disable=QUIET)
    assert any(each.startswith("Rat 1 to 4 make ") for each in aloud(fight, "Ann pass"))


def test_a_drained_level_is_not_lost_in_the_sum():
    wights = ORCS | {"name": "Wight", "stats": "AC 5; HD 4+3; #AT 1; D 1-4; SA energy drain"}
    fight = tiny_fight(["adnd"], HERO, wights, disable=QUIET)
    told = aloud(fight, "Ann pass", script={"to hit": [2, 2, 2, 20]})
    assert any("level" in each for each in told), told


def test_a_brief_log_tells_no_effect_before_its_cause():
    mage = {"class": "magic-user", "level": 1, "hp": 4}
    casters = mage | {"spells": ["magic missile"]}, mage | {"side": "us", "spells": ["shocking grasp"]}
    fight = tiny_fight(
        ["adnd"], casters[0], {"name": "Orc", "count": 3, "stats": "AC 6; HD 1; hp 1"}, casters[1]
    )
    fight.do("now Ann cast magic missile on orc1 = 2")
    fight.do("now Cid cast shocking grasp on orc2 = 20 2")
    told = [line.text for line in fight.log().told(rolls=False)]
    cast = next(place for place, text in enumerate(told) if text.startswith("Cid casts"))
    assert [text for text in told[:cast] if "Orc 2" in text] == []


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("add another troll to them", ["Troll"]),
        ("add 2 more orcs to them", ["Orc 3", "Orc 4"]),
        ("add two more ghouls to them", ["Ghoul 1", "Ghoul 2"]),
        ("ajouter 2 autres goules à them", ["Goule 1", "Goule 2"]),
        ("add Thomas More to them", ["Thomas More"]),
    ],
)
def test_more_of_a_kind_join_with_its_sheet(typed, names):
    fight = tiny_fight(["adnd"], {"hd": 1}, {"name": "Orc", "count": 2, "hd": 1})
    fight.do(typed)
    assert [who["name"] for who in fight.status()["combatants"]][3:] == names


def test_the_log_and_a_post_sum_up_a_crowd_as_the_table_does():
    fight = tiny_fight(["adnd"], HERO, ORCS, disable=QUIET, players="us")
    aloud(fight, "Ann pass", script={"to hit": [19, 2, 19, 2], "damage": [3, 4]})
    for reply in (fight.log(), fight.log(players=True), fight.report()[0]):
        told = [line.text for line in reply.told(rolls=False) if line.style == "event"]
        assert told[-1] == "Orc 1 to 4 make 4 attacks, and 2 land: Ann takes 7."
        assert not any("misses" in each for each in told)
    assert "Orc 2 misses Ann." in str(fight.log())


def test_a_posts_sum_leaves_out_a_hidden_attacker():
    fight = tiny_fight(["adnd"], HERO, ORCS, disable=QUIET, players="us")
    aloud(fight, "Ann pass", "hide Orc1", script={"to hit": [2] * 4})
    told = [line.text for line in fight.report()[0].told(rolls=False) if line.style == "event"]
    assert told[-1] == "Orc 1 to 3 make 3 attacks, and none lands."
