import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import AffrayError
from affray_adnd import AdndSheet
from affray_adnd.damage_notation import maximum, range_to_dice
from affray_adnd.stat_block import read_figures, take_apart
from affray_adnd.tables import HitDice


def read(stats):
    return AdndSheet.model_validate({"stats": stats})


@pytest.mark.parametrize(
    "stats",
    [
        'AC 5; MV 9"; HD 1+1; hp 6; #AT 1; D 1-8',
        "CA 5; VD 27 m; DV 1+1; pv 6; Att 1; Dég 1d8",
        "CA 5; VD 27 m; DV 1+1; pv 6; Att 1; De\N{COMBINING ACUTE ACCENT}g 1d8",
        "Hobgoblins (4): AC 5 [15], Move 90 ft, HD 1 + 1, HP: 6, #AT 1 Dmg 1–8.",
        "Classe d’Armure : 5\nDéplacement : 9\nDés de Vie : 1+1\nPV : 6\nDommages : 1-8",
    ],
)
def test_layouts(stats):
    sheet = read(stats)
    assert (sheet.ac, sheet.move, sheet.hd, sheet.hp, sheet.notes) == (5, 9, HitDice(1, 1), (6,), "")
    assert [attack.damage for attack in sheet.routine] == ["1d8"]


@pytest.mark.parametrize(
    ("stats", "dice", "noted"),
    [
        ("#AT 3; D 1-3/1-3/2-8", ["1d3", "1d3", "2d4"], False),
        ("#AT 2; D 2-7", ["1d6+1", "1d6+1"], False),
        ("#AT 1; D 3-12", ["3d4"], False),
        ("#AT 1; D 5-8", ["1d4+4"], False),
        ("#AT 3; D 2d4 (x2)/1d6", ["2d4", "2d4", "1d6"], False),
        ("#AT 1 bite (1d10 piercing) and 2 claws (1d8)", ["1d10", "1d8", "1d8"], False),
        ("#AT 2; D 1-10 + 8/1-10 + 8", ["1d10+8", "1d10+8"], False),
        ("#AT 1; D 1-8/1-12", ["1d8"], True),
        ("#AT 2; D 1-8 or 1-4/1-4", ["1d4", "1d4"], True),
        ("D 2-7 (spear), 2-7 (club), or 2-5 (sling)", ["1d6+1"], True),
        ("#AT 0 Dmg n.a.", [], False),
    ],
)
def test_routines(stats, dice, noted):
    sheet = read(stats)
    assert ([attack.damage for attack in sheet.routine], bool(sheet.notes)) == (dice, noted)


@given(st.integers(0, 60), st.integers(1, 60))
def test_dice_span_their_range(low, span):
    dice = range_to_dice(low, low + span)
    assert maximum(dice) == low + span
    number, _, rest = dice.partition("d")
    assert int(number) + maximum(rest.lstrip("0123456789")) == low


@given(
    st.lists(st.sampled_from([*"0123459dx/-+(),; ", "AC ", "HD ", "hp ", "D ", "#AT ", " or ", "ML ", "SV "]))
)
def test_any_text_is_read_or_refused(pieces):
    try:
        summary = read("".join(pieces)).summary()
    except ValueError:
        return
    assert "None" not in summary


@pytest.mark.parametrize("stats", ["AC 15", "HD 3-8", "AC 5 (4 with shield)", "ML 8"])
def test_doubts_are_told(fight, stats):
    assert "About Ann" in str(fight({"stats": stats}).log())


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"stats": "AC 5; Dmgg 1-8"}, 'Did you mean "Dmg"'),
        ({"stats": "AC 5; AC 6"}, "twice"),
        ({"stats": "HD lots"}, "not hit dice"),
        ({"stats": "D 8-1"}, "must rise"),
        ({"stats": "hp 4, 5", "count": 3}, "2 totals"),
        ({"weapons": ["long swrod"]}, 'Did you mean "long sword"'),
        ({"class": "thief", "abilities": {"str": "18/50"}}, "only fighters"),
    ],
)
def test_refusals(fight, sheet, message):
    with pytest.raises(AffrayError, match=message):
        fight(sheet)


def test_hit_points_are_dealt_out_or_rolled(fight):
    game = fight({"PV": "2, 2x3", "count": 3}, {"hd": "2+1"}, script={"hit points": [3, 4]})
    assert [who["hp"] for who in game.status()["combatants"]] == [2, 3, 3, 8]


@pytest.mark.parametrize(
    ("ann", "bob", "wanted"),
    [({}, {"ac": 5}, "hd"), ({"hd": 1}, {}, "ac"), ({"hd": 1}, {"ac": 5}, "damage")],
)
def test_a_missing_figure_is_asked_for(fight, ann, bob, wanted):
    game = fight(ann | {"thac0": -10} if wanted == "damage" else ann, bob)
    game.play("now Ann attack Bob")
    assert game.status()["waiting_for"]["about"] == wanted


@pytest.mark.parametrize(
    ("move", "inches"),
    [
        ('9"/15"', 15),
        ('9" / 24" (MC: C)', 24),
        ("90ft; 150ft flying (AA:IV)", 15),
        ("9, Fl 24 (C), Sw 9", 24),
        ("27 m; vol 45 m", 15),
        ('9"//18"', None),
        ('3"*12"', None),
        ('12" (6")', None),
        ("120'/40'", None),
    ],
)
def test_flight_is_read_from_the_move(move, inches):
    assert read_figures(take_apart(f"MV {move}")[0], []).get("fly") == inches


@pytest.mark.parametrize(
    ("stats", "fields"),
    [
        ('MV 9"; C5; hp 44', {"move": '9"', "class": "cleric", "level": 5, "hp": "44"}),
        ("AC 5, F/MU 4/5", {"ac": "5", "class": "fighter/magic-user", "level": "4/5"}),
        ("SV F2", {"saves": "F2"}),
        (
            "D 1-6; S 18/51 I 14 W 9 D 17 Co 16 Ch 8",
            {
                "damage": "1-6",
                "abilities": {"str": "18/51", "int": "14", "wis": "9", "dex": "17", "con": "16", "cha": "8"},
            },
        ),
        ("SD regenerate 3 hp/round; hp 36", {"special": "regenerate 3 hp/round", "hp": "36"}),
        ("AC 7; SD head is AC 3", {"ac": "7", "special": "head is AC 3"}),
        ("SA poison; save or die; at will: fly", {"special": "poison; save or die; at will: fly"}),
        ("HD 3; rusts metal; +1 weapon to hit", {"hd": "3", "special": "rusts metal; +1 weapon to hit"}),
        ("SQ flies; Immunities: poison, cold", {"special": "flies; immune to poison, cold"}),
        ("SA spells, poison", {"special": "spells, poison"}),
    ],
)
def test_classes_scores_and_abilities_among_the_labels(stats, fields):
    assert take_apart(stats)[0] == fields


@pytest.mark.parametrize(
    "special",
    [
        "drains STR 1 a hit",
        "bite, lose Str 1-4",
        "charm, Int 13+ may save",
        "web (Str 18 breaks free)",
        "poison, Dex 30",
        "gaze; F3 or better may save",
    ],
)
def test_a_score_among_abilities_is_not_the_creatures_own(special):
    sheet = read(f"AC 5; HD 3; D 1-4; SA {special}")
    assert (sheet.abilities, sheet.levels, sheet.hd) == (read("AC 5").abilities, (), HitDice(3))


def test_a_score_set_apart_after_abilities_is_the_creatures_own():
    scores = read("AC 5; HD 3; D 1-4; SA hug; STR 18/76").abilities
    assert (scores.strength, scores.exceptional) == (18, 76)


@pytest.mark.parametrize("damage", ["2d6 fire", "2-12 fire damage", "2d6 (fire)", "2d6 de feu"])
def test_damage_of_a_kind(damage):
    (attack,) = read(f"AC 5; HD 3; D {damage}").routine
    assert (attack.damage, attack.kinds, attack.rider) == ("2d6", {"fire"}, "")
