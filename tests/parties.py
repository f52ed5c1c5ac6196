"""In each game, four characters who are played from seats, against orcs of whom one is hidden, and a hidden leader."""

import tomllib
from pathlib import Path

from affray import Encounter, Fight

PARTY = ("Ann", "Bob", "Cid", "Dee")
GAMES = {
    "adnd": ("adnd", ["adnd"]),
    "modules": ("adnd", ["adnd", "addon_initiative", "derenworld"]),
    "battledawn": ("battledawn", ["battledawn"]),
    "units": ("adnd", ["adnd", "battledawn"]),
    "d20pool": ("d20pool", ["d20pool"]),
    "polaris": ("polaris", ["polaris"]),
}
_SOLDIERS = tomllib.loads((Path(__file__).parents[1] / "examples/soldiers.toml").read_text(encoding="utf-8"))


def sheet(rank, system):
    return next(each for each in _SOLDIERS["combatant"] if (each["side"], each["system"]) == (rank, system))


def opened(game, *, hidden="Ghost", side="cult", seed=1, foe=None, rolls="real", **keys):
    """Open a fight. The players know the game master's Orc 6 as Orc 2."""
    system, rules = GAMES[game]
    unit = {"battledawn": {"unit": 12}} if game == "units" else {}
    ours = sheet("veterans", system) | unit | {"side": "party", "orders": "person"}
    theirs = sheet("soldiers", system) | {"side": "orcs"}
    combatants = [
        *(ours | {"name": name} for name in PARTY),
        theirs | unit | {"name": "Orc", "count": 6} | (foe or {}),
        theirs | {"name": hidden, "side": side, "hidden": True},
    ]
    fight = Fight.start(Encounter(name="Ambush", rules=rules, combatant=combatants, **keys), seed=seed)
    for line in ("hide Orc 2", f"rolls party {rolls}"):
        fight.do(line)
    return fight
