import pytest

from affray import RefusedError
from affray_polaris.weapons import JAMMED


@pytest.mark.parametrize(("distance", "modifier"), [(4, 5), (20, 0), (40, -5), (80, -10), (120, -15)])
def test_ranges(gunfight, chance, distance, modifier):
    assert chance(gunfight(distance=distance), "now Ann shoot Bob") == 12 + modifier


@pytest.mark.parametrize(
    ("words", "to_hit", "damage"),
    [
        ("aim 4", 4, 0),
        ("rapid bullets 3", 2, 0),
        ("rapid bullets 10", 5, 0),
        ("rapid bullets 10 for damage", 3, 6),
        ("burst", 3, 0),
        ("burst for damage", 0, 5),
        ("long burst bullets 15", 6, 6),
        ("two weapons", 3, 0),
        ("water 10", -2, -4),
        ("slow", -3, 0),
    ],
)
def test_ways_of_firing(gunfight, words, to_hit, damage):
    outcome = gunfight().play(f"now Ann shoot Bob {words} = 1 3 3 20")
    assert (outcome.roll("to hit")["needs"], outcome.roll("damage")["total"]) == (12 + to_hit, 6 + damage)


def test_targets(gunfight, chance):
    fight = gunfight(None, {"size": 3}, setting={"light": "poor"})
    fight.play("mark Bob three-quarter cover")
    fight.play("now Bob withdraw medium")
    assert chance(fight, "now Ann shoot Bob") == 12 + 3 - 3 - 5 - 3


def test_a_heavy_weapon_off_its_tripod(gunfight):
    fight = gunfight({"tripod": True, "min_for": 10})
    fight.play("Bob pass")
    outcome = fight.play("next round")
    assert outcome.roll("to hit", "Ann")["needs"] == 12 // 2 - 3
    assert "Ann's initiative is 8" in outcome.text


@pytest.mark.parametrize(
    ("kind", "dice", "left"),
    [("expanding", "9 9", 5), ("piercing", "9 9", 10), ("sabot", "9", 3), ("explosive", "9 9 9", 3)],
)
def test_ammunition(gunfight, kind, dice, left):
    assert (
        f"= {left})"
        in gunfight({"ammunition": kind}, {"armour": 12}).play(f"now Ann shoot Bob = 1 {dice} 20").text
    )


@pytest.mark.parametrize(
    ("size", "protection", "strength"), [("small", 10, 10), ("medium", 10, 13), ("large", 15, 15)]
)
def test_shields_stop_bullets(gunfight, chance, size, protection, strength):
    fight = gunfight(None, {"shield": size}, distance=0)
    assert f"-{protection} shield" in fight.play("now Ann shoot Bob = 1 1 1 12").text
    assert chance(fight, "now Bob attack Ann") == 12 + 10 - strength


def test_running_dry_and_blowing_up(gunfight, ticks):
    fight = gunfight({"ammo": 1})
    fight.play("now Ann shoot Bob = 13")
    with pytest.raises(RefusedError, match="empty"):
        fight.play("now Ann shoot Bob")
    fight.play("now Ann reload")
    fight.play("now Ann shoot Bob = 20 20 7 5 5")
    assert ticks(fight, "Ann") == {("moderate", "right arm"): 1}
    with pytest.raises(RefusedError, match="ruined"):
        fight.play("now Ann shoot Bob")


def test_suppression(gunfight):
    outcome = gunfight(None, None, {}).play(
        "now Ann suppress Bob bullets 10", {"to hit": [7], "luck": [8, 9]}
    )
    assert (outcome.roll("to hit")["needs"], outcome.roll("luck")["needs"]) == (14, 11 - 3)
    assert "Bob escapes" in outcome.text
    assert "Ann hits Cid" in outcome.text


def test_a_grenade_explodes_next_round(duel):
    fight = duel({"weapons": ["grenade"]}, distance=40)
    fight.play("Ann throw Bob")
    fight.play("Bob pass")
    assert "3 m long" in fight.play("next round", {"to hit": [17], "scatter": [2]}).text
    assert [roll["dice"] for roll in fight.play("next round").rolls("damage")] == ["5d10-1d10"]


@pytest.mark.parametrize(("die", "cleared"), [(12, True), (13, False)])
def test_unjamming_takes_three_rounds_and_a_test_of_the_guns_skill(gunfight, die, cleared):
    fight = gunfight(distance=100)
    fight.set("Ann", JAMMED, frozenset(["gun"]))
    with pytest.raises(RefusedError, match="jammed"):
        fight.play("Ann shoot Bob with the gun")
    fight.play("Bob pass")
    fight.play("Ann unjam")
    for _ in range(2):
        assert not fight.play("next round").rolls("test")
    assert fight.play("next round", {"test": [die]}).roll("test")["needs"] == 12
    assert fight.get("Ann", JAMMED) == frozenset([] if cleared else ["gun"])


def test_the_tactic_reloads_a_gun_that_holds_less_than_its_burst(gunfight):
    fight = gunfight({"modes": ["burst"], "ammo": 4}, {"armour": 50})
    fight.play("Bob pass")
    fight.play("next round", {"to hit": [1]})
    assert "polaris.reloads" in fight.play("next round").kinds


@pytest.mark.parametrize("words", ["aim 2", "head", "small spot"])
def test_total_darkness_allows_only_blind_fire(gunfight, words):
    with pytest.raises(RefusedError, match="only fire blind"):
        gunfight(setting={"light": "none"}).play(f"now Ann shoot Bob {words}")
