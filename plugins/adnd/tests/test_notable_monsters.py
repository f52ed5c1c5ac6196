"""Monsters of the bestiary, held to the figures of their entries."""

import pytest

from affray_adnd import AdndSheet


def sheet_of(game, name="Ann"):
    return game.load().ctx.named(name).sheet(AdndSheet)


@pytest.fixture
def meet(still):
    """Open a fight in which Ann is a creature of the bestiary."""
    return lambda name, *foes, **keys: still({"from": name, "hp": 60}, *foes, **keys)


@pytest.mark.parametrize(
    ("name", "dice", "hp", "bonus"),
    [
        ("red dragon", 10, 50, 1),
        ("ancient red dragon", 10, 80, 4),
        ("huge old black dragon", 8, 48, 2),
        ("Dragons, white (small, very young)", 5, 5, 0),
        ("sub-adult green dragon", 8, 24, 0),
        ("small brass dragon", 6, 30, 1),
        ("very old huge brass dragon", 8, 56, 3),
        ("très vieux dragon rouge", 10, 70, 3),
    ],
)
def test_a_dragon_has_its_age_in_hit_points_for_each_die(still, name, dice, hp, bonus):
    game = still({"from": name})
    assert (sheet_of(game).hd.dice, game["Ann"]["hp"]) == (dice, hp)
    assert sum(game.play("now Ann save spell").modifiers("save").values()) == bonus


@pytest.mark.parametrize(("die", "hp"), [(1, 120), (20, 160)])
def test_a_wounded_dragon_breathes_its_full_hit_points(still, hero, die, hp):
    game = still({"from": "ancient red dragon"}, hero(level=9, hp=200))
    game.play("hurt Ann 50")
    game.play(f"now Ann breathe Bob = {die}")
    assert game["Bob"]["hp"] == hp


@pytest.mark.parametrize(("size", "bonus"), [("small", 2), ("average", 0), ("huge", -2)])
def test_a_brass_dragons_gas_goes_by_its_size(still, size, bonus):
    powers = sheet_of(still({"from": f"{size} young brass dragon"})).powers_by_name
    assert powers["sleep breath"].save_bonus == powers["fear breath"].save_bonus == bonus


@pytest.mark.parametrize(("name", "level"), [("old black dragon", 3), ("old red dragon", 6)])
def test_a_dragon_that_is_given_spells_casts_by_its_age(still, name, level):
    sheet = sheet_of(still({"from": name, "spells": ["magic missile"]}))
    assert sheet.level_for(sheet.spells[0]) == level


@pytest.mark.parametrize(("name", "spared"), [("ghoul", True), ("ghast", False)])
def test_an_elf_is_proof_against_a_ghoul_and_not_a_ghast(meet, hero, name, spared):
    game = meet(name, hero(race="elf", hp=90))
    saves = game.play("now Ann attack Bob", {"to hit": [19]}).rolls("save")
    assert bool(saves) != spared


@pytest.mark.parametrize(("die", "hp"), [(1, 26), (20, 34)])
def test_a_soldier_ants_poison_does_1d4_after_a_save(meet, die, hp):
    game = meet("ant, giant soldier")
    script = {"to hit": [19], "save": [die], "damage": [1, 1, *[4] * (3 if die == 1 else 1)]}
    game.play("now Ann attack Bob", script)
    assert game["Bob"]["hp"] == hp


@pytest.mark.parametrize(("die", "hp"), [(5, 37), (6, 27)])
def test_a_triceratops_stomps_on_4_more_than_it_needs(meet, die, hp):
    game = meet("triceratops")
    game.play("now Ann attack Bob", {"to hit": [die], "damage": [1, 1, 1, *[10] * (die == 6)]})
    assert game["Bob"]["hp"] == hp


def test_a_triceratops_charges_for_triple_damage_and_no_stomp(meet):
    game = meet("triceratops", distance=30)
    game.play("now Ann charge Bob", {"to hit": [19], "damage": [1, 2, 3]})
    assert game["Bob"]["hp"] == 40 - 18


@pytest.mark.parametrize(("way", "needs"), [("", 17), (" from behind", 13)])
def test_a_triceratops_is_ac_3_before_and_ac_7_behind(meet, hero, way, needs):
    assert meet("triceratops", hero()).play(f"now Bob attack Ann{way}").roll("to hit")["needs"] == needs


def test_an_elephant_makes_two_of_its_five_attacks_on_one_foe_however_wounded(meet):
    game = meet("elephant")
    game.play("hurt Ann 59")
    assert len(game.play("now Ann attack Bob", {"to hit": [1, 1]}).rolls("to hit")) == 2


@pytest.mark.parametrize(("die", "caught"), [(90, True), (91, False)])
def test_a_stone_giant_catches_nine_rocks_in_ten(meet, die, caught):
    game = meet("stone giant", {"from": "hill giant"}, distance=40)
    game.play("now Bob use rocks on Ann", {"to hit": [20], "resistance": [die]})
    assert (game["Ann"]["hp"] == 60) == caught


def test_fire_mends_an_iron_golem_and_lightning_slows_it(meet, hero):
    game = meet("iron golem", hero("magic-user", 6, spells=["fireball", "lightning bolt"]), distance=20)
    game.play("hurt Ann 20")
    game.play("now Bob cast fireball on Ann")
    game.play("now Bob cast lightning bolt on Ann")
    assert (game["Ann"]["hp"], "slowed" in game["Ann"]["conditions"]) == (46, True)


@pytest.mark.parametrize(("weapon", "harms"), [("mace +1", True), ("mace", False), ("long sword +3", False)])
def test_only_a_blunt_magic_weapon_harms_a_clay_golem(meet, hero, weapon, harms):
    game = meet("clay golem", hero(weapons=[weapon]))
    game.play("now Bob attack Ann", {"to hit": [19]})
    assert (game["Ann"]["hp"] < 60) == harms


@pytest.mark.parametrize(("die", "comes"), [(15, True), (16, False)])
def test_a_dretch_gates_in_a_vrock_15_times_in_100(meet, die, comes):
    game = meet("dretch")
    assert ("Summoned vrock joins" in game.play("now Ann use gate", {"gate": [die]}).text) == comes
    assert sheet_of(game, "Summoned vrock").magic_resistance == 50


@pytest.mark.parametrize(("die", "fate"), [(1, "dead"), (2, "fled")])
def test_a_giant_bee_stings_once_and_dies_one_time_in_four(meet, die, fate):
    game = meet("giant bee")
    game.play("now Ann attack Bob", {"to hit": [19], "one sting": [die]})
    assert game["Ann"]["fate"] == fate


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("carrion crawlers", 3),
        ("Type VI demon", 8),
        ("beetles, fire", 1),
        ("géants des collines", 8),
        ("Dwarves", 1),
        ("Horned devil (malebranche)", 5),
    ],
)
def test_a_modules_own_name_finds_the_creature(still, typed, dice):
    assert sheet_of(still({"name": typed}), typed).hd.dice == dice


@pytest.mark.parametrize(
    ("name", "barred"), [("ghoul", True), ("ghast", False), ("hezrou", True), ("hellcat", True)]
)
def test_protection_from_evil_keeps_off_the_claws_of_ghouls_and_fiends(meet, hero, name, barred):
    game = meet(name, hero("cleric", 9, hp=90, spells=["protection from evil"]))
    game.play("now Bob cast protection from evil on Bob")
    assert bool(game.play("now Ann attack Bob").rolls("to hit")) != barred


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("ghoul", 3),
        ("ghast", 6),
        ("coffer corpse", 7),
        ("banshee", 13),
        ("crypt thing", 0),
        ("white manalishi", 13),
    ],
)
def test_the_undead_keep_their_row_for_turning_under_another_name(meet, name, row):
    assert sheet_of(meet(name)).undead_type == row


@pytest.mark.parametrize(("name", "foe"), [("dwarf", "goblin"), ("gnome", "kobold"), ("elf", "orc")])
def test_a_demi_human_of_the_bestiary_hits_at_plus_1(meet, name, foe):
    assert sum(meet(name, {"from": foe}).play("now Ann attack Bob").modifiers("to hit").values()) == 1


@pytest.mark.parametrize("name", ["dwarf", "gnome"])
def test_a_dwarf_or_a_gnome_saves_against_poison_as_a_fighter_of_level_5(meet, name):
    roll = meet(name).play("now Ann save poison").roll("save")
    assert roll["needs"] - sum(each["value"] for each in roll["modifiers"]) == 11


def test_a_wolfs_howl_is_put_in_plain_words(meet):
    lines = meet("Wolf").ask("Ann", lambda ctx: ctx.actor.sheets[0].stat_block())
    assert "howl: foes within 120 ft, only cattle/horse/mule/pony/warhorse, puts to flight (1 in 2)" in lines


def test_a_strike_is_not_named_as_a_weapon(meet):
    assert "Ann hits Bob." in meet("Zombie", distance=0).play("now Ann attack Bob", {"to hit": [20]}).text
