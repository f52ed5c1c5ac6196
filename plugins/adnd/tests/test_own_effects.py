"""An effect that a plugin declares: saves for half, and the mistakes of its author."""

import inspect

import pytest

import affray
from affray import Blow, PluginError, deal
from affray.testing import tiny_fight
from affray_adnd import Effect, effect
from affray_adnd.power import EFFECTS


@pytest.fixture(autouse=True)
def _forget_the_effect():
    yield
    EFFECTS.pop("sip", None)


def moth_fight(effects, plugins=()):
    power = {"name": "kiss", "trigger": "hit", "save": "halves", "effects": effects}
    sheets = (
        {"class": "fighter", "level": 3, "hp": 20},
        {"stats": "AC 6; HD 3; hp 9; D 1-2", "powers": [power]},
    )
    return tiny_fight(["adnd", *plugins], *sheets, disable=["adnd.surprise"])


@pytest.mark.parametrize(
    ("halves", "save", "lost"), [(False, 20, 0), (False, 1, 6), (True, 20, 3), (True, 1, 6)]
)
def test_a_save_for_half_negates_an_effect_that_cannot_be_halved(halves, save, lost):
    @effect("sip")
    class Sip(Effect):
        can_be_halved = halves

        def apply(self, ctx, use):
            ctx.then(deal(Blow(3 if halves and use.halved else 6)))

    fight = moth_fight(["sip"])
    fight.do(f"now Bob attack Ann = 18 1 {save}")
    assert fight["Ann"]["hp"] == 19 - lost


def test_every_effect_that_heeds_a_save_for_half_is_given_one():
    heeding = {name for name, kind in EFFECTS.items() if "use.halved" in inspect.getsource(kind.apply)}
    assert heeding == {name for name, kind in EFFECTS.items() if kind.can_be_halved}


def test_a_save_for_half_negates_a_drain_and_halves_a_condition():
    fight = moth_fight(["drain", {"effect": "condition", "name": "blinded", "rounds": "6"}])
    outcome = fight.play("now Bob attack Ann = 18 1 20")
    assert "for 3 rounds" in outcome.text
    assert (fight["Ann"]["hp"], "level" in outcome.text) == (19, False)


@pytest.mark.parametrize(
    ("name", "method", "fault"),
    [
        ("sip", "aply(self, ctx, use)", r'No rule calls Sip\.aply\. Did you mean "apply"'),
        ("sip", "wroth(self, ctx, power, who)", 'Did you mean "worth"'),
        ("sip", "describe(self, ctx)", r"Sip\.describe must take \(self\)"),
        ("sip", "apply(self, ctx)", r"Sip\.apply must take \(self, ctx, use\)"),
        ("drain", "apply(self, ctx, use)", 'affray_adnd already has an effect "drain"'),
    ],
)
def test_a_mistake_in_an_effect_is_named_with_its_file_and_line(tmp_path, name, method, fault):
    with pytest.raises(PluginError, match=rf"leech\.py failed to load: .*{fault}.*\(line 4\)"):
        loaded(tmp_path, name, f"{method}: pass")


def loaded(folder, name, method):
    (file := folder / "leech.py").write_text(
        "from affray import Plugin\nfrom affray_adnd import Effect, effect\n"
        f"plugin = Plugin('leech', requires=['adnd'])\n@effect('{name}')\nclass Sip(Effect):\n    def {method}\n"
    )
    return affray.installed(file)["leech"]


def test_an_effect_that_fails_is_blamed_on_its_own_plugin(tmp_path):
    fight = moth_fight(["sip"], [loaded(tmp_path, "sip", "apply(self, ctx, use): 1 / 0")])
    with pytest.raises(PluginError, match=r"leech failed: ZeroDivisionError.*leech\.py, line 6"):
        fight.do("now Bob attack Ann = 18 1 1")


def test_an_effect_that_does_nothing_is_not_played(tmp_path):
    fight = moth_fight(["sip"], [loaded(tmp_path, "sip", "perform(self, ctx, use): pass")])
    assert fight["Bob"]["not_played"] == ["kiss: sip"]
