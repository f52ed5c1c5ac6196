"""What the readers of stat blocks and the look-ups say is in the reader's language, but for what they quote."""

import json
import os
import subprocess
import sys

import pytest

from affray import AffrayError, Setting, Unread, checked, in_language, translated
from affray.testing import install_pseudo_language, untranslated
from affray_adnd import AdndSheet
from affray_adnd.importing import read

PASTED = [
    "Orcs (3): AC 12; HD 1-4 hp; hp 3, 4; #AT 1 or 2; D 1-8/1-12; MV 9/15 swim; SZ 6' tall; ML 8; SV 14; MR some",
    "Stirges: AC var; hp 5, 6; #AT 1; D 1-3; SA blood drain; MV zz; SD resistant to cold",
    "Ann: HD F3-5; STR 17 (ring); #AT 1; D by weapon; AC 5 [12]",
    "Red dragon: AC 1; HD 9; #AT 3; D 1-8/1-8/3-30; SA breath, fear aura, sleep, flies",
    "Manticore: AC 4; HD 6; #AT 3; D 1-3/1-3/1-8; SA spikes, hug, rake, swallow, weak poison, summons wolves",
    "Wraith: AC 4; HD 5; D 1-6; SA paralysis, charm gaze for 3 rounds; SD silver to hit, regenerates except fire",
    "Name,AC,HD,#AT,Damage\nOrc,6,1,1,8-Jan\nElf,#REF!,1,1,1-6\nTotal,1,1,1,1\nRat,(2),1\nBat,,,,\nCat,1,1,1,1,1",
    "Bear Wolf\nArmor Class: 6 7\nHit Dice: 5 2\nMove: 12\nDamage: 1-6 2-5\nSize: L M S",
    '{"name": "Orc", "ac": 6, "hd": 1, "variants": [{"name": "Chief", "hd": 3}], "leaders": [{"name": "Bob"}]}',
    "AC 5; HD 900; D 1-6",
]


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    return install_pseudo_language("adnd")


def look_up(*words, **environment):
    command = [sys.executable, "-m", "affray", "adnd", *words]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | environment
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize("text", PASTED)
def test_the_doubts_of_an_import(text, pseudo):
    with in_language(pseudo):
        said = [
            translated(doubt)
            for each in read(text)
            for doubt in ([each.reason] if isinstance(each, Unread) else each.doubts)
        ]
    assert said
    assert not untranslated("\n".join(said), [text])


@pytest.mark.parametrize(
    "keys",
    [
        {"stats": "AC 5; AC 6"},
        {"damage": "9-2"},
        {"stats": "AC 5; Hdd 1"},
        {"saves": "1, 2"},
        {"size": "zz"},
        {"class": "thief", "level": 0},
        {"weapons": ["dagger +99"]},
        {"class": "thief", "off_hand": "short bow"},
    ],
    ids=str,
)
def test_a_sheet_that_is_wrong(keys, pseudo):
    with pytest.raises(AffrayError) as raised:
        checked(AdndSheet, keys, "")
    with in_language(pseudo):
        said = translated(str(raised.value))
    assert not untranslated(
        said.partition("." if "stats" in keys or "size" in keys else "\n")[0], [str(keys), "level"]
    )


def test_a_sheets_notes_stay_translatable(pseudo):
    sheet = checked(
        AdndSheet,
        {"stats": "AC 5 (4); HD 6; D 1-4; SA petrification"},
        "",
        Setting(frozenset(), (), "Medusa"),
    )
    with in_language(pseudo):
        assert "is read as 5" in sheet.notes
        assert not untranslated(translated(sheet.notes), ["petrification"])


@pytest.mark.parametrize(
    "words",
    [
        ["to-hit", "--hd", "3"],
        ["saves", "--class", "cleric"],
        ["weapons"],
        ["spells"],
        ["read", "Troll: AC 4; HD 6+6; #AT 3; D 5-8/5-8/2-12; SD regeneration; Spells: sleep"],
    ],
    ids=lambda words: words[0],
)
def test_the_look_ups(words, pseudo):
    assert not untranslated(look_up(*words, AFFRAY_LANG=pseudo), ["Ld", "regeneration"])


def test_the_spells_are_listed_alike_in_every_process():
    first, *others = (json.loads(look_up("spells", "--json", PYTHONHASHSEED=seed)) for seed in "123")
    assert others == [first, first]
