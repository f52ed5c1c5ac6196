"""Real processes, writing at once or killed in the middle."""

import subprocess
import sys
import time

from affray.store import Store
from affray.testing import tiny_fight

WRITER = """
import sys
from affray.store import Store
with Store(sys.argv[1]) as store:
    fight = store.fight()
    for line in range(int(sys.argv[2])):
        fight.do("hurt them 1")
        print("done", flush=True)
"""
STARTER = """
import sys
from affray.store import Store
from affray.testing import tiny_fight
with Store(sys.argv[1]) as store:
    store.keep(tiny_fight(["adnd"], {}, {}))
"""
GIANT = {"stats": "AC 5; HD 9; hp 9000"}


def writer(place, lines):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, str(place), str(lines)], stdout=subprocess.PIPE, text=True
    )


def lines_kept(store):
    """Count the lines by the state and by the log, which must agree."""
    fight = store.fight()
    lost = {9000 - fight[name]["hp"] for name in ("Bob", "Cid")}
    assert lost == {str(fight.log()).count("Cid takes 1 damage")}
    return lost.pop()


def test_several_writers_lose_no_line(place):
    with Store(place) as store:
        store.keep(tiny_fight(["adnd"], GIANT, GIANT, GIANT))
        writers = [writer(place, 25) for _ in range(4)]
        assert [each.communicate()[0].count("done") for each in writers] == [25] * 4
        assert lines_kept(store) == 100


def test_several_may_make_the_store_at_once(place):
    starters = [subprocess.Popen([sys.executable, "-c", STARTER, str(place)]) for _ in range(3)]
    assert [each.wait() for each in starters] == [0] * 3
    with Store(place) as store:
        assert [each["fights"] for each in store.campaigns()] == [3]


def test_a_killed_writer_loses_no_acknowledged_line_and_leaves_no_half(place):
    with Store(place) as store:
        store.keep(tiny_fight(["adnd"], GIANT, GIANT, GIANT))
        for attempt in range(6):
            before, victim = lines_kept(store), writer(place, 1000)
            victim.stdout.readline()
            time.sleep(0.01 + attempt * 0.0023)
            victim.kill()
            with victim:
                acknowledged = 1 + victim.stdout.read().count("done")
            assert lines_kept(store) - before in (acknowledged, acknowledged + 1)
