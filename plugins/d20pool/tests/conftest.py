from pathlib import Path

import pytest

from affray import AffrayError
from affray.testing import tiny_fight

FIGHTER = {
    "hp": 30,
    "skills": {"strike": 12, "dodge": 10, "wrestle": 10},
    "weapons": [{"name": "sword", "damage": "1d8"}],
    "orders": "person",
}


class Table:
    """Fighters whom people play, and who act in the order given: Ann, Bob, Cid."""

    def __init__(self, *sheets, rules=("d20pool",), **keys):
        sheets = [*sheets, {}, {}][: max(len(sheets), 2)]
        script = {"initiative": range(1, len(sheets) + 1)}
        self.fight = tiny_fight(rules, *(FIGHTER | sheet for sheet in sheets), script=script, **keys)
        self.get, self.set = self.fight.get, self.fight.set

    def __getitem__(self, name):
        return self.fight[name]

    def roll(self, *faces):
        """Go on to the next turn, which has these dice."""
        return self.play("next", five_dice=faces)

    def play(self, line, **dice):
        """Do a line. `five_dice` are those of the turn that follows it."""
        return self.fight.play(line, {purpose.replace("_", " "): faces for purpose, faces in dice.items()})

    def refusal(self, line):
        before = self.fight.history.snapshot()
        with pytest.raises(AffrayError) as refused:
            self.play(line)
        assert self.fight.history.snapshot() == before
        return str(refused.value)

    @property
    def waiting(self):
        return self.fight.status()["waiting_for"]


@pytest.fixture(scope="session")
def table():
    return Table


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]
