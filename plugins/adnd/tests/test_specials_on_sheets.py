"""Wordings as a whole sheet takes them, with their labels, and with the notes that it shows."""

import pytest

from affray import Setting
from affray_adnd import AdndSheet


def sheet(text, name="", **keys):
    stats = f"AC 5; HD 5; #AT 3; D 1-3/1-3/1-6; {text}"
    return AdndSheet.model_validate({"stats": stats, **keys}, context=Setting(frozenset(), (), name))


def figures(power):
    """Return an ability's keys together with those of its first effect."""
    return {**dict(power), **dict(power.all_effects[0]), "name": power.name}


@pytest.mark.parametrize(
    "text",
    [
        "SD fire does 2d6 damage",
        "SD poison",
        "SD paralysis, poison, sleep",
        "SD fear",
        "SD heat 10-100",
        "SD fireball 3/day",
        "SD surprise on 1",
        "SD holy water does 2-8 damage",
        "DS le feu inflige 2d6 dégâts",
        "Defences: energy drain",
        "Special: fire does 2d6 damage",
        "Special: takes 2d6 damage from fire",
        "Special: killed by poison",
        "SA double damage with missiles",
        "SA poison (type A)",
        "SD silver or iron weapons do full damage",
        "SD hit only by silver or magic weapons for half damage",
        "SD regains 2 hp per hit",
    ],
)
def test_a_wording_that_may_mean_another_thing_is_not_played(text):
    read = sheet(text)
    assert (read.powers, read.unread) == ((), (text.split(" ", 1)[1],))


def test_a_label_holds_until_the_next():
    read = sheet(
        "SD immune to fire; poison; SA paralysis; acid does 1-6 damage; SD charm gaze; at will: fireball"
    )
    assert [each.name for each in read.powers] == ["immunity", "paralysis", "acid", "fireball"]
    assert read.unread == ("poison", "charm gaze")


def test_a_label_may_be_in_the_text():
    read = sheet("SD never surprised", special="paralysis; SD poison; SA: hug")
    assert ([each.name for each in read.powers], read.unread) == (["paralysis", "hug"], ("poison",))


def test_a_defence_adds_nothing_to_an_attack():
    poison, bonus = sheet("SA poison; SD saves at -2; poison").powers
    assert (poison.save_bonus, figures(bonus)["saves"]) == (0, -2)


# fmt: off
READ = [
    ("", "SD flames cause 1-6 damage to attackers", {"trigger": "harmed", "amount": "1d6", "kinds": {"fire"}}),
    ("", "SD anyone touching it takes 1d8 electrical damage", {"trigger": "harmed", "kinds": {"lightning"}}),
    ("", "SD stench", {"trigger": "near", "to_hit": -2}),
    ("", "SD can turn invisible at will", {"name": "invisibility", "uses": None, "trigger": "action"}),
    ("", "SD -2 on opponents' attack dice", {"trigger": "always", "ac": 2}),
    ("", "SD only hit by blunt weapons", {"immune": {"edged", "piercing"}}),
    ("", "SD affected only by fire", {"immune": {"weapons", "cold", "lightning", "acid", "poison", "magic missile"}}),
    ("", "SD regains 1 hit point per round", {"effect": "regenerate", "amount": 1}),
    ("", "SD silver or iron weapons do half damage", {"half": {"silver", "iron"}}),
    ("", "SD cold iron weapons do full damage, otherwise +2 weapon needed", {"plus": 2, "materials": {"iron"}}),
    ("", "SA breath weapon (acid, 5' x 60')", {"range": "6", "radius": 2.5}),
    ("", "SA breath weapon (acid, 60' x 5')", {"range": "6", "radius": 2.5}),
    ("", "SA breath weapon (acid, 5 x 60 ft)", {"range": "6", "radius": 2.5}),
    ("", 'SA breath weapon (acid, 1/2" x 6")', {"range": "6", "radius": 2.5}),
    ("", "SA breath weapon (lightning, 5' wide by 100' long)", {"range": "10", "radius": 2.5}),
    ("", "SA breath (poison gas, 40' x 50' x 30')", {"range": "5", "radius": 20}),
    ("", "SA breath (fire, 50' wide and 20' long)", {"range": "2", "radius": 25}),
    ("", "AS souffle (acide, 1,5 m x 18 m)", {"range": "6", "radius": 2.5}),
    ("Red dragon", "SA fear aura", {"trigger": "near", "radius": 60, "up_to": 4}),
    ("Red dragon", "SA fear aura (20' radius, under 7 HD)", {"radius": 20, "up_to": 6}),
    ("Pit fiend", "SA fear aura", {"radius": 20, "up_to": None}),
    ("", "SA howl causes fear in creatures of 3 HD or less", {"effect": "rout", "up_to": 3, "targets": "foes"}),
    ("", "SA fear (save or be paralyzed 1-4 rounds)", {"trigger": "seen", "effect": "condition", "rounds": "1d4"}),
    ("", "SA lightning bolt (6d6) 3/day", {"name": "lightning bolt", "magical": True, "amount": "6d6", "uses": 3}),
    ("Blue dragon", "SA lightning bolt (6d6) 3/day", {"name": "breath", "magical": False, "amount": "6d6"}),
    ("", "SA 2/day: fireball (8 dice)", {"amount": "8d6", "uses": 2}),
    ("", "SA magic missile (3 missiles) 2/day", {"shots": "3", "amount": "1d4+1"}),
    ("", "SA darkness 10' radius", {"name": "darkness", "radius": 10, "uses": 1}),
    ("", "SA drains blood (1-4 per round, up to 12 hp)", {"amount": "1d4", "sated": "12"}),
    ("", "SA tail spikes (6 per volley, 1-6 each, 4 volleys)", {"shots": "6", "amount": "1d6", "uses": 4}),
    ("", "SA paralysis as ghoul", {"spares": {"elf"}}),
    ("", "SA save vs. poison or die", {"effect": "slay", "kinds": {"poison"}}),
    ("", "SA poison (onset 1-4 rounds)", {"effect": "slay", "delay": "1d4"}),
    ("", "SA poison (Type F)", {"effect": "slay", "save": "negates"}),
    ("", "SA poison (15 hp damage, save for none)", {"amount": "15", "save": "negates"}),
    ("", "SA poison (1-6 damage per round for 4 rounds)", {"amount": "1d6", "rounds": "4"}),
    ("", "SA chill touch drains 1 point of Strength for 8 turns", {"strength": "1", "rounds": "80"}),
    ("", "SA if both claws hit, rends for an extra 2d8", {"both": True, "amount": "2d8"}),
    ("", "SA wail kills all within 30' unless they save vs. magic", {"effect": "slay", "radius": 30}),
    ("", "AS avale sa proie sur un 20", {"effect": "swallow", "natural": 20}),
    ("", "AS perte d'un niveau", {"levels": 1}),
    ("", "AS draine 2 niveaux par coup", {"levels": 2}),
]
# fmt: on


@pytest.mark.parametrize(("name", "text", "wanted"), READ)
def test_a_wording_becomes_an_ability(name, text, wanted):
    read = sheet(text, name)
    (power,) = read.powers
    assert ({key: figures(power)[key] for key in wanted}, read.unread) == (wanted, ())


@pytest.mark.parametrize(
    ("name", "text", "materials", "halved"),
    [
        ("", "silver weapons do half damage, +1 or better weapon to hit", {"silver"}, {"silver"}),
        ("", "+1 or better weapon to hit; half damage from silver", {"silver"}, {"silver"}),
        ("", "hit only by silver (half damage) or magic weapons", {"silver"}, {"silver"}),
        ("Wraith", "silver or magic weapons to hit", {"silver"}, {"silver"}),
        ("", "hit only by magic weapons, which do half damage", set(), {"weapons"}),
    ],
)
def test_a_weapon_may_harm_by_half(name, text, materials, halved):
    powers = sheet(f"SD {text}", name).powers_by_name
    needs, half = figures(powers["weapon immunity"]), figures(powers["half damage"])
    assert (needs["plus"], needs["materials"], half["half"]) == (1, materials, halved)


@pytest.mark.parametrize(
    ("text", "names", "unread"),
    [
        ("sleep 1/day, cone of cold (8d8) 1/day", ["sleep", "cone of cold"], ()),
        ("sleep 1/day, cone of cold (blue, 8d8) 1/day", ["sleep"], ("cone of cold (blue, 8d8) 1/day",)),
        ("poison bite, darkness, web, each 1/day", ["poison", "darkness", "web"], ()),
        ("hug, at will: darkness, web", ["hug", "darkness", "web"], ()),
        ("poison (see below)", ["poison"], ("poison: see below",)),
        ("summon 10-100 rats or bats", ["summon rat"], ("summon rat: or bats",)),
        (
            "half damage from fire, none if save is made",
            ["half damage"],
            ("half damage: none if save is made",),
        ),
        ("hug; Senses: infravision 60', sees invisible", ["hug"], ("sees invisible",)),
    ],
)
def test_what_can_be_read_is_and_the_rest_is_listed(text, names, unread):
    read = sheet(f"SA {text}")
    assert (list(read.powers_by_name), read.unread) == (names, unread)


def test_it_may_fight_and_save_as_another():
    assert sheet("SA attacks as 4 HD monster").attack_base == 15
    assert sheet("SA fights as a 7th-level fighter").attack_base == 14
    read = sheet("SD saves as 12th level fighter +2")
    assert (read.saves.death, figures(read.powers[0])["saves"]) == (7, 2)


def test_poison_may_be_on_a_weapon_that_it_carries():
    text = "SA sleep poison on darts (save at -4)"
    (poison,) = sheet(text, weapons=["short sword", "dart"]).powers
    assert (poison.attacks, poison.save_bonus, sheet(text).powers) == (("dart",), -4, ())


@pytest.mark.parametrize(
    ("name", "text", "note"),
    [
        ("Red dragon", "fear aura", "name: a reach of 60 ft, only on those of up to 4 levels or hit dice)"),
        ("Medusa", "petrification", "(from the creature's name: by gaze) (assumed: a reach of 30 ft)"),
        ("Iron golem", "breath", "name: poison, death, a reach of 10 ft, once in 7 rounds)"),
        ("Ghoul", "paralysis", "name: elves are spared) (assumed: a duration of 3d4 turns)"),
        ("Mummy", "fear", "name: paralysis)"),
        ("Stirge", "blood drain", "name: 1d4 hp, sated at 12 hp)"),
        ("Wight", "silver weapon to hit", "name: magic weapons harm it too)"),
        ("", "vulnerable to fire", '"vulnerable to fire" (assumed: double damage)'),
        ("Troll", "regeneration; vulnerable to fire", "is read as wounds that do not regenerate"),
    ],
)
def test_whatever_the_words_did_not_say_is_noted(name, text, note):
    assert note in sheet(f"SA {text}", name).notes
