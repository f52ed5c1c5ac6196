"""Ready-made sheets, taken by name from a plugin's files."""

import pytest

from affray import AffrayError, Bestiary, Encounter, Fight, Plugin, PluginError, RefusedError, installed
from affray.spelling import may_hold, name_key
from affray.table.views.bestiary_search import search
from affray.testing import sparring

FILE = """
[[combatant]]
name = "Dire wolf"
other_names = [
    "warg",
]
guard = 13
vigour = 20

[[combatant]]
name = "Dire wolf, white"
from = "dire wolf"
vigour = 30

[[combatant]]
name = "Harpy"
vigour = 7
aloft = true
"""


@pytest.fixture
def plugins(tmp_path):
    (tmp_path / "beasts.toml").write_text(FILE, encoding="utf-8")
    (tmp_path / "broken.toml").write_text('[[combatant]]\nname = "Ooze"\nvigour = ', encoding="utf-8")
    old = [{"name": "Old harpy", "from": "harpy", "guard": 5, "listed": False}]
    pack = Plugin("pack", requires=["sparring"], bestiary=Bestiary(tmp_path, lambda: old, credit="us"))
    return {"sparring": sparring.plugin, "pack": pack}


def start(plugins, *tables, rules=("pack",)):
    foes = [{"side": "them"} | table for table in tables]
    encounter = Encounter(rules=rules, combatant=[{"name": "Ann", "side": "us", "guard": 11}, *foes])
    return Fight.start(encounter, plugins=plugins)


@pytest.mark.parametrize(
    ("table", "guard", "vigour"),
    [
        ({"name": "Dire wolf"}, 13, 20),
        ({"name": "DIRE WOLVES"}, 13, 20),
        ({"name": "wolf, dire"}, 13, 20),
        ({"name": "Wargs"}, 13, 20),
        ({"name": "White dire wolf"}, 13, 30),
        ({"name": "Fang", "from": "white dire wolf", "Guard": 15}, 15, 30),
        ({"name": "Old harpies"}, 5, 7),
        # A sheet of its own takes nothing from the bestiary.
        ({"name": "Dire wolf", "guard": 9}, 9, 10),
    ],
)
def test_a_name_takes_the_sheet_and_keys_go_over_it(plugins, table, guard, vigour):
    who = start(plugins, table)[table["name"]]
    assert (who["summary"], who["vigour"]) == (f"guard {guard}, blow 1d6", vigour)


def test_from_needs_no_name_and_brings_the_hosts_keys(plugins):
    assert start(plugins, {"from": "harpies"})["Harpy"]["conditions"] == ["aloft"]


def test_newcomers_come_under_the_bestiarys_name_and_keep_their_sheet_without_it(plugins):
    fight = start(plugins, {"name": "Bob", "guard": 11})
    fight.do("add 2 dire wolves to them")
    fight.do('add Fang to them: from = "warg", vigour = 5')
    later = Fight(fight.history, plugins | {"pack": Plugin("pack", requires=["sparring"])})
    later.do("hurt dire wolf 2 3")
    assert [later[name]["vigour"] for name in ("Dire wolf 1", "Dire wolf 2", "Fang")] == [20, 17, 5]


def test_a_file_is_read_only_for_a_name_that_is_in_it(plugins):
    with pytest.raises(AffrayError, match=r"broken\.toml: this is not valid TOML"):
        start(plugins, {"name": "Ooze"})


def test_an_unknown_source_is_refused_with_the_nearest(plugins, tmp_path):
    (tmp_path / "broken.toml").unlink()
    with pytest.raises(
        AffrayError, match=r'combatant "X": from: "harpee" is neither .* Did you mean "Harpy"'
    ):
        start(plugins, {"name": "X", "from": "harpee"})
    with pytest.raises(AffrayError, match="neither on the roster nor in a bestiary of these rules"):
        start(plugins, {"name": "X", "from": "harpy"}, rules=["sparring"])


def test_entries_that_are_from_each_other_are_refused(plugins):
    tables = [{"name": "Hen", "from": "Egg"}, {"name": "Egg", "from": "Hen"}]
    plugins["pack"] = Plugin("pack", requires=["sparring"], bestiary=Bestiary(lambda: tables))
    with pytest.raises(AffrayError, match="The bestiary of pack cannot make"):
        start(plugins, {"name": "Hen"})


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("", ["Dire wolf", "Dire wolf, white", "Harpy", "Rex"]),
        ("dire wolves", ["Dire wolf", "Dire wolf, white"]),
        ("old harpy", ["Old harpy"]),
        ("whi", ["Dire wolf, white"]),
        ("1d12", ["Rex"]),
        ("dragon", []),
    ],
)
def test_search(plugins, tmp_path, words, names):
    (tmp_path / "broken.toml").unlink()
    roster = [{"name": "Rex", "system": "sparring", "blow": "1d12"}]
    assert [each["name"] for each in search(words, plugins, roster)] == names


@pytest.mark.parametrize(
    "pair",
    ["wolf wolves", "harpy harpies", "zombie zombies", "lich liches", "horse horses", "sphinx sphinxes"],
)
def test_a_plural_is_the_same_name(pair):
    assert len(set(map(name_key, pair.split()))) == 1
    assert all(may_hold(f'name = "{one}"', other) for one in pair.split() for other in pair.split())


@pytest.mark.parametrize("pair", ["Ann Anne", "man manes", "bat bate", "Orc1 Orc2"])
def test_other_names_stay_apart(pair):
    assert len(set(map(name_key, pair.split()))) == 2


def test_a_rule_may_offer_a_line(plugins):
    house = Plugin("house")
    rule, rings = house.rule("bell", "A bell."), house.wording("rings", "The bell rings {times}.")

    @rule.line("toll")
    def toll(ctx, text):
        """Ring the bell."""
        if not text:
            raise RefusedError("Say how often.")
        ctx.say(rings, times=text)

    fight = start(plugins | {"house": house}, {"name": "Harpy"}, rules=["pack", "house"])
    assert str(fight.do("Toll three times")) == "  The bell rings three times."
    assert "Ring the bell." in str(fight.do("help"))
    with pytest.raises(RefusedError, match="Say how often"):
        fight.do("toll")


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Œil-de-bœuf", "boeufs de oeil"), ("Al-mi'raj", "AL MIRAJ"), ("Éléphant", "elephants")],
)
def test_a_file_is_not_passed_over_for_its_accents_or_punctuation(tmp_path, written, typed):
    (tmp_path / "pack.toml").write_text(f'[[combatant]]\nname = "{written}"', encoding="utf-8")
    assert Bestiary(tmp_path).find(typed).name == written


def pack_in(folder, place):
    (file := folder / "pack.py").write_text(
        f"from affray import *\nplugin = Plugin('pack', requires=['sparring'], bestiary=Bestiary({place}))\n"
    )
    return {"sparring": sparring.plugin, "pack": installed(file)["pack"]}


def test_a_relative_path_starts_from_the_plugins_file(tmp_path):
    (tmp_path / "beasts.toml").write_text(FILE, encoding="utf-8")
    assert start(pack_in(tmp_path, "'beasts.toml'"), {"name": "Harpy"})["Harpy"]["vigour"] == 7


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        ("{'Wolf': {}}", r"takes files, folders, or functions .* \(line 2\)"),
        ("[{'name': 'Wolf'}]", r"takes files, folders, or functions .* \(line 2\)"),
        ("'beats.toml'", r"beats\.toml does not exist\. \(line 2\)"),
        ("lambda: {'Wolf': {}}", r"the bestiary from <lambda>\(\): .* needs a name"),
        ("lambda: None", r"the bestiary from <lambda>\(\): TypeError"),
    ],
)
def test_a_faulty_bestiary_is_blamed_on_no_combatant(tmp_path, place, fault):
    with pytest.raises(PluginError, match=fault) as raised:
        start(pack_in(tmp_path, place), {"name": "Harpy"})
    assert "Harpy" not in str(raised.value)
