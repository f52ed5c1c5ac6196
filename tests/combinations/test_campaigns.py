"""What each game's characters take from one fight to the next."""

import subprocess
import sys

import pytest

from affray import Encounter, Fight, RefusedError
from affray.store import Store


@pytest.fixture
def campaign(tmp_path, soldier):
    """Enrol Ann, and return a function that opens her next fight."""
    with Store(tmp_path / "fights.db") as store:

        def enrol(system, rules=(), **keys):
            store.enrol([(soldier[system] | keys | {"name": "Ann"}, True)])
            combatants = [{"name": "Ann", "side": "us"}, soldier[system] | {"name": "Bob", "side": "them"}]
            encounter = Encounter(rules=(system, *rules), combatant=combatants, distance=10)
            return lambda: store.keep(Fight.start(store.with_roster(encounter), seed=1))

        yield enrol


def play(fight, *lines):
    for line in lines:
        fight.do(line)
    return fight


def state(fight):
    return {key: fight["Ann"][key] for key in ("gauges", "boxes", "conditions", "fate")}


@pytest.mark.parametrize(
    ("system", "damage"), [("adnd", 3), ("battledawn", 7), ("d20pool", 9), ("polaris", 12)]
)
def test_a_wound_outlasts_the_fight_and_a_short_rest_but_not_a_long_one(campaign, system, damage):
    next_fight = campaign(system)
    first = play(next_fight(), *[f"hurt Ann {damage}"] * (3 if system == "battledawn" else 1))
    play(first, "remove Bob", "rest 10 minutes")
    second = next_fight()
    assert second["Ann"]["health"] != "unhurt"
    assert state(second) == state(first)
    play(second, "remove Bob", "rest 4 weeks")
    assert next_fight()["Ann"]["health"] == "unhurt"


def test_polaris_luck_ammunition_and_lost_limbs_last(campaign):
    gun = {"name": "gun", "skill": "handguns", "damage": "d2-20", "ranges": [4, 20, 40, 80, 120], "ammo": 1}
    next_fight = campaign("polaris", weapons=[gun])
    first = play(next_fight(), "now Ann luck", "now Ann shoot Bob = 1")
    second = next_fight()
    assert second["Ann"]["luck"] == first["Ann"]["luck"] == 10
    assert "reloads" in str(second.do("now Ann reload"))
    play(second, "now Ann suffer destroyed left arm = 1")
    third = next_fight()
    assert {"left arm lost", "left arm unstable"} <= {*third["Ann"]["conditions"]}
    assert play(third, "wait 12 minutes")["Ann"]["fate"] == "dead"


def test_polaris_wounds_go_on_healing_where_they_left_off(campaign):
    next_fight = campaign("polaris")
    play(next_fight(), "now Ann suffer light left arm", "remove Bob", "rest 20 hours")
    second = next_fight()
    assert second["Ann"]["penalty"] == -1
    assert play(second, "remove Bob", "rest 4 hours")["Ann"]["penalty"] == 0


def test_d20pool_mana_and_potions_last(campaign):
    spells = [{"name": "glow", "cost": 2, "effect": "It glows."}]
    next_fight = campaign("d20pool", mana=5, potions=2, spells=spells)
    play(next_fight(), "hurt Ann 19", "now Ann drink = 1 1", "now Ann cast glow")
    ann = next_fight()["Ann"]
    assert (ann["hp"], ann["potions"], ann["mana"]) == (3, 1, 3)


def test_earthdawn_wounds_and_spent_recoveries_last(campaign):
    next_fight = campaign("battledawn")
    play(next_fight(), "hurt Ann 8 = 7", "now Ann recover = 2", "now Ann recover = 2")
    second = next_fight()
    assert (second["Ann"]["wounds"], second["Ann"]["vitality"]) == (1, 24 - 8 + 2)
    with pytest.raises(RefusedError, match="no recovery test is left"):
        second.do("now Ann recover")


def test_a_unit_forms_up_with_the_members_that_it_has_left(campaign):
    next_fight = campaign("adnd", ["battledawn"], battledawn={"unit": 40})
    play(next_fight(), "hurt Ann 52")
    ann = next_fight()["Ann"]
    # Ten fell, and 2 points are light damage.
    assert [(each["value"], each["out_of"]) for each in ann["gauges"]] == [(30, 40), (75 - 2, 75)]


def test_the_command_line_enrols_every_games_sheets(root):
    def affray(*words):
        return subprocess.run(
            [sys.executable, "-m", "affray", *words], capture_output=True, text=True, check=True
        )

    told = affray("roster", "add", str(root / "examples/soldiers.toml")).stdout
    assert all(
        f"{game} soldier" in " ".join(told.split()) for game in ("AD&D", "Polaris", "Earthdawn", "Forum")
    )
