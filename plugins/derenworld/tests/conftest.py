import pytest

from affray.testing import tiny_fight


@pytest.fixture
def dummy():
    def sheet(**keys):
        return {"stats": "AC 5; HD 4; hp 90; #AT 0"} | keys

    return sheet


@pytest.fixture
def orc():
    def sheet(**keys):
        return {"stats": "AC 6; HD 1; hp 30; #AT 1; D 1-8"} | keys

    return sheet


@pytest.fixture
def hero():
    """A character. Keys that AD&D does not know go under `derenworld`."""
    base = {"abilities", "armour", "shield", "weapons", "hands", "off_hand", "spells", "protection", "hp"}
    base |= {"side", "rank", "race", "traits", "proficiencies", "load", "specialisation"}

    def sheet(name="fighter", level=4, **keys):
        sheet = {"class": name, "level": level, "hp": 40, "weapons": ["long sword"], "derenworld": {}}
        for key, value in keys.items():
            (sheet if key in base else sheet["derenworld"])[key] = value
        return sheet

    return sheet


@pytest.fixture
def fight(dummy):
    """Open a fight with no surprise or morale. A lone sheet faces Bob, who has AC 5 and does nothing."""

    def open_(*sheets, without=(), rules=("derenworld",), **keys):
        sheets = sheets if len(sheets) > 1 else (*sheets, dummy())
        disable = ["adnd.surprise", "adnd.morale", *(f"derenworld.{name}" for name in without)]
        return tiny_fight(rules, *sheets, disable=disable, **keys)

    return open_


@pytest.fixture
def ac():
    """The armour class that an attack meets, from a 1 HD monster's roll: it hits AC 0 on 19."""

    def met(game, line="now Bob attack Ann"):
        roll = game.play(line, {"to hit": [2]}).roll("to hit")
        return -sum(each["value"] for each in roll["basis"][1:] if each["reason"] != "the repeated 20s")

    return met


@pytest.fixture
def first():
    """Dice that give the initiative to a side."""
    return lambda side: {"initiative": [6, 1] if side == "us" else [1, 6]}
