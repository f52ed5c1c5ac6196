import pytest

from affray_adnd import AdndSheet
from affray_adnd.tables import needed


def sheet(name=None, level=None, **keys):
    return AdndSheet.model_validate(({"class": name, "level": level} if name else {}) | keys)


@pytest.mark.parametrize(
    ("base", "ac", "roll"),
    [(20, 0, 20), (20, -5, 20), (20, -6, 21), (20, -10, 25), (21, 1, 20), (21, -5, 21), (16, 5, 11)],
)
def test_twenty_repeats(base, ac, roll):
    assert needed(base, ac) == roll


def test_attack_tables():
    dice = {"1/2": 21, "1-1": 20, "1": 19, "1+1": 18, "3+1": 16, "3+3": 15, "4+1": 15, "16": 7}
    assert {hd: sheet(hd=hd).attack_base for hd in dice} == dice
    classes = {("fighter", 0): 21, ("ranger", 7): 14, ("monk", 4): 18, ("magic-user/thief", "6/9"): 16}
    assert {each: sheet(*each).attack_base for each in classes} == classes
    assert sheet("cleric", 7, edition=2).attack_base == 16


def test_saving_throws():
    assert sheet("paladin", 1).saving_throws == (12, 13, 14, 15, 15)
    assert sheet(hd="4+1").saving_throws == (11, 12, 13, 13, 14)
    assert sheet(hd="1-1").saving_throws == (16, 17, 18, 20, 19)
    assert sheet(hd=8, traits=["mindless"]).saving_throws == (10, 14, 15, 16, 16)


def test_strength():
    scores = {3: (-3, -1), 18: (1, 2), "18/50": (1, 3), "18/76": (2, 4), "18/00": (3, 6), 19: (3, 7)}
    assert {score: sheet(abilities={"str": score}).strength_bonus for score in scores} == scores


def test_hit_dice():
    assert sheet("fighter", 11, abilities={"con": 18}).hit_point_rolls == ("9d10+42",)
    assert sheet("cleric", 2, abilities={"con": 18}).hit_point_rolls == ("2d8+4",)
    assert sheet("ranger", 1).hit_point_rolls == ("2d8",)


def test_each_level_gives_a_hit_point(fight):
    game = fight({"class": "thief", "level": 2, "abilities": {"con": 3}}, script={"hit points": [1, 6]})
    assert game["Ann"]["hp"] == 1 + 4


def test_saves_count_wisdom_constitution_and_a_ring(fight, hero):
    game = fight(hero(race="dwarf", protection=2, abilities={"con": 14, "wis": 17}))
    outcome = game.play("now Ann save spell mental = 8")
    assert outcome.modifiers("save") == {"adnd.hardiness": 3 + 4, "adnd.protection": 2}
    assert (outcome.roll("save")["needs"], outcome.roll("save")["passed"]) == (17, True)
    assert game.play("now Ann save system shock = 89").roll("system shock")["needs"] == 88


IN_PLATE = {"armour": "plate mail", "shield": "medium"}


@pytest.mark.parametrize(
    ("keys", "disabled", "ac"),
    [
        (IN_PLATE, [], 2),
        (IN_PLATE, ["adnd.shields"], 3),
        (IN_PLATE | {"weapons": ["two-handed sword"]}, [], 3),
        ({"armour": "leather", "protection": 2, "abilities": {"dex": 17}}, [], 3),
        ({"armour": "leather", "protection": 2, "abilities": {"dex": 17}}, ["adnd.protection"], 5),
        ({"ac": 4, "shield": "medium", "abilities": {"dex": 17}}, [], 4),
        ({"ac": 4, "special": "SD -2 to be hit"}, [], 2),
    ],
)
def test_status_shows_the_armour_class_that_a_blow_meets(fight, hero, monster, keys, disabled, ac):
    game = fight(hero(level=5, **keys), monster(), disable=["adnd.surprise", *disabled])
    assert game["Ann"]["summary"].startswith(f"fighter 5, AC {ac}, THAC0 16, ")
    # At 4 hit dice, AC 0 is hit on a 15.
    assert game.play("now Bob attack Ann").roll("to hit")["needs"] == 15 - ac


def test_status_asks_for_no_armour_class_that_a_stat_block_lacks(fight, hero):
    assert fight(hero(), {"stats": "HD 4; D 1-4"})["Bob"]["summary"] == "HD 4, THAC0 15, D 1d4"
