"""Whole encounters with monsters' abilities: at the table, as exact odds, and simulated."""

from pathlib import Path

import pytest

from affray import Encounter, RefusedError, load
from affray.sim import action_odds, simulate
from affray.testing import TinyFight

ENCOUNTERS = Path(__file__).with_name("encounters")


def opened(name):
    return TinyFight.start(load(ENCOUNTERS / f"{name}.toml"), seed=1)


@pytest.mark.parametrize(
    ("order", "victim"),
    [
        *(("Odo cast hold person", who) for who in ("Wolf", "Gargoyle", "Troll", "Wight", "Skeleton 1")),
        *(("Mage cast charm person", who) for who in ("Wolf", "Gargoyle", "Wight")),
        *(("Mage cast sleep", who) for who in ("Skeleton 1", "Troll")),
        ("Odo cast command", "Skeleton 1"),
    ],
)
def test_a_spell_does_not_touch(order, victim):
    game = opened("immunities")
    outcome = game.play(f"now {order} on {victim}")
    assert (f"{victim} is unaffected" in outcome.text, outcome.rolls("save")) == (True, [])
    assert all(who["standing"] and not who["conditions"] for who in game.status()["combatants"])


@pytest.mark.parametrize(("die", "conditions"), [(12, ["commanded"]), (13, [])])
def test_a_troll_has_hit_dice_enough_to_save_against_a_command(die, conditions):
    game = opened("immunities")
    game.play("now Odo cast command on Troll", {"save": [die]})
    assert game["Troll"]["conditions"] == conditions


def test_a_wolf_has_no_save_against_a_command():
    game = opened("immunities")
    assert not game.play("now Odo cast command on Wolf").rolls("save")
    assert game["Wolf"]["conditions"] == ["commanded"]


def test_a_fireball_catches_the_unconscious_and_the_charmed(still, hero, monster):
    wizard, friend = hero("magic-user", 6, spells=["fireball"]), hero(hp=40, side="us", position=30)
    game = still(wizard, monster("SA charm"), friend, friend, distance=30)
    game.play("hurt Cid 42")
    game.play("now Bob use charm person on Dot = 1")
    assert game["Dot"]["conditions"] == ["charmed"]
    game.play("now Ann cast fireball on Bob", {"damage": [2] * 6, "save": [1, 1, 1]})
    assert (game["Bob"]["hp"], game["Cid"]["fate"], game["Dot"]["hp"]) == (18, "dead", 28)


def test_a_fireball_into_a_melee_does_not_spare_the_fallen():
    game = opened("fallen_in_blast")
    game.play("now Orc1 attack Ann = 1")
    game.play("set Bob hp -2")
    assert game.play("now Mage cast fireball on orc1").rolls("save", "Bob")
    assert game["Bob"]["fate"] == "dead"


@pytest.mark.parametrize(("hurt", "hp"), [(0, 22), (10, 18)])
def test_hit_points_follow_a_lowered_maximum(fight, hero, hurt, hp):
    game = fight(hero(hp=28))
    game.play(f"set Ann hp {28 - hurt}")
    game.play("set Ann max hp 22")
    assert [(each["value"], each["out_of"]) for each in game["Ann"]["gauges"]] == [(hp, 22)]


# A long bow's ranges are 7, 14 and 21 inches: tens of feet indoors, and tens of yards outdoors.
@pytest.mark.parametrize(("outdoors", "most"), [(False, 64), (True, 192)])
def test_a_long_bow_carries(fight, hero, outdoors, most):
    archer = hero(weapons=["long bow"])
    for distance, penalty in ((most // 3, None), (most // 2, -2), (most, -5)):
        outcome = fight(archer, distance=distance, outdoors=outdoors).play("now Ann shoot Bob")
        assert outcome.modifiers("to hit").get("adnd.range") == penalty
    with pytest.raises(RefusedError, match=f"carries only {most} m"):
        fight(archer, distance=most + 1, outdoors=outdoors).play("now Ann shoot Bob")


# Three missiles deal 3d4+3: never under 6, and 11 or more in half of all throws.
@pytest.mark.parametrize(("hp", "fells"), [(6, 1), (7, 63 / 64), (11, 1 / 2), (16, 0)])
def test_the_odds_of_three_magic_missiles_count_them_all(hero, hp, fells):
    wizard = hero("magic-user", 5, spells=["magic missile"]) | {"name": "Ann", "side": "us"}
    orc = {"name": "Orc", "side": "them", "stats": f"AC 6; HD 1; hp {hp}"}
    odds = action_odds(Encounter(rules=["adnd"], combatant=[wizard, orc]), "Ann cast magic missile on Orc")
    assert odds.action.fells == pytest.approx(fells)


def test_an_unknown_spell_is_spent_and_announced(fight, hero):
    game = fight(hero("magic-user", 5, spells=["glitter storm"]))
    outcome = game.play("now Ann cast glitter storm on Bob")
    assert "For the game master to apply to Bob: glitter storm." in outcome.text
    with pytest.raises(RefusedError, match="no spell is left"):
        game.play("now Ann cast glitter storm on Bob")


def test_unknown_spells_items_and_weapon_properties_are_kept_as_not_played(fight, hero):
    game = fight(hero(spells=["glitter storm"], items=["odd lamp"], weapons=["long sword +1, humming"]))
    assert sorted(game["Ann"]["not_played"]) == ["glitter storm", "long sword: humming", "odd lamp"]
    assert sum(game.play("now Ann attack Bob = 1").modifiers("to hit").values()) == 1


def test_guards_with_no_magic_weapon_never_beat_a_gargoyle():
    results = simulate(load(ENCOUNTERS / "no_magic_weapon.toml"), 300, seed=1, jobs=1)
    assert (results.wins["party"], results.draws, results.not_played) == (0, 0, [])


def test_the_party_seldom_beats_an_ancient_dragon():
    results = simulate(load(ENCOUNTERS / "ancient_dragon.toml"), 300, seed=1, jobs=1)
    assert results.wins["party"] < 0.1
    assert results.not_played == []


def test_a_spiders_poison_kills_as_often_as_arithmetic_says():
    # The spider hits AC 5 on 10, and Ann saves on 11: she lives through a bite with s = 1 - 0.55 * 0.5 = 0.725.
    # Its 2-8 would take some nine bites, all of them saved, and is left out.
    # She hits on 11, so she lives through the rounds up to each next hit with 0.5 s / (1 - 0.5 s) = 0.569.
    # 24 hit points take 2, 3, 4, 5 or 6 hits of 1d12+1 with the chances 0.042, 0.396, 0.382, 0.146 and 0.030.
    # The sum of each chance times 0.569 to that power is 0.136.
    # In the last round she strikes first 15 times in 36, and is spared a bite: times 21/36 + 15/36 / s = 1.158.
    # Surprise adds a bite or spares one, 2 times in 9 each: times 5/9 + 2/9 * (s + 1/s) = 1.023.
    # So she lives with 0.161, if the spider fights to the death.
    encounter = load(ENCOUNTERS / "save_or_die.toml").model_copy(update={"disable": ("adnd.morale",)})
    results = simulate(encounter, 3000, seed=1, jobs=1)
    assert results.combatants[0].dies == pytest.approx(1 - 0.161, abs=0.02)
