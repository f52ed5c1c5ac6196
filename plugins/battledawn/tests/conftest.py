"""The ordinary soldier has step 6 (d10) to hit Defence 7, and step 10 (d10+d6) against armour 3.

His wound threshold is 8, he falls at 24 and dies at 32. Dexterity, Strength and Toughness are step 5 (d8).
"""

import pytest

from affray.testing import tiny_fight
from affray_battledawn.game import SOLDIER


@pytest.fixture(scope="session")
def fight():
    """Open a fight between soldiers, each changed by the keys given. `unit` and `leads` need no table."""

    def sheet(keys):
        place = {key: keys[key] for key in ("unit", "leads", "commander") if key in keys}
        others = {key: value for key, value in keys.items() if key not in place}
        return {**SOLDIER.sheet, **others, "battledawn": place}

    def open_fight(*sheets, options=None, **keys):
        settings = {"battledawn": options or {}}
        return tiny_fight(["battledawn"], *map(sheet, sheets or ({}, {})), options=settings, **keys)

    return open_fight


@pytest.fixture(scope="session")
def seen():
    """Return a combatant's entry in the status."""
    return lambda fight, name: next(who for who in fight.status()["combatants"] if who["name"] == name)
