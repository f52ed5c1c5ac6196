"""What those with no order make of abilities, their own and their foes'."""

import pytest

GARGOYLE = "SD +1 or better weapon to hit"


def first_round(game, *still, script=None):
    for who in still:
        game.play(f"{who} pass")
    return game.play("next round", script)


def test_a_dragon_breathes_three_times_and_then_bites(fight, monster, hero):
    game = fight(monster("SA breath", "#AT 3; D 1-8/1-8/3-30", 10, name="Red dragon"), hero(hp=500))
    game.play("Bob pass")
    rounds = [game.play("next round") for _ in range(4)]
    assert [(len(each.rolls("save")), len(each.rolls("to hit"))) for each in rounds] == [(1, 0)] * 3 + [
        (0, 3)
    ]


def test_no_breath_is_wasted_on_the_immune(fight, monster):
    game = fight(monster("SA breath", name="Red dragon"), monster("SD immune to fire"))
    assert "adnd.uses_on" not in first_round(game, "Bob").kinds


def test_a_dragon_spares_its_friends(fight, monster, hero):
    game = fight(monster("SA breath", name="Red dragon"), hero(), monster(side="us", position=9), distance=10)
    assert "adnd.uses_on" not in first_round(game, "Bob", "Cid").kinds


def test_outdoors_a_dragon_takes_to_the_air(fight, monster, hero):
    game = fight(monster('MV 9"/24"; SA breath', name="Red dragon"), hero(), distance=100, outdoors=True)
    first_round(game, "Bob")
    assert game["Red dragon"]["conditions"] == ["aloft"]


def test_a_giant_hurls_rocks_from_afar_and_strikes_when_reached(fight, monster, hero):
    giant = monster("SA hurl rocks 2-16", "D 2-16")
    assert "uses rocks" in first_round(fight(giant, hero(), distance=50), "Bob").text
    game = fight(giant, hero())
    game.play("now Bob attack Ann = 1")
    assert "uses rocks" not in first_round(game, "Bob").text


@pytest.mark.parametrize(
    ("foe", "special", "spell"),
    [
        ("Troll", "SD regenerates 3 hp/round", "fireball"),
        ("Salamander", "SD immune to fire", "lightning bolt"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_wizard_chooses_the_kind_that_tells(fight, hero, monster, foe, special, spell, order):
    wizard = hero("magic-user", 5, spells=["lightning bolt", "fireball"][::order])
    game = fight(wizard, monster(special, name=foe), distance=20)
    assert f"casts {spell}" in first_round(game, foe).text


def test_a_fighter_turns_to_fire_against_a_troll(fight, hero, monster):
    fighter = hero(weapons=["battle axe +1", "long sword +1, flame tongue"])
    game = fight(fighter, monster("SD regenerates 3 hp/round", name="Troll"))
    assert "with the long sword" in first_round(game, "Troll").text


def test_a_free_hand_burns_a_fallen_troll(fight, hero, monster):
    game = fight(hero(), monster("SD regenerates 3 hp/round", name="Troll"), monster())
    game.play("hurt troll 30")
    first_round(game, "Cid")
    assert game["Troll"]["fate"] == "dead"


def test_no_sleep_is_wasted_on_the_undead(fight, hero, monster):
    game = fight(hero("magic-user", spells=["sleep"]), monster(hd=1, name="Skeleton"), distance=10)
    assert "sleep" not in first_round(game, "Skeleton").text


def test_a_fighter_draws_the_weapon_that_can_harm(fight, hero, monster):
    game = fight(hero(weapons=["long sword", "silver dagger"]), monster("SD silver or magic weapons to hit"))
    first_round(game, "Bob", script={"to hit": [20], "damage": [3]})
    assert game["Bob"]["hp"] == 27


def test_one_who_cannot_hurt_a_foe_picks_another(fight, hero, monster):
    game = fight(hero(), monster(GARGOYLE, count=5), monster())
    for number in range(1, 6):
        game.play(f"Bob{number} pass")
    first_round(game, "Cid", script={"to hit": [20], "damage": [3]})
    assert game["Cid"]["hp"] == 27


def test_one_who_can_hurt_no_foe_leaves(fight, hero, monster):
    game = fight(hero(hp=200), monster(GARGOYLE))
    game.play("auto")
    assert (game["Ann"]["fate"], game.winner) == ("fled", "them")


def test_a_wizard_with_no_good_weapon_stays_while_spells_last(fight, hero, monster):
    game = fight(hero("magic-user", spells=["magic missile"]), monster(GARGOYLE), distance=10)
    first_round(game, "Bob", script={"damage": [2]})
    assert (game["Bob"]["hp"], game["Ann"]["fate"]) == (27, "standing")
    game.play("auto")
    assert game["Ann"]["fate"] == "fled"


def test_a_spell_goes_to_a_foe_whom_it_can_touch(fight, hero, monster):
    wizard = hero("magic-user", spells=["sleep"])
    game = fight(wizard, monster(hd=1, name="Skeleton"), monster(hd=1), distance=10)
    first_round(game, "Skeleton", "Cid")
    assert game["Cid"]["conditions"] == ["asleep"]


def test_a_cleric_undoes_poison_before_fighting_on(fight, hero, monster):
    cleric = hero("cleric", 7, spells=["neutralise poison"])
    game = fight(monster("SA poison"), hero(), cleric)
    game.play("now Ann attack Bob = 15 1 1")
    first_round(game, "Ann")
    assert game["Bob"]["fate"] == "standing"


def test_the_grasped_strike_their_holder(fight, hero, monster):
    game = fight(hero(hp=90), monster(count=4), monster("SA constriction 2-8"))
    game.play("now Cid attack Ann = 15 1 1 1")
    first_round(game, "Bob1", "Bob2", "Bob3", "Bob4", "Cid", script={"to hit": [20], "Ann: damage": [3]})
    assert game["Cid"]["hp"] == 27
