import pytest

from affray_polaris.incidents import INCIDENTS

ADEPT = {"skills": {"polaris_mastery": 12, "melee": 12}, "powers": {"wave": 12}}


def test_shaping_and_shock(duel):
    fight = duel(ADEPT)
    fight.play("Bob pass")
    fight.play("Ann unleash wave hasten 2")
    assert not fight.play("next round", {"Polaris mastery": [10]}).rolls("power")
    outcome = fight.play("next round", {"power": [3]})
    assert outcome.roll("shock")["needs"] == 10 + 4 - 2


def test_uncontrolled(duel):
    outcome = duel(ADEPT).play("now Ann unleash uncontrolled", {"power": [13], "incident": [33]})
    assert outcome.roll("shock")["needs"] == 10 - 5 - 5


def let_loose(fight, row, **script):
    return fight.play("now Ann unleash", {"Polaris mastery": [13], "incident": [row]} | script)


@pytest.mark.parametrize(
    ("row", "penalty", "dice"),
    [
        (4, -3, "1d6"), (13, -3, "1d6"), (34, -3, None), (37, -3, "1d4"), (57, -5, "1d6"),
        (70, -5, "1d6"), (82, -7, "1d6"), (86, -5, "1d6"), (10, 0, "1d6"), (16, 0, None), (84, 0, None),
    ],
)  # fmt: skip
def test_incident_penalties(duel, chance, row, penalty, dice):
    fight = duel(ADEPT)
    assert [roll["dice"] for roll in let_loose(fight, row, shock=[1]).rolls("rounds")] == [dice] * bool(dice)
    assert chance(fight, "now Bob attack Ann = 13 1") == 12 + penalty
    fight.play("wait 1 minute")
    assert chance(fight, "now Bob attack Ann") == 12


@pytest.mark.parametrize(("row", "modifier"), [(43, -5), (72, -10)])
def test_polaris_shocks(duel, row, modifier):
    assert let_loose(duel(ADEPT), row).roll("shock")["needs"] == 10 + modifier


def test_arcs_and_pressure(duel, ticks, chance):
    assert [roll["dice"] for roll in let_loose(duel(ADEPT), 46).rolls("damage")] == ["1d10"] * 2
    fight = duel(ADEPT | {"genotype": "natural hybrid"}, {"armour": 9})
    let_loose(fight, 59, damage=[2, 3])
    assert (ticks(fight, "Ann"), ticks(fight, "Bob")) == ({}, {("light", "body"): 1})
    assert chance(fight, "now Bob test FOR", "test") == 10 - 5 - 1


def test_an_incident_harms_the_fallen_but_not_the_fled(duel, ticks):
    fight = duel(ADEPT, None, {}, {})
    for line in ("set Cid fate down", "set Dot fate fled"):
        fight.play(line)
    let_loose(fight, 46, damage=[5] * 3, location=[3] * 3)
    assert (ticks(fight, "Cid"), ticks(fight, "Dot")) == ({("light", "body"): 1}, {})


def test_every_row_plays(duel):
    for row, incident in INCIDENTS.items():
        assert incident.text in let_loose(duel(ADEPT), row).text


def test_mild_pressure_calls_for_will(duel, chance):
    fight = duel(ADEPT)
    assert let_loose(fight, 7, will=[10, 11], shock=[1]).roll("rounds")["dice"] == "1d6"
    assert [chance(fight, f"now {who} test FOR", "test") for who in ("Ann", "Bob")] == [10, 10 - 3]


def test_heavy_gravity_halves_speed_and_a_shriek_costs_a_round(duel):
    fight = duel(ADEPT)
    let_loose(fight, 57, shock=[1])
    assert "falls back 4 m" in fight.play("now Bob withdraw medium").text
    let_loose(fight, 74, shock=[1])
    assert fight.play("next round").kinds.count("polaris.occupied") == 2
