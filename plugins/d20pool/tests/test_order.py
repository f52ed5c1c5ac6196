from affray.testing import tiny_fight


def turns(outcome):
    return [event["values"]["actor"] for event in outcome.events if event["kind"] == "d20pool.rolled"]


def test_one_d20_each_and_the_lowest_goes_first_in_every_round():
    fight = tiny_fight(["d20pool"], *[{"hp": 500}] * 3, script={"initiative": [12, 20, 1]})
    for _ in range(2):
        outcome = fight.play("next")
        assert (turns(outcome), outcome.rolls("initiative")) == (["Cid", "Ann", "Bob"], [])


def test_ties_are_simultaneous():
    fight = tiny_fight(["d20pool"], {"hp": 1}, {"hp": 1}, script={"initiative": [7, 7]})
    fight.play("next", {"five dice": [1] * 10})
    assert [who["standing"] for who in fight.status()["combatants"]] == [False, False]
