import pytest

from affray import AffrayError


@pytest.fixture
def boxer(hero):
    def sheet(art="puncher", level=4, **keys):
        return hero(level=level, styles=["martial_arts"], martial=art, tumbling=True, **keys)

    return sheet


@pytest.mark.parametrize(
    ("art", "level", "blows", "dice"),
    [("puncher", 4, 3, "1d4"), ("puncher", 8, 4, "1d4"), ("kicker", 4, 4, "1d6"), ("kicker", 9, 6, "1d6")],
)
def test_the_tactic_uses_every_blow(fight, boxer, art, level, blows, dice):
    rolls = fight(boxer(art, level)).play("next round", {"to hit": [19] * blows}).rolls("damage")
    assert [roll["dice"] for roll in rolls] == [dice] * blows


def test_half_rounded_down_is_false_and_returns(fight, boxer):
    game = fight(boxer(abilities={"str": 16}))
    game.play("now Ann punch Bob", {"to hit": [19, 2, 2], "damage": [4]})
    assert game["Bob"]["hp"] == 85
    game.play("wait 10 minutes")
    assert game["Bob"]["hp"] == 87


@pytest.mark.parametrize(("armour", "metal", "hp"), [(2, False, 86), (1, False, 90), (1, True, 86)])
def test_hard_armour(fight, boxer, dummy, armour, metal, hp):
    game = fight(boxer(metal=metal), dummy(ac=armour))
    game.play("now Ann punch Bob", {"to hit": [20, 2, 2], "damage": [4]})
    assert game["Bob"]["hp"] == hp


def test_punches_kept_to_parry(fight, boxer, orc, ac):
    game = fight(boxer(), orc())
    assert len(game.play("now Ann punch Bob parry 2").rolls("to hit")) == 1
    assert ac(game) == 6


@pytest.mark.parametrize(("d100", "standing"), [(32, False), (33, True)])
def test_knockout(fight, boxer, orc, first, d100, standing):
    # 3 attacks + STR 10 + AC 6 + a roll of 17 - 4.
    game = fight(boxer(), orc())
    game.play("Ann punch Bob called")
    told = game.play("next round", first("us") | {"to hit": [2, 17], "knockout": [d100]})
    assert [roll["who"] for roll in told.rolls("to hit")] == ["Bob", "Ann"]
    assert game["Bob"]["standing"] is standing
    game.play("wait 10 minutes")
    assert game["Bob"]["standing"]


def test_kick_down(fight, boxer):
    game = fight(boxer("kicker"))
    game.play("now Ann kick Bob called", {"to hit": [18], "strength roll": [9, 8]})
    assert game["Bob"]["conditions"] == ["prone"]


def test_without_the_style(fight, hero):
    game = fight(hero(level=13))
    assert [roll["dice"] for roll in game.play("now Ann punch Bob", {"to hit": [19]}).rolls("damage")] == [
        "1d2"
    ]
    with pytest.raises(AffrayError, match="as a kicker"):
        game.play("Ann kick Bob")
