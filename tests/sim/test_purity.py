"""However rarely a rule leaves its context, the kernel plays it rightly or not at all."""

import json
import math
import random
import time
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

import pytest
from toys import GRIT, Brawler, brawl

from affray import FATE, Blow, Encounter, Fate, Moment, Plugin, deal
from affray.sim import simulate
from affray.testing import tiny_fight

SIDES = [{"name": "Ann", "side": "us", "count": 3}, {"name": "Orc", "side": "them", "count": 3}]
OWN_DICE, TICKETS, SEEN = random.Random(), count(), []
CALLS = 0


def studies(rule, prepare=lambda plugin: None):
    plugin = Plugin("house")
    declared = prepare(plugin)

    @plugin.rule("rule", "Anything.").at(Moment.END, each=True)
    def meddle(ctx):
        rule(ctx, declared)

    encounter = Encounter(rules=["brawl", "house"], combatant=SIDES)
    how = {"plugins": {"brawl": brawl, "house": plugin}, "seed": 0}
    return [simulate(encounter, 150, fast=fast, **how) for fast in (True, False)]


def flee(ctx, condition):
    if condition:
        ctx.set(ctx.actor, FATE, Fate.FLED)


def counted():
    global CALLS
    CALLS += 1
    return CALLS


def imported():
    import secrets

    return secrets.randbelow(10**9)


class Tally:
    def __init__(self):
        self.total = 0

    def add(self):
        self.total += 1


TALLY = Tally()


@pytest.mark.parametrize(
    "outside",
    [
        lambda: random.random() < 1e-12,
        lambda: OWN_DICE.random() < 1e-12,
        lambda roll=random.random: roll() < 1e-12,
        lambda: time.time() < 0,
        lambda: next(TICKETS) < 0,
        lambda: SEEN.append(1),
        lambda: counted() < 0,
        lambda: imported() < 0,
        TALLY.add,
        lambda: __import__("random").random() < 1e-12,
    ],
)
def test_a_rule_that_no_sample_would_catch_is_named_and_played_plainly(outside):
    traced, plain = studies(lambda ctx, _: flee(ctx, outside()))
    assert "house.meddle" in traced.warning
    assert replace(traced, warning="") == plain


@pytest.mark.parametrize(
    "chosen",
    [lambda who: who.name == "Orc 3", lambda who: str(who).endswith("2"), lambda who: who.id % 2],
)
def test_a_rule_that_decides_by_a_name_is_traced_rightly(chosen):
    traced, plain = studies(lambda ctx, _: flee(ctx, ctx.check("d20", "nerve", 18) and chosen(ctx.actor)))
    assert (traced.traced, replace(traced, traced=False)) == (True, plain)


def test_a_track_of_half_points_is_traced_rightly():
    def rage(ctx, fury):
        if ctx.check("d6", "fury", 4):
            ctx.add(ctx.actor, fury, 0.5)
        flee(ctx, ctx.has(ctx.actor, fury))

    traced, plain = studies(rage, lambda plugin: plugin.track("fury", 0.0))
    assert (traced.traced, replace(traced, traced=False)) == (True, plain)


@pytest.mark.parametrize(
    "rule",
    [
        lambda ctx, fury: (ctx.add(ctx.actor, fury, 0.5), flee(ctx, ctx.foes().having(fury, 2))),
        lambda ctx, fury: (ctx.add(ctx.actor, fury, -0.5), flee(ctx, ctx.allies().least(fury) is ctx.actor)),
        lambda ctx, _: flee(ctx, not ctx.allies().having(GRIT, 9.5)),
    ],
)
def test_a_crowd_that_is_weighed_in_fractions_is_played_plainly(rule):
    traced, plain = studies(rule, lambda plugin: plugin.track("fury", 0.0))
    assert (bool(traced.warning), replace(traced, warning="")) == (True, plain)


def test_equal_values_of_different_classes_are_not_taken_for_one():
    class Fear(NamedTuple):
        strength: int

    class Hope(NamedTuple):
        strength: int

    def prepare(plugin):
        @plugin.step()
        def feel(ctx, feeling):
            flee(ctx, isinstance(feeling, Fear))

        return feel

    def rule(ctx, feel):
        ctx.then(feel(Fear(1) if ctx.check("d20", "nerve", 20) else Hope(1)))
        ctx.then(feel(Hope(1)))

    traced, plain = studies(rule, prepare)
    assert replace(traced, warning="", traced=False) == plain


@pytest.mark.parametrize(("bonus", "times", "left"), [(0, 1.5, 3), (0, 0.5, 8), (0.5, 1, 5), (0.5, 1.5, 2)])
def test_a_roll_with_fractions_is_rounded_down(bonus, times, left):
    house = Plugin("house")
    rule = house.rule("rule", "Anything.")
    rule.modifies("damage")(lambda ctx, who, occasion: rule.modifier(bonus, "any", times=times))
    fight = tiny_fight([brawl, house], {}, {})
    fight.do("now Ann attack Bob = 20 5")
    assert repr(fight["Bob"]["grit"]) == repr(left)


def test_a_blow_of_a_fraction_is_rounded_down():
    fight = tiny_fight([brawl], {}, {})
    fight.run(deal(Blow(2.5)), "Ann", "Bob")
    assert repr(fight["Bob"]["grit"]) == "8"


@pytest.mark.parametrize(
    "test",
    [
        lambda ctx: type(ctx.roll("d6", "any")) is int and ctx.roll("d6", "any") == 6,
        lambda ctx: json.dumps(ctx.roll("d6", "any")) == "6",
        lambda ctx: f"{ctx.roll('d6', 'any'):02}" == "06",
        lambda ctx: {6: True}.get(ctx.roll("d6", "any")),
        lambda ctx: len("x" * ctx.roll("d6", "any")) + sum([1] * ctx.get(ctx.actor, GRIT)) == 16,
        lambda ctx: Fraction(ctx.roll("d6", "any"), 3) ** 2 > math.sqrt(ctx.roll("d8", "any")),
        lambda ctx: ctx.actor.sheet(Brawler).model_dump()["grit"] < ctx.roll("d12", "any"),
    ],
)
def test_a_roll_and_a_sheet_serve_for_all_that_real_ones_do(test):
    traced, plain = studies(lambda ctx, _: flee(ctx, test(ctx)))
    assert (traced.traced, replace(traced, traced=False)) == (True, plain)
