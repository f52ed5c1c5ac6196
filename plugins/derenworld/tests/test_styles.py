import pytest

from affray import AffrayError

DEFT = {"str": 15, "dex": 16}


@pytest.mark.parametrize(
    ("name", "level", "keys", "reason"),
    [
        ("fighter", 3, {"styles": ["shield"]}, "level 3 allows 0 styles"),
        ("fighter", 7, {"styles": ["shield", "archery"]}, "allows 1 style "),
        ("cleric", 8, {"styles": ["shield"]}, "for fighters and single-class thieves"),
        ("magic-user/thief", 8, {"styles": ["archery"]}, "single-class thieves"),
        ("fighter", 4, {"styles": ["sheild"]}, 'Did you mean "shield"'),
        ("fighter", 4, {"styles": ["two_weapon"], "abilities": {"str": 15, "dex": 15}}, "of 31"),
        ("fighter", 4, {"styles": ["two_weapon"], "abilities": {"str": 18, "dex": 13}}, "each 14"),
        ("fighter", 4, {"styles": ["two_weapon"], "abilities": DEFT, "off_hand": "scimitar"}, "short second"),
        ("fighter", 4, {"styles": ["martial_arts"], "armour": "plate"}, "chain mail at most"),
        ("fighter", 4, {"styles": ["martial_arts"], "martial": "kicker"}, "Tumbling"),
        ("fighter", 4, {"buckler": "weapon"}, "needs shield"),
    ],
)
def test_a_sheet_that_breaks_a_requirement(fight, hero, name, level, keys, reason):
    with pytest.raises(AffrayError, match=reason):
        fight(hero(name, level, **keys))


@pytest.mark.parametrize("way", [{"overrule": True}, {}])
def test_the_game_master_overrules_or_disables(fight, hero, orc, ac, way):
    cleric = hero("cleric", 1, styles=["shield"], shield="large", **way)
    assert ac(fight(cleric, orc(), without=[] if way else ["styles"])) == 9


def test_training_takes_seven_months_at_int_10_and_one_for_each_failure(fight, hero, orc, ac):
    game = fight(hero(learning="shield", shield="large"), orc())
    assert not game.play("wait 209 days").rolls("INT check")
    game.play("wait 1 day", {"INT check": [10], "WIS check": [11], "DEX check": [3]})
    assert ac(game) == 10
    assert "at least 120 gp" in game.play("wait 30 days").text
    assert ac(game) == 9


@pytest.mark.parametrize(
    ("styles", "without", "met"), [(["shield"], [], 7), ([], [], 10), ([], ["shield"], 7)]
)
def test_a_shield_needs_the_style_even_if_magical(fight, hero, orc, ac, styles, without, met):
    assert ac(fight(hero(shield="large +2", styles=styles), orc(), without=without)) == met


@pytest.mark.parametrize(
    ("shield", "size", "met"),
    [
        ("small", "M", [9, 9, 10, 10, 10]),
        ("small", "L", [10] * 5),
        ("large", "L", [9, 9, 9, 9, 10]),
        ("large", "H", [10] * 5),
        ("very large", "H", [9, 9, 9, 9, 10]),
    ],
)
def test_a_shield_counts_foes_and_not_blows(fight, hero, orc, ac, shield, size, met):
    game = fight(hero(shield=shield, styles=["shield"]), *[orc(size=size)] * 4)
    assert [ac(game, f"now {who} attack Ann") for who in ("Bob", "Bob", "Cid", "Dot", "Eve")] == met


@pytest.mark.parametrize(("shield", "penalty"), [("small", -3), ("large", -5), ("very large", -8)])
def test_anybody_takes_cover(fight, hero, orc, shield, penalty):
    game = fight(hero(shield=shield), orc(weapons=["light crossbow"]), distance=10)
    game.play("now Ann cover")
    assert game.play("now Bob shoot Ann").modifiers("to hit") == {"derenworld.shield": penalty}


def test_a_buckler_as_second_weapon(fight, hero, orc, ac):
    game = fight(
        hero(level=8, styles=["shield", "two_weapon"], abilities=DEFT, shield="buckler", buckler="weapon"),
        orc(),
    )
    rolls = game.play("next round", {"Ann: to hit": [19] * 3, "Bob: to hit": [2]}).rolls("damage")
    assert [roll["dice"] for roll in rolls] == ["1d8", "1d8", "1d3"]
    assert ac(game) == 8


@pytest.mark.parametrize(
    ("styles", "blows"),
    [(["two_weapon"], [("Ann", 0), ("Bob", 0), ("Ann", -2)]), ([], [("Bob", 0), ("Ann", -4), ("Ann", -6)])],
)
def test_two_weapons(fight, hero, orc, first, styles, blows):
    game = fight(hero(styles=styles, abilities=DEFT, off_hand="dagger"), orc())
    rolls = game.play("next round", first("us")).rolls("to hit")
    assert [(roll["who"], sum(each["value"] for each in roll["modifiers"])) for roll in rolls] == blows


@pytest.mark.parametrize(
    ("weapon", "size", "dice"),
    [
        ("dagger", "L", "1d4"),
        ("dagger", "M", "1d6"),
        ("short sword", "M", "2d4"),
        ("long sword", "M", "1d10+1"),
        ({"name": "maul", "damage": "1d10"}, "M", "2d6"),
        ("long sword", "L", "2d8"),
        ("broad sword", "M", "2d4+1d4"),
        ("mace", "M", "2d4+1"),
        ("two-handed sword", "M", "1d10"),
    ],
)
def test_both_hands(fight, hero, dummy, weapon, size, dice):
    game = fight(hero(styles=["two_handed"], weapons=[weapon], hands=2), dummy(size=size))
    assert game.play("now Ann attack Bob", {"to hit": [19]}).roll("damage")["dice"].replace(" ", "") == dice


def test_both_hands_without_the_style(fight, hero):
    blow = fight(hero(weapons=["two-handed sword"])).play("now Ann attack Bob", {"to hit": [19]})
    assert [blow.modifiers(roll)["derenworld.two_handed"] for roll in ("to hit", "damage")] == [-3, 1]


@pytest.mark.parametrize("context", ["mounted", "airborne", "underwater"])
@pytest.mark.parametrize(("key", "penalty"), [(None, -4), ("styles", None), ("native", None)])
def test_contexts(fight, hero, context, key, penalty):
    game = fight(hero(**({key: [context]} if key else {})))
    game.play(f"mark Ann {context}")
    blow = game.play("now Ann attack Bob", {"to hit": [20]})
    assert [blow.modifiers(roll).get("derenworld.context") for roll in ("to hit", "damage")] == [penalty] * 2


def test_a_context_keeps_its_own_weapons(fight, hero):
    game = fight(hero(weapons=["trident", "dagger"]), options={"derenworld": {"underwater": True}})
    with pytest.raises(AffrayError, match="needs the Underwater style"):
        game.play("now Ann attack Bob trident")
    assert "with the dagger" in game.play("now Ann attack Bob").text
