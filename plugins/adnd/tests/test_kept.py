"""Fights that 0.1.0 left waiting for a die, and the names that it stored. Never remake these files.

In each, Ann is of level 5 with 20 hit points, and Bob has 1 hit die, 30 hit points and two attacks for 1-8.
"""

import gzip
import inspect
import json
from pathlib import Path

import pytest

from affray.store import Store, archive
from affray_adnd import plugin

KEPT = Path(__file__).with_name("kept")


@pytest.fixture(scope="module")
def paused(tmp_path_factory):
    text = gzip.decompress((KEPT / "0.1.0.export.json.gz").read_bytes()).decode()
    with Store(tmp_path_factory.mktemp("kept") / "fights.db") as store:
        archive.restore(store, text, "0.1.0")
        fights = [store.fight(number) for number in range(1, len(store.fights()) + 1)]
        yield {fight.status()["name"]: fight for fight in fights}


@pytest.mark.parametrize(
    ("name", "dice", "who", "hp", "until"),
    [
        # Two of the 5d6 have shown 3 already.
        ("fireball damage", "4 4 4, 1", "Bob", 30 - 18, {}),
        ("fireball save", "17", "Bob", 30 - 7, {}),
        # The first of three missiles has dealt 2.
        ("magic missile", "2 3", "Bob", 30 - 2 - 3 - 4, {}),
        ("shocking grasp", "3", "Bob", 30 - 8, {}),
        ("sleep", "1 1 1 1", "Bob", 30, {"asleep": 25}),
        ("stinking cloud", "2", "Bob", 30, {"nauseated": 3}),
        ("hold person", "16", "Bob", 30, {"held": 9}),
        ("cure", "6", "Ann", 16, {}),
        ("attack", "5 20 2", "Ann", 20 - 5 - 2, {}),
    ],
)
def test_a_paused_fight_plays_on(paused, name, dice, who, hp, until):
    fight = paused[name]
    for faces in dice.split(","):
        fight.do(faces)
    assert (fight.status()["waiting_for"], fight[who]["hp"], fight[who]["until_round"]) == (None, hp, until)
    fight.do("auto")
    assert fight.status()["over"]


def test_released_names_still_resolve():
    released = json.loads((KEPT / "0.1.0.names.json").read_text(encoding="utf-8"))
    assert not {*released["tracks"]} - {*plugin.tracks}
    assert not {*released["rules"]} - {*plugin.rules}
    for name, arguments in released["steps"].items():
        # Raises if a stored call no longer fits.
        inspect.signature(plugin.steps[name].function).bind("ctx", *range(arguments))
