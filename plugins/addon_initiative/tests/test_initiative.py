import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray import RefusedError
from affray.testing import tiny_fight

CLAWS = {"stats": "AC 5; HD 4; hp 90; #AT 1; D 1-4"}
DUEL = {"hp": 1}


@pytest.mark.parametrize(("dice", "order"), [((4, 2), ["Ann", "Bob"]), ((1, 6), ["Bob", "Ann"])])
def test_the_higher_die_is_first(fight, hero, blows, dice, order):
    assert blows(fight(hero(), hero()), *dice) == list(zip(order, sorted(dice), strict=True))


def test_a_tie_lets_both_strike_though_one_falls(fight, blows):
    duel = fight(CLAWS | DUEL, CLAWS | DUEL)
    assert sorted(blows(duel, 3, 3, to_hit=[20, 20])) == [("Ann", 3), ("Bob", 3)]


def test_three_sides_go_by_their_dice(fight, hero, blows):
    assert blows(fight(hero(), hero(), hero(side="others")), 2, 6, 5) == [("Bob", 2), ("Cid", 3), ("Ann", 6)]


@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 6), min_size=2, max_size=4))
def test_no_side_comes_before_a_higher_die(dice):
    sheets = [CLAWS | {"side": f"side {number}"} for number in range(len(dice))]
    off = ["adnd.surprise", "addon_initiative.surprise"]
    brawl = tiny_fight(["adnd", "addon_initiative"], *sheets, disable=off, distance=0)
    die_of = dict(zip(("Ann", "Bob", "Cid", "Dot"), dice, strict=False))
    rolls = brawl.play("next round", {"initiative": dice}).rolls("to hit")
    assert [die_of[roll["who"]] for roll in rolls] == sorted(dice, reverse=True)


def test_a_quick_shooter_comes_before_the_winners(fight, hero, blows):
    duel = fight(hero("light crossbow", abilities={"dex": 18}), hero("light crossbow"), distance=15)
    assert blows(duel, 2, 4) == [("Ann", 1), ("Bob", 2)]


def test_a_load_takes_the_shooters_bonus(fight, hero, blows):
    duel = fight(hero("light crossbow", abilities={"dex": 18}, load=50), hero("light crossbow"), distance=15)
    assert blows(duel, 2, 4) == [("Bob", 2), ("Ann", 4)]


@pytest.mark.parametrize(
    ("slower", "order"),
    [("long sword", "Bob Ann"), ("mace", "Bob Bob Ann"), ("pike", "Bob Bob Ann Bob")],
)
def test_a_dagger_on_a_tie(fight, hero, blows, slower, order):
    assert [who for who, _ in blows(fight(hero(slower), hero("dagger")), 3, 3)] == order.split()


def test_like_weapons_on_a_tie_strike_together(fight, hero, blows):
    assert sorted(blows(fight(hero("dagger"), hero("dagger")), 3, 3)) == [("Ann", 3), ("Bob", 3)]


def test_the_quicker_weapon_fells_before_the_reply(fight, hero, blows):
    assert blows(fight(hero(**DUEL), hero("dagger")), 3, 3, to_hit=[20]) == [("Bob", 3)]


def test_speed_needs_a_tie_and_two_weapons(fight, hero, blows):
    assert len(blows(fight(hero("pike"), hero("dagger")), 2, 5)) == 2
    assert len(blows(fight(CLAWS, hero("dagger")), 3, 3)) == 2


def test_two_attacks_go_first_and_last_and_gain_nothing_by_speed(fight, hero, blows):
    for dice, between in (((2, 5), 2), ((3, 3), 3)):
        duel = fight(hero("dagger", level=13), hero("pike", level=2))
        assert blows(duel, *dice) == [("Ann", 1), ("Bob", between), ("Ann", 10)]


@pytest.mark.parametrize(("dice", "segment"), [((2, 5), 9 - 2), ((3, 3), 9), ((5, 2), 2)])
def test_a_blow_at_a_back_goes_by_speed_unless_its_side_won(fight, hero, post, blows, dice, segment):
    duel = fight(hero("halberd"), post)
    duel.do("Ann attack Bob from behind")
    assert blows(duel, *dice) == [("Ann", segment)]


@pytest.mark.parametrize("line", ["now Ann hesitate 3", "Ann hesitate 3"])
def test_hesitation_loses_the_lead_for_one_round(fight, hero, blows, line):
    duel = fight(hero(), hero())
    duel.do(line)
    assert blows(duel, 4, 2) == [("Bob", 4), ("Ann", 5)]
    assert blows(duel, 4, 2) == [("Ann", 2), ("Bob", 4)]


@pytest.mark.parametrize("line", ["now Ann hesitate 3", "Ann hesitate 3"])
def test_hesitation_in_the_middle_of_a_round(fight, hero, line):
    duel = fight(hero(), hero(rolls="real"))
    duel.do("next = 2 4")
    duel.do(line)
    struck = [
        each for each in duel.play("1").events if each["values"].get("actor") == "Ann" and each["rolls"]
    ]
    assert struck[0]["when"] == "segment 7"


def test_hesitating_past_the_tenth_segment_loses_the_turn(fight, hero, blows):
    duel = fight(hero(), hero())
    duel.do("now Ann hesitate 9")
    assert blows(duel, 4, 2) == [("Bob", 4)]
    with pytest.raises(RefusedError, match="from 1 to 10"):
        duel.do("now Ann hesitate 11")


def test_a_shout_is_heard_and_costs_nothing(fight, hero, blows):
    duel = fight(hero(), hero())
    duel.do("Ann shout take the shaman")
    assert blows(duel, 4, 2) == [("Ann", 2), ("Bob", 4)]
    assert "to hear: take the shaman" in str(duel.log())


def test_an_order_changed_after_the_dice_finds_its_own_segment(fight, hero):
    duel = fight(hero("long sword", "two-handed sword"), hero())
    for line in (
        "rolls Bob real",
        "Ann attack Bob",
        "next = 2 4",
        "Ann attack Bob two-handed sword from behind",
    ):
        duel.do(line)
    assert [each["when"] for each in duel.status()["timeline"]] == ["segment 8"]
    # Speed factor 10 less the losing 2, where the long sword was due on 4.
    assert [each["when"] for each in duel.play("= 1").events if each["rolls"]][:2] == [
        "segment 2",
        "segment 8",
    ]


def test_a_changed_order_cannot_go_back_to_a_segment_gone_by(fight, hero):
    duel = fight(hero("long sword", "dagger"), hero())
    for line in ("rolls Bob real", "Ann attack Bob", "next = 3 4", "Ann attack Bob dagger from behind"):
        duel.do(line)
    # The dagger's own segment is 1, and the round has reached 3.
    blow = next(each for each in duel.play("= 1").events if each["values"].get("actor") == "Ann")
    assert blow["when"] == "segment 3"
