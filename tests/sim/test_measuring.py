"""A system's soldier is measured, and one with no roll to hit still meets a foe's armour class."""

from copy import copy

import pytest

from affray import Blow, Encounter, Order, Plugin, deal, hooks
from affray.sim.measuring import measure_soldier, reads_defence
from affray.testing import check_conformance, sparring, tiny_fight

SIDES = [{"name": "Ann", "side": "us"}, {"name": "Bob", "side": "them"}]
MELEE = frozenset(["melee"])


def test_the_measured_figures_are_those_worked_out_from_the_rules():
    soldier, opponent = measure_soldier("sparring", {"sparring": sparring.plugin})
    # He hits on 10 faces of 20 for 3.5, and needs 3.3 hits for 10 vigour: the last wastes 1.6 points.
    worked_out = (6.6, 1.75, 11.6, 1.6 / 1.75)
    assert (soldier.rounds, soldier.harm, soldier.points, soldier.excess) == pytest.approx(
        worked_out, rel=0.08
    )
    assert (soldier.armour, soldier.run, soldier.rolls_to_hit, opponent) == (0, 20, True, None)


def test_the_command_tunes_a_soldier_against_another_game(affray):
    measured = affray.json("plugins", "measure", "d20pool")
    assert (measured["even_with"], measured["armour"]) == ("adnd", 1)
    # He has 20 hit points.
    assert measured["points"] == pytest.approx(20, rel=0.15)


@pytest.mark.parametrize(("rolls_to_hit", "ratio"), [(True, 1), (False, 3)])
def test_with_no_roll_to_hit_a_foes_defence_divides_the_blow(rolls_to_hit, ratio):
    plugin = copy(sparring.plugin)
    plugin.soldier = plugin.soldier._replace(rolls_to_hit=rolls_to_hit)
    # A 1-die monster hits AC 7 on 9 faces, and AC 1 on 3.
    foes = ({"system": "adnd", "stats": f"AC {ac}; HD 1; hp 500; D 1-8"} for ac in (7, 1))
    fight = tiny_fight([plugin, "adnd"], {"system": "sparring"}, *foes)
    for name in ("Bob", "Cid"):
        fight.run(deal(Blow(300, MELEE)), "Ann", name)
    assert (500 - fight["Bob"]["hp"]) / (500 - fight["Cid"]["hp"]) == pytest.approx(ratio, rel=0.02)


def test_the_conformance_check_names_a_hook_that_no_rule_answers():
    plugin = Plugin("idle", sheet=sparring.Fighter)
    plugin.rule("numb", "Feels nothing.").on(hooks.damage)(lambda ctx, blow: True)
    with pytest.raises(AssertionError, match=r"No active rule of idle answers hooks\.tactic"):
        check_conformance(Encounter(rules=["idle"], combatant=SIDES), plugins=[plugin])


def test_the_conformance_check_sees_defence_that_counts_twice():
    plugin = copy(sparring.plugin)
    plugin.soldier = plugin.soldier._replace(rolls_to_hit=False)
    with pytest.raises(AssertionError, match="counts twice"):
        check_conformance(Encounter(rules=["sparring"], combatant=SIDES), plugins=[plugin])


def test_a_check_that_is_no_roll_to_hit_is_not_taken_for_one():
    house = Plugin("house", sheet=sparring.Fighter)
    rule = house.rule("blows", "Always hits, and hard on a 20.")
    rule.on(hooks.tactic)(lambda ctx: Order("hit", ctx.foes().pick()))
    rule.action("hit", any_game=True)(
        lambda ctx, order: ctx.then(deal(Blow(1 + ctx.check("d20", "critical", 20).passed)))
    )
    assert (reads_defence("house", sparring.SOLDIER, {"house": house}), house.soldier) == (False, None)
