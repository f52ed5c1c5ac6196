import pytest

from affray import AffrayError
from affray_polaris import Character, tables


def test_derived_attributes():
    sheet = Character(attributes={"FOR": 16, "CON": 15, "COO": 15, "ADA": 15, "PER": 12})
    assert (sheet.reaction, sheet.melee_damage, sheet.resistance, sheet.stun_threshold) == (13, 3, -3, 14)
    assert [sheet.levels[skill].level for skill in ("melee", "handguns", "bows")] == [5, 3, 0]


def test_melee_damage_by_strength():
    pairs = [-6, -6, -4, -4, -2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]
    assert [tables.melee_damage(strength) for strength in range(1, 25)] == pairs
    assert [tables.resistance(each) for each in (5, 6, 13, 17, 21, 22, 41, 42)] == [6, 4, 2, 1, 0, -1, -5, -6]


def test_french_names_make_the_same_sheet():
    french = {"attributs": {"Volonté": 14}, "compétences": {"Combat armé": 9}, "armure": {"tête": 4}}
    english = {"attributes": {"VOL": 14}, "skills": {"melee": 9}, "armour": {"head": 4}}
    assert Character(**french, bouclier="grand") == Character(**english, shield="large")


@pytest.mark.parametrize(
    ("name", "protection"), [("armure hydratante", 5), ("light hybrid diving armour", 10)]
)
def test_sample_armour(name, protection):
    assert set(Character(armour=name).protection.values()) == {protection}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"skills": {"mele": 3}}, 'Did you mean "melee"'),
        ({"weapons": ["sabr"]}, 'Did you mean "sabre"'),
        ({"armour": {"hed": 3}}, 'Did you mean "head"'),
        ({"attributes": {"FOR": 99}}, "50"),
        ({"weapons": [{"name": "gun", "skill": "handguns", "damage": "d6"}]}, "needs ranges"),
    ],
)
def test_bad_sheets(duel, keys, complaint):
    with pytest.raises(AffrayError, match=complaint):
        duel(keys)
