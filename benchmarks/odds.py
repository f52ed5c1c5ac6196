"""The exact odds of whole actions, and those of dice beside icepool and dyce. Give `actions` to time only the first.

Each time is the best of three, in a fresh process, imports left out.
"""

import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"
LOCK_SECONDS = 60
SET_UP = {
    "affray": "from affray.dice.odds import dice_odds",
    "icepool": "from icepool import d",
    "dyce": "import warnings; warnings.simplefilter('ignore'); from dyce import H, P, explode_n",
}
# The peers explode as deep as affray does: until less than 1e-13 is left out.
CASES = {
    "100d6": ("100 @ d(6)", "100 @ H(6)"),
    "500d20": ("500 @ d(20)", "500 @ H(20)"),
    "50d20kh10": ("d(20).highest(50, 10)", "(50 @ P(20)).at(slice(-10, None))"),
    "d20!+d10!+d8!": (
        "d(20).explode(depth=9) + d(10).explode(depth=13) + d(8).explode(depth=14)",
        "explode_n(H(20), n=9) + explode_n(H(10), n=13) + explode_n(H(8), n=14)",
    ),
}
DRAGON = """
rules = ["adnd"]
combatant = [
    { name = "Gareth", side = "party", class = "paladin", level = 6, armour = "plate mail", weapons = ["long sword"] },
    { name = "Dragon", side = "wyrm", stats = "AC -1; HD 10; hp 50; #AT 3; D 1-8/1-8/3-30" },
]
"""
GUNFIGHT = """
rules = ["polaris"]
distance = 12
combatant = [
    { name = "Ann", side = "crew", attributes = { COO = 15 }, skills = { rifles = 14, automatic_fire = 12 }, weapons = ["assault rifle"] },
    { name = "Bob", side = "pirates", attributes = { CON = 12 }, armour = 3 },
]
"""  # noqa: E501
ACTIONS = [
    ("skirmish", "fighter1 attack orc1"),
    ("wrong_door", "Éloi cast fireball on Orc1"),
    (DRAGON, "Dragon attack Gareth"),
    ("house_rules", "Aldric attack Ogre1"),
    ("d20pool", "Sorrel attack Thug1"),
    ("polaris", "Korr attack Pirate1"),
    (GUNFIGHT, "Ann shoot Bob long burst"),
    ("soldiers", "Earthdawn soldier attack Earthdawn veteran"),
    ("crossover", "Adept attack Diver"),
    ("polaris", "Korr attack Pirate1 attacks 2"),
    ("siege", "Militia attack Orcs1"),
    ("battledawn", "Spears attack Raiders1"),
]


def action_seconds(encounter, line):
    text = encounter if "=" in encounter else (EXAMPLES / f"{encounter}.toml").read_text(encoding="utf-8")
    set_up = (
        "import affray, tomllib; from affray.sim import action_odds\n"
        f"encounter = affray.Encounter(**tomllib.loads({text!r})); affray.Fight.start(encounter)"
    )
    return seconds(set_up, f"action_odds(encounter, {line!r})")


def seconds(set_up, code):
    script = f"{set_up}\nfrom time import process_time as now\nstart = now()\n{code}\nprint(now() - start)"
    times = []
    try:
        while len(times) < 3 and sum(times) < 5:
            done = subprocess.run(
                [sys.executable, "-c", script], stdout=subprocess.PIPE, timeout=LOCK_SECONDS, check=True
            )
            times.append(float(done.stdout))
    except subprocess.TimeoutExpired:
        return float("inf")
    return min(times)


if __name__ == "__main__":
    for encounter, line in ACTIONS:
        print(f"{line:44}{action_seconds(encounter, line) * 1000:8.0f} ms")
    if sys.argv[1:] == ["actions"]:
        sys.exit()
    print(
        f"{'ms':16}{'affray':>10}{'icepool':>10}{'dyce':>10}   faster peer / affray (inf: over {LOCK_SECONDS} s)"
    )
    for dice, (icepool, dyce) in CASES.items():
        ours, *theirs = (
            seconds(SET_UP["affray"], f"dice_odds({dice!r})"),
            seconds(SET_UP["icepool"], icepool),
            seconds(SET_UP["dyce"], dyce),
        )
        print(
            f"{dice:16}"
            + "".join(f"{each * 1000:10.1f}" for each in (ours, *theirs))
            + f"{min(theirs) / ours:10.1f}"
        )
