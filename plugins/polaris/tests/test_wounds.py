import pytest

from affray import RefusedError, hooks


@pytest.mark.parametrize(
    ("damage", "wound", "penalty"),
    [(5, "light", -1), (12, "moderate", -3), (15, "serious", -5), (24, "critical", -10)],
)
def test_thresholds_and_penalties(duel, ticks, chance, damage, wound, penalty):
    fight = duel(disable=["polaris.shock"])
    fight.play(f"hurt Ann {damage} = 3")
    assert ticks(fight, "Ann") == {(wound, "body"): 1}
    assert chance(fight, "now Ann attack Bob") == 12 + penalty


@pytest.mark.parametrize(
    ("wound", "shock", "metres"),
    [
        ("serious head", -5, 8),
        ("serious body", 0, 8),
        ("serious left arm", None, 16),
        ("serious left leg", None, 8),
        ("critical head", -10, 4),
        ("critical body", -5, 4),
        ("critical left arm", 0, 8),
        ("critical left leg", 0, 0),
        ("mortal head", -15, 4),
        ("mortal body", -10, 4),
        ("mortal left arm", -5, 4),
        ("mortal left leg", -5, 0),
        ("destroyed left arm", -10, 4),
        ("destroyed left leg", -10, 0),
    ],
)
def test_shock_and_pace(duel, wound, shock, metres):
    fight = duel({"attributes": {"FOR": 20, "CON": 20, "VOL": 20}})
    outcome = fight.play(f"now Ann suffer {wound}", {"shock": [1] * (shock is not None)})
    assert [roll["needs"] - 20 for roll in outcome.rolls("shock")] == [shock] * (shock is not None)
    assert fight.ask("Ann", lambda ctx: hooks.movement(ctx, ctx.actor, "run")) == metres
    assert fight["Ann"]["standing"] == wound.startswith(("serious", "critical"))
    assert ("after-effects" in outcome.text) == wound.startswith(("serious head", "critical", "mortal"))


def test_sudden_death(duel):
    fight = duel()
    fight.play("hurt Ann 30 = 3")
    assert fight["Ann"]["fate"] == "dead"


def test_overflow(duel, ticks):
    fight = duel()
    for _ in range(4):
        fight.play("hurt Ann 5 = 1")
    assert ticks(fight, "Ann") == {("moderate", "head"): 1}


def test_stunned_and_unconscious(duel, chance):
    fight = duel(None, None, {})
    fight.play("now Ann suffer serious head = 15")
    assert fight["Ann"]["until_round"] == {"stunned": 2}
    assert chance(fight, "now Cid attack Ann = 13 1", "defence") == 12 - 5 - 5
    fight.play("now Bob suffer serious head = 16")
    fight.play("wait 1 minute")
    assert not fight["Bob"]["standing"]
    fight.play("wait 1 minute")
    assert (fight["Bob"]["standing"], fight["Bob"]["conditions"]) == (True, ["stunned"])


@pytest.mark.parametrize("padded", [False, True])
def test_shock_dice(duel, ticks, padded):
    club = {"name": "club", "damage": "10", "shock": "1d6"}
    fight = duel({"weapons": [club]}, {"armour": {"head": 1, "stops_shock": padded}})
    script = {"to hit": [2], "defence": [1], "location": [1], "shock damage": [6] * (not padded)}
    outcome = fight.play("now Ann attack Bob", script)
    assert [roll["needs"] for roll in outcome.rolls("shock")] == ([] if padded else [5])
    assert ticks(fight, "Bob") == {("light", "head"): 1}


def test_minor_characters_drop_and_the_hopeless_give_up(duel):
    fight = duel(None, {"minor": 15}, {})
    fight.play("hurt Bob 15 = 20")
    fight.play("hurt Cid 20 = 20 1")
    fight.play("now Cid tactic")
    assert (fight["Bob"]["fate"], fight["Cid"]["fate"]) == ("down", "surrendered")


def test_a_light_coma_has_a_luck_test_every_d6_hours(duel):
    fight = duel(disable=["polaris.stabilising"])
    # The threshold is 10 - 10, so a 20 fails by 15 or more whatever the second die shows.
    fight.play("now Ann suffer critical head", {"shock": [20], "critical failure": [1], "hours": [2]})
    assert "in a coma" in fight["Ann"]["conditions"]
    assert not fight.play("wait 119 minutes").rolls("luck")
    fight.play("wait 2 minutes", {"luck": [12], "hours": [1]})
    assert "in a coma" in fight["Ann"]["conditions"]
    assert fight.play("wait 1 hour", {"luck": [11], "minutes": [6]}).roll("luck")["needs"] == 11
    assert (fight["Ann"]["standing"], fight["Ann"]["conditions"]) == (True, ["stunned"])


def test_a_deep_coma_has_a_test_of_half_the_luck_each_day(duel):
    fight = duel(disable=["polaris.stabilising", "polaris.infection"])
    fight.play("now Ann suffer mortal head", {"shock": [20], "critical failure": [1]})
    fight.play("wait 23 hours")
    assert "in a coma" in fight["Ann"]["conditions"]
    assert fight.play("wait 2 hours", {"luck": [5]}).roll("luck")["needs"] == 11 // 2
    assert ("in a coma" in fight["Ann"]["conditions"], fight["Ann"]["fate"]) == (False, "down")


@pytest.mark.parametrize("typed", [-3, 3])
def test_setting_the_penalty_neither_fells_nor_heals(duel, ticks, chance, typed):
    fight = duel()
    assert fight["Ann"]["health"] == "unhurt"
    fight.play("now Ann suffer light left arm")
    fight.play(f"set Ann penalty {typed}")
    assert (fight["Ann"]["health"], ticks(fight, "Ann")) == ("hurt", {("light", "left arm"): 1})
    assert chance(fight, "now Ann attack Bob") == 12 - 3


def test_auto_carefully_stops_at_a_worse_wound_and_not_before(duel):
    fight = duel(None, {"weapons": [{"name": "needle", "damage": "6"}], "skills": {"melee": 8}, "armour": 60})
    fight.play("auto carefully")
    assert (fight["Ann"]["penalty"] < 0, fight["Ann"]["standing"], fight.status()["over"]) == (
        True,
        True,
        False,
    )


def test_shock_with_no_wound_to_stabilise_wears_off(gunfight):
    fight = gunfight({"damage": None, "shock": "25"})
    script = {"to hit": [1], "location": [3], "shock": [20], "critical failure": [1], "minutes": [1, 1, 1]}
    fight.play("now Ann shoot Bob", script)
    fight.play("wait 2 minutes")
    assert not fight["Bob"]["standing"]
    fight.play("wait 1 minute")
    assert fight["Bob"]["standing"]


@pytest.mark.parametrize(("wound", "look"), [("serious", "hurt"), ("critical", "badly hurt")])
def test_how_the_wounded_look(duel, wound, look):
    fight = duel(disable=["polaris.shock"])
    fight.play(f"now Ann suffer {wound} left arm")
    assert fight["Ann"]["health"] == look


def test_the_tests_of_a_coma_come_more_slowly_after_five(duel):
    fight = duel(disable=["polaris.stabilising", "polaris.infection"])
    fight.play("now Ann suffer mortal head", {"shock": [20], "critical failure": [1]})
    assert len(fight.play("rest 6 days", {"luck": [6] * 5}).rolls("luck")) == 5
    assert len(fight.play("rest 1 day", {"luck": [6]}).rolls("luck")) == 1


def test_the_fallen_can_be_wounded_again_and_finished_off(duel):
    fight = duel(None, {"shield": "large"}, {}, disable=["polaris.shock"])
    with pytest.raises(RefusedError, match="who is down"):
        fight.play("now Ann finish off Bob")
    fight.play("now Bob suffer mortal left arm")
    assert "light wound to the body" in fight.play("now Bob suffer light body").text
    outcome = fight.play("now Ann finish off Bob head", {"to hit": [9], "damage": [10, 10]})
    assert (outcome.roll("to hit")["needs"], outcome.rolls("defence")) == (12 + 5 - 7, [])
    assert "critical wound to the head" in outcome.text
