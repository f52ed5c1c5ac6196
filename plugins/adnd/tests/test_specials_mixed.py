"""Wordings side by side: each is read as it is alone, or is listed as not played."""

import random

import pytest

from affray_adnd import stat_block
from affray_adnd.specials import read_specials

# No two are of the same ability, so none may change another. None is a bare noun, which after "immune to fire,"
# would be the next item of that list.
# fmt: off
ATTACKS = [
    "poison bite (save at -2)", "paralysis (2-8 rounds)", "drains 1 level", "petrifying gaze", "hurls rocks",
    "breath weapon (acid, 5' x 60')", "fear aura", "stench (10' radius)", "hug", "swallows whole on 19 or 20",
    "webs (20' range)",
    "summons 3d6 wolves", "sleep 1/day", "cone of cold (8d8) 1/day", "lightning bolt (6d6) 3/day",
    "magic missile (3 missiles) 2/day", "touch does 2d6 cold damage", "surprises on 1-4", "tail spikes (1-6 each)",
    "fights as 4 HD monster", "drains blood (1-4 per round, up to 12 hp)", "disease (5%)", "fireball once per day",
    "charming song", "spits acid 30' for 2d6", "constriction", "rear claws for 2-7/2-7", "drains 2 points of strength",
]
DEFENCES = [
    "+1 or better weapon to hit", "immune to fire", "half damage from cold", "double damage from acid",
    "regenerates 2 hp/round", "25% magic resistance", "never surprised", "naturally invisible", "+2 to all saves",
    "90% resistant to sleep", "-2 to be hit", "flames cause 1-6 damage to attackers", "never checks morale",
    "saves as a 9th-level cleric", "invisibility at will", "standard undead immunities", "flies 18",
]
UNREAD = [
    "holy water does 2-8 damage", "rusts metal", "charge for double damage", "always attacks last", "see below",
    "edged weapons do 1 point of damage", "trample 2-8", "ages victim 10-40 years", "cannot be turned", "backstab x3",
    "swallows on a roll 4 more than needed", "sees invisible", "capsizes boats", "continuous damage", "blink",
]
# fmt: on
OTHER_KEYS = ("surprises_on", "surprised_on", "magic_resistance", "thac0", "morale", "saves", "fly")


def read(text):
    printed, french = stat_block.take_apart(f"#AT 3; D 1-3/1-3/1-6; {text}")
    keys = stat_block.read_figures(printed | {"stats": text}, [], french=french)
    return read_specials(keys, "", [])


def facts(keys):
    found = {f"{key} {keys[key]}" for key in OTHER_KEYS if key in keys} | (
        {"undead"} & {*keys.get("traits", ())}
    )
    return found | {str(power | {"name": ""}) for power in keys.get("powers", ())}


def mixes(seed, separators):
    dice = random.Random(seed)
    for _ in range(100):
        label, wordings = dice.choice([("SA", ATTACKS), ("SD", DEFENCES), ("Special:", ATTACKS + DEFENCES)])
        chosen = dice.sample(wordings, dice.randint(1, 3)) + dice.sample(UNREAD, dice.randint(0, 2))
        dice.shuffle(chosen)
        text = chosen[0] + "".join(dice.choice(separators) + each for each in chosen[1:])
        yield label, chosen, text


@pytest.mark.parametrize("seed", range(4))
def test_every_clause_is_read_or_listed(seed):
    for label, chosen, text in mixes(seed, ["; ", ", ", ", ", ". ", " and "]):
        keys = read(f"{label} {text}")
        listed = " ".join(keys.get("unread", ()))
        alone = {each: facts(read(f"{label} {each}")) for each in chosen}
        for each in chosen:
            assert each in listed or (each not in UNREAD and alone[each] <= facts(keys)), (each, text)
        assert facts(keys) <= set().union(*alone.values()), text


@pytest.mark.parametrize("seed", range(4))
def test_an_unread_clause_leaves_its_neighbours_read(seed):
    for label, chosen, text in mixes(seed, ["; ", ", "]):
        alone = (facts(read(f"{label} {each}")) for each in chosen)
        assert facts(read(f"{label} {text}")) == set().union(*alone), text


@pytest.mark.parametrize("wording", ATTACKS + DEFENCES)
def test_each_is_read_alone(wording):
    assert "unread" not in read(f"Special: {wording}")


@pytest.mark.parametrize(
    "wording", [each for each in ATTACKS if each not in ("fear aura", "stench (10' radius)")]
)
@pytest.mark.parametrize(
    "opening", ["SD", "DS", "Special Defenses: +2 to all saves;", "SA flies; SD never surprised,"]
)
def test_no_attack_comes_of_a_defence(opening, wording):
    powers = read(f"{opening} {wording}").get("powers", ())
    assert [each for each in powers if each.get("trigger") != "always"] == []
