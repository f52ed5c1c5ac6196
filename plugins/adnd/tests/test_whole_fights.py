import json
import re
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import affray_adnd
from affray import Encounter, Fight, Hook, Profile, load, profile_of
from affray.testing import check_conformance
from affray_adnd import plugin
from affray_adnd.commands import app
from affray_adnd.game import HELD

ROOT = Path(__file__).parents[3]
MANUAL, RULES, MODULES = (
    (ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in ("adnd", "adnd_rules", "adnd_modules")
)
EXAMPLE = Encounter.model_validate(tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]))


def test_the_manual_has_every_rule_and_action():
    for rule in plugin.rules.values():
        assert f"| `{rule.name}`{'*' * rule.essential} | {''.join(rule.topics)}".strip() in RULES
        assert all(f"`{action.name}" in MANUAL for action in rule.actions)


def test_the_manual_lists_exactly_what_is_exported():
    section = MODULES.partition("## What `affray_adnd` exports")[2].partition("\n## ")[0]
    listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", section, re.M)))
    assert sorted(listed) == sorted(affray_adnd.__all__)
    assert [name for name in listed if not hasattr(affray_adnd, name)] == []


def test_the_manual_names_every_hook():
    declared = [name for name, hook in vars(affray_adnd.seams).items() if isinstance(hook, Hook)]
    assert declared
    assert [name for name in declared if f"`{name}`" not in MODULES] == []


def test_the_manuals_example():
    game = Fight.start(EXAMPLE, seed=1)
    for line in re.search(r"```text\n(.*?)```", MANUAL, re.S)[1].splitlines():
        game.do(line)
    assert game["Orc 3"]["hp"] == 7 - (6 + 4 + 1)


@pytest.mark.parametrize("rule", [name for name, rule in plugin.rules.items() if not rule.essential])
def test_a_fight_runs_without(rule):
    game = Fight.start(load(plugin.demos[0]).model_copy(update={"disable": (rule,)}), seed=1, play=True)
    assert game.winner


@pytest.mark.parametrize("encounter", [plugin.demos[0], EXAMPLE], ids=["demo", "manual"])
def test_conformance(encounter):
    check_conformance(encounter, fights=2)


def test_the_party_wins_two_skirmishes_in_three():
    skirmish = load(ROOT / "examples/skirmish.toml")
    wins = sum(Fight.start(skirmish, seed=seed, play=True).winner == "party" for seed in range(100))
    assert wins / 100 == pytest.approx(0.68, abs=0.12)


def test_the_soldiers_figures(fight):
    game, blows, harm = fight(dict(plugin.soldier.sheet), {"ac": 7, "hp": 10_000}), [], 0
    for _ in range(500):
        blows.append(sum(roll["total"] for roll in game.play("now Ann attack Bob").rolls("damage")))
    felled = 0
    for blow in blows:
        harm += blow
        felled, harm = (felled + 1, 0) if harm >= 5 else (felled, harm)
    soldier = plugin.soldier
    measured = (len(blows) / felled, sum(blows) / len(blows), sum(blows) / felled)
    # It takes his points to fell him, and the last blow wastes some more.
    spent = soldier.points + soldier.excess * soldier.harm
    assert measured == pytest.approx((soldier.rounds, soldier.harm, spent), rel=0.15)


def test_profiles(fight):
    game = fight(dict(plugin.soldier.sheet), {"stats": "AC 1; HD 2; hp 10"})
    ann, bob = (game.ask(who, lambda ctx: profile_of(ctx, ctx.actor)) for who in ("Ann", "Bob"))
    assert ann == pytest.approx(Profile(points=5))
    assert (bob.defence, bob.stamina > 1) == (9 / 3, True)
    game.set("Bob", HELD, 1)
    assert game.ask("Bob", lambda ctx: profile_of(ctx, ctx.actor)).defence == 9 / 20


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        (["to-hit", "--class", "fighter", "--level", "5"], "base", 16),
        (["saves", "--hd", "4+1"], "breath", 13),
        (["read", "CA 5; Dég 2-7"], "attacks", ["1d6+1"]),
    ],
)
def test_look_ups(words, key, value):
    assert json.loads(CliRunner().invoke(app, [*words, "--json"]).output)[key] == value


def test_lists():
    weapons = CliRunner().invoke(app, ["weapons"]).output
    assert re.search(r"long sword +1d8 +1d12 +5", weapons)
    assert re.search(r"fireball .*Ld6", CliRunner().invoke(app, ["spells"]).output)
