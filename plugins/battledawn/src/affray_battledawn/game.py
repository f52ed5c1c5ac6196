"""The plugin, on which both layers declare their rules."""

from pathlib import Path

from affray import Bestiary, Plugin, Soldier, message
from affray_battledawn.options import Options
from affray_battledawn.part import Place
from affray_battledawn.sheet import Character

SOLDIER = Soldier(
    sheet={
        "attributes": {"dex": 11, "str": 11, "tou": 11, "per": 10, "wil": 10, "cha": 10},
        "ranks": {"melee": 1},
        "armour": "leather",
        "weapons": ["broadsword"],
    },
    # Measured against a twin who is never knocked down, as a foreigner is not.
    rounds=9.3,
    harm=3.12,
    # Tuned, from a measured 1.6. In a short duel the blows that he takes are large, and knock him down more often.
    excess=2.18,
    points=24.5,  # Tuned, from the 24 that fell him.
    run=44,
    armour=3,
)

plugin = Plugin(
    "battledawn",
    "Mass battles, with units and heroes from any game; and Earthdawn's individuals.",
    sheet=Character,
    part=Place,
    options=Options,
    soldier=SOLDIER,
    defers=True,
    demo=(Path(__file__).with_name("demo.toml"), Path(__file__).with_name("mixed_demo.toml")),
    bestiary=Bestiary(Path(__file__).with_name("bestiary.toml"), credit=message("affray's own figures")),
    commands="affray_battledawn.commands:app",
)
