"""Forms from any model, drafts, and what the campaign keeps. No browser is needed."""

import copy
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import Field

from affray import AffrayError, Fight, Model, Plugin, Sheet, in_language, installed, load, translated
from affray.store import Store, archive
from affray.table.files.examples import examples as offered
from affray.table.files.writing import encounter_as_toml
from affray.web.preparing import encounters, sheets
from affray.web.preparing.campaign import campaign_page
from affray.web.preparing.edits import Edit, apply
from affray.web.templating import fragment, macro

PLUGINS = installed().usable()[0]
EXAMPLES = offered(PLUGINS)


def leaves(fields):
    return [leaf for each in fields for leaf in (leaves(each.children) if each.children else [each])]


def test_every_example_is_offered(examples):
    files = [each for each in examples.rglob("*.toml") if each.name != "party.toml"]
    assert {load(each).name for each in files} <= EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_goes_through_the_builder_and_a_file_unchanged(name):
    draft = copy.deepcopy(EXAMPLES[name])
    builder = encounters.builder_of(draft, list(range(len(draft["combatant"]))), {}, PLUGINS)
    rows = [row for rows in builder.sides.values() for row in rows]
    assert [builder.fault, *(row.reading.fault for row in rows)] == [""] * (len(rows) + 1)
    assert "Undefined" not in fragment("builder", builder=builder, plugins=PLUGINS)
    # Each field is typed again just as it is shown.
    for each in leaves([field for row in rows for field in row.fields]):
        if each.kind in ("text", "value", "numbers") and each.value:
            apply(draft, Edit(path=list(each.path), how=each.kind, value=each.value))
    again = encounters.from_file(encounter_as_toml(encounters.finished(draft)).encode(), "it")
    with Store() as store:
        one, other = (
            Fight.start(encounters.ready(store, each, PLUGINS), seed=1).status()
            for each in (EXAMPLES[name], again)
        )
    assert one == other
    assert one["players"] == builder.players != [] or "players" not in draft


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("system", [name for name, plugin in PLUGINS.items() if plugin.sheet])
def test_each_suggested_word_is_taken(system, language):
    faults = []
    with in_language(language):
        for field in sheets.sheet_fields({}, system, PLUGINS):
            # The long lists have tests of their own.
            for word in map(translated, field.words[:: 1 + len(field.words) // 60]):
                value = {"list": [word], "table": {word: 10}}.get(field.kind, word)
                table = (
                    {"name": "Ann", "system": system, "class": "fighter"}
                    if system == "adnd"
                    else {"name": "Ann", "system": system}
                )
                faults += filter(None, [sheets.read_alone(table | {field.path[0]: value}, PLUGINS).fault])
    assert faults == []


class Claw(Model):
    reach: float = 1.0


class Beast(Sheet):
    mood: Literal["calm", "cross"] = "calm"
    tame: bool = False
    claws: tuple[Claw, ...] = ()
    tricks: dict[str, int] = Field(default_factory=dict)
    cry: str = ""


def test_a_strangers_game_gets_a_form():
    plugins, table = {"zoo": Plugin("zoo", sheet=Beast)}, {"name": "Rex", "system": "zoo"}
    kinds = {
        each.label: each.kind for each in sheets.sheet_fields(table, "zoo", plugins) if each.section == ""
    }
    assert kinds == {"mood": "choice", "tame": "choice", "claws": "list", "tricks": "table", "cry": "text"}
    for path, how, value in [
        (["claws"], "append", {}),
        (["claws", 0, "reach"], "value", "1,5"),
        (["tricks"], "key", "sit"),
        (["tricks", "sit"], "value", "3"),
        (["cry"], "text", "12"),
    ]:
        apply(table, Edit(path=path, how=how, value=value))
    assert table == {
        "name": "Rex",
        "system": "zoo",
        "claws": [{"reach": 1.5}],
        "tricks": {"sit": 3},
        "cry": "12",
    }
    assert sheets.read_alone(table, plugins).fault == ""


VALUES = st.recursive(
    st.booleans() | st.integers(-5, 30) | st.text("ab1 /", max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["name", "str", "x"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(["adnd", "battledawn", "d20pool", "polaris"]), st.data())
def test_a_sheet_of_any_shape_is_shown_with_all_its_keys(system, data):
    keys = [*PLUGINS[system].sheet.hints(), "rank", "battledawn", "unknown"]
    table = data.draw(st.dictionaries(st.sampled_from(keys), VALUES, max_size=4))
    fields = sheets.sheet_fields(table, system, PLUGINS)
    assert table.keys() <= {each.path[0] for each in fields}
    assert 'id="name"' in macro("fields", "sheet", table, fields, False)


def test_the_players_are_not_told_of_a_hidden_foe_by_the_fights_name():
    foes = [{"name": "Orc", "side": "foes"}, {"name": "Shaman", "side": "foes", "hidden": True}]
    assert encounters.finished({"combatant": [{"name": "Ann", "side": "party"}, *foes]})["name"] == "Orc"


def test_nothing_saved_is_replaced_unasked_and_an_export_has_it_all(tmp_path):
    ann = {"name": "Ann", "system": "adnd", "class": "thief"}
    with Store() as store, Store(tmp_path / "other.db") as other:
        store.save_encounter(EXAMPLES["The crypt"])
        sheets.enrol(store, ann, PLUGINS, character=True, replacing="")
        with pytest.raises(AffrayError, match="already"):
            store.save_encounter({"name": "the CRYPT"})
        with pytest.raises(AffrayError, match="already"):
            sheets.enrol(store, ann | {"level": 2}, PLUGINS, character=True, replacing="")
        sheets.enrol(store, ann | {"name": "Anna"}, PLUGINS, character=True, replacing="Ann")
        archive.restore(other, archive.export(store), "it")
        assert (other.encounters(), list(other.enrolled())) == ({"thecrypt": EXAMPLES["The crypt"]}, ["anna"])


def test_every_fight_is_listed_by_its_foes_if_it_has_no_name(examples):
    fight = Fight.start(load(examples / "skirmish.toml").model_copy(update={"name": "A fight"}))
    with Store() as store:
        for _ in range(35):
            store.keep(fight)
        shown = campaign_page(store, "")
    assert (shown.count(". Orc</b>"), shown.count("<time")) == (35, 35)


def test_a_sheets_reading_has_the_armour_class_of_its_gear_and_what_it_carries():
    table = {"name": "Ann", "system": "adnd", "class": "fighter", "level": 2, "armour": "chain mail"}
    reading = sheets.read_alone(table | {"shield": True, "items": "2 potions of healing"}, PLUGINS)
    assert "AC 4" in reading.summary
    assert "Carries: potion of healing ×2" in reading.lines
