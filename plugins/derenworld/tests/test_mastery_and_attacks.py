import pytest

from affray import AffrayError


def sword(slots):
    return {"weapon": "long sword", "slots": slots}


@pytest.mark.parametrize(("slots", "bonus"), [(1, None), (2, 1), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_bonuses(fight, hero, slots, bonus):
    blow = fight(hero(level=14, mastery=sword(slots))).play("now Ann attack Bob", {"to hit": [19]})
    assert [blow.modifiers(roll).get("derenworld.mastery") for roll in ("to hit", "damage")] == [bonus] * 2
    assert len(blow.rolls("to hit")) == (3 if slots == 6 else 2)


@pytest.mark.parametrize(
    ("name", "level", "keys", "reason"),
    [
        ("ranger", 5, {"mastery": sword(2)}, "single-class fighters"),
        ("thief", 5, {"mastery": sword(2)}, "adventurer"),
        ("fighter", 5, {"mastery": sword(3)}, "needs level 6"),
        ("fighter", 5, {"mastery": sword(2), "abilities": {"int": 9}}, "or a mentor"),
        ("fighter", 6, {"mastery": sword(3), "styles": ["archery", "martial_arts"]}, "suits the weapon"),
        ("fighter", 6, {"mastery": {"weapon": "long swrod", "slots": 2}}, 'Did you mean "long sword"'),
    ],
)
def test_requirements(fight, hero, name, level, keys, reason):
    with pytest.raises(AffrayError, match=reason):
        fight(hero(name, level, **keys))


def test_a_master_is_unhindered(fight, hero):
    game = fight(hero(level=9, mastery=sword(4)))
    for mark in ("prone", "underwater", "hurt in the arm"):
        game.play(f"mark Ann {mark}")
    assert game.play("now Ann attack Bob").modifiers("to hit") == {"derenworld.mastery": 1}


def test_a_master_throws_the_weapon(fight, hero):
    game = fight(hero(level=9, mastery=sword(4), weapons=["long sword", "dagger"]), distance=3)
    game.play("now Ann hurl Bob", {"to hit": [19], "damage": [8]})
    assert game["Bob"]["hp"] == 90 - 9
    assert "with the dagger" in game.play("now Ann attack Bob").text
    game.play("now Ann rearm")
    assert "with the long sword" in game.play("now Ann attack Bob").text


@pytest.mark.parametrize(
    ("name", "level", "attacks"),
    [
        ("fighter", 6, [1, 1]),
        ("ranger", 7, [2, 1]),
        ("fighter", 13, [2, 2]),
        ("fighter", 20, [3, 3]),
        ("fighter/cleric", 13, [1, 1]),
    ],
)
def test_attacks_per_round(fight, hero, name, level, attacks):
    game = fight(hero(name, level))
    assert [len(game.play("next round").rolls("to hit")) for _ in attacks] == attacks


@pytest.mark.parametrize(("slots", "hits"), [(2, False), (4, True)])
def test_a_natural_1_fumbles_but_for_a_master(fight, hero, dummy, slots, hits):
    blow = fight(hero(level=12, mastery=sword(slots)), dummy(ac=10)).play(
        "now Ann attack Bob", {"to hit": [1]}
    )
    assert (blow.roll("to hit")["passed"], "fumbles" in blow.text) == (hits, not hits)


def test_a_natural_20_hits(fight, hero, dummy):
    assert (
        fight(hero(level=1), dummy(ac=-10))
        .play("now Ann attack Bob", {"to hit": [20]})
        .roll("to hit")["passed"]
    )


@pytest.mark.parametrize(
    ("name", "keys", "met"), [("cleric", {}, 8), ("fighter", {}, 7), ("fighter", {"mastery": sword(2)}, 6)]
)
def test_parry(fight, hero, orc, first, name, keys, met):
    game = fight(hero(name, 5, **keys), orc())
    game.play("Ann parry")
    (blow,) = game.play("next round", first("them")).rolls("to hit")
    assert blow["needs"] == 19 - met


@pytest.mark.parametrize(
    ("mark", "armour", "face", "hits"),
    [
        ("held", 5, 1, False),
        ("held", 5, 2, True),
        ("held", 4, 2, False),
        ("held", -5, 3, True),
        ("prone", 10, 2, False),
        ("prone", 10, 3, True),
    ],
)
def test_foes_on_the_ground(fight, hero, dummy, mark, armour, face, hits):
    game = fight(hero(level=12), dummy(ac=armour))
    game.play(f"mark Bob {mark}")
    blow = game.play("now Ann attack Bob", {"to hit": [face]})
    assert (blow.roll("to hit")["passed"], "fumbles" in blow.text) == (hits, False)
    assert blow.modifiers("to hit") == ({"derenworld.grounded": 4} if mark == "prone" else {})


OWN = [{"name": "Widowmaker", "damage": "2d6", "speed": 4, "length": 3.5}]


def test_a_grand_masters_own_weapon_counts_as_the_mastered_one(fight, hero):
    master = hero(
        level=14, weapons=OWN, proficiencies=["long sword"], mastery=sword(6) | {"design": "widowmaker"}
    )
    blows = fight(master).play("now Ann attack Bob", {"to hit": [19]})
    assert (len(blows.rolls("to hit")), blows.roll("damage")["dice"]) == (3, "2d6")
    assert blows.modifiers("to hit") == {"derenworld.mastery": 2}


@pytest.mark.parametrize(
    ("slots", "design", "reason"),
    [(5, "widowmaker", "only a grand master"), (6, "widowmakr", "Did you mean")],
)
def test_a_design_that_is_refused(fight, hero, slots, design, reason):
    with pytest.raises(AffrayError, match=reason):
        fight(hero(level=14, weapons=OWN, mastery=sword(slots) | {"design": design}))


@pytest.mark.parametrize("named", ["long sword", "silver long sword"])
def test_mastery_goes_by_the_sort_of_weapon(fight, hero, named):
    game = fight(hero(weapons=["silver long sword"], mastery={"weapon": named, "slots": 2}))
    assert game.play("now Ann attack Bob").modifiers("to hit") == {"derenworld.mastery": 1}


FOUR = ["long sword", "dagger", "spear", "mace"]


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        # At level 4 a fighter has 5 weapon slots and 4 others.
        ({"proficiencies": FOUR, "mastery": sword(2)}, None),
        ({"proficiencies": FOUR, "mastery": sword(2), "styles": ["shield"]}, "6 weapon slots, and has 5"),
        ({"proficiencies": FOUR, "mastery": sword(2), "styles": ["shield"], "overrule": True}, None),
        ({"nonweapon": 3, "tumbling": True, "styles": ["shield"]}, "5 non-weapon slots, and has 4"),
        ({"proficiencies": FOUR, "nonweapon": 3, "styles": ["shield"]}, "10 slots in all, and has 9"),
        (
            {
                "proficiencies": FOUR,
                "nonweapon": 3,
                "styles": ["shield"],
                "abilities": {"int": 15, "wis": 15},
            },
            None,
        ),
    ],
)
def test_the_game_master_is_told_of_too_few_slots(fight, hero, keys, note):
    game = fight(hero(**keys))
    assert note in str(game.log()) if note else "slots" not in str(game.log())
    assert "slots" not in str(game.log(players=True))


def test_mastery_takes_the_place_of_adnds_specialisation(fight, hero):
    game = fight(hero(specialisation="long sword", weapons=["long sword"]))
    assert "adnd.specialisation" not in game.play("now Ann attack Bob").modifiers("to hit")
    assert game["Ann"]["not_played"] == ["weapon specialisation"]
