import pytest


@pytest.fixture
def fallen(fight, hero):
    def open_(**friend):
        idle = {"stats": "AC 5; hp 9; #AT 0"}
        game = fight(hero(), idle, idle | {"side": "us"} | friend)
        game.play("hurt Ann 22")
        return game

    return open_


def test_a_character_bleeds_to_minus_ten(fallen):
    game = fallen()
    game.play("next round")
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (-3, "down")
    game.play("wait 1 hour")
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (-10, "dead")


def test_a_new_wound_kills(fallen):
    game = fallen()
    game.play("hurt Ann 1")
    assert game["Ann"]["fate"] == "dead"


def test_first_aid(fallen):
    game = fallen()
    game.play("now Cid bind Ann")
    game.play("wait 1 hour")
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (-2, "down")


def test_a_healer_tends_the_fallen_who_wake_weak_from_a_coma(fallen):
    game = fallen(**{"class": "cleric", "spells": ["cure light wounds"]})
    game.play("next round", {"healing": [5], "coma": [2]})
    game.play("wait 19 minutes")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (3, ["comatose"])
    game.play("wait 1 minute")
    assert game["Ann"]["conditions"] == ["weak"]
    game.play("rest 1 week")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (10, [])


@pytest.mark.parametrize(("con", "days", "gained"), [(10, 3, 3), (3, 3, 1), (16, 14, 16), (10, 28, 59)])
def test_rest(fight, hero, con, days, gained):
    game = fight(hero(hp=60, abilities={"con": con}))
    game.play("hurt Ann 59")
    game.play(f"rest {days} days")
    assert game["Ann"]["hp"] == 1 + gained


def test_healing_stops_at_full(fight, hero):
    game = fight(hero())
    game.play("hurt Ann 2")
    assert "regains 2 hit points" in game.play("heal Ann 5").text


def test_temporary_damage_does_not_count_towards_minus_ten(fight, hero):
    game = fight(hero(hp=10), hero(damage_bonus=10))
    # 18 to subdue is 9 real, which leaves 1; 5 more is -4, and not -13.
    game.play("now Bob subdue Ann", {"to hit": [20], "damage": [8]})
    game.play("hurt Ann 5")
    assert (game["Ann"]["hp"], game["Ann"]["conditions"]) == (-4, ["dying"])


def test_half_hours_add_up_to_a_point_of_subdual(fight, hero):
    game = fight(hero(), hero())
    game.play("now Bob subdue Ann", {"to hit": [20], "damage": [8]})
    game.play("remove Bob")
    for hp in (12, 13, 13, 14):
        game.play("wait 30 minutes")
        assert game["Ann"]["hp"] == hp


@pytest.mark.parametrize("lines", [["heal Ann 1"], ["next round", "next round"]])
def test_one_who_is_put_back_on_their_feet_stops_dying(still, hero, lines):
    game = still(hero(), hero(side="us"), hero())
    for line in ("hurt Ann 23", "set Ann standing", *lines):
        game.play(line)
    assert game["Ann"]["hp"] >= -3
    assert "dying" not in game["Ann"]["conditions"]


@pytest.mark.parametrize("condition", ["asleep", "held", "stunned"])
def test_death_ends_sleep_and_the_like(still, hero, monster, condition):
    game = still(hero(), monster(), monster())
    game.play(f"mark Bob {condition}")
    game.play("hurt Bob 40")
    assert game["Bob"]["conditions"] == []
