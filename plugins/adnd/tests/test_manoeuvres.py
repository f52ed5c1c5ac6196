import pytest

from affray import AffrayError

ORC = {"stats": "AC 7; HD 1; hp 5; #AT 1; D 1-8"}


def test_armour_caps_closing_and_retreating(fight, hero):
    game = fight(hero(armour="plate mail"), distance=100)
    game.play("now Ann close Bob")
    assert game["Ann"]["position"] == pytest.approx(60 * 0.3048, abs=0.01)
    game.play("now Ann retreat")
    assert game["Ann"]["position"] == pytest.approx(30 * 0.3048, abs=0.01)


def test_a_mounted_charge(fight, hero):
    game = fight(hero(weapons=["medium lance"], traits=["mounted"]), distance=70)
    assert game.play("now Ann charge Bob = 13 4").modifiers("to hit") == {"adnd.impetus": 2}
    assert game["Bob"]["hp"] == 40 - 2 * (4 + 1)
    with pytest.raises(AffrayError, match="ten rounds"):
        game.play("now Ann charge Bob")


def test_a_set_spear_strikes_first_for_double(fight, hero):
    game = fight(hero(weapons=["spear"]), ORC, distance=20)
    game.play("now Ann set")
    assert len(game.play("now Bob charge Ann", {"to hit": [13], "damage": [3]}).rolls("to hit")) == 1
    assert game["Bob"]["hp"] == 5 - 6


def test_fleeing_draws_a_free_attack(fight, hero):
    game = fight(hero(), ORC)
    game.play("now Bob attack Ann = 1")
    assert game.play("now Ann flee", {"to hit": [5], "damage": [2]}).modifiers("to hit") == {
        "adnd.fleeing_target": 4
    }
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (18, "fled")


def test_subdual_knocks_out_and_wears_off_by_the_hour(fight, hero):
    game = fight(hero(), ORC)
    game.play("now Ann subdue Bob = 20 8")
    assert game["Bob"]["conditions"] == ["knocked out"]
    game.play("wait 9 hours")
    assert (game["Bob"]["hp"], game["Bob"]["standing"]) == (5 - 4, True)


def test_bruises_fade_by_the_minute(fight, hero):
    game = fight(hero(weapons=[]))
    game.play("now Ann attack Bob = 20 2")
    game.play("wait 5 minutes")
    assert game["Bob"]["hp"] == 39


def test_the_front_rank_screens_the_rear(fight, hero):
    with pytest.raises(AffrayError, match="front rank"):
        fight(hero(), ORC, ORC | {"rank": "rear"}).play("Ann attack Cid")
