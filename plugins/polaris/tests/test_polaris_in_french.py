"""French orders are understood, and said back as whole sentences."""

import pytest

from affray import in_language


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("lance une grenade sur Bob", "Ann va lancer un projectile sur Bob (grenade)."),
        ("fait un test d'athlétisme", "Ann va tester athlétisme."),
        ("teste armes de jet", "Ann va tester armes de lancer."),
        ("ouvre le feu sur Bob", "Ann va tirer sur Bob."),
        ("tire sur Bob accroupie", "Ann va tirer sur Bob (s'accroupir)."),
    ],
)
def test_orders_are_understood_and_said_back(duel, line, expected):
    fight = duel({"weapons": ["pistolet", "grenade"]}, distance=10)
    with in_language("fr"):
        assert expected in str(fight.do(f"Ann {line}"))
