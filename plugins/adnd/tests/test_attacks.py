import pytest

from affray import Plugin, hooks
from affray_adnd import BLESSED, COVER, ON_AC, PRONE
from affray_adnd.game import ASLEEP, DOZING, HELD, INVISIBLE
from affray_adnd.situations import CONCEALMENT

ORC = {"stats": "AC 7; HD 1; hp 5; #AT 1; D 1-8"}


def needs(game, line="now Bob attack Ann = 1"):
    return game.play(line).roll("to hit")["needs"]


def test_a_hit_takes_a_d20_and_the_damage_die(fight, hero):
    game = fight(hero(abilities={"str": "18/76"}, weapons=["long sword +1"]))
    assert game.play("now Ann attack Bob = 12 6").modifiers("to hit") == {"adnd.bonuses": 3}
    assert game["Bob"]["hp"] == 40 - (6 + 4 + 1)


def test_large_targets_and_the_least_damage(fight, hero):
    game = fight(hero(abilities={"str": 4}), {"stats": "AC 9; hp 9; SZ L"})
    assert game.play("now Ann attack Bob = 19 1").roll("damage")["dice"] == "1d12"
    assert game["Bob"]["hp"] == 8


@pytest.mark.parametrize(("edition", "hits"), [(1, False), (2, True)])
def test_a_twenty_is_sure_only_in_the_second_edition(fight, edition, hits):
    game = fight(ORC | {"edition": edition}, {"ac": -8, "hp": 20})
    assert game.play("now Ann attack Bob", {"to hit": [20]}).roll("to hit")["passed"] is hits


def test_proficiency(fight, hero):
    game = fight(hero("magic-user", proficiencies=["dagger"]))
    assert game.play("now Ann attack Bob = 1").modifiers("to hit") == {"adnd.proficiency": -5}


def test_armour_dexterity_and_a_shield_that_tires(fight, hero):
    game = fight(hero(armour="chain", shield="small", abilities={"dex": 16}), ORC)
    assert needs(game, "now Bob attack Ann from behind = 1") == 19 - 5
    assert [needs(game), needs(game)] == [19 - 2, 19 - 3]


@pytest.mark.parametrize(
    ("armour", "ac"), [("leather", 8 - 2), ("plate mail", 3 - 2), ("plate mail +1", 3 - 1)]
)
def test_a_ring_of_protection(fight, hero, armour, ac):
    assert needs(fight(hero(armour=armour, protection=2), ORC)) == 19 - ac


@pytest.mark.parametrize(
    ("condition", "modifiers"),
    [
        (PRONE, {"adnd.grounded": 4}),
        (INVISIBLE, {"adnd.unseen": -4}),
        *((each, {"adnd.cover": value}) for each, value in zip(COVER, (-10, -7, -4, -2), strict=True)),
        *((each, {"adnd.cover": value}) for each, value in zip(CONCEALMENT, (-4, -3, -2, -1), strict=True)),
    ],
)
def test_situations(fight, condition, modifiers):
    game = fight(ORC)
    game.set("Bob", condition, 1)
    assert game.play("now Ann attack Bob = 1").modifiers("to hit") == modifiers


def test_the_helpless_lose_their_turn_and_their_life(fight, hero):
    game = fight(hero(), ORC | {"hp": 30})
    game.set("Bob", HELD, 1)
    assert not game.play("next round", {"initiative": [1, 6]}).rolls("to hit")
    assert game["Bob"]["fate"] == "dead"


def test_a_beset_attacker_deals_the_helpless_maximum_damage(fight, hero):
    game = fight(hero(), ORC | {"hp": 30}, ORC)
    game.set("Bob", ASLEEP, 1)
    game.play("now Cid attack Ann = 1")
    game.play("now Ann attack Bob")
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (22, [])


@pytest.mark.parametrize(("level", "blows"), [(6, [1, 1]), (7, [2, 1]), (13, [2, 2])])
def test_multiple_attacks(fight, hero, level, blows):
    game = fight(hero(level=level))
    assert [len(game.play("next round").rolls("to hit")) for _ in blows] == blows


def test_a_fighter_sweeps_through_small_fry(fight, hero):
    game = fight(hero(level=3), {"stats": "AC 6; HD 1-1; hp 1", "count": 4})
    game.play("now Ann attack Bob1", {"to hit": [20, 20, 20]})
    assert sum(who["fate"] == "dead" for who in game.status()["combatants"]) == 3


def test_two_weapons(fight, hero):
    game = fight(hero(off_hand="dagger", abilities={"dex": 18}))
    assert [roll["total"] for roll in game.play("now Ann attack Bob = 5 5").rolls("to hit")] == [5, 4]


@pytest.mark.parametrize(("metres", "penalty"), [(15, 0), (30, -2), (45, -5)])
def test_a_bow_shoots_twice_by_range_without_strength(fight, hero, metres, penalty):
    game = fight(hero(weapons=["short bow"], abilities={"str": 18, "dex": 16}), distance=metres)
    assert [roll["total"] for roll in game.play("now Ann attack Bob = 7 7").rolls("to hit")] == [
        8 + penalty
    ] * 2


def test_a_heavy_crossbow_shoots_every_other_round(fight, hero):
    game = fight(hero(weapons=["heavy crossbow"]), distance=20)
    assert [len(game.play("next round").rolls("to hit")) for _ in range(3)] == [1, 0, 1]


def test_backstab(fight, hero):
    game = fight(hero("thief", 5, abilities={"str": 16}))
    game.play("now Ann hide = 31")
    assert game["Ann"]["conditions"] == ["hiding"]
    assert game.play("now Ann backstab Bob = 10 4").modifiers("to hit") == {"adnd.backstab": 4}
    assert (game["Bob"]["hp"], game["Ann"]["conditions"]) == (40 - (4 * 3 + 1), [])


@pytest.mark.parametrize(("dice", "fate", "hp"), [("70", "dead", 40), ("71 5", "standing", 35)])
def test_assassination(fight, hero, dice, fate, hp):
    game = fight(hero("assassin", 8), {"stats": "AC 5; HD 8; hp 40"})
    game.play(f"now Ann assassinate Bob = {dice}")
    assert (game["Bob"]["fate"], game["Bob"]["hp"]) == (fate, hp)


def test_anybody_may_try_on_a_natural_sleeper(fight, hero):
    game = fight(hero(level=2))
    game.set("Bob", DOZING, 1)
    assert game.play("now Ann attack Bob = 1").roll("assassination")["needs"] == 50 + 10 - 10


def test_a_module_can_move_a_bonus_onto_armour_class(fight):
    house = Plugin("house", requires=["adnd"])

    @house.rule("on_ac", "Spells shift the AC.").on(hooks.adjust)
    def shift(ctx, who, occasion, modifiers):
        modifiers[:] = [
            each._replace(tags=frozenset([ON_AC])) if "spell" in each.tags else each for each in modifiers
        ]

    game = fight(ORC, modules=[house])
    game.set("Ann", BLESSED, 1)
    roll = game.play("now Ann attack Bob = 1").roll("to hit")
    assert (roll["total"], roll["needs"]) == (1, 19 - 6)
