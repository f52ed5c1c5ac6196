"""Simulation speed on one core, as ratios to the reference loop timed in the same run.

    simulation.py [FIRST_SEED [HOW_MANY]]

The seeds draw parties and monsters from the bestiary, to stand beside the examples.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

import real_fights
import reference_loop

from affray import Fight, load
from affray.sim import simulate

WARMING_SECONDS, TIMED_SECONDS = 30, 3


def seconds(source, fights=None, seed=0, **how):
    start = process_time()
    results = simulate(source, fights, seed=seed, jobs=1, **how)
    assert not results.warning, results.warning
    return process_time() - start


def warm_rate(encounter):
    """Time new fights, once a long study has grown the trees."""
    seconds(encounter, 50_000)
    rate = 20_000 / seconds(encounter, 20_000, seed=50_000)
    warming = round(rate * WARMING_SECONDS)
    timed = round(warming / seconds(encounter, warming) * TIMED_SECONDS)
    return timed / seconds(encounter, timed, seed=warming)


def command(file, fights):
    """Return the fights a second and the peak megabytes of a whole `affray simulate`, from start-up."""
    argv = ["affray", "simulate", str(file), "-n", str(fights), "--seed", "0", "--jobs", "1", "--json"]
    script = f"import sys; sys.argv = {argv}; from affray.cli import main\n"
    script += "try: main()\nfinally: print(open('/proc/self/status').read(), file=sys.stderr)"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert json.loads(done.stdout)["traced"]
    taken = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return fights / taken, int(done.stderr.partition("VmHWM:")[2].split()[0]) / 1000


def asking_again(file):
    """Time chances good to 2 points: at first, with one more of the last foe, and after a line."""
    encounter = load(file)
    *others, last = encounter.combatant
    # A list of hit points gives each of its monsters a sheet of its own, and has none for one more.
    listed = re.search(r"hp \d+,", last.get("stats", ""))
    foes = [last, last | {"name": "Another"}] if listed else [last | {"count": last.get("count", 1) + 1}]
    more = encounter.model_copy(update={"combatant": (*others, *foes)})
    taken = [seconds(each, precision=0.02) for each in (encounter, more)]
    fight = Fight.start(encounter, seed=0)
    seconds(fight, precision=0.02)
    fight.do("next")
    return [*taken, seconds(fight, precision=0.02) if not fight.winner else 0]


def main(first_seed=1, how_many=6):
    os.environ.pop("AFFRAY_DB", None)
    skirmish = load(real_fights.EXAMPLES / "skirmish.toml")
    seconds(skirmish, 1000, fast=True)
    reference = max(reference_loop.fights_per_second() for _ in range(3))
    print(f"reference loop {reference:,.0f} fights/s")
    print(f"skirmish, once warm {warm_rate(skirmish) / reference:.2f} ×")
    print(f"skirmish, plain runner {500 / seconds(skirmish, 500, fast=False):.0f} fights/s")
    print(
        f"{'':14}{'10,000':>8}{'100,000':>8}{'warm':>8}{'MB':>6}   ±2 points: at first, one more, next line"
    )

    def show(name, row):
        print(
            f"{name:14}{row[0]:8.3f}{row[1]:8.3f}{row[2]:8.3f}{row[3]:6.0f}",
            *(f"{each:8.2f} s" for each in row[4:]),
        )

    def measure(file):
        reference = reference_loop.fights_per_second()
        (few, _), (many, peak) = command(file, 10_000), command(file, 100_000)
        again = asking_again(file)
        row = [*(each / reference for each in (few, many, warm_rate(load(file)))), peak, *again]
        show(file.stem, row)
        sys.stdout.flush()
        return row

    with tempfile.TemporaryDirectory() as os.environ["AFFRAY_HOME"]:
        adnd, others = real_fights.write(
            Path(os.environ["AFFRAY_HOME"]), range(first_seed, first_seed + how_many)
        )
        columns = list(zip(*map(measure, adnd), strict=True))
        show("AD&D median", [median(each) for each in columns])
        show("AD&D worst", [*map(min, columns[:3]), *map(max, columns[3:])])
        for file in others:
            measure(file)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
