import pytest


@pytest.fixture
def fallen(fight, hero, dummy):
    def open_(hp, spells=(), **keys):
        game = fight(hero(**keys), dummy(), hero("cleric", 9, side="us", spells=list(spells)))
        game.play(f"hurt Ann {40 - hp}")
        return game

    return open_


@pytest.mark.parametrize(
    ("hp", "minutes", "after", "fate"),
    [
        (0, 600, 0, "down"),
        (-1, 69, -1, "down"),
        (-1, 70, -2, "down"),
        (-2, 9, -2, "down"),
        (-2, 30, -5, "down"),
        (-2, 40, -6, "dead"),
        (-6, 1, -6, "dead"),
    ],
)
def test_sinking(fallen, hp, minutes, after, fate):
    game = fallen(hp)
    game.play(f"wait {minutes} minutes")
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (after, fate)


def test_first_aid_stops_the_loss(fallen):
    game = fallen(-5)
    game.play("now Cid bind Ann")
    game.play("wait 2 hours")
    assert (game["Ann"]["hp"], game["Ann"]["fate"]) == (-5, "down")


@pytest.mark.parametrize(("die", "hp"), [(1, 1), (8, 3)])
def test_any_cure_brings_round(fallen, die, hp):
    game = fallen(-5, ["cure light wounds"])
    game.play(f"now Cid cast cure light wounds Ann = {die}")
    assert (game["Ann"]["hp"], game["Ann"]["standing"], game["Ann"]["conditions"]) == (hp, True, [])


@pytest.mark.parametrize(
    ("hp", "minutes", "fate"), [(-6, 4, "down"), (-6, 5, "dead"), (-10, 0, "down"), (-11, 0, "dead")]
)
def test_the_death_s_door_spell_reaches_minus_ten(fallen, hp, minutes, fate):
    game = fallen(hp, ["death's door"])
    if minutes:
        game.play(f"wait {minutes} minutes")
    game.play("now Cid cast death's door Ann")
    assert game["Ann"]["fate"] == fate


def test_an_elf_can_be_raised(fallen):
    game = fallen(-20, ["raise dead"], race="elf")
    game.play("now Cid cast raise dead Ann")
    assert game["Ann"]["standing"]


@pytest.mark.parametrize(
    ("name", "keys", "hp"), [("cleric", {}, 80), ("druid", {}, 85), ("cleric", {"animal_priest": True}, 85)]
)
def test_curing_an_animal(fight, hero, dummy, name, keys, hp):
    game = fight(
        hero(name, spells=["cure light wounds"], **keys), dummy(), dummy(side="us", traits=["animal"])
    )
    game.play("hurt Cid 10")
    game.play("now Ann cast cure light wounds Cid", {"healing": [5] * (hp > 80)})
    assert game["Cid"]["hp"] == hp


def test_false_damage_never_kills(fight, hero, dummy):
    game = fight(hero(styles=["martial_arts"], abilities={"str": "18/00"}), dummy(hp=1), dummy())
    game.play("now Ann punch Bob", {"to hit": [19, 2, 2], "damage": [4]})
    assert (game["Bob"]["hp"], game["Bob"]["fate"]) == (1 - 10 // 2, "down")


@pytest.mark.parametrize(("damage", "told"), [(41, "needs care within the hour"), (42, "and bleeding")])
def test_only_from_minus_two_is_one_said_to_bleed(fight, hero, damage, told):
    assert told in fight(hero(), hero()).play(f"hurt Ann {damage}").text
