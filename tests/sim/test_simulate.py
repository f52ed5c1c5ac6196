import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from toys import TOYS, brawl

from affray import AffrayError, Encounter, Fight, Plugin, load
from affray.sim import balance, compare, simulate
from affray.sim.results import wilson
from affray.testing import check_conformance

BRAWL = Encounter(
    rules=["house"],
    combatant=[
        {"name": "Ann", "side": "us", "grit": 20},
        {"name": "Orc", "side": "them", "count": 2, "grit": 5},
    ],
)
TOY = {"plugins": TOYS, "seed": 5}


def same(results):
    return replace(results, traced=False)


def test_fight_i_is_the_fight_that_run_plays_with_seed_s_plus_i():
    results = simulate(BRAWL, 30, fast=True, **TOY)
    told = [Fight.start(BRAWL, seed=5 + i, plugins=TOYS, play=True).status() for i in range(30)]
    assert results.wins["us"] == sum(each["winner"] == "us" for each in told) / 30
    assert results.rounds.mean == sum(each["rounds"] for each in told) / 30
    assert results.combatants[1].falls == sum(not each["combatants"][1]["standing"] for each in told) / 30


def test_a_duel_has_the_chances_that_arithmetic_gives():
    # Each fells at a blow, half the time. Ann wins first in 15 of 36 rounds, second in 15, and ties in 6.
    duel = Encounter(rules=["brawl"], combatant=[{"name": side, "side": side, "grit": 1} for side in "ab"])
    wins, draws = (15 / 2 + 15 / 4 + 6 / 4) / 36 / (3 / 4), 6 / 4 / 36 / (3 / 4)
    results = simulate(duel, 200_000, fast=True, **TOY)
    assert (results.wins["a"], results.draws) == pytest.approx((wins, draws), abs=0.004)
    assert results.rounds.mean == pytest.approx(4 / 3, abs=0.01)


def test_the_result_is_the_same_however_it_is_run(monkeypatch):
    monkeypatch.setattr("affray.sim.dispatch.STARTING", 0)
    expected = simulate(BRAWL, 400, fast=False, **TOY)
    with ThreadPoolExecutor(3) as threads:
        ways = [{"fast": True}, {"jobs": 2, "fast": False}, {"executor": threads, "fast": True}]
        assert [same(simulate(BRAWL, 400, **way, **TOY)) for way in ways] == [expected] * 3


def test_threads_that_share_the_trees_give_the_same_result(examples):
    fight = load(examples / "house_rules.toml")
    assert simulate(fight, 3000, seed=1, jobs=3) == simulate(fight, 3000, seed=1, jobs=1)


def test_a_study_stops_once_it_is_precise_enough_whatever_runs_it():
    results = simulate(BRAWL, precision=0.02, **TOY)
    (low, high), chance = results.intervals["us"], results.wins["us"]
    assert max(chance - low, high - chance) <= 0.02
    # A 95 % interval of ±2 points takes about 1.96² p (1 - p) / 0.02² fights.
    assert results.fights == pytest.approx(9604 * chance * (1 - chance), rel=0.25)
    assert (results.interrupted, same(results)) == (False, simulate(BRAWL, precision=0.02, fast=False, **TOY))
    assert simulate(BRAWL, 100, precision=0.02, **TOY).fights == 100


def test_a_study_with_a_time_limit_gives_the_fights_that_fit():
    results = simulate(BRAWL, seconds=0.01, **TOY)
    assert (results.interrupted, same(results)) == (False, same(simulate(BRAWL, results.fights, **TOY)))


def test_a_study_runs_on_dask():
    from distributed import Client

    with Client(processes=False, n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        results = simulate(BRAWL, 3000, executor=client.get_executor(pure=False), jobs=2, **TOY)
    assert same(results) == same(simulate(BRAWL, 3000, **TOY))


def test_without_numba_the_trees_are_walked_in_python_to_the_same_result(examples):
    script = (
        "import sys, affray, affray.sim\n"
        "sys.modules['numba'] = None\n"
        f"results = affray.sim.simulate(affray.load({str(examples / 'skirmish.toml')!r}), 200, seed=0)\n"
        "print(results.traced, results.wins, results.rounds)"
    )
    plain = simulate(load(examples / "skirmish.toml"), 200, seed=0, fast=False)
    told = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert told == f"True {plain.wins} {plain.rounds}\n"


def test_felling_the_trees_at_their_cap_changes_nothing(monkeypatch):
    expected = simulate(BRAWL, 600, fast=True, **TOY)
    monkeypatch.setattr("affray.sim.tracing.trees.MAX_NODES", 110)
    assert same(simulate(BRAWL, 600, fast=True, **TOY)) == same(expected)


def test_the_named_seeds_replay_as_described():
    results = simulate(BRAWL, 500, **TOY)
    typical, worst = (
        Fight.start(BRAWL, seed=seed, plugins=TOYS, play=True)
        for seed in (results.typical_seed, results.worst_seed)
    )
    assert (typical.winner, worst.winner) == (max(results.wins, key=results.wins.get), "them")


def test_it_goes_on_from_a_fight_as_it_stands():
    fight = Fight.start(BRAWL, seed=1, plugins=TOYS)
    for line in ("hurt orc1 9", "Ann attack orc2 rush", "now Ann cut orc2", "rolls us real", "next"):
        fight.do(line)
    results = simulate(fight, 300, seed=0, fast=True)
    assert (results.combatants[1].falls, results.wins["us"], results.warning) == (1, 1, "")
    assert same(results) == simulate(fight, 300, seed=0, fast=False)


def test_ctrl_c_gives_the_result_so_far():
    def interrupt(played):
        if played > 50:
            raise KeyboardInterrupt

    results = simulate(BRAWL, 10**9, progress=interrupt, **TOY)
    assert results.interrupted
    assert replace(same(results), interrupted=False) == same(simulate(BRAWL, results.fights, **TOY))


@pytest.mark.parametrize("name", ["house.criticals", "house"])
def test_a_comparison_is_of_the_same_seeds_with_and_without(name):
    found = compare(BRAWL, name, 20_000, fast=True, **TOY)
    without = simulate(BRAWL.model_copy(update={"rules": ("brawl",)}), 20_000, fast=True, **TOY)
    assert found.without_it == without
    assert found.wins["us"].change == pytest.approx(found.with_it.wins["us"] - without.wins["us"])
    # Doubled damage can only shorten a fight, on average.
    assert found.rounds.interval.high < 0


def test_balance_finds_the_count_nearest_to_the_wanted_chance():
    def chance(count):
        tables = (BRAWL.combatant[0], BRAWL.combatant[1] | {"count": count})
        return simulate(BRAWL.model_copy(update={"combatant": tables}), 2000, fast=True, **TOY).wins["us"]

    found = balance(BRAWL, "orc", 0.1, 2000, fast=True, **TOY)
    assert found.count == min(range(1, 8), key=lambda count: abs(chance(count) - 0.1))


def test_wilson_intervals():
    # Worked from (k + z²/2 ± z·sqrt(k(n - k)/n + z²/4)) / (n + z²).
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("study", "says"),
    [
        (lambda: simulate(BRAWL, 0, **TOY), "from 1 to"),
        (lambda: simulate(BRAWL, precision=2, **TOY), "under 50 points"),
        (lambda: simulate(BRAWL, seconds=0, **TOY), "seconds, above 0"),
        (lambda: simulate(BRAWL, side="nobody", **TOY), 'no side "nobody"'),
        (lambda: simulate(Fight.start(BRAWL, plugins=TOYS, play=True)), "is over"),
        (lambda: compare(BRAWL, "house.critical", **TOY), 'Did you mean "house.criticals"'),
        (lambda: compare(BRAWL, "brawl", **TOY), "house requires it"),
        (lambda: balance(BRAWL, "Ann", 0.5, side="us", **TOY), "fights for us"),
    ],
)
def test_a_study_that_makes_no_sense_is_refused(study, says):
    with pytest.raises(AffrayError, match=says):
        study()


def test_a_study_can_be_stopped_early():
    results = simulate(BRAWL, 1_000_000, fast=False, stop_when=lambda played: played >= 30, **TOY)
    assert (results.interrupted, 30 <= results.fights < 1000) == (True, True)


def test_a_script_with_no_main_guard_can_use_several_jobs_and_runs_once(examples, tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "import affray, affray.sim\n"
        "print('begun', flush=True)\n"
        f"skirmish = affray.load({str(examples / 'skirmish.toml')!r})\n"
        "print(affray.sim.simulate(skirmish, 600, seed=0, jobs=2, fast=False).fights)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert (done.stdout.split(), done.stderr) == (["begun", "600"], "")


def test_rules_that_favour_the_side_listed_first_do_not_conform():
    house = Plugin("house")
    rule = house.rule("home", "The first side has the better ground.")
    rule.modifies("to hit")(
        lambda ctx, who, occasion: rule.modifier(4 * (who.side is ctx.sides[0]), "ground")
    )
    with pytest.raises(AssertionError, match="Against its twin"):
        check_conformance(BRAWL.model_copy(update={"rules": ("brawl", "house")}), plugins=[brawl, house])


def test_the_kernel_compiles_where_no_cache_can_be_written(affray, examples, monkeypatch):
    # With only this locator, which is for notebooks, numba finds no folder.
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "IPythonCacheLocator")
    assert affray.json("simulate", examples / "skirmish.toml", "-n", 50, "--fast")["traced"]
