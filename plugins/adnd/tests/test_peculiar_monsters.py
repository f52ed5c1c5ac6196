"""Knacks, limbs, reactions, elusion, tenacity and afflictions, each with the figures of a monster that has it."""

import pytest


def always(**effect):
    return [{"name": "nature", "trigger": "always", "effects": [effect]}]


@pytest.fixture
def mage(hero):
    return hero("magic-user", 6, spells=["lightning bolt", "fireball", "magic missile"])


def test_a_brown_bear_fights_on_for_its_rounds(still, monster):
    game = still(monster(powers=always(effect="fights on", rounds="1d4", to=-9)))
    game.play("hurt Ann 38", {"rounds to live": [2]})
    game.play("next round")
    assert game["Ann"]["fate"] == "standing"
    game.play("next round")
    assert game["Ann"]["fate"] == "dead"


def test_a_brown_bear_dies_at_minus_nine(still, monster):
    game = still(monster(powers=always(effect="fights on", rounds="1d4", to=-9)))
    game.play("hurt Ann 39")
    assert game["Ann"]["fate"] == "dead"


def test_lightning_heals_a_flesh_golem_by_its_dice(still, monster, mage):
    mends = {"name": "repair", "trigger": "struck", "by": ["lightning"], "effects": ["feed"]}
    game = still(monster(powers=[mends, *always(effect="proof", against=["spells"])]), mage, distance=20)
    game.play("hurt Ann 20")
    game.play("now Bob cast lightning bolt on Ann")
    game.play("now Bob cast magic missile on Ann")
    assert game["Ann"]["hp"] == 16


def test_a_flesh_golem_is_1_percent_likelier_each_round_to_go_berserk(still, monster):
    game = still(monster(powers=always(effect="berserk")))
    game.play("next round", {"going berserk": [2]})
    assert game["Ann"]["conditions"] == []
    game.play("next round", {"going berserk": [2]})
    assert game["Ann"]["conditions"] == ["berserk"]
    assert game.play("next round").rolls("to hit")


@pytest.mark.parametrize(("blink", "place", "hp"), [(11, 1, 40), (12, 15, 39), (12, 16, 40)])
def test_a_blink_dog_may_come_up_behind(still, monster, blink, place, hp):
    game = still(monster(powers=always(effect="blinks")))
    rolls = {"blink": [blink], "to hit": [8]}
    if blink > 11:
        rolls["where it appears"] = [place]
    game.play("now Ann attack Bob", rolls | ({"damage": [1]} if hp < 40 else {}))
    assert game["Bob"]["hp"] == hp
