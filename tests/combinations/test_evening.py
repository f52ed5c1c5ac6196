"""The party and the five fights of examples/evening/, after `roster add`."""

import random

import pytest

from affray import Fight, load
from affray.store import Store

FIGHTS = ["1_crypt", "2_larder", "3_corridor", "4_belfry", "5_hoard"]
PARTY = {"Gareth", "Durgan", "Odo", "Faelar", "Pip", "Rowan"}


@pytest.fixture(params=FIGHTS)
def encounter(request, affray, examples):
    affray("roster", "add", examples / "evening/party.toml")
    return examples / f"evening/{request.param}.toml"


def lines_that_play(fight):
    """Play a fight to its end, throwing each die that it asks for, and return the lines typed."""
    dice, lines = random.Random(1), ["rolls party real"]
    fight.do(lines[0])
    while not (status := fight.status())["over"]:
        wait = status["waiting_for"]
        lines.append(str(dice.randint(1, wait["sides"])) if wait else "next round")
        fight.do(lines[-1])
    return lines


def test_it_plays_at_the_prompt_with_real_dice(affray, encounter, tmp_path):
    with Store(tmp_path / "fights.db") as store:
        rehearsal = Fight.start(store.with_roster(load(encounter)), seed=1)
    lines = lines_that_play(rehearsal)
    assert sum(map(str.isdigit, lines)) > 10
    affray("play", encounter, "--seed", 1, stdin="\n".join(lines) + "\n")
    status = affray.json("status")
    assert status["winner"] == rehearsal.winner is not None
    assert status["combatants"] == rehearsal.status()["combatants"]


def test_it_simulates_on_the_traced_kernel_with_every_monster_played(affray, encounter):
    results = affray.json("simulate", encounter, "-n", 200, "--seed", 1, "--fast")
    assert (results["traced"], results["warning"]) == (True, "")
    assert results["draws"] < 0.02
    assert {each["name"] for each in results["not_played"]} <= PARTY
