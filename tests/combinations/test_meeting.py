"""Combatants of any two games attack, harm, heal and outrun each other, whoever orders the round."""

from itertools import permutations

import pytest

from affray import Recovery, RefusedError, hooks, recover
from affray.testing import tiny_fight

SYSTEMS = ["adnd", "battledawn", "d20pool", "polaris"]
pairs = pytest.mark.parametrize(("one", "other"), list(permutations(SYSTEMS, 2)))
orderers = pytest.mark.parametrize("orderer", [*SYSTEMS, "addon_initiative"])

SWIFT = {
    "adnd": {"move": 24},
    "battledawn": {"attributes": {"dex": 22}},
    "d20pool": {"skills": {"run": 20}},
    "polaris": {"attributes": {"COO": 25}},
}
RUN_AT = {"battledawn": "advance Bob", "d20pool": "advance Bob", "polaris": "move Bob fast"}
HEALERS = {
    "adnd": {"class": "cleric", "level": 3, "hp": 12, "spells": ["cure light wounds"]},
    "d20pool": {"hp": 12, "mana": 3, "spells": [{"name": "cure light wounds", "cost": 1, "heal": "1d8"}]},
}
SCRATCH = {"adnd": 1, "battledawn": 2, "d20pool": 2, "polaris": 5}
BAD_CUT = {"adnd": 4, "battledawn": 7, "d20pool": 15, "polaris": 14}
AT_HOME_ONLY = {
    "adnd": ["subdue Bob", "assassinate Bob", "bind Cid"],
    "d20pool": ["wrestle Bob"],
}


def meet(orderer, *sheets, disable=(), **keys):
    rules = [*dict.fromkeys(sheet["system"] for sheet in sheets if sheet["system"] != orderer), orderer]
    surprises = [
        f"{name}.surprise" for name in ("adnd", "addon_initiative") if {name, "addon_initiative"} & {*rules}
    ]
    return tiny_fight(rules, *sheets, disable=[*surprises, *disable], **keys)


@orderers
@pairs
def test_a_soldier_closes_with_a_foreigner_and_fells_him(soldier, one, other, orderer):
    fight = meet(orderer, soldier[one], soldier[other], distance=30)
    fight.play("Bob pass")
    assert "affray.converted" in fight.play("auto").kinds
    assert (fight.winner, fight["Ann"]["position"]) == ("us", pytest.approx(fight["Bob"]["position"], abs=3))


@pairs
def test_why_shows_the_conversion(soldier, one, other):
    fight = meet(one, soldier[one], soldier[other])
    assert any("affray.converted" in fight.play("now Ann attack Bob").kinds for _ in range(30))
    why = str(fight.do("why"))
    assert f" in {one} comes to " in why
    assert "rounds that fell a soldier" in why


@pairs
def test_a_soldiers_worth_of_healing_is_the_same_in_every_game(soldier, one, other):
    fight = meet(one, soldier[one], soldier[other])
    fight.play(f"hurt Bob {BAD_CUT[other]}")
    assert fight["Bob"]["health"] != "unhurt"
    fight.run(recover(Recovery(round(fight.plugins[one].soldier.points))), "Ann", "Bob")
    assert fight["Bob"]["health"] == "unhurt"


@orderers
@pytest.mark.parametrize(("one", "other"), [pair for pair in permutations(SYSTEMS, 2) if pair[0] in HEALERS])
def test_a_healing_spell_mends_a_foreign_friend(soldier, one, other, orderer):
    healer, friend = HEALERS[one] | {"system": one}, soldier[other] | {"side": "us"}
    fight = meet(orderer, healer, soldier[other], friend, distance=2000)
    fight.play(f"hurt Cid {SCRATCH[other]}")
    for line in ("Bob pass", "Cid pass", "Ann cast cure light wounds Cid"):
        fight.play(line)
    fight.play("next round", {"healing": [8]})
    assert fight["Cid"]["health"] == "unhurt"


def run_of(fight, name):
    return fight.ask(name, lambda ctx: hooks.movement(ctx, ctx.actor, "run"))


@orderers
@pairs
def test_soldiers_keep_pace_and_the_swift_outrun_them(soldier, one, other, orderer):
    fight = meet(orderer, soldier[one] | SWIFT[one], soldier[other], soldier[one], distance=1000)
    # The annex makes AD&D's 12" 40 m, and not 120 feet.
    assert run_of(fight, "Cid") == pytest.approx(
        run_of(fight, "Bob"), rel=0.1 * (orderer == "addon_initiative") + 1e-9
    )
    start = {name: fight[name]["position"] for name in ("Ann", "Bob")}
    fight.play("Cid pass")
    for _ in range(3):
        fight.play(f"Ann {RUN_AT.get(one, 'close Bob')}")
        fight.play(f"Bob {RUN_AT.get(other, 'close Bob').replace('Bob', 'Ann')}")
        fight.play("next round")
    # AD&D closes at a walk, which is half its run.
    covered = [
        abs(fight[name]["position"] - start[name]) * (2 if system == "adnd" else 1)
        for name, system in (("Ann", one), ("Bob", other))
    ]
    assert covered[0] > covered[1] > 0


def test_moves_are_a_games_own_while_no_foreigner_is_on_the_field(soldier):
    assert run_of(meet("adnd", soldier["polaris"], soldier["polaris"]), "Ann") == 20


@pytest.mark.parametrize(
    ("one", "other", "line"),
    [(one, other, line) for one, other in permutations(SYSTEMS, 2) for line in AT_HOME_ONLY.get(one, ())],
)
def test_an_action_with_no_meaning_abroad_is_refused(soldier, one, other, line):
    fight = meet(other, soldier[one], soldier[other], soldier[other] | {"side": "us"})
    with pytest.raises(RefusedError, match=f"no meaning for a combatant of {other}"):
        fight.play(f"now Ann {line}")


@pytest.mark.parametrize(
    ("one", "keys", "line"),
    [
        ("battledawn", {}, "attack Bob knock down"),
        ("battledawn", {}, "attack Bob stun"),
        ("polaris", {}, "attack Bob grapple"),
    ],
)
def test_so_is_a_way_of_attacking(soldier, one, keys, line):
    fight = meet(one, soldier[one] | keys, soldier["adnd"])
    with pytest.raises(RefusedError, match="no meaning for a combatant of adnd"):
        fight.play(f"now Ann {line}")


@pytest.mark.parametrize("action", ["treat", "stabilise"])
@pytest.mark.parametrize("other", [system for system in SYSTEMS if system != "polaris"])
def test_a_polaris_medic_heals_a_foreigner(soldier, other, action):
    medic = soldier["polaris"] | {"skills": {"first_aid": 20}}
    fight = meet(other, medic, soldier[other], soldier[other] | {"side": "us"})
    fight.play("hurt Cid 2")
    assert fight["Cid"]["health"] == "hurt"
    fight.play(f"now Ann {action} Cid", {"care": [19]})
    assert fight["Cid"]["health"] == "unhurt"


@pytest.mark.parametrize("foes", SYSTEMS)
@pytest.mark.parametrize("orderer", SYSTEMS)
def test_four_foes_hinder_a_polaris_character_from_the_first_blow(soldier, orderer, foes):
    ann = soldier["polaris"] | {"armour": 60, "attributes": {"ADA": 16, "PER": 16}}
    fight = meet(orderer, ann, soldier[foes] | {"count": 4}, distance=0, disable=["polaris.catastrophes"])
    outcome = fight.play("next round")
    reasons = {each["reason"]: each["value"] for each in outcome.roll("to hit", "Ann")["basis"]}
    assert reasons["against 4 foes"] == -10
