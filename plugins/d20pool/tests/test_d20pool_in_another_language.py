"""In a language with no Latin letter, nothing is left in English but what the user has written."""

import os
import subprocess
import sys

import pytest

from affray import AffrayError, checked, in_language, translated
from affray.table.views.narration import explain, plain
from affray.testing import install_pseudo_language, untranslated
from affray_d20pool import Character
from affray_d20pool.grapple import GRAPPLED
from affray_d20pool.prone import PRONE

NAMES = "Ann Bob Cid sword bow bolt mend glow zzz Shines Swim strke"
RANGER = {
    "class": "ranger",
    "potions": 1,
    "poisons": 2,
    "mana": 3,
    "skills": {"strike": 12, "dodge": 10, "wrestle": 10, "run": 10, "swim": 9},
    "weapons": [{"name": "sword", "damage": 4}, {"name": "bow", "damage": 4, "skill": "straight_shot"}],
    "spells": [
        {"name": "bolt", "damage": 2, "squares": 2, "cost": 2, "knocks_down": True},
        {"name": "mend", "heal": 2},
        {"name": "glow", "effect": "Shines"},
    ],
}
ASSIGNMENTS = [
    "3 19 strike bob", "19 strike bob concentrate", "3 strike", "3 3 dodge", "4 dodge", "dodge", "3", "else stop",
    "3 strke", "3 dodge zzz", "3 strike zzz", "3 strike bob cid", "3 strike ann", "3 cast", "3 walk back bob",
    "3 walk 9 m", "3 run 20 m", "3 stand", "3 escape", "3 climb needs 4", "3 climb needs 2", "3 walk concentrate",
    "3 7 drink", "3 7 poison", "3 7 bolt bob", "3 wrestle bob, 7 walk", "3 wrestle bob, 7 run", "3 dodge else",
    "3 dodge else 19 dodge", "3 shoot bob", "3 walk", "3 climb",
    "3 run back, 7 run to bob, 9 walk back, 14 walk to bob, 19 poison",
    "3 bolt bob, 7 glow, 9 dodge, 14 mend, 19 drink", "3 7 swim needs 2, 9 wrestle bob",
    "11 climb concentrate, 3 dodge",
]  # fmt: skip
ORDERS = [
    "suggest", "shoot bob", "dodge", "wrestle bob", "escape", "stand", "advance bob", "withdraw", "drink", "poison",
    "cast", "cast bolt bob", "task", "task climb needs 2", "attack bob concentrate", "assign 3 dodge",
]  # fmt: skip


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    return install_pseudo_language("d20pool")


def told(at, line):
    try:
        reply = at.fight.do(line)
    except AffrayError as error:
        return translated(str(error))
    return plain([*reply.told(), *explain(reply.events)])


@pytest.mark.parametrize("condition", [None, PRONE, GRAPPLED], ids=["free", "prone", "held"])
def test_every_use_of_the_dice_and_its_refusal(table, pseudo, condition):
    lines = [f"Ann assign {each}" for each in ASSIGNMENTS]
    lines += [f"{now}Ann {each}" for each in ORDERS for now in ("", "now ")]
    left = []
    for line in lines:
        at = table(RANGER, {"weapons": []}, {})
        if condition:
            at.set("Ann", condition, 1)
        at.roll(3, 7, 9, 11 if "11" in line else 14, 19)
        with in_language(pseudo):
            # An assignment is quoted as it was typed.
            shown = told(at, line).replace(line.partition("assign ")[2] or "\0", "")
        left += untranslated(shown, [NAMES, "else", "strike" * ("strke" in line)])
    assert not left, "\n".join(dict.fromkeys(left))


def test_what_stands_beside_a_name(table, pseudo):
    (ann, *_) = table(RANGER).fight.status()["combatants"]
    with in_language(pseudo):
        assert not untranslated("\n".join(map(translated, [ann["summary"], *ann["not_played"]])), [NAMES])


@pytest.mark.parametrize(
    "keys",
    [
        {"r1": "1d6!"},
        {"skills": {"dodgee": 3}},
        {"skills": {"dodge": 3, "Esquive": 3}},
        {"weapons": [{"name": "a,b", "damage": 1}]},
        {"weapons": [{"name": "bow", "damage": 1, "range": "far"}]},
        {"spells": [{"name": "bolt", "damage": 1, "heal": 1}]},
    ],
    ids=str,
)
def test_a_sheet_that_is_wrong(keys, pseudo):
    with pytest.raises(AffrayError) as raised:
        checked(Character, keys, "")
    with in_language(pseudo):
        assert not untranslated(translated(str(raised.value)), [str(keys), "dodge"])


@pytest.mark.parametrize("words", [["task", "9"], ["skills"]], ids=lambda words: words[0])
def test_the_look_ups(words, pseudo):
    environment = os.environ | {"AFFRAY_LANG": pseudo, "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "affray", "d20pool", *words]
    shown = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=True).stdout
    # The last column of the skills gives their French names.
    assert not untranslated(
        "\n".join(line[:30] if words == ["skills"] else line for line in shown.splitlines())
    )
