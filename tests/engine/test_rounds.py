import pytest
from toys import DAZED, brawl

from affray import ENGAGES, Plugin, choose_foe, distance, engaged, inflict
from affray.testing import tiny_fight

US_FIRST, THEM_FIRST, TIE = ({"initiative": dice} for dice in ([6, 1], [1, 6], [3, 3]))


def test_one_felled_in_an_earlier_tick_gets_no_turn():
    fight = tiny_fight([brawl], {}, {"grit": 1}, {})
    fight.play("Ann attack Bob")
    outcome = fight.play("next", US_FIRST | {"Ann: to hit": [20]})
    assert [roll["who"] for roll in outcome.rolls("to hit")] == ["Ann", "Cid"]


def test_blows_of_one_tick_are_simultaneous():
    fight = tiny_fight([brawl], {"grit": 1}, {"grit": 1})
    outcome = fight.play("next", TIE | {"to hit": [20, 20]})
    assert (fight.status()["over"], fight.winner, outcome.kinds[-1]) == (True, None, "affray.nobody_left")


def test_a_fight_that_nobody_can_win_is_a_draw_at_the_stated_round():
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99}, max_rounds=7)
    assert "Nobody has won after 7 rounds" in fight.play("auto").text
    assert (fight.status()["rounds"], fight.winner) == (7, None)


@pytest.mark.parametrize("first", [US_FIRST, THEM_FIRST])
@pytest.mark.parametrize("second", [US_FIRST, THEM_FIRST])
def test_a_one_round_effect_costs_one_turn_whoever_acts_first(first, second):
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99})
    fight.play("Ann daze Bob")
    kinds = [kind for script in (first, second, US_FIRST) for kind in fight.play("next", script).kinds]
    assert kinds.count("brawl.reels") == 1


def test_of_two_doses_the_longer_holds():
    fight = tiny_fight([brawl], {"guard": 99}, {"guard": 99})
    fight.play("now Ann daze Bob rounds 3")
    fight.play("now Ann daze Bob 1")
    assert fight["Bob"]["until_round"] == {"dazed": 3}
    assert [bool(fight.play("next")) and fight["Bob"]["conditions"] for _ in range(3)] == [
        ["dazed"],
        ["dazed"],
        [],
    ]


def test_supposing_keeps_nothing():
    fight = tiny_fight([brawl], {}, {})
    fight.ask("Ann", lambda ctx: inflict(ctx, ctx.actor, DAZED, 2))
    assert fight["Ann"]["conditions"] == []


def test_closing_stops_at_the_foe():
    fight = tiny_fight([brawl], {}, {}, distance=14)
    gaps = []
    for _ in range(2):
        fight.play("now Ann attack Bob")
        gaps.append(fight.ask("Ann", lambda ctx: distance(ctx, ctx.actor, ctx.named("Bob"))))
    assert gaps == [4, 0]


def test_who_is_attacked_hand_to_hand_is_engaged():
    fight = tiny_fight([brawl], {}, {}, {})
    fight.play("now Ann attack Bob = 1")
    assert fight.get("Ann", ENGAGES).name == "Bob"
    assert [fight.ask(name, lambda ctx: engaged(ctx, ctx.actor)) for name in ("Ann", "Bob", "Cid")] == [
        True,
        True,
        False,
    ]


def test_melee_reaches_the_rear_rank_last():
    fight = tiny_fight([brawl], {"target": "weakest"}, {"rank": "rear", "grit": 1}, {"grit": 9}, {"grit": 8})
    assert fight.ask("Ann", choose_foe).name == "Dot"
    assert fight.ask("Ann", lambda ctx: choose_foe(ctx, melee=False)).name == "Bob"


def test_the_tactic_same_keeps_its_foe():
    fight = tiny_fight([brawl], {"guard": 99}, {"name": "Orc", "count": 8, "guard": 99}, max_rounds=6)
    targets = {
        event["values"]["target"]
        for event in fight.play("auto").events
        if event["values"].get("actor") == "Ann"
    }
    assert len(targets) == 1


@pytest.mark.parametrize(("area", "victims"), [(1, 1), (12, 3), (100, 7)])
def test_an_area_covers_a_body_for_each_four_square_metres(area, victims):
    friends = [{"side": "us"}, {"side": "us", "rank": "rear"}]
    fight = tiny_fight([brawl], {}, *friends, {"name": "Orc", "count": 6})
    fight.play(f"now Ann bomb orc2 area {area}")
    hurt = [who["name"] for who in fight.status()["combatants"] if who["grit"] == 9]
    assert (len(hurt), "Orc 2" in hurt, {"Ann", "Cid"} & set(hurt)) == (victims, True, set())


@pytest.mark.parametrize(
    ("face", "how", "passed"),
    [
        (11, {}, True),
        (10, {}, False),
        (11, {"under": True}, True),
        (12, {"under": True}, False),
        (15, {"hopeless": 15}, False),
        (3, {"sure": 3}, True),
        (5, {"under": True, "hopeless": 5}, False),
        (14, {"under": True, "sure": 14}, True),
    ],
)
def test_checks(face, how, passed):
    probe = Plugin("probe")

    @probe.step()
    def try_it(ctx):
        ctx.check("d20", "try", 13, [brawl.rules["brawl.rush"].modifier(2, "help")], **how)

    assert (
        tiny_fight([brawl, probe], {}, {}).run(try_it(), "Ann", script={"try": [face]}).roll("try")["passed"]
        is passed
    )
