import pytest

from affray.testing import tiny_fight

QUIET = ("addon_initiative.surprise", "adnd.surprise", "adnd.morale")


@pytest.fixture
def fight():
    """Open a fight in contact, with no surprise unless its two dice are given."""

    def open_(*sheets, disable=(), surprise=None, rules=("adnd", "addon_initiative"), distance=0, **keys):
        off = [*(QUIET[1:] if surprise else QUIET), *(f"addon_initiative.{name}" for name in disable)]
        if surprise:
            keys["script"] = {"surprise": surprise}
        return tiny_fight(rules, *sheets, disable=off, distance=distance, **keys)

    return open_


@pytest.fixture
def hero():
    def sheet(*weapons, **keys):
        return {"class": "fighter", "level": 1, "hp": 90, "weapons": list(weapons or ["long sword"])} | keys

    return sheet


@pytest.fixture
def mage(hero):
    def sheet(*spells, **keys):
        return hero("dagger", level=9, spells=list(spells), **{"class": "magic-user"}) | keys

    return sheet


@pytest.fixture
def post():
    """Somebody with AC 5 who does nothing."""
    return {"stats": "AC 5; HD 4; hp 400; #AT 0"}


@pytest.fixture
def blows():
    """Play a round, and return who rolled to hit on which segment. Every blow misses unless told otherwise."""

    def play(fight, *dice, **script):
        script = {purpose.replace("_", " "): faces for purpose, faces in script.items()}
        outcome = fight.play("next round", {"initiative": dice} | script)
        return [
            (roll["who"], int(event["when"].split()[1]))
            for event in outcome.events
            for roll in event["rolls"]
            if roll["purpose"] == "to hit"
        ]

    return play
