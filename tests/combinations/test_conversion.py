"""The one conversion, and the page that explains it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import Blow, Fight, Soldier, deal, load
from affray.engine.combat.cross_system import convert
from affray.table.files.encounters import installed
from affray.testing import tiny_fight

SHORT = Soldier({}, rounds=4, harm=2, points=6, excess=1)
LONG = Soldier({}, rounds=16, harm=5, points=70, armour=3, excess=2)


def test_worked_values():
    # A duel between the two lasts √(4 × 16) = 8 rounds.
    assert convert(4, SHORT, LONG, 1) == pytest.approx((2, 7, 20))
    assert convert(18, LONG, SHORT, 2) == pytest.approx((3, 6, 1.5))
    assert convert(2, LONG, SHORT, 1).points == 0


@given(st.integers(0, 200), st.floats(0.1, 50), st.floats(0, 100))
def test_more_harm_never_comes_to_less_nor_more_protection_to_more(amount, protection, excess):
    source = LONG._replace(excess=excess)
    points = convert(amount, source, SHORT, protection).points
    assert 0 <= convert(amount, source, SHORT, 2 * protection).points <= points
    assert points <= convert(amount + 1, source, SHORT, protection).points


def test_blows_too_small_for_a_point_add_up(soldier):
    fight = tiny_fight(["adnd", "polaris"], soldier["polaris"], soldier["adnd"])
    each = convert(5, installed()["polaris"].soldier, installed()["adnd"].soldier, 1).points
    assert each < 0.2
    for blows in range(1, 21):
        fight.run(deal(Blow(5)), "Ann", "Bob")
        assert 5 - fight["Bob"]["hp"] == pytest.approx(blows * each, abs=0.6)


@pytest.fixture
def page(root):
    return (root / "docs/mixing.md").read_text(encoding="utf-8")


def test_the_worked_example_plays_as_printed(page, tmp_path):
    (tmp_path / "duel.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    fight = Fight.start(load(tmp_path / "duel.toml"), seed=1)
    for exchange in re.search(r"```text\n(.*?)```", page, re.DOTALL)[1].split("> ")[1:]:
        line, _, told = exchange.partition("\n")
        assert str(fight.do(line)).split() == told.split()


@pytest.mark.parametrize("system", ["adnd", "battledawn", "d20pool", "polaris"])
def test_the_page_gives_each_soldiers_figures(page, system):
    row = re.search(rf"^\| `{system}` \|(.*)\|$", page, re.MULTILINE)[1]
    assert [float(cell) for cell in row.split("|")] == pytest.approx(
        installed()[system].soldier[1:-1], rel=0.01
    )
