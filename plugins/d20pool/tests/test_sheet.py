import pytest

from affray import AffrayError
from affray.testing import tiny_fight
from affray_d20pool.prone import PRONE


def test_a_sheet_in_french():
    french = {
        "classe": "rôdeur",
        "niveau": 3,
        "PV": 27,
        "armure": 2,
        "Compétences": {"Esquive": 10, "Tirer droit": 11, "reception": 4},
        "armes": [{"nom": "arbalète", "compétence": "Tirer droit", "dégâts": "1d6", "portée": "20 cases"}],
        "sorts": [{"nom": "soin", "coût": 2, "soin": "1d8"}],
    }
    fight = tiny_fight(["d20pool"], french, {"hp": 9}, distance=20)
    assert fight["Ann"]["summary"] == "armour 2, Dodge 10, Straight Shot 11, Landing 4, Concentration"
    fight.play("now Ann tirer droit Bob = 11 4")
    assert (fight["Ann"]["hp"], fight["Bob"]["hp"]) == (27, 5)


@pytest.mark.parametrize(
    ("sheet", "complaint"),
    [
        ({"skills": {"dodeg": 9}}, 'Did you mean "dodge"'),
        ({"skills": {"dodge": 9, "esquive": 8}}, "given twice"),
        ({"skills": {"strike": 21}}, "at most 20"),
        ({"weapons": [{"name": "axe", "skill": "strik", "damage": 1}]}, 'Did you mean "strike"'),
        ({"weapons": [{"name": "axe", "damage": 1}] * 2}, "two weapons or spells"),
        ({"weapons": [{"name": "axe, big", "damage": 1}]}, "holds none of"),
        ({"weapons": [{"name": "bow", "damage": 1, "range": "3 yards"}]}, "a distance is"),
        ({"spells": [{"name": "drain", "damage": 1, "heal": 1}]}, "harm or heal"),
        ({"r1": "1d6!"}, "plain dice"),
        ({"hp": 0}, "at least 1"),
    ],
)
def test_a_bad_sheet_is_refused(table, sheet, complaint):
    with pytest.raises(AffrayError, match=complaint):
        table(sheet)


def test_sheets_and_options_add_skills(table):
    sheet = {
        "skills": {"juggle": 15, "cleave": 14},
        "weapons": [{"name": "axe", "skill": "cleave", "damage": 1}],
    }
    at = table(sheet, options={"d20pool": {"skills": {"swim": "Athlétisme"}, "untrained": 3}})
    at.set("Ann", PRONE, 1)
    at.roll(3, 4, 14, 15, 20)
    for skill in ("swim", "cleave"):
        assert "while prone" in at.refusal(f"Ann assign 3 {skill}")
    assert "needs 3 or less" in at.refusal("Ann assign 20 stand, 4 swim")
    kinds = at.play("Ann assign 15 juggle, 20 stand, 3 swim, 14 cleave").kinds
    assert (kinds.count("d20pool.task_done"), at["Bob"]["hp"]) == (2, 29)


def test_the_unarmed_use_a_fist(table):
    assert table({"weapons": []}).play("now Ann attack").text.count("fist") == 1


def test_a_skill_of_ones_own_has_one_capital(table):
    assert "Tir à l’arc 12" in table({"skills": {"tir à l’arc": 12}})["Ann"]["summary"]
