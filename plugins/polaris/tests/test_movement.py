import pytest

from affray import RefusedError, hooks

PACES = ("slow", "medium", "fast", "maximum")


@pytest.mark.parametrize(
    ("level", "genotype", "underwater", "metres"),
    [
        (10, "human", False, [4, 8, 16, 32]),
        (26, "human", False, [8, 16, 32, 64]),
        (11, "human", True, [1, 3, 6, 9]),
        (11, "techno-hybrid", True, [4, 8, 16, 32]),
    ],
)
def test_paces(duel, level, genotype, underwater, metres):
    sheet = {"attributes": {"COO": level}, "skills": {"athletics": level}, "genotype": genotype}
    fight = duel(sheet, setting={"underwater": underwater})
    assert fight.ask("Ann", lambda ctx: [hooks.movement(ctx, ctx.actor, pace) for pace in PACES]) == metres


@pytest.mark.parametrize(
    ("kind", "penalties"),
    [
        ("precision", [-3, -5, -7]),
        ("balance", [0, -5, -10]),
        ("stealth", [0, -5, -10]),
        ("vigilance", [0, -3, -5, -7]),
    ],
)
def test_acting_on_the_move(duel, chance, kind, penalties):
    lines = [f"now Ann test COO for {kind} {pace}" for pace in PACES]
    assert [chance(duel(), line, "test") - 10 for line in lines[: len(penalties)]] == penalties
    for line in lines[len(penalties) :]:
        with pytest.raises(RefusedError, match="impossible"):
            duel().play(line)


def moved(fight, name, *lines):
    start = fight[name]["position"]
    for line in lines:
        fight.play(line)
    return abs(fight[name]["position"] - start)


@pytest.mark.parametrize("wound", ["mortal left arm", "mortal head", "mortal body", "destroyed right arm"])
def test_the_mortally_wounded_can_move_at_slow_pace_and_do_nothing_else(duel, wound):
    fight = duel(None, None, {}, distance=30, disable=["polaris.shock"])
    fight.play(f"now Bob suffer {wound}")
    assert [moved(fight, "Bob", line) for line in ("now Bob withdraw", "now Bob move Ann maximum")] == [4, 4]
    with pytest.raises(RefusedError, match="not standing"):
        fight.play("now Bob attack Ann")


def test_they_keep_to_an_order_until_it_is_taken_back(duel):
    fight = duel(None, None, {}, distance=30, disable=["polaris.shock"])
    assert moved(fight, "Bob", "Ann pass", "Cid pass", "now Bob suffer mortal body", "next") == 0
    assert moved(fight, "Bob", "Bob withdraw", "next", "next") == 2 * 4
    assert moved(fight, "Bob", "Bob pass", "next") == 0


@pytest.mark.parametrize(
    ("line", "reason"), [("mortal left leg = 1", "no movement"), ("mortal left arm = 16 1 1", "unconscious")]
)
def test_but_not_with_a_leg_wound_or_unconscious(duel, line, reason):
    fight = duel(None, None, {})
    fight.play(f"now Bob suffer {line}")
    with pytest.raises(RefusedError, match=reason):
        fight.play("now Bob withdraw")


def test_a_move_can_stop_short_and_follow_a_preparation(duel):
    fight = duel({"attributes": {"ADA": 16, "PER": 16}}, distance=30)
    for line in ("mark Ann prone", "Bob pass", "Ann move Bob stand fast metres 11"):
        fight.play(line)
    start = fight["Ann"]["position"]
    assert "initiative is 6" in fight.play("next").text
    assert abs(fight["Ann"]["position"] - start) == 11


@pytest.mark.parametrize(("words", "chance_of_it"), [("throw Bob", 10), ("suppress Bob", 12)])
def test_throwing_and_sweeping_on_the_move(duel, chance, words, chance_of_it):
    gun = {"like": "assault rifle", "min_for": 0, "ranges": [1, 70, 140, 280, 420]}
    fight = duel({"weapons": ["grenade", gun]}, distance=30)
    with pytest.raises(RefusedError, match="impossible"):
        fight.play(f"now Ann {words} maximum")
    assert chance(fight, f"now Ann {words} medium") == chance_of_it - 5


def test_a_test_can_be_rushed_and_adjusted_but_not_at_a_pace_that_wounds_forbid(duel, chance):
    fight = duel()
    assert chance(fight, "now Ann test INT rush bonus 2", "test") == 10 - 5 + 2
    fight.play("now Ann suffer serious left leg")
    with pytest.raises(RefusedError, match="fast pace"):
        fight.play("now Ann test INT fast")


def test_a_crowd_that_closes_is_told_in_one_sentence(duel):
    fight = duel(None, {"count": 4}, distance=10)
    fight.play("Ann pass")
    assert "Bob 1 to 4 close with Ann, at fast pace." in fight.play("next").text
