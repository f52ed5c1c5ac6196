"""A creature of the bestiary, with a game master's own keys."""

import pytest

from affray import AffrayError
from affray.testing import tiny_fight
from affray_adnd import AdndSheet


def sheet_of(**keys):
    return tiny_fight(["adnd"], keys, {"stats": "AC 5; HD 1"}).load().scene.combatants[0].sheet(AdndSheet)


def attacks(sheet):
    return [f"{each.name} {each.damage}".strip() for each in sheet.routine]


def test_a_name_with_hit_points_is_the_bestiarys():
    ghoul = sheet_of(name="Ghoul", hp=15)
    assert (ghoul.hp, ghoul.ac, list(ghoul.powers_by_name)) == ((15,), 6, ["paralysis"])


@pytest.mark.parametrize("keys", [{"stats": "AC 9"}, {"class": "thief"}, {"CA": 9, "Hit Dice": 1}])
def test_a_sheet_of_its_own_takes_nothing_from_the_bestiary(keys):
    assert not sheet_of(name="Ghoul", **keys).powers


@pytest.mark.parametrize(
    "keys", [{"stats": "AC 2; hp 30"}, {"Armor Class": 2, "PV": 30}, {"stats": "CA 2; pv 30"}]
)
def test_any_spelling_overrides(keys):
    sheet = sheet_of(name="Grak", **{"from": "ghoul"}, **keys)
    assert (sheet.ac, sheet.hp, sheet.hd.dice) == (2, (30,), 2)


@pytest.mark.parametrize(
    ("keys", "routine"),
    [
        ({"damage": "2-12"}, ["2d6"]),
        ({"D": "1-4/1-4/1-8"}, ["claw 1d4", "claw 1d4", "bite 1d8"]),
        ({"attacks": 2}, ["claw 1d3", "claw 1d3"]),
        ({"attacks": "1 bite (3d4)"}, ["bite 3d4"]),
        ({"attacks": 0}, []),
        ({"weapons": ["club"]}, ["club 1d6"]),
        ({"weapons": ["short bow"]}, ["claw 1d3", "claw 1d3", "bite 1d6"]),
    ],
)
def test_attacks_that_are_given_are_the_ones_made(keys, routine):
    assert attacks(sheet_of(name="Ghoul", **keys)) == routine


def test_abilities_are_added_replaced_or_taken_away():
    assert list(sheet_of(name="Ghoul", SD="regenerates 1 hp/round").powers_by_name) == [
        "paralysis",
        "regeneration",
    ]
    assert sheet_of(name="Gargoyle", SD="+3 weapon to hit").reading[-1:] == ("harmed only by +3 weapons",)
    assert len(sheet_of(name="Gargoyle", SD="+3 weapon to hit").powers) == 1
    for keys in ({"without": "paralysis"}, {"powers": []}, {"special": "none"}):
        assert not sheet_of(name="Ghoul", **keys).powers
    with pytest.raises(AffrayError, match="paralysis"):
        sheet_of(name="Ghoul", without="paralysys")


def test_what_would_hide_a_key_gives_way():
    assert sheet_of(name="Ghoul", armour="plate").ac is None
    assert sheet_of(name="Grak", level=5, **{"from": "ghoul", "class": "fighter"}).attack_base == 16
    assert sheet_of(name="Ghoul", traits="leader").traits == {"undead", "leader"}
    assert sheet_of(name="Gargoyle", move='6"/24"').fly == 24
    assert "shield does not change" in sheet_of(name="Ghoul", shield=True).notes
