"""Désengagement: whoever leaves a melee takes a routine at +4, and breaks off only if faster."""

import pytest

from affray import AffrayError
from affray.testing import tiny_fight

FAR = {"stats": "AC 5; HD 4; hp 90; #AT 0", "side": "them"}


def bear(move):
    return {"stats": f'AC 5; MV {move}"; HD 4; hp 90; #AT 3; D 1-3/1-3/1-6'}


@pytest.fixture
def beset(fight, hero):
    """Bob is fighting Ann, and Cid stands some way off."""

    def open_(bob, metres=20):
        game = fight(hero(), bob, FAR)
        game.do(f"set Cid position {metres}")
        game.play("now Bob attack Ann")
        return game

    return open_


@pytest.mark.parametrize(("move", "breaks_off"), [(9, True), (12, False)])
def test_walking_off_to_another_foe(beset, move, breaks_off):
    outcome = beset(bear(move)).play("now Ann close Cid", {"Bob: to hit": [2, 2, 2]})
    assert outcome.modifiers("to hit", "Bob") == {"addon_initiative.flee": 4}
    assert len(outcome.rolls("to hit", "Bob")) == 3
    assert bool(outcome.rolls("to hit", "Ann")) == breaks_off


def test_an_order_to_attack_a_distant_foe_does_the_same(beset):
    game = beset(bear(9))
    for line in ("Bob pass", "Cid pass", "Ann attack Cid"):
        game.do(line)
    assert len(game.play("next round").rolls("to hit", "Bob")) == 3


def test_a_foe_who_comes_up_on_the_way_is_not_one_who_is_left(fight, hero):
    game = fight(hero("dagger"), hero("dagger"), FAR, distance=6)
    for line in ("set Cid position 35", "Cid pass", "Bob close Ann", "Ann close Cid"):
        game.do(line)
    assert "addon_initiative.breaks_away" not in game.play("next round").kinds


def test_nobody_leaps_out_of_a_melee(beset):
    with pytest.raises(AffrayError, match="leaving a melee"):
        beset(bear(9), metres=5).do("now Ann leap on Cid")


def test_the_parting_blow_is_with_the_weapon_in_hand(fight, hero):
    game = fight(hero(), hero("dagger", "mace"))
    game.play("now Bob attack Ann with mace")
    assert "Bob misses Ann with the mace." in game.play("now Ann flee", {"to hit": [1]}).text


def test_one_who_panics_and_is_no_faster_surrenders(hero):
    orcs = {"name": "Orc", "count": 2, "stats": 'AC 6; MV 9"; HD 1; hp 50; #AT 1; D 1-8'}
    off = ["addon_initiative.surprise", "adnd.surprise"]
    game = tiny_fight(["adnd", "addon_initiative"], hero(), orcs, disable=off, distance=0)
    for line in ("set orc2 dead", "Ann attack orc1", "orc1 pass"):
        game.do(line)
    # It needs 55, at +20 for its lost friend and half its side: 70 misses by 35, which is a panic.
    outcome = game.play("next round", {"morale": [70]})
    assert "adnd.panics" in outcome.kinds
    assert game["Orc 1"]["fate"] == "surrendered"
