"""What keeps harm off a monster: the need of a better weapon, immunity, regeneration and flight."""

import pytest

from affray import RefusedError

PLUS_1, PLUS_2 = "SD +1 or better weapon to hit", "SD +2 or better weapon to hit"
SILVER, IRON = "SD silver or magic weapons to hit", "SD iron weapons to hit"


@pytest.mark.parametrize(
    ("special", "weapon", "lost"),
    [
        (PLUS_1, "dagger", 0),
        (PLUS_1, "silver dagger", 0),
        (PLUS_1, "dagger +1", 5),
        (PLUS_2, "dagger +1", 0),
        (PLUS_2, "dagger +3", 7),
        (SILVER, "dagger", 0),
        (SILVER, "silver dagger", 4),
        (SILVER, "dagger +1", 5),
        (IRON, "silver dagger", 0),
        (IRON, "cold iron dagger", 4),
        ("SD half damage from edged weapons", "long sword", 2),
        ("SD half damage from edged weapons", "club", 4),
        ("SD immune to blunt weapons", "club", 0),
        ("SD immune to fire", "long sword +1, flame tongue", 5),
    ],
)
def test_what_a_weapons_4_comes_to(still, hero, monster, special, weapon, lost):
    game = still(hero(weapons=[weapon]), monster(special))
    game.play("now Ann attack Bob = 20 4")
    assert game["Bob"]["hp"] == 30 - lost


@pytest.mark.parametrize(
    ("special", "hd", "lost"), [(PLUS_1, 3, 0), (PLUS_1, 4, 4), (PLUS_2, 5, 0), (PLUS_2, 6, 4)]
)
def test_a_monsters_claws_count_as_magic_by_its_hit_dice(still, monster, special, hd, lost):
    game = still(monster(hd=hd), monster(special))
    game.play("now Ann attack Bob = 20 4")
    assert game["Bob"]["hp"] == 30 - lost


def test_a_characters_level_makes_no_weapon_magic(still, hero, monster):
    game = still(hero(level=6), monster(PLUS_1))
    game.play("now Ann attack Bob = 20 4")
    game.play("mark Bob asleep")
    game.play("now Ann attack Bob")
    assert (game["Bob"]["hp"], game["Bob"]["fate"]) == (30, "standing")


def test_spells_and_fire_need_no_plus(still, hero, monster):
    game = still(hero("magic-user", spells=["magic missile"]), monster(PLUS_2))
    game.play("now Ann cast magic missile on Bob = 3")
    game.play("hurt Bob 5 fire")
    assert game["Bob"]["hp"] == 30 - 4 - 5


@pytest.mark.parametrize(
    ("special", "failed", "saved"),
    [
        ("SD immune to fire", 0, 0),
        ("SD immune to cold", 20, 10),
        ("SD half damage from fire", 10, 5),
        ("SD double damage from fire", 40, 20),
    ],
)
def test_a_fireball_of_20(still, hero, monster, special, failed, saved):
    foe = {"stats": f"AC 5; HD 4; hp 50; {special}"}
    game = still(hero("magic-user", 5, spells=["fireball"]), foe, foe, distance=30)
    saves = {"Bob: save": [15], "Cid: save": [16]} if failed else {}
    game.play("now Ann cast fireball on Bob", {"damage": [4] * 5} | saves)
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (50 - failed, 50 - saved)


@pytest.mark.parametrize(
    ("special", "lost"), [("SD immune to fire", 0), ("SD half damage from fire", 3), ("", 7)]
)
def test_a_stat_blocks_damage_has_its_kind(still, monster, special, lost):
    game = still(monster(damage="D 2d6 fire"), monster(special))
    game.play("now Ann attack Bob = 20 3 4")
    assert (game["Bob"]["hp"], game.status()["not_played"]) == (30 - lost, [])


def test_resist_fire_halves_it_and_adds_3_to_the_save(still, hero, monster):
    game = still(monster("SA breath", name="Red dragon"), hero("cleric", 3, spells=["resist fire"]))
    game.play("now Bob cast resist fire")
    # A cleric 3 saves against breath on 16, and then takes a quarter of 30.
    game.play("now dragon breathe Bob = 13")
    assert game["Bob"]["hp"] == 20 - 7


@pytest.mark.parametrize("kind", ["paralysis", "poison", "disease", "energy drain", "petrification"])
def test_immunity_to_a_touch_needs_no_save(still, monster, kind):
    game = still(monster(f"SA touch causes {kind}"), monster(f"SD immune to {kind}"))
    outcome = game.play("now Ann attack Bob = 20 1")
    assert (outcome.rolls("save"), game["Bob"]["hp"], game["Bob"]["conditions"]) == ([], 29, [])
    assert game.status()["not_played"] == []


@pytest.mark.parametrize(
    "spell",
    ["sleep", "charm monster", "hold monster", "command", "fear", "stinking cloud", "cloudkill"],
)
def test_the_undead_are_proof_against(still, hero, monster, spell):
    game = still(hero("magic-user", 9, spells=[spell]), monster(hd=1, name="Skeleton"), distance=3)
    outcome = game.play(f"now Ann cast {spell} on Skeleton")
    assert "Skeleton is unaffected." in outcome.text
    assert (game["Skeleton"]["fate"], game["Skeleton"]["conditions"]) == ("standing", [])


@pytest.mark.parametrize("special", ["SA poison", "SA disease", "SA paralysis", "SA energy drain"])
def test_the_undead_feel_only_the_bite(still, monster, special):
    game = still(monster(special), monster(traits=["undead"]))
    assert not game.play("now Ann attack Bob = 20 1").rolls("save")
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (29, [])


@pytest.mark.parametrize(("traits", "hp"), [([], 25), (["undead"], 20)])
def test_a_cure_does_nothing_for_the_undead(still, hero, monster, traits, hp):
    game = still(hero("cleric", spells=["cure light wounds"]), monster(side="us", traits=traits), monster())
    game.play("hurt Bob 10")
    game.play("now Ann cast cure light wounds on Bob", {"healing": [5] * (not traits)})
    assert game["Bob"]["hp"] == hp


def test_cures_stop_at_full_hit_points_and_heal_leaves_1d4(still, hero, monster):
    spells = ["cure serious wounds", "heal", "cure critical wounds"]
    game = still(hero("cleric", 12, hp=60, spells=spells), monster())
    game.play("hurt Ann 50")
    seen = []
    for spell, dice in zip(spells, ("3 4", "3", "8 8 8"), strict=True):
        game.play(f"now Ann cast {spell} = {dice}")
        seen.append(game["Ann"]["hp"])
    assert seen == [10 + 8, 57, 60]


def hit_points_by_round(game, who, rounds):
    seen = []
    for _ in range(rounds):
        game.play("next round")
        seen.append(game[who]["hp"])
    return seen


@pytest.fixture
def lair(still, hero, monster):
    """Give a fight in which a troll can fall without ending it."""
    return still(hero(), monster("SD regenerates 3 hp/round", name="Troll"), monster())


def test_plain_regeneration_begins_at_once_and_stops_at_death(still, hero, monster):
    game = still(hero(), monster("SD regenerates 2 hp/round"), monster())
    game.play("hurt Bob 5")
    assert hit_points_by_round(game, "Bob", 4) == [27, 29, 30, 30]
    game.play("hurt Bob 30")
    assert (hit_points_by_round(game, "Bob", 2), game["Bob"]["fate"]) == ([0, 0], "dead")


def test_a_troll_regains_3_a_round_after_three_rounds(lair):
    lair.play("hurt troll 10")
    assert hit_points_by_round(lair, "Troll", 7) == [20, 20, 23, 26, 29, 30, 30]


@pytest.mark.parametrize("kind", ["fire", "acid"])
def test_a_troll_keeps_its_burns(lair, kind):
    lair.play("hurt troll 5")
    lair.play(f"hurt troll 10 {kind}")
    assert hit_points_by_round(lair, "Troll", 6)[-1] == 20


def test_burns_that_rest_has_healed_bar_nothing_later(lair):
    lair.play("hurt troll 5 fire")
    for _ in range(10):
        lair.play("rest 12 hours")
    assert lair["Troll"]["hp"] == 30
    lair.play("hurt troll 6")
    assert hit_points_by_round(lair, "Troll", 5)[-1] == 30


def test_a_fallen_troll_rises_again(lair):
    lair.play("hurt troll 34")
    assert (hit_points_by_round(lair, "Troll", 3), lair["Troll"]["fate"]) == ([-4, -4, -1], "down")
    assert (hit_points_by_round(lair, "Troll", 1), lair["Troll"]["fate"]) == ([2], "standing")


@pytest.mark.parametrize("line", ["hurt troll 1 fire", "hurt troll 1 acid", "now Ann burn troll"])
def test_fire_or_acid_finishes_a_fallen_troll(lair, line):
    lair.play("hurt troll 30")
    lair.play(line)
    lair.play("wait 10 rounds")
    assert (lair["Troll"]["fate"], lair["Troll"]["conditions"]) == ("dead", [])


def test_only_a_fallen_troll_can_be_burnt(lair):
    with pytest.raises(RefusedError, match="fallen foe"):
        lair.play("now Ann burn troll")


def test_a_helpless_trolls_cut_throat_closes(lair):
    lair.play("mark troll held")
    lair.play("now Ann attack troll")
    assert lair["Troll"]["fate"] == "down"
    lair.play("wait 4 rounds")
    assert lair["Troll"]["fate"] == "standing"


def test_the_last_troll_rises_after_the_fight_is_won(still, hero, monster):
    game = still(hero(), monster("SD regenerates 3 hp/round", name="Troll"))
    game.play("hurt troll 30")
    game.play("next round")
    assert game.winner == "us"
    game.play("wait 5 rounds")
    assert game["Troll"]["fate"] == "standing"


@pytest.fixture
def flier(monster):
    return monster('MV 9"/24"', aloft=True)


def test_a_flier_is_reached_by_arrows_and_not_by_swords(still, flier, hero):
    game = still(flier, hero(), hero(weapons=["long bow"]))
    assert "cannot reach Ann" in game.play("now Bob attack Ann").text
    game.play("now Cid shoot Ann", {"to hit": [20, 1], "damage": [4]})
    assert game["Ann"]["hp"] == 26


def test_a_dive_doubles_the_dice_and_brings_the_flier_down(still, flier, hero):
    game = still(flier, hero(), distance=30)
    game.play("now Ann charge Bob", {"Ann: to hit": [15], "Ann: damage": [3]})
    game.play("now Bob attack Ann = 20 1")
    assert (game["Bob"]["hp"], game["Ann"]["hp"]) == (14, 29)


def test_a_helpless_flier_comes_down(still, flier, hero):
    game = still(flier, hero())
    game.play("mark Ann held")
    game.play("next round")
    assert game["Ann"]["conditions"] == ["held"]


def test_a_flier_moves_at_its_flying_rate_and_a_walker_cannot_fly(still, monster, hero):
    game = still(monster('MV 9"/24"'), hero(), distance=100)
    game.play("now Ann fly Bob")
    assert game["Ann"]["position"] == pytest.approx(240 * 0.3048, abs=0.1)
    with pytest.raises(RefusedError, match="no flying move"):
        game.play("now Bob fly")


@pytest.mark.parametrize(("die", "missiles"), [(55, 0), (56, 3)])
def test_magic_resistance_is_rolled_once_for_all_of_a_spells_missiles(still, hero, monster, die, missiles):
    # 25 %, and 5 % for each of the caster's six levels under 11.
    game = still(hero("magic-user", 5, spells=["magic missile"]), monster("MR 25%"))
    outcome = game.play("now Ann cast magic missile on Bob", {"magic resistance": [die]})
    assert (len(outcome.rolls("magic resistance")), len(outcome.rolls("damage"))) == (1, missiles)


def test_each_target_of_the_missiles_rolls_its_own_resistance(still, hero, monster):
    game = still(hero("magic-user", 5, spells=["magic missile"]), monster("MR 25%"), monster("MR 25%"))
    game.play("now Ann cast magic missile on Bob Cid", {"magic resistance": [99, 1], "damage": [1, 1]})
    assert (game["Bob"]["hp"], game["Cid"]["hp"]) == (26, 30)


@pytest.mark.parametrize(
    ("needs", "weapon", "lost"),
    [("+1", "silver dagger", 2), ("+1", "silver dagger +1", 5), ("+2", "silver dagger +1", 2)],
)
def test_silver_is_halved_only_if_its_magic_is_not_enough(still, hero, monster, needs, weapon, lost):
    wraith = monster(f"SD silver weapons do half damage, {needs} or better weapon to hit")
    game = still(hero(weapons=[weapon]), wraith)
    game.play("now Ann attack Bob", {"to hit": [19], "damage": [4]})
    assert game["Bob"]["hp"] == 30 - lost


@pytest.mark.parametrize(
    ("name", "level", "con", "caught"),
    [
        ("paladin", 1, 10, False),
        ("fighter", 9, 18, True),
        ("monk", 4, 11, True),
        ("monk", 5, 11, False),
        ("monk", 5, 10, True),
        ("monk", 6, 10, False),
    ],
)
def test_paladins_and_practised_monks_catch_no_disease(still, hero, monster, name, level, con, caught):
    game = still(monster("SA disease (no save)"), hero(name, level, abilities={"con": con}))
    game.play("now Ann attack Bob", {"to hit": [20]})
    assert game["Bob"]["conditions"] == ["diseased"] * caught


@pytest.mark.parametrize(("level", "conditions"), [(4, ["slowed"]), (5, [])])
def test_a_monk_of_level_5_cannot_be_slowed(still, hero, level, conditions):
    game = still(hero("magic-user", 5, spells=["slow"]), hero("monk", level), distance=20)
    game.play("now Ann cast slow on Bob")
    assert game["Bob"]["conditions"] == conditions


def test_holy_water_is_a_kind_of_harm(still, hero, monster):
    game = still(hero(), monster(name="Ghoul"))
    game.play("hurt ghoul 2d4 holy water = 3 4")
    assert game["Ghoul"]["hp"] == 23
