import pytest

from affray import AffrayError


def attackers(told):
    return [roll["who"] for roll in told.rolls("to hit")]


@pytest.mark.parametrize(("die", "order"), [(2, ["Ann", "Bob", "Ann"]), (3, ["Ann", "Bob"])])
def test_ambush(fight, hero, orc, first, die, order):
    game = fight(hero(), orc(), distance=10)
    game.play("Ann ambush")
    game.play("Bob close Ann")
    assert not attackers(game.play("next round"))
    assert attackers(game.play("next round", first("them") | {"surprise": [die]})) == order


def test_an_archer_covers_a_field_of_fire(fight, hero, first):
    game = fight(hero(styles=["archery"], weapons=["short bow"]), distance=40)
    game.play("Ann ambush")
    game.play("next round")
    assert attackers(game.play("next round", {"surprise": [1]})) == ["Ann"] * 4


def test_an_attack_spoils_the_preparation(fight, hero, orc, first):
    game = fight(hero(), orc(weapons=["light crossbow"]), distance=10)
    game.play("Ann ambush")
    assert "ambush is spoilt" in game.play("next round", first("us")).text


def test_a_charge_needs_30_feet(fight, hero):
    with pytest.raises(AffrayError, match="30 feet"):
        fight(hero(), distance=9).play("Ann charge Bob")


@pytest.mark.parametrize(("dice", "bonuses"), [([4, 3], [2, 2]), ([3, 3], [2, 2]), ([2, 3], [0])])
def test_a_charge_goes_on_to_the_second_rank_with_the_initiative(fight, hero, dummy, dice, bonuses):
    game = fight(hero(), dummy(hp=1), dummy(rank="rear"), distance=10)
    game.play("Ann charge Bob")
    rolls = game.play("next round", {"initiative": dice, "to hit": [19]}).rolls("to hit")
    assert [sum(each["value"] for each in roll["modifiers"]) for roll in rolls] == bonuses


@pytest.mark.parametrize(("size", "face", "prone"), [("L", 19, True), ("M", 19, False), ("L", 2, False)])
def test_a_larger_charger_who_wounds_may_overbear(fight, orc, dummy, size, face, prone):
    game = fight(orc(size=size), dummy(), distance=10)
    game.play(
        "now Ann charge Bob overbear", {"to hit": [face, 19][: 1 + prone], "strength roll": [9, 8] * prone}
    )
    assert ("prone" in game["Bob"]["conditions"]) is prone


def test_a_charge_breaks_through(fight, orc, dummy):
    game = fight(orc(size="L"), dummy(), dummy(rank="rear"), distance=10)
    assert "Ann reaches Cid" in game.play("now Ann charge Bob breakthrough", {"to hit": [19]}).text


@pytest.mark.parametrize(
    ("dice", "prone"),
    [([10, 9], True), ([9, 9], False), ([1, 12], True), ([11, 2], False), ([11, 12], False)],
)
def test_the_strength_roll(fight, hero, orc, dice, prone):
    # STR 10 against a man-sized creature's 10 + 1 hit die.
    game = fight(hero(), orc())
    told = game.play("now Ann overbear Bob", {"to hit": [8], "strength roll": dice})
    assert ([roll["needs"] for roll in told.rolls("strength roll")], told.roll("to hit")["needs"]) == (
        [10, 11],
        8,
    )
    assert ("prone" in game["Bob"]["conditions"]) is prone


def test_size_adds_4_and_the_excess_over_20_adds_to_the_roll(fight, hero, orc):
    # An ogre: 14 + 4 hit dice + 4 for its size is 22, so its 9 counts as 11.
    game = fight(orc(hd="4+1", size="L"), hero())
    told = game.play("now Ann overbear Bob", {"to hit": [15], "strength roll": [9, 10]})
    assert (told.roll("strength roll")["needs"], game["Bob"]["conditions"]) == (22, ["prone"])
    with pytest.raises(AffrayError, match="equal or greater size"):
        game.play("Bob overbear Ann")


def test_the_best_rolls_and_each_helper_adds_1(fight, hero, orc, first):
    game = fight(hero(), orc(), hero(side="us", abilities={"str": 15}))
    game.play("Ann overbear Bob")
    game.play("Cid overbear Bob")
    told = game.play("next round", first("them") | {"to hit": [2, 2, 19], "strength roll": [9, 9]})
    assert (attackers(told), game["Bob"]["conditions"]) == (["Bob", "Bob", "Cid"], ["prone"])


@pytest.mark.parametrize(
    ("surprised", "move", "blows"), [(False, 6, ["Bob"]), (True, 12, ["Bob"]), (True, 6, [])]
)
def test_flight(fight, hero, orc, surprised, move, blows):
    game = fight(hero(), orc(move=move))
    if surprised:
        game.play("mark Bob surprised")
    assert (attackers(game.play("now Ann flee")), game["Ann"]["fate"]) == (blows, "fled")


@pytest.mark.parametrize("lines", [["now Ann retreat Cid"], ["now Cid attack Bob = 2", "now Ann retreat"]])
def test_retreat(fight, hero, orc, lines):
    game = fight(hero(), orc(), hero(side="us"))
    game.play("now Bob attack Ann = 2")
    with pytest.raises(AffrayError, match="otherwise busy"):
        game.play("now Ann retreat")
    told = [game.play(line) for line in lines][-1]
    assert ("falls back" in told.text, attackers(told)) == (True, [])


@pytest.mark.parametrize(("move", "blows"), [(12, ["Bob"]), (6, ["Bob", "Ann"])])
def test_bypass(fight, hero, orc, dummy, move, blows):
    game = fight(hero(), orc(move=move), dummy(rank="rear"))
    assert attackers(game.play("now Ann bypass Cid")) == blows
    assert "Cid" in game.play("now Ann tactic").text


def test_a_bypass_needs_room_or_size(fight, hero, orc, dummy):
    with pytest.raises(AffrayError, match="no room"):
        fight(hero(), orc(), dummy(rank="rear"), options={"derenworld": {"room": False}}).play(
            "Ann bypass Cid"
        )


@pytest.mark.parametrize("order", ["close", "attack"])
def test_walking_off_to_another_foe_draws_a_free_attack_with_the_weapon_in_hand(fight, hero, dummy, order):
    game = fight(hero(), hero(weapons=["long sword", "mace"]), dummy(side="them"))
    game.do("set Cid position 20")
    game.play("now Bob attack Ann with mace")
    outcome = game.play(f"now Ann {order} Cid", {"to hit": [2]})
    assert "Bob misses Ann with the mace." in outcome.text
    assert "Ann closes with Cid." in outcome.text
