import pytest

from affray import AffrayError
from affray_adnd import AdndSheet, inches_a_round
from affray_adnd.specials.kin import kin_of


def to_hit(game, line):
    return game.play(line).modifiers("to hit").get("adnd.races", 0)


@pytest.mark.parametrize(
    ("name", "kin"),
    [
        ("Hill giant", "giant"),
        ("Giant, hill", "giant"),
        ("Frost giant jarl", "giant"),
        ("Géant des collines", "giant"),
        ("Chef géant", "giant"),
        ("Roi des géants", "giant"),
        ("Giant rat", "rat"),
        ("Rat géant", "rat"),
        ("Giant wombat", ""),
        ("Wombat, giant", ""),
        ("Wombat géant", ""),
        ("Orc chief", "orc"),
        ("Chef orque", "orc"),
        ("Orc berserker", "orc"),
        ("Gobelins", "goblin"),
        ("Goblin wolf rider", "goblin"),
        ("Hobgobelin archer", "hobgoblin"),
        ("Ogre mage", "ogre"),
        ("Troll hunter", "man"),
        ("Monster zombie", "monster-zombie"),
    ],
)
def test_a_name_says_what_a_creature_is(name, kin):
    assert kin_of(name) == kin


@pytest.mark.parametrize(
    ("race", "foe", "bonus"),
    [
        ("dwarf", {"name": "Orc chief"}, 1),
        ("Hill dwarf", {"name": "Hobgobelin"}, 1),
        ("dwarf", {"name": "Kobold"}, 0),
        ("gnome", {"name": "Kobold"}, 1),
        ("gnome", {"name": "Orc"}, 0),
        ("human", {"name": "Orc"}, 0),
        ("dwarf", {"name": "Grishnak", "creature": "orc"}, 1),
        ("dwarf", {"name": "Grishnak", "race": "half-orc"}, 1),
    ],
)
def test_old_foes_are_hit_at_one_more(fight, hero, monster, race, foe, bonus):
    assert to_hit(fight(hero(race=race), monster(**foe)), "now Ann attack") == bonus


@pytest.mark.parametrize(
    ("race", "name", "penalty"),
    [
        ("dwarf", "Hill giant", -4),
        ("dwarf", "Géant du feu", -4),
        ("dwarf", "Troll", -4),
        ("dwarf", "Gnoll", 0),
        ("gnome", "Gnoll", -4),
        ("gnome", "Goblours", -4),
        ("dwarf", "Giant scorpion", 0),
        ("halfling", "Ogre", 0),
    ],
)
def test_the_big_hit_dwarves_and_gnomes_at_four_less(fight, hero, monster, race, name, penalty):
    assert to_hit(fight(hero(race=race), monster(name=name)), f"now {name} attack Ann") == penalty


@pytest.mark.parametrize(
    ("race", "weapon", "bonus"),
    [
        ("elf", "long sword +1", 1),
        ("elf", "silver short sword", 1),
        ("elf", "composite long bow", 1),
        ("elf", "light crossbow", 0),
        ("elf", "broad sword", 0),
        ("half-elf", "long sword", 0),
        ("halfling", "sling", 3),
        ("halfling", "short bow", 3),
        ("halfling", "light crossbow", 0),
    ],
)
def test_a_races_own_weapons(fight, hero, race, weapon, bonus):
    game = fight(hero(race=race, weapons=[weapon]), distance=0 if "sword" in weapon else 10)
    assert to_hit(game, "now Ann attack Bob") == bonus


@pytest.mark.parametrize(
    ("keys", "inches"),
    [
        ({}, 9),
        ({"armour": "leather"}, 9),
        ({"armour": "plate mail"}, 6),
        ({"move": 12}, 12),
        ({"race": "elf"}, 12),
    ],
)
def test_the_small_races_move_nine_inches(fight, hero, keys, inches):
    game = fight(hero(race="dwarf") | keys)
    assert game.ask("Ann", lambda ctx: inches_a_round(ctx, ctx.actor)) == inches


@pytest.mark.parametrize(
    ("party", "needs"),
    [
        ([{"race": "elf", "armour": "leather"}], 4),
        ([{"race": "halfling"}, {"race": "elf"}], 4),
        ([{"race": "elf", "armour": "chain mail"}], 2),
        ([{"race": "elf"}, {"race": "human"}], 2),
        ([{"race": "elf", "surprises_on": 2}], 2),
        ([{"class": "ranger"}], 3),
    ],
)
def test_elves_and_halflings_surprise_when_alone_and_lightly_armed(fight, hero, monster, party, needs):
    game = fight(*(hero() | each | {"side": "us"} for each in party), monster(), disable=[])
    rolls = [roll for event in game.log().events for roll in event["rolls"] if roll["who"] == "them"]
    assert rolls[0]["needs"] == needs


@pytest.mark.parametrize(
    ("keys", "hide", "move", "pockets"),
    [
        ({}, 43, 55, 60),
        ({"abilities": {"dex": 10}}, 38, 40, 50),
        ({"race": "halfling", "abilities": {"dex": 18}}, 68, 80, 75),
        ({"race": "dwarf", "abilities": {"dex": 13}}, 43, 50, 60),
    ],
)
def test_dex_and_race_change_a_thiefs_skills(keys, hide, move, pockets):
    sheet = AdndSheet.model_validate({"class": "thief", "level": 7} | keys)
    assert [sheet.skill(each) for each in ("hide_in_shadows", "move_silently", "pick_pockets")] == [
        hide,
        move,
        pockets,
    ]


def test_a_creature_from_the_bestiary_is_known_under_any_name(fight, hero):
    game = fight(hero("cleric"), {"name": "Old Meg", "from": "ghoul"})
    assert game.play("now Ann turn undead").roll("turning")["needs"] == 16


def test_a_misspelt_race_is_refused_with_the_nearest(fight, hero):
    with pytest.raises(AffrayError, match="halfling"):
        fight(hero(race="halfing"))
