import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from affray import AffrayError
from affray_adnd import inches_a_round
from affray_derenworld.commands import app
from affray_derenworld.tables import load_of


@pytest.mark.parametrize(
    ("weapons", "metres", "items", "cast"),
    [
        ([], 0, [], []),
        (["light crossbow"], 10, [], []),
        (["light crossbow"], 10, ["shield"], ["shield"]),
        (["light crossbow"], 10, ["magic missile"], ["magic missile"]),
        ([], 0, ["shield"], ["shield"]),
        ([], 0, ["magic missile"], ["magic missile"]),
    ],
)
def test_concentration(fight, hero, orc, first, weapons, metres, items, cast):
    mage = hero("magic-user", spells=["shield", "magic missile"], item_spells=items)
    game = fight(mage, orc(weapons=weapons), distance=metres)
    game.play("Ann cast shield")
    told = game.play("next round", first("them") | {"to hit": [19]}).text
    assert [name for name in ("shield", "magic missile") if f"casts {name}" in told] == cast


@pytest.mark.parametrize(
    ("spell", "level", "cured"),
    [("cure light wounds", 1, 12), ("cure light wounds", 14, 14), ("cure serious", 9, 1)],
)
def test_how_many_a_cure_reaches(fight, hero, dummy, spell, level, cured):
    game = fight(hero("cleric", level, spells=[spell]), dummy(), dummy(side="us", count=15))
    game.play("hurt Cid 20")
    assert len(game.play(f"now Ann cast {spell} cid1").rolls("healing")) == cured


@pytest.mark.parametrize(
    ("name", "level", "spell"), [("magic-user", 18, "sleep"), ("cleric", 17, "cure light wounds")]
)
def test_recalibration(fight, hero, name, level, spell):
    with pytest.raises(AffrayError, match=f"twice below {name} level {level}"):
        fight(hero(name, level - 1, spells=[spell] * 2))
    game = fight(hero(name, level, spells=[spell] * 2 + ["cure serious wounds"] * 2))
    assert all(f"casts {spell}" in game.play(f"now Ann cast {spell}").text for _ in range(2))


@pytest.mark.parametrize(
    ("name", "spell", "minutes"), [("magic-user", "haste", 23), ("cleric", "prayer", 28)]
)
def test_spells_return_as_time_passes(fight, hero, name, spell, minutes):
    game = fight(hero(name, 5, spells=[spell], abilities={"int": 17, "wis": 12}))
    game.play(f"now Ann cast {spell}")
    game.play(f"wait {minutes - 1} minutes")
    with pytest.raises(AffrayError, match="no spell is left"):
        game.play(f"Ann cast {spell}")
    game.play("wait 1 minute")
    assert f"casts {spell}" in game.play(f"now Ann cast {spell}").text


def test_protection(fight, hero, orc, ac):
    game = fight(hero(armour="plate +1", protection=3), orc())
    assert (ac(game), game.play("now Ann save").modifiers("save")) == (-1, {"derenworld.protection": 1})


@pytest.mark.parametrize(
    ("marks", "hit", "save"),
    [
        (["blessed"], 1, 1),
        (["aided by chant"], 2, 0),
        (["blessed", "aided by prayer", "aided by chant"], 2, 2),
    ],
)
def test_only_the_best_blessing_counts(fight, hero, marks, hit, save):
    game = fight(hero())
    for mark in marks:
        game.play(f"mark Ann {mark}")
    blow = game.play("now Ann attack Bob", {"to hit": [19]})
    assert blow.modifiers("to hit") == {"derenworld.bless": hit}
    # The text leaves damage to AD&D, where Prayer and Chant are 1 each.
    assert sum(blow.modifiers("damage").values()) == len(set(marks) - {"blessed"})
    assert sum(game.play("now Ann save").modifiers("save").values()) == save


@pytest.mark.parametrize(
    ("keys", "inches", "to_hit"),
    [
        ({"kg": 19}, 12, 0),
        ({"kg": 20}, 9, 0),
        ({"kg": 24}, 6, 0),
        ({"kg": 5, "gold": 1000}, 6, -1),
        ({"kg": 5, "gold": 5000, "bag": "small"}, 12, 0),
        ({"load": 78}, 4, -2),
        ({"kg": 38}, 3, -3),
    ],
)
def test_loads_at_str_10(fight, hero, keys, inches, to_hit):
    game = fight(hero(**keys))
    assert game.ask("Ann", lambda ctx: inches_a_round(ctx, ctx.actor)) == pytest.approx(inches)
    assert sum(game.play("now Ann attack Bob").modifiers("to hit").values()) == to_hit


@settings(derandomize=True, max_examples=50, database=None, deadline=None)
@given(st.floats(0, 1200), st.integers(1, 24))
def test_the_stronger_are_never_slower(kg, strength):
    assert load_of(kg, strength + 1).move >= load_of(kg, strength).move


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("encumbrance --str 18/76 --kg 120", {"load": "medium", "move": 0.5, "to_hit": 0}),
        ("encumbrance --str 18/00 --kg 232", {"load": "heavy", "to_hit": -1}),
        ("encumbrance --str 19 --kg 232", {"load": "none", "move": 1}),
        ("encumbrance --str 15 --gp 1200", {"load": "light", "kg": 30}),
        ("spell-recovery --levels 3 --score 17", {"minutes": 23}),
        ("spell-recovery --levels 1 --score 18", {"minutes": 10}),
        ("training --int 10", {"months": 7, "gp": 105, "slots": 3}),
        ("training --int 16 --wis 14 --failures 2", {"months": 5, "gp": 75, "slots": 2}),
        ("slots --class fighter --level 7", {"weapon": 6, "nonweapon": 5}),
        ("slots --class Thief --level 4", {"weapon": 2, "nonweapon": 4}),
        ("slots --class fighter/thief --level 7/4", {"weapon": 6, "nonweapon": 5}),
        ("coins --gp 1500", {"kg": 37.5, "bag": "small"}),
    ],
)
def test_look_ups(line, answer):
    assert answer.items() <= json.loads(CliRunner().invoke(app, [*line.split(), "--json"]).output).items()


@pytest.mark.parametrize("words", ["--str 17/50", "--str 0"])
def test_a_bad_look_up(words):
    assert isinstance(CliRunner().invoke(app, ["encumbrance", *words.split()]).exception, AffrayError)
