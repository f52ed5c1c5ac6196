import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray import Blow, Plugin, cover, deal
from affray.testing import tiny_fight
from affray_battledawn.game import SOLDIER
from affray_battledawn.units.files import FLOORED
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS


def losses(battle, name="Bob"):
    return battle.get(name, MEMBERS), battle.get(name, LIGHT_DAMAGE)


def test_without_the_spread_a_hit_fells_a_member_for_each_measure_of_hit_points(fight, seen):
    armoured, hero = {"unit": 20, "armour": "padded leather"}, {"side": "us"}
    battle = fight({"unit": 20}, armoured, hero, options={"files": 1}, disable=["battledawn.spread"])
    battle.play("now Ann attack Bob", {"to hit": [7], "damage": [8, 3]})
    assert losses(battle) == (15, 20)
    for _ in range(3):
        battle.play("now Cid attack Bob", {"to hit": [7], "damage": [10, 4, 5]})
    assert losses(battle) == (15, 65)
    for name in ("Ann", "Bob", "Cid"):
        battle.play(f"{name} pass")
    battle.play("next round")
    assert (seen(battle, "Bob")["cohesion"], seen(battle, "Bob")["conditions"]) == (240 - 185, [])


def test_the_manuals_worked_example(fight):
    battle = fight({"unit": 20}, {"unit": 20, "armour": "padded leather"}, options={"files": 1})
    battle.play("now Ann attack Bob", {"to hit": [7], "damage": [8, 3]})
    # 20 × 7, less the 20 × 7 × 6 ÷ 54 that are wasted, is 125. One falls, since the other 13 under attack bear 7 each.
    assert losses(battle) == (19, 101)
    battle.play("now Ann attack Bob", {"to hit": [7], "damage": [8, 3]})
    # The two halves of a wasted point make one. Of 225, seven fall for 168, and the other seven bear the rest.
    assert losses(battle) == (12, 57)


def test_without_the_casualty_rule_a_units_blows_are_still_spread(fight):
    foes, off = {"unit": 20, "armour": "padded leather"}, ["battledawn.casualties"]
    battle = fight({"unit": 20}, foes, options={"files": 1}, disable=off)
    battle.play("now Ann attack Bob", {"to hit": [7], "damage": [8, 3]})
    assert losses(battle) == (19, 101)


def test_only_a_unit_shows_members(fight, seen):
    battle = fight({}, {"unit": 20})
    assert "members" not in seen(battle, "Ann")
    assert [(each["name"], each["value"], each["out_of"]) for each in seen(battle, "Bob")["gauges"]] == [
        ("members", 20, 20),
        ("cohesion", 240, 240),
    ]


def test_members_left_over_join_the_first_files(fight):
    battle = fight({"unit": 22}, {"unit": 20}, options={"files": 5}, disable=["battledawn.spread"])
    battle.play("now Ann attack Bob", {"to hit": [1, 7, 7, 1, 1], "damage": [9, 4, 7, 3]})
    assert losses(battle) == (20 - 3, 5 * 10 + 4 * 7 - 3 * 24)


def test_a_files_damage_is_capped_at_one_members_hit_points(fight):
    battle = fight({"unit": 10}, {"unit": 20}, options={"files": 5})
    battle.play("now Ann attack Bob", {"to hit": [7, 1, 1, 1, 1], "damage": [10, 10, 10, 10, 9, 5]})
    assert losses(battle) == (18, 0)


@pytest.mark.parametrize(("weapon", "metres", "attackers"), [("broadsword", 0, 30), ("longbow", 30, 100)])
def test_six_reach_each_enemy_but_all_shoot(fight, weapon, metres, attackers):
    battle = fight({"unit": 100, "weapons": [weapon]}, {"unit": 5}, distance=metres)
    assert battle.play("now Ann attack Bob").events[0]["values"]["attackers"] == attackers


@pytest.mark.parametrize(("members", "attacks"), [(100, 6), (2, 2)])
def test_a_lone_hero_faces_as_many_ordinary_attacks_as_have_room(fight, seen, members, attacks):
    battle = fight({"unit": 100}, {})
    battle.set("Ann", MEMBERS, members)
    outcome = battle.play("now Ann attack Bob", {"to hit": [7] * attacks, "damage": [3, 2] * attacks})
    assert len(outcome.rolls("to hit")) == attacks
    assert seen(battle, "Bob")["vitality"] == 24 - 2 * attacks


@pytest.mark.parametrize(("members", "rolls"), [(10, 10), (20, 20), (10_000, 20)])
def test_ten_thousand_roll_no_more_than_twenty(fight, members, rolls):
    battle = fight({"unit": members}, {"unit": members})
    assert len(battle.play("now Ann attack Bob").rolls("to hit")) == rolls


def test_without_files_one_roll_decides(fight):
    battle = fight({"unit": 20}, {"unit": 20}, disable=["battledawn.files"])
    assert len(battle.play("now Ann attack Bob").rolls("to hit")) == 1


@settings(max_examples=20)
@given(st.lists(st.integers(0, 200), max_size=4))
def test_each_hit_fells_by_itself(fight, hits):
    battle = fight({}, {"unit": 100})
    for hit in hits:
        assert not battle.play(f"hurt Bob {hit}").rolls("knockdown")
    assert losses(battle) == (100 - sum(hit // 24 for hit in hits), sum(hit % 24 for hit in hits))


def test_without_the_casualty_rule_small_hits_add_up(fight):
    battle = fight({}, {"unit": 10}, disable=["battledawn.casualties"])
    battle.play("hurt Bob 15")
    battle.play("hurt Bob 15")
    assert losses(battle) == (9, 6)


def test_a_unit_with_no_members_is_gone(fight):
    battle = fight({}, {"unit": 4})
    battle.play("hurt Bob 1000")
    assert (battle.get("Bob", MEMBERS), battle.status()["winner"]) == (0, "us")


@pytest.mark.parametrize(("disable", "light"), [([], 30), (["battledawn.fatigue"], 1)])
def test_strain_is_multiplied_by_the_members(fight, disable, light):
    battle = fight({"unit": 30}, {"unit": 30}, disable=disable)
    battle.play("now Ann attack Bob aggressive")
    assert losses(battle, "Ann") == (30, light)


def test_a_unit_pays_for_avoid_blow_once_a_round(fight):
    battle = fight({"unit": 30}, {"unit": 30, "ranks": {"avoid_blow": 2}}, options={"files": 5})
    battle.play("now Ann attack Bob", {"to hit": [7] * 5, "avoid blow": [9] * 5})
    assert losses(battle) == (30, 30)


def test_healing_mends_light_damage_and_raises_nobody(fight):
    battle = fight({}, {"unit": 10})
    battle.play("hurt Bob 60")
    battle.play("heal Bob 100")
    assert losses(battle) == (8, 0)


@pytest.mark.parametrize(
    ("damage", "left"), [(13, (100, 10 * 10)), (26, (100, 10 * 23)), (27, (90, 0)), (90, (90, 0))]
)
def test_an_area_is_a_separate_hit_on_each_member_that_it_covers(damage, left):
    bombs = Plugin("bombs", requires=["battledawn"])

    @bombs.rule("bombs", "Forty square metres.").action("bomb")
    def bomb(ctx, order):
        cover(ctx, order.target, 40, deal(Blow(damage)))

    battle = tiny_fight([bombs], dict(SOLDIER.sheet), {**SOLDIER.sheet, "battledawn": {"unit": 100}})
    battle.play("now Ann bomb Bob")
    assert losses(battle) == left


def test_each_member_who_is_knocked_down_and_has_not_fallen_costs_two_attacks(fight):
    battle = fight({"unit": 4}, {"unit": 20}, options={"files": 1})
    battle.play("now Ann attack Bob", {"to hit": [7], "damage": [9, 4], "knockdown": [1]})
    # 4 × 10, less 6 wasted, fells one of the four who are struck.
    assert (losses(battle), battle.get("Bob", FLOORED)) == ((19, 10), 3)
    battle.play("Ann pass")
    battle.play("Bob attack Ann")
    battle.play("next round")
    assert "13 members attack" in str(battle.do("why Bob"))
