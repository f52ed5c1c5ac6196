"""What a campaign's character takes from one fight to the next."""

import pytest

from affray import Encounter, Fight
from affray.store import Store


@pytest.fixture
def campaign(tmp_path, dummy):
    """Enrol Ann, and return a function that opens a fight: with her, unless others are given."""
    with Store(tmp_path / "fights.db") as store:

        def enrol(sheet, *friends):
            store.enrol([(sheet | {"name": "Ann"}, True)])

            def next_fight(*, with_ann=True):
                party = [{"name": "Ann"}] * with_ann + [dummy(name="Dot"), *friends]
                encounter = Encounter(
                    rules=("adnd", "derenworld"),
                    disable=("adnd.surprise", "adnd.morale"),
                    combatant=[*(each | {"side": "us"} for each in party), dummy(name="Bob", side="them")],
                    distance=0,
                )
                return store.keep(Fight.start(store.with_roster(encounter), seed=1))

            return next_fight

        yield enrol


def play(fight, *lines):
    for line in lines:
        fight.do(line)
    return fight


def test_the_dying_go_on_sinking_a_point_a_turn(campaign, hero):
    next_fight = campaign(hero())
    play(next_fight(), "hurt Ann 43")
    second = next_fight()
    assert (second["Ann"]["hp"], second["Ann"]["fate"]) == (-3, "down")
    assert play(second, "remove Bob", "wait 11 minutes")["Ann"]["hp"] == -4


@pytest.mark.parametrize(("away", "fate"), [(0, "down"), (5, "dead")])
def test_the_deaths_door_spell_has_five_rounds_from_minus_six(campaign, hero, away, fate):
    next_fight = campaign(hero(), hero("cleric", 5, spells=["death's door"]) | {"name": "Cid"})
    play(next_fight(), "hurt Ann 46")
    if away:
        play(next_fight(with_ann=False), "remove Bob", f"wait {away} minutes")
    assert play(next_fight(), "now Cid cast death's door on Ann")["Ann"]["fate"] == fate


def test_false_damage_is_still_false(campaign, hero):
    puncher = hero(styles=["martial_arts"], martial="puncher", weapons=[]) | {"name": "Cid"}
    next_fight = campaign(hero(), puncher)
    # Three punches of 4, half of each false.
    play(next_fight(), "now Cid punch Ann = 20 4 20 4 20 4")
    second = next_fight()
    assert second["Ann"]["hp"] == 28
    assert play(second, "remove Bob", "wait 30 minutes")["Ann"]["hp"] == 34


def test_memorising_goes_on_where_it_left_off(campaign, hero):
    next_fight = campaign(hero("magic-user", 5, abilities={"int": 17}, spells=["haste"]))
    # 10 + 10 x 3 - 17 is 23 minutes.
    play(next_fight(), "now Ann cast haste on Ann", "remove Bob", "wait 20 minutes")
    second = play(next_fight(), "remove Bob")
    assert "memorises" not in str(second.do("wait 2 minutes"))
    assert "memorises" in str(second.do("wait 1 minutes"))


def test_training_goes_on_and_the_style_is_kept(campaign, hero):
    scores = {"int": 20, "wis": 20, "dex": 20}
    next_fight = campaign(hero(abilities=scores, hands=2, learning={"style": "two_handed"}))
    play(next_fight(), "remove Bob", "wait 60 days")
    assert "has learnt" in str(play(next_fight(), "remove Bob").do("wait 30 days"))
    assert "1d10+1" in str(next_fight().do("now Ann attack Bob = 20 5"))
