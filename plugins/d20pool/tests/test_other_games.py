import tomllib
from statistics import mean

import pytest

from affray import (
    FATE,
    Attack,
    Blow,
    Fate,
    Order,
    Plugin,
    Profile,
    RefusedError,
    Sheet,
    Soldier,
    hooks,
    profile_of,
    strike,
)
from affray.testing import tiny_fight
from affray_d20pool.game import SOLDIER
from affray_d20pool.prone import PRONE
from affray_d20pool.shifts import DODGING


class Post(Sheet):
    defence: float = 1
    quickness: int = 10


posts = Plugin("posts", sheet=Post, soldier=Soldier({}, rounds=3.6, harm=1, points=3.6))
wooden = posts.rule("wooden", "A post always hits for 1, and falls to any blow.")
wooden.on(hooks.attack)(lambda ctx, attack: [Blow(1)])
wooden.on(hooks.tactic)(lambda ctx: Order("pass"))
wooden.on(hooks.damage)(lambda ctx, blow: ctx.set(ctx.target, FATE, Fate.DOWN) or True)


@wooden.on(hooks.profile)
def as_its_sheet_says(ctx, who):
    return Profile(**who.sheet(Post).model_dump())


sacks = Plugin("sacks", sheet=Post, soldier=posts.soldier)
soft = sacks.rule("soft", "A sack takes any blow, and does nothing.")
soft.on(hooks.profile)(as_its_sheet_says)
soft.on(hooks.damage)(lambda ctx, blow: True)


def against_a_post(ours=None, script=None, **post):
    soldier = {**SOLDIER.sheet, "system": "d20pool"} | (ours or {})
    return tiny_fight([posts, "d20pool"], soldier, post | {"system": "posts"}, script=script)


def profile(fight):
    return fight.ask("Ann", lambda ctx: profile_of(ctx, ctx.actor))


def test_the_soldier_is_the_examples_and_his_profile_is_ordinary(root):
    soldiers = tomllib.loads((root / "examples/soldiers.toml").read_text())["combatant"]
    assert SOLDIER.sheet.items() <= next(each for each in soldiers if each["name"] == "Forum soldier").items()
    assert profile(against_a_post()) == pytest.approx(Profile(points=20))


def test_the_soldiers_figures_are_near_the_truth():
    rounds = []
    for seed in range(120):
        fight = tiny_fight(["d20pool"], dict(SOLDIER.sheet), {**SOLDIER.sheet, "hp": 999}, seed=seed)
        fight.play("Bob pass")
        while fight["Bob"]["hp"] > 999 - 20:
            fight.play("next")
        rounds.append(fight.status()["round"])
    assert mean(rounds) == pytest.approx(SOLDIER.rounds, rel=0.1)


@pytest.mark.parametrize(("keys", "attacks"), [({}, 5), ({"guard": 1}, 4)])
def test_no_good_die_is_held_back_against_a_foreigner_unless_the_sheet_asks(keys, attacks):
    fight = tiny_fight(
        [sacks, "d20pool"], {**SOLDIER.sheet, "system": "d20pool"} | keys, {"system": "sacks"}, distance=0
    )
    assert fight.play("next round", {"five dice": [1] * 5}).kinds.count("d20pool.hits") == attacks


@pytest.mark.parametrize(
    ("figure", "sheets"),
    [
        ("defence", [{"skills": {"dodge": number}} for number in (9, 10, 12, 20)]),
        ("protection", [{"armour": number} for number in (0, 1, 2, 5, 7)]),
        ("stamina", [{"hp": number} for number in (1, 20, 21)]),
        ("pace", [{"skills": {"run": number}} for number in (1, 6, 20)]),
    ],
)
def test_each_figure_grows_with_the_sheet(figure, sheets):
    figures = [getattr(profile(against_a_post(sheet)), figure) for sheet in sheets]
    assert figures == sorted(set(figures))


def test_dodge_counts_once_as_defence_and_no_die_is_spent():
    fight = against_a_post()
    fight.set("Ann", PRONE, 1)
    helpless = profile(fight).defence
    fight.set("Ann", PRONE, 0)
    fight.set("Ann", DODGING, 5)
    # Five dice meet every hit, and 1d6 turns 3.5 in 9 of the soldier's.
    assert profile(fight).defence / helpless == pytest.approx(9 / 5.5)
    outcome = fight.run(strike(Attack()), "Bob", "Ann")
    assert (outcome.rolls("dodge"), fight.get("Ann", DODGING)) == ([], 5)
    assert fight["Ann"]["hp"] == 20 - round(SOLDIER.points / 3.6)


@pytest.mark.parametrize(("defence", "highest"), [(1, 9), (1.5, 6), (0.5, 18), (100, 1)])
def test_a_foreigners_defence_divides_the_soldiers_chance(defence, highest):
    for face, kind in ((highest, "hits"), (highest + 1, "misses")):
        assert (
            f"d20pool.{kind}"
            in against_a_post(defence=defence).play("now Ann attack", {"to hit": [face]}).kinds
        )


def test_a_foreigner_takes_a_turn_by_quickness_and_cannot_be_grappled():
    fight = against_a_post({"orders": "person"}, {"initiative": [8, 12]}, quickness=15, orders="person")
    fight.play("next")
    assert fight.status()["waiting_for"]["who"] == "Bob"
    fight.play("Bob pass", {"five dice": [1] * 5})
    with pytest.raises(RefusedError, match="no meaning for a combatant of posts"):
        fight.play("Ann assign 1 wrestle Bob")


def test_knocking_down_is_not_played_against_a_game_with_no_such_condition():
    fight = against_a_post({"mana": 1, "spells": [{"name": "gust", "knocks_down": True}]})
    assert fight["Ann"]["not_played"] == ["gust: knocking down, against a game that has no such condition"]
    with pytest.raises(RefusedError, match="no meaning for a combatant of posts"):
        fight.play("now Ann cast gust Bob")
