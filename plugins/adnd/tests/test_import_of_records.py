"""One bear, as programs and their users keep it: in JSON, YAML, JavaScript, HTML and Foundry VTT."""

import json

import pytest

from affray import Creature
from affray_adnd.importing import read

CLAWS_AND_BITE = ["1d3", "1d3", "1d6"]
OBSIDIAN = """# Bears

```statblock
name: Fen Bear
ac: 6 (13)
hit_dice: 4D8+1
traits:
  - name: Odeur
    desc: Il sent la vase.
actions:
  - name: 2x Griffes
    desc: D20 jet d'attaque, 2 (1d3) de dégâts
  - name: 1x Morsure
    desc: D20 jet d'attaque, 3 (1d6) de dégâts
```
"""
BEARS = [
    OBSIDIAN,
    "---\nname: Fen Bear\nac: 6\nhd: 4+1\nattacks: [2 claws (1d3), bite (1d6)]\n---\nIt lives in fens.",
    "- name: Fen Bear\n  hit_dice: '4+1'\n  ac: 6\n  attacks:\n  - name: claw\n    damage: 1d3\n"
    "  - name: claw\n    damage: 1d3\n  - name: bite\n    damage: 1d6\n",
    "monsters:\n  Fen Bear:\n    AC: 6\n    HD: 4+1\n    Attacks: 2 x claw (1d3), 1 x bite (1d6)\n",
    "Fen Bear:\n  AC: 6\n  HD: 4+1\n  #AT: 3\n  D: 1d3/1d3/1d6\n",
    '{"items": [{"title": "Fen Bear", "ac": 6, "hd": "4+1", "attacks": ["2 claws (+3, 1d3)", "Bite (+3, 1d6)"]}]}',
    '{"name": "Fen Bear", "ac": 6, "hd": {"count": 4, "modifier": 1}, "attacks": [{"name": "claw", "count": 2,'
    ' "damageType": "cut", "damage": {"dice": "1d3"}}, {"name": "bite", "damage": "1d6"}]}',
    '{"name": "Fen Bear", "ac": 6, "hd": "4+1", "attacks": [["2 claws (1d3)", "bite (1d6)"], ["butt (2d6)"]]}',
    '{"Fen Bear": "AC 6; HD 4+1; #AT 3; D 1d3/1d3/1d6"}',
    '[{"name": "Fen Bear", "line": "AC 6; HD 4+1; #AT 3; D 1d3/1d3/1d6"}]',
    "**Fen Bear** AC 6 HD 4+1 MV 120' (40') 1d3/1d3/1d6 F2 ML 8 AL N",
    "FenBear:\n  AC: 6\n  HD: 4+1\n  Attacks: [2 claws (1d3), bite (1d6), trample (2d6)]\n",
    '{"name": "Fen Bear", "ac": 6, "hd": "4+1", "attacks": ["2 claws (+3)", "bite"], "damage": ["1d3", "1d6"]}',
    "Fen Bear\nAC: 6 HD: 4+1 (CR 5) Attacks: claws d3 & d3, bite d6 (+2 to hit)",
    'Fen Bear\nAC,6,MV,"12, Sw 6",HD,4+1,#AT,3,DM,1d3/1d3/1d6,SA,Nil',
    "- name: Fen Bear\n\tac: 6\n\thd: 4+1\n\tattacks:\n\t- name: claw\n\t\tcount: 2\n\t\tdamage: 1d3\n\t- bite (1d6)\n",
    "export const BEARS = [\n  {name:'Fen Bear', ac:6, hd: '4+1', damage: \"1d3/1d3/1d6\",},\n];\n",
    "## Fen Bear\n\n**Numbers**: 1d4. HD 4+1 AC 6 1d3/1d3/1d6 F2 MV 12",
    "## Fen Bear\n\nAC 6 · HD 4+1★ · Att 2xclaw(1d3)+1xbite(1d6)/trample(2d6)",
    "Fen Bear Primary Characteristics\nArmor Class: 6\nHit Dice: 4+1\nAttacks: 3 (2 claws, bite 6+)\n"
    "Damage: 1d3 {S} /1d3 {S} /1d6 {P}",
    "<html><head><title>AC 1</title><style>p {x: 1}</style></head><h2>Fen Bear</h2><dl><dt>AC</dt><dd>6</dd>"
    "<dt>HD</dt><dd>4+1</dd><dt>Damage</dt><dd>1d3/1d3/1d6</dd></dl></html>",
]


def figures(creature):
    return creature.name, creature.figures["ac"], creature.figures["hd"], creature.figures["attacks"]


@pytest.mark.parametrize("text", BEARS)
def test_each_form_gives_the_same_bear(text):
    assert [figures(each) for each in read(text)] == [("Fen Bear", 6, "4+1", CLAWS_AND_BITE)]


def test_weapons_in_a_list_are_choices():
    (bandit,) = read('{"name": "Bandit", "ac": 7, "hd": 1, "attacks": ["Sword (1d8)", "Dagger (1d4)"]}')
    assert bandit.figures["attacks"] == ["1d8"]


def test_a_blow_that_may_belong_to_the_routine_is_doubted():
    (ox,) = read('{"name": "Ox", "ac": 7, "hd": 3, "attacks": ["2 horns (1d6)", "trample (2d6)"]}')
    assert ox.figures["attacks"] == ["1d6", "1d6"]
    assert any("made together" in doubt for doubt in ox.doubts)


def test_yaml_keeps_its_lines_and_merges():
    orc, chief = read("orc: &orc\n  ac: 6\n  hd: 1\n  damage: 1d8\nchief:\n  <<: *orc\n  hd: 4\n")
    assert (figures(chief), chief.line) == (("Chief", 6, "4", ["1d8"]), 6)
    assert figures(orc) == ("Orc", 6, "1", ["1d8"])


def test_a_key_that_yaml_would_overwrite_loses_no_creature():
    found = read("Orc:\n  AC: 6\n  HD: 1\nOrc:\n  AC: 4\n  HD: 2\n")
    assert [each.figures["ac"] for each in found] == [6, 4]


def test_notes_that_happen_to_be_yaml_lose_no_creature():
    found = read("Orc:\n  AC: 6\n  HD: 1\nRoom 2: 4 goblins (AC 6, HD 1-1)\n")
    assert [(each.name, each.count) for each in found] == [("Orc", 1), ("Goblin", 4)]


@pytest.mark.timeout(30)
def test_aliases_and_nesting_cannot_multiply_a_file():
    doubling = "".join(f"k{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(18))
    assert sum(isinstance(each, Creature) for each in read("orc: &a0\n  ac: 6\n  hd: 1\n" + doubling)) == 1
    assert len(list(read("orc:\n  ac: 6\n  hd: " + "[" * 100_000))) <= 1


def test_a_foundry_pack_may_hold_an_actors_items_apart():
    actor = {
        "name": "Fen Bear",
        "type": "monster",
        "system": {"hp": {"hd": "4+1"}, "ac": {"naked": 9, "value": 9}, "movement": {"turn": 120}},
        "items": ["a", "b", "c"],
    }
    items = [
        {"type": "armor", "name": "Fur", "system": {"ac": 6, "equipped": True}},
        {"type": "weapon", "name": "Claw", "system": {"damageRoll": "1d3", "natural": True, "quantity": 2}},
        {"type": "weapon", "name": "Bite", "system": {"damageRoll": "1d6", "natural": True, "quantity": 1}},
    ]
    (whole,), (bare,) = read(json.dumps(actor | {"embedded": items})), read(json.dumps(actor))
    assert figures(whole) == ("Fen Bear", 6, "4+1", CLAWS_AND_BITE)
    assert any("items are not in this file" in doubt for doubt in bare.doubts)


def test_a_column_may_say_same_or_span_the_others():
    text = "Bear\n\tBlack\tBrown\nArmor Class:\t6\t-same-\nHit Dice:\t3\t5\nDamage:\t- 1d8 -"
    assert [figures(each)[1:] for each in read(text)] == [(6, "3", ["1d8"]), (6, "5", ["1d8"])]


@pytest.mark.parametrize("line", ["1,HD,2,Qq,7", "x;hp;14;zz"])
def test_a_figure_after_a_comma_is_not_dropped_in_silence(line):
    assert [each.line for each in read(f"# Tables\n\n{line}\n")] == [3]
