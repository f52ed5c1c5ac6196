"""Sheets and lines in the forms that a table really uses."""

import pytest

from affray import AffrayError, installed
from affray.table.views.bestiary_search import search
from affray_adnd import AdndSheet


def sheet(**keys):
    return AdndSheet.model_validate({"class": "fighter", "level": 5} | keys)


def carried(game, name):
    return {each["name"]: each["left"] for each in game[name]["supplies"] if each["left"]}


def newcomers(game):
    return [each["name"] for each in game.status()["combatants"][2:]]


@pytest.mark.parametrize(
    ("written", "classes"),
    [("MU", ("magic-user",)), ("Mage", ("magic-user",)), ("F/M-U", ("fighter", "magic-user"))],
)
def test_a_class_by_its_letters(written, classes):
    assert sheet(**{"class": written}).classes == classes


def test_a_plus_may_come_first():
    assert sheet(armour="+1 plate mail", shield="+2 large") == sheet(
        armour="plate mail +1", shield="large +2"
    )


@pytest.mark.parametrize(
    ("written", "name", "plus", "counts", "remarks"),
    [
        ("Sword +1, flame tongue", "long sword", 1, {}, ()),
        ("sword, short +2", "short sword", 2, {}, ()),
        ("2H sword", "two-handed sword", 0, {}, ()),
        ("2 handed sword +1", "two-handed sword", 1, {}, ()),
        ("darts (9)", "dart", 0, {"darts": 9}, ()),
        ("3 daggers", "dagger", 0, {"daggers": 3}, ()),
        ("Hand axe x2", "hand axe", 0, {}, ("×2",)),
        ("long bow +1, 20 arrows, 3 arrows +2", "long bow", 1, {"arrows": 20, "arrows +2": 3}, ()),
        ("light crossbow with 12 quarrels", "light crossbow", 0, {"bolts": 12}, ()),
    ],
)
def test_weapons(written, name, plus, counts, remarks):
    ann = sheet(weapons=[written])
    assert [(each.name, each.plus, each.remarks) for each in ann.weapons] == [(name, plus, remarks)]
    assert {each.name: each.count for each in ann.supplies()} == counts


def test_a_count_among_the_weapons_survives_a_gift(still, hero):
    game = still(hero(weapons=["darts (9)"]))
    for line in ("take Ann 2 darts", "give Ann potion of healing"):
        game.do(line)
    assert carried(game, "Ann") == {"darts": 7, "potion of healing": 1}


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ("2 magic missiles", ["magic missile"] * 2),
        ("sleep x2, web; shield", ["sleep", "sleep", "web", "shield"]),
        ("sleep (2), fireball (3)", ["sleep", "sleep", "fireball"]),
        (
            "invisibility, 10' radius, sleep",
            [sheet(spells=["invisibility 10' radius"]).spells[0].name, "sleep"],
        ),
        ("cure light wounds, reversed, bless", ["cause light wounds", "bless"]),
    ],
)
def test_spells(written, names):
    assert [each.name for each in sheet(spells=written).spells] == names


def test_a_missile_that_is_not_played_is_still_spent(still, hero):
    game = still(hero(items="javelin of lightning x2, necklace of teeth"))
    for line in ("now Ann use javelin on Bob", "now Ann use necklace on Bob"):
        game.do(line)
    assert carried(game, "Ann") == {"javelin of lightning": 1, "necklace of teeth": 1}


@pytest.mark.parametrize(
    "line",
    [
        "give wand from Bob to Ann",
        "give wand to Ann from bo",
        "give Bob's wand to Ann",
        "give Ann Bob's wand",
    ],
)
def test_an_item_changes_hands_with_the_charges_left(still, hero, monster, line):
    game = still(hero(), monster(items="wand of fire (12 charges)"))
    game.do("set Bob wand 5")
    game.do(line)
    assert (carried(game, "Ann"), carried(game, "Bob")) == ({"wand of fire": 5}, {})
    game.do("undo")
    assert (carried(game, "Ann"), carried(game, "Bob")) == ({}, {"wand of fire": 5})


def test_nobody_gives_what_they_lack(still, hero, monster):
    game = still(hero(), monster(name="Evil priest", items="potion of healing"))
    game.do("give 3 potions of healing from priest to Ann")
    with pytest.raises(AffrayError, match="carries nothing that is called"):
        game.do("give potion of healing from Evil priest to Ann")
    game.do("give scroll of protection from evil to Ann")
    assert carried(game, "Ann") == {"potion of healing": 1, "scroll of protection from evil": 1}


@pytest.mark.parametrize(
    ("who", "dice", "names"),
    [
        ("a ghast", [], ["Ghast"]),
        ("two zombies", [], ["Zombie 1", "Zombie 2"]),
        ("1d4 giant rats", [2], ["Giant rat 1", "Giant rat 2"]),
        ("2-8 wolves", [1, 1], ["Wolf 1", "Wolf 2"]),
        ("One Eye", [], ["One Eye"]),
    ],
)
def test_how_many_join(fight, hero, who, dice, names):
    game = fight(hero())
    game.do(f"add {who} to {game['Bob']['side']}", dice=dice)
    assert newcomers(game) == names


def test_the_players_do_not_see_how_many_are_hidden(fight, hero):
    game = fight(hero())
    before = game.log(players=True)
    game.do("add 2d4 hidden wolves to pack")
    assert game.log(players=True) == before


def test_copies_that_are_written_in_the_plural_are_numbered_in_the_singular(fight, hero):
    game = fight(hero(), {"name": "Ogres", "count": 2, "hp": 9})
    assert game["Ogre 2"]["hp"] == 9


def test_a_magic_bow_is_added_to_a_monsters_own_attacks(fight, hero):
    game = fight({"from": "ghoul", "weapons": ["long bow +1"]}, hero())
    ghoul = game.load().scene.combatants[0].sheet(AdndSheet)
    assert [each.damage for each in ghoul.routine] == ["1d3", "1d3", "1d6"]


def test_a_total_is_typed_as_it_is_shown(fight, hero):
    game = fight(hero(level=6))
    game.do("set Ann xp 69,999")
    assert [each["value"] for each in game["Ann"]["gauges"] if each["name"] == "xp"] == [69999]


@pytest.mark.parametrize(("words", "rating", "name"), [("hd 4+3", 4, "Wight"), ("hd 1/2", 0, "Kobold")])
def test_hit_dice_are_searched_for_as_they_are_printed(words, rating, name):
    found = search(words, {"adnd": installed()["adnd"]})
    assert {int(each["rating"]) for each in found} == {rating}
    assert name in [each["name"] for each in found]


def test_an_overlong_text_of_spells_is_refused_and_not_cut_short():
    with pytest.raises(ValueError, match="at most 4,000 characters"):
        AdndSheet.model_validate({"class": "magic-user", "level": 5, "spells": "sleep," + " " * 4000 + "web"})


def test_a_spell_is_named_with_its_metres():
    sheet = AdndSheet.model_validate(
        {"spells": "silence sur 4,5 m x2, invisibilité sur 3 m, ténèbres sur 5 m"}
    )
    assert [each.name for each in sheet.spells] == [
        "silence",
        "silence",
        "invisibility, 10ft radius",
        "darkness",
    ]


@pytest.mark.parametrize("points", ["12,5 po", "12.5 gp"])
def test_a_fraction_is_not_awarded_as_two_numbers(still, hero, points):
    with pytest.raises(AffrayError, match="points are whole"):
        still(hero()).play(f"award {points}")


@pytest.mark.parametrize(
    ("written", "weapons"),
    [
        ("long bow, long sword +1", [("long bow", 0), ("long sword", 1)]),
        ("arc long et épée longue +1", [("long bow", 0), ("long sword", 1)]),
        ("long bow, 20 arrows, sword +1, +3 vs. undead and giants", [("long bow", 0), ("long sword", 1)]),
        ("sword, short +2; crossbow, light", [("short sword", 2), ("light crossbow", 0)]),
        ("sling, 20 sling bullets, and 3 daggers", [("sling", 0), ("dagger", 0)]),
    ],
)
def test_one_text_may_hold_several_weapons(written, weapons):
    read = sheet(weapons=written).weapons
    assert [(each.name, each.plus) for each in read] == weapons
    assert not any(each.remarks for each in read)


@pytest.mark.parametrize(
    ("against", "needs"),
    [
        ("poison", 14),
        ("pétrification", 15),
        ("baguettes", 16),
        ("souffle de dragon", 17),
        ("contre les sorts", 17),
    ],
)
def test_a_save_is_named_in_french(still, hero, against, needs):
    assert still(hero()).play(f"blesser Ann 6 sauvegarde {against}").roll("save")["needs"] == needs


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cast CLW", "casts cure light wounds"),
        ("cast mm at Bob", "casts magic missile on Bob"),
        ("jette boule de feu sur Bob", "casts fireball on Bob"),
        ("jette huile sur Bob", "throws the flask of oil"),
        ("jette dague sur Bob", "with the dagger"),
        ("se soigne", "casts cure light wounds"),
    ],
)
def test_other_ways_to_order_a_spell(still, hero, line, told):
    spells = "cure light wounds, magic missile, fireball"
    game = still(hero("cleric/magic-user", 5, spells=spells, items="oil", weapons="dagger"), distance=6)
    assert told in game.play(f"now Ann {line}").text


def test_initials_that_two_spells_share_name_neither(still, hero):
    game = still(hero("cleric", spells="cure light wounds, cause light wounds"))
    with pytest.raises(AffrayError, match="no such target or choice"):
        game.play("Ann cast CLW")


def test_a_monk_who_heals_himself_mends(still, hero):
    game = still(hero("monk", 7, weapons=[]))
    game.play("hurt Ann 10")
    game.play("now Ann se soigne", {"healing": [3]})
    assert game["Ann"]["hp"] == 14
