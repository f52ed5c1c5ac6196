"""How long `affray import` takes, in seconds of CPU time, on a pasted block and on files of 5 MB."""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from affray_adnd.bestiary import BESTIARY

AFFRAY = str(Path(sys.executable).with_name("affray"))
SIZE = 4_990_000
SPECIALS = [
    "poison",
    "paralysis",
    "regenerates {} hp/round",
    "immune to cold",
    "surprises on 1-{}",
    "capsizes boats",
]
SENTENCE = "the old road runs past a ruined mill where nothing has moved since winter and few will go"
WORDS = SENTENCE.split()
NAMES = [each.name for each in BESTIARY]


def figures(chance):
    """Return a creature that is unlike the others, so that no reading is found in a cache."""
    claw, bite = (f"{chance.randint(1, 4)}d{chance.choice([4, 6, 8])}+{chance.randint(1, 9)}" for _ in "ab")
    return {
        "name": f"{chance.choice(NAMES)} of {chance.choice(WORDS)} {chance.choice(WORDS)}".title().replace(
            ",", ""
        ),
        "ac": chance.randint(-2, 9),
        "hd": f"{chance.randint(1, 16)}+{chance.randint(1, 6)}",
        "claw": claw,
        "bite": bite,
        "special": chance.choice(SPECIALS).format(chance.randint(2, 5)),
    }


def prose(chance, sentences):
    return " ".join(" ".join(chance.choices(WORDS, k=14)).capitalize() + "." for _ in range(sentences))


def inline(chance):
    return "{name}: AC {ac}; HD {hd}; #AT 3; D {claw}/{claw}/{bite}; SA {special}\n".format(**figures(chance))


def module(chance):
    return f"{prose(chance, 15)}\n\n{prose(chance, 15)}\n\n{inline(chance)}\n"


def bestiary(chance):
    return (
        "## {name}\n\n| Armour Class | {ac} |\n|---|---|\n| Hit Dice | {hd} |\n| Movement | 120' (40') |\n"
        "| Attacks | 2 × claw ({claw}), 1 × bite ({bite}) |\n\n- **Trait:** {special}.\n\n{prose}\n\n"
    ).format(**figures(chance), prose=prose(chance, 22))


def foundry(chance):
    it = figures(chance)
    data = {"hp": {"hd": it["hd"]}, "ac": {"value": it["ac"]}, "movement": {"base": 90}}
    items = [{"name": limb, "type": "weapon", "system": {"damage": it[limb]}} for limb in ("claw", "bite")]
    data["details"] = {"biography": f"<p>{prose(chance, 50)}</p>"}
    return json.dumps({"name": it["name"], "type": "monster", "system": data, "items": items}) + "\n"


def row(chance):
    return "{name},{ac},{hd},3,{claw}/{claw}/{bite},{special}\n".format(**figures(chance))


def text_of(entry, size):
    chance, parts, length = random.Random(1), ["Name,AC,HD,#AT,Damage,Special\n"] * (entry is row), 0
    while (length := length + len((part := entry(chance)).encode())) < size:
        parts.append(part)
    return "".join(parts)


def timed(file):
    before = os.times()
    done = subprocess.run([AFFRAY, "import", file], capture_output=True, check=True)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return seconds, done.stdout.count(b"[[combatant]]")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "blocks.txt")
        for entry, size in [
            (inline, 500),
            *((each, SIZE) for each in (module, bestiary, foundry, inline, row)),
        ]:
            file.write_text(text_of(entry, size), encoding="utf-8")
            seconds, creatures = min(timed(file) for _ in range(2))
            print(f"{entry.__name__:10}{size:10,} bytes{creatures:7,} creatures{seconds:6.1f} s")
