import pytest

from affray_d20pool.spells import MANA

WEARY = {"con": 2, "level": 5, "mana": 9}


def rested(table, line, sheet=WEARY, **keys):
    at = table(sheet, **keys)
    at.play("hurt Ann 20")
    at.set("Ann", MANA, 1)
    at.play(line, rest=[3] * ("comfort" in sheet or "options" in keys))
    return at["Ann"]["hp"] - 10, at["Ann"]["mana"]


@pytest.mark.parametrize(
    ("line", "gained", "mana"),
    [
        ("rest", 2 + 2, 9),
        ("rest 8 hours", 4, 9),
        ("rest 3 days", 12, 9),
        ("rest 52 weeks", 20, 9),
        ("rest 7 hours", 0, 1),
        ("wait 1 day", 0, 1),
    ],
)
def test_a_full_rest_restores_all_mana_and_con_plus_half_the_level(table, line, gained, mana):
    assert rested(table, line) == (gained, mana)


def test_a_good_meal_or_bed_adds_dice(table):
    assert rested(table, "rest", WEARY | {"comfort": "1d4"}) == (4 + 3, 9)
    assert rested(table, "rest", options={"d20pool": {"comfort": "1d8"}}) == (4 + 3, 9)


def test_rest_never_harms(table):
    assert rested(table, "rest", WEARY | {"con": -5}) == (0, 9)


def test_without_the_rule_nothing_comes_back(table):
    assert rested(table, "rest", disable=["d20pool.rest"]) == (0, 1)
