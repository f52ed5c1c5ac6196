import pytest

from affray import AffrayError


@pytest.fixture
def stalking(fight, hero, orc):
    """Ann, a thief, is in position behind Bob, who is fighting Cid."""

    def open_(hidden):
        game = fight(hero("thief", 5), orc(), hero(side="us"))
        game.play("now Bob attack Cid = 2")
        game.play("now Ann stalk Bob", {"hide in shadows": [1 if hidden else 99]})
        return game

    return open_


def test_the_wait_shortens_and_the_unseen_surprise(stalking):
    game = stalking(hidden=True)
    assert "waits" in game.play("now Ann stalk Bob", {"opening": [3]}).text
    stab = game.play("now Ann stalk Bob", {"opening": [3], "to hit": [15], "damage": [4]})
    assert (stab.modifiers("opening"), stab.rolls("surprise")) == ({"derenworld.thief_routine": 3}, [])
    assert game["Bob"]["hp"] == 30 - 3 * 4


@pytest.mark.parametrize(("hidden", "die", "damage"), [(False, 2, 12), (False, 3, 4), (True, 3, 4)])
def test_no_backstab_without_surprise(stalking, hidden, die, damage):
    game = stalking(hidden)
    game.play("mark Bob wary")
    game.play("mark Bob exposed")
    stab = game.play("now Ann stalk Bob", {"surprise": [die], "to hit": [19], "damage": [4]})
    assert (stab.rolls("opening"), game["Bob"]["hp"]) == ([], 30 - damage)


@pytest.mark.parametrize(("die", "order"), [(5, ["Ann", "Cid", "Bob"]), (2, ["Cid", "Bob", "Ann"])])
def test_a_waiting_thief_attacks_on_their_own_initiative(stalking, die, order):
    game = stalking(hidden=False)
    game.play("Ann attack Bob")
    told = game.play("next round", {"initiative": [6, 4], "own initiative": [die]})
    assert [roll["who"] for roll in told.rolls("to hit")] == order


def test_the_tactic_stalks_behind_a_friend(fight, hero, orc):
    game = fight(hero("thief", 5), orc(), hero(side="us"))
    game.play("now Cid attack Bob = 2")
    assert "slips round" in game.play("now Ann tactic").text


def test_the_engaged_cannot_stalk_and_only_adventurers_evade(fight, hero, orc):
    game = fight(hero("thief"), orc())
    game.play("now Bob attack Ann = 2")
    for line, reason in {"stalk Bob": "neither engaged nor pursued", "evade": "only an adventurer"}.items():
        with pytest.raises(AffrayError, match=reason):
            game.play(f"Ann {line}")


@pytest.mark.parametrize(("d100", "needs"), [(30, []), (31, [19 - (10 - 4)])])
def test_evading(fight, hero, orc, d100, needs):
    game = fight(hero("thief", 1, thief="adventurer"), orc())
    game.play("now Bob attack Ann = 2")
    assert [roll["needs"] for roll in game.play("now Ann evade", {"evade": [d100]}).rolls("to hit")] == needs


@pytest.mark.parametrize(
    ("kind", "bow", "penalty"),
    [("adventurer", "light crossbow", None), ("adventurer", "long bow", -3), ("acrobat", "short bow", -3)],
)
def test_bows(fight, hero, kind, bow, penalty):
    game = fight(hero("thief", thief=kind, weapons=[bow]), distance=10)
    assert game.play("now Ann shoot Bob").modifiers("to hit").get("derenworld.thieves") == penalty


def test_a_monk_is_never_multi_class(fight, hero):
    with pytest.raises(AffrayError, match="never multi-class"):
        fight(hero("monk/fighter"))


def test_a_foe_whose_opponent_has_fallen_is_not_engaged(stalking):
    game = stalking(hidden=False)
    game.play("hurt Cid 40")
    assert game.play("now Ann stalk Bob", {"opening": [5]}).modifiers("opening") == {}
