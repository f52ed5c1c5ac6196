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
    fight.play(f"rest {days} days")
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


def festering(duel, *others):
    """Ann's arm has a full row of serious wounds, so the next failed test makes it critical."""
    fight = duel(None, None, *others, **NO_SHOCK)
    for _ in "12":
        fight.play("now Ann suffer serious left arm")
    return fight


def test_a_wound_that_turns_critical_in_a_rest_starts_its_clock_that_minute(duel, ticks):
    # It festers after 2 days. Twice CON in minutes bring a test, and CON more after a failure bring death.
    for minutes, rolls, wound, fate in (
        (19, [11], "critical", "standing"),
        (20, [11, 11], "mortal", "down"),
        (29, [11, 11], "mortal", "down"),
        (30, [11, 11], "mortal", "dead"),
    ):
        fight = festering(duel)
        outcome = fight.play(f"rest {2 * 24 * 60 + minutes} minutes", {"constitution": rolls})
        assert len(outcome.rolls("constitution")) == len(rolls)
        assert (ticks(fight, "Ann"), fight["Ann"]["fate"]) == ({(wound, "left arm"): 1}, fate)


def test_what_is_left_of_that_clock_runs_on_after_the_rest(duel):
    fight = festering(duel)
    fight.play(f"rest {2 * 24 * 60 + 15} minutes", {"constitution": [11]})
    assert not fight.play("wait 4 minutes").rolls("constitution")
    assert "worsens" in fight.play("wait 1 minute", {"constitution": [11]}).text


def test_a_carer_gives_first_aid_in_the_middle_of_a_rest(duel, ticks):
    fight = festering(duel, {"side": "us"})
    fight.play("now Cid treat Ann", {"care": [14]})
    # A failure by 1 takes 10 minutes, and a success by 1 another 10: just in time.
    script = {"care": [14, 14], "constitution": [11], "first aid": [13, 1]}
    outcome = fight.play("rest 3 days", script)
    assert (len(outcome.rolls("constitution")), "polaris.stable" in outcome.kinds) == (1, True)
    assert (ticks(fight, "Ann"), fight["Ann"]["conditions"]) == ({("critical", "left arm"): 1}, [])


def test_care_is_no_stabilising_and_says_so(duel):
    fight = duel(None, DOCTOR, **NO_SHOCK)
    fight.play("now Ann suffer critical body")
    assert "Ann's body still needs stabilising" in fight.play("now Bob treat Ann").text


def test_a_test_that_cannot_fail_is_not_rolled_for_weeks(duel):
    fight = duel({"attributes": {"CON": 20}}, disable=["polaris.shock", "polaris.infection"])
    fight.play("now Ann suffer critical body")
    assert len(fight.play("rest 3 weeks").rolls("constitution")) == 1
    assert fight["Ann"]["conditions"] == ["body unstable"]


def test_a_death_for_want_of_first_aid_is_given_its_cause(duel):
    fight = duel(disable=["polaris.shock"])
    fight.do("now Bob suffer mortal left arm")
    assert "Bob's left arm has not been stabilised in time." in fight.play("wait 11 minutes").text
