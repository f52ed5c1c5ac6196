import pytest
from toys import TOYS, brawl

from affray import AffrayError, Fight, load
from affray.testing import tiny_fight

GOOD = """name = "Tavern"
rules = ["brawl"]

[[combatant]]
name = "Éloi"
side = "us"
grit = 7

[[combatant]]
name = "Orc"
side = "them"
count = 2
"""


def opened(tmp_path, data):
    path = tmp_path / "fight.toml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return Fight.start(load(path), seed=0, plugins=TOYS)


@pytest.mark.parametrize(
    "saved",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("cp1252"),
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("grit", "GRIT").replace("rules", "Rules").replace("brawl", "Brawl"),
        GOOD.replace("É", "E\u0301"),
        GOOD.replace('["brawl"]', '"brawl"'),
        GOOD.replace('"Orc"', '" Orc "'),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_fight(tmp_path, saved):
    assert opened(tmp_path, saved).status() == opened(tmp_path, GOOD).status()


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("grit", "girt", 'combatant "Éloi": unknown key "girt". Did you mean "grit"'),
        ("count", "cuont", 'Did you mean "count"'),
        ("rules", "rule", 'Did you mean "rules"'),
        ("brawl", "brwal", 'not installed. Did you mean "brawl"'),
        ("grit = 7", 'grit = "many"', "grit: should be a whole number"),
        ("grit = 7", 'punch = "1d1!"', "punch: .* for ever"),
        ("grit = 7", 'target = "weakst"', 'Did you mean "weakest"'),
        ("grit = 7", "grit = 7\nGrit = 8", "given twice"),
        ("count = 2", "count = 0", "count: should be at least 1"),
        ("count = 2", "count = 2000", "at most 2,000"),
        ('side = "us"', "", "side: this key is needed"),
        ('"Éloi"', '"\\u001b[2J"', "control characters"),
        ('"Tavern"', "Tavern", "not valid TOML.*line 1"),
        ('["brawl"]', '["brawl"]\ndisable = ["brawl.rsuh"]', 'Did you mean "brawl.rush"'),
        ('["brawl"]', '["brawl"]\n[options.brawl]\npaec = 3', 'options.brawl: unknown key "paec"'),
        ('["brawl"]', '["brawl", "fencing"]', "say which system"),
        ('["brawl"]', '["mob"]', "no system"),
    ],
)
def test_a_bad_file_names_the_file_the_place_and_the_cause(tmp_path, old, new, says):
    with pytest.raises(AffrayError, match=rf"fight\.toml: .*{says}"):
        opened(tmp_path, GOOD.replace(old, new))


def test_what_is_not_text_is_refused(tmp_path):
    with pytest.raises(AffrayError, match="not a text file"):
        opened(tmp_path, b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00\x81\x8d")


@pytest.mark.parametrize(
    "deep",
    [
        "a" + ".a" * 16_000 + " = 1",
        "[" + '"a" . ' * 2000 + "a]",
        "a = " + "[" * 2000,
        "a = " + "{a=" * 40 + "1" + "}" * 40,
    ],
    ids=["key", "heading", "lists", "tables"],
)
def test_deep_nesting_is_refused(tmp_path, deep):
    with pytest.raises(AffrayError, match="nest at most 30 deep"):
        opened(tmp_path, GOOD + deep)


def test_copies_are_numbered_and_a_lone_name_is_not():
    fight = tiny_fight(
        [brawl], {}, {"name": "Orc", "count": 2}, {"name": "Ogre"}, {"name": "Orc", "side": "THEM"}
    )
    names = [(who["name"], who["side"]) for who in fight.status()["combatants"][1:]]
    assert names == [("Orc 1", "them"), ("Orc 2", "them"), ("Ogre", "them"), ("Orc 3", "them")]
