"""The server and the fight that the web table is timed on."""

import re
import subprocess
import sys
from contextlib import contextmanager

from affray import Fight, load


@contextmanager
def serving():
    """Run `affray serve`, and yield the game master's link and the players'."""
    command = [sys.executable, "-m", "affray", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield [re.search(r"http\S+", server.stdout.readline())[0] for _ in range(2)]
        finally:
            server.terminate()


def begin(store, combatants, more_fighters=()):
    """Open the toll bridge, with AD&D and both its modules, and everybody too tough to fall and without spells."""
    encounter = load("examples/house_rules.toml")
    crowd = {"count": combatants - 6 - len(more_fighters)}
    tables = [
        each | {"hp": 500, "spells": []} | (crowd if each["name"] == "Hobgoblin" else {})
        for each in encounter.combatant
    ]
    tables += [tables[0] | {"name": name} for name in more_fighters]
    fight = store.keep(Fight.start(encounter.model_copy(update={"combatant": tables, "distance": 0}), seed=1))
    for line in ("next", "next", "rolls party real"):
        fight.do(line)
    return fight
