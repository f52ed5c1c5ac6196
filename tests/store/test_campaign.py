import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from affray import AffrayError, Encounter, Fight
from affray.store import Store, archive

ALDRIC = {
    "name": "Aldric",
    "class": "fighter",
    "level": 3,
    "hp": 20,
    "weapons": ["long sword"],
    "system": "adnd",
}
MAUD = {"name": "Maud", "class": "cleric", "level": 2, "spells": ["cure light wounds"], "system": "adnd"}
ORC = {"name": "Orc", "stats": "AC 6; HD 1; hp 5; D 1-8", "system": "adnd"}


@pytest.fixture
def store(place):
    with Store(place) as store:
        store.enrol([(ALDRIC, True), (MAUD, True), (ORC, False)])
        yield store


def begin(store, *party, seed=0, **how):
    tables = [*({"name": name, "side": "party"} for name in party), {"name": "orc", "side": "foes"}]
    encounter = Encounter(rules=["adnd"], disable=["adnd.surprise"], combatant=tables)
    return store.keep(Fight.start(store.with_roster(encounter), seed=seed), **how)


def do(fight, *lines):
    for line in lines:
        fight.do(line)


def test_wounds_spent_spells_and_conditions_carry_and_monsters_are_new(store):
    first = begin(store, "Aldric", "Maud")
    do(
        first,
        "hurt Aldric 9",
        "now Maud cast cure at Aldric = 2",
        "hurt Orc 2",
        "mark Maud cursed",
        "mark Aldric prone",
    )
    second = begin(store, "aldric", "Maud", seed=1)
    assert (second["Aldric"]["hp"], second["Aldric"]["conditions"], second["Orc"]["hp"]) == (13, [], 5)
    assert (second["Maud"]["hp"], second["Maud"]["conditions"]) == (first["Maud"]["hp"], ["cursed"])
    assert "hit points" not in str(second.log())
    with pytest.raises(AffrayError, match="Maud cannot cast"):
        second.do("Maud cast cure at Aldric")


def test_bleeding_goes_on_in_the_next_fight(store):
    do(begin(store, "Aldric", "Maud"), "hurt Aldric 22")
    second = begin(store, "Aldric", "Maud")
    do(second, "all pass", "next", "next")
    assert (second["Aldric"]["hp"], second["Aldric"]["standing"]) == (-4, False)


def test_one_who_sat_a_fight_out_has_rested_too(store):
    do(begin(store, "Aldric"), "hurt Aldric 9")
    do(begin(store, "Maud"), "rest 3 days")
    fight = begin(store, "Maud")
    fight.do("add Aldric to party")
    assert fight["Aldric"]["hp"] == 20 - 9 + 3


def test_one_who_is_left_bleeding_dies_while_the_others_rest(store):
    do(begin(store, "Aldric", "Maud"), "hurt Aldric 22", "mark Maud wet for 2 hours", "remove Maud")
    do(begin(store), "wait 1 hour")
    fight = begin(store, "Aldric", "Maud")
    assert (fight["Aldric"]["fate"], fight["Maud"]["standing"]) == ("dead", True)


def test_add_finds_a_monster_in_the_singular_or_the_plural(store):
    store.enrol([(ORC | {"name": "Bugbears"}, False), (ORC | {"name": "Wolf"}, False)])
    fight = begin(store, "Aldric")
    do(fight, "add Bugbear to foes", "add 2 Wolves to foes")
    assert (fight["Bugbear"]["hp"], fight["Wolf 2"]["hp"]) == (5, 5)
    assert 'no sheet yet. Did you mean "Aldric"' in str(fight.do("add Aldrik to party"))


def test_a_fight_that_was_only_opened_does_not_hide_the_one_that_is_played(store):
    begin(store, "Aldric"), begin(store, "Aldric")
    do(store.resume(1), "hurt Aldric 7")
    assert begin(store, "Aldric")["Aldric"]["hp"] == 13


def test_a_new_weapon_does_not_reroll_hit_points(store):
    first = begin(store, "Maud")
    do(first, "hurt Maud 1")
    store.enrol([(MAUD | {"weapons": ["mace"]}, True)], replace=True)
    assert {begin(store, "Maud", seed=seed, rehearsal=True)["Maud"]["hp"] for seed in range(1, 5)} == {
        first["Maud"]["hp"]
    }


def test_a_foe_of_the_same_name_is_somebody_else(store):
    do(begin(store, "Aldric"), "hurt Aldric 15")
    tables = [
        {"name": "Maud", "side": "party"},
        {"name": "Aldric", "side": "foes", "stats": "AC 5; HD 2; hp 9"},
    ]
    assert Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=tables)))["Aldric"]["hp"] == 9


def test_a_rehearsal_and_an_undone_line_leave_no_wound(store):
    do(begin(store, "Aldric"), "hurt Aldric 1", "hurt Aldric 2", "undo")
    do(begin(store, "Aldric", rehearsal=True), "hurt Aldric 9")
    assert begin(store, "Aldric")["Aldric"]["hp"] == 19


def test_a_new_level_keeps_the_wound(store):
    do(begin(store, "Aldric"), "hurt Aldric 5")
    store.enrol([(ALDRIC | {"level": 4, "hp": 28}, True)], replace=True)
    assert begin(store, "Aldric")["Aldric"]["gauges"][0].items() >= {"value": 23, "out_of": 28}.items()


def test_an_import_replaces_nobody(store):
    assert store.enrol([(ORC, False), (ORC | {"stats": "AC 2; HD 3"}, False)]) == ["Orc", "Orc B"]


def test_campaigns_share_a_store_and_nothing_else(store, place):
    do(begin(store, "Aldric"), "hurt Aldric 5")
    store.switch_campaign("Tuesdays", new=True)
    assert (store.fights(), store.roster()) == ([], [])
    with Store(place, "my campaign") as other:
        assert other.fight()["Aldric"]["hp"] == 15


def test_import_a_fight_a_weeks_rest_a_second_fight_export_and_restore(affray, places, tmp_path, monkeypatch):
    monkeypatch.setenv("AFFRAY_DB", str(places()))
    (tmp_path / "wolves.txt").write_text("Wolf: AC 7; HD 2+2; hp 9; #AT 1; D 2-5\n")
    (tmp_path / "party.toml").write_text(
        '[[combatant]]\nname = "Aldric"\nclass = "fighter"\nlevel = 3\nhp = 20\n'
    )
    sides = '[{ name = "Aldric", side = "party" }, { name = "Wolf", side = "pack", count = 2 }]'
    (tmp_path / "night.toml").write_text(f'rules = ["adnd"]\ncombatant = {sides}')
    affray("import", "wolves.txt", "--roster")
    affray("roster", "add", "party.toml")
    affray("start", "night.toml")
    lines = [
        "now wolf1 attack Aldric = 20 4",
        "hurt Aldric 4",
        "hurt pack 9",
        "rest 1 week",
        "note oops",
        "undo",
    ]
    affray("play", stdin="\n".join(lines))
    assert [who["hp"] for who in affray.json("start", "night.toml")["combatants"]] == [20 - 5 - 4 + 7, 9, 9]
    affray("do", "now Aldric attack wolf1 = 20")
    affray("fights", "export", "ours.json")
    assert "not overwritten" in affray.refuses("fights", "export", "ours.json")

    def everything():
        return [affray.json(command) for command in ("status", "log", "roster", "fights")] + [
            affray("fights", "export")
        ]

    before = everything()
    assert "already" in affray.refuses("fights", "restore", "ours.json")
    monkeypatch.setenv("AFFRAY_DB", str(places()))
    affray("fights", "restore", "ours.json")
    assert everything() == before
    affray("fights", "resume", 1)
    assert "oops" in affray("do", "redo")


def paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths(value[key], (*path, key))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("export") / "fights.db") as store:
        store.enrol([(ALDRIC, True), (ORC, False)])
        do(begin(store, "Aldric"), "hurt Orc 1", "undo", "next", "amend +1", "now Aldric attack = 20")
        text = archive.export(store)
    # Behind a function, since Hypothesis would print the whole text with each example.
    return lambda: text


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(0),
    st.sampled_from([None, -1, 0, 10**30, "", "{a.b}", "{", "\0", "\ud800", [], {}, [[]], True]),
)
def test_a_tampered_export_is_refused_or_restores_a_campaign_that_works(
    exported, tmp_path_factory, where, value
):
    data = json.loads(exported())
    *path, last = (every := list(paths(data))[1:])[where * 7919 % len(every)]
    holder = data
    for key in path:
        holder = holder[key]
    holder[last] = value
    data["checksum"] = archive._checksum({key: data[key] for key in ("campaign", "roster", "fights")})
    with Store(tmp_path_factory.mktemp("restored") / "fights.db") as store:
        try:
            archive.restore(store, json.dumps(data), "gift.json")
        except AffrayError:
            assert store.campaigns() == []
            return
        assert len(store.fights()) == 1
        store.roster()
        for line in ("why", "history", "undo", "undo", "undo", "redo", "next"):
            try:
                str(store.fight().do(line))
                store.fight().status()
            except AffrayError as error:
                assert str(error)  # noqa: PT017


def test_a_changed_export_is_refused(exported, tmp_path):
    with pytest.raises(AffrayError, match="changed or damaged"), Store(tmp_path / "new.db") as store:
        archive.restore(store, exported().replace('"level": 3', '"level": 9'), "ours.json")


def on_roster(store, name="Aldric"):
    return next(each["status"] for each in store.roster() if each["name"] == name)


@pytest.mark.parametrize(
    ("in_the_second", "left"),
    [("note prep", 9), ("hurt Aldric 4", 5), ("heal Aldric 2", 11), ("hurt Aldric 12", -3)],
)
def test_wounds_count_whichever_fight_is_played_last(store, in_the_second, left):
    first = begin(store, "Aldric", "Maud")
    do(first, "hurt Aldric 2")
    do(begin(store, "Aldric", "Maud"), in_the_second)
    do(first, "hurt Aldric 9", "mark Aldric cursed")
    for aldric in (on_roster(store), begin(store, "Aldric", "Maud")["Aldric"]):
        assert (aldric["hp"], aldric["standing"], aldric["conditions"]) == (left, left > 0, ["cursed"])


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.none() | st.tuples(st.integers(0, 9), st.integers(1, 2)), max_size=9))
def test_every_wound_counts_once_in_whatever_order_fights_are_opened_and_played(tmp_path_factory, moves):
    with Store(tmp_path_factory.mktemp("campaign") / "fights.db") as store:
        store.enrol([(ALDRIC, True), (ORC, False)])
        fights = [begin(store, "Aldric")]
        for move in moves:
            if move is None:
                fights.append(begin(store, "Aldric"))
            else:
                do(fights[move[0] % len(fights)], f"hurt Aldric {move[1]}")
        assert on_roster(store)["hp"] == 20 - sum(move[1] for move in moves if move)


def test_a_foe_of_a_characters_name_is_not_taken_for_him(store):
    do(begin(store, "Aldric"), "hurt Aldric 2")
    tables = [{"name": "Maud", "side": "party"}, ORC | {"name": "Aldric", "side": "foes"}]
    do(
        store.keep(Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=tables)))),
        "hurt Aldric 5",
    )
    assert on_roster(store)["hp"] == 18


def test_the_rosters_characters_show_which_side_is_the_players(store):
    tables = [{"name": "Orc", "side": "red", "orders": "person"}, {"name": "Aldric", "side": "blue"}]
    assert Fight.start(store.with_roster(Encounter(rules=["adnd"], combatant=tables))).status()[
        "players"
    ] == ["blue"]


def test_a_rehearsal_says_so(store):
    rehearsal = begin(store, "Aldric", rehearsal=True)
    assert ("is a rehearsal" in str(rehearsal.do("rest 3 days")), rehearsal.status()["rehearsal"]) == (
        True,
        True,
    )


def test_healing_to_spare_takes_away_no_later_wound(store):
    do(begin(store, "Aldric"), "hurt Aldric 10")
    second = begin(store, "Aldric")
    do(begin(store, "Aldric"), "heal Aldric 10")
    do(second, "heal Aldric 10", "hurt Aldric 8")
    assert on_roster(store)["hp"] == 12


def test_nor_does_the_healing_of_a_wound_that_is_then_dropped(store):
    do(first := begin(store, "Aldric"), "hurt Aldric 10")
    do(second := begin(store, "Aldric"), "heal Aldric 10")
    do(first, "drop 2")
    do(second, "hurt Aldric 6")
    assert on_roster(store)["hp"] == 14


def test_a_character_who_is_removed_and_added_comes_back_as_he_left(store):
    do(
        fight := begin(store, "Aldric", "Maud"),
        "hurt Aldric 7",
        "remove Aldric",
        "add Aldric to party",
        "hurt Aldric 5",
    )
    assert on_roster(store)["hp"] == 8
    with pytest.raises(AffrayError, match="in the fight already"):
        fight.do("add Aldric to party")


def test_a_few_keys_under_a_characters_name_go_over_the_rosters_sheet(store):
    tables = [{"name": "Aldric", "side": "party", "ac": 2}, {"name": "orc", "side": "foes"}]
    filled = store.with_roster(Encounter(rules=["adnd"], combatant=tables)).combatant[0]
    assert (filled["ac"], filled["level"], filled["weapons"]) == (2, 3, ["long sword"])


def test_a_character_who_is_renamed_in_a_fight_keeps_the_wounds_of_it(store):
    do(begin(store, "Aldric"), "set Aldric name Sir Aldo", "hurt Sir Aldo 9")
    assert begin(store, "Aldric")["Aldric"]["hp"] == 11


@pytest.mark.parametrize("span", ["", " for 3 rounds", " for 2 days"])
def test_secret_conditions_stay_secret_in_the_fights_that_follow(store, span):
    names = ("doomed", "smelly", "cursed")
    marks = (f"secretly mark {who} {name}{span}" for who in ("Aldric", "Maud") for name in names)
    do(begin(store, "Aldric", "Maud"), *marks)
    second = begin(store, "Aldric", "Maud")
    assert {*second["Maud"]["conditions"]} == {*names}

    def known(fight):
        return [name for name in names if name in f"{fight.status(players=True)} {fight.log(players=True)}"]

    assert known(second) == []
    third = begin(store, "Aldric", "Maud")
    assert known(third) == []
    do(third, "wait 3 days")
    assert known(third) == []
