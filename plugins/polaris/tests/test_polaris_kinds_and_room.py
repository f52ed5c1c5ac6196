import pytest

from affray import FATE, POSITION, AffrayError, Fate, Plugin, hooks
from affray.testing import sparring, tiny_fight
from affray_polaris.areas import explode
from affray_polaris.state import UNAWARE

HEAD = 1
SKILLS = ["melee", "unarmed", "handguns", "heavy_guns"]
SWORD = {"name": "sword", "damage": "2d10"}


def fight_with(weapon, *, times=1, others=(), **keys):
    """Ann has a weapon, and a house rule multiplies each blow. Return the fight, and the blows that it sees."""
    house, blows = Plugin("house"), []

    @house.rule("ward", "Multiplies damage.").on(hooks.reduce)
    def ward(ctx, blow):
        blows.append(blow)
        return blow._replace(amount=int(blow.amount * times))

    ann = {"weapons": [weapon], "attributes": {"FOR": 11}, "skills": dict.fromkeys(SKILLS, 18)}
    return tiny_fight(["polaris", house], ann, {"armour": 3}, *others, **keys), blows


@pytest.mark.parametrize(
    ("weapon", "kinds", "plus", "source"),
    [
        ("sabre", "edged", 0, "weapon"),
        ("fighting staff", "blunt", 0, "weapon"),
        ("pistol", "piercing", 0, "weapon"),
        ("flamer", "fire", 0, "weapon"),
        ("lance-flammes", "fire", 0, "weapon"),
        ({"name": "claws", "skill": "unarmed", "damage": "1d6"}, "edged", 0, "body"),
        ({"like": "sabre", "plus": 2}, "edged magic", 2, "weapon"),
        ({"like": "pistol", "nature": "Argent"}, "piercing silver", 0, "weapon"),
        ({"like": "sabre", "kinds": ["tranchant", "feu", "magique"]}, "edged fire magic", 1, "weapon"),
    ],
)
def test_a_blow_keeps_its_kinds_past_armour(weapon, kinds, plus, source):
    fight, blows = fight_with(weapon)
    fight.set("Bob", UNAWARE, 1)
    fight.play("now Ann attack Bob", {"to hit": [1]})
    assert (blows[0].kinds, blows[0].plus, blows[0].source) == (set(kinds.split()), plus, source)


def test_an_unknown_kind_is_an_error():
    with pytest.raises(AffrayError, match=r'unknown kind "fyre"\. Did you mean "fire"'):
        fight_with(SWORD | {"kinds": ["fyre"]})


def test_a_grenade_has_its_own_kinds_and_catches_the_fallen():
    fight, blows = fight_with({"like": "grenade", "kinds": ["fire"]}, others=[{}], distance=40)
    fight.set("Cid", FATE, Fate.DOWN)
    outcome = fight.run(explode("grenade", "1", fight.get("Bob", POSITION)), "Ann", "Bob")
    assert "Cid is caught in the blast." in outcome.text
    assert {blow.kinds for blow in blows} == {frozenset(["fire"])}


@pytest.mark.parametrize(("times", "shock_tests"), [(1, 1), (0.5, 0), (0, 0)])
@pytest.mark.parametrize(
    ("weapon", "case"),
    [
        ({"damage": "13", "shock": "6"}, "10 past armour and 6 of shock are serious"),
        ({"damage": "1", "shock": "16"}, "armour stops all but the shock"),
        ({"shock": "19"}, "it only shocks"),
    ],
)
def test_shock_follows_the_reduction(ticks, weapon, case, times, shock_tests):
    fight, _ = fight_with(
        {"name": "gun", "skill": "handguns", "ranges": [4, 5, 6, 7, 8]} | weapon, times=times
    )
    outcome = fight.play("now Ann shoot Bob", {"to hit": [1], "location": [HEAD]})
    assert len(outcome.rolls("shock")) == shock_tests, case
    assert bool(ticks(fight, "Bob")) == (times > 0 and weapon.get("damage") == "13")


def attackers(outcome, target="Ann"):
    return {roll["who"] for roll in outcome.rolls("to hit")} - {target}


@pytest.mark.parametrize(
    ("system", "disable", "most"),
    [("polaris", [], 4), ("sparring", [], 4), ("polaris", ["polaris.several_foes"], 6)],
)
def test_four_at_most_of_any_game(system, disable, most):
    ann = {"system": "polaris", "armour": 200}
    fight = tiny_fight([sparring.plugin, "polaris"], ann, {"system": system, "count": 12}, disable=disable)
    fight.play("Ann defend")
    assert len(attackers(fight.play("next round"))) == most


def test_those_with_no_room_shoot(duel):
    fight = duel({"armour": 200}, {"count": 5, "weapons": [SWORD, "light pistol"]}, width=1)
    fight.play("Ann defend")
    kinds = fight.play("next round").kinds
    assert (kinds.count("polaris.attacks"), kinds.count("polaris.shoots")) == (1, 4)


def test_those_kept_back_do_not_count_against_the_defender(duel):
    fight = duel({"armour": 200}, {"count": 5}, width=2, distance=10)
    fight.play("Ann defend")
    fight.play("next round")
    assert fight.play("next round").roll("defence", "Ann")["needs"] == 12 + 3 - 5


@pytest.mark.parametrize(
    ("weapons", "does"), [([SWORD, "pistol"], "polaris.shoots"), ([SWORD], "polaris.guards")]
)
def test_the_tactic_against_a_flier(duel, weapons, does):
    fight = duel({"weapons": weapons}, {"aloft": True, "armour": 200})
    fight.play("Bob pass")
    assert does in fight.play("next round").kinds


def test_an_empty_gun_is_reloaded_when_the_sword_cannot_reach(duel):
    fight = duel(
        {"weapons": [SWORD, "speargun"]}, {"aloft": True, "armour": 200}, disable=["polaris.catastrophes"]
    )
    fight.play("Bob pass")
    fight.play("next round")
    assert "polaris.reloads" in fight.play("next round").kinds


def test_powers_and_what_other_games_do_not_feel_are_not_played():
    ann = {"system": "polaris", "powers": {"pulse": 10}, "weapons": ["axe"]}
    listed = [
        [
            each["what"]
            for each in tiny_fight([sparring.plugin, "polaris"], ann, {"system": foe}).status()["not_played"]
        ]
        for foe in ("polaris", "sparring")
    ]
    assert listed[0] == ["what the power pulse does"]
    assert listed[1] == [*listed[0], "axe: its shock dice, against other games"]
