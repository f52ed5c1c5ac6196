"""The kinds of file that tables really bring. `pasted/` has a small one of each."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from affray import Creature, Encounter, Fight, Unread
from affray.table.files.importing import import_text
from affray.table.files.text import read_text
from affray_adnd import importing, plugin
from affray_adnd.importing import read

PASTED = Path(__file__).with_name("pasted")
EELS = [{"name": "Glass Eel", "ac": 8}, {"name": "Mud Eel", "ac": 7, "hp": [13], "attacks": ["1d6"]}]
EXPECTED = {
    "party-by-armour.txt": [
        {"name": "Aldric", "ac": 3, "hp": [38], "attacks": ["1d8"], "doubts": ()},
        {"name": "Brenna", "ac": 5, "hd": "4", "attacks": ["1d8"], "doubts": ()},
        {"name": "Éloi", "attacks": ["1d4"], "spells": ["sleep", "magic missile"], "doubts": ()},
        {"name": "Goblin chief", "ac": 6, "hd": "1", "hp": [7]},
    ],
    "french-excel.csv": [{"name": "Orque", "keys.attacks": "3/2", "keys.move": "13.5 m", "move": 4.5}],
    "damage-by-hd.txt": [{"attacks": ["1d6+3", "1d6+3"]}],
    "weapon-plus.txt": [{"attacks": ["1d8+2"], "doubts": ()}],
    "unlabelled-attack.txt": [{"name": "Bog Imp", "count": 2, "hp": [3, 5], "attacks": ["1d3"]}],
    "specials-dropped.md": [{"powers": ["regeneration", "weapon immunity"], "doubts": (), "not_played": ()}],
    "name-under-heading.md": EELS,
    "nameless.md": EELS,
    "french-name.txt": [{"name": "Crapaud de vase", "count": 1, "magic_resistance": 30, "doubts": ()}],
    "name-from-prose.txt": [{"name": "Toad"}, {"name": "Odo"}],
    "appearing-zero.csv": [{"name": "Reed Ox", "count": 1}],
    "header-labels.csv": [{"attacks": ["1d4", "1d4", "3d8"], "move": 9}],
    "bracket-routine.md": [{"attacks": ["1d4", "1d4", "2d8"], "powers": ["breath"]}],
    "slash-and-saves.md": [
        {"attacks": ["2d4"], "keys.saves": "D11 W12 P14 B16 S15 (Cleric 1)", "doubts": ()}
    ],
    "backtick-feet.txt": [{"move": 6, "doubts": ()}],
    "pipes.txt": [
        {"name": "Mire Hound", "ac": 7, "move": 6, "attacks": ["1d6"], "doubts": (), "not_played": ()}
    ],
    "subtype-inherits.md": [{"name": "Heath Cat", "ac": 5, "move": 15, "attacks": ["1d3", "1d3", "1d6"]}],
    "odd-fields.txt": [
        {"name": "Grey Shade", "attacks": ["0"], "not_played": ("Ages victim 5-20 years",)},
        {"name": "Rot Film", "doubts": ('AC "none needed" gives no figure: 10 is assumed',)},
    ],
    "foundry-ose.json": [
        {"name": "Fen Ogre", "ac": 5, "hd": "4+1", "hp": [19], "attacks": ["1d10"], "move": 9}
    ],
}


def imported(text):
    return import_text(text, "pasted", {"adnd": plugin})


def only(text):
    (found,) = read(text)
    return found


def seen(creature, expected):
    facts = vars(creature) | creature.figures | {f"keys.{key}": each for key, each in creature.keys.items()}
    return {key: facts.get(key) for key in expected}


def names_in_a_fight(found, **options):
    tables = [*found.tables("them", **options), {"name": "Soldier", "side": "us", **plugin.soldier.sheet}]
    game = Fight.start(Encounter.model_validate({"rules": ["adnd"], "combatant": tables}), seed=1, play=True)
    return [who["name"] for who in game.status()["combatants"]][:-1]


@pytest.mark.parametrize("file", sorted(each.name for each in PASTED.iterdir()))
def test_each_kind_of_file(file):
    found = imported(read_text(PASTED / file))
    assert not found.unread
    assert [seen(*each) for each in zip(found.creatures, EXPECTED[file], strict=True)] == EXPECTED[file]
    assert names_in_a_fight(found)


@pytest.mark.parametrize(
    ("attacks", "damage", "dice", "other"),
    [
        ("2 claws, 1 bite + hug", "1d4 claw, 1d6 bite, 2d6 hug", "1d4/1d4/1d6", "hug"),
        (
            "2 claws, 1 bite or breath, 1 tail",
            "1d6 claw, 2d10 bite or breath, 1d8 tail",
            "1d6/1d6/2d10/1d8",
            "breath",
        ),
        ("1 bite/4 feelers", "2d8/1d4x4", "2d8/1d4/1d4/1d4/1d4", ""),
        ("3 (2 claws, bite) or 1 (rock)", "1d3/1d3/1d6 or 2d6", "1d3/1d3/1d6", "rock"),
        ("5 (2 claws, 3 heads, see below)", "1d3/1d3/2d4/2d4/3d4", "1d3/1d3/2d4/2d4/3d4", ""),
        ("1 bite, 1 gaze", "1d10 bite, petrification gaze", "1d10", "gaze"),
        ("1 touch", "1d8 + 2 level drain", "1d8", ""),
        ("1 weapon", "2d4 or by weapon +1", "2d4", ""),
        ("1 (bite)", "1, poison", "1", ""),
        ("Longbow (1d6) or dagger (1d4)", "", "1d4", ""),
        ("2 claws +3 (1d4), bite +3 (1d8)", "", "1d4/1d4/1d8", ""),
        ("1 bite (1hp) and 2 claws (1d2)", "", "1/1d2/1d2", ""),
        ("2×claw(1d3)+bite(1d6)", "", "1d3/1d3/1d6", ""),
        ("1 × touch (energy drain)", "", "0", ""),
    ],
)
def test_routines(attacks, damage, dice, other):
    found = only(f"Thing\nAC: 5\nHD: 3\nAttacks: {attacks}\n" + f"Damage: {damage}" * bool(damage))
    assert "/".join(found.figures["attacks"]) == dice
    assert other in found.keys.get("special", "")
    assert not [each for each in found.doubts if "assumed:" not in each]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("6 goblins", "Goblin"),
        ("Wolves (6)", "Wolf"),
        ("Six men-at-arms", "Man-at-arms"),
        ("6 harpies", "Harpy"),
        ("6 zombies", "Zombie"),
        ("6 giant leeches", "Giant leech"),
        ("6 Knights of the Rose", "Knight of the Rose"),
        ("6 loups géants", "Loup géant"),
        ("6 cyclops", "Cyclops"),
        ("6 animated armor", "Animated armor"),
    ],
)
def test_several_are_numbered_in_the_singular(heading, name):
    found = imported(f"{heading}: AC 6; HD 1; D 1-6")
    assert names_in_a_fight(found) == [f"{name} {number}" for number in range(1, 7)]


def test_a_bare_name_with_a_number_is_the_bestiarys():
    found = imported("6 goblins\n2 trolls")
    assert names_in_a_fight(found)[5:] == ["Goblin 6", "Troll 1", "Troll 2"]
    assert "regeneration" in found.creatures[1].figures["powers"]


def test_the_bestiary_offers_what_a_block_leaves_out():
    found = imported("Troll: AC 3; HD 7; #AT 3; D 1-4/1-4/2-12")
    (troll,) = found.creatures
    assert (troll.figures["powers"], troll.offer.abilities) == ([], ("regeneration",))
    assert "from" not in found.tables("them")[0]
    assert found.tables("them", bestiary=True)[0].items() >= {"from": "Troll", "ac": 3, "hd": 7}.items()
    assert names_in_a_fight(found, bestiary=True) == ["Troll"]
    assert only("Troll: AC 3; HD 7; D 1-4; SD regenerates 2 hp/round").offer is None


def test_prose_is_read_or_kept():
    found = only(
        "Fen Wight\nAC: 5\nHD: 3\nDamage: 1-4\n\nIt haunts old barrows. Fen wights can only be harmed by"
        " magical weapons. "
        "Its wail withers crops for 1d4 years.\n\n- **Poison:** Its spittle brings a slow death.\n-"
        " **Hoard:** Only in its lair."
    )
    assert found.figures["powers"] == ["weapon immunity", "poison"]
    assert found.not_played == (
        "Its wail withers crops for 1d4 years.",
        "Poison: Its spittle brings a slow death.",
    )
    assert found.doubts == ('"Poison" is read as "poison"',)


def test_a_rooms_prose_is_no_ability():
    found = only(
        "Orc: AC 6; HD 1; D 1-8\n\nThe chest is immune to fire. It has a poison needle (save or die)."
    )
    assert (found.figures["powers"], found.not_played) == ([], ())


def test_what_a_heading_says_of_all_its_kinds():
    text = "# Bear\n\n- **Immunity:** Immune to cold.\n\n## Polar\n\nAC: 6\nHD: 6\nDamage: 1d6"
    assert (only(text).name, only(text).figures["powers"]) == ("Bear, Polar", ["immunity"])


@pytest.mark.parametrize(
    "text",
    [
        "Mud Ape\n Size: Medium\n\nWandering Group: 1d6\n\nArmor Class: 6\n\nHit Dice: 4* (L)\n\n"
        "Attacks: 2x Claw (1d4)",
        "---\ntags:\n  - monster\n---\n```statblock\nname: Mud Ape\nlayout: Basic\nac: 6 [13]\nhit_dice: 4\n"
        'attack: "2 claws (1d4)"\ndamage: "1d4 claw"\n```',
        "**Mud Ape**\n\n_(Lesser Ape)_\n\n<table><tr><td>AC:</td><td>6</td></tr><tr><td>HD:</td><td>4</td></tr>"
        "<tr><td>Damage:</td><td>1d4/1d4</td></tr></table>",
        '{"Name": "Mud Ape", "data": {"AC": 6, "HD": 4, "Attacks": [{"NumberOfAttacks": 2, "Damage": "1d4"}]},\n}',
        "\fMud Ape\nArmor Class\n6\nHit Dice\n4\nDamage\n1-4/1-4",
    ],
)
def test_a_block_keeps_its_name_whatever_stands_between(text):
    expected = {"name": "Mud Ape", "ac": 6, "hd": "4", "attacks": ["1d4", "1d4"], "doubts": ()}
    assert seen(only(text), expected) == expected


def test_labels_that_a_pdf_has_parted_from_their_figures_are_reported():
    found = only("Mud Ape\nArmor Class:\nHit Dice:\nMove:\nMorale:\nsix\nfour")
    assert (found.line, found.text) == (2, "Mud Ape")


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Name,AC,HD,#AT,Damage\nEel,６,１,１,1d8", False),
        ("Name,AC,HD,#AT,Damage\nEel,6,1,NaN,1d8", False),
        ("Name,AC,HD,#AT,Damage\nEel,6,1,about 1,1d8", True),
        ('[{"name": "Eel", "ac": 6, "hd": 1, "damage": "1d8",},]', False),
    ],
)
def test_what_other_programs_leave_in_a_file(text, doubted):
    (eel,) = read(text)
    assert (eel.name, eel.not_played, bool(eel.doubts)) == ("Eel", (), doubted)


def test_a_doubt_about_the_whole_file_is_said_once():
    found = imported("Name,AC,HD,Damage\nOrc,14,1,1d8\nOgre,15,4,2d6\nRat,11,1,1d3\nBat,14,1,1\nOoze,8,3,2d8")
    assert [each.figures["ac"] for each in found.creatures] == [6, 5, 9, 6, 12]
    assert [len(each.names) for each in found.doubts if "ascending" in each.text] == [5]
    assert not any(each.doubts for each in found.creatures)


def item(kind, name, **data):
    return {"name": name, "type": kind, "system": data}


def values(**numbers):
    return {key: {"value": number} for key, number in numbers.items()}


def actor(kind, data, *items, **more):
    return json.dumps({"name": "Vex", "type": kind, "system": data, "items": items, **more})


OSE = {"hp": {"hd": "6d8 + 1", "max": 28}, "movement": {"base": 120}, **values(ac=0, thac0=13)}
ACTORS = {
    "ose monster": (
        actor(
            "monster",
            OSE | values(ac=4) | {"movement": {"base": 120, "value": "180' Flying"}},
            item("weapon", "Spike", damage="1d6", pattern="red", missile=True, counter={"max": 6}),
            item("weapon", "Claw", damage="1d4", pattern="green", melee=True, counter={"max": 2}),
            item("weapon", "Bite", damage="2d4", pattern="green", melee=True, counter={"max": 1}),
            item("ability", "Hide", description="<p>Only harmed by silver weapons or magic.</p>"),
        ),
        {"ac": 4, "hd": "6+1", "attacks": ["1d4", "1d4", "2d4"], "powers": ["weapon immunity"], "move": 12},
    ),
    # Chain is AC 5, a shield takes 1 off, and so does DEX 14.
    "ose character": (
        actor(
            "character",
            OSE | {"details": {"class": "Cleric", "level": 3}, "scores": values(dex=14, str=12)},
            item("armor", "Chainmail", equipped=True, type="heavy", ac={"value": 5}),
            item("armor", "Plate", equipped=False, type="heavy", ac={"value": 3}),
            item("armor", "Shield", equipped=True, type="shield", ac={"value": 1}),
            item("weapon", "Sling", damage="1d4"),
            item("weapon", "Mace +1", damage="1d6+1", bonus=1, equipped=True),
            item("spell", "Cure Light Wounds", memorized=2),
            item("spell", "Light", memorized=0),
        ),
        {"ac": 3, "keys.class": "cleric", "hd": "3", "attacks": ["1d6+1"], "spells": ["cure light wounds"] * 2},
    ),
    "basic fantasy": (
        actor(
            "monster",
            values(armorClass=15, attackBonus=4, move=40)
            | {"hitPoints": {"max": 19}, "hitDice": {"size": "d8", "number": 4, "mod": 1}},
            item("weapon", "Claw (x2)", **values(damage="1d4")),
        ),
        {"ac": 5, "hd": "4+1", "hp": [19], "attacks": ["1d4", "1d4"], "move": 12, "keys.thac0": 16},
    ),
    "swords and wizardry": (
        actor(
            "npc",
            values(ac=6, moveRate=9, save=16) | {"hp": {"max": 9}, "hd": 2, "tHAC0": 17, "special": "paralysis"},
            item("weapon", "Bite", damageFormula="1d4"),
        ),
        {"ac": 6, "hd": "2", "attacks": ["1d4"], "move": 9, "powers": ["paralysis"]},
    ),
    "hyperborea": (
        actor(
            "npc",
            values(ac=7) | {"hd": "3d8+3", "hp": {"max": 15}, "fa": 3}
            | {"saves": values(sorcery=15), "movement": values(base=40)},
            item("weapon", "Bite", damage="1d6"),
        ),
        {"ac": 7, "hd": "3+3", "attacks": ["1d6"], "move": 12, "keys.thac0": 17},
    ),
    "another with a THAC0": (
        actor("npc", {"attributes": values(ac=6, thaco=19, hp=5), "hitdice": "1", "damage": "1d8"}),
        {"ac": 6, "hd": "1", "hp": [5], "attacks": ["1d8"], "keys.thac0": 19},
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", ACTORS)
def test_foundrys_actors(kind):
    text, expected = ACTORS[kind]
    assert seen(only(text), expected) == expected
    assert names_in_a_fight(imported(f"{text}\n{text}\n")) == ["Vex 1", "Vex 2"]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (actor("npc", {"attributes": values(ac=12, hp=22)}, _stats={"systemId": "pf2e"}), '"pf2e"'),
        (
            "Imp\nArmor Class 13\nHit Points 10 (3d4+3)\nSenses passive Perception 11\nChallenge 1 (200 XP)",
            "fifth",
        ),
        ("Imp\nHit Dice: 3d8 (13 hp)\nArmor Class: 20, touch 15, flat-footed 17", "third"),
    ],
)
def test_another_games_file_is_said_to_be_so_once(text, game):
    found = imported("\n\n".join([text] * 5))
    (unread,) = found.unread
    assert (found.creatures, game in unread.reason, "does not play" in unread.reason) == ([], True, True)


def test_the_blocks_past_the_limit_are_reported(monkeypatch):
    monkeypatch.setattr(importing, "MAX_BLOCKS", 3)
    *creatures, rest = read("Orc: AC 6; HD 1; D 1-8\n" * 9)
    assert (len(creatures), rest.line, "at most 3" in rest.reason) == (3, 4, True)


# Each # is a figure, and is given a number that no other has.
LINES = [
    "Orc: AC 6; HD 1; hp #; D 1d8+#",
    "Brenna: ranger 4; chain mail; hp #",
    "Wolf: hp #",
    "2 ogres # hp each",
    "Chief: hp #, fights as a gloop",
    "Imps (2): AC 7, HD 1, bite 1d3+#, sting 1d4+#",
    "Behind the door (AC 5, hp #) waits a toad (AC 6, HD 3, D 2d4+#).",
    "The statue has # hp.",
    "Armor Class: 4",
    "Hit Dice: 3",
    "Hit Points: #",
    "hp #",
    "Damage: 1d6+#",
    "Attacks: 1 bite (1d4+#) or 1 kick (1d6+#)",
    "| Hit Points | # |",
    "| Attacks | 1 × horn (2d4+#) |",
    "- **Young:** They have # hp.",
    "Name,AC,HD,hp,Damage",
    "Elk,7,2,#,1d6+#",
    "Mud Eel",
    "## Fen Hound",
    "It lurks in marshes.",
    "",
    "",
]


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=10))
def test_every_figure_ends_in_a_sheet_a_doubt_or_the_unread_list(templates):
    numbers = iter(range(700, 800))
    lines = [re.sub("(?<!#)#(?!#)", lambda _: str(next(numbers)), each) for each in templates]
    found = list(read("\n".join(lines)))
    kept = " ".join(f"{each.name} {each.keys} {each.doubts}" for each in found if isinstance(each, Creature))
    for number, line in enumerate(lines, 1):
        # What is not read is reported by its first line, and runs to the next thing that is found.
        start = max((each.line for each in found if each.line <= number), default=0)
        reported = any(isinstance(each, Unread) and each.line == start for each in found)
        assert reported or all(figure in kept for figure in re.findall(r"7\d\d", line)), line
