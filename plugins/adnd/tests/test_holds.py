"""Hugs, coils, rakes, blood drain, swallowing and webs."""

import pytest

from affray import RefusedError

CLAWS = "#AT 3; D 1-6/1-6/2-12"


@pytest.fixture
def hugged(still, monster, hero):
    """Give a fight in which an owlbear's claw has hit Bob on 18, for 1 and a hug of 5."""
    game = still(monster("SA hug 2-16", CLAWS, name="Owlbear"), hero(hp=90), hero())
    game.play("now Owlbear attack Bob", {"to hit": [18, 1, 1], "damage": [1, 2, 3]})
    return game


def test_a_hug_needs_18_with_a_claw(still, monster, hero):
    game = still(monster("SA hug 2-16", CLAWS, name="Owlbear"), hero(hp=90))
    game.play("now Owlbear attack Bob", {"to hit": [17, 17, 20], "damage": [1, 1, 1, 1]})
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (86, [])


def test_a_hug_tells_in_every_round_until_the_hugger_falls(hugged):
    assert hugged["Bob"]["hp"] == 84
    assert not hugged.play("next round", {"damage": [4, 4]}).rolls("to hit")
    hugged.play("hurt Owlbear 30")
    hugged.play("wait 2 rounds")
    assert (hugged["Bob"]["hp"], hugged["Bob"]["conditions"]) == (76, [])


@pytest.mark.parametrize("action", ["flee", "retreat"])
def test_the_hugged_can_strike_and_cannot_get_away(hugged, action):
    with pytest.raises(RefusedError, match="grasped"):
        hugged.play(f"now Bob {action}")
    hugged.play("now Bob attack Owlbear = 20 3")
    assert hugged["Owlbear"]["hp"] == 27


def test_a_helpless_hugger_lets_go(hugged):
    hugged.play("mark Owlbear held")
    hugged.play("next round")
    assert (hugged["Bob"]["hp"], hugged["Bob"]["conditions"]) == (84, [])


@pytest.mark.parametrize(
    ("strength", "die", "free"), [(10, 2, True), (10, 3, False), (17, 3, True), (17, 4, False)]
)
def test_coils_are_broken_as_a_door_is_forced(still, monster, hero, strength, die, free):
    game = still(monster("SA constriction 2-8"), hero(abilities={"str": strength}))
    game.play("now Ann attack Bob = 15 1 1 1")
    game.play(f"now Bob struggle = {die}")
    game.play("next round", {"damage": [] if free else [2, 2]})
    assert game["Bob"]["hp"] == (17 if free else 13)


def test_coils_take_a_new_victim_once_the_last_has_fallen(still, monster, hero):
    game = still(monster("SA constriction 2-8"), hero(), hero())
    game.play("now Ann attack Bob = 15 1 1 1")
    game.play("now Ann attack Cid = 15 1")
    assert game["Cid"]["conditions"] == []
    game.play("hurt Bob 17")
    game.play("now Ann attack Cid = 15 1 1 1")
    assert (game["Cid"]["conditions"], game["Bob"]["conditions"]) == (["grasped"], ["dying"])


@pytest.mark.parametrize(
    ("dice", "lost"),
    [([15, 15, 15, 15, 1], 2 + 4), ([15, 1, 15], 2), ([1, 15, 15], 2), ([15, 15, 1, 1, 1], 2)],
)
def test_a_rake_is_two_more_attacks_when_both_forepaws_hit(still, monster, hero, dice, lost):
    game = still(monster("SA rake 2-7/2-7", "#AT 3; D 1-4/1-4/1-10", name="Lion"), hero())
    # The rake comes before the bite.
    outcome = game.play("now Lion attack Bob", {"to hit": dice, "damage": [1] * dice.count(15)})
    assert (len(outcome.rolls("to hit")), game["Bob"]["hp"]) == (len(dice), 20 - lost)


def test_a_stirge_drinks_12_points_and_leaves(fight, monster, hero):
    game = fight(monster("SA blood drain", "D 1-3", name="Stirge"), hero())
    game.play("Bob pass")
    game.play("next round", {"to hit": [15], "damage": [1]})
    for _ in range(3):
        assert game["Stirge"]["fate"] == "standing"
        assert not game.play("next round", {"damage": [4]}).rolls("to hit")
    assert (game["Bob"]["hp"], game["Bob"]["conditions"], game["Stirge"]["fate"]) == (7, [], "fled")


@pytest.fixture
def worm(monster):
    return monster("SA swallow whole; SZ L")


@pytest.fixture
def swallowed(still, worm, hero):
    game = still(worm, hero(), hero("magic-user", 5, spells=["fireball"], position=30), distance=0)
    game.play("now Ann attack Bob = 20 1")
    return game


def test_swallowing_needs_a_natural_20_and_a_smaller_victim(still, worm, hero, monster):
    game = still(worm, hero(), monster("SZ L"))
    game.play("now Ann attack Bob = 19 1")
    game.play("now Ann attack Cid = 20 1")
    assert game["Bob"]["conditions"] == game["Cid"]["conditions"] == []


def test_the_swallowed_die_in_six_rounds(swallowed):
    swallowed.play("wait 5 rounds")
    assert swallowed["Bob"]["fate"] == "standing"
    swallowed.play("next round")
    assert swallowed["Bob"]["fate"] == "dead"


def test_the_inside_is_ac_10_and_blows_there_grow_feebler(swallowed):
    for hp in (30 - 4, 26 - 3, 23 - 2):
        assert swallowed.play("now Bob attack Ann = 10 5").roll("to hit")["needs"] == 10
        assert swallowed["Ann"]["hp"] == hp
        swallowed.play("next round")


def test_the_swallowers_fall_frees_its_victim(swallowed):
    swallowed.play("hurt Ann 30")
    swallowed.play("wait 10 rounds")
    assert (swallowed["Bob"]["fate"], swallowed["Bob"]["conditions"]) == ("standing", [])


def test_nothing_from_outside_reaches_the_swallowed(swallowed):
    outcome = swallowed.play("now Cid cast fireball on Ann", {"damage": [1] * 5})
    assert (swallowed["Bob"]["hp"], outcome.rolls("save", "Bob")) == (19, [])


def turns_lost(game, rounds):
    return sum("adnd.loses_turn" in game.play("next round").kinds for _ in range(rounds))


@pytest.mark.parametrize(("strength", "rounds"), [(18, 2), (17, 2), (16, 3), (12, 7)])
def test_a_spiders_web_holds_for_2_rounds_and_1_for_each_point_under_17(
    still, monster, hero, strength, rounds
):
    game = still(monster("SA webs"), hero(abilities={"str": strength}))
    game.play("now Ann use web on Bob = 15")
    assert (turns_lost(game, 9), game["Bob"]["conditions"]) == (rounds, [])


@pytest.fixture
def wizard(hero):
    return hero("magic-user", 5, spells=["web"], weapons=["dagger"])


@pytest.mark.parametrize(("die", "conditions"), [(18, ["webbed"]), (19, [])])
def test_a_save_at_minus_2_escapes_the_spell(still, wizard, hero, die, conditions):
    game = still(wizard, hero(), distance=6)
    game.play(f"now Ann cast web on Bob = {die}")
    assert game["Bob"]["conditions"] == conditions


def test_strength_18_works_through_five_feet_of_web_in_five_rounds(still, wizard, hero):
    game = still(wizard, hero(abilities={"str": 18}), distance=6)
    game.play("now Ann cast web on Bob = 1")
    assert (turns_lost(game, 7), game["Bob"]["fate"]) == (5, "standing")


def test_a_side_that_is_wholly_stuck_is_beaten(fight, wizard, hero):
    game = fight(wizard, hero(hp=500), hero(hp=500), distance=6)
    game.play("now Ann cast web on Bob = 1 1")
    game.play("auto")
    assert (game.winner, game.status()["rounds"]) == ("us", 1)


def test_a_side_with_one_free_fights_on_and_the_stuck_may_suffocate(still, wizard, hero):
    game = still(wizard, hero(), hero(), distance=6)
    game.play("now Ann cast web on Bob", {"Bob: save": [1], "Cid: save": [20]})
    game.play("wait 10 rounds", {"suffocation": [6]})
    assert game["Bob"]["fate"] == "standing"
    game.play("wait 10 rounds", {"suffocation": [10]})
    assert game["Bob"]["fate"] == "dead"


def test_fire_clears_a_web_for_2d4_to_each_in_it(still, wizard, hero):
    game = still(wizard, hero(), hero(), distance=6)
    game.play("now Ann cast web on Bob = 1 1")
    game.play("hurt Bob 1 fire", {"burning web": [2, 2, 2, 2]})
    assert [(game[who]["hp"], game[who]["conditions"]) for who in ("Bob", "Cid")] == [(15, []), (16, [])]
