import json

import pytest
from typer.testing import CliRunner

from affray import RefusedError
from affray_addon_initiative.commands import app
from affray_adnd import move


@pytest.mark.parametrize(
    ("keys", "metres"),
    [
        ({"load": 35}, 40),
        ({"load": 36}, 30),
        ({"load": 105}, 20),
        ({"load": 106}, 10),
        ({"move": 4}, 10),
        ({"move": 15}, 50),
        ({"armour": "elfin chain"}, 40),
        ({"armour": "studded leather"}, 30),
        ({"armour": "scale mail"}, 20),
        ({"armour": "plate mail +1"}, 30),
        ({"armour": "chain mail +2"}, 40),
        ({"armour": "leather +1"}, 40),
        ({"armour": "leather", "load": 80}, 20),
        ({"armour": "plate mail", "load": 50}, 20),
    ],
)
def test_metres_a_round(fight, hero, post, keys, metres):
    assert fight(hero(**keys), post).ask("Ann", move) == metres


@pytest.mark.parametrize(("outdoors", "metres"), [(True, 150), (False, 45)])
def test_a_short_bow_carries_15_inches(fight, hero, post, outdoors, metres):
    with pytest.raises(RefusedError, match=f"only {metres} m"):
        fight(hero("short bow"), post, distance=200, outdoors=outdoors).do("Ann shoot Bob")


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("scale 12 --outdoors", {"range": 120, "area": 36, "round": 40, "segment": 4, "charge": 53.3}),
        ("scale 9", {"range": 27, "area": 27, "round": 30, "segment": 3, "charge": 60}),
        ("load --pounds 60 --gold 200", {"pounds": 80, "rate": 6, "reaction": "slowed", "can_charge": False}),
        ("load --armour plate+1", {"rate": 9, "can_charge": True}),
        ("segment 7 4 2", {"weapon": 5, "other": 4}),
    ],
)
def test_look_ups(line, figures):
    assert figures.items() <= json.loads(CliRunner().invoke(app, [*line.split(), "--json"]).stdout).items()


@pytest.mark.parametrize("line", ["scale nan", "load --pounds -1", "segment 7 7 2"])
def test_look_ups_refuse_bad_figures(line):
    assert CliRunner().invoke(app, line.split()).exit_code == 2
