"""A campaign's monsters are found and changed as a bestiary's are."""

import pytest

from affray import Encounter, Fight
from affray.store import Store

MONSTERS = [
    {"name": "Bog hag", "stats": "AC 5; HD 3; hp 14; D 1-6; SA paralysis"},
    {"name": "Ghoul", "from": "ghoul", "ac": 2},
    {"name": "Ogre", "ac": 1},
]
CHANGES = [
    # The name and keys; then the first one's name, its AC and hit points, and an ability that it keeps.
    ("Bog hags", {"hp": 4}, "Bog hag 1", 5, 4, "paralysis"),
    ("Ghouls", {"hp": 4}, "Ghoul 1", 2, 4, "paralysis"),
    ("Meg", {"from": "bog hags", "stats": "AC 0"}, "Meg 1", 0, 14, "paralysis"),
    ("Meg", {"from": "bog hag", "special": "regenerates 1 hp/round"}, "Meg 1", 5, 14, "paralysis"),
    ("Grod", {"from": "ogre", "hp": 30}, "Grod 1", 1, 30, "strength"),
]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "fights.db") as store:
        ann = {"name": "Ann", "class": "fighter", "hp": 20, "system": "adnd"}
        store.enrol([(ann, True), *((each | {"system": "adnd"}, False) for each in MONSTERS)])
        yield store


def begin(store, foe):
    tables = [{"name": "Ann", "side": "party"}, foe | {"side": "foes"}]
    return store.keep(Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=tables)), seed=1))


@pytest.mark.parametrize("joins_later", [False, True])
@pytest.mark.parametrize(("name", "keys", "called", "ac", "hp", "ability"), CHANGES)
def test_keys_go_over_the_rosters(store, joins_later, name, keys, called, ac, hp, ability):
    fight = begin(store, {"name": "Orc"} if joins_later else {"name": name, "count": 2} | keys)
    if joins_later:
        fight.do(f"add 2 {name} to foes: " + ", ".join(f"{key} = {each!r}" for key, each in keys.items()))
    assert fight[called]["hp"] == hp
    assert {f"AC {ac}", ability} <= {*fight[called]["summary"].split(", ")}


def test_a_whole_sheet_takes_nothing_from_the_roster(store):
    assert "paralysis" not in begin(store, {"name": "Bog hag", "stats": "AC 9; HD 1"})["Bog hag"]["summary"]


def test_a_copy_of_a_character_is_unhurt(store):
    begin(store, {"name": "Orc"}).do("hurt Ann 5")
    fight = begin(store, {"name": "Orc"})
    fight.do('add Double to foes: from = "Ann"')
    assert (fight["Ann"]["hp"], fight["Double"]["hp"]) == (15, 20)
