"""The fights that the simulator is timed on: the examples, and others drawn at random from the bestiary."""

import json
import random
import subprocess
import sys
import tomllib
from pathlib import Path

import tomlkit

HERE = Path(__file__).parent
EXAMPLES = HERE.parent / "examples"

# By spell level, what players commonly learn.
PRIEST = [
    ["cure light wounds", "cure light wounds", "bless", "command", "protection from evil"],
    ["hold person", "silence 15' radius", "spiritual hammer", "slow poison"],
    ["prayer", "dispel magic", "cure disease"],
    ["cure serious wounds", "neutralize poison"],
]
DRUID = [
    ["entangle", "faerie fire", "shillelagh"],
    ["barkskin", "heat metal", "cure light wounds", "produce flame"],
    ["call lightning", "summon insects", "protection from fire"],
    ["cure serious wounds"],
]
MAGE = [
    ["magic missile", "sleep", "shield", "burning hands", "charm person"],
    ["web", "mirror image", "stinking cloud", "invisibility"],
    ["fireball", "lightning bolt", "haste", "slow"],
    ["ice storm", "confusion", "fear"],
]
CLASSES = {
    "fighter": ("plate mail", ["long sword", "long bow"], []),
    "ranger": ("chain mail", ["battle axe", "long bow"], []),
    "paladin": ("banded", ["broad sword"], []),
    "cleric": ("chain mail", ["mace"], PRIEST),
    "druid": ("leather", ["scimitar", "sling"], DRUID),
    "thief": ("leather", ["short sword", "sling"], []),
    "magic-user": (None, ["dagger"], MAGE),
}


def character(name, kind, level, chance):
    armour, (weapon, *others), spells = CLASSES[kind]
    known = [
        chance.choice(choices)
        for rank, choices in enumerate(spells)
        for _ in range(min((level + 1) // 2 - rank, 3))
    ]
    plus = f" +{level // 4}" * (level >= 4)
    table = {"name": name, "side": "party", "class": kind, "level": level}
    table |= {"hp": level * {"magic-user": 3, "thief": 4, "druid": 5, "cleric": 5}.get(kind, 7)}
    table |= {"weapons": [weapon + plus, *others], "rank": "rear" if kind == "magic-user" else "front"}
    return table | ({"armour": armour} if armour else {}) | ({"spells": known} if known else {})


def drawn(seed, monsters):
    """Draw five or six characters, and up to three sorts of monster with about as many hit dice in all."""
    chance = random.Random(seed)
    level = chance.randint(2, 8)
    kinds = [
        "fighter",
        "cleric",
        "magic-user",
        "thief",
        *chance.sample(sorted(CLASSES), chance.randint(1, 2)),
    ]
    party = [
        character(name, kind, max(level + chance.randint(-1, 1), 1), chance)
        for name, kind in zip(("Ann", "Bob", "Cid", "Dot", "Eve", "Fay"), kinds, strict=False)
    ]
    sorts = chance.sample(
        [each for each in monsters if 0.5 <= each["rating"] <= level + 2], chance.randint(1, 3)
    )
    share = level * len(party) / len(sorts)
    foes = [
        {
            "name": each["name"],
            "side": "foes",
            "count": min(max(round(share / each["rating"]), 1), 16 // len(sorts)),
        }
        for each in sorts
    ]
    name = ", ".join(f"{each['count']} {each['name']}" for each in foes)
    return {
        "name": name,
        "rules": ["adnd"],
        "distance": chance.choice([6, 12, 20]),
        "combatant": party + foes,
    }


def write(folder, seeds):
    """Write every fight as a file that needs no roster, and return the AD&D ones and the others."""
    party = {each["name"]: each for each in read(EXAMPLES / "evening" / "party.toml")["combatant"]}
    fights = {}
    for file in sorted(EXAMPLES.glob("evening/[1-5]*.toml")):
        fight = fights[file.stem[2:]] = read(file)
        fight["combatant"] = [party.get(each["name"], {}) | each for each in fight["combatant"]]
    fights |= {"barrow": read(HERE / "mixed_party.toml"), "house_rules": read(EXAMPLES / "house_rules.toml")}
    listing = subprocess.run(
        [sys.executable, "-m", "affray", "bestiary", "--json"], capture_output=True, check=True
    )
    monsters = [each for each in json.loads(listing.stdout)["creatures"] if each["system"] == "adnd"]
    fights |= {f"drawn_{seed}": drawn(seed, monsters) for seed in seeds}
    for name, fight in fights.items():
        (folder / f"{name}.toml").write_text(tomlkit.dumps(fight), encoding="utf-8")
    others = [EXAMPLES / f"{name}.toml" for name in ("polaris", "d20pool", "crossover", "siege")]
    return [folder / f"{name}.toml" for name in fights], others


def read(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))
