import pytest

from affray.testing import sparring


def segments_lost(fight):
    told = [each for each in fight.log().events if each["kind"] == "addon_initiative.surprised"]
    return {each["values"]["side"]: each["values"]["segments"] for each in told}


@pytest.mark.parametrize(
    ("dice", "lost"),
    [([3, 6], {}), ([2, 2], {}), ([5, 2], {"them": 3}), ([1, 6], {"us": 5}), ([2, 1], {"them": 1})],
)
def test_the_loser_gives_up_the_difference_of_the_dice(fight, hero, dice, lost):
    assert segments_lost(fight(hero(), hero(), surprise=dice)) == lost


def test_a_ranger_keeps_three_magicians_alert_on_a_two(fight, hero, mage):
    party = [hero(**{"class": "ranger"}), *[mage(side="us")] * 3, hero()]
    assert segments_lost(fight(*party, surprise=[2, 5])) == {}
    assert segments_lost(fight(*party, surprise=[1, 5])) == {"us": 4}
    assert segments_lost(fight(*party, surprise=[2, 2])) == {"them": 1}


def test_each_segment_is_a_round_of_melee(fight, hero, blows):
    ambush = fight(hero(), hero(), surprise=[5, 2])
    assert blows(ambush) == [("Ann", 1), ("Ann", 2), ("Ann", 3)]
    assert blows(ambush, 2, 4) == [("Bob", 2), ("Ann", 4)]


@pytest.mark.parametrize(("weapon", "shots"), [("short bow", 2), ("heavy crossbow", 0), ("dart", 3)])
def test_three_segments_of_missiles(fight, hero, post, blows, weapon, shots):
    assert len(blows(fight(hero(weapon), post, surprise=[5, 2], distance=12))) == shots


@pytest.mark.parametrize(("dice", "round_", "segment"), [([5, 2], 1, 3), ([4, 2], 2, 1)])
def test_a_fireball_takes_three_segments(fight, mage, post, dice, round_, segment):
    ambush = fight(mage("fireball"), post, surprise=dice, distance=20)
    events = ambush.play("next round").events + ambush.play("next round").events
    cast = next(each for each in events if each["kind"] == "adnd.casts_on")
    assert (cast["round"], cast["when"]) == (round_, f"segment {segment}")


def test_dex_17_recovers_two_segments_early_and_strikes_once(fight, hero, blows):
    ambush = fight(hero(), hero(abilities={"dex": 17}), hero(), surprise=[6, 2])
    ambush.do("Ann attack Cid")
    struck = blows(ambush)
    assert [segment for who, segment in struck if who == "Bob"] == [3]
    assert [segment for who, segment in struck if who == "Ann"] == [1, 2, 3, 4]


def test_the_recovered_are_not_struck_again_and_again(fight, hero, blows):
    ambush = fight(hero(), hero(abilities={"dex": 17}), surprise=[5, 2])
    assert blows(ambush) == [("Ann", 1)]


def test_a_segment_holds_a_tenth_of_a_move(fight, hero, post):
    ambush = fight(hero(), post, surprise=[5, 2], distance=30)
    ambush.do("next round")
    assert ambush.status()["combatants"][0]["position"] == 12


@pytest.mark.parametrize(
    ("keys", "metres"),
    [
        ({"outdoors": True}, 70),
        ({"outdoors": False}, 21),
        ({"options": {"addon_initiative": {"room": 2}}}, 2),
    ],
)
def test_a_three_is_seven_inches(fight, hero, keys, metres):
    met = fight(hero(), hero(), distance=None, script={"distance": [3]}, **keys)
    assert [who["position"] for who in met.status()["combatants"]] == [0, metres]


def test_those_of_other_games_have_a_tenth_of_a_move_too(fight, post):
    stranger = {"system": sparring.plugin.name, **sparring.plugin.soldier.sheet}
    keys = {"rules": (sparring.plugin, "adnd", "addon_initiative"), "distance": 200}

    def covered(dice):
        ambush = fight(stranger, post | {"system": "adnd"}, surprise=dice, **keys)
        ambush.do("next round")
        return ambush.status()["combatants"][0]["position"]

    assert covered([5, 2]) == pytest.approx(covered([5, 5]) * 3 / 10, abs=0.06)
    assert covered([5, 2]) > 0
