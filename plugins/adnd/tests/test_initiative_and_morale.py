import pytest

from affray import hooks

FRAIL = {"stats": "AC 10; HD 1; hp 1; THAC0 1; D 1-8"}
ORC = {"stats": "AC 7; HD 1; hp 5; #AT 0"}


@pytest.mark.parametrize(("dice", "winner"), [([4, 2], "us"), ([2, 4], "them"), ([3, 3], None)])
def test_the_higher_die_strikes_first(fight, dice, winner):
    game = fight(FRAIL, FRAIL)
    game.play("next round", {"initiative": dice})
    assert (game.status()["over"], game.winner) == (True, winner)


def test_surprise_gives_a_free_round(fight):
    game = fight(FRAIL, FRAIL, disable=[], script={"surprise": [3, 2]})
    game.play("next round", {"initiative": [1, 6]})
    assert game.winner == "us"


def test_a_ranger_is_surprised_only_on_a_one(fight, hero):
    assert fight(hero("ranger"), disable=[], script={"surprise": [2, 6]})["Ann"]["conditions"] == []


# 55 is needed. One of four is lost: +5 for the friend, +5 for the quarter, -10 for outnumbering.
@pytest.mark.parametrize(
    ("die", "told"), [(55, "holds"), (56, "withdraws"), (80, "withdraws"), (81, "panics")]
)
def test_morale_at_a_quarter_lost(fight, die, told):
    game = fight(ORC, ORC | {"count": 4}, disable=["adnd.surprise"])
    game.play("hurt Bob1 9")
    assert f"adnd.{told}" in game.play("next round", {"morale": [die, 1, 1]}).kinds
    assert not game.play("next round").rolls("morale") or told != "holds"


def test_the_leaderless_surrender_and_the_undead_never_check(fight):
    others = (ORC | {"traits": ["leader"]}, ORC, ORC | {"traits": ["undead"]})
    game = fight(ORC, *others, disable=["adnd.surprise"])
    game.play("hurt Bob 9")
    assert len(game.play("next round", {"morale": [81]}).rolls("morale")) == 1
    assert game["Cid"]["fate"] == "surrendered"


def test_modules_may_ask_for_morale(fight):
    game = fight(ORC | {"morale": "115%"}, ORC | {"morale": "15%"}, disable=["adnd.surprise"])
    assert [game.ask(who, lambda ctx: hooks.morale(ctx, ctx.actor, 0.5)) for who in ("Ann", "Bob")] == [
        True,
        False,
    ]
