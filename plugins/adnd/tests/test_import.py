import json
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from affray import Creature, Encounter, Fight, Unread
from affray.engine.model.scene import Scene
from affray_adnd import plugin
from affray_adnd.importing import read

# Each layout, and its creatures as: name, count, AC, hit dice, hit points, attacks.
LAYOUTS = {
    "inline": (
        'Zombies (4): AC 8; MV 6"; HD 2; hp 9, 2x7, 11; #AT 1; D 1-8; SD immune to sleep; AL N\n'
        "10 Hobgoblins [Advanced Troop]. AL LE, AC 5; HD 1 + 1; HP: 6 each; #AT 1 Dmg 2–7\n"
        "3. 1-4 Skeletons, AC 7, HD 1, #AT 1, D 1-6",
        [
            ("Zombie", 4, 8, "2", [9, 7, 7, 11], "1d8"),
            ("Hobgoblin [Advanced Troop]", 10, 5, "1+1", [6], "1d6+1"),
            ("Skeletons", 1, 7, "1", [], "1d6"),
        ],
    ),
    "prose": (
        "The door is stuck. Behind it wait three ghouls (AC 6, HD 2, hp 10, 9,\n"
        "8, #AT 3, D 1-3/1-3/\n1-6, SA paralysis) and a giant rat (AC 7, HD 1/2, hp 2, #AT 1, D 1-3). "
        "Damage from fire is doubled. At 3 bells they leave.",
        [("Ghoul", 3, 6, "2", [10, 9, 8], "1d3/1d3/1d6"), ("Giant rat", 1, 7, "1/2", [2], "1d3")],
    ),
    "one line": (
        "Orc: ac 6, hd 1, hp 5, dmg 1d8; Wolves (2): AC 7 HD 2+2 hp 11 #AT 1 D 2-5. Bat: HD 1-1; D 1",
        [
            ("Orc", 1, 6, "1", [5], "1d8"),
            ("Wolf", 2, 7, "2+2", [11], "1d4+1"),
            ("Bat", 1, None, "1-1", [], "1"),
        ],
    ),
    "monster manual": (
        'MARSH LURKER\n\nFREQUENCY: Rare\nNO. APPEARING: 2-8\nARMOR CLASS: −2\nMOVE: 9"//18"\nHIT DICE: 6 + 6\n'
        "% IN LAIR: 40%\nNO. OF ATTACKS: 3\nDAMAGE/ATTACK:\t5-8/5-8/\n\t2-12\nSPECIAL ATTACKS: See below\n"
        "MAGIC RESISTANCE: Standard\nSIZE: L (9' tall)\nPSIONIC ABILITY: Nil\n  Attack/Defense Modes: Nil\n\n"
        "It lurks in marshes. Attacks are made at +2 against AC 5 or worse.\n\n"
        "## Fen Hound\n\n**ARMOR CLASS**: 6\n\n**HIT DICE**: 2\n\n**NO. OF ATTACKS:** 1\n\n## DAMAGE/ATTACK: 3-12\n",
        [("Marsh Lurker", 1, -2, "6+6", [], "1d4+4/1d4+4/2d6"), ("Fen Hound", 1, 6, "2", [], "3d4")],
    ),
    "second edition": (
        "Orc\n\n\tOrc\tOrog\nClimate/Terrain:\tAny\tAny\nNo. Appearing:\t30-300 (3d10×10)\t20-80\n"
        "Armor Class:\t6 (10)\t4 (10)\nMovement:\t9 (12)\t6\nHit Dice:\t1\t3\nTHAC0:\t19\t17\n"
        "No. of Attacks:\t1\t1\nDamage/Attack:\t1-8 (weapon)\t1-10 (weapon +2)\n"
        "Morale:\tSteady (11-12)\tElite (13-14)\n",
        [("Orc", 1, 6, "1", [], "1d8"), ("Orog", 1, 4, "3", [], "1d10")],
    ),
    "osric 3": (
        "MUD CRAB ROCK CRAB\nFREQUENCY Rare Very rare\nNO. \nENCOUNTERED 1d6 1\nSIZE Small Large\n"
        "MOVE 60ft; 90ft swimming 90ft\nARMOUR CLASS 3 [17] –1 [21]\n212 | CHAPTER NINE\nHIT DICE 1d6 hp 4+4\n"
        "MELEE ATTACKS 1 nip (1 hp) 2 claws (2d4 \nslashing) and 1 sting (poison)\nMORALE 50 N/A\n"
        "EXPERIENCE 5 +1/hp 90 +4/hp\nBOG OX\nFREQUENCY Rare\nARMOUR CLASS 7 [13]\nHIT DICE 3 to 5\n"
        "MELEE ATTACKS 2 horns (1d6 or 1d8) and 1 kick (1d4 blunt & 1d6 fire)\n",
        [
            ("Mud Crab", 1, 3, "0", [], "1"),
            ("Rock Crab", 1, -1, "4+4", [], "2d4/2d4/0"),
            ("Bog Ox", 1, 7, "3", [], "1d6/1d6/1d4"),
        ],
    ),
    "older osric": (
        "Ape, Cave\nSIZE: Man-sized\nMOVE: 120 ft\nARMOUR CLASS: 6\nHIT DICE: 4+1\nATTACKS: 3\n"
        "DAMAGE: 1-4, 1-4, 1-2\nLEVEL/X.P.: 2 / 65 + 2/hp\n",
        [("Ape, Cave", 1, 6, "4+1", [], "1d4/1d4/1d2")],
    ),
    "markdown": (
        "# Tomb Cat\n\nA lean grey beast that haunts the old barrows of the hills.\n\n"
        "| Armour Class | 6 [13] |\n| --- | --- |\n| Hit Dice | 3+1** (14hp) |\n"
        "| Attacks | 2 × claw (1d4) or 1 × thrown rock (1d6) |\n| Saving Throws | D12 W13 P14 B15 S16 (3) |\n"
        "| Morale | 8 |\n\n| Name | AC | HD | #AT | Damage |\n|---|---|---|---|---|\n| **Imp** | 2 | 2+2 | 1 | 1-4 |\n"
        "\nOgre: AC 5; HD 4+1; D 1-10",
        [
            ("Tomb Cat", 1, 6, "3+1", [14], "1d4/1d4"),
            ("Imp", 1, 2, "2+2", [], "1d4"),
            ("Ogre", 1, 5, "4+1", [], "1d10"),
        ],
    ),
    "card": (
        "SIR ALDOUS\n7th-Level Human Fighter\nSTR 18/76  WIS 13  CON 12  THAC0 14\nINT 9  DEX 11  CHA 10\n"
        "AC 2  HP 51\nLONGSWORD +2 (1-8/1-12; THAC0 12)\n\n"
        "Mirel: MU 3; AC 10; hp 7; #AT 1; D 1-4; S10, I16, W9, D14, Cn14, Ch11\n\n"
        "3 1st-level halfling fighters: AC 7; hp 5, 4, 3; #AT 1; D by weapon (short sword)",
        [
            ("Sir Aldous", 1, 2, "7", [51], "1d8+2"),
            ("Mirel", 1, 10, "3", [7], "1d4"),
            ("1st-level halfling fighter", 3, 7, "1", [5, 4, 3], "1d6"),
        ],
    ),
    "french": (
        "GOBELIN DES MARAIS\nClasse d’armure : 6\nDéplacement : 18 m (6 m)\nDés de Vie : 1-1\n"
        "Nb d'attaques : 3 (2 griffes, bec)\nDégâts/Attaque : 1-2/1-2/1d6 ou arme\nTaille : G\n\n"
        "Deux loups : CA 7 ; DV 2+2 ; pv 9, 12 ; Att 1 ; Dég 2-5",
        [("Gobelin des Marais", 1, 6, "1-1", [], "1d2/1d2/1d6"), ("Loup", 2, 7, "2+2", [9, 12], "1d4+1")],
    ),
    "reference": (
        "Red Dragon: AC -1; HD 10; #AT 3; D 1-8/1-8/3-30\n\n2 Red Dragons (Old) 60 hp each\n\n"
        "Runt: hp 20; all other statistics as for red dragon",
        [
            ("Red Dragon", 1, -1, "10", [], "1d8/1d8/3d10"),
            ("Red Dragon (Old)", 2, -1, "10", [60], "1d8/1d8/3d10"),
            ("Runt", 1, -1, "10", [20], "1d8/1d8/3d10"),
        ],
    ),
    "json": (
        json.dumps(
            {
                "monsters": [
                    {
                        "name": "Gnoll",
                        "armorClass": 5,
                        "hitDice": "2",
                        "hp": None,
                        "attacks": 1,
                        "damage": "2-8",
                    }
                    | {"leaders": [{"name": "Chief", "armorClass": 3, "hitDice": 4, "hp": 22}]},
                    {
                        "name": "Bear",
                        "variants": {"Cave": {"ac": "6", "hd": "6+6", "damage": ["1d8", "1d12"]}},
                    },
                    {
                        "name": "Imp",
                        "stats": {"ac": 2, "hd": 0.5, "attacks": [{"name": "tail", "damage": "1d4"}]},
                    },
                ]
            }
        ),
        [
            ("Gnoll", 1, 5, "2", [], "2d4"),
            ("Gnoll, Chief", 1, 3, "4", [22], "2d4"),
            ("Bear, Cave", 1, 6, "6+6", [], "1d8/1d12"),
            ("Imp", 1, 2, "1/2", [], "1d4"),
        ],
    ),
    "csv": (
        'My monsters,,,,,,\n,,,,,,\nNAME,qty,armor class,Hit Dice,hp,#AT,Damage,Notes\n"Ant, Giant",2,3,2,"9, 8",1,'
        '1-6,"lives in\nnests"\n\nOwlbear,1,5.0,5+2,,3,1-6/1-6/2-12,\n',
        [("Ant, Giant", 2, 3, "2", [9, 8], "1d6"), ("Owlbear", 1, 5, "5+2", [], "1d6/1d6/2d6")],
    ),
    "french csv": ("Nom;CA;DV;DEGATS\nÉlan;7;0,5;1-4\n", [("Élan", 1, 7, "1/2", [], "1d4")]),
    "latex": (
        'Name|AC|MV|HD|#AT|Damage\nF\\\'ee|2\\,(4)|12"|4\\+1|2|1d4\\x 2\nWorm|6|9"|3|1|3--18\n',
        [("Fée", 1, 2, "4+1", [], "1d4/1d4"), ("Worm", 1, 6, "3", [], "3d6")],
    ),
    "loose headings": (
        "id,Monster Type,Base AC,HD,Avg HP,Atks,Damage 1,Damage 2\n1,Bear,6,5,22,2,1-6,1-8\n",
        [("Bear", 1, 6, "5", [22], "1d6/1d8")],
    ),
    "spaced table": (
        "Name        AC  HD   Damage\nHill Giant  4   8+1  2-16\n",
        [("Hill Giant", 1, 4, "8+1", [], "2d8")],
    ),
    "thac0 by hit dice": (
        "Borer\nARMOR CLASS: 2\nHIT DICE: 3-6\nTHAC0: 3-4 HD: 17\n5-6 HD: 15\nDAMAGE/ATTACK: 3-18",
        [("Borer", 1, 2, "3", [], "3d6")],
    ),
    "fenced json": (
        '```json\n{"name": "Orc", "ac": 6, "hd": 1, "damage": "1-8"}\n```',
        [("Orc", 1, 6, "1", [], "1d8")],
    ),
    "on its side": (
        "Name,Orc,Ogre\nAC,6,5\nHD,1,4+1\nhp,,19\nDamage,1-8,1-10\n",
        [("Orc", 1, 6, "1", [], "1d8"), ("Ogre", 1, 5, "4+1", [19], "1d10")],
    ),
}


def outline(found):
    if isinstance(found, Unread):
        return found
    ac, hd, hp, attacks = (found.figures[key] for key in ("ac", "hd", "hp", "attacks"))
    return found.name, found.count, ac, hd, hp, "/".join(attacks)


def only(text):
    (found,) = read(text)
    return found


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    text, expected = LAYOUTS[layout]
    assert [outline(each) for each in read(text)] == expected
    assert [outline(each) for each in read(text.replace("\n", "\r\n"))] == expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_is_read_can_fight(layout):
    for each in read(LAYOUTS[layout][0]):
        sides = [
            {"name": each.name, "side": "them", "count": each.count, **each.keys},
            {"name": "Soldier", "side": "us", **plugin.soldier.sheet},
        ]
        encounter = Encounter.model_validate({"rules": ["adnd"], "combatant": sides})
        game = Fight.start(encounter, seed=1, play=True)
        assert game.winner or all(who["hp"] <= 0 for who in game.status()["combatants"])


def test_a_plain_block_has_no_doubts_and_keeps_its_abilities():
    found = only("Wight\nNo. Appearing: 2-16\nAC: 5\nHD: 4+3\nDamage: 1-4\nSpecial Attacks: Energy drain")
    assert (found.count, found.doubts, found.keys["special"]) == (1, (), "Energy drain; No. appearing: 2-16")


@pytest.mark.parametrize(
    ("fields", "doubt"),
    [
        ("HD 1; D 1-8", "no AC is given"),
        ("AC 15; HD 1; D 1-8", "ascending"),
        ("AC 5; HD 3-8; D 1-8", "is read as 3"),
        ("AC 5; hp 18; D 1-8", "4 is assumed"),
        ("AC 5; HD 1; D by weapon", "1d6 is assumed"),
        ("AC 5; HD 1; #AT 1; D 1-8/1-12", "against the large"),
        ("AC 5; HD 1; hp 4, 5; D 1-8", "2 totals for 3"),
        ("AC 5; HD 1; D 1-8; SZ vast", "cannot be read"),
        ("AC 5; HD 1; #AT 1 or 2; D 1-8", "is read as 1"),
    ],
)
def test_doubts(fields, doubt):
    assert doubt in " ".join(only(f"Orcs (3): {fields}").doubts)


@pytest.mark.parametrize(
    "date", ["8-Jan", "Jan-08", "08-janv.", "1/8/2024", "2024-01-08", "08.01.24", "45299"]
)
def test_a_date_is_never_read_as_a_figure(date):
    for row in (f"Orc,6,1,{date}", f"Orc,6,{date},1-8"):
        found = only(f"Name,AC,HD,Damage\n{row}")
        assert (found.line, found.text, "date" in found.reason) == (2, "Orc", True)
    assert "date" in only(f"Name,AC,HD,Damage,Number\nOrc,6,1,1-8,{date}").doubts[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Orc,6,1,1,1-8", "header"),
        ("Name,AC,HD,hp,Damage\nOrc,6,1,5,4,1-8", "6 cells"),
        ("Name,AC,HD\nTotal,12,7", "sums up"),
        ("Ghost: AC 0; D 1-8", "no hit dice"),
        ("Orc: AC 6; HD 1; D 8-1", "must rise"),
        ("2 Mud Drakes (Old/Average) 60 hp each", "no block above"),
        ("A B C\nARMOUR CLASS 1 2\nHIT DICE 1 2 3\n", "3 columns"),
        ('{"name": "Orc", "ac": 6', "not valid"),
    ],
)
def test_what_cannot_be_read_is_reported(text, reason):
    assert reason in only(text).reason


@pytest.mark.parametrize("ac", ["(2)", "2-", "-2.00", "-2.0E+00", "−2"])
def test_a_spreadsheets_negative_numbers(ac):
    assert only(f"Name,AC,HD\nImp,{ac},2").figures["ac"] == -2


def test_labels_within_special_abilities_are_prose():
    found = only("Wyvern: AC 3; HD 7; D 2-16; SA tail hits AC 5 or worse for damage 1-6; AL N")
    assert (found.keys["special"], found.keys["alignment"]) == ("tail hits AC 5 or worse for damage 1-6", "N")


def test_other_text_gives_nothing():
    assert not list(read("At dawn we move 3 miles, as the damage is done.\nSize matters, said Al."))


SCENE = Scene(Encounter(rules=("adnd",)), {"adnd": plugin})
PIECES = sorted({piece for text, _ in LAYOUTS.values() for piece in re.findall(r"\w+|\W", text)})


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([text for text, _ in LAYOUTS.values()]))
    for _ in range(draw(st.integers(1, 6))):
        place = draw(st.integers(0, len(text)))
        piece = draw(st.sampled_from(PIECES) | st.text(max_size=3))
        text = text[:place] + piece + text[place + draw(st.integers(0, 8)) :]
    return text


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(damaged() | st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_read_or_reported(text):
    for each in read(text):
        if isinstance(each, Creature):
            assert 0 < len(each.name) <= 80
            SCENE.check({"name": each.name, "side": "them", "count": each.count, **each.keys})


@pytest.mark.parametrize("piece", [" ", "(", "1", "a", "1-", "a,", '"', "\n", "D 1 "])
@pytest.mark.timeout(60)
def test_a_long_line_does_not_hang(piece):
    first, *_ = read("Orc: AC 6; HD 1; D " + piece * (200_000 // len(piece)))
    assert (first.name if isinstance(first, Creature) else first.text) == "Orc"


def test_the_manuals_example():
    manual = (Path(__file__).parents[3] / "docs/import.md").read_text(encoding="utf-8")
    found = only(re.search(r"```text\n(.*?)```", manual, re.S)[1])
    (table,) = tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.S)[1])["combatant"]
    assert table == {
        "name": found.name,
        "side": "monsters",
        "count": found.count,
        "system": "adnd",
        **found.keys,
    }


def test_abilities_are_shown_as_they_are_read():
    troll = only(
        "Troll: AC 4; HD 6+6; D 2-12 + poison; SD regenerates 3 hp/round, rusts metal; Immunities: sleep, cold"
    )
    assert troll.figures["powers"] == ["poison", "regeneration", "immunity"]
    assert (troll.doubts, troll.not_played) == ((), ("rusts metal",))
