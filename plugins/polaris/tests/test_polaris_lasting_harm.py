"""Overexertion, after-effects and lost limbs."""

import pytest

from affray import RefusedError, hooks

QUIET = {"disable": ["polaris.shock", "polaris.stabilising", "polaris.infection", "polaris.catastrophes"]}


@pytest.mark.parametrize(
    ("wound", "needs"), [("light", 17), ("moderate", 15), ("serious", 13), ("critical", 10)]
)
@pytest.mark.parametrize("failed", [False, True])
def test_an_effort_tests_con_and_a_failure_adds_a_tick(duel, ticks, wound, needs, failed):
    fight = duel(**QUIET)
    fight.play(f"now Ann suffer {wound} left arm")
    outcome = fight.play("now Ann test athletics", {"overexertion": [needs + failed]})
    assert outcome.roll("overexertion")["needs"] == needs
    assert ticks(fight, "Ann") == {(wound, "left arm"): 1 + failed}


@pytest.mark.parametrize(
    ("line", "effort"),
    [
        ("now Ann move Bob maximum", True),
        ("now Ann withdraw maximum", True),
        ("now Ann attack Bob charge", True),
        ("now Ann test natation", True),
        ("wait 2 days", True),
        ("now Ann move Bob fast", False),
        ("now Ann attack Bob medium", False),
        ("now Ann test stealth", False),
        ("wait 1 day", False),
        ("rest 2 days", False),
    ],
)
def test_what_is_an_effort(duel, line, effort):
    fight = duel(distance=10, **QUIET)
    assert not duel(distance=10, **QUIET).play(line).rolls("overexertion")
    fight.play("now Ann suffer moderate body")
    assert len(fight.play(line).rolls("overexertion", "Ann")) == effort


def test_fighting_is_an_effort_once_when_a_wound_has_begun_to_mend(duel):
    fight = duel(None, {"armour": 60}, **QUIET)
    fight.play("now Ann suffer moderate body")
    fight.play("rest 1 day")
    assert [len(fight.play("now Ann attack Bob").rolls("overexertion")) for _ in "12"] == [1, 0]


def test_an_effort_can_overflow_a_row(duel, ticks):
    fight = duel(disable=["polaris.shock"])
    for _ in "12":
        fight.play("now Ann suffer serious left arm")
    fight.play("now Ann withdraw maximum", {"overexertion": [14]})
    assert (ticks(fight, "Ann"), fight["Ann"]["conditions"]) == (
        {("critical", "left arm"): 1},
        ["left arm unstable"],
    )


@pytest.mark.parametrize(
    ("wound", "line", "purpose", "needs"),
    [
        ("serious head", "test PER", "test", 10 - 1),
        ("critical head", "test observation", "test", 2 - 2),
        ("mortal head", "test INT", "test", 10 - 3),
        ("mortal head", "attack Bob", "to hit", 12),
        ("critical body", "test CON", "test", 10 - 2),
        ("serious body", "test CON", "test", 10),
        ("critical right arm", "attack Bob", "to hit", 12 - 2),
        ("critical left arm", "attack Bob", "to hit", 12),
        ("critical left arm", "attack Bob off hand", "to hit", 12 - 5 - 2),
        ("mortal left leg", "attack Bob", "to hit", 12 - 3),
        ("critical right leg", "test athletics", "test", 2 - 2),
    ],
)
def test_after_effects_stay_when_the_wound_has_gone(duel, ticks, chance, wound, line, purpose, needs):
    fight = duel(**QUIET)
    fight.play(f"now Ann suffer {wound}")
    fight.play("heal Ann 25")
    assert (ticks(fight, "Ann"), chance(fight, f"now Ann {line}", purpose)) == ({}, needs)


def test_only_the_worst_of_wounds_and_after_effects_counts(duel, chance):
    fight, needs = duel(None, {"armour": 60}, **QUIET), []
    fight.play("now Ann suffer critical right arm")
    fight.play("mark Ann left leg impaired")
    for _ in range(4):
        fight.play("heal Ann 5")
        needs.append(chance(fight, "now Ann attack Bob") - 12)
    assert needs == [-5, -3, -2, -2]
    fight.play("unmark Ann right arm impaired")
    assert chance(fight, "now Ann attack Bob") == 12 - 1


@pytest.fixture
def maimed(duel):
    def start(*limbs, **sheet):
        fight = duel(sheet, **QUIET)
        for limb in limbs:
            fight.play(f"now Ann suffer destroyed {limb}")
        fight.play("heal Ann 100")
        assert sorted(fight["Ann"]["conditions"]) == sorted(f"{limb} lost" for limb in limbs)
        return fight

    return start


@pytest.mark.parametrize(
    ("limbs", "penalty", "metres"),
    [
        (["right arm"], -5, 16),
        (["left arm"], 0, 16),
        (["left leg"], -3, 4),
        (["left leg", "right leg"], -6, 4),
    ],
)
def test_a_lost_limb_bears_on_melee_and_pace(maimed, chance, limbs, penalty, metres):
    fight = maimed(*limbs)
    assert fight.ask("Ann", lambda ctx: hooks.movement(ctx, ctx.actor, "run")) == metres
    assert chance(fight, "now Bob attack Ann = 13 1", "defence") == 12 + penalty
    assert chance(fight, "now Ann attack Bob") == 12 + penalty


@pytest.mark.parametrize(
    ("limbs", "line", "reason"),
    [
        (["left arm"], "shoot Bob assault rifle", "takes 2 hands"),
        (["right arm"], "attack Bob fighting staff", "takes 2 hands"),
        (["left arm"], "shoot Bob pistol two weapons", "two arms"),
        (["left arm", "right arm"], "shoot Bob pistol", "takes 1 hand"),
        (["left arm", "right arm"], "attack Bob grapple", "an arm"),
    ],
)
def test_what_takes_more_arms(maimed, limbs, line, reason):
    fight = maimed(*limbs, weapons=["assault rifle", "fighting staff", "pistol"])
    with pytest.raises(RefusedError, match=reason):
        fight.play(f"now Ann {line}")


def test_the_one_armed_take_up_what_they_can_hold_and_carry_no_shield(maimed, chance):
    fight = maimed("left arm", weapons=["assault rifle", "pistol"], shield="large")
    assert chance(fight, "now Bob attack Ann = 13 1") == 12
    assert "with the pistol" in fight.play("now Ann tactic").text
