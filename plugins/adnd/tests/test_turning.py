import pytest

from affray import AffrayError, Encounter
from affray.sim import action_odds


def undead(name, count=1, hd="1", more=""):
    return {"name": name, "count": count, "stats": f"AC 7; HD {hd}; hp 5; D 1-6; {more}"}


def fates(game):
    return [who["fate"] for who in game.status()["combatants"][1:]]


@pytest.mark.parametrize(
    ("cleric", "foe", "needs"),
    [
        (("cleric", 1), undead("Skeleton"), 10),
        (("cleric", 3), undead("Goule", hd="2"), 10),
        (("cleric", 5), undead("Âme en peine", hd="5+3"), 13),
        (("cleric", 13), undead("Vampire lord", hd="8+3"), 10),
        (("cleric", 4), undead("Juju zombie", hd="3+12"), 20),
        (("cleric", 4), undead("Ogre skeleton", hd="4+1"), 7),
        (("cleric", 4), undead("Thing", hd="4+3", more="SD undead"), 10),
        (("cleric", 4), undead("Thing", more="SA paralysis; SD turned as a wraith, immune to cold"), 16),
        (("cleric", 4), undead("Skeleton") | {"turned_as": "momie"}, 19),
        (("cleric", 8), undead("Imp", hd="2+2"), 20),
        (("paladin", 3), undead("Zombie", hd="2"), 13),
        (("fighter/cleric", "7/2"), undead("Skeleton"), 7),
    ],
)
def test_the_number_needed(fight, hero, cleric, foe, needs):
    game = fight(hero(*cleric), foe)
    assert game.play("now Ann turn undead").roll("turning")["needs"] == needs
    assert game.status()["not_played"] == []


def test_one_roll_serves_for_every_type(fight, hero):
    game = fight(hero("cleric", 2), undead("Skeleton", 4), undead("Zombie", 3), undead("Ghoul"))
    told = game.play("now Ann turn undead = 12 1 2 1 1 1 1 1").text
    assert fates(game) == [*["fled"] * 3, "standing", *["fled"] * 2, "standing", "standing"]
    assert "Skeleton 1 to 3 are turned, and flee." in told
    assert "Ghoul is not turned." in told


def test_those_named_go_first(fight, hero):
    game = fight(hero("cleric", 4), undead("Skeleton", 4))
    game.play("now Ann turn skeleton4", {"number affected": [1, 1]})
    assert fates(game) == ["fled", "standing", "standing", "fled"]


@pytest.mark.parametrize(("level", "faces", "destroyed"), [(6, [1, 2], 3), (8, [2], 8)])
def test_a_high_level_destroys_with_no_roll(fight, hero, level, faces, destroyed):
    game = fight(hero("cleric", level), undead("Skeleton", 10))
    assert not game.play("now Ann turn undead", {"number affected": faces}).rolls("turning")
    assert fates(game).count("dead") == destroyed


def test_one_try_at_each_group(fight, hero):
    game = fight(hero("cleric"), undead("Skeleton"))
    game.play("now Ann turn undead = 1")
    with pytest.raises(AffrayError, match="only one try"):
        game.play("now Ann turn undead")
    game.play("add Zombie to them: AC 8; HD 2; D 1-8")
    game.play("now Ann turn undead", {"turning": [20]})
    assert fates(game) == ["standing", "fled"]
    game.play("now Ann turn undead anyway", {"turning": [20]})
    assert fates(game) == ["fled", "fled"]


@pytest.mark.parametrize(
    ("cleric", "foe", "keys", "reason"),
    [
        (("fighter", 9), undead("Skeleton"), {}, "it takes a cleric"),
        (("paladin", 2), undead("Skeleton"), {}, "it takes a cleric"),
        (("druid", 9), undead("Skeleton"), {}, "it takes a cleric"),
        (("cleric", 9), undead("Skeleton"), {"distance": 31}, "within 30 m"),
        (("cleric", 9), undead("Orc"), {}, "no foe who can be turned"),
        (("cleric", 9), undead("Skeleton", more="SD cannot be turned"), {}, "no foe who can be turned"),
        (("cleric", 19), undead("Demon", hd="11"), {}, "no foe who can be turned"),
        (("cleric", 19), undead("Devil", more="MR 70%"), {}, "no foe who can be turned"),
        (("cleric", 19), {"class": "paladin"}, {}, "no foe who can be turned"),
    ],
)
def test_refusals(fight, hero, cleric, foe, keys, reason):
    with pytest.raises(AffrayError, match=reason):
        fight(hero(*cleric), foe, **keys).play("Ann turn undead")


@pytest.mark.parametrize(("face", "commanded"), [(60, 0), (61, 2)])
def test_an_evil_cleric_cows_or_commands(fight, hero, face, commanded):
    game = fight(hero("cleric", 6, alignment="CE", abilities={"cha": 5}), undead("Skeleton", 4))
    game.play("now Ann turn undead", {"number affected": [1, 2], "command": [face]})
    assert fates(game) == [*["surrendered"] * 3, "standing"]
    marks = [name for who in game.status()["combatants"] for name in who["conditions"]]
    assert marks == ["under a cleric's command"] * commanded + ["cowed"] * (3 - commanded)


def test_an_evil_cleric_turns_a_paladin_and_never_destroys_one(fight, hero):
    # A paladin 6 is of type 10, and a paladin 1 of type 8, which level 19 would destroy.
    game = fight(hero("cleric", 9, alignment="LE"), hero("paladin", 6))
    assert game.play("now Ann turn Bob").roll("turning")["needs"] == 10
    game = fight(hero("cleric", 19, alignment="LE"), hero("paladin", 1))
    assert game.play("now Ann turn undead").roll("number affected")["dice"] == "1d2"
    assert fates(game) == ["fled"]


@pytest.mark.parametrize(("name", "tries"), [("Ghoul", 1), ("Shadow", 0)])
def test_the_tactic_tries_once_if_the_chance_is_fair(fight, hero, name, tries):
    game = fight(hero("cleric", hp=500), {"name": name, "count": 13, "stats": "AC 0; HD 2; hp 50; D 1"})
    assert sum(len(game.play("next round").rolls("turning")) for _ in range(3)) == tries


@pytest.mark.parametrize(
    ("line", "target", "fells", "needs"),
    [("Odo turn undead", "Ghoul 1", 11 / 20, 10), ("Odo turn wight", "Wight", 5 / 20, 16)],
)
def test_exact_odds(hero, line, target, fells, needs):
    foes = [undead("Orc"), undead("Ghoul", 5), undead("Wight")]
    combatants = [hero("cleric", 3, side="us") | {"name": "Odo"}, *(each | {"side": "them"} for each in foes)]
    odds = action_odds(Encounter(rules=["adnd"], combatant=combatants), line)
    assert (odds.target, odds.action.fells, odds.needs) == (target, pytest.approx(fells), needs)
