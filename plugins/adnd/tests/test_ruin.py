"""Harm to gear, bursting on death, tables of abilities, and damage by the kind of weapon."""

import pytest

from affray import AffrayError, RefusedError
from affray_adnd import HP


def on(trigger, *effects, **keys):
    return {"name": "thing", "trigger": trigger, "effects": list(effects)} | keys


def test_a_broken_weapon_gives_way_to_the_next_and_then_to_fists(still, hero, monster):
    breaks = on("harmed", {"effect": "ruin", "chance": 25, "per_plus": 5})
    game = still(hero(weapons=["long sword +2", "dagger"]), monster(powers=[breaks]))
    # At +2 the chance is 15 %.
    assert "comes to no harm" in game.play("now Ann attack Bob = 20 1 16").text
    assert "long sword is ruined" in game.play("now Ann attack Bob = 20 1 15").text
    with pytest.raises(RefusedError, match="lost"):
        game.play("now Ann attack Bob with long sword")
    assert "hits Bob with the dagger" in game.play("now Ann attack Bob = 20 1 25").text
    assert "hits Bob with the fist" in game.play("now Ann attack Bob = 20 1").text
    game.play("unmark Ann weapon ruined")
    assert "with the long sword" in game.play("now Ann attack Bob = 1").text


@pytest.mark.parametrize(("armour", "needs"), [("plate mail", 5), ("leather", 7)])
def test_rust_takes_only_metal_armour(still, hero, monster, armour, needs):
    game = still(
        hero(armour=armour), monster(powers=[on("hit", {"effect": "ruin", "gear": "armour", "metal": True})])
    )
    game.play("now Bob attack Ann = 20 1")
    assert "misses" in game.play(f"now Bob attack Ann = {needs - 1}").text
    assert "hits" in game.play(f"now Bob attack Ann = {needs} 1").text


def test_the_disarmed_do_without(still, hero, monster):
    game = still(hero(), monster(powers=[on("hit", "disarm")]))
    game.play("now Bob attack Ann = 20 1")
    assert "with the fist" in game.play("now Ann attack Bob = 1").text


def test_a_burst_on_death_reaches_the_killer(still, hero, monster):
    game = still(hero(), monster(hp=1, powers=[on("dies", targets="area", damage="3d8")]), monster())
    game.play("now Ann attack Bob = 20 1 2 3 4")
    assert game.get("Ann", HP) == 11


@pytest.mark.parametrize(("face", "left"), [(3, 18), (4, 14)])
def test_a_table_of_abilities_goes_by_its_weights(still, hero, monster, face, left):
    rows = [
        {"name": name, "trigger": "picked", "damage": amount} for name, amount in (("nip", 1), ("maul", 5))
    ]
    table = on("hit", {"effect": "one of", "powers": ["nip", "maul"], "weights": [3, 1]})
    game = still(hero(), monster(powers=[table, *rows]))
    game.play(f"now Bob attack Ann = 20 1 {face}")
    assert game.get("Ann", HP) == left
    with pytest.raises(AffrayError, match="maul"):
        still(hero(), monster(powers=[table, rows[0]]))


@pytest.mark.parametrize(
    ("hide", "weapon", "lost"),
    [
        ({"effect": "damage taken", "of": "edged", "most": 1}, "long sword", 1),
        ({"effect": "damage taken", "of": "edged", "most": 1}, "club", 6),
        ({"effect": "damage taken", "of": "iron", "add": 2}, "iron long sword", 8),
        ({"effect": "resistance", "half": "mundane weapons"}, "long sword", 3),
        ({"effect": "resistance", "half": "mundane weapons"}, "long sword +1", 7),
        ({"effect": "resistance", "half": "melee weapons"}, "long sword +2", 4),
    ],
)
def test_damage_by_the_kind_of_weapon(still, hero, monster, hide, weapon, lost):
    game = still(hero(weapons=[weapon]), monster(powers=[on("always", hide)]))
    game.play("now Ann attack Bob = 20 6")
    assert game.get("Bob", HP) == 30 - lost
