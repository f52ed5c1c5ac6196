import pytest

from affray.testing import tiny_fight

DUMMY = {"stats": "AC 5; HD 4; hp 40; #AT 0"}


@pytest.fixture
def fight():
    """Open a fight with no surprise or morale. A lone sheet faces Bob, who has AC 5 and does nothing."""

    def open_(*sheets, disable=("adnd.surprise", "adnd.morale"), modules=(), **keys):
        sheets = sheets if len(sheets) > 1 else (*sheets, DUMMY)
        return tiny_fight(["adnd", *modules], *sheets, disable=list(disable), **keys)

    return open_


@pytest.fixture
def hero():
    def sheet(name="fighter", level=1, **keys):
        return {"class": name, "level": level, "hp": 20, "weapons": ["long sword"]} | keys

    return sheet


@pytest.fixture
def monster():
    """Give a sheet with AC 5 and 30 hit points. At 4 hit dice it hits AC 10 on a 5, and saves as a fighter 4."""

    def sheet(special="", damage="D 1-4", hd=4, **keys):
        return {"stats": "; ".join(filter(None, [f"AC 5; HD {hd}; hp 30", damage, special]))} | keys

    return sheet


@pytest.fixture
def still(fight):
    """Open a fight in which nobody acts unless told to."""

    def open_(*sheets, **keys):
        game = fight(*sheets, **keys)
        for who in game.status()["combatants"]:
            game.play(f"{who['name']} pass")
        return game

    return open_


@pytest.fixture
def meet(still):
    """Open a still fight between Ann, who is a monster of the bestiary, and some others. Bob has AC 10 and 200 hp."""

    def open_(name, *others, hp=None, **keys):
        bob = {"class": "fighter", "level": 4, "hp": 200, "weapons": ["long sword"]}
        return still(
            {"from": name} | ({"hp": hp} if hp else {}), *(bob | each for each in others or [{}]), **keys
        )

    return open_
