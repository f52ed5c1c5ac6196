"""What holds for every monster of the bestiary. The default run plays a sample, and `tox -e library` all."""

from collections import Counter
from functools import cache

import pytest

from affray import Encounter, Fight, installed
from affray.engine.model.scene import Scene
from affray.spelling import name_key
from affray.testing.conformance import _traced_equals_plain
from affray_adnd.bestiary import BESTIARY

SAMPLE = ["Ghast", "Hill giant", "Flesh golem", "Vrock", "Young white dragon", "Triceratops", "Giant octopus"]
DEEDS = {"adnd.hits", "adnd.misses", "adnd.uses", "adnd.uses_on", "adnd.meets", "adnd.casts", "adnd.casts_on"}
# Of the dragons that are made from an adult, only the two ends of each colour fight.
MADE = ("Small hatchling", "Huge ancient")
NAMES = [each.name for each in BESTIARY]
FIGHTERS = [
    each.name for each in BESTIARY if each.listed or "dragon" not in each.name or each.name.startswith(MADE)
]


@cache
def scene():
    return Scene(Encounter(rules=["adnd"]), installed())


def sheet_of(name):
    return scene().sheets_of(scene().entrant({"name": name, "side": "them"}))[1][0][0]


def party(level):
    plus = f" +{min(level // 3, 3)}" * (level >= 3)
    mage = ["magic missile", "sleep", "web", "fireball", "slow", "cone of cold"][
        : 1 + level // 2 + (level > 4)
    ]
    members = [
        {"class": "fighter", "armour": "plate mail", "shield": "large", "weapons": [f"long sword{plus}"]},
        {
            "class": "cleric",
            "armour": "chain mail",
            "weapons": [f"mace{plus}"],
            "spells": ["cure light wounds"],
        },
        {"class": "thief", "race": "elf", "armour": "leather", "weapons": ["silver dagger", "short bow"]},
        {"class": "magic-user", "rank": "rear", "weapons": ["dagger"], "spells": mage},
    ]
    names = ("Ann", "Bob", "Cid", "Dot")
    return [
        {"name": name, "side": "party", "level": level} | keys
        for name, keys in zip(names, members, strict=True)
    ]


def fights_a_party_of_its_level(name):
    sheet = sheet_of(name)
    level = min(max(int(sheet.rating), 1), 20)
    foes = {"name": "Foe", "from": name, "side": "them", "count": 2}
    # One that barely moves would be put to sleep before it came near.
    distance = 1 if sheet.move == 1 else 9
    encounter = Encounter(rules=["adnd"], combatant=[*party(level), foes], distance=distance, max_rounds=12)
    fought = (Fight.start(encounter, seed=seed, play=True).log().events for seed in range(20))
    doers = (event["values"]["actor"] for events in fought for event in events if event["kind"] in DEEDS)
    assert any(each.startswith("Foe") for each in doers) or sheet.attacks == 0
    _traced_equals_plain(encounter, installed(), 3)


@pytest.mark.parametrize("name", SAMPLE)
def test_a_sample_fights_alike_plain_and_traced(name):
    fights_a_party_of_its_level(name)


@pytest.mark.library
@pytest.mark.parametrize("name", FIGHTERS)
def test_each_fights_alike_plain_and_traced(name):
    fights_a_party_of_its_level(name)


@pytest.mark.library
@pytest.mark.parametrize("name", NAMES)
def test_each_is_read_without_a_doubt_and_names_only_attacks_that_it_has(name):
    sheet = sheet_of(name)
    assert None not in (sheet.rating, sheet.ac if not sheet.levels else sheet.worn_ac)
    assert "is read as" not in sheet.notes
    assert "is assumed" not in sheet.notes
    bonuses = [each for power in sheet.powers for each in power.all_effects if each.effect == "attack bonus"]
    named = {
        attack for each in (*sheet.powers, *bonuses) for attack in each.attacks if isinstance(attack, str)
    }
    # A rake's attacks bear the name of their ability.
    assert named <= {*sheet.arms, *sheet.powers_by_name, "weapon"}


@pytest.mark.library
def test_four_in_five_are_wholly_played():
    listed = [each.name for each in BESTIARY if each.listed]
    whole = [
        name for name in listed if not scene().left_out([sheet_of(name)], "adnd", name, frozenset(["adnd"]))
    ]
    assert len(listed) >= 280
    assert len(whole) >= 0.8 * len(listed)


def test_no_two_share_a_name():
    keys = Counter(key for each in BESTIARY for key in set(map(name_key, (each.name, *each.other_names))))
    assert [key for key, times in keys.items() if times > 1] == []
