"""Simulation speed on one core, as ratios to the reference loop timed in the same run."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

import reference_loop

from affray import Fight, load
from affray.sim import simulate

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"


def rate(encounter, fights, **how):
    """Time one whole call: its trees are grown, and its sample replayed, within the time."""
    start = process_time()
    simulate(encounter, fights, seed=0, **how)
    return fights / (process_time() - start)


def attacks_per_fight(encounter, fights):
    logs = (Fight.start(encounter, seed=seed, play=True).log() for seed in range(fights))
    return (
        sum(roll["purpose"] == "to hit" for log in logs for event in log.events for roll in event["rolls"])
        / fights
    )


def command(file, fights):
    """Return the CPU seconds and the peak megabytes of a whole `affray simulate`, from start-up."""
    argv = ["affray", "simulate", str(file), "-n", str(fights), "--seed", "0"]
    script = f"import sys; sys.argv = {argv}; from affray.cli import main\n"
    script += "try: main()\nfinally: print(open('/proc/self/status').read())"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    told = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = int(told.partition("VmHWM:")[2].split()[0]) / 1000
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak


def main():
    os.environ.pop("AFFRAY_DB", None)
    skirmish = load(EXAMPLES / "skirmish.toml")
    simulate(skirmish, 1000, fast=True)
    reference = max(reference_loop.fights_per_second() for _ in range(3))

    def show(what, fights_a_second, more=""):
        print(
            f"{what:52}{fights_a_second:10,.0f} fights/s {fights_a_second / reference:7.3f} × {more}",
            flush=True,
        )

    show("reference loop", reference)
    show("skirmish, 2,000,000 fights, kernel loaded", small := rate(skirmish, 2_000_000))
    show("skirmish, plain runner", rate(skirmish, 1000, fast=False))
    crowd = skirmish.model_copy(
        update={"combatant": tuple(table | {"count": 100} for table in skirmish.combatant)}
    )
    costs = [
        1e9 / fights / attacks_per_fight(each, n)
        for each, fights, n in ((skirmish, small, 300), (crowd, rate(crowd, 200_000), 20))
    ]
    print(f"per attack: {costs[0]:.0f} ns at 4 against 8, and {costs[1]:.0f} ns at 100 against 100")

    print("whole commands, with start-up and warm-up:")
    studies = [
        (EXAMPLES / "skirmish.toml", 100_000),
        (EXAMPLES / "skirmish.toml", 10_000_000),
        (HERE / "mixed_party.toml", 100_000),
    ]
    studies += [(EXAMPLES / f"{name}.toml", 100_000) for name in ("house_rules", "polaris", "d20pool")]
    studies += [(file, 10_000) for file in sorted(EXAMPLES.glob("evening/[1-5]*.toml"))]
    with tempfile.TemporaryDirectory() as os.environ["AFFRAY_HOME"]:
        roster = [sys.executable, "-m", "affray", "roster", "add", EXAMPLES / "evening" / "party.toml"]
        subprocess.run(roster, capture_output=True, check=True)
        for file, fights in studies:
            seconds, peak = command(file, fights)
            show(f"  {file.name}, {fights:,} fights", fights / seconds, f"{peak:5.0f} MB")


if __name__ == "__main__":
    main()
