"""In a language with no Latin letter, nothing is left in English but what the user has written."""

import os
import subprocess
import sys

import pytest

from affray import AffrayError, in_language, translated
from affray.table.views.narration import explain, plain
from affray.testing import install_pseudo_language, untranslated
from affray_addon_initiative import plugin

GIVEN = ["Ann Bob Cid Dot us them zzz"]
ORDERS = [
    "rush bob", "set", "close bob", "charge bob", "leap bob", "subdue bob", "parry", "parry retreat", "dodge",
    "hesitate 3", "hesitate 30", "shout zzz", "shout", "attack bob", "flee",
]  # fmt: skip
LOOK_UPS = ["scale 12", "load --pounds 80", "load --armour leather", "segment 7 4 2", "segment 7 3 3"]


@pytest.fixture
def pseudo(monkeypatch, tmp_path):
    monkeypatch.setenv("AFFRAY_HOME", str(tmp_path))
    return install_pseudo_language("adnd", "addon_initiative")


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


@pytest.mark.parametrize("metres", [0, 5, 15, 200])
@pytest.mark.parametrize(
    "keys", [{"abilities": {"str": 18, "dex": 17}}, {"armour": "plate mail"}, {"load": 200}], ids=str
)
def test_every_order_and_its_refusal(fight, hero, mage, pseudo, keys, metres):
    options = {"addon_initiative": {"armour_types": True}}
    foes = [hero("pike", rolls="real"), mage("fireball", "magic missile")]
    game = fight(hero("spear", hp=900, **keys), *foes, distance=metres, options=options, surprise=[1, 4])
    with in_language(pseudo):
        shown = [plain(game.log().told())]
        for order in ORDERS:
            shown += [told(game, line) for line in (f"Ann {order}", "next round")]
            while game.status()["waiting_for"]:
                shown.append(told(game, "roll"))
    left = untranslated("\n".join(shown), GIVEN)
    assert not left, "\n".join(left)


@pytest.mark.parametrize("words", LOOK_UPS)
def test_the_look_ups(words, pseudo):
    environment = os.environ | {"AFFRAY_LANG": pseudo, "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-m", "affray", "addon_initiative", *words.split()]
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert done.stdout or done.stderr
    assert not untranslated(done.stdout + done.stderr, GIVEN)
