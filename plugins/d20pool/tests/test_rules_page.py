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
