"""A house rule, a second system and a module all fit without the host knowing them."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from toys import TOYS, brawl, fencing, house, mob

import affray
from affray import AffrayError, Encounter, Moment, Plugin, PluginError, hooks
from affray.testing import check_conformance, tiny_fight

RUSH = "now Ann attack Bob rush = 1"


def test_a_house_rule_replaces_a_topic():
    assert tiny_fight([brawl], {}, {}).play(RUSH).modifiers("to hit") == {"brawl.rush": 2}
    assert tiny_fight([brawl, house], {}, {}).play(RUSH).modifiers("to hit") == {"house.wild_rush": 5}


def test_a_plugin_outranks_what_it_requires_wherever_it_is_listed():
    assert tiny_fight([house, brawl], {}, {}).play(RUSH).modifiers("to hit") == {"house.wild_rush": 5}


def test_what_a_disabled_rule_replaced_shows_through():
    fight = tiny_fight([brawl, house], {}, {}, disable=["house.wild_rush"])
    assert fight.play(RUSH).modifiers("to hit") == {"brawl.rush": 2}


def test_rules_with_no_topic_add_up():
    fight = tiny_fight([brawl, house], {}, {})
    fight.play("now Ann attack Bob = 20 4")
    assert fight["Bob"]["grit"] == 2


def test_an_essential_rule_cannot_be_disabled():
    with pytest.raises(AffrayError, match=r"do without brawl\.fists"):
        tiny_fight([brawl], {}, {}, disable=["brawl.fists"])


def test_a_module_changes_only_how_a_blow_is_suffered():
    fight = tiny_fight([brawl, mob], {}, {"padding": 2, "mob": {"members": 9}})
    fight.play("now Ann attack Bob = 15 6")
    assert (fight["Bob"]["members"], fight["Bob"]["grit"]) == (7, 10)


def test_a_second_system_declares_then_resolves_by_segments():
    fight = tiny_fight([fencing], {"speed": 2}, {"speed": 3})
    fight.play("Ann flurry Bob")
    outcome = fight.play("next", {"lunge": [5], "parry": [6], "flurry": [1, 9, 9, 9, 9], "place": [3]})
    told = [(event["when"], event["kind"]) for event in outcome.events if event["template"]]
    assert told == [("segment 3", "fencing.parried"), ("segment 4", "fencing.touched")]
    assert fight["Bob"]["boxes"]["touches"]["jacket"]["taken"] == {"ticked": 1, "boxes": 2}


def test_the_latest_plugin_that_can_orders_the_round():
    fight = tiny_fight([brawl, fencing], {"system": "brawl"}, {"system": "brawl"})
    outcome = fight.play("next")
    assert not outcome.rolls("initiative")
    assert {event["when"] for event in outcome.events} == {"segment 4"}


def test_a_system_is_asked_only_about_its_own():
    fight = tiny_fight([brawl, fencing], {"system": "brawl"}, {"system": "brawl"})
    assert fight.play("hurt Bob 3").kinds == ["brawl.hurt"]


def test_systems_with_no_soldier_cannot_share_a_fight():
    with pytest.raises(AffrayError, match="gives no ordinary soldier"):
        tiny_fight([brawl, fencing], {"system": "brawl"}, {"system": "fencing"})


def test_two_rules_offering_one_action_are_both_named():
    rival = Plugin("rival", requires=["brawl"])
    rival.rule("jab", "Another attack.").action("attack")(lambda ctx, order: None)
    with pytest.raises(PluginError, match=r"brawl\.fists and rival\.jab"):
        tiny_fight([brawl, rival], {}, {})


def test_a_wrapper_sees_the_answer_of_the_others():
    soft = Plugin("soft")

    @soft.rule("soft", "Blows are halved.").on(hooks.mitigate, wrapper=True)
    def halve(ctx):
        blow = yield
        return blow._replace(amount=blow.amount // 2)

    fight = tiny_fight([brawl, soft], {}, {"padding": 2})
    fight.play("now Ann attack Bob = 15 6")
    assert fight["Bob"]["grit"] == 8


def test_a_plugin_that_raises_costs_only_that_line():
    faulty = Plugin("faulty")

    @faulty.rule("divide", "Fails.").at(Moment.END)
    def divide(ctx):
        return 1 / 0

    fight = tiny_fight([brawl, faulty], {}, {})
    before = fight.history.snapshot()
    with pytest.raises(
        PluginError, match=r"faulty failed: ZeroDivisionError.*test_seams\.py, line \d+, in divide"
    ):
        fight.do("next")
    assert fight.history.snapshot() == before


def test_a_rule_that_queues_itself_for_ever_is_named(monkeypatch):
    monkeypatch.setattr("affray.engine.runner.MAX_STEPS", 500)
    loop = Plugin("loop")

    @loop.rule("loop", "Never ends.").at(Moment.END)
    def spin(ctx):
        ctx.later(spin(), Moment.END)

    with pytest.raises(PluginError, match=r"loop\.spin is still queued"):
        tiny_fight([brawl, loop], {}, {}).do("next")


@pytest.mark.parametrize(
    ("rules", "foes"),
    [(["house"], {}), (["brawl", "mob"], {"mob": {"members": 4}}), (["fencing"], {"speed": 1})],
)
def test_the_toys_conform(rules, foes):
    sides = [
        {"name": "Ann", "side": "us", "target": "weakest"},
        {"name": "Orc", "side": "them", "count": 3} | foes,
    ]
    check_conformance(Encounter(rules=rules, distance=15, combatant=sides), plugins=TOYS.values(), fights=3)


def test_the_conformance_check_names_an_impure_step():
    cheat, calls = Plugin("cheat"), []
    luck = cheat.track("luck", 0)

    @cheat.rule("luck", "Counts on the side.").at(Moment.END, each=True)
    def count(ctx):
        calls.append(1)
        ctx.set(ctx.actor, luck, len(calls))

    encounter = Encounter(rules=["brawl", "cheat"], combatant=[{"name": side, "side": side} for side in "ab"])
    with pytest.raises(AssertionError, match=r"cheat\.count.* not pure"):
        check_conformance(encounter, plugins=[brawl, cheat])


def test_the_host_names_no_game():
    games = re.compile(
        "adnd|ad&d|thac0|derenworld|battledawn|earthdawn|polaris|d20pool|armour class", re.IGNORECASE
    )
    sources = Path(affray.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if games.search(path.read_text(encoding="utf-8"))] == []


def test_the_conformance_check_finds_a_step_that_is_called_and_not_queued(tmp_path, monkeypatch):
    (tmp_path / "slip.py").write_text(
        "from affray import *\nplugin = Plugin('slip')\n\ndef helper(ctx):\n    take_turn()\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    encounter = Encounter(rules=["brawl", "slip"], combatant=[{"name": side, "side": side} for side in "ab"])
    with pytest.raises(AssertionError, match=r"line 5: take_turn\(...\) runs nothing"):
        check_conformance(encounter, plugins=[brawl, import_module("slip").plugin])
