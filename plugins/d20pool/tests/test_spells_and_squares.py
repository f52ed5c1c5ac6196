import pytest

from affray_d20pool.shifts import DODGING

MAGE = {
    "mana": 4,
    "skills": {"Magie": 11},
    "spells": [
        {"name": "bolt", "cost": 3, "damage": "1d6", "range": "10 cases", "knocks_down": True},
        {"name": "fire ball", "cost": 2, "damage": 5, "range": 20, "squares": 3},
        {"name": "light", "effect": "The room brightens."},
    ],
}


def test_a_spell_costs_mana_and_has_its_effect(table):
    at = table(MAGE, {"armour": 1})
    at.roll(10, 11, 20, 20, 20)
    assert "costs 3 mana" in at.refusal("Ann assign 10 11 bolt")
    assert "The room brightens." in at.play("Ann assign 11 cast bolt at Bob, 20 light", damage=[4]).text
    assert (at["Ann"]["mana"], at["Bob"]["hp"], at["Bob"]["conditions"]) == (0, 27, ["prone"])


def test_mana_is_spent_on_a_spell_that_misses_or_is_dodged(table):
    at = table(MAGE)
    at.set("Bob", DODGING, 1)
    at.play("now Ann cast bolt Bob = 11 1")
    assert (at["Ann"]["mana"], at["Bob"]["hp"], at["Bob"]["conditions"]) == (1, 30, [])
    assert "costs 3 mana" in at.refusal("Ann cast bolt")


@pytest.mark.parametrize(("metres", "hp"), [(10, 28), (11, 30)])
def test_ten_squares_are_ten_metres(table, metres, hp):
    at = table(MAGE, distance=metres)
    at.play("now Ann cast bolt Bob" + " = 1 2" * (hp < 30))
    assert at["Bob"]["hp"] == hp


def hurt(at):
    return sum(who["hp"] == 25 for who in at.fight.status()["combatants"])


@pytest.mark.parametrize(
    ("keys", "victims"),
    [
        ({}, 3),
        ({"area_per_body": 1.5}, 2),
        ({"disable": "d20pool.squares"}, 1),
    ],
)
def test_three_squares_are_three_square_metres(table, keys, victims):
    at = table(MAGE, {}, {}, {}, {}, distance=15, **keys)
    at.play("now Ann cast fire ball Bob = 11")
    assert hurt(at) == victims


def test_a_square_is_room_for_one_named_victim(table):
    at = table(MAGE, {}, {}, {}, {}, distance=15)
    at.roll(11, 20, 20, 20, 20)
    assert "room for 3 at most" in at.refusal("Ann assign 11 fire ball at Bob Cid Dot and Eve")
    at.play("Ann assign 11 fire ball at Bob Cid and Eve")
    assert (hurt(at), at["Dot"]["hp"]) == (3, 30)


@pytest.mark.parametrize(("squares", "victims"), [(1, 1), (4, 4), (9, 6)])
def test_each_square_catches_one_of_six(table, squares, victims):
    flame = {"name": "flame", "damage": 5, "range": 20, "squares": squares}
    at = table(
        MAGE | {"spells": [flame]}, *[{"name": f"Rat {n}"} for n in range(1, 6)], {"name": "Bat"}, distance=10
    )
    at.play("now Ann cast flame rat1 = 11")
    assert hurt(at) == victims


TOUCHES = {"mana": 4, "spells": [{"name": "sear", "damage": 5}, {"name": "mend", "heal": 5}]}


@pytest.mark.parametrize(("step", "who"), [("sear self", "Ann"), ("sear Cid willing", "Cid")])
def test_any_die_harms_oneself_or_somebody_willing(table, step, who):
    at = table(TOUCHES | {"side": "us"}, {}, {"side": "us"})
    at.roll(16, 17, 18, 19, 20)
    at.set("Cid", DODGING, 1)
    assert "cannot succeed" in at.refusal("Ann assign 20 sear Cid")
    at.play(f"Ann assign 20 {step}")
    assert at[who]["hp"] == 25


def test_a_foe_may_consent_to_healing_and_never_to_harm(table):
    at = table(TOUCHES)
    at.play("hurt Bob 9")
    at.roll(16, 17, 18, 19, 20)
    assert "cannot succeed" in at.refusal("Ann assign 20 mend Bob")
    assert "never willing" in at.refusal("Ann assign 20 sear Bob willing")
    assert "never willing" in at.refusal("now Ann cast sear Bob willing")
    at.play("now Ann cast mend Bob willing")
    at.play("Ann assign 20 mend Bob consentant")
    assert at["Bob"]["hp"] == 30
