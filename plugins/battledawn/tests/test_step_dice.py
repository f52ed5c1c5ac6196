import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from affray import AffrayError
from affray_battledawn.commands import app
from affray_battledawn.individuals.other_games import chances
from affray_battledawn.steps import dice_of


@pytest.mark.parametrize(
    ("step", "dice"),
    [
        (-4, "d4!-2"),
        (1, "d4!-2"),
        (8, "2d6!"),
        (14, "d20!+d4!"),
        (40, "2d20!+d12!+d10!+d8!"),
        (41, "2d20!+d10!+d8!+2d6!"),
        (51, "3d20!+d12!+d10!+d8!"),
        (52, "3d20!+d10!+d8!+2d6!"),
    ],
)
def test_each_step_has_its_dice(step, dice):
    assert dice_of(step) == dice


@given(st.integers(3, 45))
def test_a_step_is_about_its_average_roll(step):
    assert sum(total * chance for total, chance in chances(step).items()) == pytest.approx(step, abs=1.2)


def test_a_die_on_its_highest_face_is_rolled_again(fight):
    outcome = fight().play("now Ann attack Bob", {"to hit": [10, 10, 3], "damage": [1, 1]})
    assert outcome.roll("to hit")["total"] == 23


def test_a_total_is_at_least_one(fight, seen):
    duel = fight({"steps": {"str": 1}, "weapons": []}, {"armour": "none"})
    duel.play("now Ann attack Bob", {"to hit": [7], "damage": [1]})
    assert seen(duel, "Bob")["vitality"] == 23


def test_a_step_above_the_table_is_rolled(fight):
    outcome = fight({"steps": {"dex": 50}}, {}).play("now Ann attack Bob")
    assert outcome.roll("to hit")["dice"] == "3d20!+d12!+d10!+d8!"


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"attributes": {"str": 26}}, "from 1 to 25"),
        ({"steps": {"str": 101}}, "100"),
        ({"weapons": ["broadsord"]}, 'Did you mean "broadsword"'),
        ({"armour": "chian"}, 'Did you mean "chain"'),
        ({"ranks": {"mele": 2}}, 'Did you mean "melee"'),
        ({"weapons": [{"name": "sling", "step": 2, "skill": "missile"}]}, "range"),
        ({"unconscious": 60}, "cannot be under"),
        ({"unit": 3}, "4"),
        ({"unit": 5, "leads": "Bob"}, "only a hero"),
        ({"leads": "Bob"}, "not a unit of the same side"),
        ({"leads": "Bbo"}, 'Did you mean "Bob"'),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(fight, keys, complaint):
    with pytest.raises(AffrayError, match=complaint):
        fight(keys, {})


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        (["step", "9"], "dice", "d8!+d6!"),
        (["attribute", "17"], "unconscious", 32),
        (["levels", "9"], "excellent", 18),
        (["levels", "21"], "extraordinary", 40),
    ],
)
def test_the_tables_can_be_looked_up(words, key, value):
    assert json.loads(CliRunner().invoke(app, [*words, "--json"]).output)[key] == value
