import re
import tomllib

import pytest

from affray import Encounter, Fight, RefusedError
from affray_d20pool import Character, Options, plugin
from affray_d20pool.grapple import GRAPPLED
from affray_d20pool.prone import PRONE


@pytest.fixture(scope="module")
def page(root):
    return (root / "docs/d20pool.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)


def test_every_rule_action_key_and_option_is_on_the_page(page):
    assert set(re.findall(r"^\| `(d20pool\.\w+)`", page, re.MULTILINE)) == set(plugin.rules)
    keys = [field.alias or name for name, field in Character.model_fields.items() if not field.exclude]
    actions = [action.name for rule in plugin.rules.values() for action in rule.actions]
    assert [name for name in (*keys, *actions) if f"`{name}" not in page] == []
    assert [name for name in Options.model_fields if f"{name} = " not in blocks(page, "toml")[1]] == []


def test_the_table_of_the_texts_rules_names_every_rule_and_no_other(page):
    table = page.partition("### The text's rules")[2].partition("###")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines() if line.startswith("| ")][1:]
    named = [re.findall(r"`([\w.]+)`", ours) for _, _, ours in rows]
    assert all(named)
    assert {name for names in named for name in names} == set(plugin.rules)


def test_the_essential_rules_are_those_listed(page):
    listed = re.findall(r"`(\w+)`", page.partition("cannot be disabled:")[2].partition("\n\n")[0])
    assert {f"d20pool.{name}" for name in listed} == {
        name for name, rule in plugin.rules.items() if rule.essential
    }


def test_the_fallbacks_and_spells_shown_are_accepted(page, table):
    lines = re.findall(r"^\| `(\d[^`]*(?: else |cast )[^`]*)` \| [^`]", page, re.MULTILINE)
    assert len(lines) == 11
    spells = [{"name": "mend", "heal": 1}, {"name": "light"}, {"name": "bolt", "damage": 1}]
    sheet = {
        "name": "Sorrel",
        "side": "us",
        "mana": 1,
        "skills": dict.fromkeys(["strike", "dodge", "climb"], 10),
    }
    sheet |= {"spells": [*spells, {"name": "flame", "damage": 1, "squares": 2}]}
    for line in lines:
        at = table(sheet, {"name": "Thug 1"}, {"name": "Thug 2"}, {"name": "Ann", "side": "us"})
        at.roll(3, 7, 9, 14, 19)
        kinds = {event["kind"] for event in at.fight.do(f"Sorrel assign {line}").events}
        assert kinds & {"d20pool.casts", "d20pool.casts_alone", "d20pool.hits"}


def test_the_options_shown_are_the_defaults(page):
    assert Options(**tomllib.loads(blocks(page, "toml")[1])["options"]["d20pool"]) == Options()


def test_the_turn_by_post_plays_as_shown(page):
    fight = Fight.start(Encounter(**tomllib.loads(blocks(page, "toml")[0])), seed=0, dice=[1, 10, 11])
    for exchange in blocks(page, "console")[0].split("> ")[1:]:
        line, *expected = exchange.splitlines()
        try:
            told = str(fight.do(line))
        except RefusedError as error:
            told = str(error)
        assert [sentence for sentence in expected if sentence not in told] == []


def test_each_step_means_the_same_in_both_languages(page, table):
    rows = re.findall(r"^\| `(\d[^`]*)` \| `(\d[^`]*)` \|", page, re.MULTILINE)
    assert len(rows) == 12
    sheet = {"class": "ranger", "potions": 1, "poisons": 1, "mana": 1}
    sheet |= {"skills": dict.fromkeys(["strike", "dodge", "wrestle", "climb"], 10)}
    sheet |= {"spells": [{"name": "bolt", "damage": 1}]}
    for row in rows:
        told = []
        for step in row:
            at = table(sheet, {"name": "Thug 1"})
            at.set("Ann", PRONE, "stand" in row[0])
            at.set("Ann", GRAPPLED, "escape" in row[0])
            at.roll(3, 7, 9, 14, 19)
            told.append(at.play(f"Ann assign {step}").events[1:])
        assert told[0] == told[1]
