import pytest

from affray import POSITION, hooks

HEALER = {"mana": 5, "spells": [{"name": "mend", "cost": 2, "heal": "1d8", "range": 20}]}


def test_any_die_walks_five_metres(table):
    at = table(distance=30)
    at.roll(20, 20, 20, 20, 20)
    assert "one die walks 5 m at most" in at.refusal("Ann assign 20 walk 6 m")
    at.play("Ann assign 20 20 walk to Bob, 20 walk back 2 squares")
    assert at["Ann"]["position"] == 5 + 5 - 2


def test_running_needs_a_good_die_and_covers_ten(table):
    at = table(distance=30)
    at.roll(6, 7, 20, 20, 20)
    assert "cannot succeed at Run" in at.refusal("Ann assign 7 run")
    at.play("Ann assign 6 run")
    assert at["Ann"]["position"] == 10


def test_a_foe_must_be_walked_up_to(table):
    at = table(distance=12)
    at.roll(1, 20, 20, 20, 20)
    assert "out of reach" in at.refusal("Ann assign 20 walk, 1 strike")
    at.play("Ann assign 20 20 walk, 1 strike", damage=[3])
    assert at["Bob"]["hp"] == 27


@pytest.mark.parametrize(("gait", "metres"), [("walk", 25), ("run", 25 + 5 * 0.3 * 5)])
def test_a_turn_of_movement(table, gait, metres):
    assert table().fight.ask("Ann", lambda ctx: hooks.movement(ctx, ctx.actor, gait)) == metres


def test_any_die_drinks_a_potion_of_2d6(table):
    at = table({"potions": 1})
    at.play("hurt Ann 20")
    at.roll(20, 20, 20, 20, 20)
    assert "no potion left" in at.refusal("Ann assign 20 20 drink")
    at.play("Ann assign 20 boire une potion", healing=[3, 6])
    assert (at["Ann"]["hp"], at["Ann"]["potions"]) == (19, 0)


def test_any_die_poisons_a_weapon_for_its_next_hit_alone(table):
    at = table({"poisons": 2})
    at.roll(1, 2, 20, 20, 20)
    assert "poisoned already" in at.refusal("Ann assign 20 20 poison")
    at.play("Ann assign 20 poison sword, 1 2 strike", poison=[4], damage=[2, 2])
    assert (at["Bob"]["hp"], at["Ann"]["poisons"]) == (30 - (2 + 4) - 2, 1)


def test_poison_outlasts_a_miss(table):
    at = table({"poisons": 1})
    at.play("now Ann poison")
    at.play("now Ann attack = 20")
    assert at.play("now Ann attack = 1 5 2").modifiers("damage") == {"d20pool.poison": 5}


@pytest.mark.parametrize("target", ["", "on self", "on Cid", "sur un objet"])
def test_any_die_casts_on_oneself_an_object_or_a_willing_creature_in_reach(table, target):
    at = table(HEALER, {}, {"side": "us"})
    at.roll(20, 20, 20, 20, 20)
    at.play(f"Ann assign 20 cast mend {target}")
    assert at["Ann"]["mana"] == 3


def test_a_spell_beyond_reach_or_on_a_foe_needs_the_skill(table):
    at = table(HEALER, {}, {"side": "us"})
    at.set("Cid", POSITION, -400)
    at.roll(20, 20, 20, 20, 20)
    for target in ("Bob", "Cid"):
        assert "cannot succeed at Spellcasting" in at.refusal(f"Ann assign 20 mend {target}")
    assert "d20pool.casts" in at.play("Ann assign 20 walk to Cid, 20 mend Cid").kinds


def test_without_the_rule_they_need_a_good_die(table):
    at = table(disable=["d20pool.simple_actions"])
    at.roll(6, 7, 20, 20, 20)
    assert "needs 6 or less" in at.refusal("Ann assign 7 withdraw")
    at.play("Ann assign 6 withdraw")
    assert at["Ann"]["position"] == -5


@pytest.mark.parametrize("distance", ["2,5 m", "2.5m"])
def test_a_distance_may_have_a_decimal_part(table, distance):
    at = table({"weapons": [{"name": "sling", "damage": "1d4", "range": "22,5 m"}]}, distance=20)
    at.roll(3, 7, 9, 13, 20)
    assert "walks 2.5 m" in at.play(f"Ann assign 20 walk {distance} to Bob,3 dodge").text
