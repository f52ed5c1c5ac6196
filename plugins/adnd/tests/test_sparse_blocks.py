"""Blocks that leave a figure out, or print it as another edition does."""

import pytest

from affray import Setting
from affray_adnd import AdndSheet
from affray_adnd.importing import read


def sheet(stats="AC 5; HD 4; D 1-4", name="", **keys):
    return AdndSheet.model_validate({"stats": stats, **keys}, context=Setting(frozenset(), (), name))


def imported(text):
    (creature,) = read(text)
    return AdndSheet.model_validate(creature.keys, context=Setting(frozenset(), (), creature.name))


@pytest.mark.parametrize("attack", ["#AT 1; D nil", "#AT 1; D none", "#AT 1; D -", "D nil", "#AT 1; D 0"])
def test_a_bite_that_does_no_damage_still_poisons(still, monster, hero, attack):
    game = still(monster("SA weak poison (+4 on saving throw)", attack), hero())
    # A fighter of level 1 saves against poison on 14.
    game.play("now Ann attack Bob", {"to hit": [15], "save": [10]})
    assert (game["Bob"]["hp"], game["Bob"]["fate"]) == (20, "standing")
    game.play("now Ann attack Bob", {"to hit": [15], "save": [9]})
    assert game["Bob"]["fate"] == "dead"


def test_each_of_several_attacks_that_do_no_damage_is_made():
    assert [each.damage for each in sheet("AC 3; HD 3+1; #AT 8; D nil; SA paralysis").routine] == ["0"] * 8


def test_an_ability_that_no_attack_can_bring_is_not_played():
    left_out = sheet("AC 5; HD 1; #AT 0; D nil; SA poison").not_played(Setting(frozenset(), ()))
    assert left_out == ["poison: it acts on a hit, and there is no attack"]
    assert sheet("AC 7; HD 3; D nil").routine == ()


@pytest.mark.parametrize(
    ("size", "names"),
    [
        (
            "L",
            "Red dragon; Hill giants; Giant, frost; Troll; Ogre mage; Géant des collines; Ogre zombie; Cave bear",
        ),
        ("L", "Giant spider; Spider, giant; Minotaur skeleton; Owlbear; Iron golem"),
        ("H", "Storm giant; Purple worm; Wyvern; Dragon turtle"),
        (
            "M",
            "Giant rat; Dragon cultist; Troll hunter; Baby dragon; Half-ogre; Black bear; Large spider; Zombie",
        ),
        ("M", "Priest of the dragon; Giant slayer; Mountain lion; Bob"),
    ],
)
def test_a_name_gives_the_size_that_a_block_leaves_out(size, names):
    for name in names.split("; "):
        found = sheet(name=name)
        assert (name, found.size) == (name, size)
        assert found.notes == f"size {size} is assumed from the creature's name" * (size != "M")


@pytest.mark.parametrize(
    "keys", [{"stats": "HD 4; SZ M"}, {"size": "M"}, {"traits": ["person"]}, {"stats": "F4; AC 5"}]
)
def test_a_sheet_that_says_otherwise_keeps_its_size(keys):
    found = sheet(name="Ogre", **keys)
    assert (found.size, found.notes) == ("M", "")


@pytest.mark.parametrize(("name", "rounds"), [("Green dragon", 1), ("Troll", 5), ("Storm giant", 1)])
def test_a_web_holds_a_great_monster_only_as_long_as_it_says(still, hero, monster, name, rounds):
    game = still(hero("magic-user", 6, spells=["web"]), monster(name=name, hd=7), distance=8)
    assert f"is webbed. (for {rounds} round" in game.play(f"now Ann cast web on {name} = 1").text
    told = [game.play("next round").kinds for _ in range(rounds)]
    assert ["adnd.breaks_out" in kinds for kinds in told] == [False] * (rounds - 1) + [True]
    assert (game[name]["fate"], game[name]["conditions"]) == ("standing", [])


@pytest.mark.parametrize("reader", [sheet, imported])
def test_one_save_serves_for_all_five(reader):
    found = reader("Wight: HD 3; AC 5[14]; Atk 1 claw (1d4); Move 9; Save 14; CL/XP 5/240")
    assert tuple(found.saves) == (14,) * 5
    assert not found.unread


@pytest.mark.parametrize("reader", [sheet, imported])
@pytest.mark.parametrize(
    ("figures", "dice"),
    [
        ("AC 6 [13]", "2d6"),
        ("AC 6; SV D12 W13 P14 B15 S16 (1)", "2d6"),
        ("AC 6 [14]", "2d10"),
        ("AC 6", "2d10"),
    ],
)
def test_the_basic_games_morale_is_on_2d6(reader, figures, dice):
    assert reader(f"Orc: {figures}; HD 1; D 1-6; ML 9").morale[:2] == (9, dice)


@pytest.mark.parametrize("key", ["SD", "sd", "special_defenses", "DS"])
def test_a_key_for_defences_makes_no_attack(key):
    found = sheet(**{key: "poison"})
    assert (found.triggers.get("hit"), found.unread) == (None, ("poison",))


def test_keys_for_attacks_and_defences_go_together():
    found = sheet(
        "AC 5; HD 4; D 1-4; SD immune to cold", SD=["immune to fire"], SA="poison", special="stench"
    )
    assert ({power.trigger for power in found.powers}, found.unread) == ({"always", "hit", "near"}, ())


def test_an_import_keeps_a_defence_apart_from_an_attack():
    found = imported("Toad: AC 7; HD 2; D 1-4; SA paralysis; SD poison")
    assert ([power.name for power in found.powers], found.unread) == (["paralysis"], ("poison",))


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("", "SA surprises on 1-4", "surprises on 1-4"),
        ("", "SD surprised only on 1 in 8", "surprised on 1 in 8"),
        ("", "SD never surprised", "never surprised"),
        ("", "MR 25%", "25 % magic resistance"),
        ("Ghoul", "SA paralysis", "spares elf"),
    ],
)
def test_the_reading_shows_surprise_magic_resistance_and_spared_races(name, text, shown):
    assert shown in "; ".join(sheet(f"AC 5; HD 4; D 1-4; {text}", name).reading)
