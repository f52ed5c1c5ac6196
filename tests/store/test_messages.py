"""Messages are still messages after the store and an export, and a hostile one in an export is refused."""

import json

import pytest

from affray import AffrayError, Encounter, Fight, in_language, translated
from affray.messages import Message
from affray.store import Store, archive, json_text
from affray.table.views.narration import explain, plain
from affray.table.views.posts import standings
from affray.testing import install_pseudo_language, untranslated

DUEL = Encounter(
    name="Ann",
    rules=["adnd"],
    combatant=[
        {"name": "Ann", "side": "us", "class": "fighter", "level": 3, "hp": 20, "weapons": ["long sword"]},
        {"name": "Bob", "side": "them", "stats": "AC 6; HD 3; hp 20; D 1-6"},
    ],
)
LINES = ["mark Bob blinded for 3 rounds", "Ann attack Bob", "next round", "rolls us real", "next round"]


def played(fight):
    for line in LINES:
        fight.do(line)
    return fight


def shown(fight):
    log, status = fight.log(), fight.status()
    texts = [who[key] or "" for who in status["combatants"] for key in ("summary", "order")]
    return "\n".join(
        [plain([*log.told(), *explain(log.events), *standings(status)]), *map(translated, texts)]
    )


@pytest.fixture
def exported(tmp_path):
    with Store(tmp_path / "ours.db") as store:
        played(store.keep(Fight.start(DUEL, seed=1)))
        return archive.export(store)


def test_a_fight_played_in_english_is_read_in_another_language_from_the_store_and_an_export(place, tmp_path):
    pseudo = install_pseudo_language("adnd")
    in_memory = played(Fight.start(DUEL, seed=1))
    with Store(place) as store, Store(tmp_path / "other.db") as other:
        played(store.keep(Fight.start(DUEL, seed=1)))
        archive.restore(other, text := archive.export(store), "ours.json")
        assert (json.loads(text)["affray"], archive.export(other)) == (3, text)
        english = shown(in_memory)
        for fight in (store.fight(plugins={}), other.fight(plugins={})):
            assert shown(fight) == english
            with in_language(pseudo):
                assert shown(fight) == shown(in_memory)
                assert not untranslated(shown(fight), ["Ann Bob us them"])


def test_every_part_of_a_message_is_kept():
    inner = Message("game", "light", None, "weight")
    text = Message("game", "{who:or} {n:.1f} {load}", {"who": ("Ann", inner), "n": 1.25, "load": inner})
    for read in (json_text.loads, json_text.loads_foreign):
        [back] = read(json_text.dumps([text]))
        assert (back, back.domain, back.template, back.values) == (text, "game", text.template, text.values)
        assert (back.values["load"].context, type(back.values["who"][1])) == ("weight", Message)


def stored(template, **values):
    return {"affray.message": ["affray", template, values]}


def nested(template, depth, innermost):
    for _ in range(depth):
        innermost = stored(template, a=innermost)
    return innermost


BAD = {
    "no list": ({"affray.message": "hello"}, "malformed"),
    "too few parts": ({"affray.message": ["affray"]}, "malformed"),
    "too many parts": ({"affray.message": ["affray", "a", None, "", ""]}, "malformed"),
    "a number for a template": ({"affray.message": ["affray", 3]}, "malformed"),
    "a list of values": ({"affray.message": ["affray", "{a}", [1]]}, "malformed"),
    "a table as a value": (stored("{a}", a={"b": 1}), "malformed"),
    "an open brace": (stored("{a", a=1), "malformed"),
    "an unknown form": (stored("{a:q}", a=1), "malformed"),
    "no such character": (stored("{a:c}", a=10**30), "malformed"),
    "a long separator": (stored("{a:" + "-" * 50_000 + "}", a=[""] * 50_000), "malformed"),
    "many fields": (stored("{a:+}" * 20_000, a=[""] * 20_000), "malformed"),
    "deep": (nested("{a}", 150, "x"), "nested more than 100 deep"),
    "doubling": (nested("{a}{a}", 60, "x"), "too long"),
    # It has no length in English, and would take 2**60 steps to translate.
    "doubling nothing": (nested("{a}{a}", 60, ""), "too long"),
    "many that are long": ([nested("{a}" * 10, 5, "x")] * 1000, "too long"),
}


def refusal(text, tmp_path):
    with Store(tmp_path / "new.db") as store, pytest.raises(AffrayError, match=r"^gift\.json: ") as refused:
        archive.restore(store, text, "gift.json")
    assert not (tmp_path / "new.db").exists()
    return str(refused.value)


@pytest.mark.parametrize("name", BAD)
@pytest.mark.timeout(60)
def test_a_bad_message_is_refused(exported, tmp_path, name):
    data, (text, says) = json.loads(exported), BAD[name]
    data["fights"][0]["commands"][1]["events"][0]["values"]["target"] = text
    data["checksum"] = archive._checksum({key: data[key] for key in ("campaign", "roster", "fights")})
    assert says in refusal(json.dumps(data), tmp_path)


def test_nesting_too_deep_for_python_is_refused(tmp_path):
    text = '{"affray.message": ["affray", "{a}", {"a": ' * 100_000 + '"x"' + "}]}" * 100_000
    assert "nested too deeply" in refusal(text, tmp_path)


def test_a_width_in_other_digits_takes_no_memory():
    assert json_text.loads_foreign(json.dumps(stored("{a:" + "٩" * 11 + "}", a=1))) == "1"


def test_messages_that_only_look_alike_stay_apart():
    inner = [Message("one", "orc"), Message("other", "orc"), "orc", 1, 1.0, True, "1", ("orc",)]
    written = [Message("one", "{what}", {"what": each}) for each in inner] * 2
    text = json_text.dumps(written)
    assert json_text.dumps(json_text.loads(text)) == text
