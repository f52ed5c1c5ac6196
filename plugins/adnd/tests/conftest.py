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
