"""The plugin, and its ordinary soldier."""

from pathlib import Path

from affray import Bestiary, Plugin, Soldier, message
from affray_d20pool.sheet import Character, Options

SOLDIER = Soldier(
    sheet={
        "level": 1,
        "con": 1,
        "hp": 20,
        "armour": 1,
        "skills": {"strike": 9, "dodge": 7},
        "weapons": [{"name": "sword", "skill": "strike", "damage": "1d8"}],
    },
    rounds=3.6,  # Measured against a twin.
    # Against a foreigner every good die attacks: 5 dice, 9 times in 20, for 1d8 less 1 and at least 1.
    harm=5 * 9 / 20 * 29 / 8,
    # Tuned, from a measured 0.6.
    excess=1.38,
    points=20,
    armour=1,
    run=32.5,
)

BESTIARY = Bestiary(Path(__file__).with_name("bestiary.toml"), credit=message("affray's own figures"))

plugin = Plugin(
    "d20pool",
    "A forum game: each turn is five d20, rolled first and then spent on skills.",
    sheet=Character,
    options=Options,
    soldier=SOLDIER,
    demo=Path(__file__).with_name("demo.toml"),
    bestiary=BESTIARY,
    commands="affray_d20pool.commands:app",
)
