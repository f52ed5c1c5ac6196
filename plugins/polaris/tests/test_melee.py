import pytest

from affray import ENGAGES, RefusedError, behind
from affray.testing import tiny_fight


@pytest.mark.parametrize(
    ("dice", "hits"), [("7 6", True), ("7 7", False), ("7 13", True), ("13 14", False), ("11 12", False)]
)
def test_the_higher_margin_wins(duel, dice, hits):
    attack, defence = map(int, dice.split())
    outcome = duel().play("now Ann attack Bob", {"to hit": [attack], "defence": [defence]})
    assert ("polaris.hits" in outcome.kinds) == hits


def test_damage(duel, ticks):
    fight = duel({"attributes": {"FOR": 16}}, {"armour": {"body": 4}, "attributes": {"CON": 16}})
    assert "(16 -4 armour -2 resistance = 10)" in fight.play("now Ann attack Bob = 7 1 5 5 5").text
    assert ticks(fight, "Bob") == {("moderate", "body"): 1}


@pytest.mark.parametrize(("disable", "location"), [([], "head"), (["polaris.melee_locations"], "body")])
def test_locations(duel, disable, location):
    assert f"on the {location}" in duel(disable=disable).play("now Ann attack Bob = 7 1 1 1 4").text


@pytest.mark.parametrize(("foes", "penalty"), [(1, 0), (2, -5), (3, -7), (4, -10)])
def test_several_foes(duel, chance, foes, penalty):
    fight = duel(None, *[{}] * foes)
    for name in ("Bob", "Cid", "Dot", "Eve")[:foes]:
        fight.play(f"now {name} attack Ann = 13 1")
    assert fight.ask("Bob", lambda ctx: ctx.get(ctx.actor, ENGAGES).name) == "Ann"
    assert chance(fight, "now Ann attack Bob") == 12 + penalty


@pytest.mark.parametrize(
    ("before", "words", "attack", "defence"),
    [
        ("", "flank", 12, 9),
        ("", "off hand", 7, 12),
        ("", "two weapons", 15, 12),
        ("", "offensive", 15, 12),
        ("", "head", 5, 12),
        ("", "left leg", 7, 12),
        ("mark Bob prone", "body", 9, 7),
        ("mark Ann better placed", "", 15, 12),
        ("now Bob defend", "", 12, 15),
        ("now Bob attack Ann offensive = 16 1", "", 12, 7),
    ],
)
def test_circumstances_and_modes(duel, before, words, attack, defence):
    fight = duel()
    if before:
        fight.play(before)
    outcome = fight.play(f"now Ann attack Bob {words}")
    assert (outcome.roll("to hit")["needs"], outcome.roll("defence")["needs"]) == (attack, defence)


def test_charge(duel, chance):
    fight = duel(distance=10)
    outcome = fight.play("now Ann attack Bob charge = 2 1 1 1 5")
    assert (outcome.roll("to hit")["needs"], outcome.roll("damage")["total"]) == (15, 2 + 3)
    assert chance(fight, "now Bob attack Ann", "defence") == 12 - 7


def test_reach_shields_and_strength(duel, chance):
    assert chance(duel({"weapons": ["sabre"]}, {"weapons": ["axe"]}), "now Ann attack Bob") == 12 + 1
    assert chance(duel(None, {"shield": "medium"}), "now Ann attack Bob") == 12 - 5
    assert chance(duel({"weapons": ["knife"], "attributes": {"FOR": 3}}), "now Ann attack Bob") == 12 - 2


def test_riposte(duel, ticks):
    fight = duel()
    fight.play("now Ann attack Bob unarmed = 1 5 2 2 5")
    assert ticks(fight, "Ann") == {("light", "body"): 1}


def test_underwater(duel):
    fight = duel(
        {"weapons": [{"name": "club", "damage": "2d10", "blade": False}]}, setting={"underwater": True}
    )
    assert "(9 damage)" in fight.play("now Ann attack Bob = 2 1 9 9 5").text
    with pytest.raises(RefusedError, match="one attack"):
        fight.play("Ann attack Bob attacks 2")


@pytest.mark.parametrize(
    ("row", "line", "needs"),
    [(5, "now Bob attack Ann", 17), (6, "now Ann attack Bob", 7), (10, "now Ann attack Bob", 7)],
)
def test_catastrophes(duel, chance, row, line, needs):
    fight = duel()
    fight.play(f"now Ann attack Bob = 20 7 1 {row}")
    assert fight["Ann"]["until_round"] == ({"confused": 2} if row == 6 else {})
    assert chance(fight, line) == needs


def test_a_grapple_holds_for_a_round_and_gets_inside_a_long_weapon(duel, chance):
    fight = duel({"skills": {"unarmed": 12}}, {"weapons": [{"name": "pike", "damage": "2d10", "reach": 3}]})
    assert chance(fight, "now Bob attack Ann = 17 1") == 12 + 3
    outcome = fight.play("now Ann attack Bob grapple", {"to hit": [7], "defence": [6]})
    assert (fight["Bob"]["until_round"], outcome.rolls("damage")) == ({"grappled": 1}, [])
    assert chance(fight, "now Bob attack Ann = 17 1") == 12 - 3
    with pytest.raises(RefusedError, match="grapple allows no movement"):
        fight.play("now Bob retreat")


def test_a_retreat_gives_ground_at_slow_pace_for_five_on_defence(duel, chance):
    fight = duel()
    start = fight["Bob"]["position"]
    fight.play("now Bob retreat")
    assert abs(fight["Bob"]["position"] - start) == 4
    assert chance(fight, "now Ann attack Bob charge", "defence") == 12 + 5


def test_an_overruled_attack_on_several_gives_each_an_attack():
    duel = tiny_fight(["polaris"], {"attributes": {"ADA": 18, "PER": 18}}, {"count": 2})
    assert len(duel.play("now Ann attack Bob anyway").rolls("to hit", "Ann")) == 2


def needed(outcome, purpose, who):
    return [roll["needs"] for roll in outcome.rolls(purpose, who)]


QUICK = {"armour": 20, "attributes": {"ADA": 16, "PER": 16}, "weapons": [{"name": "foil", "damage": "1"}]}
FEEBLE = {"weapons": [{"name": "foil", "damage": "1"}]}


@pytest.mark.parametrize(("foes", "penalty"), [(2, -5), (3, -7), (4, -10), (6, -10)])
def test_foes_count_from_their_declaration(duel, foes, penalty):
    outcome = duel(QUICK, *[FEEBLE] * foes, disable=["polaris.catastrophes"]).play("next")
    assert needed(outcome, "to hit", "Ann") == [12 + penalty]
    assert needed(outcome, "defence", "Ann") == [12 + penalty] * min(foes, 4)


@pytest.mark.parametrize("words", ["charge", "fast"])
def test_foes_who_will_arrive_and_strike_count_together(duel, words):
    fight = duel(QUICK, FEEBLE, FEEBLE, FEEBLE, distance=10, disable=["polaris.catastrophes"])
    for line in ("Ann pass", f"Bob attack Ann {words}", f"Cid attack Ann {words}", "Dot pass"):
        fight.play(line)
    assert needed(fight.play("next"), "defence", "Ann") == [12 - 5] * 2


def test_a_foe_who_declares_on_another_no_longer_counts(duel):
    fight = duel(QUICK, FEEBLE, FEEBLE, FEEBLE | {"side": "us"}, disable=["polaris.catastrophes"])
    for line in ("Dot pass", "Bob attack Ann", "Cid attack Ann", "next", "Cid attack Dot"):
        fight.play(line)
    assert needed(fight.play("next"), "to hit", "Ann") == [12]


def test_one_who_comes_from_the_rear_is_on_the_flank_until_the_foe_turns(duel, chance):
    fight = duel(
        {"position": 1}, FEEBLE | {"position": 0, "armour": 40}, FEEBLE | {"side": "us", "position": -1}
    )
    rear = next(
        name
        for name in ("Ann", "Cid")
        if fight.ask(name, lambda ctx: behind(ctx, ctx.actor, ctx.named("Bob")))
    )
    assert chance(fight, f"now {rear} attack Bob = 13 1", "defence") == 12 - 3
    fight.play(f"now Bob attack {rear} = 13 1")
    assert chance(fight, f"now {rear} attack Bob = 13 1", "defence") == 12
