"""In a language with no Latin letter, nothing that Polaris says is left in English."""

import os
import subprocess
import sys

import pytest

from affray import AffrayError, Encounter, Fight, in_language, translated
from affray.table.views.narration import explain, plain
from affray.testing import install_pseudo_language, untranslated

SHEET = {
    "skills": {
        "melee": 12,
        "handguns": 12,
        "rifles": 12,
        "medicine": 12,
        "surgery": 12,
        "polaris_mastery": 10,
    },
    "weapons": ["axe", "pistol", {"like": "assault rifle", "ammunition": "expanding"}, "grenade", "speargun"],
    "armour": "kevlar vest",
    "shield": "medium",
    "powers": {"Zzz": 10},
}
LINES = """
help Ann
Ann attack Bob offensive left leg rush
Bob shoot Ann assault rifle burst for damage slow pace crouch
next
Ann attack Bob attacks 2 flank off hand
Bob shoot Ann pistol aim 2 delay 2 small spot
next
now Ann attack Bob grapple
now Ann attack Bob charge
now Ann shoot Bob pistol long burst
now Ann shoot Bob pistol maximum
now Ann shoot Bob speargun
now Ann shoot Bob speargun
now Ann shoot Bob pistol two weapons water 10
now Ann reload
now Ann unjam
now Ann suppress Bob assault rifle bullets 15 widen 1
now Ann throw Bob
now Ann defend step back
now Ann retreat
now Ann move Bob fast
now Ann withdraw
now Ann luck
now Ann test heavy melee fairly hard for balance Bob versus réaction
now Ann test FOR
now Ann test athletics
now Ann hold breath
now Ann unleash Bob
now Bob unleash uncontrolled
now Bob suffer critical head
now Bob suffer mortal left arm
now Ann stabilise Bob no kit
wait 12 minutes
now Ann stabilise Bob left leg
now Bob withdraw
now Ann finish off Bob left leg
now Ann treat Bob
wait 5 days
heal Bob 12
rest 3 weeks
now Ann suffer destroyed right arm
heal Ann 60
now Ann shoot Bob assault rifle
now Ann attack Bob
now Ann surrender
""".strip().splitlines()
GIVEN = ["Ann Bob us them Zzz polaris"]


@pytest.fixture
def pseudo():
    return install_pseudo_language("polaris")


def told(fight):
    texts = [text for who in fight.status()["combatants"] for text in (who["summary"], *who["not_played"])]
    events = [event for event in fight.log().events if event["kind"].startswith("polaris.")]
    return [plain(explain(events)), *map(translated, texts)]


def test_every_action_and_its_refusals(pseudo):
    sides = [SHEET | {"name": "Ann", "side": "us"}, SHEET | {"name": "Bob", "side": "them"}]
    shown = []
    with in_language(pseudo):
        for seed in range(8):
            fight = Fight.start(Encounter(rules=["polaris"], combatant=sides, distance=2), seed=seed)
            for line in LINES:
                try:
                    shown.append(plain(fight.do(line).told()))
                except AffrayError as error:
                    shown.append(translated(str(error)))
            shown += told(fight)
    assert not (left := untranslated("\n".join(shown), GIVEN)), "\n".join(left)


@pytest.mark.parametrize("weapon", ["axe", "pistol"])
def test_every_catastrophe(duel, pseudo, weapon):
    with in_language(pseudo):
        for row in range(1, 11):
            fight = duel({"weapons": [weapon], "skills": {"melee": -5, "handguns": -5}}, {"weapons": []})
            fight.play("now Ann attack Bob", {"to hit": [19], "catastrophe": [row]})
            assert not untranslated("\n".join(told(fight)), GIVEN)


@pytest.mark.parametrize(
    "keys",
    [
        {"weapons": [{"like": "pistol", "skill": "melee"}]},
        {"weapons": [{"like": "axe", "skill": "heavy_guns"}]},
        {"weapons": [{"name": "Zzz"}]},
        {"weapons": ["axe", "axe"]},
        {"powers": {"": 3}},
    ],
)
def test_bad_sheets(duel, pseudo, keys):
    with in_language(pseudo):
        with pytest.raises(AffrayError) as refusal:
            duel(keys)
        assert not untranslated(translated(str(refusal.value)), [*GIVEN, *keys])


@pytest.mark.parametrize(
    "line", ["sonscan solid", "sonscan broken", "margin 7", "wound 27 head", "incident 59", "gear"]
)
def test_look_ups(pseudo, line):
    command = [sys.executable, "-m", "affray", "polaris", *line.split()]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", env=os.environ | {"AFFRAY_LANG": pseudo}
    )
    assert (shown := done.stdout + done.stderr)
    assert not untranslated(shown)
