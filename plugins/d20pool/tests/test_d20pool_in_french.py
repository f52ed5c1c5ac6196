"""French that can be read aloud, and typed back."""

import pytest

from affray import in_language
from affray.testing import tiny_fight

BOW = {"name": "arc", "damage": 4, "skill": "straight_shot"}
RANGER = {"class": "ranger", "skills": {"straight_shot": 13, "dodge": 10}, "weapons": [BOW]}
SWORD = {"poisons": 1, "skills": {"strike": 12}, "weapons": [{"name": "épée", "damage": 4}]}
MAGE = {"mana": 1, "skills": {"spellcasting": 4}, "spells": [{"name": "éclair", "damage": 4, "range": 20}]}


def waiting(sheet, distance=0):
    """Ann has 3, 7, 9, 14 and 19 on the table."""
    ann = {"hp": 20, "orders": "person"} | sheet
    fight = tiny_fight(["d20pool"], ann, {"hp": 90}, distance=distance, script={"initiative": [1, 20]})
    fight.do("suivant = 3 7 9 14 19")
    return fight


@pytest.fixture(autouse=True)
def french():
    with in_language("fr"):
        yield


@pytest.mark.parametrize(
    ("sheet", "distance", "expected"),
    [
        (RANGER, 8, "3 7 14 pour attaquer Bob avec l'arc en se concentrant, 9 pour esquiver"),
        (
            SWORD,
            4,
            "19 pour marcher vers Bob, 14 pour empoisonner l'épée, 3 7 9 pour attaquer Bob avec l'épée",
        ),
        (MAGE, 8, "3 pour lancer éclair sur Bob"),
    ],
)
def test_a_suggestion_is_a_sentence_that_can_be_typed_back(sheet, distance, expected):
    fight = waiting(sheet, distance)
    told = " ".join(str(fight.do("Ann suggère")).split())
    assert "Ann va demander conseil." in told
    assert f"« Ann attribue {expected}" in told
    assert "Ann touche Bob" in str(fight.do(told.split("« ")[1].split(" »")[0]))


@pytest.mark.parametrize("verb", ["attribue", "attribuer", "attribue ses dés"])
def test_an_assignment_is_acknowledged_with_its_object(verb):
    assert "Ann va attribuer les dés (9 esquive)." in str(waiting(RANGER).do(f"Ann {verb} 9 esquive"))


def test_concentration_does_not_read_as_the_face_of_a_die():
    told = str(waiting(RANGER, 8).do("Ann attribue 14 tire sur Bob en se concentrant = 4"))
    assert "Ann se concentre, et retranche 4 à un dé." in told
