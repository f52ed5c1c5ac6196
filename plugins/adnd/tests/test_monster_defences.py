"""Monsters that are hard to hit, to hurt or to kill. The figures are those of each monster's entry."""

import pytest


def always(**effect):
    return [{"name": "nature", "trigger": "always", "effects": [effect]}]


@pytest.fixture
def mage(hero):
    return hero("magic-user", 6, spells=["lightning bolt", "fireball", "magic missile"])


def test_a_brown_bear_fights_on_for_its_rounds(still, monster):
    game = still(monster(powers=always(effect="fights on", rounds="1d4", to=-9)))
    game.play("hurt Ann 38", {"rounds to live": [2]})
    game.play("next round")
    assert game["Ann"]["fate"] == "standing"
    game.play("next round")
    assert game["Ann"]["fate"] == "dead"


def test_a_brown_bear_dies_at_minus_nine(still, monster):
    game = still(monster(powers=always(effect="fights on", rounds="1d4", to=-9)))
    game.play("hurt Ann 39")
    assert game["Ann"]["fate"] == "dead"


def test_lightning_heals_a_flesh_golem_by_its_dice(still, monster, mage):
    mends = {"name": "repair", "trigger": "struck", "by": ["lightning"], "effects": ["absorb"]}
    game = still(monster(powers=[mends, *always(effect="proof", against=["spells"])]), mage, distance=20)
    game.play("hurt Ann 20")
    game.play("now Bob cast lightning bolt on Ann")
    game.play("now Bob cast magic missile on Ann")
    assert game["Ann"]["hp"] == 16


def test_a_flesh_golem_is_1_percent_likelier_each_round_to_go_berserk(still, monster):
    game = still(monster(powers=always(effect="berserk")))
    game.play("next round", {"going berserk": [2]})
    assert game["Ann"]["conditions"] == []
    game.play("next round", {"going berserk": [2]})
    assert game["Ann"]["conditions"] == ["berserk"]
    assert game.play("next round").rolls("to hit")


@pytest.mark.parametrize(("blink", "place", "hp"), [(11, 1, 40), (12, 15, 39), (12, 16, 40)])
def test_a_blink_dog_may_come_up_behind(still, monster, blink, place, hp):
    game = still(monster(powers=always(effect="blinks")))
    rolls = {"blink": [blink], "to hit": [8]}
    if blink > 11:
        rolls["where it appears"] = [place]
    game.play("now Ann attack Bob", rolls | ({"damage": [1]} if hp < 40 else {}))
    assert game["Bob"]["hp"] == hp


def hits(game, die, line="now Bob attack Ann"):
    """Tell whether a roll hits. A fighter 4 needs 18 less the armour class."""
    return bool(game.play(line, {"to hit": [die]}).rolls("damage"))


MAGIC_SWORD = {"weapons": ["long sword +1"]}


@pytest.mark.parametrize(("die", "hit"), [(16, False), (17, True)])
def test_an_invisible_stalker_is_at_minus_two_to_hit(meet, die, hit):
    assert hits(meet("invisible stalker", hp=50), die) is hit


def test_it_is_not_to_one_who_sees_the_invisible(meet):
    game = meet("invisible stalker", hp=50)
    game.play("mark Bob seeing the invisible")
    assert hits(game, 15)


@pytest.mark.parametrize(("roll", "hit"), [(90, False), (91, True)])
def test_a_shadow_is_unseen_in_nine_rounds_of_ten(meet, roll, hit):
    game = meet("shadow", MAGIC_SWORD, hp=20)
    game.play("next round", {"hard to see": [roll]})
    assert hits(game, 13) is hit


def test_a_shadow_is_plain_to_see_in_sunlight(meet):
    game = meet("shadow", MAGIC_SWORD, hp=20)
    game.play("mark Ann in sunlight")
    assert not game.play("next round").rolls("hard to see")
    assert hits(game, 10)


@pytest.mark.parametrize(("roll", "hit"), [(50, True), (51, False)])
def test_a_hell_hound_finds_the_invisible_half_the_time(still, hero, roll, hit):
    game = still({"from": "hell hound", "without": ["breath"]}, hero(hp=90))
    assert not game.play("next round").rolls("seeing the invisible")
    game.play("mark Bob invisible")
    game.play("Ann attack Bob")
    played = game.play("next round", {"seeing the invisible": [roll], "to hit": [5]})
    assert bool(played.rolls("damage")) is hit


@pytest.mark.parametrize(("die", "hit"), [(15, False), (16, True)])
def test_a_snapping_turtles_shell_is_ac_0_from_behind(meet, die, hit):
    assert hits(meet("giant snapping turtle", hp=50), die, "now Bob attack Ann from behind") is hit


def test_its_head_is_ac_5(meet):
    assert hits(meet("giant snapping turtle", hp=50), 13)


def test_nothing_reaches_a_phase_spider_between_every_other_turn_and_the_next(meet, mage):
    game = meet("phase spider", {}, mage, hp=30)
    game.play("next round")
    assert game["Ann"]["conditions"] == ["out of phase"]
    game.play("now Bob attack Ann = 20 8")
    game.play("now Cid cast magic missile on Ann")
    assert game["Ann"]["hp"] == 30
    game.play("next round")
    game.play("now Bob attack Ann = 20 8")
    assert game["Ann"]["hp"] == 30 - 8


@pytest.mark.parametrize(("weapon", "lost"), [("long sword", 0), ("long sword +2", 5), ("long sword +3", 11)])
def test_a_rakshasa_takes_half_from_magic_weapons_under_plus_three(meet, weapon, lost):
    game = meet("rakshasa", {"weapons": [weapon], "hit_bonus": 10}, hp=40)
    game.play("now Bob attack Ann = 20 8")
    assert game["Ann"]["hp"] == 40 - lost


@pytest.mark.parametrize(("level", "lost"), [(7, 0), (8, 6)])
def test_only_spells_of_level_8_touch_a_rakshasa(meet, hero, level, lost):
    game = meet(
        "rakshasa", hero("magic-user", 18, spells=[{"name": "zap", "level": level, "damage": "6"}]), hp=40
    )
    game.play("now Bob cast zap on Ann")
    assert game["Ann"]["hp"] == 40 - lost


def test_magic_missile_harms_a_wisp_and_fireball_does_not(meet, mage):
    game = meet("will-o-the-wisp", mage, hp=40, distance=20)
    game.play("now Bob cast fireball on Ann")
    game.play("now Bob cast magic missile on Ann", {"damage": [1, 1, 1]})
    assert game["Ann"]["hp"] == 40 - 6


@pytest.mark.parametrize(("roll", "lost"), [(25, 0), (26, 4)])
def test_a_giant_troll_catches_a_missile_in_four(meet, roll, lost):
    game = meet("giant troll", {"weapons": ["light crossbow"]}, hp=40, distance=12)
    game.play("now Bob shoot Ann", {"to hit": [20], "damage": [4], "resistance": [roll]})
    assert game["Ann"]["hp"] == 40 - lost


@pytest.mark.parametrize(("save", "lost"), [(1, 12 + 6), (20, 6 + 6)])
def test_a_winter_wolf_takes_one_more_for_each_die_of_fire_whatever_its_save(meet, mage, save, lost):
    game = meet("winter wolf", mage, hp=40, distance=20)
    game.play("now Bob cast fireball on Ann", {"damage": [2] * 6, "save": [save]})
    assert game["Ann"]["hp"] == 40 - lost


@pytest.mark.parametrize(("save", "lost"), [(1, 6), (20, 0)])
def test_lightning_does_half_to_a_xorn_and_nothing_if_it_saves(meet, mage, save, lost):
    game = meet("xorn", mage, hp=40, distance=20)
    game.play("now Bob cast lightning bolt on Ann", {"damage": [2] * 6, "save": [save]})
    assert game["Ann"]["hp"] == 40 - lost


def test_a_yeti_takes_half_as_much_again_from_fire(meet):
    game = meet("yeti", hp=30)
    game.play("hurt Ann 10 fire")
    assert game["Ann"]["hp"] == 15


def test_lightning_gives_a_shambling_mound_a_hit_die(meet, mage):
    game = meet("shambling mound", mage, hp=40, distance=20)
    game.play("now Bob cast lightning bolt on Ann", {"hit points": [7]})
    assert game["Ann"]["hp"] == 47


@pytest.mark.parametrize(("name", "spell"), [("wight", "raise dead"), ("green slime", "cure disease")])
def test_some_are_destroyed_by_a_cure(meet, hero, name, spell):
    game = meet(name, hero("cleric", 9, spells=[spell]), hp=12)
    game.play(f"now Bob cast {spell} on Ann")
    assert game["Ann"]["fate"] == "dead"


@pytest.mark.parametrize(("kind", "lost"), [("fire", 5), ("cold", 5), ("lightning", 0)])
def test_green_slime_is_harmed_only_by_fire_and_cold(meet, kind, lost):
    game = meet("green slime", MAGIC_SWORD, hp=12)
    game.play(f"hurt Ann 5 {kind}")
    game.play("now Bob attack Ann = 20 8")
    assert game["Ann"]["hp"] == 12 - lost


def test_a_vampire_turns_to_mist_at_0_hit_points(still, hero):
    game = still({"from": "vampire", "hp": 30, "without": ["charm gaze"]}, hero())
    game.play("hurt Ann 30 fire")
    assert game["Ann"]["fate"] == "fled"
