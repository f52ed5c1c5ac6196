import pytest

from affray import Plugin


@pytest.mark.parametrize(("rolled", "lost"), [(8, 5), (4, 1), (2, 1)])
def test_damage_less_armour_is_at_least_1(table, rolled, lost):
    at = table({}, {"armour": 3})
    at.play(f"now Ann attack = 1 {rolled}")
    assert at["Bob"]["hp"] == 30 - lost


def test_armour_can_be_disabled_and_never_meets_the_game_masters_damage(table):
    at = table({}, {"armour": 3}, disable=["d20pool.armour"])
    at.play("now Ann attack = 1 8")
    assert at["Bob"]["hp"] == 22
    at = table({}, {"armour": 3})
    at.play("hurt Bob 8")
    assert at["Bob"]["hp"] == 22


def test_damage_never_heals(table):
    at = table({"weapons": [{"name": "twig", "damage": "1d4-3"}]})
    at.play("now Ann attack = 1 1")
    assert at["Bob"]["hp"] == 29


def test_at_0_one_is_out_and_healing_brings_one_round(table):
    at = table({}, {}, {})
    at.play("hurt Bob 29")
    assert at["Bob"]["standing"]
    at.play("hurt Bob 6")
    assert (at["Bob"]["hp"], at["Bob"]["standing"]) == (0, False)
    at.play("heal Bob 28")
    assert (at["Bob"]["standing"], at["Bob"]["conditions"]) == (True, ["prone"])
    assert "regains 2 hit points" in at.play("heal Bob 5").text


def test_a_house_rules_bonus_comes_off_the_die_and_counts_in_an_assignment(table):
    house = Plugin("house", requires=["d20pool"])
    bless = house.rule("bless", "+2 to hit.")
    bless.modifies("to hit")(lambda ctx, who, occasion: bless.modifier(2, "blessed"))
    at = table(rules=[house])
    at.roll(14, 15, 20, 20, 20)
    assert "needs 14 or less" in at.refusal("Ann assign 15 strike")
    assert at.play("Ann assign 14 strike").roll("to hit")["total"] == 12
