import ast
import re
import tomllib
from pathlib import Path

import pytest

from affray import Encounter, Fight, load
from affray.testing import check_conformance
from affray_battledawn import plugin, units
from affray_battledawn.options import Options

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs/battledawn.md").read_text(encoding="utf-8")


def troops(name, side, **keys):
    return {"name": name, "side": side, "ranks": {"melee": 2, "missile": 2, "avoid_blow": 3}, **keys}


SKIRMISH = [
    troops("Rider", "east", weapons=["lance", "broadsword"], mount=True, armour="chain"),
    troops("Archer", "east", weapons=["longbow"], rank="rear", target="weakest"),
    troops("Pike", "west", weapons=["pole arm"], count=4, surprised=True, target="random"),
]
BATTLE = [
    troops("Horse", "east", weapons=["lance"], mount=True, battledawn={"unit": 33}),
    troops("Bows", "east", weapons=["shortbow", "dagger"], battledawn={"unit": 9}),
    troops("Pikes", "west", weapons=["spear"], battledawn={"unit": 50}),
    troops("Captain", "west", weapons=["battle axe"], count=2, battledawn={"leads": "Pikes"}),
    troops("Troll", "wild", steps={"str": 45}, unconscious=60, death=70),
]


def encounter(combatants, **keys):
    return Encounter(rules=("battledawn",), distance=45, max_rounds=30, combatant=combatants, **keys)


@pytest.mark.parametrize(
    "fight",
    [ROOT / "examples/battledawn.toml", plugin.demos[0], encounter(SKIRMISH), encounter(BATTLE)],
    ids=["example", "demo", "skirmish", "battle"],
)
def test_conformance(fight):
    check_conformance(fight, fights=1)


@pytest.mark.parametrize("rule", [name for name, rule in plugin.rules.items() if not rule.essential])
def test_a_fight_runs_without_each_rule(rule):
    for combatants in (SKIRMISH, BATTLE):
        assert Fight.start(encounter(combatants, disable=(rule,)), seed=1, play=True).status()["over"]


@pytest.mark.parametrize("rule", plugin.rules)
def test_the_manual_has_each_rule(rule):
    assert f"| `{rule}` |" in MANUAL


def test_the_manuals_examples_run(tmp_path):
    battle, options = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    assert Options(**tomllib.loads(options)["options"]["battledawn"] | {"levels": {}}) == Options()
    (tmp_path / "bridge.toml").write_text(battle + options, encoding="utf-8")
    fight = Fight.start(load(tmp_path / "bridge.toml"), seed=1)
    for line in re.findall(r"```text\n(.*?)```", MANUAL, re.DOTALL)[0].splitlines():
        fight.do(line)
    assert "Raiders: the unit breaks!" in str(fight.log())
    assert fight.status()["over"]


def test_the_unit_rules_import_no_games_individuals():
    for path in Path(units.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        assert not [
            each for each in modules if re.match(r"affray_(?!battledawn)|.*(individuals|sheet)", each)
        ]


def test_the_table_of_the_texts_rules_names_one_of_ours_for_each():
    table = MANUAL.partition("### The text's rules")[2].partition("###")[0]
    ours = [line.split("|")[3].strip(" `") for line in table.splitlines() if line.startswith("| ")][1:]
    assert len(ours) == 17
    assert set(ours) <= set(plugin.rules)
