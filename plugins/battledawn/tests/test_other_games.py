"""Units of a game that Battledawn has never heard of, and Earthdawn's soldier as a measure."""

from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray import (
    FATE,
    Attack,
    Blow,
    Fate,
    Moment,
    Plugin,
    Profile,
    Sheet,
    Soldier,
    cover,
    deal,
    fell,
    hooks,
    inflict,
    profile_of,
    strike,
    take_turn,
)
from affray.testing import tiny_fight
from affray_battledawn.game import SOLDIER
from affray_battledawn.individuals.health import HEALTH
from affray_battledawn.units.unit import LIGHT_DAMAGE, MEMBERS


class Imp(Sheet):
    defence: float = 1
    presence: int = 10
    brave: bool | None = None


imps = Plugin("imps", sheet=Imp, soldier=Soldier({}, *SOLDIER[1:4]))
imp = imps.rule("imp", "A d6 of 4 or more deals 3, and 5 fells.")
together = imps.rule("together", "All act at once.")
HARM = imps.track("harm", 0)
ASLEEP = imps.condition("asleep")


@together.on(hooks.initiative)
def all_at_once(ctx):
    ctx.everyone().each(take_turn(), Moment.TURN)
    return True


@imp.on(hooks.profile)
def describe(ctx, who):
    return Profile(defence=who.sheet(Imp).defence, presence=who.sheet(Imp).presence, nerve=16, points=5)


@imp.on(hooks.morale)
def keep_heart(ctx, who, lost):
    return who.sheet(Imp).brave


@imp.on(hooks.attack)
def jab(ctx, attack):
    return [Blow(3, attack.tags)] if ctx.check("d6", "to hit", 4) else []


@imp.on(hooks.damage)
def bleed(ctx, blow):
    ctx.add(ctx.target, HARM, blow.amount)
    return True


@imp.action("attack", any_game=True)
def attack(ctx, order):
    ctx.then(strike(Attack("fork", frozenset(["melee"]))))


@imp.action("hex", options={"area": int, "how": ["sleep", "slay"]})
def hex_(ctx, order):
    call = take_hold(order.get("how"))
    cover(ctx, order.target, order.get("area"), call) if order.get("area") else ctx.then(call)


@imps.step()
def take_hold(ctx, how):
    inflict(ctx, ctx.target, ASLEEP) if how == "sleep" else fell(ctx, ctx.target, Fate.DEAD)


def unit(members, **keys):
    return {"battledawn": {"unit": members}, **keys}


def battle(*sheets, **keys):
    return tiny_fight([imps, "battledawn"], *sheets, **keys)


FIVE_PLAIN_FILES = {"options": {"battledawn": {"files": 5}}, "disable": ["battledawn.spread"]}
EARTHDAWN = {"system": "battledawn", **SOLDIER.sheet}


def test_a_foreign_unit_attacks_by_its_own_rules():
    fight = battle(unit(20), unit(20), **FIVE_PLAIN_FILES)
    fight.play("now Ann attack Bob", {"to hit": [4, 4, 3, 3, 3]})
    assert (fight.get("Bob", MEMBERS), fight.get("Bob", LIGHT_DAMAGE), fight.get("Bob", HARM)) == (16, 4, 0)


@pytest.mark.parametrize(("face", "harm"), [(25, 3), (26, 0)])
def test_a_foreign_roll_finds_a_leader_by_the_ratio_of_defences(face, harm):
    fight = battle(unit(20), unit(20), {"defence": 4, "battledawn": {"leads": "Bob"}})
    fight.play("now Ann attack Bob", {"to hit": [4] + [1] * 19, "finding the leader": [face]})
    assert fight.get("Cid", HARM) == harm


@pytest.mark.parametrize("rules", [[imps, "battledawn"], ["battledawn", imps]], ids=["our round", "theirs"])
@pytest.mark.parametrize(("brave", "fate"), [(True, Fate.STANDING), (False, Fate.FLED)])
def test_a_unit_reforms_by_its_own_games_morale_whoever_orders_the_round(rules, brave, fate):
    fight = tiny_fight(rules, {}, unit(20, brave=brave))
    fight.play("hurt Bob 50")
    assert "battledawn.breaks" in fight.play("next round").kinds
    assert not fight.play("next round").rolls("morale")
    assert fight.get("Bob", FATE) is fate


def test_foreign_scores_are_read_on_the_attribute_table():
    fight = battle({}, unit(200), {"presence": 15, "battledawn": {"leads": "Bob", "leadership": 2}})
    fight.play("hurt Bob 504")
    fight.play("next round")
    outcome = fight.play("next round", {"command": [1, 1], "morale": [7], "recovery": [1]})
    assert (outcome.roll("command")["dice"], outcome.roll("morale")["dice"]) == ("2d6!", "d12!")
    assert fight.get("Bob", LIGHT_DAMAGE) == 0


@pytest.mark.parametrize(("words", "members"), [("slay", 199), ("slay area 40", 190)])
def test_what_slays_outright_takes_only_those_it_reaches(words, members):
    fight = battle({}, unit(200))
    fight.play(f"now Ann hex Bob {words}")
    assert (fight.get("Bob", MEMBERS), fight.get("Bob", FATE)) == (members, Fate.STANDING)


@pytest.mark.parametrize(("words", "asleep"), [("sleep", 0), ("sleep area 36", 0), ("sleep area 40", 1)])
def test_a_condition_must_reach_half_the_members(words, asleep):
    fight = battle({}, unit(20))
    fight.play(f"now Ann hex Bob {words}")
    assert fight.get("Bob", ASLEEP) == asleep


@pytest.mark.parametrize(("defence", "needs"), [(1, 7), (2, 9), (0.5, 3)])
def test_a_foreigners_defence_divides_the_soldiers_chance(defence, needs):
    assert battle(EARTHDAWN, {"defence": defence}).play("now Ann attack Bob").roll("to hit")["needs"] == needs


def test_a_foreign_blow_meets_no_armour():
    fight = battle({}, EARTHDAWN)
    fight.play("now Ann attack Bob = 4")
    assert fight.get("Bob", HEALTH) == 24 - round(3 / SOLDIER.harm / SOLDIER.rounds * SOLDIER.points)


def profile(fight, **keys):
    return fight(keys, {}).ask("Ann", lambda ctx: profile_of(ctx, ctx.actor))


def test_the_soldier_is_the_measure(fight):
    assert profile(fight)[:4] == pytest.approx((1, 1, 1, 1))


@settings(max_examples=15)
@given(st.integers(1, 24), st.integers(0, 99))
def test_a_better_sheet_never_has_a_worse_profile(fight, value, armour):
    worse, better = (
        profile(fight, attributes={"dex": value + more, "tou": value + more}, armour=armour + more)
        for more in (0, 1)
    )
    assert all(high >= low for high, low in zip(better, worse, strict=True))


def test_the_soldiers_figures_are_true(fight):
    rounds, harm = [], []
    for seed in range(600):
        duel = fight(seed=seed, disable=["battledawn.knockdown"])
        duel.play("Bob pass")
        duel.play("auto")
        rounds.append(duel.status()["rounds"])
        harm.append(24 - duel.get("Bob", HEALTH))
    assert (mean(rounds), sum(harm) / sum(rounds)) == pytest.approx((SOLDIER.rounds, SOLDIER.harm), rel=0.1)
    # The figure from which `excess` is tuned.
    assert (mean(harm) - 24) / SOLDIER.harm == pytest.approx(1.6, rel=0.2)


def test_a_blow_that_lands_after_the_attack_counts_for_its_file():
    fight = battle(unit(20), unit(20), **FIVE_PLAIN_FILES)
    fight.play("now Ann attack Bob", {"to hit": [1] * 5})
    fight.run(deal(Blow(3, frozenset(["melee"]))), "Ann", "Bob")
    assert (fight.get("Bob", MEMBERS), fight.get("Bob", LIGHT_DAMAGE)) == (18, 4 * 3 - 2 * 5)
