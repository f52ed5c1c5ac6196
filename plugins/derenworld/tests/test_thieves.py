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


NIMBLE = {"str": 15, "dex": 16}


@pytest.mark.parametrize(
    ("name", "level", "kind", "thac0"),
    [
        ("thief", 1, "urban rogue", 20),
        ("thief", 8, "urban rogue", 17),
        ("thief", 8, "adventurer", 19),
        ("fighter/thief", 8, "urban rogue", 14),
    ],
)
def test_an_urban_rogue_has_the_second_editions_thac0(fight, hero, name, level, kind, thac0):
    game = fight(hero(name, level, thief=kind))
    assert f"THAC0 {thac0}," in game["Ann"]["summary"]
    assert game.play("now Ann attack Bob").roll("to hit")["needs"] == thac0 - 5


@pytest.mark.parametrize(
    ("dice", "script", "hp"),
    [
        ([6, 1], {"tumbling": [30]}, 40),
        ([3, 3], {"tumbling": [30]}, 40),
        ([6, 1], {"tumbling": [31], "damage": [4]}, 36),
        ([1, 6], {"damage": [4]}, 36),
    ],
)
def test_an_acrobat_with_the_initiative_tumbles_clear(fight, hero, orc, dice, script, hp):
    game = fight(hero("thief", 10, thief="acrobat", abilities=NIMBLE), orc())
    game.play("Ann tumble")
    told = game.play("next round", {"initiative": dice, "to hit": [19]} | script)
    assert (game["Ann"]["hp"], len(told.rolls("tumbling"))) == (hp, "tumbling" in script)


def test_an_acrobat_tumbles_out_of_a_fireball(fight, hero, first):
    mage = hero("magic-user", 5, spells=["fireball"])
    game = fight(hero("thief", 6, thief="acrobat", abilities=NIMBLE), mage, distance=20)
    game.play("Ann tumble")
    game.play("next round", first("us") | {"tumbling": [10]})
    assert game["Ann"]["hp"] == 40


@pytest.mark.parametrize(
    ("keys", "reason"), [({"level": 5}, "level 6"), ({"level": 6, "kg": 40}, "light load")]
)
def test_who_cannot_tumble(fight, hero, keys, reason):
    with pytest.raises(AffrayError, match=reason):
        fight(hero("thief", thief="acrobat", abilities=NIMBLE, **keys)).play("Ann tumble")


def test_an_acrobat_wrestles_better(fight, hero):
    game = fight(hero("thief", 10, thief="acrobat", abilities=NIMBLE))
    assert game.play("now Ann overbear Bob").modifiers("to hit") == {"derenworld.acrobat": 2}


@pytest.mark.parametrize(
    ("alignment", "figure", "noted"), [("LE", 8, False), ("N", 10, False), ("CG", 10, True)]
)
def test_an_assassin_is_evil_or_true_neutral(fight, hero, alignment, figure, noted):
    game = fight(hero(), hero("assassin", 5) | {"alignment": alignment})
    assert ("evil or true neutral" in str(game.log())) is noted
    game.play("mark Ann warded")
    assert game.play("now Bob attack Ann").roll("to hit")["needs"] == 19 - figure


@pytest.mark.parametrize(("die", "rolled"), [(2, "assassination"), (3, "to hit")])
def test_an_assassin_ends_the_routine_with_an_assassination(fight, hero, orc, die, rolled):
    game = fight(hero("assassin", 2), orc(), hero(side="us"))
    for line in ("now Bob attack Cid = 2", "mark Bob exposed", "now Ann stalk Bob assassinate"):
        game.play(line)
    assert game.play("now Ann stalk Bob assassinate", {"surprise": [die]}).rolls(rolled)


def test_a_monk_ends_it_from_behind_with_no_backstab(fight, hero, orc):
    game = fight(hero("monk", 3, weapons=[]), orc(), hero(side="us"))
    game.play("now Bob attack Cid = 2")
    game.play("mark Bob exposed")
    game.play("now Ann stalk Bob", {"hide in shadows": [20]})
    blow = game.play("now Ann stalk Bob", {"to hit": [14], "damage": [5]})
    assert (blow.modifiers("to hit"), game["Bob"]["hp"]) == ({"adnd.from_behind": 2}, 25)


def test_a_monk_needs_no_style_and_prefers_the_open_hand(fight, hero):
    told = fight(hero("monk", 9, weapons=["staff"])).play("next round", {"to hit": [2, 2]})
    assert told.text.count("with the fist") == 2
