import pytest

from affray import FATE, Fate
from affray_d20pool.grapple import GRAPPLED
from affray_d20pool.shifts import DODGING

GOOD = [1, 2, 3, 4, 20]


@pytest.fixture
def held(table):
    """Ann holds Bob with two dice, and it is Bob's turn."""
    at = table()
    at.roll(*GOOD)
    at.play("Ann assign 1 2 lutte Bob", five_dice=GOOD)
    return at


def next_turn_of_ann(at):
    at.play("Bob pass")
    at.roll(*GOOD)


@pytest.mark.parametrize("dice", [1, 3, 5])
def test_the_aggressor_puts_in_any_number_of_dice(table, dice):
    at = table()
    at.roll(1, 1, 1, 1, 1)
    at.play(f"Ann assign {'1 ' * dice} wrestle")
    assert (at.get("Bob", GRAPPLED), at["Ann"]["conditions"]) == (dice, ["grappling"])


@pytest.mark.parametrize(
    "steps", ["1 2 dodge", "1 lutte, 2 réception", "1 landing, 2 dodge", "1 2 escape", "1 2 4 escape"]
)
def test_as_many_dice_of_dodge_wrestle_and_landing_break_free(held, steps):
    held.play(f"Bob assign {steps}, 3 strike", damage=[4])
    assert (held["Ann"]["hp"], held["Ann"]["conditions"], held["Bob"]["conditions"]) == (26, [], [])


@pytest.mark.parametrize("use", ["strike", "run", "climb", "walk"])
def test_too_few_dice_leave_the_victim_bound(held, use):
    assert "impossible in a grapple" in held.refusal(f"Bob assign 1 dodge, 2 {use}")


def test_a_failed_struggle_binds_for_the_rest_of_the_turn(table):
    at = table({}, {"class": "ranger"})
    at.roll(*GOOD)
    at.play("Ann assign 1 wrestle", five_dice=[1, 15, 20, 20, 20])
    outcome = at.play("Bob assign 15 escape concentrate, 1 strike", concentration=[4])
    assert "d20pool.fails" in outcome.kinds
    assert "impossible in a grapple" in at.play("go on").text
    assert at["Ann"]["hp"] == 30


def test_dice_do_not_add_up_over_turns(held):
    held.play("Bob assign 1 dodge")
    held.roll(*GOOD)
    held.play("Ann assign 1 2 wrestle", five_dice=GOOD)
    held.play("Bob assign 1 dodge")
    assert (held.get("Bob", GRAPPLED), held.get("Bob", DODGING)) == (2, 0)


def test_the_aggressor_is_bound_too(table):
    at = table()
    at.roll(*GOOD)
    assert "while holding somebody" in at.refusal("Ann assign 1 wrestle, 2 strike")
    at.play("Ann assign 2 strike, 3 dodge, 1 wrestle", damage=[1])
    assert (at.get("Ann", DODGING), at.get("Bob", GRAPPLED)) == (0, 1)


@pytest.mark.parametrize("order", ["pass", "assign 1 strike", "assign 1 knowledge"])
def test_the_victim_is_free_unless_the_hold_is_kept_up(held, order):
    next_turn_of_ann(held)
    assert "Ann lets go of Bob." in held.play(f"Ann {order}").text
    assert held["Bob"]["conditions"] == []


def test_each_turns_dice_replace_the_hold(held):
    next_turn_of_ann(held)
    assert "cannot be kept up" in held.refusal("Ann assign 1 strike, 2 wrestle")
    held.play("Ann assign 1 wrestle")
    assert held.get("Bob", GRAPPLED) == 1


def test_holds_add_up_and_end_with_their_holder(table):
    at = table({}, {}, {})
    for name in ("Bob", "Bob", "Cid"):
        at.play(f"now {name} wrestle Ann = 10")
    at.play("now Cid wrestle Ann = 11")
    assert at.get("Ann", GRAPPLED) == 3
    at.play("hurt Bob 30")
    assert at.get("Ann", GRAPPLED) == 1


def test_one_who_has_left_holds_nobody(table):
    at = table({}, {}, {})
    at.play("now Bob wrestle Ann = 1")
    at.set("Bob", FATE, Fate.FLED)
    at.roll(*GOOD)
    assert at["Ann"]["conditions"] == []


def test_a_failed_escape_leaves_the_rest_of_the_turn_to_drink_in(table):
    at = table({}, {"class": "ranger", "potions": 1})
    at.play("hurt Bob 10")
    at.roll(*GOOD)
    at.play("Ann assign 1 wrestle", five_dice=[1, 15, 20, 20, 20])
    at.play("Bob assign 15 escape concentrate, 20 drink", concentration=[4], healing=[3, 4])
    assert (at["Bob"]["hp"], at["Bob"]["conditions"]) == (27, ["grappled"])
