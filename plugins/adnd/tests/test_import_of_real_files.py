"""The kinds of file that tables really bring. `pasted/` has a small one of each."""

import json
from pathlib import Path

import pytest

from affray import Encounter, Fight, Unread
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


ORC = "(AC 6; HD 1; D 1-8)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"1. GUARD ROOM: 6 kobold guards {ORC}.", [("Kobold guard", 6)]),
        (f"3. Treasure Room: 4 gloops {ORC}.", [("Gloop", 4)]),
        (f"22. OGRE CAVE: The 9' tall ogre {ORC} sits here.", [("Ogre", 1)]),
        (f"16. LAIR. An owlbear {ORC} sleeps.", [("Owlbear", 1)]),
        ("15. SHRINE. Lareth the Beautiful, 5th level cleric: AC -1; hp 44", [("Lareth the Beautiful", 1)]),
        ("2. Grak: an orc chief, AC 4, HD 2\n3. Ghoul: 2 claws, AC 4, HD 2", [("Grak", 1), ("Ghoul", 1)]),
        (f"Twenty-four orcs {ORC} wait.", [("Orc", 24)]),
        (f"Half a dozen orcs {ORC} and two hundred and ten men {ORC}", [("Orc", 6), ("Man", 210)]),
        (f"Quatre-vingt-dix orques {ORC} et une douzaine de loups {ORC}", [("Orque", 90), ("Loup", 12)]),
        (f"Trois gnolls {ORC} montent la garde avec leur chef {ORC}.", [("Gnoll", 3), ("Chef", 1)]),
        ("## King Aldric ^king\n> [!danger] Stats\n> **AC** 4 | **HD** 6+3", [("King Aldric", 1)]),
        ("- [ ] 3x ==Ghoul== - AC 6, HD 2\n- [x] ~~Ogre: AC 5, HD 4~~", [("Ghoul", 3), ("Ogre", 1)]),
        ("[b]Bog Hag[/b]\n[b]AC:[/b] 3\n[B]HD:[/B] [color=red]7+2[/color]", [("Bog Hag", 1)]),
        ("## Elemental\n* **Lesser:** **AC**2, **HD**8", [("Elemental, Lesser", 1)]),
        (
            "Orc: AC 6; HD 1\nRoom 2: six orcs\nRoom 3: 2 Ogres 21 hp each",
            [("Orc", 1), ("Orc", 6), ("Ogre", 2)],
        ),
        ("Gnoll: AC 5; HD 2; D 2-8\n10 goblins and 2 wolves", [("Gnoll", 1), ("Goblin", 10), ("Wolf", 2)]),
        ("Gloop: AC 5; HD 2; D 2-8\n6 gloops", [("Gloop", 1), ("Gloop", 6)]),
        ("👩\u200d🚀 O\u200drc: AC 6; HD 1", [("👩\u200d🚀 Orc", 1)]),
        (
            '{"name": "Dog", "variants": [{"type": "War", "ac": 6, "hd": 2}, {"type": "Wild", "ac": 7, "hd": 1}]}',
            [("Dog, War", 1), ("Dog, Wild", 1)],
        ),
        ('/* Undead */\nexport const ALL = [\n{"name": "Mummy", "ac": 3, "hd": 6}\n];', [("Mummy", 1)]),
    ],
)
def test_names_and_counts(text, expected):
    assert [(each.name, each.count) for each in read(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Orc: AC 6; HD 1; D 2 to 8", {"attacks": ["2d4"], "doubts": ()}),
        ("Orque : CA 6, DV 1, dégâts de 2 à 8", {"attacks": ["2d4"], "doubts": ()}),
        ("Imp: **AC**2, **HD**8*, **Att**1 × blow (1d8), **SV**D8 W9 P10 B10 S12 (8)", {"attacks": ["1d8"]}),
        ("Imp: AC2, HD8*, Att1 × blow (1d8), SVD8 W9 P10 B10 S12 (8)", {"attacks": ["1d8"]}),
        (
            "Wolf\nHD 2, AC 7\nAtk bite (d4) | Mv 18 | Ml 8",
            {"attacks": ["1d4"], "move": 18, "keys.morale": 8},
        ),
        ("Troll\nCA 4 [15], DV 6, JS M10 B11 P12 S13 S14 (6), Mo 10", {"keys.morale": "10 on 2d6"}),
        ("Harpie : CA 7 ; DV 3 ; Dépl. 18 m, vol 45 m", {"move": 6}),
        ("Anselm, cleric 4, plate mail and shield, 22 HP, mace", {"name": "Anselm", "ac": 2, "hp": [22]}),
        (
            "Aldric, guerrier niveau 4, cotte de mailles et bouclier, 28 pv, épée longue +1",
            {"name": "Aldric", "ac": 4, "hp": [28], "attacks": ["1d8+1"]},
        ),
        (
            "Mirelle (Sophie) - elf F/MU 3/3 - AC 4 - 14 hp - long sword, long bow",
            {"name": "Mirelle (Sophie)", "ac": 4, "hp": [14], "attacks": ["1d8"], "doubts": ()},
        ),
        (
            "An ogre (AC 5; HD 4\n+ 1; hp 19; D 1-10) is awake.",
            {"hd": "4+1", "hp": [19], "attacks": ["1d10"]},
        ),
        ("Ice Devil: AC –\n4; HD 11; D 1–\n8", {"ac": -4, "attacks": ["1d8"]}),
        ("Kobold: AC 7, HD 1/2, D 1-4, MV (40'), Save NM", {"move": 12, "doubts": ()}),
        (
            "Gargoyle\nArmor Class: 5   Morale: 11\nHit Dice: 4\nAttacks: 2 claws/1 bite/   Treasure Type: C\n"
            "  1 horn\nDamage: 1-3/1-3/1-6/1-4",
            {"attacks": ["1d3", "1d3", "1d6", "1d4"]},
        ),
        ("Ghouls (3): AC 6; HD 2; hp 10/9/12", {"hp": [10, 9, 12]}),
        ('Nom;Nombre;CA;DV;PV\nGoule;2;6;2;"10;9"', {"hp": [10, 9]}),
        ("Thorgrim, fighter 5, AC 2, hp 38/42", {"count": 1, "hp": [38]}),
        ("Hound: AC 6, HD 3, hp ~~14~~ 8, Dmg `dice: 2d4`", {"hp": [8], "attacks": ["2d4"], "doubts": ()}),
        (
            "Harpy: AC 7, HD 3\n- **Magic resistance:** +2 bonus to all saves.",
            {"magic_resistance": 0, "not_played": ("Magic resistance: +2 bonus to all saves",)},
        ),
        ("Mire Wolf: AC as chain, HD 3, bite d8", {"ac": 5}),
        ("Bandit Leader (Ftr4): HP 25; AC 4", {"name": "Bandit Leader", "hd": "4"}),
        ("Lion: HD 5+2; AC 6; Atk claws (2) (1d4), bite (1d8)", {"attacks": ["1d4", "1d4", "1d8"]}),
        (
            "Name,AC,HD,#AT,Damage\nOrc,6,1,inf,1-8",
            {"keys.attacks": 1, "doubts": ('"inf 1-8" is not understood: 1 × 1-8 is assumed',)},
        ),
    ],
)
def test_figures_as_people_write_them(text, expected):
    assert seen(only(text), expected) == expected


def test_gear_is_no_answer_to_an_ac_that_varies():
    found = only('{"name": "Patrol", "ac": "Varies", "class": "F2", "equipment": "scale mail"}')
    assert 'AC "Varies" gives no figure: 10 is assumed' in found.doubts


def test_a_leaders_level_stands_in_place_of_his_bands_hit_dice():
    _, captain = read('{"name": "Patrol", "ac": 5, "hd": 1, "captain": {"class": "fighter", "level": 6}}')
    assert (captain.figures["hd"], "hd" in captain.keys) == ("6", False)


@pytest.mark.parametrize(
    ("text", "reported", "reason"),
    [
        ("Vrock: AC 0; HD 8; D 1-4/1-4/\n\n14\n\n1-8/1-8/1-6; MR 50%", "1-8/1-8/1-6; MR 50%", "too few"),
        ("Ogre: AC 5, HD 4\nGive him pets too, like 4 crocs - ac5 hd3", "Give him pets", "too few"),
        ("const ALL = [{name: 'Mummy', ac: 3, hd: 6]", "JSON", "not valid"),
        ("DEEP ONE\nSTR 70 CON 50 SIZ 80 DEX 50 INT 65 POW 50\nHP: 13\nArmor: 1", "DEEP ONE", "Cthulhu"),
        ("Imp: AC 12; HD 1d8; Act 1d20; SV Fort +1, Ref +1, Will -1", "Imp", "Dungeon Crawl"),
        ("Imp: AC 9; HD 3d6; SV Fort +4, Ref -4, Will +2\n\nOrc: AC 6; HD 1", "Imp", "does not play"),
    ],
)
def test_the_part_that_cannot_be_read_is_reported_once(text, reported, reason):
    (unread,) = [each for each in read(text) if isinstance(each, Unread)]
    assert unread.text.startswith(reported)
    assert reason in unread.reason


def test_headings_that_a_pdf_has_moved_are_doubted():
    block = "Hit Dice: {}\nArmor Class: 5\nAttacks: bite (1d6)\n\n"
    first, second = read("Boar\n\nBulette\n" + block.format(3) + block.format(9))
    assert any("neighbour's" in doubt for doubt in first.doubts)
    assert any("no heading of its own" in doubt for doubt in second.doubts)
