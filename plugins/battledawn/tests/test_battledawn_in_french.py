"""French that can be read aloud, and the French that a game master types."""

import re

import pytest

from affray import in_language
from affray_battledawn.sheet import Character


@pytest.fixture(autouse=True)
def french():
    with in_language("fr"):
        yield


@pytest.mark.parametrize(
    ("key", "french_name", "english"),
    [
        ("armour", "cuir", "leather"),
        ("armour", "cuir bouilli", "hardened leather"),
        ("armour", "Cotte de mailles", "chain"),
        ("shield", "rondache", "buckler"),
        ("shield", "pavois", "body"),
    ],
)
def test_armour_is_named_in_french(key, french_name, english):
    assert Character.model_validate({key: french_name}) == Character.model_validate({key: english})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("boit une potion", "Ann va utiliser une potion."),
        ("retarde son action", "Ann va retarder son action."),
        ("bat en retraite", "Ann va reculer."),
        ("attaque Bob en attaque agressive", "Ann va attaquer Bob (agressi"),
        ("attaque Bob avec un coup ciblé", "Ann va attaquer Bob (coup ciblé)."),
        ("donne une potion à Ann", "Ann va utiliser une potion sur Ann."),
    ],
)
def test_orders_are_understood_and_said_back(fight, line, expected):
    assert expected in str(fight({"potions": 1}, {}).do(f"Ann {line}"))


def test_the_figures_of_an_attack_between_units_say_what_they_count(fight):
    battle = fight({"unit": 100, "ranks": {"melee": 10}}, {"unit": 100})
    told = " ".join(str(battle.do("maintenant Ann attaque Bob")).split())
    assert re.search(
        r"et lui inflige \d+ pertes?\. \([\d ]+ points de dommages ; "
        r"il reste \d+ membres, avec \d+ points? de petits dégâts\)",
        told,
    )
