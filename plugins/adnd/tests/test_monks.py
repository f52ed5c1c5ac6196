import pytest

from affray import AffrayError, Encounter
from affray.testing import check_conformance
from affray_adnd import AdndSheet, inches_a_round

ARCHER = {"stats": "AC 5; HD 4; hp 40", "weapons": ["light crossbow"]}


def monk(level, **keys):
    return {"class": "monk", "level": level, "hp": 40} | keys


@pytest.mark.parametrize(("level", "ac", "inches"), [(1, 10, 15), (5, 7, 19), (9, 3, 23), (17, -3, 31)])
def test_armour_class_and_move_go_by_level_and_not_by_dex(fight, level, ac, inches):
    game = fight(monk(level, abilities={"dex": 18}))
    assert f"AC {ac}," in game["Ann"]["summary"]
    assert game.ask("Ann", lambda ctx: inches_a_round(ctx, ctx.actor)) == inches


def test_one_more_hit_die_and_a_thiefs_hiding():
    sheet = AdndSheet.model_validate({"class": "monk", "level": 3})
    assert sheet.hit_point_rolls == ("4d4",)
    assert (sheet.skill("hide_in_shadows"), sheet.skill("pick_pockets")) == (20, 0)


@pytest.mark.parametrize(
    ("level", "faces"),
    [
        (3, [20]),
        (4, [15]),
        (4, [16, 20]),
        (6, [10]),
        (8, [11, 1]),
        (9, [20, 20]),
        (11, [12, 12]),
        (13, [13, 1, 20]),
        (16, [1] * 4),
    ],
)
def test_a_high_roll_earns_another_blow(fight, level, faces):
    game = fight(monk(level), {"stats": "AC 5; HD 30; hp 900; #AT 0"})
    assert len(game.play("now Ann attack Bob", {"to hit": faces}).rolls("to hit")) == len(faces)


@pytest.mark.parametrize(
    ("stats", "fate"),
    [
        ("HD 14; hp 80", "dead"),
        ("HD 15; hp 80", "standing"),
        ("HD 14; hp 81", "standing"),
        ("HD 14; hp 80; SD undead", "standing"),
    ],
)
def test_the_quivering_palm(fight, stats, fate):
    game = fight(monk(13, abilities={"wis": 15}), {"stats": f"AC 5; #AT 0; {stats}"})
    game.play("now Ann quivering palm Bob", {"to hit": [1, 1]})
    game.play("now Ann attack Bob", {"to hit": [8]})
    assert game["Bob"]["fate"] == fate
    game.play("set Bob standing")
    with pytest.raises(AffrayError, match="for the week"):
        game.play("now Ann palm Bob")


def test_a_made_save_leaves_none_of_the_game_masters_damage(fight):
    game = fight(monk(1, abilities={"con": 11}))
    game.play("hurt Ann 10 save breath = 20")
    game.play("hurt Ann 10 save breath = 1")
    assert game["Ann"]["hp"] == 30


def test_the_open_hand_is_real_damage_with_no_str(fight):
    game = fight(monk(3, abilities={"str": 18}))
    blow = game.play("now Ann attack Bob", {"to hit": [15], "damage": [6]})
    assert (blow.roll("damage")["dice"], game["Bob"]["hp"]) == ("1d6", 34)
    assert "temporary" not in blow.text


@pytest.mark.parametrize(("strength", "bonus"), [(15, 3), (14, 2)])
def test_a_weapon_gains_half_the_level(fight, strength, bonus):
    game = fight(monk(7, weapons=["staff"], abilities={"str": strength}))
    assert game.play("now Ann attack Bob", {"to hit": [19]}).modifiers("damage") == {"adnd.monks": bonus}


@pytest.mark.parametrize(
    ("face", "dice", "script", "conditions", "fate"),
    [
        (19, 4, {}, [], "standing"),
        (20, 5, {"deadly blow": [6]}, ["stunned"], "standing"),
        (20, 5, {"deadly blow": [5]}, [], "dead"),
        (20, 6, {}, ["stunned"], "standing"),
    ],
)
def test_five_over_the_number_stuns_and_may_kill(fight, face, dice, script, conditions, fate):
    # At level 3 a monk has 4 hit dice, and needs 15 to hit AC 5.
    game = fight(monk(3), {"stats": f"AC 5; HD {dice}; hp 40; #AT 0"})
    blow = game.play("now Ann attack Bob", {"to hit": [face]} | script)
    assert (game["Bob"]["conditions"], game["Bob"]["fate"]) == (conditions, fate)
    assert len(blow.rolls("deadly blow")) == len(script)


@pytest.mark.parametrize(
    ("bow", "script", "hp"),
    [
        ("light crossbow", {"save": [12]}, 40),
        ("light crossbow", {"save": [11], "damage": [3]}, 37),
        ("light crossbow +1", {"damage": [3]}, 36),
    ],
)
def test_a_save_against_petrification_turns_a_plain_missile(fight, bow, script, hp):
    game = fight(monk(1), ARCHER | {"weapons": [bow]}, distance=10)
    game.play("now Bob shoot Ann", {"to hit": [19]} | script)
    assert game["Ann"]["hp"] == hp


@pytest.mark.parametrize(("constitution", "hp"), [(11, 40), (10, 35)])
def test_a_made_save_leaves_no_damage(fight, constitution, hp):
    mage = {"class": "magic-user", "level": 5, "spells": ["fireball"]}
    game = fight(monk(1, abilities={"con": constitution}), mage, distance=20)
    game.play("now Bob cast fireball on Ann", {"damage": [2] * 5, "save": [20]})
    assert game["Ann"]["hp"] == hp


def test_mending_is_once_a_day(fight):
    game = fight(monk(8))
    game.play("hurt Ann 20")
    game.play("now Ann mend", {"healing": [3]})
    assert game["Ann"]["hp"] == 20 + 3 + 2
    with pytest.raises(AffrayError, match="once a day"):
        game.play("now Ann mend")
    game.play("wait 1 day")
    assert game.play("now Ann mend").rolls("healing")


@pytest.mark.parametrize(("wisdom", "chance"), [(15, 55), (14, 45)])
def test_a_charm_is_resisted_from_level_9(fight, wisdom, chance):
    mage = {"class": "magic-user", "spells": ["charm person"]}
    game = fight(monk(10, abilities={"wis": wisdom}), mage)
    assert game.play("now Bob cast charm person on Ann").roll("resistance")["needs"] == chance


def test_armour_takes_the_place_of_the_table(fight):
    game = fight(monk(9, armour="leather"))
    assert "AC 8," in game["Ann"]["summary"]
    assert len(game.play("now Ann attack Bob").rolls("to hit")) == 1


def test_conformance():
    foes = {"name": "Orc", "side": "them", "count": 3} | ARCHER
    monks = [{"name": name, "side": "us"} | monk(level) for name, level in {"Lin": 4, "Wu": 11}.items()]
    check_conformance(
        Encounter.model_validate({"rules": ["adnd"], "distance": 30, "combatant": [*monks, foes]}), fights=2
    )
