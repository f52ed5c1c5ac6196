import json

import pytest
from typer.testing import CliRunner

from affray import Order, RefusedError, distance, refused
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
        ("load --armour plate", {"rate": 6, "gait": "trots a short way", "can_charge": False}),
        ("segment 7 4 2", {"weapon": 5, "other": 4}),
    ],
)
def test_look_ups(line, figures):
    assert figures.items() <= json.loads(CliRunner().invoke(app, [*line.split(), "--json"]).stdout).items()


@pytest.mark.parametrize("line", ["scale nan", "load --pounds -1", "segment 7 7 2"])
def test_look_ups_refuse_bad_figures(line):
    assert CliRunner().invoke(app, line.split()).exit_code == 2


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"armour": "chain mail"}, None),
        ({"armour": "plate mail"}, "only a trot"),
        ({"armour": "plate mail +1"}, None),
        ({"armour": "plate mail", "traits": ["mounted"], "move": 18}, None),
        ({"load": 80}, "lighter load"),
        ({"move": 6}, None),
    ],
)
def test_a_charge_takes_a_run(fight, hero, post, keys, reason):
    duel = fight(hero(**keys), post, distance=15)
    if reason:
        with pytest.raises(RefusedError, match=reason):
            duel.play("now Ann charge Bob")
    else:
        assert duel.play("now Ann charge Bob").modifiers("to hit") == {"adnd.impetus": 2}


@pytest.mark.parametrize(
    ("keys", "metres", "again"),
    [({}, 80, True), ({"load": 50}, 60, False), ({"armour": "plate mail"}, 30, False)],
)
def test_rushing_goes_by_the_gait(fight, hero, post, keys, metres, again):
    duel = fight(hero(**keys), post, distance=500)
    duel.do("Ann rush Bob")
    duel.do("next round")
    assert duel.ask("Ann", lambda ctx: distance(ctx, ctx.actor, ctx.named("Bob"))) == 500 - metres

    def allowed():
        return duel.ask("Ann", lambda ctx: refused(ctx, Order("rush", ctx.named("Bob")))) is None

    assert allowed() is again
    duel.do("Ann pass")
    duel.do("next round")
    assert allowed()


@pytest.mark.parametrize("action", ["rush", "leap on"])
def test_the_heaviest_load_allows_only_a_walk(fight, hero, post, action):
    with pytest.raises(RefusedError, match="only a walk"):
        fight(hero(load=200), post, distance=5).do(f"Ann {action} Bob")


def met(duel):
    """Return the armour class that a first-level fighter meets, who hits AC 0 on 20."""
    return 20 - duel.play("now Bob attack Ann", {"to hit": [2]}).roll("to hit")["needs"]


@pytest.mark.parametrize(("pounds", "ac"), [(35, 6), (70, 6), (71, 11), (200, 12)])
def test_a_heavy_load_costs_the_dex_bonus_and_more(fight, hero, pounds, ac):
    duel = fight(hero(abilities={"dex": 18}, load=pounds), hero())
    assert (met(duel), f"AC {ac}," in duel["Ann"]["summary"]) == (ac, True)


@pytest.mark.parametrize(("kg", "ac"), [(20, 6), (24, 11), (38, 12)])
def test_derenworlds_loads_pick_the_row_if_they_win(fight, hero, kg, ac):
    pytest.importorskip("affray_derenworld")
    laden = hero(abilities={"dex": 18}, derenworld={"kg": kg})
    assert met(fight(laden, hero(), rules=("addon_initiative", "derenworld"))) == ac


@pytest.mark.parametrize(
    ("armour", "weapon", "option", "ac"),
    [
        ("chain mail", "long sword", False, 5),
        ("chain mail", "long sword", True, 3),
        ("chain mail", "mace", True, 7),
        ("chain mail +1", "spear", True, 4),
        ("leather", "spear", True, 10),
    ],
)
def test_the_type_of_armour_is_an_option(fight, hero, armour, weapon, option, ac):
    options = {"addon_initiative": {"armour_types": option}}
    assert met(fight(hero(armour=armour), hero(weapon), options=options)) == ac


def test_a_laden_flier_is_not_held_to_its_walk(fight, post):
    duel = fight(post | {"move": 3, "fly": 24, "load": 50}, post)
    duel.do("now Ann fly")
    assert duel.ask("Ann", move) == 30
