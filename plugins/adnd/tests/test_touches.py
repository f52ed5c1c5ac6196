"""What a hit brings: poison, paralysis, drain, disease and stone.

A fighter of level 1 saves against poison and paralysis on 14, and against petrification on 15.
"""

import pytest

from affray import RefusedError

HIT = {"to hit": [15], "damage": [1]}


def bite(game, save=None, who="Bob", **more):
    return game.play(f"now Ann attack {who}", HIT | ({"save": [save]} if save else {}) | more)


@pytest.fixture
def cleric(hero):
    return lambda *spells, level=7: hero("cleric", level, spells=list(spells))


@pytest.mark.parametrize(
    ("special", "die", "fate"),
    [
        ("SA poison", 13, "dead"),
        ("SA poison", 14, "standing"),
        ("SA poison (+2 save)", 11, "dead"),
        ("SA poison (+2 save)", 12, "standing"),
        ("SA poison (save at -4)", 17, "dead"),
        ("SA poison (save at -4)", 18, "standing"),
    ],
)
def test_poison_kills_one_who_fails_to_save(still, monster, hero, special, die, fate):
    game = still(monster(special), hero())
    bite(game, die)
    assert game["Bob"]["fate"] == fate


def test_a_miss_brings_no_save(still, monster, hero):
    game = still(monster("SA poison"), hero())
    assert not game.play("now Ann attack Bob = 4").rolls("save")


def test_only_the_attack_with_the_rider_is_poisonous(still, monster, hero):
    game = still(monster(damage="#AT 3; D 1-4/1-4/1-4 + poison"), hero())
    assert not game.play("now Ann attack Bob", {"to hit": [15, 15, 1]}).rolls("save")
    assert len(game.play("now Ann attack Bob", {"to hit": [1, 1, 15], "save": [20]}).rolls("save")) == 1


def test_a_dwarfs_constitution_counts_against_poison(still, monster, hero):
    # +1 for each 3.5 points of CON.
    game = still(monster("SA poison"), hero(race="dwarf", abilities={"con": 14}))
    bite(game, 10)
    assert game["Bob"]["fate"] == "standing"


@pytest.mark.parametrize(("die", "lost"), [(13, 1 + 9), (14, 1 + 4)])
def test_a_save_halves_poison_that_deals_damage(still, monster, hero, die, lost):
    game = still(monster("SA poison 2d6, save for half"), hero())
    bite(game, die, damage=[1, 4, 5])
    assert game["Bob"]["hp"] == 20 - lost


@pytest.mark.parametrize(("turns", "fate"), [(0, "standing"), (6, "standing"), (8, "dead")])
def test_neutralise_poison_reaches_back_a_turn_for_each_level(still, monster, hero, cleric, turns, fate):
    game = still(monster("SA poison"), hero(), cleric("neutralise poison"))
    bite(game, 1)
    if turns:
        game.play(f"wait {10 * turns} rounds")
    game.play("now Cid cast neutralise poison on Bob")
    assert (game["Bob"]["fate"], game["Bob"]["hp"]) == (fate, 19)


@pytest.mark.parametrize(("cured", "fate"), [(False, "dead"), (True, "standing")])
def test_slow_poison_gives_an_hour_for_each_level(still, monster, hero, cleric, cured, fate):
    game = still(monster("SA poison"), hero(), cleric("slow poison", "neutralise poison"))
    bite(game, 1)
    game.play("now Cid cast slow poison on Bob")
    game.play("wait 6 hours")
    assert (game["Bob"]["fate"], game["Bob"]["conditions"]) == ("standing", ["poisoned"])
    if cured:
        game.play("now Cid cast neutralise poison on Bob")
    game.play("wait 2 hours")
    assert game["Bob"]["fate"] == fate


@pytest.mark.parametrize(("purged", "fate"), [(False, "dead"), (True, "standing")])
def test_poison_must_be_purged_before_a_raising(still, monster, hero, cleric, purged, fate):
    game = still(monster("SA poison"), hero(), cleric("neutralise poison", "raise dead", level=9))
    bite(game, 1)
    game.play("wait 1 day")
    if purged:
        game.play("now Cid cast neutralise poison on Bob")
    assert game["Bob"]["fate"] == "dead"
    game.play("now Cid cast raise dead on Bob", {"survival": [1] * purged})
    assert game["Bob"]["fate"] == fate


@pytest.mark.parametrize(("cured", "fate"), [(False, "dead"), (True, "standing")])
def test_a_slow_venom_kills_after_its_delay(still, monster, hero, cleric, cured, fate):
    venom = {"name": "venom", "trigger": "hit", "kinds": "poison", "effects": {"effect": "slay", "delay": 3}}
    game = still(monster(powers=[venom]), hero(), cleric("neutralise poison"))
    bite(game)
    game.play("wait 2 rounds")
    assert game["Bob"]["fate"] == "standing"
    if cured:
        game.play("now Cid cast neutralise poison on Bob")
    game.play("next round")
    assert game["Bob"]["fate"] == fate


def test_a_ghouls_touch_paralyses_for_3d4_turns(still, monster, hero):
    game = still(monster("SA paralysis", name="Ghoul"), hero())
    assert not game.play("now Ghoul attack Bob", HIT | {"save": [14]}).rolls("duration")
    game.play("now Ghoul attack Bob", HIT | {"save": [13], "duration": [1, 1, 2]})
    with pytest.raises(RefusedError, match="paralysed"):
        game.play("now Bob attack Ghoul")
    game.play("wait 39 rounds")
    assert game["Bob"]["conditions"] == ["paralysed"]
    game.play("next round")
    assert game["Bob"]["conditions"] == []


@pytest.mark.parametrize(("name", "saves"), [("Ghoul", 0), ("Ghast", 1)])
def test_elves_are_proof_against_ghouls_only(still, monster, hero, name, saves):
    game = still(monster("SA paralysis", name=name), hero(race="elf"))
    assert len(game.play(f"now {name} attack Bob", HIT).rolls("save")) == saves


def test_claws_go_on_to_another_once_their_victim_is_paralysed(still, monster, hero):
    game = still(monster("SA paralysis", "#AT 2; D 1-4/1-4"), hero(), hero())
    game.play("now Ann attack Bob", {"to hit": [15, 15], "damage": [1, 2], "save": [1, 20]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (19, 18)


def test_a_drain_takes_a_level_with_its_hit_points_attack_row_and_saves(still, monster, hero):
    game = still(monster("SA energy drain"), hero(level=5, hp=40))
    assert not bite(game).rolls("save")
    # A fifth of 40. A fighter 4 hits AC 5 on 13, and saves against spells on 16.
    assert [(each["value"], each["out_of"]) for each in game["Bob"]["gauges"]] == [(31, 32), (4, 5)]
    assert game.play("now Bob attack Ann = 1").roll("to hit")["needs"] == 13
    assert game.play("now Bob save").roll("save")["needs"] == 16


def test_a_spectre_takes_two_levels(still, monster, hero):
    game = still(monster("SA drains 2 levels"), hero(level=5, hp=40))
    bite(game)
    assert (game["Bob"]["levels"], game["Bob"]["hp"]) == (3, 40 - 1 - 8 - 8)


def test_below_level_one_is_death(still, monster, hero):
    game = still(monster("SA energy drain"), hero())
    bite(game)
    assert game["Bob"]["fate"] == "dead"


def test_the_highest_level_goes_and_its_spells_with_it(still, monster, hero):
    elf = hero("fighter/magic-user", "4/5", spells=["fireball", "magic missile"])
    game = still(monster("SA energy drain"), elf)
    bite(game)
    with pytest.raises(RefusedError):
        game.play("now Bob cast fireball on Ann")
    # Two missiles at level 4, where level 5 had three.
    assert len(game.play("now Bob cast magic missile on Ann").rolls("damage")) == 2


def test_a_monster_loses_a_hit_die(still, monster):
    game = still(monster("SA energy drain"), monster(hd=6))
    bite(game)
    # 5 hit dice hit AC 5 on 10, where 6 did on 8.
    assert (game["Bob"]["hp"], game.play("now Bob attack Ann = 1").roll("to hit")["needs"]) == (24, 10)


def test_restoration_returns_one_level(still, monster, hero, cleric):
    game = still(monster("SA drains 2 levels"), hero(level=5, hp=40), cleric("restoration", level=16))
    bite(game)
    game.play("now Cid cast restoration on Bob")
    assert [(each["value"], each["out_of"]) for each in game["Bob"]["gauges"]] == [(31, 32), (4, 5)]


def test_drained_strength_takes_its_bonuses_until_a_rest(still, monster, hero):
    game = still(monster("SA strength drain"), hero(abilities={"str": 17}))

    def bonuses():
        outcome = game.play("now Bob attack Ann = 20 1")
        return [sum(outcome.modifiers(purpose).values()) for purpose in ("to hit", "damage")]

    bite(game)
    assert bonuses() == [0, 1]
    game.play("rest")
    assert bonuses() == [1, 1]


def test_disease_stops_natural_healing_until_it_is_cured(still, monster, hero, cleric):
    game = still(monster("SA disease"), hero(), cleric("cure disease"))
    bite(game, 13, damage=[4])
    game.play("rest 2 days")
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (16, ["diseased"])
    game.play("now Cid cast cure disease on Bob")
    game.play("rest 2 days")
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (18, [])


def test_stone_neither_heals_nor_fights_until_it_is_flesh_again(still, monster, hero):
    game = still(monster("SA touch petrifies"), hero(), hero("magic-user", 12, spells=["stone to flesh"]))
    bite(game, 15)
    assert game["Bob"]["standing"]
    bite(game, 14)
    game.play("rest 1 week")
    game.play("heal Bob 5")
    assert (game["Bob"]["fate"], game["Bob"]["hp"]) == ("down", 18)
    game.play("now Cid cast stone to flesh on Bob")
    assert (game["Bob"]["fate"], game["Bob"]["conditions"]) == ("standing", [])


def test_a_chance_is_rolled_before_the_save(still, monster, hero):
    rot = {"name": "rot", "trigger": "hit", "chance": 5, "condition": "diseased"}
    game = still(monster(powers=[rot]), hero())
    bite(game, rot=[6])
    assert game["Bob"]["conditions"] == []
    bite(game, rot=[5])
    assert game["Bob"]["conditions"] == ["diseased"]


def test_an_ability_set_off_by_a_wound_reaches_only_melee(still, monster, hero):
    blood = {"name": "acid blood", "trigger": "harmed", "damage": "1d4", "kinds": "acid"}
    game = still(monster(powers=[blood]), hero(), hero(weapons=["long bow"], position=20), distance=0)
    game.play("now Cid shoot Ann", {"to hit": [20, 1], "damage": [1]})
    game.play("now Bob attack Ann", {"to hit": [20], "damage": [1, 3]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (17, 20)


@pytest.mark.parametrize(("level", "gauges", "goal"), [(4, [], 17_000), (6, [(5, 6)], 35_000)])
def test_a_level_that_is_set_after_a_drain_brings_the_gauges_up_to_date(still, hero, level, gauges, goal):
    game = still(hero("fighter", 5, hp=50, xp="20000"), {"name": "Wight", "from": "wight"})
    game.play("force hit Wight attack Ann")
    game.play(f"set Ann level {level}")
    shown = {each["name"]: (each["value"], each["out_of"]) for each in game["Ann"]["gauges"]}
    assert [shown[name] for name in shown if name == "levels"] == gauges
    assert shown["xp"][1] == goal
