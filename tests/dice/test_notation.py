import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray.dice.expression import bounds, evaluate
from affray.dice.generator import Generator, splitmix
from affray.dice.notation import DiceError, parse
from affray.dice.typed import TypedDice, read_faces


def roll(text, *faces):
    typed = TypedDice(faces)
    total = evaluate(parse(text), typed.face, [])
    typed.refuse_leftovers()
    return total


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d8 - 1d4 + 5", [3, 4, 2], 10),
        ("1d20+-3", [12], 9),
        (" D 20 + 5 ", [7], 12),
        ("d%", [0], 100),
        ("d10", [0], 10),
        ("4d6kh3", [1, 5, 3, 6], 14),
        ("4D6DL1", [1, 5, 3, 6], 14),
        ("2d20kl", [15, 4], 4),
        ("3d6dh2", [2, 5, 3], 2),
        ("2d6!", [6, 6, 1, 2], 15),
        ("2d6!kh2", [6, 3, 5], 11),
        ("d6ro1", [1, 1], 1),
        ("d6rr1", [1, 1, 4], 4),
        ("d6rr<=2", [2, 1, 3], 3),
        ("5d20cs<=12", [12, 13, 1, 20, 5], 3),
        ("2d10cs>7", [7, 8], 1),
        ("2+3*d4", [2], 8),
        ("(2+3)×d4 − 1", [2], 9),
        ("d6/2", [5], 2),
        ("-d6/2", [5], -3),
        ("10-2-3", [], 5),
        ("d8 # longsword + 3", [4], 4),
    ],
)
def test_totals(text, faces, total):
    assert roll(text, *faces) == total


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("4d6r1", "4d6ro1 to reroll once, or 4d6rr1"),
        ("5d20>10", "5d20cs>10 .* compare its total"),
        ("2d6ro<3", "ro<=3 or ro<=2"),
        ("4d6k3", "4d6kh3"),
        ("2d6x10", "write \\* or !"),
        ("d20 5", "column 5"),
        ("d20+5 to hit", '"to hit"'),
        ("", "expected dice"),
        ("(d6", "closing bracket"),
        ("d0", "from 1 to 1,000,000"),
        ("d1000001", "from 1 to 1,000,000"),
        ("10001d6", "10,000 dice"),
        ("6000d6+6000d6", "10,000 dice"),
        ("d1000000rr<=999999", "10,000 dice"),
        ("1d1!", "for ever"),
        ("d6rr<=5!", "for ever"),
        ("d6rr<=6", "every face"),
        ("d6/(d2-1)", "divide by zero"),
        ("2d6kh3", "more dice"),
        ("4d6kh3!", "in this order"),
        ("(" * 31 + "1" + ")" * 31, "30 deep"),
        ("999999999*999999999", "limit"),
        ("1+" * 600 + "1", "1,000 characters"),
        ("d²", "sides"),
    ],
)
def test_refusals(text, says):
    with pytest.raises(DiceError, match=says):
        parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "says"),
    [
        ("d6", [7], "no face 7"),
        ("d6", [0], "no face 0"),
        ("d6", [1, 2], "Left over"),
        ("2d6", [1], "Too few"),
    ],
)
def test_typed_dice_must_fit(text, faces, says):
    with pytest.raises(DiceError, match=says):
        roll(text, *faces)


def test_faces_are_read_with_any_separator():
    assert read_faces(" 17, 6 00;3 ") == [17, 6, 0, 3]


@given(st.text("0123456789dD%khl!rocs<>=+-*/() ", max_size=14), st.integers(0, 999))
def test_any_text_is_refused_or_rolls_within_its_bounds(text, seed):
    try:
        term = parse(text)
    except DiceError:
        return
    generator = Generator(seed)
    low, high = bounds(term)
    assert low <= evaluate(term, lambda sides: generator.below(sides) + 1, []) <= high


def test_the_generator_is_splitmix64():
    # The first outputs of the reference implementation, from the state 0.
    assert [splitmix(int)(0, position) for position in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_neighbouring_seeds_give_fair_first_dice():
    counts = [0] * 20
    for seed in range(20_000):
        counts[Generator(seed).below(20)] += 1
    # Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts) < 43.8


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2-8", "2d4"),
        ("1 - 6", "1d6"),
        ("2–7", "1d6+1"),
        ("3-18+2", "3d6+2"),
        ("8-2", "8 + -2"),
        ("2-8d6", "2 + -8d6"),
    ],
)
def test_a_range_stands_for_its_dice(written, meant):
    assert bounds(parse(written)) == bounds(parse(meant))


@pytest.mark.parametrize(
    "written", ["3#1d20+5", "3 # d20", "1d20cs>19+5", "1d20cs20", "2d20kh1cs>19", "1d20cs>=19+5"]
)
def test_what_another_tool_reads_otherwise_is_refused(written):
    with pytest.raises(DiceError, match="in some tools"):
        parse(written)
