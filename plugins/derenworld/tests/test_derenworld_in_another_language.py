"""In a language with no Latin letter, nothing is left in English but what the user has written."""

import os
import subprocess
import sys

import pytest

from affray import AffrayError, in_language, translated
from affray.table.views.narration import explain, plain
from affray.testing import install_pseudo_language, untranslated
from affray_derenworld import plugin
from affray_derenworld.tables import STYLES

GIVEN = ["Ann Bob Cid Dot us them zzz"]
ORDERS = [
    "parry", "cover", "punch bob parry 1", "punch bob called", "kick bob called", "aim bob", "aim bob eye", "shoot bob",
    "hurl bob", "stalk bob", "stalk bob assassinate", "evade", "tumble", "ambush", "charge bob", "overbear bob",
    "bypass cid", "flee", "retreat", "grapple bob called", "grab bob weapon", "grab bob worn small", "break free",
    "stow", "rearm", "attack bob", "cast death's door on dot", "cast cure light wounds on dot",
]  # fmt: skip
HEROES = {
    "master": {
        "level": 14, "shield": "large", "kg": 40, "weapons": ["long sword", "short bow"],
        "mastery": {"weapon": "long sword", "slots": 6}, "styles": ["archery", "shield", "martial_arts"],
    },
    "kicker": {"styles": ["martial_arts"], "martial": "kicker", "tumbling": True, "weapons": []},
    "acrobat": {"name": "thief", "level": 19, "thief": "acrobat", "off_hand": "dagger", "traits": ["mounted"]},
    "adventurer": {"name": "thief", "thief": "adventurer", "weapons": ["dagger", "long bow"]},
    "monk": {"name": "monk", "level": 9, "weapons": []},
    "cleric": {"name": "cleric", "level": 5, "weapons": ["staff"], "spells": ["death's door", "cure light wounds"]},
}  # fmt: skip
LOOK_UPS = [
    "encumbrance --str 18/76 --kg 120", "encumbrance --str zzz", "spell-recovery --levels 3 --score 17",
    "training --int 10", "slots --class fighter --level 7", "coins --gp 1500", "coins --gp 90000",
]  # fmt: skip


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    return install_pseudo_language("adnd", "derenworld")


def told(game, line):
    try:
        reply = game.do(line)
    except AffrayError as error:
        return translated(str(error))
    timeline = [translated(each["text"]) for each in game.status()["timeline"]]
    return "\n".join([plain([*reply.told(), *explain(reply.events)]), *timeline])


def test_the_lines_below_reach_every_action():
    actions = {action.name for rule in plugin.rules.values() for action in rule.actions}
    assert [name for name in actions if not any(each.startswith(name) for each in ORDERS)] == []


@pytest.mark.parametrize("metres", [0, 12])
@pytest.mark.parametrize("who", HEROES)
def test_every_order_and_its_refusal(fight, hero, orc, pseudo, who, metres):
    game = fight(hero(**HEROES[who]), orc(), orc(rank="rear"), hero(side="us"), distance=metres)
    with in_language(pseudo):
        shown = [plain(game.log().told()), told(game, "hurt Dot 42")]
        for order in ORDERS if who == "cleric" else ORDERS[:-2]:
            shown += [
                told(game, line) for line in ("heal Ann 40", "heal Bob 30", f"Ann {order}", "next round")
            ]
    left = untranslated("\n".join(shown), GIVEN)
    assert not left, "\n".join(left)


@pytest.mark.parametrize(
    "keys",
    [
        {"styles": ["zzz"]},
        {"styles": ["shield", "two_weapon"], "off_hand": "long sword", "learning": "shield"},
        {"styles": ["martial_arts"], "martial": "kicker", "armour": "plate mail"},
        {"mastery": {"weapon": "dagger", "slots": 5, "design": "long sword"}, "abilities": {"int": 3}},
        {"favourite": "long sword"},
        {"thief": "monk", "buckler": "weapon"},
        {"name": "magic-user", "spells": ["sleep", "sleep"]},
    ],
    ids=str,
)
def test_a_sheet_that_is_refused(fight, hero, pseudo, keys):
    with pytest.raises(AffrayError) as raised:
        fight(hero(**keys))
    with in_language(pseudo):
        # The sheet's own keys and values are quoted as they are written.
        quoted = ["combatant derenworld", str(keys), *STYLES]
        assert not untranslated(translated(str(raised.value)), GIVEN + quoted)


@pytest.mark.parametrize("words", LOOK_UPS)
def test_the_look_ups(words, pseudo):
    environment = os.environ | {"AFFRAY_LANG": pseudo, "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "affray", "derenworld", *words.split()]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert done.stdout or done.stderr
    assert not untranslated(done.stdout + done.stderr, GIVEN)
