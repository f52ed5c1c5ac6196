import pytest

from affray import Encounter, Fight
from affray.store import Store


@pytest.fixture
def next_fight(tmp_path):
    """Open a campaign's next fight: Ann, as the last one left her, against a new Bob."""
    with Store(tmp_path / "fights.db") as store:
        store.enrol([({"name": "Ann", "weapons": ["grenade"]}, True)])
        encounter = Encounter(
            rules=("polaris",),
            disable=("polaris.shock",),
            combatant=[{"name": "Ann", "side": "us"}, {"name": "Bob", "side": "them"}],
            distance=20,
        )
        yield lambda: store.keep(Fight.start(store.cast(encounter), seed=1))


@pytest.mark.parametrize(("die", "fate"), [(10, "standing"), (11, "down")])
def test_a_prisoner_whose_wound_turned_mortal_comes_to_the_next_fight_down(next_fight, die, fate):
    fight = next_fight()
    for line in ("now Ann suffer critical body", "now Ann surrender", f"wait 20 minutes = {die}"):
        fight.do(line)
    ann = next_fight()["Ann"]
    assert (ann["fate"], ann["penalty"]) == (fate, -10)


def test_a_grenade_does_not_follow_its_thrower_to_the_next_fight(next_fight):
    next_fight().do("now Ann throw Bob = 1")
    assert "explodes" not in str(next_fight().do("wait 1 minute"))
