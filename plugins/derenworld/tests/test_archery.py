import pytest

from affray import AffrayError
from affray.testing import tiny_fight


@pytest.fixture
def archer(hero):
    return lambda level=4, **keys: hero(
        level=level, **{"styles": ["archery"], "weapons": ["short bow"]} | keys
    )


@pytest.mark.parametrize(
    ("level", "keys", "shots"),
    [(4, {"styles": []}, 1), (4, {}, 2)]
    + [
        (level, {"favourite": "short bow"}, shots)
        for level, shots in {5: 3, 6: 4, 12: 5, 18: 6, 24: 7}.items()
    ],
)
def test_rate_of_fire(fight, archer, level, keys, shots):
    game = fight(archer(level, **keys), distance=10)
    assert len(game.play("next round", {"to hit": [2] * shots}).rolls("to hit")) == shots


def test_haste_does_not_double_bonus_missiles(fight, archer):
    game = fight(archer(favourite="short bow"), distance=10)
    game.play("mark Ann hasted")
    assert len(game.play("now Ann shoot Bob").rolls("to hit")) == 2 * 2 + 1


@pytest.mark.parametrize(("reading", "shots"), [("every other round", [1, 0, 1]), ("half rate", [1, 1, 1])])
def test_aimed_fire(fight, archer, reading, shots):
    game = fight(archer(), distance=10, options={"derenworld": {"aimed_fire": reading}})
    game.play("Ann aim Bob")
    assert [len(game.play("next round").rolls("to hit")) for _ in shots] == shots


@pytest.mark.parametrize(("styles", "order"), [(["archery"], ["Ann", "Bob"]), ([], ["Bob", "Ann"])])
def test_only_an_archer_aims_on_the_side_s_turn(fight, archer, orc, first, styles, order):
    game = fight(archer(styles=styles), orc(weapons=["light crossbow"]), distance=10)
    game.play("Ann aim Bob")
    assert [roll["who"] for roll in game.play("next round", first("us")).rolls("to hit")] == order


@pytest.mark.parametrize(
    ("metres", "marks", "penalty"),
    [
        (10, [], 0),
        (20, [], -2),
        (35, [], -3),
        (45, [], -4),
        (10, ["one-third cover"], -1),
        (10, ["half cover"], -2),
        (10, ["two-thirds cover"], -3),
        (10, ["three-quarters cover"], -5),
        (10, ["nine-tenths cover"], -8),
        (10, ["moving slowly"], -1),
        (20, ["evading", "moving fast", "airborne"], -9),
        (4.5, ["evading", "moving fast", "nine-tenths cover"], 0),
    ],
)
def test_penalties_add_up(fight, archer, metres, marks, penalty):
    game = fight(archer(), distance=metres)
    for mark in marks:
        game.play(f"mark Bob {mark}")
    assert sum(game.play("now Ann shoot Bob").modifiers("to hit").values()) == penalty


@pytest.mark.parametrize(("metres", "damage"), [(4, 2 * (3 + 2)), (10, 3 + 2)])
def test_a_called_shot(fight, archer, metres, damage):
    game = fight(archer(8), distance=metres)
    shot = game.play("now Ann aim Bob eye", {"to hit": [19], "damage": [3]})
    assert (len(shot.rolls("to hit")), shot.modifiers("to hit")) == (1, {"derenworld.archery": -6})
    assert (game["Bob"]["hp"], game["Bob"]["conditions"]) == (90 - damage, ["half blind"])


@pytest.mark.parametrize(
    ("styles", "script", "hp"), [([], {"shot into a melee": [2]}, 37), (["archery"], {}, 40)]
)
def test_friendly_fire(fight, archer, dummy, hero, styles, script, hp):
    game = fight(archer(styles=styles), dummy(), hero(side="us"), distance=10)
    game.play("now Cid close Bob")
    game.play("now Cid attack Bob")
    game.play("now Ann shoot Bob", {"to hit": [19], "damage": [3]} | script)
    assert game["Cid"]["hp"] == hp


def test_the_rear_rank_takes_aiming(fight, archer, dummy):
    with pytest.raises(AffrayError, match='needs "aim"'):
        fight(archer(), dummy(), dummy(rank="rear"), distance=10).play("Ann shoot Cid")


def test_a_shot_in_the_hand_drops_the_bow(fight, archer):
    game = fight(archer(), archer(), distance=10)
    game.play("now Bob shoot Ann", {"to hit": [2, 2]})
    game.play("now Ann aim Bob hand", {"to hit": [19]})
    with pytest.raises(AffrayError, match="the short bow is lost"):
        game.play("Bob shoot Ann")
    game.play("now Bob rearm")
    assert game.play("now Bob shoot Ann").modifiers("to hit") == {"derenworld.archery": -4}


@pytest.mark.parametrize(
    ("line", "shots"),
    [("shoot", [2, 2]), ("shoot Bob3", [1, 0]), ("attack Bob3", [1, 0]), ("attack", [2, 2])],
)
@pytest.mark.parametrize("now", [True, False])
def test_choosing_one_of_several_is_aimed_fire(fight, archer, dummy, line, shots, now):
    game = fight(archer(), dummy(count=5), distance=12)
    if not now:
        game.play(f"Ann {line}")
    assert [
        len(game.play(f"now Ann {line}" if now else "next round").rolls("to hit")) for _ in shots
    ] == shots


@pytest.mark.parametrize(("name", "shots"), [("Bob", 2), ("Cid", 1)])
def test_the_nearest_foe_is_the_one_on_offer(fight, archer, dummy, name, shots):
    game = fight(archer(), dummy(), dummy(), distance=12)
    game.play("set Cid position 20")
    assert len(game.play(f"now Ann shoot {name}").rolls("to hit")) == shots


def test_without_the_style_a_chosen_target_waits_for_the_rounds_end(fight, archer, orc, first):
    game = fight(archer(styles=[]), orc(weapons=["light crossbow"], count=2), distance=10)
    game.play("Ann shoot Bob2")
    assert game.play("next round", first("us")).rolls("to hit")[-1]["who"] == "Ann"


def test_a_tiny_target_and_one_who_has_taken_off(fight, archer, dummy):
    game = fight(archer(), dummy(size="T", fly=12), distance=10)
    game.play("now Bob fly")
    assert game.play("now Ann shoot").modifiers("to hit") == {"derenworld.archery": -1 - 2}


@pytest.mark.parametrize(("styles", "shots"), [(["archery"], 2), ([], 1)])
def test_surprise_triples_the_rate_that_the_style_allows(archer, dummy, styles, shots):
    pytest.importorskip("affray_addon_initiative")
    rules = ["derenworld", "addon_initiative"]
    game = tiny_fight(rules, archer(styles=styles), dummy(), distance=12, script={"surprise": [4, 1]})
    assert len(game.play("next round").rolls("to hit")) == shots
