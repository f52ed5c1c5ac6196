import pytest

DOCTOR = {"skills": {"first_aid": 30, "medicine": 30, "surgery": 30}}
NO_SHOCK = {"disable": ["polaris.shock"]}


def test_points_lower_the_worst_wound(duel, ticks):
    fight = duel()
    for line in ("hurt Ann 12 = 3", "heal Ann 3", "heal Ann 2"):
        fight.play(line)
    assert (ticks(fight, "Ann"), fight["Ann"]["penalty"]) == ({("light", "body"): 1}, -1)


def test_unstabilised_wounds_kill(duel, ticks):
    fight = duel(**NO_SHOCK)
    fight.play("now Ann suffer critical body")
    fight.play("wait 20 minutes", {"constitution": [11]})
    fight.play("wait 9 minutes")
    assert (ticks(fight, "Ann"), fight["Ann"]["fate"]) == ({("mortal", "body"): 1}, "down")
    fight.play("wait 1 minute")
    assert fight["Ann"]["fate"] == "dead"


def test_first_aid(duel):
    fight = duel(**NO_SHOCK)
    fight.play("now Ann suffer mortal head")
    outcome = fight.play("now Bob stabilise Ann = 5")
    assert (outcome.roll("first aid")["needs"], outcome.events[0]["values"]["minutes"]) == (7, 8)
    fight.play("wait 1 hour")
    assert (fight["Ann"]["fate"], fight["Ann"]["conditions"]) == ("down", [])


def test_a_critical_wound_beside_a_stable_mortal_one_still_worsens(duel):
    fight = duel(**NO_SHOCK)
    for line in ("now Ann suffer mortal body", "now Bob stabilise Ann = 5", "wait 1 hour"):
        fight.play(line)
    fight.play("hurt Ann 20 = 3")
    # Twice CON in minutes, and then a failed test.
    assert "worsens" in fight.play("wait 20 minutes", {"constitution": [11]}).text


@pytest.mark.parametrize(
    ("wound", "at", "days", "modifier", "tests", "then"),
    [
        ("moderate", "body", 3, 5, 1, "light"),
        ("serious", "body", 7, 3, 1, "moderate"),
        ("critical", "body", 21, 0, 3, "serious"),
        ("mortal", "head", 35, -7, 6, "critical"),
        ("mortal", "body", 35, -5, 6, "critical"),
        ("mortal", "left arm", 35, -3, 6, "critical"),
        ("destroyed", "left leg", 21, -3, 4, "critical"),
    ],
)
def test_the_healing_table(duel, ticks, wound, at, days, modifier, tests, then):
    fight = duel(None, DOCTOR, disable=["polaris.shock", "polaris.stabilising"])
    fight.play(f"now Ann suffer {wound} {at}")
    rolls = fight.play("now Bob treat Ann").rolls("care") + fight.play(f"rest {days - 1} days").rolls("care")
    assert [roll["needs"] - 30 for roll in rolls] == [modifier] * tests
    assert ticks(fight, "Ann") == {(wound, at): 1}
    fight.play("rest 1 day")
    assert ticks(fight, "Ann") == {(then, at): 1}


@pytest.mark.parametrize(
    ("wound", "days", "then"),
    [("light", 1, None), ("moderate", 3, "light"), ("serious", 7, "moderate"), ("critical", 30, "critical")],
)
def test_healing_unaided(duel, ticks, wound, days, then):
    fight = duel(disable=["polaris.shock", "polaris.stabilising", "polaris.infection"])
    fight.play(f"now Ann suffer {wound} body")
    assert "overexertion" in fight.play(f"wait {days} days").text
    assert ticks(fight, "Ann") == ({(then, "body"): 1} if then else {})


def test_infection(duel, ticks):
    fight = duel()
    fight.play("hurt Ann 10 = 3")
    assert fight.play("rest 2 days", {"constitution": [16]}).roll("constitution")["needs"] == 15
    assert ticks(fight, "Ann") == {("moderate", "body"): 2}


def test_a_wound_that_eases_into_an_emptied_row_takes_the_whole_period(duel, ticks):
    fight = duel(disable=["polaris.infection"])
    for line in ["now Ann suffer moderate left arm"] * 3 + [
        "rest 2 days",
        "now Ann suffer moderate left arm",
    ]:
        fight.play(line)
    fight.play("rest 9 days")  # 7 as a serious wound, and 2 of the 3 as a moderate one.
    assert ticks(fight, "Ann") == {("moderate", "left arm"): 1}


def test_the_neglect_of_a_healed_wound_does_not_count_against_the_next(duel):
    fight = duel()
    fight.play("now Ann suffer serious left arm")
    fight.play("rest 11 days", {"constitution": [1] * 4})
    fight.play("now Ann suffer moderate left arm")
    assert [len(fight.play("rest 1 day").rolls("constitution")) for _ in "12"] == [0, 1]
