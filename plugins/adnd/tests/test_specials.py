import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray_adnd import AdndSheet, stat_block
from affray_adnd.specials import read_specials
from affray_adnd.specials.natures import nature_of
from affray_adnd.specials.vocabulary import WORDS

ROUTINE = "#AT 3; D 1-3/1-3/1-6"


def read(stats, name="", **keys):
    printed, french = stat_block.take_apart(stats)
    notes = []
    keys = read_specials(stat_block.read_figures(printed | keys, notes, french=french), name, notes)
    return keys | {"notes": "; ".join(notes)}


def special(text, name="", **keys):
    return read(ROUTINE, name, special=text, **keys)


def flat(power):
    """Return an ability's keys together with those of its one effect."""
    (effect,) = power["effects"]
    return ({"effect": effect} if isinstance(effect, str) else effect | {"of": effect.get("name")}) | power


def only(keys):
    assert "unread" not in keys
    (power,) = keys["powers"]
    return flat(power)


def lasting(**keys):
    return {"trigger": "always", **keys}


SAVE_OR_DIE = {"trigger": "hit", "effect": "slay", "save": "negates", "against": "poison"}

# fmt: off
READ = [
    ("", "poison", SAVE_OR_DIE | {"save_bonus": None}),
    ("", "poison, +2 to save", SAVE_OR_DIE | {"save_bonus": 2}),
    ("", "poison (save vs. poison at +2)", SAVE_OR_DIE | {"save_bonus": 2}),
    ("", "poison; save at -2", SAVE_OR_DIE | {"save_bonus": -2}),
    ("", "morsure empoisonnée (JP contre le poison à -2 ou mort)", SAVE_OR_DIE | {"save_bonus": -2, "attacks": [3]}),
    ("Giant centipede", "poison", SAVE_OR_DIE | {"save_bonus": 4}),
    ("", "poison (2d6, save for half)", {"amount": "2d6", "save": "halves", "kinds": ["poison"]}),
    ("", "venomous bite (save or take 2-12 damage)", {"amount": "2d6", "save": "negates"}),
    ("Ghoul", "touch causes paralysis", {"of": "paralysed", "rounds": "3d4x10", "spares": ["elf"], "attacks": None}),
    ("Ghast", "paralysation (2-8 rounds)", {"rounds": "2d4", "spares": None, "against": "paralysis"}),
    ("Wight", "energy drain", {"levels": 1, "save": None}),
    ("Spectre", "level drain", {"levels": 2}),
    ("Spectre", "absorption d'énergie (1 niveau)", {"levels": 1}),
    ("", "drains 1 point of strength per hit", {"strength": "1", "levels": None}),
    ("Giant rat", "bite causes disease", {"of": "diseased", "chance": 5}),
    ("Cockatrice", "touch turns to stone", {"trigger": "hit", "effect": "petrify"}),
    ("Medusa", "petrification", {"trigger": "seen", "effect": "petrify", "against": "petrification"}),
    ("Vampire", "charm gaze", {"trigger": "seen", "effect": "charm", "save_bonus": -2}),
    ("Harpy", "singing and charm", {"trigger": "near", "effect": "charm"}),
    ("", "radiates fear in a 20' radius", {"trigger": "near", "effect": "rout", "radius": 20}),
    ("", "stench", {"trigger": "near", "once": True, "of": "retching", "to_hit": -2, "against": "poison"}),
    ("Red dragon", "breath weapon", {"amount": "hp", "kinds": ["fire"], "uses": 3, "range": 9, "save": "halves"}),
    ("Dragon blanc", "souffle 2 fois par jour", {"kinds": ["cold"], "uses": 2}),
    ("Red dragon", "breath weapon (cold, 30 hp)", {"kinds": ["cold"], "amount": "30"}),
    ("", "breathes a cone of cold 60' long and 20' wide for 6d6", {"range": 6, "radius": 10, "amount": "6d6"}),
    ("", "breath (sleep gas)", {"of": "asleep", "save": "negates", "against": "breath"}),
    ("Stone giant", "hurls rocks", {"amount": "3d10", "range": 30, "touch": True, "kinds": ["blunt"]}),
    ("", "spits acid 30' for 2d6", {"amount": "2d6", "range": 3, "kinds": ["acid"]}),
    ("Owlbear", "hug", {"effect": "squeeze", "amount": "2d8", "natural": 18, "attacks": [1, 2]}),
    ("Brown bear", "hugs for 2-12 if both paws hit", {"effect": "damage", "amount": "2d6", "both": True}),
    ("", "rear claws for 2-7/2-7", {"damage": ["1d6+1", "1d6+1"], "both": True}),
    ("", "swallows whole on 19 or 20", {"effect": "swallow", "natural": 19, "attacks": [3]}),
    ("Stirge", "blood drain", {"amount": "1d4", "sated": 12}),
    ("", "webs", {"thin": True, "range": 1, "touch": True, "trigger": "action"}),
    ("", "summons 3d6 wolves", {"of": "wolf", "count": "3d6", "uses": 1}),
    ("", "+1 or better weapon to hit", lasting(plus=1, materials=None)),
    ("", "silver or +2 weapon", lasting(plus=2, materials=["silver"])),
    ("", "hit only by silver, cold iron, or magic weapons", lasting(plus=1, materials=["silver", "iron"])),
    ("", "immune to normal weapons", lasting(plus=1)),
    ("", "ne peut être touché que par des armes magiques", lasting(plus=1)),
    ("Iron golem", "an iron golem is hit only by +3 weapons", lasting(plus=3, materials=None)),
    ("", "immune to sleep, charm, poison and cold-based spells", lasting(immune=["sleep", "charm", "poison", "cold"])),
    ("", "insensible au sommeil et aux charmes", lasting(immune=["sleep", "charm"])),
    ("", "90% resistant to sleep and charm", lasting(immune=["sleep", "charm"], chance=90)),
    ("", "1/2 damage from cold", lasting(half=["cold"])),
    ("", "fire and edged weapons do half damage", lasting(half=["fire", "edged"])),
    ("", "double damage from fire", lasting(double=["fire"])),
    ("", "regenerates 2 hp/round", lasting(amount="2", rises=None, barred_by=None)),
    ("Troll", "regeneration; vulnerable to fire", lasting(amount="3", delay=3, barred_by=["fire", "acid"], rises=True)),
    ("", "regenerates 3 hp/round, except fire and acid", lasting(barred_by=["fire", "acid"], rises=True)),
    ("", "+4 to saves vs. poison and fire", lasting(saves=4, against=["poison", "fire"])),
    ("", "naturally invisible", lasting(of="invisible")),
]
# fmt: on


@pytest.mark.parametrize(("name", "text", "wanted"), READ)
def test_a_wording_becomes_an_ability(name, text, wanted):
    power = only(special(text, name))
    assert {key: power.get(key) for key in wanted} == wanted


@pytest.mark.parametrize(("name", "text"), [each[:2] for each in READ])
def test_the_sheet_takes_what_is_read(name, text):
    AdndSheet.model_validate({"hd": 3, "damage": "1-3/1-3/1-6", "powers": special(text, name)["powers"]})


@pytest.mark.parametrize(
    "text",
    [
        "not immune to fire",
        "regenerates only in water",
        "regenerates 3 hp/round, only in water",
        "regenerates 1 hp/turn",
        "immune to normal fire",
        "immune to fire, cold, except magical",
        "healed by fire, poison",
        "poison (type D)",
        "poison or paralysis",
        "spell immunities",
        "+1 to hit",
        "summons demons",
        "see below",
        "spells",
    ],
)
def test_what_is_not_understood_is_unread_in_its_own_words(text):
    keys = special(text)
    assert (keys.get("powers", []), keys["unread"]) == ([], [text])


def test_a_list_is_read_round_an_unknown_item():
    keys = special("immune to sleep, illusions and poison, paralysing touch")
    immunity, touch = map(flat, keys["powers"])
    assert (immunity["immune"], touch["of"]) == (["sleep", "poison"], "paralysed")
    assert keys["unread"] == ["immune to illusions"]


def test_a_detail_that_no_effect_carries_is_unread():
    keys = special("fear (save or flee for 1d4 rounds)")
    assert (flat(keys["powers"][0])["effect"], keys["unread"]) == ("rout", ["fear: 1d4 rounds"])


@pytest.mark.parametrize("said", ["poison (save or die)", "save or die", "poison"])
def test_what_is_said_twice_is_one_ability_of_one_attack(said):
    power = only(read(f"#AT 3; D 1-8/1-8 + poison/1-4; SA {said}"))
    assert (power["effect"], power["attacks"]) == ("slay", [2])


def test_a_riders_dice_are_its_own():
    keys = read("D 1-6 + 2d4 fire")
    assert (keys["damage"][0].damage, only(keys)["amount"], only(keys)["kinds"]) == ("1d6", "2d4", ["fire"])


def test_a_rider_that_cannot_be_read_is_unread():
    assert read("D 1-6 + special")["unread"] == ["special"]
    assert "unread" not in read("D 4-9 (staff of striking)")


def test_a_weapons_rider_is_kept_to_that_weapon():
    dagger = {"name": "dagger", "rider": "poison"}
    assert only(read("AC 5", weapons=[dagger, "sling"]))["attacks"] == ["dagger"]


def test_an_ability_and_a_spell_may_have_one_name():
    sheet = AdndSheet.model_validate({"stats": "MU5; SA fear, webs, peur 1/day, fear 2/day; Spells: toile"})
    assert [each.name for each in sheet.powers] == ["fear 2", "web 2", "fear"]


def test_breaths_share_their_uses():
    fire, gas = special("breath weapon", "Gold dragon")["powers"]
    assert (fire["name"], gas["name"], fire["pool"]) == ("fire breath", "poison breath", gas["pool"])


def test_an_immunity_hints_at_the_breath_and_the_guess_is_noted():
    keys = special("breath weapon; immune to fire", "Dragon")
    assert keys["powers"][0]["kinds"] == ["fire"]
    assert "hit points" in keys["notes"]


def test_spell_like_powers():
    keys = special("at will: darkness, invisibility; fireball (3/day); web and fly, each 1/day")
    uses = {each["spell"]: each.get("uses") for each in keys["powers"]}
    assert uses == {"darkness": None, "invisibility": None, "fireball": 3, "web": 1, "fly": 1}


def test_lists_of_spells_and_items():
    keys = read("MU5; Spells: 1st: sleep, magic missile (x2); 2nd: web; Items: sword +1, +2 vs. giants, rope")
    assert keys["spells"] == ["sleep", "magic missile", "magic missile", "web"]
    assert keys["items"] == ["sword +1, +2 vs. giants", "rope"]


def test_other_keys_are_filled_but_never_overridden():
    text = "surprises on 1-5, surprised only on 1 in 8; 25% magic resistance; infravision 60'; speaks Common"
    keys = special(text)
    figures = [keys[key] for key in ("surprises_on", "surprised_on", "surprise_die", "magic_resistance")]
    assert (figures, keys.get("unread")) == ([5, 1, 8, 25], None)
    keys = special(text, surprises_on=3)
    assert (keys["surprises_on"], keys["unread"]) == (3, ["surprises on 1-5"])


def test_own_tables_pass_through_and_names_stay_unique():
    table = {"name": "poison", "effects": ["slay"]}
    powers = read(ROUTINE, powers=[table, "poison"])["powers"]
    assert (powers[0], powers[1]["name"]) == (table, "poison 2")


@pytest.mark.parametrize(
    ("nature", "names"),
    [
        ("undead mindless", "Skeleton guard; Zombies (4); Ogre zombie; Squelettes"),
        ("undead", "Ghoul1; Wight; Mummies; Goule; Âme en peine; Vampire lord; Shadow"),
        ("animal", "Giant spider; Spider, giant; Wolves; Loup géant; Vampire bat; Pack of wolves; Ours brun"),
        ("monster", "Young red dragon; Hill giant; Giant, fire; Werewolf; Loup-garou; Hell hound; Ogre mage"),
        ("monster mindless", "Grey ooze; Iron golem; Gelatinous cube"),
        (
            "person",
            "Wolf rider; Rat catcher; Dragon cultist; Dwarf; Lizard men; Homme-lézard; Vampire hunter",
        ),
        ("", "Guard; Curate Vane; Priest of the Spider"),
    ],
)
def test_nature_by_name(nature, names):
    assert {name: " ".join(nature_of(name)) for name in names.split("; ")} == dict.fromkeys(
        names.split("; "), nature
    )


def test_nature_is_only_a_default_and_gives_no_ability():
    assert "traits" not in read("F3", "Wolf")
    assert read("HD 2", "Wolf", traits="person")["traits"] == "person"
    assert read("HD 2", "Ghoul", traits="leader")["traits"] == ["leader", "undead"]
    assert "powers" not in read(ROUTINE, "Troll")
    assert (read(ROUTINE, "Snark")["traits"], read("D 1-8", "Snark").get("traits")) == (["monster"], None)


PHRASES = [each.split("|")[0].strip(" *") for listed in WORDS.values() for each in listed.split(",")]
FIGURES = [
    "0",
    "3",
    "999",
    "2d6",
    "99d999",
    "8-1",
    "+2",
    "-99",
    "0%",
    "500%",
    "0/day",
    "30'",
    '999"',
    "0 rounds",
]
PIECES = st.lists(st.sampled_from(PHRASES) | st.sampled_from([*FIGURES, *",;():"]), max_size=6)


@settings(max_examples=300)
@given(PIECES, PIECES, st.sampled_from(["", "Red dragon", "Troll"]))
def test_no_text_raises_and_an_unknown_word_is_never_lost(before, after, name):
    special(" ".join(before + after), name)
    keys = special(" ".join([*before, "zorgle", *after]), name)
    kept = [keys.get(key) for key in ("unread", "powers", "spells", "items")]
    assert "zorgle" in str(kept) or re.search("(?i)parle|speak|(source|type|sens) :", keys["special"])


@settings(max_examples=300)
@given(PIECES, st.sampled_from(READ))
def test_the_sheet_takes_any_wording(pieces, example):
    AdndSheet.model_validate({"hd": 3, "damage": "1-3/1-3/1-6", "special": " ".join([example[1], *pieces])})


@pytest.mark.parametrize(
    "piece", ["poison, ", "poison; ", "(", "1", "immune to fire, ", "a ", "fire; ", "1/day "]
)
@pytest.mark.timeout(60)
def test_a_long_text_does_not_hang(piece):
    sheet = AdndSheet.model_validate({"hd": 3, "special": ("regenerates 3 hp/round; " + piece * 2000)[:2000]})
    assert "regeneration" in sheet.powers_by_name


def test_a_plain_orc_does_not_load_the_vocabulary():
    code = (
        "import sys; from affray_adnd import AdndSheet; AdndSheet.model_validate({'stats': 'AC 6; HD 1; D 1-8'});"
        "sys.exit('affray_adnd.specials.vocabulary' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
