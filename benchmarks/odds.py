"""Exact dice odds beside icepool and dyce. Each time is the best of three, in a fresh process, imports left out."""

import subprocess
import sys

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


def seconds(library, code):
    script = f"{SET_UP[library]}\nfrom time import process_time as now\nstart = now()\n{code}\nprint(now() - start)"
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
    print(
        f"{'ms':16}{'affray':>10}{'icepool':>10}{'dyce':>10}   faster peer / affray (inf: over {LOCK_SECONDS} s)"
    )
    for dice, (icepool, dyce) in CASES.items():
        ours, *theirs = (
            seconds("affray", f"dice_odds({dice!r})"),
            seconds("icepool", icepool),
            seconds("dyce", dyce),
        )
        print(
            f"{dice:16}"
            + "".join(f"{each * 1000:10.1f}" for each in (ours, *theirs))
            + f"{min(theirs) / ours:10.1f}"
        )
