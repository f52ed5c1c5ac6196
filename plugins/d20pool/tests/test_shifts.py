import pytest

from affray_d20pool.shifts import DODGING

RANGER = {"class": "Rôdeur"}


@pytest.mark.parametrize(("r1", "left"), [(3, 25), (4, 30)])
def test_dodge_adds_r1_to_the_attackers_die(table, r1, left):
    at = table()
    at.roll(10, 20, 20, 20, 20)
    at.play("Ann assign 10 dodge", five_dice=[9, 20, 20, 20, 20])
    at.play("Bob assign 9 strike", dodge=[r1], damage=[5] * (left < 30))
    assert (at["Ann"]["hp"], at.get("Ann", DODGING)) == (left, 0)


def test_a_dodge_die_is_spent_only_on_a_die_that_would_hit_and_only_once(table):
    at = table()
    at.set("Bob", DODGING, 1)
    at.play("now Ann attack = 13")
    assert "d20pool.dodges" in at.play("now Ann attack = 12 1").kinds
    at.play("now Ann attack = 12 8")
    assert at["Bob"]["hp"] == 22


def test_dodge_dice_last_until_their_owners_next_turn(table):
    at = table()
    at.roll(1, 2, 20, 20, 20)
    at.play("Ann assign 1 2 dodge")
    at.play("Bob pass")
    assert at.get("Ann", DODGING) == 2
    at.play("next")
    assert at.get("Ann", DODGING) == 0


@pytest.mark.parametrize(("r1", "kind"), [(5, "misses"), (6, "hits")])
def test_a_die_may_be_staked_on_the_best_concentration(table, r1, kind):
    at = table(RANGER)
    at.roll(18, 19, 20, 20, 20)
    assert "even with Concentration's best of 6" in at.refusal("Ann assign 19 strike concentrate")
    outcome = at.play("Ann assign 18 strike concentrate", concentration=[r1])
    assert outcome.modifiers("to hit") == {"d20pool.shifts": -r1}
    assert f"d20pool.{kind}" in outcome.kinds


@pytest.mark.parametrize(("r1", "kind"), [(3, "hits"), (4, "dodges")])
def test_concentration_comes_before_the_dodge(table, r1, kind):
    at = table(RANGER)
    at.set("Bob", DODGING, 1)
    assert (
        f"d20pool.{kind}"
        in at.play("now Ann attack concentrate", concentration=[5], to_hit=[14], dodge=[r1]).kinds
    )


def test_concentration_is_a_rangers_and_once_a_turn(table):
    at = table(RANGER)
    at.roll(13, 14, 20, 20, 20)
    assert "one die a turn" in at.refusal("Ann assign 13 strike concentrate, 14 dodge concentrate")
    assert "nothing to concentrate on" in at.refusal("Ann assign 20 walk back concentrate")
    at.play("Ann pass", five_dice=[13, 20, 20, 20, 20])
    assert "only a ranger" in at.refusal("Bob assign 13 strike concentrate")
    assert "only a ranger" in at.refusal("now Bob attack concentrate")


def test_r1_is_an_option_and_a_sheet_may_have_its_own(table):
    at = table(RANGER, {"r1": "1d10"}, options={"d20pool": {"r1": "2d4"}})
    at.set("Bob", DODGING, 1)
    at.roll(20, 20, 20, 20, 20)
    outcome = at.play("Ann assign 20 strike concentrate", concentration=[4, 4], dodge=[10])
    assert outcome.roll("dodge")["total"] == 20 - 8 + 10
