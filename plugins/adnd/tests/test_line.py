"""How a side with no orders fights together, in whatever order it is listed."""

import pytest

from affray import Encounter
from affray.sim import simulate

FIGHTER = {"class": "fighter", "level": 6, "hp": 48, "armour": "plate mail", "weapons": ["long sword"]}
ARCHER = FIGHTER | {"weapons": ["long sword", "long bow"]}
CLERIC = {"class": "cleric", "level": 7, "hp": 36, "armour": "plate mail", "weapons": ["mace"]}
MAGE = {"class": "magic-user", "level": 6, "hp": 17, "rank": "rear", "weapons": ["dagger"]}
BOMBER = MAGE | {"spells": ["fireball"]}
OGRE = {"name": "Ogre", "stats": "AC 5; HD 4+1; hp 200; D 1-10"}
GARGOYLE = {"name": "Gargoyle", "stats": "AC 5; HD 4+4; hp 200; D 1-4; SD +1 or better weapon to hit"}


@pytest.fixture(params=[1, -1], ids=["as listed", "reversed"])
def party(request, fight):
    """Open a fight of some named sheets against foes who stand still."""

    def open_(*foes, distance=20, **members):
        ours = [sheet | {"name": name, "side": "us"} for name, sheet in members.items()][:: request.param]
        game = fight(*ours, *(foe | {"side": "them"} for foe in foes), distance=distance)
        for foe in foes:
            game.play(f"{foe['name']} pass")
        return game

    return open_


def test_nobody_charges_ahead_of_a_fireball_and_all_do_once_it_is_spent(party):
    game = party(OGRE, Cuth=CLERIC, Brom=FIGHTER, Zan=BOMBER)
    first, second = game.play("next round"), game.play("next round")
    assert "Zan casts fireball" in first.text
    assert (first.kinds.count("adnd.charges"), second.kinds.count("adnd.charges")) == (0, 2)


@pytest.mark.parametrize("archer", [ARCHER, ARCHER | {"rank": "rear"}])
def test_one_does_not_charge_out_of_a_line_that_shoots(party, archer):
    outcome = party(OGRE, Cuth=CLERIC, Brom=archer).play("next round")
    assert [roll["who"] for roll in outcome.rolls("to hit")] == ["Brom", "Brom"]


def test_a_spear_is_set_while_the_line_holds(party):
    game = party(OGRE, Cuth=FIGHTER | {"weapons": ["spear"]}, Brom=ARCHER)
    assert "Cuth sets the spear" in game.play("next round").text


def test_a_few_archers_do_not_hold_back_the_rest(party):
    assert (
        party(OGRE, Cuth=CLERIC, Gil=FIGHTER, Brom=ARCHER).play("next round").text.count("Cuth charges") == 1
    )


def test_the_front_rank_does_not_stand_to_be_shot_at_for_the_sake_of_the_rear(party):
    bowman = OGRE | {"weapons": ["long bow"]}
    game = party(bowman, Cuth=CLERIC, Brom=ARCHER | {"rank": "rear"})
    assert "Cuth charges" in game.play("next round").text


def test_nobody_waits_for_a_mage_who_has_been_told_otherwise(party):
    game = party(OGRE, Cuth=CLERIC, Zan=BOMBER)
    game.play("Zan pass")
    assert "Cuth charges" in game.play("next round").text


def test_one_who_holds_the_line_goes_to_a_friend_in_melee(party):
    game = party(OGRE, Cuth=CLERIC, Brom=ARCHER, Elwe=ARCHER, Gil=FIGHTER | {"position": 20})
    assert "Cuth charges" in game.play("next round").text


def test_no_fireball_is_spent_on_a_sleeper_while_a_troll_kills_a_friend(fight):
    rat = {"name": "Wererat", "stats": "AC 6; HD 3+1; hp 20; D 1-8", "position": 30}
    troll = {"name": "Troll", "stats": "AC 4; HD 6+6; hp 90; D 1-4", "position": 1}
    mage = MAGE | {"spells": ["fireball", "magic missile"]}
    game = fight(mage, FIGHTER | {"side": "us"}, troll, rat, width=1)
    for line in ("mark Wererat asleep", "Bob pass", "Troll pass"):
        game.play(line)
    assert "Ann casts magic missile on Troll" in game.play("next round").text
    assert game["Wererat"]["hp"] == 20


def test_those_with_no_magic_weapon_stay_while_the_mage_has_spells_and_then_all_leave(party):
    game = party(GARGOYLE, Brom=FIGHTER, Cuth=CLERIC, Zan=MAGE | {"spells": ["magic missile"]})
    fates = []
    for _ in range(2):
        game.play("next round")
        fates.append({game[who]["fate"] for who in ("Brom", "Cuth", "Zan")})
    assert fates == [{"standing"}, {"fled"}]


def test_the_mage_does_not_stay_alone_for_a_spell_that_friends_were_in_the_way_of(party):
    game = party(GARGOYLE, distance=0, Brom=FIGHTER, Zan=BOMBER)
    game.play("next round")
    assert (game["Brom"]["fate"], game["Zan"]["fate"]) == ("fled", "fled")


def test_one_with_no_magic_weapon_stays_by_a_friend_who_has_one(party):
    game = party(GARGOYLE, distance=0, Brom=FIGHTER, Gil=FIGHTER | {"weapons": ["long sword +1"]})
    game.play("next round")
    assert game["Brom"]["fate"] == "standing"


TROLL = {"name": "Troll", "stats": "AC 4; HD 6+6; #AT 3; D 5-8/5-8/2-12; SD regeneration"}
GHOUL = {"name": "Ghoul", "stats": "AC 6; HD 2; #AT 3; D 1-3/1-3/1-6; SA paralysis"}
WIZARD = MAGE | {"spells": ["magic missile x2", "sleep", "web", "fireball", "lightning bolt"]}


@pytest.mark.parametrize(
    ("ours", "foes"),
    [
        ([ARCHER, ARCHER, CLERIC, WIZARD], [TROLL, GHOUL | {"count": 7}]),
        ([FIGHTER, CLERIC, WIZARD], [TROLL | {"count": 2}]),
        ([FIGHTER, CLERIC, WIZARD], [GARGOYLE | {"count": 2, "hp": 22}]),
    ],
)
def test_the_order_of_a_party_matters_little(ours, foes):
    tables = [sheet | {"name": name, "side": "us"} for name, sheet in zip("ABCD", ours, strict=False)]
    chances = []
    for listed in (tables, tables[::-1]):
        combatants = [*listed, *(foe | {"side": "them"} for foe in foes)]
        encounter = Encounter.model_validate({"rules": ["adnd"], "distance": 12, "combatant": combatants})
        chances.append(simulate(encounter, 200, seed=1, fast=False).wins["us"])
    assert 0.1 < chances[0] < 0.95
    assert chances[1] == pytest.approx(chances[0], abs=0.12)
