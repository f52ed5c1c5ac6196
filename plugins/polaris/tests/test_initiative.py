import pytest

FAST = {"attributes": {"ADA": 14, "PER": 14}}


def phases(outcome, who="Ann"):
    kinds = ("polaris.attacks", "polaris.shoots")
    return [
        each["when"] for each in outcome.events if each["kind"] in kinds and each["values"]["actor"] == who
    ]


def test_the_slowest_declares_first(duel):
    fight = duel(FAST | {"orders": "person"}, {"orders": "person"})
    fight.play("next")
    assert fight.status()["waiting_for"]["who"] == "Bob"


@pytest.mark.parametrize(
    ("words", "when", "needs"),
    [
        ("", [14], 12),
        ("rush", [17], 7),
        ("delay 4", [4], 12),
        ("shout crouch", [8], 12),
        ("attacks 3", [14, 9, 4], 5),
        ("attacks 3 shout grab", [8, 3], 7),
        ("knife", [9], 12),
        ("knife quick draw", [11], 12),
    ],
)
def test_phases(duel, words, when, needs):
    fight = duel(FAST | {"weapons": [{"name": "foil", "damage": "1"}, "knife"]}, {"armour": 50})
    fight.play(f"Ann attack Bob {words}")
    fight.play("Bob pass")
    outcome = fight.play("next round", {"to hit": [13] * len(when)})
    assert (phases(outcome), outcome.roll("to hit")["needs"]) == ([f"phase {each}" for each in when], needs)


def test_no_initiative_left_goes_first_next_round(duel):
    fight = duel()
    for line in ("mark Ann prone", "Ann attack Bob stand", "Bob pass"):
        fight.play(line)
    assert [phases(fight.play("next round")) for _ in "12"] == [[], ["top of the round"]]


def test_simultaneous_attacks_both_hit(duel):
    script = {"to hit": [9, 9], "damage": [10] * 4, "location": [5, 5], "shock": [1, 1]}
    outcome = duel().play("next round", script)
    assert (outcome.kinds.count("polaris.hits"), outcome.rolls("defence")) == (2, [])


def test_surprise(duel):
    outcome = duel({"ambush": "cover"}, None, {}).play(
        "next round", {"surprise": [4, 11], "to hit": [13, 13]}
    )
    assert [phases(outcome, who) for who in ("Ann", "Bob", "Cid")] == [["phase 15"], ["phase 4"], []]
    free = duel({"ambush": "hidden"}).play("next round", {"to hit": [18]})
    assert free.roll("to hit")["needs"] == 12 + 5


@pytest.mark.parametrize(("die", "kind"), [(10, "polaris.guards"), (11, "polaris.attacks")])
def test_changing_action(duel, die, kind):
    fight = duel(None, FAST | {"rolls": "real"})
    for line in ("Ann attack Bob", "next", "Ann defend"):
        fight.play(line)
    events = fight.play("13", {"test": [die], "Ann: defence": [13]}).events
    assert kind in [each["kind"] for each in events if each["values"].get("actor") == "Ann"]


@pytest.mark.parametrize(("action", "cost"), [("defend", False), ("attack", True)])
def test_the_short_move_is_free_only_when_defending(duel, action, cost):
    fight = duel(FAST, distance=5)
    fight.play(f"Ann {action} Bob step")
    text = fight.play("next round").text
    assert ("Ann steps towards Bob" in text, "Ann's initiative is 11" in text) == (True, cost)


def test_one_who_only_closes_in_the_same_phase_still_defends(duel):
    outcome = duel(distance=10).play("next round", {"to hit": [5], "defence": [9]})
    assert ("polaris.closes" in outcome.kinds, "polaris.parries" in outcome.kinds) == (True, True)


@pytest.mark.parametrize("condition", ["stunned", "busy"])
@pytest.mark.parametrize(("hindered", "other"), [("Ann", "Bob"), ("Bob", "Ann")])
def test_one_who_can_no_longer_attack_in_the_same_phase_still_defends(duel, condition, hindered, other):
    fight = duel(None, None, FAST | {"rolls": "real", "side": "us"})
    for line in ("Cid test FOR", "Bob attack Ann", "next", f"mark {hindered} {condition}"):
        fight.play(line)
    outcome = fight.play("5", {f"{other}: to hit": [13]})
    assert len(outcome.rolls("defence", hindered)) == 1


@pytest.mark.parametrize(
    ("first", "second", "when"),
    [
        ("", "aim 3", "phase 4"),
        ("", "delay 2", "phase 2"),
        ("", "rush", "phase 10"),
        ("aim 1", "aim 3", "phase 4"),
        ("delay 7", "aim 1", "phase 7"),
        ("delay 7", "aim 3", "phase 4"),
        ("", "aim 5", "top of the round"),
    ],
)
def test_a_changed_action_pays_its_own_initiative(gunfight, first, second, when):
    fight = gunfight(None, FAST | {"rolls": "real", "armour": 50})
    for line in (f"Ann shoot Bob {first}", "Bob test FOR", "next", f"Ann shoot Bob {second}"):
        fight.play(line)
    outcome = fight.play("5", {"Ann: test": [5]})
    fight.play("Bob pass")
    assert (phases(outcome) or phases(fight.play("next round"))) == [when]
