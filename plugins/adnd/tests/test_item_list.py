"""Reading the key `items`, and using every item of the list."""

import random

import pytest

from affray import AffrayError, Encounter
from affray.testing import check_conformance
from affray_adnd import AdndSheet
from affray_adnd.items.reading import written_out
from affray_adnd.items.table import entries, properties

PLAYED = [name for name, keys in entries().items() if keys.get("sort") != "gear"]
SAMPLE = [
    "potion of super-heroism",
    "flask of oil",
    "wand of ice",
    "staff of healing",
    "ring of warmth",
    "darts",
]


def read(*items):
    return AdndSheet.model_validate({"items": list(items)})


@pytest.mark.parametrize(
    ("written", "counts"),
    [
        ("2 potions of healing|potion of healing x2|Potions of Healing (2)", {"potion of healing": 2}),
        ("two healing potions|2x potion, healing|2 potions de soins", {"potion of healing": 2}),
        ("potion of healing, potion of healing|POTION OF HEALING ×2", {"potion of healing": 2}),
        ("wand of fire (12 charges)|wand of fire, 12 charges|wand of fire (12)", {"wand of fire": 12}),
        ("wand of fire with 12 charges left|baguette de feu [12/20 charges]", {"wand of fire": 12}),
        (
            "scroll: fireball, sleep|scroll of 2 spells (fireball, sleep)",
            {"scroll of fireball": 1, "scroll of sleep": 1},
        ),
        ("2 scrolls of sleep|sleep scroll x2|scroll: sleep x2|scroll: sleep, sleep", {"scroll of sleep": 2}),
        ("scroll of sleep, shield", {"scroll of sleep": 1, "shield": 1}),
        ("24 arrows|arrows: 24|2 quivers of 12 arrows|two dozen arrows|24 flèches", {"arrows": 24}),
        ("arrows +1 (6)|6 +1 arrows|arrows +1 x6|6 magic arrows", {"arrows +1": 6}),
        ("5 silver arrows|silver-tipped arrows x5", {"silver arrows": 5}),
        ("2 silver daggers", {"silver daggers": 2}),
        ("arrows|quiver of arrows", {}),
        ("oil (3 flasks)|3 flasks of oil|3 fioles d'huile", {"flask of oil": 3}),
        ("+2 ring of protection|ring of protection, +2", {"ring of protection +2": 1}),
        ("50' rope, 6 torches and 2,500 gp", {"50' rope": 1, "torches": 6, "gold pieces": 2500}),
        ("1 500 po|1,500 gp|1500gp|1.500 p.o.|1500 pièces d'or|1000 gold, 500 po", {"gold pieces": 1500}),
        (
            "corde de 4,5 m, torches x2,3 potions of healing",
            {"corde de 4,5 m": 1, "torches": 2, "potion of healing": 3},
        ),
        ("12,5 po", {"12,5 po": 1}),
        ("parchemin : sommeil, silence sur 4,5 m", {"scroll of sleep": 1, "scroll of silence": 1}),
        ("15,000 sp, 3 pe", {"silver pieces": 15000, "electrum pieces": 3}),
        ("long sword +1, +3 vs. undead, gold ring", {"long sword +1, +3 vs. undead": 1, "gold ring": 1}),
    ],
)
def test_as_players_write_them(written, counts):
    for text in written.split("|"):
        sheet = read(text)
        assert {each.name: each.count for each in sheet.supplies()} == counts, text
        assert not any(item.remarks for item in sheet.items), text


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("deck of many things", "deck of many things"),
        ("staff of the python", "staff of the python"),
        ("potion of heeling", 'Did you mean "potion of healing"'),
        ("potion of healing (spoilt)", "spoilt"),
    ],
)
def test_what_is_not_played_is_said(written, said):
    assert said in read(written).items[0].remarks[0]


@pytest.mark.parametrize("items", ["99999 arrows", [5], [{"name": "orb", "strength": "18/x"}]])
def test_what_cannot_be_an_item(fight, hero, items):
    with pytest.raises(AffrayError, match="items"):
        fight(hero(items=items))


def test_any_text_is_read_and_what_is_given_reads_back_the_same():
    """A campaign keeps a gift as its name and its count."""
    words = "potion wand scroll of healing fire sleep arrows rope +1 2 x3 (4 charges) , : ( ) 50' silver dagger odd"
    chance = random.Random(1)
    for _ in range(300):
        text = " ".join(chance.choices(words.split(), k=chance.randint(1, 5)))
        for item in read(text).items:
            assert item.name.strip(), text
            if item.counted and (item.functions or item.fits):
                assert read(written_out(item.supply)).supplies() == [item.supply], text


def bearer(name):
    """Return the sheet of one who can use an item."""
    sheet = read(name)
    users = sheet.items[0].users or ("fighter",)
    weapons = ["club", "long bow", "light crossbow", "sling"]
    return {"class": users[0], "level": 3, "hp": 60, "weapons": weapons, "items": [f"2 {name}"]}


FOE = {"stats": "AC 8; HD 5; hp 200; D 1-4"}


def every(names, sample):
    return [pytest.param(name, marks=[] if name in sample else [pytest.mark.library]) for name in names]


@pytest.mark.parametrize("name", every(PLAYED, SAMPLE))
def test_each_item_acts(still, name):
    sheet = AdndSheet.model_validate(bearer(name))
    (item,) = sheet.items
    if not item.functions:
        bare = AdndSheet.model_validate(bearer(name) | {"items": []})
        assert item.fits or item.remarks or dict(sheet) | {"items": ()} != dict(bare)
    for power in item.functions:
        game = still(bearer(name), FOE | {"traits": "undead"} if power.only else FOE, distance=0)
        game.play("hurt Ann 10")
        if power.needs:
            game.play(f"mark Ann {power.needs}")
        reply = game.do(f"now Ann use {power.name}" + " on Bob" * power.hostile)
        assert game["Ann"]["supplies"][0]["left"] == item.supply.count - power.cost
        # Bob bears no spell to dispel.
        assert len(reply.events) > 1 or power.spell == "dispel magic", power.name


def conforms(sheet):
    tables = [sheet | {"name": "Ann", "side": "us"}, FOE | {"name": "Bob", "side": "them", "hp": 30}]
    check_conformance(Encounter(rules=["adnd"], distance=6, combatant=tables), fights=3)


@pytest.mark.parametrize("name", every(PLAYED, SAMPLE[:3]))
def test_each_item_is_played_alike_plain_and_traced(name):
    conforms(bearer(name) | {"hp": 16})


@pytest.mark.parametrize("name", every(properties(), ["wounding"]))
def test_each_special_weapon_is_played_alike_plain_and_traced(name):
    sheet = {"class": "fighter", "level": 5, "weapons": [f"long sword, {name}"]}
    assert AdndSheet.model_validate(sheet).routine[0].properties == (name,)
    conforms(sheet)


@pytest.mark.parametrize(
    "written",
    ["wand of fire (no charges left)", "wand of fire (empty)", "baguette de feu (plus de charges)"],
)
def test_an_empty_wand_is_given_empty(still, hero, written):
    game = still(hero("magic-user"))
    game.do(f"give Ann {written}")
    assert [(each["name"], each["left"]) for each in game["Ann"]["supplies"]] == [("wand of fire", 0)]


@pytest.mark.parametrize(
    ("written", "name", "left"),
    [
        ("potion of healing (actually poison)", "potion of healing (actually poison)", 1),
        ("2 potions of healing [from room 12]", "potion of healing (from room 12)", 2),
        ("wand of fire (12 charges, cursed)", "wand of fire (cursed)", 12),
        ("ring of protection (+2, cursed, -1 to hit)", "ring of protection +2 (cursed, -1 to hit)", 1),
        ("ring of protection (cursed -1)", "ring of protection -1 (cursed)", 1),
        ("scroll of sleep (cursed)", "scroll of sleep (cursed)", 1),
        ("20 arrows (poisoned)", "arrows (poisoned)", 20),
    ],
)
def test_words_in_brackets_are_kept_by_a_gift(still, hero, written, name, left):
    game = still(hero(items="potion of healing"))
    assert "not played" in game.play(f"give Ann {written}").text
    held = {each["name"]: each["left"] for each in game["Ann"]["supplies"]}
    assert held == {"potion of healing": 1, name: left}


def test_using_an_item_recalls_the_words_in_its_brackets(still, hero):
    game = still(hero(items="potion of healing (actually poison)"))
    game.play("hurt Ann 10")
    assert {"announced", "regains"} <= {
        kind.partition(".")[2] for kind in game.play("now Ann drink healing").kinds
    }


def test_coins_are_taken_under_any_of_their_names(still, hero):
    game = still(hero(items="potion of healing, 1,500 gp"))
    game.play("take Ann 10 po")
    game.play("give Ann 1 000 pièces d'or")
    assert [each["left"] for each in game["Ann"]["supplies"]] == [1, 2490]
