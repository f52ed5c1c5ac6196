import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray_d20pool.grapple import GRAPPLED
from affray_d20pool.health import HP
from affray_d20pool.prone import PRONE

BOW = {"weapons": [{"name": "sword", "damage": 1}, {"name": "bow", "skill": "straight_shot", "damage": 1}]}
MAGE = {"mana": 2, "spells": [{"name": "bolt", "damage": 1, "range": 20}]}

UNORDERED = {"order": None, "order_involves": []}


def suggestion(at):
    return re.search(r'A suggestion: "(.*)"', at.play("Ann suggest Bob").text)[1]


@pytest.mark.parametrize(
    ("sheet", "tracks", "distance", "expected"),
    [
        ({}, {}, 0, "2 5 attack Bob with sword, 9 dodge"),
        ({"guard": 0}, {}, 0, "2 5 9 attack Bob with sword"),
        ({"class": "ranger"}, {}, 0, "2 5 15 attack Bob with sword concentrate, 9 dodge"),
        ({"skills": {"strike": 5, "wrestle": 9}}, {}, 0, "2 5 attack Bob with sword, 9 wrestle Bob"),
        ({}, {PRONE: 1}, 0, "20 stand, 2 5 attack Bob with sword, 9 dodge"),
        ({}, {GRAPPLED: 2}, 0, "5 9 escape, 2 attack Bob with sword"),
        ({"potions": 1}, {HP: 10}, 0, "20 drink, 2 5 attack Bob with sword, 9 dodge"),
        ({"potions": 1}, {HP: 11}, 0, "2 5 attack Bob with sword, 9 dodge"),
        ({"poisons": 1}, {}, 0, "20 poison sword, 2 5 attack Bob with sword, 9 dodge"),
        ({}, {}, 12, "20 walk Bob, 15 walk Bob, 2 5 attack Bob with sword, 9 dodge"),
        ({}, {}, 60, "5 run Bob, 2 run Bob, 20 walk Bob, 15 walk Bob, 9 walk Bob"),
        (BOW, {}, 12, "2 5 attack Bob with bow, 9 dodge"),
        (MAGE, {}, 12, "2 cast bolt Bob, 5 9 dodge"),
    ],
)
def test_what_is_done_with_2_5_9_15_20(table, sheet, tracks, distance, expected):
    at = table(sheet, distance=distance)
    for track, value in tracks.items():
        at.set("Ann", track, value)
    at.roll(20, 5, 15, 2, 9)
    assert suggestion(at) == f"Ann assign {expected}"
    assert "2, 5, 9, 15, 20" in at.waiting["text"]


@given(
    st.lists(st.integers(1, 20), min_size=5, max_size=5),
    st.sampled_from([{}, BOW, MAGE, {"class": "ranger", "poisons": 1}, {"skills": {"wrestle": 15}}]),
    st.sampled_from([0, 7, 19]),
    st.sampled_from([(PRONE, 0), (PRONE, 1), (GRAPPLED, 2)]),
)
def test_a_suggestion_is_legal_and_is_what_a_plain_attack_does(table, faces, sheet, distance, state):
    at = table(sheet, {"hp": 500}, distance=distance)
    at.set("Ann", *state)
    at.roll(*faces)
    at.play(suggestion(at))
    suggested = at.fight.status()["combatants"]
    at.fight.do("undo")
    at.play("Ann attack Bob")
    for one, other in zip(suggested, at.fight.status()["combatants"], strict=True):
        assert one | UNORDERED == other | UNORDERED


def test_a_standing_attack_never_waits_and_spare_dice_turn_on_the_next_foe(table):
    at = table({"guard": 0}, {"hp": 3}, {})
    at.play("Ann attack Bob")
    at.play("next", five_dice=[1, 2, 3, 20, 20], damage=[3, 4, 5])
    assert (at["Bob"]["standing"], at["Cid"]["hp"], at.waiting["who"]) == (False, 21, "Cid")


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("dodge", "3 kept"),
        ("wrestle Bob", "it takes 3 dice"),
        ("withdraw", "runs 35 m back"),
        ("drink", "drinks a potion"),
        ("poison", "poisons the sword"),
        ("cast bolt Bob", "bolt hits Bob"),
        ("shoot", "bow hits Bob"),
    ],
)
def test_other_orders_bend_it_to_one_end(table, order, told):
    at = table(BOW | MAGE | {"potions": 1, "poisons": 1})
    at.roll(2, 5, 9, 15, 20)
    assert told in at.play(f"Ann {order}").text


def test_an_order_that_the_dice_cannot_serve_is_told(table):
    at = table(MAGE)
    at.roll(9, 20, 20, 20, 20)
    assert "Ann cannot cast with these dice." in at.play("Ann cast bolt Bob").text
    assert at["Ann"]["mana"] == 2
