"""A store and an export of each schema, which every later version must open whole. Never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from affray import AffrayError, in_language, installed
from affray.store import Store, archive, seats
from affray.testing import install_pseudo_language

KEPT = Path(__file__).with_name("kept")


@pytest.fixture(
    params=[(file.stem, kind) for file in sorted(KEPT.glob("*.sqlite")) for kind in ("store", "export")],
    ids=str,
)
def kept(request, tmp_path):
    version, kind = request.param
    if kind == "store":
        shutil.copy(KEPT / f"{version}.sqlite", tmp_path / "old.db")
    with Store(tmp_path / "old.db") as store:
        if kind == "export":
            archive.restore(store, (KEPT / f"{version}.export.json").read_text(encoding="utf-8"), version)
        yield store, json.loads((KEPT / f"{version}.facts.json").read_text(encoding="utf-8"))


def test_it_reads_as_it_did_with_no_plugin(kept):
    store, facts = kept
    assert ([each["name"] for each in store.roster()], len(store.fights())) == (["Aldric"], len(facts))
    for number, expected in enumerate(facts, 1):
        fight = store.fight(number, plugins={})
        status, log = fight.status(), fight.log()
        wait = status["waiting_for"]
        assert {key: status[key] for key in ("name", "round", "over")} | {
            "waiting_for": wait and [wait["who"], wait["about"]],
            "events": len(log.events),
            "gauges": {
                who["name"]: [gauge["value"] for gauge in who["gauges"]] for who in status["combatants"]
            },
        } == expected
        assert expected["over"] or "Note: A third" in str(log)


def test_its_paused_fights_play_on(kept):
    store, facts = kept
    for number in [number for number, expected in enumerate(facts, 1) if expected["waiting_for"]]:
        fight = store.fight(number)
        try:
            fight.do("roll")
        except AffrayError as error:
            assert '"again"' in str(error)  # noqa: PT017
            fight.do("again")
        fight.do("auto")
        assert fight.status()["over"]


@pytest.mark.parametrize("kept", [("0002", "store"), ("0002", "export")], indirect=True, ids=str)
def test_its_saved_encounter_is_there(kept):
    store, _ = kept
    (saved,) = store.encounters().values()
    assert (saved["name"], saved["combatant"][2]["name"]) == ("The toll bridge", "Maître Éloi")


@pytest.mark.parametrize("kept", [("0002", "store")], indirect=True, ids=str)
def test_its_seat_is_still_held(kept):
    store, _ = kept
    assert seats.claims(store) == [("ab" * 32, "Aldric", True)]


@pytest.mark.parametrize("kept", [("0002", "store"), ("0002", "export")], indirect=True, ids=str)
def test_what_it_stored_as_messages_is_told_in_french(kept):
    store, _ = kept
    with in_language("fr"):
        assert "Hobgoblin 1 a 5 points de vie." in str(store.fight(1).log())


@pytest.mark.parametrize("kept", [("0.1.0", "store"), ("0.1.0", "export")], indirect=True, ids=str)
def test_what_it_told_in_english_is_still_english_in_another_language(kept):
    store, facts = kept
    pseudo = install_pseudo_language(*installed())
    for number in range(1, len(facts) + 1):
        log = store.fight(number).log()
        english = [event["text"] for event in log.documents()]
        with in_language(pseudo):
            assert [event["text"] for event in log.documents()] == english
            assert all(text in str(log) for text in english[:3])
