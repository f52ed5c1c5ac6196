import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import RefusedError
from affray.testing import tiny_fight


@pytest.mark.parametrize(
    ("words", "faces", "outcome", "margin", "modifier"),
    [
        ("melee", "7", "a success", 7, 3),
        ("melee", "12", "a critical success", 22, 7),  # Mastery is 12 - 2.
        ("FOR", "10", "a critical success", 15, 6),
        ("melee", "15", "a failure", 3, -1),
        ("melee", "20 6", "a failure", 14, -5),
        ("melee", "20 7", "a catastrophe", 15, -6),
        ("melee extremely easy", "20", "a critical success", 30, 8),
        ("melee superhuman", "1", "a failure", 4, -1),
    ],
)
def test_margins(duel, words, faces, outcome, margin, modifier):
    told = duel().play(f"now Ann test {words} = {faces}").events[0]["values"]
    assert (told["outcome"], told["margin"], told["modifier"]) == (outcome, margin, modifier)


def test_luck_buys_five_and_no_margin(duel):
    fight = duel({"luck": 4})
    fight.play("now Ann luck")
    assert fight.play("now Ann test melee = 17").events[0]["values"]["margin"] == 0
    with pytest.raises(RefusedError, match="3 or less"):
        fight.play("now Ann luck")


def test_a_player_buys_death_down_to_a_critical_wound(duel, ticks):
    fight = duel({"orders": "person"})
    fight.play("hurt Ann 30 = 1")
    fight.play("two", {"shock": [1]})
    assert (ticks(fight, "Ann"), fight["Ann"]["luck"]) == ({("critical", "head"): 1}, 9)


def test_a_catastrophe_gives_luck_or_a_reroll(duel):
    fight = duel({"orders": "person"})
    fight.play("now Bob test melee = 20 20")
    fight.play("now Ann test melee = 20 20")
    assert "a success" in fight.play("reroll", {"test": [3]}).text
    assert (fight["Ann"]["luck"], fight["Bob"]["luck"]) == (11, 12)


def test_bulk(duel, chance):
    fight = duel({"armour": {"all": 5, "bulk": "C", "cumbersome": True}}, {"armour": "security armour"})
    assert chance(fight, "now Ann test athletics", "test") == 2 - 5
    assert chance(fight, "now Bob attack Ann") == 12 - 3


def test_breath(duel):
    fight = duel()
    assert fight.play("now Ann hold breath").events[0]["values"]["rounds"] == 10
    assert "out of breath" in fight.play("wait 1 minute").text


@pytest.mark.parametrize(("against", "needs"), [("coordination", 14), ("fire", 11)])
def test_a_save_is_the_attribute_named_or_luck(duel, against, needs):
    outcome = duel({"attributes": {"COO": 14}}).play(f"hurt Ann 4 save {against}")
    assert [roll["needs"] for event in outcome.events for roll in event["rolls"]] == [needs]


@given(level=st.integers(-5, 30), die=st.integers(1, 20))
def test_a_die_at_or_under_the_chance_succeeds(level, die):
    fight = tiny_fight(["polaris"], {"skills": {"melee": level}})
    assert fight.play("now Ann test melee", {"test": [die]}).roll("test")["passed"] == (die <= level)
