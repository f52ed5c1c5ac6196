"""Room to fight, and the kinds of blow, under a toy game that knows nothing of either."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toys import brawl

from affray import AffrayError, Plugin, come_down, hooks
from affray.testing import tiny_fight

WALL = {"guard": 99}


def strikers(outcome):
    return {roll["who"] for roll in outcome.rolls("to hit") if roll["who"] != "Ann"}


@settings(max_examples=25)
@given(st.integers(1, 12), st.none() | st.integers(5, 80), st.integers(0, 99))
def test_as_many_strike_as_fit_abreast_and_round_one_body(number, decimetres, seed):
    width = decimetres and decimetres / 10
    fight = tiny_fight([brawl], WALL, WALL | {"count": number}, width=width, seed=seed)
    # A man needs 0.9 m, anybody fits alone, and six fit round one.
    abreast = max(decimetres // 9, 1) if decimetres else number
    assert len(strikers(fight.play("next round"))) == min(number, abreast, 6)


@pytest.mark.parametrize(("position", "striking"), [(5, 2), (15, 6)])
def test_a_corridor_opens_into_a_hall(position, striking):
    here = WALL | {"position": position}
    fight = tiny_fight([brawl], here, here | {"count": 8}, stretches=[{"from": 0, "to": 10, "width": 2}])
    assert len(strikers(fight.play("next round"))) == striking


def test_one_who_waits_steps_up_when_a_friend_falls():
    fight = tiny_fight([brawl], WALL, WALL | {"count": 2}, width=1)
    assert strikers(fight.play("next round")) == {"Bob 1"}
    fight.play("hurt Bob 1 10")
    assert strikers(fight.play("next round")) == {"Bob 2"}


def test_a_corridor_can_be_attacked_from_both_ends():
    ahead, behind = (WALL | {"count": 3, "position": metres} for metres in (5, -5))
    fight = tiny_fight([brawl], WALL | {"position": 0}, ahead, behind, width=1)
    for line in ("Ann pass", "next round"):
        fight.play(line)
    assert sorted(name[:3] for name in strikers(fight.play("next round"))) == ["Bob", "Cid"]


def test_a_flier_is_out_of_reach_until_it_comes_down_to_strike():
    fight = tiny_fight([brawl], WALL, WALL | {"aloft": True})
    assert fight.play("now Ann attack Bob").kinds == ["affray.too_high"]
    assert "affray.comes_down" in fight.play("now Bob attack Ann").kinds
    assert fight.play("now Ann attack Bob").roll("to hit")["needs"] == 99


def fireproof():
    house = Plugin("house")

    @house.rule("asbestos", "Fire does half.").on(hooks.reduce)
    def halve(ctx, blow):
        return blow._replace(amount=blow.amount // 2) if "fire" in blow.kinds else None

    return house


@pytest.mark.parametrize(
    ("typed", "left"),
    [("8", 2), ("8 cold", 2), ("8 fire", 6), ("8 points of FIRE damage", 6), ("8 de feu", 6)],
)
def test_damage_of_a_kind_meets_the_rules_that_reduce_it(typed, left):
    fight = tiny_fight([brawl, fireproof()], {}, {"padding": 3})
    fight.do(f"hurt Bob {typed}")
    assert fight["Bob"]["grit"] == left


def test_an_unknown_kind_is_refused():
    with pytest.raises(AffrayError, match='Did you mean "fire"'):
        tiny_fight([brawl], {}, {}).do("hurt Bob 8 fier")


def test_an_area_stays_in_the_air_though_the_one_at_its_centre_falls():
    house = Plugin("house")

    @house.rule("falling", "The hurt come down.").on(hooks.lands)
    def fall(ctx, blow):
        come_down(ctx, ctx.target)

    fight = tiny_fight([brawl, house], {}, {"aloft": True}, {}, {"aloft": True})
    fight.do("now Ann bomb Bob")
    assert [fight[name]["grit"] for name in ("Bob", "Cid", "Dot")] == [9, 10, 9]
