import pytest
from toys import TOYS

from affray import AffrayError, Encounter, Fight
from affray.sim import action_odds


def duel(rules, foe=(), **keys):
    sides = [{"name": "Ann", "side": "us"}, {"name": "Bob", "side": "them"} | dict(foe)]
    return Encounter(rules=rules, combatant=sides, **keys)


def test_a_blow_through_armour():
    odds = action_odds(
        duel(["brawl"], {"guard": 15, "padding": 2, "grit": 3}), "Ann attack Bob rush", plugins=TOYS
    )
    # 13 or more on the die; then a d6 less 2.
    assert (odds.hit, odds.fells, odds.needs) == (pytest.approx(0.4), pytest.approx(0.4 * 2 / 6), 15)
    assert odds.damage == pytest.approx({0: 0.6 + 0.4 * 2 / 6} | dict.fromkeys((1, 2, 3, 4), 0.4 / 6))
    assert [(each.value, each.rule) for each in odds.modifiers] == [(2, "brawl.rush")]


def test_a_house_rule_is_followed():
    odds = action_odds(duel(["house"]), "Ann attack Bob", plugins=TOYS)
    assert (odds.mean, odds.fells) == pytest.approx((9 / 20 * 3.5 + 1 / 20 * 7, 1 / 20 * 2 / 6))


def test_an_opposed_roll():
    # A lunge of n, up to 12, is parried by n to 12.
    expected = sum(1 - (13 - n) / 20 for n in range(1, 13)) / 20
    assert action_odds(duel(["fencing"]), "Ann lunge Bob", plugins=TOYS).hit == pytest.approx(expected)


def test_the_first_blow_may_come_after_closing():
    odds = action_odds(duel(["brawl"], distance=25), "Ann attack Bob", plugins=TOYS)
    assert (odds.moves, odds.hit) == (3, pytest.approx(0.5))


def test_odds_in_a_fight_as_it_stands():
    fight = Fight.start(duel(["brawl"]), plugins=TOYS)
    fight.do("hurt Bob 5")
    assert action_odds(fight, "Ann attack Bob").fells == pytest.approx(0.5 * 2 / 6)


def test_an_action_with_no_blow_says_so():
    with pytest.raises(AffrayError, match="strikes no blow"):
        action_odds(duel(["brawl"]), "Ann daze Bob", plugins=TOYS)
