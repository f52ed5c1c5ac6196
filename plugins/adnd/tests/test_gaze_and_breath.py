"""What needs no blow: gazes, auras, breath, and the powers that take an action.

A fighter of level 1 saves against poison on 14, petrification on 15, and breath and spells on 17.
"""

import pytest

from affray import RefusedError

GAZE = "SA petrifying gaze"


def test_everybody_saves_against_a_gaze_in_every_round(still, monster, hero):
    game = still(monster(GAZE), hero(), hero())
    game.play("next round", {"Bob: save": [14], "Cid: save": [15]})
    assert (game["Bob"]["conditions"], game["Cid"]["conditions"]) == (["petrified"], [])
    assert [roll["who"] for roll in game.play("next round").rolls("save")] == ["Cid"]


@pytest.mark.parametrize(("how", "penalty"), [("using a mirror", -2), ("looking away", -4), ("blinded", -4)])
def test_a_gaze_is_avoided_at_a_price(still, monster, hero, how, penalty):
    game = still(monster(GAZE), hero())
    game.play(f"mark Bob {how}")
    assert not game.play("next round").rolls("save")
    assert sum(game.play("now Bob attack Ann = 1").modifiers("to hit").values()) == penalty


@pytest.mark.parametrize("condition", ["asleep", "dozing", "unconscious"])
@pytest.mark.parametrize("who", ["Ann", "Bob"])
def test_a_gaze_needs_open_eyes_on_both_sides(still, monster, hero, who, condition):
    game = still(monster(GAZE), hero())
    game.play(f"mark {who} {condition}")
    assert not game.play("next round").rolls("save")


def test_a_gaze_has_a_range(still, monster, hero):
    assert not still(monster(GAZE), hero(), distance=20).play("next round").rolls("save")


def test_a_character_looks_away_from_a_gaze_once_met(fight, monster, hero):
    game = fight(monster(GAZE), hero())
    game.play("next round", {"save": [20]})
    outcome = game.play("next round")
    assert (outcome.rolls("save"), outcome.modifiers("to hit", "Bob")) == ([], {"adnd.gazes": -4})


def test_fear_is_faced_once(still, monster, hero):
    game = still(monster("SA fear"), hero(), hero(), hero(abilities={"wis": 18}))
    game.play("next round", {"Bob: save": [16], "Cid: save": [17], "Dot: save": [13]})
    assert [game[who]["fate"] for who in ("Bob", "Cid", "Dot")] == ["fled", "standing", "standing"]
    assert not game.play("next round").rolls("save")


def test_a_stench_costs_those_near_2_to_hit(still, monster, hero):
    game = still(monster("SA stench", name="Ghast"), hero(), hero(), hero(position=20), distance=0)
    outcome = game.play("next round", {"Bob: save": [13], "Cid: save": [14]})
    assert len(outcome.rolls("save")) == 2
    hits = [game.play(f"now {who} attack Ghast = 1").modifiers("to hit") for who in ("Bob", "Cid")]
    assert hits == [{"adnd.influences": -2}, {}]
    assert not game.play("next round").rolls("save")


@pytest.mark.parametrize(("die", "fate"), [(16, "surrendered"), (17, "standing")])
def test_the_charmed_fight_no_more(still, monster, hero, die, fate):
    game = still(monster("SA charm"), hero(), hero())
    game.play("now Ann use charm person on Bob", {"save": [die]})
    assert game["Bob"]["fate"] == fate


@pytest.mark.parametrize(
    ("race", "die", "saves"), [("elf", 90, 0), ("elf", 91, 1), ("half-elf", 30, 0), ("half-elf", 31, 1)]
)
def test_elves_resist_a_charm_before_any_save(still, monster, hero, race, die, saves):
    game = still(monster("SA charm"), hero(race=race))
    assert len(game.play("now Ann use charm person on Bob", {"resistance": [die]}).rolls("save")) == saves


def test_dispel_magic_ends_a_charm(still, monster, hero):
    game = still(monster("SA charm"), hero(), hero("cleric", 5, spells=["dispel magic"]))
    game.play("now Ann use charm person on Bob", {"save": [1]})
    # 50 %, and 5 for the cleric's one level over 4 hit dice.
    game.play("now Cid cast dispel magic on Bob", {"dispel magic": [55]})
    assert (game["Bob"]["fate"], game["Bob"]["conditions"]) == ("standing", [])


@pytest.fixture
def dragon(monster):
    return monster("SA breath", hd=10, name="Red dragon")


def test_breath_is_the_dragons_full_hit_points_however_wounded(still, dragon, hero):
    game = still(dragon, hero(hp=90), hero(hp=90), distance=10)
    game.play("hurt dragon 25")
    game.play("now dragon breathe Bob", {"Bob: save": [16], "Cid: save": [17]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (60, 75)


def test_a_dragon_breathes_three_times_a_day(still, dragon, hero):
    game = still(dragon, hero(hp=200), distance=10)
    for _ in range(3):
        game.play("now dragon breathe Bob = 1")
    with pytest.raises(RefusedError, match="spent"):
        game.play("now dragon breathe Bob")
    assert game["Bob"]["hp"] == 110
    game.play("wait 1 day")
    game.play("now dragon breathe Bob = 1")
    assert game["Bob"]["hp"] == 80


def test_a_cone_takes_all_along_its_90_feet_and_nobody_behind(still, dragon, hero):
    foes = [hero(hp=90, position=metres) for metres in (5, 26, 29, -5)]
    game = still(dragon, *foes, hero(hp=90, position=15, side="us"))
    saves = game.play("now dragon breathe Bob").rolls("save")
    assert {roll["who"] for roll in saves} == {"Bob", "Cid", "Fay"}
    with pytest.raises(RefusedError, match="reaches only 27 m"):
        game.play("now dragon breathe Dot")


def test_a_save_negates_a_gas_and_all_breaths_share_three_uses(still, monster, hero):
    breath = {"pool": "breath", "uses": 3, "targets": "cone", "against": "breath"}
    gas = breath | {"name": "gas", "save": "negates", "condition": "asleep", "kinds": "gas"}
    bolt = breath | {"name": "bolt", "save": "halves", "damage": "hp", "kinds": "lightning"}
    game = still(monster(powers=[gas, bolt]), hero(hp=90), hero(hp=90))
    for name in ("bolt", "bolt", "gas"):
        game.play(f"now Ann use {name} on Bob", {"Bob: save": [16], "Cid: save": [17]})
    assert (game["Bob"]["conditions"], game["Cid"]["conditions"]) == (["asleep"], [])
    with pytest.raises(RefusedError, match="spent"):
        game.play("now Ann use bolt on Cid")


def test_an_ability_for_every_third_round(fight, monster, hero):
    game = fight(monster(powers=[{"name": "bolt", "every": 3, "damage": "20"}]), hero(hp=200))
    game.play("Bob pass")
    assert ["adnd.uses_on" in game.play("next round").kinds for _ in range(5)] == [1, 0, 0, 1, 0]


def test_an_ability_for_each_round_acts_on_its_bearer(still, monster, hero):
    game = still(monster(powers=[{"name": "mending", "trigger": "round", "healing": "2"}]), hero())
    game.play("hurt Ann 10")
    game.play("next round")
    game.play("next round")
    assert game["Ann"]["hp"] == 24


def test_lasting_damage_is_dealt_in_each_of_its_rounds(still, monster, hero):
    acid = {"name": "acid", "effects": {"effect": "damage", "amount": "2", "rounds": 3}}
    game = still(monster(powers=[acid]), hero())
    game.play("now Ann use acid on Bob")
    game.play("wait 5 rounds")
    assert game["Bob"]["hp"] == 14


def test_a_hurled_rock_must_hit_and_carries_200_feet(still, monster, hero):
    game = still(monster("SA hurl rocks 2-16"), hero(), hero(position=62), distance=60)
    game.play("now Ann use rocks on Bob", {"to hit": [4]})
    game.play("now Ann use rocks on Bob", {"to hit": [5], "damage": [3, 4]})
    assert game["Bob"]["hp"] == 13
    with pytest.raises(RefusedError, match="reaches only 61 m"):
        game.play("now Ann use rocks on Cid")


def test_no_rock_is_hurled_from_within_a_melee(still, monster, hero):
    game = still(monster("SA hurl rocks 2-16"), hero())
    game.play("now Bob attack Ann = 1")
    with pytest.raises(RefusedError, match="melee"):
        game.play("now Ann use rocks on Bob")


def test_spat_poison_must_hit_and_then_allows_a_save(still, monster, hero):
    game = still(monster("SA spit poison"), hero(), distance=6)
    assert not game.play("now Ann use spit on Bob", {"to hit": [4]}).rolls("save")
    game.play("now Ann use spit on Bob", {"to hit": [5], "save": [13]})
    assert game["Bob"]["fate"] == "dead"


def test_a_wound_does_not_spoil_a_spell_like_power(fight, monster, hero):
    game = fight(monster("SA magic missile 1/day", hd=5), hero(hp=90))
    game.play("Ann cast magic missile on Bob")
    script = {"initiative": [1, 6], "to hit": [20], "Bob: damage": [5], "Ann: damage": [1, 2, 3]}
    game.play("next round", script)
    assert (game["Ann"]["hp"], game["Bob"]["hp"]) == (25, 90 - 9)
    with pytest.raises(RefusedError, match="spent"):
        game.play("now Ann cast magic missile on Bob")


def test_magic_resistance_turns_a_spell_like_power_and_not_a_breath(still, monster):
    game = still(monster("SA magic missile 1/day, breath", hd=11), monster("MR 50%", hd=11))
    assert game.play("now Ann use magic missile on Bob").roll("magic resistance")["needs"] == 50
    assert not game.play("now Ann breathe Bob").rolls("magic resistance")


def test_the_summoned_join_their_summoner_and_act_from_the_next_round(fight, monster, hero):
    game = fight(monster("SA summons 2-8 wolves"), hero(hp=200))
    first = game.play("next round", {"number summoned": [1, 2]})
    wolves = [who for who in game.status()["combatants"] if "wolf" in who["name"] and who["standing"]]
    assert [who["side"] for who in wolves] == ["us"] * 3
    assert {roll["who"] for roll in first.rolls("to hit")} == {"Bob"}
    assert len(game.play("next round").rolls("to hit")) == 5


def test_summoned_kin_come_after_their_delay_and_summon_nobody(still, monster, hero):
    gate = {"name": "gate", "uses": 1, "effects": {"effect": "summon", "name": "kin", "delay": 2}}
    game = still(monster(powers=[gate]), hero(hp=200))
    game.play("now Ann use gate")
    rounds = [game.play("next round") for _ in range(4)]
    assert ["adnd.arrives" in each.kinds for each in rounds] == [False, True, False, False]
    assert [len(each.rolls("to hit")) for each in rounds] == [0, 0, 1, 1]


def test_one_invisible_by_nature_stays_so_and_one_by_a_spell_does_not(still, monster, hero):
    game = still(monster("SD invisible"), hero("magic-user", 3, spells=["invisibility"]))
    game.play("now Bob cast invisibility")
    penalties = [
        game.play(f"now {who} attack = 1").modifiers("to hit").get("adnd.unseen")
        for who in ("Ann", "Bob", "Ann", "Bob")
    ]
    assert penalties == [-4, -4, None, -4]


@pytest.mark.parametrize(
    ("special", "dice", "caught"),
    [
        ("SA surprise on 1-4", [6, 4], [False, True]),
        ("SA surprise on 1-4", [6, 5], [False, False]),
        ("SD surprised only on 1", [2, 6], [False, False]),
        ("SD surprised only on 1", [1, 6], [True, False]),
    ],
)
def test_better_surprise(fight, monster, hero, special, dice, caught):
    game = fight(monster(special), hero(), disable=(), script={"surprise": dice})
    assert ["surprised" in game[who]["conditions"] for who in ("Ann", "Bob")] == caught


def test_retching_passes_in_a_turn(still, monster, hero):
    game = still(monster("SA stench"), hero())
    game.play("next round", {"save": [1]})
    game.play("wait 8 rounds")
    assert game["Bob"]["conditions"] == ["retching"]
    game.play("next round")
    assert game["Bob"]["conditions"] == []
