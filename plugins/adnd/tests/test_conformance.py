"""Every effect keeps the host's promises."""

from pathlib import Path
from typing import get_args

import pytest

from affray import Fight, load
from affray.testing import check_conformance
from affray_adnd import AdndSheet
from affray_adnd.power import EFFECTS, Trigger

EVERY_EFFECT = load(Path(__file__).with_name("encounters") / "every_effect.toml")
FOES = dict.fromkeys(table["side"] for table in EVERY_EFFECT.combatant if table["side"] != "party")


def test_the_sheets_use_every_effect_and_trigger():
    sheets = [who.sheet(AdndSheet) for who in Fight.start(EVERY_EFFECT).load().scene.combatants]
    powers = [
        power for sheet in sheets for power in (*sheet.powers, *sheet.spells, *sheet.item_powers.values())
    ]
    ours = {name for name, kind in EFFECTS.items() if kind.__module__.startswith("affray_adnd.")}
    assert {each.effect for power in powers for each in power.all_effects} == ours
    assert {power.trigger for power in powers} == {*get_args(Trigger)}


@pytest.mark.parametrize("foes", FOES)
def test_conformance(foes):
    combatants = tuple(table for table in EVERY_EFFECT.combatant if table["side"] in ("party", foes))
    check_conformance(EVERY_EFFECT.model_copy(update={"combatant": combatants}), fights=2)
