import pytest

from affray import Encounter, Fight
from affray.store import Store


@pytest.fixture
def next_fight(tmp_path):
    """Open a campaign's next fight: Ann and Doc, as the last one left them, against a new Bob."""
    with Store(tmp_path / "fights.db") as store:
        store.enrol(
            [
                ({"name": "Ann", "weapons": ["grenade"], "skills": {"unarmed": 12}}, True),
                ({"name": "Doc", "skills": {"medicine": 30, "first_aid": 12}}, True),
            ]
        )
        encounter = Encounter(
            rules=("polaris",),
            disable=("polaris.shock",),
            combatant=[
                {"name": "Ann", "side": "us"},
                {"name": "Doc", "side": "us"},
                {"name": "Bob", "side": "them"},
            ],
            distance=20,
        )
        yield lambda: store.keep(Fight.start(store.with_roster(encounter), seed=1))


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


def rolls(reply, purpose):
    return [roll["needs"] for event in reply.events for roll in event["rolls"] if roll["purpose"] == purpose]


def test_after_effects_and_a_lost_limb_come_to_the_next_fight(next_fight):
    fight = next_fight()
    for line in ("now Ann suffer destroyed left leg", "now Ann suffer critical head", "heal Ann 100"):
        fight.do(line)
    fight = next_fight()
    assert rolls(fight.do("now Ann test PER"), "test") == [10 - 2]
    assert "4 m" in str(fight.do("now Ann move Bob fast"))


def test_a_wound_from_the_last_fight_is_tried_by_the_first_attack(next_fight):
    next_fight().do("now Ann suffer moderate body")
    assert rolls(next_fight().do("now Ann throw Bob"), "overexertion") == [10 + 5]


def test_a_carer_goes_on_in_the_next_fight(next_fight):
    fight = next_fight()
    for line in (
        "now Ann suffer critical body",
        "now Doc stabilise Ann = 1",
        "wait 1 hour",
        "now Doc treat Ann",
    ):
        fight.do(line)
    fight = next_fight()
    assert len(rolls(fight.do("rest 3 weeks"), "care")) == 2
    assert fight["Ann"]["penalty"] == -5
