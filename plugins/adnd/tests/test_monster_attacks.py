"""Monsters' bonuses, heads, tentacles and lasting afflictions. The figures are those of each monster's entry."""

import re

import pytest

from affray import RefusedError


def lost(game, name="Bob"):
    return 200 - game[name]["hp"]


# Bonuses.


@pytest.mark.parametrize(("sunlit", "die", "damage"), [(False, 9, 3), (True, 9, 0), (True, 10, 3)])
def test_an_orc_is_at_minus_one_to_hit_in_sunlight(meet, sunlit, die, damage):
    game = meet("orc")
    if sunlit:
        game.play("mark Ann in sunlight")
    game.play("now Ann attack Bob", {"to hit": [die], "damage": [3] * bool(damage)})
    assert lost(game) == damage


@pytest.mark.parametrize(("die", "damage"), [(19, 5), (20, 10)])
def test_a_giant_lizards_bite_is_doubled_on_a_20(meet, die, damage):
    game = meet("giant lizard")
    game.play(f"now Ann attack Bob = {die} 4")
    assert lost(game) == damage


def test_a_rhinoceros_does_double_damage_only_at_the_charge(meet):
    game = meet("rhinoceros", distance=15)
    game.play("now Ann charge Bob", {"to hit": [15], "damage": [2, 3]})
    game.play("now Ann attack Bob", {"to hit": [15], "damage": [1, 1]})
    assert lost(game) == 10 + 2


def test_a_unicorn_charges_with_its_horn_alone(meet):
    game = meet("unicorn", distance=15)
    game.play("now Ann charge Bob", {"to hit": [20, 20, 20], "damage": [7]})
    assert lost(game) == 14


def test_a_tigers_rear_claws_are_at_plus_four(meet):
    # At 5+5 hit dice it needs 10 to hit plate mail.
    game = meet("tiger", {"armour": "plate mail"})
    game.play("now Ann attack Bob", {"to hit": [10, 10, 6, 5, 9], "damage": [1, 1, 1]})
    assert lost(game) == 1 + 1 + 3


def test_a_spectral_trolls_bite_adds_its_hit_points(meet):
    game = meet("spectral troll", {"armour": "plate mail"}, hp=38)
    game.play("now Ann attack Bob", {"to hit": [1, 1, 20], "damage": [4]})
    assert lost(game) == 42


@pytest.mark.parametrize(("keys", "damage"), [({}, 4), ({"weapons": ["flail"]}, 4 + 1 + 2)])
def test_an_ogre_does_two_more_with_a_weapon(still, hero, keys, damage):
    game = still({"from": "ogre"} | keys, hero(hp=200))
    game.play("now Ann attack Bob = 15 4")
    assert lost(game) == damage


def test_a_zombie_strikes_last_though_it_wins_the_initiative(fight, hero):
    game = fight({"from": "zombie", "hp": 16}, hero(hp=200))
    for _ in range(3):
        text = game.play("next round", {"initiative": [6, 1], "to hit": [1, 1]}).text
        assert text.index("Bob misses") < text.index("Ann misses")


def test_a_hell_hound_bites_and_breathes_in_one_round(meet):
    game = meet("hell hound (6 HD)")
    game.play("now Ann attack Bob", {"to hit": [15], "damage": [2], "save": [20]})
    assert lost(game) == 2 + 3


@pytest.mark.parametrize(("metres", "damage"), [(15, 6), (30, 0)])
def test_a_manticores_spikes_are_at_minus_two_beyond_60_feet(meet, metres, damage):
    game = meet("manticore", distance=metres)
    game.play("now Ann use tail spikes on Bob", {"to hit": [4] * 6, "damage": [1] * damage})
    assert lost(game) == damage


@pytest.mark.parametrize(("sunlit", "damage"), [(False, 1 + 50), (True, 1)])
def test_a_wraith_drains_no_level_in_sunlight(meet, sunlit, damage):
    game = meet("wraith")
    if sunlit:
        game.play("mark Ann in sunlight")
    game.play("now Ann attack Bob = 15 1")
    assert lost(game) == damage


@pytest.mark.parametrize(("weapon", "damage"), [("fist", 1), ("long sword", 0)])
def test_a_fire_mephit_burns_only_bare_hands(meet, weapon, damage):
    game = meet("fire mephit", {"weapons": [weapon]}, hp=20)
    game.play("now Bob attack Ann = 20 2")
    assert lost(game) == damage


# Heads.


@pytest.mark.parametrize(("wound", "bites"), [(0, 7), (7, 7), (8, 6), (48, 1)])
def test_a_hydra_loses_a_head_for_each_8_hit_points(meet, wound, bites):
    game = meet("seven-headed hydra", {}, {})
    if wound:
        game.play(f"hurt Ann {wound}")
    game.play("now Ann attack Bob", {"to hit": [15] * bites, "damage": [1] * bites})
    assert (lost(game), lost(game, "Cid")) == (min(bites, 4), max(bites - 4, 0))


def test_only_four_heads_reach_a_lone_foe(meet):
    assert len(meet("hydra (12 heads)").play("now Ann attack Bob").rolls("to hit")) == 4


# Tentacles.


def seized(meet, arms=100, tentacles=1, hp=25):
    """Give a fight in which an octopus has hit Bob with some tentacles, each for 1."""
    game = meet("giant octopus", {}, {}, hp=hp)
    to_hit = [15] * tentacles + [1] * (9 - tentacles)
    game.play("now Ann attack Bob", {"to hit": to_hit, "damage": [1] * tentacles, "arms held": [arms]})
    return game


def test_each_tentacle_crushes_in_every_round_and_attacks_no_more(meet):
    game = seized(meet, tentacles=2)
    game.play("next round", {"damage": [1, 2, 3, 4]})
    assert lost(game) == 2 + 10
    assert len(game.play("now Ann attack Cid", {"to hit": [1] * 7}).rolls("to hit")) == 7


def test_one_in_four_has_both_arms_held(meet):
    with pytest.raises(RefusedError, match="pinned"):
        seized(meet, arms=25).play("now Bob attack Ann")


@pytest.mark.parametrize(("arms", "needs"), [(26, 14), (75, 14), (76, 12)])
def test_the_others_strike_at_minus_three_or_minus_one(meet, arms, needs):
    game = seized(meet, arms)
    game.play(f"now Bob attack Ann = {needs - 1}")
    game.play(f"now Bob attack Ann = {needs} 5")
    assert game["Ann"]["hp"] == 20


def test_ten_points_sever_a_tentacle_and_do_the_body_no_harm(meet):
    game = seized(meet)
    game.play("now Cid sever Bob = 20 9")
    assert game["Bob"]["conditions"] == ["grasped"]
    game.play("now Cid sever Bob = 20 1")
    assert (game["Bob"]["conditions"], game["Ann"]["hp"]) == ([], 25)


def test_an_octopus_leaves_when_it_has_lost_more_than_three_arms(meet):
    game = seized(meet, tentacles=4)
    for _ in range(4):
        assert game["Ann"]["fate"] == "standing"
        game.play("now Cid sever Bob = 20 10")
    assert game["Ann"]["fate"] == "fled"


def test_the_holders_death_frees_its_victim(meet):
    game = seized(meet, arms=1)
    game.play("hurt Ann 25")
    assert game["Bob"]["conditions"] == []


def test_a_ropers_bite_cannot_miss_one_whom_it_holds_and_a_strand_is_cut_only_at_a_stroke(meet):
    game = meet("roper", {"ac": -5}, {}, hp=60)
    game.play("now Ann attack Bob", {"to hit": [20, *[1] * 6], "damage": [1] * 5})
    assert lost(game) == 5
    game.play("now Cid sever Bob = 20 5")
    game.play("now Cid sever Bob = 20 5")
    assert "grasped" in game["Bob"]["conditions"]
    game.play("now Cid sever Bob = 20 6")
    assert "grasped" not in game["Bob"]["conditions"]


def test_a_trapper_smothers_in_six_rounds(meet):
    game = meet("trapper", {}, {})
    game.play("now Ann attack Bob = 15")
    game.play("wait 5 rounds")
    assert (lost(game), game["Bob"]["fate"]) == (5 * 6, "standing")
    game.play("next round")
    assert game["Bob"]["fate"] == "dead"


def test_six_strands_halve_strength_down_to_1(meet):
    game = meet("roper", {"abilities": {"str": 17}})
    events = game.play("now Ann attack Bob", {"to hit": [20] * 7}).text
    assert re.findall(r"loses (\d) points? of strength", events) == ["9", "4", "2", "1"]


# Afflictions.


@pytest.mark.parametrize(("hp", "infected"), [(16, True), (17, False)])
def test_losing_half_ones_hit_points_to_a_werewolf_infects(meet, hp, infected):
    game = meet("werewolf", {"hp": hp})
    for _ in range(2):
        game.play("now Ann attack Bob = 15 2 2")
    assert ("infected with lycanthropy" in game["Bob"]["conditions"]) is infected


def test_no_spell_heals_mummy_rot_until_the_disease_is_cured(still, hero):
    priest = hero("cleric", 9, spells=["cure light wounds x2", "cure disease"])
    game = still({"from": "mummy", "without": ["fear", "fear in humans"]}, hero(hp=200), priest)
    game.play("now Ann attack Bob = 15 10")
    game.play("now Cid cast cure light wounds on Bob = 4")
    assert lost(game) == 10
    game.play("now Cid cast cure disease on Bob")
    game.play("now Cid cast cure light wounds on Bob = 4")
    assert lost(game) == 6


@pytest.fixture
def infested(meet):
    game = meet("rot grub", {}, {})
    game.play("now Ann attack Bob", {"to hit": [20], "rounds to live": [1]})
    return game


def test_a_rot_grub_kills_in_a_turn_and_is_past_burning_after_three_rounds(infested):
    infested.play("wait 4 rounds")
    with pytest.raises(RefusedError, match="just been infested"):
        infested.play("now Cid cauterise Bob")
    infested.play("wait 7 rounds")
    assert infested["Bob"]["fate"] == "dead"


def test_a_flame_kills_it_for_1d6(infested):
    infested.play("now Cid cauterise Bob = 4")
    infested.play("wait 12 rounds")
    assert (lost(infested), infested["Bob"]["fate"]) == (4, "standing")


def test_a_lamia_enslaves_below_wisdom_3(meet):
    game = meet("lamia", {"abilities": {"wis": 4}}, {})
    game.play("now Ann attack Bob = 15")
    assert (lost(game), game["Bob"]["fate"]) == (0, "standing")
    game.play("now Ann attack Bob = 15")
    assert game["Bob"]["fate"] == "surrendered"


def test_one_who_fails_against_a_harpys_song_walks_to_it_and_does_not_shoot(fight, hero):
    game = fight({"from": "harpy"}, hero(hp=200, weapons=["long bow"]), distance=15)
    game.play("Ann pass")
    assert not game.play("next round", {"save": [1]}).rolls("to hit")
    assert abs(game["Bob"]["position"] - game["Ann"]["position"]) < 3


# Summoning.


def summoner(name):
    return {
        "stats": "AC 5; HD 4; hp 30; D 1",
        "powers": [{"name": "call", "effects": [{"effect": "summon", "name": name}]}],
    }


@pytest.mark.parametrize("name", ["skeleton", "Skeletons", "squelette"])
def test_the_summoned_have_their_entrys_abilities(still, hero, name):
    game = still(summoner(name), hero())
    assert game.status()["not_played"] == []
    game.play("now Ann use call")
    game.play("set Summoned hp 8")
    game.play("now Bob attack Summoned = 20 6")
    assert game[f"Summoned {name.lower()}"]["hp"] == 8 - 3


def test_a_creature_of_no_bestiary_is_announced_and_not_played(still, hero):
    game = still(summoner("snark"), hero())
    assert game.status()["not_played"] == [{"name": "Ann", "what": "call: snark, for want of stats"}]
    assert "1 × snark, summoned" in game.play("now Ann use call").text


@pytest.mark.parametrize(
    ("words", "creature"),
    [
        ("summons 2 ghouls", "ghoul"),
        ("summon 1-4 giant spiders 1/day", "giant spider"),
        ("calls 2d4 dire wolves", "dire wolf"),
        ("gate in a type I demon (30%)", "vrock"),
        ("invoque 1d6 loups-garous", "werewolf"),
        ("summons 1-6 orc archers", "orc archer"),
    ],
)
def test_a_stat_block_can_summon_any_creature_of_the_bestiary(still, monster, hero, words, creature):
    game = still(monster(f"SA {words}"), hero())
    assert game.status()["not_played"] == []
    assert game.load().scene.combatants[-1].name.startswith(f"Summoned {creature}")
