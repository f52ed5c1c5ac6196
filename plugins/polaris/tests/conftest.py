import pytest

from affray.testing import tiny_fight

# All attributes are 10: Réaction 10, stun threshold 10, no melee modifier, no resistance, aptitudes of 2.
PLAIN = {
    "skills": {"melee": 12, "handguns": 12, "rifles": 12, "automatic_fire": 12, "first_aid": 12},
    "weapons": [{"name": "sword", "damage": "2d10"}],
}
GUN = {"name": "gun", "skill": "handguns", "damage": "2d10", "ranges": [4, 20, 40, 80, 120], "ammo": 30}
GUN["modes"] = ["single", "burst", "long burst"]


@pytest.fixture
def duel():
    """Ann against Bob and any others, each a plain swordsman but for the keys given."""

    def start(ann=None, bob=None, *others, setting=None, **keys):
        sheets = [PLAIN | (each or {}) for each in (ann, bob, *others)]
        return tiny_fight(["polaris"], *sheets, options={"polaris": setting or {}}, **keys)

    return start


@pytest.fixture
def gunfight(duel):
    """The same, with Ann holding a gun at short range."""

    def start(gun=None, bob=None, *others, ann=None, distance=10, **keys):
        return duel({"weapons": [GUN | (gun or {})]} | (ann or {}), bob, *others, distance=distance, **keys)

    return start


@pytest.fixture
def chance():
    """The number that the first roll for a purpose needs, when a line is played."""
    return lambda fight, line, purpose="to hit": fight.play(line).roll(purpose)["needs"]


@pytest.fixture
def ticks():
    """Somebody's wounds, by severity and location."""

    def read(fight, name):
        rows = fight[name]["boxes"]["wounds"]
        return {(row, at): cell["ticked"] for row in rows for at, cell in rows[row].items() if cell["ticked"]}

    return read
