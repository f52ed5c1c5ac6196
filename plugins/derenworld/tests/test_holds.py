import pytest

from affray import AffrayError

WINS = {"Ann: to hit": [18], "strength roll": [10, 9]}


def attackers(told):
    return [roll["who"] for roll in told.rolls("to hit")]


def test_a_lock_stops_a_weapon_until_it_is_broken(fight, hero, orc):
    game = fight(hero(), orc())
    with pytest.raises(AffrayError, match="a grapple needs both hands free"):
        game.play("Ann grapple Bob")
    game.play("now Ann stow")
    told = game.play("now Ann grapple Bob", WINS)
    assert (attackers(told), told.roll("to hit", "Ann")["needs"]) == (["Bob", "Ann"], 18)
    with pytest.raises(AffrayError, match="break free"):
        game.play("Bob attack Ann")
    assert "in vain" in game.play("now Bob tactic", {"strength roll": [5, 4]}).text
    game.play("now Bob break free", {"strength roll": [5, 5]})
    assert attackers(game.play("now Bob attack Ann")) == ["Bob"]


def test_a_lock_blocks_two_natural_attacks(fight, hero, orc):
    game = fight(hero(weapons=[]), orc(attacks=3, damage="1-3/1-3/1-6"))
    assert attackers(game.play("now Ann grapple Bob", WINS)) == ["Ann"]
    assert [roll["dice"] for roll in game.play("now Bob attack Ann", {"to hit": [19]}).rolls("damage")] == [
        "1d6"
    ]


def test_surprise_and_a_called_shot_add_up(fight, hero, orc):
    game = fight(hero(weapons=[]), orc())
    game.play("mark Bob surprised")
    told = game.play("now Ann grapple Bob called")
    assert (attackers(told), told.modifiers("to hit")) == (["Ann"], {"derenworld.holds": 3})


def test_the_saturated_have_no_opportunity(fight, hero, orc):
    game = fight(hero(weapons=[]), orc(), hero(side="us"))
    game.play("now Cid attack Bob = 2")
    assert attackers(game.play("now Ann grapple Bob")) == ["Ann"]


@pytest.mark.parametrize(
    ("words", "needs"), [("object", 12), ("attached small", 8), ("worn very small", 4), ("weapon", 12)]
)
def test_grabbing_an_object(fight, hero, orc, words, needs):
    game = fight(hero(abilities={"dex": 14}), orc())
    told = game.play(f"now Ann grab Bob {words}", {"Ann: to hit": [18], "DEX check": [needs]})
    assert (told.roll("DEX check")["needs"], "snatches" in told.text) == (needs, True)
    assert ("with the fist" in game.play("now Bob attack Ann").text) is (words == "weapon")


def test_a_grab_takes_one_attack_and_one_hand(fight, hero, orc):
    game = fight(hero(level=13), orc(attacks=2, damage="1-3/1-3"), hero(side="us", shield="small"))
    assert attackers(game.play("now Ann grab Bob limb", WINS)) == ["Bob", "Ann", "Ann"]
    assert attackers(game.play("now Bob attack Ann")) == ["Bob"]
    with pytest.raises(AffrayError, match="needs a free hand"):
        game.play("Cid grab Bob")
